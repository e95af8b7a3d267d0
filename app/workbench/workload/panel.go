// Package workload shows the tasks and the objects that they read and make: as a graph, and as tables with the jobs.
package workload

import (
	"fmt"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/model"
	"localitylab/algo/present/plot"
	"localitylab/algo/present/topology"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/edit"
	"localitylab/algo/units"
	"localitylab/app/canvas"
	"localitylab/app/client"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workbench/drawing"
	"localitylab/app/workbench/inspector"
	"localitylab/app/workbench/viewmodel"
)

// Panel is the workload with its tools. It offers only what the State allows.
type Panel struct {
	app.Compo
	ViewModel *viewmodel.ViewModel

	area    *drawing.Area
	tabular bool

	graph   *topology.Graph
	lists   *scenario.Scenario // that graph was made from
	options topology.Options

	measured *scenario.Scenario // the lists that drawable is about
	drawable bool

	job      client.Job
	progress *topology.Progress // nil without a run of a graph
}

// OnInit implements app.Initializer.
func (p *Panel) OnInit() {
	p.area = &drawing.Area{ViewModel: p.ViewModel, Subject: p, Label: "Workload"}
	p.area.Background = topology.Ref{Thing: topology.Canvas}
	if p.ViewModel.State.May(state.EditScenario) {
		p.area.Keys = "T, O, M add a task, an object, an output."
		p.area.Commands = map[string]func(){"t": p.ViewModel.AddTask, "o": p.ViewModel.AddObject, "m": p.addOutput}
	}
}

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	if p.ViewModel.State.Selection().Kind.InTopology() { // it cannot be seen here, so Delete must not reach it
		p.ViewModel.State.Select(state.Selection{})
	}
	p.ViewModel.Watch(ctx, state.Selected, func(app.Context) {
		p.area.Redraw()
		p.followClock()
	})
	p.ViewModel.State.Listen(ctx, state.Moved|state.Ran, p.followClock)
	p.followClock()
}

// OnDismount implements app.Dismounter.
func (p *Panel) OnDismount() { p.job.Cancel() }

func (p *Panel) addOutput() {
	if tasks := p.ViewModel.Selected(state.Task); len(tasks) > 0 {
		p.ViewModel.AddOutput(tasks[len(tasks)-1])
	}
}

// World implements drawing.Subject.
func (p *Panel) World(width, height float64) drawing.World {
	lists := p.ViewModel.Lists()
	options := topology.Options{Width: width, Height: height}
	if lists == nil || !p.ViewModel.HasWorkload() || p.tooLarge() {
		return nil
	}
	if lists != p.lists || options != p.options {
		p.graph = topology.NewGraph(lists, options)
		p.lists = lists
		p.options = options
	}
	return p.graph
}

// Draw implements drawing.Subject.
func (p *Panel) Draw(c topology.Camera, look topology.Look) *topology.Scene {
	return p.graph.Draw(c, p.progress, look)
}

// tooLarge reports whether the workload is known, and is more than a graph can show.
func (p *Panel) tooLarge() bool {
	if lists := p.ViewModel.Lists(); lists != nil {
		if lists != p.measured {
			p.measured, p.drawable = lists, topology.Drawable(lists)
		}
		return p.ViewModel.HasWorkload() && !p.drawable
	}
	counts := p.ViewModel.Counts()
	return p.ViewModel.HasWorkload() && counts != nil &&
		(!p.ViewModel.Pending() || counts.Tasks > topology.MaxTasks || counts.Objects > topology.MaxObjects)
}

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	tabular := p.tabular || p.tooLarge()
	var content app.UI = app.Div().Class("drawing-stage").Body(
		p.area.UI(), ui.If(!p.ViewModel.HasWorkload(), p.invitation),
	)
	if tabular {
		content = &tables{ViewModel: p.ViewModel}
	}
	exports := canvas.Exports(p.area.FileName(), func(width float64) *plot.Picture {
		if !p.area.Shows() { // asked for before the first frame
			return &plot.Picture{Width: 1, Height: 1}
		}
		return p.area.Captioned(topology.GraphFile(p.lists, p.options, width, p.progress))
	})
	for i := range exports {
		exports[i].Disabled = tabular || !p.ViewModel.HasWorkload() || p.ViewModel.Lists() == nil
	}
	return app.Div().Class("drawing").Body(
		drawing.Toolbar(p.tools(), tabular, func(tabular bool) { p.tabular = tabular }, exports),
		ui.If(p.ViewModel.HasWorkload() && p.ViewModel.Counts() != nil, p.pattern),
		content,
		inspector.Bar(p.ViewModel, p.area.Focus, p.idle),
	)
}

