package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/app/canvas"
	"localitylab/app/client"
	"localitylab/app/share"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// place names one question of one variant of one lesson.
type place struct {
	source  protocol.LessonSource
	variant uint64
	number  int
}

// work is what a student has done with a question.
type work struct {
	given              []string
	mark               report.Mark // of given; it has no text until that is checked
	revealed, watching bool
}

// works outlives the view, so that a look at the workbench loses no answer.
var works = map[place]*work{}

func workAt(at place) *work {
	if works[at] == nil {
		works[at] = &work{}
	}
	return works[at]
}

// question asks, marks and explains one question.
type question struct {
	app.Compo
	Page     *state.State
	Question *report.Question
	At       place

	job client.Job
	err error
}

func (q *question) OnDismount() { q.job.Cancel() }

func (q *question) work() *work {
	w := workAt(q.At)
	if w.given == nil {
		w.given = []string{""}
		if q.Question.Form == report.AnswerPlacement {
			w.given = slices.Clone(q.Question.Start)
		}
	}
	return w
}

func (q *question) give(i int, answer string) {
	q.job.Cancel()
	w := q.work()
	w.given[i], w.mark, q.err = answer, report.Mark{}, nil
}

func (q *question) check(ctx app.Context, e app.Event) {
	e.PreventDefault()
	w := q.work()
	client.Ask(ctx, &q.job, protocol.MarkAnswer, protocol.Response{Question: q.Question, Given: slices.Clone(w.given)}, func(m report.Mark, err error) {
		w.mark, q.err = m, err
	})
}

func (q *question) Render() app.UI {
	w, title := q.work(), fmt.Sprintf("Question %d", q.Question.Number)
	var givens []app.UI
	for _, given := range q.Question.Givens {
		givens = append(givens, renderGiven(given))
	}
	explained, placing := w.revealed || w.mark.Right, q.Question.Form == report.AnswerPlacement
	return app.Section().Class("card stack question").Aria("label", title).Body(
		app.Header().Class("row").Body(
			app.H2().Class("eyebrow grow").Text(title),
			app.Small().Class("muted").Textf("With its own data, drawn for variant %d", q.At.variant),
		),
		app.P().Class("question-prompt").Text(q.Question.Prompt),
		app.Div().Class("question-givens").Body(givens...),
		q.renderInput(),
		app.Div().Class("row").Body(
			app.Button().Type("button").Class("button primary").OnClick(q.check).Text("Check"),
			ui.Button("", "Show the answer", func(app.Context) { w.revealed = !w.revealed }).Aria("pressed", explained),
			ui.If(explained || placing, func() app.UI {
				return ui.Button("play", "Watch it", func(app.Context) { w.watching = !w.watching }).Aria("pressed", w.watching)
			}),
		),
		app.Div().Class("stack question-marks").Aria("live", "polite").Body(
			ui.Error(q.err),
			ui.If(w.mark.Text != "", func() app.UI {
				if w.mark.Right {
					return ui.Notice("check", w.mark.Text).Class("good")
				}
				return ui.Notice("close", w.mark.Text).Class("warning")
			}),
			ui.If(explained, func() app.UI {
				return app.P().Class("question-answer").Body(app.Strong().Text("Answer: "+q.Question.Answer+". "), app.Text(q.Question.Explanation))
			}),
		),
		ui.If(w.watching && (explained || placing), q.renderRun),
	)
}

func renderGiven(given report.Given) app.UI {
	columns := make([]ui.Column, len(given.Columns))
	for i, title := range given.Columns {
		columns[i].Title = title
	}
	return &ui.Table{
		Caption: "Given for each " + strings.ToLower(given.Columns[0]), HideCaption: true, Columns: columns,
		Count: len(given.Rows), PageSize: len(given.Rows), Row: func(i int) []any { return canvas.Cells(given.Rows[i]) },
	}
}

func (q *question) renderInput() app.UI {
	w := q.work()
	options := make([]ui.Option, len(q.Question.Choices))
	for i, choice := range q.Question.Choices {
		options[i] = ui.Option{Value: choice, Label: choice}
	}
	switch q.Question.Form {
	case report.AnswerChoice:
		return app.Div().Class("row").Body(ui.Segmented("Your answer", options, w.given[0], func(_ app.Context, choice string) { q.give(0, choice) }))
	case report.AnswerPlacement:
		hosts := make([]app.UI, len(q.Question.Tasks))
		for i, task := range q.Question.Tasks {
			hosts[i] = &ui.Select{Label: "Host of " + task, Options: options, Value: w.given[i], OnChange: func(_ app.Context, host string) { q.give(i, host) }}
		}
		return app.Div().Class("question-hosts").Body(hosts...)
	}
	label := "Your answer"
	if q.Question.Unit != "" {
		label += ", in " + q.Question.Unit
	}
	// A sandboxed frame may not submit a form, so Enter is caught here.
	entered := func(ctx app.Context, e app.Event) {
		if e.Get("key").String() == "Enter" {
			q.check(ctx, e)
		}
	}
	return app.Div().Class("question-number").OnKeyDown(entered, ui.Fresh()).Body(
		&ui.Field{Label: label, Value: w.given[0], OnInput: func(_ app.Context, text string) error {
			q.give(0, text)
			return nil
		}},
	)
}

// renderRun shows the student's own placement once it is checked, and otherwise the run that was asked about.
func (q *question) renderRun() app.UI {
	f := &report.LessonFigure{
		Scenario: q.Question.Scenario, Panels: []string{share.Metrics, share.Topology, share.Timeline}, Controls: []string{string(state.MoveClock)},
	}
	key, caption := "", "The scenario of this question"
	if w := q.work(); w.mark.Scenario != nil {
		f.Scenario, key, caption = w.mark.Scenario, fmt.Sprint(w.given), "Your placement"
	}
	return ui.Keyed(key, func() app.UI { return &figure{Page: q.Page, Figure: f, Caption: caption, Moment: q.Question.Moment} })
}
