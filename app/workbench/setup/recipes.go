package setup

import (
	"cmp"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/edit"
	"localitylab/algo/units"
	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// recipePart is the topology or the workload, as a form sees it.
type recipePart struct {
	label    string
	workload bool
	recipe   *scenario.Recipe
	given    bool                                     // it is not a default
	list     func()                                   // turns the recipe into lists
	use      func(ctx app.Context, r scenario.Recipe) // replaces it by a recipe
}

// generator returns the generator of a part's recipe, which has no name if there is none.
func (p *Panel) generator(h recipePart) protocol.Generator {
	for _, g := range p.generators {
		if g.Workload == h.workload && h.recipe != nil && strings.EqualFold(g.Name, h.recipe.Generator) {
			return g
		}
	}
	return protocol.Generator{}
}

// fixed reports whether a part is in lists that are too long for the page. A large import that has no nodes
// of its own, such as a trace, can still be put on another recipe's topology.
func (p *Panel) fixed(h recipePart) bool {
	d := p.ViewModel.State.Document()
	return d.Bulk != nil && (h.workload || h.recipe == nil || d.Scenario.Import == nil || d.Scenario.HasNetwork())
}

func (p *Panel) picker(h recipePart) app.UI {
	if p.fixed(h) {
		return app.Text("")
	}
	options := []ui.Option{{Label: "Drawn or listed"}}
	switch {
	case p.ViewModel.State.Document().Bulk != nil:
		options = nil
	case p.ViewModel.Blank():
		options[0].Label = "None yet"
	case !h.given:
		options[0].Label = "A default, for now"
	}
	for _, g := range p.generators {
		if g.Workload == h.workload {
			options = append(options, ui.Option{Value: g.Name, Label: "Recipe: " + g.Title})
		}
	}
	choose := func(ctx app.Context, name string) {
		if name == "" {
			h.list()
		} else {
			h.use(ctx, edit.SwitchGenerator(h.recipe, name))
		}
	}
	return &ui.Select{Label: h.label, Options: options, Value: p.generator(h).Name, OnChange: choose}
}

func (p *Panel) form(h recipePart) []app.UI {
	chosen := p.generator(h)
	switch {
	case p.fixed(h):
		note := "As in the file that was opened."
		if !h.given {
			note = "A default, as the file has none."
		}
		return []app.UI{app.P().Class("setup-note").Text(note + " Adjust it under Change.")}
	case chosen.Name == "":
		return []app.UI{app.P().Class("setup-note").Text("Draw it in its tab, or choose a recipe above.")}
	}
	set := func(ctx app.Context, settings param.Settings) {
		h.use(ctx, scenario.Recipe{Generator: chosen.Name, Settings: settings})
	}
	const main = 4 // the settings that are always shown
	first, rest := chosen.Specs[:min(main, len(chosen.Specs))], chosen.Specs[min(main, len(chosen.Specs)):]
	return []app.UI{
		app.P().Class("setup-note").Text(chosen.Summary),
		ui.Form(first, h.recipe.Settings, set),
		ui.If(len(rest) > 0, func() app.UI {
			return app.Details().Class("setup-more").Body(
				app.Summary().Text("More settings"), ui.Form(rest, h.recipe.Settings, set),
			)
		}),
	}
}

func (p *Panel) topology() recipePart {
	vm := p.ViewModel
	return recipePart{
		label: "Topology from", recipe: cmp.Or(p.trying, p.ViewModel.State.Scenario().Topology),
		given: vm.HasTopology(), use: p.useTopology,
		list: vm.KeepTopology,
	}
}

// namesNodes reports whether a scenario may name nodes, so that the names must be fixed when those go.
func namesNodes(s *scenario.Scenario) bool {
	return len(s.Data)+len(s.Tasks)+len(s.Failures) > 0 || s.HasNetwork()
}

func (p *Panel) useTopology(ctx app.Context, recipe scenario.Recipe) {
	s := p.ViewModel.State.Scenario()
	use := func(made *scenario.Scenario) {
		p.change("Change the topology", len(s.Nodes) > 0, edit.UseTopology(recipe, made))
	}
	switch {
	case p.ViewModel.State.Document().Bulk != nil:
		p.combine(ctx, recipe)
	case namesNodes(s):
		p.expand(ctx, recipe, s.Seed, use)
	default:
		use(&scenario.Scenario{})
	}
}

// combine imports a recipe into the open import, as if it were a file. A worker then places the data afresh.
func (p *Panel) combine(ctx app.Context, recipe scenario.Recipe) {
	p.trying = &recipe
	p.refusal = nil
	text := scenario.Encode(&scenario.Scenario{Version: scenario.Version, Seed: 1, Topology: &recipe})
	request := protocol.ImportRequest{
		Base: p.ViewModel.State.Document(), Files: []protocol.File{{Blob: protocol.NewBlob(text)}},
	}
	client.Ask(ctx, &p.expanding, protocol.Import, request, func(imported protocol.Imported, err error) {
		p.refusal = err
		if err == nil {
			p.ViewModel.State.Replace("Change the topology", imported.Document)
		}
	})
}

// combining shows the progress of combine, which takes seconds.
func (p *Panel) combining() app.UI {
	return ui.If(p.expanding.Running() && p.ViewModel.State.Document().Bulk != nil, func() app.UI {
		return ui.Progress("Placing the data", p.expanding.Step(), func(app.Context) {
			p.expanding.Cancel()
			p.trying = nil
		})
	})
}

// expand calls use with the lists that a recipe makes, unless the recipe is refused.
func (p *Panel) expand(ctx app.Context, recipe scenario.Recipe, seed uint64, use func(*scenario.Scenario)) {
	p.trying = &recipe
	p.refusal = nil
	alone := protocol.NewDocument(&scenario.Scenario{Version: scenario.Version, Seed: seed, Topology: &recipe})
	client.Ask(ctx, &p.expanding, protocol.Nodes, alone, func(made *scenario.Scenario, err error) {
		p.refusal = err
		if err == nil {
			use(made)
		}
	})
}

func (p *Panel) workload() recipePart {
	vm := p.ViewModel
	s := p.ViewModel.State.Scenario()
	return recipePart{
		label: "Workload from", workload: true, recipe: s.Workload, given: vm.HasWorkload(),
		list: vm.KeepWorkload,
		use: func(_ app.Context, recipe scenario.Recipe) {
			p.change("Change the workload", s.Workload == nil && s.HasWorkload(), edit.UseWorkload(recipe))
		},
	}
}

// change says so if a drawing is replaced or anything else is touched. Otherwise it is quiet, and
// the many changes that a slider makes are one step to undo.
func (p *Panel) change(label string, replacesDrawing bool, op edit.Op) {
	change, err := op(p.ViewModel.State.Scenario())
	if err != nil || replacesDrawing || change.Spread {
		p.ViewModel.Tell(op)
		return
	}
	_ = p.ViewModel.State.Adjust(label, func(s *scenario.Scenario) error { // cannot fail
		*s = *change.Scenario
		return nil
	})
}

func (p *Panel) topologySummary() string {
	counts := map[scenario.Kind]int{}
	for _, n := range p.ViewModel.Nodes() {
		counts[n.Kind]++
	}
	hosts := units.Plural(counts[scenario.Host], "host")
	switch {
	case len(counts) == 0:
		return ""
	case counts[scenario.Site] > 0:
		return units.Plural(counts[scenario.Site], "site") + ", " + hosts
	case counts[scenario.Rack] > 0:
		return units.Plural(counts[scenario.Rack], "rack") + ", " + hosts
	}
	return hosts
}

func (p *Panel) workloadSummary() string {
	counts := p.ViewModel.Counts()
	if counts == nil {
		return ""
	}
	return units.Plural(counts.Tasks, "task") + ", " + units.FormatBytes(float64(counts.Bytes))
}
