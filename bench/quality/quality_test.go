package main

import (
	"testing"

	"gonum.org/v1/gonum/stat"

	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// tolerance is how much worse than recorded a ratio may get. The ratios are the same on every machine, but a change
// that only makes the search draw other random numbers moves them by about this much.
const tolerance = 0.02

// Each kind of scenario depends on other ideas of the planner, so a mean over all kinds would hide the loss of one.
func TestThePlannerKeepsItsQuality(t *testing.T) {
	const smallGrid = "grid sites=6 hosts=3 hostsSpread=0.5 bandwidthSpread=0.8"
	smallGrids := []string{smallGrid, smallGrid + " origin=false"}
	clusters := []string{"cluster racks=3 hosts=4 slots=2 oversubscription=8 speedSpread=0.3"}
	workloads := patterns("tasks=60")
	oneMany, disjointed, random := workloads[:2], workloads[2:4], workloads[4:]
	mapReduce := []string{"mapreduce input=4GiB reduces=4", "mapreduce input=4GiB reduces=0 writer=one-host"}
	narrowGrids := []string{"grid sites=3 hosts=2"}
	computing := []string{"disjointed tasks=60 intensity=0.2", "random tasks=60 intensity=0.2"}
	moreTasks := []string{"random tasks=120 intensity=0.5"}
	smallGraphs := graphs("width=16 depth=3 size=1GB")
	smallNetworks := []string{"mesh sites=5 degree=2 hosts=2", "mesh hosts=2 origin=true", "leaf-spine racks=3 hosts=3"}
	smallRing := []string{"mesh degree=2 hosts=3 origin=true"}
	longer := []string{"disjointed tasks=100 intensity=0.2", "random tasks=100 intensity=0.2"}
	none := new(units.Bytes(0))
	for _, c := range []struct {
		family
		onDemand float64 // the best makespan of those schedulers over the planner's, as a geometric mean
		all      float64 // the same for all published schedulers
		gap      float64 // the planner's makespan over the lower bound, likewise
	}{
		{family{"one-many on grids", smallGrids, oneMany, nil}, 1.287, 1.097, 1.055},
		{family{"disjointed on grids", smallGrids, disjointed, nil}, 1.306, 1.103, 1.212},
		{family{"random on grids", smallGrids, random, nil}, 1.490, 1.146, 1.483},
		{family{"more tasks on a grid", smallGrids[:1], moreTasks, nil}, 1.546, 1.159, 1.704},
		{family{"sharing on clusters", clusters, workloads[3:], nil}, 1.788, 1.055, 1.149},
		{family{"MapReduce on clusters", clusters, mapReduce, nil}, 1.286, 1.197, 1.096},
		{family{"25% storage, much computing", narrowGrids, computing, limitStorage(0.25, none)}, 0.970, 0.970, 1.621},
		{family{"15% storage", smallGrids[:1], workloads[3:], limitStorage(0.15, nil)}, 0.919, 0.913, 4.840},
		{family{"4% storage, hosts none", smallGrids[:1], workloads[3:], limitStorage(0.04, none)}, 0.987, 0.976, 7.256},
		{family{"load and wrong estimates", smallGrids[:1], disjointed, addNoise}, 1.299, 1.045, 1.695},
		{family{"a site fails", smallGrids[:1], disjointed, failSecond(scenario.Site, 100, 900)}, 1.268, 1.116, 1.267},
		{family{"networks", smallNetworks, []string{workloads[1], workloads[3], workloads[4]}, nil}, 1.488, 1.015, 1.423},
		{family{"a link fails", smallRing, longer, failFirstLink(50, 600)}, 1.362, 1.032, 1.522},
		{family{"graphs on racks", graphRacks, smallGraphs, nil}, 1.111, 1.111, 1.580},
		{family{"graphs on sites, with caches", graphSites, smallGraphs, addCache}, 1.122, 1.122, 2.105},
		{family{"graphs, load and wrong estimates", graphRacks, smallGraphs, addNoise}, 1.034, 1.034, 2.369},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			measured := measure(t, c.family)
			gap := stat.GeometricMean(measured.gaps, nil)
			t.Logf("gains %.3f and %.3f, gap %.3f", measured.onDemand.mean(), measured.all.mean(), gap)
			if gain := measured.onDemand.mean(); gain < c.onDemand*(1-tolerance) {
				t.Errorf("%.3f times as fast as the best that fetches on demand, but was %.3f", gain, c.onDemand)
			}
			if gain := measured.all.mean(); gain < c.all*(1-tolerance) {
				t.Errorf("%.3f times as fast as the best published scheduler, but was %.3f", gain, c.all)
			}
			if gap > c.gap*(1+tolerance) {
				t.Errorf("%.3f times the lower bound, but was %.3f", gap, c.gap)
			}
		})
	}
}

func measure(t *testing.T, f family) (measured ratios) {
	for _, seed := range []uint64{1, 2} {
		members, err := f.scenarios(seed)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range members {
			if err := measured.add(s); err != nil {
				t.Fatal(err)
			}
		}
	}
	return measured
}

func TestTheStartingScriptKeepsUpWithTheRulesThatFetchOnDemand(t *testing.T) {
	measured := standings{template: "starter"}
	f := family{"", graphBoth, []string{"random tasks=60", "layers width=16 depth=3"}, nil}
	if err := forMembers(f, measured.add); err != nil {
		t.Fatal(err)
	}
	const recorded = 0.895
	if gain := measured.onDemand.mean(); gain < recorded*(1-tolerance) {
		t.Errorf("%.3f times as fast as the best that fetches on demand, but was %v", gain, recorded)
	}
}
