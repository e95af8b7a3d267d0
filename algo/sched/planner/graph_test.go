package planner

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/progress"
	"localitylab/algo/scenario"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

func TestBestSchedulesOfGraphsWorkedByHand(t *testing.T) {
	twoHosts := `"nodes": [` + repeated(2, `{"id": "h#", "kind": "host", "bandwidth": 10}`) + `], `
	for _, c := range []struct {
		why      string
		options  Options
		want     float64
		scenario string
	}{
		{"each join runs where both its inputs are made", usual, 4 + 4 + 1,
			twoHosts + `"data": [` + repeated(4, `{"id": "d#", "size": 1000}`) + `],
			"tasks": [` + repeated(4, `{"id": "t#", "work": 4, "outputs": ["d#"]}`) + `,
				{"id": "a", "work": 1, "inputs": ["d0", "d1"]}, {"id": "b", "work": 1, "inputs": ["d2", "d3"]}]`},
		{"an output is sent while the other host computes", usual, 1 + 9 + 5,
			twoHosts + `"data": [{"id": "d", "size": 90}, {"id": "e", "size": 1000}],
			"tasks": [{"id": "short", "work": 1, "outputs": ["d"]}, {"id": "long", "work": 10, "outputs": ["e"]},
				{"id": "join", "work": 5, "inputs": ["d", "e"]}]`},
		{"without prefetch that output is better made on the same host", Options{Effort: 1}, 1 + 10 + 5,
			twoHosts + `"data": [{"id": "d", "size": 90}, {"id": "e", "size": 1000}],
			"tasks": [{"id": "short", "work": 1, "outputs": ["d"]}, {"id": "long", "work": 10, "outputs": ["e"]},
				{"id": "join", "work": 5, "inputs": ["d", "e"]}]`},
		{"the urgent input has the link to itself", usual, 10 + 20 + 1,
			`"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, {"id": "h", "kind": "host", "slots": 2}],
			"data": [` + repeated(2, `{"id": "d#", "size": 100, "at": ["o"]}`) + `],
			"tasks": [{"id": "short", "work": 1, "inputs": ["d0"]}, {"id": "long", "work": 20, "inputs": ["d1"]},
				{"id": "last", "work": 1, "after": ["short", "long"]}]`},
		{"a lost output is made again, on the host that is left", usual, 3 + 4 + 8,
			`"nodes": [{"id": "h", "kind": "host"}, {"id": "fast", "kind": "host", "speed": 2}],
			"failures": [{"node": "fast", "at": 3}], "data": [{"id": "d", "size": 1}],
			"tasks": [{"id": "a", "work": 4, "outputs": ["d"]}, {"id": "b", "work": 8, "inputs": ["d"]}]`},
	} {
		t.Run(c.why, func(t *testing.T) {
			got := run(t, simtest.Parse(t, `{"version": 1, `+c.scenario+`}`), c.options).End
			if !simtest.Close(got, c.want) {
				t.Errorf("the makespan is %v, want %v", got, c.want)
			}
		})
	}
}

func TestSpareSlotsRunCopiesOfAGraphsSlowTasks(t *testing.T) {
	noisy := scenario.Scenario{Load: &scenario.Load{Period: 300, Min: 0.1, Max: 1}}
	attempts := run(t, recipes(t, noisy, "cluster", "chains width=3 size=1MB"), usual).Trace.Attempts
	copyWon := func(a trace.Attempt) bool { return a.Reason.Rule == slowCopied && a.Outcome == trace.Done }
	if !slices.ContainsFunc(attempts, copyWon) {
		t.Error("no copy of a slow task won")
	}
}

func TestGraphsFinishUnlessDataOrHostsAreLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features := simtest.Recoverable
		features.Graph = true
		features.Cache = true
		features.Ruin = rapid.Bool().Draw(t, "ruin")
		m := simtest.Build(t, simtest.Scenario(t, features))
		effort := rapid.SampledFrom([]float64{1e-4, 0.1}).Draw(t, "effort")
		o := Options{Prefetch: rapid.Bool().Draw(t, "prefetch"), Effort: effort}
		result, err := sim.Run(m, New(o), sim.Config{Trace: true})
		if err != nil {
			t.Fatal(err)
		}
		simtest.Audit(t, m, result.Trace, result.Metrics)
		if !result.Complete && (!features.Ruin || strings.Contains(result.Metrics.Stalled, "never started")) {
			t.Fatal(result.Metrics.Stalled)
		}
		for _, x := range result.Trace.Transfers {
			if x.Purpose == trace.Prefetch && !o.Prefetch {
				t.Fatalf("%+v was sent ahead", x)
			}
		}
	})
}

func TestPlanningAGraphCanBeStopped(t *testing.T) {
	stop := errors.New("stop")
	m := recipes(t, scenario.Scenario{}, "cluster", "layers")
	_, err := sim.Run(m, New(usual), sim.Config{Progress: func(s progress.Step) error {
		if s.Stage == "planning" && s.Done > 0 {
			return stop
		}
		return nil
	}})
	if !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

// Outputs take far longer to leave a site than a task takes, but nothing to reach another host of it.
func TestUnderLoadATaskIsCopiedWithinItsSite(t *testing.T) {
	loaded := scenario.Scenario{Load: &scenario.Load{Period: 30, Min: 0.1, Max: 1}}
	m := recipes(t, loaded, "grid sites=2 hosts=4 origin=false", "chains width=2 depth=3 size=100GB")
	attempts := run(t, m, Options{Prefetch: true, Effort: 0.2}).Trace.Attempts
	copyWon := func(a trace.Attempt) bool { return a.Reason.Rule == slowCopied && a.Outcome == trace.Done }
	if !slices.ContainsFunc(attempts, copyWon) {
		t.Error("no copy of a slow task won")
	}
}
