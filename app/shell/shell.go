// Package shell is the frame around the views: the header, the way between them, and what concerns them all.
package shell

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/app/library"
	"localitylab/app/manual"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workspace"
	"localitylab/wasm/protocol"
)

// New is the page's root component.
func New(features func(*workspace.Workspace) Features) app.Composer {
	route.Visit(route.Arrived())
	w := &workspace.Workspace{}
	if route.Embedded() {
		return &frame{base: base{workspace: w, features: features(w)}}
	}
	return &page{base: base{workspace: w, features: features(w)}}
}

// base is what the full and the compact form share.
type base struct {
	workspace *workspace.Workspace
	features  Features
	watched   map[string]bool // the keys of the documents whose changes render the root
}

// watch renders the root whenever the address, the workspace or a shown document changes, calling f first.
func (b *base) watch(ctx app.Context, f func(app.Context)) {
	browser.SetRoot(ctx)
	b.watched = map[string]bool{}
	route.Watch(ctx, f)
	b.workspace.Changed.Listen(ctx, func(struct{}) {
		if d := b.workspace.Shown(); d != nil && !b.watched[d.Key()] {
			b.watched[d.Key()] = true
			d.Watch(ctx, state.Edited|state.Ran, f)
		}
		ctx.Dispatch(f)
	})
}

// mounted renders a view. Another document gets it anew, so that no view has to forget anything.
func (b *base) mounted(v View, render func() app.UI) app.UI {
	key := v.Key
	if v.Document == nil {
		key += b.workspace.Shown().Key()
	}
	return ui.Keyed(key, render)
}

// page is the full form.
type page struct {
	app.Compo
	base
	ctx     app.Context
	opening client.Job
	library library.Library

	dialog func() app.UI // nil when none is open
	theme  string

	updateAsked, updatePutOff bool
}

func (p *page) OnMount(ctx app.Context) {
	p.ctx = ctx
	p.watch(ctx, func(app.Context) { p.setTitle() })
	browser.Listen(app.Window(), "popstate", func(app.Event) {
		entry := route.Arrived()
		ctx.Dispatch(func(app.Context) {
			p.dialog = nil
			p.workspace.Visit(entry)
		})
	})
	browser.Listen(app.Window(), "offlinechange", func(app.Event) { ctx.Dispatch(offlineChanged) })
	browser.Listen(app.Window(), "keydown", p.shortcut)

	p.workspace.Inlined = browser.Glue().Get("inlinedScenario").String()
	p.library.Start(p.workspace)
	p.library.Watch(ctx, func(app.Context) { p.updateIfSettled() })
	p.workspace.Saver.Do(func() func() {
		theme := savedTheme()
		return func() { p.setTheme(theme) }
	})
	p.workspace.Saver.Do(share.Recall)
	p.workspace.Visit(route.Present())
}

func (p *page) setTitle() {
	if !p.workspace.Ready() {
		return
	}
	title := "Locality Lab"
	if _, name := p.features.document(p.workspace).Name(); name != "" {
		title = name + " · " + title
	}
	app.Window().Get("document").Set("title", title)
}

func (p *page) shortcut(e app.Event) {
	command := e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy()
	covered := p.dialog != nil || manual.Topic() != ""
	if !command || !p.workspace.Ready() || covered || browser.Typing(e) || e.Get("defaultPrevented").Bool() {
		return
	}
	document := p.features.document(p.workspace)
	switch key := strings.ToLower(e.Get("key").String()); {
	case key == "y", key == "z" && e.Get("shiftKey").Truthy():
		p.ctx.Dispatch(func(app.Context) { document.Redo() })
	case key == "z":
		p.ctx.Dispatch(func(app.Context) { document.Undo() })
	default:
		return
	}
	e.PreventDefault()
}

func (p *page) Render() app.UI {
	if !p.workspace.Ready() {
		return splash()
	}
	view := p.features.view(route.View())
	shown := p.workspace.Shown()
	ofScenario := view.Document == nil
	return app.Div().Class("shell").Body(
		p.header(view),
		p.features.Banner(),
		app.Div().Class("banners").Body(
			p.faultBanner(), p.library.Banner(), p.updateBanner(),
			ui.If(ofScenario, p.copyBanner),
			ui.If(ofScenario && p.workspace.EditedFromFile(), p.fileBanner),
			ui.If(ofScenario, func() app.UI { return runBanner(shown.State) }),
		),
		content(shown.State, p.mounted(view, view.Render)),
		ui.Keyed(shown.Key(), func() app.UI { return runProgress(shown.State) }),
		ui.If(p.dialog != nil, p.dialog),
		help(),
		&ui.Toasts{Scenario: shown.Key()},
	)
}

func (p *page) faultBanner() app.UI {
	open := func(_ app.Context, files []protocol.File) {
		client.Ask(p.ctx, &p.opening, protocol.Open, files[0], func(d *protocol.Document, err error) {
			p.workspace.Fault = err
			if err == nil {
				p.workspace.Open(d)
			}
		})
	}
	return ui.Error(p.workspace.Fault,
		ui.FileButton("upload", "Open a scenario file", ".json", false, open),
		ui.IconButton("close", "Dismiss", func(app.Context) { p.workspace.DismissFault() }),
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
