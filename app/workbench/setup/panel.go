// Package setup is the workbench's left panel: where a scenario starts from, and all of it that is set
// in forms rather than drawn.
package setup

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/scenario"
	"localitylab/app/client"
	"localitylab/app/manual"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/whatif"
	"localitylab/app/workbench/viewmodel"
	"localitylab/app/workspace"
	"localitylab/public/examples"
	"localitylab/wasm/protocol"
)

// Panel holds the forms.
type Panel struct {
	app.Compo
	ViewModel *viewmodel.ViewModel

	generators []protocol.Generator
	listing    client.Job
	expanding  client.Job
	// trying is a topology recipe that has been chosen, but not yet accepted.
	trying  *scenario.Recipe
	refusal error
}

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	p.ViewModel.Watch(ctx, 0, nil)
	p.ViewModel.State.Listen(ctx, state.Edited, func() {
		p.expanding.Cancel()
		p.trying = nil
		p.refusal = nil
	})
	client.Ask(ctx, &p.listing, protocol.Generators, protocol.None{}, func(list []protocol.Generator, _ error) {
		p.generators = list
	})
}

// OnDismount implements app.Dismounter.
func (p *Panel) OnDismount() {
	p.listing.Cancel()
	p.expanding.Cancel()
}

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	s := p.ViewModel.State.Scenario()
	topology, workload := p.topology(), p.workload()
	return app.Div().Class("setup").Body(
		// The three main choices stand together, above settings of any length.
		app.Div().Class("setup-choices").Body(
			p.picker(topology), p.picker(workload), &Scheduler{State: p.ViewModel.State, Only: Picker},
			ui.Error(p.refusal),
		),
		section("Scheduler", "", true, &Scheduler{State: p.ViewModel.State, Only: Settings}),
		section("Topology", p.topologySummary(), true,
			append(p.form(topology), p.combining(), manual.Link("networks", "Routers and links"))...),
		section("Workload", p.workloadSummary(), true, p.form(workload)...),
		section("Data policies", policiesSummary(s), false, p.policies()),
		section("Failures", countOrNone(len(s.Failures)), len(s.Failures) > 0, p.failures()...),
		section("Conditions", conditionsSummary(s), false, p.conditions()...),
		section("Change", "any parameter", false, &whatif.Change{State: p.ViewModel.State}),
	)
}

// section folds away. The user's choice stands until open changes.
func section(title, summary string, open bool, body ...app.UI) app.UI {
	return app.Details().Class("setup-section").Open(open).Body(
		app.Summary().Body(app.H2().Text(title), app.Span().Class("muted").Text(summary), ui.Icon("chevron-down")),
		app.Div().Class("stack").Body(body...),
	)
}

// Start offers the examples and an empty scenario, and says what the open one is about.
type Start struct {
	app.Compo
	Workspace *workspace.Workspace
	State     *state.State

	reading bool // the description is open in a dialog
}

// OnMount implements app.Mounter.
func (s *Start) OnMount(ctx app.Context) { s.State.Watch(ctx, state.Edited, nil) }

// Render implements app.Composer.
func (s *Start) Render() app.UI {
	blank := func(app.Context) {
		s.Workspace.Peek(
			protocol.NewDocument(&scenario.Scenario{Version: scenario.Version, Name: "New scenario", Seed: 1}),
		)
	}
	description := s.State.Scenario().Description
	return app.Div().Class("setup-start").Body(
		app.Div().Class("row").Body(
			&Examples{Workspace: s.Workspace}, ui.Button("plus", "New scenario", blank),
			ui.If(description != "", s.about),
		),
		ui.If(description != "", func() app.UI { return app.P().TabIndex(0).Text(description) }),
	)
}

// about brings the description to the top of a phone's screen, which has no room for it above the picture.
func (s *Start) about() app.UI {
	return app.Div().Class("setup-about").Body(
		ui.Button("", "About", func(app.Context) { s.reading = true }),
		ui.If(s.reading, func() app.UI {
			return ui.Dialog("About this scenario", func(app.Context) { s.reading = false },
				app.P().Class("setup-description").Text(s.State.Scenario().Description))
		}),
	)
}

// Examples is the menu of the examples of scenarios, or else of joint assignment problems.
type Examples struct {
	app.Compo
	Workspace *workspace.Workspace
	Joint     bool
}

// Render implements app.Composer.
func (e *Examples) Render() app.UI {
	var items []ui.Item
	for _, example := range examples.List() {
		if example.Joint == e.Joint {
			open := func(app.Context) { e.Workspace.OpenExample(example.Name) }
			items = append(items, ui.Item{Label: example.Title, Do: open})
		}
	}
	return app.Div().Body(&ui.Menu{Icon: "book", Label: "Examples", Items: items})
}
