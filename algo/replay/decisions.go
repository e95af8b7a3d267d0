package replay

import (
	"math"
	"slices"
	"sort"

	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/trace"
)

// Event is an attempt or a transfer.
type Event = report.Event

// Has reports whether an event is in the trace.
func (r *Replay) Has(e Event) bool {
	switch e.Kind {
	case report.AttemptEvent:
		return e.Index >= 0 && int(e.Index) < len(r.Trace.Attempts)
	case report.TransferEvent:
		return e.Index >= 0 && int(e.Index) < len(r.Trace.Transfers)
	}
	return false
}

// Start returns when an event began.
func (r *Replay) Start(e Event) float64 {
	start, _ := r.Span(e)
	return start
}

// Span returns when an event began and ended.
func (r *Replay) Span(e Event) (start, end float64) {
	of := &r.transfers
	if e.Kind == report.AttemptEvent {
		of = &r.attempts
	}
	return of.starts[e.Index], of.ends[e.Index]
}

func (r *Replay) indexDecisions() {
	attempts := r.Trace.Attempts
	r.Decisions = make([]Event, 0, len(attempts))
	next := int32(0)
	attemptsUpTo := func(time float64) {
		for ; int(next) < len(attempts) && attempts[next].Start <= time; next++ {
			r.Decisions = append(r.Decisions, Event{Kind: report.AttemptEvent, Index: next})
		}
	}
	for i := range r.Trace.Transfers {
		if t := &r.Trace.Transfers[i]; t.Purpose == trace.Prefetch {
			attemptsUpTo(t.Start)
			r.Decisions = append(r.Decisions, Event{Kind: report.TransferEvent, Index: int32(i)})
		}
	}
	attemptsUpTo(math.Inf(1))
}

// firstFrom returns the place of the first decision at or after a time.
func (r *Replay) firstFrom(time float64) int {
	return sort.Search(len(r.Decisions), func(i int) bool { return r.Start(r.Decisions[i]) >= time })
}

// Place returns where an event is among the decisions, or -1.
func (r *Replay) Place(e Event) int {
	if !r.Has(e) {
		return -1
	}
	first := r.firstFrom(r.Start(e))
	if i := slices.Index(r.Decisions[first:], e); i >= 0 {
		return first + i
	}
	return -1
}

// Step returns the decision after, or before, a time and that decision's own time. Decisions at one
// instant are taken one by one, from the one that is shown. Past the last comes the end of the run, and
// before the first its start, with no event.
func (r *Replay) Step(time float64, shown Event, back bool) (Event, float64) {
	at := r.firstFrom(time)
	if place := r.Place(shown); place >= 0 && r.Start(shown) == time {
		at = place
		if !back {
			at++
		}
	}
	if back {
		at--
	}
	switch {
	case at < 0:
		return Event{}, 0
	case at >= len(r.Decisions):
		return Event{}, r.Trace.End
	}
	return r.Decisions[at], r.Start(r.Decisions[at])
}

// choice is what a decision did, whatever its reason.
type choice struct {
	kind     report.EventKind
	what     int32 // a task or an object
	from, to model.NodeID
}

func (r *Replay) choice(e Event) choice {
	if e.Kind == report.AttemptEvent {
		a := &r.Trace.Attempts[e.Index]
		return choice{e.Kind, int32(a.Task), model.None, a.Host}
	}
	t := &r.Trace.Transfers[e.Index]
	return choice{e.Kind, int32(t.Object), t.From, t.To}
}

// Difference is the first instant at which two runs of one model decided differently.
type Difference struct {
	Time float64
	// Events holds, for each run, a decision of that instant that the other did not make, if it has one.
	Events [2]Event
}

// FirstDifference compares two runs of one model. The order of decisions within an instant does not count.
func FirstDifference(a, b *Replay) (Difference, bool) {
	restA, restB := a.Decisions, b.Decisions
	for len(restA) > 0 || len(restB) > 0 {
		now := min(a.nextTime(restA), b.nextTime(restB))
		var nowA, nowB []Event
		nowA, restA = a.instant(restA, now)
		nowB, restB = b.instant(restB, now)
		onlyA, onlyB := a.without(nowA, b, nowB), b.without(nowB, a, nowA)
		if len(onlyA) == 0 && len(onlyB) == 0 {
			continue
		}
		d := Difference{Time: now}
		if len(onlyA) > 0 {
			d.Events[0] = onlyA[0]
		}
		if len(onlyB) > 0 {
			d.Events[1] = onlyB[0]
		}
		if len(onlyA) > 0 && len(onlyB) > 0 {
			d.Events[1] = b.counterpart(onlyB, a.choice(onlyA[0]))
		}
		return d, true
	}
	return Difference{}, false
}

func (r *Replay) nextTime(decisions []Event) float64 {
	if len(decisions) == 0 {
		return math.Inf(1)
	}
	return r.Start(decisions[0])
}

// instant parts decisions into those made now and the rest.
func (r *Replay) instant(decisions []Event, now float64) (made, rest []Event) {
	n := 0
	for n < len(decisions) && Same(r.Start(decisions[n]), now) {
		n++
	}
	return decisions[:n], decisions[n:]
}

// without returns the decisions that have no match among another run's.
func (r *Replay) without(decisions []Event, other *Replay, others []Event) []Event {
	made := map[choice]int{}
	for _, e := range others {
		made[other.choice(e)]++
	}
	var only []Event
	for _, e := range decisions {
		c := r.choice(e)
		if made[c]--; made[c] < 0 {
			only = append(only, e)
		}
	}
	return only
}

// counterpart picks the decision that is most telling beside a choice: one about the same task or
// object, else one about the same node, else the first.
func (r *Replay) counterpart(decisions []Event, to choice) Event {
	for _, alike := range []func(choice) bool{
		func(c choice) bool { return c.kind == to.kind && c.what == to.what },
		func(c choice) bool { return c.to == to.to },
	} {
		if i := slices.IndexFunc(decisions, func(e Event) bool { return alike(r.choice(e)) }); i >= 0 {
			return decisions[i]
		}
	}
	return decisions[0]
}
