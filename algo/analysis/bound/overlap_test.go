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
	"localitylab/algo/units"
)

// withArchive returns an archive with an unlimited link, and a site of one host for each of some links.
func withArchive(links ...float64) *scenario.Scenario {
	s := &scenario.Scenario{Version: scenario.Version, Nodes: []scenario.Node{{ID: "archive", Kind: scenario.Site}}}
	for i, link := range links {
		site := fmt.Sprint("s", i)
		s.Nodes = append(s.Nodes,
			scenario.Node{ID: site, Kind: scenario.Site, Bandwidth: units.Rate(link)},
			scenario.Node{ID: site + "h", Kind: scenario.Host, Parent: site})
	}
	return s
}

// Six tasks read the six pairs of four objects of 100 B, so each of three sites must be able to run two. With up to
// 256 B, the second budget below 400 B, it has 2.56 objects with 1.56 partners each: 1.997 tasks. Receiving more takes
// 25.6 s, and a task 1 s. The best schedule ends at 31 s, and one copy of each object would take only 13.3 s.
func TestOverlappingInputsForceCopies(t *testing.T) {
	s := withArchive(10, 10, 10)
	for i := range 4 {
		s.Data = append(s.Data, scenario.Object{ID: fmt.Sprint("d", i), Size: 100, At: []string{"archive"}})
		for _, other := range s.Data[:i] {
			inputs := []string{other.ID, s.Data[i].ID}
			s.Tasks = append(s.Tasks, scenario.Task{ID: inputs[0] + inputs[1], Work: 1, Inputs: inputs})
		}
	}
	bounds, err := All(simtest.Build(t, s), nil)
	if err != nil || bounds[0].Name != "overlap" || math.Abs(bounds[0].Value-26.6) > 1e-6 {
		t.Errorf("got %+v and %v, want overlap of 26.6 first", bounds, err)
	}
}

// overlapping draws a few tasks that read many of a few objects, most of which start in an archive.
func overlapping(t *rapid.T) *model.Model {
	s := withArchive(whole(t, "link", 1, 4), whole(t, "link", 1, 4), whole(t, "link", 1, 4))
	holders := rapid.SampledFrom([]string{"archive", "archive", "archive", "archive", "s0", "s1h"})
	var objects []string
	for i := range rapid.IntRange(2, 7).Draw(t, "objects") {
		objects = append(objects, fmt.Sprint("d", i))
		s.Data = append(s.Data, scenario.Object{
			ID: objects[i], Size: units.Bytes(10 * whole(t, "size", 0, 5)), At: []string{holders.Draw(t, "at")},
		})
	}
	for i := range rapid.IntRange(2, 6).Draw(t, "tasks") {
		inputs := rapid.SliceOfNDistinct(rapid.SampledFrom(objects), 1, 4, rapid.ID).Draw(t, "inputs")
		s.Tasks = append(s.Tasks, scenario.Task{
			ID: fmt.Sprint("t", i), Work: units.Seconds(whole(t, "work", 0, 9)), Inputs: inputs,
		})
	}
	return simtest.Build(t, s)
}

func TestNoSetOfObjectsAllowsMoreWorkThanItsCover(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := newFacts(overlapping(t), nil).newCover(rapid.IntRange(1, 3).Draw(t, "fewest inputs"))
		for set := 0; c != nil && set < 1<<len(c.sizes); set++ {
			lacks := func(o int32) bool { return set>>o&1 == 0 }
			var bytes, work float64
			for o, size := range c.sizes {
				if !lacks(int32(o)) {
					bytes += size
				}
			}
			for _, task := range c.tasks {
				if !slices.ContainsFunc(task.inputs, lacks) {
					work += task.work
				}
			}
			if got := c.within(bytes); !covers(got, work) {
				t.Fatalf("%v bytes allow %v of work, but the cover says %v", bytes, work, got)
			}
		}
	})
}

// bestEnd tries every way to add some tasks, a bit for each, to the queues of the hosts from one on. That host has
// received some objects, and its link and its slot are busy until the given times. Senders are never a limit.
func bestEnd(f *facts, tasks, host, received int, link, slot float64) float64 {
	if tasks == 0 {
		return slot
	}
	best := unlimited
	if host+1 < len(f.Hosts) {
		best = max(slot, bestEnd(f, tasks, host+1, 0, 0, 0))
	}
	site := f.top(f.Hosts[host])
	for i, task := range f.Tasks {
		if tasks>>i&1 == 0 {
			continue
		}
		has, ready := received, link
		for _, o := range task.Inputs {
			if has>>o&1 == 0 && !f.holds(site, o) {
				has |= 1 << o
				ready += f.size(o) / f.Nodes[site].Bandwidth
			}
		}
		best = min(best, bestEnd(f, tasks&^(1<<i), host, has, ready, max(slot, ready)+task.Work))
	}
	return best
}

func TestNoScheduleBeatsTheOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFacts(overlapping(t), nil)
		if got, best := f.overlap(0).Value, bestEnd(f, 1<<len(f.Tasks)-1, 0, 0, 0, 0); !covers(best, got) {
			t.Fatalf("a schedule ends at %v, but the bound is %v", best, got)
		}
	})
}
