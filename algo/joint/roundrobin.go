package joint

import (
	"fmt"

	"localitylab/algo/report"
	"localitylab/algo/units"
)

// maxReplicas bounds the answer of round-robin, the only one that can be far larger than its problem.
const maxReplicas = 4_000_000

func roundRobinSolver() solver {
	return solver{
		Solver: report.Solver{
			Name:    "round-robin",
			Title:   "Round robin",
			Summary: "Deals the jobs to the servers in turn, and copies each block to every server that needs it.",
			Source:  paper,
			Covers:  "M ≥ K",
			Choices: []string{"A server that is dealt none of a block's jobs gets no replica of it."},
		},
		refuses: roundRobinRefuses,
		solve:   roundRobin,
	}
}

func roundRobinRefuses(p *Problem) string {
	if p.Slots < p.Blocks() {
		return fmt.Sprintf("needs a slot on every server for each of the %d blocks, and a server has %d", p.Blocks(), p.Slots)
	}
	var replicas int64
	for _, g := range p.groups {
		replicas += min(g.Jobs, int64(p.Servers))
	}
	if replicas > maxReplicas {
		return fmt.Sprintf("would make %d replicas, over the limit of %d", replicas, maxReplicas)
	}
	return ""
}

// roundRobin reaches W in time proportional to the replicas that it makes.
func roundRobin(b *board) error {
	servers := int64(b.Servers)
	var next int64
	for block, degree := range b.Degrees {
		if degree == 0 {
			continue
		}
		for turn := range min(degree, servers) {
			b.place(int((next+turn)%servers), report.Share{Block: block, Jobs: ceilDiv(degree-turn, servers)})
		}
		b.step("Deal", func() string {
			return fmt.Sprintf("Deal the %s of %s in turn, starting at %s.", units.Plural(degree, "job"), report.BlockName(block), report.ServerName(int(next)))
		})
		next = (next + degree) % servers
	}
	return nil
}
