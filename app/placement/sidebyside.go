package placement

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/assignment"
	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/app/canvas"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// SideBySide shows every solver that covers a joint problem, on one scale.
type SideBySide struct {
	app.Compo
	Document *protocol.Document

	compared answer[[]protocol.Solution]
}

// OnMount implements app.Mounter.
func (s *SideBySide) OnMount(ctx app.Context) { s.OnUpdate(ctx) }

// OnUpdate implements app.Updater.
func (s *SideBySide) OnUpdate(ctx app.Context) {
	s.compared.follow(ctx, protocol.CompareSolvers, s.Document, s.Document.Key())
}

// OnDismount implements app.Dismounter.
func (s *SideBySide) OnDismount() { s.compared.job.Cancel() }

// Render implements app.Composer.
func (s *SideBySide) Render() app.UI {
	return app.Div().Class("stack placement-result").Aria("busy", s.compared.job.Running()).Body(
		ui.Error(s.compared.err),
		ui.If(s.compared.ready() && s.compared.value[0].Assignment.Makespan != nil, s.renderSolutions),
		s.compared.progress("Solving"),
	)
}

func (s *SideBySide) renderSolutions() app.UI {
	var all []*report.Assignment
	var top int64
	for _, solution := range s.compared.value {
		all = append(all, solution.Assignment)
		top = max(top, solution.Stacks.Top)
	}
	var figures []app.UI
	for _, solution := range s.compared.value {
		solution.Stacks.Top = top
		figures = append(figures, &canvas.Figure{
			Title: solution.Stacks.Title, Chart: solution.Stacks,
			Settings: assignment.Settings(s.Document.Scenario, solution.Assignment),
		})
	}
	return app.Div().Class("stack").Body(
		canvas.Table("The solvers that cover this problem", assignment.Ranking(all)),
		app.P().Class("muted").Text("No assignment can beat "+units.FormatCount(all[0].LowerBound)+". "+all[0].Because),
		app.Div().Class("grid").Body(figures...),
	)
}
