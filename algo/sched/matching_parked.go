package sched

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// parkedJobs keeps out of the order each job whose turn is sure to be spent waiting, since no free slot is cheap
// enough for any of its tasks. It comes back when something changes that could alter its turn or its wake-up.
type parkedJobs struct {
	parking // each until it has waited enough for its nextCost
	v       *sim.View
	costs   *taskCosts

	nextCost []float64    // by job: see jobSource
	under    [][]jobUnder // by node: the jobs, parked or not, with tasks listed there, and some that had
}

type jobUnder struct {
	id    model.JobID
	costs *jobCosts
	tasks *heap
}

func newParkedJobs(v *sim.View, order *jobOrder, costs *taskCosts) *parkedJobs {
	p := &parkedJobs{
		parking: newParking(order, &sortedJobs{}), v: v, costs: costs,
		nextCost: make([]float64, len(costs.jobs)), under: make([][]jobUnder, len(costs.nodes)),
	}
	costs.listed = p.listed
	return p
}

// add parks a job that is in the order.
func (p *parkedJobs) add(id model.JobID, nextCost, wake float64) {
	p.park(id, wake)
	p.nextCost[id] = nextCost
}

// follow must see each event before the order does.
func (p *parkedJobs) follow(event sim.Event) {
	switch {
	case len(p.wakes) == 0:
	case event.Kind == sim.TaskWaiting || event.Kind == sim.AttemptEnded:
		p.release(event.Job)
	case event.Kind == sim.TaskUndone || event.Kind == sim.CopyGone && p.unavailable(event.Object):
		p.releaseAll() // tasks of any job may have stopped waiting
	}
}

func (p *parkedJobs) unavailable(o model.ObjectID) bool {
	for range p.v.Holders(o) {
		return false
	}
	return true
}

// listed hears that a task of a job was put under a node, perhaps as the job's first there.
func (p *parkedJobs) listed(j *jobCosts, n model.NodeID, first bool) {
	p.release(j.id)
	if !first {
		return
	}
	if len(p.under[n]) == cap(p.under[n]) {
		p.prune(n)
		p.under[n] = slices.Grow(p.under[n], len(p.under[n]))
	}
	p.under[n] = append(p.under[n], jobUnder{j.id, j, j.under[n]})
}

func (p *parkedJobs) prune(n model.NodeID) {
	p.under[n] = slices.DeleteFunc(p.under[n], func(u jobUnder) bool { return p.costs.jobs[u.id] != u.costs })
}

// flipped hears that a node has gained its first free slot or lost its last. It goes through the shorter list.
func (p *parkedJobs) flipped(n model.NodeID, free bool) {
	if len(p.under[n]) <= len(p.wakes) {
		p.prune(n)
		for _, u := range p.under[n] {
			if p.has(u.id) && p.matters(u.id, u.tasks, free) {
				p.release(u.id)
			}
		}
		return
	}
	var affected []model.JobID
	for _, item := range p.wakes {
		if id := model.JobID(item.ID); p.matters(id, p.costs.jobs[id].under[n], free) {
			affected = append(affected, id)
		}
	}
	for _, id := range affected {
		p.release(id)
	}
}

// matters reports whether a job's tasks under a node that has flipped could change its nextCost.
func (p *parkedJobs) matters(id model.JobID, tasks *heap, free bool) bool {
	if tasks == nil || len(*tasks) == 0 {
		return false
	}
	top := (*tasks)[0]
	cost := float64(top.major)
	return cost < p.nextCost[id] || !free && cost == p.nextCost[id] || !p.v.IsWaiting(model.TaskID(top.id))
}

// before says how far into the parked jobs a place in the order is. Two places are alike if none lies between them.
func (p *parkedJobs) before(key jobKey) (place [2]int) {
	if len(p.wakes) > 0 {
		place[0], place[1] = p.keys.find(key)
	}
	return place
}
