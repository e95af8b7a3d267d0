package sim

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim/policy"
	"localitylab/algo/trace"
)

// outages holds the indexes that only a run with failures needs.
type outages struct {
	down    int                // nodes
	subtree [][]model.NodeID   // by node: itself and all below it
	held    [][]model.ObjectID // by node: what it holds, and what it once held
	// witness is, by object, a holder that was up when it was last looked for, or None. While it is, no other matters.
	witness []model.NodeID
}

func newOutages(m *model.Model) *outages {
	o := &outages{
		subtree: make([][]model.NodeID, len(m.Nodes)),
		held:    make([][]model.ObjectID, len(m.Nodes)),
		witness: slices.Repeat([]model.NodeID{model.None}, len(m.Objects)),
	}
	for n := range model.NodeID(len(m.Nodes)) {
		for top := n; top != model.None; top = m.Nodes[top].Parent {
			o.subtree[top] = append(o.subtree[top], n)
		}
	}
	for id := range m.Objects {
		for _, n := range m.Objects[id].At {
			o.held[n] = append(o.held[n], model.ObjectID(id))
		}
	}
	return o
}

// failAndRecover applies all of one instant's failures and recoveries before acting on any of them,
// so that nothing is sent to a node that is about to go.
func (e *engine) failAndRecover(failed, recovered []model.NodeID) {
	var wentDown, cameUp []model.NodeID
	for _, top := range failed {
		for _, n := range e.outages.subtree[top] {
			e.nodes[n].down++
			if e.nodes[n].down == 1 {
				wentDown = append(wentDown, n)
			}
		}
	}
	for _, top := range recovered {
		for _, n := range e.outages.subtree[top] {
			e.nodes[n].down--
			if e.nodes[n].down == 0 {
				cameUp = append(cameUp, n)
			}
		}
	}
	e.outages.down += len(wentDown) - len(cameUp)
	for _, n := range cameUp {
		e.announce(n, NodeUp, CopyAdded)
	}
	for _, n := range wentDown {
		e.announce(n, NodeDown, CopyGone)
	}

	for _, n := range wentDown {
		for _, s := range e.nodes[n].slots {
			if s.attempt != nil {
				e.endAttempt(s.attempt, trace.Failed)
			}
		}
	}
	e.cutTransfers()
	for id := range e.stages {
		e.loseShuffleOutput(model.StageID(id))
	}
	e.tellOfNodes(policy.Failed, failed)
	e.tellOfNodes(policy.WentDown, wentDown)
	e.tellOfNodes(policy.CameUp, cameUp)
}

// announce takes a node's slots and copies out of the run, or puts them back.
func (e *engine) announce(n model.NodeID, node, copies EventKind) {
	if !e.nodes[n].absent {
		e.announceSlots(n, node)
	}
	for _, o := range e.outages.held[n] {
		e.step()
		e.recheck(o)
		e.emit(Event{Kind: copies, Object: o, Node: n})
	}
}

func (e *engine) announceSlots(n model.NodeID, kind EventKind) {
	e.free.Put(n, e.takesTasks(n) && e.nodes[n].free > 0)
	e.fresh.Put(n, e.free.Has(n))
	e.emit(Event{Kind: kind, Node: n})
}

// joinOrLeave adds a host's slots to the run, or takes them out. Its attempts go on, and its data stays.
func (e *engine) joinOrLeave(host model.NodeID) {
	n := &e.nodes[host]
	n.absent = !n.absent
	switch {
	case !e.up(host):
	case n.absent:
		e.announceSlots(host, NodeDown)
	default:
		e.announceSlots(host, NodeUp)
	}
}

// recheck finds out whether an object can be read, and blocks or frees the tasks that read it.
func (e *engine) recheck(o model.ObjectID) {
	state := &e.objects[o]
	if state.coded && state.gatherable != (e.piecesWithin(o, model.None) == e.Objects[o].Needs) {
		state.gatherable = !state.gatherable
		e.announcePieces(o)
	}
	lost := !state.gatherable && !e.anyHolderUp(o)
	if lost == state.unavailable {
		return
	}
	state.unavailable = lost
	by := int32(-1)
	if lost {
		by = +1
	}
	e.changeUnmet(e.depends.graph.Readers(o), by)
}

func (e *engine) anyHolderUp(o model.ObjectID) bool {
	if e.outages == nil {
		return len(e.holders(o)) > 0
	}
	witness := &e.outages.witness[o]
	if *witness != model.None && e.up(*witness) {
		return true
	}
	for _, n := range e.holders(o) {
		if e.up(n) {
			*witness = n
			return true
		}
	}
	return false
}

// announcePieces tells the scheduler that all of an erasure-coded block has become useless, or useful again.
func (e *engine) announcePieces(o model.ObjectID) {
	kind := CopyGone
	if e.objects[o].gatherable {
		kind = CopyAdded
	}
	for _, p := range e.pieces[o] {
		e.emit(Event{Kind: kind, Object: o, Node: p.node})
	}
}

// cutTransfers fails the transfers that have an end down, or no path while another source has one. A gathering goes on
// with other pieces, and a prefetch starts again from another copy, here; an attempt handles its other transfers when
// it is resumed.
func (e *engine) cutTransfers() {
	var again []transferSpec
	fail := func(t *transfer) {
		if t.kept && !t.purpose.ByPolicy() && e.up(t.to) {
			again = append(again, t.transferSpec)
		}
		e.endTransfer(t, trace.Failed)
	}
	var gatherings []*transfer
	for _, t := range e.activeTransfers() {
		switch {
		case !e.up(t.from) || !e.up(t.to) || e.hasOtherSource(t):
			fail(t)
		case t.phase == collecting:
			gatherings = append(gatherings, t)
			e.cutPieces(t.gathering)
		}
	}
	for _, t := range gatherings {
		if !e.replacePieces(t) {
			fail(t)
		}
	}
	for _, c := range again {
		if from, _ := e.nearest(c.object, c.to); from != model.None {
			e.prefetch(c.object, from, c.to, trace.Reason{Rule: sourceFailed})
		}
	}
}

var sourceFailed = &trace.Rule{
	Name:    "source-failed",
	Because: "the source of an earlier prefetch failed, and {from} had the nearest copy left",
}
