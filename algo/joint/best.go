package joint

import (
	"fmt"
	"slices"

	"localitylab/algo/report"
	"localitylab/algo/units"
)

func bestSolver() solver {
	return solver{
		Solver: report.Solver{
			Name:    "best",
			Title:   "Best",
			Summary: "Spends the spare slots on splits, by parting the groups into sets that selection spreads evenly.",
			Source:  "Locality Lab",
			Covers:  "nph and opt",
			Choices: []string{},
		},
		solve: best,
	}
}

// best takes O(N + K log K) time, since the effort of its searches is bounded.
func best(b *board) error {
	switch {
	case b.Case() == report.Easy:
		return selection(b)
	case b.Slots == 1:
		cutToBound(b)
		return nil
	}
	sets, err := improve(b.Problem, apportion(b.Problem, b.bound.load), b.bound.load, b.progress)
	if err != nil {
		return err
	}
	sets, proven := prove(b.Problem, sets, b.bound.load)
	load := sets.fullest()
	if proven && load > b.bound.load {
		b.bound = bound{load, fmt.Sprintf("An exhaustive search found no assignment with under %s on every server.", units.Plural(load, "job"))}
	}
	if load > b.bound.load {
		if rival, err := betterRival(b.Problem, load); err != nil {
			return err
		} else if rival != nil {
			return rival(b)
		}
	}
	spread(b, sets)
	return nil
}

// betterRival returns the better of the paper's solvers if it gets under a load, and otherwise nil.
func betterRival(p *Problem, load int64) (func(*board) error, error) {
	var winner func(*board) error
	for _, rival := range []func(*board) error{greedy, rounds} {
		trial := blankBoard(p)
		if err := rival(trial); err != nil {
			return nil, err
		}
		if trial.fullest() < load {
			winner, load = rival, trial.fullest()
		}
	}
	return winner, nil
}

// spread gives each set its servers and fills them by selection.
func spread(b *board, sets partition) {
	b.step("Plan", func() string {
		return fmt.Sprintf("A set of n servers can share any n(M − 1) + 1 groups evenly, for n − 1 spare slots. "+
			"With %s, part the groups into %d sets so that the largest mean load is least.", units.Plural(b.spare(), "spare slot"), len(sets))
	})
	first := 0
	for _, s := range sets {
		slices.Sort(s.members)
		groups := make([]report.Share, len(s.members))
		for i, g := range s.members {
			groups[i] = b.groups[g]
		}
		if s.servers == 1 {
			b.place(first, groups...)
			b.step("Whole groups", func() string {
				return fmt.Sprintf("%s is a set by itself, with %s.", report.ServerName(first), sum(groups))
			})
		} else {
			filler := selector{left: newSortedGroups(groups), slots: b.Slots, target: s.mean()}
			for server := first; filler.left.size > 0; server++ {
				b.place(server, filler.next().taken...)
			}
			b.step("Shared groups", func() string {
				return fmt.Sprintf("The %d servers from %s share %d groups (%s). Selection gives each at most %s.",
					s.servers, report.ServerName(first), len(groups), sum(groups), units.Plural(s.mean(), "job"))
			})
		}
		first += int(s.servers)
	}
}

// cutToBound solves a problem of one slot a server: each group is cut into pieces no larger than the bound.
func cutToBound(b *board) {
	server := 0
	for _, g := range slices.Backward(b.groups) {
		pieces := ceilDiv(g.Jobs, b.bound.load)
		for piece := range pieces {
			b.place(server, report.Share{Block: g.Block, Jobs: ceilDiv(g.Jobs-piece, pieces)})
			server++
		}
		b.step("Cut", func() string {
			return fmt.Sprintf("To stay within the bound of %d, %s (%s) takes %s.",
				b.bound.load, report.BlockName(g.Block), units.Plural(g.Jobs, "job"), units.Plural(pieces, "server"))
		})
	}
}
