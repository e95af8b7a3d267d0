package plan

import (
	"cmp"
	"slices"

	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
	"localitylab/algo/random"
)

// packing gives each task a slot. A slot runs its tasks in the order in which their inputs arrive.
type packing struct {
	*ledger
	zoning
	*dice
	// known has the arrivals of the last timetable. Those of other copies are guessed from the links' loads.
	known *demand
	freedom freedom

	rows    []row   // by slot
	slot    []int32 // by task
	release []float64
	slotsAt [][]int32 // by node: the slots that it is the store of

	target, gap float64 // slots pay for ending after the target, and steeply once they are a gap past it
	linkCost    float64
	late        []int32 // slots that ended after the target when the phase began
}

// freedom says which copies that the timetable lacks a move may call for.
type freedom uint8

const (
	noNewCopies freedom = iota
	copiesWithinZones
	anyCopies
)

type row struct {
	entries []entry
	end     float64
}

type entry struct {
	task              int32
	release, duration float64
}

var noEntry = entry{task: model.None}

func newPacking(p *problem, z zoning, known *demand, d *dice) *packing {
	k := &packing{
		ledger: newLedger(p), zoning: z, dice: d, known: known, freedom: copiesWithinZones,
		rows: make([]row, len(p.slots)), slot: make([]int32, len(p.tasks)), release: make([]float64, len(p.tasks)),
		slotsAt: make([][]int32, len(p.Nodes)),
	}
	for i := range int32(len(p.slots)) {
		store := k.storeOf(i)
		k.slotsAt[store] = append(k.slotsAt[store], i)
	}
	return k
}

func (k *packing) storeOf(slot int32) model.NodeID { return k.store[k.slots[slot].host] }

// slotsAsked is how many of a zone's emptiest slots, and of a holder's slots, are tried for a task.
const slotsAsked = 16

// fill packs a zone's tasks backwards: the one whose inputs come last is put first, in front of whatever
// slot would then end soonest.
func (k *packing) fill(z *zone, tasks []int32, release []float64) {
	slices.SortFunc(tasks, func(a, b int32) int {
		return cmp.Or(descending(release[a], release[b]), descending(k.tasks[a].work, k.tasks[b].work), cmp.Compare(a, b))
	})
	var emptiest pq.Heap
	index, typical := make(pq.Index, len(z.slots)), k.work/float64(len(k.tasks))
	rank := func(s int32) {
		place, _ := slices.BinarySearch(z.slots, s)
		index.Set(&emptiest, int32(place), k.slots[s].free+k.rows[s].end+typical/k.slots[s].speed)
	}
	for _, s := range z.slots {
		rank(s)
	}
	for _, t := range tasks {
		best, soonest := int32(model.None), unlimited
		try := func(s int32) {
			end := max(k.slots[s].free, k.ready(t, k.storeOf(s))) + k.rows[s].end + k.duration(&k.tasks[t], &k.slots[s])
			if k.spend(1 + len(k.tasks[t].inputs)); end < soonest || best == model.None {
				best, soonest = s, end
			}
		}
		for _, s := range k.slotsByInputs(t, z) {
			try(s)
		}
		for _, item := range emptiest[:min(slotsAsked, len(emptiest))] {
			try(z.slots[item.ID])
		}
		k.slot[t] = best
		k.rows[best].end += k.duration(&k.tasks[t], &k.slots[best])
		k.book(t, k.storeOf(best), 1)
		rank(best)
	}
	k.commit()
}

// slotsByInputs returns some of a zone's slots on hosts that hold a task's inputs.
func (k *packing) slotsByInputs(t int32, z *zone) (slots []int32) {
	for _, o := range k.tasks[t].inputs {
		for _, holder := range k.objects[o].holders {
			if own := k.slotsAt[holder]; len(own) > 0 && k.Nodes[holder].Kind == model.Host && k.zones[max(0, k.at[holder])].node == z.node && k.at[holder] != model.None {
				slots = append(slots, own[:min(slotsAsked, len(own))]...)
			}
			if len(slots) >= 2*slotsAsked {
				return slots
			}
		}
	}
	return slots
}

var queueing = tn("queueing", 1)

// ready returns when a task's inputs would be at a store; +Inf if they may not be sent there.
func (k *packing) ready(t int32, store model.NodeID) (release float64) {
	for _, o := range k.tasks[t].inputs {
		at, known := k.known.arrival(o, store)
		switch {
		case known:
		case k.freedom == noNewCopies || k.freedom == copiesWithinZones && !k.inZone(o, store):
			return unlimited
		default:
			at = k.guess(o, store)
		}
		release = max(release, at)
	}
	return release
}

// inZone reports whether the timetable brings an object to the zone of a store, or it is there.
func (k *packing) inZone(o int32, store model.NodeID) bool {
	if k.at[store] == model.None {
		return false
	}
	_, known := k.known.arrival(o, k.zones[k.at[store]].node)
	return known
}

