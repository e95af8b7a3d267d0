package minmin

import (
	"math"
	"slices"

	"localitylab/algo/model"
)

// This file finds the tasks with the best scores by branch and bound over the boxes. It changes no decision.
//
// On the way down, a search also finds the hosts that cannot give any of a box's tasks a leading score, so the tasks of
// a leaf are often tried on only a few.

// candidate is a task whose score is known.
type candidate struct {
	id    model.TaskID
	score float64
	best  choice
}

// leaders is the best tasks so far, best first.
type leaders struct {
	top   []candidate
	count int
	last  candidate // the one to beat
}

func (a *candidate) losesTo(score float64, id model.TaskID) bool {
	return !(score < a.score || score == a.score && id > a.id) // NaN rules nothing out
}

func (l *leaders) add(next candidate) {
	rank := len(l.top)
	for rank > 0 && l.top[rank-1].losesTo(next.score, next.id) {
		rank--
	}
	l.top = slices.Insert(l.top, rank, next)
	if len(l.top) >= l.count {
		l.top = l.top[:l.count]
		l.last = l.top[l.count-1]
	}
}

// contender is a host of a front that still matters to a box. Those of a group are listed together.
type contender struct {
	offer
	soonest, latest float64 // when the box's tasks could begin to compute there
	bound           float64 // on the score of those whose best host it is
}

// bestTasks returns the count tasks with the best scores, best first. The list is good until the next call.
func (c *chart) bestTasks(count int) []candidate {
	c.leaders = leaders{top: c.leaders.top[:0], count: count, last: candidate{id: math.MaxInt32, score: -never}}
	c.searches++
	c.contenders = c.contenders[:0]
	for i := range c.groups {
		hosts := c.groups[i].fastest
		if c.groups[i].apart {
			hosts = c.groups[i].front
		}
		for _, h := range hosts {
			c.contenders = append(c.contenders, contender{offer: h, bound: never})
		}
	}
	c.search(&prospect{box: c.root, hosts: c.contenders, bound: never, reach: never})
	return c.leaders.top
}

// lead evaluates a task, renews its probes, and offers it to the leaders.
func (c *chart) lead(t *task) {
	if t.seen == c.searches {
		return
	}
	found := c.evaluate(t)
	t.seen, c.latest = c.searches, found
	p := &t.leaf.probes[t.place]
	p.floor, p.of[0], p.of[1] = found.best.end, newProbe(t, found.best), newProbe(t, found.second)
	if score := c.score(found); c.leaders.last.losesTo(score, t.id) {
		c.leaders.add(candidate{t.id, score, found.best})
	}
}

// prospect is what a search knows of a box.
type prospect struct {
	*box
	hosts []contender
	bound float64 // none of its tasks has a better score, if it leads
	reach float64 // each can end by then in two clusters
}

// search offers a box's tasks to the leaders.
func (c *chart) search(p *prospect) {
	if len(p.parts) == 0 {
		c.scan(p)
		c.step(0)
		return
	}
	mark := len(c.contenders)
	var buf [partsPerBox]prospect
	parts := buf[:0]
	for _, part := range p.parts {
		if part.count > 0 {
			parts = append(parts, c.narrow(part, p.hosts))
			for i := len(parts) - 1; i > 0 && parts[i].bound > parts[i-1].bound; i-- {
				parts[i], parts[i-1] = parts[i-1], parts[i]
			}
		}
	}
	for i := range parts {
		if c.leaders.last.losesTo(parts[i].bound, parts[i].first) {
			c.search(&parts[i])
		}
	}
	c.contenders = c.contenders[:mark]
}

// rounding is more than sums of a few terms in another order can differ by, relatively.
const rounding = 1e-12

