package planner

import (
	"slices"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// reducePlacement reserves each reduce on the slot where it should end soonest, counting the shuffle that the
// reduces reserved before it put on the same links.
type reducePlacement struct {
	jobs      []job
	arrived   int32
	toReserve bitset.Set[model.JobID] // may have reduces to reserve
	open      []model.JobID           // have reduces, and may not be done
}

type job struct {
	rank     int32 // in order of arrival
	reserved int   // reduces that are in a slot's list
	reduces  bool
	output   map[model.NodeID]float64 // of its finished maps, at or below each node
}

// reservation is a slot's promise to run one of a job's reduces, which are all alike.
type reservation struct {
	job           model.JobID
	duration, end float64
	runnerUp      placement
}

func (p *planner) jobArrived(id model.JobID) {
	j := &p.jobs[id]
	j.rank = p.arrived
	j.reduces = len(p.v.Job(id).Reduces) > 0
	p.arrived++
	if j.reduces {
		j.output = map[model.NodeID]float64{}
		p.open = append(p.open, id)
		p.toReserve.Add(id)
	}
}

func (p *planner) noteOutput(event sim.Event) {
	j := &p.jobs[event.Job]
	if !j.reduces {
		return
	}
	p.toReserve.Add(event.Job)
	spec := p.v.Task(event.Task)
	if event.Outcome == trace.Done && !spec.Reduce {
		for _, n := range p.Path[event.Node] {
			j.output[n] += float64(spec.Output)
		}
	}
}

// reconsiderReduces is for when a host comes back: reduces may have had nowhere to go.
func (p *planner) reconsiderReduces() {
	p.open = slices.DeleteFunc(p.open, func(id model.JobID) bool {
		job := p.v.Job(id)
		return job.ReducesDone == len(job.Reduces)
	})
	for _, id := range p.open {
		p.toReserve.Add(id)
	}
}

func (p *planner) releaseReduces(id int32) {
	for _, b := range p.slots[id].reduces {
		p.jobs[b.job].reserved--
		p.toReserve.Add(b.job)
	}
	p.slots[id].reduces = nil
}

// placeReduces reserves a job's reduces once its maps are done; or, when no map of any job wants a slot,
// as soon as they have all begun, so that the shuffle overlaps them.
func (p *planner) placeReduces() {
	for id := range p.toReserve.All {
		p.toReserve.Remove(id)
		job := p.v.Job(id)
		if p.v.NextReduce(id) == model.None || job.MapsRunning > 0 && p.v.WaitingCount() > 0 {
			continue
		}
		if job.ReducesWaiting > p.jobs[id].reserved {
			p.reserveReduces(id, job)
		} else if job.MapsRunning == 0 {
			p.v.RefreshAll() // they may have been held up by maps that had to run again
		}
	}
}

// maxReduceCandidates is how many slots are considered for one reduce.
const maxReduceCandidates = 2048

// shuffleTieBreak prefers the shorter shuffle among slots that would all wait for the last map.
const shuffleTieBreak = 1e-3

func (p *planner) reserveReduces(id model.JobID, job sim.Job) {
	j := &p.jobs[id]
	now := p.v.Now()
	output, total, mapsEnd := p.expectedOutput(id, job)
	work := p.v.Estimate(p.v.NextReduce(id))
	parts := float64(len(job.Reduces))
	incoming := map[model.NodeID]float64{}
	fetch := func(n model.NodeID) float64 { return max(0, total-output[n]) / parts }
	for next := 0; j.reserved < job.ReducesWaiting; j.reserved++ {
		best := placement{model.None, unlimited}
		second := placement{model.None, unlimited}
		for tried := 0; tried < len(p.slots) && (tried < maxReduceCandidates || best.slot == model.None); tried++ {
			s := &p.slots[next]
			if p.v.Up(s.host) {
				shuffle := 0.0
				for _, n := range p.Path[s.host] {
					// A sum, so that a link which is not the narrowest still breaks ties.
					shuffle += (incoming[n] + fetch(n)) / p.Nodes[n].Bandwidth
				}
				ready := max(mapsEnd, p.freeAt(s)+shuffle) + float64(shuffle*shuffleTieBreak)
				o := placement{int32(next), ready + work/p.speed(s.host)}
				if o.end < best.end {
					best, second = o, best
				} else if o.end < second.end {
					second = o
				}
			}
			next = (next + 1) % len(p.slots)
		}
		if best.slot == model.None {
			return
		}
		s := &p.slots[best.slot]
		for _, n := range p.Path[s.host] {
			incoming[n] += fetch(n)
		}
		s.reduces = append(s.reduces, reservation{id, best.end - max(now, p.freeAt(s)), best.end, second})
		p.reindex(best.slot)
		p.v.Refresh(s.host)
		p.v.Report("placing reduces", j.reserved, job.ReducesWaiting)
	}
}

// expectedOutput returns where a job's output will lie, its size, and when its running maps should end.
func (p *planner) expectedOutput(id model.JobID, job sim.Job) (
	output map[model.NodeID]float64, total, mapsEnd float64,
) {
	output = map[model.NodeID]float64{}
	for n, bytes := range p.jobs[id].output {
		output[n] = bytes
	}
	for _, t := range job.Maps {
		bytes := float64(p.v.Task(t).Output)
		total += bytes
		for a := range p.v.Attempts(t) {
			for _, n := range p.Path[a.Host] {
				output[n] += bytes / float64(p.v.Copies(t))
			}
			mapsEnd = max(mapsEnd, p.expectedEnd(t, a.Host))
		}
	}
	return output, total, mapsEnd
}

// startReduce starts the first of a free slot's reduces that may start, and reports whether there was one.
func (p *planner) startReduce(id int32) bool {
	s := &p.slots[id]
	for i, b := range s.reduces {
		t := p.v.NextReduce(b.job)
		if t != model.None {
			s.reduces = slices.Delete(s.reduces, i, i+1)
			p.jobs[b.job].reserved--
			p.start(t, id, trace.Reason{Rule: reduceEndsSoonest, Score: b.end, Rejected: p.candidate(t, b.runnerUp)})
			s.free = p.v.Now() + b.duration
			s.nominal = 0
			p.reindex(id)
			return true
		}
	}
	return false
}

// waitsForMaps reports whether a slot is held by a reduce that cannot end until waiting maps have run.
func (p *planner) waitsForMaps(s *slot) bool {
	if s.running == model.None {
		return false
	}
	spec := p.v.Task(s.running)
	return spec.Reduce && p.v.Job(spec.Job).MapsWaiting > 0
}
