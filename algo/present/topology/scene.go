package topology

import (
	"math"
	"slices"

	"localitylab/algo/present/plot"
)

// Thing is the kind of what can be pointed at.
type Thing uint8

// The things.
const (
	Nothing     Thing = iota
	Node              // Name; the core has none
	Setting           // of node Name; On is its key, such as "bandwidth"
	Replica           // of object Name, On a node
	Running           // attempt Index at task Name, On a host
	Placement         // of task Name, On a host
	Transfer          // Index
	Task              // Name
	Object            // Name
	Reading           // of object Name by task On
	Making            // of object Name by task On
	Following         // of task Name by task On, which comes after it
	Shuffle           // from stage Name to stage On
	Stage             // Name
	Canvas            // the empty part of a workload's picture
	Router            // Name
	NetworkLink       // line Index of a topology, which stands for the link Name
)

// Ref identifies a thing.
type Ref struct {
	Thing    Thing
	Name, On string
	Index    int
}

// IsLink reports whether a thing is a line of a workload's picture.
func (r Ref) IsLink() bool { return r.Thing >= Reading && r.Thing <= Shuffle }

// Node returns the name of the node that a thing is, or is on.
func (r Ref) Node() string {
	switch r.Thing {
	case Node, Setting:
		return r.Name
	case Replica, Running, Placement:
		return r.On
	default:
		return ""
	}
}

// Point is Node for all that a link can end at.
func (r Ref) Point() string {
	if r.Thing == Router {
		return r.Name
	}
	return r.Node()
}

// Spot is a thing and where it is.
type Spot struct {
	Ref
	Box plot.Box
	// Grip is the part by which it can be picked up. The rest of it pans the picture.
	Grip plot.Box

	hollow bool // it is a frame, and a line that runs through it comes first
}

// Look is how things stand out in a scene.
type Look struct {
	Selected func(Ref) bool // nil selects nothing
	Hover    Ref
	// Target is where what is being dragged would land.
	Target Ref
	// Refused says that it would not be taken there.
	Refused bool
}

func (l Look) dropColour() plot.Colour {
	if l.Refused {
		return plot.Danger
	}
	return plot.Accent
}

func (l Look) selected(r Ref) bool { return l.Selected != nil && l.Selected(r) }

// Scene is what a camera sees: the picture, and where things are in it.
type Scene struct {
	*plot.Picture
	Spots []Spot // in pixels, the topmost last

	camera Camera
	look   Look
	curves []curve

	whole   bool // for a file
	cramped bool // a name that it needs did not fit
}

// curve is a thing that is hit near a line, not in a box.
type curve struct {
	Ref
	points []plot.Point
}

func newScene(title string, c Camera, look Look, whole bool) *Scene {
	p := &plot.Picture{Title: title, Width: c.Width, Height: c.Height}
	return &Scene{Picture: p, camera: c, look: look, whole: whole}
}

// At returns the topmost thing at a pixel that wanted accepts.
func (s *Scene) At(p plot.Point, wanted func(Ref) bool) Spot {
	const hitRadius = 5 // pixels
	var top Spot
	for _, spot := range slices.Backward(s.Spots) {
		if spot.Box.Contains(p.X, p.Y) && wanted(spot.Ref) {
			top = spot
			break
		}
	}
	if top.Thing != Nothing && (!top.hollow || p.Y <= top.Box.Y+headerHeight*s.camera.Zoom) {
		return top
	}
	for _, c := range slices.Backward(s.curves) {
		for i := 1; i < len(c.points); i++ {
			if distance(p, c.points[i-1], c.points[i]) <= hitRadius && wanted(c.Ref) {
				return Spot{Ref: c.Ref}
			}
		}
	}
	return top
}

// distance returns how far p is from the segment between a and b.
func distance(p, a, b plot.Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	along := min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
	return math.Hypot(p.X-a.X-along*dx, p.Y-a.Y-along*dy)
}

// Inside returns the nodes, tasks and objects that lie wholly in a box of pixels.
func (s *Scene) Inside(b plot.Box) []Ref {
	var refs []Ref
	for _, spot := range s.Spots {
		whole := b.Contains(spot.Box.X, spot.Box.Y) && b.Contains(spot.Box.X+spot.Box.W, spot.Box.Y+spot.Box.H)
		if whole && spot.Name != "" && (spot.Thing == Node || spot.Thing == Task || spot.Thing == Object) {
			refs = append(refs, spot.Ref)
		}
	}
	return refs
}

// Marquee draws the box of a selection that is being dragged out.
func (s *Scene) Marquee(b plot.Box) {
	s.Rect(b, plot.Style{Fill: plot.Accent, Fade: 0.9})
	s.Rect(b, plot.Style{Stroke: plot.Accent})
}

