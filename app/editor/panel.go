package editor

import (
	"errors"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/starter"
	"localitylab/app/client"
	"localitylab/app/state"
	"localitylab/wasm/protocol"
)

// scriptDraft holds what has been typed and has not yet taken effect.
const scriptDraft = "script"

// Panel edits the open scenario's script, and shows what its run printed or failed with.
type Panel struct {
	app.Compo
	State *state.State

	printed   []string
	printedBy string // the run key
	job       client.Job
}

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	p.State.Watch(ctx, state.Edited|state.Ran, p.follow)
	if p.State.Scenario().Script == "" && p.State.Draft(scriptDraft) == "" && p.State.May(state.EditScenario) {
		p.change(starter.Source)
	}
	p.follow(ctx)
}

// OnDismount implements app.Dismounter.
func (p *Panel) OnDismount() { p.job.Cancel() }

func (p *Panel) change(source string) {
	p.edit(func(s *scenario.Scenario) { s.Script = source })
}

func (p *Panel) keepDeclared(specs []param.Spec) {
	p.edit(func(s *scenario.Scenario) { s.Options = Declared(s.Options, specs) })
}

func (p *Panel) edit(change func(*scenario.Scenario)) {
	_ = p.State.Adjust("Edit the script", func(s *scenario.Scenario) error { // cannot fail
		change(s)
		return nil
	})
}

func (p *Panel) follow(ctx app.Context) {
	run := p.State.Run()
	d := p.State.Document()
	if run.Status == state.Running || run.Status == state.Failed && p.printedBy == d.RunKey() {
		return
	}
	p.job.Cancel()
	p.printed = nil
	p.printedBy = d.RunKey()
	switch {
	case run.Status == state.Done:
		p.printed = run.Result.Printed
	case p.fault() != nil && strings.Contains(d.Scenario.Script, "print"):
		client.Ask(ctx, &p.job, protocol.ScriptOutput, d, func(lines []string, _ error) { p.printed = lines })
	}
}

// draft is what was typed and has not yet taken effect, or nil.
func (p *Panel) draft() *string {
	text := p.State.Draft(scriptDraft)
	if text == "" {
		return nil
	}
	return &text
}

func (p *Panel) setDraft(text *string) {
	if text == nil {
		p.State.SetDraft(scriptDraft, "")
		return
	}
	if *text == "" { // a State keeps no empty draft, so an emptied script takes effect at once
		p.change("")
	}
	p.State.SetDraft(scriptDraft, *text)
}

// fault is the run's error, if it lies in the script.
func (p *Panel) fault() error {
	if e, ok := errors.AsType[*fault.Error](p.State.Run().Err); ok && e.File == report.ScriptScheduler {
		return e
	}
	return nil
}

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	return app.Div().Class("editor-panel").Body(&Editor{
		Source: p.State.Scenario().Script, ReadOnly: !p.State.May(state.EditScenario),
		Fault: p.fault(), Printed: p.printed, OnChange: p.change, OnDeclared: p.keepDeclared,
		Draft: p.draft(), OnDraft: p.setDraft,
	})
}
