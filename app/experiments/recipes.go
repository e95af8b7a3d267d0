package experiments

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/edit"
	"localitylab/algo/units"
	"localitylab/app/ui"
	"localitylab/app/undo"
	"localitylab/app/whatif"
	"localitylab/wasm/protocol"
)

// part is the topology or the workload of a study's scenario.
type part struct {
	title, group string
	recipe       *scenario.Recipe
	listed       int  // its entries, if it has lists
	inBulk       bool // its lists cannot be replaced here
	replace      func(*scenario.Scenario, *scenario.Recipe)
}

func topologyOf(d *protocol.Document) part {
	bulk := cmp.Or(d.Bulk, &protocol.Bulk{})
	return part{
		title: "Topology", group: "topology", recipe: d.Scenario.Topology,
		listed: len(d.Scenario.Nodes) + bulk.Nodes, inBulk: bulk.Nodes > 0,
		replace: func(s *scenario.Scenario, r *scenario.Recipe) {
			edit.SetTopology(s, &scenario.Scenario{Topology: r})
		},
	}
}

func workloadOf(d *protocol.Document) part {
	bulk := cmp.Or(d.Bulk, &protocol.Bulk{})
	return part{
		title: "Workload", group: "workload", recipe: d.Scenario.Workload,
		listed: len(d.Scenario.Tasks) + len(d.Scenario.Data) + bulk.Tasks + bulk.Objects,
		inBulk: bulk.Tasks+bulk.Objects > 0,
		replace: func(s *scenario.Scenario, r *scenario.Recipe) {
			s.Workload = r
			s.Data, s.Tasks, s.Jobs, s.Stages = nil, nil, nil, nil
		},
	}
}

// recipe shows a part's form, folded under what the part is.
func (v *View) recipe(p part) app.UI {
	own := cmp.Or(p.recipe, &scenario.Recipe{})
	var options []ui.Option
	chosen := protocol.Generator{Title: "The default"}
	if p.listed > 0 {
		chosen.Title = "Drawn or imported"
	}
	if p.recipe == nil {
		options = append(options, ui.Option{Label: chosen.Title})
	}
	for _, g := range v.generators {
		if g.Workload != (p.group == "workload") {
			continue
		}
		options = append(options, ui.Option{Value: g.Name, Label: g.Title})
		if strings.EqualFold(g.Name, own.Generator) {
			chosen = g
		}
	}
	use := func(step undo.Step, generator string, settings param.Settings) {
		v.Session.useScenario(step, v.Session.document(), func(s *scenario.Scenario) {
			p.replace(s, &scenario.Recipe{Generator: generator, Settings: settings})
		})
	}
	fixed := slices.DeleteFunc(slices.Clone(chosen.Specs), func(spec param.Spec) bool {
		return v.swept(p.group, spec.Key)
	})
	if v.swept(p.group, "generator") {
		chosen.Title = "Swept"
	}
	return app.Details().Body(
		app.Summary().Body(
			app.Text(p.title+" "), app.Span().Class("muted").Text(describe(chosen.Title, fixed, own.Settings)),
		),
		app.Div().Class("stack").Body(
			&ui.Select{
				Label: p.title + " recipe", Options: options, Value: chosen.Name, Disabled: p.inBulk,
				OnChange: func(_ app.Context, name string) {
					use(undo.Once("Choose another "+p.group), name, edit.SwitchGenerator(own, name).Settings)
				},
			},
			ui.Form(fixed, own.Settings, func(_ app.Context, settings param.Settings) {
				use(undo.Typing("Change the "+p.group), chosen.Name, settings)
			}),
		),
	)
}

// policies shows the form of the data policies, without what is swept.
func (v *View) policies() app.UI {
	present, _ := param.Standard(scenario.PolicySpecs(), v.Session.document().Scenario.Policies) // it is valid
	specs := scenario.PolicySpecsInUse(present)
	title := cmp.Or(strings.Join(scenario.ChosenPolicies(present), ", "), "None")
	if v.swept("policies", "replicate") || v.swept("policies", "write") {
		specs, title = scenario.PolicySpecs(), "Swept"
	}
	specs = slices.DeleteFunc(specs, func(spec param.Spec) bool { return v.swept("policies", spec.Key) })
	use := func(_ app.Context, settings param.Settings) {
		v.Session.useScenario(undo.Typing("Change the data policies"), v.Session.document(),
			func(s *scenario.Scenario) { s.Policies = settings })
	}
	return app.Details().Body(
		app.Summary().Body(app.Text("Data policies "), app.Span().Class("muted").Text(title)),
		app.Div().Class("stack").Body(ui.Form(specs, present, use)),
	)
}

func describe(title string, specs []param.Spec, settings param.Settings) string {
	words := []string{title}
	for _, spec := range specs {
		if value, given := settings[spec.Key]; given {
			words = append(words, strings.ToLower(spec.Label)+" "+value)
		}
	}
	return strings.Join(words, ", ")
}

// changes shows the parameters that the plan sets in every run.
func (v *View) changes() app.UI {
	s := v.Session
	set := s.plan().Set
	add := func(_ app.Context, spec param.Spec, value string) {
		s.edit(undo.Once("Change "+strings.ToLower(spec.Label)), func(p *report.StudyPlan) {
			if p.Set == nil {
				p.Set = param.Settings{}
			}
			p.Set[spec.Key] = value
		})
	}
	remove := func(i int) {
		s.edit(undo.Once("Remove a change"), func(p *report.StudyPlan) { delete(p.Set, set.Keys()[i]) })
	}
	unswept := slices.DeleteFunc(slices.Clone(s.summary.Parameters), func(spec param.Spec) bool {
		return v.sweeps(spec.Key)
	})
	title := cmp.Or(strings.Join(set.Pairs(), ", "), "None")
	return app.Details().Body(
		app.Summary().Body(app.Text("Changes in every run "), app.Span().Class("muted").Text(title)),
		app.Div().Class("stack").Body(
			whatif.Changes(set.Pairs(), remove), &whatif.Picker{Specs: unswept, Action: "Add the change", OnPick: add},
		),
	)
}

// conditions tells of what came with the scenario and cannot be edited here.
func (v *View) conditions() app.UI {
	var also []string
	s := v.Session.document().Scenario
	if len(s.Failures) > 0 {
		also = append(also, units.Plural(len(s.Failures), "failure"))
	}
	if s.Load != nil {
		also = append(also, "background load")
	}
	if s.EstimateError > 0 {
		also = append(also, "wrong estimates")
	}
	return ui.If(len(also) > 0, func() app.UI {
		return app.P().Class("muted").Text("With " + strings.Join(also, ", ") + ".")
	})
}
