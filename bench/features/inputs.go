package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"localitylab/algo/scenario"
)

func mapReduce(maps int) []byte {
	return fmt.Appendf(nil, `{"seed": 77, "failures": [{"node": "r2", "at": 15}],
		"topology": {"generator": "cluster", "racks": %d, "hosts": 14, "slots": 3,
			"speedSpread": 0.3, "disk": "400MB/s"},
		"workload": {"generator": "mapreduce", "input": "%dMiB", "jobs": 4, "reduces": 16}}`, 3+maps/3000, 16*maps)
}

func grid(tasks int) []byte {
	return fmt.Appendf(nil, `{"seed": 77,
		"topology": {"generator": "grid", "sites": 14, "hosts": 7, "hostsSpread": 0.5},
		"workload": {"generator": "random", "tasks": %d, "zipf": 0.6, "intensity": 0.3}}`, tasks)
}

// stream has jobs of five maps and one reduce on average.
func stream(tasks int) []byte { return streamWith(tasks, "") }

func cachedStream(tasks int) []byte {
	return streamWith(tasks, `"cache": "lru", "policies": {"write": "hdfs"},`)
}

func streamWith(tasks int, settings string) []byte {
	return fmt.Appendf(nil, `{"seed": 77, %s
		"topology": {"generator": "leaf-spine", "racks": %d, "spines": 3, "hosts": 11},
		"workload": {"generator": "stream", "jobs": %d, "load": 0.7, "bins": "9x2 1x32", "files": 300,
			"mapsPerReduce": 32}}`, settings, 3+tasks/5000, tasks/6)
}

func graph(tasks int) []byte {
	return fmt.Appendf(nil, `{"seed": 77,
		"topology": {"generator": "mesh", "sites": 13, "degree": 4, "hosts": 6},
		"workload": {"generator": "layers", "width": %d, "depth": 10}}`, tasks/10)
}

func listed(tasks int) []byte { return scenario.Encode(prepare(grid(tasks)).Scenario) }

func table(tasks int) []byte {
	text := []byte("task,work\n")
	for t := range tasks {
		text = fmt.Appendf(text, "t%d,%d.5\n", t, 10+t%90)
	}
	return text
}

func dump(blocks int) (text []byte) {
	replica := func(rack, host int) string { return fmt.Sprintf("/r%d/10.0.%[1]d.%d:9866", rack%50, host%19) }
	for b := range blocks {
		text = fmt.Appendf(text, "/data/part-%d 1000 bytes, replicated: replication=3, 1 block(s):  OK\n", b)
		text = fmt.Appendf(text, "0. BP-1-10.0.0.1-1:blk_%d_1001 len=1000 Live_repl=3  ", 1<<30+b)
		text = fmt.Appendf(text, "[%s, %s, %s]\n", replica(b, b), replica(b+7, b), replica(b+7, b+1))
	}
	return text
}

func sparkLog(tasks int) []byte {
	return must(exec.Command("node", "bench/spark-events.js", strconv.Itoa(tasks)).Output())
}

func joint(blocks int) []byte {
	return fmt.Appendf(nil, `{"seed": 77, "joint": {"servers": %d, "slots": 5,
		"recipe": {"generator": "zipf", "blocks": %d, "exponent": 0.7}}}`, blocks*21/100, blocks)
}

func study(runs int) []byte {
	return fmt.Appendf(nil, `{"version": 1, "schedulers": ["wqr", "sa", "sil"], "seeds": %d, "scenario": %s}`,
		runs/3, grid(700))
}

func delayLesson(int) []byte { return must(os.ReadFile("public/lessons/3-delay.md")) }
