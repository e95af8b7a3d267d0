package bound

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/report"
)

// overlapVisits caps the inputs, and pairs of inputs, that a cover looks at. A larger scenario goes without the bound.
const overlapVisits = 1_000_000

// overlap: a subtree under the core can run a task only if it holds or receives all its inputs, and so many bytes are
// the inputs of only so much work. Where inputs overlap, the subtrees must therefore receive many copies.
// Tasks with few inputs fit anywhere and would hide that, so the argument is also made without them.
// It costs more than the others, and so gives no bound unless that is likely to be above the floor.
func (f *facts) overlap(floor float64) report.Bound {
	if f.inputCount <= len(f.Tasks) || f.inputCount > overlapVisits/sharingRounds {
		return report.Bound{}
	}
	held := f.heldBytes()
	if covers(f.workBy(floor, held, 0, f.likelyCover()), f.work) {
		return report.Bound{}
	}
	end := floor
	for _, fewestInputs := range [...]int{1, 3} {
		if c := f.newCover(fewestInputs); c != nil && f.pause() {
			allows := func(by float64) bool { return covers(f.workBy(by, held, c.shortest, c.within), c.work) }
			end = earliest(end, allows)
		}
	}
	if end == floor {
		return report.Bound{}
	}
	return report.Bound{
		Name: "overlap", Value: end,
		Because: "a site or rack can run a task only with all its inputs, " +
			"and the links cannot deliver enough copies for all the work any sooner",
	}
}

// workBy returns the most work that the subtrees can do by a time, given the most that some bytes are the inputs of.
// The last byte must leave time for the shortest task.
func (f *facts) workBy(end float64, held []float64, shortest float64, within func(bytes float64) float64) float64 {
	work := 0.0
	for _, n := range f.tops {
		if p := f.pools[n]; p.speed > 0 {
			work += min(float64(p.speed*end), within(held[n]+f.received(n, end-shortest/p.fastest)))
		}
	}
	return work
}

// likelyCover returns what a cover would say if all objects were alike, which is about the least that it can say.
func (f *facts) likelyCover() func(bytes float64) float64 {
	var all, objects, partners float64
	for o := range model.ObjectID(len(f.Objects)) {
		if f.uses[o].readers > 0 {
			all += f.size(o)
			objects++
		}
	}
	for i := range f.Tasks {
		for _, o := range f.Tasks[i].Inputs {
			partners += float64(f.size(o) * float64(len(f.Tasks[i].Inputs)-1))
		}
	}
	withPartners := min(all, (all+partners)/objects)
	return func(bytes float64) float64 {
		if bytes >= all {
			return f.work
		}
		return float64(f.work * (bytes / all) * min(1, bytes/withPartners))
	}
}

// received returns the most bytes that can have entered a subtree by a time.
func (f *facts) received(n model.NodeID, by float64) float64 {
	if f.Nodes[n].Bandwidth == unlimited {
		return unlimited
	}
	return float64(f.Nodes[n].Bandwidth * max(0, by))
}

// heldBytes returns, by node, the bytes of the inputs that start at or below it, in whole or in part.
func (f *facts) heldBytes() []float64 {
	held := make([]float64, len(f.Nodes))
	counted := slices.Repeat([]model.ObjectID{model.None}, len(f.Nodes))
	for o := range model.ObjectID(len(f.Objects)) {
		if f.uses[o].readers == 0 {
			continue
		}
		for _, holder := range f.Objects[o].At {
			for n := holder; n != model.None && counted[n] != o; n = f.Nodes[n].Parent {
				counted[n] = o
				held[n] += f.size(o)
			}
		}
	}
	return held
}
