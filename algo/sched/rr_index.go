package sched

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// ring is the running tasks in listed order, with the last followed by the first.
//
// A host with many slots may run nearly all of them, and pass over them at every turn. Once that has cost as much as
// a list of the others, the host gets such a list.
type ring struct {
	runningChanges
	passed map[model.NodeID]int            // by host: the tasks that its long searches passed over
	lists  map[model.NodeID][]model.TaskID // by host, in order: all that it can copy, and some that it could
}

// follow reads the events, if there are lists to keep up to date.
func (r *ring) follow(v *sim.View) {
	if !r.active {
		return
	}
	for event := range v.Events {
		r.runningChanges.follow(v, event)
	}
	if !r.active {
		r.passed, r.lists = nil, nil
	}
}

// next returns the first task from a place in the ring that a host can copy, or None. No task may be waiting.
func (r *ring) next(v *sim.View, host model.NodeID, from model.TaskID) model.TaskID {
	r.addPending()
	if _, listed := r.lists[host]; listed {
		return r.nextListed(v, host, from)
	}
	passed, found := 0, model.TaskID(model.None)
	for found == model.None && passed < v.RunningCount() {
		t := v.NextRunning(from)
		if t == model.None {
			t = v.NextRunning(0)
		}
		if canCopyOn(v, t, host) {
			found = t
		} else {
			from, passed = t+1, passed+1
		}
	}
	if passed >= longSearch {
		r.charge(v, host, passed)
	}
	return found
}

func canCopyOn(v *sim.View, t model.TaskID, host model.NodeID) bool {
	return v.CanCopy(t) && !v.RunsOn(t, host)
}

func (r *ring) charge(v *sim.View, host model.NodeID, passed int) {
	if !r.active {
		r.restart()
		r.passed, r.lists = map[model.NodeID]int{}, map[model.NodeID][]model.TaskID{}
	}
	r.passed[host] += passed
	if r.passed[host] >= v.RunningCount() {
		r.lists[host] = slices.Collect(v.Running)
	}
}

func (r *ring) addPending() {
	for _, t := range r.pending {
		for host, list := range r.lists {
			if at, known := slices.BinarySearch(list, t); !known {
				r.lists[host] = slices.Insert(list, at, t)
			}
		}
	}
	r.pending = r.pending[:0]
}

// nextListed is next for a host with a list. It drops from the list what it passes over.
func (r *ring) nextListed(v *sim.View, host model.NodeID, from model.TaskID) model.TaskID {
	for _, start := range [...]model.TaskID{from, 0} {
		list := r.lists[host]
		first, _ := slices.BinarySearch(list, start)
		end := first
		for end < len(list) && !canCopyOn(v, list[end], host) {
			end++
		}
		list = slices.Delete(list, first, end)
		r.lists[host] = list
		if first < len(list) {
			return list[first]
		}
	}
	return model.None
}
