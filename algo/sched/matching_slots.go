package sched

import (
	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
	"localitylab/algo/sim"
)

// freeSlots counts the free slots at or below each node. It looks only at the hosts that may have changed.
type freeSlots struct {
	v     *sim.View
	nodes []model.Node
	core  model.NodeID // one past the topology's nodes

	under     []int // by node, the core included
	nodeCount int   // of those with any, excluding the core
	hosts     bitset.Set[model.NodeID]
	suspects  bitset.Set[model.NodeID] // hosts whose count may be out of date

	hadAny  []bool         // by node: whether it had a free slot at the latest update
	crossed []model.NodeID // those whose count has been 0 and above 0 since then
	flipped []model.NodeID // what update returns

	// roomiest has, for each node above the hosts that has been asked about, its free hosts by most free slots.
	// An entry that is out of date is dropped when it reaches the top.
	roomiest []heap
	listed   []model.NodeID // what list returns; empty until it is asked for
	inList   []bool         // scratch, by node
}

func newFreeSlots(v *sim.View) *freeSlots {
	nodes := v.Topology().Nodes
	f := &freeSlots{
		v: v, nodes: nodes, core: model.NodeID(len(nodes)), under: make([]int, len(nodes)+1),
		hosts: bitset.New[model.NodeID](len(nodes)), suspects: bitset.New[model.NodeID](len(nodes)),
		hadAny: make([]bool, len(nodes)), roomiest: make([]heap, len(nodes)+1), inList: make([]bool, len(nodes)),
	}
	for _, host := range v.Topology().Hosts {
		f.suspects.Add(host)
	}
	return f
}

func (f *freeSlots) follow(event sim.Event) {
	frees := event.Kind == sim.AttemptEnded || event.Kind == sim.NodeDown || event.Kind == sim.NodeUp
	if frees && f.nodes[event.Node].Kind == model.Host {
		f.suspects.Add(event.Node)
	}
}

// countReduces corrects the hosts on which the engine has just started reduces, of which no event tells. They are
// the first that were free.
func (f *freeSlots) countReduces() {
	for host := range f.hosts.All {
		if !f.suspects.Has(host) && f.under[host] == f.v.FreeSlots(host) {
			return
		}
		f.set(host, f.v.FreeSlots(host))
	}
}

// update corrects the counts, and must be called in every decision. It returns the nodes that have a free slot and had
// none at the last update, or the other way round.
func (f *freeSlots) update() []model.NodeID {
	f.countReduces()
	for host := range f.suspects.All {
		f.suspects.Remove(host)
		f.set(host, f.v.FreeSlots(host))
	}
	f.flipped, f.listed = f.flipped[:0], f.listed[:0]
	for _, id := range f.crossed {
		if hasAny := f.under[id] > 0; hasAny != f.hadAny[id] {
			f.hadAny[id] = hasAny
			f.flipped = append(f.flipped, id)
		}
	}
	f.crossed = f.crossed[:0]
	return f.flipped
}

func (f *freeSlots) set(host model.NodeID, slots int) {
	change := slots - f.under[host]
	if change == 0 {
		return
	}
	f.hosts.Put(host, slots > 0)
	for id := host; id != model.None; id = f.nodes[id].Parent {
		switch f.under[id] {
		case 0:
			f.nodeCount++
			f.crossed = append(f.crossed, id)
		case -change:
			f.nodeCount--
			f.crossed = append(f.crossed, id)
		}
		f.under[id] += change
		f.rank(host, id)
	}
	f.under[f.core] += change
	f.rank(host, f.core)
}

// rank lists a host in the heap of a node, if there is one. A heap that is mostly out of date is given up.
func (f *freeSlots) rank(host, under model.NodeID) {
	switch h := &f.roomiest[under]; {
	case *h == nil || f.under[host] == 0:
	case len(*h) > 2*len(f.hostsUnder(under)):
		*h = nil
	default:
		h.push(f.byRoom(host))
	}
}

func (f *freeSlots) hostsUnder(id model.NodeID) []model.NodeID {
	if id == f.core {
		return f.v.Topology().Hosts
	}
	return f.nodes[id].Hosts
}

func (f *freeSlots) byRoom(host model.NodeID) ranked {
	return ranked{rank: rank{major: -int64(f.under[host])}, id: int32(host)}
}

// take uses up a slot of the host that has the most free at or below a node, and returns that host.
func (f *freeSlots) take(under model.NodeID) model.NodeID {
	host := under
	if under == f.core || f.nodes[under].Kind != model.Host {
		host = f.roomiestUnder(under)
	}
	f.set(host, f.under[host]-1)
	return host
}

func (f *freeSlots) roomiestUnder(id model.NodeID) model.NodeID {
	h := &f.roomiest[id]
	if *h == nil {
		for _, host := range f.hostsUnder(id) {
			if f.under[host] > 0 {
				h.push(f.byRoom(host))
			}
		}
	}
	for (*h)[0] != f.byRoom(model.NodeID((*h)[0].id)) {
		h.pop()
	}
	return model.NodeID((*h)[0].id)
}

// list returns the nodes with a free slot, excluding the core: each host in order, followed by those above it that
// are not yet listed.
func (f *freeSlots) list() []model.NodeID {
	if len(f.listed) > 0 {
		return f.listed
	}
	for host := range f.hosts.All {
		for id := host; id != model.None && !f.inList[id]; id = f.nodes[id].Parent {
			f.inList[id] = true
			f.listed = append(f.listed, id)
		}
	}
	for _, id := range f.listed {
		f.inList[id] = false
	}
	return f.listed
}
