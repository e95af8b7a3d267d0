package solver

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/model"
)

func initialPartition(p *Problem, seed uint64) *partition {
	p.derive()
	a := newPartition(p, newZoning(p, p.top), nil, newSearch(seed))
	a.assignInitial(nil)
	return a
}

func TestTheSamplersLoadsFollowItsMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, archive := threeSites(t)
		holders := rapid.SampledFrom([]model.NodeID{archive, p.top(p.Hosts[0]), p.top(p.Hosts[1])})
		for range 6 {
			addObject(&p, rapid.Float64Range(1, 200).Draw(t, "size"), holders.Draw(t, "at"))
		}
		for range rapid.IntRange(1, 8).Draw(t, "tasks") {
			inputs := rapid.SliceOfNDistinct(rapid.Int32Range(0, 5), 0, 3, rapid.ID).Draw(t, "inputs")
			addTask(&p, rapid.Float64Range(1, 50).Draw(t, "work"), inputs...)
		}
		a := initialPartition(&p, 1)
		s := newSampler(a)
		for _, task := range rapid.SliceOf(rapid.IntRange(0, len(p.Tasks)-1)).Draw(t, "moved") {
			from := a.zone[task]
			s.add(task, int(from), -1)
			s.add(task, int(1-from), 1)
			a.addTask(int32(task), from, -1)
			a.leave(int32(task))
			a.assign(int32(task), 1-from)
		}
		for kind, m := range s.markets {
			for z, g := range m.resources {
				if math.Abs(m.loads[z]-g.load) > 1e-6 {
					t.Fatalf("resource %d of zone %d: the sampler has %v, the partition %v", kind, z, m.loads[z], g.load)
				}
			}
		}
	})
}

// Each task reads two of the even objects, or two of the odd ones. So each site needs only half of the objects.
func TestSamplingFindsTwoHiddenGroups(t *testing.T) {
	const objects, size = 16, 100
	p, archive := threeSites(t)
	for range objects {
		addObject(&p, size, archive)
	}
	for first := range int32(objects) {
		for second := first + 2; second < objects; second += 2 {
			addTask(&p, 1, first, second)
		}
	}
	a := initialPartition(&p, 1)
	if !a.suitsSampling(testSteps) {
		t.Fatal("the inputs overlap, but would not be sampled")
	}
	a.sample(testSteps)
	for _, z := range a.zones {
		if got := a.resources[resourceOf(z.node, downResource)].load; got != objects/2*size {
			t.Errorf("%s receives %v bytes", p.Nodes[z.node].Name, got)
		}
	}
}
