package sim

import (
	"localitylab/algo/model"
)

// fewHolders is how many holders an object lists in place. HDFS keeps three copies of a block by default.
const fewHolders = 3

// object is packed so that reading an input touches one line of the processor's cache.
type object struct {
	size     float64
	replicas *replica // the head of a list
	// The holders are the nodes, up or down, with a whole copy: the starting ones, then the others by age.
	// They are few[:holderCount] if they fit there, and else in the engine's manyHolders.
	few         [fewHolders]model.NodeID
	holderCount uint8 // the number of holders, counted no further than fewHolders+1
	unavailable bool  // it cannot be read now: it is lost, or not yet made
	coded       bool  // it started in pieces
	gatherable  bool  // it is coded, and enough of its pieces are up
}

// placeObjects reports whether some object starts unavailable.
func (e *engine) placeObjects() (anyLost bool) {
	e.objects = make([]object, len(e.Objects))
	for o := range e.Objects {
		e.placeObject(model.ObjectID(o))
		anyLost = anyLost || e.objects[o].unavailable
	}
	return anyLost
}

func (e *engine) placeObject(o model.ObjectID) {
	state, spec := &e.objects[o], &e.Objects[o]
	state.size = float64(spec.Size)
	state.unavailable = len(spec.At) < int(spec.Needs)
	if spec.InPieces() {
		state.coded = true
		state.gatherable = !state.unavailable
		e.placePieces(o)
	} else {
		for _, n := range spec.At {
			e.addHolder(o, n)
		}
	}
	if e.limitsStorage {
		for _, n := range spec.At {
			e.takeRoom(e.ownStore(n), spec.PieceSize())
		}
	}
}

// holders returns the nodes, up or down, that have a whole copy of an object.
func (e *engine) holders(o model.ObjectID) []model.NodeID {
	state := &e.objects[o]
	if state.holderCount > fewHolders {
		return e.manyHolders[o]
	}
	return state.few[:state.holderCount]
}

func (e *engine) addHolder(o model.ObjectID, n model.NodeID) {
	state := &e.objects[o]
	switch {
	case state.holderCount < fewHolders:
		state.few[state.holderCount] = n
		state.holderCount++
	case state.holderCount == fewHolders:
		if e.manyHolders == nil {
			e.manyHolders = make([][]model.NodeID, len(e.objects))
		}
		e.manyHolders[o] = append(append(e.manyHolders[o][:0], state.few[:]...), n)
		state.holderCount++
	default:
		e.manyHolders[o] = append(e.manyHolders[o], n)
		e.indexes[o].add(&e.Topology, n)
	}
}

func (e *engine) removeHolder(o model.ObjectID, n model.NodeID) {
	if e.outages != nil {
		e.outages.witness[o] = model.None
	}
	holders := without(e.holders(o), n)
	if len(holders) >= scannedHolders {
		e.indexes[o].remove(&e.Topology, n)
	}
	if len(holders) == scannedHolders {
		delete(e.indexes, o)
	}
	if len(holders) > fewHolders {
		e.manyHolders[o] = holders
		return
	}
	state := &e.objects[o]
	copy(state.few[:], holders)
	state.holderCount = uint8(len(holders))
}
