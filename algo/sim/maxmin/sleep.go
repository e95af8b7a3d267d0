package maxmin

import (
	"math"

	"localitylab/algo/model"
)

// Most host links never bind. Such a link sleeps: it keeps no counts and hears of no change of rate.
// Instead, each owner whose flows cross it promises to wake it before they outrun its quota.

// maxSleeping is the most flows that a sleeping link may have, since each new one visits the others.
const maxSleeping = 8

// quota is a rate at which all of a link's flows could run together.
func (l *link) quota() float64 { return l.capacity / float64(len(l.flows)) }

func (l *link) lowerCeiling(quota float64) {
	if quota < l.ceiling {
		l.ceiling = quota
	}
}

// sleep drops the counts of a link that owns nothing and has no flow above its quota.
func (n *Network) sleep(l *link) {
	for i := len(l.guests) - 1; i >= 0; i-- {
		n.links[l.guests[i].owner].lowerCeiling(l.quota())
		n.dropGuest(l, int32(i))
	}
	l.awake = false
}

func (n *Network) wake(at model.LinkID) {
	l := &n.links[at]
	l.awake = true
	for _, id := range l.flows {
		n.addGuest(at, n.flows[id].owner)
	}
}

// shrinkQuota tells the owners of a sleeping link's flows that one more is about to join them.
func (n *Network) shrinkQuota(l *link) {
	for _, id := range l.flows {
		quota := l.capacity / float64(len(l.flows)+1)
		owner := n.flows[id].owner
		n.links[owner].lowerCeiling(quota)
		if n.rates[owner] > quota {
			n.touch(owner)
		}
	}
}

// raiseCeiling wakes the links whose quota an owner's rate has passed.
func (n *Network) raiseCeiling(owner model.LinkID) {
	o := &n.links[owner]
	o.ceiling = math.Inf(1)
	for _, item := range o.owned {
		f := &n.flows[item.ID]
		for _, at := range f.route[:f.hops] {
			l := &n.links[at]
			if l.awake {
				continue
			}
			if quota := l.quota(); quota >= n.rates[owner] {
				o.lowerCeiling(quota)
			} else {
				n.wake(at)
				n.touch(at)
			}
		}
	}
}
