// Package source shows the scenario as JSON, to be edited as text.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/scenario"
	"localitylab/app/client"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// rest is how long typing must pause before the text is read.
const rest = 300 * time.Millisecond

// Draft is text that has been typed. Whoever mounts a Panel keeps it, so that text with a fault in it
// outlives a visit to another tab, and clears it when another document is opened.
type Draft struct {
	text  string
	of    *protocol.Document // the open document when the text was last read or written
	fault error
	typed int // counts key presses
	read  int // typed, when the text was last read
}

func (d *Draft) unapplied() bool { return d.fault != nil || d.read != d.typed }

// Panel is the text with its line numbers, and a fault marked where it is. Valid text takes effect as it is typed.
type Panel struct {
	app.Compo
	State *state.State
	Draft *Draft

	job client.Job
}

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	p.State.Watch(ctx, state.Edited, p.follow)
	p.follow(ctx)
}

// follow shows the open document, unless that would throw away what the user has typed.
func (p *Panel) follow(ctx app.Context) {
	if d := p.Draft; d.of != p.State.Document() && !d.unapplied() {
		d.text, d.of = string(scenario.Encode(p.State.Scenario())), p.State.Document()
	}
	ctx.Defer(func(app.Context) {
		if area := p.area(); area.Truthy() && area.Get("value").String() != p.Draft.text {
			area.Set("value", p.Draft.text)
		}
	})
}

func (p *Panel) area() app.Value { return p.JSValue().Call("querySelector", "textarea") }

func (p *Panel) input(ctx app.Context, _ app.Event) {
	d := p.Draft
	d.text = ctx.JSSrc().Get("value").String()
	d.typed++
	typed := d.typed
	ctx.After(rest, func(ctx app.Context) {
		if typed == d.typed {
			p.read(ctx)
		}
	})
}

// left reads at once what was typed last, so that the next click acts on it.
func (p *Panel) left(ctx app.Context, _ app.Event) {
	if p.Draft.read != p.Draft.typed {
		p.read(ctx)
	}
}

func (p *Panel) read(ctx app.Context) {
	d, s, typed := p.Draft, p.State, p.Draft.typed
	client.Start(&p.job, protocol.ReadSource, protocol.Bytes(d.text), nil, func(read *protocol.Document, err error) {
		if typed != d.typed {
			return
		}
		d.fault, d.read = err, typed
		if err == nil {
			s.Replace("Edit the text", read)
			d.of = s.Document()
		}
		ctx.Update()
	})
}

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	if p.State.Document().Bulk != nil {
		return app.Div().Class("source").Body(ui.Empty("file", "Too large to edit here",
			"Save the scenario as a file from the Share dialog, edit that, and drop it on this page."))
	}
	lines := strings.Split(p.Draft.text, "\n")
	var numbers bytes.Buffer
	widest := 0
	for i, line := range lines {
		numbers.WriteString(strconv.Itoa(i+1) + "\n")
		widest = max(widest, utf8.RuneCountInString(line))
	}
	return app.Div().Class("source").Body(
		app.Div().Class("source-sheet").Body(
			app.Pre().Class("source-numbers").Aria("hidden", true).Text(numbers.String()),
			app.Textarea().Aria("label", "Scenario as JSON").Aria("invalid", p.Draft.fault != nil).
				Attr("wrap", "off").Attr("spellcheck", false).Attr("autocapitalize", "off").Rows(len(lines)+1).
				Style("min-width", fmt.Sprintf("%dch", widest+4)).ReadOnly(!p.State.May(state.EditScenario)).
				OnInput(p.input).OnBlur(p.left),
			p.mark(),
		),
		ui.If(p.Draft.fault != nil, p.complaint),
	)
}

func (p *Panel) place() (line, column int) {
	if fault, ok := errors.AsType[*scenario.Error](p.Draft.fault); ok {
		return fault.Line, max(fault.Column, 1)
	}
	return 0, 0
}

// mark lies behind the line that is at fault.
func (p *Panel) mark() app.UI {
	line, column := p.place()
	return ui.If(line > 0, func() app.UI {
		return app.Div().Class("source-mark").Attr("style", fmt.Sprintf("--line:%d;--column:%d", line-1, column-1))
	})
}

func (p *Panel) complaint() app.UI {
	discard := func(ctx app.Context) {
		*p.Draft = Draft{}
		p.follow(ctx)
		p.area().Call("focus")
	}
	line, _ := p.place()
	return ui.Error(p.Draft.fault,
		ui.If(line > 0, func() app.UI { return ui.Button("", "Go there", p.goToFault).Class("small") }),
		ui.Button("", "Discard changes", discard).Class("small"),
	)
}

func (p *Panel) goToFault(app.Context) {
	line, column := p.place()
	lines := strings.SplitAfter(p.Draft.text, "\n")
	before := strings.Join(lines[:min(line-1, len(lines))], "")
	offset := len(utf16.Encode([]rune(before))) + column - 1
	p.area().Call("focus", map[string]any{"preventScroll": true})
	p.area().Call("setSelectionRange", offset, offset)
	p.JSValue().Call("querySelector", ".source-mark").Call("scrollIntoView", map[string]any{"block": "center"})
}
