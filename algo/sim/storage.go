package sim

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/trace"
)

type object struct {
	// holders lists the nodes with a complete copy, up or not: those it started on, then by age.
	// It is nil for as long as those are the starting ones.
	holders  []model.NodeID
	replicas *replica
	lost     bool // no copy can be read now
	broken   bool // too few of its erasure-coded pieces are up
}

// replica is a copy that the run made, or is making.
type replica struct {
	object model.ObjectID
	node   model.NodeID
	// pins counts the reasons why it may not be evicted: attempts that use it, transfers from it, and its own arrival.
	pins         int32
	traced       int32
	next         *replica  // of the same object
	incoming     *transfer // nil once it is complete
	older, newer *replica  // in its store's list, while it is not pinned
}

// store is the limited storage of a site or a host.
type store struct {
	room      float64 // negative if the starting copies alone overfill it
	evictable float64
	unused    replica // the head of a ring: its newer is the least recently used replica
}

func (e *engine) placeObjects() {
	for i := range e.Nodes {
		if limit := e.Nodes[i].Storage; limit != never {
			s := &store{room: limit}
			s.unused.older, s.unused.newer = &s.unused, &s.unused
			e.nodes[i].store = s
		}
	}
	e.objects = make([]object, len(e.Objects))
	anyLost := false
	for o := range e.Objects {
		spec := &e.Objects[o]
		for _, n := range spec.At {
			if s := e.nodes[n].store; s != nil {
				s.room -= float64(spec.Size) / float64(spec.Needs)
			}
		}
		if len(spec.At) < int(spec.Needs) {
			e.objects[o].lost, e.objects[o].broken, anyLost = true, true, true
		}
	}
	for t := 0; anyLost && t < len(e.Tasks); t++ {
		for _, o := range e.Tasks[t].Inputs {
			if e.objects[o].lost {
				e.tasks[t].missing++
			}
		}
	}
}

// holders returns the nodes that an object could be read from if they were up.
func (e *engine) holders(o model.ObjectID) []model.NodeID {
	state := &e.objects[o]
	holders := state.holders
	if holders == nil {
		holders = e.Objects[o].At
	}
	if state.broken {
		return holders[len(e.Objects[o].At):]
	}
	return holders
}

// replica returns the copy of an object that the run has made or is making at a node, or nil.
func (e *engine) replica(o model.ObjectID, at model.NodeID) *replica {
	r := e.objects[o].replicas
	for r != nil && r.node != at {
		r = r.next
	}
	return r
}

// fits reports whether a node has room for an object, or could make it.
func (e *engine) fits(o model.ObjectID, at model.NodeID) bool {
	s := e.nodes[at].store
	return s == nil || s.room+s.evictable >= float64(e.Objects[o].Size)
}

// reserve makes room for a copy, evicting the least recently used. If that would not be enough, it
// evicts nothing and returns nil.
func (e *engine) reserve(o model.ObjectID, at model.NodeID) *replica {
	if !e.fits(o, at) {
		return nil
	}
	if s := e.nodes[at].store; s != nil {
		size := float64(e.Objects[o].Size)
		for s.room < size && s.unused.newer != &s.unused {
			e.evict(s.unused.newer)
		}
		s.room -= size
	}
	if len(e.replicas) == 0 {
		e.replicas = make([]replica, 256)
	}
	r := &e.replicas[0]
	e.replicas = e.replicas[1:]
	r.object, r.node, r.pins = o, at, 1
	r.next, e.objects[o].replicas = e.objects[o].replicas, r
	return r
}

// commit makes a reserved replica a copy that can be read.
func (e *engine) commit(r *replica) {
	state := &e.objects[r.object]
	if state.holders == nil {
		state.holders = slices.Clip(e.Objects[r.object].At)
	}
	state.holders = append(state.holders, r.node)
	r.incoming = nil
	e.unpin(r)
	if e.trace != nil {
		r.traced = int32(len(e.trace.Copies))
		e.trace.Copies = append(e.trace.Copies, trace.Copy{Object: r.object, At: r.node, Since: e.now, Until: never})
	}
	if e.outages != nil {
		e.outages.held[r.node] = append(e.outages.held[r.node], r.object)
		e.recheck(r.object)
	}
	e.emit(Event{Kind: CopyAdded, Object: r.object, Node: r.node})
}

func (e *engine) evict(r *replica) {
	e.pin(r)
	state := &e.objects[r.object]
	i := slices.Index(state.holders, r.node)
	state.holders = slices.Delete(state.holders, i, i+1)
	if e.trace != nil {
		e.trace.Copies[r.traced].Until = e.now
	}
	e.discard(r)
	if e.outages != nil {
		e.recheck(r.object)
	}
}

// discard forgets a pinned replica and frees its room. The pin is never taken off.
func (e *engine) discard(r *replica) {
	at := &e.objects[r.object].replicas
	for *at != r {
		at = &(*at).next
	}
	*at = r.next
	if s := e.nodes[r.node].store; s != nil {
		s.room += float64(e.Objects[r.object].Size)
	}
	e.emit(Event{Kind: CopyGone, Object: r.object, Node: r.node})
}

// pin and unpin accept nil, which stands for a starting copy: those never go.
func (e *engine) pin(r *replica) {
	if r == nil {
		return
	}
	if r.pins++; r.older != nil {
		r.older.newer, r.newer.older = r.newer, r.older
		r.older, r.newer = nil, nil
		e.nodes[r.node].store.evictable -= float64(e.Objects[r.object].Size)
	}
}

func (e *engine) unpin(r *replica) {
	if r == nil {
		return
	}
	r.pins--
	if s := e.nodes[r.node].store; s != nil && r.pins == 0 {
		r.older, r.newer = s.unused.older, &s.unused
		r.older.newer, s.unused.older = r, r
		s.evictable += float64(e.Objects[r.object].Size)
	}
}

// pin keeps a replica for as long as the attempt runs.
func (a *attempt) pin(e *engine, r *replica) {
	if r != nil && e.nodes[r.node].store != nil {
		e.pin(r)
		a.pins = append(a.pins, r)
	}
}

// pinInputs keeps what is at hand when an attempt starts, so that staging one input cannot evict another.
func (e *engine) pinInputs(a *attempt) {
	for _, at := range [...]model.NodeID{a.host, e.Nodes[a.host].Site} {
		if at == model.None || e.nodes[at].store == nil {
			continue
		}
		for _, o := range e.Tasks[a.task].Inputs {
			a.pin(e, e.replica(o, at))
		}
	}
}

func (e *engine) unpinInputs(a *attempt) {
	for _, r := range a.pins {
		e.unpin(r)
	}
	a.pins = a.pins[:0]
}
