package sim

import (
	"localitylab/algo/internal/bitset"
	"localitylab/algo/internal/pq"
	"localitylab/algo/internal/random"
	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/sim/maxmin"
	"localitylab/algo/sim/policy"
	"localitylab/algo/trace"
)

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
