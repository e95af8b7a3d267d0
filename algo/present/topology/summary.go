package topology

import (
	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

// summary stands for the hosts that are folded into a node. Its text keeps its size at any zoom.
func (d *drawing) summary(id model.NodeID, world plot.Box, title string) {
	const inset, lineHeight = 4, 13
	a, b := d.activity(id), d.camera.Box(world)
	hosts, slots := d.foldedCounts(id)
	style := plot.Style{Fill: plot.Raised, Stroke: plot.Border, Radius: min(4, b.H/10)}
	switch {
	case a.Failed:
		style.Fill, style.Stroke, style.Hatch = plot.DangerSoft, plot.Danger, plot.Crossed
	case a.Marked:
		style.Fill = plot.AccentSoft
	}
	d.Rect(b, style)

	inner := grown(b, -min(inset, b.H/8))
	bar := plot.Box{X: inner.X, W: inner.W, H: min(inner.H/3, 10)}
	if spare := inner.H - plot.LeastFontSize; title != "" && spare >= 1 {
		bar.H = min(bar.H, spare) // the name comes first
	}
	bar.Y = inner.Y + inner.H - bar.H
	d.Rect(bar, plot.Style{Fill: plot.Grid})
	d.drawTally(bar, a.Busy, slots)

	y := inner.Y + lineHeight/2
	write := func(text string, f plot.Font) {
		if text != "" && y+lineHeight/3 <= bar.Y && f.Width(text) <= inner.W {
			d.Text(inner.X, y, text, f)
			y += lineHeight
		} else {
			d.needs(text, "")
		}
	}
	bold, plain := plot.Font{Size: plot.LeastFontSize, Bold: true}, noteFont
	write(d.needs(title, d.names.Fit(bold, title, inner.W)), bold)
	if a.HostsDown > 0 {
		write(units.FormatCount(a.HostsDown)+" down", plot.Font{Size: plot.LeastFontSize, Colour: plot.Danger})
	}
	write(units.Plural(hosts, "host"), plain)
	write(units.FormatPercent(float64(a.Busy.Total())/float64(max(slots, 1)))+" busy", plain)
}

// foldedCounts counts the hosts that are folded into a node, and their slots.
func (d *drawing) foldedCounts(id model.NodeID) (hosts, slots int) {
	c := d.cell(id)
	hosts, slots = len(c.hosts), c.slots
	if d.folded(id, d.detail) {
		for _, rack := range c.groups {
			hosts, slots = hosts+len(d.cells[rack].hosts), slots+d.cells[rack].slots
		}
	}
	return hosts, slots
}
