package planner

import (
	"localitylab/algo/internal/bitset"
	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
	"localitylab/algo/sched/planner/solver"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// graphPlanner plans and follows scenarios whose tasks wait for each other.
//
// Each host has a queue of tasks, and each link one of transfers. What is ready may start if it is first in its queues,
// or once its planned time has come. So the plan's order holds while the run is early or on time, and nothing waits
// for what is late.
type graphPlanner struct {
	Options
	*solver.Layout
	v      *sim.View
	book   *planBook
	speeds speedEstimator
	budget budget

	tasks   []graphTask // by task
	hosts   []hostQueue // by node
	readyAt pq.Index    // by task
	// toServe holds the hosts that may be able to start a task, and alarms those that may be at a later time.
	toServe   bitset.Set[model.NodeID]
	alarms    pq.Heap
	alarmAt   pq.Index
	unplanned []model.TaskID // wait, and have no host that is up
	graphTransfers

	finished   int // attempts that were done
	plannedEnd float64
	nextPoll   float64
	paces      paces
	seen       []sighting // by node
	lateAt     pq.Index   // by task; scratch
	outdated   bool       // the run has departed from the plan
}

// graphTask is what the planner keeps about a task. The times of its assignment are on the clock of the run.
type graphTask struct {
	solver.Assignment
	queued  bool  // it is in its host's queue
	place   int32 // in the plan's order of start
	awaited int32 // how many planned copies of its inputs have yet to arrive
	// computing is when it began to, if it had nothing to fetch; else Never.
	computing float64
}

type hostQueue struct {
	tasks []model.TaskID // by planned start; those at the front may have left
	ready pq.Heap        // those that have all they need, by place
}

func newGraphPlanner(v *sim.View, o Options, book *planBook) *graphPlanner {
	tasks, _, _ := v.Capacity()
	nodes := len(v.Topology().Nodes)
	p := &graphPlanner{
		Options: o, v: v, book: book,
		Layout:  solver.NewLayout(v.Topology(), func(model.NodeID) float64 { return unlimited }),
		speeds:  speedEstimator{hosts: make([]runTimes, nodes)},
		budget:  budget{granted: float64(graphReserveSteps * o.Effort)},
		tasks:   make([]graphTask, tasks),
		hosts:   make([]hostQueue, nodes),
		readyAt: make(pq.Index, tasks),
		toServe: bitset.New[model.NodeID](nodes),
		alarmAt: make(pq.Index, nodes),
		seen:    make([]sighting, nodes),
		lateAt:  make(pq.Index, tasks),
	}
	for t := range p.tasks {
		p.tasks[t].Host, p.tasks[t].computing = model.None, trace.Never
	}
	return p
}

func (p *graphPlanner) decide() {
	p.handleEvents()
	if p.outdated && (p.budget.spent == 0 || p.budget.left() >= p.overhead()) {
		p.replan()
	}
	for more := true; more; more = p.handleEvents() || len(p.due) > 0 {
		p.sendDue()
		for len(p.alarms) > 0 && p.isDue(p.alarms[0].Key) {
			p.toServe.Add(model.NodeID(p.alarmAt.Pop(&p.alarms)))
		}
		for host := range p.toServe.All {
			p.toServe.Remove(host)
			p.serve(host)
		}
		p.startUnplanned()
	}
	p.race()
	for _, timers := range [...]pq.Heap{p.alarms, p.timers, p.linkTimers} {
		if len(timers) > 0 {
			p.v.WakeAt(timers[0].Key)
		}
	}
}

// isDue also holds for what the plan put behind a transfer that has no route, which nothing should wait for.
func (p *graphPlanner) isDue(at float64) bool {
	return at <= p.v.Now()*(1+sameTime) || p.Network != nil && at >= p.v.Now()+model.FarAway/2
}

// handleEvents takes in the new events, and reports whether there were any.
func (p *graphPlanner) handleEvents() (handled bool) {
	for event := range p.v.Events {
		handled = true
		switch event.Kind {
		case sim.JobArrived:
			p.jobArrived(event.Job)
		case sim.TaskWaiting:
			p.review(event.Task)
		case sim.AttemptEnded:
			p.attemptEnded(event)
		case sim.CopyAdded, sim.CopyGone:
			p.copyChanged(event.Object, event.Node)
		case sim.NodeDown, sim.NodeUp:
			p.nodeChanged(event.Node)
		}
	}
	return handled
}

func (p *graphPlanner) jobArrived(id model.JobID) {
	job := p.v.Job(id)
	for range len(job.Maps) + len(job.Reduces) {
		p.budget.addTask(float64(graphEffort * p.Effort))
	}
	p.outdated = true
	p.reviewReduces(id)
}

// graphDeviation is by how much a task may miss its planned end, as a share of the time left, before a new plan is due.
const graphDeviation = 0.02

func (p *graphPlanner) attemptEnded(event sim.Event) {
	now := p.v.Now()
	task := &p.tasks[event.Task]
	p.toServe.Add(event.Node)
	if event.Outcome != trace.Done {
		if event.Node == task.Host { // and not that of a copy
			p.abandonOutputs(event.Task, event.Node)
		}
		p.review(event.Task)
		return
	}
	p.budget.finishTask(float64(graphEffort * p.Effort))
	p.finished++
	if event.Node != task.Host { // a copy has won
		p.abandonOutputs(event.Task, task.Host)
		task.Host, task.computing, p.outdated = event.Node, trace.Never, true
	}
	nominal := p.v.Estimate(event.Task) / p.Nodes[event.Node].Speed
	if task.computing != trace.Never && nominal > 0 {
		p.speeds.observe(event.Node, nominal, now-task.computing)
	}
	if max(now-task.End, task.End-now) > float64(graphDeviation*(p.plannedEnd-now))+float64(sameTime*now) {
		p.outdated = true
	}
	if !p.v.Task(event.Task).Reduce {
		p.reviewReduces(event.Job)
	}
}

// reviewReduces stands in for the events that reduces do not have.
func (p *graphPlanner) reviewReduces(id model.JobID) {
	job := p.v.Job(id)
	if job.MapsDone == len(job.Maps) {
		for _, t := range job.Reduces {
			p.review(t)
		}
	}
}

// nodeChanged takes from a host that has gone down the tasks that were planned for it.
func (p *graphPlanner) nodeChanged(n model.NodeID) {
	p.outdated = true
	if p.v.Up(n) {
		p.toServe.Add(n)
		return
	}
	for _, t := range p.hosts[n].tasks {
		if p.tasks[t].queued {
			p.dequeue(t)
			p.abandonOutputs(t, n)
			p.review(t)
		}
	}
}

// canStart reports whether the engine would let a task start. A reduce is held back until its job's maps are done.
func (p *graphPlanner) canStart(t model.TaskID) bool {
	if !p.v.IsWaiting(t) {
		return false
	}
	spec := p.v.Task(t)
	if !spec.Reduce {
		return true
	}
	job := p.v.Job(spec.Job)
	return job.MapsDone == len(job.Maps)
}

// review is called when a task may have become ready.
func (p *graphPlanner) review(t model.TaskID) {
	task := &p.tasks[t]
	switch {
	case !p.canStart(t):
	case !task.queued:
		p.unplanned = append(p.unplanned, t)
		p.outdated = true
	case task.awaited == 0:
		p.readyAt.Set(&p.hosts[task.Host].ready, int32(t), float64(task.place))
		p.toServe.Add(task.Host)
	}
}

func (p *graphPlanner) dequeue(t model.TaskID) {
	p.tasks[t].queued = false
	p.readyAt.Remove(&p.hosts[p.tasks[t].Host].ready, int32(t))
}

// serve starts what it may on a host's free slots.
func (p *graphPlanner) serve(host model.NodeID) {
	q := &p.hosts[host]
	for len(q.ready) > 0 && p.v.FreeSlots(host) > 0 {
		t := model.TaskID(q.ready[0].ID)
		for !p.tasks[q.tasks[0]].queued {
			q.tasks = q.tasks[1:]
		}
		due := p.isDue(p.tasks[t].Start)
		switch {
		case !p.canStart(t):
			p.readyAt.Pop(&q.ready)
		case t == q.tasks[0] && (due || !p.tasks[t].Shuffles):
			p.start(t, host, nextInPlan)
		case due:
			p.start(t, host, overtook)
		default:
			p.alarmAt.Set(&p.alarms, int32(host), p.tasks[t].Start)
			return
		}
	}
}

func (p *graphPlanner) start(t model.TaskID, host model.NodeID, why *trace.Rule) {
	task := &p.tasks[t]
	reason := trace.Reason{Rule: why}
	if task.queued {
		p.dequeue(t)
		reason.Score = task.End
	}
	p.v.Start(t, host, reason)
	task.Host = host
	task.computing = trace.Never
	for a := range p.v.Attempts(t) {
		task.computing = a.Ready
	}
}

// startUnplanned starts tasks that no plan covers, each on the free host that lacks least of its input.
func (p *graphPlanner) startUnplanned() {
	for len(p.unplanned) > 0 && p.v.FreeHostCount() > 0 {
		t := p.unplanned[0]
		p.unplanned = p.unplanned[1:]
		if !p.canStart(t) {
			continue
		}
		best := model.NodeID(model.None)
		consider := func(host model.NodeID) {
			if p.v.FreeSlots(host) > 0 && (best == model.None || p.v.Missing(t, host) < p.v.Missing(t, best)) {
				best = host
			}
		}
		tried := 0
		for host := range p.v.FreeHosts {
			consider(host)
			tried++
			if tried == maxIdleCandidates {
				break
			}
		}
		for _, o := range p.v.Inputs(t)[:min(len(p.v.Inputs(t)), maxIdleCandidates)] {
			consider(p.v.Source(o, best))
		}
		p.start(t, best, leastMissing)
	}
}
