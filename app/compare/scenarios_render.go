package compare

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/summary"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/whatif"
	"localitylab/app/workspace"
	"localitylab/public/examples"
	"localitylab/wasm/protocol"
)

// Render implements app.Composer.
func (s *Scenarios) Render() app.UI {
	body := []app.UI{s.form(), ui.Error(s.err), s.status()}
	if s.result != nil {
		runs := summary.ByScenario(s.result)
		documents := [2]*protocol.Document{s.State.Document(), s.after}
		settings := s.settings()
		body = append(body, s.table(), charts(runs, "Scenario", settings), jobs(runs, "Scenario", settings),
			oneClock(&Pair{Documents: documents, Names: sides}))
	}
	return app.Div().Class("stack compare-part").Body(body...)
}

// settings says, below a saved chart, what each side is.
func (s *Scenarios) settings() string {
	before := summary.Settings(s.State.Scenario(), s.result.Before.Run)
	after := summary.Settings(s.after.Scenario, s.result.After[0].Run)
	if len(s.pairs) > 0 {
		after += " Changed: " + strings.Join(s.pairs, ", ") + "."
	}
	return sides[0] + ": " + before + " " + sides[1] + ": " + after
}

func (s *Scenarios) form() app.UI {
	remove := func(i int) { ask(s.named(), slices.Delete(slices.Clone(s.pairs), i, i+1)) }
	changed := s.rival
	if changed == nil {
		changed = s.State.Document()
	}
	return app.Section().Class("card stack").Aria("label", "The other scenario").Body(
		app.Div().Class("compare-other").Body(
			s.rivals(), &whatif.Picker{Document: changed, Action: "Add the change", OnPick: s.addChange},
		),
		whatif.Changes(s.pairs, remove),
	)
}

func (s *Scenarios) rivals() app.UI {
	options := []ui.Option{{Value: itself, Label: "This scenario, changed"}}
	if strings.HasPrefix(s.against, fromLink) && s.rival != nil {
		options = append(options, ui.Option{Value: s.against, Label: workspace.Title(s.rival.Scenario.Name)})
	}
	for _, e := range s.entries {
		if e.ID != s.Workspace.Shown().ID() {
			options = append(options, ui.Option{Value: fromLibrary + ":" + e.ID, Label: "Library: " + workspace.Title(e.Name)})
		}
	}
	for _, e := range examples.List() {
		if !e.Joint {
			options = append(options, ui.Option{Value: fromExample + ":" + e.Name, Label: "Example: " + e.Title})
		}
	}
	choose := func(ctx app.Context, value string) {
		if id, saved := strings.CutPrefix(value, fromLibrary+":"); saved {
			nameInAddress(ctx, s.Workspace, id, func(name string) { ask(name, nil) })
		} else {
			ask(value, nil)
		}
	}
	return &ui.Select{Label: "Compare with", Options: options, Value: s.named(), OnChange: choose}
}

func (s *Scenarios) status() app.UI {
	own := s.State.Run()
	switch {
	case own.Status == state.Failed:
		return ui.Error(own.Err)
	case own.Status == state.Running:
		return ui.Progress("Running the scenario", s.State.Step(), func(app.Context) { s.State.Cancel() })
	case own.Status == state.HeldScript:
		return ui.Notice("code", "This scenario's scheduler is a script, which runs only when asked.",
			ui.Button("play", "Run the script", func(app.Context) { s.State.Start() }))
	case own.Status != state.Done:
		return ui.Notice("info", notRun, ui.Button("play", "Run it", func(app.Context) { s.State.Start() }))
	case s.held:
		return ui.Notice("code", "The other scenario's scheduler is a script, which runs only when asked.",
			ui.Button("play", "Run the script", func(app.Context) {
				s.allowed = s.after.Scenario.Script
				s.run(s.ctx)
			}))
	case s.stopped:
		return ui.Notice("info", notRun, ui.Button("play", "Run it", func(app.Context) { s.compare(s.ctx) }))
	case s.job.Running():
		return ui.Progress("Running both scenarios", s.job.Step(), func(app.Context) {
			s.job.Cancel()
			s.stopped = true
		})
	case s.isItself() && len(s.pairs) == 0:
		return ui.Empty("chart", "What if?", "Add a change, or choose another scenario, to see before and after.")
	}
	return app.Text("")
}

func (s *Scenarios) table() app.UI {
	t := summary.Scenarios(s.result)
	shown := ui.NewTable(t)
	names := [2]string{workspace.Title(s.State.Scenario().Name), strings.Join(s.pairs, ", ")}
	if !s.isItself() {
		names[1] = strings.Join(append([]string{workspace.Title(s.rival.Scenario.Name)}, s.pairs...), ", ")
	}
	shown.Row = func(i int) []any {
		watch := func(app.Context, app.Event) { s.watch(i, names[i]) }
		return append([]any{opener(sides[i], names[i], watch)}, ui.Cells(t, i)[1:]...)
	}
	card := []app.UI{app.H2().Text("Before and after"), shown}
	for _, note := range slices.Concat([]string{t.Note}, s.notes, summary.Notes(s.result)) {
		card = append(card, app.P().Class("figure-note").Hidden(note == "").Text(note))
	}
	return app.Section().Class("card stack").Aria("label", "Before and after").Body(card...)
}

// watch shows a side on the workbench: the scenario itself, or a copy of the other.
func (s *Scenarios) watch(side int, name string) {
	switch {
	case route.View() != route.Compare: // a second click
	case side == 0:
		route.Show(route.Workbench)
	case s.isItself():
		whatif.Look(s.Workspace, s.State, s.after, name)
	default:
		shown := s.Workspace.Look(s.after.WithName(name), workspace.Origin{What: "“" + name + "”"}, nil)
		if s.mayRunScript() {
			shown.AllowScript()
		}
	}
}
