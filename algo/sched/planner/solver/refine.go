package solver

import "localitylab/algo/model"

// The partition's temperatures, in units of one task's share of its cost.
const (
	initialTemperature = 0.45 // high enough for the readers of an object to change zone
	reheatTemperature  = 0.07 // adjusts a good partition without losing it
	sampledTemperature = 0.05 // the same for a sampled one, which annealPhase could not find again
	finalTemperature   = 0.03
)

// rounds returns the most timetables to make for one partition, and into how many parts to cut the steps, of which each
// round anneals for one. A run that cannot direct its transfers will not keep to the timetable, and a close fit to that
// does harm.
func (p *Problem) rounds() (most, parts int) {
	if p.CanRelay {
		return 40, 80
	}
	return 16, 24
}

// retryRuleEvery is how often a round tries another priority rule than the best, once all have had a turn.
const retryRuleEvery = 3

// refine anneals a partition, then by turns makes its timetable and anneals again with what that showed.
// The zones of an earlier plan get their timetable as they are, so they are kept unless something beats them.
func refine(p *Problem, z zoning, within []model.NodeID, tree *broadcast, d *search, steps int) zonePlan {
	a := newPartition(p, z, tree, d)
	kept := a.assignInitial(within)
	end := d.steps + steps
	rounds, parts := p.rounds()
	rules, temperature := priorityRules, reheatTemperature
	var best zonePlan
	switch {
	case kept:
	case within != nil:
		a.anneal(steps*2/5, reheatTemperature)
	case a.suitsSampling(steps):
		rules, temperature, a.calibration = overlapRules, sampledTemperature, overlapCalibration
		if steps/pilotStepsPerRead > p.reads {
			best = a.pilot(tree, steps/16, steps/parts)
			rules = []priorityRule{best.priorityRule}
		}
		a.sample(steps * 9 / 20)
		a.anneal(steps/parts, finalTemperature)
	default:
		a.anneal(steps*11/20, initialTemperature)
	}
	for round := range rounds {
		rule := best.priorityRule
		if round < len(rules) || round%retryRuleEvery == 0 {
			rule = rules[round%len(rules)]
		}
		next := a.plan(tree, rule)
		if best.demand == nil || next.makespan < best.makespan {
			best = next
		}
		a.calibrate(next.ends)
		if d.steps >= end || len(z.zones) < 2 {
			break
		}
		a.anneal(steps/parts, temperature)
	}
	return best
}

// pilotStepsPerRead is the steps, for each input of each task, from which a pilot's timetables are a small part.
const pilotStepsPerRead = 1000

// pilot samples a rough partition, and returns its plan under the rule that suits it best. That shows how long
// each zone's slots will wait for data, before most of the steps are spent.
func (a *partition) pilot(tree *broadcast, sampleSteps, annealSteps int) (best zonePlan) {
	a.sample(sampleSteps)
	a.anneal(annealSteps, finalTemperature)
	for i, rule := range overlapRules {
		if next := a.plan(tree, rule); i == 0 || a.prospect(next) < a.prospect(best) {
			best = next
		}
	}
	a.calibrate(best.ends)
	return best
}

// prospect estimates the makespan of a plan like this one once calibration has evened out most of its zones' ends.
func (a *partition) prospect(o zonePlan) float64 {
	const evenedOut = 0.75
	mean := 0.0
	for t, z := range a.zone {
		mean += a.Tasks[t].Work * o.ends[z] / max(ShortestTime, a.work)
	}
	return o.makespan + float64(evenedOut*(mean-o.makespan))
}

// plan makes the partition's timetable, and estimates from it when each zone would be done.
func (a *partition) plan(tree *broadcast, rule priorityRule) zonePlan {
	o := zonePlan{zoning: a.zoning, tree: tree, at: a.nodes(), priorityRule: rule, makespan: a.rereadTime()}
	o.demand = newDemand(a.Problem, o.at, make([]float64, len(a.Tasks)), tree, rule)
	o.order = scheduleTransfers(o.demand, rule, a.search)
	release := o.demand.releases(o.at)
	for i := range a.zones {
		o.ends = append(o.ends, a.zones[i].finish(a.Problem, release))
		o.makespan = max(o.makespan, o.ends[i])
	}
	return o
}

// calibration says how a timetable corrects the delays of a zone's resources.
type calibration struct {
	memory    float64 // the share of the earlier delays that is kept
	linkBlame float64 // the share of a correction to the slots that the down link gets too
}

var (
	plainCalibration = calibration{memory: 1, linkBlame: 1}
	// Where inputs overlap, a zone is late mainly because its first copies let few tasks start. A timetable also lets
	// a zone that has time to spare end as late as the others, so corrections would pile up if they did not fade.
	overlapCalibration = calibration{memory: 0.85, linkBlame: 0.3}
)

// calibrate corrects each zone's resources by what a timetable shows and they missed: the time that its slots
// idle without data, and the work that is left when its last input arrives.
func (a *partition) calibrate(ends []float64) {
	// A zone may end as late as the busiest up link whatever its own load.
	sending := 0.0
	for _, id := range a.active {
		if id%resourcesPerNode == upResource {
			sending = max(sending, a.resources[id].time())
		}
	}
	for i := range a.zones {
		z := &a.zones[i]
		if len(z.tasks) == 0 {
			continue
		}
		work := &a.resources[resourceOf(z.node, workResource)]
		down := &a.resources[resourceOf(z.node, downResource)]
		end := ends[i]
		own := max(work.time(), down.time())
		missed := float64((max(0, end-max(own, sending)) + min(0, end-own)) / 2)
		work.delay = max(0, float64(work.delay*a.memory)+missed)
		down.delay = max(0, float64(down.delay*a.memory)+float64(missed*a.linkBlame))
	}
}
