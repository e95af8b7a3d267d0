package sched

import (
	"math"
	"slices"

	"localitylab/algo/model"
)

// rank orders candidates: the least major first, then the least minor.
type rank struct{ major, minor int64 }

// ranked is a task, or a node, with its rank. Ties go to the first listed.
type ranked struct {
	rank
	id        int32
	standsFor model.ObjectID // in a ranking: an object plus one, if the entry also stands for its other readers
}

// worst comes after every other entry.
var worst = ranked{rank: rank{major: math.MaxInt64}}

// reversed returns an entry whose order among reversed ones is the opposite.
func (a ranked) reversed() ranked { return ranked{rank: rank{-a.major, -a.minor}, id: -a.id} }

func (a ranked) before(b ranked) bool {
	if a.major != b.major {
		return a.major < b.major
	}
	if a.minor != b.minor {
		return a.minor < b.minor
	}
	return a.id < b.id
}

// heap keeps its best entry at index 0. Entries are not updated or removed when things change;
// whoever reads the top checks whether it still holds.
type heap []ranked

// arity is how many children an entry has. Large heaps cost a miss of the processor's cache for each level.
const arity = 4

func (h *heap) push(entry ranked) {
	if len(*h) == cap(*h) {
		*h = slices.Grow(*h, len(*h)) // doubling copies far less than append does
	}
	*h = append(*h, entry)
	s, at := *h, len(*h)-1
	for at > 0 && entry.before(s[(at-1)/arity]) {
		s[at], at = s[(at-1)/arity], (at-1)/arity
	}
	s[at] = entry
}

func (h *heap) pop() ranked {
	s := *h
	top, last := s[0], s[len(s)-1]
	*h = s[:len(s)-1]
	if len(s) > 1 {
		h.replaceTop(last)
	}
	return top
}

func (h *heap) replaceTop(entry ranked) { h.sink(0, entry) }

// arrange makes a heap of entries in any order.
func (h *heap) arrange() {
	for at := (len(*h)+arity-2)/arity - 1; at >= 0; at-- {
		h.sink(at, (*h)[at])
	}
}

// sink puts an entry in the place of another, or as far below it as it belongs.
func (h *heap) sink(at int, entry ranked) {
	s := *h
	for first := arity*at + 1; first < len(s); first = arity*at + 1 {
		child := first
		for other := first + 1; other < min(first+arity, len(s)); other++ {
			if s[other].before(s[child]) {
				child = other
			}
		}
		if !s[child].before(entry) {
			break
		}
		s[at], at = s[child], child
	}
	s[at] = entry
}

// queue holds tasks in listed order. Most come in that order, and cost no sorting.
type queue struct {
	inOrder []model.TaskID
	others  heap
}

func (q *queue) add(t model.TaskID) {
	if last := len(q.inOrder) - 1; last < 0 || q.inOrder[last] < t {
		q.inOrder = append(q.inOrder, t)
	} else if q.inOrder[last] != t {
		q.others.push(ranked{id: int32(t)})
	}
}

// first returns the first task that is still wanted, or None, and forgets those before it.
func (q *queue) first(wanted func(model.TaskID) bool) model.TaskID {
	for len(q.inOrder) > 0 && !wanted(q.inOrder[0]) {
		q.inOrder = q.inOrder[1:]
	}
	for len(q.others) > 0 && !wanted(model.TaskID(q.others[0].id)) {
		q.others.pop()
	}
	first := model.TaskID(model.None)
	if len(q.others) > 0 {
		first = model.TaskID(q.others[0].id)
	}
	if len(q.inOrder) > 0 && (first == model.None || q.inOrder[0] < first) {
		first = q.inOrder[0]
	}
	return first
}
