package learn

import (
	"fmt"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/fault"
	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

const noSecrets = "This page has no server, so it cannot hide answers or send grades. Your answers are kept only until you close or reload it."

// page is one lesson.
type page struct {
	app.Compo
	State   *state.State
	Source  protocol.LessonSource
	Variant string // as the address has it
	Next    report.LessonEntry
	Show    func(protocol.LessonSource)

	asked    string // the Variant that lesson and err are, or will be, about
	job      client.Job
	lesson   *report.Lesson
	err      error
	teaching bool
}

func (p *page) OnMount(ctx app.Context) {
	if !route.Embedded() {
		p.JSValue().Call("focus", map[string]any{"preventScroll": true})
		p.JSValue().Call("scrollIntoView", map[string]any{"block": "start"})
	}
	p.OnUpdate(ctx)
}

func (p *page) OnUpdate(ctx app.Context) {
	if p.asked == p.Variant {
		return
	}
	p.asked = p.Variant
	number, err := parseVariant(p.Variant)
	if err != nil {
		p.job.Cancel()
		p.lesson, p.err = nil, err
		ctx.Update()
		return
	}
	client.Ask(ctx, &p.job, protocol.OpenLesson, protocol.Variants{Source: p.Source, First: number}, func(l *report.Lesson, err error) {
		p.lesson, p.err = l, err
	})
}

func (p *page) OnDismount() { p.job.Cancel() }

func parseVariant(text string) (uint64, error) {
	number, err := units.ParseCount(text)
	if err != nil || number < 1 {
		return 0, &fault.Error{Problem: "there is no variant " + fault.Quote(text), Mend: "give a whole number from 1"}
	}
	return uint64(number), nil
}

func (p *page) Render() app.UI {
	title := ""
	if p.lesson != nil {
		title = p.lesson.Title
	}
	return app.Article().Class("lesson").TabIndex(-1).Aria("busy", p.job.Running()).Body(
		ui.If(!route.Embedded(), p.renderTools),
		app.Header().Body(
			ui.If(title != "", func() app.UI { return app.H1().Text(title) }),
			&ui.Field{Label: "Variant", Value: p.Variant, OnChange: func(_ app.Context, text string) error {
				number, err := parseVariant(text)
				if err == nil {
					route.Set(variantKey, strconv.FormatUint(number, 10))
				}
				return err
			}},
		),
		ui.Error(p.err),
		ui.If(p.job.Running(), func() app.UI { return ui.Progress("Working out the questions", p.job.Step(), p.cancel) }),
		ui.If(p.lesson != nil, p.renderParts),
		ui.If(p.teaching && p.lesson != nil, func() app.UI {
			return &teacher{Source: p.Source, Title: title, OnClose: func(app.Context) { p.teaching = false }}
		}),
	)
}

func (p *page) cancel(app.Context) {
	p.job.Cancel()
	p.lesson, p.err = nil, &fault.Error{Problem: "the work was cancelled", Mend: "choose a variant to start again"}
}

func (p *page) renderTools() app.UI {
	return app.Div().Class("row lesson-tools").Body(
		ui.Button("chevron-left", "All lessons", func(app.Context) { p.Show(protocol.LessonSource{}) }).Class("quiet"),
		ui.Button("print", "For lecturers", func(app.Context) { p.teaching = true }).Disabled(p.lesson == nil),
	)
}

func (p *page) renderParts() app.UI {
	var parts []app.UI
	right := 0
	for _, part := range p.lesson.Parts {
		switch {
		case part.Figure != nil:
			parts = append(parts, &figure{Page: p.State, Figure: part.Figure})
		case part.Question != nil:
			at := place{p.Source, p.lesson.Variant, part.Question.Number}
			if workAt(at).mark.Right {
				right++
			}
			parts = append(parts, ui.Keyed(fmt.Sprint(at.variant), func() app.UI { return &question{Page: p.State, Question: part.Question, At: at} }))
		default:
			// The worker wrote this HTML from Markdown; it holds none of the author's own.
			parts = append(parts, app.Raw(`<div class="lesson-text">`+part.HTML+`</div>`))
		}
	}
	asked := len(p.lesson.Questions())
	return app.Div().Class("lesson-parts").Body(append(parts, app.Footer().Class("stack").Body(
		ui.If(asked > 0, func() app.UI {
			return app.P().Body(app.Strong().Textf("%d of %d right in variant %d. ", right, asked, p.lesson.Variant), app.Text(noSecrets))
		}),
		ui.If(p.Next.Name != "" && !route.Embedded(), func() app.UI {
			next := func(app.Context) { p.Show(protocol.LessonSource{Name: p.Next.Name}) }
			return app.Div().Class("row").Body(ui.Button("chevron-right", "Next: "+p.Next.Title, next).Class("primary"))
		}),
	))...)
}
