package bound

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
)

// joinVisits caps the places times the tasks and inputs. Past it, one place that has the best of each stands for all.
const joinVisits = 200_000

// place is a host or a subtree, in which a task may run.
type place struct {
	pool
	node      model.NodeID // None if it stands for several, and so holds all the starting data
	bandwidth float64
	starts    []float64 // by task: of its computing here
}

// part is what a task reads from one maker. Times are seconds; nothing can make the starting data.
type part struct {
	made, crossing   float64 // when it can first be anywhere, and its time on the place's link
	start, end, load float64 // of its maker in the place, and that maker's work over the speed of all slots there
}

// joins: wherever a task runs, each input must come in over the link there or be made there, on the slots there.
// Every reader is granted makers of its own, so the bound holds however often tasks run.
func (p *paths) joins() report.Bound {
	b := report.Bound{Name: "joins"}
	levels := [][]model.NodeID{p.Hosts}
	if !slices.Equal(p.tops, p.Hosts) {
		levels = append(levels, p.tops)
	}
	j := &joiner{paths: p, partOf: slices.Repeat([]int32{model.None}, len(p.Tasks))}
	for _, nodes := range levels {
		j.places = p.placesOf(nodes)
		if end, last := p.follow(j.delay); end > b.Value {
			b.Value = end
			b.Because = p.Tasks[last].Name + " and the tasks that it waits for take that long, " +
				"since each must fetch its inputs or have them made where it runs"
		}
	}
	return b
}

func (p *paths) placesOf(nodes []model.NodeID) (places []place) {
	best := place{node: model.None}
	for _, n := range nodes {
		if own := p.pools[n]; own.speed > 0 {
			places = append(places, place{pool: own, node: n, bandwidth: p.Nodes[n].Bandwidth})
			best.pool = pool{max(best.speed, own.speed), max(best.fastest, own.fastest)}
			best.bandwidth = max(best.bandwidth, p.Nodes[n].Bandwidth)
		}
	}
	if len(places)*(len(p.Tasks)+p.inputCount) > joinVisits {
		places = []place{best}
	}
	for i := range places {
		places[i].starts = make([]float64, len(p.Tasks))
	}
	return places
}

type joiner struct {
	*paths
	places []place
	parts  []part
	partOf []int32 // by maker: an index into parts while they are being listed, else None
}

// delay raises a task's times to those of the best place for it.
func (j *joiner) delay(t model.TaskID) {
	start, end := unlimited, unlimited
	for i := range j.places {
		at := &j.places[i]
		at.starts[t] = joinTime(j.partsAt(at, t), j.starts[t])
		start = min(start, at.starts[t])
		end = min(end, at.starts[t]+j.Tasks[t].Work/at.fastest)
	}
	j.starts[t], j.ends[t] = start, max(j.ends[t], end)
}

func (j *joiner) partsAt(at *place, t model.TaskID) []part {
	g, parts, starting := j.Graph(), j.parts[:0], 0.0
	for _, o := range j.Tasks[t].Inputs {
		maker := g.Maker(o)
		if maker == model.None {
			if at.node != model.None && len(j.Objects[o].At) <= manyHolders && !j.holds(at.node, o) {
				starting += j.size(o) / at.bandwidth
			}
			continue
		}
		if j.partOf[maker] == model.None {
			j.partOf[maker] = int32(len(parts))
			start, work := at.starts[maker], j.Tasks[maker].Work
			parts = append(parts,
				part{made: j.ends[maker], start: start, end: start + work/at.fastest, load: work / at.speed})
		}
		parts[j.partOf[maker]].crossing += j.size(o) / at.bandwidth
	}
	for _, o := range j.Tasks[t].Inputs {
		if maker := g.Maker(o); maker != model.None {
			j.partOf[maker] = model.None
		}
	}
	if starting > 0 {
		parts = append(parts, part{crossing: starting, start: unlimited, end: unlimited})
	}
	j.parts = parts
	return parts
}

// joinRounds is how many times joinTime leaves out more of the earliest parts, which would else lend the others time.
const joinRounds = 4

// joinTime returns a time, no earlier than floor, before which a place cannot have all the parts. It changes the list.
func joinTime(parts []part, floor float64) float64 {
	first, last := unlimited, 0.0
	for _, p := range parts {
		floor = max(floor, min(p.end, p.made+p.crossing))
		first, last = min(first, p.made), max(last, p.made)
	}
	parts = slices.DeleteFunc(parts, func(p part) bool { return p.crossing == 0 })
	sorting.Func(parts, func(a, b part) int { return cmp.Compare(a.load/a.crossing, b.load/b.crossing) })
	examined := 0
	for round := range joinRounds {
		from := first + float64((last-first)*float64(round)/joinRounds)
		parts = slices.DeleteFunc(parts, func(p part) bool { return p.made < from })
		if len(parts) > 1 && len(parts) != examined {
			examined = len(parts)
			floor = earliest(floor, func(by float64) bool { return canJoin(parts, by) })
		}
	}
	return floor
}

// canJoin reports whether a place could have the parts by a time, if it may make a share of one and fetch the rest.
// They are in order of the load for each second of crossing, and each alone could be there by then.
func canJoin(parts []part, by float64) bool {
	slotsFrom, linkFrom := by, by
	var load, crossing float64
	for _, p := range parts {
		slotsFrom, linkFrom = min(slotsFrom, p.start), min(linkFrom, p.made)
		if p.made+p.crossing > by {
			load += p.load
		}
	}
	room := float64(by*(1+rounding)) - slotsFrom - load
	if room < 0 {
		return false
	}
	for _, p := range parts {
		switch {
		case p.made+p.crossing > by:
		case p.end > by:
			crossing += p.crossing
		case p.load <= room:
			room -= p.load
		default:
			crossing += float64(p.crossing * (1 - room/p.load))
			room = 0
		}
	}
	return covers(by, linkFrom+crossing)
}
