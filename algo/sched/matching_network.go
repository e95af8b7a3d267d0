package sched

import (
	"cmp"
	"math"

	"localitylab/algo/internal/mincost"
	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/sim"
	"localitylab/algo/sorting"
)

// slotNetwork is the flow network of one decision:
//
//	job → task → host → rack → site → core → sink
//	 └───────────────── waiting ──────────────┘
//
// A task has an arc, at its cost, to each node that it is listed under, and the arc up from a node has room for the
// free slots below it. A task that enters above the hosts may take any of those slots. Quincy's arcs lead down to
// every host instead; the flows are the same, but these paths are short, and most hosts need no node.
type slotNetwork struct {
	v     *sim.View
	costs *taskCosts
	flow  mincost.Network

	free    *freeSlots
	added   []model.NodeID // those that have a node in the flow
	ofNode  []mincost.Node // by node; Sink if it has none yet
	ofTask  []mincost.Node // by task; likewise
	filled  mincost.Arc    // from the core to the sink
	choices []choice
	buf     []ranked
}

// placement is a task under a node, and its cost there in bytes.
type placement struct {
	task model.TaskID
	node model.NodeID
	cost int64
}

type choice struct {
	placement
	arc mincost.Arc
}

// jobSource is a job's part of the network.
type jobSource struct {
	node     mincost.Node
	waiting  mincost.Arc
	nextCost float64 // the least cost at a free slot that was more than that of waiting, or +Inf
	hasTasks bool    // some task costs less than waiting
}

func newSlotNetwork(v *sim.View, costs *taskCosts) *slotNetwork {
	n := &slotNetwork{
		v: v, costs: costs, free: newFreeSlots(v), ofNode: make([]mincost.Node, costs.core+1),
		ofTask: make([]mincost.Node, len(costs.best)),
	}
	n.flow.Pacer.Hook = func(step progress.Step) error {
		v.Report("Matching", int(step.Done), int(step.Total))
		return nil
	}
	return n
}

// reset leaves a network with the free slots and no jobs.
func (n *slotNetwork) reset() {
	core := n.costs.core
	for _, id := range n.added {
		n.ofNode[id] = mincost.Sink
	}
	for _, c := range n.choices {
		n.ofTask[c.task] = mincost.Sink
	}
	n.added, n.choices = n.added[:0], n.choices[:0]
	n.flow.Reset()
	n.ofNode[core] = n.flow.AddNode()
	n.filled = n.flow.AddArc(n.ofNode[core], mincost.Sink, n.free.under[core], 0)
}

// node returns the flow's node for one of the topology, adding it and those above it if needed.
func (n *slotNetwork) node(id model.NodeID) mincost.Node {
	if id == model.None {
		id = n.costs.core
	}
	if n.ofNode[id] == mincost.Sink {
		n.ofNode[id], n.added = n.flow.AddNode(), append(n.added, id)
		n.flow.AddArc(n.ofNode[id], n.node(n.costs.nodes[id].Parent), n.free.under[id], 0)
	}
	return n.ofNode[id]
}

// addJob adds a job and the tasks that a cheapest flow may use. Under each node, as many of the cheapest as there
// are free slots are enough, since one of them is always left to replace any other.
func (n *slotNetwork) addJob(id model.JobID, waitCost float64) jobSource {
	j, core := n.costs.jobs[id], n.costs.core
	source := jobSource{node: n.flow.AddNode(), nextCost: math.Inf(1)}
	if n.free.nodeCount < len(j.nodes) {
		for _, under := range n.free.list() {
			if tasks := j.under[under]; tasks != nil && len(*tasks) > 0 {
				n.addTasks(&source, tasks, under, waitCost)
			}
		}
	} else {
		for i, under := range j.nodes {
			if n.free.under[under] > 0 && len(*j.heaps[i]) > 0 {
				n.addTasks(&source, j.heaps[i], under, waitCost)
			}
		}
	}
	n.addTasks(&source, j.under[core], core, waitCost)
	source.waiting = n.flow.AddArc(source.node, mincost.Sink, math.MaxInt32, waitCost)
	return source
}

func (n *slotNetwork) addTasks(source *jobSource, tasks *heap, under model.NodeID, waitCost float64) {
	var next int64
	n.buf, next = n.costs.cheapest(n.buf[:0], tasks, under, n.free.under[n.costs.core], waitCost)
	if next > 0 {
		source.nextCost = min(source.nextCost, float64(next))
	}
	source.hasTasks = source.hasTasks || len(n.buf) > 0
	for _, entry := range n.buf {
		t := model.TaskID(entry.id)
		if n.ofTask[t] == mincost.Sink {
			n.ofTask[t] = n.flow.AddNode()
			n.flow.AddArc(source.node, n.ofTask[t], 1, 0)
		}
		arc := n.flow.AddArc(n.ofTask[t], n.node(under), 1, float64(entry.major))
		n.choices = append(n.choices, choice{placement{t, under, entry.major}, arc})
	}
}

func (n *slotNetwork) send(source jobSource) {
	if err := n.flow.SendAgain(source.node, n.flow.Flow(n.filled), n.free.under[n.costs.core]); err != nil {
		n.v.Stop(err)
	}
}

func (n *slotNetwork) full() bool { return n.flow.Flow(n.filled) == n.free.under[n.costs.core] }

func (n *slotNetwork) waits(source jobSource) bool { return n.flow.Flow(source.waiting) > 0 }

// placements gives each task in the flow a host, in listed order. Those that entered lowest choose first, so that
// the others still find room, and each takes the host with the most free slots.
func (n *slotNetwork) placements() []placement {
	var chosen []placement
	for _, c := range n.choices {
		if n.flow.Flow(c.arc) > 0 {
			chosen = append(chosen, c.placement)
		}
	}
	sorting.Func(chosen, func(a, b placement) int {
		return cmp.Or(n.depth(b.node)-n.depth(a.node), int(a.node-b.node), int(a.task-b.task))
	})
	for i := range chosen {
		chosen[i].node = n.free.take(chosen[i].node)
	}
	sorting.Func(chosen, func(a, b placement) int { return cmp.Compare(a.task, b.task) })
	return chosen
}

func (n *slotNetwork) depth(id model.NodeID) int {
	if id == n.costs.core {
		return 0
	}
	return int(n.costs.nodes[id].Depth)
}