// Thread draws a link that is being dragged out.
func (s *Scene) Thread(from, to plot.Point) {
	s.Line(plot.Style{Stroke: s.look.dropColour(), Width: 2, Dash: plot.Dashed}, from, to)
	s.Circle(to.X, to.Y, 4, plot.Style{Fill: s.look.dropColour()})
}

// Ghost labels the pointer with what a drop there would do. It stays inside the picture.
func (s *Scene) Ghost(at plot.Point, label string, possible bool) {
	const height, offset = 24, 12
	font := plot.Font{Size: 12, Bold: true, Anchor: plot.Middle}
	style := plot.Style{Fill: plot.Surface, Stroke: plot.Muted, Radius: 6}
	if possible {
		font.Colour, style.Fill, style.Stroke = plot.Surface, s.look.dropColour(), s.look.dropColour()
	}
	label = font.Fit(label, s.Width-offset)
	b := plot.Box{W: font.Width(label) + offset, H: height}
	b.X, b.Y = max(min(at.X+offset, s.Width-b.W), 0), max(min(at.Y+offset, s.Height-b.H), 0)
	s.Rect(b, style)
	s.Text(Centre(b).X, Centre(b).Y, label, font)
}

// Find returns where a thing is, if it is in sight.
func (s *Scene) Find(r Ref) (Spot, bool) {
	for _, spot := range s.Spots {
		if spot.Ref == r {
			return spot, true
		}
	}
	return Spot{}, false
}

// The methods below take world units.

func (s *Scene) rect(b plot.Box, style plot.Style) {
	style.Radius *= s.camera.Zoom
	s.Rect(s.camera.Box(b), style)
}

func (s *Scene) line(style plot.Style, points ...plot.Point) {
	style.Width = max(style.StrokeWidth()*s.camera.Zoom, min(style.StrokeWidth(), 1))
	s.Line(style, s.pixels(points)...)
}

func (s *Scene) pixels(points []plot.Point) []plot.Point {
	seen := make([]plot.Point, len(points))
	for i, p := range points {
		seen[i] = s.camera.point(p)
	}
	return seen
}

// font returns a font in world units that is large enough to read through the camera. Less may then fit.
func (s *Scene) font(f plot.Font) plot.Font {
	f.Size = max(f.Size, plot.LeastFontSize/s.camera.Zoom)
	return f
}

func (s *Scene) width(text string, f plot.Font) float64 { return s.font(f).Width(text) }

// holdsText reports whether a box is tall enough for a line of text. Letters are lower than their font's size.
func (s *Scene) holdsText(height float64) bool {
	const letterHeight = 0.85
	return height*s.camera.Zoom >= letterHeight*plot.LeastFontSize
}

func (s *Scene) text(x, y float64, text string, f plot.Font) {
	p := s.camera.point(plot.Point{X: x, Y: y})
	f.Size = max(f.Size*s.camera.Zoom, plot.LeastFontSize)
	s.Text(p.X, p.Y, text, f)
}

// label centres as much of a name as fits in a box, and returns that. A file has all of it or nothing.
func (s *Scene) label(b plot.Box, name string, f plot.Font) string {
	f.Anchor = plot.Middle
	fitted := s.font(f).FitEnd(name, b.W-2)
	if !s.holdsText(b.H) || s.whole && fitted != name {
		return ""
	}
	s.text(Centre(b).X, Centre(b).Y+0.5, fitted, f)
	return fitted
}

// note centres the first of some wordings that fits a box whole, and returns it.
func (s *Scene) note(b plot.Box, f plot.Font, wordings ...string) string {
	if i := slices.IndexFunc(wordings, func(text string) bool { return s.width(text, f) <= b.W-2 }); i >= 0 {
		return s.label(b, wordings[i], f)
	}
	return ""
}

// spot makes a box stand for a thing, and rings it if it is selected, hovered or aimed at.
func (s *Scene) spot(r Ref, b plot.Box, radius float64) { s.spotWithGrip(r, b, b, radius) }

// spotWithGrip is spot for what is picked up by a part of it, unless it is selected.
func (s *Scene) spotWithGrip(r Ref, b, grip plot.Box, radius float64) {
	seen := s.camera.Box(b)
	if s.look.selected(r) {
		grip = b
	}
	s.Spots = append(s.Spots, Spot{Ref: r, Box: seen, Grip: s.camera.Box(grip)})
	ring := plot.Style{Stroke: plot.Accent, Width: 2, Radius: radius*s.camera.Zoom + 1}
	switch {
	case r == s.look.Target:
		s.Rect(grown(seen, 1), plot.Style{Fill: s.look.dropColour(), Fade: 0.88, Radius: ring.Radius})
		ring.Stroke, ring.Dash = s.look.dropColour(), plot.Dashed
	case s.look.selected(r):
	case r == s.look.Hover:
		ring.Fade, ring.Width = 0.45, 1.5
	default:
		return
	}
	s.Rect(grown(seen, 1), ring)
}