// guess returns when a copy that is not in the timetable could arrive, behind all else that its links carry.
func (k *packing) guess(o int32, store model.NodeID) (at float64) {
	object := &k.objects[o]
	for _, n := range k.path[store] {
		if arrival, known := k.known.arrival(o, n); known {
			at = arrival
			continue
		}
		down := &k.gauges[gaugeOf(n, downGauge)]
		alone, behind := object.size*down.perUnit, down.load*down.perUnit
		for _, e := range object.exports {
			if up := &k.gauges[gaugeOf(e.node, upGauge)]; e.depth >= k.Nodes[n].Depth {
				alone, behind = max(alone, e.bytes*up.perUnit), max(behind, up.load*up.perUnit)
			}
		}
		if k.Nodes[n].Kind == model.Site || n == store {
			at = max(at, behind*queueing) + alone
		} else {
			at = max(at, behind*queueing)
		}
	}
	return at
}

// arrange rebuilds every slot's order from the latest arrivals, and returns the makespan.
func (k *packing) arrange() float64 {
	for s := range k.rows {
		k.rows[s].entries = k.rows[s].entries[:0]
	}
	for t, s := range k.slot {
		e := k.entryFor(int32(t), s)
		k.release[t], k.rows[s].entries = e.release, append(k.rows[s].entries, e)
	}
	for s := range int32(len(k.rows)) {
		slices.SortFunc(k.rows[s].entries, k.order)
		k.rows[s].end = k.endWith(s, model.None, noEntry)
	}
	k.spend(len(k.rows) + 4*len(k.tasks))
	return k.makespan()
}

func (k *packing) entryFor(t, s int32) entry {
	return entry{t, k.ready(t, k.storeOf(s)), k.duration(&k.tasks[t], &k.slots[s])}
}

// order puts long tasks before short ones when their inputs are there together, so that a run which
// strays from the plan has short ones left to even things out with.
func (k *packing) order(a, b entry) int {
	return cmp.Or(cmp.Compare(a.release, b.release), cmp.Compare(k.tasks[a.task].rank, k.tasks[b.task].rank),
		descending(a.duration, b.duration), cmp.Compare(a.task, b.task))
}

func (k *packing) makespan() (end float64) {
	for s := range k.rows {
		end = max(end, k.rows[s].end)
	}
	return end
}

// endWith returns when a slot's tasks would end without one and with another; 0 if it would have none.
func (k *packing) endWith(s, without int32, with entry) float64 {
	end, any := k.slots[s].free, with.task != model.None
	for _, e := range k.rows[s].entries {
		if e.task == without {
			continue
		}
		if with.task != model.None && with.release < e.release {
			end, with = later(end, with.release)+with.duration, noEntry
		}
		end, any = later(end, e.release)+e.duration, true
	}
	if with.task != model.None {
		end = later(end, with.release) + with.duration
	}
	if !any {
		return 0
	}
	return end
}

