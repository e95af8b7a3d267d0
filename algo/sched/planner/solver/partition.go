package solver

import (
	"localitylab/algo/internal/random"
	"localitylab/algo/model"
)

// partition gives each task a zone. It anneals a weighted high norm of the times that each zone's slots
// and each link would need. Between phases the weights move towards the resources that end last, as
// Lagrange multipliers do, so the norm comes to stand for the maximum.
type partition struct {
	*loads
	zoning
	*search
	zone  []int32 // by task
	place []int32 // by task: its index in its zone's list

	active        []int32   // the resources that can have a load
	share         []float64 // by index in active: its part of the capacity of its kind
	scale         float64   // 1 ÷ the time that costs are relative to
	sharingWeight float64   // the weight of sharingDelta beside trafficDelta
	perPower      float64   // 1 ÷ the norm's power
	squarings     int       // the norm's power is 2 to this

	calibration

	moves []move // the proposal under trial
}

type move struct{ task, from, to int32 }

const (
	lastTaskShare    = 0.7 // of a mean task's time: the tasks that get their data last tend to be short
	initialTries     = 8   // zones tried for a task at first; annealing corrects a poor choice
	initialSquarings = 2   // a low norm spreads the tasks while the loads are still small
	annealSquarings  = 4   // a norm of power 16 is close to the maximum, but still rewards unloading the second longest
)

func newPartition(p *Problem, z zoning, tree *broadcast, d *search) *partition {
	a := &partition{
		loads: newLoads(p), zoning: z, search: d, squarings: initialSquarings, calibration: plainCalibration,
		zone: make([]int32, len(p.Tasks)), place: make([]int32, len(p.Tasks)),
	}
	for _, in := range z.zones {
		id := resourceOf(in.node, workResource)
		a.resources[id].perUnit = 1 / in.speed
		a.resources[id].delay = in.busy / in.speed
		a.active = append(a.active, id)
		a.share = append(a.share, in.speed/p.speed)
		if tree != nil {
			a.resources[id].delay = max(a.resources[id].delay, tree.readyAt(p.top(in.node)))
		}
	}
	if tree != nil {
		tree.addLoads(a.loads)
	}
	var bandwidth float64
	for _, in := range z.zones {
		bandwidth += p.bandwidth(in.node)
	}
	// After the last byte has crossed a link, a task has yet to run.
	lastTask := float64(lastTaskShare * p.meanTaskTime())
	for n := range model.NodeID(len(p.Nodes)) {
		for _, id := range [...]int32{resourceOf(n, upResource), resourceOf(n, downResource)} {
			g := &a.resources[id]
			if g.perUnit > 0 {
				g.delay = lastTask
				a.active = append(a.active, id)
				a.share = append(a.share, min(1, p.bandwidth(n)/bandwidth))
			}
		}
	}
	for i, id := range a.active {
		a.resources[id].weight = a.share[i]
	}
	return a
}

// assignInitial gives each task its first zone: the one that it had in the last plan, else the cheapest of a few.
// If within is set, it names for each task a node that the zone should lie in. It reports whether most
// tasks kept their zone.
func (a *partition) assignInitial(within []model.NodeID) (mostKept bool) {
	a.scale = 1 / a.lowerBound
	a.recomputeCosts()
	kept := 0
	for t := range int32(len(a.Tasks)) {
		allowed := func(z int32) bool {
			return z != model.None && (within == nil || a.Within(a.zones[z].node, within[t]))
		}
		was := a.Tasks[t].PreviousHost
		if was != model.None && allowed(a.at[was]) {
			a.assign(t, a.at[was])
			kept++
			continue
		}
		best := int32(model.None)
		least := unlimited
		for try := 0; try < initialTries || best == model.None; try++ {
			z := a.suggest(t, t)
			if within != nil && !allowed(z) {
				z = a.at[pick(a.search, a.Nodes[within[t]].Hosts)]
			}
			if z == model.None {
				continue
			}
			a.addTask(t, z, 1)
			delta := a.costDelta()
			if delta < least || best == model.None {
				best, least = z, delta
			}
			a.addTask(t, z, -1)
			a.rollback()
		}
		a.assign(t, best)
	}
	return 2*kept > len(a.Tasks)
}

func (a *partition) assign(t, z int32) {
	a.addTask(t, z, 1)
	a.costDelta()
	a.commit()
	a.join(t, z)
}

func (a *partition) join(t, z int32) {
	list := &a.zones[z].tasks
	a.zone[t] = z
	a.place[t] = int32(len(*list))
	*list = append(*list, t)
}

