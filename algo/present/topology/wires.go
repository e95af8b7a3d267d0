package topology

import (
	"cmp"
	"math"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

// saturated is the share of a link from which it counts as full, allowing for rounding.
const saturated = 0.999

var (
	plainWire = plot.Style{Stroke: plot.Border, Width: 1.5}
	downWire  = plot.Style{Stroke: plot.Danger, Width: 2, Dash: plot.Dashed}
)

// wires draws the wiring in a group, and a node's own link.
func (d *drawing) wires(id model.NodeID) {
	c := d.cell(id)
	if !d.folded(id, d.detail) {
		for _, trunk := range c.trunks {
			d.line(plainWire, trunk...)
		}
	}
	if id == model.None || !d.hasUplink(id) {
		return
	}
	a, style := d.activity(id), plainWire
	if a.Cut {
		style = downWire
	}
	d.load(max(a.Out, a.In), c.wire[:2])
	if d.isHost(id) {
		if d.detail == Everything || a.Cut {
			d.line(style, c.wire[:2]...)
		}
		return
	}
	inFirstRow := len(c.wire) == 3 // later rows have one more bend
	if inFirstRow {
		d.line(style, c.wire...)
	} else {
		d.line(style, c.wire[:2]...)
	}
}

// load widens a link with its use.
func (d *drawing) load(use float64, points []plot.Point) {
	if use == 0 {
		return
	}
	highlight := plot.Style{Stroke: plot.Accent, Fade: 0.72, Width: max(4+9*use, 3/d.camera.Zoom)}
	if use >= saturated {
		highlight.Stroke, highlight.Fade = plot.Danger, 0.55
	}
	d.line(highlight, points...)
}

func loadLabel(use float64) (string, plot.Font) {
	if use >= saturated {
		return "full", plot.Font{Colour: plot.Danger, Bold: true}
	}
	return units.FormatPercent(use), plot.Font{Colour: plot.Accent, Bold: true}
}

// linkLabels writes the bandwidth and the use of a rack's or a site's uplink.
func (d *drawing) linkLabels(id model.NodeID) {
	const margin = 11 // clears the widened link
	if id == model.None || d.isHost(id) || !d.hasUplink(id) {
		return
	}
	n, wire, a := &d.topology.Nodes[id], d.cells[id].wire, d.activity(id)
	if d.detail > Everything {
		d.omit("Uplinks ("+Capacity(n.Bandwidth)+")", n.Name)
		return
	}
	at := Centre(Between(wire[0], wire[1]))
	capacity, note := Capacity(n.Bandwidth), noteFont
	if a.Cut {
		capacity, note.Colour = "✕ down", plot.Danger
	}
	d.text(at.X+margin, at.Y, capacity, note)
	d.spot(Ref{Thing: Setting, Name: n.Name, On: "bandwidth"},
		plot.Box{X: at.X + margin - 4, Y: at.Y - 9, W: d.width(capacity, noteFont) + 6, H: 18}, 4)

	y, lineHeight := at.Y, d.font(noteFont).Size+1
	both := a.Out > 0 && a.In > 0
	crowded := both && 2*lineHeight > wire[0].Y-wire[1].Y // so only the busier direction is written
	if both && !crowded {
		y -= lineHeight / 2
	}
	for i, use := range []float64{a.Out, a.In} {
		if use == 0 {
			continue
		}
		text, font := loadLabel(use)
		if crowded && (i == 0) != (a.Out >= a.In) {
			d.omit([]string{"Out of ", "Into "}[i]+n.Name, text)
			continue
		}
		font.Size, font.Anchor = noteFont.Size, plot.End
		d.text(at.X-margin, y, text+[]string{" ↑", " ↓"}[i], font)
		y += lineHeight
	}
}

// routed is a flow and the wires that it follows.
type routed struct {
	Flow
	points []plot.Point
}

func (d *drawing) routes(flows []Flow) []routed {
	var routes []routed
	for _, f := range flows {
		from, known := d.find(f.From)
		to, alsoKnown := d.find(f.To)
		if !known || !alsoKnown || from == to {
			continue
		}
		r := routed{Flow: f, points: d.routeVia(f.Via)}
		if f.Via == nil && d.network == nil {
			r.points = d.route(from, to)
		}
		if len(r.points) < 2 {
			continue
		}
		routes = append(routes, r)
		style := plot.Style{Stroke: localityColour(f.Span), Width: 2.5}
		if d.look.selected(r.ref()) || d.look.Hover == r.ref() {
			style.Stroke, style.Width = plot.Accent, 4.5
		}
		d.line(style, r.points...)
	}
	return routes
}

func (r routed) ref() Ref { return Ref{Thing: Transfer, Name: r.Data, Index: r.Index} }

// find returns the node with a name. The empty name is the core's.
func (m *Map) find(name string) (model.NodeID, bool) {
	if name == "" {
		return model.None, true
	}
	id, found := m.index[name]
	return id, found
}

// packets draws each flow's data as far along its route as it has been carried.
func (d *drawing) packets(routes []routed) {
	const namedZoom, few = 0.7, 3 // from further away, the names of more would cover the hosts
	const radius = 3.5            // pixels, of one without its name
	const widest = 5              // ems, of a name
	for _, r := range routes {
		at, colour := along(r.points, r.Progress), localityColour(r.Span)
		if d.detail == Everything {
			d.arrow(r.points[len(r.points)-2], r.points[len(r.points)-1], colour)
		}
		font := d.font(chipFont)
		b := plot.Box{W: upTo(font.Width(r.Data), widest*font.Size, d.whole) + 9, H: font.Size + 5}
		b.X, b.Y = at.X-b.W/2, at.Y-b.H/2
		if d.camera.Zoom < namedZoom && (len(routes) > few || d.detail > Everything) || d.hides(b) {
			d.omit("From "+cmp.Or(r.From, "core")+" to "+cmp.Or(r.To, "core"), r.Data)
			seen, dot := d.camera.point(at), grown(plot.Box{X: at.X, Y: at.Y}, radius/d.camera.Zoom)
			if !d.hides(dot) {
				d.Circle(seen.X, seen.Y, radius, plot.Style{Fill: colour, Stroke: plot.Surface})
			}
			d.spot(r.ref(), dot, radius/d.camera.Zoom)
			continue
		}
		d.rect(b, plot.Style{Fill: plot.Surface, Stroke: colour, Width: 2, Radius: 2})
		d.label(b, r.Data, chipFont)
		d.spot(r.ref(), b, 2)
	}
}

func (d *drawing) arrow(from, tip plot.Point, colour plot.Colour) {
	const length, half = 8, 5
	span := math.Hypot(tip.X-from.X, tip.Y-from.Y)
	if span == 0 {
		return
	}
	x, y := (tip.X-from.X)/span, (tip.Y-from.Y)/span
	if d.hides(grown(plot.Box{X: tip.X, Y: tip.Y}, 2)) {
		tip = plot.Point{X: tip.X - float64(x*length), Y: tip.Y - float64(y*length)}
	}
	d.Polygon(plot.Style{Fill: colour}, d.pixels([]plot.Point{
		tip,
		{X: tip.X - x*length - y*half, Y: tip.Y - y*length + x*half},
		{X: tip.X - x*length + y*half, Y: tip.Y - y*length - x*half},
	})...)
}

// along returns the point at a share of a line's length.
func along(points []plot.Point, share float64) plot.Point {
	length := func(i int) float64 { return math.Hypot(points[i].X-points[i-1].X, points[i].Y-points[i-1].Y) }
	var left float64
	for i := 1; i < len(points); i++ {
		left += length(i) * share
	}
	for i := 1; i < len(points); i++ {
		if span := length(i); left < span {
			from, to := points[i-1], points[i]
			return plot.Point{X: from.X + (to.X-from.X)*left/span, Y: from.Y + (to.Y-from.Y)*left/span}
		}
		left -= length(i)
	}
	return points[len(points)-1]
}
