package gantt

import (
	"math"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/units"
)

// The measures of a chart for a file, in pixels.
const (
	labelHeight     = 12
	namedLaneHeight = 16 // its bars hold their names
	rangeGap        = 8  // between two labels of two lines
	leastLaneShare  = 0.6
)

// band is the lanes of one host or group, or of a range of them, that share a label.
type band struct {
	first, last model.NodeID // None for hosts that are in no group
	from, to    int          // lanes
}

// heighten shows the hosts in view with all their lanes. It returns a height at which bars can be named, or else
// hosts. If both would pass a page, it keeps the height, and ranges of hosts share a label.
func (c *Chart) heighten(height float64) float64 {
	lanes := c.r.Lanes
	if len(lanes) == 0 {
		return height
	}
	from, to := int(c.Lanes.From), min(int(math.Ceil(c.Lanes.To)), len(lanes))
	for from > 0 && lanes[from-1].Host == lanes[from].Host {
		from--
	}
	for to < len(lanes) && lanes[to].Host == lanes[to-1].Host {
		to++
	}
	c.Lanes = plot.Range{From: float64(from), To: float64(to)}
	fewest := to - from
	for _, host := range c.split(from, to, itself) {
		fewest = min(fewest, host.to-host.from)
	}
	for _, lane := range []float64{namedLaneHeight, labelHeight / float64(fewest)} {
		if wanted := math.Ceil(lane * c.Lanes.Span()); wanted <= plot.PageProportion*c.width {
			return max(height, wanted)
		}
	}
	return height
}

func itself(host model.NodeID) model.NodeID { return host }

// split divides some lanes wherever the node changes that a host stands for.
func (c *Chart) split(from, to int, node func(host model.NodeID) model.NodeID) (bands []band) {
	for lane := from; lane < min(to, len(c.r.Lanes)); lane++ {
		n := node(c.r.Lanes[lane].Host)
		if lane == from || bands[len(bands)-1].first != n {
			bands = append(bands, band{first: n, last: n, from: lane})
		}
		bands[len(bands)-1].to = lane + 1
	}
	return bands
}

// merge joins neighbours until each has the height for its label.
func merge(bands []band, laneHeight float64) (merged []band) {
	tooLow := func(b band) bool {
		need := labelHeight - 1e-6
		if b.first != b.last {
			need = 2*labelHeight + rangeGap
		}
		return float64(b.to-b.from)*laneHeight < need
	}
	join := func() {
		a, b := &merged[len(merged)-2], merged[len(merged)-1]
		if a.first == model.None {
			a.first = b.first
		}
		if b.last != model.None {
			a.last = b.last
		}
		a.to, merged = b.to, merged[:len(merged)-1]
	}
	for _, b := range bands {
		merged = append(merged, b)
		if len(merged) > 1 && tooLow(merged[len(merged)-2]) {
			join()
		}
	}
	for len(merged) > 1 && tooLow(merged[len(merged)-1]) {
		join()
	}
	return merged
}

// lines returns a band's label.
func (c *Chart) lines(b band) []string {
	nodes := c.r.Model.Nodes
	switch b.first {
	case model.None:
		return nil
	case b.last:
		return []string{nodes[b.first].Name}
	}
	return []string{nodes[b.first].Name, "to " + nodes[b.last].Name}
}

// wholeGutter gives every lane in view a label, and returns the width of the labels. The chart grows by what they
// would take from the lanes.
func (c *Chart) wholeGutter(height float64) float64 {
	laneHeight := height / c.Lanes.Span()
	c.groupBands = merge(c.split(int(c.Lanes.From), int(c.Lanes.To), c.group), laneHeight)
	for _, group := range c.groupBands {
		c.hostBands = append(c.hostBands, merge(c.split(group.from, group.to, itself), laneHeight)...)
		for _, line := range c.lines(group) {
			c.groupColumnWidth = max(c.groupColumnWidth, groupFont.Width(line)+6)
		}
	}
	width := 0.0
	for _, hosts := range c.hostBands {
		for _, line := range c.lines(hosts) {
			width = max(width, c.groupColumnWidth+hostFont.Width(line))
		}
	}
	for _, link := range c.links {
		side, name := linkLabel(c.r.Model, link)
		width = max(width, hostFont.Width(side+name))
	}
	width = math.Ceil(width + 10)
	c.width = max(c.width, math.Ceil(width+float64(leastLaneShare*c.width)))
	return width
}

// drawBands takes the place of drawLabels. A bracket shows how far a range reaches.
func (c *Chart) drawBands(p *plot.Picture) {
	write := func(b band, x float64, f plot.Font) {
		lines := c.lines(b)
		y := (c.laneY(b.from) + c.laneY(b.to) - float64(labelHeight*(len(lines)-1))) / 2
		for i, line := range lines {
			p.Text(x, y+float64(labelHeight*i), line, f)
		}
	}
	for i, group := range c.groupBands {
		if i > 0 {
			c.drawRule(p, 0, c.laneY(group.from), plot.Border)
		}
		write(group, 2, groupFont)
	}
	for _, hosts := range c.hostBands {
		write(hosts, c.LaneArea.X-6, hostFont)
		if hosts.first != hosts.last {
			x, top, bottom := c.LaneArea.X-3.5, c.laneY(hosts.from)+1, c.laneY(hosts.to)-2
			p.Line(plot.Style{Stroke: plot.Muted}, plot.Point{X: x + 2, Y: top}, plot.Point{X: x, Y: top},
				plot.Point{X: x, Y: bottom}, plot.Point{X: x + 2, Y: bottom})
		}
	}
}

// omit records that an attempt's bar has no name.
func (c *Chart) omit(p *plot.Picture, attempt int32) {
	if !c.whole {
		return
	}
	m, lane := c.r.Model, c.r.Lanes[c.r.LaneOf(attempt)]
	place := m.Nodes[lane.Host].Name
	if m.Nodes[lane.Host].Slots > 1 {
		place += " slot " + units.FormatCount(lane.Slot+1)
	}
	p.Omit(place, m.Tasks[c.r.Trace.Attempts[attempt].Task].Name)
}

// rasterNote says how to read a raster, whose bars are too thin for a name to be matched to one.
func (c *Chart) rasterNote() string {
	note := "The bars are too thin to name: the CSV of attempts lists them."
	if stride := c.stride(); stride > 1 {
		note += " Of every " + units.Plural(stride, "slot") + ", the one that ends last is drawn."
	}
	return note
}
