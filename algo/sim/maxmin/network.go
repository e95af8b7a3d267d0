// Package maxmin shares links among flows max-min fairly, exactly, and says when each flow ends.
//
// Every flow is owned by one link of its route, its bottleneck, and runs at that link's rate. An owner
// counts the bytes it has served to each of its flows on one virtual clock, so a change of rate touches
// no flow. docs/architecture.md describes the method.
package maxmin

import (
	"math"

	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
)

// FlowID names a flow from Add until it ends or is removed; then it is used again.
type FlowID int32

// Network is a set of links and the flows that cross them.
type Network struct {
	now   float64
	links []link
	rates []float64 // by link: the rate of each flow it owns; 0 when it owns none or is new
	flows []flow
	spare []FlowID

	readings pq.Index // of every link's owned
	ends     pq.Heap  // owners, by the time at which their next flow ends
	endsAt   pq.Index

	dirtyOwners pq.Heap // by their rate before the change
	dirtyAt     pq.Index
	dirtyOthers []model.LinkID

	moving []FlowID // scratch
	// stepsPerFlow caps the work of one Settle; past it, everything is solved afresh.
	stepsPerFlow int
}

type link struct {
	// An awake link counts its guests. One that sleeps owns nothing and has at most maxSleeping flows,
	// none faster than capacity ÷ flows, so it cannot bind.
	awake    bool
	dirty    bool
	capacity float64
	guests   []guest
	owned    pq.Heap // flows, by the reading of clock at which they end
	visits   []visit // the reverse of guests: the awake links that the owned flows cross

	clock   float64 // bytes served to each owned flow, as of clockAt
	clockAt float64
	ceiling float64 // at most the least quota among the sleeping links that the owned flows cross
	flows   []FlowID
}

type flow struct {
	owner model.LinkID
	tag   int32
	hops  int32
	route [model.MaxRoute]model.LinkID
	seat  [model.MaxRoute]int32 // where it is in each link's flows
}

// New returns a network with the given capacity, in bytes a second, for each link.
func New(capacity []float64) *Network {
	n := &Network{
		links:        make([]link, len(capacity)),
		rates:        make([]float64, len(capacity)),
		endsAt:       make(pq.Index, len(capacity)),
		dirtyAt:      make(pq.Index, len(capacity)),
		stepsPerFlow: 200,
	}
	for i, c := range capacity {
		n.links[i].capacity = c
	}
	return n
}

// Advance moves the clock on. The network must be settled, and now must not pass NextEnd.
func (n *Network) Advance(now float64) { n.now = now }

// Add starts a flow of size bytes, which may be +Inf, over one or more limited links.
// PopEnded gives the tag back.
func (n *Network) Add(route []model.LinkID, size float64, tag int32) FlowID {
	id := n.newFlow()
	f := &n.flows[id]
	f.tag, f.hops = tag, int32(len(route))
	owner := n.likelyBottleneck(route)
	for i, at := range route {
		l := &n.links[at]
		if !l.awake {
			if at == owner || len(l.flows) == maxSleeping {
				n.wake(at)
			} else {
				n.shrinkQuota(l)
			}
		}
		f.route[i], f.seat[i] = at, int32(len(l.flows))
		l.flows = append(l.flows, id)
	}
	n.attach(id, owner, size)
	return id
}

// Remove stops a flow.
func (n *Network) Remove(id FlowID) {
	n.detach(id)
	f := &n.flows[id]
	for i, at := range f.route[:f.hops] {
		l := &n.links[at]
		last := l.flows[len(l.flows)-1]
		l.flows = l.flows[:len(l.flows)-1]
		if last != id {
			l.flows[f.seat[i]] = last
			moved := &n.flows[last]
			moved.seat[moved.hop(at)] = f.seat[i]
		}
	}
	n.spare = append(n.spare, id)
}

// NextEnd settles the network and returns the time at which the next flow ends, or +Inf.
func (n *Network) NextEnd() float64 {
	n.Settle()
	if len(n.ends) == 0 {
		return math.Inf(1)
	}
	return n.ends[0].Key
}

// PopEnded removes a flow that ends by the given time and returns its tag. Between NextEnd and the last
// PopEnded of an instant, no flow may be added or removed.
func (n *Network) PopEnded(by float64) (tag int32, ok bool) {
	if len(n.ends) == 0 || n.ends[0].Key > by {
		return 0, false
	}
	owner := model.LinkID(n.ends[0].ID)
	l := &n.links[owner]
	first := l.owned[0]
	// Taking the flow's own reading keeps flows that are tied with it from drifting apart.
	l.clock, l.clockAt = first.Key, n.now
	n.Remove(FlowID(first.ID))
	if len(l.owned) > 0 {
		n.scheduleEnd(owner)
	}
	return n.flows[first.ID].tag, true
}

// Remaining returns the bytes that a flow has yet to carry.
func (n *Network) Remaining(id FlowID) float64 {
	owner := n.flows[id].owner
	return max(0, n.readings.Key(n.links[owner].owned, int32(id))-n.reading(owner))
}

// Rate settles the network and returns a flow's rate and the link that limits it.
func (n *Network) Rate(id FlowID) (rate float64, bottleneck model.LinkID) {
	n.Settle()
	owner := n.flows[id].owner
	return n.rates[owner], owner
}

// Load settles the network and returns the sum of the rates of the flows that cross a link.
func (n *Network) Load(at model.LinkID) float64 {
	n.Settle()
	l := &n.links[at]
	if len(l.owned) > 0 {
		return l.capacity
	}
	sum := 0.0
	for _, id := range l.flows {
		sum += n.rates[n.flows[id].owner]
	}
	return sum
}

// Flows returns how many flows cross a link.
func (n *Network) Flows(at model.LinkID) int { return len(n.links[at].flows) }

func (n *Network) newFlow() FlowID {
	if last := len(n.spare) - 1; last >= 0 {
		id := n.spare[last]
		n.spare = n.spare[:last]
		return id
	}
	n.flows = append(n.flows, flow{})
	n.readings = append(n.readings, 0)
	return FlowID(len(n.flows) - 1)
}

// likelyBottleneck only saves work: Settle corrects a wrong guess.
func (n *Network) likelyBottleneck(route []model.LinkID) model.LinkID {
	best, least := route[0], math.MaxFloat64
	for _, at := range route {
		l := &n.links[at]
		if guess := l.capacity / float64(len(l.flows)+1); guess < least && n.rates[at] < least {
			best, least = at, guess
			if n.rates[at] > guess {
				least = n.rates[at]
			}
		}
	}
	return best
}

// hop returns the place of a link in the route, or -1.
func (f *flow) hop(at model.LinkID) int {
	for i, l := range f.route[:f.hops] {
		if l == at {
			return i
		}
	}
	return -1
}
