// Package assignment draws joint assignments: the servers as stacks of blocks, the sorted groups that are
// still to be placed, and charts that compare solvers. It reads answers only and links no solver.
package assignment

import (
	"cmp"
	"fmt"
	"strings"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/table"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
	"localitylab/algo/units"
)

// MaxColumns and maxPieces bound a picture, whatever the size of the problem.
const (
	MaxColumns = report.MaxSteppedServers
	maxPieces  = 16
)

// Stacks shows servers as stacks of blocks, each as tall as its jobs, against the line W.
type Stacks struct {
	Title   string
	Servers int // of the problem: more than the columns, if those are a sample
	Slots   int
	Even    int64
	Top     int64 // the load at the top of the picture, so that several can share a scale
	Columns []Column
}

// Column is one server. Of a server with very many blocks, Pieces holds only the first.
type Column struct {
	Server int
	Load   int64
	Blocks int
	Pieces []Piece
}

// Piece is a share in a stack.
type Piece struct {
	report.Share
	Split bool // the block's other jobs are elsewhere
	Fresh bool // placed by the step that is shown
}

// NewStacks returns the picture of a whole assignment. Of many servers it keeps a sample, evenly spaced in
// the order of their loads, with the fullest first and the emptiest last.
func NewStacks(a *report.Assignment) Stacks {
	s := Stacks{
		Title: "Servers under " + a.Solver, Servers: a.Problem.Servers, Slots: a.Problem.Slots, Even: a.Problem.Even,
	}
	columns := make([]Column, len(a.Servers))
	for server, shares := range a.Servers {
		columns[server] = Column{Server: server, Load: report.Load(shares), Blocks: len(shares)}
		s.Top = max(s.Top, columns[server].Load)
	}
	s.Columns = columns
	if len(columns) > MaxColumns {
		sorting.Func(columns, func(a, b Column) int {
			return cmp.Or(cmp.Compare(b.Load, a.Load), a.Server-b.Server)
		})
		s.Columns = make([]Column, MaxColumns)
		for i := range s.Columns {
			s.Columns[i] = columns[i*(len(columns)-1)/(MaxColumns-1)]
		}
	}
	degrees := degreesOf(a)
	for i := range s.Columns {
		c := &s.Columns[i]
		for _, share := range a.Servers[c.Server][:min(c.Blocks, maxPieces)] {
			c.Pieces = append(c.Pieces, Piece{Share: share, Split: share.Jobs < degrees[share.Block]})
		}
	}
	return s
}

// degreesOf adds up the jobs of each block again.
func degreesOf(a *report.Assignment) []int64 {
	var degrees []int64
	for _, shares := range a.Servers {
		for _, s := range shares {
			for len(degrees) <= s.Block {
				degrees = append(degrees, 0)
			}
			degrees[s.Block] += s.Jobs
		}
	}
	return degrees
}

// Draw lays the picture out.
func (s Stacks) Draw(width float64) *plot.Picture {
	const widestColumn, labelRow = 110, 16
	p := &plot.Picture{Title: s.Title, Width: width}
	rule := plot.Style{Stroke: plot.Danger, Dash: plot.Dashed, Width: 1.5}
	top := p.Legend([]plot.Key{
		{Label: "Whole group", Style: Piece{}.style()},
		{Label: "Split group (tinted)", Style: Piece{Split: true}.style()},
		{Label: "W = " + units.FormatCount(s.Even), Style: rule, Line: true},
	}, 4, 2, width-8) + labelRow + 10
	y := plot.Scale{Max: float64(max(s.Top, s.Even, 1)), From: top + min(260, max(170, width*0.35)), To: top}
	left := drawLoads(p, y)
	p.LeastWidth = left + 4 + float64(turnedStep*len(s.Columns))
	step := min(widestColumn, (width-left-4)/float64(max(1, len(s.Columns))))
	left += (width - left - 4 - step*float64(len(s.Columns))) / 2

	name := plot.Font{Size: 11, Anchor: plot.Middle, Colour: plot.Muted}
	figure := plot.Font{Size: 11, Anchor: plot.Middle, Bold: true}
	names := newNameRow(report.ServerName(s.Servers), step)
	for i, c := range s.Columns {
		box := plot.Box{X: left + step*(float64(i)+0.08), W: step * 0.84}
		middle, server := box.X+box.W/2, report.ServerName(c.Server)
		if figure.Width(units.FormatCount(s.Top)) < step && c.Load > 0 {
			p.Text(middle, y.Pixel(float64(c.Load))-9, units.FormatCount(c.Load), figure)
		}
		names.draw(p, middle, y.From, server)
		if used := fmt.Sprintf("%d/%d slots", c.Blocks, s.Slots); name.Width(used) < step && !names.font.Turned {
			p.Text(middle, y.From+11+labelRow-2, used, name)
		}
		c.draw(p, box, y)
	}
	even := y.Pixel(float64(s.Even))
	p.Line(rule, plot.Point{X: left, Y: even}, plot.Point{X: left + step*float64(len(s.Columns)), Y: even})
	p.Height = y.From + max(2*labelRow, names.height) + 4
	if len(s.Columns) < s.Servers {
		note := fmt.Sprintf("%d of %s, fullest to emptiest", len(s.Columns), units.Plural(s.Servers, "server"))
		p.Height += p.Paragraph(width/2, p.Height, note, name, width)
	}
	return p
}

