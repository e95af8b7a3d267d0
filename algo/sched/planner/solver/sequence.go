package solver

import (
	"slices"

	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
)

// order sequences each ingress's deliveries, and works out their paths from the last one back.
func (d *demand) order(at []model.NodeID, rule priorityRule) {
	pools := make([]zone, len(d.Nodes))
	for _, s := range d.Slots {
		for _, n := range d.Path[s.Host] {
			pools[n].speed += s.Speed
			pools[n].fastest = max(pools[n].fastest, s.Speed)
		}
	}
	var peers [model.Host + 1]float64
	for n := range pools {
		if pools[n].speed > 0 {
			peers[d.Nodes[n].Kind]++
		}
	}
	sequencer := newSequencer(d, rule)
	var byDepth [maxDepth][]*backlog
	for i := range d.ingresses {
		g := &d.ingresses[i]
		node := &d.Nodes[g.node]
		g.weight = float64(pools[g.node].speed*peers[node.Kind]) / d.speed
		// Where hosts have their slots' order to go by and the link has time to spare, that order stands.
		pooled := len(g.tasks) > 0 && d.Nodes[at[g.tasks[0]]].Kind != model.Host
		busy := 2*g.pendingBytes/node.Bandwidth > d.deliveries[g.deliveries[0]].tail // for over half of the time
		if pooled || node.Kind != model.Host && busy {
			byDepth[node.Depth-1] = append(byDepth[node.Depth-1], &backlog{ingress: g, pool: &pools[g.node]})
		}
	}
	for _, peers := range byDepth {
		sequencer.sequence(peers)
	}
	for i := range d.ingresses {
		g := &d.ingresses[i]
		bandwidth := d.Nodes[g.node].Bandwidth
		path := 0.0
		for turn, id := range slices.Backward(g.deliveries) {
			item := &d.deliveries[id]
			size := d.Objects[item.object].Size
			path = max(path+size/bandwidth, item.tail+size/d.intake(item))
			item.turn = int32(turn)
			item.path = path
		}
	}
}

// intake returns the best rate at which a delivery could come in.
func (d *demand) intake(item *delivery) float64 {
	return fastMin(d.bandwidth(d.ingresses[item.ingress].node), d.bandwidth(item.to))
}

// sequencer orders an ingress's deliveries from the back: last comes the one on which the least work depends for
// each of its bytes, counting only tasks that no later delivery holds up anyway.
type sequencer struct {
	*demand
	bytes []float64 // by delivery: of all those with the same readers, which are of use only together
	// sent is, by object, when a busy up link would have sent its first copy; nil if that is ignored.
	sent      []float64
	horizon   float64 // when the busiest link is done
	index     pq.Index
	work      []float64 // by delivery
	removedAt []int32   // by task: the ingress, plus one, at which it was last removed

	// With following, peers tend to want an object at about the same time, so that they can pass it on
	// instead of all waiting for its first holder.
	following float64
	backlogOf []*backlog // by ingress
	copies    [][]int32  // by object: some of its deliveries to the peers that are being sequenced
}

// backlog is the deliveries of an ingress that have no turn yet.
type backlog struct {
	*ingress
	pool *zone
	heap pq.Heap // by the work that depends on each byte
	late []int32 // by when their first copies are sent, latest first
	// pressure is how much it matters that its slots start early: from leastPressure, to 1 more if they are never idle.
	pressure float64

	after, longest float64 // the work that the deliveries with a turn hold up, and its longest task
	path           float64 // the longest chain that begins with them
}

const (
	leastPressure = 0.1
	mostFollowed  = 16 // copies of an object; each costs time whenever a reader is held up
)

func newSequencer(d *demand, rule priorityRule) *sequencer {
	p := &sequencer{
		demand: d, bytes: make([]float64, len(d.deliveries)),
		index: make(pq.Index, len(d.deliveries)), removedAt: make([]int32, len(d.Tasks)),
		work: make([]float64, len(d.deliveries)), following: rule.following,
		backlogOf: make([]*backlog, len(d.ingresses)),
	}
	if rule.followSenders {
		p.sent, p.horizon = d.firstCopyTimes()
	}
	return p
}

// sequence orders the ingresses of one depth side by side, always the one whose link has most left to carry.
func (p *sequencer) sequence(peers []*backlog) {
	if len(peers) == 0 {
		return
	}
	p.copies = make([][]int32, len(p.Objects))
	var fullest pq.Heap
	index := make(pq.Index, len(peers))
	horizon := p.lowerBound
	for i, b := range peers {
		p.open(b)
		receiving := b.pendingBytes / p.bandwidth(b.node)
		horizon = max(horizon, p.workTime(b), receiving)
		index.Set(&fullest, int32(i), -receiving)
	}
	for _, b := range peers {
		b.pressure = leastPressure + squared(p.workTime(b)/horizon, 2)
	}
	for _, b := range peers {
		for _, id := range b.deliveries {
			p.rank(id)
		}
	}
	for len(fullest) > 0 {
		top := fullest[0]
		b := peers[top.ID]
		size := p.takeLast(b)
		if len(b.heap) == 0 {
			index.Pop(&fullest)
		} else {
			index.Set(&fullest, top.ID, top.Key+size/p.bandwidth(b.node))
		}
	}
}

