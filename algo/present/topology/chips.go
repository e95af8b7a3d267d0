package topology

import (
	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

// chips sets as many of a node's copies or tasks as fit in some lines, and counts the rest.
// Each is the thing that like is, with its own name.
func (d *drawing) chips(first plot.Box, lines int, like Ref, chips []Chip, total int) {
	const gap, widest = 2, 52
	if !d.holdsText(first.H) { // the gap between lines makes room
		first.Y, first.H = Centre(first).Y-chipLineHeight/2.0, chipLineHeight
	}
	b, end, font := first, first.X+first.W, d.font(chipFont)
	for i := range total {
		rest := "+" + units.FormatCount(total-i)
		if i < len(chips) {
			b.W = upTo(font.Width(chips[i].Name)+5, widest*font.Size/chipFont.Size, d.whole)
		}
		if lines > 1 && b.X+b.W > end {
			b.X, b.Y = first.X, b.Y+chipLineHeight
			lines--
		}
		reserved := font.Width(rest)
		if i == total-1 || lines > 1 {
			reserved = 0
		}
		if i == len(chips) || b.X+b.W+reserved > end {
			d.text(b.X+1, Centre(b).Y+0.5, rest, noteFont)
			d.omitChips(like, chips[i:], total-i)
			return
		}
		like.Name = chips[i].Name
		d.chip(b, like, chips[i])
		b.X += b.W + gap
	}
}

// omitChips records the chips that a count stands for, as far as they are known.
func (d *drawing) omitChips(like Ref, known []Chip, count int) {
	place := "At " + like.On
	if like.Thing == Placement {
		place = "Placed on " + like.On
	}
	for _, c := range known {
		d.omit(place, c.Name)
	}
	if count > len(known) {
		d.omit(place, units.FormatCount(count-len(known))+" more")
	}
}

// chip draws data with square corners and tasks with round ones, as the workload graph does.
func (d *drawing) chip(b plot.Box, r Ref, c Chip) {
	style, font := plot.Style{Fill: plot.Grid, Radius: 2}, chipFont
	if r.Thing == Placement {
		style = plot.Style{Fill: plot.AccentSoft, Stroke: plot.Accent, Radius: chipHeight / 2}
	}
	if r.Thing == Placement && !d.holdsOutline() {
		style.Stroke, style.Radius, font.Colour = 0, chipHeight/4, plot.Accent
	}
	if c.Gained {
		style.Fill, style.Stroke, style.Dash = plot.Surface, plot.Muted, plot.Dotted
	}
	if c.Marked {
		style.Fill, font.Colour = plot.Accent, plot.Surface
	}
	d.rect(b, style)
	d.needs(c.Name, d.label(b, c.Name, font))
	d.spot(r, b, style.Radius)
}

// holdsOutline reports whether a line round a chip is clear of its letters, which do not shrink with it.
func (d *drawing) holdsOutline() bool { return chipHeight*d.camera.Zoom >= plot.LeastFontSize+1 }
