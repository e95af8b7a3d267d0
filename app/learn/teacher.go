package learn

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/units"
	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// teacher is the dialog in which a lecturer prints, exports, links and embeds a lesson.
type teacher struct {
	app.Compo
	Source  protocol.LessonSource
	Title   string
	OnClose func(app.Context)

	tab          string
	first, count string // as typed
	job          client.Job
	err          error
	preview      *protocol.LessonFile // the pages to print
}

func (t *teacher) OnInit() { t.tab, t.first, t.count = "variants", "1", "30" }

func (t *teacher) OnDismount() { t.job.Cancel() }

func (t *teacher) Render() app.UI {
	tabs := []ui.Option{{Value: "variants", Label: "Print and export"}, {Value: "share", Label: "Link and embed"}}
	panel := t.renderVariants
	if t.tab == "share" {
		panel = func() app.UI { return &links{Source: t.Source, Title: t.Title, Save: t.saveMarkdown} }
	}
	return ui.Dialog("For lecturers", t.OnClose, app.Div().Class("stack").Body(
		ui.Notice("info", "A static page cannot hide answers or send grades: any student can open any variant's key. "+
			"For marks that count, download the Markdown, give each scenario a secret seed, "+
			"and export from that copy."),
		ui.Tabs(
			"For lecturers",
			tabs,
			t.tab,
			func(_ app.Context, tab string) { t.tab = tab },
			ui.Keyed(t.tab, panel),
		),
	)).Class("wide")
}

func (t *teacher) renderVariants() app.UI {
	field := func(label string, text *string) app.UI {
		return &ui.Field{Label: label, Value: *text, OnInput: func(_ app.Context, typed string) error {
			*text = typed
			t.preview = nil
			t.job.Cancel()
			return nil
		}}
	}
	preview := func(file protocol.LessonFile) { t.preview = &file }
	return app.Div().Class("stack").Body(
		app.Div().Class("row teacher-range").Body(
			field("First variant", &t.first), field("Number of variants", &t.count),
		),
		app.Div().Class("row").Body(
			ui.Button("print", "Worked key", t.export("key", preview)),
			ui.Button("print", "Question sheets", t.export("sheets", preview)),
			ui.Button("download", "CSV", t.export("csv", save)),
			ui.Button("download", "Moodle GIFT", t.export("gift", save)),
			ui.Button("download", "The lesson's Markdown", t.saveMarkdown),
		),
		ui.If(t.job.Running(), func() app.UI {
			return ui.Progress("Working out the variants", t.job.Step(), func(app.Context) { t.job.Cancel() })
		}),
		ui.Error(t.err),
		ui.If(t.preview != nil, t.renderPreview),
	)
}

func save(file protocol.LessonFile) { ui.Download(file.Name, file.MediaType, file.Content) }

func (t *teacher) export(format string, deliver func(protocol.LessonFile)) func(app.Context) {
	return func(ctx app.Context) {
		first, badFirst := parseVariant(t.first)
		count, badCount := units.ParseCount(t.count)
		t.preview = nil
		t.err = cmp.Or(badFirst, badCount)
		if t.err != nil {
			return
		}
		request := protocol.Variants{Source: t.Source, First: first, Count: int(count), Format: format}
		client.Ask(ctx, &t.job, protocol.ExportLesson, request, func(file protocol.LessonFile, err error) {
			t.err = err
			if err == nil {
				deliver(file)
			}
		})
	}
}

func (t *teacher) saveMarkdown(ctx app.Context) {
	client.Ask(ctx, &t.job, protocol.LessonText, t.Source, func(text protocol.Bytes, err error) {
		t.err = err
		if err == nil {
			ui.Download(t.Title+".md", "text/markdown", text)
		}
	})
}

func (t *teacher) renderPreview() app.UI {
	printPages := func(app.Context) { t.JSValue().Call("querySelector", "iframe").Get("contentWindow").Call("print") }
	return app.Div().Class("stack").Body(
		ui.Actions(
			ui.Button("download", "Download", func(app.Context) { save(*t.preview) }),
			ui.Button("print", "Print", printPages).Class("primary"),
		),
		app.IFrame().Class("teacher-preview").Attr("title", "Pages to print").
			Attr("sandbox", "allow-same-origin allow-modals").
			Attr("srcdoc", string(t.preview.Content)),
	)
}
