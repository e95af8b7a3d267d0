package bound

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
	"localitylab/algo/units"
)

// capacity: the work that arrives at or after some moment cannot be done faster than by all slots from then on.
func (f *facts) capacity() report.Bound {
	type arrival struct{ at, work float64 }
	arrivals := make([]arrival, len(f.Jobs))
	for i := range f.Tasks {
		job := f.Tasks[i].Job
		arrivals[job] = arrival{f.Jobs[job].Arrival, arrivals[job].work + f.Tasks[i].Work}
	}
	sorting.Stable(arrivals, func(a, b arrival) int { return cmp.Compare(b.at, a.at) })
	var work, end, from float64
	for _, a := range arrivals {
		work += a.work
		if a.work > 0 && f.speed > 0 && a.at+work/f.speed > end {
			end, from = a.at+work/f.speed, a.at
		}
	}
	because := "all the work, shared perfectly among all the slots, takes that long"
	if from > 0 {
		because = fmt.Sprintf("the work that arrives from %s on, shared perfectly among all the slots, "+
			"lasts until then", units.FormatSeconds(from))
	}
	return report.Bound{Name: "capacity", Value: end, Because: because}
}

// longestTask: a task either runs under a node that holds an input, or waits for that input to get out.
func (f *facts) longestTask() report.Bound {
	b := report.Bound{Name: "longest task", Because: "no task has any work to do"}
	if f.speed == 0 {
		return b
	}
	var longest *model.Task
	for i := 0; i < len(f.Tasks) && f.pauseAt(i); i++ {
		t := &f.Tasks[i]
		end := f.Jobs[t.Job].Arrival + t.Work/f.fastest
		for _, o := range t.Inputs {
			end = max(end, f.soonestWith(o, t.Work, b.Value))
			if f.Objects[o].InPieces() {
				end = max(end, f.gatherTime(o)+t.Work/f.fastest)
			}
		}
		if end > b.Value {
			b.Value, longest = end, t
		}
	}
	switch {
	case longest == nil:
	case b.Value > f.Jobs[longest.Job].Arrival+longest.Work/f.fastest:
		b.Because = longest.Name + " takes that long wherever it runs, counting the time to fetch its input"
	case f.Jobs[longest.Job].Arrival > 0:
		b.Because = longest.Name + " ends then if it starts on the fastest host as soon as it arrives"
	default:
		b.Because = longest.Name + " takes that long on the fastest host"
	}
	return b
}

// soonestWith returns the earliest end of some work that needs an object; 0 once it is clear that this
// is not after a given time.
func (f *facts) soonestWith(o model.ObjectID, work, after float64) float64 {
	holders, soonest := f.Objects[o].At, unlimited
	if len(holders) == 0 || len(holders) > manyHolders {
		return 0
	}
	size := f.Objects[o].PieceSize() // several pieces can come at once, so only one is sure to take its time
	for _, holder := range holders {
		rate := f.Nodes[holder].Disk
		for n := holder; n != model.None; n = f.Nodes[n].Parent {
			if fastest := f.pools[n].fastest; fastest > 0 {
				soonest = min(soonest, size/rate+work/fastest)
			}
			rate = min(rate, f.Nodes[n].Bandwidth)
		}
		soonest = min(soonest, size/rate+work/f.fastest)
		if soonest <= after {
			return 0
		}
	}
	return soonest
}

// gatherTime returns the least time in which a host can take in the pieces of a block: all but one, its own.
func (f *facts) gatherTime(o model.ObjectID) float64 {
	return (f.size(o) - f.Objects[o].PieceSize()) / f.widest
}

// manyHolders is the number of copies past which an object is taken to be everywhere.
const manyHolders = 32

// With more tasks for each slot, whole ones fill the slots almost perfectly; with more in all, sorting them
// would take as long as the run.
const (
	fewTasksPerSlot = 20
	mostWholeTasks  = 50_000
)

