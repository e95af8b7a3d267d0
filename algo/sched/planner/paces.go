package planner

import (
	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// paces is what the progress of attempts has shown of the two things that can make a task miss its estimate.
// An attempt's pace is the time that its progress should have taken, over the time that it took.
type paces struct {
	all        runTimes
	count      float64
	slow, fast bool // some pace was below 1, or above, which load cannot cause
	differ     bool // two attempts at one task had different paces, which a wrong estimate cannot cause
}

// misestimated reports whether tasks seem to miss their estimates only because those are wrong.
func (p *paces) misestimated() bool { return p.uneven() && !p.loaded() }

func (p *paces) uneven() bool { return p.slow || p.fast }

// loadedPace is a mean pace that wrong estimates seldom cause, since they err in both directions.
const loadedPace = 0.85

// loaded reports whether hosts seem to be slowed by load, so that a copy of a slow task may be faster.
func (p *paces) loaded() bool {
	return p.differ || p.slow && !p.fast || p.all.expected < loadedPace*p.all.actual
}

// paceOf returns 0 for an attempt that has not come far enough to tell.
func paceOf(v *sim.View, a sim.Attempt) float64 {
	done := v.Progress(a)
	if a.Ready == trace.Never || done <= onTime {
		return 0
	}
	return float64(v.Estimate(a.Task)*done) / float64(v.Topology().Nodes[a.Host].Speed*(v.Now()-a.Ready))
}

func (p *paces) observe(v *sim.View, t model.TaskID) {
	other := 0.0
	for a := range v.Attempts(t) {
		pace := paceOf(v, a)
		if pace == 0 {
			continue
		}
		p.slow = p.slow || pace < 1-onTime
		p.fast = p.fast || pace > 1+onTime
		p.differ = p.differ || other > 0 && max(pace-other, other-pace) > onTime
		p.all.expected += float64(pace * (v.Now() - a.Ready))
		p.all.actual += v.Now() - a.Ready
		p.count++
		other = pace
	}
}

func (p *paces) observeAll(v *sim.View) {
	for t := range v.Running {
		p.observe(v, t)
	}
}

// work returns what a new attempt at a task would have to do. Without load, the pace of one that runs tells that.
func (p *paces) work(v *sim.View, t model.TaskID) float64 {
	if p.misestimated() {
		for a := range v.Attempts(t) {
			if pace := paceOf(v, a); pace > 0 {
				return v.Estimate(t) / pace
			}
		}
	}
	return v.Estimate(t)
}

// guess returns what a trial is to take for the future.
func (p *paces) guess() sim.Guess {
	if !p.loaded() {
		return sim.Guess{Pace: 1, WorkFromProgress: p.uneven()}
	}
	return sim.Guess{Pace: p.all.expected / p.all.actual}
}
