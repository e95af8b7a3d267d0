package sim

import (
	"localitylab/algo/internal/random"
	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// Recap prepares the view for a scheduler that is new to the run. It starts Rand afresh, and offers every host again.
// After the first decision, it replaces the pending events with a history of arrivals and finished tasks, and a
// TaskWaiting for each task that has started since.
func (v *View) Recap(history []Event) {
	e := v.e
	v.rng, v.drawable = random.Stream(e.Seed, "scheduler"), nil
	if e.decisions == 1 {
		return
	}
	v.RefreshAll()
	v.eventsRead, v.arrivalRead = len(e.events), 0
	e.events = append(e.events, history...)
	e.running.All(func(t model.TaskID) bool {
		e.events = append(e.events, Event{Kind: TaskWaiting, Task: t, Job: e.tasks[t].job})
		return true
	})
}

// Pending returns the events that Events has yet to yield, without the TaskWaiting that follow a JobArrived.
// It leaves them unread.
func (v *View) Pending() []Event { return v.e.events[v.eventsRead:] }

// Delegate lets another scheduler make the present decision, as it would if the run were its own. The caller must be a
// ReducePlacer. If there is a trace, restate gives the rule to record in place of each that the scheduler names.
func (v *View) Delegate(s Scheduler, restate func(*trace.Rule) *trace.Rule) {
	e := v.e
	if e.trace != nil {
		defer e.restateSince(len(e.trace.Attempts), len(e.trace.Transfers), restate)
	}
	if e.reducible.Len() > 0 && !placesReduces(s) {
		e.startReadyReduces()
	}
	told := len(e.events)
	s.Decide(v)
	if v.eventsRead < told {
		v.eventsRead, v.arrivalRead = told, 0
	}
}

func (e *engine) restateSince(attempts, transfers int, restate func(*trace.Rule) *trace.Rule) {
	for i := attempts; i < len(e.trace.Attempts); i++ {
		reason := &e.trace.Attempts[i].Reason
		reason.Rule = restate(reason.Rule)
	}
	var last *trace.Reason // the pieces of a block share one
	for _, t := range e.trace.Transfers[transfers:] {
		if t.Reason != nil && t.Reason != last {
			t.Reason.Rule = restate(t.Reason.Rule)
			last = t.Reason
		}
	}
}
