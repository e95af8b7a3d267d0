// Package minmin is the loop that Min-min, Max-min, Sufferage and XSufferage share (Casanova and others,
// HCW 2000): estimate every task's completion time on every host, book one task, and repeat.
//
// The loop is exact, and so quadratic in the number of tasks. The rule is in pick.go; search.go, scan.go
// and probe.go keep it quick by evaluating only the tasks that could be the next pick.
package minmin

import (
	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// Pick says which task is booked next.
type Pick uint8

// The four heuristics.
const (
	MinMin     Pick = iota // the smallest best time
	MaxMin                 // the largest best time
	Sufferage              // the largest gap between its two best hosts
	XSufferage             // the largest gap between its two best sites
)

var rules = [...]*trace.Rule{
	MinMin: {
		Name: "smallest-best-time", Measure: "estimated end", Unit: trace.Seconds,
		Because: "it could end sooner than any other task left to book, at {score}, and {host} was its best host",
	},
	MaxMin: {
		Name: "largest-best-time", Measure: "estimated end", Unit: trace.Seconds,
		Because: "it would end later than any other task left to book, at {score}, even on its best host, {host}",
	},
	Sufferage: {
		Name: "largest-sufferage", Measure: "sufferage", Unit: trace.Seconds,
		Because: "{host} was its best host, " +
			"and no other task left to book would lose as much ({score}) by going to its second best",
	},
	XSufferage: {
		Name: "largest-site-sufferage", Measure: "site sufferage", Unit: trace.Seconds,
		Because: "{host} was its best host, " +
			"and no other task left to book would lose as much ({score}) by going to its second-best site or rack",
	},
}

// New returns a scheduler for one run. With contention, estimates count what earlier bookings put on the links.
func New(pick Pick, contention bool) sim.Scheduler {
	return &scheduler{pick: pick, contention: contention}
}

type scheduler struct {
	pick       Pick
	contention bool

	keys   []groupKey  // by node
	chart  *chart      // nil when a new plan is needed
	queues [][]booking // by host
}

type booking struct {
	task   model.TaskID
	reason trace.Reason
}

func (s *scheduler) Decide(v *sim.View) {
	for event := range v.Events {
		switch {
		case event.Kind == sim.TaskWaiting && v.HasGraph() && s.chart != nil && s.chart.spare > 0:
			s.chart.join(event.Task)
			v.RefreshAll()
		case event.Kind == sim.TaskWaiting, event.Kind == sim.NodeDown, event.Kind == sim.NodeUp:
			s.chart = nil
		}
	}
	if v.WaitingCount() == 0 || v.FreeHostCount() == 0 {
		return
	}
	if s.chart == nil {
		if s.keys == nil {
			s.keys = groupKeys(v.Topology())
		}
		s.chart = newChart(v, s.pick, s.contention, s.keys)
		s.queues = make([][]booking, len(v.Topology().Nodes))
		v.RefreshAll()
	}
	for host := range v.FreshOffers() {
		s.chart.version++
		s.startNext(v, host)
	}
}

// startNext books only as far as it must to know a host's next task, since an arrival may end the plan.
func (s *scheduler) startNext(v *sim.View, host model.NodeID) {
	for {
		for len(s.queues[host]) == 0 {
			if len(s.chart.unbooked) == 0 {
				return
			}
			to, next := s.chart.bookNext()
			s.queues[to] = append(s.queues[to], next)
		}
		next := s.queues[host][0]
		s.queues[host] = s.queues[host][1:]
		if v.IsWaiting(next.task) {
			v.Start(next.task, host, next.reason)
			return
		}
	}
}
