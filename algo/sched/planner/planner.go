// Package planner is the scheduler "planner": it plans where tasks run and when data moves together, follows
// that plan, and plans again when the run deviates from it. docs/algorithms.md describes the design.
//
// Before it trusts a plan, it simulates that and its rivals on what it can see (trials.go), and follows the best
// (choice.go). It does so again when jobs arrive, nodes change or tasks miss their estimates (paces.go), and the winner
// takes over (takeover.go). The plans of a trial are kept for the run (book.go).
//
// Package solver makes the plans, and never sees the engine. This package follows them:
//
//   - replan.go decides when to plan. It describes the present as a [solver.Problem] (snapshot.go), asks for a
//     [solver.Plan], and adopts it.
//   - planner.go handles the engine's events, and starts the tasks in each slot's queue (slot.go).
//   - transfers.go starts the planned transfers on time. Where storage is too small for them, ondemand.go takes over.
//     Those that a disk would make slower than a plain read are left out (direct.go).
//   - rebalance.go uses idle slots between plans, with the speeds that speed.go has observed.
//   - reduce.go places reduces, which plans do not cover.
//
// Where tasks wait for each other, a plan covers the whole graph, with the times of tasks as well as of transfers.
// graph_replan.go and graph_snapshot.go get such plans, graph.go follows their tasks, and graph_transfers.go their
// transfers. graph_race.go starts copies of slow tasks.
package planner

