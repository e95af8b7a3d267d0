package sched

import (
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var wqrEntry = Entry{
	Scheduler: report.Scheduler{
		Name: "wqr", Title: "Workqueue with replication", Suits: "grid",
		Summary: "Workqueue; once no task waits, free slots copy the running task with the fewest copies, up to a cap.",
		Source:  "The usual baseline with task copies; the rule is as we recall it.",
		Choices: []string{oneCopyPerHost},
		Options: []param.Spec{{
			Key: "copies", Label: "Most copies", Kind: param.Int, Default: "2", Min: 1, Max: 1e6,
			Help: "How many attempts at one task may run at once, the first included.",
		}},
	},
	New: func(options param.Values) sim.Scheduler { return &wqr{limit: options.Int("copies")} },
}

var fewestCopies = &trace.Rule{
	Name: "fewest-copies",
	Because: "no task was waiting, and of the running tasks that {host} could copy, " +
		"{task} had the fewest copies ({score})",
	Measure: "copies",
}

type wqr struct {
	limit   int
	running runningRanking
}

func (s *wqr) Decide(v *sim.View) {
	if s.running.ranking == nil {
		s.running.ranking = &ranking{
			rank:     func(t model.TaskID, _ int64) rank { return rank{major: int64(v.Copies(t))} },
			eligible: func(t model.TaskID) bool { return v.CanCopy(t) && v.Copies(t) < s.limit },
		}
	}
	for event := range v.Events {
		s.running.follow(v, event)
	}
	copies := func(t model.TaskID, _ model.NodeID) int64 { return int64(v.Copies(t)) }
	for host := range v.Offers() {
		if v.WaitingCount() > 0 {
			startFirstWaiting(v, host)
			continue
		}
		s.running.activate(v)
		started := s.running.startBest(v, host, anyTask, fewestCopies, copies)
		if !started && len(s.running.anywhere) == 0 {
			return
		}
	}
}
