// Package placement is the Placement view: joint assignment of jobs and blocks to servers with NVM.
package placement

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// View shows the open document if that is a joint problem. Otherwise it shows an example, which becomes a
// document of its own once it is changed.
type View struct {
	app.Compo
	State *state.State
	// Compact leaves out the heading and all but the blackboard, as in a lesson or an embed.
	Compact bool

	example   *protocol.Document
	source    *protocol.Document // the last open document that had tasks
	catalogue protocol.JointCatalogue
	described answer[report.JointCase]
	degrees   degreesEditor
	ranges    [2]sliderRange

	listing, converting client.Job
	err                 error // of converting
}

// OnInit implements app.Initializer.
func (v *View) OnInit() {
	v.example = protocol.NewDocument(&scenario.Scenario{
		Version: scenario.Version, Name: "Blocks in NVM", Seed: 1,
		Joint: &scenario.Joint{Servers: 4, Slots: 3, Degrees: []int64{4, 22, 7, 3, 12, 5, 9, 2, 16}},
	})
}

// OnMount implements app.Mounter.
func (v *View) OnMount(ctx app.Context) {
	client.Ask(ctx, &v.listing, protocol.JointLists, protocol.None{}, func(c protocol.JointCatalogue, err error) { v.catalogue, v.err = c, err })
	v.State.Watch(ctx, state.Edited, v.refresh)
	route.Watch(ctx, nil)
	v.refresh(ctx)
}

// OnDismount implements app.Dismounter.
func (v *View) OnDismount() {
	v.described.job.Cancel()
	v.converting.Cancel()
}

func (v *View) refresh(ctx app.Context) {
	if !v.isOpen() {
		v.source = v.State.Document()
	}
	v.described.follow(ctx, protocol.DescribeJoint, v.document(), v.document().Key())
}

func (v *View) isOpen() bool { return v.State.Scenario().Joint != nil }

func (v *View) document() *protocol.Document {
	if v.isOpen() {
		return v.State.Document()
	}
	return v.example
}

// own returns the state with the problem that is shown as its open document.
func (v *View) own() *state.State {
	if !v.isOpen() {
		v.State.Open(v.example)
	}
	return v.State
}

// adjust changes the problem. Changes with one label that follow each other closely are one step to undo.
func (v *View) adjust(label string, change func(*scenario.Scenario)) {
	v.err = v.own().Adjust(label, func(s *scenario.Scenario) error {
		change(s)
		return nil
	})
}

// Render implements app.Composer.
func (v *View) Render() app.UI {
	if v.Compact {
		return app.Div().Class("placement").Body(v.renderColumns(v.renderTab("steps")))
	}
	return app.Div().Class("page placement").Body(
		app.Header().Body(
			app.H1().Text("Placement"),
			app.P().Class("muted").Text("Each server can preload a few blocks into its non-volatile memory (NVM), and a job runs only "+
				"where its block is. Place the blocks and the jobs so that the fullest server has the fewest jobs."),
		),
		v.renderColumns(v.renderTabs()),
	)
}

func (v *View) renderColumns(results app.UI) app.UI {
	return app.Div().Class("placement-columns").Body(
		ui.If(v.State.May(state.EditScenario), v.renderProblem),
		app.Div().Class("stack").Body(ui.Error(cmp.Or(v.err, v.described.err)), v.renderCase(), results),
	)
}

func caseTitle(c report.Case) string {
	return map[report.Case]string{report.Infeasible: "Infeasible", report.Hard: "Hard", report.Easy: "Easy"}[c]
}

func (v *View) renderCase() app.UI {
	c := v.described.value
	return ui.If(v.described.ready(), func() app.UI {
		return app.Div().Class("placement-case").DataSet("case", string(c.Case)).Role("status").Body(
			app.Strong().Text(caseTitle(c.Case)+" case ("+string(c.Case)+")"),
			app.P().Text(c.Verdict),
		)
	})
}

func (v *View) renderTabs() app.UI {
	tabs := []ui.Option{
		{Value: "steps", Label: "Step by step"},
		{Value: "solvers", Label: "Side by side"},
		{Value: "engine", Label: "On the engine"},
		{Value: "experiment", Label: "The paper's experiment"},
	}
	tab := tabs[0].Value
	for _, option := range tabs {
		if option.Value == route.Get("tab") {
			tab = option.Value
		}
	}
	show := func(_ app.Context, tab string) { route.Set("tab", tab) }
	return app.Section().Class("card").Body(ui.Tabs("Results", tabs, tab, show, ui.Keyed(tab, func() app.UI { return v.renderTab(tab) })))
}

func (v *View) renderTab(tab string) app.UI {
	switch {
	case tab == "experiment":
		return &Experiment{}
	case !v.described.ready():
		return v.described.progress("Reading the problem")
	case v.described.value.Case == report.Infeasible:
		return v.renderInfeasible()
	case tab == "solvers":
		return &SideBySide{Document: v.document()}
	case tab == "engine":
		return app.Div().Class("stack").Body(v.renderSolver(), &engine{State: v.State, Document: v.document(), Specs: v.catalogue.Cluster, Own: v.own})
	}
	return app.Div().Class("stack").Body(v.renderSolver(), &Blackboard{Document: v.document()})
}
