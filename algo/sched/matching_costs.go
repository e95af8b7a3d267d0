package sched

import (
	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// taskCosts lists each job's waiting tasks, cheapest first, under the nodes that have some of their input, and all
// of them under the core. A task's cost under a node is the most that it costs on any host there, and so its cost
// on a host is the least of those under the host and the nodes above it.
//
// A cost that falls is listed again at once. One that rises is corrected when it reaches the top of its heap.
type taskCosts struct {
	v     *sim.View
	nodes []model.Node
	core  model.NodeID // one past the topology's nodes
	jobs  []*jobCosts  // by job; nil while none of its tasks waits
	best  []int64      // by task: the least price that it has had while waiting
	// stored has the bytes of an object in a rack or a site, as of the last copy added there.
	stored    map[objectAt]int64
	visitedIn []int // by node: the latest value of walk with which it was visited
	walk      int
	// listed hears of each task that is put under a node, and whether it is its job's first there.
	listed func(j *jobCosts, n model.NodeID, first bool)
}

type jobCosts struct {
	id    model.JobID
	under map[model.NodeID]*heap
	nodes []model.NodeID // the keys of under, excluding the core
	heaps []*heap        // their values
}

type objectAt struct {
	object model.ObjectID
	node   model.NodeID
}

func newTaskCosts(v *sim.View) *taskCosts {
	tasks, _, jobs := v.Capacity()
	nodes := v.Topology().Nodes
	return &taskCosts{
		v: v, nodes: nodes, core: model.NodeID(len(nodes)), jobs: make([]*jobCosts, jobs), best: make([]int64, tasks),
		stored: map[objectAt]int64{}, visitedIn: make([]int, len(nodes)),
	}
}

// lacking returns the bytes of a task's input that are not at a node or below it.
func (c *taskCosts) lacking(t model.TaskID, n model.NodeID) (bytes int64) {
	for _, o := range c.v.Inputs(t) {
		bytes += c.v.Size(o)
		if n != c.core {
			bytes -= c.v.Stored(n, o)
		}
	}
	return bytes
}

// price adds the bytes that the host, its rack and its site lack, for a host under n that has nothing nearer.
// A host without a rack is its own rack, and a rack without a site its own site.
func (c *taskCosts) price(t model.TaskID, n model.NodeID) (bytes int64) {
	lacking := c.lacking(t, c.core)
	for _, kind := range [...]model.Kind{model.Host, model.Rack, model.Site} {
		if n != model.None && n != c.core && c.nodes[n].Kind == kind {
			lacking = c.lacking(t, n)
			n = c.nodes[n].Parent
		}
		bytes += lacking
	}
	return bytes
}

func (c *taskCosts) follow(event sim.Event) {
	switch event.Kind {
	case sim.TaskWaiting:
		if c.v.IsWaiting(event.Task) {
			c.add(event.Task, event.Job)
		}
	case sim.CopyAdded:
		c.copyAdded(event.Object, event.Node)
	case sim.CopyGone:
		for n := event.Node; n != model.None; n = c.nodes[n].Parent {
			delete(c.stored, objectAt{event.Object, n})
		}
	}
}

func (c *taskCosts) forget(id model.JobID) { c.jobs[id] = nil }

func (c *taskCosts) add(t model.TaskID, id model.JobID) {
	if c.jobs[id] == nil {
		c.jobs[id] = &jobCosts{id: id, under: map[model.NodeID]*heap{c.core: {}}}
	}
	c.walk++
	anywhere := c.price(t, c.core)
	c.best[t] = anywhere
	for _, o := range c.v.Inputs(t) {
		for holder := range c.v.Holders(o) {
			for n := holder; n != model.None && c.visitedIn[n] != c.walk; n = c.nodes[n].Parent {
				c.visitedIn[n] = c.walk
				c.list(c.jobs[id], t, n)
			}
		}
	}
	c.jobs[id].under[c.core].push(ranked{rank: rank{major: anywhere - c.best[t]}, id: int32(t)})
}

// list puts a task under a node, if the node has hosts and some of its input.
func (c *taskCosts) list(j *jobCosts, t model.TaskID, n model.NodeID) {
	if len(c.nodes[n].Hosts) == 0 || c.lacking(t, n) == c.lacking(t, c.core) {
		return
	}
	price := c.price(t, n)
	c.best[t] = min(c.best[t], price)
	first := j.under[n] == nil
	if first {
		j.under[n] = &heap{}
		j.nodes, j.heaps = append(j.nodes, n), append(j.heaps, j.under[n])
	}
	j.under[n].push(ranked{rank: rank{major: price - c.best[t]}, id: int32(t)})
	c.listed(j, n, first)
}

func (c *taskCosts) copyAdded(o model.ObjectID, at model.NodeID) {
	if c.v.WaitingCount() == 0 {
		return
	}
	cheaper := c.cheaperNodes(o, at)
	for t := range c.v.Readers(o) {
		if !c.v.IsWaiting(t) {
			continue
		}
		j := c.jobs[c.v.Task(t).Job]
		for i := 0; j != nil && i < len(cheaper); i++ { // without j, the task's own event is still to come
			c.list(j, t, cheaper[i])
		}
	}
}

// cheaperNodes returns the nodes under which a new copy may lower a price: the highest that gained, and all below it.
func (c *taskCosts) cheaperNodes(o model.ObjectID, at model.NodeID) []model.NodeID {
	top := at
	for n := c.nodes[at].Parent; n != model.None; n = c.nodes[n].Parent {
		bytes := c.v.Stored(n, o)
		if bytes != c.stored[objectAt{o, n}] {
			c.stored[objectAt{o, n}] = bytes
			top = n
		}
	}
	c.walk++
	var nodes []model.NodeID
	for _, host := range c.nodes[top].Hosts {
		for n := host; n != c.nodes[top].Parent && c.visitedIn[n] != c.walk; n = c.nodes[n].Parent {
			c.visitedIn[n] = c.walk
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// cheapest fills the empty buf with the first tasks of a node's heap, up to a count and a cost. Their cost is their
// major rank. If the limit on cost left a task out, it returns a cost above the limit and no more than that
// task's, and otherwise 0.
func (c *taskCosts) cheapest(buf []ranked, h *heap, n model.NodeID, count int, limit float64) ([]ranked, int64) {
	next := int64(0)
	for len(*h) > 0 && len(buf) < count {
		top := (*h)[0]
		t := model.TaskID(top.id)
		if !c.v.IsWaiting(t) || len(buf) > 0 && buf[len(buf)-1] == top {
			h.pop()
			continue
		}
		if float64(top.major) > limit { // the true cost is no less, so it need not be worked out
			next = top.major
			break
		}
		switch cost := max(c.price(t, n)-c.best[t], 0); {
		case cost > top.major:
			h.replaceTop(ranked{rank: rank{major: cost}, id: top.id})
		case cost < top.major: // it was listed again, and that entry has been read
			h.pop()
		default:
			buf = append(buf, h.pop())
		}
	}
	for _, entry := range buf {
		h.push(entry)
	}
	return buf, next
}
