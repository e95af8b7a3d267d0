// Package joint assigns jobs and the blocks that they read to servers together, after Li, Wu, Qian, Tang
// and Lu (IPCCC 2017).
//
// N servers have M memory slots each. Block i is the input of dᵢ unit jobs, its degree, and a job runs only
// where its block is. The aim is the least makespan. The jobs of a block are a group, and everything here
// works on groups, so that no cost depends on the number of jobs.
package joint

import (
	"cmp"
	"fmt"
	"slices"

	"localitylab/algo/fault"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// MaxJobs keeps every load exact, in a float64 too.
const MaxJobs = 1_000_000_000_000_000

// Problem is a checked problem of joint assignment.
type Problem struct {
	Servers, Slots int
	Cores          int // jobs that a server runs at once
	Degrees        []int64
	Seed           uint64

	groups []report.Share // those of a degree above 0, in ascending order
	jobs   int64
}

// NewProblem checks a document's problem, and draws its degrees from the seed if it has a recipe.
func NewProblem(j scenario.Joint, seed uint64) (*Problem, error) {
	if err := j.Validate(); err != nil {
		return nil, fault.Under("joint", err)
	}
	p := &Problem{Servers: j.Servers, Slots: j.Slots, Cores: max(j.Cores, 1), Degrees: j.Degrees, Seed: seed}
	if j.Recipe != nil {
		var err error
		p.Degrees, err = draw(*j.Recipe, seed)
		if err != nil {
			return nil, fault.Under("joint.recipe", err)
		}
	}
	p.groups = make([]report.Share, 0, len(p.Degrees))
	for block, degree := range p.Degrees {
		if degree > 0 {
			p.groups = append(p.groups, report.Share{Block: block, Jobs: degree})
			p.jobs += degree
		}
	}
	if p.jobs > MaxJobs {
		return nil, &fault.Error{
			Path:    "joint.degrees",
			Problem: "the degrees add up to more than the limit of " + units.Plural(MaxJobs, "job"),
		}
	}
	slices.SortFunc(p.groups, ascending)
	return p, nil
}

// ascending orders groups by degree, then by block.
func ascending(a, b report.Share) int {
	if a.Jobs != b.Jobs {
		return cmp.Compare(a.Jobs, b.Jobs)
	}
	return a.Block - b.Block
}

// Blocks returns K. A block that no job reads needs no slot and does not count.
func (p *Problem) Blocks() int { return len(p.groups) }

// Even returns W, the load of the fullest server when the jobs are spread evenly.
func (p *Problem) Even() int64 { return ceilDiv(p.jobs, int64(p.Servers)) }

// spare returns the slots that are left when each block has one. Each allows one split of a group.
func (p *Problem) spare() int { return p.Servers*p.Slots - p.Blocks() }

// Case returns which of the paper's cases holds.
func (p *Problem) Case() report.Case {
	switch {
	case p.spare() < 0:
		return report.Infeasible
	case p.spare() < p.Servers-1:
		return report.Hard
	}
	return report.Easy
}

// Summary returns the problem's sizes and the borders between its cases.
func (p *Problem) Summary() report.JointProblem {
	n, m, k := p.Servers, p.Slots, p.Blocks()
	s := report.JointProblem{Servers: n, Slots: m, Cores: p.Cores, Blocks: k, Jobs: p.jobs, Even: p.Even()}
	column := caseColumn(n, k)
	s.Feasible = report.Border{Servers: max(1, ceilDiv(k, m)), Slots: column.Feasible}
	s.Easy.Slots = column.Easy
	switch {
	case k <= 1:
		s.Easy.Servers = 1
	case m > 1:
		s.Easy.Servers = ceilDiv(k-1, m-1)
	}
	return s
}

// Describe says which case holds, without solving anything.
func (p *Problem) Describe() report.JointCase {
	return report.JointCase{Problem: p.Summary(), Case: p.Case(), Verdict: p.verdict(), CoveredBy: covering(p)}
}

// verdict says why the problem's case holds.
func (p *Problem) verdict() string {
	s := p.Summary()
	have := fmt.Sprintf("The servers have N × M = %s for K = %s",
		units.Plural(s.Servers*s.Slots, "slot"), units.Plural(s.Blocks, "block"))
	spare, needed, even := units.FormatCount(p.spare()), units.FormatCount(s.Servers-1), units.FormatCount(s.Even)
	switch p.Case() {
	case report.Infeasible:
		return fmt.Sprintf("%s, so no assignment exists. It takes %s, or %s on each server.",
			have, units.Plural(s.Feasible.Servers, "server"), units.Plural(s.Feasible.Slots, "slot"))
	case report.Hard:
		return fmt.Sprintf("%s, with %s to spare. It takes N − 1 = %s to be sure of the even load W = %s.",
			have, spare, needed, even)
	}
	return fmt.Sprintf("%s, with %s to spare. That is at least N − 1 = %s, so the even load W = %s can be reached.",
		have, spare, needed, even)
}

func ceilDiv[T int | int64](a, b T) T { return (a + b - 1) / b }
