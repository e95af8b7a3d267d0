package placement

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/assignment"
	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/app/browser"
	"localitylab/app/canvas"
	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// Solution shows the assignment of a joint problem's solver, and lets the reader step through it.
type Solution struct {
	app.Compo
	Document *protocol.Document
	// Step is how many steps are shown, or "" for the result.
	Step   string
	OnStep func(string)

	solved    answer[protocol.Solution]
	exporting client.Job
	err       error // of exporting
}

// OnMount implements app.Mounter.
func (s *Solution) OnMount(ctx app.Context) { s.OnUpdate(ctx) }

// OnUpdate implements app.Updater.
func (s *Solution) OnUpdate(ctx app.Context) {
	s.solved.follow(ctx, protocol.SolveJoint, s.Document, s.Document.Key()+s.Document.Scenario.Scheduler)
}

// OnDismount implements app.Dismounter.
func (s *Solution) OnDismount() { s.solved.job.Cancel() }

// Render implements app.Composer.
func (s *Solution) Render() app.UI {
	return app.Div().Class("stack placement-result").Aria("busy", s.solved.job.Running()).Body(
		ui.Error(cmp.Or(s.solved.err, s.err)),
		ui.If(s.solved.ready() && s.solved.value.Assignment.Makespan != nil, s.renderSolution),
		s.solved.progress("Solving"),
	)
}

func (s *Solution) renderSolution() app.UI {
	a := s.solved.value.Assignment
	stacks := s.solved.value.Stacks
	settings := assignment.Settings(s.Document.Scenario, a)
	result := len(a.Steps) + 1
	step := s.step(result)
	var groups assignment.Groups
	switch {
	case len(a.Steps) == 0:
	case step < result:
		stacks, groups = assignment.After(a, step)
	default:
		_, groups = assignment.After(a, 0)
	}
	return app.Div().Class("stack").Body(
		app.Div().Class("row").Body(
			renderFigures(a),
			ui.Button("download", "Assignment as CSV", s.export).Class("small quiet"),
		),
		s.renderStepper(a),
		app.Div().Class("placement-pictures").Body(
			ui.If(groups != nil, func() app.UI {
				return &canvas.Figure{Title: "Sorted groups", Chart: groups, Settings: settings}
			}),
			&canvas.Figure{Title: stacks.Title, Chart: stacks, Settings: settings},
		),
	)
}

// step is Step as a number, of which the last is the result.
func (s *Solution) step(last int) int {
	step, err := strconv.Atoi(s.Step)
	if err != nil || step < 0 {
		return last
	}
	return min(step, last)
}

func renderFigures(a *report.Assignment) app.UI {
	figure := func(name, value string) app.UI { return app.Div().Body(app.Dt().Text(name), app.Dd().Text(value)) }
	return app.Dl().Class("headline placement-figures grow").Body(
		figure("Makespan", units.FormatCount(*a.Makespan)),
		figure("Lower bound", units.FormatCount(a.LowerBound)),
		figure("Against the bound", assignment.Standing(a)),
		figure("Replicas", units.FormatCount(a.Replicas)),
	)
}

// renderStepper moves through the start, each step and the result.
func (s *Solution) renderStepper(a *report.Assignment) app.UI {
	end := len(a.Steps) + 1
	shown := s.step(end)
	show := func(step int) {
		s.Step = ""
		if step < end {
			s.Step = strconv.Itoa(step)
		}
		s.OnStep(s.Step)
	}
	heading := "Result"
	text := "No assignment can beat " + units.FormatCount(a.LowerBound) + ". " + a.Because
	switch {
	case len(a.Steps) == 0:
		return app.P().Class("muted").Text(fmt.Sprintf(
			"%s Problems of up to %d servers and %d blocks can be stepped through.",
			text, assignment.MaxColumns, report.MaxSteppedBlocks))
	case shown == 0:
		heading = "Start"
		text = "The jobs are grouped by their block, and the groups sorted by their degree."
	case shown < end:
		step := a.Steps[shown-1]
		heading = fmt.Sprintf("Step %d of %d: %s", shown, end-1, step.Rule)
		text = step.Text
	}
	// A button at the end of its way stays enabled, so that it keeps the focus.
	button := func(icon, label string, to int) app.UI {
		to = min(max(to, 0), end)
		return ui.Repeating(ui.IconButton(icon, label, func(app.Context) { show(to) })).Aria("disabled", to == shown)
	}
	return app.Div().Class("placement-stepper").Body(
		app.Div().Class("row").Body(
			button("skip-back", "To the start", 0), button("step-back", "Previous step", shown-1),
			button("step-forward", "Next step", shown+1), button("skip-forward", "To the result", end),
			&ui.Slider{
				Label: "Step", HideLabel: true, Max: float64(end), Step: 1, Value: float64(shown), Text: heading,
				OnInput: func(_ app.Context, step float64) { show(int(step)) },
			},
		),
		app.P().Aria("live", "polite").Body(app.Strong().Text(heading+". "), app.Text(text)),
	)
}

func (s *Solution) export(ctx app.Context) {
	client.Ask(ctx, &s.exporting, protocol.ExportAssignment, s.Document, func(csv protocol.Blob, err error) {
		s.err = err
		if err == nil {
			browser.Download("assignment.csv", "text/csv", csv)
		}
	})
}