// later is max without its care for NaN, which costs a third of the search's time.
func later(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// assignment returns each task's store, and the time from its start to the end of its slot's work.
func (k *packing) assignment() (at []model.NodeID, tails []float64) {
	at, tails = make([]model.NodeID, len(k.tasks)), make([]float64, len(k.tasks))
	for s := range int32(len(k.rows)) {
		tail := 0.0
		for _, e := range slices.Backward(k.rows[s].entries) {
			tail += e.duration
			at[e.task], tails[e.task] = k.storeOf(s), tail
		}
	}
	return at, tails
}

// anneal moves and swaps tasks for so many steps, and keeps the packing that ended soonest. The heat is
// the first temperature, as a share of a typical task's time.
func (k *packing) anneal(steps int, heat float64) {
	typical := max(shortestTime, k.work/float64(len(k.tasks))/(k.speed/float64(len(k.slots))))
	phases := min(40, max(2, steps/(4*(len(k.rows)+len(k.gauges)+len(k.tasks)))))
	best, soonest := slices.Clone(k.slot), k.makespan()
	for phase := range phases {
		cooling := random.Pow(tn("pcool", 0.03), float64(phase)/float64(phases-1))
		k.aim(soonest, float64(float64(heat*typical)*cooling)*tn("pgap", 20))
		temperature := float64(float64(heat*typical) * cooling)
		for end := k.steps + steps/phases; k.steps < end; {
			k.step(temperature*k.slack(), typical)
		}
		if end := k.makespan(); end <= soonest {
			soonest = end
			copy(best, k.slot)
		}
	}
	k.assign(best)
}

// assign moves every task to the given slot. The rows must then be arranged.
func (k *packing) assign(slots []int32) {
	for t, s := range slots {
		k.book(int32(t), k.storeOf(s), 1)
		k.book(int32(t), k.storeOf(k.slot[t]), -1)
	}
	k.commit()
	copy(k.slot, slots)
}

// aim sets the target a gap before the best makespan so far.
func (k *packing) aim(best, gap float64) {
	k.gap, k.target, k.late = gap, max(k.floor*tn("pfloor", 0.99), best-gap), k.late[:0]
	for s := range k.rows {
		if k.rows[s].end > k.target {
			k.late = append(k.late, int32(s))
		}
	}
	k.linkCost = 0
	for i := range k.gauges {
		g := &k.gauges[i]
		g.cost = k.overrun(g.time())
		k.linkCost += g.cost
	}
	k.spend(len(k.rows) + len(k.gauges)/4)
}

func (k *packing) overrun(end float64) float64 {
	if over := end - k.target; over > 0 {
		return over + float64(over*over)/k.gap
	}
	return 0
}

var crowdw = tn("crowd", 0.04)
var thrift = tn("thrift", 0.004)
var plate, pmove = int(tn("plate", 3)), int(tn("pmove", 3))

// step tries to move one task to another slot, perhaps in exchange for one there, and keeps the change
// if it raises the cost by no more than the limit.
func (k *packing) step(limit, typical float64) {
	t := int32(k.below(len(k.tasks)))
	if len(k.late) > 0 && k.below(10) < plate {
		if entries := k.rows[pick(k.dice, k.late)].entries; len(entries) > 0 {
			t = pick(k.dice, entries).task
		}
	}
	from, to := k.slot[t], k.suggest(t)
	k.spend(6 + len(k.tasks[t].inputs) + (len(k.rows[from].entries)+len(k.rows[to].entries))/4)
	if from == to {
		return
	}
	going, coming := k.moved(t, to), noEntry
	if going.release == unlimited {
		return
	}
	if others := k.rows[to].entries; len(others) > 0 && k.below(10) >= pmove {
		if coming = k.moved(pick(k.dice, others).task, from); coming.release == unlimited {
			return
		}
	}
	endFrom, endTo := k.endWith(from, t, coming), k.endWith(to, coming.task, going)
	rise := k.overrun(endFrom) + k.overrun(endTo) - k.overrun(k.rows[from].end) - k.overrun(k.rows[to].end)
	if here, there := k.storeOf(from), k.storeOf(to); here != there {
		if rise > limit+k.linkCost+float64((thrift+crowdw)*typical) || !k.rebook(t, coming.task, here, there, limit-rise) {
			return
		}
	} else if rise > limit {
		return
	}
	k.replace(from, t, coming, endFrom)
	k.replace(to, coming.task, going, endTo)
}

// moved returns the entry that a task would have on another slot.
func (k *packing) moved(t, to int32) entry {
	if k.storeOf(to) == k.storeOf(k.slot[t]) {
		return entry{t, k.release[t], k.duration(&k.tasks[t], &k.slots[to])}
	}
	return k.entryFor(t, to)
}

// rebook moves one task's demand from here to there and another's (if not None) back, unless that raises
// the cost of the links by more than the limit.
func (k *packing) rebook(t, other int32, here, there model.NodeID, limit float64) bool {
	exchange := func(from, to model.NodeID) {
		k.book(t, to, 1)
		k.book(t, from, -1)
		if other != model.None {
			k.book(other, from, 1)
			k.book(other, to, -1)
		}
		k.spend(4 * len(k.tasks[t].inputs))
	}
	exchange(here, there)
	var rise, busier float64
	for _, id := range k.touched {
		g := &k.gauges[id]
		g.trial = k.overrun(g.time())
		// The busier a link is, the more a transfer on it holds up others.
		crowded := min(1, (g.load+g.saved)*g.perUnit/(2*k.target))
		rise, busier = rise+g.trial-g.cost, busier+float64(float64((g.load-g.saved)*g.perUnit)*(thrift+float64(crowdw*crowded)))
	}
	if rise+busier > limit {
		exchange(there, here)
		k.restore()
		return false
	}
	k.linkCost += rise
	k.commit()
	return true
}

func (k *packing) replace(s, out int32, in entry, end float64) {
	r := &k.rows[s]
	r.entries, r.end = slices.DeleteFunc(r.entries, func(e entry) bool { return e.task == out }), end
	if in.task != model.None {
		place, _ := slices.BinarySearchFunc(r.entries, in, func(a, b entry) int { return cmp.Compare(a.release, b.release) })
		r.entries = slices.Insert(r.entries, place, in)
		k.slot[in.task], k.release[in.task] = s, in.release
	}
}

// suggest draws a slot for a task: beside one of its inputs or another reader of it, in its own zone, or anywhere.
func (k *packing) suggest(t int32) int32 {
	kind, near := k.below(16), k.slots[k.slot[t]].host
	if inputs := k.tasks[t].inputs; kind < 8 && len(inputs) > 0 {
		o := &k.objects[pick(k.dice, inputs)]
		near = pick(k.dice, o.holders)
		if other := pick(k.dice, o.readers); other != t && kind%2 == 0 {
			near = k.storeOf(k.slot[other])
		}
	}
	switch own := k.slotsAt[near]; {
	case len(own) > 0 && (kind < 6 || kind == 8):
		return pick(k.dice, own)
	case kind < 14 && k.at[near] != model.None:
		return pick(k.dice, k.zones[k.at[near]].slots)
	}
	return int32(k.below(len(k.slots)))
}
