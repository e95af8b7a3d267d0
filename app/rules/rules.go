// Package rules shows the engine's rules, from which a small run can be worked on paper.
package rules

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

const title = "The engine's rules"

// Button opens them in a dialog.
type Button struct {
	app.Compo

	html string // "" while the dialog is closed
	err  error
	job  client.Job
}

// OnDismount implements app.Dismounter.
func (b *Button) OnDismount() { b.job.Cancel() }

func (b *Button) open(ctx app.Context) {
	client.Ask(ctx, &b.job, protocol.Rules, protocol.None{}, func(html string, err error) { b.html, b.err = html, err })
}

// Render implements app.Composer.
func (b *Button) Render() app.UI {
	dialog := func() app.UI {
		text := app.Raw(`<div class="lesson-text">` + b.html + `</div>`)
		return ui.Dialog(title, func(app.Context) { b.html = "" }, text).Class("wide rules")
	}
	return app.Div().Body(ui.Button("book", title, b.open).Class("small"), ui.Error(b.err), ui.If(b.html != "", dialog))
}
