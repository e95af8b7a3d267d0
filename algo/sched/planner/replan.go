package planner

import (
	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/sched/planner/solver"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// stepsForTask returns the steps of search that the nth task brings with it, at an effort of 1. A small
// problem needs few, and a large one evens out by itself.
func stepsForTask(n int) float64 {
	switch {
	case n <= 20:
		return 5000
	case n <= 400:
		return 40_000
	case n <= 2000:
		return 10_000
	}
	return 1500
}

const (
	stepsPerFinished  = 3000 // granted for planning again
	stepsPerReplanned = 2000 // spent on each waiting task when that happens
	reserveSteps      = 20e6 // lets a small run plan again as often as it likes
	stepsPerResource  = 40   // the fixed cost of a plan, for each node and slot
	stepsPerWaiting   = 400  // and for each task
)

// budget keeps the steps spent on planning in proportion to the number of tasks.
type budget struct {
	tasks   int
	fresh   float64 // brought by tasks that have not been planned yet
	granted float64 // all that was ever brought
	spent   int
}

func (p *budget) left() float64 { return p.granted - float64(p.spent) }

func (p *budget) addTask(effort float64) {
	p.tasks++
	steps := float64(stepsForTask(p.tasks) * effort)
	p.fresh += steps
	p.granted += steps
}

func (p *budget) finishTask(effort float64) { p.granted += float64(stepsPerFinished * effort) }

// overhead is roughly the steps that a plan takes without any search.
func (p *planner) overhead() float64 {
	return float64(stepsPerResource*(len(p.Nodes)+len(p.slots)) + stepsPerWaiting*p.v.WaitingCount())
}

// A run has deviated, and is worth a new plan, once both of these are passed.
const (
	replanDeviation = 0.05 // by how much a task missed its end, as a share of the time left
	replanAfter     = 0.2  // the share of the plan that has passed, so that plans do not follow each other at once
)

// wantsPlan reports whether there is cause for a new plan, and steps to pay for it.
func (p *planner) wantsPlan() bool {
	if p.v.WaitingCount() == 0 || p.budget.spent > 0 && p.budget.left() < p.overhead() {
		return false
	}
	return p.hasManyUnplanned() || p.nodesChanged ||
		p.hasDeviated(p.v.Now()) && !p.hold.lasts(p.v, &p.paces, p.plannedEnd-p.plannedAt)
}

func (p *planner) hasDeviated(now float64) bool {
	length, horizon := p.plannedEnd-p.plannedAt, p.plannedEnd-now
	if !p.paces.uneven() {
		horizon = length // while estimates hold, a new plan of few steps loses more than a small slip does
	}
	return p.deviation > replanDeviation*horizon && now-p.plannedAt > replanAfter*length
}

// longTransfer is the share of a plan's length from which a transfer counts as long.
const longTransfer = 0.2

// hold keeps a plan while one of its long transfers is under way. Tasks that miss their estimates do not change those,
// and a new plan would start others that slow them. If all tasks keep their pace, the transfers themselves are late,
// as when a link has failed, and there is no hold.
type hold struct{ until float64 }

func (h *hold) lasts(v *sim.View, seen *paces, length float64) bool {
	if !seen.uneven() {
		return false
	}
	if v.Now() < h.until {
		return true
	}
	for t := range v.Transfers {
		if t.Purpose == trace.Prefetch && t.Rate > 0 && float64(v.Size(t.Object))/t.Rate > longTransfer*length {
			h.until = max(h.until, v.Now()+float64(t.Remaining/t.Rate/2)) // its rate may rise
		}
	}
	return v.Now() < h.until
}

// A plan costs time in proportion to all waiting tasks, so a large one is kept until one task in so many is new.
const (
	smallPlan = 256 // tasks
	newShare  = 8
)

func (p *planner) hasManyUnplanned() bool {
	waiting := p.v.WaitingCount()
	return len(p.unplanned) > 0 && (waiting <= smallPlan || len(p.unplanned)*newShare >= waiting)
}

func (p *planner) replan() {
	if len(p.unplanned) > 0 {
		p.dropCopies()
	}
	problem := p.snapshot()
	if len(problem.Slots) == 0 {
		return
	}
	wanted := p.budget.fresh + float64(p.Effort*float64(stepsPerReplanned*float64(len(problem.Tasks))))
	steps := int(max(0, min(wanted, p.budget.left())))
	p.budget.spent += int(p.overhead()) / 2 // the solver counts the other half
	p.budget.fresh = 0
	plan := p.book.independent(p.v, *problem, steps)
	p.budget.spent += plan.Steps
	p.adopt(problem, plan)
}

// reportTo returns a hook that gives no error, since the view itself ends a run that is stopped.
func reportTo(v *sim.View) progress.Hook {
	return func(step progress.Step) error {
		v.Report(step.Stage, int(step.Done), int(step.Total))
		return nil
	}
}

// adopt replaces the queues and the timetable with those of a plan.
func (p *planner) adopt(problem *solver.Problem, plan solver.Plan) {
	now := p.v.Now()
	p.plannedAt = now
	p.plannedEnd = now + plan.Makespan
	p.deviation = 0
	p.nodesChanged = false
	p.nextPoll = now
	for _, t := range p.unplanned {
		p.tasks[t].unplanned = false
	}
	p.unplanned = p.unplanned[:0]
	for id := range p.slots {
		s := &p.slots[id]
		for _, t := range s.queue {
			p.tasks[t].queued = false
		}
		s.queue = nil
		s.queued = 0
		s.prefetched = false
		if s.running != model.None && p.tasks[s.running].end > 0 {
			p.tasks[s.running].end = s.free
		}
	}
	for _, queue := range plan.Queues {
		s := &p.slots[queue.Slot]
		for _, t := range queue.Tasks {
			s.queue = append(s.queue, t.ID)
			s.queued += p.v.Estimate(t.ID)
			p.tasks[t.ID] = taskState{queued: true, slot: queue.Slot, end: now + t.End, seen: true}
		}
	}
	p.adoptTimetable(problem, plan)
	for id := range int32(len(p.slots)) {
		p.reindex(id)
	}
	p.v.RefreshAll()
	p.pollProgress()
}