func (a *partition) leave(t int32) {
	list := &a.zones[a.zone[t]].tasks
	last := (*list)[len(*list)-1]
	(*list)[a.place[t]] = last
	a.place[last] = a.place[t]
	*list = (*list)[:len(*list)-1]
}

// addTask adds a task's work and inputs to a zone (sign 1), or takes them away (sign -1).
func (a *partition) addTask(t, z, sign int32) {
	node := a.zones[z].node
	a.addLoad(resourceOf(node, workResource), float64(float64(sign)*a.Tasks[t].Work))
	a.addDemand(t, node, sign)
	a.spend(1 + len(a.Tasks[t].Inputs))
}

// trafficWeight makes fewer bytes worth something even on links that have time to spare.
const trafficWeight = 0.15

// costDelta returns by how much the cost has grown since the last commit.
func (a *partition) costDelta() float64 {
	delta := float64(float64(trafficWeight*a.scale) * (a.trafficDelta + float64(a.sharingWeight*a.sharingDelta)))
	for _, id := range a.touched {
		g := &a.resources[id]
		g.trial = a.costOf(g)
		delta += g.trial - g.cost
	}
	return delta
}

// maxRelativeTime caps a resource's time, relative to the scale, so that its power stays finite.
const maxRelativeTime = 1e4

func (a *partition) costOf(g *resource) float64 {
	return float64(g.weight * a.perPower * squared(fastMin(maxRelativeTime, g.time()*a.scale), a.squarings))
}

func (a *partition) recomputeCosts() {
	a.perPower = 1 / float64(int(1)<<a.squarings)
	a.commit()
	for _, id := range a.active {
		g := &a.resources[id]
		g.cost = a.costOf(g)
	}
	a.spend(len(a.active))
}

// longest returns the time of the resource that ends last.
func (a *partition) longest() float64 {
	longest := a.lowerBound
	for _, id := range a.active {
		longest = max(longest, a.resources[id].time())
	}
	return longest
}

// One update changes a weight, or the scale, by a limited factor, so that they do not oscillate.
const minWeightStep, maxWeightStep, minScaleStep = 0.7, 1.5, 0.5

// updateWeights shifts weight to the resources that end last, and rescales so that a unit of cost is about a
// relative change in the makespan.
func (a *partition) updateWeights() {
	a.scale = 1 / a.longest()
	var mean, pressure float64
	for _, id := range a.active {
		g := &a.resources[id]
		x := float64(g.time() * a.scale)
		push := float64(g.weight * squared(x, a.squarings))
		mean += float64(push * x)
		pressure += push
	}
	if pressure > 0 && a.scale*a.lowerBound < 1 {
		mean /= pressure
		for i, id := range a.active {
			g := &a.resources[id]
			step := min(maxWeightStep, max(minWeightStep, squared(g.time()*a.scale/mean, 1)))
			g.weight = min(maxWeight*a.share[i], max(minWeight*a.share[i], g.weight*step))
		}
		if pressure < 1 {
			a.scale /= max(minScaleStep, random.Pow(pressure, 1/float64(int(1)<<a.squarings)))
		}
	}
	a.recomputeCosts()
}

// A weight stays within these multiples of its resource's share, so that none is ever ignored.
const minWeight, maxWeight = 0.1, 30

// Below this temperature the norm's power goes from 16 to 32, and sharingDelta fades.
const lowTemperature = 0.1

const (
	minPhases, maxPhases = 4, 60 // the weights change once a phase; they need a few changes, and settle after many
	phaseLength          = 4     // steps for each resource, so that preparing a phase is a small part of it
	minPhaseSteps        = 400   // lets a phase with few resources still try dozens of moves
	maxSharingWeight     = 1.5   // above 1, so that gathering readers leads the search while the temperature is high
)

// anneal searches for so many steps while the temperature falls to finalTemperature.
func (a *partition) anneal(steps int, from float64) {
	if len(a.zones) < 2 {
		return
	}
	phases := min(maxPhases, max(minPhases, steps/(phaseLength*len(a.active)+minPhaseSteps)))
	for phase := range phases {
		// It stays long near the first temperature, where shared objects settle into their zones.
		temperature := float64(from * random.Pow(finalTemperature/from, squared(float64(phase)/float64(phases-1), 1)))
		a.squarings = annealSquarings
		a.sharingWeight = maxSharingWeight * min(1, temperature/lowTemperature)
		if temperature < lowTemperature {
			a.squarings++
		}
		a.updateWeights()
		a.annealPhase(steps/phases, temperature/float64(len(a.Tasks)))
	}
}

// nodes returns each task's zone.
func (a *partition) nodes() []model.NodeID {
	nodes := make([]model.NodeID, len(a.Tasks))
	for t, z := range a.zone {
		nodes[t] = a.zones[z].node
	}
	return nodes
}
