package planner

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sched/planner/solver"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// tasksBetweenReports lets the user stop a run during a large snapshot.
const tasksBetweenReports = 4096

// snapshot describes the present. It is all that planning knows.
func (p *planner) snapshot() *solver.Problem {
	v := p.v
	problem := &solver.Problem{Layout: p.Layout, CanRelay: p.Prefetch}
	objects := map[model.ObjectID]int32{}
	for t := range v.Waiting {
		spec := v.Task(t)
		next := solver.Task{ID: t, Work: spec.Estimate, Rank: p.jobs[spec.Job].rank, PreviousHost: model.None}
		next.Inputs = make([]int32, 0, len(spec.Inputs))
		state := p.tasks[t]
		if state.queued {
			next.PreviousHost = p.slots[state.slot].host
		} else if p.known != nil {
			if ran, seen := p.known.ran[t]; seen {
				next.PreviousHost = ran.Host
			}
		}
		for _, o := range spec.Inputs {
			if _, known := objects[o]; !known {
				objects[o] = int32(len(problem.Objects))
				problem.Objects = appendParts(problem.Objects, v, p.Layout, o)
			}
			for part := range int32(v.Needs(o)) {
				next.Inputs = append(next.Inputs, objects[o]+part)
			}
		}
		problem.Tasks = append(problem.Tasks, next)
		if len(problem.Tasks)%tasksBetweenReports == 0 {
			v.Report(solver.Stage, 0, 0)
		}
	}
	for t := range v.Transfers {
		f := solver.ActiveTransfer{Object: model.None, From: t.From, To: t.To, Remaining: t.Remaining}
		if o, wanted := objects[t.Object]; wanted && t.Purpose != trace.Read {
			f.Object = o
		}
		problem.InFlight = append(problem.InFlight, f)
	}
	for _, host := range p.Hosts {
		if p.Network == nil || p.canServeAny(host) {
			p.addSlots(problem, host)
		}
	}
	for i := 0; p.Network != nil && len(problem.Slots) == 0 && i < len(p.Hosts); i++ {
		p.addSlots(problem, p.Hosts[i]) // the engine makes a task wait for a route, or reports it, once it has started
	}
	return problem
}

// canServeAny reports whether a host has a route to all the inputs of some waiting task.
func (p *planner) canServeAny(host model.NodeID) bool {
	cutOff := func(o model.ObjectID) bool { return p.v.CutOff(o, host) }
	for t := range p.v.Waiting {
		if !slices.ContainsFunc(p.v.Inputs(t), cutOff) {
			return true
		}
	}
	return false
}

// appendParts describes an object for planning. An erasure-coded block is as many objects as a read needs pieces.
// Its pieces are distributed among them, neighbours to different ones, and a whole copy holds them all.
func appendParts(objects []solver.Object, v *sim.View, l *solver.Layout, o model.ObjectID) []solver.Object {
	needs := v.Needs(o)
	holders := slices.Collect(v.Holders(o))
	coming := slices.Collect(v.Destinations(o))
	if needs == 1 {
		return append(objects, solver.Object{ID: o, Size: float64(v.Size(o)), Holders: holders, Incoming: coming})
	}
	slices.SortStableFunc(holders, func(a, b model.NodeID) int { return slices.Compare(l.Path[a], l.Path[b]) })
	for part := range needs {
		next := solver.Object{ID: o, Size: float64(v.Size(o)) / float64(needs), Part: true, Incoming: coming}
		for i, holder := range holders {
			if i%needs == part || v.HasCopy(holder, o) {
				next.Holders = append(next.Holders, holder)
			}
		}
		objects = append(objects, next)
	}
	return objects
}

// addSlots adds those of a host's slots that tasks could use, but no more idle ones than there are tasks.
func (p *planner) addSlots(problem *solver.Problem, host model.NodeID) {
	idle, perByte := 0, 0.0
	if p.Store[host] == host {
		perByte = 1 / p.Nodes[host].Disk
	}
	for _, id := range p.slotsOf[host] {
		s := &p.slots[id]
		if s.running == model.None {
			idle++
		}
		if !p.v.Up(host) || p.waitsForMaps(s) || s.running == model.None && idle > len(problem.Tasks) {
			continue
		}
		p.updateExpectedEnd(id)
		problem.Slots = append(problem.Slots, solver.Slot{
			Host: host, ID: id, Speed: p.speed(host), Free: p.freeAt(s) - p.v.Now(), PerByte: perByte,
		})
	}
}
