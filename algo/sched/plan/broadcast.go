package plan

import (
	"slices"

	"localitylab/algo/model"
)

// A broadcast is planned for an object that tasks with at least widelyRead of the work read, if sending
// it to one zone takes at least worthATree of the shortest possible makespan.
const (
	widelyRead  = 0.8
	worthATree  = 0.005
	largestTree = 128 // zones
)

// broadcast is a tree along which one large object that nearly every task reads is relayed among the
// nodes under the core. A copy can be sent on only once it is whole, so the tree decides when each zone
// can begin.
type broadcast struct {
	object int32
	size   float64
	peers  []peer
	hops   []hop     // by peer
	ready  []float64 // by peer, as of the last call of time; +Inf if it never gets a copy

	work, floor float64
	density     float64 // bytes of other objects for each unit of work
	lastTask    float64
	caution float64 // the weight of the slots' mean wait for the object, beside the makespan

	left, rate []float64 // scratch, by peer
	active     []int32
}

type peer struct {
	node            model.NodeID
	up, down, speed float64
	own             float64 // bytes of other objects that it holds
	root            bool
}

// hop says how a peer gets the object: from parent, once parent and after both have it. A parent of None leaves it out.
type hop struct{ parent, after int32 }

// newBroadcast returns nil if no object calls for one.
func newBroadcast(p *problem, z zoning) *broadcast {
	wide := p.widestObject()
	if !p.relays || wide == model.None || len(z.zones) < 2 || len(z.zones) > largestTree {
		return nil
	}
	o := &p.objects[wide]
	b := &broadcast{object: wide, size: o.size, work: p.work, floor: p.floor}
	index := map[model.NodeID]int{}
	add := func(n model.NodeID) *peer {
		if _, known := index[n]; !known {
			index[n] = len(b.peers)
			b.peers = append(b.peers, peer{node: n, up: min(p.widest, p.outflow(n)), down: p.bandwidth(n)})
		}
		return &b.peers[index[n]]
	}
	narrowest := unlimited
	for _, in := range z.zones {
		add(in.node).speed, narrowest = in.speed, min(narrowest, p.Nodes[in.node].Bandwidth)
	}
	for _, holder := range o.holders {
		add(holder).root, narrowest = true, min(narrowest, p.outflow(holder))
	}
	stores := func(n peer) bool { return p.Nodes[n.node].Depth == 1 && p.Nodes[n.node].Kind != model.Rack }
	if len(o.coming) > 0 || o.size/narrowest < worthATree*p.floor || len(b.peers) > largestTree ||
		slices.ContainsFunc(b.peers, func(n peer) bool { return !stores(n) }) {
		return nil
	}
	for i := range p.objects {
		if other := &p.objects[i]; int32(i) != wide {
			b.density += other.size / p.work
			for _, holder := range other.holders {
				add(p.top(holder)).own += other.size / float64(len(other.holders))
			}
		}
	}
	n := len(b.peers)
	b.lastTask = p.work / float64(len(p.tasks)) / (p.speed / float64(len(p.slots))) / 2
	b.hops, b.ready, b.left, b.rate = make([]hop, n), make([]float64, n), make([]float64, n), make([]float64, n)
	return b
}

// widestObject returns the largest object that is widely read, or None.
func (p *problem) widestObject() int32 {
	wide := int32(model.None)
	for i := range p.objects {
		o, work := &p.objects[i], 0.0
		for _, t := range o.readers {
			work += p.tasks[t].work
		}
		if len(o.readers) > 1 && work > widelyRead*p.work && (wide == model.None || o.size > p.objects[wide].size) {
			wide = int32(i)
		}
	}
	return wide
}

// search anneals the tree for so many steps, starting from a chain of the widest links first.
func (b *broadcast) search(d *dice, steps int) {
	var takers, senders []int32
	for i, n := range b.peers {
		b.hops[i] = hop{model.None, model.None}
		if n.root {
			senders = append(senders, int32(i))
		} else if n.speed > 0 {
			takers = append(takers, int32(i))
		}
	}
	if len(takers) == 0 {
		b.time(d)
		return
	}
	b.growGreedily(senders, takers)
	senders = append(senders, takers...)
	cost := b.time(d)
	best, least, trial := slices.Clone(b.hops), cost, slices.Clone(b.hops)
	for begin := d.steps; d.steps < begin+steps; {
		// Three runs from hot to cold do better than one that is three times as long.
		along := float64((d.steps-begin)*3%steps) / float64(steps)
		copy(trial, b.hops)
		b.mutate(d, senders, takers)
		if next := b.time(d); next <= cost*(1+float64(tn("btemp", 0.02)*float64(squared(1-along, 1)*d.slack()))) {
			cost = next
		} else {
			copy(b.hops, trial)
		}
		if cost < least {
			least = cost
			copy(best, b.hops)
		}
	}
	b.hops = best
	b.time(d)
	if debug {
		println("tree", least)
	}
}

// growGreedily gives each taker, widest link first, to the sender that could finish with it soonest.
func (b *broadcast) growGreedily(senders, takers []int32) {
	senders, takers = slices.Clone(senders), slices.Clone(takers)
	slices.SortStableFunc(takers, func(i, j int32) int { return descending(b.peers[i].down, b.peers[j].down) })
	free, last := make([]float64, len(b.peers)), slices.Repeat([]int32{model.None}, len(b.peers))
	for _, taker := range takers {
		end := func(s int32) float64 { return free[s] + b.size/min(b.peers[s].up, b.peers[taker].down) }
		from := slices.MinFunc(senders, func(i, j int32) int { return descending(end(j), end(i)) })
		b.hops[taker] = hop{from, last[from]}
		free[taker] = end(from)
		free[from], last[from], senders = free[taker], taker, append(senders, taker)
	}
}