// Larger values tighten the bound a little, and cost time.
const (
	speedClasses = 256 // the most classes into which hosts are grouped by speed
	thresholds   = 8   // the quantiles of work that are tried as the threshold and the cap
)

// slotClass is a number of slots, none faster than speed.
type slotClass struct{ speed, count float64 }

// wholeTasks: a task cannot be split among slots. Leave out the tasks shorter than some threshold, and value
// each of the others at its work less some constant, capped; the slots must have room for all that value.
func (f *facts) wholeTasks(floor float64) report.Bound {
	b := report.Bound{
		Name: "whole tasks", Value: floor,
		Because: "a task cannot be split, and before then the slots have no room for all of them whole",
	}
	classes, slots := f.slotClasses()
	if float64(len(f.Tasks)) > min(fewTasksPerSlot*slots, mostWholeTasks) {
		return b
	}
	wave := f.newFirstWave(slots)
	works := make([]float64, len(f.Tasks))
	for i := range f.Tasks {
		works[i] = f.Tasks[i].Work
	}
	slices.Sort(works)
	before := make([]float64, len(works)+1)
	for i, work := range works {
		before[i+1] = before[i] + work
	}
	for from := 0; from < thresholds && len(works) > 0 && f.pause(); from++ {
		first := from * len(works) / thresholds
		for to := from; to <= thresholds && works[first] > 0; to++ {
			last := min(len(works)-1, to*len(works)/thresholds)
			least, most, count := works[first], works[last], float64(len(works)-first)
			capped := before[last] - before[first] + float64(most*float64(len(works)-last))
			for _, part := range [...]float64{-2, 0, 0.4, 0.6, 0.8} { // any share below 1 gives a valid bound
				v := valuation{least: least, most: most, less: float64(part * least)}
				// The margin is for the difference of two long sums.
				need := capped - float64(count*v.less) - float64(rounding*f.work)
				b.Value = earliest(b.Value, func(end float64) bool { return covers(room(classes, end, v), need) })
				if wave != nil && !covers(room(classes, b.Value-wave.longest, v), need) {
					b.Value = earliest(b.Value, func(end float64) bool { return covers(wave.room(end, v), need) })
				}
			}
		}
	}
	return b
}

// valuation counts only the tasks that have at least so much work. It values each at its work, up to most, less a
// constant that is below least.
type valuation struct{ least, most, less float64 }

// inSlot returns the most value that fits in a slot's capacity for work.
func (v valuation) inSlot(capacity float64) (best float64) {
	if capacity < v.least {
		return 0
	}
	fit, full := math.Floor(capacity/v.least), math.Floor(capacity/v.most)
	// The value is concave in the number of tasks, so the best is at its bend or its end.
	for _, n := range [...]float64{full, min(fit, full+1), fit} {
		best = max(best, min(capacity, float64(n*v.most))-float64(n*v.less))
	}
	return best
}

// room returns the most value that the slots can hold by a time.
func room(classes []slotClass, end float64, v valuation) (total float64) {
	for _, c := range classes {
		total += float64(v.inSlot(float64(float64(end*c.speed)*(1+rounding))) * c.count)
	}
	return total
}

func (f *facts) slotClasses() (classes []slotClass, slots float64) {
	hosts := slices.Clone(f.Hosts)
	slices.SortStableFunc(hosts, func(a, b model.NodeID) int { return cmp.Compare(f.Nodes[b].Speed, f.Nodes[a].Speed) })
	per := (len(hosts) + speedClasses - 1) / speedClasses
	for i, h := range hosts {
		if i%per == 0 && (i == 0 || f.speedOf(h) < classes[len(classes)-1].speed) {
			classes = append(classes, slotClass{speed: f.speedOf(h)})
		}
		classes[len(classes)-1].count += float64(f.Nodes[h].Slots)
		slots += float64(f.Nodes[h].Slots)
	}
	return classes, slots
}
