// Package shell is the frame around the views: the header, the way between them, and what concerns them all.
package shell

import (
	"context"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/public/examples"
	"localitylab/wasm/protocol"
)

// New is the page's root component.
func New() app.Composer {
	route.Read()
	return &page{}
}

type page struct {
	app.Compo
	state *state.State // nil until there is a document to show
}

func (p *page) OnMount(ctx app.Context) {
	browser.SetRoot(ctx)
	browser.Listen(app.Window(), "hashchange", func(app.Event) { browser.Post(route.Read) })
	browser.Listen(app.Window(), "keydown", p.shortcut)
	route.Watch(ctx, nil)
	ctx.Async(func() {
		d := protocol.NewDocument(examples.Must(examples.First))
		if s, err := examples.Open(route.Get("example")); err == nil {
			d = protocol.NewDocument(s)
		}
		if packed := route.Get("scenario"); packed != "" {
			linked, err := client.Call(context.Background(), client.Main(), protocol.UnpackLink, protocol.NewBlob([]byte(packed)), nil)
			if err == nil {
				d = linked
			}
		}
		ctx.Dispatch(func(ctx app.Context) {
			p.state = state.New(d)
			p.state.Watch(ctx, state.Edited|state.Ran, nil)
		})
	})
}

func (p *page) shortcut(e app.Event) {
	if p.state == nil || browser.Typing(e) || !e.Get("ctrlKey").Truthy() && !e.Get("metaKey").Truthy() {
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
		app.Div().Class("banners").Body(runBanner(p.state)),
		content(p.state, ui.If(views[key] != nil, func() app.UI { return views[key](p.state) })),
		runProgress(p.state),
		&ui.Toasts{},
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
