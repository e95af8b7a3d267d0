package topology

import (
	"fmt"
	"math"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

const (
	cardInset      = 7
	chipHeight     = 16
	chipLineHeight = 19 // from one line of chips to the next
	slotHeight     = 19
	slotGap        = 3
)

var (
	nameFont = plot.Font{Size: 13, Bold: true}
	noteFont = plot.Font{Size: 11, Colour: plot.Muted}
	chipFont = plot.Font{Size: 11}
)

// card is the measures that all hosts share.
type card struct {
	width, height float64
	name, slots   float64 // the widths of the two parts of its first line
	chipLines     int     // lines for its data
	placing       bool
	links         bool // it gives the host's bandwidth, since the topology is small enough to work on paper
}

func cardFor(t *model.Topology, names plot.Names, o Options) card {
	const (
		longestName       = 150 // world units; a longer name is cut
		leastWidth        = 160
		tickWidth         = 24 // for the count of finished tasks
		usualChip         = 24 // the width of a short name such as b12
		fewHosts          = 12 // up to this many, cards grow to show all their data
		maxChipLines      = 3  // more lines of data would make the cards too tall
		maxHostsWithLinks = 4  // up to this many hosts, a reader may work the run out by hand
	)
	c := card{placing: o.Placing, links: len(t.Hosts) <= maxHostsWithLinks}
	var slots int32
	for _, id := range t.Hosts {
		n := &t.Nodes[id]
		name := nameFont.Width(names.Fit(nameFont, n.Name, longestName))
		if o.whole {
			name = nameFont.Width(n.Name)
		}
		c.name = max(c.name, name+noteFont.Width(speedNote(n)+c.linkNote(n))+tickWidth+8)
		slots = max(slots, n.Slots)
		if n.Site == model.None || o.MostHeld > 0 { // in a site, data is kept in the repository
			c.chipLines = 1
		}
	}
	c.slots = [...]float64{0, 54, 96, 120, 148}[min(slots, 4)]
	c.name = max(c.name, leastWidth-c.slots-2*cardInset)
	c.width = c.name + c.slots + 2*cardInset
	if across := int(c.name+c.slots) / usualChip; len(t.Hosts) <= fewHosts && o.MostHeld <= maxChipLines*across {
		c.chipLines = max(c.chipLines, (o.MostHeld+across-1)/across)
	}
	c.height = slotHeight + 12 + float64(c.chipLines)*chipLineHeight
	if o.Placing {
		c.height += chipLineHeight + 2
	}
	return c
}

func speedNote(n *model.Node) string {
	if n.Speed == 1 {
		return ""
	}
	if n.Speed < 1 {
		return fmt.Sprintf("%.2g×", n.Speed)
	}
	return fmt.Sprintf("%.3g×", n.Speed)
}

func (c card) linkNote(n *model.Node) string {
	if !c.links || math.IsInf(n.Bandwidth, 1) {
		return ""
	}
	return units.FormatRate(n.Bandwidth)
}

// localityColour returns the colour that a locality has everywhere.
func localityColour(l model.Locality) plot.Colour { return plot.NodeLocal + plot.Colour(l) }

func (d *drawing) host(id model.NodeID) {
	n, b := &d.topology.Nodes[id], d.cells[id].box
	a := d.activity(id)
	style := plot.Style{Fill: plot.Surface, Stroke: plot.Border, Radius: 7}
	if a.Failed {
		style.Fill, style.Stroke = plot.DangerSoft, plot.Danger
	}
	if d.detail == Hosts {
		d.compactHost(n, b, a, style)
		return
	}
	d.rect(b, style)
	d.spot(Ref{Thing: Node, Name: n.Name}, b, style.Radius)

	if d.hasUplink(id) {
		d.spot(Ref{Thing: Setting, Name: n.Name, On: "bandwidth"},
			plot.Box{X: b.X - hostStub, Y: Centre(b).Y - 7, W: hostStub, H: 14}, 4)
	}

	line := plot.Box{X: b.X + cardInset, Y: b.Y + 5, W: b.W - 2*cardInset, H: slotHeight}
	d.hostName(n, plot.Box{X: line.X, Y: line.Y, W: d.card.name, H: line.H}, a)
	slots := plot.Box{X: line.X + d.card.name, Y: line.Y, W: d.card.slots, H: slotHeight}
	if a.Failed {
		d.note(slots, plot.Font{Size: 12, Bold: true, Colour: plot.Danger}, "✕ down", "✕")
	} else {
		d.slots(n, slots, a)
	}
	line.Y, line.H = line.Y+slotHeight+3, chipHeight
	if d.card.chipLines > 0 {
		d.chips(line, d.card.chipLines, Ref{Thing: Replica, On: n.Name}, a.Copies, a.Held)
	}
	if d.card.placing {
		line.Y += float64(d.card.chipLines)*chipLineHeight + 1
		d.queue(line, n.Name, a)
	}
	d.finished(plot.Box{X: line.X, Y: b.Y + b.H - 3, W: line.W, H: 3}, a.Done)
}

// hostName writes a host's name, speed and perhaps bandwidth, and how many tasks it has finished.
func (d *drawing) hostName(n *model.Node, room plot.Box, a *Activity) {
	y, name := Centre(room).Y+0.5, d.names.Fit(d.font(nameFont), n.Name, room.W-2)
	if short := d.names.Short(n.Name); d.width(name, nameFont)+d.width(speedNote(n), noteFont)+6 > room.W {
		name = d.names.Fit(d.font(nameFont), n.Name, min(d.width(short, nameFont), room.W-2))
	}
	d.text(room.X+1, y, d.needs(n.Name, name), nameFont)
	x, end := room.X+d.width(name, nameFont)+2, room.X+room.W
	for _, note := range [][2]string{{"speed", speedNote(n)}, {"bandwidth", d.card.linkNote(n)}} {
		b := plot.Box{X: x, Y: room.Y, W: d.width(note[1], noteFont) + 3, H: room.H}
		if note[1] != "" && b.X+b.W <= end-1 {
			d.text(b.X+2, y, note[1], noteFont)
			d.spot(Ref{Thing: Setting, Name: n.Name, On: note[0]}, b, 4)
			x += b.W
		} else if note[1] != "" {
			d.omit("Host "+note[0], n.Name+" "+note[1])
		}
	}
	tick, font := "✓"+units.FormatCount(a.Done.Total()), noteFont
	font.Anchor = plot.End
	if a.Done.Total() > 0 && end-3-d.width(tick, font) >= x {
		d.text(end-3, y, tick, font)
	}
}

// finished lines a card's lower edge with a dash for each task done, or with their shares if they are many.
func (d *drawing) finished(edge plot.Box, done Tally) {
	const dash, step = 12, 14
	if float64(done.Total())*step > edge.W {
		d.drawTally(d.camera.Box(edge), done, 0)
		return
	}
	edge.W = dash
	for locality, count := range done {
		for range count {
			d.rect(edge, plot.Style{Fill: localityColour(model.Locality(locality))})
			edge.X += step
		}
	}
}

// compactHost shows a host too small for its tasks as a bar of its load, beside its name if that fits.
func (d *drawing) compactHost(n *model.Node, b plot.Box, a *Activity, style plot.Style) {
	const leastBar = 0.25 // of the width
	style.Radius = 0      // square corners are far cheaper to paint, and there are hundreds
	if a.Marked {
		style.Fill = plot.AccentSoft
	}
	d.rect(b, style)
	bar := grown(b, -cardInset)
	if name := d.names.Fit(d.font(chipFont), n.Name, bar.W*(1-leastBar)); name != "" && d.holdsText(b.H) {
		d.text(bar.X, Centre(b).Y, name, chipFont)
		taken := max(d.width(name, chipFont)+cardInset, bar.W/2)
		bar.X, bar.W = bar.X+taken, bar.W-taken
	}
	if a.Failed {
		d.cross(plot.Box{X: bar.X, Y: b.Y, W: bar.W, H: b.H})
	}
	d.drawTally(d.camera.Box(bar), a.Busy, int(n.Slots))
	d.spotWithGrip(Ref{Thing: Node, Name: n.Name}, b, plot.Box{}, 0)
}

func (d *drawing) cross(b plot.Box) {
	side := min(b.W, b.H) / 4
	c, style := Centre(b), plot.Style{Stroke: plot.Danger, Width: side / 3}
	d.line(style, plot.Point{X: c.X - side, Y: c.Y - side}, plot.Point{X: c.X + side, Y: c.Y + side})
	d.line(style, plot.Point{X: c.X - side, Y: c.Y + side}, plot.Point{X: c.X + side, Y: c.Y - side})
}

// drawTally fills a box of pixels from the left, nearest locality first.
func (d *drawing) drawTally(b plot.Box, busy Tally, slots int) {
	for locality, count := range busy {
		if count > 0 {
			width := b.W * float64(count) / float64(max(slots, busy.Total()))
			d.Rect(plot.Box{X: b.X, Y: b.Y, W: width, H: b.H},
				plot.Style{Fill: localityColour(model.Locality(locality))})
			b.X += width
		}
	}
}

func (d *drawing) slots(n *model.Node, room plot.Box, a *Activity) {
	const widest = 58
	empty := plot.Style{Fill: plot.Raised, Stroke: plot.Border, Width: 0.5, Radius: 4}
	setting := Ref{Thing: Setting, Name: n.Name, On: "slots"}
	if n.Slots > MaxAttempts {
		used := fmt.Sprintf("%d of %d", a.Busy.Total(), n.Slots)
		d.note(plot.Box{X: room.X, Y: room.Y - 4, W: room.W, H: slotHeight}, noteFont, used+" slots", used)
		bar := plot.Box{X: room.X, Y: room.Y + 14, W: room.W, H: 5}
		d.rect(bar, plot.Style{Fill: plot.Grid})
		d.drawTally(d.camera.Box(bar), a.Busy, int(n.Slots))
		d.spot(setting, room, 4)
		return
	}
	step := min((room.W+slotGap)/float64(n.Slots), widest+slotGap)
	slot := func(i int) plot.Box {
		return plot.Box{
			X: room.X + room.W + slotGap - step*float64(int(n.Slots)-i), Y: room.Y, W: step - slotGap, H: room.H,
		}
	}
	for i := range int(n.Slots) {
		d.rect(slot(i), empty)
	}
	first := slot(0)
	d.spot(setting, plot.Box{X: first.X, Y: room.Y, W: room.X + room.W - first.X, H: room.H}, 4)
	for _, attempt := range a.Running {
		if attempt.Slot < int(n.Slots) {
			d.attempt(slot(attempt.Slot), n.Name, attempt)
		}
	}
}

// attempt is an outline while it fetches, and fills as it computes.
func (d *drawing) attempt(b plot.Box, host string, a Attempt) {
	const markerRoom = 8 // pixels
	colour := localityColour(a.Locality)
	outline := plot.Style{Stroke: colour, Width: 1.5, Radius: 4}
	if a.Fetching {
		outline.Fill, outline.Dash = plot.Surface, plot.Dashed
	} else {
		d.rect(b, plot.Style{Fill: colour, Fade: 0.84, Radius: 4})
		d.rect(plot.Box{X: b.X, Y: b.Y, W: b.W * a.Progress, H: b.H}, plot.Style{Fill: colour, Fade: 0.62, Radius: 4})
	}
	d.rect(b, outline)
	name := b
	if room := markerRoom / min(d.camera.Zoom, 1); d.width(a.Task, chipFont)+room+6 <= b.W {
		name.X, name.W = b.X+room, b.W-room
		at := d.camera.point(plot.Point{X: b.X + 0.8*room, Y: Centre(b).Y})
		d.Marker(colour.LocalityMarker(), at.X, at.Y, 2.4*max(d.camera.Zoom, 1), plot.Ink)
	}
	if d.label(name, a.Task, chipFont) == "" {
		d.omit("Running on "+host, a.Task)
	}
	d.spot(Ref{Thing: Running, Name: a.Task, On: host, Index: a.Index}, b, 4)
}

// queue shows the tasks that were placed on a host by hand.
func (d *drawing) queue(line plot.Box, host string, a *Activity) {
	if a.Queued == 0 {
		if d.holdsOutline() {
			d.rect(line, plot.Style{Stroke: plot.Border, Dash: plot.Dashed, Radius: chipHeight / 2})
		}
		d.note(grown(line, 1.5), noteFont, "drop tasks here", "drop here")
	}
	d.chips(line, 1, Ref{Thing: Placement, On: host}, a.Placed, a.Queued)
}
