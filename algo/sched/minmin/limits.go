package minmin

import "localitylab/algo/model"

// limits are the least and the most that some tasks would fetch on a group's hosts.
type limits struct {
	least, most fetch
	held        bool // some have holders there, whose estimates count among the least
	filled      bool // else there are no tasks, and the rest means nothing
}

// widen makes the limits of a task's boxes hold for it.
func (c *chart) widen(t *task) {
	for g := range c.groups {
		own := limits{least: t.all[g], most: t.all[g], filled: true}
		c.lowerByHolders(&own, t, int32(g))
		for b := t.leaf; b != nil; b = b.parent {
			before := b.limits[g]
			c.include(&b.limits[g], &own)
			if b.limits[g] == before {
				break
			}
		}
	}
}

// scansPerFit keeps the fits of a column that changes often to a small share of its scans.
const scansPerFit = 8

// tighten fits a leaf's limits for a group, once it has been scanned often enough since a change to pay for that.
func (c *chart) tighten(b *box, group int32) {
	column := &b.columns[group]
	if column.loose == 0 {
		return
	}
	column.loose++
	if column.loose > scansPerFit {
		for ; b != nil; b = b.parent {
			c.fit(b, group)
		}
	}
}

// fit shrinks a box's limits for a group to its tasks, or to its parts.
func (c *chart) fit(b *box, group int32) {
	l := &b.limits[group]
	*l = limits{}
	for _, part := range b.parts {
		if part.limits[group].filled {
			c.include(l, &part.limits[group])
		}
	}
	if len(b.tasks) == 0 {
		return
	}
	column := &b.columns[group]
	column.loose = 0
	for i, links := range column.claims {
		f := fetch{column.durations[i], claim{links.out, links.outSeconds}, claim{links.in, links.inSeconds}}
		if i == 0 {
			*l = limits{least: f, most: f, filled: true}
		}
		l.least.lower(&f)
		l.most.raise(&f, c.anyLink)
	}
	for _, h := range c.heldIn(b) {
		if c.offers[h.host].group == group {
			l.least.lower(&b.tasks[h.place].all[h.fetch])
			l.held = true
		}
	}
}

func (c *chart) lowerByHolders(l *limits, t *task, group int32) {
	for i, holder := range t.holders {
		if c.offers[holder].group == group {
			l.least.lower(&t.all[len(c.groups)+i])
			l.held = true
		}
	}
}

func (c *chart) include(l, other *limits) {
	if !l.filled {
		*l = *other
		return
	}
	l.least.lower(&other.least)
	l.most.raise(&other.most, c.anyLink)
	l.held = l.held || other.held
}

// lower makes a fetch end no later than another, whatever is booked.
func (f *fetch) lower(to *fetch) {
	f.duration = earlier(f.duration, to.duration)
	f.out.lower(to.out)
	f.in.lower(to.in)
}

// raise makes it end no sooner.
func (f *fetch) raise(to *fetch, anyLink model.LinkID) {
	f.duration = later(f.duration, to.duration)
	f.out.raise(to.out, anyLink)
	f.in.raise(to.in, anyLink)
}

func (c *claim) lower(to claim) {
	c.seconds = earlier(c.seconds, to.seconds)
	if c.link != to.link {
		c.seconds = -never
	}
}

func (c *claim) raise(to claim, anyLink model.LinkID) {
	if c.link != to.link && to.seconds > 0 {
		c.link = anyLink
		if c.seconds < 0 {
			c.link = to.link
		}
	}
	c.seconds = later(c.seconds, to.seconds)
}
