package sched

import (
	"slices"
	"sort"

	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// inputIndex knows how many bytes of each task's input are at each place: a site, or a host outside any.
// When a copy comes or goes, only that object's readers are visited. An object that every task reads
// favours none of them, so it is kept as one figure for each place, and one-many costs no more than other patterns.
type inputIndex struct {
	v *sim.View
	// countArriving makes bytes that are on their way count as being there.
	countArriving bool
	// tracks says which tasks to keep up to date. One that comes to be tracked again must be admitted again.
	tracks  func(model.TaskID) bool
	objects []indexedObject
	tasks   []indexedTask
	columns []column                          // by place: see own
	retired map[model.ObjectID][]model.TaskID // the readers that were set aside, being no longer tracked
	// first has, by task, some of its shares at hosts as they were when it came. The columns leave those out: most
	// never change, and are found sooner here. It is nil until there is one.
	first       [][fewPlaces]share
	common      []model.ObjectID // read by every task so far
	commonBytes []int64          // by place: the bytes of common objects there
	started     bool             // the first tasks have come
	rankings    []*ranking
	found       []share        // what shares returns
	arrivals    []model.TaskID // scratch
	sums        []int64        // scratch, by place
}

// fewPlaces is as many as have a block under HDFS.
const fewPlaces = 3

type indexedObject struct {
	seen, common bool
	lost         bool           // some place has had it and lost it
	visits       uint8          // to its readers, counted round
	places       []share        // in order of place
	readers      []model.TaskID // the current ones, which include all that are tracked
}

type indexedTask struct {
	seen    bool
	retired bool  // as a reader of some object
	total   int64 // bytes of input
}

// share is a number of bytes at a place.
type share struct {
	place model.NodeID
	bytes int64
}

func newInputIndex(v *sim.View, countArriving bool, tracks func(model.TaskID) bool) *inputIndex {
	tasks, objects, _ := v.Capacity()
	nodes := len(v.Topology().Nodes)
	return &inputIndex{
		v: v, countArriving: countArriving, tracks: tracks,
		objects: make([]indexedObject, objects), tasks: make([]indexedTask, tasks),
		columns: make([]column, nodes), retired: map[model.ObjectID][]model.TaskID{},
		commonBytes: make([]int64, nodes), sums: make([]int64, nodes),
	}
}

func unfinished(v *sim.View) func(model.TaskID) bool {
	return func(t model.TaskID) bool { return !v.IsDone(t) }
}

// stored returns the bytes of a task's input that are at a place.
func (x *inputIndex) stored(t model.TaskID, place model.NodeID) int64 {
	return x.commonBytes[place] + x.own(t, place)
}

// total returns the bytes of a task's input.
func (x *inputIndex) total(t model.TaskID) int64 { return x.tasks[t].total }

// missing returns the bytes of a task's input that are not at a place.
func (x *inputIndex) missing(t model.TaskID, place model.NodeID) int64 {
	return x.tasks[t].total - x.stored(t, place)
}

// own is stored without the common objects, and without those of which the task is a retired reader.
func (x *inputIndex) own(t model.TaskID, place model.NodeID) int64 {
	bytes := x.columns[place].get(t)
	if x.first != nil {
		for _, s := range &x.first[t] {
			if s.place == place {
				bytes += s.bytes
			}
		}
	}
	return bytes
}

// follow reads the view's events, showing each to also. It returns the tasks that began to wait, and
// whether any place gained a copy.
func (x *inputIndex) follow(also func(sim.Event)) (arrivals []model.TaskID, gained bool) {
	x.arrivals = x.arrivals[:0]
	for event := range x.v.Events {
		switch event.Kind {
		case sim.TaskWaiting:
			x.arrivals = append(x.arrivals, event.Task)
		case sim.CopyAdded, sim.CopyGone, sim.CopyComing:
			if place := x.v.Topology().Place(event.Node); x.objects[event.Object].seen {
				gained = x.update(event.Object, place) || gained
			}
		}
		also(event)
	}
	x.admit(x.arrivals)
	return x.arrivals, gained
}

// admit takes in tasks that have begun to wait, for the first time or again.
func (x *inputIndex) admit(tasks []model.TaskID) {
	if len(tasks) == 0 {
		return
	}
	if !x.started {
		x.started, x.common = true, slices.Clone(x.v.Inputs(tasks[0]))
		for _, o := range x.common {
			x.objects[o].common = true
		}
	}
	for i, t := range tasks {
		x.report(i, len(tasks))
		x.keepCommon(x.v.Inputs(t))
	}
	for i, t := range tasks {
		x.report(i, len(tasks))
		shares := x.register(t)
		for _, r := range x.rankings {
			if r.takes(t) {
				r.addWith(t, shares)
			}
		}
	}
}

// report lets the caller show progress or cancel the run.
func (x *inputIndex) report(done, total int) {
	const reportEvery = 1024 // tasks: often enough to cancel promptly
	if (done+1)%reportEvery == 0 {
		x.v.Report("ranking tasks", done, total)
	}
}

// keepCommon makes ordinary each common object that is not among a task's inputs.
func (x *inputIndex) keepCommon(inputs []model.ObjectID) {
	if len(x.common) == 0 || len(inputs) >= len(x.common) && slices.Equal(inputs[:len(x.common)], x.common) {
		return
	}
	read := make(map[model.ObjectID]bool, len(inputs))
	for _, o := range inputs {
		read[o] = true
	}
	x.common = slices.DeleteFunc(x.common, func(o model.ObjectID) bool {
		if read[o] {
			return false
		}
		x.objects[o].common = false
		for _, s := range x.objects[o].places {
			x.commonBytes[s.place] -= s.bytes
			x.updateReaders(o, s.place, s.bytes)
		}
		return true
	})
}

// register makes a task a current reader of all its inputs, and returns its shares.
func (x *inputIndex) register(t model.TaskID) []share {
	task := &x.tasks[t]
	if task.seen {
		x.recall(t)
		return x.shares(t)
	}
	task.seen = true
	for _, o := range x.v.Inputs(t) {
		if !x.objects[o].seen {
			x.locate(o)
		}
		x.objects[o].readers = append(x.objects[o].readers, t)
		task.total += x.v.Size(o)
	}
	shares := x.shares(t)
	for i, s := range shares {
		if i >= fewPlaces || x.v.Topology().Nodes[s.place].Kind != model.Host {
			x.columns[s.place].add([]model.TaskID{t}, s.bytes, len(x.tasks))
			continue
		}
		if x.first == nil {
			x.first = make([][fewPlaces]share, len(x.tasks))
		}
		x.first[t][i] = s
	}
	return shares
}

// shares returns a task's bytes at each place that has some, excluding common objects. They are good until the next
// call.
func (x *inputIndex) shares(t model.TaskID) []share {
	x.found = x.found[:0]
	for _, o := range x.v.Inputs(t) {
		if x.objects[o].common {
			continue
		}
		for _, s := range x.objects[o].places {
			if x.sums[s.place] == 0 {
				x.found = append(x.found, s)
			}
			x.sums[s.place] += s.bytes
		}
	}
	for i := range x.found {
		s := &x.found[i]
		s.bytes, x.sums[s.place] = x.sums[s.place], 0
	}
	return x.found
}

func (x *inputIndex) locate(o model.ObjectID) {
	x.objects[o].seen = true
	for n := range x.v.Holders(o) {
		place, bytes := x.v.Topology().Place(n), x.v.Size(o)
		if x.v.Needs(o) > 1 {
			bytes = x.v.Stored(place, o)
		}
		x.set(o, place, bytes)
	}
	if x.countArriving {
		for n := range x.v.Destinations(o) {
			x.set(o, x.v.Topology().Place(n), x.v.Size(o))
		}
	}
}

// update looks at how much of an object a place has, and reports whether that has grown.
func (x *inputIndex) update(o model.ObjectID, place model.NodeID) bool {
	bytes := x.v.Stored(place, o)
	if x.countArriving && bytes < x.v.Size(o) && x.v.Expects(place, o) {
		bytes = x.v.Size(o)
	}
	return x.set(o, place, bytes) > 0
}

// set notes the bytes of an object that a place has, and returns the change.
func (x *inputIndex) set(o model.ObjectID, place model.NodeID, bytes int64) (change int64) {
	object := &x.objects[o]
	i, known := object.find(place)
	change = bytes
	if known {
		change -= object.places[i].bytes
	}
	switch {
	case change == 0 || len(x.v.Topology().Nodes[place].Hosts) == 0:
		return 0
	case object.places == nil && x.v.Topology().Nodes[place].Kind == model.Host:
		object.places = append(make([]share, 0, fewPlaces), share{place, bytes})
	case !known:
		object.places = append(object.places, share{})
		copy(object.places[i+1:], object.places[i:])
		object.places[i] = share{place, bytes}
	case bytes == 0:
		object.places, object.lost = slices.Delete(object.places, i, i+1), true
	default:
		object.places[i].bytes = bytes
	}
	if object.common {
		x.commonBytes[place] += change
	} else {
		x.updateReaders(o, place, change)
		x.retireReaders(o)
	}
	return change
}

// find returns where a place is among an object's, or where it belongs.
func (o *indexedObject) find(place model.NodeID) (at int, known bool) {
	at = sort.Search(len(o.places), func(i int) bool { return o.places[i].place >= place })
	return at, at < len(o.places) && o.places[at].place == place
}
