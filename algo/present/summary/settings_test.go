package summary_test

import (
	"testing"

	"localitylab/algo/param"
	"localitylab/algo/present/summary"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

func TestSettingsNameEachSeedAndOption(t *testing.T) {
	rr := &report.Run{Scheduler: "rr", Seed: 3}
	wqr := &report.Run{Scheduler: "wqr", Seed: 3, Options: param.Settings{"copies": "2"}}
	for want, runs := range map[string][]*report.Run{
		"Scenario: Grid. Seed 3. Scheduler: rr.":   {rr},
		"Scenario: Grid. Seed 3. wqr: copies=2.":   {rr, wqr},
		"Scenario: Grid. rr: seed 3. sa: seed 14.": {rr, {Scheduler: "sa", Seed: 14}},
	} {
		if got := summary.Settings(&scenario.Scenario{Name: "Grid"}, runs...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
