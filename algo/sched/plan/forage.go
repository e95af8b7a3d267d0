package plan

import (
	"slices"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// foraging is how lanes work when their site or host cannot hold all that the plan would send it, or when
// prefetching is off. They keep the plan's share of the tasks, but take first whichever lacks the fewest
// bytes, and fetch at most one task ahead.
type foraging struct {
	keeper []model.NodeID           // by node: the site or host whose storage is short for it, or None
	hungry bitset.Set[model.NodeID] // keepers that may have something to fetch
}

func (p *planner) findKeepers(shipments []shipment) {
	sent := make([]float64, len(p.Nodes))
	for _, s := range shipments {
		sent[s.to] += float64(p.v.Size(s.object))
	}
	for n := range model.NodeID(len(p.Nodes)) {
		p.keeper[n] = model.None
		for _, above := range p.path[n] {
			if free, _ := p.v.Room(above); p.Nodes[above].Kind != model.Rack && (!p.Prefetch || sent[above] > max(0, free)) {
				p.keeper[n] = above
				break
			}
		}
		p.whet(n)
	}
}

// whet notes that something changed at a node.
func (p *planner) whet(n model.NodeID) {
	if keeper := p.keeper[n]; keeper != model.None && p.Prefetch {
		p.hungry.Add(keeper)
	}
}

// tasksAsked is how many of a keeper's queued tasks are weighed for one start.
const tasksAsked = 256

// forage brings to the front of a lane the task, of those queued under its keeper, that lacks the fewest bytes.
func (p *planner) forage(id int32) {
	l := &p.lanes[id]
	keeper := p.keeper[l.host]
	if keeper == model.None {
		return
	}
	least, bestLane, bestPlace := p.v.Missing(l.queue[0], l.host), id, 0
	for place, asked, more := 0, 0, true; more && least > 0 && asked < tasksAsked; place++ {
		more = false
		for other := range p.lanesUnder(keeper) {
			queue := p.lanes[other].queue
			if place >= len(queue) {
				continue
			}
			if more, asked = true, asked+1; place == 0 && p.lanes[other].fed || !p.v.IsWaiting(queue[place]) {
				continue
			}
			if missing := p.v.Missing(queue[place], l.host); missing < least {
				least, bestLane, bestPlace = missing, other, place
			}
		}
	}
	if bestLane != id || bestPlace != 0 {
		p.exchange(id, bestLane, bestPlace)
	}
}

// exchange swaps the first task of one lane with a task of another, or of the same.
func (p *planner) exchange(id, other int32, place int) {
	a, b := &p.lanes[id], &p.lanes[other]
	mine, theirs := a.queue[0], b.queue[place]
	a.queue[0], b.queue[place] = theirs, mine
	gained := p.v.Estimate(theirs) - p.v.Estimate(mine)
	a.queued += gained
	b.queued -= gained
	p.notes[mine], p.notes[theirs] = p.notes[theirs], p.notes[mine]
	p.review(id)
	p.review(other)
	p.v.Refresh(b.host)
}

// lanesUnder yields the lanes at or below a node; of a large one, the first tasksAsked that have a queue.
func (p *planner) lanesUnder(n model.NodeID) func(func(int32) bool) {
	return func(yield func(int32) bool) {
		count := 0
		for _, host := range p.Nodes[n].Hosts {
			for _, id := range p.lanesOf[host] {
				if len(p.lanes[id].queue) == 0 {
					continue
				}
				if count++; count > tasksAsked || !yield(id) {
					return
				}
			}
		}
	}
}

var feedFlows = int(tn("feed", 2))

// feed fetches ahead for the hungry keepers while their links are nearly idle.
func (p *planner) feed() {
	for keeper := range p.hungry.All {
		for p.v.Up(keeper) && p.v.Flows(model.Link(keeper, model.Down)) < feedFlows && p.feedOne(keeper) {
		}
		p.hungry.Remove(keeper)
	}
}

// feedOne sends for the inputs of the next task of the lane that will be free soonest, unless that would
// evict what another lane is about to read. It reports whether it did.
func (p *planner) feedOne(keeper model.NodeID) bool {
	next := int32(model.None)
	var wanted []model.ObjectID
	for id := range p.lanesUnder(keeper) {
		if l := &p.lanes[id]; l.fed {
			wanted = append(wanted, p.v.Inputs(l.queue[0])...)
		} else if l.running != model.None && (next == model.None || l.free < p.lanes[next].free) {
			next = id
		}
	}
	if next == model.None {
		return false
	}
	p.forage(next)
	l := &p.lanes[next]
	t := l.queue[0]
	wanted = append(wanted, p.v.Inputs(t)...)
	for _, o := range p.v.Inputs(t) {
		if p.v.Holds(keeper, o) || p.v.Expects(keeper, o) || p.awaited[copyKey{o, keeper}] {
			continue
		}
		from := p.v.Source(o, keeper)
		if from == model.None || !p.hasRoom(keeper, o, wanted) || !p.v.Prefetch(o, from, keeper, trace.Reason{Rule: oneAhead, Score: l.free}) {
			return false
		}
	}
	l.fed = true
	return true
}

// hasRoom reports whether a node can take an object without evicting a wanted one.
func (p *planner) hasRoom(n model.NodeID, o model.ObjectID, wanted []model.ObjectID) bool {
	room, _ := p.v.Room(n)
	size := float64(p.v.Size(o))
	for victim := range p.v.Evictable(n) {
		if room >= size || slices.Contains(wanted, victim) {
			break
		}
		room += float64(p.v.Size(victim))
	}
	return room >= size
}
