package joint

import (
	"fmt"
	"slices"

	"localitylab/algo/report"
	"localitylab/algo/units"
)

func greedySolver() solver {
	return solver{
		Solver: report.Solver{
			Name:    "greedy",
			Title:   "Greedy",
			Summary: "The paper's heuristic: the largest group goes, whole, to the least loaded server that has a slot.",
			Source:  paper,
			Covers:  "nph and opt",
			Choices: []string{"Among servers with the same load, the first listed is taken."},
		},
		solve: greedy,
	}
}

// greedy takes O(N + K log N) time.
func greedy(b *board) error {
	// The fraction of a job breaks ties in the order of the servers.
	key := func(server int) float64 { return float64(b.loads[server]) + float64(server)/float64(2*b.Servers) }
	open := newRanking(min(b.Servers, b.Blocks()), key)
	for _, g := range slices.Backward(b.groups) {
		server := open.first()
		b.place(server, g)
		b.step("Least loaded", func() string {
			return fmt.Sprintf("The largest group left is %s, with %s. Of the servers with a free slot, %s has the least load, %d.",
				report.BlockName(g.Block), units.Plural(g.Jobs, "job"), report.ServerName(server), b.loads[server]-g.Jobs)
		})
		if len(b.servers[server]) == b.Slots {
			open.dropFirst()
		} else {
			open.rekeyFirst(key(server))
		}
	}
	return nil
}
