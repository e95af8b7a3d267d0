package layout

import (
	"fmt"

	"localitylab/algo/model"
	"localitylab/algo/plot"
	"localitylab/algo/units"
)

const (
	cardInset  = 7
	chipHeight = 16
	slotHeight = 19
	slotGap    = 3
)

var (
	nameFont = plot.Font{Size: 13, Bold: true}
	noteFont = plot.Font{Size: 11, Colour: plot.Muted}
	chipFont = plot.Font{Size: 10.5}
)

// card is the measures that all hosts share.
type card struct {
	width, height float64
	name, slots   float64 // the widths of the two parts of its first line
	placing       bool
}

func cardFor(t *model.Topology, placing bool) card {
	const longestName, leastWidth = 150, 150
	c := card{height: 2*rowHeight + cardInset, placing: placing}
	var slots int32
	for _, id := range t.Hosts {
		n := &t.Nodes[id]
		c.name = max(c.name, min(nameFont.Width(n.Name), longestName)+noteFont.Width(speedNote(n))+8)
		slots = max(slots, n.Slots)
	}
	c.slots = [...]float64{0, 58, 96, 120, 148}[min(slots, 4)]
	c.name = max(c.name, leastWidth-c.slots-2*cardInset)
	c.width = c.name + c.slots + 2*cardInset
	if placing {
		c.height += rowHeight
	}
	return c
}

func speedNote(n *model.Node) string {
	if n.Speed == 1 {
		return ""
	}
	return fmt.Sprintf("%.3g×", n.Speed)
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
		d.distantHost(n, b, a, style)
		return
	}
	d.rect(b, style)
	d.spot(Ref{Thing: Node, Name: n.Name}, b, style.Radius)

	line := plot.Box{X: b.X + cardInset, Y: b.Y + 5, W: b.W - 2*cardInset, H: slotHeight}
	speed := speedNote(n)
	name := tail(nameFont, n.Name, d.card.name-noteFont.Width(speed)-7)
	d.text(line.X+1, Centre(line).Y, name, nameFont)
	d.text(line.X+nameFont.Width(name)+4, Centre(line).Y+0.5, speed, noteFont)
	slots := plot.Box{X: line.X + d.card.name, Y: line.Y, W: d.card.slots, H: slotHeight}
	if speed != "" {
		written := plot.Box{X: line.X + nameFont.Width(name) + 2, Y: line.Y, W: noteFont.Width(speed) + 3, H: line.H}
		d.spot(Ref{Thing: Setting, Name: n.Name, On: "speed"}, written, 4)
	}
	d.spot(Ref{Thing: Setting, Name: n.Name, On: "bandwidth"}, plot.Box{X: b.X - hostStub, Y: Centre(b).Y - 7, W: hostStub, H: 14}, 4)
	if a.Failed {
		d.text(slots.X+slots.W-2, Centre(slots).Y, "✕ down", plot.Font{Size: 12, Bold: true, Colour: plot.Danger, Anchor: plot.End})
	} else {
		d.slots(n, slots, a)
	}

	line.Y, line.H = line.Y+rowHeight+2, chipHeight
	note := hostNote(a)
	d.text(line.X+line.W, Centre(line).Y+0.5, note, plot.Font{Size: 10.5, Colour: plot.Muted, Anchor: plot.End})
	d.chips(plot.Box{X: line.X, Y: line.Y, W: line.W - chipFont.Width(note), H: line.H}, Replica, n.Name, a.Copies, a.Held)
	if d.card.placing {
		line.Y += rowHeight - 1
		d.queue(line, n.Name, a)
	}
}

func hostNote(a *Activity) string {
	if a.Disk >= saturated {
		return "disk busy"
	}
	if done := a.Done.Total(); done > 0 {
		return "✓" + units.FormatCount(done)
	}
	return ""
}

// distantHost shows a host too small for its names as a bar of its load.
func (d *drawing) distantHost(n *model.Node, b plot.Box, a *Activity, style plot.Style) {
	const named = 0.25 // the least zoom at which a name fits
	style.Radius = 0   // square corners are far cheaper to paint, and there are hundreds
	if a.Marked {
		style.Fill = plot.AccentSoft
	}
	d.rect(b, style)
	bar := grown(b, -cardInset)
	if d.camera.Zoom >= named {
		seen, font := d.camera.Box(bar), plot.Font{Size: 9}
		d.Text(seen.X, seen.Y+font.Size/3, tail(font, n.Name, seen.W), font)
		bar.Y, bar.H = bar.Y+bar.H-padding, padding
	}
	if a.Failed {
		d.cross(b)
	}
	d.tally(d.camera.Box(bar), a.Busy, int(n.Slots))
	d.gripped(Ref{Thing: Node, Name: n.Name}, b, plot.Box{}, 0)
}

