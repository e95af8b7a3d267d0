package planner

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/progress"
	"localitylab/algo/scenario"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var usual = Options{Prefetch: true, Effort: 1}

func run(t rapid.TB, m *model.Model, o Options) *sim.Result {
	t.Helper()
	result, err := sim.Run(m, New(o), sim.Config{Trace: true})
	if err != nil || !result.Complete {
		t.Fatal(err, result)
	}
	simtest.Audit(t, m, result.Trace, result.Metrics)
	return result
}

// repeated lists a JSON element so many times, with # standing for its number.
func repeated(count int, element string) string {
	list := make([]string, count)
	for i := range list {
		list[i] = strings.ReplaceAll(element, "#", fmt.Sprint(i))
	}
	return strings.Join(list, ",")
}

func TestBestSchedulesWorkedByHand(t *testing.T) {
	const archive = `{"id": "o", "kind": "site", "bandwidth": 10}`
	fourBlocks := `"data": [` + repeated(4, `{"id": "d#", "size": 100, "at": ["o"]}`) + `],
		"tasks": [` + repeated(4, `{"id": "t#", "work": 10, "inputs": ["d#"]}`) + `]`
	for _, c := range []struct {
		why      string
		options  Options
		want     float64
		scenario string
	}{
		{"each block but the first comes while the last is read", usual, 10 + 4*10,
			`"nodes": [` + archive + `, {"id": "h", "kind": "host"}], ` + fourBlocks},
		{"without prefetch, fetching and computing take turns", Options{Effort: 1}, 4 * 20,
			`"nodes": [` + archive + `, {"id": "h", "kind": "host"}], ` + fourBlocks},
		{"with room for two blocks, it still fetches one ahead", usual, 10 + 4*10,
			`"nodes": [` + archive + `, {"id": "h", "kind": "host", "storage": 200}], ` + fourBlocks},
		{"one site gets the object at 10 s, and it and the archive serve two more by 20 s", usual, 30,
			`"nodes": [` + archive + `,` + repeated(3, `{"id": "s#", "kind": "site", "bandwidth": 10},
				{"id": "h#", "kind": "host", "parent": "s#"}`) + `],
			"data": [{"id": "d", "size": 100, "at": ["o"]}],
			"tasks": [` + repeated(8, `{"id": "t#", "work": 5, "inputs": ["d"]}`) + `]`},
		{"a host with storage of its own keeps what its site has no room for", usual, 10 + 3,
			`"nodes": [` + archive + `, {"id": "s", "kind": "site", "storage": 1},
				{"id": "h", "kind": "host", "parent": "s", "storage": 1000}],
			"data": [{"id": "d", "size": 100, "at": ["o"]}],
			"tasks": [` + repeated(3, `{"id": "t#", "work": 1, "inputs": ["d"]}`) + `]`},
		{"a site that can keep nothing would spend 100 s on each read, so the holder runs all", usual, 6,
			`"nodes": [{"id": "a", "kind": "site"}, {"id": "h", "kind": "host", "parent": "a"},
				{"id": "b", "kind": "site", "bandwidth": 1, "storage": 0},
				{"id": "i", "kind": "host", "parent": "b", "storage": 0}],
			"data": [{"id": "d", "size": 100, "at": ["a"]}],
			"tasks": [` + repeated(6, `{"id": "t#", "work": 1, "inputs": ["d"]}`) + `]`},
		{"a copy that was sent ahead would take 10 s more to read from the disk", usual, 10 + 10,
			`"nodes": [` + archive + `, {"id": "h", "kind": "host", "disk": 10}],
			"data": [{"id": "d", "size": 100, "at": ["o"]}], "tasks": [{"id": "t", "work": 10, "inputs": ["d"]}]`},
		{"two tasks on the faster host would share its disk, and end at 20 + 5", usual, 10 + 10,
			`"nodes": [{"id": "h", "kind": "host", "disk": 10, "slots": 2, "speed": 2},
				{"id": "i", "kind": "host", "disk": 10}],
			"data": [` + repeated(2, `{"id": "d#", "size": 100, "at": ["h", "i"]}`) + `],
			"tasks": [` + repeated(2, `{"id": "t#", "work": 10, "inputs": ["d#"]}`) + `]`},
		{"3+3 and 2+2+2, where longest first gives 7", usual, 6,
			`"nodes": [{"id": "h", "kind": "host", "slots": 2}],
			"tasks": [` + repeated(2, `{"id": "long#", "work": 3}`) + `,` +
				repeated(3, `{"id": "short#", "work": 2}`) + `]`},
		{"the host that is left runs all but the one task that the other finished", usual, 5 * 4,
			`"nodes": [{"id": "h", "kind": "host"}, {"id": "i", "kind": "host"}],
			"failures": [{"node": "i", "at": 5}],
			"tasks": [` + repeated(6, `{"id": "t#", "work": 4}`) + `]`},
		{"the attempt that a copy has overtaken gives its slot to a later job", usual, 1 + 20/2,
			`"nodes": [{"id": "h", "kind": "host"}, {"id": "i", "kind": "host", "speed": 2, "joins": 1}],
			"jobs": [{"id": "j", "arrival": 2}],
			"tasks": [{"id": "t", "work": 20}, {"id": "u", "work": 9, "job": "j"}]`},
		{"the reduce runs on the fast host, though it is listed last", usual, 1 + 2,
			`"nodes": [{"id": "h", "kind": "host"}, {"id": "i", "kind": "host", "speed": 4}],
			"jobs": [{"id": "j", "reduces": 1, "reduceWork": 8}],
			"tasks": [{"id": "t", "work": 4, "job": "j"}]`},
	} {
		t.Run(c.why, func(t *testing.T) {
			got := run(t, simtest.Parse(t, `{"version": 1, `+c.scenario+`}`), c.options).End
			if !simtest.Close(got, c.want) {
				t.Errorf("the makespan is %v, want %v", got, c.want)
			}
		})
	}
}

