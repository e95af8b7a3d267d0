package solver

import (
	"slices"

	"localitylab/algo/model"
)

// solution is a plan: what each slot runs, in order, and the transfers that bring the inputs.
type solution struct {
	queues   []slotQueue
	demand   *demand
	order    []int32 // deliveries, by start
	makespan float64
}

// zonePlan is a plan at the level of zones.
type zonePlan struct {
	zoning       zoning
	tree         *broadcast
	at           []model.NodeID // by task
	priorityRule priorityRule
	demand       *demand
	order        []int32
	ends         []float64 // by zone
	makespan     float64
}

// solveBest plans a problem in about so many steps: first the zones, then the slots.
// With very few tasks the timetable's details decide, and several short searches beat one long one.
func solveBest(p *Problem, d *search, steps int) solution {
	tries := 1
	if len(p.Tasks) <= tinyProblem {
		tries = tinyRestarts
	}
	best := solveOnce(p, d, steps/tries)
	for try := 1; try < tries && !p.nearLowerBound(best.makespan); try++ {
		next := solveOnce(p, d, steps/tries)
		if next.makespan < best.makespan {
			best = next
		}
	}
	return best
}

const (
	tinyProblem  = 24 // tasks
	tinyRestarts = 4
)

func solveOnce(p *Problem, d *search, steps int) solution {
	zoneSteps := steps / 4
	if p.storesAreTopLevel() {
		zoneSteps = steps * 3 / 4
	}
	return packSlots(p, assignZones(p, d, zoneSteps), d, steps-zoneSteps)
}

// storesAreTopLevel reports whether every slot reads from a store under the core, so that the timetable
// of a zone plan is complete.
func (p *Problem) storesAreTopLevel() bool {
	return !slices.ContainsFunc(p.Slots, func(s Slot) bool { return p.Store[s.Host] != p.top(s.Host) })
}

// idleWeights give one tree that aims at the makespan almost alone, and one that also lets slots begin early.
var idleWeights = [...]float64{0.05, 0.4}

// assignZones returns the best zone plan with and without a broadcast tree. Several shared objects may spread
// faster without one, since each can be sent on while the next arrives.
func assignZones(p *Problem, d *search, steps int) zonePlan {
	tops := newZoning(p, p.top)
	if newBroadcast(p, tops, 0) == nil {
		return partitionLevels(p, nil, d, steps)
	}
	best := partitionLevels(p, nil, d, steps/12)
	for _, idleWeight := range idleWeights {
		tree := newBroadcast(p, tops, idleWeight)
		tree.anneal(d, steps/5)
		if len(newZoning(p, tree.zoneOf(p.top, p.Layout)).zones) == 0 { // it reaches no slot
			continue
		}
		next := partitionLevels(p, tree, d, steps/4)
		if next.makespan < best.makespan {
			best = next
		}
	}
	return best
}

// partitionLevels shares the tasks among the subtrees under the core, and then among the racks of sites.
func partitionLevels(p *Problem, tree *broadcast, d *search, steps int) zonePlan {
	coarse, fine := p.top, p.rackOrTop
	if tree != nil {
		coarse = tree.zoneOf(coarse, p.Layout)
		fine = tree.zoneOf(fine, p.Layout)
	}
	tops := newZoning(p, coarse)
	racks := newZoning(p, fine)
	switch {
	case slices.Equal(tops.at, racks.at):
		return refine(p, tops, nil, tree, d, steps)
	case len(tops.zones) == 1:
		return refine(p, racks, nil, tree, d, steps)
	}
	return refine(p, racks, refine(p, tops, nil, tree, d, steps*2/3).at, tree, d, steps/3)
}

const (
	packingRounds       = 6    // three with each policy for new copies
	packingTemperature  = 0.03 // the first, as a share of a mean task's time
	fewTasksTemperature = 1.5  // divided by the number of tasks: with few, every move is a large one
	roundCooling        = 0.7  // each round disturbs the best packing less than the one before
)

// fewTasks is the size up to which single tasks matter so much that the packing may overrule the zone plan's
// transfers even where the zones are the stores.
const fewTasks = 100

// packSlots packs a zone plan's tasks into slots. Each round lets the packing ask for new copies, makes the
// timetable for them, and packs again with the arrivals known, so every plan's makespan is exact.
func packSlots(p *Problem, o zonePlan, d *search, steps int) solution {
	k := newPacking(p, o, d)
	rounds := packingRounds
	temperature := max(packingTemperature, fewTasksTemperature/float64(len(p.Tasks)))
	end := d.steps + steps
	if p.storesAreTopLevel() && len(p.Tasks) > fewTasks {
		rounds = 1
	}
	forTimetables := max(steps/packingRounds, timetableReserve)
	var best solution
	for round := range rounds {
		order := o.order
		share := steps / rounds
		if round > 0 || !p.storesAreTopLevel() {
			k.anneal(share*2/3, temperature, [...]copyPolicy{copiesWithinZones, anyCopies}[round%2])
			at, tails := k.assignment()
			k.timetabled = newDemand(p, at, tails, o.tree, o.priorityRule)
			before := d.steps
			order = scheduleTransfers(k.timetabled, o.priorityRule, d)
			forTimetables -= d.steps - before
			share /= 3
			k.rebuildOrder()
		}
		k.anneal(share, temperature, noNewCopies)
		makespan := k.makespan()
		if round == 0 || makespan < best.makespan {
			best = solution{k.copyOfQueues(), k.timetabled, order, makespan}
		} else {
			k.restoreTo(best)
		}
		if p.nearLowerBound(best.makespan) || d.steps > end+steps || forTimetables < 0 {
			break
		}
		temperature *= roundCooling
	}
	return best
}
