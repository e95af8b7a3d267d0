package topology

import (
	"cmp"
	"math"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

const (
	routerHeight = 28
	// maxIdleCables bounds the cost of a frame. More would be a grey field, in which the busy ones are what tells.
	maxIdleCables = 1200
	// fewCables is how many in sight can all have a label. Of more, only those that are down or pointed at do.
	fewCables = 12
)

var routerFont = plot.Font{Size: 12.5, Bold: true}

func (m *Map) measureRouter(id model.NodeID) {
	const widest, inset = 150, 22
	c := &m.cells[id]
	if len(c.stacked) > 0 {
		m.measure(id, 1)
		return
	}
	c.box.W, c.box.H = upTo(routerFont.Width(m.name(id))+inset, widest, m.forFile), routerHeight
}

func (c *cable) ref(index int) Ref {
	return Ref{Thing: NetworkLink, Name: c.link.Name, Index: index}
}

// hidden reports whether something is inside a summary.
func (d *drawing) hidden(id model.NodeID) bool {
	if id == model.None {
		return false
	}
	parent := d.cells[id].parent
	hasHosts := d.isHost(id) || d.isRouter(id) && len(d.cells[id].stacked) > 0
	return d.folded(parent, d.detail) || d.detail >= Racks && hasHosts
}

// visibleCables lists the cables in sight. Of too many it keeps an even sample, and all that are busy or down.
func (d *drawing) visibleCables() (visible []int) {
	for i := range d.cables {
		c := &d.cables[i]
		enclosed := d.hidden(c.from) && d.hidden(c.to) && d.cells[c.from].parent == d.cells[c.to].parent
		if !enclosed && d.camera.sees(c.box) {
			visible = append(visible, i)
		}
	}
	share := maxIdleCables / float64(max(len(visible), 1))
	return slices.DeleteFunc(visible, func(i int) bool {
		_, draw := math.Modf(float64(i) * math.Phi) // even, and in step with no pattern of the list
		return draw >= share && d.loads[i] == Load{}
	})
}

// drawCables draws the cables in sight, and returns those that may have a label.
func (d *drawing) drawCables() (shown []int) {
	const manyCables = 60 // more are drawn finer, or they would hide what they join
	visible, plain := d.visibleCables(), plot.Style{Stroke: plot.Muted, Width: 1.5, Fade: 0.35}
	if len(visible) > manyCables {
		plain.Width, plain.Fade = 1, 0.7
	}
	for _, i := range visible {
		c, use := &d.cables[i], d.loads[i]
		points, style := c.points, plain
		switch {
		case c.stub && d.isHost(c.from):
			points, style = points[:2], plainWire
		case c.stub:
			points, style = points[1:], plainWire
		default:
			shown = append(shown, i)
		}
		d.load(max(use.Forth, use.Back), points)
		if use.Down {
			style = downWire
		}
		if r := c.ref(i); d.look.selected(r) || d.look.Hover == r {
			d.line(plot.Style{Stroke: plot.Accent, Width: 7, Fade: 0.6}, points...)
		}
		d.line(style, points...)
		d.curves = append(d.curves, curve{Ref: c.ref(i), points: d.pixels(points)})
	}
	return shown
}

// labelCables writes bandwidths and loads where they cover no other label. They keep a size that can be read.
func (d *drawing) labelCables(shown []int) {
	const leastSize, mostLabels = plot.LeastFontSize, 40
	var taken []plot.Box
	for _, i := range shown {
		c, use := &d.cables[i], d.loads[i]
		wanted := len(shown) <= fewCables && d.detail == Everything || use.Down ||
			d.look.selected(c.ref(i)) || d.look.Hover == c.ref(i)
		if !wanted || len(taken) == mostLabels {
			d.omitCable(c, use)
			continue
		}
		text, font := c.label(use)
		before := len(taken)
		font.Size, font.Anchor = max(leastSize, leastSize*d.camera.Zoom), plot.Middle
		for _, share := range []float64{0.5, 0.33, 0.67, 0.2, 0.8} {
			at := d.camera.point(along(c.open, share))
			b := plot.Box{W: font.Width(text) + 6, H: font.Size + 4}
			b.X, b.Y = at.X-b.W/2, at.Y-b.H/2
			if !slices.ContainsFunc(taken, func(other plot.Box) bool { return overlap(b, other) }) {
				d.Rect(b, plot.Style{Fill: plot.Surface, Radius: 4})
				d.Text(at.X, at.Y, text, font)
				d.Spots, taken = append(d.Spots, Spot{Ref: c.ref(i), Box: b}), append(taken, b)
				break
			}
		}
		if len(taken) == before {
			d.omitCable(c, use)
		}
	}
}

func (d *drawing) omitCable(c *cable, use Load) {
	if d.whole {
		text, _ := c.label(use)
		d.omit("Links ("+text+")", cmp.Or(d.name(c.from), "core")+"–"+cmp.Or(d.name(c.to), "core"))
	}
}

func (c *cable) label(use Load) (string, plot.Font) {
	switch share := max(use.Forth, use.Back); {
	case use.Down:
		return "✕ down", plot.Font{Colour: plot.Danger, Bold: true}
	case share > 0:
		return loadLabel(share)
	case c.link.Name == "":
		return Capacity(math.Inf(1)), noteFont
	}
	return Capacity(c.link.Bandwidth[0]), noteFont
}

// Capacity words a bandwidth that may be unlimited.
func Capacity(bandwidth float64) string {
	if math.IsInf(bandwidth, 1) {
		return "unlimited"
	}
	return units.FormatRate(bandwidth)
}

// visibleRouters lists the routers in sight.
func (d *drawing) visibleRouters() (visible []model.NodeID) {
	const most = 500 // bounds the cost of a frame
	for _, id := range d.routers {
		if len(visible) < most && !d.hidden(id) && d.camera.sees(d.cells[id].box) {
			visible = append(visible, id)
		}
	}
	return visible
}

// routerFrame draws what a router with hosts under it has in common with a rack.
func (d *drawing) routerFrame(id model.NodeID) {
	if c := &d.cells[id]; len(c.stacked) > 0 {
		d.rect(c.box, plot.Style{Stroke: plot.Border, Radius: routerHeight / 2})
		for _, trunk := range c.trunks {
			d.line(plainWire, trunk...)
		}
	}
}

func (d *drawing) router(id model.NodeID) {
	b, name, font := d.cells[id].box, d.name(id), routerFont
	b.H = routerHeight
	style := plot.Style{Fill: plot.Grid, Stroke: plot.Muted, Radius: routerHeight / 2}
	if d.routersDown[id] {
		style.Fill, style.Stroke, font.Colour = plot.Danger, plot.Danger, plot.Surface
	}
	const leastHeight = 7 // pixels, so that it is seen from any distance
	if short := leastHeight/d.camera.Zoom - b.H; short > 0 && len(d.routers) <= maxSpacedItems {
		b, style.Radius = grown(b, short/2), style.Radius+short/2
	}
	if short := d.width(name, font) + 10 - b.W; short > 0 && d.holdsText(b.H) {
		short = min(short, groupGap-4) // it stays clear of its neighbours
		b.X, b.W = b.X-short/2, b.W+short
	}
	d.rect(b, style)
	d.needs(name, d.label(plot.Box{X: b.X + 2, Y: b.Y, W: b.W - 4, H: b.H}, name, font))
	d.spot(Ref{Thing: Router, Name: name}, b, style.Radius)
}
