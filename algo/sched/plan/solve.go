package plan

import (
	"fmt"
	"slices"

	"localitylab/algo/model"
)

// solution is a plan: what each slot runs, in order, and the transfers that feed them.
type solution struct {
	rows     []row
	demand   *demand
	order    []int32 // deliveries, by start
	makespan float64
}

// outline is a plan at the level of zones.
type outline struct {
	at       []model.NodeID // by task
	zoning   zoning
	tree     *broadcast
	temper temper
	demand   *demand
	order []int32
	makespan float64
}

// solve plans a problem in about so many steps.
func solve(p *problem, d *dice, steps int) solution {
	var best outline
	tree := newBroadcast(p, newZoning(p, p.top))
	zoneSteps := int(float64(steps) * tn("zshare", 0.8))
	if !p.pooled() {
		zoneSteps = int(float64(steps) * tn("zshare2", 0.2))
	}
	if tree == nil {
		best = divide(p, nil, d, zoneSteps)
	} else {
		best = divide(p, nil, d, zoneSteps/8)
		for _, caution := range [...]float64{0.05, 0.4} {
			tree = newBroadcast(p, newZoning(p, p.top))
			tree.caution = caution
			tree.search(d, zoneSteps/8)
			if next := divide(p, tree, d, zoneSteps/3); next.makespan < best.makespan {
				best = next
			}
		}
	}
	return detail(p, best, d, steps-zoneSteps)
}

// divide shares the tasks among the subtrees under the core, and then among the racks of sites.
func divide(p *problem, tree *broadcast, d *dice, steps int) outline {
	coarse, fine := p.top, p.rackOrTop
	if tree != nil {
		coarse, fine = tree.zoneOf(coarse, p.layout), tree.zoneOf(fine, p.layout)
	}
	tops, racks := newZoning(p, coarse), newZoning(p, fine)
	if slices.Equal(tops.at, racks.at) {
		return refine(p, tops, nil, tree, d, steps)
	}
	if len(tops.zones) == 1 {
		return refine(p, racks, nil, tree, d, steps)
	}
	return refine(p, racks, refine(p, tops, nil, tree, d, steps*2/3).at, tree, d, steps/3)
}

// refine anneals a partition, then by turns draws up its timetable and anneals again with what that showed.
func refine(p *problem, z zoning, within []model.NodeID, tree *broadcast, d *dice, steps int) outline {
	a := newPartition(p, z, d)
	if tree != nil {
		tree.bookIn(a.ledger)
		for _, in := range z.zones {
			g := &a.gauges[gaugeOf(in.node, workGauge)]
			g.delay = max(g.delay, tree.readyAt(p.top(in.node)))
		}
	}
	hot, cold := tn("hot", 0.5), tn("cold", 0.01)
	warm := a.seed(within)
	if within != nil {
		hot = tn("warm", 0.05)
	}
	end := d.steps + steps
	if !warm {
		a.anneal(int(float64(steps)*tn("first", 0.5)), hot, cold)
	}
	best := outline{makespan: unlimited, zoning: z, tree: tree}
	tails := make([]float64, len(p.tasks))
	for round := 0; round < int(tn("rounds", 12)); round++ {
		at := a.nodes()
		demand := newDemand(p, at, tails, tree)
		s0 := d.steps
		how := best.temper
		if round < len(tempers) || round%3 == 0 {
			how = tempers[round%len(tempers)]
		}
		order := schedule(demand, how, d)
		fluid := a.longest()
		makespan := a.learn(demand.releases(at))
		if debug {
			fmt.Printf("round %d fluid %.1f timetable %.1f deliveries %d steps %d\n", round, fluid, makespan, len(demand.deliveries), d.steps-s0)
		}
		if makespan < best.makespan || best.at == nil {
			best.temper, best.at, best.demand, best.order, best.makespan = how, at, demand, order, makespan
		}
		if d.steps >= end || len(z.zones) < 2 {
			break
		}
		a.anneal(steps/25, tn("warm", 0.05), cold)
	}
	if tn("debug", 0) > 1 {
		rel := best.demand.releases(best.at)
		for i := range a.zones {
			z := &a.zones[i]
			w, dn, up := a.gauges[gaugeOf(z.node, workGauge)], a.gauges[gaugeOf(z.node, downGauge)], a.gauges[gaugeOf(z.node, upGauge)]
			fmt.Printf("%s bw %.0f speed %.1f n %d work %.0f+%.0f down %.0f+%.0f up %.0f finish~%.0f  w %.2f %.2f %.2f\n", p.Nodes[z.node].Name, p.bandwidth(z.node)/1e6, z.speed, len(z.tasks), w.load*w.perUnit, w.delay, dn.load*dn.perUnit, dn.delay, up.time(), z.finish(p, rel), w.weight, dn.weight, up.weight)
		}
	}
	return best
}

// detail packs an outline's tasks into slots. Each round lets the packing ask for new copies, draws up
// the timetable for them, and packs again with the arrivals known.
func detail(p *problem, o outline, d *dice, steps int) solution {
	k := newPacking(p, o.zoning, o.demand, d)
	if o.tree != nil {
		o.tree.bookIn(k.ledger)
	}
	release, tasks := o.demand.releases(o.at), make([][]int32, len(o.zoning.zones))
	for t, node := range o.at {
		tasks[o.zoning.at[node]] = append(tasks[o.zoning.at[node]], int32(t))
	}
	for i := range tasks {
		k.fill(&k.zones[i], tasks[i], release)
	}
	first := k.arrange()
	best, slots := solution{makespan: unlimited}, slices.Clone(k.slot)
	heat := tn("heat", 0.03)
	rounds := int(tn("prounds", 4))
	if p.pooled() && len(p.tasks) > 100 {
 rounds = 2
}
	for round := range rounds {
		order, hoped, timed := o.order, 0.0, 0.0
		share := steps / rounds
		if round > 0 || !p.pooled() {
			if k.freedom = copiesWithinZones; round%2 == 1 {
				k.freedom = anyCopies
			}
			k.anneal(share*2/3, heat)
			hoped = k.arrange()
			at, tails := k.assignment()
			k.known = newDemand(p, at, tails, o.tree)
			order = schedule(k.known, o.temper, d)
			timed, share = k.arrange(), share/3
		}
		k.freedom = noNewCopies
		k.anneal(share, heat)
		makespan := k.arrange()
		if debug {
			fmt.Printf("pack %d first %.2f hoped %.2f timed %.2f closed %.2f deliveries %d\n", round, first, hoped, timed, makespan, len(order))
		}
		if makespan < best.makespan || best.rows == nil {
			best = solution{slices.Clone(k.rows), k.known, order, makespan}
			for s := range best.rows {
				best.rows[s].entries = slices.Clone(best.rows[s].entries)
			}
			copy(slots, k.slot)
		} else {
			k.known = best.demand
			k.assign(slots)
			k.arrange()
		}
		if p.nearFloor(best.makespan) {
 break
}
		heat *= tn("pdecay", 0.6)
	}
	return best
}

// pooled reports whether every slot reads from a store under the core, so that an outline's timetable is a whole one.
func (p *problem) pooled() bool {
	return !slices.ContainsFunc(p.slots, func(s slot) bool { return p.store[s.host] != p.top(s.host) })
}
