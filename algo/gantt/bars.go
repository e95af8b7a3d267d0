package gantt

import (
	"localitylab/algo/explain"
	"localitylab/algo/model"
	"localitylab/algo/plot"
	"localitylab/algo/replay"
	"localitylab/algo/report"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

const (
	thinnestBar = 4   // pixels
	mostBars    = 400 // the page draws this many, with their labels, within a frame
	labelledBar = 12  // pixels of lane
	tint        = 0.62
)

// roomForBars reports whether each attempt in view can be a shape of its own.
func (c *Chart) roomForBars(rows []row) bool {
	if c.laneHeight() < thinnestBar {
		return false
	}
	count := 0
	for _, row := range rows {
		count += len(c.r.Between(row.Attempts, c.Time.From, c.Time.To))
	}
	return count <= mostBars
}

// Colour returns the colour of a level of locality.
func Colour(l model.Locality) plot.Colour { return plot.NodeLocal + plot.Colour(l) }

func marker(l model.Locality) plot.Marker {
	return [...]plot.Marker{plot.Disc, plot.Square, plot.Triangle, plot.Diamond, plot.NoMarker}[l]
}

var (
	outageStyle = plot.Style{Fill: plot.DangerSoft, Hatch: plot.Crossed}
	// wasteStyles is by outcome.
	wasteStyles = [...]plot.Style{
		trace.Killed: {Stroke: plot.Neutral, Hatch: plot.Falling, Dash: plot.Dotted},
		trace.Failed: {Stroke: plot.Danger, Hatch: plot.Crossed},
		trace.Lost:   {Stroke: plot.Danger, Hatch: plot.Upright},
	}
)

func fetchStyle(colour plot.Colour) plot.Style { return plot.Style{Stroke: colour, Hatch: plot.Rising} }

func (c *Chart) drawBars(p *plot.Picture, rows []row) []plot.Key {
	spans(rows, func(r row) model.NodeID { return r.Host }, func(h model.NodeID, top, bottom float64) {
		for _, o := range c.r.Outages(h) {
			if b := c.box(o.At, o.Until, top, bottom); b.W > 0 {
				p.Rect(b, outageStyle)
				p.Target(b, "", c.r.Model.Nodes[o.Node].Name+" is down from "+units.FormatSeconds(o.At))
			}
		}
	})
	gap := min(2, c.laneHeight()/8)
	for _, row := range rows {
		if row.bottom-row.top <= 2*gap {
			continue
		}
		for _, i := range c.r.Between(row.Attempts, c.Time.From, c.Time.To) {
			c.drawBar(p, i, row.top+gap, row.bottom-gap)
		}
	}

	var keys []plot.Key
	for _, l := range c.localities() {
		key := plot.Key{Label: localityLabel(l), Style: plot.Style{Fill: Colour(l)}, Marker: marker(l)}
		if c.laneHeight() >= labelledBar {
			key.Style = plot.Style{Fill: Colour(l), Stroke: Colour(l), Fade: tint}
		}
		keys = append(keys, key)
	}
	keys = append(keys, plot.Key{Label: "fetching", Style: fetchStyle(plot.Muted)})
	return append(keys, c.mishaps(func(o trace.Outcome) plot.Style { return wasteStyles[o] }, outageStyle)...)
}

func (c *Chart) drawBar(p *plot.Picture, attempt int32, top, bottom float64) {
	a := &c.r.Trace.Attempts[attempt]
	whole := c.box(a.Start, a.End, top, bottom)
	if whole.W > 3 { // leave a gap between attempts
		whole.X, whole.W = whole.X+0.75, whole.W-1.5
	}
	whole.W = max(whole.W, 1)
	p.Target(whole, "attempt", c.tip(attempt))

	colour, roomy := Colour(a.Locality), c.laneHeight() >= labelledBar
	computing := whole
	if ready := c.x.Pixel(replay.FetchEnd(a)); a.Ready != a.Start && ready > whole.X {
		fetching := whole
		fetching.W = min(whole.W, ready-whole.X)
		computing.X, computing.W = whole.X+fetching.W, whole.W-fetching.W
		switch {
		case a.Outcome != trace.Done:
		case fetching.W < plot.HatchTile/2: // too narrow to show a hatch, which is slow to draw
			p.Rect(fetching, plot.Style{Fill: plot.Border})
		default:
			p.Rect(fetching, fetchStyle(colour))
		}
	}
	switch {
	case a.Outcome != trace.Done:
		computing = whole
		p.Rect(whole, wasteStyles[a.Outcome])
	case computing.W <= 0:
	case roomy:
		p.Rect(computing, plot.Style{Fill: colour, Fade: tint})
		p.Rect(computing, plot.Style{Stroke: colour})
	default:
		p.Rect(computing, plot.Style{Fill: colour})
		if computing.W >= 10 && computing.H >= 4 {
			p.Marker(marker(a.Locality), computing.X+5, computing.Y+computing.H/2, min(2.3, computing.H/3.2), plot.Surface)
		}
	}
	if whole.H >= labelledBar*0.75 && roomy {
		c.drawName(p, a, whole, computing)
	}
}

// drawName writes a task's name, after its locality's marker, on the computing part of its bar. If that
// is hatched or too short, they go on a plain patch at the bar's start.
func (c *Chart) drawName(p *plot.Picture, a *trace.Attempt, whole, computing plot.Box) {
	font := plot.Font{Size: min(11, whole.H)}
	name, indent := c.r.Model.Tasks[a.Task].Name, 3.0
	if marker(a.Locality) != plot.NoMarker {
		indent = 13
	}
	need, on := indent+font.Width(name)+2, computing
	if patched := a.Outcome != trace.Done || need > computing.W; patched && need+10 <= whole.W {
		height := min(whole.H-2, 13)
		on = plot.Box{X: whole.X + 2, Y: whole.Y + (whole.H-height)/2, W: need, H: height}
		p.Rect(on, plot.Style{Fill: plot.Surface, Radius: 2})
	} else if a.Outcome != trace.Done {
		return
	}
	middle := on.Y + on.H/2
	if on.W >= 11 {
		p.Marker(marker(a.Locality), on.X+6.5, middle, 2.7, Colour(a.Locality))
	}
	if need <= on.W || on.W > 60 {
		p.Text(on.X+indent, middle, font.Fit(name, on.W-indent), font)
	}
}

func (c *Chart) tip(attempt int32) string {
	a := &c.r.Trace.Attempts[attempt]
	tip := explain.Title(c.r, report.Event{Kind: report.AttemptEvent, Index: attempt}) + ", " + localityLabel(a.Locality) +
		"\n" + units.FormatSeconds(a.Start) + " to " + units.FormatSeconds(a.End)
	if fetched := replay.FetchEnd(a) - a.Start; fetched > 0 {
		tip += ", fetching for " + units.FormatSeconds(fetched)
	}
	if a.Outcome != trace.Done {
		tip += "\n" + a.Outcome.String()
	}
	return tip
}

func localityLabel(l model.Locality) string {
	if l == model.NoInput {
		return "reduce or no input"
	}
	return explain.Locality(l)
}

// localities lists the levels that the run has. The legend is the same for every window.
func (c *Chart) localities() []model.Locality {
	counts := c.run.Locality
	var levels []model.Locality
	for l, n := range []int{counts.Node, counts.Rack, counts.Site, counts.Remote, c.run.Reduces + c.run.NoInput} {
		if n > 0 {
			levels = append(levels, model.Locality(l))
		}
	}
	return levels
}

// mishaps returns the keys of the outcomes and the outages that the run has.
func (c *Chart) mishaps(style func(trace.Outcome) plot.Style, outage plot.Style) []plot.Key {
	var keys []plot.Key
	counts := c.run.Outcomes
	for o, n := range []int{trace.Killed: counts.Killed, trace.Failed: counts.Failed, trace.Lost: counts.Lost} {
		if n > 0 {
			keys = append(keys, plot.Key{Label: trace.Outcome(o).String(), Style: style(trace.Outcome(o))})
		}
	}
	if len(c.r.Model.Failures) > 0 {
		keys = append(keys, plot.Key{Label: "down", Style: outage})
	}
	return keys
}
