package experiments

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/app/editor"
	"localitylab/app/ui"
)

func (v *View) scheduler(name string) report.Scheduler {
	if i := slices.IndexFunc(v.schedulers, func(s report.Scheduler) bool { return s.Name == name }); i >= 0 {
		return v.schedulers[i]
	}
	return report.Scheduler{Name: name}
}

func (v *View) contenders() []app.UI {
	var rows []app.UI
	for i := range v.Session.plan().Schedulers {
		rows = append(rows, v.contender(i))
	}
	var items []ui.Item
	for _, scheduler := range v.schedulers {
		if scheduler.Name != report.ScriptScheduler {
			items = append(items, ui.Item{Label: scheduler.Title, Do: func(app.Context) { v.add(scheduler.Name) }})
		}
	}
	return []app.UI{
		app.Ul().Class("experiments-contenders").Body(rows...),
		app.Div().Class("row").Body(
			&ui.Menu{Icon: "plus", Label: "Add a scheduler", Items: items},
			ui.Button("code", "Add a script", v.addScript),
		),
	}
}

// freeLabel returns a name, with a number after it if a contender has it already.
func freeLabel(plan report.StudyPlan, name string) string {
	label := name
	for n := 2; slices.ContainsFunc(plan.Schedulers, func(c report.Contender) bool { return cmp.Or(c.Label, c.Scheduler) == label }); n++ {
		label = name + " " + strconv.Itoa(n)
	}
	return label
}

func (v *View) add(scheduler string) {
	v.Session.edit(func(p *report.StudyPlan) {
		c := report.Contender{Scheduler: scheduler}
		if label := freeLabel(*p, scheduler); label != scheduler {
			c.Label = label
		}
		p.Schedulers = append(p.Schedulers, c)
	})
}

// newScript starts from the script in the workbench, if there is one.
func (v *View) newScript(plan report.StudyPlan) report.Contender {
	return report.Contender{Label: freeLabel(plan, "mine"), Scheduler: report.ScriptScheduler, Script: cmp.Or(v.State.Scenario().Script, editor.Starter)}
}

func (v *View) addScript(app.Context) {
	v.Session.edit(func(p *report.StudyPlan) { p.Schedulers = append(p.Schedulers, v.newScript(*p)) })
	v.editing = len(v.Session.plan().Schedulers)
	v.Session.foreign = v.Session.foreign || !v.State.ScriptAllowed()
}

// label is what a contender is called in the results.
func (v *View) label(i int) string {
	s := v.Session
	if r := s.summary.Result; r != nil && !s.stale {
		return r.Schedulers[i].Label
	}
	return cmp.Or(s.plan().Schedulers[i].Label, s.plan().Schedulers[i].Scheduler)
}

// releaseBaseline keeps a plan valid when the label of its baseline is about to go.
func releaseBaseline(p *report.StudyPlan, label string) {
	if p.Baseline == label {
		p.Baseline = ""
	}
}

func (v *View) contender(i int) app.UI {
	s, label := v.Session, v.label(i)
	c := s.plan().Schedulers[i]
	relabel := func(_ app.Context, text string) error {
		s.restyle(func(p *report.StudyPlan) {
			if p.Schedulers[i].Label = text; p.Baseline == label {
				p.Baseline = text
			}
		})
		return nil
	}
	set := func(_ app.Context, options param.Settings) {
		s.edit(func(p *report.StudyPlan) {
			if p.Schedulers[i].Options = options; c.Label == "" { // the label names the options
				releaseBaseline(p, label)
			}
		})
	}
	remove := func(app.Context) {
		s.edit(func(p *report.StudyPlan) {
			releaseBaseline(p, label)
			p.Schedulers = slices.Delete(p.Schedulers, i, i+1)
		})
		opened := s.openings
		ui.ToastAction("Removed "+label+".", "Undo", func(app.Context) {
			if s.openings == opened {
				s.edit(func(p *report.StudyPlan) { p.Schedulers = slices.Insert(p.Schedulers, min(i, len(p.Schedulers)), c) })
			}
		})
	}
	scheduler := v.scheduler(c.Scheduler)
	options := slices.DeleteFunc(slices.Clone(scheduler.Options), func(spec param.Spec) bool { return v.swept("options", spec.Key) })
	return app.Li().Body(
		app.Details().Class("grow").Body(
			app.Summary().Body(app.Text(label+" "), app.Span().Class("muted").Text(scheduler.Title)),
			app.Div().Class("stack").Body(
				&ui.Field{Key: strconv.Itoa(i), Label: "Label", Value: c.Label, Placeholder: label, OnChange: relabel},
				ui.Form(options, c.Options, set),
			),
		),
		ui.If(c.Scheduler == report.ScriptScheduler, func() app.UI {
			return ui.IconButton("edit", "Edit the script "+label, func(app.Context) { v.editing = i + 1 })
		}),
		ui.IconButton("close", "Remove "+label, remove),
	)
}

func (v *View) scriptDialog() app.UI {
	s, i, opened := v.Session, v.editing-1, v.Session.openings
	change := func(source string) {
		if s.openings == opened && i < len(s.plan().Schedulers) && s.plan().Schedulers[i].Scheduler == report.ScriptScheduler {
			s.edit(func(p *report.StudyPlan) { p.Schedulers[i].Script = source })
		}
	}
	done := func(app.Context) { v.editing = 0 }
	return ui.Dialog("The script "+v.label(i), done,
		app.Div().Class("experiments-editor").Body(&editor.Editor{Source: s.plan().Schedulers[i].Script, OnChange: change}),
		ui.Actions(ui.Button("", "Done", done).Class("primary")),
	).Class("wide")
}
