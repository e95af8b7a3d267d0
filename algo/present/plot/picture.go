// Package plot lays a picture out once, as a list of shapes, so that the page's canvas, an SVG file and
// a printed figure all show the same thing. It also lays out line and bar charts.
//
// Coordinates are CSS pixels from the top left. Colours are roles, which a Theme turns into paint.
package plot

// Picture is a list of shapes, drawn in order on a Surface background.
type Picture struct {
	// Title names the picture for those who cannot see it. It is not drawn.
	Title         string
	Width, Height float64
	Shapes        []Shape
	Targets       []Target
	// Omitted and LeastWidth are for a file: the labels that are not drawn, and the width that the others need.
	Omitted    []Omission
	LeastWidth float64
}

// Drawing is anything that can lay itself out at a width.
type Drawing interface {
	Draw(width float64) *Picture
}

// Draw returns the picture itself: it is already laid out.
func (p *Picture) Draw(float64) *Picture { return p }

// Kind says which of a Shape's fields describe it.
type Kind uint8

// The kinds of shape.
const (
	KindRect    Kind = iota // Box, and Radius for its corners
	KindLine                // Points
	KindPolygon             // Points
	KindCircle              // X, Y and Radius
	KindText                // Text at X, Y
	KindRaster              // Cells stretched over Box
)

// Shape is one mark. Make it with a method of Picture.
type Shape struct {
	Kind Kind
	Box
	Style
	Points []Point
	Text   string
	Font   Font
	Raster *Raster
}

// Point is a position.
type Point struct{ X, Y float64 }

// Box is an axis-aligned rectangle.
type Box struct{ X, Y, W, H float64 }

// Contains reports whether a point is in the box or on its edge.
func (b Box) Contains(x, y float64) bool {
	return x >= b.X && x <= b.X+b.W && y >= b.Y && y <= b.Y+b.H
}

// Style is how a shape is painted. Its zero value paints nothing.
type Style struct {
	Fill, Stroke Colour
	Hatch        Hatch // over the fill, in the Surface colour; without a fill, in the stroke's
	Dash         Dash
	Width        float64 // of the stroke; 0 means 1
	Radius       float64
	Fade         float64 // from 0, opaque, to 1, invisible
}

// StrokeWidth returns the width of the stroke.
func (s Style) StrokeWidth() float64 {
	if s.Width == 0 {
		return 1
	}
	return s.Width
}

// HatchColour returns the colour of the hatching's lines.
func (s Style) HatchColour() Colour {
	if s.Fill == None {
		return s.Stroke
	}
	return Surface
}

// Raster is a grid of colours, row by row, for marks too many and too small to be shapes.
type Raster struct {
	Columns, Rows int
	Cells         []Colour
}

// Target is an area that can be pointed at.
type Target struct {
	Box
	ID  string // what a click reports; empty if it cannot be clicked
	Tip string
}

// Rect adds a rectangle.
func (p *Picture) Rect(b Box, s Style) {
	p.Shapes = append(p.Shapes, Shape{Kind: KindRect, Box: b, Style: s})
}

// Line adds a line through the points.
func (p *Picture) Line(s Style, points ...Point) {
	s.Fill = None
	p.Shapes = append(p.Shapes, Shape{Kind: KindLine, Style: s, Points: points})
}

// Polygon adds a closed figure.
func (p *Picture) Polygon(s Style, points ...Point) {
	p.Shapes = append(p.Shapes, Shape{Kind: KindPolygon, Style: s, Points: points})
}

// Circle adds a circle.
func (p *Picture) Circle(x, y, radius float64, s Style) {
	s.Radius = radius
	p.Shapes = append(p.Shapes, Shape{Kind: KindCircle, Box: Box{X: x, Y: y}, Style: s})
}

// Text adds one line of text, centred vertically on y.
func (p *Picture) Text(x, y float64, text string, f Font) {
	if text == "" {
		return
	}
	f.Size = f.size()
	if f.Colour == None {
		f.Colour = Ink
	}
	p.Shapes = append(p.Shapes, Shape{Kind: KindText, Box: Box{X: x, Y: y}, Text: text, Font: f})
}

// Raster adds a grid of colours, stretched over b.
func (p *Picture) Raster(b Box, r *Raster) {
	p.Shapes = append(p.Shapes, Shape{Kind: KindRaster, Box: b, Raster: r})
}

// Target adds an area with a tooltip and, unless id is empty, a click.
func (p *Picture) Target(b Box, id, tip string) {
	p.Targets = append(p.Targets, Target{Box: b, ID: id, Tip: tip})
}

// Hit returns the last added target under a point, or nil.
func (p *Picture) Hit(x, y float64) *Target {
	for i := len(p.Targets) - 1; i >= 0; i-- {
		if p.Targets[i].Contains(x, y) {
			return &p.Targets[i]
		}
	}
	return nil
}

// Place adds all of another picture with its top left corner at x, y.
func (p *Picture) Place(other *Picture, x, y float64) {
	for _, s := range other.Shapes {
		s.X += x
		s.Y += y
		moved := make([]Point, len(s.Points))
		for i, pt := range s.Points {
			moved[i] = Point{pt.X + x, pt.Y + y}
		}
		s.Points = moved
		p.Shapes = append(p.Shapes, s)
	}
	for _, t := range other.Targets {
		t.X += x
		t.Y += y
		p.Targets = append(p.Targets, t)
	}
}
