package sched

import (
	"testing"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/param"
	"localitylab/algo/scenario"
	"localitylab/algo/sim"
)

// BenchmarkPatterns is for profiling: 100,000 tasks on ten sites of ten hosts.
func BenchmarkPatterns(b *testing.B) {
	for _, pattern := range []string{"one-many", "disjointed", "random"} {
		b.Run(pattern, func(b *testing.B) {
			m := simtest.Build(b, &scenario.Scenario{
				Version: scenario.Version, Seed: 1,
				Topology: &scenario.Recipe{Generator: "grid", Settings: param.Settings{"sites": "10", "hosts": "10"}},
				Workload: &scenario.Recipe{Generator: pattern, Settings: param.Settings{"tasks": "100000"}},
			})
			for _, entry := range []Entry{hadoopEntry, delayEntry, wqrEntry, rrEntry, saEntry, silEntry} {
				b.Run(entry.Name, func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if _, err := sim.Run(m, entry.New(resolve(b, entry, nil)), sim.Config{}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}
