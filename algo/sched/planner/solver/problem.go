package solver

import (
	"slices"

	"localitylab/algo/model"
)

// Problem is a snapshot of the present: the tasks that wait, what they read, and the slots that are up.
// Tasks, objects and slots are numbered within it, and its times count from the snapshot.
type Problem struct {
	*Layout
	Tasks    []Task
	Objects  []Object
	Slots    []Slot
	InFlight []ActiveTransfer
	CanRelay bool // whether transfers can be told where to come from

	// derive fills in the rest.
	rereads bool // some object is too large for some store to keep

	reads       int     // inputs, over all tasks
	work, speed float64 // of all tasks, and of all slots
	// lowerBound is a time before which the tasks cannot all be done, wherever their data is.
	lowerBound float64
}

// Task is a task that waits.
type Task struct {
	ID           model.TaskID
	Work         float64      // estimated
	Inputs       []int32      // indexes in Objects
	Rank         int32        // tasks of a lower rank go first when nothing else decides
	PreviousHost model.NodeID // the host that the last plan gave it, or None

	bytes float64 // of all its inputs
}

// Object is an input of some task. It has at least one holder.
type Object struct {
	ID       model.ObjectID
	Size     float64 // bytes
	Part     bool    // of an erasure-coded block, and so never sent by itself
	Holders  []model.NodeID
	Incoming []model.NodeID // where copies are on their way to

	readers []int32
	exports []export
}

// export is the part of an object's first copy that one up link must carry, if the object is wanted
// outside all of its holders' subtrees of that link's depth.
type export struct {
	node  model.NodeID
	depth int32
	bytes float64
}

// Slot is a place on a host where one task can run at a time.
type Slot struct {
	Host    model.NodeID
	ID      int32 // the caller's name for it, which the plan repeats
	Speed   float64
	Free    float64 // when its running attempt should end
	PerByte float64 // the time to read a byte from its own disk
}

// ActiveTransfer is a transfer under way. Its Object, an index in Objects, is None unless
// it leaves a copy that a task wants.
type ActiveTransfer struct {
	Object    int32
	From, To  model.NodeID
	Remaining float64
}

// duration returns how long a task holds a slot once its inputs are in the slot's store.
func (p *Problem) duration(t *Task, s *Slot) float64 {
	d := t.Work / s.Speed
	if len(t.Inputs) > 0 {
		d += float64(t.bytes*s.PerByte) + p.lag[s.Host]
	}
	return d
}

// derive fills in what follows from the lists.
func (p *Problem) derive() {
	fastest := 0.0
	busy := 0.0
	soonest := unlimited
	for i := range p.Slots {
		s := &p.Slots[i]
		p.speed += s.Speed
		busy += float64(s.Free * s.Speed)
		fastest = max(fastest, s.Speed)
		soonest = min(soonest, s.Free)
	}
	for i := range p.Tasks {
		t := &p.Tasks[i]
		p.work += t.Work
		p.reads += len(t.Inputs)
		p.lowerBound = max(p.lowerBound, soonest+t.Work/fastest)
		for _, o := range t.Inputs {
			t.bytes += p.Objects[o].Size
			p.Objects[o].readers = append(p.Objects[o].readers, int32(i))
		}
	}
	p.lowerBound = max(p.lowerBound, (p.work+busy)/p.speed, ShortestTime)
	tightest := unlimited
	for _, s := range p.Slots {
		tightest = min(tightest, p.LargestKept[p.Store[s.Host]])
	}
	for o := range p.Objects {
		p.rereads = p.rereads || p.Objects[o].Size > tightest
		p.Objects[o].exports = p.exportsOf(&p.Objects[o])
	}
}

// meanTaskTime returns the time of a mean task on a mean slot.
func (p *Problem) meanTaskTime() float64 {
	return p.work / float64(len(p.Tasks)) / (p.speed / float64(len(p.Slots)))
}

// closeEnough is the multiple of the lower bound below which no gain that is left would matter.
const closeEnough = 1.0015

// nearLowerBound reports whether a makespan is so good that more search would be wasted.
func (p *Problem) nearLowerBound(makespan float64) bool { return makespan <= p.lowerBound*closeEnough }

// ShortestTime keeps the scale of a problem positive when its tasks take no time.
const ShortestTime = 1e-9

// manyHolders is the number of copies past which no one holder's link matters.
const manyHolders = 16

// exportsOf shares an object out among the up links of its holders at each depth, by their bandwidth.
func (p *Problem) exportsOf(o *Object) (exports []export) {
	if len(o.Holders)+len(o.Incoming) > manyHolders {
		return nil
	}
	for depth := int32(1); depth <= maxDepth; depth++ {
		first := len(exports)
		total := 0.0
		for _, holders := range [...][]model.NodeID{o.Holders, o.Incoming} {
			for _, holder := range holders {
				if p.Nodes[holder].Depth < depth {
					return exports[:first]
				}
				n := p.Path[holder][depth-1]
				if !slices.ContainsFunc(exports[first:], func(e export) bool { return e.node == n }) {
					exports = append(exports, export{n, depth, p.outflow(n)})
					total += p.outflow(n)
				}
			}
		}
		if total == unlimited {
			exports = exports[:first]
		}
		for i := first; i < len(exports); i++ {
			exports[i].bytes = float64(o.Size * (exports[i].bytes / total))
		}
	}
	return exports
}

// outflow returns the most that a node can send in a second.
func (l *Layout) outflow(n model.NodeID) float64 {
	return fastMin(l.Nodes[n].Bandwidth, l.Nodes[n].Disk)
}

// markHolders sets a table's entry at some holders of an object, and above them, where it is still zero.
func (p *Problem) markHolders(t *table, o int32, holders []model.NodeID, value int32) {
	for _, holder := range holders {
		for _, n := range p.Path[holder] {
			if p.column[n] != model.None && t.get(o, n) == 0 {
				t.set(o, n, value)
			}
		}
	}
}
