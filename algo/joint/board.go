package joint

import (
	"fmt"
	"slices"
	"strings"

	"localitylab/algo/progress"
	"localitylab/algo/report"
)

// board is an assignment in the making, and when asked for, the record of how it was made.
type board struct {
	*Problem
	bound    bound
	progress progress.Hook

	servers  [][]report.Share
	loads    []int64
	replicas int

	steps  []report.SolverStep // nil unless recording
	placed []report.Placement  // since the last step
}

func newBoard(p *Problem, o Options) *board {
	b := blankBoard(p)
	b.bound, b.progress = lowerBound(p), o.Progress
	if o.Steps {
		b.steps = []report.SolverStep{}
	}
	return b
}

func blankBoard(p *Problem) *board {
	b := &board{Problem: p, servers: make([][]report.Share, p.Servers), loads: make([]int64, p.Servers)}
	for i := range b.servers {
		b.servers[i] = []report.Share{}
	}
	return b
}

func (b *board) place(server int, shares ...report.Share) {
	b.servers[server] = append(b.servers[server], shares...)
	b.loads[server] += report.Load(shares)
	b.replicas += len(shares)
	if b.recording() {
		for _, s := range shares {
			b.placed = append(b.placed, report.Placement{Server: server, Share: s})
		}
	}
}

func (b *board) fullest() int64 { return slices.Max(b.loads) }

func (b *board) recording() bool { return b.steps != nil }

// step closes a move. Its text is only worded if moves are being recorded.
func (b *board) step(rule string, text func() string) {
	if !b.recording() {
		return
	}
	placed := append([]report.Placement{}, b.placed...)
	b.steps = append(b.steps, report.SolverStep{Rule: rule, Text: text(), Placed: placed})
	b.placed = b.placed[:0]
}

// sum writes out the degrees of some groups as an addition, or only its result if it would be long.
func sum(groups []report.Share) string {
	const longest = 8
	if len(groups) == 1 || len(groups) > longest {
		return fmt.Sprint(report.Load(groups))
	}
	terms := make([]string, len(groups))
	for i, g := range groups {
		terms[i] = fmt.Sprint(g.Jobs)
	}
	return fmt.Sprintf("%s = %d", strings.Join(terms, " + "), report.Load(groups))
}
