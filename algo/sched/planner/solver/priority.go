package solver

import "localitylab/algo/model"

// priorityRule is a way of weighing deliveries against each other. None is best everywhere, so the rounds of
// planning try them by turns.
type priorityRule struct {
	squarings     int     // of a chain's length
	followSenders bool    // ingresses wait for the order in which busy up links send
	sender, relay float64 // the weights of relieving an up link, and of a broadcast
	margin        float64 // how many times the others' loss a delivery must be worth to start
	following     float64 // the weight, in an ingress's order, of the work that waits for the same object elsewhere
}

var priorityRules = []priorityRule{
	{squarings: 3, followSenders: true, sender: 1, relay: 0.25, margin: 1.15},
	{squarings: 4, followSenders: false, sender: 0.3, relay: 1, margin: 1.15},
	{squarings: 4, followSenders: false, sender: 1, relay: 0.15, margin: 1.15},
	{squarings: 3, followSenders: true, sender: 0.3, relay: 0.5, margin: 1.15},
}

// overlapRules are for inputs that overlap, where most objects go to several zones and most copies are relayed.
var overlapRules = []priorityRule{
	{squarings: 4, sender: 3, relay: 0.25, margin: 1.05, following: 0.12},                     // feeds busy slots early
	{squarings: 1, followSenders: true, sender: 2, relay: 0.25, margin: 0.85},                 // keeps every link full
	{squarings: 3, followSenders: true, sender: 3, relay: 0.25, margin: 1.1, following: 0.05}, // for slow senders
	priorityRules[2],
}

// urgency is a high power of a chain's length, so that the longest chains nearly always come first.
func (t *timetable) urgency(chain float64) float64 {
	return squared(float64(chain*t.scale), t.squarings)
}

// valueToSource is the value of a byte to the up links that it relieves of a first copy.
func (t *timetable) valueToSource(item *delivery) (value float64) {
	size := t.Objects[item.object].Size
	t.firstCopy(item, func(e export) {
		rate := t.outflow(e.node)
		if e.bytes > 0 {
			last := t.ingresses[item.ingress].deliveries
			chain := t.pendingBytes[e.node]/rate + t.deliveries[last[len(last)-1]].path
			value += float64(t.urgency(chain)*(e.bytes/size)) / rate
		}
	})
	return float64(value * t.sender)
}

// valueToDestination is the value of a byte to the subtree that it enters, once so many have been sent.
func (t *timetable) valueToDestination(item *delivery, sent float64) float64 {
	if item.ingress == model.None {
		return t.urgency(t.lowerBound) / t.bandwidth(item.to)
	}
	g := &t.ingresses[item.ingress]
	rate := t.intake(item)
	pending := g.pendingBytes
	if item.started {
		pending += t.Objects[item.object].Size - sent
	}
	if item.relay != nil {
		return float64(t.relay*item.relay.peers*t.urgency(1/t.scale)) / rate
	}
	last := &t.deliveries[g.deliveries[len(g.deliveries)-1]]
	ownChain := item.path - sent/rate
	linkChain := pending/t.Nodes[g.node].Bandwidth + last.tail
	return fastMax(g.weight*t.urgency(ownChain), t.urgency(linkChain)) / rate
}
