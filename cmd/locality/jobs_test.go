package main

import (
	"os"
	"strings"
	"testing"
)

// One slot. The first job takes 4 s; the second arrives at 1 s, waits until 4 s and ends at 6 s.
const twoJobs = `{"nodes": [{"id": "h", "kind": "host"}], "jobs": [{"id": "a"}, {"id": "b", "arrival": 1}],
	"tasks": [{"id": "t", "work": 4, "job": "a"}, {"id": "u", "work": 2, "job": "b"}]}`

func TestComparisonsShowJobTimesWhenJobsArriveOverTime(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"jobs.json":  twoJobs,
		"study.json": `{"scenario": ` + twoJobs + `, "schedulers": ["workqueue"], "seeds": 1}`,
		"plain.json": `{"nodes": [{"id": "h", "kind": "host"}], "tasks": [{"id": "t", "work": 4, "job": "a"}]}`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string]string{
		"compare jobs.json -s workqueue,hadoop": "Mean job time Median job time p95 job time p99 job time " +
			"Mean slowdown p95 slowdown Fairness Jobs per second workqueue 4.5 s 4 s 5 s 5 s 1.75× 2.50× 0.8448 0.3333",
		"export jobs jobs.json": "job,arrival,end,time,lowerBound,slowdown,tasks,reduces,node,rack,site,remote," +
			"prefetched,warmUp,recorded,settings a,0,4,4,4,1,1,0,0,0,0,0,0,false,,\"Topology: 1 node. " +
			"Workload: 2 tasks. Seed 1. hadoop: order=fifo, reduces=near-maps, slowStart=1, speculation=false.\" " +
			"b,1,6,5,2,2.5,1,0,0,0,0,0,0,false,,",
		"run jobs.json":              "Mean job time 4.5 s Median job time 4 s p95 job time 5 s p99 job time 5 s",
		"study study.json --latex -": `\midrule $4.500$ \\`,
		"study study.json":           "Mean job time (s) workqueue 1 6.000 1.000 4.500",
	} {
		if got := strings.Join(strings.Fields(printed(t, "", command)), " "); !strings.Contains(got, want) {
			t.Errorf("%s prints %q, which lacks %q", command, got, want)
		}
	}
	if got := printed(t, "", "compare plain.json"); strings.Contains(got, "job time") {
		t.Errorf("one job's time is the makespan, yet it prints %q", got)
	}
}

// overloaded offers each of its 8 slots a job of about 10 s every 4 s.
const overloaded = `{"topology": {"generator": "cluster", "racks": 1, "hosts": 4, "slots": 2}, "workload": {
	"generator": "mapreduce", "jobs": 200, "interval": "0.5s", "arrivals": "poisson", "input": "128MiB",
	"blockSize": "128MiB", "mapWork": "10s", "reduces": 0, "output": 0}}`

func TestWordsStandInForFiguresThatWouldMislead(t *testing.T) {
	study := func(scenario string) string {
		return `{"schedulers": ["hadoop"], "seeds": 2, "metric": "jobTime", "scenario": ` + scenario + `}`
	}
	lateStart := strings.Replace(twoJobs, "{", `{"warmUp": "1min",`, 1)
	for _, c := range []struct{ input, command, want, unwanted string }{
		{overloaded, "run -", "Mean job time queue grows", "Fairness 0"},
		{overloaded, "compare - -s hadoop", "hadoop queue grows", "CDF"},
		{study(overloaded), "study -", "hadoop 2 queue grows", "without this metric"},
		{study(overloaded), "study - --metric makespan", "queue grows", "seeds change nothing"},
		{study(overloaded), "study - --svg - --figure job-times", "The queue grows in every case.", "Share of jobs"},
		{study(overloaded), "study - --latex - --figure job-times", "50 & queue grows", `\pm`},
		{study(twoJobs), "study -", "The seeds change nothing", "±"},
		{lateStart, "run -", "Every job arrives during the warm-up", "Mean job time"},
	} {
		got := strings.Join(strings.Fields(printed(t, c.input, c.command)), " ")
		if !strings.Contains(got, c.want) || strings.Contains(got, c.unwanted) {
			t.Errorf("%s should print %q and not %q: %s", c.command, c.want, c.unwanted, got)
		}
	}
}

// The host that runs every task holds the block of the small job, and one of the two of the large job.
func TestComparisonsShowLocalityByJobSize(t *testing.T) {
	const scenario = `{"nodes": [{"id": "h", "kind": "host"}, {"id": "g", "kind": "host"}],
		"data": [{"id": "near", "size": 1, "at": ["h"]}, {"id": "far", "size": 1, "at": ["g"]}], "tasks": [
		{"id": "a", "work": 1, "job": "small", "inputs": ["near"], "host": "h"},
		{"id": "b", "work": 1, "job": "large", "inputs": ["near"], "host": "h"},
		{"id": "c", "work": 1, "job": "large", "inputs": ["far"], "host": "h"}]}`
	got := strings.Join(strings.Fields(printed(t, scenario, "compare - -s fixed")), " ")
	for _, want := range []string{"by job size (maps) Scheduler 1 2 fixed 100% 50%", "p100 fixed 1 s 1 s 1 s 1 s 3 s"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
}
