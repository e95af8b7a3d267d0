package ops

import (
	"bytes"
	"runtime"

	"localitylab/algo"
	"localitylab/algo/progress"
	"localitylab/algo/scenario"
)

// warmUps between them take the engine's usual paths: local and remote reads, shuffles, and staging at sites.
var warmUps = []string{
	`{"version": 1, "topology": {"generator": "cluster", "racks": 5, "hosts": 10},
		"workload": {"generator": "mapreduce", "input": "128GiB", "reduces": 50}}`,
	`{"version": 1, "topology": {"generator": "grid", "sites": 8, "hosts": 8}, "scheduler": "workqueue",
		"workload": {"generator": "disjointed", "tasks": 2000}}`,
}

// warmingRounds is how often each must run for Chromium to have optimised the reader and the engine.
const warmingRounds = 12

// Warm runs small scenarios and keeps nothing. A browser optimises code only once it has run for a while, so
// without this a user's first large run is slower than their second. The hook is called before any work.
func Warm(hook progress.Hook) error {
	for _, recipe := range warmUps {
		if err := hook.Report("warming", 0, 0); err != nil {
			return err
		}
		text := []byte(recipe)
		for round := range warmingRounds {
			p, err := loadAndRun(text, hook)
			if err != nil {
				return err
			}
			if round == 0 { // the others read lists, as a large file has
				text = scenario.Encode(p.Scenario)
			}
		}
	}
	runtime.GC() // now, and not in the middle of the first request
	return nil
}

func loadAndRun(text []byte, hook progress.Hook) (*algo.Prepared, error) {
	file := algo.File{Name: "warm.json", Reader: bytes.NewReader(text), Size: int64(len(text))}
	s, _, err := algo.Load([]algo.File{file}, algo.LoadOptions{Progress: hook})
	if err != nil {
		return nil, err
	}
	p, err := algo.PrepareWith(s, algo.Options{Progress: hook})
	if err != nil {
		return nil, err
	}
	_, err = algo.Run(p, algo.RunOptions{Progress: hook})
	return p, err
}
