package planner

import (
	"localitylab/algo/model"
	"localitylab/algo/sched/planner/solver"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// pollsPerRemainder is how many times the running tasks are looked at in the time that the run seems to have left.
const pollsPerRemainder = 8

// pollResolution limits the polls of a long run: the time left counts as at least this fraction of the time gone.
const pollResolution = 1e3

// pollProgress looks now and then at how far the running tasks have come, since a slow one sends no event.
func (p *planner) pollProgress() {
	now := p.v.Now()
	if now < p.nextPoll {
		return
	}
	p.paces.observeAll(p.v)
	var busy []int32
	for _, item := range p.latest {
		busy = append(busy, item.ID)
	}
	rest, running := 0.0, 0.0
	for _, id := range busy {
		p.updateExpectedEnd(id)
		s := &p.slots[id]
		rest = max(rest, p.endOf(s)-now)
		running += s.nominal
	}
	// The last terms keep the polls from coming ever closer together.
	rest = max(rest, running/float64(len(busy)+1), now/pollResolution, solver.ShortestTime)
	p.nextPoll = now + float64(rest/pollsPerRemainder)
}

// maxIdleCandidates is how many idle slots are considered for a task, beside those near its inputs.
const maxIdleCandidates = 48

// placement is an idle slot, and when a task would end on it.
type placement struct {
	slot int32
	end  float64
}

// bestIdleSlots returns the two idle slots, on different hosts, on which a task would end soonest.
// If avoidBusyLinks, it passes over those whose fetching would hinder other transfers.
func (p *planner) bestIdleSlots(t model.TaskID, avoidBusyLinks bool) (best, second placement) {
	best = placement{model.None, unlimited}
	second = placement{model.None, unlimited}
	consider := func(id int32) {
		host := p.slots[id].host
		if best.slot != model.None && p.slots[best.slot].host == host || p.v.RunsOn(t, host) {
			return
		}
		if avoidBusyLinks && p.wouldCongest(t, host) {
			return
		}
		o := placement{id, p.endIfStarted(t, host)}
		if o.end < best.end {
			best, second = o, best
		} else if o.end < second.end {
			second = o
		}
	}
	if p.idle.Len() > maxIdleCandidates {
		p.idleSlotsNear(t, consider)
	}
	for range min(maxIdleCandidates, p.idle.Len()) {
		p.cursor = p.idle.Next(p.cursor + 1)
		if p.cursor == model.None {
			p.cursor = p.idle.Next(0)
		}
		consider(p.cursor)
	}
	return best, second
}

// idleSlotsNear visits an idle slot of some of the hosts at which a task's inputs are.
func (p *planner) idleSlotsNear(t model.TaskID, visit func(int32)) {
	tried := 0
	for _, o := range p.v.Inputs(t) {
		for holder := range p.v.Holders(o) {
			for _, host := range p.Nodes[holder].Hosts {
				tried++
				if tried > maxIdleCandidates {
					return
				}
				id := p.idle.Next(p.slotsOf[host][0])
				if id != model.None && p.slots[id].host == host {
					visit(id)
				}
			}
		}
	}
}

// startUnplanned starts tasks that no plan covers on idle slots.
func (p *planner) startUnplanned() {
	for len(p.unplanned) > 0 {
		t := p.unplanned[0]
		if p.v.IsWaiting(t) {
			best, second := p.bestIdleSlots(t, false)
			if best.slot == model.None {
				return
			}
			p.tasks[t].end = 0
			p.start(t, best.slot, p.reasonAmongIdle(betweenPlans, t, best, second))
		}
		p.tasks[t].unplanned = false
		p.unplanned = p.unplanned[1:]
	}
}

// Rebalancing is tried for the slots that should end last, until so many could not be helped.
const (
	maxLateSlots = 6
	maxCopies    = 3
	// A run may try in vain so often, and once more for each attempt that ends. A small run never gets that far.
	reserveTries, triesPerAttempt = 5000, 1
)

// rebalance has idle slots take over the last task of a slot that is running late,
// or start a speculative copy of the one that it runs.
func (p *planner) rebalance() {
	var passed []int32
	for p.offPlan && p.tries > 0 && p.idle.Len() > 0 && len(p.latest) > 0 && len(passed) < maxLateSlots {
		id := p.latest[0].ID
		if !p.rebalanceSlot(id) {
			p.latestAt.Remove(&p.latest, id)
			passed = append(passed, id)
			p.tries--
		}
	}
	for _, id := range passed {
		p.reindex(id)
	}
}

func (p *planner) rebalanceSlot(id int32) bool {
	s := &p.slots[id]
	p.updateExpectedEnd(id)
	late := p.endOf(s)
	last := len(s.queue) - 1
	if last >= 0 {
		t := s.queue[last]
		if !p.v.IsWaiting(t) {
			p.dequeue(id, last)
			return true
		}
		if !p.awaits(t, s.host) {
			late += p.fetchTime(t, s.host)
		}
		best, _ := p.bestIdleSlots(t, true)
		if best.end >= late {
			return false
		}
		p.tasks[p.dequeue(id, last)].end = 0
		p.start(t, best.slot, p.reasonAmongIdle(takenOver, t, best, placement{id, late}))
		return true
	}
	t := s.running
	if !p.v.CanCopy(t) || p.v.Copies(t) >= maxCopies {
		return false
	}
	for a := range p.v.Attempts(t) {
		late = min(late, p.expectedEnd(t, a.Host))
	}
	best, _ := p.bestIdleSlots(t, true)
	if best.end >= late {
		return false
	}
	p.tasks[t].end = 0
	p.start(t, best.slot, p.reasonAmongIdle(speculativeCopy, t, best, placement{id, late}))
	return true
}

// dropCopies kills all attempts at each task but the one that should end first, to free their slots for new tasks.
func (p *planner) dropCopies() {
	var losers []sim.Attempt
	for t := range p.v.Running {
		if p.v.Copies(t) == 1 {
			continue
		}
		best, soonest := len(losers), unlimited
		for a := range p.v.Attempts(t) {
			id := p.slotRunning(t, a.Host)
			p.updateExpectedEnd(id)
			if p.slots[id].free < soonest {
				best, soonest = len(losers), p.slots[id].free
			}
			losers = append(losers, a)
		}
		losers[best] = losers[len(losers)-1]
		losers = losers[:len(losers)-1]
	}
	for _, a := range losers {
		p.v.Kill(a)
	}
	p.handleEvents()
}

// slotRunning returns the slot of a host that runs a task, or None.
func (p *planner) slotRunning(t model.TaskID, host model.NodeID) int32 {
	for _, id := range p.slotsOf[host] {
		if p.slots[id].running == t {
			return id
		}
	}
	return model.None
}

// expectedEnd returns when the attempt at a task on a host should end.
func (p *planner) expectedEnd(t model.TaskID, host model.NodeID) float64 {
	return p.slots[p.slotRunning(t, host)].free
}

func (p *planner) candidate(t model.TaskID, o placement) []trace.Candidate {
	if !p.v.Tracing() || o.slot == model.None {
		return nil
	}
	return []trace.Candidate{{Task: t, Node: p.slots[o.slot].host, Score: o.end}}
}

// nearlyFull is the load, as a share of capacity, past which one more transfer would slow the others on a link.
const nearlyFull = 0.9

// wouldCongest reports whether fetching a task's inputs to a host would use a link that is nearly full.
func (p *planner) wouldCongest(t model.TaskID, host model.NodeID) bool {
	for _, o := range p.v.Inputs(t) {
		route, _, _ := p.linksFor(o, host)
		for _, link := range route {
			disk := !p.IsListed(link) && link.Direction() == model.Disk
			if p.PerTransfer(link) {
				continue
			}
			awaited := len(p.transfers) > 0 && !disk
			if awaited || p.v.Flows(link) > 0 && p.v.LinkLoad(link) > nearlyFull*p.Capacity[link] {
				return true
			}
		}
	}
	return false
}