func (p *Panel) tools() []app.UI {
	if !p.ViewModel.Editable() {
		return nil
	}
	addJob := func(app.Context) {
		p.ViewModel.Do(p.ViewModel.OnLists(edit.AddJob()), state.Nothing)
		p.tabular = true
	}
	return []app.UI{
		ui.Repeating(ui.Button("task", "Add task", func(app.Context) { p.ViewModel.AddTask() })).Class("small"),
		ui.Repeating(ui.Button("object", "Add object", func(app.Context) { p.ViewModel.AddObject() })).Class("small"),
		ui.Repeating(ui.Button("plus", "Add job", addJob)).Class("small").Disabled(!p.ViewModel.HasWorkload()),
	}
}

var patterns = map[model.Pattern]struct{ name, meaning string }{
	model.NoData:     {"No sharing", "No task reads anything."},
	model.OneMany:    {"One-many", "Every task reads the same data."},
	model.Disjointed: {"Disjointed", "The tasks fall into groups that share nothing with each other."},
	model.Irregular:  {"Random", "The tasks' inputs overlap irregularly."},
}

func (p *Panel) pattern() app.UI {
	counts := p.ViewModel.Counts()
	if p.ViewModel.HasGraph() {
		return app.P().Class("drawing-caption").Body(
			app.Span().Class("badge").Text("Task graph"),
			app.Span().Textf("%s and %s.", units.Plural(counts.Tasks, "task"), units.Plural(counts.Objects, "object")),
		)
	}
	pattern := patterns[model.Pattern(counts.Pattern)]
	if counts.Shared == 0 && counts.BytesRead > 0 {
		pattern.meaning = "Each task reads data of its own."
	}
	return app.P().Class("drawing-caption").Body(
		ui.Hidden("Sharing pattern: "),
		app.Span().Class("badge").Text(pattern.name),
		app.Span().Textf("%s %s is read, and %s stored.", pattern.meaning,
			units.FormatBytes(counts.BytesRead), units.FormatBytes(float64(counts.Bytes))),
	)
}

func (p *Panel) invitation() app.UI {
	text := "Add tasks and objects, then drag from an object to its reader, and from a task to what it makes."
	adopt := app.Text("")
	if counts := p.ViewModel.Counts(); counts != nil {
		text += fmt.Sprintf(" Until you do, a default workload of %s runs.", units.Plural(counts.Tasks, "task"))
	}
	if p.ViewModel.Editable() && p.ViewModel.Lists() != nil {
		adopt = ui.Button("edit", "Start from the default", func(app.Context) { p.ViewModel.KeepWorkload() })
	}
	return app.Div().Class("drawing-overlay").Body(ui.Empty("task", "No workload yet", text, adopt))
}

func (p *Panel) idle() app.UI {
	hint := "Drag an object to a task that reads it. Drag a task to a later task, or to empty space for an output."
	switch {
	case p.tooLarge():
		hint = "This workload is too large to make sense of as a graph."
	case !p.ViewModel.Editable() || !p.ViewModel.HasWorkload():
		hint = ""
	case p.tabular:
		hint = "Choose a row to edit it."
	}
	return app.Div().Class("drawing-idle").Body(
		app.P().Class("drawing-hint").Hidden(hint == "").Text(hint),
		ui.If(p.ViewModel.HasGraph() && !p.tabular && !p.tooLarge(), legend),
	)
}
