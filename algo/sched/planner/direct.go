package planner

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sched/planner/solver"
)

// markDirectReads finds the transfers that are better left to their readers. A copy that is sent ahead to a host must
// be read again from its disk, whereas a task that fetches an input itself has it at once. Such a read keeps its turn
// in the timetable. The plan's queues must have been adopted.
func (p *planner) markDirectReads(transfers []transfer) {
	if !slices.ContainsFunc(transfers, func(s transfer) bool { return p.Nodes[s.to].Disk != unlimited }) {
		return
	}
	sentOn := map[copyKey]bool{}
	readers, starts := p.plannedReads()
	for _, s := range transfers {
		sentOn[copyKey{s.object, s.from}] = true
		starts[s.reader] = max(starts[s.reader], s.start)
	}
	for i := range transfers {
		s := &transfers[i]
		key, disk := copyKey{s.object, s.to}, p.Nodes[s.to].Disk
		if s.relay || s.to != s.host || disk == unlimited || sentOn[key] || readers[key] > 1 && !p.v.Caches() {
			continue
		}
		size := float64(p.v.Size(s.object))
		saved := min(size/narrowest(p.Layout, s.from, s.to), starts[s.reader]-s.start)
		s.direct = saved <= size/disk
	}
}

// plannedReads returns how many queued tasks read each object on each host, and when each one's slot is free for it.
func (p *planner) plannedReads() (readers map[copyKey]int, starts map[model.TaskID]float64) {
	readers, starts = map[copyKey]int{}, map[model.TaskID]float64{}
	for id := range p.slots {
		s := &p.slots[id]
		free := p.freeAt(s)
		for _, t := range s.queue {
			starts[t], free = free, p.tasks[t].end
			for _, o := range p.v.Inputs(t) {
				readers[copyKey{o, s.host}]++
			}
		}
	}
	return readers, starts
}

// narrowest returns the rate of a transfer that has its route to itself.
func narrowest(l *solver.Layout, from, to model.NodeID) float64 {
	var buf [model.MaxRoute]model.LinkID
	links, _, rate := l.PlannedRoute(buf[:0], from, to)
	for _, link := range links {
		rate = min(rate, l.Capacity[link])
	}
	return rate
}
