package figures

import (
	"fmt"
	"slices"

	"localitylab/algo/metric"
	"localitylab/algo/report"
	"localitylab/algo/units"
)

// Caption says in sentences what a result's figures are, and what they leave out.
func Caption(r *report.StudyResult) []string {
	sentences := aboutSeeds(r)
	if r.Made < r.Total {
		sentences = append(sentences, "Partial: "+units.FormatCount(r.Made)+" of "+units.Plural(r.Total, "run")+".")
	}
	if r.Failed > 0 {
		sentences = append(sentences, "Not in the means: "+units.Plural(r.Failed, "failed run")+".")
	}
	if count := unmeasured(r); count > 0 {
		sentences = append(sentences, "Not in the means: "+units.Plural(count, "run")+" without this metric.")
	}
	if r.Curve != nil && r.Curve.Runs < r.Made-r.Failed {
		lacking := units.Plural(r.Made-r.Failed-r.Curve.Runs, "run")
		sentences = append(sentences, "Not in the curves: "+lacking+" without results by job.")
	}
	return append(sentences, aboutQueues(r)...)
}

// Setup says in sentences what was run, for a file that travels without its study.
func Setup(r *report.StudyResult) []string {
	sentences := []string{fmt.Sprintf("Seeds %d to %d.", r.FirstSeed, r.FirstSeed+uint64(r.Seeds-1))}
	if r.Seeds == 1 {
		sentences[0] = fmt.Sprintf("Seed %d.", r.FirstSeed)
	}
	return append(sentences, report.Sentences(r.Setup)...)
}

func aboutSeeds(r *report.StudyResult) []string {
	switch {
	case r.Seeds == 1:
		return []string{"One seed, which gives no interval."}
	case r.SeedsChangeNothing:
		return []string{"The seeds change nothing, so there are no intervals."}
	}
	sentences := []string{"Means over " + units.Plural(r.Seeds, "seed") + ", with Student-t 95% intervals."}
	constant := func(c report.StudyCell) bool { return c.Mean != nil && c.Mean.N > 1 && !c.Mean.Varies() }
	if r.Curve == nil && slices.ContainsFunc(r.Cells, constant) {
		sentences = append(sentences, "A mean without one is the same on every seed.")
	}
	return sentences
}

func aboutQueues(r *report.StudyResult) []string {
	growing := 0
	for _, c := range r.Cells {
		growing += c.Growing
	}
	if growing == 0 {
		return nil
	}
	sentences := []string{"The queue grows in " + units.Plural(growing, "run") + ": jobs arrive too fast."}
	if slices.ContainsFunc(r.Cells, report.StudyCell.QueueGrows) {
		sentences = append(sentences, "Job times have no mean if a third of the seeds show it.")
	}
	return sentences
}

// unmeasured counts the finished runs that lack the result's metric: those to which it does not apply, and those
// that were stored before it existed.
func unmeasured(r *report.StudyResult) int {
	count := 0
	for _, c := range r.Cells {
		switch {
		case c.Mean != nil:
			count += c.Made - c.Failed - c.Mean.N
		case !c.QueueGrows() || !metric.NeedsSteadyQueue(r.Metric.Key):
			count += c.Made - c.Failed
		}
	}
	return count
}
