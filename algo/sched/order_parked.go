package sched

import (
	"math"

	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
)

// parking keeps jobs out of an order, each until a time or until it is released. A scheduler parks the jobs that are
// sure to let their turn pass, so that a decision costs nothing for them. Releasing one too soon only costs time.
type parking struct {
	order *jobOrder
	keys  *sortedJobs // where they would be in the order; nil if that is of no interest
	wakes pq.Heap
	index pq.Index
}

func newParking(order *jobOrder, keys *sortedJobs) parking {
	return parking{order: order, keys: keys, index: make(pq.Index, len(order.jobs))}
}

func (p *parking) has(id model.JobID) bool { return p.index.Has(int32(id)) }

// park takes a job that is in the order.
func (p *parking) park(id model.JobID, wake float64) {
	p.order.remove(id)
	if p.keys != nil {
		p.keys.insert(p.order.jobs[id].jobKey)
	}
	p.index.Set(&p.wakes, int32(id), wake)
}

// release puts a job back in the order, if it is parked.
func (p *parking) release(id model.JobID) {
	if !p.has(id) {
		return
	}
	p.index.Remove(&p.wakes, int32(id))
	if p.keys != nil {
		p.keys.delete(p.order.jobs[id].jobKey)
	}
	p.order.restore(id)
}

// releaseDue releases the jobs that wake by a time.
func (p *parking) releaseDue(time float64) {
	for len(p.wakes) > 0 && p.wakes[0].Key <= time {
		p.release(model.JobID(p.wakes[0].ID))
	}
}

func (p *parking) releaseAll() { p.releaseDue(math.Inf(1)) }
