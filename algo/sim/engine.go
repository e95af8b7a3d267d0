// Package sim is the event engine. It alone moves time and data. A Scheduler decides where tasks run, through a View,
// and the data policies of package policy decide which copies there are.
// docs/engine.md states the rules that it follows.
package sim

import (
	"math"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/internal/pq"
	"localitylab/algo/internal/random"
	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/report"
	"localitylab/algo/sim/maxmin"
	"localitylab/algo/sim/policy"
	"localitylab/algo/trace"
)

// Config says what a caller wants beside the metrics.
type Config struct {
	Trace    bool
	Progress progress.Hook
}

// Result is what happened in a run.
type Result struct {
	Complete bool
	End      float64 // the makespan if Complete, else when the run could go no further
	Metrics  report.Metrics
	Trace    *trace.Trace // nil unless asked for
}

// Run simulates a model under a scheduler, which serves for one run only. A run that cannot finish is a
// Result that is not Complete. The error is an illegal decision, a limit, or that of the progress hook.
func Run(m *model.Model, s Scheduler, c Config) (*Result, error) {
	if err := checkLoad(m); err != nil {
		return nil, err
	}
	e := newEngine(m, s, c)
	if err := e.view.Try(e.run); err != nil {
		return nil, err
	}
	return e.result(), nil
}

// sameInstant is the relative gap within which two times differ only by rounding, as 0.1+0.2 and 0.3 do.
const sameInstant = 1e-14

var never = math.Inf(1)

type engine struct {
	*model.Model
	scheduler Scheduler
	view      View
	hook      progress.Hook
	trace     *trace.Trace

	// tracedCopies finds the first copiesIndexed of the trace's Copies. It catches up only when a copy goes.
	tracedCopies  map[copyAt]int
	copiesIndexed int

	now     float64
	horizon float64 // the last time that belongs to the present instant
	busyAt  float64 // when an attempt last began, anything ended, or a transfer left its route
	steps   int
	budget  int // decisions that the scheduler has left

	tasks          []task
	depends        *dependencies // nil if no task can lack anything
	stages         []stage       // nil if there are none
	jobs           []job
	left           int // tasks that have never finished
	blockings      int // how often a waiting task has become blocked
	waiting        bitset.Set[model.TaskID]
	running        bitset.Set[model.TaskID] // like waiting, without reduces
	waitingReduces bitset.Set[model.TaskID]
	reducible      bitset.Set[model.JobID] // jobs with all maps done and a reduce waiting
	starved        bitset.Set[model.JobID] // jobs of which a task waits while one that fetches a shuffle holds a slot

	nodes []node
	tops  []model.NodeID           // by node: its highest ancestor; nodes that differ in it are remote
	free  bitset.Set[model.NodeID] // hosts that are up and have a free slot
	fresh bitset.Set[model.NodeID] // those of them that have not declined an offer since something changed

	attempts  pool[attempt]
	computing pq.Tournament // attempts, by their end
	pins      [][]*replica  // by attempt: those that it uses
	toResume  []*attempt    // attempts that may have something to fetch; see markToResume
	finishing []*attempt    // scratch

	net       *maxmin.Network
	network   *network                     // nil for a tree
	treeRoute [model.MaxRoute]model.LinkID // scratch
	flowEnd   float64                      // as of the last nextCompletion
	transfers pool[transfer]
	delayed   pq.Heap // transfers, by the end of their latency
	delayedAt pq.Index
	arriving  []*transfer // scratch

	objects          []object
	limitsStorage    bool
	manyHolders      [][]model.NodeID // by object, for those with more than fewHolders; nil until there is one
	replicas         pool[replica]
	unusedPrefetches map[copyAt]bool // copies sent ahead, whole or arriving, that no attempt has used yet
	permanent        map[copyAt]bool // copies that the run made and that never go
	pieces           [][]piece       // by object: the starting ones, then the rebuilt; nil if no object is in pieces

	// These index the objects that have many holders or replicas.
	indexes   map[model.ObjectID]holderIndex
	ideals    map[model.NodeID]ideal // by site, or None for the core
	replicaAt map[copyAt]*replica

	data    policy.Set
	alarms  []alarm // in order
	writing int     // transfers that write an output back; the run waits for them

	timeline   []timedEvent // arrivals, failures and recoveries to come, in order
	arrivals   *arrivals    // nil if no job has delays
	outages    *outages     // nil if nothing ever fails
	timer      float64      // when the next timed event, alarm or delayed job is due: see setTimer
	wakes      []float64    // latest first
	events     []Event
	mustDecide bool // the scheduler has something to decide on

	load, estimates random.Table
	tally           tally

	decisions int      // calls of Decide, the present one included
	journal   []action // nil before the first trial
}

