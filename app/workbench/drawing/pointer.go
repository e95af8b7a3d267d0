package drawing

import (
	"math"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/topology"
	"localitylab/app/route"
)

// pointer is what is needed of a pointer's event, read while the event is still current.
type pointer struct {
	plot.Point
	id           int
	time         float64 // in milliseconds
	shift, extra bool    // extra is Control or Command
	touch, main  bool    // main is the left button, a finger or a pen
}

func (a *Area) pointerOf(e app.Event) pointer {
	return pointer{
		Point: a.surface.Point(e), id: e.Get("pointerId").Int(), time: e.Get("timeStamp").Float(),
		shift: e.Get("shiftKey").Bool(), extra: e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool(),
		touch: e.Get("pointerType").String() == "touch", main: e.Get("button").Int() == 0,
	}
}

func (a *Area) listenToPointer() {
	const rightButton = 2
	picture := a.element.Call("querySelector", "canvas")
	a.listen(picture, "pointerdown", func(e app.Event) {
		if e.Get("button").Int() != rightButton {
			p := a.pointerOf(e)
			picture.Call("setPointerCapture", p.id)
			a.post(func() { a.press(p) })
		}
	})
	a.listen(picture, "mousedown", func(e app.Event) { // pointer events do not count clicks
		again := e.Get("detail").Int() > 1
		a.post(func() { a.gesture.again = again })
	})
	a.listen(picture, "pointermove", func(e app.Event) {
		p := a.pointerOf(e)
		a.offerTip(p.Point)
		a.post(func() { a.moveTo(p) })
	})
	a.listen(picture, "pointerup", func(e app.Event) {
		p := a.pointerOf(e)
		a.post(func() { a.release(p) })
	})
	a.listen(picture, "pointercancel", func(app.Event) { a.post(a.cancelGesture) })
	a.listen(picture, "pointerleave", func(app.Event) { a.post(func() { a.hoverOver(topology.Spot{}, plot.Point{}) }) })
	a.listen(picture, "dblclick", func(e app.Event) {
		at := a.surface.Point(e)
		a.post(func() { a.open(at) })
	})
	a.listen(picture, "wheel", a.wheel)
	// A finger scrolls the page, unless it has taken hold of something or the picture is zoomed.
	// A scroll that is already under way cannot be stopped, and the browser logs an error for trying.
	a.listen(picture, "touchmove", func(e app.Event) {
		if g := a.gesture; (a.cameraMoved || g.draggable || g.kind == pinching) && e.Get("cancelable").Bool() {
			e.PreventDefault()
		}
	})
}

// StartDrag begins a drag of something outside the area, from its pointerdown event.
func (a *Area) StartDrag(r topology.Ref, e app.Event) {
	if !a.Shows() {
		return
	}
	if p := a.pointerOf(e); p.main {
		a.element.Call("querySelector", "canvas").Call("setPointerCapture", p.id)
		a.gesture = gesture{kind: pressed, pointer: p, from: p.Point, what: r, draggable: a.editable()}
	}
}

func anything(topology.Ref) bool { return true }

func (a *Area) spotAt(at plot.Point) topology.Spot {
	if a.scene == nil {
		return topology.Spot{}
	}
	return a.scene.At(at, anything)
}

// offerTip words only the thing under the pointer, just before the surface looks for a tooltip.
func (a *Area) offerTip(at plot.Point) {
	if spot := a.spotAt(at); a.scene != nil && a.gesture.kind == idle {
		a.scene.Targets = []plot.Target{
			{Box: plot.Box{X: at.X - 1, Y: at.Y - 1, W: 2, H: 2}, Tip: a.Subject.Describe(spot.Ref)},
		}
	}
}

func (a *Area) hoverOver(spot topology.Spot, at plot.Point) {
	cursor := "default"
	switch {
	case a.Linking:
		cursor = "crosshair"
	case spot.Thing == topology.Setting && a.editable():
		cursor = "text"
	case a.canDrag(spot, at):
		cursor = "grab"
	case spot.Thing != topology.Nothing:
		cursor = "pointer"
	}
	a.setCursor(cursor)
	if spot.Ref != a.hover {
		a.hover = spot.Ref
		a.hideTip(false)
		a.Redraw()
	}
}

// hideTip keeps the tooltip out of the way of what has just been pressed.
func (a *Area) hideTip(hidden bool) { a.element.Call("toggleAttribute", "data-tip-hidden", hidden) }

func (a *Area) setCursor(name string) { a.element.Get("style").Set("cursor", name) }

func (a *Area) canDrag(spot topology.Spot, at plot.Point) bool {
	return a.editable() && spot.Grip.W > 0 && spot.Grip.Contains(at.X, at.Y) && spot.Thing != topology.Transfer
}

// wheel zooms with Control, as a trackpad's pinch does. Otherwise it pans, but leaves the page to scroll
// while all of the picture is in sight.
func (a *Area) wheel(e app.Event) {
	const linePixels, fastest, sensitivity = 16, 40, 0.007
	zooming := e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()
	focused := a.element.Call("matches", ":focus").Bool()
	if !zooming && (!a.cameraMoved || route.Embedded() && !focused) {
		return
	}
	e.PreventDefault()
	at := a.surface.Point(e)
	dx := e.Get("deltaX").Float()
	dy := e.Get("deltaY").Float()
	if inLines := e.Get("deltaMode").Int() != 0; inLines {
		dx, dy = dx*linePixels, dy*linePixels
	}
	a.post(func() {
		if zooming {
			a.zoom(math.Exp(-min(max(dy, -fastest), fastest)*sensitivity), at)
		} else {
			a.pan(-dx, -dy)
		}
	})
}
