package ops

import (
	"bytes"
	"cmp"
	"math"

	"localitylab/algo"
	"localitylab/algo/analysis/replay"
	"localitylab/algo/model"
	"localitylab/algo/present/gantt"
	"localitylab/algo/report"
	"localitylab/algo/trace"
	"localitylab/wasm/protocol"
)

var watched = newCache[*algo.Watched](recordings.keep)

// Watched is the indexed run of a document. Requests take turns only while they report progress, so each
// has it to itself in between.
func (c *Call) Watched(d *protocol.Document) (*algo.Watched, error) {
	return watched.get(d.RunKey(), func() (*algo.Watched, error) {
		r, err := c.Recorded(d)
		if err != nil {
			return nil, err
		}
		return algo.Watch(r.Prepared, r.Result, r.Trace, algo.Options{Progress: c.Progress})
	})
}

// Replay is the replay of a document's run.
func (c *Call) Replay(d *protocol.Document) (*replay.Replay, error) {
	w, err := c.Watched(d)
	if err != nil {
		return nil, err
	}
	return w.Replay, nil
}

func (c *Call) replays(documents []*protocol.Document) (runs []*replay.Replay, err error) {
	runs = make([]*replay.Replay, len(documents))
	for i, d := range documents {
		runs[i], err = c.Replay(d)
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// clockEnd is the last moment of a run that can be looked at. The clock of a run that is stalled while a node is
// down for good goes on for as long again, so that there are moments at which to bring the node back.
func clockEnd(m *model.Model, t *trace.Trace, complete bool) float64 {
	const stalledAtOnce = 10 // seconds, where there is no length to double
	last := t.End
	waits := false
	for _, f := range m.Failures {
		if math.IsInf(f.Until, 1) {
			last = max(last, f.At)
			waits = true
		}
	}
	for _, o := range m.Outages() {
		if math.IsInf(o.Until, 1) {
			last = max(last, o.At)
			waits = true
		}
	}
	if complete || !waits {
		return t.End
	}
	return cmp.Or(2*last, stalledAtOnce)
}

func drawGantt(c *Call, q protocol.GanttRequest) (protocol.GanttAnswer, error) {
	w, err := c.Watched(q.Document)
	if err != nil {
		return protocol.GanttAnswer{}, err
	}
	chart := w.Gantt(q.Window)
	picture, err := chart.Picture().MarshalBinary()
	return protocol.GanttAnswer{Timeline: chart.Timeline, Picture: picture}, err
}

func pickEvent(c *Call, q protocol.GanttRequest) (protocol.Moment, error) {
	w, err := c.Watched(q.Document)
	if err != nil {
		return protocol.Moment{}, err
	}
	event, time := w.Gantt(q.Window).Pick(q.At)
	return explained(w.Replay, protocol.Moment{Event: event, Time: time}), nil
}

func momentOf(c *Call, q protocol.ExplainRequest) (protocol.Moment, error) {
	run, err := c.Replay(q.Document)
	if err != nil {
		return protocol.Moment{}, err
	}
	return explained(run, q.Moment), nil
}

// explained moves a moment to the time that its event's explanation is about: an attempt's start, when it was
// decided, and for a transfer any time at which it is under way.
func explained(run *replay.Replay, m protocol.Moment) protocol.Moment {
	if !run.Has(m.Event) {
		return m
	}
	start, end := run.Span(m.Event)
	if m.Event.Kind == report.AttemptEvent || m.Time < start || m.Time >= end {
		m.Time = start
	}
	return m
}

func stepDecisions(c *Call, q protocol.StepRequest) (at protocol.Position, err error) {
	runs, err := c.replays(q.Documents)
	if err != nil {
		return at, err
	}
	at = q.From
	for range max(q.By, -q.By) {
		at.Time = replay.Step(runs, at.Time, at.Events, q.By < 0)
	}
	return at, nil
}

func explainEvent(c *Call, q protocol.ExplainRequest) (*protocol.Explained, error) {
	w, err := c.Watched(q.Document)
	if err != nil {
		return nil, err
	}
	if q.Task != "" {
		events, _ := w.TaskEvents(q.Task) // a task that an edit removed has none
		for _, e := range events {
			if e.Kind == report.AttemptEvent &&
				(q.Event.Kind == "" || w.Trace.Attempts[e.Index].Outcome == trace.Done) {
				q.Event = e
			}
		}
	}
	if !w.Has(q.Event) {
		return nil, nil
	}
	return &protocol.Explained{
		Explanation: w.Explain(q.Event, q.Time), Decision: w.Place(q.Event) + 1, Decisions: len(w.Decisions),
	}, nil
}

func explainRun(c *Call, d *protocol.Document) (*report.Why, error) {
	w, err := c.Watched(d)
	if err != nil {
		return nil, err
	}
	return w.Why(), nil
}

func listEvents(c *Call, q protocol.EventsRequest) (protocol.EventsAnswer, error) {
	w, err := c.Watched(q.Document)
	if err != nil {
		return protocol.EventsAnswer{}, err
	}
	table, total := gantt.Events(w.Replay, q.Kind, q.First, q.Count)
	return protocol.EventsAnswer{Table: table, First: q.First, Total: total}, nil
}

func exportRun(c *Call, q protocol.ExportRunRequest) (protocol.Blob, error) {
	w, err := c.Watched(q.Document)
	if err != nil {
		return protocol.Blob{}, err
	}
	var file bytes.Buffer
	err = w.Relabelled(q.Document.Scenario).Export(&file, q.Kind, algo.Options{Progress: c.Progress})
	return protocol.NewBlob(file.Bytes()), err
}
