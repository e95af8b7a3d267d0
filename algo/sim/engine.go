// Package sim is the event engine. It alone moves time and data. A Scheduler decides where tasks run, through a View,
// and the data policies of package policy decide which copies there are.
// docs/engine.md states the rules that it follows.
package sim

import (
	"math"

	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/report"
	"localitylab/algo/trace"
)

// Config says what a caller wants beside the metrics.
type Config struct {
	Trace    bool
	Progress progress.Hook
}

// Result is what happened in a run.
type Result struct {
	Complete bool
	End      float64 // the makespan if Complete, else when the run could go no further
	Metrics  report.Metrics
	Trace    *trace.Trace // nil unless asked for
}

// Run simulates a model under a scheduler, which serves for one run only. A run that cannot finish is a
// Result that is not Complete. The error is an illegal decision, a limit, or that of the progress hook.
func Run(m *model.Model, s Scheduler, c Config) (*Result, error) {
	if err := checkLoad(m); err != nil {
		return nil, err
	}
	e := newEngine(m, s, c)
	if err := e.view.Try(e.run); err != nil {
		return nil, err
	}
	return e.result(), nil
}

// sameInstant is the relative gap within which two times differ only by rounding, as 0.1+0.2 and 0.3 do.
const sameInstant = 1e-14

var never = math.Inf(1)

// run is only a loop, because a browser optimises a function between two calls and never during one.
func (e *engine) run() {
	if e.network != nil {
		e.takeUpRoutes()
	}
	for next, more := never, true; more && (e.left > 0 || e.writing > 0); {
		next, more = e.proceed(next)
	}
}

// proceed does the first thing that is due, and moves the clock on until there is one. The order at each instant is
// completions, then failures and arrivals, then what must run again, then decisions.
// It takes and returns the time of the next completion, and reports whether the run can go on.
func (e *engine) proceed(next float64) (_ float64, more bool) {
	for {
		e.step()
		switch {
		case next <= e.horizon:
			e.complete()
		case e.timer <= e.now:
			e.applyTimedEvents()
		case e.outages != nil && e.left > 0 && e.depends.lacking.Len() > 0:
			e.remakeLost()
		case e.mustDecide && e.left > 0:
			e.decide()
		case next == never && e.resolveStandstill():
		case e.advance(next):
			continue
		default:
			return next, false
		}
		if e.arrivals != nil {
			e.closeJobs()
		}
		return e.nextCompletion(), true
	}
}

// resolveStandstill is for when nothing is under way. It reports whether it changed anything.
func (e *engine) resolveStandstill() bool {
	return e.network != nil && e.resolveStranded() || len(e.wakes) == 0 && e.breakDeadlock()
}

func (e *engine) nextCompletion() float64 {
	next := e.net.NextEnd()
	e.flowEnd = next
	if end := e.computing.Least(); end < next {
		next = end
	}
	if len(e.delayed) > 0 && e.delayed[0].Key < next {
		next = e.delayed[0].Key
	}
	return next
}

// advance moves to the next instant, and reports whether there is one.
func (e *engine) advance(completion float64) bool {
	timer := e.timer
	if completion == never && timer == never && !e.anyWaiting() {
		return false // waking a scheduler that has nothing to start would change nothing
	}
	if last := len(e.wakes) - 1; last >= 0 && e.wakes[last] < timer {
		timer = e.wakes[last]
	}
	// A set time is kept exactly, and a completion within rounding of it joins it.
	next := completion
	if timer <= completion*(1+sameInstant) {
		next = timer
	}
	if next == never {
		return false
	}
	e.now, e.horizon = next, next*(1+sameInstant)
	e.net.Advance(next)
	if e.network != nil {
		e.takeUpRoutes()
	}
	if last := len(e.wakes) - 1; last >= 0 && e.wakes[last] <= next {
		e.wakes = e.wakes[:last]
		e.mustDecide = true
	}
	return true
}

// complete ends the transfers that are due, then the attempts, and only then begins what follows from them.
func (e *engine) complete() {
	if e.flowEnd <= e.horizon {
		e.finishTransfers()
	}
	if e.computing.Least() <= e.horizon {
		e.finishAttempts()
	}
	if len(e.delayed) > 0 {
		e.releaseDelayed()
	}
	if len(e.toResume) > 0 {
		e.resumeMarked()
	}
	e.runPolicies()
}

func (e *engine) decide() {
	e.decisions++
	if e.reducible.Len() > 0 && !placesReduces(e.scheduler) {
		e.startReadyReduces()
	}
	told := len(e.events)
	e.scheduler.Decide(&e.view)
	// What the scheduler's own actions caused, and it has not read yet, is kept for the next time.
	if unread := e.events[max(told, e.view.eventsRead):]; len(unread) > 0 {
		e.events = e.events[:copy(e.events, unread)]
	} else {
		e.events = e.events[:0]
	}
	e.view.eventsRead, e.view.arrivalRead = 0, 0
	e.mustDecide = false
	if e.starved.Len() > 0 && e.free.Len() == 0 {
		e.preemptReduces()
	}
	if e.network != nil && e.mayStrand() {
		e.moveStranded()
	}
	e.runPolicies()
}

// stepsPerReport is a power of two, so that the test is cheap. So many steps take about a millisecond.
const stepsPerReport = 1024

// step counts a unit of work, and now and then lets the caller pause or stop the run.
func (e *engine) step() {
	e.steps++
	if e.steps&(stepsPerReport-1) == 0 {
		e.pause()
	}
}

// pause is kept out of line so that step is inlined.
//
//go:noinline
func (e *engine) pause() { e.view.Report("simulating", len(e.tasks)-e.left, len(e.tasks)) }

func (e *engine) up(n model.NodeID) bool { return e.nodes[n].down == 0 }

// takesTasks reports whether a node can take tasks: it is up, has joined and has not left.
func (e *engine) takesTasks(n model.NodeID) bool { return e.up(n) && !e.nodes[n].absent }
