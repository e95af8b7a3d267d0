// Package export writes runs for other programs: tables as CSV, and a trace for Perfetto.
// Sizes are bytes and times seconds, in full precision.
package export

import (
	"io"

	"localitylab/algo/analysis/explain"
	"localitylab/algo/analysis/replay"
	"localitylab/algo/internal/sheet"
	"localitylab/algo/progress"
	"localitylab/algo/report"
	"localitylab/algo/trace"
)

// each calls f for 0, 1, … n-1, and the hook now and then.
func each(n int, hook progress.Hook, f func(i int)) error {
	for i := range n {
		if i%256 == 0 {
			if err := hook.Report("Writing the file", i, n); err != nil {
				return err
			}
		}
		f(i)
	}
	return nil
}

// Attempts writes a row for each attempt.
func Attempts(w io.Writer, r *replay.Replay, settings string, hook progress.Hook) error {
	m := r.Model
	facts := newGraphFacts(r)
	columns := []string{"task", "job", "host", "slot", "start", "ready", "end", "outcome", "locality", "rule"}
	table := sheet.WithSettings(w, settings, append(columns, facts.names...)...)
	err := each(len(r.Trace.Attempts), hook, func(i int) {
		a := &r.Trace.Attempts[i]
		task, ready := &m.Tasks[a.Task], &a.Ready
		if a.Ready == trace.Never {
			ready = nil
		}
		row := []any{
			task.Name, m.Jobs[task.Job].Name, m.Nodes[a.Host].Name, a.Slot, a.Start, ready, a.End,
			a.Outcome.String(), a.Locality.String(), a.Reason.Rule.Name,
		}
		table.Row(append(row, facts.of(i)...)...)
	})
	if err != nil {
		return err
	}
	return table.Flush()
}

// Transfers writes a row for each transfer.
func Transfers(w io.Writer, r *replay.Replay, settings string, hook progress.Hook) error {
	nodes := r.Model.Nodes
	table := sheet.WithSettings(w, settings,
		"data", "from", "to", "start", "end", "size", "carried", "outcome", "purpose")
	err := each(len(r.Trace.Transfers), hook, func(i int) {
		t := &r.Trace.Transfers[i]
		table.Row(explain.Cargo(r, t), nodes[t.From].Name, nodes[t.To].Name, t.Start, t.End, t.Size, t.Carried,
			t.Outcome.String(), t.Purpose.String())
	})
	if err != nil {
		return err
	}
	return table.Flush()
}

// Jobs writes a row for each job, those of the warm-up too.
func Jobs(w io.Writer, jobs []report.Job, settings string, hook progress.Hook) error {
	table := sheet.WithSettings(w, settings, "job", "arrival", "end", "time", "lowerBound", "slowdown", "tasks",
		"reduces", "node", "rack", "site", "remote", "prefetched", "warmUp", "recorded")
	err := each(len(jobs), hook, func(i int) {
		j, l := &jobs[i], jobs[i].Locality
		table.Row(j.ID, j.Arrival, j.End, optional(j.Time()), j.LowerBound, optional(j.Slowdown()), j.Tasks, j.Reduces,
			l.Node, l.Rack, l.Site, l.Remote, l.Prefetched, j.WarmUp, optional(j.Recorded, j.Recorded > 0))
	})
	if err != nil {
		return err
	}
	return table.Flush()
}

func optional(value float64, ok bool) *float64 {
	if !ok {
		return nil
	}
	return &value
}
