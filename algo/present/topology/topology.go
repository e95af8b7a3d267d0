package topology

import (
	"math"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

const groupRadius = 10

// drawing is one frame of a Map being drawn.
type drawing struct {
	*Map
	*Scene
	detail Detail
	states map[string]*Activity
	idle   Activity

	loads       map[int]Load // by cable
	routersDown map[model.NodeID]bool
}

// Draw draws what a camera sees. live may be nil, or be a little out of date: it is matched by name.
func (m *Map) Draw(c Camera, live *Live, look Look) *Scene {
	sight := m.Sight(c)
	scene := newScene("Topology", c, look, m.forFile)
	d := &drawing{Map: m, Scene: scene, detail: sight.Detail, states: map[string]*Activity{}}
	if len(m.topology.Nodes) == 0 {
		return d.Scene
	}
	if live == nil {
		live = &Live{}
	}
	d.take(live)
	routers := d.visibleRouters()
	// The layers, from the back: frames, wires, switches, the routes of transfers, names and hosts, moving data.
	for _, id := range sight.Nodes {
		d.frame(id)
	}
	for _, id := range routers {
		d.routerFrame(id)
	}
	cables := d.drawCables()
	for _, id := range sight.Nodes {
		d.wires(id)
	}
	for _, id := range sight.Nodes {
		d.switchOf(id)
	}
	routes := d.routes(live.Flows)
	for _, id := range sight.Nodes {
		d.node(id)
	}
	for _, id := range sight.Nodes {
		d.linkLabels(id)
	}
	for _, id := range routers {
		d.router(id)
	}
	d.labelCables(cables)
	d.packets(routes)
	return d.Scene
}

func (d *drawing) take(live *Live) {
	for i := range live.Nodes {
		d.states[live.Nodes[i].Name] = &live.Nodes[i]
	}
	d.loads, d.routersDown = map[int]Load{}, map[model.NodeID]bool{}
	for _, load := range live.Loads {
		d.loads[load.Line] = load
	}
	for _, p := range live.RoutersDown {
		d.routersDown[model.NodeID(p)] = true
	}
}

func (d *drawing) activity(id model.NodeID) *Activity {
	if a := d.states[d.name(id)]; a != nil {
		return a
	}
	return &d.idle
}

func (m *Map) name(id model.NodeID) string {
	if id == model.None {
		return ""
	}
	if m.isRouter(id) {
		return m.network.PointName(model.Point(id))
	}
	return m.topology.Nodes[id].Name
}

func (m *Map) isHost(id model.NodeID) bool {
	return id != model.None && !m.isRouter(id) && m.topology.Nodes[id].Kind == model.Host
}

func (d *drawing) frame(id model.NodeID) {
	if id == model.None || d.isHost(id) || d.folded(id, d.detail) {
		return
	}
	style := plot.Style{Fill: plot.Raised, Stroke: plot.Border, Radius: groupRadius}
	if d.topology.Nodes[id].Kind == model.Site && len(d.cells[id].groups) > 0 {
		style.Fill = plot.Surface
	}
	if d.activity(id).Failed {
		style.Fill, style.Stroke, style.Dash = plot.DangerSoft, plot.Danger, plot.Dashed
	}
	d.rect(d.cells[id].box, style)
}

func (d *drawing) node(id model.NodeID) {
	c := d.cell(id)
	switch {
	case d.isHost(id):
		d.host(id)
		return
	case id == model.None:
	case d.folded(id, d.detail):
		d.summary(id, c.box, d.name(id))
		d.spotWithGrip(Ref{Thing: Node, Name: d.name(id)}, c.box, plot.Box{}, groupRadius)
		return
	default:
		d.drawHeader(id)
	}
	if d.detail >= Racks && len(c.hosts) > 0 {
		d.summary(id, c.hostArea, "")
	}
}

// switchOf draws the bar that joins a group's children.
func (d *drawing) switchOf(id model.NodeID) {
	switch {
	case id == model.None && d.hasCore():
		d.core()
	case id == model.None || d.isHost(id) || d.folded(id, d.detail):
	case d.activity(id).Failed:
		d.rect(d.bar(id), plot.Style{Fill: plot.Danger, Radius: groupRadius - 3})
	default:
		d.rect(d.bar(id), plot.Style{Fill: plot.Grid, Radius: groupRadius - 3})
	}
}

func (m *Map) bar(id model.NodeID) plot.Box {
	b := m.cells[id].box
	return plot.Box{X: b.X + 3, Y: b.Y + 3, W: b.W - 6, H: headerHeight - 2}
}

// core is a bar that reaches over every wire that comes up to it.
func (d *drawing) core() {
	const overhang = 34
	const leastHeight = 13 // pixels, so that it is seen from any distance
	c := d.cell(model.None)
	left, right := math.Inf(1), math.Inf(-1)
	for _, children := range [][]model.NodeID{c.stacked, c.wired} {
		for _, id := range children {
			wire := d.cells[id].wire
			left, right = min(left, wire[len(wire)-1].X), max(right, wire[len(wire)-1].X)
		}
	}
	left, right = max(left-overhang, 0), min(right+overhang, c.box.W)
	if d.coreHasLinks {
		left = 0
	}
	if len(c.wired) == 0 || d.coreHasLinks {
		right = c.box.W
	}
	b := plot.Box{X: left, Y: 4, W: right - left, H: headerHeight - 2}
	if short := leastHeight/d.camera.Zoom - b.H; short > 0 {
		b.Y, b.H = b.Y-short, b.H+short
	}
	d.rect(b, plot.Style{Fill: plot.Grid, Stroke: plot.Border, Radius: groupRadius - 3})
	font := plot.Font{Size: 12, Bold: true, Colour: plot.Muted}
	// From far away, the names of open groups stand above their frames, and so on this bar.
	named := func(id model.NodeID) bool { return !d.folded(id, d.detail) }
	if d.holdsText(uplink) || !slices.ContainsFunc(c.groups, named) {
		d.note(b, font, "core")
	}
	d.spotWithGrip(Ref{Thing: Node}, b, plot.Box{}, groupRadius-3)
}

// drawHeader writes a rack's or a site's name on its switch, and draws a site's repository.
func (d *drawing) drawHeader(id model.NodeID) {
	n, c, a := &d.topology.Nodes[id], &d.cells[id], d.activity(id)
	bar, note, font, noteStyle := d.bar(id), n.Kind.String(), nameFont, noteFont
	if a.Failed {
		note, font.Colour, noteStyle.Colour = "✕ down", plot.Surface, plot.Surface
	}
	grip, empty := bar, len(c.hosts)+len(c.groups) == 0 && c.mesh == nil
	if empty {
		grip = c.box
	}
	d.spotWithGrip(Ref{Thing: Node, Name: n.Name}, c.box, grip, groupRadius)
	d.Spots[len(d.Spots)-1].hollow = true
	if !d.holdsText(bar.H) {
		d.needs(n.Name, "")
		seen, small := d.camera.Box(c.box), plot.Font{Size: plot.LeastFontSize, Bold: true}
		nested := n.Parent != model.None && !d.holdsText(uplink) // there, it would run into its parent's
		if !nested {
			aboveHosts := seen.Y + headerHeight*d.camera.Zoom - 6
			d.Text(seen.X+2, aboveHosts, d.names.Fit(small, n.Name, seen.W/2-6), small)
		}
		return
	}
	noteStyle.Anchor = plot.End
	name := d.needs(n.Name, d.names.Fit(d.font(font), n.Name, bar.W-16))
	d.text(bar.X+8, Centre(bar).Y-0.5, name, font)
	if d.width(name, font)+d.width(note, noteStyle) <= bar.W-24 {
		d.text(bar.X+bar.W-8, Centre(bar).Y-0.5, note, noteStyle)
	}
	if d.detail > Everything {
		return
	}
	if n.Kind == model.Site {
		d.repository(n,
			plot.Box{X: c.box.X + 3, Y: c.box.Y + headerHeight + 4, W: c.box.W - 6, H: repositoryHeight - 4}, a)
	}
	if empty {
		hint := map[model.Kind]string{model.Rack: "no hosts yet", model.Site: "no hosts: an archive"}[n.Kind]
		d.note(plot.Box{X: c.box.X, Y: c.box.Y + d.top(id), W: c.box.W, H: emptyHeight}, noteFont, hint, "no hosts")
	}
}

func (d *drawing) repository(n *model.Node, b plot.Box, a *Activity) {
	d.rect(b, plot.Style{Fill: plot.Surface, Stroke: plot.Grid, Radius: 5})
	note, empty := units.FormatBytes(a.Bytes), "empty repository"
	if !math.IsInf(n.Storage, 1) {
		share := min(a.Bytes/max(n.Storage, 1), 1)
		d.rect(plot.Box{X: b.X, Y: b.Y, W: b.W * share, H: b.H}, plot.Style{Fill: plot.AccentSoft, Radius: 5})
		note = units.FormatPercent(share) + " full"
		empty = "empty, with room for " + units.FormatBytes(n.Storage)
	}
	if a.Held == 0 {
		d.note(b, noteFont, empty, "empty")
		return
	}
	font := d.font(plot.Font{Size: 11, Colour: plot.Muted, Anchor: plot.End})
	d.text(b.X+b.W-6, Centre(b).Y, note, font)
	room := plot.Box{X: b.X + 5, Y: Centre(b).Y - chipHeight/2, W: b.W - 11 - font.Size - font.Width(note), H: chipHeight}
	d.chips(room, 1, Ref{Thing: Replica, On: n.Name}, a.Copies, a.Held)
}
