package bound

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// twoHosts draws two hosts of two slots, and a few tasks that each read a block, perhaps the same one.
func twoHosts(t *rapid.T) *model.Model {
	s := &scenario.Scenario{Version: scenario.Version}
	hosts := []string{"h", "i"}
	for _, id := range hosts {
		s.Nodes = append(s.Nodes, scenario.Node{
			ID: id, Kind: scenario.Host, Slots: 2, Speed: whole(t, "speed", 1, 3),
			Bandwidth: units.Rate(whole(t, "link", 1, 4)),
		})
	}
	for i := range rapid.IntRange(2, 4).Draw(t, "tasks") {
		s.Data = append(s.Data, scenario.Object{
			ID: fmt.Sprint("d", i), Size: units.Bytes(whole(t, "size", 4, 6)),
			At: []string{rapid.SampledFrom(hosts).Draw(t, "at")},
		})
		input := s.Data[max(0, i-rapid.IntRange(0, 1).Draw(t, "back"))].ID
		s.Tasks = append(s.Tasks, scenario.Task{
			ID: fmt.Sprint("t", i), Work: units.Seconds(whole(t, "work", 3, 9)), Inputs: []string{input},
		})
	}
	return simtest.Build(t, s)
}

// The search adds the tasks to the slots in every order. A host receives one block at a time, and keeps it.
func TestNoFirstWaveBeatsWholeTasks(t *testing.T) {
	type host struct {
		link    float64
		slots   [2]float64
		arrived [4]float64 // by block; 0 if it has not been sent
	}
	rapid.Check(t, func(t *rapid.T) {
		f := newFacts(twoHosts(t), nil)
		var best func(left int, hosts [2]host) float64
		best = func(left int, hosts [2]host) float64 {
			if left == 0 {
				return max(slices.Max(hosts[0].slots[:]), slices.Max(hosts[1].slots[:]))
			}
			least := unlimited
			for i, task := range f.Tasks {
				for slot := 0; slot < 4 && left>>i&1 == 1; slot++ {
					next, node, o := hosts, f.Hosts[slot/2], task.Inputs[0]
					h := &next[slot/2]
					if !f.holds(node, o) && h.arrived[o] == 0 {
						h.link += f.size(o) / f.Nodes[node].Bandwidth
						h.arrived[o] = h.link
					}
					h.slots[slot%2] = max(h.slots[slot%2], h.arrived[o]) + task.Work/f.Nodes[node].Speed
					least = min(least, best(left&^(1<<i), next))
				}
			}
			return least
		}
		if got, most := f.wholeTasks(0).Value, best(1<<len(f.Tasks)-1, [2]host{}); !covers(most, got) {
			t.Fatalf("a schedule ends at %v, but the bound is %v", most, got)
		}
	})
}
