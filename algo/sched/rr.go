package sched

import (
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var rrEntry = Entry{
	Scheduler: report.Scheduler{
		Name: "rr", Title: "RR (round-robin replication)", Suits: "grid",
		Summary: "A random task to each slot, the next task on each completion, then copies of the running tasks in turn.",
		Source:  "Fujimoto and Hagihara, ICPP 2003, as a talk on Lee and Zomaya, ICPP 2006, states it.",
		Choices: []string{
			"The running tasks form a ring in listed order. Each free slot copies the task at a cursor, which moves on.",
			"There is no cap on copies.",
			noTwinOnHost,
		},
	},
	New: func(param.Values) sim.Scheduler { return &rr{} },
}

var (
	firstDraw = &trace.Rule{Name: "random-first", Because: "each slot begins with a task drawn at random"}
	ringTurn  = &trace.Rule{Name: "ring", Because: "no task was waiting, and it was the turn of {task} in the ring of running tasks"}
)

type rr struct {
	drawn  []int32 // by host: slots that have had their random task
	cursor model.TaskID
}

func (s *rr) Decide(v *sim.View) {
	nodes := v.Topology().Nodes
	if s.drawn == nil {
		s.drawn = make([]int32, len(nodes))
	}
	for host := range v.Offers() {
		switch {
		case v.WaitingCount() == 0 && v.RunningCount() == 0:
			return
		case v.WaitingCount() == 0:
			s.copyNext(v, host)
		case s.drawn[host] < nodes[host].Slots:
			s.drawn[host]++
			v.Start(v.RandomWaiting(), host, trace.Reason{Rule: firstDraw})
		default:
			startFirstWaiting(v, host)
		}
	}
}

func (s *rr) copyNext(v *sim.View, host model.NodeID) {
	at := s.cursor
	for range v.RunningCount() {
		t := v.NextRunning(at)
		if t == model.None {
			t = v.NextRunning(0)
		}
		if at = t + 1; v.CanCopy(t) && !v.RunsOn(t, host) {
			s.cursor = at
			v.Start(t, host, trace.Reason{Rule: ringTurn})
			return
		}
	}
}
