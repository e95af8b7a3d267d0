package sched

import (
	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// runnersUp is how many rejected candidates a reason names.
const runnersUp = 3

// ranking finds the best task for a place without looking at them all. A task is listed once as if the
// place had none of its input, and once at each place that has some.
type ranking struct {
	// rank is given the bytes of the task's input at the place, excluding common objects. More bytes must never
	// rank worse. If a rank improves for another cause, the task must be added again.
	rank     func(t model.TaskID, own int64) rank
	eligible func(model.TaskID) bool
	inUse    *bool // if set, no task is listed while it is false

	inputs   *inputIndex // nil if ranks ignore data
	anywhere heap
	at       []heap // by place
	private  privateHeaps
	standIns map[objectAt]standIn     // see ranking_readers.go
	stale    []int                    // by place: entries found out of date since its heap was compacted
	kept     bitset.Set[model.TaskID] // scratch
	chosen   heap                     // what bestOf returns
	found    []ranked                 // what best returns
	aside    []ranked                 // scratch: popped by collect, to be pushed back
}

// newRanking returns a ranking that the index keeps up to date. Inlining it would add to the download.
//
//go:noinline
func (x *inputIndex) newRanking(eligible func(model.TaskID) bool, rank func(model.TaskID, int64) rank) *ranking {
	r := &ranking{
		rank: rank, eligible: eligible, inputs: x, at: make([]heap, len(x.columns)), standIns: map[objectAt]standIn{},
		stale: make([]int, len(x.columns)), kept: bitset.New[model.TaskID](len(x.tasks)),
	}
	x.rankings = append(x.rankings, r)
	return r
}

func (r *ranking) entry(t model.TaskID, own int64) ranked {
	return ranked{rank: r.rank(t, own), id: int32(t)}
}

func (r *ranking) takes(t model.TaskID) bool { return (r.inUse == nil || *r.inUse) && r.eligible(t) }

func (r *ranking) add(t model.TaskID) {
	switch {
	case !r.takes(t):
	case r.inputs == nil:
		r.addWith(t, nil)
	default:
		r.addWith(t, r.inputs.shares(t))
	}
}

func (r *ranking) addWith(t model.TaskID, shares []share) {
	anywhere := r.entry(t, 0)
	r.anywhere.push(anywhere)
	r.private.push(anywhere)
	for _, s := range shares {
		r.pushAt(s.place, r.entry(t, s.bytes))
	}
}

func (r *ranking) pushAt(place model.NodeID, entry ranked) {
	r.at[place].push(entry)
	r.private.pushAt(place, entry)
	if len(r.at[place]) > 2*(len(r.inputs.tasks)+len(r.standIns)) {
		r.compact(place)
	}
}

// compact leaves in a place's heap one correct entry for each task, and the stand-ins. Where storage is tight, copies
// come and go without end.
func (r *ranking) compact(place model.NodeID) {
	kept := r.at[place][:0]
	for _, entry := range r.at[place] {
		t := model.TaskID(entry.id)
		if r.standing(entry, place) > 0 {
			kept = append(kept, entry)
		} else if current, belongs := r.current(t, place, true); belongs && !r.kept.Has(t) {
			r.kept.Add(t)
			kept = append(kept, current)
		}
	}
	for _, entry := range kept {
		r.kept.Remove(model.TaskID(entry.id))
	}
	kept.arrange()
	r.at[place], r.stale[place] = kept, 0
}

// candidates limits the tasks that a search looks at.
type candidates uint8

const (
	anyTask          candidates = iota
	withInputAtPlace            // excluding common objects
)

// search says which tasks a ranking should return.
type search struct {
	place model.NodeID
	among candidates
	skip  func(model.TaskID) bool // the tasks that host runs; may be nil
	host  model.NodeID
	count int
}

// best returns the best tasks, best first. The slice is good until the next call.
func (r *ranking) best(s search) []ranked {
	r.found = r.found[:0]
	var at *heap
	if r.inputs != nil {
		at = &r.at[s.place]
	}
	anywhere, shared := &r.anywhere, true
	if own := r.private.of[s.host]; own != nil && s.skip != nil {
		at, anywhere, shared = &own.at, &own.anywhere, false
	}
	passed := 0
	if r.inputs != nil {
		passed += r.collect(at, s, true, shared)
	}
	if s.among == anyTask {
		passed += r.collect(anywhere, s, false, shared)
	}
	if shared && s.skip != nil {
		r.private.charge(r, s, passed)
	}
	return r.found
}

// collect merges the best of one heap into found, and returns how many tasks it skipped. Only a shared heap keeps them.
func (r *ranking) collect(h *heap, s search, atPlace, shared bool) (passed int) {
	r.aside = r.aside[:0]
	for len(*h) > 0 {
		top := (*h)[0]
		if len(r.found) == s.count && !top.before(r.found[s.count-1]) {
			break // correcting it could only make it worse
		}
		if top.standsFor != 0 {
			r.expand(*h, s.place)
			continue
		}
		t := model.TaskID(top.id)
		current, listed := r.current(t, s.place, atPlace)
		if !listed || current != top {
			if listed && top.before(current) {
				h.replaceTop(current)
			} else {
				h.pop() // a better rank has a newer entry
			}
			if atPlace && shared {
				r.noteStale(s.place)
			}
			continue
		}
		switch {
		case s.skip == nil || !s.skip(t):
			r.keep(top, s.count)
		case shared:
			passed++
		default:
			h.pop()
			continue
		}
		if len(r.found) == s.count && r.found[s.count-1] == top {
			break
		}
		r.aside = append(r.aside, h.pop())
	}
	for _, entry := range r.aside {
		h.push(entry)
	}
	return passed
}

// noteStale compacts a place's heap once correcting its entries one by one has cost about as much.
func (r *ranking) noteStale(place model.NodeID) {
	const entriesPerPop = 8 // that compact goes through in the time of one
	r.stale[place]++
	if r.stale[place] > longSearch+len(r.at[place])/entriesPerPop {
		r.compact(place)
	}
}

// current returns a task's entry as it should be in a place's heap or in the other, and whether it belongs there.
func (r *ranking) current(t model.TaskID, place model.NodeID, atPlace bool) (_ ranked, belongs bool) {
	if !r.eligible(t) {
		return ranked{}, false
	}
	own := int64(0)
	if atPlace {
		own = r.inputs.own(t, place)
	}
	return r.entry(t, own), !atPlace || own > 0
}

// keep inserts an entry into found, which holds at most count.
func (r *ranking) keep(entry ranked, count int) {
	at := 0
	for i, other := range r.found {
		if other.id == entry.id {
			return
		}
		if other.before(entry) {
			at = i + 1
		}
	}
	r.found = append(r.found, entry)
	copy(r.found[at+1:], r.found[at:])
	r.found[at] = entry
	r.found = r.found[:min(count, len(r.found))]
}

// startBest starts on a host the best task that it does not run already, and reports whether there was one.
// The reason's score, for that task and the runners-up, comes from score.
func (r *ranking) startBest(
	v *sim.View, host model.NodeID, among candidates, rule *trace.Rule, score func(model.TaskID, model.NodeID) int64,
) bool {
	s := search{place: v.Topology().Place(host), among: among, host: host, count: 1}
	if v.Topology().Nodes[host].Slots > 1 {
		s.skip = func(t model.TaskID) bool { return v.RunsOn(t, host) }
	}
	if v.Tracing() {
		s.count += runnersUp
	}
	best := r.best(s)
	if len(best) == 0 {
		return false
	}
	t, reason := model.TaskID(best[0].id), trace.Reason{Rule: rule}
	if v.Tracing() {
		reason.Score = float64(score(t, s.place))
		for _, entry := range best[1:] {
			other := model.TaskID(entry.id)
			reason.Rejected = append(reason.Rejected, trace.Candidate{
				Task: other, Node: host, Score: float64(score(other, s.place)),
			})
		}
	}
	v.Start(t, host, reason)
	return true
}