import (
	"math"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
	"localitylab/algo/sched/planner/solver"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var unlimited = math.Inf(1)

// Options are the planner's settings.
type Options struct {
	Prefetch bool
	Effort   float64 // multiplies the steps of search
	Rivals   []Rival // in the order in which they are tried
}

// newFollower returns a scheduler that follows only its own plans.
func newFollower(o Options, book *planBook, known *handOver) *planner {
	return &planner{Options: o, book: book, known: known, budget: budget{granted: reserveSteps}, tries: reserveTries}
}

type planner struct {
	Options
	*solver.Layout
	v     *sim.View
	book  *planBook
	known *handOver     // nil if it leads from the start
	graph *graphPlanner // takes over if tasks wait for each other

	slots   []slot
	slotsOf [][]int32 // by host
	idle    bitset.Set[int32]
	// latest holds the slots that have work, by minus the time at which they should be done.
	latest   pq.Heap
	latestAt pq.Index
	cursor   int32 // where the last search of the idle slots left off
	tries    int   // how often rebalancing may still find nothing to do

	tasks     []taskState    // by task
	unplanned []model.TaskID // wait, and are in no slot's queue
	speeds    speedEstimator
	paces     paces
	budget    budget

	timetable
	onDemand
	reducePlacement

	plannedAt, plannedEnd float64 // when the plan was made, and when it ends
	deviation             float64 // the most by which a task has missed its planned end since
	offPlan               bool    // some task has ever missed it
	nodesChanged          bool    // a node has gone down or come back since
	nextPoll              float64
	hold                  hold

	sources []model.NodeID // scratch
	links   []model.LinkID // scratch
}

// taskState is what the planner keeps about a task.
type taskState struct {
	queued    bool
	slot      int32   // whose queue it is in, if it is queued
	end       float64 // planned; 0 if it is not where the plan put it
	unplanned bool
	seen      bool
}

func (*planner) PlacesReduces() {}

func (p *planner) Decide(v *sim.View) {
	if p.v == nil {
		p.setUp(v)
	}
	if p.graph != nil {
		p.graph.decide()
		return
	}
	p.handleEvents()
	p.pollProgress()
	if p.wantsPlan() {
		p.replan()
	}
	for more := true; more; more = p.handleEvents() || len(p.retry) > 0 {
		p.startDueTransfers()
		p.placeReduces()
		for host := range v.FreshOffers() {
			p.serve(host)
		}
		p.startUnplanned()
		p.rebalance()
		p.prefetchAhead()
	}
	if v.RunningCount() > 0 && p.nextPoll > v.Now() {
		v.WakeAt(p.nextPoll)
	}
}

func (p *planner) setUp(v *sim.View) {
	p.v = v
	if v.HasGraph() {
		p.graph = newGraphPlanner(v, p.Options, p.book)
		if p.known != nil {
			p.graph.takeOver(p.known)
		}
		return
	}
	tasks, _, jobs := p.v.Capacity()
	p.Layout = solver.NewLayout(p.v.Topology(), p.roomForCopies)
	p.slotsOf = make([][]int32, len(p.Nodes))
	for _, host := range p.Hosts {
		for range p.Nodes[host].Slots {
			p.slotsOf[host] = append(p.slotsOf[host], int32(len(p.slots)))
			p.slots = append(p.slots, slot{host: host, running: model.None})
		}
	}
	p.idle = bitset.New[int32](len(p.slots))
	p.latestAt = make(pq.Index, len(p.slots))
	for id := range int32(len(p.slots)) {
		p.reindex(id)
	}
	p.tasks = make([]taskState, tasks)
	p.speeds.hosts = make([]runTimes, len(p.Nodes))
	p.jobs = make([]job, jobs)
	p.toReserve = bitset.New[model.JobID](jobs)
	p.cacheOf = make([]model.NodeID, len(p.Nodes))
	p.toPrefetch = bitset.New[model.NodeID](len(p.Nodes))
	p.findCaches(nil)
	if p.known != nil {
		p.takeOver()
	}
}

// roomForCopies returns the bytes that a node can keep for later tasks. Copies that may be evicted count as room.
func (p *planner) roomForCopies(n model.NodeID) float64 {
	kind := p.v.Topology().Nodes[n].Kind
	if kind == model.Rack || kind == model.Host && !p.Prefetch && !p.v.Caches() {
		return 0
	}
	free, evictable := p.v.Room(n)
	return free + evictable
}

// handleEvents takes in the new events, and reports whether there were any.
func (p *planner) handleEvents() (handled bool) {
	var failed []model.TaskID
	for event := range p.v.Events {
		handled = true
		switch event.Kind {
		case sim.JobArrived:
			p.jobArrived(event.Job)
		case sim.TaskWaiting:
			p.taskWaits(event.Task)
		case sim.AttemptEnded:
			p.attemptEnded(event)
			if event.Outcome == trace.Failed && p.Network != nil {
				failed = append(failed, event.Task)
			}
		case sim.CopyAdded, sim.CopyGone:
			p.copyChanged(event.Object, event.Node)
		case sim.NodeDown, sim.NodeUp:
			p.nodeChanged(event.Node)
		}
	}
	for _, t := range failed {
		p.adoptMoved(t)
	}
	return handled
}

func (p *planner) taskWaits(t model.TaskID) {
	n := &p.tasks[t]
	if !n.seen {
		n.seen = true
		p.budget.addTask(p.Effort)
	}
	if !n.queued && !n.unplanned {
		n.unplanned = true
		p.unplanned = append(p.unplanned, t)
	}
}

func (p *planner) attemptEnded(event sim.Event) {
	for _, id := range p.slotsOf[event.Node] {
		s := &p.slots[id]
		if s.running == event.Task {
			if event.Outcome == trace.Done && s.nominal > 0 {
				p.speeds.observe(event.Node, s.nominal, p.v.Now()-event.Start)
			}
			s.running = model.None
			p.reindex(id)
			break
		}
	}
	if event.Outcome == trace.Done {
		p.budget.finishTask(p.Effort)
		p.recordDeviation(event.Task, p.v.Now())
	}
	p.tries += triesPerAttempt
	p.noteOutput(event)
	p.markForPrefetch(event.Node)
	if p.cacheOf[event.Node] != model.None {
		p.v.Refresh(p.cacheOf[event.Node])
	}
}

// A task has kept to the plan if it ends within these shares of the plan's length.
const (
	onTime = 1e-3 // allows for rounding only
	// exactTolerance holds while all estimates have been exact. It allows for the shift in the timetable that comes
	// from leaving out transfers.
	exactTolerance = 20 * onTime
)

// recordDeviation notes how far a task's end, or expected end, is from the planned one. Ending early is ignored
// while estimates hold, as the timetable leaves out the transfers that turned out not to be needed.
func (p *planner) recordDeviation(t model.TaskID, end float64) {
	planned := p.tasks[t].end
	miss := end - planned
	tolerance := exactTolerance
	if p.speeds.uneven {
		miss = max(miss, -miss)
		tolerance = onTime
	}
	if planned > 0 && miss > tolerance*(p.plannedEnd-p.plannedAt) {
		p.deviation = max(p.deviation, miss)
		p.offPlan = true
	}
}

// nodeChanged marks the tasks queued on a host that has gone down as unplanned.
func (p *planner) nodeChanged(n model.NodeID) {
	p.nodesChanged = true
	p.offPlan = true
	for _, id := range p.slotsOf[n] {
		s := &p.slots[id]
		if !p.v.Up(n) {
			for len(s.queue) > 0 {
				p.taskWaits(p.dequeue(id, len(s.queue)-1))
			}
			p.releaseReduces(id)
		}
		p.reindex(id)
	}
	if p.v.Up(n) {
		p.reconsiderReduces()
	}
}

// serve starts something on one of a host's free slots, if anything is ready for it.
func (p *planner) serve(host model.NodeID) {
	for _, id := range p.slotsOf[host] {
		s := &p.slots[id]
		if s.running != model.None {
			continue
		}
		if p.startReduce(id) {
			return
		}
		for len(s.queue) > 0 && !p.v.IsWaiting(s.queue[0]) {
			p.dequeue(id, 0)
		}
		p.pickByAffinity(id)
		if len(s.queue) > 0 && !p.awaits(s.queue[0], host) && !p.waitsForRoom(s) {
			if p.Prefetch && p.cacheOf[host] == host {
				p.prefetchInputs(s, nil) // a plain read would leave no copy
			}
			t := p.dequeue(id, 0)
			p.start(t, id, p.reasonToFollow(t, host))
			return
		}
	}
}
