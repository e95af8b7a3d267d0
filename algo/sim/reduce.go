package sim

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/trace"
)

var firstFreeSlot = &trace.Rule{
	Name:    "ready-reduce",
	Because: "all the maps of {job} were done, and a ready reduce takes the first free slot",
}

// startReadyReduces is the rule for schedulers that have none of their own.
func (e *engine) startReadyReduces() {
	e.note(action{kind: reducesStarted})
	for host := range e.view.Offers() {
		id := e.reducible.Next(0)
		if id == model.None {
			return
		}
		e.startAttempt(e.view.NextReduce(id), host, &trace.Reason{Rule: firstFreeSlot})
	}
}

// idle reports whether a reduce holds its slot only to wait for maps.
func (a *attempt) idle() bool { return a.ready == trace.Never && a.pending == 0 }

// preemptReduces kills idle reduces, newest first, for the maps of their own job that find no slot.
func (e *engine) preemptReduces() {
	for id := range e.starved.All {
		j := &e.jobs[id]
		needed := j.maps[waiting]
		for _, a := range slices.Backward(slices.Clone(j.fetching)) {
			if needed > 0 && a.idle() {
				e.endAttempt(a, trace.Killed)
				needed--
			}
		}
	}
}

// breakDeadlock is called when nothing is under way. Tasks that still wait then may want the very slots
// that idle reduces hold, so those are killed. It reports whether there were any.
func (e *engine) breakDeadlock() bool {
	awaitsPath := e.network != nil && e.network.stalled > 0 && e.now < e.network.lastReturn
	if e.tally.attempts == e.tally.ended || !e.anyWaiting() || awaitsPath {
		return false
	}
	e.killAll()
	return true
}

func (e *engine) killAll() {
	for _, a := range e.attempts.items {
		if e.isRunning(a) {
			e.endAttempt(a, trace.Killed)
		}
	}
}
