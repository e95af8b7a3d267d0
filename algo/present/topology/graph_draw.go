package topology

import (
	"slices"

	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

// CriticalColour marks the critical path.
const CriticalColour = plot.Ink

// Draw draws what a camera sees, at a moment of a run unless progress is nil. The lines of what is selected or
// hovered stand out.
func (g *Graph) Draw(c Camera, progress *Progress, look Look) *Scene {
	s := newScene("Tasks and the objects that they read and make", c, look, g.whole)
	if len(g.tasks)+len(g.objects) == 0 {
		return s
	}
	critical := g.criticalPath(progress)
	for _, frame := range g.frames {
		s.rect(frame.box, plot.Style{Fill: plot.Raised, Stroke: plot.Border, Radius: groupRadius})
	}
	g.drawEdges(s, critical)
	g.nameStages(s)
	for _, v := range slices.Concat(g.tasks, g.objects) {
		if c.sees(v.box) {
			g.drawVertex(s, v, progress.Of(v.Ref))
		}
	}
	for _, task := range g.tasks {
		if critical[task.Ref] {
			task.ring(s)
		}
	}
	if g.flat {
		g.captions(s)
	}
	return s
}

// nameStages leaves out a name that would run into an earlier one.
func (g *Graph) nameStages(s *Scene) {
	font := plot.Font{Size: max(12*s.camera.Zoom, plot.LeastFontSize), Bold: true, Colour: plot.Muted}
	var taken []plot.Box
	for _, frame := range g.frames {
		b := s.camera.Box(frame.box)
		name := font.Fit(frame.Name, b.W+vertexHeight)
		room := plot.Box{X: b.X, Y: b.Y, W: font.Width(name) + 2, H: font.Size}
		if slices.ContainsFunc(taken, func(other plot.Box) bool { return overlap(room, other) }) {
			s.needs(frame.Name, "")
			continue
		}
		s.Text(b.X+2, b.Y-0.75*font.Size, s.needs(frame.Name, name), font)
		taken = append(taken, room)
	}
}

// criticalPath returns the tasks of the critical path, and the edges by which each waited for the one before.
func (g *Graph) criticalPath(progress *Progress) map[Ref]bool {
	if progress == nil {
		return nil
	}
	type step struct{ from, to string }
	critical, steps := map[Ref]bool{}, map[step]bool{}
	for i, name := range progress.Critical {
		critical[Ref{Thing: Task, Name: name}] = true
		if i > 0 {
			steps[step{progress.Critical[i-1], name}] = true
		}
	}
	makers, stages := map[string]string{}, map[string]string{}
	for _, e := range g.edges {
		if e.Thing == Making {
			makers[e.Name] = e.On
		}
	}
	for _, task := range g.tasks {
		if task.frame != nil {
			stages[task.Name] = task.frame.Name
		}
	}
	for s := range steps {
		critical[Ref{Thing: Following, Name: s.from, On: s.to}] = true
		critical[Ref{Thing: Shuffle, Name: stages[s.from], On: stages[s.to]}] = true
	}
	for _, e := range g.edges {
		if e.Thing == Reading && steps[step{makers[e.Name], e.On}] {
			critical[e.Ref], critical[Ref{Thing: Making, Name: e.Name, On: makers[e.Name]}] = true, true
		}
	}
	return critical
}

func (g *Graph) drawEdges(s *Scene, critical map[Ref]bool) {
	isHighlighted := func(r Ref) bool { return s.look.selected(r) || s.look.Hover == r }
	var onTop []func()
	for _, e := range g.edges {
		if len(e.route) == 2 && !s.camera.sees(grown(Between(e.route[0], e.route[1]), 1)) {
			continue
		}
		line := curve{e.Ref, s.pixels(g.path(e.route))}
		s.curves = append(s.curves, line)
		style := g.edgeStyle(e, s.camera)
		switch {
		case isHighlighted(e.from.Ref) || isHighlighted(e.to.Ref) || isHighlighted(e.Ref):
			style.Stroke = plot.Accent
		case critical[e.Ref]:
			style.Stroke = CriticalColour
		default:
			g.arrow(s, style, line.points)
			continue
		}
		style.Width, style.Fade = max(style.Width, 2.5), 0
		onTop = append(onTop, func() { g.arrow(s, style, line.points) })
	}
	for _, draw := range onTop {
		draw()
	}
}

func (g *Graph) edgeStyle(e *edge, c Camera) plot.Style {
	style := plot.Style{Stroke: g.colour(e.from), Width: min(1.5, 0.5+2*c.Zoom), Fade: 0.35}
	if g.compact {
		style.Width, style.Fade = min(1, 0.4+c.Zoom), 0.5
	}
	switch e.Thing {
	case Following:
		style.Dash = plot.Dashed
	case Shuffle:
		style.Width, style.Fade = max(4*c.Zoom, 2), 0
	default:
	}
	return style
}

// arrow draws a line of pixels, and its head where there is room for one.
func (g *Graph) arrow(s *Scene, style plot.Style, points []plot.Point) {
	if !s.camera.Legible() || len(g.edges) > fewEdges {
		s.Line(style, points...)
		return
	}
	tip, size := points[len(points)-1], 3*s.camera.Zoom+1.6*style.Width
	along, across := g.turned(tip.X, tip.Y)
	s.Line(style, append(slices.Clone(points[:len(points)-1]), g.point(along, across-size/2))...)
	s.Polygon(plot.Style{Fill: style.Stroke}, tip, g.point(along-0.6*size, across-size),
		g.point(along+0.6*size, across-size))
}

// colour distinguishes the groups of a flat workload that share data.
func (g *Graph) colour(v *vertex) plot.Colour {
	if v.readers < 2 || !g.flat {
		return plot.Neutral
	}
	return plot.SeriesColour(v.group)
}

// fewEdges is the most that are curved and have heads; past it, those cost more to paint than they help.
const fewEdges = 600

// path follows a route with an S between each two layers, or with straight lines when there are many.
func (g *Graph) path(route []plot.Point) []plot.Point {
	const steps = 12
	if len(g.edges) > fewEdges {
		return route
	}
	var points []plot.Point
	for pair := range slices.Chunk(route, 2) {
		from, to := pair[0], pair[1]
		for i := range steps + 1 {
			t := float64(i) / steps
			// A cubic Bézier curve that leaves and arrives at right angles to the layers.
			x, y := g.turned(t*t*(3-2*t), t*(1.5-1.5*t+t*t))
			points = append(points, plot.Point{X: from.X + (to.X-from.X)*x, Y: from.Y + (to.Y-from.Y)*y})
		}
	}
	return points
}

// captions name the two layers of a flat workload, at the same size at any zoom.
func (g *Graph) captions(s *Scene) {
	const margin = 11
	font := plot.Font{Size: 12, Colour: plot.Muted, Anchor: plot.Middle}
	b := s.camera.Box(plot.Box{W: g.bounds.W, H: g.bounds.H - 2*captionRoom})
	objects, tasks := plot.Point{X: Centre(b).X, Y: b.Y - margin}, plot.Point{X: Centre(b).X, Y: b.Y + b.H + margin}
	other := font
	if g.upright {
		objects.X, tasks = b.X, plot.Point{X: b.X + b.W, Y: objects.Y}
		font.Anchor, other.Anchor = plot.Start, plot.End
	}
	s.Text(objects.X, objects.Y, units.Plural(len(g.objects), "object"), font)
	s.Text(tasks.X, tasks.Y, units.Plural(len(g.tasks), "task"), other)
}
