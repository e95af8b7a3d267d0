package minmin

import "localitylab/algo/model"

// read is the estimate of getting one input to a host.
type read struct {
	duration float64 // with the links to itself
	loads    []claim // on each shared link
}

// Reads are kept for objects that several tasks share, within a bound on memory.
const (
	leastReaders = 4
	maxKeptReads = 1 << 18
)

// keepReads brings an object's reads up to date, if it is worth keeping them.
func (c *chart) keepReads(o *object) {
	if o.byGroup == nil && len(o.readers) >= leastReaders && c.keptReads < maxKeptReads {
		o.byGroup = make([]read, len(c.groups))
		c.keptReads += len(c.groups)
	}
	if o.byGroup == nil || o.asOf == c.version {
		return
	}
	o.asOf = c.version
	for g := range o.byGroup {
		c.read(&o.byGroup[g], o, c.groups[g].hosts[0], false)
	}
}

// stage notes that a site will hold an object.
func (c *chart) stage(o *object, site model.NodeID) {
	o.addSite(site)
	for g := range o.byGroup {
		if host := c.groups[g].hosts[0]; c.Nodes[host].Site == site {
			c.read(&o.byGroup[g], o, host, false)
		}
	}
}

// read estimates one input into r. The pieces of a block come together, and add up on the links that they share.
func (c *chart) read(r *read, o *object, host model.NodeID, own bool) {
	sources, bytes := c.v.Sources(c.sources[:0], o.id, host)
	site := c.Nodes[host].Site
	inside := len(sources) > 0 && c.Within(sources[len(sources)-1], site)
	if site != model.None && !inside && o.isAt(site) {
		sources, bytes = append(sources[:0], site), float64(c.v.Size(o.id))
	}
	if own && c.v.Caches() && c.cached[cacheKey{o.id, host}] {
		sources, bytes = append(sources[:0], host), float64(c.v.Size(o.id))
	}
	var buf [model.MaxRoute]model.LinkID
	loads, latency, slowest := r.loads[:0], 0.0, 0.0
	for _, from := range sources {
		links, lag := c.Route(buf[:0], from, host)
		if c.Network != nil {
			var limit float64
			links, lag, limit = c.ForPlan(links, lag)
			if from == host && !own { // it may have its bandwidth by other links than its uplink
				limit = c.Nodes[host].Bandwidth
			}
			slowest = max(slowest, bytes/limit)
		}
		if from == host && !own && c.Nodes[host].Bandwidth != never {
			links = append(links, model.Link(host, model.Down))
		}
		for _, link := range links {
			loads = addClaim(loads, claim{link, bytes / c.capacity[link]})
		}
		latency = max(latency, lag)
	}
	for _, load := range loads {
		slowest = later(slowest, load.seconds)
	}
	c.sources, *r = sources, read{latency + slowest, loads}
}
