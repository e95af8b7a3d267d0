// Package shell is the frame around the views: the header, the way between them, and what concerns them all.
package shell

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/app/library"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// New is the page's root component.
func New() app.Composer {
	route.Read()
	if route.Embedded() {
		return &frame{}
	}
	return &page{}
}

// page is the full form.
type page struct {
	app.Compo
	ctx     app.Context
	opening client.Job
	state   *state.State // nil until there is a document to show
	library library.Library
	linked  *protocol.Document // the last one that came from the address
	fault   error              // why the document that was asked for is not the one shown

	dialog func() app.UI // nil when none is open
	theme  string

	updateAsked, updatePutOff bool
}

func (p *page) OnMount(ctx app.Context) {
	p.ctx = ctx
	browser.SetRoot(ctx)
	browser.Listen(app.Window(), "hashchange", func(app.Event) { ctx.Dispatch(p.addressChanged) })
	browser.Listen(app.Window(), "offlinechange", func(app.Event) { ctx.Dispatch(offlineChanged) })
	browser.Listen(app.Window(), "keydown", p.shortcut)
	route.Watch(ctx, nil)
	p.start(ctx)
}

func (p *page) shortcut(e app.Event) {
	command := e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy()
	if !command || p.state == nil || p.dialog != nil || browser.Typing(e) || e.Get("defaultPrevented").Bool() {
		return
	}
	switch key := strings.ToLower(e.Get("key").String()); {
	case key == "y", key == "z" && e.Get("shiftKey").Truthy():
		browser.Post(p.state.Redo)
	case key == "z":
		browser.Post(p.state.Undo)
	default:
		return
	}
	e.PreventDefault()
}

func (p *page) Render() app.UI {
	if p.state == nil {
		return splash()
	}
	key := route.View()
	if views[key] == nil {
		key = route.Workbench
	}
	return app.Div().Class("shell").Body(
		p.header(key),
		app.Div().Class("banners").Body(p.faultBanner(), p.library.Banner(), p.updateBanner(), runBanner(p.state)),
		content(p.state, ui.If(views[key] != nil, func() app.UI { return views[key](p.state) })),
		runProgress(p.state),
		ui.If(p.dialog != nil, p.dialog),
		&ui.Toasts{},
	)
}

func (p *page) faultBanner() app.UI {
	open := func(_ app.Context, files []protocol.File) {
		client.Ask(p.ctx, &p.opening, protocol.Open, files[0], func(d *protocol.Document, err error) {
			if p.fault = err; err == nil {
				p.state.Open(d)
			}
		})
	}
	return ui.Error(p.fault,
		ui.FileButton("upload", "Open a scenario file", ".json", false, open),
		ui.IconButton("close", "Dismiss", func(app.Context) { p.fault = nil }),
	)
}

// splash continues the one in index.html.
func splash() app.UI {
	return app.Div().Class("splash").Attr("role", "status").Body(
		app.Span().Class("logo"),
		app.P().Text("Loading Locality Lab…"),
		app.Progress().Aria("label", "Loading"),
	)
}
