package minmin

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
)

// offer is what a task's end on a host depends on, besides its fetch.
type offer struct {
	id      model.NodeID
	free    float64 // when its first slot is free
	perWork float64 // 1 ÷ its speed
	group   int32
	// cluster is what the second-best choice must differ in: the host itself, or its site or rack.
	cluster model.NodeID
}

// group is hosts that would all wait equally long for the inputs that they lack.
type group struct {
	hosts   []model.NodeID // fastest first
	front   []offer        // those that fewer than two others beat in both speed and time
	fastest []offer        // those that no other beats in both
	apart   bool           // a score depends on its second-best host too
}

// groupKey is what the hosts of a group have in common.
type groupKey struct {
	parent             model.NodeID
	attachment         model.Point
	bandwidth, latency float64
}

// groupKeys returns the key of each node.
func groupKeys(t *model.Topology) []groupKey {
	keys := make([]groupKey, len(t.Nodes))
	for id, attachment := range t.Attachments() {
		n := &t.Nodes[id]
		keys[id] = groupKey{n.Parent, attachment, n.Bandwidth, n.Latency}
	}
	return keys
}

// Groups returns how many kinds of host the estimates must distinguish. The cost of a plan grows with it.
func Groups(t *model.Topology) int {
	keys, distinct := groupKeys(t), map[groupKey]bool{}
	for _, h := range t.Hosts {
		distinct[keys[h]] = true
	}
	return len(distinct)
}

func (c *chart) addHosts(keys []groupKey) {
	index := map[groupKey]int32{}
	several := slices.ContainsFunc(c.Hosts, func(h model.NodeID) bool {
		return c.outermost(h) != c.outermost(c.Hosts[0])
	})
	for _, id := range c.Hosts {
		node := &c.Nodes[id]
		if !c.v.Up(id) {
			continue
		}
		if _, known := index[keys[id]]; !known {
			index[keys[id]] = int32(len(c.groups))
			c.groups = append(c.groups, group{})
		}
		h := &c.offers[id]
		*h = offer{id: id, perWork: 1 / node.Speed, group: index[keys[id]], cluster: id}
		if c.pick == XSufferage && several {
			h.cluster = c.outermost(id)
		}
		c.slots[id] = slices.Repeat([]float64{c.now}, min(c.v.FreeSlots(id), c.v.WaitingCount()))
		for a := range c.v.AttemptsOn(id) {
			left := float64(float64(c.v.Estimate(a.Task)*(1-c.v.Progress(a))) * h.perWork)
			c.slots[id] = append(c.slots[id], c.now+c.v.FetchTime(a)+left)
		}
		h.free = slices.Min(c.slots[id])
		c.groups[h.group].hosts = append(c.groups[h.group].hosts, id)
	}
	for i := range c.groups {
		g := &c.groups[i]
		slices.SortStableFunc(g.hosts, func(a, b model.NodeID) int {
			return cmp.Compare(c.offers[a].perWork, c.offers[b].perWork)
		})
		g.apart = c.pick > MaxMin && c.offers[g.hosts[0]].cluster == g.hosts[0]
		c.findFront(g)
	}
}

// outermost returns a host's site, else its rack, else the host.
func (c *chart) outermost(id model.NodeID) model.NodeID {
	switch node := &c.Nodes[id]; {
	case node.Site != model.None:
		return node.Site
	case node.Rack != model.None:
		return node.Rack
	}
	return id
}

// findFront lists the hosts of a group that could be a task's best or second-best choice.
func (c *chart) findFront(g *group) {
	first, second := never, never
	g.front, g.fastest = g.front[:0], g.fastest[:0]
	for _, id := range g.hosts {
		if h := &c.offers[id]; h.free < second {
			g.front = append(g.front, *h)
			if h.free < first {
				g.fastest = append(g.fastest, *h)
			}
			first, second = min(first, h.free), max(first, h.free)
		}
	}
	c.step(len(g.hosts))
}

// occupy books a host's first free slot until a time.
func (c *chart) occupy(id model.NodeID, until float64) {
	h := &c.offers[id]
	c.slots[id][slices.Index(c.slots[id], h.free)] = until
	h.free = slices.Min(c.slots[id])
	c.findFront(&c.groups[h.group])
}
