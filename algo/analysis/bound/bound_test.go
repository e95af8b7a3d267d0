package bound

import (
	"errors"
	"math"
	"strings"
	"testing"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/progress"
	"localitylab/algo/scenario"
)

func TestBoundsWorkedByHand(t *testing.T) {
	const twoSites = `{"id": "a", "kind": "site", "bandwidth": 10}, {"id": "a1", "kind": "host", "parent": "a"},
		{"id": "b", "kind": "site", "bandwidth": 10}, {"id": "b1", "kind": "host", "parent": "b"}`
	tasks := func(count int, rest string) string {
		var list []string
		for i := range count {
			own := string(rune('a' + i))
			list = append(list, `{"id": "t`+own+`", `+strings.ReplaceAll(rest, "#", own)+`}`)
		}
		return `"tasks": [` + strings.Join(list, ",") + `]`
	}
	for _, c := range []struct {
		why, name string
		want      float64
		scenario  string
	}{
		{"24 s of work on speeds of 1 and 2", "capacity", 8,
			`"nodes": [{"id": "h", "kind": "host"}, {"id": "i", "kind": "host", "speed": 2}], ` +
				tasks(6, `"work": 4`)},
		{"load leaves at most half the speed, from the arrival at 5 s", "capacity", 5 + 16,
			`"nodes": [{"id": "h", "kind": "host"}], "load": {"period": 1, "min": 0.1, "max": 0.5},
			"jobs": [{"id": "j", "arrival": 5}], ` + tasks(2, `"work": 4, "job": "j"`)},
		{"10 s on the slow holder, or 3 s to leave it and 1 s on the fast host", "longest task", 4,
			`"nodes": [{"id": "h", "kind": "host", "bandwidth": 10}, {"id": "i", "kind": "host", "speed": 10}],
			"data": [{"id": "d", "size": 30, "at": ["h"]}], ` + tasks(1, `"work": 10, "inputs": ["d"]`)},
		{"a host takes in two pieces of 30 B at 10 B/s, then computes for 1 s", "longest task", 7,
			`"nodes": [{"id": "h", "kind": "host", "bandwidth": 10}, {"id": "i", "kind": "site"},
				{"id": "j", "kind": "site"}],
			"data": [{"id": "d", "size": 90, "at": ["h", "i", "j"], "needs": 3}], ` +
				tasks(1, `"work": 1, "inputs": ["d"]`)},
		{"two pieces of 30 B leave their sites side by side", "longest task", 4,
			`"nodes": [{"id": "h", "kind": "host"}, {"id": "i", "kind": "site", "bandwidth": 10},
				{"id": "j", "kind": "site", "bandwidth": 10}],
			"data": [{"id": "d", "size": 60, "at": ["i", "j"], "needs": 2}], ` +
				tasks(1, `"work": 1, "inputs": ["d"]`)},
		{"one of two slots runs two of three tasks", "whole tasks", 8,
			`"nodes": [{"id": "h", "kind": "host", "slots": 2}], ` + tasks(3, `"work": 4`)},
		{"blocks reach i at 3 s and 6 s, so it is quicker for a slot of h to run two tasks",
			"whole tasks", 10,
			`"nodes": [{"id": "h", "kind": "host", "slots": 2},
				{"id": "i", "kind": "host", "slots": 2, "bandwidth": 10}],
			"data": [{"id": "a", "size": 30, "at": ["h"]}, {"id": "b", "size": 30, "at": ["h"]},
				{"id": "c", "size": 30, "at": ["h"]}, {"id": "d", "size": 30, "at": ["h"]}], ` +
				tasks(4, `"work": 5, "inputs": ["#"]`)},
		{"4 s of maps, then a reduce of 5 s", "maps, then reduces", 9,
			`"nodes": [{"id": "h", "kind": "host", "slots": 2}],
				"jobs": [{"id": "j", "reduces": 1, "reduceWork": 5}], ` +
				tasks(2, `"work": 4, "job": "j"`)},
		{"b starts after 4 s, so T + (T - 4) = 20", "earliest start", 12,
			`"nodes": [` + twoSites +
				`], "data": [{"id": "d", "size": 20, "at": ["a"]}, {"id": "e", "size": 20, "at": ["a"]}], ` +
				tasks(10, `"work": 2, "inputs": ["d", "e"]`)},
		{"the archive sends for 20 s, and the last object is read for 1 s", "cut", 21,
			`"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, {"id": "h", "kind": "host"}],
			"data": [{"id": "a", "size": 100, "at": ["o"]},
			{"id": "b", "size": 100, "at": ["o"]}], ` + tasks(2, `"work": 1, "inputs": ["#"]`)},
		{"the copies arrive at 10 s and 20 s, so (T - 10) + (T - 20) = 20", "broadcast", 25,
			`"nodes": [{"id": "o", "kind": "site", "bandwidth": 10}, ` + twoSites +
				`], "data": [{"id": "d", "size": 100, "at": ["o"]}], ` +
				tasks(20, `"work": 1, "inputs": ["d"]`)},
	} {
		t.Run(c.why, func(t *testing.T) {
			bounds, err := All(simtest.Parse(t, `{"version": 1, `+c.scenario+`}`), nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := bounds[0]; got.Name != c.name || math.Abs(got.Value-c.want) > 1e-6 || got.Because == "" {
				t.Errorf("want %s of %v first in %+v", c.name, c.want, bounds)
			}
		})
	}
}

// Site a alone holds p and q, of 100 bytes each. Keeping one brings in 300 bytes, so at 10 bytes a second
// it is quickest to send both: 20 s, and 1 s for the last reader. Site b's link is too fast to matter.
func TestKeepingAnObjectCostsItsReadersOtherInputs(t *testing.T) {
	m := simtest.Parse(t, `{"version": 1,
		"nodes": [{"id": "a", "kind": "site", "bandwidth": 10}, {"id": "a1", "kind": "host", "parent": "a"},
			{"id": "b", "kind": "site"}, {"id": "b1", "kind": "host", "parent": "b"}],
		"data": [{"id": "p", "size": 100, "at": ["a"]}, {"id": "q", "size": 100, "at": ["a"]},
			{"id": "x", "size": 300, "at": ["b"]}, {"id": "y", "size": 300, "at": ["b"]}],
		"tasks": [{"id": "s", "work": 1, "inputs": ["p", "x"]}, {"id": "t", "work": 1, "inputs": ["q", "y"]}]}`)
	if got := newFacts(m, nil).cut(1); math.Abs(got.Value-21) > 1e-6 {
		t.Errorf("got %+v, want 21", got)
	}
}

func TestAHookStopsTheWork(t *testing.T) {
	stop := errors.New("stop")
	_, err := All(recipes(t, "grid", "random", param.Settings{}), func(progress.Step) error { return stop })
	if !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func recipes(t testing.TB, topology, workload string, settings param.Settings) *model.Model {
	sizes := param.Settings{"hosts": "20"}
	return simtest.Build(t, &scenario.Scenario{
		Version: scenario.Version, Seed: 1,
		Topology: &scenario.Recipe{Generator: topology, Settings: sizes},
		Workload: &scenario.Recipe{Generator: workload, Settings: settings},
	})
}

// BenchmarkAll bounds 100,000 tasks of each pattern.
func BenchmarkAll(b *testing.B) {
	for _, workload := range []string{"one-many", "disjointed", "random", "mapreduce"} {
		b.Run(workload, func(b *testing.B) {
			topology, settings := "grid", param.Settings{"tasks": "100000"}
			if workload == "mapreduce" {
				topology, settings = "cluster", param.Settings{"input": "6250GiB"}
			}
			m := recipes(b, topology, workload, settings)
			for b.Loop() {
				if _, err := All(m, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