// narrow bounds the scores in a box, and finds the hosts that still matter to it.
func (c *chart) narrow(b *box, hosts []contender) prospect {
	if c.oneCluster {
		return prospect{box: b}
	}
	c.steps += len(hosts)
	first, second := c.surest(b, hosts)
	p := prospect{box: b, bound: -never, reach: never}
	sure := hosts[first].latest + float64(b.mostWork*hosts[first].perWork)
	if c.pick == MaxMin {
		p.bound = sure
		if !c.leaders.last.losesTo(sure, b.first) {
			return p
		}
	}
	if second != model.None {
		p.reach = hosts[second].latest + float64(b.mostWork*hosts[second].perWork)
	}
	mark, toBeat := len(c.contenders), c.leaders.last.score
	for i := range hosts {
		h := &hosts[i]
		soonest := h.soonest + float64(b.leastWork*h.perWork)
		bound, keep := -never, soonest <= sure
		switch c.pick {
		case MaxMin:
		case MinMin:
			bound, keep = -soonest, keep && -soonest >= toBeat
		default:
			if keep && h.bound >= toBeat {
				bound = c.mostGap(b, hosts, i, first, second)
			}
			keep = soonest <= p.reach
		}
		if keep {
			p.bound = later(p.bound, bound)
			c.contenders = append(c.contenders, *h)
			c.contenders[len(c.contenders)-1].bound = bound
		}
	}
	p.hosts = c.contenders[mark:]
	return p
}

// surest notes when a box's tasks could begin on each host. It returns the places of the two hosts, in different
// clusters, on which they are sure to end soonest. The second is None if there is none.
func (c *chart) surest(b *box, hosts []contender) (first, second int) {
	first, second = 0, model.None
	firstEnd, secondEnd := never, never
	for i := 0; i < len(hosts); {
		group := hosts[i].group
		least, most := &b.limits[group].least, &b.limits[group].most
		soonest, latest := c.arrival(least), c.arrival(most)
		for ; i < len(hosts) && hosts[i].group == group; i++ {
			h := &hosts[i]
			h.soonest, h.latest = later(h.free+least.duration, soonest), later(h.free+most.duration, latest)
			end := h.latest + float64(b.mostWork*h.perWork)
			if end >= secondEnd {
				continue
			}
			otherCluster := h.cluster != hosts[first].cluster
			if end < firstEnd {
				if otherCluster {
					second, secondEnd = first, firstEnd
				}
				first, firstEnd = i, end
			} else if otherCluster {
				second, secondEnd = i, end
			}
		}
	}
	return first, second
}

// mostGap bounds the sufferage of those of a box's tasks whose best host is hosts[i], by their ends on others.
func (c *chart) mostGap(b *box, hosts []contender, i, first, second int) float64 {
	h, other := &hosts[i], first
	if h.cluster == hosts[first].cluster {
		other = second
	}
	if other == model.None || hosts[other].latest == never {
		return never
	}
	gap := b.gap(h, &hosts[other], hosts[other].latest-h.soonest)
	l := &b.limits[h.group]
	if gap < c.leaders.last.score || l.held {
		return gap
	}
	// In one group a task has the same fetch, so it begins later by no more than the other host is free later.
	for i > 0 && hosts[i-1].group == h.group {
		i--
	}
	waited := earlier(0, c.arrival(&l.most)-l.least.duration-h.free)
	for ; i < len(hosts) && hosts[i].group == h.group; i++ {
		if o := &hosts[i]; o.cluster != h.cluster {
			gap = earlier(gap, b.gap(h, o, earlier(later(o.free-h.free, waited), o.latest-h.soonest)))
		}
	}
	return gap
}

// gap bounds how much later a box's tasks end on o than on h, given how much later they begin.
func (b *box) gap(h, o *contender, delay float64) float64 {
	slower := o.perWork - h.perWork
	margin := float64(rounding * (o.latest + h.latest + float64(b.mostWork*(o.perWork+h.perWork))))
	return delay + later(float64(b.leastWork*slower), float64(b.mostWork*slower)) + margin
}

// later and earlier are max and min without their costly care for NaN.
func later(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

func earlier(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}
