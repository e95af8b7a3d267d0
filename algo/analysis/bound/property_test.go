package bound

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/scenario"
	"localitylab/algo/sched/planner"
	"localitylab/algo/sim"
	"localitylab/algo/units"
)

func whole(t *rapid.T, label string, least, most int) float64 {
	return float64(rapid.IntRange(least, most).Draw(t, label))
}

func TestNoPackingOfWholeTasksBeatsTheBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &scenario.Scenario{Version: scenario.Version}
		for i := range rapid.IntRange(1, 4).Draw(t, "hosts") {
			s.Nodes = append(s.Nodes, scenario.Node{
				ID: fmt.Sprint("h", i), Kind: scenario.Host, Speed: whole(t, "speed", 1, 4),
			})
		}
		for i := range rapid.IntRange(1, 7).Draw(t, "tasks") {
			s.Tasks = append(s.Tasks, scenario.Task{
				ID: fmt.Sprint("t", i), Work: units.Seconds(whole(t, "work", 0, 9)),
			})
		}
		loads := make([]float64, len(s.Nodes))
		var best func(rest []scenario.Task) float64
		best = func(rest []scenario.Task) float64 {
			if len(rest) == 0 {
				return slices.Max(loads)
			}
			least := unlimited
			for h, before := range loads {
				loads[h] += float64(rest[0].Work) / s.Nodes[h].Speed
				least, loads[h] = min(least, best(rest[1:])), before
			}
			return least
		}
		checkBelow(t, simtest.Build(t, s), best(s.Tasks))
	})
}

func checkBelow(t *rapid.T, m *model.Model, makespan float64) {
	bounds, err := All(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	// All leaves the overlap out where another bound says more.
	for _, b := range append(bounds, newFacts(m, nil).overlap(0)) {
		if !(b.Value >= 0 && b.Value <= makespan*(1+1e-12)) {
			t.Fatalf("a schedule ends at %v, but %+v", makespan, b)
		}
	}
}

// tightGrid draws sites with slow links and tasks that share data, so that the bounds about data bind.
func tightGrid(t *rapid.T) *scenario.Scenario {
	s := &scenario.Scenario{Version: scenario.Version}
	var stores []string
	for i := range rapid.IntRange(2, 5).Draw(t, "sites") {
		site := fmt.Sprint("s", i)
		s.Nodes = append(s.Nodes, scenario.Node{
			ID: site, Kind: scenario.Site, Bandwidth: units.Rate(whole(t, "link", 1, 8)),
		})
		stores = append(stores, site)
		for h := range rapid.IntRange(max(0, 1-i), 2).Draw(t, "hosts") {
			host := scenario.Node{
				ID: fmt.Sprint(site, "h", h), Kind: scenario.Host, Parent: site, Speed: whole(t, "speed", 1, 4),
			}
			if rapid.IntRange(0, 3).Draw(t, "limited") == 0 {
				host.Bandwidth, stores = units.Rate(whole(t, "link", 1, 8)), append(stores, host.ID)
			}
			s.Nodes = append(s.Nodes, host)
		}
	}
	var objects []string
	for i := range rapid.IntRange(1, 6).Draw(t, "objects") {
		at := rapid.SliceOfNDistinct(rapid.SampledFrom(stores), 1, 3, rapid.ID).Draw(t, "at")
		s.Data = append(s.Data, scenario.Object{
			ID: fmt.Sprint("d", i), Size: units.Bytes(whole(t, "size", 0, 40)), At: at,
		})
		s.Data[i].Needs = rapid.IntRange(0, len(at)).Draw(t, "needs")
		objects = append(objects, s.Data[i].ID)
	}
	for i := range rapid.IntRange(1, 30).Draw(t, "tasks") {
		inputs := rapid.SliceOfNDistinct(rapid.SampledFrom(objects), 1, 3, rapid.ID).Draw(t, "inputs")
		s.Tasks = append(s.Tasks, scenario.Task{
			ID: fmt.Sprint("t", i), Work: units.Seconds(whole(t, "work", 0, 9)), Inputs: inputs,
		})
	}
	return s
}

// linkSites moves some sites' uplinks to earlier nodes, and adds links of every kind between any.
func linkSites(t *rapid.T, s *scenario.Scenario) {
	for i := 1; i < len(s.Nodes); i++ {
		n := &s.Nodes[i]
		if rapid.Bool().Draw(t, "linked") {
			continue
		}
		s.Links = append(s.Links, scenario.Link{
			ID: fmt.Sprint("link", i), From: n.ID, To: rapid.SampledFrom(s.Nodes[:i]).Draw(t, "to").ID,
			Bandwidth: units.Rate(whole(t, "link", 1, 8)),
			Sharing:   scenario.Sharing(rapid.SampledFrom(scenario.Sharings).Draw(t, "sharing")),
		})
		if n.Kind == scenario.Site && rapid.Bool().Draw(t, "alone") {
			n.Uplink, n.Bandwidth = scenario.NoUplink, 0
		}
	}
}

// The planner prefetches and relays, and on problems this small it is close to the best possible.
func TestThePlannerNeverBeatsTheBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := tightGrid(t)
		if rapid.Bool().Draw(t, "mesh") {
			linkSites(t, s)
		}
		m := simtest.Build(t, s)
		result, err := sim.Run(m, planner.New(planner.Options{Prefetch: true, Effort: 0.5}), sim.Config{})
		if err != nil || !result.Complete {
			t.Fatal(err, result)
		}
		checkBelow(t, m, result.End)
	})
}

func TestTheSearchFindsTheBestOfAllTrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := simtest.Build(t, tightGrid(t))
		f := newFacts(m, nil)
		if f.uses[0].work == 0 {
			return
		}
		s := f.newSpread(0)
		// Every tree, with its peers added in every order.
		var best func(now tree) float64
		best = func(now tree) float64 {
			least := s.end(s.started(now))
			for i, p := range s.peers {
				least = max(least, float64(now.sent[i])*p.crossing+p.otherSends)
			}
			for to := range s.peers {
				for from := range s.peers {
					if now.ready[to] == unlimited && now.ready[from] != unlimited {
						next := tree{slices.Clone(now.ready), slices.Clone(now.sent), model.None}
						next.ready[to] = s.arrival(now, from, to)
						next.sent[from]++
						least = min(least, best(next))
					}
				}
			}
			return least
		}
		if got, want := s.search(0, searchedTrees), best(s.roots); !simtest.Close(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSupplyMatchesFillingTheLinkSecondBySecond(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		deliveries := make([]delivery, rapid.IntRange(1, 6).Draw(t, "deliveries"))
		for i := range deliveries {
			deliveries[i] = delivery{
				size: whole(t, "size", 1, 4), value: whole(t, "value", 0, 9), lead: whole(t, "lead", 0, 6),
			}
		}
		s, coarse := newSupply(slices.Clone(deliveries), 1), newSupply(merged(deliveries), 1)
		sent, want := make([]float64, len(deliveries)), 0.0
		for length := 0.0; length < 32; length++ {
			if got := s.within(length); math.Abs(got-want) > 1e-9 || !covers(coarse.within(length), want) {
				t.Fatalf("in %v s: got %v, or %v when merged; want %v", length, got, coarse.within(length), want)
			}
			next, most := 0, 0.0
			for i, p := range deliveries {
				if p.lead <= length && sent[i] < p.size && p.value/p.size > most {
					next, most = i, p.value/p.size
				}
			}
			want += most
			if most > 0 {
				sent[next]++
			}
		}
	})
}
