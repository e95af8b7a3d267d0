package sim_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// inOrder gives each free slot the first waiting task.
var inOrder = sim.DecideFunc(func(v *sim.View) {
	for host := range v.Offers() {
		if v.WaitingCount() > 0 {
			v.Start(v.NextWaiting(0), host, trace.Reason{})
		}
	}
})

type delegating struct{ sim.DecideFunc }

func (delegating) PlacesReduces() {}

// runWithTrial returns the end of a run, and that of a trial in its first decision from a time on.
func runWithTrial(t rapid.TB, m *model.Model, s sim.Scheduler, at float64, guess sim.Guess) (end, tried float64) {
	opened := false
	tried = -1
	result, err := sim.Run(m, delegating{func(v *sim.View) {
		if !opened {
			opened = true
			v.Trial(s, guess, nil)
			if at > v.Now() {
				v.WakeAt(at)
			}
		}
		if tried < 0 && v.Now() >= at {
			tried = v.Trial(s, guess, nil)
		}
		v.Delegate(s, nil)
	}}, sim.Config{})
	if err != nil || !result.Complete {
		t.Fatal(err, result)
	}
	return result.End, tried
}

// Tasks a and b take 4 s each on one host. The trial is made at 2 s.
func TestALaterTrialKeepsThePastAndGuessesTheFuture(t *testing.T) {
	const plain = `{"nodes": [{"id": "h", "kind": "host"}],
		"tasks": [{"id": "a", "work": 4}, {"id": "b", "work": 4}%s]%s}`
	const halved = `, "load": {"period": 100, "min": 0.5, "max": 0.5}`
	for name, c := range map[string]struct {
		task, rest string
		pace, want float64
	}{
		"nothing hidden":       {"", "", 1, 8},
		"load that is guessed": {"", halved, 0.5, 16},
		"load that is not":     {"", halved, 1, 2 + 3 + 4},
		"a past failure":       {"", `, "failures": [{"node": "h", "at": 0.5, "until": 1}]`, 1, 1 + 8},
		"a failure to come":    {"", `, "failures": [{"node": "h", "at": 3, "until": 5}]`, 1, 8},
		"a job that has come":  {`, {"id": "c", "work": 9, "job": "j"}`, `, "jobs": [{"id": "j", "arrival": 1}]`, 1, 17},
		"a job to come":        {`, {"id": "c", "work": 9, "job": "j"}`, `, "jobs": [{"id": "j", "arrival": 3}]`, 1, 8},
	} {
		m := simtest.Parse(t, fmt.Sprintf(plain, c.task, c.rest))
		if _, got := runWithTrial(t, m, inOrder, 2, sim.Guess{Pace: c.pace}); !simtest.Close(got, c.want) {
			t.Errorf("with %s, the trial ends at %v, want %v", name, got, c.want)
		}
	}
}

func TestATrialKnowsTrueWorkOnlyFromProgress(t *testing.T) {
	m := simtest.Parse(t, `{"estimateError": 0.5, "nodes": [{"id": "h", "kind": "host"}],
		"tasks": [{"id": "a", "work": 4}, {"id": "b", "work": 4}]}`)
	var a, b float64
	_, err := sim.Run(m, sim.DecideFunc(func(v *sim.View) {
		a, b = v.Estimate(0), v.Estimate(1)
		inOrder(v)
	}), sim.Config{})
	if err != nil || a == 4 || b == 4 {
		t.Fatal(err, a, b)
	}
	for fromProgress, want := range map[bool]float64{false: 2 + a/2 + b, true: 4 + b} {
		_, got := runWithTrial(t, m, inOrder, 2, sim.Guess{Pace: 1, WorkFromProgress: fromProgress})
		if !simtest.Close(got, want) {
			t.Errorf("the trial ends at %v, want %v", got, want)
		}
	}
}

// restless also copies, kills and prefetches, so that a replay has every kind of action to repeat.
func restless(v *sim.View) {
	inOrder(v)
	for t := range v.Running {
		for host := range v.FreeHosts {
			if v.CanCopy(t) && v.Copies(t) < 3 && !v.RunsOn(t, host) {
				v.Start(t, host, trace.Reason{})
			}
		}
		for a := range v.Attempts(t) {
			if v.Copies(t) == 3 {
				v.Kill(a)
			}
			break
		}
	}
	host := v.Topology().Hosts[0]
	if t := v.NextWaiting(0); t != model.None && len(v.Inputs(t)) > 0 {
		if from := v.Source(v.Inputs(t)[0], host); from != model.None {
			v.Prefetch(v.Inputs(t)[0], from, host, trace.Reason{})
		}
	}
}

func TestWhereNothingIsHiddenATrialAtAnyTimeEndsWithTheRun(t *testing.T) {
	features := simtest.Features{Storage: true, Reduces: true, Network: true, Graph: true, Cache: true}
	rapid.Check(t, func(t *rapid.T) {
		s := simtest.Scenario(t, features)
		s.EstimateError = 0
		at := rapid.Float64Range(0, 20).Draw(t, "at")
		end, tried := runWithTrial(t, simtest.Build(t, s), sim.DecideFunc(restless), at, sim.Guess{Pace: 1})
		if tried >= 0 && !simtest.Close(tried, end) {
			t.Fatalf("the trial ends at %v, and the run at %v", tried, end)
		}
	})
}
