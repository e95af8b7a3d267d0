package minmin

import (
	"math"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var never = math.Inf(1)

// chart is the Gantt chart of the plan so far: when each slot and link is free, and what each site and cache will hold.
type chart struct {
	*model.Topology
	v          *sim.View
	pick       Pick
	contention bool
	now        float64
	version    int // rises whenever the run may have moved on

	unbooked   map[model.TaskID]*task
	root       *box
	removed    int  // tasks, since the root was new
	spare      int  // how many more tasks may join
	hasHolders bool // some task has

	offers     []offer     // by node
	slots      [][]float64 // by node: when each is free
	groups     []group
	oneCluster bool // no task has a second-best choice, so every sufferage is 0

	capacity  []float64    // by link
	busy      []float64    // by link: until when, counting all that is booked on it
	anyLink   model.LinkID // one more link, which is busy for as long as any is
	objects   map[model.ObjectID]*object
	cached    map[cacheKey]bool // booked, or on its way
	keptReads int               // by all objects
	steps     int               // since the last report of progress

	leaders         leaders
	latest          choices     // of the task that was evaluated last
	contenders      []contender // a stack of the lists of a search
	searches, scans int         // so far
	triedIn         []int       // by node: the last scan that tried it

	ends    []int64        // scratch, by group, as bits
	rows    []row          // scratch
	sources []model.NodeID // scratch
	scratch read
	touched int64 // kept only so that probeGaps reads ahead
}

type cacheKey struct {
	object model.ObjectID
	host   model.NodeID
}

func newChart(v *sim.View, pick Pick, contention bool, keys []groupKey) *chart {
	t := v.Topology()
	c := &chart{
		Topology: t, v: v, pick: pick, contention: contention, now: v.Now(), version: 1,
		unbooked: map[model.TaskID]*task{}, objects: map[model.ObjectID]*object{}, cached: map[cacheKey]bool{},
		offers: make([]offer, len(t.Nodes)), slots: make([][]float64, len(t.Nodes)), triedIn: make([]int, len(t.Nodes)),
		capacity: t.Capacities(), latest: noChoices,
	}
	c.busy = slices.Repeat([]float64{c.now}, len(c.capacity)+1)
	c.anyLink = model.LinkID(len(c.capacity))
	c.addHosts(keys)
	c.ends = make([]int64, len(c.groups))
	c.oneCluster = pick > MaxMin && !slices.ContainsFunc(c.groups, func(g group) bool {
		return c.offers[g.hosts[len(g.hosts)-1]].cluster != c.offers[c.groups[0].hosts[0]].cluster
	})
	for moving := range v.Transfers {
		links, _, _ := t.PlannedRoute(nil, moving.From, moving.To)
		for _, link := range links {
			c.busy[link] += moving.Remaining / c.capacity[link]
		}
		if t.Nodes[moving.To].Kind == model.Site {
			c.object(moving.Object).addSite(moving.To)
		} else if moving.Purpose == trace.Cache {
			c.cached[cacheKey{moving.Object, moving.To}] = true
		}
	}
	c.busy[c.anyLink] = slices.Max(c.busy)
	tasks := make([]*task, 0, v.WaitingCount())
	for id := range v.Waiting {
		tasks = append(tasks, c.add(id))
	}
	c.replant(tasks)
	c.spare = len(c.unbooked) / tasksPerSpare
	return c
}

// tasksPerSpare bounds the cost of new charts in a graph, where tasks become ready one by one: each is paid for by a
// number of new tasks in proportion to its size.
const tasksPerSpare = 4

// join adds a task that has become ready since the chart was made.
func (c *chart) join(id model.TaskID) {
	if _, known := c.unbooked[id]; known || !c.v.IsWaiting(id) {
		return
	}
	c.spare--
	c.version++
	c.insert(c.add(id))
	if c.now == c.v.Now() {
		return
	}
	c.now = c.v.Now()
	for i := range c.groups {
		for _, id := range c.groups[i].hosts {
			h := &c.offers[id]
			for slot, free := range c.slots[id] {
				c.slots[id][slot] = max(free, c.now)
			}
			h.free = max(h.free, c.now)
		}
		c.findFront(&c.groups[i])
	}
}

// step counts work, and now and then lets the caller pause or stop the run.
func (c *chart) step(work int) {
	const reportEvery = 1 << 18 // steps: often enough to cancel promptly
	c.steps += work
	if c.steps > reportEvery {
		c.steps = 0
		c.v.Report("booking tasks", 0, 0)
	}
}
