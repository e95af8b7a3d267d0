package sched

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

func TestThePlannerKeepsUpWithEveryRuleWhereNothingIsHidden(t *testing.T) {
	features := simtest.Features{Storage: true, Reduces: true, Network: true, Graph: true, Cache: true}
	rapid.Check(t, func(t *rapid.T) {
		s := simtest.Scenario(t, features)
		s.EstimateError = 0
		m := simtest.Build(t, s)
		prefetch := rapid.SampledFrom([]string{"true", "false"}).Draw(t, "prefetch")
		own := record(t, m, plannerEntry.New(resolve(t, plannerEntry, param.Settings{"prefetch": prefetch})))
		if prefetch == "false" && sendsAhead(own.Trace) {
			t.Fatal("it sent data ahead")
		}
		for _, entry := range published() {
			other := record(t, m, entry.New(resolve(t, entry, nil)))
			if sendsAhead(other.Trace) && !entry.SendsAhead {
				t.Fatalf("%s sends data ahead, and does not say so", entry.Name)
			}
			if own.End > 1.03*other.End && other.Complete && (prefetch == "true" || !entry.SendsAhead) {
				t.Fatalf("it ends at %v, and %s at %v", own.End, entry.Name, other.End)
			}
		}
	})
}

func sendsAhead(run *trace.Trace) bool {
	return slices.ContainsFunc(run.Transfers, func(x trace.Transfer) bool { return x.Purpose == trace.Prefetch })
}

// A trial must hold nothing that the scheduler could not see, so it ends as a run without those things does.
func TestATrialIsARunWithoutWhatIsHidden(t *testing.T) {
	const plain = `{"nodes": [{"id": "h", "kind": "host"}, {"id": "i", "kind": "host"%s}],
		"tasks": [{"id": "a", "work": 4}, {"id": "b", "work": 4}, {"id": "c", "work": 4}%s]%s}`
	for name, c := range map[string]struct {
		host, task, rest string
		want             float64
	}{
		"nothing":         {"", "", "", 8},
		"load":            {"", "", `, "load": {"period": 1, "min": 0.1, "max": 0.2}`, 8},
		"a failure":       {"", "", `, "failures": [{"node": "i", "at": 1}]`, 8},
		"a recovery":      {"", "", `, "failures": [{"node": "i", "at": 0, "until": 1}]`, 12},
		"a host to come":  {`, "joins": 1`, "", "", 12},
		"a host to leave": {`, "leaves": 1`, `, {"id": "d", "work": 4}`, "", 8},
		"a later job":     {"", `, {"id": "d", "work": 9, "job": "j"}`, `, "jobs": [{"id": "j", "arrival": 1}]`, 8},
		"a job to set up": {"", `, {"id": "d", "work": 9, "job": "j"}`, `, "jobs": [{"id": "j", "setUp": 1}]`, 8},
		"a following job": {"", `, {"id": "d", "work": 1, "job": "j"}, {"id": "e", "work": 9, "job": "k"}`,
			`, "jobs": [{"id": "j"}, {"id": "k", "after": ["j"]}]`, 8},
	} {
		if got, _ := firstTrial(t, simtest.Parse(t, fmt.Sprintf(plain, c.host, c.task, c.rest))); got != c.want {
			t.Errorf("with %s, the trial ends at %v, want %v", name, got, c.want)
		}
	}
	wrong := simtest.Parse(t, `{"estimateError": 0.5, "nodes": [{"id": "h", "kind": "host"}],
		"tasks": [{"id": "a", "work": 4}]}`)
	if got, estimate := firstTrial(t, wrong); got != estimate || got == 4 {
		t.Errorf("the trial ends at %v, and the estimate is %v", got, estimate)
	}
}

// firstTrial returns when workqueue ends in a trial, and the estimate of the first task.
func firstTrial(t *testing.T, m *model.Model) (end, estimate float64) {
	fresh := func() sim.Scheduler { return workqueueEntry.New(resolve(t, workqueueEntry, nil)) }
	actual := fresh()
	record(t, m, sim.DecideFunc(func(v *sim.View) {
		if end == 0 {
			end, estimate = v.Trial(fresh(), sim.Guess{Pace: 1}, nil), v.Estimate(0)
		}
		actual.Decide(v)
	}))
	return end, estimate
}
