package timeline

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/summary"
	"localitylab/algo/report"
	"localitylab/app/browser"
	"localitylab/app/canvas"
	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

func (c *Chart) tools() app.UI {
	button := func(icon, label string, do func()) app.HTMLButton {
		return ui.IconButton(icon, label, func(app.Context) { do() })
	}
	zoom := func(icon, label string, do func()) app.UI { return ui.Repeating(button(icon, label, do)) }
	return app.Div().Class("chart-tools").Body(
		ui.If(c.hasManyLanes(), func() app.UI {
			return zoom("minus", "Show more hosts", func() { c.zoomLanes(1.0 / 3) })
		}),
		ui.If(c.hasManyLanes(), func() app.UI {
			return zoom("plus", "Show fewer hosts, larger", func() { c.zoomLanes(3) })
		}),
		zoom("zoom-out", "Zoom out in time", func() { c.zoomTime(0.5) }),
		zoom("zoom-in", "Zoom in on time", func() { c.zoomTime(2) }),
		button("fit", "Show the whole run", c.fit),
		button("table", "Table of attempts and transfers", func() { c.showsTable = !c.showsTable }).
			Aria("pressed", c.showsTable),
		&ui.Menu{Icon: "download", Label: "Export the run", HideLabel: true, Items: c.exportItems()},
	)
}

var files = []struct {
	kind                           report.Export
	icon, label, ending, mediaType string
}{
	{report.ResultsCSV, "table", "Results (CSV)", " results.csv", "text/csv"},
	{report.AttemptsCSV, "table", "Attempts (CSV)", " attempts.csv", "text/csv"},
	{report.TransfersCSV, "table", "Transfers (CSV)", " transfers.csv", "text/csv"},
	{report.JobsCSV, "table", "Jobs (CSV)", " jobs.csv", "text/csv"},
	{report.PerfettoJSON, "code", "Trace for Perfetto (JSON)", " trace.json", "application/json"},
}

func (c *Chart) exportItems() []ui.Item {
	run := c.State.Run()
	name := cmp.Or(c.State.Scenario().Name, "Run") + ", " + run.Result.Scheduler
	settings := summary.Settings(c.State.Scenario(), run.Result)
	var items []ui.Item
	for _, format := range canvas.Formats {
		items = append(items, ui.Item{Icon: "image", Label: format.Label, Do: func(ctx app.Context) {
			q := c.request(cmp.Or(format.Width, c.surface.Width()))
			q.Window.Selected, q.Window.Whole = report.Event{}, true
			client.Ask(ctx, &c.exports, protocol.Gantt, q, func(answer protocol.GanttAnswer, err error) {
				var picture plot.Picture
				if succeeded(cmp.Or(err, picture.UnmarshalBinary(answer.Picture))) {
					format.Save(name, picture.Captioned("", settings))
				}
			})
		}})
	}
	for _, file := range files {
		items = append(items, ui.Item{Icon: file.icon, Label: file.label, Do: func(ctx app.Context) {
			q := protocol.ExportRunRequest{Document: run.Document, Kind: file.kind}
			client.Ask(ctx, &c.exports, protocol.ExportRun, q, func(content protocol.Blob, err error) {
				if succeeded(err) {
					browser.Download(name+file.ending, file.mediaType, content)
				}
			})
		}})
	}
	return items
}

// succeeded tells the user of an error, if there is one.
func succeeded(err error) bool {
	if err != nil {
		ui.ScenarioToast(ui.Sentence(err.Error()), "", nil)
	}
	return err == nil
}
