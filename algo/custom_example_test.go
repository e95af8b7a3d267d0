package algo_test

import (
	"fmt"
	"log"

	"localitylab/algo"
	"localitylab/algo/model"
	"localitylab/algo/scenario"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var longestRule = &trace.Rule{
	Name: "longest", Because: "no waiting task was longer than its {score}", Measure: "work", Unit: trace.Seconds,
}

// longestFirst gives each free slot the longest waiting task.
func longestFirst(v *sim.View) {
	for host := range v.Offers() {
		longest := v.NextWaiting(0)
		if longest == model.None {
			return
		}
		for t := range v.Waiting {
			if v.Estimate(t) > v.Estimate(longest) {
				longest = t
			}
		}
		v.Start(longest, host, trace.Reason{Rule: longestRule, Score: v.Estimate(longest)})
	}
}

// A scheduler written in Go. In listed order the long task starts last, at 1 s, and ends at 3 s.
func ExampleRun_custom() {
	s, err := scenario.Parse([]byte(`{
		"nodes": [{"id": "h1", "kind": "host"}, {"id": "h2", "kind": "host"}],
		"tasks": [{"id": "a", "work": 1}, {"id": "b", "work": 1}, {"id": "c", "work": 2}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	p, err := algo.Prepare(s)
	if err != nil {
		log.Fatal(err)
	}
	for _, options := range []algo.RunOptions{
		{Scheduler: "workqueue"},
		{Scheduler: "longest first", Custom: sim.DecideFunc(longestFirst)},
	} {
		result, err := algo.Run(p, options)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %g s\n", result.Scheduler, *result.Makespan)
	}
	// Output:
	// workqueue: 3 s
	// longest first: 2 s
}
