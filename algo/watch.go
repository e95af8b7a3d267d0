package algo

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"localitylab/algo/analysis/explain"
	"localitylab/algo/analysis/replay"
	"localitylab/algo/fault"
	"localitylab/algo/model"
	"localitylab/algo/present/export"
	"localitylab/algo/present/gantt"
	"localitylab/algo/present/gantt/viewport"
	"localitylab/algo/present/summary"
	"localitylab/algo/report"
	"localitylab/algo/trace"
)

// Watched is a run that can be asked why, drawn and exported. One goroutine uses it at a time.
type Watched struct {
	*replay.Replay
	Result *report.Run

	prepared *Prepared
	path     func() []explain.Step
}

// Watch indexes what Record returned.
func Watch(p *Prepared, result *report.Run, t *trace.Trace, o Options) (*Watched, error) {
	r, err := replay.New(p.Model, t, o.Progress)
	if err != nil {
		return nil, err
	}
	path := sync.OnceValue(func() []explain.Step { return explain.CriticalPath(r) })
	return &Watched{Replay: r, Result: result, prepared: p, path: path}, nil
}

// CriticalPath returns the chain of attempts that ended last, from its first. It is worked out once.
func (w *Watched) CriticalPath() []explain.Step { return w.path() }

// Why says what held the run back, lists the scheduler's groups, and explains some events.
func (w *Watched) Why(events ...report.Event) *report.Why {
	why := &report.Why{
		Scheduler: w.Result.Scheduler, Options: w.Result.Options, Seed: w.Result.Seed, Notes: w.Result.Notes,
		Verdict: explain.Verdict(w.Replay, w.Result), Groups: explain.Groups(w.Replay),
	}
	for _, e := range events {
		why.Explanations = append(why.Explanations, w.Explain(e, -1))
	}
	return why
}

// Explain puts an event of the run into words. A transfer's rate is the one at time, or halfway through.
func (w *Watched) Explain(e report.Event, time float64) report.Explanation {
	return explain.Event(w.Replay, e, time)
}

// TaskEvents returns a task's attempts, each followed by the transfers that it waited for.
func (w *Watched) TaskEvents(name string) ([]report.Event, error) {
	task, err := find("task", name, w.Model.Tasks, func(t model.Task) string { return t.Name })
	if err != nil {
		return nil, err
	}
	var events []report.Event
	for _, attempt := range w.AttemptsAt(model.TaskID(task)) {
		events = append(events, report.Event{Kind: report.AttemptEvent, Index: attempt})
		for _, transfer := range explain.Fetches(w.Replay, attempt) {
			events = append(events, report.Event{Kind: report.TransferEvent, Index: transfer})
		}
	}
	return events, nil
}

// ObjectEvents returns the transfers of an object.
func (w *Watched) ObjectEvents(name string) ([]report.Event, error) {
	object, err := find("object", name, w.Model.Objects, func(o model.Object) string { return o.Name })
	if err != nil {
		return nil, err
	}
	var events []report.Event
	for i := range w.Trace.Transfers {
		if w.Trace.Transfers[i].Object == model.ObjectID(object) {
			events = append(events, report.Event{Kind: report.TransferEvent, Index: int32(i)})
		}
	}
	return events, nil
}

func find[T any](kind, name string, among []T, nameOf func(T) string) (int, error) {
	names := make([]string, len(among))
	for i, item := range among {
		names[i] = nameOf(item)
	}
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, &fault.Error{Problem: "there is no " + kind + " " + fault.Quote(name), Fix: fault.DidYouMean(name, names)}
}

// Gantt lays out a window on the run. That of a task graph shows the critical path.
func (w *Watched) Gantt(window viewport.Window) *gantt.Chart {
	var path []explain.Step
	if w.Model.HasGraph && w.Result.Complete {
		path = w.CriticalPath()
	}
	return gantt.New(w.Replay, w.Result, path, window)
}

// Settings names the scenario, the seed and the scheduler, for a file about the run.
func (w *Watched) Settings() string { return w.prepared.settings(w.Result) }

func (p *Prepared) settings(runs ...*report.Run) string {
	given := *cmp.Or(p.given, p.Scenario)
	given.Name = p.Scenario.Name
	changes := report.Sentences([]report.StudyPart{{Name: "Changes", Settings: p.Changes}})
	return strings.Join(append([]string{summary.Settings(&given, runs...)}, changes...), " ")
}

// Export writes a file about the run.
func (w *Watched) Export(out io.Writer, kind report.Export, o Options) error {
	switch kind {
	case report.ResultsCSV:
		return ExportResults(out, w.prepared, []*report.Run{w.Result})
	case report.AttemptsCSV:
		return export.Attempts(out, w.Replay, w.Settings(), o.Progress)
	case report.TransfersCSV:
		return export.Transfers(out, w.Replay, w.Settings(), o.Progress)
	case report.JobsCSV:
		return export.Jobs(out, w.Result.Jobs, w.Settings(), o.Progress)
	case report.PerfettoJSON:
		return export.Perfetto(out, w.Replay, w.Settings(), o.Progress)
	}
	return fmt.Errorf("there is no export %q", kind)
}

// ExportResults writes runs of a scenario as CSV, a row for each.
func ExportResults(out io.Writer, p *Prepared, runs []*report.Run) error {
	return export.Results(out, runs, p.settings())
}
