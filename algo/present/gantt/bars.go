package gantt

import (
	"localitylab/algo/analysis/explain"
	"localitylab/algo/analysis/replay"
	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/report"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

// markerRoom is the width, in pixels, that a locality's marker takes at the start of a bar.
const markerRoom = 12

var barFont = plot.Font{Size: plot.LeastFontSize}

func (c *Chart) drawBars(p *plot.Picture, rows []row) {
	c.drawOutages(p, rows)
	gap := min(2, max(0.5, (c.laneHeight()-barFont.Size)/4))
	for _, row := range rows {
		if row.bottom-row.top <= 2*gap {
			continue
		}
		for _, i := range c.r.Between(row.Attempts, c.Time.From, c.Time.To) {
			a := &c.r.Trace.Attempts[i]
			if !c.drawBar(p, i, c.box(a.Start, a.End, row.top+gap, row.bottom-gap), c.r.Model.Tasks[a.Task].Name) {
				c.omit(p, i)
			}
		}
	}
}

// drawOutages shades the periods in which hosts are down, as one block where they went down together.
func (c *Chart) drawOutages(p *plot.Picture, rows []row) {
	c.drawAbsences(p, rows)
	nodes := c.r.Model.Nodes
	lowestFailing := func(r row) model.NodeID {
		n := model.NodeID(model.None)
		for _, o := range c.r.Outages(r.Host) {
			if n == model.None || nodes[o.Node].Depth > nodes[n].Depth {
				n = o.Node
			}
		}
		return n
	}
	font := plot.Font{Size: 11, Colour: plot.Danger, Anchor: plot.Middle, Bold: true}
	spans(rows, lowestFailing, func(n model.NodeID, top, bottom float64) {
		if n == model.None {
			return
		}
		for _, o := range c.r.Outages(n) {
			b, text := c.box(o.At, o.Until, top, bottom), c.names.Short(nodes[o.Node].Name)+" is down"
			if b.W <= 0 {
				continue
			}
			p.Rect(b, outageStyle)
			p.Target(b, "", nodes[o.Node].Name+" is down from "+units.FormatSeconds(o.At))
			if b.H >= font.Size && b.W >= font.Width(text) {
				p.Text(b.X+b.W/2, b.Y+b.H/2, text, font)
			} else if c.whole {
				p.Omit("Down", nodes[o.Node].Name+" from "+units.FormatSeconds(o.At))
			}
		}
	})
}

// drawAbsences shades the time before a host joins, and after it leaves.
func (c *Chart) drawAbsences(p *plot.Picture, rows []row) {
	spans(rows, func(r row) model.NodeID { return r.Host }, func(n model.NodeID, top, bottom float64) {
		host := &c.r.Model.Nodes[n]
		shade := func(from, to float64, text string) {
			if b := c.box(from, to, top, bottom); from < to && b.W > 0 {
				p.Rect(b, absenceStyle)
				p.Target(b, "", host.Name+text)
			}
		}
		if host.Joins > 0 {
			shade(0, host.Joins, " joins at "+units.FormatSeconds(host.Joins))
		}
		if host.Leaves > 0 {
			shade(host.Leaves, c.Time.To, " leaves at "+units.FormatSeconds(host.Leaves))
		}
	})
}

// drawBar reports whether the bar has its name.
func (c *Chart) drawBar(p *plot.Picture, attempt int32, whole plot.Box, name string) bool {
	a := &c.r.Trace.Attempts[attempt]
	if whole.W > 3 { // leave a gap between attempts
		whole.X, whole.W = whole.X+0.75, whole.W-1.5
	}
	whole.W = max(whole.W, 1)
	p.Target(whole, "attempt", c.tip(attempt))

	colour := colourOf(a.Locality)
	if a.Outcome != trace.Done {
		p.Rect(whole, wasteStyles[a.Outcome])
		return c.drawName(p, name, colour, whole, plot.Box{})
	}
	fetching, computing := whole, whole
	fetching.W = c.fetchWidth(a, whole)
	computing.X, computing.W = whole.X+fetching.W, whole.W-fetching.W
	switch {
	case fetching.W == 0:
	case fetching.W < plot.HatchTile/2: // too narrow to show a hatch, which is slow to draw
		p.Rect(fetching, plot.Style{Fill: plot.Border})
	default:
		p.Rect(fetching, fetchStyle(colour))
	}
	if computing.W > 0 {
		p.Rect(computing, plot.Style{Fill: colour})
	}
	return c.drawName(p, name, colour, whole, computing)
}

// drawName writes a task's name, after its locality's marker, on the computing part of its bar. If that
// is too short, they go on a patch at the bar's start. A bar that is too low has the marker alone.
func (c *Chart) drawName(p *plot.Picture, name string, colour plot.Colour, whole, on plot.Box) bool {
	const leastCut = 60 // pixels; in less, a name that is cut tells nothing
	font, marker, indent := barFont, colour.LocalityMarker(), 3.0
	font.Colour = colour.OnLocality()
	if marker != plot.NoMarker {
		indent = markerRoom
	}
	need, named, ink := indent+font.Width(name)+2, whole.H >= font.Size, font.Colour
	if named && need > on.W && need+10 <= whole.W {
		height := min(whole.H-2, 13)
		on = plot.Box{X: whole.X + 2, Y: whole.Y + (whole.H-height)/2, W: need, H: height}
		p.Rect(on, plot.Style{Fill: plot.Surface, Radius: 2})
		font.Colour, ink = plot.Ink, colour
	}
	middle := on.Y + on.H/2
	if on.W >= markerRoom-2 && on.H >= minBarHeight {
		p.Marker(marker, on.X+markerRoom/2, middle, min(2.7, on.H/3.2), ink)
	}
	named = named && (need <= on.W || on.W > leastCut && !c.whole)
	if named {
		p.Text(on.X+indent, middle, font.Fit(name, on.W-indent), font)
	}
	return named
}

func (c *Chart) tip(attempt int32) string {
	a := &c.r.Trace.Attempts[attempt]
	tip := explain.Title(c.r, report.Event{Kind: report.AttemptEvent, Index: attempt}) + ", " +
		c.localityLabel(a.Locality) +
		"\n" + units.FormatSeconds(a.Start) + " to " + units.FormatSeconds(a.End)
	if fetched := replay.FetchEnd(a) - a.Start; fetched > 0 {
		tip += ", fetching for " + units.FormatSeconds(fetched)
	}
	if a.Outcome != trace.Done {
		tip += "\n" + a.Outcome.String()
	}
	if c.onPath(attempt) {
		tip += "\non the critical path"
	}
	return tip
}
