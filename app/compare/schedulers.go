package compare

import (
	"cmp"
	"net/url"
	"slices"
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

// Schedulers ranks schedulers on the open scenario.
type Schedulers struct {
	app.Compo
	Workspace *workspace.Workspace
	State     *state.State

	schedulers []report.Scheduler
	chosen     []string // nil until the usual ones are known
	custom     bool     // the user has changed them
	listed     string   // chosen, as the address has it
	ranked     *protocol.Document
	ranking    protocol.Ranking // of ranked
	scripted   bool             // ranked when the script was allowed
	pair       [2]string
	stopped    bool // cancelled, or too large to begin unasked
	job        client.Job
	err        error
}

// OnMount implements app.Mounter.
func (v *Schedulers) OnMount(ctx app.Context) {
	client.Schedulers(ctx, func(all []report.Scheduler) { v.schedulers = all })
	route.Watch(ctx, v.readAddress)
	v.State.Watch(ctx, state.Edited, v.edited)
	v.State.Watch(ctx, state.Ran, func(ctx app.Context) {
		if v.State.ScriptAllowed() && !v.scripted && !v.stopped && v.State.Scenario().Script != "" {
			v.rank(ctx)
		}
	})
	v.readAddress(ctx)
	v.edited(ctx)
}

// readAddress takes the schedulers and the pair from the address, where Back may have changed them.
func (v *Schedulers) readAddress(ctx app.Context) {
	if route.View() != route.Compare {
		return
	}
	if first, second, _ := strings.Cut(route.Get(route.PairKey), ","); first != second {
		v.pair = [2]string{first, second}
	}
	listed := route.Get(route.RivalsKey)
	if listed == v.listed {
		return
	}
	v.listed = listed
	v.custom = listed != ""
	v.chosen = slices.DeleteFunc(strings.Split(listed, ","), func(name string) bool {
		return name == "" || name == none
	})
	if v.ranked != nil || v.job.Running() {
		v.rank(ctx)
	}
}

// none is the address's word for an empty list of schedulers.
const none = "none"

// notePair writes the pair in the address. The selections were of the runs before.
func (v *Schedulers) notePair() {
	pair := v.pair[0] + "," + v.pair[1]
	if before := route.Get(route.PairKey); before != pair && before != "" {
		route.Note(url.Values{route.SelectionKey: nil, route.RivalSelectionKey: nil})
	}
	route.Note(url.Values{route.PairKey: {pair}})
}

// document is the scenario with the options that the user gave their scheduler.
func (v *Schedulers) document() *protocol.Document { return v.State.Scheduled() }

// OnDismount implements app.Dismounter.
func (v *Schedulers) OnDismount() { v.job.Cancel() }

func (v *Schedulers) edited(ctx app.Context) {
	if v.ranked != nil && v.ranked.RunKey() == v.document().RunKey() && !v.job.Running() {
		return // only its name changed
	}
	v.job.Cancel()
	v.ranked = nil
	v.ranking = protocol.Ranking{}
	v.err = nil
	status := v.State.Run().Status
	v.stopped = status == state.HeldLarge || status == state.Cancelled
	if !v.stopped && status != state.Idle {
		v.rank(ctx)
	}
}

func (v *Schedulers) rank(ctx app.Context) {
	v.stopped = false
	v.scripted = v.State.ScriptAllowed()
	q := protocol.RankRequest{
		Document: v.document(), Schedulers: v.chosen, Usual: !v.custom, Script: v.scripted, Stepwise: true,
	}
	client.Ask(ctx, &v.job, protocol.Rank, q, func(ranking protocol.Ranking, err error) {
		v.ranked = q.Document
		v.ranking = ranking
		v.err = err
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
func (v *Schedulers) names() []string {
	names := make([]string, len(v.ranking.Runs))
	for i := range v.ranking.Runs {
		names[i] = v.ranking.Runs[i].Scheduler
	}
	return names
}

// choosePair keeps two different runs side by side: unless the user chose, the best and the worst.
func (v *Schedulers) choosePair() {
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
	v.notePair()
}

func (v *Schedulers) toggle(name string, on bool) {
	chosen := slices.DeleteFunc(slices.Clone(v.chosen), func(other string) bool { return other == name })
	if on {
		chosen = append(chosen, name)
	}
	v.chosen = chosen
	route.Set(route.RivalsKey, cmp.Or(strings.Join(chosen, ","), none))
}

// Render implements app.Composer.
func (v *Schedulers) Render() app.UI {
	runs, names := v.ranking.Runs, v.names()
	settings := summary.Settings(v.State.Scenario(), labelled(runs)...)
	return app.Div().Class("stack compare-part").Body(
		v.picker(),
		ui.Error(v.err),
		app.Div().Class("stack").Hidden(len(v.ranking.Refused) == 0).Body(v.refusals()...),
		ui.If(len(runs) > 0, v.table),
		ui.If(v.stopped || v.job.Running(), v.status), // below the rows, which then stay where they are
		ui.If(len(runs) > 0 && runs[0].Recorded != nil, func() app.UI { return recorded(runs) }),
		ui.If(len(runs) > 0, func() app.UI { return charts(runs, "Scheduler", settings) }),
		ui.If(len(runs) > 0, func() app.UI { return jobs(runs, "Scheduler", settings) }),
		ui.If(slices.Contains(names, v.pair[0]) && slices.Contains(names, v.pair[1]), v.sideBySide),
	)
}

func (v *Schedulers) picker() app.UI {
	boxes := []app.UI{}
	for _, s := range v.schedulers {
		if s.Name == report.ScriptScheduler && (v.State.Scenario().Script == "" || !v.State.ScriptAllowed()) {
			continue
		}
		toggle := func(_ app.Context, on bool) { v.toggle(s.Name, on) }
		boxes = append(boxes,
			ui.Checkbox(label(s.Name), slices.Contains(v.chosen, s.Name), toggle).Title(s.Title+": "+s.Summary))
	}
	return app.FieldSet().Body(
		app.Legend().Class("sr-only").Text("Schedulers"), app.Div().Class("compare-picker").Body(boxes...),
	)
}

func (v *Schedulers) refusals() []app.UI {
	notices := make([]app.UI, len(v.ranking.Refused))
	for i, r := range v.ranking.Refused {
		notices[i] = ui.Notice("warning", "Left out, "+label(r.Scheduler)+": "+r.Failure.Message).Class("warning")
	}
	return notices
}

func (v *Schedulers) status() app.UI {
	if v.stopped {
		text := notRun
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
	if scheduler == state.ByHand {
		return "by hand"
	}
	return scheduler
}
