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
	c.offerHolders(&found, t)
	for g := range c.groups {
		c.offerGroup(&found, t, c.groups[g].front)
	}
	return found
}

func (c *chart) offerHolders(found *choices, t *task) {
	for i, id := range t.holders {
		own := len(c.groups) + i
		f := &t.all[own]
		c.consider(found, choice{id, int32(own), c.offers[id].end(t.work, f.duration, c.arrival(f))})
	}
}

// offerGroup considers some hosts of one group, which are fastest first.
func (c *chart) offerGroup(found *choices, t *task, hosts []offer) {
	f := &t.all[hosts[0].group]
	arrival := c.arrival(f)
	if arrival+float64(t.work*hosts[0].perWork) > found.second.end {
		return
	}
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
