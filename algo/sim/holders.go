package sim

import (
	"slices"

	"localitylab/algo/model"
)

// A cache can leave an object on every host. Past these lengths its holders and its replicas are indexed, so that a
// read need not look at them all.
const (
	scannedHolders  = 64
	scannedReplicas = 8
)

// holderIndex lists an object's holders at or below each node, in their order. A site is also listed under its
// racks, since its repository is as few links from their hosts as those are from each other.
type holderIndex map[model.NodeID][]model.NodeID

// indexOf is for an object with more than scannedHolders.
func (e *engine) indexOf(o model.ObjectID) holderIndex {
	c := e.indexes[o]
	if c == nil {
		c = holderIndex{}
		for _, n := range e.holders(o) {
			c.add(&e.Topology, n)
		}
		e.indexes[o] = c
	}
	return c
}

func (c holderIndex) add(t *model.Topology, holder model.NodeID) {
	c.change(t, holder, func(list []model.NodeID, n model.NodeID) []model.NodeID { return append(list, n) })
}

func (c holderIndex) remove(t *model.Topology, holder model.NodeID) { c.change(t, holder, without) }

func (c holderIndex) change(
	t *model.Topology, holder model.NodeID, edit func([]model.NodeID, model.NodeID) []model.NodeID,
) {
	if c == nil {
		return
	}
	for n := holder; n != model.None; n = t.Nodes[n].Parent {
		c[n] = edit(c[n], holder)
	}
	for i := 0; t.Nodes[holder].Kind == model.Site && i < len(t.Racks); i++ {
		if rack := t.Racks[i]; t.Nodes[rack].Parent == holder {
			c[rack] = edit(c[rack], holder)
		}
	}
}

// without takes a node out of a list, by moving the shorter part: the oldest copy is often the one to go.
func without(nodes []model.NodeID, n model.NodeID) []model.NodeID {
	i := slices.Index(nodes, n)
	if 2*i >= len(nodes)-1 {
		return slices.Delete(nodes, i, i+1)
	}
	copy(nodes[1:], nodes[:i])
	return nodes[1:]
}

// hasCopy reports whether a node, up or down, has a whole copy of an object.
func (e *engine) hasCopy(o model.ObjectID, n model.NodeID) bool {
	if holders := e.holders(o); len(holders) <= scannedHolders {
		return slices.Contains(holders, n)
	}
	return slices.Contains(e.indexOf(o)[n], n)
}

// describeSources copies what a choice among many holders reads to where it takes little of the processor's cache.
func (e *engine) describeSources() {
	e.tops = make([]model.NodeID, len(e.Nodes))
	for n := range model.NodeID(len(e.Nodes)) {
		e.nodes[n].depth, e.nodes[n].bandwidth = e.Nodes[n].Depth, e.Nodes[n].Bandwidth
		for top := n; top != model.None; top = e.Nodes[top].Parent {
			e.tops[n] = top
		}
	}
}

// nearHolders returns some of an object's holders, in their order, among which is the one that a node would read. They
// are listed under that node or one above it, or under None if they are all the holders.
func (e *engine) nearHolders(o model.ObjectID, to model.NodeID) (holders []model.NodeID, under model.NodeID) {
	if holders = e.holders(o); len(holders) <= scannedHolders {
		return holders, model.None
	}
	c := e.indexOf(o)
	for n := to; n != model.None; n = e.Nodes[n].Parent {
		if list := c[n]; slices.ContainsFunc(list, e.up) {
			return list, n
		}
	}
	return holders, model.None
}

// nearnessOfCopies returns how near to a node the nearest whole copy of an object is.
func (e *engine) nearnessOfCopies(o model.ObjectID, to model.NodeID) model.Locality {
	holders, under := e.nearHolders(o, to)
	if under == model.None && len(holders) > scannedHolders {
		return model.Remote
	}
	near, top := model.Remote, e.tops[to]
	for _, holder := range holders {
		if e.tops[holder] != top || !e.up(holder) {
			continue
		}
		near = min(near, e.Locality(to, holder))
		if near == model.NodeLocal || under != to && under != model.None && e.Nodes[under].Kind == model.Site {
			break // no other can be nearer
		}
	}
	return near
}

// ideal is the best that a source can be for a reader elsewhere: the least depth, and the most bandwidth at it.
type ideal struct {
	depth     int32
	bandwidth float64
}

func (e *engine) idealBelow(below model.NodeID) ideal {
	best, known := e.ideals[below]
	if known {
		return best
	}
	best.depth = model.MaxRoute
	for i := range e.Nodes {
		n := &e.Nodes[i]
		inside := below == model.None || n.Site == below && n.Kind == model.Host
		better := n.Depth < best.depth || n.Depth == best.depth && n.Bandwidth > best.bandwidth
		if inside && better && n.Kind != model.Rack {
			best = ideal{n.Depth, n.Bandwidth}
		}
	}
	e.ideals[below] = best
	return best
}

// sources returns some of an object's holders, in their order, among which is the one that a node would read.
func (e *engine) sources(o model.ObjectID, to model.NodeID) []model.NodeID {
	holders, under := e.nearHolders(o, to)
	switch {
	case under == model.None && len(holders) > scannedHolders:
	case under == model.None || e.Nodes[under].Kind != model.Site:
		return holders
	default:
		if i := slices.Index(holders, under); i != model.None {
			return holders[i : i+1]
		}
	}
	return e.bestFarSource(holders, e.idealBelow(under))
}

// bestFarSource returns the best of holders whose paths to a reader all meet at one node, if any is up.
func (e *engine) bestFarSource(holders []model.NodeID, unbeatable ideal) []model.NodeID {
	best, found := ideal{depth: model.MaxRoute}, holders[:0]
	for i, holder := range holders {
		n := &e.nodes[holder]
		if n.down > 0 || n.depth > best.depth {
			continue
		}
		if share := e.share(holder); n.depth < best.depth || share > best.bandwidth {
			best, found = ideal{n.depth, share}, holders[i:i+1]
			if best == unbeatable {
				break
			}
		}
	}
	return found
}

// replica returns an object's replica at a node, or nil.
func (e *engine) replica(o model.ObjectID, at model.NodeID) *replica {
	r := e.objects[o].replicas
	if r != nil && r.indexed {
		return e.replicaAt[copyAt{o, at}]
	}
	for r != nil && r.node != at {
		r = r.next
	}
	return r
}

// link puts a replica first on its object's list. Either all of a list are in replicaAt, or none.
func (e *engine) link(r *replica) {
	head := &e.objects[r.object].replicas
	r.previous, r.next, r.indexed = nil, *head, false
	*head = r
	if r.next == nil {
		return
	}
	r.next.previous = r
	length := 0
	for other := r; other != nil && !other.indexed; other = other.next {
		length++
	}
	if length <= scannedReplicas && !r.next.indexed {
		return
	}
	for ; r != nil && !r.indexed; r = r.next {
		r.indexed = true
		e.replicaAt[copyAt{r.object, r.node}] = r
	}
}

// unlink takes a replica off its object's list. Where storage is unlimited nothing pins it, so it can be used again.
func (e *engine) unlink(r *replica) {
	if r.previous == nil {
		e.objects[r.object].replicas = r.next
	} else {
		r.previous.next = r.next
	}
	if r.next != nil {
		r.next.previous = r.previous
	}
	if r.indexed {
		delete(e.replicaAt, copyAt{r.object, r.node})
	}
	r.incoming = nil
	if r.store == nil {
		e.replicas.release(r.id)
	}
}
