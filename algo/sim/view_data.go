package sim

import (
	"iter"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// ObjectName returns an object's id in the scenario.
func (v *View) ObjectName(o model.ObjectID) string { return v.e.Objects[o].Name }

// Size returns an object's size in bytes.
func (v *View) Size(o model.ObjectID) int64 { return int64(v.e.objects[o].size) }

// Needs returns how many pieces of an erasure-coded block a read gathers, and 1 for any other object.
func (v *View) Needs(o model.ObjectID) int {
	if !v.e.objects[o].coded {
		return 1
	}
	return int(v.e.Objects[o].Needs)
}

// Holders yields the sites and hosts that an object can be read from now: the starting ones, then by age.
// Those with just a piece come last. HasCopy distinguishes them.
func (v *View) Holders(o model.ObjectID) iter.Seq[model.NodeID] {
	return func(yield func(model.NodeID) bool) {
		for _, n := range v.e.holders(o) {
			if v.e.up(n) && !yield(n) {
				return
			}
		}
		if !v.e.objects[o].gatherable {
			return
		}
		for _, p := range v.e.pieces[o] {
			if v.e.up(p.node) && !v.HasCopy(p.node, o) && !yield(p.node) {
				return
			}
		}
	}
}

// HasCopy reports whether a node itself is up and has a whole copy of an object.
func (v *View) HasCopy(n model.NodeID, o model.ObjectID) bool {
	return v.e.up(n) && v.e.hasCopy(o, n)
}

// Destinations yields the sites and hosts that a copy of an object is on its way to.
func (v *View) Destinations(o model.ObjectID) iter.Seq[model.NodeID] {
	return func(yield func(model.NodeID) bool) {
		for r := v.e.objects[o].replicas; r != nil; r = r.next {
			if r.incoming != nil && !yield(r.node) {
				return
			}
		}
	}
}

// Holds reports whether a whole copy of an object, or enough of its pieces, is at a node or below it.
func (v *View) Holds(n model.NodeID, o model.ObjectID) bool {
	holders := v.e.holders(o)
	if len(holders) > scannedHolders {
		holders = v.e.indexOf(o)[n]
	}
	for _, holder := range holders {
		if v.e.tops[holder] == v.e.tops[n] && v.e.Within(holder, n) && v.e.up(holder) {
			return true
		}
	}
	return v.e.objects[o].gatherable && v.e.piecesWithin(o, n) == v.e.Objects[o].Needs
}

// Stored returns the bytes of an object that are at a node or below it: all, none, or those of some pieces.
func (v *View) Stored(n model.NodeID, o model.ObjectID) int64 {
	switch {
	case v.Holds(n, o):
		return v.Size(o)
	case v.e.objects[o].gatherable:
		return int64(float64(v.e.piecesWithin(o, n)) * v.e.Objects[o].PieceSize())
	}
	return 0
}

// Expects reports whether a copy of an object is on its way to a node or below it.
func (v *View) Expects(n model.NodeID, o model.ObjectID) bool {
	hosts, looked := v.e.Nodes[n].Hosts, 0
	for r := v.e.objects[o].replicas; r != nil; r = r.next {
		if r.incoming != nil && v.e.Within(r.node, n) {
			return true
		}
		looked++
		if r.indexed && looked > len(hosts) { // asking each node is now the shorter way
			awaits := func(at model.NodeID) bool {
				r := v.e.replica(o, at)
				return r != nil && r.incoming != nil
			}
			return awaits(n) || slices.ContainsFunc(hosts, awaits)
		}
	}
	return false
}

// Affinity returns the bytes of a task's input that are stored at a host's site or, without one, on the host.
func (v *View) Affinity(t model.TaskID, host model.NodeID) (bytes int64) {
	place := v.e.Place(host)
	for _, o := range v.Inputs(t) {
		bytes += v.Stored(place, o)
	}
	return bytes
}

// Missing returns the bytes of a task's input that are neither stored at that place nor on their way to it.
func (v *View) Missing(t model.TaskID, host model.NodeID) (bytes int64) {
	place := v.e.Place(host)
	for _, o := range v.Inputs(t) {
		if lacking := v.Size(o) - v.Stored(place, o); lacking > 0 && !v.Expects(place, o) {
			bytes += lacking
		}
	}
	return bytes
}

// Locality returns the locality that a task would have if it started on a host now.
func (v *View) Locality(t model.TaskID, host model.NodeID) model.Locality {
	v.known(t)
	return v.e.locality(v.e.inputs(t), host)
}

// Nearness returns how near to a node the nearest whole copy of an object is, or enough of its pieces are.
func (v *View) Nearness(o model.ObjectID, n model.NodeID) model.Locality { return v.e.nearness(o, n) }

// Source returns the copy that a site or a host would read now, or None. Of pieces, it is the farthest.
func (v *View) Source(o model.ObjectID, to model.NodeID) model.NodeID {
	from, _ := v.e.nearest(o, to)
	return from
}

// Sources appends to buf the nodes that a site or a host would read an object from now, all at once, and returns
// them with the bytes that each would send: one whole copy, several pieces, or nothing.
func (v *View) Sources(buf []model.NodeID, o model.ObjectID, to model.NodeID) (from []model.NodeID, each float64) {
	source := v.Source(o, to)
	switch {
	case source == model.None:
		return buf, 0
	case !v.e.objects[o].coded || v.HasCopy(source, o):
		return append(buf, source), v.e.objects[o].size
	}
	for _, p := range v.e.nearestPieces(o, model.None, to, &gathering{}) {
		buf = append(buf, p.node)
	}
	return buf, v.e.Objects[o].PieceSize()
}

// Room returns the bytes that a site or a host could take without evicting anything, and those that it
// could evict. They are those of its StorageOwner, and the first is +Inf if it has none.
func (v *View) Room(n model.NodeID) (free, evictable float64) {
	if s := v.e.nodes[n].store; s != nil {
		return s.room, s.evictable
	}
	return never, 0
}

// Flows returns how many transfers cross a limited link.
func (v *View) Flows(link model.LinkID) int { return v.e.net.Flows(link) }

// LinkLoad returns the bytes a second that cross a limited link.
func (v *View) LinkLoad(link model.LinkID) float64 { return v.e.net.Load(link) }

// Transfer is a transfer under way, as of now.
type Transfer struct {
	Object    model.ObjectID // None in a shuffle, and for a final output
	From, To  model.NodeID
	Purpose   trace.Purpose
	Remaining float64 // bytes
	Rate      float64 // 0 while it waits for its latency
}

// Transfers yields the transfers under way, in no set order but the same in every run.
func (v *View) Transfers(yield func(Transfer) bool) {
	for _, t := range v.e.transfers.items {
		if t.phase == over || t.phase == collecting {
			continue
		}
		seen := Transfer{Object: t.object, From: t.from, To: t.to, Purpose: t.purpose, Remaining: v.e.remaining(t)}
		if t.phase == flowing {
			seen.Rate, _ = v.e.net.Rate(t.flow)
		}
		if !yield(seen) {
			return
		}
	}
}
