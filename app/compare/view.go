// Package compare is the view that ranks schedulers on the open scenario, and plays two of them on one clock.
package compare

import (
	"cmp"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/app/workbench/desk"
	"localitylab/wasm/protocol"
)

// View is the whole view.
type View struct {
	app.Compo
	State *state.State

	schedulers []report.Scheduler
	chosen     []string // nil until the usual ones are known
	custom     bool     // the user has changed them
	ranked     *protocol.Document
	ranking    protocol.Ranking // of ranked
	scripted   bool             // ranked when the script was allowed
	pair       [2]string
	stopped    bool // cancelled, or too large to begin unasked
	job        client.Job
	err        error
}

// OnMount implements app.Mounter.
func (v *View) OnMount(ctx app.Context) {
	client.Schedulers(ctx, func(all []report.Scheduler) { v.schedulers = all })
	v.State.Listen(ctx, state.Opened, func() { v.custom, v.pair = false, [2]string{} })
	v.State.Watch(ctx, state.Edited, v.edited)
	v.State.Watch(ctx, state.Ran, func(ctx app.Context) {
		if v.State.ScriptAllowed() && !v.scripted && !v.stopped && v.State.Scenario().Script != "" {
			v.rank(ctx)
		}
	})
	v.edited(ctx)
}

// OnDismount implements app.Dismounter.
func (v *View) OnDismount() { v.job.Cancel() }

func (v *View) edited(ctx app.Context) {
	if v.ranked != nil && v.ranked.RunKey() == v.State.Document().RunKey() && !v.job.Running() {
		return // only its name changed
	}
	v.job.Cancel()
	v.ranked, v.ranking, v.err = nil, protocol.Ranking{}, nil
	status := v.State.Run().Status
	if v.stopped = status == state.HeldLarge || status == state.Cancelled; !v.stopped && status != state.Idle {
		v.rank(ctx)
	}
}

func (v *View) rank(ctx app.Context) {
	v.stopped, v.scripted = false, v.State.ScriptAllowed()
	q := protocol.RankRequest{Document: v.State.Document(), Schedulers: v.chosen, Usual: !v.custom, Script: v.scripted, Stepwise: true}
	client.Ask(ctx, &v.job, protocol.Rank, q, func(ranking protocol.Ranking, err error) {
		v.ranked, v.ranking, v.err = q.Document, ranking, err
		if !v.custom {
			v.chosen = append(v.names(), ranking.Waiting...)
		}
		if len(ranking.Waiting) > 0 {
			v.rank(ctx)
		} else {
			v.choosePair()
		}
	})
}

// names lists the schedulers that ran, the best first.
func (v *View) names() []string {
	names := make([]string, len(v.ranking.Runs))
	for i := range v.ranking.Runs {
		names[i] = v.ranking.Runs[i].Scheduler
	}
	return names
}

// choosePair keeps two different runs side by side: unless the user chose, the best and the worst.
func (v *View) choosePair() {
	names := v.names()
	if len(names) < 2 {
		return
	}
	for side := range v.pair {
		if !slices.Contains(names, v.pair[side]) {
			others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == v.pair[1-side] })
			v.pair[side] = others[side*(len(others)-1)]
		}
	}
}

func (v *View) toggle(ctx app.Context, name string, on bool) {
	v.custom = true
	v.chosen = slices.DeleteFunc(slices.Clone(v.chosen), func(other string) bool { return other == name })
	if on {
		v.chosen = append(v.chosen, name)
	}
	v.rank(ctx)
}

// Render implements app.Composer.
func (v *View) Render() app.UI {
	if v.State.Run().Status == state.Idle {
		back := ui.Button("", "Go to the workbench", func(app.Context) { route.Show(route.Workbench) }).Class("primary")
		return app.Div().Class("page").Body(
			app.H1().Text("Compare"),
			ui.Empty("chart", "Nothing to compare yet", "Schedulers need hosts and tasks. Draw some, or open an example.", back),
		)
	}
	runs, names := v.ranking.Runs, v.names()
	return app.Div().Class("page compare").Body(
		app.Div().Body(
			app.H1().Text("Compare"),
			app.P().Class("muted").Text("Schedulers on “"+cmp.Or(v.State.Scenario().Name, "Untitled")+"”, all under the same conditions."),
		),
		v.picker(),
		ui.Error(v.err),
		app.Div().Class("stack").Hidden(len(v.ranking.Refused) == 0).Body(v.refusals()...),
		ui.If(len(runs) > 0, v.table),
		ui.If(v.stopped || v.job.Running(), v.status), // below the rows, which then stay where they are
		ui.If(len(runs) > 0, func() app.UI { return charts(runs) }),
		ui.If(slices.Contains(names, v.pair[0]) && slices.Contains(names, v.pair[1]), v.duel),
	)
}

func (v *View) picker() app.UI {
	boxes := []app.UI{}
	for _, s := range v.schedulers {
		if s.Name == report.ScriptScheduler && (v.State.Scenario().Script == "" || !v.State.ScriptAllowed()) {
			continue
		}
		toggle := func(ctx app.Context, on bool) { v.toggle(ctx, s.Name, on) }
		boxes = append(boxes, ui.Checkbox(label(s.Name), slices.Contains(v.chosen, s.Name), toggle).Title(s.Title+": "+s.Summary))
	}
	return app.FieldSet().Body(app.Legend().Class("sr-only").Text("Schedulers"), app.Div().Class("compare-picker").Body(boxes...))
}

func (v *View) refusals() []app.UI {
	notices := make([]app.UI, len(v.ranking.Refused))
	for i, r := range v.ranking.Refused {
		notices[i] = ui.Notice("warning", "Left out, "+label(r.Scheduler)+": "+r.Failure.Message).Class("warning")
	}
	return notices
}

func (v *View) status() app.UI {
	if v.stopped {
		text := "The comparison has not been run. It may take a while."
		if len(v.ranking.Runs) > 0 {
			text = "The comparison was stopped before every scheduler had finished."
		}
		return ui.Notice("info", text, ui.Button("play", "Run it", v.rank))
	}
	return ui.Progress("Running the schedulers", v.job.Step(), func(app.Context) {
		v.job.Cancel()
		v.stopped = true
	})
}

// label returns what a scheduler is called here.
func label(scheduler string) string {
	if scheduler == desk.ByHand {
		return "by hand"
	}
	return scheduler
}
