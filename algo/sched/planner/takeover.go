package planner

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sched/planner/solver"
)

// handOver is what a follower that takes over a run is told, beside the events of a recap.
type handOver struct {
	ran     map[model.TaskID]solver.Assignment // in the last plan, or a rival's trial; the first plan starts from it
	arrived int                                // tasks, since that trial
	speeds  speedEstimator
	paces   paces
}

// handOver returns nil before the run has begun.
func (c *chooser) handOver() *handOver {
	if c.leader == nil {
		return nil
	}
	h := &handOver{ran: c.leader.ran, arrived: c.arrived, paces: c.paces}
	if p, own := c.leader.Scheduler.(*planner); own {
		h.speeds, h.ran = p.speeds, p.planned()
		if p.graph != nil {
			h.speeds, h.ran = p.graph.speeds, p.graph.planned()
		}
	}
	if h.speeds.count == 0 && c.paces.loaded() {
		h.speeds = speedEstimator{all: c.paces.all, count: c.paces.count, uneven: true}
	}
	return h
}

func (p *planner) planned() map[model.TaskID]solver.Assignment {
	plan := map[model.TaskID]solver.Assignment{}
	for id := range p.slots {
		for _, t := range p.slots[id].queue {
			plan[t] = solver.Assignment{Host: p.slots[id].host}
		}
	}
	return plan
}

func (p *graphPlanner) planned() map[model.TaskID]solver.Assignment {
	plan := map[model.TaskID]solver.Assignment{}
	for t := range model.TaskID(len(p.tasks)) {
		if p.tasks[t].Host != model.None {
			plan[t] = p.tasks[t].Assignment
		}
	}
	return plan
}

// pass gives a follower that has read the recap the speeds, and leaves it the steps of search of the new tasks only.
func (h *handOver) pass(speeds *speedEstimator, b *budget) {
	hosts := speeds.hosts
	copy(hosts, h.speeds.hosts)
	*speeds = h.speeds
	speeds.hosts = hosts
	if h.arrived < b.tasks {
		old := float64(b.fresh*float64(b.tasks-h.arrived)) / float64(b.tasks)
		b.fresh -= old
		b.granted -= old
	}
}

// takeOver catches up with a run that another scheduler has led so far.
func (p *planner) takeOver() {
	p.handleEvents()
	p.known.pass(&p.speeds, &p.budget)
	p.paces, p.offPlan = p.known.paces, true
	p.unplanned = slices.DeleteFunc(p.unplanned, func(t model.TaskID) bool {
		p.tasks[t].unplanned = p.v.IsWaiting(t)
		return !p.tasks[t].unplanned
	})
	for _, host := range p.Hosts {
		slots := p.slotsOf[host]
		for a := range p.v.AttemptsOn(host) {
			p.slots[slots[0]].running = a.Task
			p.updateExpectedEnd(slots[0])
			slots = slots[1:]
		}
	}
}

func (p *graphPlanner) takeOver(h *handOver) {
	for t := range model.TaskID(len(p.tasks)) {
		if ran, seen := h.ran[t]; seen && !p.v.IsDone(t) {
			p.tasks[t].Assignment = ran
		}
	}
	p.handleEvents()
	h.pass(&p.speeds, &p.budget)
	p.paces = h.paces
	for _, host := range p.Hosts {
		for a := range p.v.AttemptsOn(host) {
			p.tasks[a.Task].Host, p.tasks[a.Task].computing = host, a.Ready
		}
	}
}
