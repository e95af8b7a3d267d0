// Package bound gives times before which no scheduler can finish a scenario.
//
// Every argument grants the scheduler more than the engine does: it may know the future, move data from
// time 0, set the rate of every transfer, and ignore storage limits, latencies and failures. So the bounds
// hold with prefetching, relays, copies of tasks and repair. docs/algorithms.md explains each.
package bound

import (
	"cmp"
	"math"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
)

var unlimited = math.Inf(1)

// leastGain is the share by which a bound must exceed the two simple ones to be listed: more than rounding.
const leastGain = 1e-6

// All returns the bounds, largest first. Capacity and the longest task are always among them; the others
// only where they say more than those two.
func All(m *model.Model, hook progress.Hook) ([]report.Bound, error) {
	f := newFacts(m, hook)
	bounds := []report.Bound{f.capacity(), f.longestTask()}
	simple := max(bounds[0].Value, bounds[1].Value)
	var others []report.Bound
	if f.speed > 0 {
		others = f.graph()
	}
	arguments := []func(floor float64) report.Bound{f.wholeTasks, f.earliestStart, f.cut, f.broadcast, f.jobChain}
	for _, compute := range arguments {
		if f.speed > 0 && f.pause() {
			others = append(others, compute(simple))
		}
	}
	if f.speed > 0 && f.pause() {
		best := simple
		for _, b := range others {
			best = max(best, b.Value)
		}
		others = append(others, f.overlap(best))
	}
	for _, b := range others {
		if b.Value > simple*(1+leastGain) {
			bounds = append(bounds, b)
		}
	}
	if f.err != nil {
		return nil, f.err
	}
	sorting.Stable(bounds, func(a, b report.Bound) int { return cmp.Compare(b.Value, a.Value) })
	return bounds, nil
}

// facts is what several arguments need.
type facts struct {
	*model.Model
	hook progress.Hook
	err  error // of the hook

	work       float64        // of all tasks
	speed      float64        // of all slots together
	fastest    float64        // the speed of the fastest slot
	widest     float64        // the largest bandwidth of a host
	pools      []pool         // by node
	tops       []model.NodeID // the nodes directly under the core, in order
	inputCount int            // inputs, over all tasks
	uses       []usage        // by object
}

// pool is the slots at or below a node, at the best speed that background load leaves them.
type pool struct{ speed, fastest float64 }

// usage is the work of an object's readers.
type usage struct {
	readers           int32
	work, least, most float64
}

func newFacts(m *model.Model, hook progress.Hook) *facts {
	f := &facts{Model: m, hook: hook, uses: make([]usage, len(m.Objects))}
	f.addSlots()
	for n := range model.NodeID(len(m.Nodes)) {
		if m.Nodes[n].Parent == model.None {
			f.tops = append(f.tops, n)
		}
	}
	for i := 0; i < len(m.Tasks) && f.pauseAt(i); i++ {
		t := &m.Tasks[i]
		f.work += t.Work
		f.inputCount += len(t.Inputs)
		for _, o := range t.Inputs {
			u := &f.uses[o]
			if u.readers == 0 || t.Work < u.least {
				u.least = t.Work
			}
			u.readers++
			u.work += t.Work
			u.most = max(u.most, t.Work)
		}
	}
	return f
}

func (f *facts) addSlots() {
	f.pools = make([]pool, len(f.Nodes))
	for _, h := range f.Hosts {
		f.widest = max(f.widest, f.Nodes[h].Bandwidth)
		best := f.speedOf(h)
		all := float64(best * float64(f.Nodes[h].Slots))
		f.speed += all
		f.fastest = max(f.fastest, best)
		for n := h; n != model.None; n = f.Nodes[n].Parent {
			f.pools[n] = pool{f.pools[n].speed + all, max(f.pools[n].fastest, best)}
		}
	}
}

func (f *facts) speedOf(host model.NodeID) float64 {
	if f.Load.Period > 0 {
		return float64(f.Nodes[host].Speed * f.Load.Max)
	}
	return f.Nodes[host].Speed
}

// pause lets the caller pause or stop the work, and reports whether to go on.
func (f *facts) pause() bool {
	if f.err == nil {
		f.err = f.hook.Report("bounding", 0, 0)
	}
	return f.err == nil
}

// pauseAt is pause for a loop's counter: it calls the hook only now and then.
func (f *facts) pauseAt(i int) bool {
	const itemsPerPause = 1 << 16 // a few milliseconds of work at most
	return i&(itemsPerPause-1) != 0 || f.pause()
}

func (f *facts) size(o model.ObjectID) float64 { return float64(f.Objects[o].Size) }

// top returns the ancestor of a node that is directly under the core.
func (f *facts) top(n model.NodeID) model.NodeID {
	for f.Nodes[n].Parent != model.None {
		n = f.Nodes[n].Parent
	}
	return n
}

// outflow returns the most that a node can send in a second.
func (f *facts) outflow(n model.NodeID) float64 { return min(f.Nodes[n].Bandwidth, f.Nodes[n].Disk) }

// holds reports whether an object, or any piece of it, starts at or below a node, or could be made there.
func (f *facts) holds(n model.NodeID, o model.ObjectID) bool {
	return f.IsMade(o) ||
		slices.ContainsFunc(f.Objects[o].At, func(holder model.NodeID) bool { return f.Within(holder, n) })
}

// rounding is how far, relatively, a sum may fall short of the same sum taken in another order.
const rounding = 1e-10

// covers reports whether a supply meets a need, allowing for rounding.
func covers(supply, need float64) bool { return supply >= need*(1-rounding) }

// The limits of the search in earliest.
const (
	firstGuess = 1e-9  // seconds; doubling cannot start from 0
	endless    = 1e40  // seconds; longer than any run
	negligible = 1e-20 // seconds; ends a search that is approaching 0
	precision  = 1e-12 // relative; finer than rounding
)

// earliest returns the last time found at which allows is false; floor if it is true there already, or
// never becomes so. allows must stay true once it is.
func earliest(floor float64, allows func(end float64) bool) float64 {
	if allows(floor) {
		return floor
	}
	low, high := floor, max(2*floor, firstGuess)
	for !allows(high) {
		low, high = high, 4*high
		if high > endless {
			return floor
		}
	}
	for high-low > precision*high && high > negligible {
		if middle := (low + high) / 2; allows(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}