// drawLoads draws the axis of loads and returns where the columns may start.
func drawLoads(p *plot.Picture, y plot.Scale) float64 {
	font := plot.Font{Size: 11, Anchor: plot.End, Colour: plot.Muted}
	left := font.Width(units.FormatCount(int64(y.Max))) + 28
	p.Text(9, (y.From+y.To)/2, "Jobs", plot.Font{Size: 11, Anchor: plot.Middle, Colour: plot.Muted, Turned: true})
	for _, tick := range y.Ticks(40) {
		if jobs := int64(tick); float64(jobs) == tick {
			at := y.Pixel(tick)
			p.Line(plot.Style{Stroke: plot.Grid}, plot.Point{X: left, Y: at}, plot.Point{X: p.Width - 4, Y: at})
			p.Text(left-6, at, units.FormatCount(jobs), font)
		}
	}
	return left
}

func (c Column) draw(p *plot.Picture, box plot.Box, y plot.Scale) {
	var below int64
	stack := func(jobs int64) plot.Box {
		box.Y = y.Pixel(float64(below + jobs))
		box.H = y.Pixel(float64(below)) - box.Y
		below += jobs
		return box
	}
	for _, piece := range c.Pieces {
		piece.draw(p, stack(piece.Jobs), report.ServerName(c.Server))
	}
	if more := c.Blocks - len(c.Pieces); more > 0 {
		rest := stack(c.Load - below)
		p.Rect(rest, plot.Style{Stroke: plot.Border, Hatch: plot.Level})
		p.Target(rest, "", units.Plural(more, "more block")+" on "+report.ServerName(c.Server))
		p.Omit(report.ServerName(c.Server), units.Plural(more, "more block"))
	}
}

func (piece Piece) style() plot.Style {
	if piece.Split {
		return plot.Style{Stroke: plot.Muted, Dash: plot.Dotted, Radius: 2}
	}
	return plot.Style{Fill: plot.Grid, Stroke: plot.Border, Radius: 2}
}

func (piece Piece) draw(p *plot.Picture, box plot.Box, server string) {
	style := piece.style()
	if piece.Fresh {
		style.Stroke, style.Width = plot.Ink, 2
	}
	if piece.Split {
		// The parts of one group share a tint.
		p.Rect(box, plot.Style{Fill: plot.Surface})
		p.Rect(box, plot.Style{Fill: plot.SeriesColour(piece.Block), Fade: 0.72, Radius: 2})
	}
	p.Rect(box, style)
	p.Target(box, "", units.Plural(piece.Jobs, "job")+" of "+report.BlockName(piece.Block)+" on "+server)
	font := plot.Font{Size: 11, Anchor: plot.Middle, Bold: piece.Fresh}
	along, across := box.W, box.H
	for _, font.Turned = range []bool{false, true} {
		for _, label := range []string{piece.label(), report.BlockName(piece.Block)} {
			if across >= font.Size && font.Width(label) <= along {
				p.Text(box.X+box.W/2, box.Y+box.H/2, label, font)
				return
			}
		}
		along, across = across, along
	}
	p.Omit(server, report.BlockName(piece.Block)+" ("+units.FormatCount(piece.Jobs)+")")
}

func (piece Piece) label() string {
	return fmt.Sprintf("%s: %d", report.BlockName(piece.Block), piece.Jobs)
}

// Table lists the servers that are drawn.
func (s Stacks) Table() table.Table {
	t := table.New(table.Text("Server"), table.Number("Load"), table.Text("Blocks and their jobs"))
	for _, c := range s.Columns {
		var labels []string
		for _, piece := range c.Pieces {
			labels = append(labels, piece.label())
		}
		if more := c.Blocks - len(c.Pieces); more > 0 {
			labels = append(labels, "and "+units.FormatCount(more)+" more")
		}
		t.Add(report.ServerName(c.Server), c.Load, strings.Join(labels, ", "))
	}
	return t
}
