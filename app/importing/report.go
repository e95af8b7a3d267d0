package importing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/app/route"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// The settings that have controls of their own.
const (
	stageKey     = "stage"
	anonymiseKey = "anonymise"
)

// cardLines is how many sentences about what was read fit on the card.
const cardLines = 3

// card tells of an import without covering the page.
func (h *Host) card() app.UI {
	elsewhere := route.View() == route.Experiments || route.View() == route.Learn // which are not about the open scenario
	busy, opened := h.job.Running() || h.err != nil, h.last != nil && !h.last.dismissed && !elsewhere
	if !busy && !opened {
		return app.Div().Hidden(true)
	}
	dismiss := func(app.Context) {
		if h.err = nil; h.last != nil {
			h.last.dismissed = true
		}
	}
	return app.Section().Class("card import-card").Aria("label", "Last import").Body(
		app.Div().Class("stack").Body(
			ui.If(busy, h.status),
			ui.If(h.err != nil, func() app.UI { return app.P().Class("muted").Text("Nothing was changed.") }),
			ui.If(!busy, h.outcome),
		),
		ui.If(!h.job.Running(), func() app.UI { return ui.IconButton("close", "Dismiss", dismiss) }),
	)
}

func (h *Host) outcome() app.UI {
	last := h.last
	lines := []app.UI{app.P().Body(app.Strong().Text("Opened as a copy"))}
	for _, note := range last.Report.Notes {
		if note.Kind == report.NoteRead && len(lines) <= cardLines {
			lines = append(lines, app.P().Text(note.Text))
		}
	}
	if warnings := last.Report.Warnings(); len(warnings) > 0 {
		text := warnings[0]
		if len(warnings) > 1 {
			text += " The report has " + units.Plural(len(warnings)-1, "more warning") + "."
		}
		lines = append(lines, ui.Notice("warning", text).Class("warning"))
	}
	return app.Div().Class("stack").Body(
		app.Div().Class("import-outcome").Attr("role", "status").Body(lines...),
		app.Div().Class("row").Body(
			ui.Button("info", "Report and settings", func(app.Context) { h.show(reportDialog) }).Class("small"),
			ui.If(last.hasFormat("fsck", "rumen"), func() app.UI { return ui.Button("bolt", "See the risk", h.showRisk).Class("small") }),
			ui.If(last.canCombine(), func() app.UI {
				combine := func(app.Context) { h.amend(func(q *protocol.ImportRequest) { q.Base = last.before }) }
				return ui.Button("plus", "Combine with “"+cmp.Or(last.before.Scenario.Name, "Untitled")+"”", combine).Class("small")
			}),
		),
	)
}

func (h *Host) showRisk(app.Context) {
	h.last.dismissed = true
	route.Show(route.Workbench)
	route.Set("tab", "risk")
}

func (s *session) hasFormat(names ...string) bool {
	return slices.ContainsFunc(s.Report.Files, func(f report.ImportedFile) bool { return slices.Contains(names, f.Format) })
}

func (s *session) canCombine() bool {
	return s.request.Base == nil && s.before.Scenario.Joint == nil && s.Document.Scenario.Joint == nil
}

func (h *Host) report() app.UI {
	r := h.last.Report
	var files []app.UI
	for _, file := range r.Files {
		files = append(files, entry(cmp.Or(file.Name, "Untitled"), file.Title))
	}
	sections := []app.UI{section("Files", app.Dl().Class("import-formats").Body(files...))}
	for _, s := range r.Sections() {
		var items []app.UI
		for _, note := range s.Notes {
			items = append(items, app.Li().Body(app.Text(note.Text+" "), app.Span().Class("muted import-place").Text(r.Place(note))))
		}
		sections = append(sections, section(s.Title, app.Ul().Class("import-notes").DataSet("kind", string(s.Kind)).Body(items...)))
	}
	return ui.Dialog("Import report", h.close,
		app.Div().Class("import-report").Body(app.Div().Class("stack").Body(sections...), h.settings()),
		h.status(),
		ui.Actions(ui.FileButton("plus", "Add files", "", true, h.receive), ui.Button("", "Done", h.close).Class("primary")),
	).Class("wide")
}

// settings reads the files again whenever one changes.
func (h *Host) settings() app.UI {
	current := h.last.request.Settings
	apply := func(_ app.Context, settings param.Settings) {
		h.amend(func(q *protocol.ImportRequest) { q.Settings = settings })
	}
	chooseStage := func(ctx app.Context, stage string) {
		settings := param.Settings{}
		maps.Copy(settings, current)
		settings[stageKey] = stage
		apply(ctx, settings)
	}
	assumes := h.last.hasFormat("fsck", "print-topology", "rack-mapping", "rumen", "rumen-topology", "simgrid", "table")
	specs := slices.DeleteFunc(slices.Clone(h.guide.Specs), func(spec param.Spec) bool {
		return spec.Key == stageKey || spec.Key != anonymiseKey && !assumes
	})
	return section("Settings", app.Div().Class("stack").Body(
		ui.If(len(h.last.Report.Stages) > 1, func() app.UI { return stagePicker(h.last.Report.Stages, chooseStage) }),
		ui.Form(specs, current, apply),
	))
}

func stagePicker(stages []report.Stage, onChange func(app.Context, string)) app.UI {
	picker := &ui.Select{Label: "Stage", Help: "One level of the workflow, whose tasks are independent.", OnChange: onChange}
	for _, stage := range stages {
		value := strconv.Itoa(stage.Number)
		label := fmt.Sprintf("%s: %s, %s, %s", value, stage.Name, units.Plural(stage.Tasks, "task"), units.FormatBytes(float64(stage.Bytes)))
		if picker.Options = append(picker.Options, ui.Option{Value: value, Label: label}); stage.Chosen {
			picker.Value = value
		}
	}
	return picker
}
