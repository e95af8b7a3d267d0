package experiments

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/starter"
	"localitylab/app/editor"
	"localitylab/app/ui"
	"localitylab/app/undo"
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
	taken := func(c report.Contender) bool { return cmp.Or(c.Label, c.Scheduler) == label }
	for n := 2; slices.ContainsFunc(plan.Schedulers, taken); n++ {
		label = name + " " + strconv.Itoa(n)
	}
	return label
}

func (v *View) add(scheduler string) {
	v.Session.edit(undo.Once("Add "+scheduler), func(p *report.StudyPlan) {
		c := report.Contender{Scheduler: scheduler}
		if label := freeLabel(*p, scheduler); label != scheduler {
			c.Label = label
		}
		p.Schedulers = append(p.Schedulers, c)
	})
}

// newScript starts from the script in the workbench, if there is one.
func (v *View) newScript(plan report.StudyPlan) report.Contender {
	script := cmp.Or(v.State.Scenario().Script, starter.Source)
	return report.Contender{Label: freeLabel(plan, "mine"), Scheduler: report.ScriptScheduler, Script: script}
}

func (v *View) addScript(app.Context) {
	s := v.Session
	s.edit(undo.Once("Add a script"), func(p *report.StudyPlan) {
		p.Schedulers = append(p.Schedulers, v.newScript(*p))
	})
	s.editing = len(s.plan().Schedulers)
	s.open.foreign = s.open.foreign || !v.State.ScriptAllowed()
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
	s := v.Session
	label := v.label(i)
	c := s.plan().Schedulers[i]
	relabel := func(_ app.Context, text string) error {
		text = strings.TrimSpace(text)
		s.edit(undo.Once("Relabel "+label), func(p *report.StudyPlan) {
			p.Schedulers[i].Label = text
			if p.Baseline == label {
				p.Baseline = text
			}
		})
		return nil
	}
	set := func(_ app.Context, options param.Settings) {
		s.edit(undo.Typing("Change the options of "+c.Scheduler), func(p *report.StudyPlan) {
			p.Schedulers[i].Options = options
			if c.Label == "" { // the label names the options
				releaseBaseline(p, label)
			}
		})
	}
	remove := func(app.Context) {
		s.edit(undo.Once("Remove "+label), func(p *report.StudyPlan) {
			releaseBaseline(p, label)
			p.Schedulers = slices.Delete(p.Schedulers, i, i+1)
		})
	}
	scheduler := v.scheduler(c.Scheduler)
	return app.Li().Body(
		app.Details().Class("grow").Body(
			app.Summary().Body(app.Text(label+" "), app.Span().Class("muted").Text(scheduler.Title)),
			app.Div().Class("stack").Body(
				&ui.Field{Key: strconv.Itoa(i), Label: "Label", Value: c.Label, Placeholder: label, OnChange: relabel},
				v.options(c, set),
			),
		),
		ui.If(c.Scheduler == report.ScriptScheduler, func() app.UI {
			return ui.IconButton("edit", "Edit the script "+label, func(app.Context) { s.editing = i + 1 })
		}),
		ui.IconButton("close", "Remove "+label, remove),
	)
}

// options is the form of those of a contender's options that are not swept.
func (v *View) options(c report.Contender, set func(app.Context, param.Settings)) app.UI {
	isSwept := func(spec param.Spec) bool { return v.swept("options", spec.Key) }
	if c.Scheduler == report.ScriptScheduler {
		return &editor.Options{Source: c.Script, Settings: c.Options, Hide: isSwept, OnChange: set}
	}
	return ui.Form(slices.DeleteFunc(slices.Clone(v.scheduler(c.Scheduler).Options), isSwept), c.Options, set)
}

func (v *View) scriptDialog() app.UI {
	s := v.Session
	i := v.Session.editing - 1
	opened := v.Session.open
	edit := func(step undo.Step, change func(*report.Contender)) {
		if s.open == opened && opened.isScript(i) {
			s.edit(step, func(p *report.StudyPlan) { change(&p.Schedulers[i]) })
		}
	}
	change := func(step undo.Step, source string) { edit(step, func(c *report.Contender) { c.Script = source }) }
	sheet := &editor.Editor{
		Source:   s.plan().Schedulers[i].Script,
		OnChange: func(source string) { change(undo.Once("Replace the script"), source) },
		OnDeclared: func(specs []param.Spec) {
			edit(undo.Typing("Edit the script"), func(c *report.Contender) {
				c.Options = editor.Declared(c.Options, specs)
			})
		},
		// A study runs only on request, so each draft goes straight into the plan, and is saved with it.
		OnDraft: func(draft *string) {
			if draft != nil {
				change(undo.Typing("Edit the script"), *draft)
			}
		},
	}
	done := func(app.Context) { s.editing = 0 }
	// The header's buttons cannot be reached from a dialog.
	back := ui.Button("undo", "Undo", func(app.Context) { s.Undo() }).Disabled(s.UndoLabel() == "")
	forth := ui.Button("redo", "Redo", func(app.Context) { s.Redo() }).Disabled(s.RedoLabel() == "")
	return ui.Dialog("The script "+v.label(i), done,
		app.Div().Class("experiments-editor").Body(sheet),
		ui.Actions(ui.Repeating(back), ui.Repeating(forth), ui.Button("", "Done", done).Class("primary")),
	).Class("wide")
}
