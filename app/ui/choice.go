package ui

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Select is a labelled drop-down list.
type Select struct {
	app.Compo
	Label     string
	HideLabel bool
	Help      string
	Options   []Option
	Value     string
	Disabled  bool
	OnChange  func(app.Context, string)

	id string
}

// OnInit implements app.Initializer.
func (s *Select) OnInit() { s.id = "select-" + nextSerial() }

// OnMount implements app.Mounter.
func (s *Select) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	s.show(ctx)
}

// OnUpdate implements app.Updater.
func (s *Select) OnUpdate(ctx app.Context) { ctx.Defer(s.show) }

func (s *Select) show(app.Context) {
	list := s.JSValue().Call("querySelector", "select")
	if index := indexOf(s.Options, s.Value); list.Get("selectedIndex").Int() != index {
		list.Set("selectedIndex", index)
	}
}

// Render implements app.Composer.
func (s *Select) Render() app.UI {
	options := make([]app.UI, len(s.Options))
	for i, option := range s.Options {
		item := app.Option().Value(option.Value).Text(option.Label)
		if app.IsServer { // the first screen is built with no elements for show to set
			item = item.Selected(option.Value == s.Value)
		}
		options[i] = item
	}
	list := app.Select().Attr("id", s.id).Class("input").Aria("describedby", s.id+"-note").
		Disabled(s.Disabled).OnChange(s.changed).Body(s.grouped(options)...)
	return labelled(s.id, s.Label, s.HideLabel, list, note(s.id, s.Help, nil))
}

// grouped puts the elements of the options under the headings of their groups.
func (s *Select) grouped(elements []app.UI) (list []app.UI) {
	first := 0
	for i, option := range s.Options {
		if i+1 < len(s.Options) && s.Options[i+1].Group == option.Group {
			continue
		}
		members := slices.Clip(elements[first : i+1]) // go-app appends to a body
		if option.Group == "" {
			list = append(list, members...)
		} else {
			list = append(list, app.Elem("optgroup").Attr("label", option.Group).Body(members...))
		}
		first = i + 1
	}
	return list
}

func (s *Select) changed(ctx app.Context, _ app.Event) {
	s.OnChange(ctx, s.Options[ctx.JSSrc().Get("selectedIndex").Int()].Value)
}

func indexOf(options []Option, value string) int {
	return slices.IndexFunc(options, func(o Option) bool { return o.Value == value })
}

// Checkbox is a labelled switch.
func Checkbox(label string, checked bool, onChange func(app.Context, bool)) app.HTMLLabel {
	changed := func(ctx app.Context, _ app.Event) { onChange(ctx, ctx.JSSrc().Get("checked").Bool()) }
	return app.Label().Class("checkbox").Body(
		app.Input().Type("checkbox").Checked(checked).OnChange(changed, Fresh()),
		app.Span().Text(label),
	)
}

// Segmented shows a few options side by side, of which one is chosen.
func Segmented(label string, options []Option, value string, onChange func(app.Context, string)) app.HTMLDiv {
	return app.Div().Class("segmented").Attr("role", "radiogroup").Aria("label", label).
		Body(roving("radio", "checked", options, value, onChange)...)
}

// Tabs shows the panel of the chosen option beneath a row of tabs. The caller renders only that panel.
func Tabs(
	label string, options []Option, value string, onChange func(app.Context, string), panel ...app.UI,
) app.HTMLDiv {
	body := app.Div().Class("tab-panel").Attr("role", "tabpanel")
	if i := indexOf(options, value); i >= 0 {
		body = body.Aria("label", options[i].Label)
	}
	return app.Div().Class("tabs").Body(
		app.Div().Class("tab-list").Attr("role", "tablist").Aria("label", label).
			Body(roving("tab", "selected", options, value, onChange)...),
		body.Body(panel...),
	)
}

// roving makes buttons that are one stop of the Tab key, with the arrow keys moving between them.
func roving(role, flag string, options []Option, value string, onChange func(app.Context, string)) []app.UI {
	chosen := indexOf(options, value)
	buttons := make([]app.UI, len(options))
	for i, option := range options {
		pressed := func(ctx app.Context, e app.Event) {
			next, moves := optionAfterKey(e.Get("key").String(), i, len(options))
			if !moves {
				return
			}
			e.PreventDefault()
			e.Call("stopPropagation")
			ctx.JSSrc().Get("parentElement").Get("children").Index(next).Call("focus")
			onChange(ctx, options[next].Value)
		}
		tabIndex := -1
		if i == max(chosen, 0) {
			tabIndex = 0
		}
		buttons[i] = Button(option.Icon, option.Label, func(ctx app.Context) { onChange(ctx, option.Value) }).
			Attr("role", role).Aria(flag, i == chosen).TabIndex(tabIndex).OnKeyDown(pressed, Fresh())
	}
	return buttons
}

// optionAfterKey is the option to which a key moves from the present one. The arrows wrap around.
func optionAfterKey(key string, present, count int) (next int, moves bool) {
	switch key {
	case "ArrowLeft":
		return (present + count - 1) % count, true
	case "ArrowRight":
		return (present + 1) % count, true
	case "Home":
		return 0, true
	case "End":
		return count - 1, true
	}
	return present, false
}