func (p *sequencer) workTime(b *backlog) float64 {
	work := 0.0
	for _, t := range b.tasks {
		work += p.Tasks[t].Work
	}
	if work == 0 { // it may have no slots either
		return 0
	}
	return work / b.pool.speed
}

func (p *sequencer) open(b *backlog) {
	p.backlogOf[p.ingressAt[b.node]] = b
	for _, id := range b.deliveries {
		item := &p.deliveries[id]
		for _, t := range item.readers {
			p.work[id] += p.Tasks[t].Work
		}
		p.bytes[id] = p.groupBytes(b.ingress, item.readers)
		if p.following > 0 && len(p.copies[item.object]) < mostFollowed {
			p.copies[item.object] = append(p.copies[item.object], id)
		}
	}
	if p.sent != nil {
		b.late = slices.Clone(b.deliveries)
		slices.SortStableFunc(b.late, func(a, b int32) int {
			return descending(p.sent[p.deliveries[a].object], p.sent[p.deliveries[b].object])
		})
	}
}

// takeLast gives the last free turn to a delivery, and returns its bytes.
func (p *sequencer) takeLast(b *backlog) (size float64) {
	for len(b.late) > 0 && !p.index.Has(b.late[0]) {
		b.late = b.late[1:]
	}
	id := b.heap[0].ID
	if len(b.late) > 0 && p.sent[p.deliveries[b.late[0]].object] > max(0, p.horizon-b.path) { // it cannot come sooner
		id = b.late[0]
	}
	p.index.Remove(&b.heap, id)
	b.deliveries[len(b.heap)] = id
	item := &p.deliveries[id]
	for _, t := range item.readers {
		p.holdUp(b, t)
	}
	item.tail = 0
	if b.after > 0 {
		item.tail = b.pool.span(b.after, b.longest)
	}
	size = p.Objects[item.object].Size
	b.path = max(b.path, item.tail) + size/p.Nodes[b.node].Bandwidth
	return size
}

// holdUp notes that a task waits for a delivery with a turn, so that its other inputs no longer count it.
func (p *sequencer) holdUp(b *backlog, t int32) {
	mark := p.ingressAt[b.node] + 1
	if p.removedAt[t] == mark {
		return
	}
	work := p.Tasks[t].Work
	p.removedAt[t] = mark
	b.after += work
	b.longest = max(b.longest, work)
	for _, o := range p.Tasks[t].Inputs {
		id := p.deliveryOf.get(o, b.node) - 1
		if id < 0 {
			continue
		}
		p.work[id] -= work
		if p.index.Has(id) {
			p.rank(id)
		}
		for _, other := range p.copies[o] {
			if other != id && p.index.Has(other) {
				p.rank(other)
			}
		}
	}
}

// groupBytes returns the bytes of the deliveries to an ingress that have just these readers.
func (p *sequencer) groupBytes(g *ingress, readers []int32) (bytes float64) {
	if len(readers) == 0 {
		return 0
	}
	inputs := p.Tasks[readers[0]].Inputs
	for _, o := range inputs {
		id := p.deliveryOf.get(o, g.node) - 1
		if id >= 0 && slices.Equal(p.deliveries[id].readers, readers) {
			bytes += p.Objects[o].Size
		}
	}
	return bytes
}

func (p *sequencer) rank(id int32) {
	item := &p.deliveries[id]
	b := p.backlogOf[item.ingress]
	others := 0.0
	for _, other := range p.copies[item.object] {
		if other != id {
			others += float64(p.work[other] * p.backlogOf[p.deliveries[other].ingress].pressure)
		}
	}
	key := (p.work[id] + float64(p.following*others)/b.pressure) / max(1, p.bytes[id])
	if item.relay != nil {
		key = unlimited
	}
	p.index.Set(&b.heap, id, key)
}

// firstCopyTimes returns when each object's first copy would leave its subtree under the core, if every up link
// sent first what most work depends on for its size; and when the last link would be done.
func (d *demand) firstCopyTimes() (sent []float64, horizon float64) {
	sent = make([]float64, len(d.Objects))
	horizon = d.lowerBound
	density := make([]float64, len(d.Objects))
	leaves := make([]bool, len(d.Objects))
	for _, g := range d.ingresses {
		horizon = max(horizon, g.pendingBytes/d.Nodes[g.node].Bandwidth)
		for _, id := range g.deliveries {
			item := &d.deliveries[id]
			if d.Nodes[g.node].Depth == 1 && item.relay == nil {
				leaves[item.object] = true
				for _, t := range item.readers {
					density[item.object] += d.Tasks[t].Work / max(1, d.Objects[item.object].Size)
				}
			}
		}
	}
	busy := make([]float64, len(d.Nodes))
	for _, o := range sortedBy(len(d.Objects), func(a, b int32) int { return descending(density[a], density[b]) }) {
		for _, e := range d.Objects[o].exports {
			if e.depth == 1 && leaves[o] {
				busy[e.node] += e.bytes / d.outflow(e.node)
				sent[o] = max(sent[o], busy[e.node])
				horizon = max(horizon, busy[e.node])
			}
		}
	}
	return sent, horizon
}
