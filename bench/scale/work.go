package main

import (
	"maps"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// simulatedWork counts what happens in a run, however it is computed: attempts, transfers, and copies that go down
// with their node or come back with it.
func simulatedWork(m *model.Model, run *trace.Trace) int {
	work, end := len(run.Attempts)+len(run.Transfers), 0.0
	for _, a := range run.Attempts {
		end = max(end, a.End)
	}
	copies := make([][]trace.Copy, len(m.Nodes))
	for _, o := range m.Objects {
		for _, n := range o.At {
			copies[n] = append(copies[n], trace.Copy{Until: end})
		}
	}
	for _, c := range run.Copies {
		copies[c.At] = append(copies[c.At], c)
	}
	for n := range model.NodeID(len(m.Nodes)) {
		for _, at := range changes(m, n) {
			for _, c := range copies[n] {
				if c.Since <= at && at < min(c.Until, end) {
					work++
				}
			}
		}
	}
	return work
}

// changes returns the times at which a node goes down or comes back.
func changes(m *model.Model, n model.NodeID) (times []float64) {
	steps := map[float64]int{} // by time: failures that begin, less those that end
	for _, f := range m.Failures {
		if m.Within(n, f.Node) {
			steps[f.At]++
			steps[f.Until]--
		}
	}
	covering := 0
	for _, at := range slices.Sorted(maps.Keys(steps)) {
		if (covering == 0) != (covering+steps[at] == 0) {
			times = append(times, at)
		}
		covering += steps[at]
	}
	return times
}
