package sim

import (
	"iter"

	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// ObjectName returns an object's id in the scenario.
func (v *View) ObjectName(o model.ObjectID) string { return v.e.Objects[o].Name }

// Size returns an object's size in bytes.
func (v *View) Size(o model.ObjectID) int64 { return int64(v.e.objects[o].size) }

// Holders yields the sites and hosts that an object can be read from now: the starting ones, then by age.
func (v *View) Holders(o model.ObjectID) iter.Seq[model.NodeID] {
	return func(yield func(model.NodeID) bool) {
		for _, n := range v.e.holders(o) {
			if v.e.up(n) && !yield(n) {
				return
			}
		}
	}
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

// Holds reports whether a complete copy of an object is at a node or below it.
func (v *View) Holds(n model.NodeID, o model.ObjectID) bool {
	for _, holder := range v.e.holders(o) {
		if v.e.Within(holder, n) && v.e.up(holder) {
			return true
		}
	}
	return false
}

// Expects reports whether a copy of an object is on its way to a node or below it.
func (v *View) Expects(n model.NodeID, o model.ObjectID) bool {
	for to := range v.Destinations(o) {
		if v.e.Within(to, n) {
			return true
		}
	}
	return false
}

// Affinity returns the bytes of a task's input that are stored at a host's site or, without one, on the host.
func (v *View) Affinity(t model.TaskID, host model.NodeID) (bytes int64) {
	place := v.e.Place(host)
	for _, o := range v.Inputs(t) {
		if v.Holds(place, o) {
			bytes += v.Size(o)
		}
	}
	return bytes
}

// Missing returns the bytes of a task's input that are neither stored at that place nor on their way to it.
func (v *View) Missing(t model.TaskID, host model.NodeID) (bytes int64) {
	place := v.e.Place(host)
	for _, o := range v.Inputs(t) {
		if !v.Holds(place, o) && !v.Expects(place, o) {
			bytes += v.Size(o)
		}
	}
	return bytes
}

// Locality returns the locality that a task would have if it started on a host now.
func (v *View) Locality(t model.TaskID, host model.NodeID) model.Locality {
	v.known(t)
	return v.e.locality(t, host)
}

// Nearness returns how near to a node the nearest complete copy of an object is.
func (v *View) Nearness(o model.ObjectID, n model.NodeID) model.Locality { return v.e.nearness(o, n) }

// Source returns the copy that a site or a host would read now, or None.
func (v *View) Source(o model.ObjectID, to model.NodeID) model.NodeID {
	from, _ := v.e.nearest(o, to)
	return from
}

// Room returns the bytes that a site or a host could take without evicting anything, and those that it
// could evict. The first is +Inf when its storage is unlimited.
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
	Object    model.ObjectID // None in a shuffle
	From, To  model.NodeID
	Purpose   trace.Purpose
	Remaining float64 // bytes
	Rate      float64 // 0 while it waits for its latency
}

// Transfers yields the transfers under way, in no set order but the same in every run.
func (v *View) Transfers(yield func(Transfer) bool) {
	for _, t := range v.e.transfers.items {
		if t.phase == over {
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
