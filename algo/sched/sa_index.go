package sched

import (
	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// slotsByAffinity finds the free slot whose place has the largest affinity to any waiting task.
type slotsByAffinity struct {
	v       *sim.View
	waiting *ranking  // by negated affinity
	offers  [][]offer // by place: its free hosts, in the order of their next offers
	// places has an entry for each place with a free slot. Its affinity may be out of date, but is never too low.
	places heap
}

// offer is a free host's next turn. The engine offers one slot of each host in each round.
type offer struct {
	round int32
	host  model.NodeID
}

func newSlotsByAffinity(v *sim.View, waiting *ranking) *slotsByAffinity {
	return &slotsByAffinity{v: v, waiting: waiting, offers: make([][]offer, len(v.Topology().Nodes))}
}

// bestFirst yields the host of the best free slot while its affinity is positive. The caller must fill that slot.
func (s *slotsByAffinity) bestFirst(yield func(model.NodeID) bool) {
	s.listFreeHosts()
	for len(s.places) > 0 && s.places[0].major < 0 {
		host := model.NodeID(s.places[0].id)
		place := s.v.Topology().Place(host)
		if current := s.entry(place); current != s.places[0] {
			s.places.replaceTop(current)
			continue
		}
		if !yield(host) {
			return
		}
		s.advance(place)
	}
}

func (s *slotsByAffinity) listFreeHosts() {
	topology := s.v.Topology()
	for _, old := range s.places {
		place := topology.Place(model.NodeID(old.id))
		s.offers[place] = s.offers[place][:0]
	}
	s.places = s.places[:0]
	for host := range s.v.FreeHosts {
		place := topology.Place(host)
		s.offers[place] = append(s.offers[place], offer{host: host})
		if len(s.offers[place]) == 1 {
			s.places.push(s.entry(place))
		}
	}
}

// advance moves the best place on to its next free slot, or drops it if it has none.
func (s *slotsByAffinity) advance(place model.NodeID) {
	offers := s.offers[place]
	taken := offers[0]
	switch {
	case s.v.FreeSlots(taken.host) > 0:
		s.offers[place] = append(offers[1:], offer{taken.round + 1, taken.host})
	case len(offers) > 1:
		s.offers[place] = offers[1:]
	default:
		s.offers[place] = offers[:0]
		s.places.pop()
		return
	}
	s.places.replaceTop(s.entry(place))
}

// entry ranks a place by its largest affinity, negated, then by the round and the host of its next offer.
func (s *slotsByAffinity) entry(place model.NodeID) ranked {
	var affinity int64
	if best := s.waiting.best(search{place: place, count: 1}); len(best) > 0 {
		affinity = s.waiting.inputs.commonBytes[place] - best[0].major
	}
	next := s.offers[place][0]
	return ranked{rank: rank{major: -affinity, minor: int64(next.round)}, id: int32(next.host)}
}
