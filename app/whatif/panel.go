package whatif

import (
	"net/url"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/summary"
	"localitylab/algo/report"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workspace"
	"localitylab/wasm/protocol"
)

const question = "What would help most?"

// Panel tries each lever on the open scenario when asked, and ranks them.
type Panel struct {
	app.Compo
	Workspace *workspace.Workspace
	State     *state.State

	ctx     app.Context        // outlasts the buttons that are pressed
	about   *protocol.Document // of the run that is shown, with its scheduler named
	search  *search            // nil until the user asks
	opening client.Job
	err     error
}

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	p.ctx = ctx
	p.State.Watch(ctx, state.Ran, p.follow)
	p.follow(ctx)
}

// OnDismount implements app.Dismounter.
func (p *Panel) OnDismount() {
	p.search.stop()
	p.opening.Cancel()
}

// follow drops a ranking when the scenario changes, and brings back the one that the address asks for.
func (p *Panel) follow(ctx app.Context) {
	d := Pinned(p.State)
	if d != nil && p.about != nil && d.RunKey() == p.about.RunKey() {
		return
	}
	if p.about != nil {
		p.OnDismount()
		p.search, p.err = nil, nil
		route.Note(url.Values{route.AdviceKey: nil})
	}
	p.about = d
	if d == nil || route.Get(route.AdviceKey) == "" {
		return
	}
	p.search = findSearch(d)
	if p.search == nil {
		p.ask(ctx)
	}
}

// Pinned is the document of a finished run with its scheduler named, so that no change chooses another. It is nil
// while there is no such run.
func Pinned(s *state.State) *protocol.Document {
	run := s.Run()
	if run.Status != state.Done {
		return nil
	}
	return s.Document().WithScheduler(run.Result.Scheduler, s.Scenario().Options)
}

// pressed also makes room for the ranking, and keeps the keyboard's focus when the button goes.
func (p *Panel) pressed(ctx app.Context) {
	p.ask(ctx)
	p.JSValue().Call("focus", map[string]any{"preventScroll": true})
	p.JSValue().Call("scrollIntoView", map[string]any{"block": "center"})
}

func (p *Panel) ask(app.Context) {
	if p.about == nil {
		return
	}
	route.Note(url.Values{route.AdviceKey: {"1"}})
	p.search = findSearch(p.about)
	if p.search == nil {
		p.search = newSearch(p.about, p.State.Run().Result)
	}
	if !p.search.finished() {
		p.search.start(p.ctx.Update)
	}
}

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	section := app.Section().Class("levers stack").Aria("label", question).TabIndex(-1).
		Hidden(p.State.Run().Result == nil)
	s := p.search
	if s == nil {
		return section.Body(app.Div().Body(ui.Button("bolt", question, p.pressed).Disabled(p.about == nil)))
	}
	w := s.ranking()
	note := "Each change is tried alone. Click one to open it as a copy."
	if len(w.After) == 0 {
		note = "No change applies to this scenario."
	}
	note += " " + summary.Savings(w).Note
	if replay := s.before.Replay(); replay != nil && !replay.Close {
		note += " " + s.before.Recorded.Verdict()
	}
	return section.Aria("busy", s.cancel != nil).Body(
		app.P().Class("eyebrow").Text(question),
		ui.If(len(w.After) > 0, func() app.UI { return p.table(w) }),
		ui.Error(s.err),
		ui.Error(p.err),
		ui.If(s.cancel != nil, func() app.UI {
			return ui.Progress("Trying changes", s.step(), func(app.Context) { s.stop() })
		}),
		ui.If(p.opening.Running(), func() app.UI {
			return ui.Progress("Making the copy", p.opening.Step(), func(app.Context) { p.opening.Cancel() })
		}),
		ui.If(s.cancel == nil && !s.finished(), func() app.UI {
			return app.Div().Body(ui.Button("play", "Try the rest", p.pressed).Class("small"))
		}),
		ui.If(s.finished(), func() app.UI { return app.P().Class("figure-note").Text(note) }),
	)
}

// table has room for the metric and the share that is saved.
func (p *Panel) table(w *report.WhatIf) app.UI {
	t := summary.Savings(w)
	return &ui.Table{
		Caption: "Changes by what they save", HideCaption: true, Count: len(t.Rows),
		Columns: []ui.Column{{Title: "Change"}, {Title: w.Metric.Label, Numeric: true}, {Title: "Saves", Numeric: true}},
		Row: func(i int) []any {
			cells := ui.Cells(t, i)
			if i > 0 {
				cells[0] = p.opener(w.After[i-1])
			}
			return []any{cells[0], cells[1], cells[len(cells)-1]}
		},
	}
}

func (p *Panel) opener(lever report.Variant) app.UI {
	open := func(app.Context, app.Event) {
		q := protocol.Change{Document: p.about, Set: lever.Set}
		client.Ask(p.ctx, &p.opening, protocol.Set, q, func(changed protocol.Changed, err error) {
			p.err = err
			if err == nil {
				Look(p.Workspace, p.State, changed.Document, strings.ToLower(lever.Name[:1])+lever.Name[1:])
			}
		})
	}
	return app.Button().Type("button").Class("row-button").Title(strings.Join(lever.Set.Pairs(), " ")).
		Text(lever.Name).OnClick(open, ui.Fresh())
}

// Look shows on the workbench a copy of the scenario of a State, with a change.
func Look(w *workspace.Workspace, from *state.State, changed *protocol.Document, change string) {
	name := workspace.Title(from.Scenario().Name)
	origin := workspace.Origin{What: "“" + name + "” with " + change}
	shown := w.Look(changed.WithName(name+" ("+change+")"), origin, nil)
	if from.ScriptAllowed() {
		shown.AllowScript()
	}
}
