// Package jobs sums up how the jobs of a run fared. docs/experiments.md defines each figure.
package jobs

import (
	"maps"
	"math"
	"slices"

	"localitylab/algo/analysis/bound"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
)

// SumUp gives each job of a run its bound, and the run its JobTimes and JobSummary, which leave out the jobs that
// arrive before warmUp. Both stay nil unless some job is counted and all ended. needs is in the order of run.Jobs.
func SumUp(run *report.Metrics, needs []bound.Job, warmUp float64) {
	var times, slowdowns []float64
	allEnded := true
	for i := range run.Jobs {
		job := &run.Jobs[i]
		job.LowerBound = needs[i].Time
		job.WarmUp = job.Arrival < warmUp
		time, ended := job.Time()
		allEnded = allEnded && ended
		if job.WarmUp {
			continue
		}
		times = append(times, time)
		if slowdown, ok := job.Slowdown(); ok {
			slowdowns = append(slowdowns, slowdown)
		}
	}
	if !allEnded || len(times) == 0 {
		return
	}
	run.JobTimes = sortAndDescribe(times)
	run.JobSummary = &report.JobSummary{
		Counted: len(times), WarmUp: len(run.Jobs) - len(times),
		Fairness: jain(slowdowns), Slowdown: sortAndDescribe(slowdowns),
		Throughput: throughput(run.Jobs), QueueGrowth: queueGrowth(run.Jobs, needs),
	}
	run.JobSummary.Sizes = bySize(run.Jobs)
	for _, percent := range report.JobPercents {
		run.JobSummary.Percentiles = append(run.JobSummary.Percentiles, percentile(times, percent))
	}
}

func sortAndDescribe(values []float64) *report.JobTimes {
	if len(values) == 0 {
		return nil
	}
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	slices.Sort(values)
	return &report.JobTimes{
		Mean:   sum / float64(len(values)),
		Median: percentile(values, 50), P95: percentile(values, 95), P99: percentile(values, 99),
	}
}

// percentile goes by nearest rank.
func percentile(sorted []float64, percent int) float64 { return sorted[(percent*len(sorted)+99)/100-1] }

// jain is 1 if all values are equal, and 1/n if one of n dwarfs the rest (Jain, Chiu and Hawe, 1984).
func jain(values []float64) float64 {
	var sum, squares float64
	for _, v := range values {
		sum += v
		squares += float64(v * v)
	}
	if squares == 0 {
		return 0
	}
	return min(1, sum/squares*sum/float64(len(values)))
}

// throughput also counts the jobs of the warm-up that ended after it, since they took the cluster's time.
func throughput(jobs []report.Job) float64 {
	from, to := math.Inf(1), 0.0
	for i := range jobs {
		to = max(to, *jobs[i].End)
		if !jobs[i].WarmUp {
			from = min(from, jobs[i].Arrival)
		}
	}
	if to == from {
		return 0
	}
	ended := 0
	for i := range jobs {
		if !jobs[i].WarmUp || *jobs[i].End > from {
			ended++
		}
	}
	return float64(ended) / (to - from)
}

func bySize(jobs []report.Job) []report.JobSize {
	groups := map[int]report.JobSize{}
	for i := range jobs {
		size := jobs[i].Tasks - jobs[i].Reduces
		if jobs[i].WarmUp || size == 0 {
			continue
		}
		upTo := roundUp(size)
		group := groups[upTo]
		group.Add(report.JobSize{UpTo: upTo, Least: size, Most: size, Jobs: 1, Locality: jobs[i].Locality})
		groups[upTo] = group
	}
	sizes := slices.Collect(maps.Values(groups))
	sorting.Func(sizes, func(a, b report.JobSize) int { return a.UpTo - b.UpTo })
	return sizes
}

// roundUp returns the first of 1, 2, 5, 10, 20, 50 and so on that is at least size.
func roundUp(size int) int {
	for power := 1; ; power *= 10 {
		for _, multiple := range [...]int{1, 2, 5} {
			if multiple*power >= size {
				return multiple * power
			}
		}
	}
}
