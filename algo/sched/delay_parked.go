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
	// least is how many jobs, parked ones included, an offer must pass over for them to be parked.
	least  int
	passed []model.JobID // by the latest offer
	// unnoted are the jobs that were parked since slots were last left idle, and some that have been released.
	unnoted   []model.JobID
	isUnnoted []bool       // by job
	at        [][]jobQueue // by host: every job's queue there, unless it was found empty
	blockings int          // the view's, when it was last asked
}

type jobQueue struct {
	id   model.JobID
	maps *queue
}

func newHostWaiters(v *sim.View, order *jobOrder, maps *mapQueues, least int) *hostWaiters {
	w := &hostWaiters{
		parking: newParking(order, nil), least: least,
		isUnnoted: make([]bool, len(order.jobs)), at: make([][]jobQueue, len(v.Topology().Nodes)),
	}
	maps.created = func(id model.JobID, host model.NodeID, near *queue) {
		w.at[host] = append(w.at[host], jobQueue{id, near})
	}
	return w
}

// parkPassed parks the jobs that let the latest offer pass and accept only a host with their block, if many passed.
func (s *delay) parkPassed(now float64) {
	w := s.parked
	if len(w.passed)+len(w.wakes) < w.least || s.countsSkips() {
		return
	}
	for _, id := range w.passed {
		j := &s.jobs[id]
		if s.accepts(j, now) != model.NodeLocal {
			continue
		}
		rack, _ := s.deadlines(j, j.since)
		w.park(id, rack)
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
