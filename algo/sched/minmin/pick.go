package minmin

import (
	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// choice is a host for a task, and when the task would end there.
type choice struct {
	host  model.NodeID
	fetch int32 // in the task's estimates
	end   float64
}

// choices is the two best that a task has been offered. They are in different clusters.
type choices struct{ best, second choice }

var noChoices = choices{choice{host: model.None, end: never}, choice{host: model.None, end: never}}

// end returns when work would end on a host.
func (h *offer) end(work, duration, arrival float64) float64 {
	return fromBits(max(bits(h.free+duration), bits(arrival))) + float64(work*h.perWork)
}

// evaluate finds a task's two best choices.
func (c *chart) evaluate(t *task) choices {
	found := noChoices
	for i, id := range t.holders {
		own := len(c.groups) + i
		f := &t.all[own]
		c.consider(&found, choice{id, int32(own), c.offers[id].end(t.work, f.duration, c.arrival(f))})
	}
	second := c.endsByGroup(t)
	for g, end := range c.ends {
		if end <= second {
			c.considerFront(&found, t, g)
		}
	}
	if bits(found.second.end) > second { // the two best groups are in one cluster
		for g, end := range c.ends {
			if end > second && end <= bits(found.second.end) {
				c.considerFront(&found, t, g)
			}
		}
	}
	c.steps += len(t.all)
	return found
}

// endsByGroup notes a task's soonest end in each group, and returns the second soonest of those.
func (c *chart) endsByGroup(t *task) (second int64) {
	best, second := neverBits, neverBits
	for g := range c.ends {
		f, hosts, end := &t.all[g], c.groups[g].fastest, neverBits
		arrival := c.arrival(f)
		for i := range hosts {
			end = min(end, bits(hosts[i].end(t.work, f.duration, arrival)))
		}
		c.ends[g] = end
		best, second = min(best, end), min(second, max(best, end))
	}
	return second
}

func (c *chart) considerFront(found *choices, t *task, group int) {
	f, hosts := &t.all[group], c.groups[group].front
	arrival := c.arrival(f)
	for i := range hosts {
		h := &hosts[i]
		if end := h.end(t.work, f.duration, arrival); end <= found.second.end {
			c.consider(found, choice{h.id, h.group, end})
		}
	}
}

// consider keeps a choice if it is among the two best.
func (c *chart) consider(found *choices, next choice) {
	otherCluster := found.best.host == model.None || c.offers[next.host].cluster != c.offers[found.best.host].cluster
	switch {
	case next.end < found.best.end || next.end == found.best.end && next.host < found.best.host:
		if otherCluster {
			found.second = found.best
		}
		found.best = next
	case otherCluster && next.end < found.second.end:
		found.second = next
	}
}

// score is what the heuristic makes largest.
func (c *chart) score(of choices) float64 {
	switch {
	case c.pick == MinMin:
		return -of.best.end
	case c.pick == MaxMin:
		return of.best.end
	case of.second.host == model.None:
		return 0
	}
	return of.second.end - of.best.end
}

// runnersUp is how many of the tasks that lost a reason names.
const runnersUp = 3

// bookNext books the task with the best score, the first listed on a tie, on its best host.
func (c *chart) bookNext() (model.NodeID, booking) {
	count := 1
	if c.v.Tracing() {
		count += runnersUp
	}
	top := c.bestTasks(count)
	id, best := top[0].id, top[0].best
	reason := trace.Reason{Rule: rules[c.pick], Score: max(top[0].score, -top[0].score)}
	for _, other := range top[1:] {
		reason.Rejected = append(reason.Rejected, trace.Candidate{
			Task: other.id, Node: other.best.host, Score: max(other.score, -other.score),
		})
	}
	t := c.unbooked[id]
	c.remove(t)
	c.bookFetch(t, best.host)
	c.occupy(best.host, best.end)
	return best.host, booking{id, reason}
}