// node is the changing state of a site, a rack or a host.
type node struct {
	down      int32 // failures that cover it now
	free      int32 // slots without an attempt, whether or not it is up
	absent    bool  // it has yet to join, or has left
	sending   int32 // transfers from it to other nodes
	idle      int32 // the slot that was freed last, or len(slots) if all are busy
	depth     int32 // this and bandwidth repeat the model's, so that choosing a source reads one line of cache for each
	bandwidth float64
	slots     []slot // grows to the most that were ever busy
	store     *store // that copies staged or sent ahead to it count against, which may be its site's; nil if none
}

type slot struct {
	attempt  *attempt // nil while it is free
	nextIdle int32    // while it is free: the node's idle before it was freed
}

func newEngine(m *model.Model, s Scheduler, c Config) *engine {
	e := &engine{
		Model: m, scheduler: s, hook: c.Progress,
		tasks: newTasks(m), stages: newStages(m), jobs: make([]job, len(m.Jobs)), left: len(m.Tasks),
		waiting:          bitset.New[model.TaskID](len(m.Tasks)),
		running:          bitset.New[model.TaskID](len(m.Tasks)),
		waitingReduces:   bitset.New[model.TaskID](len(m.Tasks)),
		reducible:        bitset.New[model.JobID](len(m.Jobs)),
		starved:          bitset.New[model.JobID](len(m.Jobs)),
		nodes:            make([]node, len(m.Nodes)),
		free:             bitset.New[model.NodeID](len(m.Nodes)),
		fresh:            bitset.New[model.NodeID](len(m.Nodes)),
		computing:        pq.NewTournament(),
		net:              maxmin.For(&m.Topology),
		network:          newNetwork(m),
		indexes:          map[model.ObjectID]holderIndex{},
		ideals:           map[model.NodeID]ideal{},
		replicaAt:        map[copyAt]*replica{},
		unusedPrefetches: map[copyAt]bool{},
		permanent:        map[copyAt]bool{},
		tracedCopies:     map[copyAt]int{},
		timeline:         newTimeline(m),
		load:             random.NewTable(m.Seed, "load"),
		estimates:        random.NewTable(m.Seed, "estimates"),
	}
	e.view = View{e: e, rng: random.Stream(m.Seed, "scheduler")}
	if c.Trace {
		e.trace = &trace.Trace{Attempts: make([]trace.Attempt, 0, len(m.Tasks))}
	}
	e.describeSources()
	for _, h := range m.Hosts {
		e.nodes[h].free = m.Nodes[h].Slots
		e.nodes[h].absent = !m.Nodes[h].IsPresent(0)
		e.tally.slots += int(m.Nodes[h].Slots)
		e.free.Put(h, e.takesTasks(h))
	}
	e.fresh.CopyFrom(&e.free)
	e.openArrivals()
	e.openStores()
	anyLost := e.placeObjects()
	e.openDependencies(anyLost)
	if len(m.Failures) > 0 {
		e.outages = newOutages(m)
	}
	e.data = policy.For(m, policyStore{e})
	e.setTimer()
	e.budget = decisionBudget(len(m.Tasks) + len(m.Objects) + len(m.Failures) + e.tally.slots)
	return e
}

// run is only a loop, because a browser optimises a function between two calls and never during one.
func (e *engine) run() {
	if e.network != nil {
		e.takeUpRoutes()
	}
	for next, more := never, true; more && (e.left > 0 || e.writing > 0); {
		next, more = e.proceed(next)
	}
}

