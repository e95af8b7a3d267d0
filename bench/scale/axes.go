package main

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"

	"localitylab/algo"
	"localitylab/algo/scenario"
)

// axis is a way for a scenario to grow, other than by its tasks alone.
type axis struct {
	name       string
	schedulers []string
	text       func(times int) string // the scenario, at so many times the smaller size
	why        bool                   // time the explanation of its task t too
}

func axes() []axis {
	copying := []string{"wqr", "rr", "sa", "sil"}
	return []axis{
		{name: "slots on a host, and maps", schedulers: copying, text: func(n int) string {
			return fmt.Sprintf(`{"topology": {"generator": "cluster", "slots": %d},
				"workload": {"generator": "mapreduce", "input": "%dGiB", "reduces": 4}}`, 100*n, 100*n)
		}},
		{name: "failures and blocks, with repair", schedulers: []string{"hadoop"}, text: failures},
		{name: "sites, and tasks", schedulers: copying, text: func(n int) string {
			return fmt.Sprintf(`{"topology": {"generator": "grid", "sites": %d, "hosts": 2},
				"workload": {"generator": "random", "tasks": %d}}`, 200*n, 1000*n)
		}},
		{name: "hosts, and jobs", schedulers: []string{"delay", "matching"}, text: func(n int) string {
			return fmt.Sprintf(`{"topology": {"generator": "cluster", "racks": %d, "hosts": 40},
				"workload": {"generator": "stream", "jobs": %d, "load": 0.8}}`, 10*n, 2000*n)
		}},
		{name: "inputs of one task, with why", schedulers: []string{"rr"}, text: inputs, why: true},
		{name: "tasks, with small repositories", schedulers: []string{"sa", "sil"}, text: smallRepositories(0)},
		{name: "the same, Zipf sharing", schedulers: []string{"sa", "sil"}, text: smallRepositories(1)},
	}
}

// failures takes down two hosts a second, each for 5 to 30 s.
func failures(n int) string {
	var list []string
	for i := range 300 * n {
		host, at := i*7919%1009%50, float64(i)/2
		list = append(list, fmt.Sprintf(`{"node": "r%dh%d", "at": %v, "until": %v}`,
			1+host/10, 1+host%10, at, at+float64(5+i*31%26)))
	}
	return fmt.Sprintf(`{"topology": {"generator": "cluster", "racks": 5, "hosts": 10}, "repair": {"after": 10},
		"workload": {"generator": "mapreduce", "input": "%dGiB", "reduces": 4}, "failures": [%s]}`,
		100*n, strings.Join(list, ","))
}

// inputs has two copies of one task wait for the same stagings.
func inputs(n int) string {
	var data, names []string
	for i := range 5000 * n {
		data = append(data, fmt.Sprintf(`{"id": "d%d", "size": %d, "at": ["origin"]}`, i, 1_000_000+i*7919%100_003))
		names = append(names, fmt.Sprintf(`"d%d"`, i))
	}
	return fmt.Sprintf(`{"nodes": [{"id": "origin", "kind": "site", "bandwidth": 1e8}, {"id": "s", "kind": "site"},
			{"id": "g", "kind": "host", "parent": "s"}, {"id": "h", "kind": "host", "parent": "s"}],
		"data": [%s], "tasks": [{"id": "t", "work": 1, "inputs": [%s]}]}`,
		strings.Join(data, ","), strings.Join(names, ","))
}

func smallRepositories(zipf int) func(int) string {
	return func(n int) string {
		return fmt.Sprintf(`{"topology": {"generator": "grid", "sites": 10, "hosts": 10, "storage": "20GB"},
			"workload": {"generator": "random", "tasks": %d, "size": "1GB", "zipf": %d}}`, 5000*n, zipf)
	}
}

// timeAxes writes the processor time of each axis at two sizes and the work that was simulated, with their ratios.
func timeAxes(w io.Writer) error {
	fmt.Fprintln(w, "Ten times the\tscheduler\tfrom\tto\tratio\twork from\tto\tratio\ttime for each\tto\tratio")
	for _, a := range axes() {
		for _, scheduler := range a.schedulers {
			costs, err := a.measure(algo.RunOptions{Scheduler: scheduler})
			if err != nil {
				return err
			}
			small, large := costs[0], costs[1]
			fmt.Fprintf(w, "%s\t%s", a.name, scheduler)
			writeGrowth(w, "%.0f ms", small.seconds*1e3, large.seconds*1e3)
			writeGrowth(w, "%.0f", small.work, large.work)
			writeGrowth(w, "%.2f µs", small.seconds*1e6/small.work, large.seconds*1e6/large.work)
			fmt.Fprintln(w)
		}
	}
	return nil
}

func writeGrowth(w io.Writer, format string, from, to float64) {
	fmt.Fprintf(w, "\t"+format+"\t"+format+"\t%.1f×", from, to, to/from)
}

// cost is the processor time of a run, and what simulatedWork counts in it.
type cost struct{ seconds, work float64 }

// measure returns the cost at the smaller size and at the larger. Each time is the best of three.
func (a axis) measure(o algo.RunOptions) (costs [2]cost, err error) {
	var prepared [2]*algo.Prepared
	for i, times := range []int{1, 10} {
		s, err := scenario.Parse([]byte(a.text(times)))
		if err != nil {
			return costs, err
		}
		prepared[i], err = algo.Prepare(s)
		if err != nil {
			return costs, err
		}
		_, trace, err := algo.Record(prepared[i], o) // which also works out the bounds, once for all runs
		if err != nil {
			return costs, err
		}
		costs[i] = cost{math.Inf(1), float64(simulatedWork(prepared[i].Model, trace))}
	}
	for range 3 {
		for i, p := range prepared {
			seconds, err := a.time(p, o)
			if err != nil {
				return costs, err
			}
			costs[i].seconds = min(costs[i].seconds, seconds)
		}
	}
	return costs, nil
}

// time returns the mean seconds of as many runs as fill enoughSeconds, since processor time is counted coarsely.
func (a axis) time(p *algo.Prepared, o algo.RunOptions) (_ float64, err error) {
	const enoughSeconds = 0.1
	runtime.GC()
	began, runs := userSeconds(), 0.0
	for ; err == nil && userSeconds()-began < enoughSeconds; runs++ {
		err = a.run(p, o)
	}
	return (userSeconds() - began) / runs, err
}

func (a axis) run(p *algo.Prepared, o algo.RunOptions) error {
	if !a.why {
		_, err := algo.Run(p, o)
		return err
	}
	result, trace, err := algo.Record(p, o)
	if err != nil {
		return err
	}
	watched, err := algo.Watch(p, result, trace, algo.Options{})
	if err != nil {
		return err
	}
	events, err := watched.TaskEvents("t")
	watched.Why(events...)
	return err
}
