package canvas

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/table"
	"localitylab/app/ui"
)

// View shows a drawing at the width that it is given. Use Figure unless a table stands beside it already.
type View struct {
	app.Compo
	Drawing plot.Drawing
	OnClick func(ctx app.Context, id string) // of a target

	surface Surface
}

// OnMount implements app.Mounter.
func (v *View) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	v.surface.Attach(v.JSValue(), v.redraw)
	v.surface.Listen("click", func(e app.Event) {
		if target := v.surface.Target(e); target != nil && target.ID != "" && v.OnClick != nil {
			ctx.Dispatch(func(ctx app.Context) { v.OnClick(ctx, target.ID) })
		}
	})
	v.redraw()
}

// OnUpdate implements app.Updater.
func (v *View) OnUpdate(app.Context) { v.redraw() }

// OnDismount implements app.Dismounter.
func (v *View) OnDismount() { v.surface.Detach() }

func (v *View) redraw() {
	if width := v.surface.Width(); width > 0 {
		v.surface.Show(v.Drawing.Draw(width))
	}
}

// Render implements app.Composer.
func (v *View) Render() app.UI { return Markup() }

// Figure is a chart under a title, with a table of its values and its exports.
type Figure struct {
	app.Compo
	Title string
	Note  string // beneath the chart
	// Settings say what was run, and with which seed. Only an exported picture has them, beneath the chart.
	Settings string
	Chart    plot.Chart
	OnClick  func(ctx app.Context, id string)
	More     []ui.Item // further exports

	tabled bool
}

// Render implements app.Composer.
func (f *Figure) Render() app.UI {
	chart := titled{f.Chart, f.Title}
	picture := func(width float64) *plot.Picture {
		width = cmp.Or(width, f.JSValue().Get("clientWidth").Float())
		return plot.Whole(chart, width).Captioned(f.Title, f.Settings)
	}
	return app.Figure().Class("figure").Body(
		app.FigCaption().Class("figure-head").Body(
			app.Span().Class("grow").Text(f.Title),
			ui.IconButton("table", "Table of "+f.Title, func(app.Context) { f.tabled = !f.tabled }).
				Aria("pressed", f.tabled),
			&ui.Menu{
				Icon: "download", Label: "Export " + f.Title, HideLabel: true,
				Items: append(Exports(f.Title, picture), f.More...),
			},
		),
		&View{Drawing: chart, OnClick: f.OnClick},
		ui.If(f.Note != "", func() app.UI { return app.P().Class("figure-note").Text(f.Note) }),
		ui.If(f.tabled, func() app.UI { return Table(f.Title, f.Chart.Table()) }),
	)
}

// titled names a drawing that has no name of its own.
type titled struct {
	plot.Drawing
	title string
}

func (t titled) Draw(width float64) *plot.Picture {
	p := *t.Drawing.Draw(width)
	p.Title = cmp.Or(p.Title, t.title)
	return &p
}

// Table shows a chart's values.
func Table(caption string, t table.Table) app.UI {
	t.Title = caption
	return ui.NewTable(t)
}
