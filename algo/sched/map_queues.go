package sched

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

const largestInputCounts = "A map with several inputs is placed by its largest. A site counts as a wider rack."

// mapQueues lists each job's waiting maps under the hosts, racks and sites that have their block, as
// Hadoop's application master does.
type mapQueues struct {
	v     *sim.View
	jobs  []*jobQueues
	block []model.ObjectID // by task: its largest input, or None
	// The maps that read a block form a linked list, which ends with None.
	head, tail []model.TaskID // by object
	next       []model.TaskID // by task
	// listedAt has, by task, some holders under which it is sure to be listed, and None if it is in its job's all.
	// It is nil until a node fails: each return of a node would then list all its waiting maps a second time.
	listedAt [][]model.NodeID
}

// mostListedAt keeps the lists of listedAt short enough to scan.
const mostListedAt = 16

type jobQueues struct {
	all, inputless queue
	near           map[model.NodeID]*queue
	created        func(n model.NodeID, near *queue) // if set, it hears of each queue that is added to near
}

func newMapQueues(v *sim.View) *mapQueues {
	tasks, objects, jobs := v.Capacity()
	none := []model.TaskID{model.None}
	return &mapQueues{
		v: v, jobs: make([]*jobQueues, jobs), block: make([]model.ObjectID, tasks),
		head: slices.Repeat(none, objects), tail: slices.Repeat(none, objects), next: slices.Repeat(none, tasks),
	}
}

func (q *mapQueues) follow(event sim.Event) {
	switch event.Kind {
	case sim.JobArrived:
		q.jobs[event.Job] = &jobQueues{near: map[model.NodeID]*queue{}}
	case sim.TaskWaiting:
		q.add(event.Task, q.jobs[event.Job])
	case sim.CopyAdded:
		for t := q.head[event.Object]; t != model.None; t = q.next[t] {
			if q.v.IsWaiting(t) && q.noteListed(t, event.Node) {
				q.addNear(t, q.jobs[q.v.Task(t).Job], event.Node)
			}
		}
	case sim.NodeDown:
		if q.listedAt == nil {
			q.listedAt = make([][]model.NodeID, len(q.block))
		}
	}
}

// noteListed notes that a map is to be listed under a holder, and reports whether that may be new.
func (q *mapQueues) noteListed(t model.TaskID, holder model.NodeID) bool {
	if q.listedAt == nil {
		return true
	}
	if slices.Contains(q.listedAt[t], holder) {
		return false
	}
	if len(q.listedAt[t]) < mostListedAt {
		q.listedAt[t] = append(q.listedAt[t], holder)
	}
	return true
}

// first returns the first waiting map of a queue, or None. Unless n is None, its block must be at or below n.
func (q *mapQueues) first(maps *queue, n model.NodeID) model.TaskID {
	return maps.first(func(t model.TaskID) bool {
		wanted := q.v.IsWaiting(t) && (n == model.None || q.v.Holds(n, q.block[t]))
		if !wanted && q.listedAt != nil {
			q.listedAt[t] = q.listedAt[t][:0]
		}
		return wanted
	})
}

func (q *mapQueues) add(t model.TaskID, j *jobQueues) {
	block := model.ObjectID(model.None)
	for _, o := range q.v.Inputs(t) {
		if block == model.None || q.v.Size(o) > q.v.Size(block) {
			block = o
		}
	}
	q.block[t] = block
	if q.noteListed(t, model.None) {
		j.all.add(t)
	}
	if block == model.None {
		j.inputless.add(t)
		return
	}
	if last := q.tail[block]; last == model.None {
		q.head[block], q.tail[block] = t, t
	} else if q.next[t] == model.None && last != t { // not in the list yet
		q.next[last], q.tail[block] = t, t
	}
	for holder := range q.v.Holders(block) {
		if q.noteListed(t, holder) {
			q.addNear(t, j, holder)
		}
	}
}

// addNear lists a map under a holder of its block, and under every node above that.
func (q *mapQueues) addNear(t model.TaskID, j *jobQueues, holder model.NodeID) {
	for n := holder; n != model.None; n = q.v.Topology().Nodes[n].Parent {
		near := j.near[n]
		if near == nil {
			near = &queue{}
			j.near[n] = near
			if j.created != nil {
				j.created(n, near)
			}
		}
		near.add(t)
	}
}

// hasWaiting reports whether any of a job's maps could start.
func (q *mapQueues) hasWaiting(id model.JobID) bool {
	return q.first(&q.jobs[id].all, model.None) != model.None
}

// pick returns a job's first waiting map whose block is that near to a host, or None.
func (q *mapQueues) pick(id model.JobID, host model.NodeID, level model.Locality) model.TaskID {
	j, n := q.jobs[id], host
	switch level {
	case model.RackLocal:
		n = q.v.Topology().Nodes[host].Rack
	case model.SiteLocal:
		n = q.v.Topology().Nodes[host].Site
	case model.Remote:
		return q.first(&j.all, model.None)
	case model.NoInput:
		return q.first(&j.inputless, model.None)
	}
	near := j.near[n]
	if near == nil {
		return model.None
	}
	return q.first(near, n)
}

// start begins a map. Away from its block, the candidates that lost are the nodes that have all of it.
// It reports whether the host cached an input in no time, which may bring other maps nearer to it.
func (q *mapQueues) start(t model.TaskID, host model.NodeID, reason trace.Reason) (cached bool) {
	if block := q.block[t]; q.v.Tracing() && block != model.None && !q.v.Holds(host, block) {
		for holder := range q.v.Holders(block) {
			if len(reason.Rejected) < runnersUp && q.v.HasCopy(holder, block) {
				reason.Rejected = append(reason.Rejected, trace.Candidate{Task: t, Node: holder})
			}
		}
	}
	var lacking []model.ObjectID
	if q.v.Caches() {
		lacking = slices.DeleteFunc(slices.Clone(q.v.Inputs(t)), func(o model.ObjectID) bool {
			return q.v.HasCopy(host, o)
		})
	}
	q.v.Start(t, host, reason)
	for _, o := range lacking {
		if q.v.HasCopy(host, o) {
			q.follow(sim.Event{Kind: sim.CopyAdded, Object: o, Node: host}) // its own event comes after this round
			cached = true
		}
	}
	return cached
}
