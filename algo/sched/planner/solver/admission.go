package solver

import (
	"cmp"
	"slices"

	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
)

// admission decides which deliveries start. A byte is worth more the longer the chain that waits for it,
// and a delivery starts if it adds more value a second than it takes from the transfers that it slows.
type admission struct {
	links   []link
	version int     // changes whenever a rate may have
	scale   float64 // 1 ÷ the longest chain at the start

	pendingBytes []float64 // by node: the bytes of first copies that its up link has yet to start
	// crossedAt is, by object, the least depth at which it has crossed from one subtree to another.
	crossedAt   []int32
	sourceValue []float64 // by delivery: what it was worth to its source when it started

	candidates []startCandidate // by queue
	ranking    pq.Heap
	ranked     pq.Index
	trials     []trial // by node, as the source
}

// link is the transfers on one link, as of a version.
type link struct {
	flows   []flowShare // slowest first
	version int
	spare   float64
	level   float64 // the rate that one more transfer would get
}

type flowShare struct {
	delivery    int32
	rate, value float64
}

// startCandidate is the best delivery that a queue could start.
type startCandidate struct {
	delivery int32
	from     model.NodeID
	gain     float64
	version  int
}

// trial is what a transfer to one node would get, and the value a second that others would lose.
type trial struct {
	to         model.NodeID
	version    int
	rate, loss float64
}

// notCrossed is deeper than any node.
const notCrossed = maxDepth + 1

// rateTolerance allows for rounding when rates are compared.
const rateTolerance = 1e-9

func (t *timetable) prepareAdmission() {
	t.admission = admission{
		links: make([]link, len(t.Capacity)), version: 1, pendingBytes: make([]float64, len(t.Nodes)),
		crossedAt: slices.Repeat([]int32{notCrossed}, len(t.Objects)), sourceValue: make([]float64, len(t.deliveries)),
		candidates: make([]startCandidate, len(t.queues)), ranked: make(pq.Index, len(t.queues)),
		trials: make([]trial, len(t.Nodes)),
	}
	longest := t.lowerBound
	for id := range t.deliveries {
		item := &t.deliveries[id]
		if item.ingress != model.None {
			longest = max(longest, item.path)
			t.addPending(item, 1)
		}
	}
	for n, pending := range t.pendingBytes {
		longest = max(longest, pending/t.outflow(model.NodeID(n)))
	}
	for o := range t.crossedAt {
		t.crossedAt[o] = notCrossed
	}
	t.scale = 1 / longest
}

// firstCopy yields the exports that a delivery would be the first to call on.
func (t *timetable) firstCopy(item *delivery, yield func(export)) {
	depth := t.Nodes[t.ingresses[item.ingress].node].Depth
	if item.relay != nil || depth >= t.crossedAt[item.object] {
		return
	}
	for _, e := range t.Objects[item.object].exports {
		if e.depth >= depth && e.depth < t.crossedAt[item.object] {
			yield(e)
		}
	}
}

// addPending adds what a delivery asks of up links to their pending bytes (sign 1), or takes it off (sign -1).
func (t *timetable) addPending(item *delivery, sign float64) {
	if item.relay != nil {
		t.pendingBytes[item.from] += float64(sign * t.Objects[item.object].Size)
		return
	}
	t.firstCopy(item, func(e export) { t.pendingBytes[e.node] += float64(sign * e.bytes) })
	t.crossedAt[item.object] = min(t.crossedAt[item.object], t.Nodes[t.ingresses[item.ingress].node].Depth)
}

func (t *timetable) markStarted(id int32) {
	t.sourceValue[id] = t.valueToSource(&t.deliveries[id])
	t.addPending(&t.deliveries[id], -1)
}

func (t *timetable) joinLinks(id int32, route []model.LinkID) {
	t.version++
	for _, l := range route {
		if !t.PerTransfer(l) {
			t.links[l].flows = append(t.links[l].flows, flowShare{delivery: id})
		}
	}
}

func (t *timetable) leaveLinks(id int32) {
	var buf [model.MaxRoute]model.LinkID
	route, _ := t.Route(buf[:0], t.deliveries[id].from, t.deliveries[id].to)
	for _, l := range route {
		t.links[l].flows = slices.DeleteFunc(t.links[l].flows, func(s flowShare) bool { return s.delivery == id })
	}
}

// linkState returns a link as it is now.
func (t *timetable) linkState(id model.LinkID) *link {
	l := &t.links[id]
	if l.version == t.version {
		return l
	}
	l.version = t.version
	l.spare = t.Capacity[id]
	for i := range l.flows {
		s := &l.flows[i]
		s.rate, _ = t.net.Rate(t.flows[s.delivery])
		s.value = -1
		l.spare -= s.rate
	}
	t.spend(1 + len(l.flows))
	slices.SortStableFunc(l.flows, func(a, b flowShare) int { return cmp.Compare(a.rate, b.rate) })
	l.level = l.fill(t.Capacity[id], 1)
	return l
}

