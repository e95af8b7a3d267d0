package topology

import (
	"math"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/scenario"
)

// The measures of a topology, in world units.
const (
	headerHeight     = 28 // of a rack's or a site's switch, and of the core
	busDepth         = 25 // from its top to the line along which it carries data, under its name
	repositoryHeight = 28 // of a site's repository
	padding          = 10
	hostGap          = 7
	hostStub         = 16 // from a host to its column's trunk
	uplink           = 36 // from a rack or a site to what is above it
	groupGap         = 22
	emptyWidth       = 170
	emptyHeight      = 52
)

// Map is a topology laid out. Hosts stand in columns, as in a rack; racks and sites stand in rows.
type Map struct {
	topology *model.Topology
	cells    []cell // by model.Point: the nodes, the core and the routers
	index    map[string]model.NodeID
	names    plot.Names
	card     card
	wide     bool // hosts stand in more and shorter columns, to suit a low window

	forFile     bool
	narrow      bool // two columns of hosts with their whole names would not fit the file
	fixedDetail Detail

	network      *model.Topology // the same with its network; nil for a tree
	routers      []model.NodeID
	cables       []cable
	coreHasLinks bool // besides uplinks
}

type cell struct {
	box plot.Box
	// wire leads from the node to its parent's switch. Its first stretch is the node's own link.
	wire []plot.Point

	parent         model.NodeID
	hosts, groups  []model.NodeID // the children
	stacked, wired []model.NodeID // those of the hosts and of the groups that hang from it
	stack          plot.Box       // where the stacked hosts stand
	hostArea       plot.Box       // where all the hosts stand
	trunks         [][]plot.Point // the wiring that children share
	across         int            // how many things stand in a row
	slots          int            // of the hosts that are its children

	mesh    *mesh // of its routers and its other children; may be nil
	item    *item // its own place in a mesh; may be nil
	hasArcs bool  // links join its wired groups
}

// Options are what an arrangement depends on, besides the nodes.
type Options struct {
	// Width and Height are the room that there is. Only their proportion matters much.
	Width, Height float64
	// Placing gives each host a line for the tasks that are placed on it by hand.
	Placing bool
	// MostHeld is the most objects that one host starts with, or may gain in a graph.
	// A few hosts grow to show them all.
	MostHeld int

	whole bool // for a file: each box is as wide as its name
}

// Arrange lays out the nodes and the network of a scenario without recipes, in about linear time.
func Arrange(s *scenario.Scenario, o Options) (*Map, error) {
	topology, err := model.BuildTopology(s.Nodes)
	if err != nil {
		return nil, err
	}
	m := &Map{topology: topology, forFile: o.whole, index: make(map[string]model.NodeID, len(s.Nodes))}
	if !o.whole {
		m.names = plot.NewNames(len(s.Nodes), func(i int) string { return s.Nodes[i].ID })
	}
	m.card = cardFor(topology, m.names, o)
	m.narrow = o.whole && 2*m.card.width*readableZoom > o.Width
	points := len(s.Nodes) + 1
	if s.HasNetwork() {
		built, err := model.Build(s)
		if err != nil {
			return nil, err
		}
		m.network, points = &built.Topology, len(built.Network.Graph.Parent)
	}
	m.cells = make([]cell, points)
	for id := range model.NodeID(len(s.Nodes)) {
		m.addNode(id)
	}
	if m.network != nil {
		m.addNetwork()
	}
	// measureAll keeps what it measures, so the usual form is measured again if the wide one is no better.
	usual := m.measureAll(false, o)
	if usual < readableZoom && m.measureAll(true, o) < usual*minZoomGain {
		m.measureAll(false, o)
	}
	m.place(model.None)
	m.layCables()
	return m, nil
}

func (m *Map) addNode(id model.NodeID) {
	n := &m.topology.Nodes[id]
	m.index[n.Name], m.cells[id].parent = id, n.Parent
	parent := m.cell(n.Parent)
	all, hanging := &parent.groups, &parent.wired
	if n.Kind == model.Host {
		all, hanging = &parent.hosts, &parent.stacked
		parent.slots += int(n.Slots)
		m.cells[id].box = plot.Box{W: m.card.width, H: m.card.height}
	}
	*all = append(*all, id)
	if m.hasUplink(id) {
		*hanging = append(*hanging, id)
	}
}

// A picture departs from its plainest form only if it is too small, and only for a clear gain in size.
const (
	readableZoom = 0.6 // zoom
	minZoomGain  = 1.12
)

