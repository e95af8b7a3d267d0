package sim

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// object is packed so that reading an input touches one line of the processor's cache.
type object struct {
	size     float64
	replicas *replica
	// The nodes with a complete copy, up or not, are the starting ones and then the others by age.
	// They are in few while they fit. From then on count is crowded, and they are in the engine's crowds[few[0]].
	few    [3]model.NodeID
	count  uint8 // of few
	lost   bool  // no copy can be read now
	broken bool  // too few of its erasure-coded pieces are up
}

const crowded = 255

// replica is a copy that the run is making, or has made where storage is limited.
type replica struct {
	object model.ObjectID
	node   model.NodeID
	// pins counts the reasons why it may not be evicted: attempts that use it, transfers from it, and its own arrival.
	pins         int32
	id           int32 // in the pool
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
			e.nodes[i].store, e.limitsStorage = s, true
		}
	}
	e.objects = make([]object, len(e.Objects))
	anyLost := false
	for o := range e.Objects {
		spec := &e.Objects[o]
		e.objects[o].size = float64(spec.Size)
		for _, n := range spec.At {
			e.addHolder(&e.objects[o], n)
			if s := e.nodes[n].store; s != nil {
				s.room -= float64(spec.Size) / float64(spec.Needs)
			}
		}
		if len(spec.At) < int(spec.Needs) {
			e.objects[o].lost, e.objects[o].broken, anyLost = true, true, true
		}
	}
	if anyLost || len(e.Failures) > 0 {
		e.missing = make([]int32, len(e.Tasks))
	}
	for t := 0; anyLost && t < len(e.Tasks); t++ {
		for _, o := range e.Tasks[t].Inputs {
			if e.objects[o].lost {
				e.missing[t]++
				e.tasks[t].lacking = true
			}
		}
	}
}

// holders returns the nodes that an object could be read from if they were up.
func (e *engine) holders(o model.ObjectID) []model.NodeID {
	state := &e.objects[o]
	var holders []model.NodeID
	if state.count == crowded {
		holders = e.crowds[state.few[0]]
	} else {
		holders = state.few[:state.count]
	}
	if state.broken {
		return holders[len(e.Objects[o].At):]
	}
	return holders
}

func (e *engine) addHolder(state *object, n model.NodeID) {
	switch {
	case state.count == crowded:
		e.crowds[state.few[0]] = append(e.crowds[state.few[0]], n)
	case int(state.count) < len(state.few):
		state.few[state.count] = n
		state.count++
	default:
		e.crowds = append(e.crowds, append(state.few[:], n))
		state.count, state.few[0] = crowded, model.NodeID(len(e.crowds)-1)
	}
}

// removeHolder takes out a node's last entry, which leaves it any piece of the object that it started with.
func (e *engine) removeHolder(state *object, n model.NodeID) {
	without := func(holders []model.NodeID) []model.NodeID {
		i := len(holders) - 1
		for holders[i] != n {
			i--
		}
		return slices.Delete(holders, i, i+1)
	}
	if state.count == crowded {
		e.crowds[state.few[0]] = without(e.crowds[state.few[0]])
	} else {
		state.count = uint8(len(without(state.few[:state.count])))
	}
}

// replica returns an object's replica at a node, or nil.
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
	return s == nil || s.room+s.evictable >= e.objects[o].size
}

// reserve makes room for a copy, evicting the least recently used. If that would not be enough, it
// evicts nothing and returns nil.
func (e *engine) reserve(o model.ObjectID, at model.NodeID) *replica {
	if !e.fits(o, at) {
		return nil
	}
	if s := e.nodes[at].store; s != nil {
		size := e.objects[o].size
		for s.room < size && s.unused.newer != &s.unused {
			e.evict(s.unused.newer)
		}
		s.room -= size
	}
	r, id := e.replicas.take()
	r.id = id
	r.object, r.node, r.pins = o, at, 1
	r.next, e.objects[o].replicas = e.objects[o].replicas, r
	return r
}

// commit makes a reserved replica a copy that can be read.
func (e *engine) commit(r *replica) {
	e.addHolder(&e.objects[r.object], r.node)
	r.incoming = nil
	if e.nodes[r.node].store == nil {
		e.unlink(r)
	} else {
		e.unpin(r)
	}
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
	e.removeHolder(&e.objects[r.object], r.node)
	if e.trace != nil {
		e.trace.Copies[r.traced].Until = e.now
	}
	e.discard(r)
	if e.outages != nil {
		e.recheck(r.object)
	}
	e.replicas.release(r.id)
}

// unlink takes a replica off its object's list. Where storage is unlimited nothing pins it, so it can be used again.
func (e *engine) unlink(r *replica) {
	at := &e.objects[r.object].replicas
	for *at != r {
		at = &(*at).next
	}
	*at, r.incoming = r.next, nil
	if e.nodes[r.node].store == nil {
		e.replicas.release(r.id)
	}
}

// discard forgets a pinned replica and frees its room. The pin is never taken off.
func (e *engine) discard(r *replica) {
	e.unlink(r)
	if s := e.nodes[r.node].store; s != nil {
		s.room += e.objects[r.object].size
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
		e.nodes[r.node].store.evictable -= e.objects[r.object].size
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
		s.evictable += e.objects[r.object].size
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
		for _, o := range e.inputs(a.task) {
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
