package experiments

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/edit"
	"localitylab/algo/units"
	"localitylab/app/ui"
	"localitylab/app/undo"
)

func (v *View) setUp() app.UI {
	s := v.Session
	return app.Div().Class("card experiments-setup").Body(
		section("Schedulers", v.contenders()...),
		section("Sweep", v.sweep(0, "Along the axis"), ui.If(len(s.plan().Sweep) > 0, func() app.UI {
			return v.sweep(1, "A panel for each")
		})),
		section("Seeds", v.seeds()),
		section("Scenario", v.recipe(topologyOf(s.document())), v.recipe(workloadOf(s.document())),
			v.policies(), v.changes(), v.warmUp(), v.conditions(),
			app.Div().Body(ui.Button("", "Use the workbench's scenario", func(app.Context) {
				v.takeScenario()
			}).Class("small"))),
	)
}

func section(title string, body ...app.UI) app.UI {
	return app.Section().Class("stack").Body(append([]app.UI{app.H2().Class("eyebrow").Text(title)}, body...)...)
}

func (v *View) takeScenario() {
	v.Session.useScenario(undo.Once("Use the workbench's scenario"), v.State.Document(), func(*scenario.Scenario) {})
}

func (v *View) seeds() app.UI {
	s := v.Session
	count := func(_ app.Context, text string) error {
		n, err := units.ParseCount(text)
		if err == nil {
			s.edit(undo.Once("Change the number of seeds"), func(p *report.StudyPlan) { p.Seeds = int(n) })
		}
		return err
	}
	first := func(_ app.Context, text string) error {
		seed, err := scenario.ParseSeed(text)
		if err == nil {
			s.useScenario(undo.Once("Change the first seed"), s.document(), func(next *scenario.Scenario) {
				next.Seed = seed
			})
		}
		return err
	}
	return app.Div().Class("experiments-pair").Body(
		&ui.Field{Label: "Number of seeds", Value: strconv.Itoa(s.plan().Seeds), OnChange: count},
		&ui.Field{Label: "First seed", Value: strconv.FormatUint(s.document().Scenario.Seed, 10), OnChange: first},
	)
}

func (v *View) warmUp() app.UI {
	s := v.Session
	field := &ui.Field{Label: "Warm-up", Placeholder: "none", Help: edit.WarmUpHelp}
	if present := s.document().Scenario.WarmUp; present > 0 {
		field.Value = present.String()
	}
	field.OnChange = func(_ app.Context, text string) error {
		warmUp, err := units.ParseSeconds(cmp.Or(strings.TrimSpace(text), "0"))
		if err == nil {
			s.useScenario(undo.Once("Change the warm-up"), s.document(), func(next *scenario.Scenario) {
				next.WarmUp = warmUp
			})
		}
		return err
	}
	return field
}

// sweep shows the choice of the first or the second parameter, and its values.
func (v *View) sweep(i int, label string) app.UI {
	s := v.Session
	var own report.Sweep
	if i < len(s.plan().Sweep) {
		own = s.plan().Sweep[i]
	}
	options := append([]ui.Option{{Label: "Nothing"}}, ui.Parameters(s.summary.Parameters)...)
	spec := param.Spec{}
	for _, p := range s.summary.Parameters {
		if p.Key == own.Parameter {
			spec = p
		}
	}
	if spec.Key != own.Parameter {
		options = append(options, ui.Option{Value: own.Parameter, Label: own.Parameter})
	}
	choose := func(_ app.Context, key string) {
		var chosen []report.Sweep
		for _, p := range s.summary.Parameters {
			if p.Key == key {
				chosen = []report.Sweep{{Parameter: key, Values: suggestedValues(p)}}
			}
		}
		s.edit(undo.Once("Change the sweep"), func(p *report.StudyPlan) {
			p.Sweep = append(append(p.Sweep[:i:i], chosen...), p.Sweep[min(i+1, len(p.Sweep)):]...)
		})
	}
	typed := func(_ app.Context, text string) error {
		values, err := spec.Split(text)
		if err != nil {
			return err
		}
		s.edit(undo.Once("Change the swept values"), func(p *report.StudyPlan) { p.Sweep[i].Values = values })
		return nil
	}
	return app.Div().Class("stack").Body(
		&ui.Select{Label: label, Options: options, Value: own.Parameter, OnChange: choose},
		ui.If(own.Parameter != "", func() app.UI {
			return &ui.Field{
				Key: own.Parameter, Label: "Values of " + strings.ToLower(spec.Label), HideLabel: true,
				Value: units.JoinValues(own.Values), Help: spec.Help, OnChange: typed,
			}
		}),
	)
}

// suggestedValues lie about a parameter's default, or else about whatever value the scenario has.
func suggestedValues(spec param.Spec) []string {
	switch spec.Kind {
	case param.Choice:
		return spec.Choices
	case param.Bool:
		return []string{"false", "true"}
	case param.Bins:
		return []string{"1x10", "9x1+1x91"} // two tables with one mean
	default:
	}
	switch {
	case spec.Default != "":
	case spec.Kind == param.Bytes:
		return []string{"1GB", "10GB", "unlimited"}
	case spec.Max == 1:
		return []string{"0.25", "0.5", "1"}
	case spec.Steps:
		return []string{"x1", "x2", "x3"}
	default:
		return []string{"x0.5", "x1", "x2"}
	}
	usual, err := param.Resolve([]param.Spec{spec}, nil)
	if err == nil && usual.Unlimited(spec.Key) && spec.Kind == param.Int {
		return []string{"0", "10", "100"}
	}
	if err != nil || usual.Unlimited(spec.Key) {
		return []string{spec.Default}
	}
	var values []string
	for _, factor := range []float64{0.5, 1, 2} {
		if value := spec.Kind.Spell(usual.Number(spec.Key) * factor); spec.Check(value) == nil {
			values = append(values, value)
		}
	}
	return slices.Compact(values)
}

// swept reports whether the sweep sets a key of "topology", "workload" or "options".
func (v *View) swept(group, key string) bool { return v.sweeps(group + "." + key) }

func (v *View) sweeps(parameter string) bool {
	return slices.ContainsFunc(v.Session.plan().Sweep, func(s report.Sweep) bool { return s.Parameter == parameter })
}
