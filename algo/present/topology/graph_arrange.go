package topology

import (
	"cmp"
	"math"
	"slices"

	"localitylab/algo/present/plot"
	"localitylab/algo/scenario"
)

const (
	vertexHeight  = 38
	compactHeight = 24
	markSize      = 11 // of an object without its name
	vertexGap     = 10
	compactGap    = 6
	bendSize      = 8
	framePadding  = 8
	captionRoom   = 22
	handDrawn     = 12 // vertices of one kind: about what a person draws by hand
)

// NewGraph lays out a scenario's lists, in rows or in columns, whichever suits the window.
func NewGraph(s *scenario.Scenario, o Options) *Graph {
	const worthTurning = 1.2 // times the zoom; less would turn the picture too often while it is drawn
	upright := o.Height > 0.8*o.Width
	g := connect(s).layOut(upright, o)
	if g.flat {
		return g
	}
	zoom := func(g *Graph) float64 { return min(fitZoom(g.bounds.W, g.bounds.H, o.Width, o.Height), 1) }
	if turned := connect(s).layOut(!upright, o); zoom(turned) > worthTurning*zoom(g) {
		return turned
	}
	return g
}

// arrangement is a Graph being laid out. Positions are along a layer, or across the layers.
type arrangement struct {
	*Graph
	layers layers
	ports  map[*vertex]port
	trunks map[*vertex][]port // by source: the bends that its long edges share
	// Across the layers: where each begins, and how thick it is.
	starts, thickness []float64
}

// layOut keeps the order of a small flat workload, so that nothing jumps while it is drawn by hand. In any other,
// what is connected stands together.
func (g *Graph) layOut(upright bool, o Options) *Graph {
	const leastLength = 260
	g.upright, g.whole = upright, o.whole
	g.compact = !g.flat && (len(g.tasks) > handDrawn || len(g.objects) > 2*handDrawn)
	a := &arrangement{
		Graph: g, layers: make(layers, g.layerCount), thickness: make([]float64, g.layerCount),
		ports: map[*vertex]port{}, trunks: map[*vertex][]port{},
	}
	sorted := !g.flat || max(len(g.tasks), len(g.objects)) > handDrawn
	g.numberGroups()
	g.measure()
	a.addBlocks(sorted)
	a.addTies()
	length := float64(leastLength)
	for _, layer := range a.layers {
		length = max(length, lengthOf(layer))
	}
	for _, layer := range a.layers {
		spread(layer, length)
	}
	if sorted {
		a.layers.untangle(length)
	}
	from, to := 0.0, length
	if !g.flat {
		a.layers.straighten()
		from, to = a.extent()
	}
	a.separate(from, to, o)
	a.place()
	return g
}

// measure sizes the tasks and the objects, alike within a layer.
func (g *Graph) measure() {
	const narrowest, widest, widestCompact = 56, 130, 96
	const widening = 1.3 // a large graph is fitted at a low zoom, where names do not shrink with their boxes
	vertices := slices.Concat(g.tasks, g.objects)
	widths := make([]float64, g.layerCount)
	for _, v := range vertices {
		width := max(narrowest, upTo(nameFont.Width(v.Name)+14, widest, g.whole), chipFont.Width(v.note)+8)
		if g.compact {
			width = upTo(widening*compactFont.Width(v.Name)+12, widestCompact, g.whole)
		}
		if g.whole && v.frame != nil {
			width = max(width, nameFont.Width(v.frame.Name))
		}
		widths[v.layer] = max(widths[v.layer], width)
	}
	for _, v := range vertices {
		switch {
		case !g.compact:
			v.box = plot.Box{W: widths[v.layer], H: vertexHeight}
		case v.Thing == Task || g.whole:
			v.box = plot.Box{W: widths[v.layer], H: compactHeight}
		default:
			v.box = plot.Box{W: markSize, H: markSize}
		}
	}
}

// turned converts between (along, across) and (x, y), either way.
func (g *Graph) turned(a, b float64) (float64, float64) {
	if g.upright {
		return b, a
	}
	return a, b
}

func (a *arrangement) addBlocks(grouped bool) {
	vertices := slices.Concat(a.tasks, a.objects)
	if grouped {
		slices.SortStableFunc(vertices, func(v, w *vertex) int { return cmp.Compare(v.group, w.group) })
	}
	for _, v := range vertices {
		_, across := a.turned(v.box.W, v.box.H)
		switch {
		case v.frame == nil:
			a.addBlock(v, []*vertex{v}, 0)
		case v == v.frame.members[0]:
			along, _ := a.turned(0, captionRoom) // for the stage's name, which is always on top
			a.addBlock(v.frame, v.frame.members, framePadding+along)
			across += 2 * framePadding
		}
		a.thickness[v.layer] = max(a.thickness[v.layer], across)
	}
}

