package joint

import (
	"fmt"

	"localitylab/algo/report"
	"localitylab/algo/units"
)

func selectionSolver() solver {
	return solver{
		Solver: report.Solver{
			Name:    "selection",
			Title:   "Condition-based selection",
			Summary: "Fills each server to exactly W from the two ends of the sorted groups, splitting one group. It is optimal.",
			Source:  paper,
			Covers:  "opt",
			Choices: []string{"When none of the paper's three conditions holds, the server takes the M largest groups (condition 3)."},
		},
		refuses: func(p *Problem) string {
			if p.Case() == report.Easy {
				return ""
			}
			return fmt.Sprintf("covers the case opt, which takes K + N − 1 = %d slots, and with %d this is the case nph",
				p.Blocks()+p.Servers-1, p.Servers*p.Slots)
		},
		solve: selection,
	}
}

// selection follows the conditions on slide 16 of the paper's talk, in O((N + K) log K) time.
func selection(b *board) error {
	s := selector{left: newSortedGroups(b.groups), slots: b.Slots, target: b.Even()}
	for server := 0; s.left.size > 0; server++ {
		c := s.next()
		b.place(server, c.taken...)
		b.step(fmt.Sprintf("Condition %d", c.condition), func() string { return c.words(server, s.target) })
	}
	return nil
}

// selector fills one server after another to the target. If n servers have n−1 slots to spare and n times
// the target covers the jobs, it needs no more than n.
type selector struct {
	left   *sortedGroups
	slots  int
	target int64
}

// choice is what one server takes.
type choice struct {
	condition int
	taken     []report.Share
	largest   int          // how many of those come from the large end
	rest      report.Share // what a split put back
}

func (s *selector) next() choice {
	var c choice
	var load int64
	for load < s.target && len(c.taken) < s.slots && s.left.size > 0 {
		g := s.left.takeSmallest()
		c.taken = append(c.taken, g)
		load += g.Jobs
	}
	if s.left.size == 0 && load <= s.target {
		return c
	}
	c.condition = 1
	last := len(c.taken) - 1
	for load < s.target && c.largest < s.slots {
		c.condition = 2
		c.largest++
		last = s.slots - c.largest
		small := c.taken[last]
		s.left.insert(small)
		c.taken[last] = s.left.takeLargest()
		load += c.taken[last].Jobs - small.Jobs
	}
	switch over := load - s.target; {
	case over < 0:
		c.condition = 3
	case over > 0:
		c.taken[last].Jobs -= over
		c.rest = report.Share{Block: c.taken[last].Block, Jobs: over}
		s.left.insert(c.rest)
	}
	return c
}

func (c choice) words(server int, target int64) string {
	whole := make([]report.Share, len(c.taken))
	for i, g := range c.taken {
		if whole[i] = g; g.Block == c.rest.Block {
			whole[i].Jobs += c.rest.Jobs
		}
	}
	name := report.ServerName(server)
	var text string
	switch small := len(whole) - c.largest; {
	case c.condition == 0:
		return fmt.Sprintf("All that is left fits the slots and W = %d (%s), so %s takes it.", target, sum(whole), name)
	case c.condition == 3:
		return fmt.Sprintf("Not even the M largest groups reach W = %d (%s), so %s takes them.", target, sum(whole), name)
	case c.condition == 1:
		text = fmt.Sprintf("%s reaches W = %d with %s (%s).", name, target, end(small, "smallest"), sum(whole))
	case small == 0:
		text = fmt.Sprintf("The M smallest groups fall short of W = %d. %s reaches it with %s (%s).",
			target, name, end(c.largest, "largest"), sum(whole))
	default:
		text = fmt.Sprintf("The M smallest groups fall short of W = %d. %s reaches it with %s and %s (%s).",
			target, name, end(small, "smallest"), end(c.largest, "largest"), sum(whole))
	}
	if c.rest.Jobs == 0 {
		return text + " No split is needed."
	}
	return fmt.Sprintf("%s Split %s and put %s back in order.", text, report.BlockName(c.rest.Block), units.Plural(c.rest.Jobs, "job"))
}

// end names n groups at one end of the sorted list.
func end(n int, which string) string {
	if n == 1 {
		return "the " + which + " group"
	}
	return fmt.Sprintf("the %d %s groups", n, which)
}
