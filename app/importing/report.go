package importing

import (
	"cmp"
	"fmt"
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

// mapRateKey is the one setting of traces that other formats take too.
const mapRateKey = "mapRate"

var workflowFormats = []string{"wfformat", "dax"}

// cardLines is how many sentences about what was read fit on the card.
const cardLines = 3

// card tells of an import, under the header.
func (h *Host) card() app.UI {
	// These views are not about the open scenario.
	elsewhere := route.View() == route.Experiments || route.View() == route.Learn
	busy := h.job.Running() || h.err != nil
	opened := h.last != nil && !h.last.dismissed && !elsewhere && h.opened == h.Workspace.Shown()
	if !busy && !opened {
		return app.Div().Hidden(true)
	}
	dismiss := func(app.Context) {
		h.err = nil
		if h.last != nil {
			h.last.dismissed = true
		}
	}
	return app.Section().Class("import-card").Aria("label", "Last import").Body(
		app.Div().Class("stack").Body(
			ui.If(busy, h.status),
			ui.If(h.err != nil, func() app.UI { return app.P().Class("muted").Text("Nothing was changed.") }),
			ui.If(h.err != nil && h.alone != nil, func() app.UI {
				return app.Div().Class("row").Body(h.aloneButton(h.alone))
			}),
			ui.If(!busy, h.outcome),
		),
		ui.If(!h.job.Running(), func() app.UI { return ui.IconButton("close", "Dismiss", dismiss).Class("small") }),
	)
}

func (h *Host) outcome() app.UI {
	last := h.last
	title := "Opened as a copy"
	if last.joined != nil {
		title = "Added to the open import"
	}
	lines := []app.UI{app.P().Body(app.Strong().Text(title))}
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
	return app.Div().Class("row").Body(
		app.Div().Class("import-outcome").Attr("role", "status").Body(lines...),
		app.Div().Class("row").Body(
			ui.Button("info", "Report and settings", h.showReport).Class("small"),
			ui.If(last.hasFormat("fsck", "rumen"), func() app.UI {
				return ui.Button("bolt", "See the risk", h.showRisk).Class("small")
			}),
			ui.If(last.joined != nil, func() app.UI { return h.aloneButton(last.joined) }),
			ui.If(last.before != nil && !h.isAnonymous(), func() app.UI {
				combine := func(app.Context) {
					settings := withSetting(h.settings(), stageKey, last.stage(nil))
					h.remake(protocol.ImportRequest{Base: last.before, Files: last.files, Settings: settings}, nil)
				}
				return ui.Button("plus", "Combine with “"+cmp.Or(last.before.Scenario.Name, "Untitled")+"”", combine).
					Class("small")
			}),
		),
	)
}

func (h *Host) aloneButton(files []protocol.File) app.UI {
	return ui.Button("copy", "Open separately", func(app.Context) { h.openAlone(files) }).Class("small")
}

func (h *Host) showRisk(app.Context) {
	h.last.dismissed = true
	route.Show(route.Workbench)
	route.Set("tab", "risk")
}

func (s *session) hasFormat(names ...string) bool {
	return slices.ContainsFunc(s.Report.Files, func(f report.ImportedFile) bool {
		return slices.Contains(names, f.Format)
	})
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
			items = append(
				items,
				app.Li().Body(app.Text(note.Text+" "), app.Span().Class("muted import-place").Text(r.Place(note))),
			)
		}
		sections = append(
			sections, section(s.Title, app.Ul().Class("import-notes").DataSet("kind", string(s.Kind)).Body(items...)),
		)
	}
	return ui.Dialog("Import report", h.close,
		app.Div().Class("import-report").Body(app.Div().Class("stack").Body(sections...), h.settingsForm()),
		h.status(),
		ui.Actions(
			ui.FileButton("plus", "Add files", "", true, h.receive), ui.Button("", "Done", h.close).Class("primary"),
		),
	).Class("wide")
}

func (h *Host) settingsForm() app.UI {
	last := h.last
	assumes := last.hasFormat("fsck", "dfsadmin-report", "print-topology", "rack-mapping", "rumen", "rumen-topology",
		"simgrid", "table")
	namesAreGone := h.isAnonymous() && last.named == nil
	specs := slices.DeleteFunc(slices.Clone(h.guide.Specs), func(spec param.Spec) bool {
		if spec.Key == anonymiseKey {
			return namesAreGone
		}
		if last.hasFormat(report.SWIM) && slices.Contains(report.TraceSettings, spec.Key) {
			return len(last.rereadable) == 0 || namesAreGone
		}
		isForTraces := slices.Contains(report.TraceSettings, spec.Key) && spec.Key != mapRateKey
		return isForTraces || spec.Key == stageKey || !assumes
	})
	return section("Settings", app.Div().Class("stack").Body(
		ui.If(len(last.Report.Stages) > 1, func() app.UI { return stagePicker(last.Report.Stages, h.chooseStage) }),
		ui.Form(specs, h.settings(), h.changeSettings),
	))
}

// wholeWorkflow is the value of the setting stage that takes them all.
const wholeWorkflow = "0"

func stagePicker(stages []report.Stage, onChange func(app.Context, string)) app.UI {
	picker := &ui.Select{
		Label: "Stage", Help: "All of the workflow, or one level of it as independent tasks.", OnChange: onChange,
		Value: wholeWorkflow, Options: []ui.Option{{Value: wholeWorkflow, Label: "The whole workflow"}},
	}
	for _, stage := range stages {
		value := strconv.Itoa(stage.Number)
		label := fmt.Sprintf("%s: %s, %s, %s",
			value, stage.Name, units.Plural(stage.Tasks, "task"), units.FormatBytes(float64(stage.Bytes)))
		picker.Options = append(picker.Options, ui.Option{Value: value, Label: label})
		if stage.Chosen {
			picker.Value = value
		}
	}
	return picker
}
