package planner_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/progress"
	"localitylab/algo/sched"
	"localitylab/algo/sched/planner"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

func listed(t rapid.TB, name string) sim.Scheduler {
	entry, err := sched.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	defaults, err := param.Resolve(entry.Options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return entry.New(defaults)
}

func finish(t rapid.TB, m *model.Model, s sim.Scheduler) *sim.Result {
	result, err := sim.Run(m, s, sim.Config{Trace: true})
	if err != nil || !result.Complete {
		t.Fatal(err, result)
	}
	simtest.Audit(t, m, result.Trace, result.Metrics)
	return result
}

func TestAnyRuleCanTakeOverFromAnyOtherAtAnyTime(t *testing.T) {
	features := simtest.Recoverable
	features.Network, features.Graph, features.Cache, features.Policies = true, true, true, true
	entries := slices.DeleteFunc(sched.List(), func(e sched.Entry) bool { return e.Name == "fixed" })
	rapid.Check(t, func(t *rapid.T) {
		m := simtest.Build(t, simtest.Scenario(t, features))
		turns, times := make([]func() sim.Scheduler, 4), make([]float64, 4)
		for i := range turns {
			if name := entries[rapid.IntRange(0, len(entries)-1).Draw(t, "rule")].Name; name != "planner" {
				turns[i] = func() sim.Scheduler { return listed(t, name) }
			}
			if i > 0 {
				times[i] = times[i-1] + rapid.Float64Range(0, 10).Draw(t, "gap")
			}
		}
		turns[rapid.IntRange(0, len(turns)-1).Draw(t, "own")] = nil
		finish(t, m, planner.InTurns(planner.Options{Prefetch: true, Effort: 0.1}, turns, times))
	})
}

// Without prefetch the planner's own plan takes turns to fetch for 10 s and to compute for 10 s, and ends at 80 s.
// HEFT fetches each block but the first while it computes, and ends at 50 s.
func TestItFollowsARuleThatEndsSoonerAndSaysSo(t *testing.T) {
	const scenario = `{"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, {"id": "h", "kind": "host"}],
		"data": [{"id": "a", "size": 100, "at": ["o"]}, {"id": "b", "size": 100, "at": ["o"]},
			{"id": "c", "size": 100, "at": ["o"]}, {"id": "d", "size": 100, "at": ["o"]}],
		"tasks": [{"id": "t", "work": 10, "inputs": ["a"]}, {"id": "u", "work": 10, "inputs": ["b"]},
			{"id": "v", "work": 10, "inputs": ["c"]}, {"id": "w", "work": 10, "inputs": ["d"]}]}`
	const evidence = "followed heft, which ended at 50 s in a trial on what it could see, against 80 s for its own plan"
	heft := func() sim.Scheduler { return listed(t, "heft") }
	for admitted, want := range map[bool]float64{false: 50, true: 80} {
		rival := planner.Rival{Name: "heft", New: heft, SendsAhead: admitted}
		o := planner.Options{Effort: 1, Rivals: []planner.Rival{rival}}
		result := finish(t, simtest.Parse(t, scenario), planner.New(o))
		if !simtest.Close(result.End, want) {
			t.Errorf("it ends at %v, want %v", result.End, want)
		}
		rules := []*trace.Rule{result.Trace.Attempts[0].Reason.Rule}
		if !admitted {
			rules = append(rules, result.Trace.Transfers[0].Reason.Rule)
		}
		for _, rule := range rules {
			explained, named := strings.HasSuffix(rule.Because, evidence), strings.HasPrefix(rule.Name, "heft/")
			if explained == admitted || named == admitted {
				t.Errorf("the reason is %+v", rule)
			}
		}
	}
}

// As above, HEFT fetches while it computes. The job comes at 100 s, after one that any rule does equally well.
func TestALaterJobGetsItsOwnTrials(t *testing.T) {
	m := simtest.Parse(t, `{"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, {"id": "h", "kind": "host"}],
		"data": [{"id": "a", "size": 100, "at": ["o"]}, {"id": "b", "size": 100, "at": ["o"]}],
		"jobs": [{"id": "j", "arrival": 100}],
		"tasks": [{"id": "first", "work": 1}, {"id": "t", "work": 10, "inputs": ["a"], "job": "j"},
			{"id": "u", "work": 10, "inputs": ["b"], "job": "j"}]}`)
	heft := planner.Rival{Name: "heft", New: func() sim.Scheduler { return listed(t, "heft") }}
	result := finish(t, m, planner.New(planner.Options{Effort: 1, Rivals: []planner.Rival{heft}}))
	if want := 100.0 + 10 + 2*10; !simtest.Close(result.End, want) {
		t.Errorf("it ends at %v, want %v", result.End, want)
	}
}

// laborious reports progress so many times before its first decision.
type laborious struct {
	sim.Scheduler
	reports int
}

func (l *laborious) Decide(v *sim.View) {
	for ; l.reports > 0; l.reports-- {
		v.Report("booking tasks", 0, 0)
	}
	l.Scheduler.Decide(v)
}

// With 1,500 tasks, the rivals before the last take up to about 400 reports, and the last about as many.
// As above, only HEFT fetches while it computes.
func TestTheFirstTrialsReachTheLastRival(t *testing.T) {
	m := simtest.Parse(t, `{"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, {"id": "h", "kind": "host"}],
		"data": [{"id": "a", "size": 100, "at": ["o"]}, {"id": "b", "size": 100, "at": ["o"]}],
		"tasks": [{"id": "t", "work": 10, "inputs": ["a"]}, {"id": "u", "work": 10, "inputs": ["b"]}]}`)
	o := planner.Options{Effort: 1}
	for _, name := range []string{"minmin", "heft"} {
		costly := func() sim.Scheduler { return &laborious{listed(t, name), 400} }
		o.Rivals = append(o.Rivals, planner.Rival{Name: name, New: costly, Costly: true})
	}
	if result, want := finish(t, m, planner.New(o)), 10.0+2*10; !simtest.Close(result.End, want) {
		t.Errorf("it ends at %v, want %v", result.End, want)
	}
}

// At this effort the steps last for the first round only, so the second job ends the trials.
func TestTheRunIsNotRecordedOnceTrialsAreOver(t *testing.T) {
	m := simtest.Parse(t, `{"nodes": [{"id": "h", "kind": "host"}], "jobs": [{"id": "j", "arrival": 9}],
		"tasks": [{"id": "t", "work": 1}, {"id": "u", "work": 1, "job": "j"}, {"id": "v", "work": 1, "job": "j"}]}`)
	heft := planner.Rival{Name: "heft", New: func() sim.Scheduler { return listed(t, "heft") }}
	p := planner.New(planner.Options{Effort: 0.004, Rivals: []planner.Rival{heft}})
	var actions []int // recorded, after each decision
	finish(t, m, sim.DecideFunc(func(v *sim.View) {
		p.Decide(v)
		actions = append(actions, v.Past()-len(actions)-1)
	}))
	if actions[0] == 0 || actions[len(actions)-1] != 0 {
		t.Errorf("the record held %v actions", actions)
	}
}

func TestAStopDuringATrialEndsTheRun(t *testing.T) {
	m := simtest.Parse(t, `{"topology": {"generator": "grid"}, "workload": {"generator": "random"}}`)
	stop, calls := errors.New("stop"), 0
	_, err := sim.Run(m, listed(t, "planner"), sim.Config{Progress: func(progress.Step) error {
		calls++
		return stop
	}})
	if !errors.Is(err, stop) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
