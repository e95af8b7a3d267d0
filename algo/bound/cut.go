package bound

import (
	"cmp"
	"fmt"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/units"
)

// enclave is a subtree, or several, and the objects of which it holds every copy.
type enclave struct {
	nodes          []model.NodeID
	objects        []model.ObjectID
	outflow, speed float64
	// ceiling is a time by which it could send everything out and have it read, so no cut says more.
	ceiling float64
}

// enclavesExamined is how many enclaves are argued about, those with the most to send first.
const enclavesExamined = 12

// cut: an object that one part of the tree alone holds must leave it, or have all its readers run there.
func (f *facts) cut(floor float64) report.Bound {
	b := report.Bound{Name: "cut", Value: floor}
	enclaves := append(f.singleEnclaves(), f.jointEnclaves()...)
	for i := range enclaves {
		e, longest := &enclaves[i], 0.0
		for _, o := range e.objects {
			e.ceiling, longest = e.ceiling+f.size(o)/e.outflow, max(longest, f.uses[o].most)
		}
		e.ceiling += longest / f.fastest
	}
	slices.SortStableFunc(enclaves, func(a, b enclave) int { return cmp.Compare(b.ceiling, a.ceiling) })
	for i, e := range enclaves {
		if i == enclavesExamined || e.ceiling <= b.Value || !f.pause() {
			break
		}
		better := func(end float64, because string) {
			if end > b.Value {
				b.Value, b.Because = end, fmt.Sprintf(because, f.nameOf(e))
			}
		}
		if e.speed == 0 {
			better(f.sendAll(e), "data that is only at %s, where nothing computes, takes that long to get out and be read")
			continue
		}
		inside := f.numbering(e)
		better(f.sendOrCompute(e, inside, b.Value), "data that is only at %s must be read there or sent out, and the slots and the link there together take that long")
		if len(e.nodes) == 1 && f.pause() {
			better(f.sendOrFetch(e, inside, b.Value), "data that is only at %s must be sent out, or its readers' other inputs brought in, and the links there take that long")
		}
	}
	return b
}

func (f *facts) nameOf(e enclave) string {
	first := f.Nodes[e.nodes[0]].Name
	switch len(e.nodes) {
	case 1:
		return first
	case 2:
		return first + " and " + f.Nodes[e.nodes[1]].Name
	}
	return first + " and " + units.Plural(len(e.nodes)-1, "other place")
}

func (f *facts) singleEnclaves() (enclaves []enclave) {
	own := make([][]model.ObjectID, len(f.Nodes))
	for o := range model.ObjectID(len(f.Objects)) {
		holders := f.Objects[o].At
		if len(holders) == 0 || f.uses[o].readers == 0 {
			continue
		}
		common := holders[0]
		for i := 1; i < len(holders) && common != model.None; i++ {
			common = f.Ancestor(common, holders[i])
		}
		for n := common; n != model.None; n = f.Nodes[n].Parent {
			own[n] = append(own[n], o)
		}
	}
	for n := range model.NodeID(len(f.Nodes)) {
		if len(own[n]) > 0 && f.outflow(n) != unlimited {
			enclaves = append(enclaves, enclave{nodes: []model.NodeID{n}, objects: own[n], outflow: f.outflow(n), speed: f.pools[n].speed})
		}
	}
	return enclaves
}

// jointEnclaves ranks the racks and sites by the data that they hold for their speed, and returns the
// first 2, 4, 8 and so on of them, and all that hold any.
func (f *facts) jointEnclaves() (enclaves []enclave) {
	for _, groupOf := range f.groupings() {
		ranked, rank := f.rankByHoldings(groupOf)
		// An object belongs to every enclave that includes the last ranked of its holders.
		last := make([]int32, len(f.Objects))
		for o := range f.Objects {
			for _, holder := range f.Objects[o].At {
				last[o] = max(last[o], rank[groupOf(holder)])
			}
		}
		for size := 2; size/2 < len(ranked) && f.pause(); size *= 2 {
			e := enclave{nodes: ranked[:min(size, len(ranked))]}
			for _, n := range e.nodes {
				e.outflow, e.speed = e.outflow+f.outflow(n), e.speed+f.pools[n].speed
			}
			for o := range model.ObjectID(len(f.Objects)) {
				if f.uses[o].readers > 0 && len(f.Objects[o].At) > 0 && int(last[o]) < len(e.nodes) {
					e.objects = append(e.objects, o)
				}
			}
			if e.outflow != unlimited && e.speed < f.speed*(1-rounding) {
				enclaves = append(enclaves, e)
			}
		}
	}
	return enclaves
}