func recipes(t testing.TB, s scenario.Scenario, topology, workload string) *model.Model {
	recipe := func(text string) *scenario.Recipe {
		words := strings.Fields(text)
		settings, err := param.ParsePairs(words[1:])
		if err != nil {
			t.Fatal(err)
		}
		return &scenario.Recipe{Generator: words[0], Settings: settings}
	}
	s.Version = scenario.Version
	s.Seed = 7
	s.Topology, s.Workload = recipe(topology), recipe(workload)
	return simtest.Build(t, &s)
}

// Nothing but the plan decides an undisturbed run, so the engine must confirm the private simulation.
func TestAnUndisturbedRunEndsWhenPlanned(t *testing.T) {
	for _, c := range [][2]string{
		{"grid", "one-many"}, {"grid origin=false", "disjointed"}, {"grid", "random"},
		{"grid racks=2 rackBandwidth=80MB/s hostBandwidth=1Gbps", "disjointed"},
		{"cluster", "mapreduce reduces=0 writer=one-host"},
	} {
		result := run(t, recipes(t, scenario.Scenario{}, c[0], c[1]), Options{Prefetch: true, Effort: 0.2})
		planned := 0.0
		for _, a := range result.Trace.Attempts {
			planned = max(planned, a.Reason.Score)
			if a.Reason.Rule != asPlanned || a.Ready != a.Start {
				t.Fatalf("%v: %+v", c, a)
			}
		}
		// Transfers that turned out not to be needed are left out, which shifts the others a little.
		off := result.End / planned
		if off < 0.98 || off > 1.02 {
			t.Errorf("%v: planned %v, took %v", c, planned, result.End)
		}
		for _, x := range result.Trace.Transfers {
			if x.Purpose == trace.Prefetch && x.Reason.Rule != timetabled && x.Reason.Rule != relayed {
				t.Fatalf("%v: %+v", c, x.Reason.Rule)
			}
		}
	}
}

func TestIdleSlotsRunCopiesOfSlowTasks(t *testing.T) {
	noisy := scenario.Scenario{EstimateError: 0.3, Load: &scenario.Load{Period: 300, Min: 0.1, Max: 1}}
	m := recipes(t, noisy, "grid", "disjointed intensity=0.05")
	attempts := run(t, m, Options{Prefetch: true, Effort: 0.2}).Trace.Attempts
	copyWon := func(a trace.Attempt) bool { return a.Reason.Rule == speculativeCopy && a.Outcome == trace.Done }
	if !slices.ContainsFunc(attempts, copyWon) {
		t.Error("no copy of a slow task won")
	}
}

func TestNothingIsSentAheadWithoutPrefetch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := simtest.Build(t, simtest.Scenario(t, simtest.Recoverable))
		for _, x := range run(t, m, Options{Effort: 0.1}).Trace.Transfers {
			if x.Purpose == trace.Prefetch {
				t.Fatalf("%+v", x)
			}
		}
	})
}

func TestPlanningCanBeStopped(t *testing.T) {
	stop := errors.New("stop")
	m := recipes(t, scenario.Scenario{}, "grid", "random")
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

// BenchmarkPlanner plans and runs 2,000 and 100,000 tasks.
func BenchmarkPlanner(b *testing.B) {
	const grid = "grid sites=10 hosts=10"
	for _, c := range [][3]string{
		{"one-many-2000", grid, "one-many tasks=2000"},
		{"random-2000", grid, "random tasks=2000"},
		{"cluster-2000", "cluster racks=8 hosts=12 slots=4", "mapreduce input=125GiB reduces=0"},
		{"random-100000", grid, "random tasks=100000"},
		{"cluster-100000", "cluster racks=50 hosts=40", "mapreduce input=6250GiB reduces=0"},
	} {
		b.Run(c[0], func(b *testing.B) {
			m := recipes(b, scenario.Scenario{}, c[1], c[2])
			for b.Loop() {
				if _, err := sim.Run(m, New(usual), sim.Config{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestABroadcastThatReachesNoSlotIsIgnored(t *testing.T) {
	m := simtest.Parse(t, `{"nodes": [{"id": "o", "kind": "site", "bandwidth": 3},
		{"id": "a", "kind": "site", "bandwidth": 1}, {"id": "a1", "kind": "host", "parent": "a", "slots": 2},
		{"id": "b", "kind": "site", "bandwidth": 1}, {"id": "b1", "kind": "host", "parent": "b"},
		{"id": "c", "kind": "site", "bandwidth": 1}, {"id": "c1", "kind": "host", "parent": "c"},
		{"id": "c2", "kind": "host", "parent": "c", "speed": 2, "bandwidth": 1}],
		"data": [{"id": "d", "size": 1, "at": ["o"]}],
		"tasks": [{"id": "t", "work": 0, "inputs": ["d"]}, {"id": "u", "work": 1, "inputs": ["d"]}]}`)
	result, err := sim.Run(m, New(Options{Prefetch: true, Effort: 0.5}), sim.Config{})
	if err != nil || !result.Complete {
		t.Fatal(err, result)
	}
}
