package joint

import (
	"cmp"
	"fmt"
	"slices"

	"localitylab/algo/report"
	"localitylab/algo/units"
)

func roundsSolver() solver {
	return solver{
		Solver: report.Solver{
			Name:    "rounds",
			Title:   "Rounds",
			Summary: "The paper's approximation: M rounds, in each of which every server takes one whole group.",
			Source:  paper,
			Covers:  "nph and opt",
			Choices: []string{
				"Each round gives the largest groups left to the least loaded servers.",
				"It splits no group, so its ratio of 2 to the optimum holds only when NM = K.",
			},
		},
		solve: rounds,
	}
}

// rounds takes O(N + K log N) time.
func rounds(b *board) error {
	order := make([]int, min(b.Servers, b.Blocks()))
	for i := range order {
		order[i] = i
	}
	left := b.groups
	for round := 1; len(left) > 0; round++ {
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(b.loads[i], b.loads[j]), i-j) })
		taken := min(len(order), len(left))
		for _, server := range order[:taken] {
			b.place(server, left[len(left)-1])
			left = left[:len(left)-1]
		}
		b.step(fmt.Sprintf("Round %d", round), func() string {
			return fmt.Sprintf("Hand out %s, one to a server: the largest left goes to the least loaded.", units.Plural(taken, "group"))
		})
	}
	return nil
}