// addBlock makes a block for a vertex, with some members side by side and a margin at either end.
func (a *arrangement) addBlock(v *vertex, members []*vertex, margin float64) {
	step, _ := a.turned(members[0].box.W, members[0].box.H)
	if a.compact {
		step += compactGap
	} else {
		step += vertexGap
	}
	count := float64(len(members))
	b := &block{size: count*step + 2*margin}
	a.ports[v] = port{block: b}
	for i, member := range members {
		a.ports[member] = port{b, (float64(i) - (count-1)/2) * step}
	}
	a.layers[v.layer] = append(a.layers[v.layer], b)
}

// addTies ties the ends of each edge, through a bend in each layer between them.
func (a *arrangement) addTies() {
	for _, e := range a.edges {
		span := e.to.layer - e.from.layer
		if span < 1 { // in a cycle, which the run reports
			continue
		}
		trunk := a.trunks[e.from]
		if trunk == nil {
			trunk = []port{a.ports[e.from]}
		}
		for len(trunk) < span {
			bend, layer := port{block: &block{size: bendSize}}, e.from.layer+len(trunk)
			a.layers[layer] = append(a.layers[layer], bend.block)
			join(trunk[len(trunk)-1], bend)
			trunk = append(trunk, bend)
		}
		a.trunks[e.from] = trunk
		join(trunk[span-1], a.ports[e.to])
	}
}

// extent returns how far the blocks reach along the layers.
func (a *arrangement) extent() (from, to float64) {
	from, to = math.Inf(1), math.Inf(-1)
	for _, b := range slices.Concat(a.layers...) {
		from, to = min(from, b.centre-b.size/2), max(to, b.centre+b.size/2)
	}
	return from, to
}

// separate leaves as wide a gap between the layers as the window allows, and sets the bounds.
func (a *arrangement) separate(from, to float64, o Options) {
	const flatGap, leastGap, stageGap, leastCompactGap = 100, 32, 48, 22
	along, across := a.turned(o.Width, o.Height)
	proportion, gap := across/along, float64(leastGap)
	switch {
	case a.flat:
		proportion, gap = min(proportion, 1), flatGap
	case len(a.frames) > 0:
		gap = stageGap
	case a.compact:
		gap = leastCompactGap
	}
	spare := (to-from)*proportion*0.9 - 2*captionRoom
	for _, thickness := range a.thickness {
		spare -= thickness
	}
	gap = max(gap, spare/float64(max(a.layerCount-1, 1)))
	at := 0.0
	for _, thickness := range a.thickness {
		a.starts = append(a.starts, at)
		at += thickness + gap
	}
	a.bounds.X, a.bounds.Y = a.turned(from, 0)
	a.bounds.W, a.bounds.H = a.turned(to-from, at-gap)
	a.bounds.Y -= captionRoom
	a.bounds.H += 2 * captionRoom
}

// place turns the positions into boxes and routes.
func (a *arrangement) place() {
	for _, v := range slices.Concat(a.tasks, a.objects) {
		x, y := a.turned(a.ports[v].position(), a.starts[v.layer]+a.thickness[v.layer]/2)
		v.box.X, v.box.Y = x-v.box.W/2, y-v.box.H/2
	}
	for _, frame := range a.frames {
		first, last := frame.members[0].box, frame.members[len(frame.members)-1].box
		corner := plot.Point{X: last.X + last.W, Y: last.Y + last.H}
		frame.box = grown(Between(plot.Point{X: first.X, Y: first.Y}, corner), framePadding)
	}
	for _, e := range a.edges {
		e.route = []plot.Point{a.side(e.from.box, 1)}
		for layer := e.from.layer + 1; layer < e.to.layer; layer++ {
			along := a.trunks[e.from][layer-e.from.layer].position()
			start := a.starts[layer]
			e.route = append(e.route, a.point(along, start), a.point(along, start+a.thickness[layer]))
		}
		e.route = append(e.route, a.side(e.to.box, -1))
	}
}

func (g *Graph) point(along, across float64) plot.Point {
	x, y := g.turned(along, across)
	return plot.Point{X: x, Y: y}
}

// side returns the middle of the side of a box that faces the next layer, or for way -1 the one before.
func (g *Graph) side(b plot.Box, way float64) plot.Point {
	along, across := g.turned(Centre(b).X, Centre(b).Y)
	_, thickness := g.turned(b.W, b.H)
	return g.point(along, across+way*thickness/2)
}
