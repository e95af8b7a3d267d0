package algo_test

import (
	"fmt"
	"log"
	"strings"

	"localitylab/algo"
)

// Both tasks wait 10 s for the one copy that is staged to their site, and then compute side by side.
func Example() {
	file := strings.NewReader(`{
		"nodes": [
			{"id": "archive", "kind": "site"},
			{"id": "lab", "kind": "site", "bandwidth": "100MB/s"},
			{"id": "host", "kind": "host", "parent": "lab", "slots": 2}
		],
		"data": [{"id": "genome", "size": "1GB", "at": ["archive"]}],
		"tasks": [{"id": "a", "work": 5, "inputs": ["genome"]}, {"id": "b", "work": 3, "inputs": ["genome"]}]
	}`)
	s, _, err := algo.Load([]algo.File{{Name: "grid.json", Reader: file}}, algo.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	p, err := algo.Prepare(s)
	if err != nil {
		log.Fatal(err)
	}
	result, err := algo.Run(p, algo.RunOptions{Scheduler: "sil"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*result.Makespan, "seconds,", result.BytesMoved/1e9, "GB moved")
	// Output: 15 seconds, 1 GB moved
}
