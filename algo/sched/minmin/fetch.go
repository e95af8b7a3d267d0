package minmin

import (
	"slices"

	"localitylab/algo/model"
)

// fetch is the estimate of getting a task's inputs to a host.
type fetch struct {
	duration float64 // with the links to itself
	// out and in are the links towards the core and away from it that it would keep busy longest. A listed link,
	// which is neither, may take the place of either.
	out, in claim
}

// claim is the time for which a fetch needs a link.
type claim struct {
	link    model.LinkID
	seconds float64 // in a fetch, -Inf for no link
}

// maxHolders is how many hosts that hold a task's inputs are estimated separately from their groups. It bounds
// the cost of a task with many inputs.
const maxHolders = 32

func (c *chart) addHolder(t *task, n model.NodeID) {
	if c.Nodes[n].Kind == model.Host && c.v.Up(n) && len(t.holders) < maxHolders && !slices.Contains(t.holders, n) {
		t.holders = append(t.holders, n)
		c.hasHolders = true
	}
}

// estimate works out a task's fetches.
func (c *chart) estimate(t *task) {
	t.all = slices.Grow(t.all[:0], len(c.groups)+len(t.holders))
	for _, o := range t.inputs {
		c.keepReads(o)
	}
	for g := range c.groups {
		t.all = append(t.all, c.fetchTo(t, c.groups[g].hosts[0], false, nil))
	}
	for _, holder := range t.holders {
		t.all = append(t.all, c.fetchTo(t, holder, true, nil))
	}
}

// fetchTo estimates a fetch. Unless own is set, the host stands for its group, and its own copies do not count
// as local. If visit is set, it is told of every input, and its time on the links that it crosses.
func (c *chart) fetchTo(t *task, host model.NodeID, own bool, visit func(*object, []claim)) (f fetch) {
	var held [4 * model.MaxRoute]claim
	claims := held[:0]
	for _, o := range t.inputs {
		r := &c.scratch
		if !own && o.asOf == c.version {
			r = &o.byGroup[c.offers[host].group]
		} else {
			c.read(r, o, host, own)
		}
		for _, load := range r.loads {
			// The host that stands for a group does not stand for the load on its own link.
			if load.link.Node() != host || own {
				claims = addClaim(claims, claim{load.link, float64(load.seconds * c.linkShare(o, load.link))})
			}
		}
		f.duration += r.duration
		if visit != nil {
			visit(o, r.loads)
		}
	}
	for _, next := range claims {
		side := &f.out
		if c.IsListed(next.link) {
			side = c.lessCongested(&f.out, &f.in)
		} else if next.link.Direction() == model.Down {
			side = &f.in
		}
		if c.contention && c.congestion(next) > c.congestion(*side) {
			*side = next
		}
	}
	for _, side := range [...]*claim{&f.out, &f.in} {
		if side.seconds == 0 {
			side.seconds = -never
		}
	}
	const stepsPerInput = 8 // routing an input costs about as much as trying eight hosts
	c.step(stepsPerInput * len(t.inputs))
	return f
}

// maxClaims is how many links of one fetch are counted. It bounds the cost of addClaim's search.
const maxClaims = 64

func addClaim(claims []claim, next claim) []claim {
	for i := range claims {
		if claims[i].link == next.link {
			claims[i].seconds += next.seconds
			return claims
		}
	}
	if len(claims) == maxClaims {
		return claims
	}
	return append(claims, next)
}

// arrival returns when a fetch can end at the soonest, whenever it begins.
func (c *chart) arrival(f *fetch) float64 {
	return fromBits(max(bits(c.busy[f.out.link]+f.out.seconds), bits(c.busy[f.in.link]+f.in.seconds)))
}

// bookFetch puts a task's inputs on the links, and notes those that its site or its cache will hold.
func (c *chart) bookFetch(t *task, host model.NodeID) {
	site := c.Nodes[host].Site
	var staged, cached []*object
	c.fetchTo(t, host, true, func(o *object, loads []claim) {
		for _, load := range loads {
			c.busy[load.link] += float64(c.linkShare(o, load.link) * load.seconds)
			c.busy[c.anyLink] = max(c.busy[c.anyLink], c.busy[load.link])
		}
		if site != model.None && !o.isAt(site) && !c.v.Holds(site, o.id) {
			staged = append(staged, o)
			o.stagings++
		}
		if c.v.Caches() && !c.cached[cacheKey{o.id, host}] && !c.v.Holds(host, o.id) {
			cached = append(cached, o)
		}
	})
	var stale []*task
	for _, o := range staged {
		c.stage(o, site)
		stale = c.appendReaders(stale, o, site)
	}
	for _, o := range cached {
		c.cached[cacheKey{o.id, host}] = true
		stale = c.appendReaders(stale, o, host)
	}
	for _, reader := range stale {
		reader.stale = false
		c.estimate(reader)
		c.update(reader)
	}
}

// appendReaders lists, once each, the tasks left to book that read an object which a node will hold.
func (c *chart) appendReaders(stale []*task, o *object, holder model.NodeID) []*task {
	for _, reader := range o.readers {
		if reader.leaf == nil {
			continue
		}
		c.addHolder(reader, holder)
		if !reader.stale {
			reader.stale = true
			stale = append(stale, reader)
		}
	}
	return stale
}

// linkShare is the share of a transfer that a link is expected to carry. An archive shares the sending of an
// object with the sites that it is booked to. A site with hosts is charged in full, so its data attracts work.
func (c *chart) linkShare(o *object, link model.LinkID) float64 {
	if c.IsListed(link) || len(c.Nodes[link.Node()].Hosts) > 0 {
		return 1
	}
	return 1 / float64(1+o.stagings)
}

// congestion ranks claims: the more hosts share a link, the longer its queue is likely to be. A listed link is
// taken to serve as many as a mean rack or site has.
func (c *chart) congestion(on claim) float64 {
	if c.IsListed(on.link) {
		return on.seconds * float64(len(c.Hosts)/max(1, len(c.Sites), len(c.Racks))+1)
	}
	return on.seconds * float64(len(c.Nodes[on.link.Node()].Hosts)+1)
}

func (c *chart) lessCongested(a, b *claim) *claim {
	if c.congestion(*b) < c.congestion(*a) {
		return b
	}
	return a
}
