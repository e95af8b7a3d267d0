package assignment

import (
	"cmp"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/table"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
	"localitylab/algo/units"
)

// After returns the state once so many of an assignment's steps are made: the servers, and the groups from
// which the last of those steps chose. The problem must fit.
func After(a *report.Assignment, steps int) (Stacks, Groups) {
	stacks, left := NewStacks(a), degreesOf(a)
	taken := make([]int64, len(left))
	old, shown := make([]int, len(a.Servers)), make([]int, len(a.Servers))
	for i, step := range a.Steps[:steps] {
		for _, placed := range step.Placed {
			shown[placed.Server]++
			if i == steps-1 {
				taken[placed.Block] += placed.Jobs
			} else {
				old[placed.Server]++
				left[placed.Block] -= placed.Jobs
			}
		}
	}
	for server := range stacks.Columns {
		c := &stacks.Columns[server]
		c.Blocks, c.Load = shown[server], report.Load(a.Servers[server][:shown[server]])
		c.Pieces = c.Pieces[:min(len(c.Pieces), c.Blocks)]
		for i := old[server]; i < len(c.Pieces); i++ {
			c.Pieces[i].Fresh = true
		}
	}
	var groups Groups
	for block, jobs := range left {
		if jobs > 0 {
			groups = append(groups, Group{Block: block, Jobs: jobs, Taken: taken[block]})
		}
	}
	sorting.Stable(groups, func(a, b Group) int { return cmp.Compare(a.Jobs, b.Jobs) })
	return stacks, groups
}

// Groups shows the groups that wait, in ascending order, and what one step takes of them.
type Groups []Group

// Group is the jobs of a block that are on no server yet.
type Group struct {
	Block       int
	Jobs, Taken int64
}

// Draw lays the picture out.
func (groups Groups) Draw(width float64) *plot.Picture {
	const widestBar, height, labelRow = 56, 170, 18
	p := &plot.Picture{Title: "Sorted groups", Width: width}
	waiting, taken := Piece{}.style(), plot.Style{Fill: plot.Accent, Stroke: plot.Ink, Hatch: plot.Rising, Radius: 2}
	top := p.Legend([]plot.Key{
		{Label: "Waiting", Style: waiting}, {Label: "Taken in this step", Style: taken},
	}, 4, 2, width-8) + labelRow + 4
	p.Height, p.LeastWidth = top+height+labelRow+2, float64(8+turnedStep*len(groups))
	if len(groups) == 0 {
		return p
	}
	largest := groups[len(groups)-1].Jobs
	y := plot.Scale{Max: float64(largest), From: top + height, To: top}
	step := min(widestBar, (width-8)/float64(len(groups)))
	left := (width - step*float64(len(groups))) / 2
	figure := plot.Font{Size: 11, Anchor: plot.Middle, Bold: true}
	lastBlock := 0
	for _, g := range groups {
		lastBlock = max(lastBlock, g.Block)
	}
	names := newNameRow(report.BlockName(lastBlock), step)
	p.Height = max(p.Height, y.From+names.height+2)
	for i, g := range groups {
		bar := func(jobs int64) plot.Box {
			tall := max(1, y.From-y.Pixel(float64(jobs)))
			return plot.Box{X: left + step*(float64(i)+0.1), Y: y.From - tall, W: step * 0.8, H: tall}
		}
		whole := bar(g.Jobs)
		p.Rect(whole, waiting)
		if g.Taken > 0 {
			p.Rect(bar(g.Taken), taken)
		}
		p.Target(bar(largest), "", report.BlockName(g.Block)+": "+units.Plural(g.Jobs, "job"))
		names.draw(p, whole.X+whole.W/2, y.From, report.BlockName(g.Block))
		if figure.Width(units.FormatCount(largest)) < step {
			p.Text(whole.X+whole.W/2, whole.Y-8, units.FormatCount(g.Jobs), figure)
		} else {
			p.Omit(report.BlockName(g.Block), units.Plural(g.Jobs, "job"))
		}
	}
	return p
}

// Table lists the groups.
func (groups Groups) Table() table.Table {
	t := table.New(table.Text("Block"), table.Number("Jobs waiting"), table.Number("Taken in this step"))
	for _, g := range groups {
		t.Add(report.BlockName(g.Block), g.Jobs, g.Taken)
	}
	return t
}
