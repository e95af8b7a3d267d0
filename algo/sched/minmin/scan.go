package minmin

import (
	"math"
	"slices"

	"localitylab/algo/model"
)

// A leaf is scanned one host at a time, in loops without decisions: which of two ends is sooner cannot be predicted.

// row is the two best ends that a task of a leaf has been offered so far, in different clusters.
type row struct {
	id           model.TaskID
	place        int32
	cluster      model.NodeID // of the best
	work         float64
	best, second int64 // as bits
}

// bits returns a number that orders as times do, with -Inf first. Go compares integers without a branch.
func bits(time float64) int64 { return int64(math.Float64bits(time)) }

func fromBits(time int64) float64 { return math.Float64frombits(uint64(time)) }

const neverBits int64 = 0x7FF << 52

func (r *row) offer(end int64, cluster model.NodeID) {
	second, best, of := max(r.best, end), r.best, r.cluster
	if cluster == of {
		second = neverBits
	}
	if end < best {
		best, of = end, cluster
	}
	r.best, r.second, r.cluster = best, min(r.second, second), of
}

// maxScanned is the most hosts for which trying every task of a leaf is quicker than asking their probes.
const maxScanned = 5

// scan offers a leaf's tasks to the leaders.
func (c *chart) scan(p *prospect) {
	c.scans++
	c.rows = slices.Grow(c.rows[:0], len(p.rows))
	if c.leaders.last.score == -never {
		c.lead(p.tasks[0])
	}
	promising := 0
	for i := range p.hosts {
		promising += oneUnless(p.hosts[i].bound < c.leaders.last.score)
	}
	switch {
	case c.oneCluster:
		for _, t := range p.tasks {
			if c.leaders.last.losesTo(0, t.id) {
				c.lead(t)
			}
		}
	case c.pick == MaxMin:
		c.probeEnds(p.box)
	case c.pick != MinMin && promising > maxScanned:
		c.probeGaps(p.box)
	default:
		c.scanHosts(p)
	}
}

func (c *chart) freshRows(b *box) []row {
	c.rows = append(c.rows[:0], b.rows...)
	return c.rows
}

// scanHosts tries a leaf's tasks on the hosts that could give one a leading score. Then, while some are in the running,
// it evaluates the most promising, and tries the others on that one's best hosts.
func (c *chart) scanHosts(p *prospect) {
	rows := c.freshRows(p.box)
	for i := range p.hosts {
		if h := &p.hosts[i]; !(h.bound < c.leaders.last.score) {
			c.try(p.box, rows, h.id)
		}
	}
	c.tryEarlyHolders(p, rows)
	rows, top := c.siftByLatest(p.box, rows)
	if c.hasHolders {
		for i := range rows {
			t := p.tasks[rows[i].place]
			for k, holder := range t.holders {
				c.tryHolder(&rows[i], holder, &t.all[len(c.groups)+k])
			}
		}
		rows, top = c.sift(rows)
	}
	for len(rows) > 0 {
		c.lead(p.tasks[rows[top].place])
		rows[top] = rows[len(rows)-1]
		rows, _ = c.sift(rows[:len(rows)-1])
		rows, top = c.siftByLatest(p.box, rows)
	}
}

func (c *chart) siftByLatest(b *box, rows []row) (kept []row, top int) {
	if c.pick != MinMin && len(rows) > 0 {
		c.try(b, rows, c.latest.best.host)
		c.try(b, rows, c.latest.second.host)
	}
	return c.sift(rows)
}

// try offers the rows a host, unless this scan has done so.
func (c *chart) try(b *box, rows []row, id model.NodeID) {
	if id == model.None || c.triedIn[id] == c.scans {
		return
	}
	c.triedIn[id] = c.scans
	h := c.offers[id]
	c.tighten(b, h.group)
	c.steps += len(rows)
	durations, links, busy := b.columns[h.group].durations, b.columns[h.group].claims, c.busy
	if l := &b.limits[h.group]; c.arrival(&l.most) <= h.free+l.least.duration {
		for i := range rows {
			r := &rows[i]
			r.offer(bits(h.free+durations[r.place]+float64(r.work*h.perWork)), h.cluster)
		}
		return
	}
	for i := range rows {
		r := &rows[i]
		r.offer(bits(h.end(r.work, durations[r.place], links[r.place].arrival(busy))), h.cluster)
	}
}

// tryEarlyHolders offers all of a leaf's rows those of their holders that could give them a leading score.
func (c *chart) tryEarlyHolders(p *prospect, rows []row) {
	b, by := p.box, -c.leaders.last.score
	if c.pick != MinMin {
		by += p.reach + float64(rounding*p.reach)
	}
	for _, at := range c.heldIn(b) {
		if h := &c.offers[at.host]; !(h.free+float64(b.leastWork*h.perWork) > by) {
			c.tryHolder(&rows[at.place], at.host, &b.tasks[at.place].all[at.fetch])
		}
	}
}

func (c *chart) tryHolder(r *row, id model.NodeID, f *fetch) {
	h := &c.offers[id]
	r.offer(bits(h.end(r.work, f.duration, c.arrival(f))), h.cluster)
}

// bound is the score that a row's ends would give.
func (p Pick) bound(r *row) float64 {
	switch p {
	case MinMin:
		return -fromBits(r.best)
	case MaxMin:
		return fromBits(r.best)
	}
	return fromBits(r.second) - fromBits(r.best)
}

// sift keeps the rows that are in the running, and returns the place of the most promising.
func (c *chart) sift(rows []row) (kept []row, top int) {
	last, best := c.leaders.last, candidate{id: math.MaxInt32, score: -never}
	pick, count := c.pick, 0
	for i := range rows {
		r := &rows[i]
		bound := pick.bound(r)
		if last.losesTo(bound, r.id) {
			if best.losesTo(bound, r.id) {
				best.score, best.id, top = bound, r.id, count
			}
			rows[count] = *r
			count++
		}
	}
	return rows[:count], top
}
