// Package drawing is the surface on which a topology or a workload is drawn and edited: its camera, and
// what the pointer and the keys do there. It paints without rendering, at most once a frame.
package drawing

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/topology"
	"localitylab/app/browser"
	"localitylab/app/canvas"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workbench/viewmodel"
)

// World is an arrangement that a camera can look at.
type World interface {
	Bounds() plot.Box
	Stops() []topology.Stop
}

// Subject is what an Area shows.
type Subject interface {
	// World returns the arrangement for a window, or nil if there is nothing to show.
	World(width, height float64) World
	// Draw draws the World that was last returned.
	Draw(topology.Camera, topology.Look) *topology.Scene
	// Describe words a thing, for its tooltip and for screen readers.
	Describe(topology.Ref) string
}

// Area is held by the panel that shows it.
type Area struct {
	ViewModel *viewmodel.ViewModel
	Subject   Subject
	// Label names the area, and Keys tells those who use a keyboard of its Commands.
	Label, Keys string
	ReadOnly    bool
	// OtherRun says that the run shown is not the State's, so its attempts and transfers cannot be selected.
	OtherRun bool
	// Linking makes every drag from a node or a router one that draws a link.
	Linking bool
	// Background is what a drop on nothing lands on.
	Background topology.Ref
	// OnClick, if set, comes before selecting, and reports whether it dealt with the click.
	OnClick func(topology.Ref) bool
	// Commands are the subject's own keys, in lower case.
	Commands map[string]func()

	ctx     *app.Context // nil unless it is mounted
	element app.Value
	surface canvas.Surface
	stops   []func()

	world       World
	camera      topology.Camera
	cameraMoved bool // the user has panned or zoomed, so the camera no longer fits itself
	scene       *topology.Scene
	queued      bool
	reveal      bool // the next frame brings the selection into sight

	hover        topology.Ref
	gesture      gesture
	lastClick    pointer
	clickHandled bool // OnClick dealt with the last click, so a double click is not one of ours
	editing      topology.Spot
}

// UI returns the area's element.
func (a *Area) UI() app.UI { return &view{Area: a} }

type view struct {
	app.Compo
	Area *Area
}

// CompoID implements app.DismountEnforcer.
func (v *view) CompoID() string { return v.Area.Label }

func (v *view) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	a := v.Area
	a.ctx = &ctx
	a.element = v.JSValue().Get("firstElementChild")
	a.listenToPointer()
	a.listen(a.element, "keydown", a.keyDown)
	a.surface.Attach(a.element, a.paint)
	a.ViewModel.State.Listen(ctx, state.Selected, func() {
		a.reveal = a.gesture.kind == idle
		a.Redraw()
	})
}

func (v *view) OnDismount() {
	a := v.Area
	for _, stop := range a.stops {
		stop()
	}
	a.surface.Detach()
	a.ctx = nil
	a.stops = nil
	a.gesture = gesture{}
	a.editing = topology.Spot{}
}

func (v *view) Render() app.UI {
	a := v.Area
	keys := "Arrows select. +, −, 0 zoom."
	if a.editable() {
		keys += " Enter renames. " + a.Keys
	}
	zoom := func(factor float64) func(app.Context) {
		return func(app.Context) { a.zoom(factor, a.middle()) }
	}
	return app.Div().Class("drawing-area").Body(
		app.Div().Class("drawing-area-window").Attr("role", "application").TabIndex(0).
			Aria("label", a.Label).Aria("description", keys).Body(canvas.Markup()),
		ui.If(a.editing.Thing != topology.Nothing, a.editor),
		app.Div().Class("drawing-area-zoom").Body(
			ui.Repeating(ui.IconButton("minus", "Zoom out", zoom(1/zoomStep))),
			ui.IconButton("fit", "Show everything", func(app.Context) { a.Fit() }),
			ui.Repeating(ui.IconButton("plus", "Zoom in", zoom(zoomStep))),
		),
	)
}

func (a *Area) listen(target app.Value, event string, f func(app.Event)) {
	a.stops = append(a.stops, browser.Listen(target, event, f))
}

// post runs f on the interface's goroutine, unless the area has gone by then.
func (a *Area) post(f func()) {
	browser.Post(func() {
		if a.ctx != nil {
			f()
		}
	})
}

// Redraw paints in the next frame.
func (a *Area) Redraw() {
	if a.queued || a.ctx == nil {
		return
	}
	a.queued = true
	var frame app.Func
	frame = app.FuncOf(func(app.Value, []app.Value) any {
		frame.Release()
		a.queued = false
		a.post(a.paint)
		return nil
	})
	app.Window().Call("requestAnimationFrame", frame)
}

func (a *Area) paint() {
	width := a.surface.Width()
	if width == 0 {
		return
	}
	height := canvas.Height(width * a.element.Get("clientHeight").Float() / a.element.Get("clientWidth").Float())
	a.world = a.Subject.World(width, height)
	if a.world == nil {
		a.scene = nil
		a.surface.Show(&plot.Picture{Title: a.Label, Width: width, Height: height})
		return
	}
	a.camera.Width, a.camera.Height = width, height
	if !a.cameraMoved {
		a.camera = topology.Fit(a.world.Bounds(), width, height)
	} else if a.reveal {
		if stop, found := a.lastSelected(); found {
			a.camera = a.camera.Revealing(stop.Box)
		}
	}
	a.reveal = false
	a.camera = a.camera.Panned(a.world.Bounds(), 0, 0) // the world may have shrunk
	a.scene = a.Subject.Draw(a.camera, topology.Look{
		Selected: a.isSelected(), Hover: a.hover, Target: a.gesture.target, Refused: a.gesture.move.Refused,
	})
	a.gesture.draw(a.scene)
	a.surface.Show(a.scene.Picture)
}

// Fit shows everything, and goes on doing so as the scenario changes.
func (a *Area) Fit() {
	a.cameraMoved = false
	a.Redraw()
}

// Focus gives the area the keyboard.
func (a *Area) Focus() {
	if a.ctx != nil {
		a.element.Call("focus", map[string]any{"preventScroll": true})
	}
}

// Shows reports whether there is a picture.
func (a *Area) Shows() bool { return a.ctx != nil && a.scene != nil }

const zoomStep = 1.35

func (a *Area) middle() plot.Point { return plot.Point{X: a.camera.Width / 2, Y: a.camera.Height / 2} }

func (a *Area) zoom(factor float64, about plot.Point) {
	if a.world != nil {
		a.move(a.camera.Zoomed(a.world.Bounds(), factor, about.X, about.Y))
	}
}

func (a *Area) pan(dx, dy float64) {
	if a.world != nil {
		a.move(a.camera.Panned(a.world.Bounds(), dx, dy))
	}
}

func (a *Area) move(to topology.Camera) {
	a.camera = to
	a.cameraMoved = true
	a.hover = topology.Ref{}
	a.stopEditing()
	a.Redraw()
}

func (a *Area) editable() bool { return !a.ReadOnly && a.ViewModel.Editable() }
