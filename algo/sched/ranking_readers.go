package sched

import "localitylab/algo/model"

// Where storage is tight, an object with many readers comes and goes far more often than any of them starts. So only
// its best few readers are listed at a place that gains it, and the last of those stands for the rest. If a search gets
// that far while the object is still there, more are listed. Any task is thus listed, or stood for by way of the input
// that the place gained last, at a rank no worse than its own.

const (
	firstListed   = 4 // readers
	listedMore    = 4 // times as many in each further round
	leastUnlisted = 8 // times as many readers as are to be listed make it worth choosing among them
)

// standIn is the entry that stands for an object's unlisted readers at a place.
type standIn struct {
	entry  ranked
	listed int
}

// gained lists the readers of an object of which a place has come to have more.
func (r *ranking) gained(o model.ObjectID, place model.NodeID) {
	switch {
	case r.inUse != nil && !*r.inUse:
	case r.inputs.objects[o].lost:
		r.listReaders(o, place, firstListed)
	default:
		r.listAllReaders(o, place)
	}
}

func (r *ranking) listAllReaders(o model.ObjectID, place model.NodeID) {
	for _, t := range r.inputs.objects[o].readers {
		if r.eligible(t) {
			r.pushAt(place, r.entry(t, r.inputs.own(t, place)))
		}
	}
}

// listReaders lists the best of an object's readers, or all if they are not many more.
func (r *ranking) listReaders(o model.ObjectID, place model.NodeID, count int) {
	readers := r.inputs.objects[o].readers
	if len(readers) < count*leastUnlisted {
		delete(r.standIns, objectAt{o, place})
		r.listAllReaders(o, place)
		return
	}
	best := r.bestOf(readers, place, count)
	if len(best) == count {
		best[0].standsFor = o + 1
		r.standIns[objectAt{o, place}] = standIn{best[0], count}
	}
	for _, entry := range best {
		r.pushAt(place, entry)
	}
}

// bestOf returns the entries at a place of the best eligible tasks among some. The worst of them is first.
func (r *ranking) bestOf(tasks []model.TaskID, place model.NodeID, count int) []ranked {
	r.chosen = r.chosen[:0]
	bound := worst
	for _, t := range tasks {
		entry := r.entry(t, r.inputs.own(t, place))
		if !entry.before(bound) || !r.eligible(t) {
			continue
		}
		if len(r.chosen) == count {
			r.chosen.pop()
		}
		r.chosen.push(entry.reversed())
		if len(r.chosen) == count {
			bound = r.chosen[0].reversed()
		}
	}
	for i, entry := range r.chosen {
		r.chosen[i] = entry.reversed()
	}
	return r.chosen
}

// standing returns how many readers were listed along with an entry, or 0 if it stands for no others now.
func (r *ranking) standing(entry ranked, place model.NodeID) int {
	if entry.standsFor == 0 {
		return 0
	}
	o := entry.standsFor - 1
	if _, there := r.inputs.objects[o].find(place); there && r.standIns[objectAt{o, place}].entry == entry {
		return r.standIns[objectAt{o, place}].listed
	}
	return 0
}

// expand makes the top of a heap an ordinary entry, and lists more of the readers that it stood for.
func (r *ranking) expand(h heap, place model.NodeID) {
	top := h[0]
	h[0].standsFor = 0
	if listed := r.standing(top, place); listed > 0 {
		r.listReaders(top.standsFor-1, place, listed*listedMore)
	}
}
