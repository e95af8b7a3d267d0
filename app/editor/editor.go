// Package editor is where a Starlark scheduler is written.
package editor

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/app/client"
	"localitylab/app/manual"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// typingPause is how long typing must pause before the text takes effect.
const typingPause = 600 * time.Millisecond

// Editor shows a script with its templates, its reference, its faults and its output. It runs nothing.
type Editor struct {
	app.Compo
	Source   string
	ReadOnly bool
	// Fault and Printed come from a run of Source.
	Fault    error
	Printed  []string
	OnChange func(source string)
	// OnDeclared is given the parameters of a script that was just changed here, so that the values of others can go.
	OnDeclared func([]param.Spec)
	// OnDraft, if set, is given the text at each key press, which may be empty, and nil once that has taken effect.
	// Draft is what it was last given, and takes effect when the editor is mounted again, as after a reload.
	Draft   *string
	OnDraft func(text *string)

	draft    *string // what has been typed and has not yet taken effect
	manual   protocol.ScriptManual
	written  string // the source that was last made here, until OnDeclared is told of it
	checked  string // the source that mistake is about
	mistake  error
	refusal  error        // of a file
	replaced *replacement // until the next typing
	helping  bool
	search   string

	listing, checking, reading client.Job
}

type replacement struct{ before, what string }

// OnMount implements app.Mounter.
func (e *Editor) OnMount(ctx app.Context) {
	client.Ask(ctx, &e.listing, protocol.ScriptHelp, protocol.None{}, func(m protocol.ScriptManual, _ error) {
		e.manual = m
	})
	if e.Draft != nil {
		e.draft, e.written = e.Draft, *e.Draft
		e.apply()
	}
	e.OnUpdate(ctx)
}

// OnUpdate implements app.Updater.
func (e *Editor) OnUpdate(ctx app.Context) {
	if e.checked != e.Source {
		e.checked = e.Source
		e.mistake = nil
		client.Ask(ctx, &e.checking, protocol.CheckScript, e.Source, func(specs []param.Spec, err error) {
			e.mistake = err
			if err == nil && e.Source == e.written {
				e.written = ""
				e.OnDeclared(specs)
			}
		})
	}
}

// OnDismount implements app.Dismounter.
func (e *Editor) OnDismount() { e.apply() }

func (e *Editor) typed(ctx app.Context, text string) {
	e.written = text
	e.setDraft(&text)
	ctx.After(typingPause, func(app.Context) {
		if e.draft == &text {
			e.apply()
		}
	})
}

func (e *Editor) apply() {
	if e.draft != nil {
		e.Source = *e.draft
		e.refusal = nil
		e.replaced = nil
		e.OnChange(e.Source)
		e.setDraft(nil)
	}
}

func (e *Editor) setDraft(text *string) {
	e.draft = text
	if e.OnDraft != nil {
		e.OnDraft(text)
	}
}

// replace puts other source in place of all that there is, and offers a way back.
func (e *Editor) replace(source, what string) {
	e.apply()
	e.replaced = &replacement{before: e.Source, what: what}
	e.written = strings.ReplaceAll(source, "\r\n", "\n")
	e.OnChange(e.written)
}

// undoNotice is part of the editor, since a toast cannot be reached from a dialog.
func (e *Editor) undoNotice() app.UI {
	before := e.replaced.before
	undo := func(app.Context) {
		e.setDraft(nil)
		e.OnChange(before)
		e.replaced = nil
	}
	return ui.Notice(
		"info",
		"The script is now "+e.replaced.what+".",
		ui.Button("undo", "Put the old one back", undo).Class("small"),
	)
}

func (e *Editor) open(ctx app.Context, files []protocol.File) {
	client.Ask(ctx, &e.reading, protocol.ReadScript, files[0], func(source string, err error) {
		e.refusal = err
		if err == nil {
			e.replace(source, files[0].Name)
		}
	})
}

// Render implements app.Composer.
func (e *Editor) Render() app.UI {
	sheet := &Sheet{
		Label: "Script", Text: *cmp.Or(e.draft, &e.Source), ReadOnly: e.ReadOnly,
		OnInput: e.typed, OnRest: func(app.Context, string) { e.apply() },
	}
	failure := cmp.Or(e.refusal, e.mistake, e.Fault)
	if located, ok := errors.AsType[*fault.Error](failure); ok && e.draft == nil {
		sheet.Line = located.Line
		sheet.Column = max(located.Column, 1)
	}
	goThere := func(app.Context) { GoTo(e.JSValue(), sheet.Line, sheet.Column) }
	return app.Div().Class("editor").Body(
		e.toolbar(),
		app.Div().Class("editor-body").Body(sheet, ui.If(e.helping, e.reference)),
		ui.If(e.replaced != nil, e.undoNotice),
		ui.Error(failure, ui.If(sheet.Line > 0, func() app.UI {
			return ui.Button("", "Go there", goThere).Class("small")
		})),
		ui.If(len(e.Printed) > 0, func() app.UI {
			return app.Pre().Class("editor-output").Attr("role", "group").Aria("label", "Printed").TabIndex(0).
				Text(strings.Join(e.Printed, "\n"))
		}),
	)
}

func (e *Editor) toolbar() app.UI {
	var templates []ui.Item
	for _, t := range e.manual.Templates {
		templates = append(templates, ui.Item{Label: t.Title, Do: func(app.Context) {
			e.replace(t.Source, "the template "+t.Title)
		}})
	}
	save := func(app.Context) { ui.Download("scheduler.star", "text/plain", []byte(*cmp.Or(e.draft, &e.Source))) }
	return app.Div().Class("editor-tools row").Body(
		ui.If(!e.ReadOnly, func() app.UI { return &ui.Menu{Icon: "code", Label: "Templates", Items: templates} }),
		ui.If(!e.ReadOnly, func() app.UI {
			return ui.FileButton("upload", "Open script", ".star,.py,.txt", false, e.open)
		}),
		ui.Button("download", "Save script", save),
		app.Span().Class("grow"),
		manual.Link("scripting", "Writing a scheduler"),
		ui.Button("book", "Reference", func(app.Context) { e.helping = !e.helping }).Aria("pressed", e.helping),
	)
}

func (e *Editor) reference() app.UI {
	var sections []app.UI
	for _, section := range e.manual.Reference {
		if entries := matching(section.Entries, e.search); len(entries) > 0 {
			sections = append(
				sections, app.Section().Body(app.P().Class("eyebrow").Text(section.Title), app.Dl().Body(entries...)),
			)
		}
	}
	if len(sections) == 0 {
		sections = append(sections, app.P().Class("muted").Text("Nothing matches."))
	}
	search := func(_ app.Context, text string) error {
		e.search = text
		return nil
	}
	return app.Div().Class("editor-reference").Attr("role", "group").Aria("label", "Reference").TabIndex(0).Body(
		&ui.Field{
			Label: "Search the reference", HideLabel: true, Placeholder: "Search", Value: e.search, OnInput: search,
		},
		app.Div().Body(sections...),
	)
}

func matching(entries []report.ScriptEntry, search string) (rows []app.UI) {
	for _, entry := range entries {
		if strings.Contains(strings.ToLower(entry.Usage+" "+entry.Help), strings.ToLower(strings.TrimSpace(search))) {
			rows = append(rows, app.Dt().Text(entry.Usage), app.Dd().Text(entry.Help))
		}
	}
	return rows
}
