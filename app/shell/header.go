package shell

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/library"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/ui"
)

func (p *page) header(view string) app.UI {
	s := p.state
	rename := func(_ app.Context, name string) error {
		s.Rename(name)
		return nil
	}
	var parts []app.UI
	for _, tool := range tools {
		parts = append(parts, tool(s))
	}
	closeDialog := func(app.Context) { p.dialog = nil }
	opening := func(dialog func() app.UI) func(app.Context) {
		return func(app.Context) { p.dialog = dialog }
	}
	parts = append(parts,
		ui.Button("library", "Library", opening(func() app.UI { return &library.Dialog{Library: &p.library, OnClose: closeDialog} })),
		ui.Button("share", "Share", opening(func() app.UI { return &share.Dialog{State: s, OnClose: closeDialog} })),
		p.themeMenu(),
		ui.IconButton("help", "Help", opening(func() app.UI { return helpDialog(closeDialog) })),
	)
	return app.Header().Class("header").Body(
		app.Div().Class("brand").Body(app.Span().Class("logo"), app.Span().Text("Locality Lab")),
		navigation(view),
		app.Div().Class("document").Body(
			&ui.Field{Label: "Scenario name", HideLabel: true, Placeholder: "Untitled", Value: s.Scenario().Name, OnInput: rename},
			historyButton("undo", "Undo", s.UndoLabel(), s.Undo),
			historyButton("redo", "Redo", s.RedoLabel(), s.Redo),
		),
		app.Div().Class("tools").Body(parts...),
	)
}

func navigation(view string) app.UI {
	var buttons []app.UI
	for _, tab := range tabs {
		button := ui.Button("", tab.title, func(app.Context) { route.Show(tab.key) }).Class("quiet")
		if tab.key == view {
			button = button.Aria("current", "page")
		}
		buttons = append(buttons, button)
	}
	return app.Nav().Class("navigation").Aria("label", "Views").Body(buttons...)
}

// historyButton stays focusable when there is no step, so that the keyboard does not lose its place.
func historyButton(icon, label, step string, take func()) app.UI {
	return ui.IconButton(icon, label, func(app.Context) { take() }).
		Attr("title", strings.TrimSuffix(label+": "+step, ": ")).Aria("disabled", step == "")
}