func (d *drawing) cross(b plot.Box) {
	side := min(b.W, b.H) / 4
	c, style := Centre(b), plot.Style{Stroke: plot.Danger, Width: side / 3}
	d.line(style, plot.Point{X: c.X - side, Y: c.Y - side}, plot.Point{X: c.X + side, Y: c.Y + side})
	d.line(style, plot.Point{X: c.X - side, Y: c.Y + side}, plot.Point{X: c.X + side, Y: c.Y - side})
}

// tally fills a box of pixels from the left, nearest locality first.
func (d *drawing) tally(b plot.Box, busy Tally, slots int) {
	for locality, count := range busy {
		if count > 0 {
			width := b.W * float64(count) / float64(max(slots, busy.Total()))
			d.Rect(plot.Box{X: b.X, Y: b.Y, W: width, H: b.H}, plot.Style{Fill: localityColour(model.Locality(locality))})
			b.X += width
		}
	}
}

func (d *drawing) slots(n *model.Node, room plot.Box, a *Activity) {
	const widest = 58
	empty := plot.Style{Fill: plot.Raised, Stroke: plot.Grid, Radius: 4}
	setting := Ref{Thing: Setting, Name: n.Name, On: "slots"}
	if n.Slots > MaxAttempts {
		d.label(plot.Box{X: room.X, Y: room.Y, W: room.W, H: 12}, fmt.Sprintf("%d of %d slots", a.Busy.Total(), n.Slots), noteFont)
		bar := plot.Box{X: room.X, Y: room.Y + 14, W: room.W, H: 5}
		d.rect(bar, plot.Style{Fill: plot.Grid})
		d.tally(d.camera.Box(bar), a.Busy, int(n.Slots))
		d.spot(setting, room, 4)
		return
	}
	step := min((room.W+slotGap)/float64(n.Slots), widest+slotGap)
	slot := func(i int) plot.Box {
		return plot.Box{X: room.X + room.W + slotGap - step*float64(int(n.Slots)-i), Y: room.Y, W: step - slotGap, H: room.H}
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
	colour := localityColour(a.Locality)
	outline := plot.Style{Stroke: colour, Width: 1.5, Radius: 4}
	if a.Fetching {
		outline.Fill, outline.Dash = plot.Surface, plot.Dashed
	} else {
		d.rect(b, plot.Style{Fill: colour, Fade: 0.84, Radius: 4})
		d.rect(plot.Box{X: b.X, Y: b.Y, W: b.W * a.Progress, H: b.H}, plot.Style{Fill: colour, Fade: 0.58, Radius: 4})
	}
	d.rect(b, outline)
	d.label(b, a.Task, plot.Font{Size: 11})
	d.spot(Ref{Thing: Running, Name: a.Task, On: host, Index: a.Index}, b, 4)
}

// queue shows the tasks that were placed on a host by hand.
func (d *drawing) queue(line plot.Box, host string, a *Activity) {
	if a.Queued == 0 {
		d.rect(line, plot.Style{Stroke: plot.Border, Dash: plot.Dashed, Radius: chipHeight / 2})
		d.label(line, "drop tasks here", plot.Font{Size: 10, Colour: plot.Muted})
	}
	d.chips(line, Placement, host, a.Placed, a.Queued)
}

// chips lines up as many of a node's copies or tasks as fit, and counts the rest.
func (d *drawing) chips(room plot.Box, thing Thing, on string, chips []Chip, total int) {
	const gap, widest = 2, 52
	x, end := room.X, room.X+room.W
	for i := range total {
		rest := "+" + units.FormatCount(total-i)
		width, reserved := room.W+1, chipFont.Width(rest)+gap
		if i < len(chips) {
			width = min(chipFont.Width(chips[i].Name)+7, widest)
		}
		if i == total-1 {
			reserved = 0
		}
		if x+width+reserved > end {
			d.text(x+1, Centre(room).Y+0.5, rest, plot.Font{Size: chipFont.Size, Colour: plot.Muted})
			return
		}
		d.chip(plot.Box{X: x, Y: room.Y, W: width, H: room.H}, Ref{Thing: thing, Name: chips[i].Name, On: on}, chips[i])
		x += width + gap
	}
}

// chip draws data with square corners and tasks with round ones, as the workload graph does.
func (d *drawing) chip(b plot.Box, r Ref, c Chip) {
	style, font := plot.Style{Fill: plot.Grid, Radius: 2}, chipFont
	if r.Thing == Placement {
		style = plot.Style{Fill: plot.AccentSoft, Stroke: plot.Accent, Radius: chipHeight / 2}
	}
	if c.Gained {
		style.Fill, style.Stroke, style.Dash = plot.Surface, plot.Muted, plot.Dotted
	}
	if c.Marked {
		style.Fill, font.Colour = plot.Accent, plot.Surface
	}
	d.rect(b, style)
	d.label(b, c.Name, font)
	d.spot(r, b, style.Radius)
}
