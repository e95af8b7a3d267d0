package sched

import (
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/sim"
)

func TestMapQueuesPickWhatAScanWouldAsNodesFailAndReturn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var q *mapQueues
		m := simtest.Build(t, simtest.Scenario(t, withGraphs(simtest.Recoverable)))
		record(t, m, sim.DecideFunc(func(v *sim.View) {
			if q == nil {
				q = newMapQueues(v)
			}
			for event := range v.Events {
				q.follow(event)
			}
			for first := range v.Waiting {
				job := v.Task(first).Job
				for _, host := range m.Hosts {
					want := least(v.Waiting, func(task model.TaskID) []int64 {
						block := q.block[task]
						if v.Task(task).Job != job || block == model.None || !v.Holds(host, block) {
							return nil
						}
						return []int64{0}
					})
					if got := q.pick(job, host, model.NodeLocal); got != want {
						t.Fatalf("at %v, host %d is given map %d, want %d", v.Now(), host, got, want)
					}
				}
			}
			for host := range v.Offers() {
				if v.WaitingCount() > 0 {
					startFirstWaiting(v, host)
				}
			}
		}))
	})
}
