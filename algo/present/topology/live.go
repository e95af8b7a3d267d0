package topology

import (
	"cmp"
	"math"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
)

// Detail is how much of a topology a camera can show.
type Detail uint8

// The levels of detail, nearest first.
const (
	Everything Detail = iota // tasks and objects, by name
	Hosts                    // each host's load
	Racks                    // hosts are folded into their parents
	Sites                    // racks are folded into their sites too
)

// Sight is what a camera sees of a topology, and so all that a Live need tell.
type Sight struct {
	Detail Detail `json:"detail"`
	// Nodes indexes the topology. model.None is the core, and stands for the hosts that hang off it.
	Nodes []model.NodeID `json:"nodes"`
}

// Focus asks for copies to be marked: those of some objects, or of the inputs of a task or an attempt.
type Focus struct {
	Objects []string `json:"objects,omitempty"`
	Task    string   `json:"task,omitzero"`
	Attempt *int     `json:"attempt,omitzero"`
}

// The most that a Live lists for one node or one picture; the rest is counted.
const (
	MaxAttempts = 8
	MaxChips    = 24
	MaxFlows    = 48
	MaxLoads    = 800
)

// Live is the state of what is in sight, at one moment.
type Live struct {
	Nodes []Activity `json:"nodes"`
	Flows []Flow     `json:"flows"`
	// Loads lists the network's lines that are busy or down.
	Loads       []Load        `json:"loads,omitempty"`
	RoutersDown []model.Point `json:"routersDown,omitempty"`
}

// Load is the state of one of a topology's Connections.
type Load struct {
	Line int `json:"line"`
	// Forth and Back are the shares in use of its fullest link, each way.
	Forth float64 `json:"forth,omitzero"`
	Back  float64 `json:"back,omitzero"`
	Down  bool    `json:"down,omitzero"`
}

// Step is a point on the way of a transfer.
type Step struct {
	To   model.Point `json:"to"`
	Over int         `json:"over"` // one of the topology's Connections, or OverUplink or OverNothing
}

// Tally counts attempts by model.Locality.
type Tally [model.Localities]int

// Total returns the count over all localities.
func (t Tally) Total() (n int) {
	for _, count := range t {
		n += count
	}
	return n
}

// Activity is the state of a node. Its counts include the nodes that are folded into it.
type Activity struct {
	Name      string `json:"name"`
	Failed    bool   `json:"failed,omitzero"`
	Cut       bool   `json:"cut,omitzero"` // its uplink is down
	HostsDown int    `json:"hostsDown,omitzero"`
	// Out, In and Disk are the shares in use of its up link, its down link and its disk.
	Out  float64 `json:"out,omitzero"`
	In   float64 `json:"in,omitzero"`
	Disk float64 `json:"disk,omitzero"`

	Busy    Tally     `json:"busy,omitzero"`
	Done    Tally     `json:"done,omitzero"`
	Running []Attempt `json:"running,omitempty"`

	Held   int     `json:"held,omitzero"`
	Bytes  float64 `json:"bytes,omitzero"`
	Copies []Chip  `json:"copies,omitempty"`
	// Marked says that it holds a copy of an object that was asked about.
	Marked bool `json:"marked,omitzero"`

	Queued int    `json:"queued,omitzero"`
	Placed []Chip `json:"placed,omitempty"`
}

// Attempt is a task on a slot.
type Attempt struct {
	Index    int            `json:"index"` // in the trace
	Task     string         `json:"task"`
	Slot     int            `json:"slot"`
	Locality model.Locality `json:"locality"`
	Fetching bool           `json:"fetching,omitzero"`
	Progress float64        `json:"progress"` // of its computing
}

// Chip is a copy of an object, or a task that was placed by hand.
type Chip struct {
	Name   string `json:"name"`
	Gained bool   `json:"gained,omitzero"` // during the run
	Marked bool   `json:"marked,omitzero"`
}

// Flow is a transfer, or all those between two summaries.
type Flow struct {
	Index    int            `json:"index"` // in the trace, of the first
	From     string         `json:"from"`
	To       string         `json:"to"`
	Data     string         `json:"data"`
	Purpose  string         `json:"purpose"` // of the first
	Span     model.Locality `json:"span"`
	Progress float64        `json:"progress"`
	Rate     float64        `json:"rate"`
	// Via is its way through a network that is not a tree, from where it starts.
	Via []Step `json:"via,omitempty"`
}

// Sight returns what a camera sees.
func (m *Map) Sight(c Camera) Sight {
	s := Sight{Detail: m.detail(c)}
	m.collectVisible(c, model.None, &s)
	return s
}

// detail depends on the zoom and not on the position, so that panning folds nothing.
func (m *Map) detail(c Camera) Detail {
	const (
		maxCards        = 420 // boxes in view; bounds the cost of a frame
		smallest        = 5   // pixels of height
		leastLinkedRack = 28  // likewise; between smaller racks, links are a tangle
	)
	room := c.Width * c.Height / (c.Zoom * c.Zoom)
	fits := func(count int, b plot.Box) bool {
		return b.H*c.Zoom >= smallest && min(float64(count), room/((b.W+groupGap)*(b.H+hostGap))) <= maxCards
	}
	racks := m.topology.Racks
	switch {
	case m.forFile:
		return m.fixedDetail
	case c.Legible():
		return Everything
	case fits(len(m.topology.Hosts), plot.Box{W: m.card.width, H: m.card.height}):
		return Hosts
	case len(m.cables) > 0 && len(m.topology.Sites) > 1 && m.rackHeight()*c.Zoom < leastLinkedRack:
		return Sites
	case len(racks) == 0 || fits(len(racks), m.cells[racks[0]].box):
		return Racks
	}
	return Sites
}

// rackHeight is the mean height of the racks, or infinite without any.
func (m *Map) rackHeight() (mean float64) {
	for _, id := range m.topology.Racks {
		mean += m.cells[id].box.H / float64(len(m.topology.Racks))
	}
	return cmp.Or(mean, math.Inf(1))
}

// collectVisible lists a group and what is visible in it, parents first.
func (m *Map) collectVisible(c Camera, id model.NodeID, s *Sight) {
	s.Nodes = append(s.Nodes, id)
	if m.folded(id, s.Detail) {
		return
	}
	cell := m.cell(id)
	if s.Detail <= Hosts && c.sees(cell.hostArea) {
		for _, host := range cell.hosts {
			if c.sees(grown(m.cells[host].box, hostStub)) {
				s.Nodes = append(s.Nodes, host)
			}
		}
	}
	for _, group := range cell.groups {
		if c.sees(grown(m.cells[group].box, uplink)) {
			m.collectVisible(c, group, s)
		}
	}
}

// folded reports whether a group is drawn as one summary.
func (m *Map) folded(id model.NodeID, d Detail) bool {
	return id != model.None && (d == Sites || d == Racks && len(m.cells[id].groups) == 0)
}

// Fold returns the node that stands for another at a level of detail: itself, an ancestor or the core.
func Fold(t *model.Topology, id model.NodeID, d Detail) model.NodeID {
	n := &t.Nodes[id]
	switch {
	case d == Sites && n.Site != model.None:
		return n.Site
	case d >= Racks && n.Kind == model.Host:
		return n.Parent
	}
	return id
}