// proceed does the first thing that is due, and moves the clock on until there is one. The order at each instant is
// completions, then failures and arrivals, then what must run again, then decisions.
// It takes and returns the time of the next completion, and reports whether the run can go on.
func (e *engine) proceed(next float64) (_ float64, more bool) {
	for {
		e.step()
		switch {
		case next <= e.horizon:
			e.complete()
		case e.timer <= e.now:
			e.applyTimedEvents()
		case e.outages != nil && e.left > 0 && e.depends.lacking.Len() > 0:
			e.remakeLost()
		case e.mustDecide && e.left > 0:
			e.decide()
		case next == never && e.resolveStandstill():
		case e.advance(next):
			continue
		default:
			return next, false
		}
		if e.arrivals != nil {
			e.closeJobs()
		}
		return e.nextCompletion(), true
	}
}

// resolveStandstill is for when nothing is under way. It reports whether it changed anything.
func (e *engine) resolveStandstill() bool {
	return e.network != nil && e.resolveStranded() || len(e.wakes) == 0 && e.breakDeadlock()
}

func (e *engine) nextCompletion() float64 {
	next := e.net.NextEnd()
	e.flowEnd = next
	if end := e.computing.Least(); end < next {
		next = end
	}
	if len(e.delayed) > 0 && e.delayed[0].Key < next {
		next = e.delayed[0].Key
	}
	return next
}

// advance moves to the next instant, and reports whether there is one.
func (e *engine) advance(completion float64) bool {
	timer := e.timer
	if completion == never && timer == never && !e.anyWaiting() {
		return false // waking a scheduler that has nothing to start would change nothing
	}
	if last := len(e.wakes) - 1; last >= 0 && e.wakes[last] < timer {
		timer = e.wakes[last]
	}
	// A set time is kept exactly, and a completion within rounding of it joins it.
	next := completion
	if timer <= completion*(1+sameInstant) {
		next = timer
	}
	if next == never {
		return false
	}
	e.now, e.horizon = next, next*(1+sameInstant)
	e.net.Advance(next)
	if e.network != nil {
		e.takeUpRoutes()
	}
	if last := len(e.wakes) - 1; last >= 0 && e.wakes[last] <= next {
		e.wakes = e.wakes[:last]
		e.mustDecide = true
	}
	return true
}

// complete ends the transfers that are due, then the attempts, and only then begins what follows from them.
func (e *engine) complete() {
	if e.flowEnd <= e.horizon {
		e.finishTransfers()
	}
	if e.computing.Least() <= e.horizon {
		e.finishAttempts()
	}
	if len(e.delayed) > 0 {
		e.releaseDelayed()
	}
	if len(e.toResume) > 0 {
		e.resumeMarked()
	}
	e.runPolicies()
}

func (e *engine) decide() {
	e.decisions++
	if e.reducible.Len() > 0 && !placesReduces(e.scheduler) {
		e.startReadyReduces()
	}
	told := len(e.events)
	e.scheduler.Decide(&e.view)
	// What the scheduler's own actions caused, and it has not read yet, is kept for the next time.
	if unread := e.events[max(told, e.view.eventsRead):]; len(unread) > 0 {
		e.events = e.events[:copy(e.events, unread)]
	} else {
		e.events = e.events[:0]
	}
	e.view.eventsRead, e.view.arrivalRead = 0, 0
	e.mustDecide = false
	if e.starved.Len() > 0 && e.free.Len() == 0 {
		e.preemptReduces()
	}
	if e.network != nil && e.mayStrand() {
		e.moveStranded()
	}
	e.runPolicies()
}

// stepsPerReport is a power of two, so that the test is cheap. So many steps take about a millisecond.
const stepsPerReport = 1024

// step counts a unit of work, and now and then lets the caller pause or stop the run.
func (e *engine) step() {
	e.steps++
	if e.steps&(stepsPerReport-1) == 0 {
		e.pause()
	}
}

// pause is kept out of line so that step is inlined.
//
//go:noinline
func (e *engine) pause() { e.view.Report("simulating", len(e.tasks)-e.left, len(e.tasks)) }

func (e *engine) up(n model.NodeID) bool { return e.nodes[n].down == 0 }

// takesTasks reports whether a node can take tasks: it is up, has joined and has not left.
func (e *engine) takesTasks(n model.NodeID) bool { return e.up(n) && !e.nodes[n].absent }
