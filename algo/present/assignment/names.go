package assignment

import "localitylab/algo/present/plot"

// turnedStep is the least width, in pixels, of a column that has its name turned.
const turnedStep = 12

// nameRow writes names under columns: level if they fit, or else turned.
type nameRow struct {
	font   plot.Font
	drop   float64 // from the foot of a column to its name
	height float64 // 0 if there is no room for names
}

func newNameRow(longest string, step float64) nameRow {
	font := plot.Font{Size: 11, Anchor: plot.Middle, Colour: plot.Muted}
	switch length := font.Width(longest); {
	case length < step:
		return nameRow{font: font, drop: 11, height: 18}
	case step >= turnedStep:
		font.Anchor, font.Turned = plot.End, true
		return nameRow{font: font, drop: 4, height: length + 6}
	}
	return nameRow{}
}

func (r nameRow) draw(p *plot.Picture, x, foot float64, name string) {
	if r.height > 0 {
		p.Text(x, foot+r.drop, name, r.font)
	}
}
