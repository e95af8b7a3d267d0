package main

import (
	"bytes"
	"io"
	"os"
	"runtime"

	"localitylab/algo"
	"localitylab/algo/lesson"
	"localitylab/algo/present/handout"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

type feature struct {
	name, unit     string
	sizes          [2]int
	input          func(size int) []byte
	command, flags string // before and after the file; SIZE stands for the size
	inModule       bool
	api            func(text []byte, size int)
}

const template = "algo/sched/script/templates/workqueue.star"

func features() []feature {
	scheduler := func(name, with string, input func(int) []byte, large int) feature {
		return feature{
			"`" + name + "`" + with, "task", [2]int{100, large}, input, "run", "--json --scheduler " + name, true,
			func(text []byte, _ int) { must(algo.Run(prepare(text), algo.RunOptions{Scheduler: name})) },
		}
	}
	return []feature{
		scheduler("hadoop", ", with reduces and a rack lost", mapReduce, 100_000),
		scheduler("delay", ", likewise", mapReduce, 100_000),
		scheduler("sa", ", Zipf sharing", grid, 100_000),
		scheduler("sil", ", likewise", grid, 100_000),
		scheduler("xsufferage", ", likewise", grid, 10_000),
		scheduler("planner", ", likewise", grid, 10_000),
		scheduler("matching", ", a stream of jobs on leaves and spines", stream, 100_000),
		scheduler("delay", ", likewise, with caches and write-back", cachedStream, 100_000),
		scheduler("planner", ", the first stream", stream, 10_000),
		scheduler("workqueue", ", a graph on a mesh", graph, 100_000),
		scheduler("heft", ", likewise", graph, 10_000),
		scheduler("planner", ", the same graph", graph, 10_000),
		scheduler("workqueue", ", from listed JSON", listed, 100_000),
		{"The same with `--trace`", "task", [2]int{100, 100_000}, listed,
			"run", "--json --trace --scheduler workqueue", true, func(text []byte, _ int) {
				must(report.JSON(must(algo.Run(prepare(text), algo.RunOptions{Scheduler: "workqueue", Trace: true}))))
			}},
		{"A script", "task", [2]int{100, 100_000}, grid,
			"run", "--json --script " + template, true, func(text []byte, _ int) {
				script := &algo.Script{Source: string(must(os.ReadFile(template)))}
				must(algo.Run(prepare(text), algo.RunOptions{Scheduler: report.ScriptScheduler, Script: script}))
			}},
		{"`compare`", "task", [2]int{100, 3000}, grid,
			"compare", "--json", true, func(text []byte, _ int) {
				must(algo.Compare(prepare(text), nil, algo.RunOptions{}))
			}},
		{"`what-if`", "task", [2]int{100, 10_000}, mapReduce,
			"what-if", "--json", false, func(text []byte, _ int) {
				must(algo.WhatIf(prepare(text), algo.WhatIfOptions{Workers: runtime.NumCPU()}))
			}},
		{"`why`", "task", [2]int{100, 100_000}, mapReduce,
			"why", "", false, func(text []byte, _ int) {
				watch(text).Why()
			}},
		{"`export perfetto`", "task", [2]int{100, 100_000}, mapReduce,
			"export perfetto", "", false, func(text []byte, _ int) {
				check(watch(text).Export(io.Discard, report.PerfettoJSON, algo.Options{}))
			}},
		{"`inspect` a table", "task", [2]int{100, 300_000}, table,
			"inspect", "--json", true, func(text []byte, _ int) {
				must(algo.Inspect(load(text), algo.Options{}))
			}},
		{"`risk`", "block", [2]int{100, 300_000}, mapReduce,
			"risk", "--json", true, func(text []byte, _ int) {
				must(algo.Risk(must(algo.PrepareData(load(text), algo.Options{})), algo.RiskOptions{}))
			}},
		{"`risk` of a dump", "block", [2]int{100, 300_000}, dump,
			"risk", "--json", true, func(text []byte, _ int) {
				must(algo.Risk(must(algo.PrepareData(load(text), algo.Options{})), algo.RiskOptions{}))
			}},
		{"`inspect` a Spark log, with its replay", "task", [2]int{100, 12_000}, sparkLog,
			"inspect", "--json", true, func(text []byte, _ int) {
				must(algo.Inspect(load(text), algo.Options{}))
			}},
		{"`assign`, Zipf degrees", "block", [2]int{100, 50_000}, joint,
			"assign", "--json", true, func(text []byte, _ int) {
				must(algo.Assign(load(text), algo.AssignOptions{}))
			}},
		{"`study`", "run", [2]int{6, 600}, study,
			"study", "--json", true, func(text []byte, _ int) {
				must(algo.RunStudy(must(algo.OpenStudy(text)), algo.StudyOptions{Workers: runtime.NumCPU()}))
			}},
		{"A lesson's key", "variant", [2]int{1, 300}, delayLesson,
			"lesson", "--format key --variants SIZE", false, func(text []byte, size int) {
				must(handout.FindFormat("key")).Write(must(must(lesson.Parse(text)).Variants(1, size, nil)))
			}},
	}
}

func load(text []byte) *scenario.Scenario {
	s, _, err := algo.Load([]algo.File{{Reader: bytes.NewReader(text), Size: int64(len(text))}}, algo.LoadOptions{})
	return must(s, err)
}

func prepare(text []byte) *algo.Prepared { return must(algo.Prepare(load(text))) }

func watch(text []byte) *algo.Watched {
	p := prepare(text)
	result, run, err := algo.Record(p, algo.RunOptions{})
	check(err)
	return must(algo.Watch(p, result, run, algo.Options{}))
}
