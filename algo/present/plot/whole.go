package plot

import (
	"math"
	"strings"

	"localitylab/algo/units"
)

// A file has no zoom and no tooltips, so none of its labels may be cut or left out. A picture grows for the labels
// that say what its parts are, and passes the others to Omit. Captioned then lists those beneath it.

// PageProportion is a page's height to a column's width: as tall as a figure can usefully be.
const PageProportion = 2.6

// mostListed is about a page of labels. More would bury the picture, so they are counted instead.
const mostListed = 500

// Omission is a label that a picture has no room for.
type Omission struct {
	Place string // a label that the picture does have, such as a host's name
	Label string
}

// Omit records a label that is not drawn. Give those of one place in their order there.
func (p *Picture) Omit(place, label string) { p.Omitted = append(p.Omitted, Omission{place, label}) }

// omissions words the labels that are not drawn, by place.
func (p *Picture) omissions() string {
	if len(p.Omitted) == 0 {
		return ""
	}
	if len(p.Omitted) > mostListed {
		return units.FormatCount(len(p.Omitted)) + " further labels are too many to list."
	}
	var places []string
	labels := map[string]string{}
	for _, o := range p.Omitted {
		if labels[o.Place] == "" {
			places = append(places, o.Place)
		}
		labels[o.Place] += ", " + o.Label
	}
	for i, place := range places {
		places[i] = place + ": " + strings.TrimPrefix(labels[place], ", ")
	}
	return "Labels that did not fit, in order. " + strings.Join(places, "; ") + "."
}

// Whole lays a drawing out for a file: at a width, or wider if its labels need that.
func Whole(d Drawing, width float64) *Picture {
	p := d.Draw(width)
	if p.LeastWidth > width {
		p = d.Draw(math.Ceil(p.LeastWidth))
	}
	// A label at the edge may reach past it.
	left, top, right, bottom := 0.0, 0.0, p.Width, p.Height
	for i := range p.Shapes {
		if s := &p.Shapes[i]; s.Kind == KindText {
			b := s.Letters()
			left, top = min(left, math.Round(b.X)), min(top, math.Round(b.Y))
			right, bottom = max(right, math.Round(b.X+b.W)), max(bottom, math.Round(b.Y+b.H))
		}
	}
	out := &Picture{Title: p.Title, Width: right - left, Height: bottom - top, Omitted: p.Omitted}
	out.Place(p, -left, -top)
	return out
}

// Letters returns the box of a text's capitals.
func (s *Shape) Letters() Box {
	const capitalHeight = 0.75 // ems
	length, height := s.Font.Width(s.Text), float64(capitalHeight*s.Font.Size)
	back := length * float64(s.Font.Anchor) / 2
	if s.Font.Turned {
		return Box{X: s.X - height/2, Y: s.Y + back - length, W: height, H: length}
	}
	return Box{X: s.X - back, Y: s.Y - height/2, W: length, H: height}
}
