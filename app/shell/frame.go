package shell

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/scenario"
	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/public/examples"
	"localitylab/wasm/protocol"
)

// frame is the compact form. It takes its state from its address or its parent, and never opens the store.
type frame struct {
	app.Compo
	state  *state.State // nil until there is a document to show
	layout share.Layout
	fault  error

	first     *protocol.Document // what Reset goes back to
	packed    string             // the present document, for the way out
	packing   client.Job
	answering bool
}

func (f *frame) OnMount(ctx app.Context) {
	browser.SetRoot(ctx)
	route.Watch(ctx, nil)
	applyTheme(route.Get("theme"))
	f.layout = share.LinkedLayout()
	link := share.Linked()
	blank := protocol.NewDocument(&scenario.Scenario{Version: scenario.Version, Seed: 1})
	if route.View() == route.Learn { // a lesson has scenarios of its own
		f.begin(ctx, blank)
		return
	}
	if link == (share.Link{}) {
		link = share.ExampleLink(examples.First)
	}
	ctx.Async(func() {
		d, err := link.Document()
		ctx.Dispatch(func(ctx app.Context) {
			if f.fault = err; err != nil {
				d = blank
			}
			f.begin(ctx, d)
			f.state.SetMoment(link.Moment())
		})
	})
}

func (f *frame) begin(ctx app.Context, d *protocol.Document) {
	f.state, f.first = state.New(d), d
	f.state.Lock(f.layout.Locked()...)
	f.state.Watch(ctx, state.Ran, nil)
	f.state.Watch(ctx, state.Edited, f.pack)
	f.pack(ctx)
	browser.Listen(app.Window(), "sight", func(app.Event) {
		if app.Window().Get("document").Get("documentElement").Call("hasAttribute", "data-unseen").Bool() {
			browser.Post(func() { f.state.SetPlaying(false) })
		}
	})
	browser.Listen(app.Window(), "inbox", func(app.Event) { ctx.Dispatch(f.answerNext) })
	f.answerNext(ctx)
}

func (f *frame) pack(ctx app.Context) {
	f.packed = ""
	if d := f.state.Document(); d.Bulk == nil {
		client.Ask(ctx, &f.packing, protocol.Pack, d, func(packed protocol.Bytes, _ error) { f.packed = string(packed) })
	}
}

func (f *frame) Render() app.UI {
	if f.state == nil {
		return splash()
	}
	return app.Div().Class("frame").Body(
		app.Div().Class("banners").Body(ui.Error(f.fault), runBanner(f.state)),
		content(f.state, ui.If(f.fault == nil, f.view)),
		app.Footer().Class("frame-foot").Body(
			app.Span().Class("logo"),
			app.Span().Class("grow frame-name").Text(f.state.Scenario().Name),
			ui.If(!f.state.Document().Equal(f.first), func() app.UI {
				return ui.Button("refresh", "Reset", func(app.Context) { f.state.Peek(f.first) }).Class("small quiet")
			}),
			f.state.Live(state.Moved, f.wayOut),
		),
		runProgress(f.state),
		&ui.Toasts{},
	)
}

func (f *frame) view() app.UI {
	key := route.View()
	if key == route.Workbench && f.state.Scenario().Joint != nil {
		key = route.Placement
	}
	if view := views[key]; view != nil && key != route.Workbench {
		return view(f.state)
	}
	return ui.If(compact != nil, func() app.UI { return compact(f.state, f.layout) })
}

// wayOut links to the full page, showing what the frame shows now.
func (f *frame) wayOut() app.UI {
	others := share.Others()
	address := route.Site() + "#" + others.Encode()
	if f.packed != "" && f.fault == nil && route.View() != route.Learn {
		address = share.Address(f.packed, f.state.Moment(), others)
	}
	return app.A().Attr("href", address).Target("_blank").Rel("noopener").Body(app.Text("Open in Locality Lab "), ui.Icon("external"))
}
