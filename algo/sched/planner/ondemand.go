package planner

import (
	"slices"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// onDemand is how slots work when their site or host cannot hold all that the plan would send it, or when
// prefetching is off. They keep the plan's share of the tasks, but take first whichever makes the best use of
// the copies that are there, and fetch at most one task ahead.
type onDemand struct {
	cacheOf    []model.NodeID           // by node: the site or host whose storage is too small, or None
	toPrefetch bitset.Set[model.NodeID] // caches that may have something to fetch
}

func (p *planner) findCaches(transfers []transfer) {
	sent := make([]float64, len(p.Nodes))
	for _, s := range transfers {
		sent[p.storageOwner(s.to)] += float64(p.v.Size(s.object))
	}
	for n := range model.NodeID(len(p.Nodes)) {
		p.cacheOf[n] = model.None
		for _, above := range p.Path[n] {
			free, _ := p.v.Room(above)
			if p.Nodes[above].Kind != model.Rack && (!p.Prefetch || sent[above] > max(0, free)) {
				p.cacheOf[n] = above
				break
			}
		}
		p.markForPrefetch(n)
	}
}

// markForPrefetch notes that something changed at a node, so that its cache may be able to fetch more.
func (p *planner) markForPrefetch(n model.NodeID) {
	cache := p.cacheOf[n]
	if cache != model.None && p.Prefetch {
		p.toPrefetch.Add(cache)
	}
}

// maxTasksScanned is how many of a cache's queued tasks are considered for one start.
const maxTasksScanned = 384

// pickByAffinity brings to the front of a slot the queued task with the most input bytes in the slot's cache,
// less those that it has where it is queued.
// A slot with no queue takes only what it would
// finish sooner than the slot that it takes it from.
func (p *planner) pickByAffinity(id int32) {
	s := &p.slots[id]
	cache := p.cacheOf[s.host]
	if cache == model.None || s.prefetched {
		return
	}
	most := -unlimited
	bestSlot := int32(model.None)
	bestPlace := 0
	consider := func(other int32, place int) {
		from := &p.slots[other]
		t := from.queue[place]
		if place == 0 && from.prefetched || !p.v.IsWaiting(t) {
			return
		}
		gain := float64(p.v.Affinity(t, s.host)) - float64(missingWeight*float64(p.v.Missing(t, s.host)))
		if p.cacheOf[from.host] != cache {
			if p.v.Missing(t, s.host) > p.v.Missing(t, from.host) && p.cannotKeep(t, cache) {
				return
			}
			gain -= float64(p.v.Affinity(t, from.host)) + float64(otherCacheWeight*float64(p.v.Missing(t, s.host)))
		}
		if gain > most && (len(s.queue) > 0 || p.endsSooner(t, s, from)) {
			most = gain
			bestSlot = other
			bestPlace = place
		}
	}
	if len(s.queue) > 0 {
		consider(id, 0)
	}
	p.scanQueues(p.Nodes[cache].Hosts, consider)
	if p.Nodes[cache].Kind == model.Site && p.Prefetch {
		p.scanQueues(p.Hosts, func(other int32, place int) {
			theirs := p.cacheOf[p.slots[other].host]
			if theirs != cache && theirs != model.None {
				consider(other, place)
			}
		})
	}
	if bestSlot != model.None && (bestSlot != id || bestPlace != 0) {
		t := p.dequeue(bestSlot, bestPlace)
		s.queue = slices.Insert(s.queue, 0, t)
		s.queued += p.v.Estimate(t)
		p.tasks[t].queued = true
		p.tasks[t].slot = id
		p.tasks[t].end = 0
		p.offPlan = true
		p.reindex(id)
		p.v.Refresh(p.slots[bestSlot].host)
	}
}

// A byte that a task lacks counts for this much against a byte that it finds, and for more if the plan
// gave the task to another cache.
const missingWeight, otherCacheWeight = 0.1, 0.2

// cannotKeep reports whether a node lacks an input of a task that it could never keep.
func (p *planner) cannotKeep(t model.TaskID, n model.NodeID) bool {
	return slices.ContainsFunc(p.v.Inputs(t), func(o model.ObjectID) bool {
		return float64(p.v.Size(o)) > p.LargestKept[n] && !p.v.Holds(n, o)
	})
}

// endsSooner reports whether an idle slot would finish a task before the slot that has it queued is done.
func (p *planner) endsSooner(t model.TaskID, idle, owner *slot) bool {
	fetching := float64(p.fetchTime(t, owner.host) * float64(len(owner.queue)))
	return p.endIfStarted(t, idle.host) < p.endOf(owner)+fetching
}

// scanQueues visits the first tasks of some hosts' queues, then the second, and so on, up to maxTasksScanned.
func (p *planner) scanQueues(hosts []model.NodeID, visit func(slot int32, place int)) {
	for place, tried, more := 0, 0, true; more && tried < maxTasksScanned; place++ {
		more = false
		for id := range p.queuesOn(hosts) {
			if place < len(p.slots[id].queue) {
				more = true
				tried++
				visit(id, place)
			}
		}
	}
}

// queuesOn yields the slots of some hosts that have a queue, up to maxTasksScanned.
func (p *planner) queuesOn(hosts []model.NodeID) func(func(int32) bool) {
	return func(yield func(int32) bool) {
		count := 0
		for _, host := range hosts {
			for _, id := range p.slotsOf[host] {
				if len(p.slots[id].queue) == 0 {
					continue
				}
				count++
				if count > maxTasksScanned || !yield(id) {
					return
				}
			}
		}
	}
}

// prefetchAhead fetches ahead for the marked caches while their links are idle.
func (p *planner) prefetchAhead() {
	for cache := range p.toPrefetch.All {
		for more := p.v.Up(cache); more; {
			more = !p.fetching(cache) && p.prefetchOne(cache)
		}
		p.toPrefetch.Remove(cache)
	}
}

// fetching reports whether data is on its way into a node. A link without a limit counts no transfers.
func (p *planner) fetching(n model.NodeID) bool {
	if p.Network != nil { // it may come by any link
		for t := range p.v.Transfers {
			if p.Within(t.To, n) && !p.Within(t.From, n) {
				return true
			}
		}
		return false
	}
	if p.Nodes[n].Bandwidth != unlimited {
		return p.v.Flows(model.Link(n, model.Down)) > 0
	}
	for _, host := range p.Nodes[n].Hosts {
		for a := range p.v.AttemptsOn(host) {
			if a.Ready == trace.Never {
				return true
			}
		}
	}
	return false
}

// prefetchOne prefetches the inputs of the next task of the slot that will be free soonest, unless that would
// evict what another slot is about to read. It reports whether it did.
func (p *planner) prefetchOne(cache model.NodeID) bool {
	next := int32(model.None)
	var wanted []model.ObjectID
	for id := range p.queuesOn(p.Nodes[cache].Hosts) {
		s := &p.slots[id]
		if p.cacheOf[s.host] == model.None { // the node was marked under an earlier plan
			continue
		}
		if s.prefetched {
			wanted = append(wanted, p.v.Inputs(s.queue[0])...)
		} else if s.running != model.None && (next == model.None || s.free < p.slots[next].free) {
			next = id
		}
	}
	if next == model.None {
		return false
	}
	p.pickByAffinity(next)
	s := &p.slots[next]
	s.prefetched = p.prefetchInputs(s, wanted)
	return s.prefetched
}

// prefetchInputs prefetches the inputs of a slot's first task to its cache, and reports whether all had room.
func (p *planner) prefetchInputs(s *slot, wanted []model.ObjectID) bool {
	t := s.queue[0]
	cache := p.cacheOf[s.host]
	wanted = append(wanted, p.v.Inputs(t)...)
	for _, o := range p.v.Inputs(t) {
		if p.v.Holds(cache, o) || p.v.Expects(cache, o) || p.awaited[copyKey{o, cache}] {
			continue
		}
		from := p.v.Source(o, cache)
		if from == model.None || !p.hasRoom(cache, o, wanted) {
			return false
		}
		if !p.v.Prefetch(o, from, cache, trace.Reason{Rule: oneAhead, Score: max(s.free, p.v.Now())}) {
			return false
		}
	}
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

const (
	lookAhead     = 2   // the tasks of each queue that would start before any room is released
	meanWaitShare = 0.5 // room is released bit by bit, on average halfway to the end of the last running task
)

// waitsForRoom reports whether a slot should wait for running tasks to release storage. Its next task
// would otherwise read remotely and leave no copy, and so would others that share its inputs.
func (p *planner) waitsForRoom(s *slot) bool {
	cache := p.cacheOf[s.host]
	t := s.queue[0]
	if cache == model.None || p.Nodes[cache].Kind != model.Site {
		return false
	}
	free, evictable := p.v.Room(cache)
	missing := float64(p.v.Missing(t, s.host))
	if missing <= free+evictable {
		return false
	}
	// Reading without a copy costs the link once for each slot that would do the same.
	var again, wait, pinned float64
	seen := map[model.ObjectID]bool{}
	for _, host := range p.Nodes[cache].Hosts {
		for a := range p.v.AttemptsOn(host) {
			for _, o := range p.v.Inputs(a.Task) {
				if !seen[o] && (p.v.Expects(cache, o) || p.v.HasCopy(cache, o)) {
					seen[o] = true
					pinned += float64(p.v.Size(o))
					wait = max(wait, p.expectedEnd(a.Task, host)-p.v.Now())
				}
			}
		}
	}
	for id := range p.queuesOn(p.Nodes[cache].Hosts) {
		for _, other := range p.slots[id].queue[:min(lookAhead, len(p.slots[id].queue))] {
			for _, o := range p.v.Inputs(other) {
				if other != t && slices.Contains(p.v.Inputs(t), o) && !p.v.Holds(cache, o) {
					again += float64(p.v.Size(o))
				}
			}
		}
	}
	return len(seen) > 0 && missing <= free+evictable+pinned && again/p.Nodes[cache].Bandwidth > wait*meanWaitShare
}
