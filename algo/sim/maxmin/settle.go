package maxmin

import (
	"math"

	"localitylab/algo/model"
)

const (
	// tie is the relative difference below which two rates count as equal. Without it, links with tied
	// rates can take flows from each other for ever.
	tie = 1e-12
	// noise is the relative change of a rate that is put down to rounding and not passed on.
	noise = 1e-15
)

// Settle makes the rates max-min fair again after flows were added or removed. They are fair when every
// owner is full, no guest is faster than its host link's own flows, and no other link is over capacity.
func (n *Network) Settle() {
	steps := n.stepsPerFlow * (len(n.flows) - len(n.spare) + model.MaxRoute)
	for ; len(n.dirtyOwners)+len(n.dirtyOthers) > 0; steps-- {
		if steps <= 0 {
			n.solveAfresh()
			return
		}
		// Slow owners go first, since a rate depends only on slower ones.
		var at model.LinkID
		if len(n.dirtyOwners) > 0 {
			at = model.LinkID(n.dirtyAt.Pop(&n.dirtyOwners))
		} else {
			last := len(n.dirtyOthers) - 1
			at, n.dirtyOthers = n.dirtyOthers[last], n.dirtyOthers[:last]
		}
		if l := &n.links[at]; l.dirty {
			n.settleLink(at)
			l.dirty = false
		}
	}
}

// touch queues a link for Settle.
func (n *Network) touch(at model.LinkID) {
	if !n.links[at].dirty {
		n.queue(at)
	}
}

func (n *Network) queue(at model.LinkID) {
	l := &n.links[at]
	l.dirty = true
	if len(l.owned) > 0 {
		n.dirtyAt.Set(&n.dirtyOwners, int32(at), n.rates[at])
	} else {
		n.dirtyOthers = append(n.dirtyOthers, at)
	}
}

func (n *Network) settleLink(at model.LinkID) {
	l := &n.links[at]
	for {
		// Rates are not negative, so their bits order them, and the greatest is found without a branch.
		left, topBits, rates := l.capacity, uint64(0), n.rates
		for _, g := range l.guests {
			rate := rates[g.owner]
			left -= float64(g.count * rate)
			topBits = max(topBits, math.Float64bits(rate))
		}
		top := math.Float64frombits(topBits)
		if len(l.owned) > 0 {
			if rate := left / float64(len(l.owned)); top <= rate*(1+tie) {
				n.setRate(at, rate)
				return
			}
		} else if left >= -tie*l.capacity {
			if len(l.flows) <= maxSleeping && top <= l.quota() {
				n.sleep(l)
			}
			return
		}
		for _, g := range l.guests {
			if rates[g.owner] == top {
				n.takeOver(at, g.owner)
				break
			}
		}
	}
}

// takeOver makes a link the owner of those flows of another owner that cross it.
func (n *Network) takeOver(at, from model.LinkID) {
	l, old := &n.links[at], &n.links[from]
	n.moving = n.moving[:0]
	if len(l.flows) <= 2*len(old.owned) {
		for _, id := range l.flows {
			if n.flows[id].owner == from {
				n.moving = append(n.moving, id)
			}
		}
	} else {
		for _, item := range old.owned {
			if n.flows[item.ID].hop(at) >= 0 {
				n.moving = append(n.moving, FlowID(item.ID))
			}
		}
	}
	for _, id := range n.moving {
		n.move(id, at)
	}
}

func (n *Network) move(id FlowID, to model.LinkID) {
	remaining := n.Remaining(id)
	n.detach(id)
	n.attach(id, to, remaining)
}

func (n *Network) setRate(owner model.LinkID, rate float64) {
	o := &n.links[owner]
	old := n.rates[owner]
	if rose := rate > old*(1+noise); rose || rate < old*(1-noise) {
		o.clock, o.clockAt = n.reading(owner), n.now
		n.rates[owner] = rate
		for _, v := range o.visits {
			// A link that owns nothing can only be troubled by a rise.
			if l := &n.links[v.link]; !l.dirty && (rose || len(l.owned) > 0) {
				n.queue(v.link)
			}
		}
	}
	if n.rates[owner] > o.ceiling {
		n.raiseCeiling(owner)
	}
	n.scheduleEnd(owner)
}
