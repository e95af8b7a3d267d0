package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/scenario"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

// The twin scans all holders. Here an object has about as many as make the engine index them, and copies come and go.
func TestManyHoldersGiveTheSameSourcesAsTheTwin(t *testing.T) {
	const hosts, racks, starting = 84, 24, 63
	for seed := range uint64(6) {
		rng := rand.New(rand.NewPCG(seed, 0))
		s := &scenario.Scenario{Version: scenario.Version, Cache: scenario.LRU, Nodes: []scenario.Node{
			{ID: "s0", Kind: scenario.Site, Bandwidth: 9e6}, {ID: "s1", Kind: scenario.Site, Bandwidth: 9e6},
		}}
		for r := range racks {
			parent := []string{"", "s0", "s1"}[r%3]
			s.Nodes = append(s.Nodes, scenario.Node{ID: fmt.Sprint("r", r), Kind: scenario.Rack, Parent: parent})
		}
		s.Data = []scenario.Object{{ID: "d0", Size: 1e6, At: []string{"s0"}}, {ID: "d1", Size: 1e6, At: []string{"s1"}}}
		for h := range hosts {
			id := fmt.Sprint("h", h)
			parent := fmt.Sprint("r", rng.IntN(racks))
			if seed%2 == 1 {
				parent = []string{"", "s0", "s1"}[rng.IntN(3)]
			}
			s.Nodes = append(s.Nodes, scenario.Node{
				ID: id, Kind: scenario.Host, Parent: parent,
				Bandwidth: units.Rate(1e6 + 9e6*float64(rng.IntN(2))), Storage: new(units.Bytes(1e6)),
			})
			if h < starting+int(seed%3) {
				s.Data[0].At = append(s.Data[0].At, id)
			}
		}
		for i := range 2 * hosts {
			s.Tasks = append(s.Tasks, scenario.Task{
				ID: fmt.Sprint("t", i), Work: units.Seconds(rng.Float64()), Inputs: []string{s.Data[rng.IntN(3)/2].ID},
			})
		}
		s.Failures = []scenario.Failure{{Node: "r1", At: 0.7}}
		sameAsTwin(t, simtest.Build(t, s))
	}
}

// One object is sent ahead to every second host, so that many copies are first on their way and then there.
func TestTheViewOfManyCopiesAgreesWithAScan(t *testing.T) {
	m := simtest.Parse(t, `{"version": 1, "topology": {"generator": "grid", "sites": 25, "hosts": 6, "racks": 2},
		"data": [{"id": "x", "size": "1GB", "at": ["origin"]}], "tasks": [{"id": "t", "work": 1e4}],
		"failures": [{"node": "s3", "at": 1000}, {"node": "s4r1", "at": 2000}]}`)
	_, err := sim.Run(m, sim.DecideFunc(func(v *sim.View) {
		if v.Now() == 0 {
			v.Start(0, m.Hosts[0], trace.Reason{})
			for i := 0; i < len(m.Hosts)-10; i += 2 {
				v.Prefetch(0, m.Objects[0].At[0], m.Hosts[i], trace.Reason{})
			}
		}
		holders, destinations := slices.Collect(v.Holders(0)), slices.Collect(v.Destinations(0))
		for n := range model.NodeID(len(m.Nodes)) {
			within := func(other model.NodeID) bool { return m.Within(other, n) }
			near := model.Remote
			for _, holder := range holders {
				near = min(near, m.Locality(n, holder))
			}
			want := fmt.Sprint(slices.ContainsFunc(holders, within), slices.ContainsFunc(destinations, within), near)
			if got := fmt.Sprint(v.Holds(n, 0), v.Expects(n, 0), v.Nearness(0, n)); got != want {
				t.Fatalf("at %v, %s holds, expects and is near: %s, want %s", v.Now(), m.Nodes[n].Name, got, want)
			}
		}
	}), sim.Config{})
	if err != nil {
		t.Fatal(err)
	}
}
