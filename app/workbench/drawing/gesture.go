package drawing

import (
	"math"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/topology"
	"localitylab/app/workbench/viewmodel"
)

type gestureKind uint8

const (
	idle    gestureKind = iota
	pressed             // and not yet moved: it may still be a click
	panning
	pinching
	boxSelecting
	dragging
)

// clickTolerance is how many pixels a press may move and still be a click.
const clickTolerance = 5

// gesture is what the pointer is doing.
type gesture struct {
	kind      gestureKind
	pointer   pointer // as last seen
	second    pointer // of a pinch
	from      plot.Point
	what      topology.Ref // under the press
	draggable bool         // moving will drag it
	links     bool         // and draw a link
	again     bool         // it is the second press of a double click

	target topology.Ref
	move   viewmodel.Move
}

func (g *gesture) draw(s *topology.Scene) {
	switch {
	case g.kind == boxSelecting:
		s.Marquee(topology.Between(g.from, g.pointer.Point))
	case g.kind == dragging && g.move.Do != nil:
		s.Thread(g.from, g.pointer.Point)
		label := g.move.Label
		if g.move.Hint != "" && !g.pointer.touch {
			label += " (" + g.move.Hint + ")"
		}
		s.Ghost(g.pointer.Point, label, true)
	case g.kind == dragging:
		s.Thread(g.from, g.pointer.Point)
		s.Ghost(g.pointer.Point, g.what.Name, false)
	}
}

func (a *Area) press(p pointer) {
	if g := &a.gesture; g.kind != idle && p.touch && p.id != g.pointer.id {
		a.gesture = gesture{kind: pinching, pointer: g.pointer, second: p}
		return
	}
	a.hideTip(true)
	spot := a.spotAt(p.Point)
	draggable := p.main && a.canDrag(spot, p.Point)
	a.gesture = gesture{kind: pressed, pointer: p, from: p.Point, what: spot.Ref, draggable: draggable}
	a.gesture.again = p.repeatsTap(a.lastClick)
	if a.Linking && p.main && spot.Point() != "" && a.editable() {
		a.gesture.draggable, a.gesture.links = true, true
		return
	}
	// Hosts cover most of a phone's screen, so a finger takes hold of one only after a tap on it.
	node := topology.Ref{Thing: topology.Node, Name: spot.Name}
	if p.touch && selectionOf(spot.Ref).Kind == selectionOf(node).Kind {
		a.gesture.draggable = a.gesture.draggable && a.isSelected()(node)
	}
}

// repeatsTap reports whether a press is the second of a double tap. A browser counts taps only once they are over.
func (p pointer) repeatsTap(last pointer) bool {
	const milliseconds, pixels = 400, 20
	return p.touch && last.touch && p.time-last.time < milliseconds && distance(p.Point, last.Point) < pixels
}

func distance(p, q plot.Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

func (a *Area) moveTo(p pointer) {
	g := &a.gesture
	switch {
	case g.kind == idle:
		a.hoverOver(a.spotAt(p.Point), p.Point)
		return
	case g.kind == pinching:
		a.pinch(p)
		return
	case g.kind == pressed && distance(p.Point, g.from) < clickTolerance:
		return
	case g.kind == pressed:
		a.begin(p)
	}
	switch g.kind {
	case panning:
		a.pan(p.X-g.pointer.X, p.Y-g.pointer.Y)
	case dragging:
		a.findDropTarget(p)
	default:
	}
	g.pointer = p
	a.Redraw()
}

// begin decides what a press that has started to move is.
func (a *Area) begin(p pointer) {
	g := &a.gesture
	a.hover = topology.Ref{}
	switch {
	case g.draggable:
		g.kind = dragging
		if g.what.Thing == topology.Setting || g.links && g.what.Thing != topology.Router {
			g.what = topology.Ref{Thing: topology.Node, Name: g.what.Node()}
		}
		a.setCursor("grabbing")
	case p.touch && !a.cameraMoved:
		a.cancelGesture() // the page is being scrolled
	case p.shift || g.pointer.main && !p.touch && !a.cameraMoved && a.editable() && a.camera.Legible():
		g.kind = boxSelecting // with everything in sight there is nowhere to pan to
	default:
		g.kind = panning
		a.setCursor("grabbing")
	}
}

// findDropTarget finds the topmost thing under the pointer that would take what is dragged.
func (a *Area) findDropTarget(p pointer) {
	g := &a.gesture
	g.target = topology.Ref{}
	g.move = viewmodel.Move{}
	if a.scene == nil || !(plot.Box{W: a.camera.Width, H: a.camera.Height}).Contains(p.X, p.Y) {
		return
	}
	takes := func(r topology.Ref) bool {
		g.move = a.ViewModel.Dropping(g.what, r, p.shift || g.links)
		return g.move.Do != nil
	}
	g.target = a.scene.At(p.Point, takes).Ref
	under := a.spotAt(p.Point).Thing
	onVertex := under == topology.Task || under == topology.Object
	if g.target.Thing == topology.Nothing && !onVertex && takes(a.Background) {
		g.target = a.Background
	}
}

func (a *Area) pinch(p pointer) {
	moved, still := &a.gesture.pointer, &a.gesture.second
	if p.id == still.id {
		moved, still = still, moved
	}
	a.zoom(max(distance(p.Point, still.Point), 1)/max(distance(moved.Point, still.Point), 1), still.Point)
	*moved = p
}

func (a *Area) release(p pointer) {
	switch g := &a.gesture; {
	case g.kind == pressed && g.again && (a.clickHandled || p.shift || p.extra): // it would undo the first
	case g.kind == pressed && g.pointer.main:
		a.Focus()
		a.lastClick = p
		a.clickHandled = a.OnClick != nil && a.OnClick(g.what)
		if !a.clickHandled {
			a.choose(g.what, p.shift || p.extra)
		}
	case g.kind == boxSelecting && a.scene != nil:
		a.selectMany(a.scene.Inside(topology.Between(g.from, p.Point)))
	case g.kind == dragging && g.move.Do != nil:
		g.move.Do()
	}
	a.cancelGesture()
}

func (a *Area) cancelGesture() {
	a.gesture = gesture{}
	a.setCursor("default")
	a.Redraw()
}
