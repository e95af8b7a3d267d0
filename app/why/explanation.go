package why

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/app/client"
	"localitylab/app/state"
	"localitylab/app/timeline"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// Explanation says why the selected attempt or task ran where it did, or why the selected transfer has its rate.
type Explanation struct {
	app.Compo
	State *state.State
	Hint  string // what to say while nothing is selected, in place of the usual

	shown *protocol.Explained
	job   client.Job
	err   error
}

// OnMount implements app.Mounter.
func (x *Explanation) OnMount(ctx app.Context) {
	x.State.Listen(ctx, state.Selected|state.Ran, func() { x.ask(ctx) })
	x.State.Listen(ctx, state.Moved|state.Played, func() {
		if x.State.Selection().Kind == state.Transfer && !x.State.Clock().Playing {
			x.ask(ctx)
		}
	})
	x.State.Watch(ctx, state.Ran, nil)
	x.ask(ctx)
}

// OnDismount implements app.Dismounter.
func (x *Explanation) OnDismount() { x.job.Cancel() }

func (x *Explanation) ask(ctx app.Context) {
	show := func(answer *protocol.Explained, err error) {
		if !reflect.DeepEqual(answer, x.shown) || err != nil || x.err != nil {
			x.shown = answer
			x.err = err
			ctx.Update()
		}
	}
	q := protocol.ExplainRequest{Document: x.State.Run().Document}
	q.Time = x.State.Moment()
	q.Event = timeline.Selected(x.State)
	if selection := x.State.Selection(); selection.Kind == state.Task && len(selection.IDs) == 1 {
		q.Task = selection.IDs[0]
	}
	if q.Document == nil || q.Event.Kind == "" && q.Task == "" {
		x.job.Cancel()
		show(nil, nil)
		return
	}
	client.Follow(&x.job, protocol.Explain, q, show)
}

// Render implements app.Composer.
func (x *Explanation) Render() app.UI {
	heading := "Ask why"
	sentence := cmp.Or(x.Hint, "Step through the decisions with the arrows beside Play, or click a task.")
	if e := x.shown; e != nil {
		heading = "Transfer"
		sentence = e.Sentence
		if e.Decision > 0 {
			heading = "Decision " + units.FormatCount(e.Decision) + " of " + units.FormatCount(e.Decisions)
		}
	}
	return app.Div().Class("explanation").Attr("role", "group").Aria("label", "Why").DataSet("answered",
		x.shown != nil).
		Hidden(x.State.Run().Result == nil).TabIndex(-1).Body(
		app.Div().Class("explanation-lead").Body(
			app.P().Class("eyebrow").Text(heading),
			prose(sentence).Class("explanation-sentence").Aria("live", "polite").Aria("atomic", true),
			ui.IconButton("close", "Close the reason", func(app.Context) { x.State.Select(state.Selection{}) }).
				Class("small explanation-close"),
		),
		ui.Error(x.err),
		ui.If(x.shown != nil, x.evidence),
	)
}

func (x *Explanation) evidence() app.UI {
	e := x.shown
	return app.Div().Class("explanation-evidence").Body(
		paragraphs(e.Details),
		ui.If(e.Rule != "", func() app.UI {
			return app.P().Class("muted").Body(app.Text("Rule: "), app.Code().Text(e.Rule))
		}),
		ui.If(len(e.Candidates) > 1, func() app.UI { return candidates(&e.Explanation) }),
		links(e.Related, func(to report.Event) {
			timeline.Visit(x.State, to)
			x.JSValue().Call("focus") // the link itself is about to go
		}),
	)
}

func candidates(e *report.Explanation) app.UI {
	columns := []ui.Column{{Title: "Candidate"}, {Title: "Result"}}
	if e.Measure != "" {
		columns = append(columns, ui.Column{Title: strings.TrimSuffix(ui.Sentence(e.Measure), "."), Numeric: true})
	}
	return &ui.Table{
		Caption: "Candidates", HideCaption: true, Columns: columns, Count: len(e.Candidates),
		Selected: func(i int) bool { return i == 0 },
		Row: func(i int) []any {
			c := e.Candidates[i]
			return []any{c.Choice, c.Result, c.Score}[:len(columns)]
		},
	}
}

func links(related []report.Related, follow func(report.Event)) app.UI {
	buttons := make([]app.UI, len(related))
	for i, to := range related {
		icon := "task"
		if to.Kind == report.TransferEvent {
			icon = "object"
		}
		buttons[i] = ui.Button(icon, to.Label, func(app.Context) { follow(to.Event) }).Class("small why-link")
	}
	return app.Div().Class("row").Body(buttons...)
}
