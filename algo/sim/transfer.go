package sim

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim/maxmin"
	"localitylab/algo/trace"
)

// cargo is what a transfer is to carry, and for whom.
type cargo struct {
	object   model.ObjectID
	from, to model.NodeID
	asker    int32 // an attempt's number, or None
	size     float64
	purpose  trace.Purpose
	replica  *replica // the copy that it will leave, if any
	batch    batch    // in a shuffle
}

type transfer struct {
	cargo
	id      int32 // in the pool
	number  int32 // in order of start, and so its index in the trace
	flow    maxmin.FlowID
	phase   phase
	kept    bool     // it goes on though no attempt waits for it
	source  *replica // pinned while it is being sent
	waiters []*attempt
}

type phase uint8

const (
	over phase = iota
	delayed
	flowing
	landed // it has left the network, and is about to end
)

// send starts a transfer. It returns nil for one that crosses nothing limited, and so is over at once.
func (e *engine) send(c cargo) *transfer {
	var buf [model.MaxRoute]model.LinkID
	route, latency := e.Route(buf[:0], c.from, c.to)
	instant := len(route) == 0 && latency == 0
	if instant && c.replica == nil {
		return nil
	}

	t, id := e.transfers.take()
	if int(id) == len(e.delayedAt) {
		e.delayedAt = append(e.delayedAt, 0)
	}
	t.cargo, t.id, t.number = c, id, e.tally.transfers
	t.kept = c.asker == model.None
	e.recordSend(t)
	if c.from != c.to {
		e.nodes[c.from].sending++
	}
	if e.nodes[c.from].store != nil && c.object != model.None {
		t.source = e.replica(c.object, c.from)
		e.pin(t.source)
	}

	switch {
	case instant:
		t.phase = landed
		e.endTransfer(t, trace.Done)
		return nil
	case latency > 0:
		t.phase = delayed
		e.delayedAt.Set(&e.delayed, id, e.now+latency)
	default:
		t.phase, t.flow = flowing, e.net.Add(route, c.size, id)
	}
	return t
}

// bring starts the transfer that fills a reserved replica. Like send, it returns nil if that took no time.
func (e *engine) bring(r *replica, from model.NodeID, why trace.Purpose, asker int32, reason *trace.Reason) *transfer {
	number := e.tally.transfers
	size := e.objects[r.object].size
	t := e.send(cargo{object: r.object, from: from, to: r.node, asker: asker, size: size, purpose: why, replica: r})
	if e.trace != nil {
		e.trace.Transfers[number].Reason = reason
	}
	if t != nil {
		r.incoming = t
		e.emit(Event{Kind: CopyComing, Object: r.object, Node: r.node})
	}
	return t
}

// landTransfers ends the transfers whose last byte has arrived.
func (e *engine) landTransfers() {
	e.landing = e.landing[:0]
	for id, ok := e.net.PopEnded(e.horizon); ok; id, ok = e.net.PopEnded(e.horizon) {
		t := e.transfers.items[id]
		t.phase = landed
		e.landing = append(e.landing, t)
	}
	if len(e.landing) > 1 {
		slices.SortFunc(e.landing, startOrder)
	}
	for _, t := range e.landing {
		e.endTransfer(t, trace.Done)
	}
}

func startOrder(a, b *transfer) int { return cmp.Compare(a.number, b.number) }

// releaseDelayed lets the transfers whose latency has passed onto the network.
func (e *engine) releaseDelayed() {
	for len(e.delayed) > 0 && e.delayed[0].Key <= e.horizon {
		t := e.transfers.items[e.delayedAt.Pop(&e.delayed)]
		var buf [model.MaxRoute]model.LinkID
		if route, _ := e.Route(buf[:0], t.from, t.to); len(route) > 0 {
			t.phase, t.flow = flowing, e.net.Add(route, t.size, t.id)
		} else {
			t.phase = landed
			e.endTransfer(t, trace.Done)
		}
	}
}

// remaining returns the bytes that a transfer has yet to carry.
func (e *engine) remaining(t *transfer) float64 {
	switch t.phase {
	case delayed:
		return t.size
	case flowing:
		return min(t.size, e.net.Remaining(t.flow))
	}
	return 0
}

// endTransfer's argument stays readable until the next transfer starts.
func (e *engine) endTransfer(t *transfer, outcome trace.Outcome) {
	e.recordArrival(t, t.size-e.remaining(t), outcome)
	switch t.phase {
	case delayed:
		e.delayedAt.Remove(&e.delayed, t.id)
	case flowing:
		e.net.Remove(t.flow)
	}
	t.phase = over
	if t.from != t.to {
		e.nodes[t.from].sending--
	}
	if t.source != nil {
		e.unpin(t.source)
		t.source = nil
	}
	if t.replica != nil && outcome == trace.Done {
		e.commit(t.replica)
	} else if t.replica != nil {
		e.discard(t.replica)
	}
	for _, a := range t.waiters {
		e.legEnded(a, t, outcome)
	}
	t.waiters = t.waiters[:0]
	if t.purpose == trace.Repair {
		e.outages.repair.ended(t)
	}
	e.transfers.release(t.id)
}

// activeTransfers returns the transfers under way, oldest first.
func (e *engine) activeTransfers() []*transfer {
	var active []*transfer
	for _, t := range e.transfers.items {
		if t.phase != over {
			active = append(active, t)
		}
	}
	slices.SortFunc(active, startOrder)
	return active
}
