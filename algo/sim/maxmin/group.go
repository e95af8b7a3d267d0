package maxmin

import (
	"math"

	"localitylab/algo/model"
)

// guest counts the flows of another owner that cross a link.
type guest struct {
	count float64
	owner model.LinkID
	back  int32 // where the link is in that owner's visits
}

// visit is a link on which an owner's flows are guests.
type visit struct {
	link model.LinkID
	back int32 // where the owner is in that link's guests
}

// attach gives a flow with so many bytes left to an owner, which must be awake.
func (n *Network) attach(id FlowID, owner model.LinkID, remaining float64) {
	o := &n.links[owner]
	if len(o.owned) == 0 {
		// A clock that starts from zero keeps its precision.
		o.clock, o.clockAt, o.ceiling = 0, n.now, math.Inf(1)
		o.dirty = false // if it was queued as owning nothing, it now belongs among the owners
	}
	n.readings.Set(&o.owned, int32(id), n.reading(owner)+remaining)
	f := &n.flows[id]
	f.owner = owner
	for _, at := range f.route[:f.hops] {
		l := &n.links[at]
		if !l.awake {
			o.lowerCeiling(l.quota())
			continue
		}
		if at != owner {
			n.addGuest(at, owner)
		}
		n.touch(at)
	}
}

// detach takes a flow from its owner. It stays in its links' flows.
func (n *Network) detach(id FlowID) {
	f := &n.flows[id]
	o := &n.links[f.owner]
	n.readings.Remove(&o.owned, int32(id))
	if len(o.owned) == 0 {
		n.rates[f.owner] = 0
		n.endsAt.Remove(&n.ends, int32(f.owner))
	}
	for _, at := range f.route[:f.hops] {
		l := &n.links[at]
		if !l.awake {
			continue
		}
		if at != f.owner {
			i := n.findGuest(at, f.owner)
			if l.guests[i].count--; l.guests[i].count == 0 {
				n.dropGuest(l, i)
			}
		}
		n.touch(at)
	}
}

// reading returns an owner's virtual clock as of now.
func (n *Network) reading(owner model.LinkID) float64 {
	o := &n.links[owner]
	return o.clock + float64(n.rates[owner]*(n.now-o.clockAt))
}

func (n *Network) scheduleEnd(owner model.LinkID) {
	o := &n.links[owner]
	end := o.clockAt + (o.owned[0].Key-o.clock)/n.rates[owner]
	if end < n.now {
		end = n.now
	}
	n.endsAt.Set(&n.ends, int32(owner), end)
}

// findGuest returns the place of owner among a link's guests, or -1, by the shorter of the two lists.
func (n *Network) findGuest(at, owner model.LinkID) int32 {
	guests, visits := n.links[at].guests, n.links[owner].visits
	if len(visits) < len(guests) {
		for _, v := range visits {
			if v.link == at {
				return v.back
			}
		}
		return -1
	}
	for i := range guests {
		if guests[i].owner == owner {
			return int32(i)
		}
	}
	return -1
}

func (n *Network) addGuest(at, owner model.LinkID) {
	l, o := &n.links[at], &n.links[owner]
	if i := n.findGuest(at, owner); i >= 0 {
		l.guests[i].count++
		return
	}
	l.guests = append(l.guests, guest{count: 1, owner: owner, back: int32(len(o.visits))})
	o.visits = append(o.visits, visit{link: at, back: int32(len(l.guests) - 1)})
}

func (n *Network) dropGuest(l *link, i int32) {
	g := l.guests[i]
	o := &n.links[g.owner]

	lastVisit := o.visits[len(o.visits)-1]
	o.visits[g.back] = lastVisit
	n.links[lastVisit.link].guests[lastVisit.back].back = g.back
	o.visits = o.visits[:len(o.visits)-1]

	last := int32(len(l.guests) - 1)
	if i != last {
		moved := l.guests[last]
		l.guests[i] = moved
		n.links[moved.owner].visits[moved.back].back = i
	}
	l.guests = l.guests[:last]
}
