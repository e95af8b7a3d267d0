// Package gantt lays a run out as a Gantt chart, a lane for each slot, above the use of its busiest links.
// The work depends on the size of the picture, not on that of the run.
package gantt

import (
	"fmt"
	"math"

	"localitylab/algo/analysis/explain"
	"localitylab/algo/analysis/replay"
	"localitylab/algo/model"
	"localitylab/algo/present/gantt/viewport"
	"localitylab/algo/present/plot"
	"localitylab/algo/report"
	"localitylab/algo/units"
)

// Sizes in pixels.
const (
	rulerHeight    = 22
	maxLaneHeight  = 26
	stripHeight    = 15
	rightMargin    = 8
	legendGap      = 6
	minLanesHeight = 3 * maxLaneHeight // for the lanes
)

// Chart is one window on a run.
type Chart struct {
	viewport.Timeline
	r                *replay.Replay
	run              *report.Run
	path             []explain.Step
	width            float64
	selected         report.Event
	x, y             plot.Scale
	groupColumnWidth float64 // the width of the column that names racks or sites
	links            []model.LinkID
	names            plot.Names // of the nodes
	lone             []loneBar

	whole                 bool // for a file
	groupBands, hostBands []band
}

// New fits a window to a run. The critical path is drawn unless it is empty.
func New(r *replay.Replay, run *report.Run, path []explain.Step, w viewport.Window) *Chart {
	c := &Chart{r: r, run: run, path: path, width: max(w.Width, 160), whole: w.Whole}
	if r.Has(w.Selected) {
		c.selected = w.Selected
	}
	c.End, c.Until, c.AllLanes = r.Trace.End, max(r.Trace.End, w.Until), float64(max(1, len(r.Lanes)))
	if c.Until == 0 {
		c.Until = 1
	}
	c.links = c.chooseLinks()
	legend := new(plot.Picture).Legend(c.keys(shapes), 0, 0, c.width-4) // as tall in any style
	reserved := rulerHeight + float64(len(c.links))*(stripHeight+stripGap) + legendGap + legend
	height := math.Floor(min(max(w.Height-reserved, minLanesHeight), c.AllLanes*maxLaneHeight))
	c.FewestLanes = min(c.AllLanes, height/maxLaneHeight)
	c.Time, c.Lanes = c.Clamp(w.Time, w.Lanes)
	if w.Reveal && c.selected.Kind != "" {
		lanes := c.Lanes
		if c.selected.Kind == report.AttemptEvent {
			lane := float64(r.LaneOf(c.selected.Index))
			lanes = lanes.Reveal(lane, lane+1)
		}
		if start, end := r.Span(c.selected); end < c.Time.From || start > c.Time.To {
			c.Time = c.Time.Reveal(start, start)
		}
		c.Time, c.Lanes = c.Clamp(c.Time, lanes)
	}

	var left float64
	if c.whole {
		height = c.heighten(height)
		left = c.wholeGutter(height)
	} else {
		c.names = plot.NewNames(len(r.Model.Nodes), func(i int) string { return r.Model.Nodes[i].Name })
		left = c.gutter()
	}
	c.LaneArea = plot.Box{X: left, Y: rulerHeight, W: math.Floor(c.width - left - rightMargin), H: height}
	c.x = plot.Scale{Min: c.Time.From, Max: c.Time.To, From: left, To: left + c.LaneArea.W}
	c.y = plot.Scale{Min: c.Lanes.From, Max: c.Lanes.To, From: rulerHeight, To: rulerHeight + height}
	c.Bottom = c.strip(len(c.links)).Y - stripGap
	c.lone = c.loneBars(c.rows())
	c.Selection = c.selection()
	return c
}

// Picture draws the chart.
func (c *Chart) Picture() *plot.Picture {
	p := &plot.Picture{Width: c.width, Title: fmt.Sprintf("Gantt chart of %s: %s on %s, ending at %s",
		c.run.Scheduler, units.Plural(len(c.r.Trace.Attempts), "attempt"), units.Plural(len(c.r.Model.Hosts), "host"),
		units.FormatSeconds(c.End))}
	if c.Time.Span() < c.Until {
		p.Title += ", shown from " + units.FormatSeconds(c.Time.From) + " to " + units.FormatSeconds(c.Time.To)
	}
	c.drawRuler(p)
	rows := c.rows()
	if c.whole {
		c.drawBands(p)
	} else {
		c.drawLabels(p, rows)
		c.drawScrollBar(p)
	}
	bars := c.chooseBarStyle(rows)
	if bars == pixels {
		c.drawRaster(p, rows)
		c.drawLone(p, c.lone)
	} else {
		c.drawBars(p, rows)
	}
	c.drawPath(p)
	c.drawLinks(p)
	if c.marksBound() {
		c.drawTimeLine(p, c.run.LowerBound, boundStyle)
	}
	for _, b := range c.Selection {
		p.Rect(b, plot.Style{Stroke: plot.Ink, Width: 2, Radius: 3})
	}
	c.drawTags(p)
	p.Height = c.Bottom + legendGap + p.Legend(c.keys(bars), 2, c.Bottom+legendGap, c.width-4)
	if !c.whole {
		return p
	}
	note := ""
	if bars == pixels {
		note = c.rasterNote()
	}
	p.BreakLinesAtLabels()
	return plot.Whole(p, 0).Captioned("", note)
}