// measureAll sizes every group, and returns the zoom at which all would fit.
func (m *Map) measureAll(wide bool, o Options) float64 {
	m.wide = wide
	for _, id := range m.routers {
		m.measureRouter(id)
	}
	for _, level := range [][]model.NodeID{m.topology.Racks, m.topology.Sites} {
		for _, id := range level {
			m.cells[id].mesh.arrange(o)
			m.measure(id, racksPerRow(len(m.cells[id].wired)))
		}
	}
	m.cell(model.None).mesh.arrange(o)
	m.measure(model.None, m.bestPerRow(o))
	return fitZoom(m.Bounds().W, m.Bounds().H, o.Width, o.Height)
}

// Bounds returns the box around everything.
func (m *Map) Bounds() plot.Box { return m.cell(model.None).box }

func (m *Map) cell(id model.NodeID) *cell {
	if id == model.None {
		return &m.cells[m.topology.Core()]
	}
	return &m.cells[id]
}

// racksPerRow is how many of n racks make a row in a site.
func racksPerRow(n int) int {
	const oneRow = 4
	if n <= oneRow {
		return oneRow
	}
	return int(math.Ceil(math.Sqrt(1.5 * float64(n))))
}

// bestPerRow chooses how many things stand in a row under the core. One row is the easiest to read.
func (m *Map) bestPerRow(o Options) int {
	core := m.cell(model.None)
	best, bestZoom := 1, 0.0
	for across := len(core.wired) + 1; across > 0; across -= 1 + across/16 {
		m.measure(model.None, across)
		if zoom := min(fitZoom(core.box.W, core.box.H, o.Width, o.Height), 1); zoom > bestZoom*minZoomGain {
			best, bestZoom = across, zoom
		}
	}
	return best
}

// columnHeight is how many of n hosts stand in a column.
func (m *Map) columnHeight(n int) int {
	oneColumn, rowsPerColumn := 5, 4.0
	if m.wide {
		oneColumn, rowsPerColumn = 2, 1.5
	}
	if m.narrow {
		oneColumn = 20
	}
	if n <= oneColumn {
		return max(n, 1)
	}
	columns := int(math.Ceil(math.Sqrt(float64(n) / rowsPerColumn)))
	return (n + columns - 1) / columns
}

// top is the height of what a rack, a site or the core has above its children.
func (m *Map) top(id model.NodeID) float64 {
	switch {
	case id == model.None && !m.hasCore():
		return 0
	case id != model.None && !m.isRouter(id) && m.topology.Nodes[id].Kind == model.Site:
		return headerHeight + repositoryHeight
	}
	return headerHeight
}

// rows returns the boxes that stand in a group, row by row: first its hosts as one, then its groups, then its mesh.
func (m *Map) rows(id model.NodeID) [][]*plot.Box {
	c := m.cell(id)
	var boxes []*plot.Box
	if len(c.stacked) > 0 {
		boxes = append(boxes, &c.stack)
	}
	for _, id := range c.wired {
		boxes = append(boxes, &m.cells[id].box)
	}
	if c.mesh != nil && id != model.None { // that of the core stands under all its rows
		boxes = append(boxes, &c.mesh.box)
	}
	var rows [][]*plot.Box
	for ; len(boxes) > 0; boxes = boxes[min(c.across, len(boxes)):] {
		rows = append(rows, boxes[:min(c.across, len(boxes))])
	}
	return rows
}

// measure sizes a group whose groups are sized, and sets where they stand relative to it.
func (m *Map) measure(id model.NodeID, across int) {
	c := m.cell(id)
	c.across = across
	tall := m.columnHeight(len(c.stacked))
	c.stack.W = float64((len(c.stacked)+tall-1)/tall)*(m.card.width+hostStub+padding) - padding
	c.stack.H = float64(tall)*(m.card.height+hostGap) - hostGap

	rows := m.rows(id)
	left, above := float64(padding), float64(uplink)
	if len(rows) > 1 {
		left += padding // for the trunk that joins the rows
	}
	if len(c.wired) == 0 {
		above = padding
	}
	width, y := float64(emptyWidth), m.top(id)
	if m.forFile {
		width = max(width, nameFont.Width(m.name(id))+3*padding)
	}
	for _, row := range rows {
		x, height := left, 0.0
		for _, b := range row {
			b.X, b.Y = x, y+above
			x, height = x+b.W+groupGap, max(height, b.H)
		}
		width, y = max(width, x-groupGap+padding), y+above+height
	}
	if c.hasArcs {
		y += arcRoom
	}
	switch {
	case id == model.None && c.mesh != nil:
		width = max(width, c.mesh.box.W+2*padding)
		if m.hasCore() {
			y += leastRowGap
		}
		c.mesh.box.X, c.mesh.box.Y = (width-c.mesh.box.W)/2, y
		y += c.mesh.box.H
	case len(rows) == 0:
		y += emptyHeight - padding
	}
	c.box.W, c.box.H = width, y+padding
}