// groupings returns ways to part the holders among disjoint subtrees: those under the core and, if no data
// lies in a site's repository beside that site's racks, the racks.
func (f *facts) groupings() []func(model.NodeID) model.NodeID {
	rackOrSelf := func(n model.NodeID) model.NodeID { return cmp.Or(f.Nodes[n].Rack+1, n+1) - 1 }
	nested := slices.ContainsFunc(f.Racks, func(r model.NodeID) bool { return f.Nodes[r].Parent != model.None })
	stocked := func(o model.Object) bool {
		return slices.ContainsFunc(o.At, func(n model.NodeID) bool { return f.Nodes[n].Kind == model.Site && f.pools[n].speed > 0 })
	}
	if nested && !slices.ContainsFunc(f.Objects, stocked) {
		return []func(model.NodeID) model.NodeID{f.top, rackOrSelf}
	}
	return []func(model.NodeID) model.NodeID{f.top}
}

func (f *facts) rankByHoldings(groupOf func(model.NodeID) model.NodeID) (ranked []model.NodeID, rank []int32) {
	held, rank := make([]float64, len(f.Nodes)), make([]int32, len(f.Nodes))
	for o := range f.Objects {
		for _, holder := range f.Objects[o].At {
			if f.uses[o].readers > 0 {
				held[groupOf(holder)] += 1 + float64(f.Objects[o].Size)
			}
		}
	}
	for n := range model.NodeID(len(f.Nodes)) {
		if held[n] > 0 {
			ranked = append(ranked, n)
		}
	}
	slices.SortStableFunc(ranked, func(a, b model.NodeID) int { return cmp.Compare(f.pools[a].speed/held[a], f.pools[b].speed/held[b]) })
	for i, n := range ranked {
		rank[n] = int32(i)
	}
	return ranked, rank
}

// numbering returns, by object, its place in an enclave's list plus one; 0 for other objects.
func (f *facts) numbering(e enclave) []int32 {
	inside := make([]int32, len(f.Objects))
	for i, o := range e.objects {
		inside[o] = int32(i + 1)
	}
	return inside
}

// sendAll is for an enclave without slots. At best, the objects with the longest readers leave first.
func (f *facts) sendAll(e enclave) (end float64) {
	slices.SortFunc(e.objects, func(a, b model.ObjectID) int {
		return cmp.Or(cmp.Compare(f.uses[b].most, f.uses[a].most), cmp.Compare(a, b))
	})
	sent := 0.0
	for _, o := range e.objects {
		sent += f.size(o)
		end = max(end, sent/e.outflow+f.uses[o].most/f.fastest)
	}
	return end
}

// sendOrCompute: the readers of an enclave's objects run on its slots, or on what its links deliver in time.
func (f *facts) sendOrCompute(e enclave, inside []int32, floor float64) float64 {
	parcels, work := make([]parcel, len(e.objects)), 0.0
	for i, o := range e.objects {
		parcels[i] = parcel{size: f.size(o), lead: f.uses[o].least / f.fastest}
	}
	for i := range f.Tasks {
		t, bytes := &f.Tasks[i], 0.0
		for _, o := range t.Inputs {
			if inside[o] > 0 {
				bytes += f.size(o)
			}
		}
		for _, o := range t.Inputs {
			if inside[o] > 0 && bytes > 0 {
				share := float64(t.Work * (f.size(o) / bytes))
				parcels[inside[o]-1].worth, work = parcels[inside[o]-1].worth+share, work+share
			}
		}
	}
	if work <= e.speed*floor {
		return floor
	}
	sent := newSupply(parcels, e.outflow)
	return earliest(floor, func(end float64) bool { return covers(float64(e.speed*end)+sent.within(end), work) })
}
