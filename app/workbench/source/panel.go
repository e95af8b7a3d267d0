// Package source shows the scenario as JSON, to be edited as text.
package source

import (
	"errors"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/scenario"
	"localitylab/app/client"
	"localitylab/app/editor"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workbench/desk"
	"localitylab/wasm/protocol"
)

// rest is how long typing must pause before the text is read.
const rest = 300 * time.Millisecond

// Panel is the text, with a fault marked where it is. Valid text takes effect as it is typed.
type Panel struct {
	app.Compo
	State *state.State

	draft *desk.Draft
	job   client.Job
}

// OnInit implements app.Initializer.
func (p *Panel) OnInit() {
	p.draft = &desk.Of(p.State).Draft
	p.follow()
}

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	p.State.Watch(ctx, state.Edited, func(app.Context) { p.follow() })
}

// follow shows the open document, unless that would throw away what the user has typed.
func (p *Panel) follow() {
	if d := p.draft; d.Of != p.State.Document() && d.Fault == nil && !d.Unread {
		d.Text, d.Of = string(scenario.Encode(p.State.Scenario())), p.State.Document()
	}
}

func (p *Panel) typed(ctx app.Context, text string) {
	p.draft.Text, p.draft.Unread = text, true
	ctx.After(rest, func(ctx app.Context) { p.read(ctx, text) })
}

// read applies a text, unless more has been typed since. It outlasts the panel, which the click that
// ends the typing may dismount.
func (p *Panel) read(ctx app.Context, text string) {
	d, s := p.draft, p.State
	current := func() bool { return d.Unread && d.Text == text }
	if !current() {
		return
	}
	client.Start(&p.job, protocol.ReadSource, protocol.Bytes(text), nil, func(read *protocol.Document, err error) {
		if !current() {
			return
		}
		d.Fault, d.Unread = err, false
		if err == nil {
			s.Replace("Edit the text", read)
			d.Of = s.Document()
		}
		ctx.Update()
	})
}

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	if p.State.Document().Bulk != nil {
		return app.Div().Class("source").Body(ui.Empty("file", "Too large to edit here",
			"Download the scenario from the Share dialog, edit the file, and drop it on this page."))
	}
	sheet := &editor.Sheet{
		Label: "Scenario as JSON", Text: p.draft.Text, ReadOnly: !p.State.May(state.EditScenario), OnInput: p.typed, OnRest: p.read,
	}
	if fault, located := errors.AsType[*scenario.Error](p.draft.Fault); located {
		sheet.Line, sheet.Column = fault.Line, max(fault.Column, 1)
	}
	goThere := func(app.Context) { editor.GoTo(p.JSValue(), sheet.Line, sheet.Column) }
	return app.Div().Class("source").Body(sheet, ui.Error(p.draft.Fault,
		ui.If(sheet.Line > 0, func() app.UI { return ui.Button("", "Go there", goThere).Class("small") }),
		ui.Button("", "Discard changes", p.discard).Class("small"),
	))
}

func (p *Panel) discard(ctx app.Context) {
	*p.draft = desk.Draft{}
	p.follow()
	ctx.Defer(func(app.Context) { p.JSValue().Call("querySelector", "textarea").Call("focus") })
}
