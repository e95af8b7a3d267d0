package sched

import (
	"slices"

	"localitylab/algo/model"
)

// updateReaders changes the bytes at a place of each current reader of an object.
func (x *inputIndex) updateReaders(o model.ObjectID, place model.NodeID, change int64) {
	x.columns[place].add(x.objects[o].readers, change, len(x.tasks))
	if change > 0 {
		for _, r := range x.rankings {
			r.gained(o, place)
		}
	}
}

// retireReaders now and then sets aside the readers of an ordinary object that are no longer tracked.
func (x *inputIndex) retireReaders(o model.ObjectID) {
	const every = 16 // visits: to ask who is tracked costs several of them
	object := &x.objects[o]
	object.visits++
	if object.visits%every != 0 {
		return
	}
	retired := x.retired[o]
	before := len(retired)
	object.readers = slices.DeleteFunc(object.readers, func(t model.TaskID) bool {
		if x.tracks(t) {
			return false
		}
		retired, x.tasks[t].retired = append(retired, t), true
		return true
	})
	if len(retired) == before {
		return
	}
	x.retired[o] = retired
	for _, s := range object.places {
		x.columns[s.place].add(retired[before:], -s.bytes, len(x.tasks))
	}
}

// recall makes a task a current reader again wherever it was retired.
func (x *inputIndex) recall(t model.TaskID) {
	if !x.tasks[t].retired {
		return
	}
	x.tasks[t].retired = false
	for _, o := range x.v.Inputs(t) {
		object, retired := &x.objects[o], x.retired[o]
		i := slices.Index(retired, t)
		if i < 0 {
			continue
		}
		for _, s := range object.places {
			x.columns[s.place].add(retired[i:i+1], s.bytes, len(x.tasks))
		}
		object.readers, x.retired[o] = append(object.readers, t), slices.Delete(retired, i, i+1)
	}
}
