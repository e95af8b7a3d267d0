package sim

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// parallelFetches is how many inputs an attempt fetches at a time, as in Hadoop's shuffle.
const parallelFetches = 5

// fetch is an input on its way to an attempt: first perhaps to its site, then to its host.
type fetch struct {
	transfer int32 // in the pool; None between two legs
	object   model.ObjectID
}

// fetchInputs begins every transfer that an attempt may, and reports whether it has all its inputs.
// It fails the attempt if an input is unavailable.
func (e *engine) fetchInputs(a *attempt) (ready bool) {
	a.betweenLegs = false
	for i := int32(0); ; {
		if i == a.pending {
			if i == parallelFetches || a.unbegun == 0 {
				return a.pending == 0
			}
			inputs := e.inputs(a.task)
			a.fetches[i] = fetch{transfer: model.None, object: inputs[len(inputs)-int(a.unbegun)]}
			a.pending++
			a.unbegun--
		}
		f := &a.fetches[i]
		if f.transfer == model.None {
			if e.objects[f.object].unavailable {
				e.endAttempt(a, trace.Failed)
				return false
			}
			t := e.nextLeg(a, f.object)
			if t == nil {
				a.dropFetch(i)
				continue
			}
			f.transfer = t.id
			t.waiters = append(t.waiters, a)
		}
		i++
	}
}

// readsAtOnce reports whether a host needs no transfer to read its own copies.
func (e *engine) readsAtOnce(host model.NodeID) bool {
	return e.network == nil && e.Nodes[host].Disk == never
}

// nextLeg returns the transfer that an attempt must wait for to get an object, or nil if there is none.
func (e *engine) nextLeg(a *attempt, o model.ObjectID) *transfer {
	if len(e.unusedPrefetches) > 0 {
		e.reclassify(a, o)
	}
	from, near := e.nearest(o, a.host)
	if near != model.NodeLocal {
		if r := e.replica(o, a.host); r != nil {
			a.pin(e, r)
			return r.incoming
		}
	}
	if site := e.Nodes[a.host].Site; site != model.None && near == model.Remote && e.stagesAt(site, from, a.host) {
		if r := e.replica(o, site); r != nil {
			a.pin(e, r)
			return r.incoming
		}
		if r := e.reserve(o, site, e.nodes[site].store); r != nil {
			a.pin(e, r)
			if t := e.fillReplica(r, from, trace.Stage, a.number, nil); t != nil {
				return t
			}
			from = site
		}
	}
	if e.data.Keeper != nil && near != model.NodeLocal && e.data.Keeper.Keeps(o, from, a.host) {
		if r := e.reserveFrom(from, o, a.host); r != nil {
			a.pin(e, r)
			return e.fillReplica(r, from, trace.Cache, a.number, nil)
		}
	}
	return e.carry(&transferSpec{object: o, from: from, to: a.host, size: e.objects[o].size, requester: a.number})
}

// nearest returns the copy that a node would read, and how near it is, or None. A copy inside the node's
// site comes first, then the fewest links, the most bandwidth for one more transfer, and the order of holders.
// Where pieces are nearer than any whole copy, it returns the farthest piece that is needed.
func (e *engine) nearest(o model.ObjectID, to model.NodeID) (model.NodeID, model.Locality) {
	if e.network != nil {
		return e.nearestInNetwork(o, to)
	}
	holders := e.sources(o, to)
	if len(holders) == 1 && e.up(holders[0]) && !e.objects[o].gatherable {
		return holders[0], e.Locality(to, holders[0])
	}
	const leavingSite = model.MaxRoute // a penalty that puts every remote copy after those inside the site
	best, bestLinks, bestNear := model.NodeID(model.None), int32(0), model.Remote
	reader := &e.Nodes[to]
	for _, holder := range holders {
		if !e.up(holder) {
			continue
		}
		near, links := model.Remote, reader.Depth+e.nodes[holder].depth
		if e.tops[holder] == e.tops[to] {
			near = e.Locality(to, holder)
		}
		switch near {
		case model.NodeLocal:
			return holder, near
		case model.RackLocal:
			links -= 2 * e.Nodes[reader.Rack].Depth
		case model.SiteLocal:
			links -= 2
		default:
			links += leavingSite
		}
		if best == model.None || links < bestLinks || links == bestLinks && e.share(holder) > e.share(best) {
			best, bestLinks, bestNear = holder, links, near
		}
	}
	if e.objects[o].gatherable {
		last, near := e.farthestPiece(o, to)
		if best == model.None || near < bestNear {
			return last, near
		}
	}
	return best, bestNear
}

// share returns the bandwidth that a node could give to one more transfer.
func (e *engine) share(n model.NodeID) float64 {
	return e.nodes[n].bandwidth / float64(e.nodes[n].sending+1)
}

// locality returns how far from a host the farthest of a task's inputs is.
func (e *engine) locality(inputs []model.ObjectID, host model.NodeID) model.Locality {
	if len(inputs) == 0 {
		return model.NoInput
	}
	farthest := model.NodeLocal
	for _, o := range inputs {
		farthest = max(farthest, e.nearness(o, host))
	}
	return farthest
}

// nearness returns how near to a node the nearest whole copy of an object is, or enough of its pieces are.
func (e *engine) nearness(o model.ObjectID, to model.NodeID) model.Locality {
	near := e.nearnessOfCopies(o, to)
	if e.objects[o].gatherable {
		near = min(near, e.nearnessOfPieces(o, to))
	}
	return near
}

// legEnded tells an attempt that a transfer which it waited for is over.
func (e *engine) legEnded(a *attempt, t *transfer, outcome trace.Outcome) {
	i := int32(0)
	for a.fetches[i].transfer != t.id {
		i++
	}
	// An input needs another leg if this one failed, or only left a copy nearby.
	delivered := outcome == trace.Done && (t.replica == nil || t.purpose == trace.Cache)
	switch {
	case !delivered, t.purpose == trace.Cache: // a copy that stays is not wasted with the attempt
	case t.gathering != nil:
		a.read += t.gathering.moved
	case t.from != t.to:
		a.read += t.size
	}
	if delivered || t.purpose == trace.Shuffle {
		a.dropFetch(i)
	} else {
		a.fetches[i].transfer, a.betweenLegs = model.None, true
	}
	if t.purpose == trace.Shuffle {
		t.batch.fetcher.received(t.batch, outcome)
	}
	e.markToResume(a)
}

// abandonFetches kills each transfer that only this attempt wanted.
func (e *engine) abandonFetches(a *attempt) {
	for _, f := range a.fetches[:a.pending] {
		if f.transfer == model.None {
			continue
		}
		t := e.transfers.items[f.transfer]
		i := slices.Index(t.waiters, a)
		t.waiters = slices.Delete(t.waiters, i, i+1)
		if len(t.waiters) == 0 && !t.kept {
			e.endTransfer(t, e.cutShort(t))
		}
	}
	a.pending = 0
}

func (a *attempt) dropFetch(i int32) {
	a.pending--
	for ; i < a.pending; i++ {
		a.fetches[i] = a.fetches[i+1]
	}
}