// fill returns the fair rate if the link's transfers, none faster than now, and some new ones shared a capacity.
func (l *link) fill(capacity float64, more int) float64 {
	for i, s := range l.flows {
		level := capacity / float64(len(l.flows)-i+more)
		if level <= s.rate {
			return level
		}
		capacity -= s.rate
	}
	if more == 0 {
		return unlimited
	}
	return capacity / float64(more)
}

// tryTransfer estimates the effect of one more transfer from its own links alone.
func (t *timetable) tryTransfer(from, to model.NodeID) *trial {
	tr := &t.trials[from]
	if tr.version == t.version && tr.to == to {
		return tr
	}
	*tr = trial{to: to, version: t.version, rate: t.widest}
	var buf [model.MaxRoute]model.LinkID
	route, latency := t.Route(buf[:0], from, to)
	if latency == model.NoRoute { // any source that has one is better
		tr.rate = 0
	}
	t.spend(2 * len(route))
	for _, id := range route {
		tr.rate = fastMin(tr.rate, t.linkState(id).level)
	}
	for _, id := range route {
		l := &t.links[id]
		if tr.rate <= l.spare*(1+rateTolerance) {
			continue
		}
		level := l.fill(t.Capacity[id]-tr.rate, 0)
		for i := len(l.flows) - 1; i >= 0 && l.flows[i].rate > level; i-- {
			tr.loss += float64(t.valueOfFlow(&l.flows[i]) * (l.flows[i].rate - level))
		}
	}
	return tr
}

func (t *timetable) valueOfFlow(s *flowShare) float64 {
	item := &t.deliveries[s.delivery]
	if s.value < 0 {
		sent := 0.0
		if item.ingress != model.None {
			sent = t.Objects[item.object].Size - t.net.Remaining(t.flows[s.delivery])
		}
		s.value = t.valueToDestination(item, sent) + t.sourceValue[s.delivery]
	}
	return s.value
}

// fullLink is the spare share of its capacity below which a link counts as full.
const fullLink = 1e-3

// updateCandidate finds a queue's best candidate, and ranks it if it gains anything.
func (t *timetable) updateCandidate(id int32) {
	q := &t.queues[id]
	best := &t.candidates[id]
	*best = startCandidate{delivery: model.None, version: t.version}
	t.ranked.Remove(&t.ranking, id)
	capacity := t.Capacity[q.link]
	if q.open.Len() == 0 || capacity != unlimited && t.linkState(q.link).spare < capacity*fullLink {
		return
	}
	place := q.open.Next(0)
	for tried := 0; place != model.None && tried < t.candidateWindow; place = q.open.Next(place + 1) {
		item := &t.deliveries[q.deliveries[place]]
		if item.started || q.link.Direction() == model.Up && t.crossedAt[item.object] <= t.Nodes[q.link.Node()].Depth {
			q.open.Remove(place)
			continue
		}
		tried++
		t.consider(q.deliveries[place], best)
	}
	// When the first sources are busy, the link can still be filled from those that have had copies since.
	for tried := 0; place != model.None && tried < t.relayWindow; tried++ {
		place = q.relayable.Next(place)
		if place != model.None {
			t.consider(q.deliveries[place], best)
			place++
		}
	}
	if best.delivery != model.None {
		t.ranked.Set(&t.ranking, id, -best.gain)
	}
}

// consider replaces a candidate if a delivery, from one of its sources, gains more.
func (t *timetable) consider(id int32, best *startCandidate) {
	item := &t.deliveries[id]
	value := t.valueToDestination(item, 0) + t.valueToSource(item)
	holders := t.supplyOf[id].holders
	t.spend(2 + min(t.maxSources, len(holders)))
	for i := range min(t.maxSources, len(holders)) {
		from := holders[i]
		if len(holders) > t.maxSources {
			from = pick(t.search, holders)
		}
		tr := t.tryTransfer(from, item.to)
		gain := float64(value*tr.rate) - float64(t.margin*tr.loss)
		if gain > best.gain || tr.loss == 0 && best.delivery == model.None {
			best.delivery = id
			best.from = from
			best.gain = gain
		}
	}
}

// admit starts deliveries from the dirty queues, the largest gain first, until none gains.
func (t *timetable) admit() {
	for _, q := range t.dirty {
		t.queues[q].dirty = false
		t.updateCandidate(q)
	}
	t.dirty = t.dirty[:0]
	for len(t.ranking) > 0 {
		q := t.ranking[0].ID
		if t.candidates[q].version != t.version {
			was := t.candidates[q].gain
			t.updateCandidate(q)
			if !t.ranked.Has(q) || t.candidates[q].gain < was && t.ranking[0].ID != q {
				continue
			}
		}
		t.start(t.candidates[q].delivery, t.candidates[q].from)
		t.updateCandidate(q)
	}
}
