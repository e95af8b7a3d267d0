package placement

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/present/assignment"
	"localitylab/algo/report"
	"localitylab/app/canvas"
	"localitylab/app/client"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workspace"
	"localitylab/wasm/protocol"
)

// engine runs the assignment on the simulated cluster, beside Hadoop.
type engine struct {
	app.Compo
	State     *state.State
	Document  *protocol.Document
	Specs     []param.Spec
	Workspace *workspace.Workspace

	runs    answer[*report.Preloading]
	opening client.Job
	err     error // of opening
}

func (e *engine) OnMount(ctx app.Context) { e.OnUpdate(ctx) }

func (e *engine) OnUpdate(ctx app.Context) {
	e.runs.follow(ctx, protocol.Preload, e.Document, e.Document.RunKey())
}

func (e *engine) OnDismount() {
	e.runs.job.Cancel()
	e.opening.Cancel()
}

func (e *engine) Render() app.UI {
	s := e.Document.Scenario
	return app.Div().Class("stack placement-result").Aria("busy", e.runs.job.Running()).Body(
		app.P().Text("What does preloading buy? The assignment runs as a simulation, "+
			"with each job reading its block from NVM. "+
			"Hadoop runs the same jobs on blocks that HDFS placed, once from NVM and once from disks."),
		ui.Form(e.Specs, s.Options, func(_ app.Context, options param.Settings) {
			e.State.Choose(s.Scheduler, options)
		}),
		e.runs.progress("Running"),
		ui.Error(cmp.Or(e.runs.err, e.err)),
		ui.If(e.runs.ready(), e.renderRuns),
	)
}

func (e *engine) renderRuns() app.UI {
	chart := assignment.Preloading(e.runs.value)
	watch := []app.UI{app.Span().Class("muted").Text("Watch in the workbench:")}
	for i, run := range e.runs.value.Runs {
		watch = append(watch, ui.Button("play", run.Label, func(ctx app.Context) {
			e.watch(ctx, i, run.Label)
		}).Class("small"))
	}
	var notes []app.UI
	for _, note := range e.runs.value.Notes {
		notes = append(notes, app.Li().Text(note))
	}
	return app.Div().Class("stack").Body(
		&canvas.Figure{
			Title: chart.Title, Chart: chart,
			Settings: assignment.PreloadingSettings(e.Document.Scenario, e.runs.value),
		},
		canvas.Table("The three runs", assignment.PreloadingTable(e.runs.value)),
		app.Div().Class("row").Body(watch...),
		app.Ul().Class("muted").Body(notes...),
	)
}

func (e *engine) watch(ctx app.Context, run int, label string) {
	request := protocol.PreloadSide{Document: e.Document, Run: run}
	client.Ask(ctx, &e.opening, protocol.PreloadScenario, request, func(d *protocol.Document, err error) {
		e.err = err
		if err == nil {
			e.Workspace.Look(d, workspace.Origin{What: "the run “" + label + "” of your problem"}, nil)
		}
	})
}
