package drawing

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/topology"
	"localitylab/algo/units"
	"localitylab/app/ui"
)

// Tray is a row of tasks or objects that can be dragged onto the area. Pressing one selects it.
// note, which may be nil, gives a few words to show after a name.
func (a *Area) Tray(label string, thing topology.Thing, names []string, note func(name string) string) app.UI {
	const most = 40
	const widest = 112 // pixels, within the chip's max-width
	class := "chip"
	if thing == topology.Task {
		class += " task"
	}
	selected := a.isSelected()
	var chips []app.UI
	shown := names[:min(len(names), most)]
	short := plot.NewNames(len(shown), func(i int) string { return shown[i] })
	for _, name := range shown {
		r := topology.Ref{Thing: thing, Name: name}
		chip := app.Button().Type("button").Class(class).Aria("pressed", selected(r)).
			Aria("label", name).Attr("title", name).Text(short.Fit(plot.Font{Size: 12}, name, widest))
		if note != nil {
			chip = chip.Aria("description", note(name))
		}
		chips = append(chips, chip.
			On("pointerdown", func(_ app.Context, e app.Event) { a.StartDrag(r, e) }, app.EventScope(name)).
			OnClick(func(app.Context, app.Event) {
				a.choose(r, false)
				a.Focus()
			}, app.EventScope(name)))
	}
	more := func() app.UI { return app.Span().Class("muted").Text("+" + units.FormatCount(len(names)-most)) }
	return app.Div().Class("tray").Attr("role", "group").Aria("label", label).Body(
		append(chips, ui.If(len(names) > most, more))...,
	)
}