func (b *broadcast) mutate(d *dice, senders, takers []int32) {
	i := pick(d, takers)
	switch kind := d.below(10); {
	case kind < 2:
		b.hops[i] = hop{pick(d, senders), model.None}
	case kind < 4: // queue behind another child of some parent
		other := pick(d, takers)
		b.hops[i] = hop{b.hops[other].parent, other}
	case kind < 5:
		b.hops[i].after = pick(d, senders)
	case kind < 6:
		b.hops[i] = hop{model.None, model.None}
	default: // two peers change places
		j := pick(d, takers)
		b.hops[i], b.hops[j] = b.hops[j], b.hops[i]
		for k := range b.hops {
			for _, named := range [...]*int32{&b.hops[k].parent, &b.hops[k].after} {
				if *named == i || *named == j {
					*named = i + j - *named
				}
			}
		}
	}
}

// spread works out when each peer has the object. A parent's up link is shared fairly among its children.
func (b *broadcast) spread(d *dice) {
	for i, n := range b.peers {
		if b.ready[i], b.left[i] = unlimited, b.size; n.root {
			b.ready[i] = 0
		}
	}
	for now := 0.0; ; {
		d.spend(len(b.peers))
		b.active = b.active[:0]
		for i, h := range b.hops {
			if b.ready[i] > now && h.parent != model.None && b.ready[h.parent] <= now && (h.after == model.None || b.ready[h.after] <= now) {
				b.active = append(b.active, int32(i))
			}
		}
		if len(b.active) == 0 {
			return
		}
		first, step := b.shareLinks()
		now += step
		for _, i := range b.active {
			if b.left[i] -= float64(b.rate[i] * step); i == first || b.left[i] <= 0 {
				b.ready[i] = now
			}
		}
	}
}

// shareLinks sets the rates of the active hops, and returns the one that ends first and how soon.
func (b *broadcast) shareLinks() (first int32, step float64) {
	slices.SortFunc(b.active, func(i, j int32) int {
		if byParent := int(b.hops[i].parent - b.hops[j].parent); byParent != 0 {
			return byParent
		}
		return descending(b.peers[j].down, b.peers[i].down)
	})
	step = unlimited
	for rest := b.active; len(rest) > 0; {
		parent, children := b.hops[rest[0]].parent, 0
		for children < len(rest) && b.hops[rest[children]].parent == parent {
			children++
		}
		spare := b.peers[parent].up
		for k, i := range rest[:children] {
			b.rate[i] = min(b.peers[i].down, spare/float64(children-k))
			spare -= b.rate[i]
			if takes := b.left[i] / b.rate[i]; takes < step {
				first, step = i, takes
			}
		}
		rest = rest[children:]
	}
	return first, step
}

// time estimates the makespan under the present tree, with work and the other objects as fluids.
func (b *broadcast) time(d *dice) float64 {
	b.spread(d)
	sent := b.left
	clear(sent)
	for i, h := range b.hops {
		if h.parent != model.None && b.ready[i] != unlimited {
			sent[h.parent] += b.size
		}
	}
	low, high := b.floor, 2*b.floor
	for range 60 {
		if b.allows(high, sent) {
			break
		}
		low, high = high, 2*high
	}
	for range 12 {
		if middle := (low + high) / 2; b.allows(middle, sent) {
			high = middle
		} else {
			low = middle
		}
	}
	d.spend(4 * len(b.peers))
	// Of two trees that allow the same, the one that leaves more room to compute is the safer.
	var idle, speed float64
	for i, n := range b.peers {
		idle, speed = idle+float64(n.speed*min(high, b.ready[i])), speed+n.speed
	}
	return high + float64(b.caution*idle)/speed
}

// allows reports whether the peers could do all the work by a time, and send out what they cannot do.
func (b *broadcast) allows(end float64, sent []float64) bool {
	total, open := 0.0, end-b.lastTask
	for i, n := range b.peers {
		work := 0.0
		if b.ready[i] < end {
			room := float64(n.down * open)
			if !n.root {
				room -= b.size
			}
			if work = float64(n.speed * (end - b.ready[i])); work*b.density > n.own+max(0, room) {
				work = (n.own + max(0, room)) / b.density
			}
		}
		if sent[i]+max(0, n.own-float64(work*b.density)) > max(0, n.up*open) {
			return false
		}
		total += work
	}
	return total >= b.work
}

// reached returns the peers that the tree brings the object to.
func (b *broadcast) reached(yield func(int) bool) {
	for i, n := range b.peers {
		if !n.root && b.ready[i] != unlimited && !yield(i) {
			return
		}
	}
}

// zoneOf leaves out the hosts that never get the object.
func (b *broadcast) zoneOf(fine func(model.NodeID) model.NodeID, l *layout) func(model.NodeID) model.NodeID {
	return func(host model.NodeID) model.NodeID {
		for i, n := range b.peers {
			if n.node == l.top(host) && b.ready[i] == unlimited {
				return model.None
			}
		}
		return fine(host)
	}
}

// bookIn enters the tree's transfers in a ledger, which then sees the object as held where they end.
func (b *broadcast) bookIn(l *ledger) {
	for i := range b.reached {
		to := b.peers[i].node
		l.carry(b.peers[b.hops[i].parent].node, to, b.size)
		l.wanted.set(b.object, to, held)
	}
}

// readyAt returns when the subtree of a node under the core has the object.
func (b *broadcast) readyAt(top model.NodeID) float64 {
	return b.ready[slices.IndexFunc(b.peers, func(n peer) bool { return n.node == top })]
}
