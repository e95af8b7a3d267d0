package minmin

import "localitylab/algo/model"

// Where many hosts could give a task a leading score, it is quicker to ask what has become of each task's own best
// hosts. Ends only rise until a task is estimated again, so its last best end is a floor; and its present ends in any
// two clusters are a ceiling on its two best.

// probes is a floor for a task, and two hosts that were good for it.
type probes struct {
	floor float64
	of    [2]probe
}

// probe is a host with a copy of the task's estimate, so that a scan reads memory in order.
type probe struct {
	linkPair
	duration float64
	host     model.NodeID
}

// noProbes rule nothing out.
var noProbes = probes{of: [2]probe{{duration: never}, {duration: never}}}

func newProbe(t *task, on choice) probe {
	if on.host == model.None {
		return noProbes.of[0]
	}
	f := &t.all[on.fetch]
	return probe{f.links(), f.duration, on.host}
}

func (c *chart) endAt(p *probe, work float64) float64 {
	return c.offers[p.host].end(work, p.duration, p.arrival(c.busy))
}

// probeGaps is scan for a sufferage, by probes.
func (c *chart) probeGaps(b *box) {
	rows := c.widestGaps(b)
	// Estimates lie far apart in memory. In a loop without decisions, the processor can wait for many at once.
	var touched int64
	for i := range rows {
		all := b.tasks[rows[i].place].all
		for g := 0; g < len(all); g += 2 {
			touched |= bits(all[g].duration)
		}
	}
	c.touched = touched
	for _, r := range rows {
		t := b.tasks[r.place]
		if c.leaders.last.losesTo(c.pick.bound(&r), r.id) && !c.replaceProbe(t, &b.probes[r.place]) {
			c.lead(t)
		}
	}
}

// widestGaps returns the rows of a leaf that their probes leave in the running.
func (c *chart) widestGaps(b *box) []row {
	rows, kept := c.rows[:len(b.rows)], 0
	offers, busy, toBeat := c.offers, c.busy, c.leaders.last.score
	for i := range b.probes {
		p, from := &b.probes[i], &b.rows[i]
		first := offers[p.of[0].host].end(from.work, p.of[0].duration, p.of[0].arrival(busy))
		second := offers[p.of[1].host].end(from.work, p.of[1].duration, p.of[1].arrival(busy))
		ceiling := max(bits(first), bits(second))
		r := &rows[kept]
		r.id, r.place, r.best, r.second = from.id, from.place, bits(p.floor), ceiling
		kept += oneUnless(fromBits(ceiling)-p.floor < toBeat)
	}
	c.steps += 2 * len(rows)
	return rows[:kept]
}

// oneUnless compiles to no branch.
func oneUnless(condition bool) (n int) {
	if !condition {
		n = 1
	}
	return n
}

// replaceProbe reports whether a task is ruled out once its later probe gives way to a host of the task that was
// evaluated last, which had about as much work.
func (c *chart) replaceProbe(t *task, p *probes) bool {
	if c.pick == Sufferage { // its scores are too close together for an old floor
		return false
	}
	kept, end := 0, c.endAt(&p.of[0], t.work)
	if other := c.endAt(&p.of[1], t.work); other < end {
		kept, end = 1, other
	}
	if !(end-p.floor < c.leaders.last.score) {
		return false
	}
	for _, id := range [...]model.NodeID{c.latest.best.host, c.latest.second.host} {
		if id == model.None || c.offers[id].cluster == c.offers[p.of[kept].host].cluster {
			continue
		}
		next := newProbe(t, choice{host: id, fetch: c.offers[id].group})
		if c.endAt(&next, t.work)-p.floor < c.leaders.last.score {
			p.of[1-kept] = next
			return true
		}
	}
	return false
}

// probeEnds is scan for Max-min, where one early end rules a task out.
func (c *chart) probeEnds(b *box) {
	rows := c.freshRows(b)
	c.try(b, rows, c.latest.best.host)
	rows, _ = c.sift(rows)
	for i := range rows {
		r := &rows[i]
		r.best = min(r.best, bits(c.endAt(&b.probes[r.place].of[0], r.work)))
	}
	for i := range rows {
		r := &rows[i]
		if !c.leaders.last.losesTo(fromBits(r.best), r.id) {
			continue
		}
		t, p := b.tasks[r.place], &b.probes[r.place].of[0]
		if id := c.latest.best.host; id != model.None {
			*p = newProbe(t, choice{host: id, fetch: c.offers[id].group})
		}
		if c.leaders.last.losesTo(c.endAt(p, r.work), r.id) {
			c.lead(t)
		}
	}
}
