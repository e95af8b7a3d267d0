package sched

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// hostWaiters parks the jobs that are waiting for a host with one of their blocks, so that an offer passes over only
// those that have a map listed under its host.
type hostWaiters struct {
	parking // each until it accepts a rack
	nodes   []model.Node
	// least is how many jobs, parked ones included, an offer must pass over for them to be parked.
	least  int
	passed []model.JobID // by the latest offer
	// unnoted are the jobs that were parked since slots were last left idle, and some that have been released.
	unnoted   []model.JobID
	isUnnoted []bool       // by job
	at        [][]jobQueue // by host: the queues of jobs that have been parked, unless found empty
	kept      []int        // by host: how many queues it had when the empty ones were last taken out
	blockings int          // the view's, when it was last asked
}

type jobQueue struct {
	id   model.JobID
	maps *queue
}

func newHostWaiters(v *sim.View, order *jobOrder, least int) *hostWaiters {
	nodes := v.Topology().Nodes
	return &hostWaiters{
		parking: newParking(order, nil), least: least, nodes: nodes, isUnnoted: make([]bool, len(order.jobs)),
		at: make([][]jobQueue, len(nodes)), kept: make([]int, len(nodes)),
	}
}

// watch lists a job's queues under their hosts from now on. Their order there changes nothing.
func (w *hostWaiters) watch(id model.JobID, j *jobQueues) {
	if j.created != nil {
		return
	}
	j.created = func(n model.NodeID, near *queue) {
		if w.nodes[n].Kind == model.Host {
			w.at[n] = append(w.at[n], jobQueue{id, near})
		}
	}
	for n, near := range j.near {
		j.created(n, near)
	}
}

// parkPassed parks the jobs that let the latest offer pass and accept only a host with their block, if many passed.
// One with maps under more than a quarter of the nodes would soon be released, and stays.
func (s *delay) parkPassed(v *sim.View) {
	w := s.parked
	if len(w.passed)+len(w.wakes) < w.least || s.countsSkips() {
		return
	}
	for _, id := range w.passed {
		j := &s.jobs[id]
		if s.accepts(j, v.Now()) != model.NodeLocal || w.least*len(s.maps.jobs[id].near) > 4*len(w.nodes) {
			continue
		}
		rack, _ := s.deadlines(j, j.since)
		w.park(id, rack)
		w.watch(id, s.maps.jobs[id])
		if !w.isUnnoted[id] {
			w.isUnnoted[id], w.unnoted = true, append(w.unnoted, id)
		}
	}
}

// releaseIfBlocked releases all jobs if some task has lost its data, since a job that is left with none ends its wait.
func (w *hostWaiters) releaseIfBlocked(v *sim.View) {
	if w.blockings != v.Blockings() {
		w.blockings = v.Blockings()
		w.releaseAll()
	}
}

// releaseAt releases the jobs that may have a map for a host.
func (w *hostWaiters) releaseAt(host model.NodeID, maps *mapQueues) {
	if len(w.wakes) == 0 {
		return
	}
	if queues := len(w.at[host]); queues > longSearch*len(w.wakes) && queues < 2*w.kept[host] {
		w.releaseAll() // which costs less than finding them
		return
	}
	w.at[host] = slices.DeleteFunc(w.at[host], func(q jobQueue) bool {
		if w.order.jobs[q.id].listed {
			return false
		}
		if maps.first(q.maps, model.None) != model.None {
			w.release(q.id)
			return false
		}
		delete(maps.jobs[q.id].near, host)
		return true
	})
	w.kept[host] = len(w.at[host])
}

// takeUnnoted yields the parked jobs that it has not yielded since they were parked.
func (w *hostWaiters) takeUnnoted(yield func(model.JobID)) {
	for _, id := range w.unnoted {
		w.isUnnoted[id] = false
		if w.has(id) {
			yield(id)
		}
	}
	w.unnoted = w.unnoted[:0]
}
