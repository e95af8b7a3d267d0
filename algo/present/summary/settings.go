package summary

import (
	"fmt"
	"slices"
	"strings"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

// Settings names the scenario with its recipes, the seed and the options behind a picture of some runs. Without a
// run it gives the scenario's seed.
func Settings(s *scenario.Scenario, runs ...*report.Run) string {
	all := func(_ string, settings param.Settings) param.Settings { return settings }
	sentences := report.Sentences(report.Setup(s, all))
	if len(runs) == 0 {
		sentences = append(sentences, fmt.Sprintf("Seed %d.", s.Seed))
	}
	oneSeed := !slices.ContainsFunc(runs, func(r *report.Run) bool { return r.Seed != runs[0].Seed })
	if oneSeed && len(runs) > 0 {
		sentences = append(sentences, fmt.Sprintf("Seed %d.", runs[0].Seed))
	}
	for _, r := range runs {
		words := r.Options.Pairs()
		if !oneSeed {
			words = append(words, fmt.Sprintf("seed %d", r.Seed))
		}
		if len(words) > 0 {
			sentences = append(sentences, r.Scheduler+": "+strings.Join(words, ", ")+".")
		} else if len(runs) == 1 {
			sentences = append(sentences, "Scheduler: "+r.Scheduler+".")
		}
	}
	return strings.Join(sentences, " ")
}
