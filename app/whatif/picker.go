// Package whatif changes a scenario by its parameters, and finds the change that would help it most.
package whatif

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// firstKey is the parameter that is offered first. Every scenario has it.
const firstKey = "hosts.count"

// Picker lets the user choose one of a document's parameters, and give it a value.
type Picker struct {
	app.Compo
	Document *protocol.Document
	Specs    []param.Spec // in place of a Document
	Action   string       // the label of its button
	Busy     bool
	OnPick   func(ctx app.Context, spec param.Spec, value string)

	listed  string // the run key of the document that specs are of
	specs   []param.Spec
	key     string
	value   string
	refusal error
	job     client.Job
}

// OnMount implements app.Mounter.
func (p *Picker) OnMount(ctx app.Context) {
	p.key = firstKey
	p.OnUpdate(ctx)
}

// OnUpdate implements app.Updater.
func (p *Picker) OnUpdate(ctx app.Context) {
	if p.Document == nil {
		p.specs = p.Specs
	} else if key := p.Document.RunKey(); key != p.listed {
		p.listed = key
		client.Ask(ctx, &p.job, protocol.Parameters, p.Document, func(specs []param.Spec, _ error) { p.specs = specs })
	}
}

// OnDismount implements app.Dismounter.
func (p *Picker) OnDismount() { p.job.Cancel() }

// spec is the chosen parameter, or the first if the document has lost it.
func (p *Picker) spec() param.Spec {
	return p.specs[max(0, slices.IndexFunc(p.specs, func(s param.Spec) bool { return s.Key == p.key }))]
}

func choicesOf(spec param.Spec) []string {
	if spec.Kind == param.Bool {
		return []string{"true", "false"}
	}
	return spec.Choices
}

// typed is the value as the form shows it.
func (p *Picker) typed() string {
	if choices := choicesOf(p.spec()); len(choices) > 0 && !slices.Contains(choices, p.value) {
		return choices[0]
	}
	return strings.TrimSpace(p.value)
}

func (p *Picker) submit(ctx app.Context, e app.Event) {
	e.PreventDefault()
	spec := p.spec()
	_, value, err := spec.Amount(p.typed())
	if p.typed() == "" {
		err = &fault.Error{Problem: "there is no value", Fix: "type one"}
	}
	p.refusal = fault.Under(spec.Label, err)
	if err == nil && !p.Busy {
		p.OnPick(ctx, spec, value)
	}
}

// Render implements app.Composer.
func (p *Picker) Render() app.UI {
	form := app.Form().Class("change-picker").Aria("label", "Change a parameter").OnSubmit(p.submit)
	if len(p.specs) == 0 {
		return form
	}
	spec := p.spec()
	choose := func(_ app.Context, key string) {
		if len(choicesOf(spec)) > 0 { // typed text stays, since a factor suits most parameters
			p.value = ""
		}
		p.key, p.refusal = key, nil
	}
	return form.Body(
		&ui.Select{Label: "Parameter", Options: ui.Parameters(p.specs), Value: spec.Key, OnChange: choose},
		p.valueControl(spec),
		ui.Button("", p.Action, nil).Type("submit").Aria("disabled", p.Busy),
		app.P().Class("figure-note").Text(spec.Help),
		ui.Error(p.refusal),
	)
}

func (p *Picker) valueControl(spec param.Spec) app.UI {
	var options []ui.Option
	for _, choice := range choicesOf(spec) {
		options = append(options, ui.Option{Value: choice, Label: choice})
	}
	if options != nil {
		choose := func(_ app.Context, value string) { p.value = value }
		return &ui.Select{Label: "New value", Options: options, Value: p.typed(), OnChange: choose}
	}
	typed := func(_ app.Context, text string) error {
		p.value, p.refusal = text, nil
		return nil
	}
	return &ui.Field{Label: "New value", Value: p.value, Placeholder: example(spec), OnInput: typed}
}

func example(spec param.Spec) string {
	switch {
	case spec.Steps:
		return "8, +1 or x2"
	case spec.Kind == param.Rate:
		return "10Gbps or x2"
	case spec.Kind == param.Bytes:
		return "4GB or x2"
	case spec.Factors:
		return "A value, or x2"
	}
	return spec.Default
}

// Changes lists changes, each KEY=VALUE, with a button that removes it.
func Changes(pairs []string, remove func(i int)) app.UI {
	var chips []app.UI
	for i, pair := range pairs {
		button := ui.IconButton("close", "Remove "+pair, func(app.Context) { remove(i) })
		chips = append(chips, app.Li().Body(app.Code().Text(pair), button))
	}
	return app.Ul().Class("changes").Aria("label", "Changes").Hidden(chips == nil).Body(chips...)
}
