// Package bound gives times before which no scheduler can finish a scenario.
package bound

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/report"
)

// All returns every bound, largest first.
func All(m *model.Model, _ progress.Hook) ([]report.Bound, error) {
	var speed, fastest, work, longest float64
	for _, h := range m.Hosts {
		host := &m.Nodes[h]
		speed, fastest = speed+float64(host.Speed*float64(host.Slots)), max(fastest, host.Speed)
	}
	for i := range m.Tasks {
		t := &m.Tasks[i]
		work, longest = work+t.Work, max(longest, m.Jobs[t.Job].Arrival+t.Work/fastest)
	}
	bounds := []report.Bound{
		{Name: "capacity", Because: "all the work, shared perfectly among all the slots, takes that long"},
		{Name: "longest task", Value: longest, Because: "one task takes that long on the fastest host"},
	}
	if work > 0 {
		bounds[0].Value = work / speed
	}
	slices.SortStableFunc(bounds, func(a, b report.Bound) int { return cmp.Compare(b.Value, a.Value) })
	return bounds, nil
}
