package editor

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/app/ui"
)

const indent = "    "

// Sheet is a text area for code, with line numbers and a mark on a line that is at fault. Tab and Enter
// indent; after Escape, Tab leaves it as usual.
type Sheet struct {
	app.Compo
	Label           string
	Text            string
	Line, Column    int // of the mark, from 1; 0 for none
	ReadOnly        bool
	OnInput, OnRest func(ctx app.Context, text string) // OnRest is called on leaving

	seen       string // the text that was last read from the area, or put in it
	escaped    bool
	stopListen func()
}

// OnMount implements app.Mounter.
func (s *Sheet) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	s.stopListen = browser.Listen(s.area(), "keydown", s.pressed)
	s.OnUpdate(ctx)
}

// OnUpdate implements app.Updater. Text that came from the area is not put back, since it may have newer.
func (s *Sheet) OnUpdate(app.Context) {
	if s.Text != s.seen {
		s.seen = s.Text
		s.area().Set("value", s.Text)
	}
}

// OnDismount implements app.Dismounter.
func (s *Sheet) OnDismount() {
	if s.stopListen != nil {
		s.stopListen()
	}
}

func (s *Sheet) area() app.Value { return s.JSValue().Call("querySelector", "textarea") }

func (s *Sheet) typed(ctx app.Context, _ app.Event) {
	s.seen = s.area().Get("value").String()
	s.OnInput(ctx, s.seen)
}

func (s *Sheet) left(ctx app.Context, _ app.Event) { s.OnRest(ctx, s.seen) }

func (s *Sheet) pressed(e app.Event) {
	key, leaving := e.Get("key").String(), s.escaped
	s.escaped = key == "Escape"
	for _, modifier := range []string{"shiftKey", "ctrlKey", "altKey", "metaKey", "isComposing"} {
		if e.Get(modifier).Truthy() {
			return
		}
	}
	switch {
	case s.ReadOnly:
	case key == "Escape" && !leaving:
		e.PreventDefault() // a dialog around it closes only at the second
	case key == "Tab" && !leaving:
		typeInstead(e, indent)
	case key == "Enter":
		area := s.area()
		before := utf16.Encode([]rune(area.Get("value").String()))[:area.Get("selectionStart").Int()]
		typeInstead(e, "\n"+nextIndent(string(utf16.Decode(before))))
	}
}

// typeInstead uses the one way to insert text that the browser's own undo knows of.
func typeInstead(e app.Event, text string) {
	e.PreventDefault()
	app.Window().Get("document").Call("execCommand", "insertText", false, text)
}

// nextIndent returns the indent for a line that follows some text.
func nextIndent(before string) string {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	own := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if strings.HasSuffix(strings.TrimSpace(line), ":") {
		return own + indent
	}
	return own
}

// Render implements app.Composer.
func (s *Sheet) Render() app.UI {
	lines := strings.Split(s.Text, "\n")
	var numbers strings.Builder
	widest := 0
	for i, line := range lines {
		numbers.WriteString(strconv.Itoa(i+1) + "\n")
		widest = max(widest, utf8.RuneCountInString(line)+len(indent)*strings.Count(line, "\t"))
	}
	return app.Div().Class("code-sheet").Body(
		app.Pre().Aria("hidden", true).Text(numbers.String()),
		app.Textarea().Aria("label", s.Label).Aria("invalid", s.Line > 0).Aria("description", "Tab indents. To leave, press Escape and then Tab.").
			Attr("wrap", "off").Attr("spellcheck", false).Attr("autocapitalize", "off").Rows(len(lines)+1).
			Style("min-width", fmt.Sprintf("%dch", widest+4)).ReadOnly(s.ReadOnly).
			OnInput(s.typed).OnBlur(s.left),
		ui.If(s.Line > 0, func() app.UI {
			return app.Div().Class("code-mark").Attr("style", fmt.Sprintf("--line:%d;--column:%d", min(s.Line, len(lines))-1, s.Column-1))
		}),
	)
}

// GoTo puts the caret of the Sheet within an element at its mark.
func GoTo(within app.Value, line, column int) {
	area := within.Call("querySelector", ".code-sheet textarea")
	lines := strings.SplitAfter(area.Get("value").String(), "\n")
	before := strings.Join(lines[:min(line-1, len(lines))], "")
	offset := len(utf16.Encode([]rune(before))) + column - 1
	area.Call("focus", map[string]any{"preventScroll": true})
	area.Call("setSelectionRange", offset, offset)
	within.Call("querySelector", ".code-mark").Call("scrollIntoView", map[string]any{"block": "nearest"})
}
