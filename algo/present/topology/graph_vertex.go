package topology

import "localitylab/algo/present/plot"

var compactFont = plot.Font{Size: 12}

func (v *vertex) radius() float64 {
	if v.Thing == Task {
		return min(14, v.box.H/2)
	}
	return 2
}

// seen returns a vertex's box in pixels. A task stays large enough to show its phase from any distance.
func (v *vertex) seen(c Camera) plot.Box {
	const least = 5 // pixels
	b := c.Box(v.box)
	if v.Thing != Task {
		return b
	}
	middle := Centre(b)
	b.W, b.H = max(b.W, least), max(b.H, least)
	b.X, b.Y = middle.X-b.W/2, middle.Y-b.H/2
	return b
}

// ring marks a task of the critical path.
func (v *vertex) ring(s *Scene) {
	gap := max(3*s.camera.Zoom, 1.5)
	s.Rect(grown(v.seen(s.camera), gap), plot.Style{
		Stroke: CriticalColour, Width: min(2, 1+s.camera.Zoom), Radius: v.radius()*s.camera.Zoom + gap,
	})
}

func (g *Graph) vertexStyle(v *vertex, phase Phase, c Camera) plot.Style {
	style := phase.Style()
	if v.Thing == Object && (phase == Unknown || phase == Done) {
		style = plot.Style{Fill: plot.Raised, Stroke: g.colour(v), Width: 1.5}
		if g.compact && !g.whole {
			style.Fill, style.Width = plot.Border, 1
		}
	}
	switch {
	case c.Legible(), g.flat && v.box.H*c.Zoom >= plot.LeastFontSize:
	case g.flat:
		style = plot.Style{Fill: style.Stroke}
	case phase == Blocked: // dots would be noise
		style.Stroke, style.Dash = plot.Border, plot.Solid
	default:
		style.Width = 1
	}
	style.Radius = v.radius() * c.Zoom
	return style
}

func (g *Graph) drawVertex(s *Scene, v *vertex, phase Phase) {
	const lineHeight = 14
	s.Rect(v.seen(s.camera), g.vertexStyle(v, phase, s.camera))
	name, small, note := nameFont, noteFont, v.note
	switch phase {
	case Blocked:
		name.Colour = plot.Muted
	case Computing:
		name.Colour, small.Colour = plot.Surface, plot.Surface
	case Lost:
		note, small.Colour = phase.String(), plot.Danger
	default:
	}
	switch {
	case !g.compact && s.holdsText(lineHeight):
		fitted := truncateMiddle(s.font(name), v.Name, v.box.W-4)
		s.needs(v.Name, s.label(plot.Box{X: v.box.X, Y: v.box.Y + 3, W: v.box.W, H: 18}, fitted, name))
		s.needs(note, s.note(plot.Box{X: v.box.X, Y: v.box.Y + 20, W: v.box.W, H: lineHeight}, small, note))
	case v.box.H >= compactHeight:
		font := plot.Font{Size: compactFont.Size, Colour: name.Colour}
		s.needs(v.Name, s.label(v.box, truncateMiddle(s.font(font), v.Name, v.box.W-2), font))
		if !g.compact {
			s.needs(note, "")
		}
	}
	s.spot(v.Ref, v.box, v.radius())
}

// truncateMiddle keeps both ends of a name: a workflow's tasks have their program first and their number last.
// With little room it keeps only the start.
func truncateMiddle(f plot.Font, name string, width float64) string {
	const kept, fewEms = 3, 6 // characters at the end; the width below which they are not worth their room
	letters := []rune(name)
	if f.Width(name) <= width || len(letters) <= kept || width < fewEms*f.Size {
		return f.Fit(name, width)
	}
	end := string(letters[len(letters)-kept:])
	return f.Fit(name, width-f.Width(end)) + end
}
