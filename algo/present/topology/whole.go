package topology

import (
	"math"

	"localitylab/algo/present/plot"
	"localitylab/algo/scenario"
)

// File is a topology laid out for a file, in which no name is cut.
type File struct {
	*Map
	width float64
}

// NewFile lays a topology out for a figure of some width, or for 0 at its natural size.
func NewFile(s *scenario.Scenario, o Options, width float64) (f File, err error) {
	const clearZoom = 0.62 // at which the names of data fit as well
	o.whole, f.width = true, width
	for _, proportion := range []float64{1, 1.5, 2, plot.PageProportion} {
		if width > 0 {
			o.Width, o.Height = width, proportion*width
		}
		f.Map, err = Arrange(s, o)
		if err != nil {
			return f, err
		}
		if width == 0 || Around(f.Bounds(), width).Zoom >= clearZoom {
			break
		}
	}
	f.fixedDetail = f.chooseDetail()
	return f, nil
}

// chooseDetail names every host, unless they are so many that each rack or site must stand for its own.
func (f File) chooseDetail() Detail {
	const mostBoxes, mostInColumn = 500, 64
	t, most := f.topology, mostBoxes
	if f.width > 0 && len(t.Racks)+len(t.Sites) > 1 {
		most = mostInColumn
	}
	switch {
	case len(t.Hosts) <= most:
		return Everything
	case len(t.Racks) <= mostBoxes || len(t.Sites) == 0:
		return Racks
	}
	return Sites
}

// Sight returns all that the file shows.
func (f File) Sight() Sight { return f.Map.Sight(Around(f.Bounds(), 0)) }

// Picture draws the file. live is about its Sight, and may be nil.
func (f File) Picture(live *Live) *plot.Picture {
	least := 0.0
	if f.fixedDetail == Everything {
		least = legibleZoom
	}
	p := enlarge(f.Bounds(), f.width, least, func(c Camera) *Scene { return f.Draw(c, live, Look{}) })
	p.BreakLinesAtLabels()
	return p
}

// GraphFile draws a workload for a figure of some width, or for 0 at its natural size, with every name whole.
func GraphFile(s *scenario.Scenario, o Options, width float64, progress *Progress) *plot.Picture {
	const tallest = 100 // times the width: so tall that the layers stand as close together as they can
	o.whole = true
	if width > 0 {
		o.Width, o.Height = width, tallest*width
	}
	g := NewGraph(s, o)
	return enlarge(g.bounds, width, legibleZoom, func(c Camera) *Scene { return g.Draw(c, progress, Look{}) })
}

// enlarge draws all of a world at a width, or as much larger as its names need. At zoom 1 they all fit.
func enlarge(world plot.Box, width, leastZoom float64, draw func(Camera) *Scene) *plot.Picture {
	const step = 1.08
	const printZoom = 0.8 // at which names are as large as a caption's letters; more would only take up the page
	c := Around(world, width)
	zoom := max(c.Zoom, leastZoom)
	if width > 0 {
		zoom = min(zoom, printZoom)
	}
	for ; ; zoom = min(zoom*step, 1) {
		if zoom != c.Zoom {
			needed := math.Ceil(float64(world.W*zoom)) + 2*fitMargin
			c = Fit(world, max(width, needed), math.Ceil(float64(world.H*zoom))+2*fitMargin)
		}
		if s := draw(c); !s.cramped || zoom >= 1 {
			return plot.Whole(s.Picture, 0)
		}
	}
}

// needs returns the name of a node or a vertex as it was fitted to its box. In a file, one that did not fit whole
// asks for a larger picture.
func (s *Scene) needs(name, fitted string) string {
	s.cramped = s.cramped || s.whole && fitted != name
	return fitted
}

// omit records, for a file, a label that may be listed under the picture instead.
func (s *Scene) omit(place, label string) {
	if s.whole {
		s.Omit(place, label)
	}
}

// hides reports whether a box would hide some of a file's text.
func (s *Scene) hides(b plot.Box) bool {
	if !s.whole {
		return false
	}
	seen := s.camera.Box(b)
	for i := range s.Shapes {
		if s.Shapes[i].Kind == plot.KindText && overlap(seen, s.Shapes[i].Letters()) {
			return true
		}
	}
	return false
}

// upTo limits the width of a name's box, except in a file.
func upTo(width, widest float64, whole bool) float64 {
	if whole {
		return width
	}
	return min(width, widest)
}
