package shell

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/library"
	"localitylab/app/manual"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/ui"
)

func (p *page) header(view View) app.UI {
	document := p.features.document(p.workspace)
	subject := func() share.Subject { return p.features.document(p.workspace).Subject() }
	closeDialog := func(app.Context) { p.dialog = nil }
	opening := func(dialog func() app.UI) func(app.Context) {
		return func(app.Context) { p.dialog = dialog }
	}
	tools := app.Div().Class("tools").Body(
		p.features.Tool(),
		ui.Button("library", "Library", opening(func() app.UI {
			return &library.Dialog{Library: &p.library, OnClose: closeDialog}
		})),
		ui.Button("share", "Share", func(app.Context) {
			p.workspace.Shown().SetPlaying(false)
			p.dialog = func() app.UI { return &share.Dialog{Subject: subject, OnClose: closeDialog} }
		}),
		p.themeMenu(),
		ui.IconButton("help", "Help", func(app.Context) { manual.Open(manual.Start) }),
	)
	return app.Header().Class("header").Body(
		app.Div().Class("brand").Body(app.Span().Class("logo"), app.Span().Text("Locality Lab")),
		p.navigation(view),
		app.Div().Class("document").Body(
			p.nameField(document),
			historyButton("undo", "Undo", document.UndoLabel(), document.Undo),
			historyButton("redo", "Redo", document.RedoLabel(), document.Redo),
		),
		tools,
	)
}

func (p *page) nameField(document Document) app.UI {
	label, name := document.Name()
	rename := func(_ app.Context, name string) error {
		document.Rename(name)
		return nil
	}
	return ui.If(label != "", func() app.UI {
		return &ui.Field{
			Key: p.workspace.Shown().Key(), Label: label, HideLabel: true, Placeholder: "Untitled", Value: name,
			OnInput: rename,
		}
	})
}

func (p *page) navigation(shown View) app.UI {
	var buttons []app.UI
	for _, view := range p.features.Views {
		button := ui.Button("", view.Title, func(app.Context) { route.Show(view.Key) }).Class("quiet")
		if view.Key == shown.Key {
			button = button.Aria("current", "page")
		}
		buttons = append(buttons, button)
	}
	return app.Nav().Class("navigation").Aria("label", "Views").Body(buttons...)
}

// historyButton stays focusable when there is no step, so that the keyboard does not lose its place.
func historyButton(icon, label, step string, take func()) app.UI {
	return ui.Repeating(ui.IconButton(icon, label, func(app.Context) { take() })).
		Attr("title", strings.TrimSuffix(label+": "+step, ": ")).Aria("disabled", step == "")
}
