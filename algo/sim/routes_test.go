package sim_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/param"
)

// triangle has three hosts with no uplinks, for a case to join. The object x, of 100 bytes, is on a.
const triangle = `"nodes": [{"id": "a", "kind": "host", "uplink": "none"},
	{"id": "b", "kind": "host", "uplink": "none"}, {"id": "c", "kind": "host", "uplink": "none"}], `

func TestRunsOnNetworksWorkedByHand(t *testing.T) {
	const (
		bReadsX = `"data": [{"id": "x", "size": 100, "at": ["a"]}],
			"tasks": [{"id": "t", "work": 1, "inputs": ["x"], "host": "b"}], `
		exchange = `"data": [{"id": "x", "size": 100, "at": ["a"]}, {"id": "y", "size": 100, "at": ["b"]}], "tasks": [
			{"id": "t", "work": 0, "inputs": ["x"], "host": "b"}, {"id": "u", "work": 0, "inputs": ["y"], "host": "a"}], `
		twoReads = `"data": [{"id": "x", "size": 100, "at": ["a"]}, {"id": "y", "size": 100, "at": ["a"]}],
			"tasks": [{"id": "t", "work": 0, "inputs": ["x", "y"], "host": "b"}], `
		direct = `"links": [{"id": "ab", "from": "a", "to": "b", "bandwidth": 10`
		round  = `}, {"id": "ac", "from": "a", "to": "c", "bandwidth": 5},
			{"id": "cb", "from": "c", "to": "b", "bandwidth": 5}]`
	)
	twoCopies := strings.Replace(bReadsX, `["a"]`, `["a", "c"]`, 1)
	for _, c := range []struct {
		name, scenario string
		want           float64
	}{
		{"each way", exchange + direct + `}]`, 10},
		{"slower back", exchange + direct + `, "back": 4}]`, 25},
		{"shared", exchange + direct + `, "sharing": "shared"}]`, 20},
		{"one direction is shared", twoReads + direct + `}]`, 20},
		{"a cap on each", twoReads + direct + `, "sharing": "per-transfer"}]`, 10},
		{"crossed twice", bReadsX + `"links": [{"id": "l", "bandwidth": 10, "sharing": "shared"}],
			"routes": [{"from": "a", "to": "b", "links": ["l", "l"]}]`, 20 + 1},
		{"another path", bReadsX + direct + round + `, "failures": [{"link": "ab", "at": 4}]`, 4 + 60/5 + 1},
		{"and back", bReadsX + direct + round + `, "failures": [{"link": "ab", "at": 4, "until": 8}]`, 8 + 40/10 + 1},
		{"a failed host on the way", bReadsX + direct + round +
			`, "failures": [{"link": "ab", "at": 0}, {"node": "c", "at": 2, "until": 50}]`, 50 + 90/5 + 1},
		{"waiting", bReadsX + direct + `}], "failures": [{"link": "ab", "at": 4, "until": 30}]`, 30 + 6 + 1},
		{"latency while waiting", bReadsX + direct + `, "latency": 3}], "failures": [{"link": "ab", "at": 0, "until": 1}]`,
			3 + 10 + 1},
		{"a write that is cut off for good", `"policies": {"write": "hdfs", "writeReplicas": 2},
			"data": [{"id": "x", "size": 100}], "tasks": [{"id": "t", "work": 1, "outputs": ["x"], "host": "a"}], ` + direct +
			`}, {"id": "bc", "from": "b", "to": "c"}], "failures": [{"link": "ab", "at": 4}, {"link": "bc", "at": 90}]`, 4},
		{"another copy", twoCopies + direct + `}, {"id": "cb", "from": "c", "to": "b", "bandwidth": 5}],
			"failures": [{"link": "ab", "at": 4}]`, 4 + 100/5 + 1},
		{"the copy with the faster link", twoCopies + direct + `},
			{"id": "cb", "from": "c", "to": "b", "bandwidth": 50}]`, 2 + 1},
	} {
		r := simtest.Record(t, simtest.Parse(t, "{"+triangle+c.scenario+"}"), listed(t, "fixed", nil))
		if !r.Complete || !simtest.Close(r.End, c.want) {
			t.Errorf("%s: ends at %v, want %v. %s", c.name, r.End, c.want, r.Metrics.Stalled)
		}
	}
}

func TestATaskWithNoRouteMovesOrIsReportedLikeLostData(t *testing.T) {
	m := simtest.Parse(t, "{"+triangle+`"links": [{"id": "bc", "from": "b", "to": "c", "bandwidth": 10}],
		"data": [{"id": "x", "size": 100, "at": ["c"]}],
		"tasks": [{"id": "t", "work": 1, "inputs": ["x"], "host": "a"}, {"id": "u", "work": 3, "host": "a"}]}`)
	// The queue gives t to a, which nothing reaches, and u to b. Then t moves to c, which is free.
	if r := simtest.Record(t, m, listed(t, "workqueue", nil)); !r.Complete || r.End != 3 {
		t.Errorf("workqueue ends at %v, want 3. %s", r.End, r.Metrics.Stalled)
	}
	got := simtest.Record(t, m, listed(t, "fixed", nil)).Metrics
	if !slices.Equal(got.Unfinished, []string{"t"}) || !slices.Equal(got.LostData, []string{"x"}) ||
		got.Stalled != "No route leads from x to a host that could run t." {
		t.Errorf("fixed leaves %v, lacks %v, and says %q", got.Unfinished, got.LostData, got.Stalled)
	}
}

// The host is cut off from both copies, and its site only from the one that is listed first.
func TestAStagingIsNotTriedForEverWhenOnlyTheSiteHasARoute(t *testing.T) {
	m := simtest.Parse(t, `{"version": 1, "nodes": [{"id": "a", "kind": "site"}, {"id": "b", "kind": "site"},
			{"id": "s", "kind": "site"}, {"id": "h", "kind": "host", "parent": "s"}],
		"data": [{"id": "x", "size": 1, "at": ["a", "b"]}], "tasks": [{"id": "t", "work": 1, "inputs": ["x"]}],
		"failures": [{"link": "a", "at": 0}, {"link": "h", "at": 0}]}`)
	got := simtest.Record(t, m, listed(t, "workqueue", nil)).Metrics
	if got.Stalled != "No route leads from x to a host that could run t." {
		t.Errorf("the run ends with %q", got.Stalled)
	}
}

// The audit gives every transfer its bytes by progressive filling, on the routes of each instant.
func TestRandomNetworksPassTheAudit(t *testing.T) {
	for _, name := range []string{"fixed", "wqr", "hadoop", "erratic"} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			features := simtest.Recoverable
			features.Graph, features.Cache, features.Policies, features.Network = true, true, true, true
			features.Ruin = rapid.Bool().Draw(t, "permanent")
			m := simtest.Build(t, simtest.Scenario(t, features))
			scheduler := erratic(m)
			switch name {
			case "hadoop":
				scheduler = listed(t, name, param.Settings{"slowStart": "0.3", "speculation": "true"})
			case "fixed", "wqr":
				scheduler = listed(t, name, nil)
			}
			r := simtest.Record(t, m, scheduler)
			leftWaiting := name != "fixed" && strings.Contains(r.Metrics.Stalled, "never started")
			if !r.Complete && (!features.Ruin || leftWaiting) {
				t.Fatal(r.Metrics.Stalled)
			}
		}))
	}
}
