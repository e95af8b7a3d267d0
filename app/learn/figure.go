package learn

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/app/embed"
	"localitylab/app/placement"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// figure runs a lesson's scenario in a State of its own, which nothing saves.
type figure struct {
	app.Compo
	Page    *state.State
	Figure  *report.LessonFigure
	Caption string   // in place of the scenario's name
	Moment  *float64 // where the clock starts, if not at the end

	first  *protocol.Document
	layout share.Layout
	state  *state.State
}

func (f *figure) OnInit() {
	f.first = protocol.NewDocument(f.Figure.Scenario)
	f.layout = share.Layout{Panels: f.Figure.Panels, Controls: f.Figure.Controls}
	f.state = state.New(f.first)
	f.state.Lock(f.layout.Locked()...)
	if f.Moment != nil {
		f.state.SetMoment(*f.Moment)
	}
}

func (f *figure) OnMount(ctx app.Context) { f.state.Watch(ctx, state.Edited|state.Ran, nil) }

func (f *figure) OnDismount() { f.state.Close() }

func (f *figure) Render() app.UI {
	caption := cmp.Or(f.Caption, f.Figure.Scenario.Name, "A live scenario")
	var panels app.UI = &embed.Panels{State: f.state, Layout: f.layout}
	view, viewName := route.Workbench, "the workbench"
	if f.Figure.Scenario.Joint != nil {
		panels, view, viewName = &placement.View{State: f.state, Compact: true}, route.Placement, "Placement"
	}
	return app.Figure().Class("card stack lesson-figure").Aria("label", caption).Body(
		app.FigCaption().Class("row").Body(
			app.Span().Class("grow").Text(caption),
			ui.If(!f.state.Document().Equal(f.first), func() app.UI {
				return ui.Button("refresh", "Reset", func(app.Context) { f.state.Open(f.first) }).Class("small quiet")
			}),
			ui.If(!route.Embedded(), func() app.UI {
				return ui.Button("external", "Open in "+viewName, func(app.Context) {
					f.Page.Peek(f.state.Document())
					route.Show(view)
				}).Class("small quiet")
			}),
		),
		panels,
		f.state.Live(state.Ran|state.Progressed, f.renderStatus),
	)
}

func (f *figure) renderStatus() app.UI {
	status := f.state.Run().Status
	if status == state.Cancelled {
		return ui.Notice("info", "The run was cancelled.", ui.Button("play", "Run again", func(app.Context) { f.state.Start() }).Class("small"))
	}
	return ui.If(status == state.Running, func() app.UI {
		return ui.Progress("Running", f.state.Step(), func(app.Context) { f.state.Cancel() })
	})
}
