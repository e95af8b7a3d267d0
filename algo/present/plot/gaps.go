package plot

// BreakLinesAtLabels leaves a gap wherever a line would cross a label: in greyscale, the two are equally black.
// Grid lines are too faint to matter.
func (p *Picture) BreakLinesAtLabels() {
	const margin = 1.5
	var labels []Box
	for i := range p.Shapes {
		if p.Shapes[i].Kind == KindText {
			b := p.Shapes[i].Letters()
			labels = append(labels, Box{X: b.X - margin, Y: b.Y - margin, W: b.W + 2*margin, H: b.H + 2*margin})
		}
	}
	shapes := p.Shapes
	p.Shapes = nil
	for _, s := range shapes {
		if s.Kind == KindLine && s.Stroke != Grid {
			p.lineAround(s.Style, s.Points, labels)
		} else {
			p.Shapes = append(p.Shapes, s)
		}
	}
}

// lineAround adds the parts of a line that are in none of some boxes.
func (p *Picture) lineAround(style Style, points []Point, boxes []Box) {
	for k, b := range boxes {
		start := 0
		for i := 1; i < len(points); i++ {
			in, out, crosses := b.crossing(points[i-1], points[i])
			if !crosses {
				continue
			}
			if in != points[i-1] {
				p.lineAround(style, append(points[start:i:i], in), boxes[k+1:])
			}
			start = i
			if out != points[i] {
				points, start, i = append([]Point{out}, points[i:]...), 0, 1
			}
		}
		points = points[start:]
	}
	if len(points) > 1 {
		p.Line(style, points...)
	}
}

// crossing returns where a segment enters the box and where it leaves it, by the method of Liang and Barsky.
func (b Box) crossing(from, to Point) (in, out Point, crosses bool) {
	enter, leave := 0.0, 1.0
	for _, axis := range [2][3]float64{{to.X - from.X, b.X - from.X, b.W}, {to.Y - from.Y, b.Y - from.Y, b.H}} {
		step, near, far := axis[0], axis[1], axis[1]+axis[2]
		if step != 0 {
			enter, leave = max(enter, min(near/step, far/step)), min(leave, max(near/step, far/step))
		} else if near > 0 || far < 0 {
			return in, out, false
		}
	}
	at := func(share float64) Point {
		return Point{
			X: float64(from.X*(1-share)) + float64(to.X*share),
			Y: float64(from.Y*(1-share)) + float64(to.Y*share),
		}
	}
	return at(enter), at(leave), enter < leave
}