func (c *Chart) drawRuler(p *plot.Picture) {
	font := plot.Font{Size: 11, Colour: plot.Muted, Anchor: plot.Middle}
	label := plot.Axis{Unit: plot.Seconds}.Tick
	ticks := c.x.Ticks(64)
	if len(ticks) > 1 {
		ticks = c.x.Ticks(max(64, 16+max(font.Width(label(ticks[0])), font.Width(label(ticks[1])))))
	}
	for _, time := range ticks {
		x := c.x.Pixel(time)
		c.drawTimeLine(p, time, plot.Style{Stroke: plot.Grid})
		p.Text(min(x, c.width-font.Width(label(time))/2), rulerHeight/2-1, label(time), font)
	}
	c.drawRule(p, c.LaneArea.X, c.LaneArea.Y, plot.Border)
	c.drawRule(p, c.LaneArea.X, c.y.To, plot.Border)
}

// drawScrollBar shows which of the lanes are in view.
func (c *Chart) drawScrollBar(p *plot.Picture) {
	if c.Lanes.Span() < c.AllLanes {
		area := c.LaneArea
		length := max(12, area.H*c.Lanes.Span()/c.AllLanes)
		top := area.Y + (area.H-length)*c.Lanes.From/(c.AllLanes-c.Lanes.Span())
		p.Rect(plot.Box{X: c.x.To + 3, Y: top, W: 4, H: length}, plot.Style{Fill: plot.Border, Radius: 2})
	}
}

// drawTimeLine marks a time on the lanes and the strips.
func (c *Chart) drawTimeLine(p *plot.Picture, time float64, style plot.Style) {
	if time >= c.Time.From && time <= c.Time.To*(1+1e-9) {
		x := math.Floor(c.x.Pixel(time)) + 0.5
		p.Line(style, plot.Point{X: x, Y: rulerHeight - 4}, plot.Point{X: x, Y: c.Bottom})
	}
}

func (c *Chart) drawRule(p *plot.Picture, from, y float64, colour plot.Colour) {
	y = math.Round(y) - 0.5
	p.Line(plot.Style{Stroke: colour}, plot.Point{X: from, Y: y}, plot.Point{X: c.x.To, Y: y})
}

// box returns the part of a period, between two heights, that is in view.
func (c *Chart) box(from, to, top, bottom float64) plot.Box {
	left, right := c.x.Pixel(max(from, c.Time.From)), c.x.Pixel(min(to, c.Time.To))
	return plot.Box{X: left, Y: top, W: right - left, H: bottom - top}
}

// selection returns the outlines of the selected attempt, or of the selected transfer on its links' strips.
func (c *Chart) selection() (boxes []plot.Box) {
	if c.selected.Kind == "" {
		return nil
	}
	start, end := c.r.Span(c.selected)
	outline := func(top, bottom float64) {
		if b := c.box(start, end, top, bottom); b.W >= 0 && b.H > 0 {
			boxes = append(boxes, plot.Box{X: b.X - 1, Y: b.Y, W: b.W + 2, H: max(b.H, 4)})
		}
	}
	if c.selected.Kind == report.AttemptEvent {
		for _, bar := range c.lone {
			if bar.attempt == c.selected.Index {
				return []plot.Box{bar.box}
			}
		}
		lane := c.r.LaneOf(c.selected.Index)
		outline(c.laneY(lane), c.laneY(lane+1))
		return boxes
	}
	for i, link := range c.links {
		if c.r.Crosses(c.selected.Index, link) {
			outline(c.strip(i).Y, c.strip(i).Y+stripHeight)
		}
	}
	return boxes
}

// Pick returns the attempt at a point of the lanes, or the fastest transfer at a point of a link's strip,
// and the time there.
func (c *Chart) Pick(at plot.Point) (picked report.Event, time float64) {
	time = c.x.Value(at.X)
	for i, link := range c.links {
		if c.strip(i).Contains(at.X, at.Y) {
			return c.fastest(link, time), time
		}
	}
	if attempt, found := c.loneAt(at); found {
		return report.Event{Kind: report.AttemptEvent, Index: attempt}, time
	}
	const hitRadius = 3 // pixels
	least := math.Inf(1)
	for _, row := range c.rows() {
		if at.Y < row.top || at.Y >= row.bottom {
			continue
		}
		for _, i := range c.r.Between(row.Attempts, c.x.Value(at.X-hitRadius), c.x.Value(at.X+hitRadius)) {
			a := &c.r.Trace.Attempts[i]
			if distance := max(0, a.Start-time, time-a.End); distance < least {
				picked, least = report.Event{Kind: report.AttemptEvent, Index: i}, distance
			}
		}
	}
	return picked, time
}
