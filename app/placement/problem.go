package placement

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workbench/setup"
)

func (v *View) renderProblem() app.UI {
	s := v.document().Scenario
	p := v.described.value.Problem
	servers := dimension{
		label: "Servers (N)", noun: "server", value: s.Joint.Servers, limit: scenario.MaxServers,
		feasible: p.Feasible.Servers, easy: p.Easy.Servers, set: func(j *scenario.Joint, n int) { j.Servers = n },
	}
	slots := dimension{
		label: "Slots a server (M)", noun: "slot", value: s.Joint.Slots, limit: scenario.MaxObjects,
		feasible: p.Feasible.Slots, easy: p.Easy.Slots, set: func(j *scenario.Joint, n int) { j.Slots = n },
	}
	return app.Section().Class("card stack").Aria("label", "Problem").Body(
		ui.If(!v.Compact, func() app.UI { return &setup.Examples{Workspace: v.Workspace, Joint: true} }),
		ui.If(!v.Compact && s.Description != "", func() app.UI { return app.P().Text(s.Description) }),
		v.renderDimension(servers, &v.ranges[0]),
		v.renderDimension(slots, &v.ranges[1]),
		v.renderDegrees(),
		v.countField(
			"Jobs a server runs at once",
			false,
			max(1, s.Joint.Cores),
			scenario.MaxSlots,
			func(j *scenario.Joint, n int) { j.Cores = n },
		),
		ui.If(!v.Compact, v.renderFromTasks),
		ui.If(!v.Compact && !v.Workspace.Shown().InLibrary() && !v.Workspace.Looking(), func() app.UI {
			return ui.Notice("info", "This is an example. Change it, and it is saved as a scenario of its own.")
		}),
	)
}

// dimension is N or M, with the values at which the cases change while the other stays as it is.
type dimension struct {
	label, noun    string
	value, limit   int
	feasible, easy int // easy is 0 if no value would do
	set            func(*scenario.Joint, int)
}

// sliderRange is the end of a slider. It only grows while the borders stay, so that dragging never moves it.
type sliderRange struct{ feasible, easy, end int }

func (r *sliderRange) fit(d dimension) int {
	if r.feasible != d.feasible || r.easy != d.easy {
		*r = sliderRange{feasible: d.feasible, easy: d.easy, end: min(d.limit, max(8, 2*d.feasible, d.easy*3/2))}
	}
	r.end = max(r.end, d.value)
	return r.end
}

func (v *View) renderDimension(d dimension, r *sliderRange) app.UI {
	end := r.fit(d)
	var bands, key []app.UI
	for _, b := range d.bands(end) {
		bands = append(
			bands, app.Span().DataSet("case", string(b.holds)).Style("flex-grow", strconv.Itoa(b.last-b.first+1)),
		)
		current := b.first <= d.value && d.value <= b.last
		key = append(key, app.Li().DataSet("case", string(b.holds)).Aria("current", current).Text(b.words(end)))
	}
	return app.Div().Class("placement-dimension").Body(
		&ui.Slider{
			Label: d.label, Min: 1, Max: float64(end), Step: 1, Value: float64(d.value),
			Text: units.Plural(d.value, d.noun),
			OnInput: func(_ app.Context, n float64) {
				v.adjust("Change the "+d.noun+"s", func(s *scenario.Scenario) { d.set(s.Joint, int(n)) })
			},
		},
		v.countField("Number of "+d.noun+"s", true, d.value, d.limit, d.set),
		app.Div().Class("placement-bands").Style("--steps", strconv.Itoa(max(1, end-1))).Body(bands...),
		app.Ul().Class("placement-borders").Aria("label", "Cases by number of "+d.noun+"s").Body(key...),
	)
}

// band is a range of a slider in which one case holds.
type band struct {
	holds       report.Case
	first, last int
}

func (d dimension) bands(end int) []band {
	if d.feasible == 0 {
		return nil // the worker has not answered yet
	}
	easy := d.easy
	if easy == 0 {
		easy = end + 1
	}
	all := []band{{report.Infeasible, 1, d.feasible - 1}, {report.Hard, d.feasible, easy - 1}, {report.Easy, easy, end}}
	return slices.DeleteFunc(all, func(b band) bool { return b.first > b.last })
}

func (b band) words(end int) string {
	first := units.FormatCount(b.first)
	switch b.last {
	case end:
		return fmt.Sprintf("%s from %s", b.holds, first)
	case b.first:
		return fmt.Sprintf("%s at %s", b.holds, first)
	}
	return fmt.Sprintf("%s %s–%s", b.holds, first, units.FormatCount(b.last))
}

func (v *View) countField(label string, hideLabel bool, value, limit int, set func(*scenario.Joint, int)) app.UI {
	spec := param.Spec{Key: "count", Kind: param.Int, Default: "1", Min: 1, Max: float64(limit)}
	typed := func(_ app.Context, text string) error {
		values, err := param.Resolve([]param.Spec{spec}, param.Settings{spec.Key: text})
		if err == nil {
			v.adjust("Change: "+label, func(s *scenario.Scenario) { set(s.Joint, values.Int(spec.Key)) })
		}
		return err
	}
	return &ui.Field{Label: label, HideLabel: hideLabel, Value: strconv.Itoa(value), OnChange: typed}
}

func (v *View) renderInfeasible() app.UI {
	need := v.described.value.Problem.Feasible
	var fixes []app.UI
	if v.State.May(state.EditScenario) {
		fixes = append(fixes,
			ui.Button("", "Use "+units.Plural(need.Servers, "server"), func(app.Context) {
				v.adjust("Add servers", func(s *scenario.Scenario) { s.Joint.Servers = need.Servers })
			}),
			ui.Button("", "Use "+units.Plural(need.Slots, "slot"), func(app.Context) {
				v.adjust("Add slots", func(s *scenario.Scenario) { s.Joint.Slots = need.Slots })
			}))
	}
	return ui.Empty(
		"warning", "No assignment exists", "Some block would have no slot, so its jobs could run nowhere.", fixes...,
	)
}

func (v *View) renderSolver() app.UI {
	s := v.document().Scenario
	var options []ui.Option
	var chosen report.Solver
	for i, solver := range v.catalogue.Solvers {
		options = append(options, ui.Option{Value: solver.Name, Label: solver.Name})
		if i == 0 || solver.Name == s.Scheduler {
			chosen = solver
		}
	}
	choose := func(_ app.Context, name string) { v.State.Choose(name, s.Options) }
	notes := []app.UI{app.Li().Text("Source: " + chosen.Source + ". It covers " + chosen.Covers + ".")}
	for _, choice := range chosen.Choices {
		notes = append(notes, app.Li().Text("Our reading: "+choice))
	}
	return app.Div().Class("placement-solver").Body(
		ui.If(v.State.May(state.ChooseScheduler), func() app.UI {
			return ui.Segmented("Solver", options, chosen.Name, choose)
		}),
		app.Details().Class("muted").Body(app.Summary().Text(chosen.Summary), app.Ul().Body(notes...)),
	)
}
