// Package topology shows the sites, racks and hosts at the clock's moment, as a picture and as a table.
package topology

import (
	"reflect"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/topology"
	"localitylab/algo/scenario"
	"localitylab/app/client"
	"localitylab/app/state"
	"localitylab/app/workbench/drawing"
	"localitylab/app/workbench/viewmodel"
	"localitylab/wasm/protocol"
)

// picture is the subject of a drawing.Area. It lays the topology out in the page, so that panning and zooming wait
// for nothing, and asks a worker what is going on in the part that is in sight.
type picture struct {
	viewModel *viewmodel.ViewModel
	area      drawing.Area
	// run is the document whose run is shown; nil for the State's own.
	run *protocol.Document

	arranged *topology.Map
	lists    *scenario.Scenario // that were arranged
	options  topology.Options
	mostHeld int

	sight    topology.Sight
	asked    protocol.ActivityRequest
	job      client.Job
	live     *topology.Live
	answered func() // besides redrawing; may be nil
}

func newPicture(vm *viewmodel.ViewModel) *picture {
	p := &picture{viewModel: vm, lists: &scenario.Scenario{}}
	p.area = drawing.Area{ViewModel: p.viewModel, Subject: p, Label: "Topology"}
	p.area.Background = topology.Ref{Thing: topology.Node} // the core
	return p
}

func (p *picture) mount(ctx app.Context) {
	s := p.viewModel.State
	p.viewModel.Watch(ctx, state.Selected, func(app.Context) { p.follow() })
	p.follow()
	s.Listen(ctx, state.Moved|state.Ran, p.ask)
}

// follow catches up with the document.
func (p *picture) follow() {
	p.mostHeld = 0
	if lists := p.viewModel.Lists(); lists != nil {
		held := map[string]int{}
		for _, o := range lists.Data {
			for _, at := range o.At {
				held[at]++
			}
		}
		gained := len(lists.Made())
		s := p.viewModel.State.Scenario()
		if s.Cache != "" && s.Cache != scenario.NoCache || len(scenario.ChosenPolicies(s.Policies)) > 0 {
			gained = len(lists.Data)
		}
		for _, host := range p.viewModel.Names(viewmodel.IsHost) {
			p.mostHeld = max(p.mostHeld, min(held[host]+gained, len(lists.Data)))
		}
	} else if counts := p.viewModel.Counts(); counts != nil {
		p.mostHeld = counts.Copies // the lists are too long to look at, and this is an upper bound
	}
	if p.outdated(p.options.Width, p.options.Height) {
		p.area.Redraw()
	} else {
		p.ask()
	}
}

func (p *picture) optionsFor(width, height float64) topology.Options {
	placing := p.run == nil && p.viewModel.Placing()
	return topology.Options{Width: width, Height: height, Placing: placing, MostHeld: p.mostHeld}
}

// outdated reports whether the nodes must be arranged again. Lists never change, so the same list will do.
func (p *picture) outdated(width, height float64) bool {
	now, was := p.viewModel.Topology(), p.lists
	kept := same(now.Nodes, was.Nodes) && same(now.Routers, was.Routers) && same(now.Links, was.Links) &&
		same(now.Routes, was.Routes) && same(now.Zones, was.Zones)
	return len(now.Nodes) == 0 || !kept || p.optionsFor(width, height) != p.options
}

func same[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// World implements drawing.Subject.
func (p *picture) World(width, height float64) drawing.World {
	if p.outdated(width, height) {
		p.lists = p.viewModel.Topology()
		p.options = p.optionsFor(width, height)
		p.arranged, _ = topology.Arrange(p.lists, p.options) // the run reports a fault in the nodes
	}
	if p.arranged == nil || len(p.lists.Nodes) == 0 {
		return nil
	}
	return p.arranged
}

// Draw implements drawing.Subject.
func (p *picture) Draw(c topology.Camera, look topology.Look) *topology.Scene {
	p.sight = p.arranged.Sight(c)
	p.ask()
	return p.arranged.Draw(c, p.live, look)
}

// request is the question about a sight. There is none while an edit runs: the last answer stays up.
func (p *picture) request(sight topology.Sight) (q protocol.ActivityRequest, due bool) {
	s := p.viewModel.State
	q = protocol.ActivityRequest{Document: s.Document(), Sight: sight, Focus: p.focus()}
	switch run := s.Run(); {
	case p.run != nil:
		q.Document = p.run
		q.Ran = true
		q.Time = s.Moment()
	case run.Status == state.Done:
		q.Ran = true
		q.Time = s.Moment()
	case run.Status == state.Running && run.Result != nil:
		return q, false
	}
	return q, len(sight.Nodes) > 0 && !p.viewModel.Blank()
}

func (p *picture) ask() {
	q, due := p.request(p.sight)
	if !due || q.Document == p.asked.Document && reflect.DeepEqual(q, p.asked) {
		return
	}
	p.asked = q
	client.Follow(&p.job, protocol.Activity, q, func(live *topology.Live, _ error) {
		p.live = live // nil for a scenario that is at fault, which the run reports
		p.area.Redraw()
		if p.answered != nil {
			p.answered()
		}
	})
}

// focus is the data that the user has in mind: that of what is being dragged, or else selected.
func (p *picture) focus() topology.Focus {
	selection := p.viewModel.State.Selection()
	if dragged := p.area.Dragged(); dragged.Kind != state.Nothing {
		selection = dragged
	}
	switch {
	case selection.Kind == state.Object:
		return topology.Focus{Objects: slices.Clone(selection.IDs)}
	case selection.Kind == state.Task && len(selection.IDs) > 0:
		return topology.Focus{Task: selection.IDs[0]}
	case selection.Kind == state.Attempt && p.run == nil:
		return topology.Focus{Attempt: &selection.Index}
	}
	return topology.Focus{}
}

// save draws the picture for a file, once the worker has described all that it will show.
func (p *picture) save(ctx app.Context, width float64, to func(*plot.Picture)) {
	file, _ := topology.NewFile(p.lists, p.options, width) // the same lists were arranged before
	q, _ := p.request(file.Sight())
	client.Ask(ctx, new(client.Job), protocol.Activity, q, func(live *topology.Live, _ error) {
		to(p.area.Captioned(file.Picture(live)))
	})
}

// View is the picture alone, for looking at: it pans and zooms, and follows the State's clock.
type View struct {
	app.Compo
	State *state.State
	// Run, if set, is the document whose run is shown instead of the State's, such as the same scenario
	// under another scheduler.
	Run *protocol.Document

	picture *picture
}

// OnInit implements app.Initializer.
func (v *View) OnInit() {
	v.picture = newPicture(viewmodel.New(v.State))
	v.picture.run = v.Run
	v.picture.area.ReadOnly = true
	v.picture.area.OtherRun = v.Run != nil
}

// OnMount implements app.Mounter.
func (v *View) OnMount(ctx app.Context) { v.picture.mount(ctx) }

// OnUpdate implements app.Updater.
func (v *View) OnUpdate(app.Context) {
	v.picture.run = v.Run
	v.picture.area.Redraw()
}

// OnDismount implements app.Dismounter.
func (v *View) OnDismount() { v.picture.job.Cancel() }

// Render implements app.Composer.
func (v *View) Render() app.UI {
	return app.Div().Class("drawing-view").Body(v.picture.area.UI())
}
