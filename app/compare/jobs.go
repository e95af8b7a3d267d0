package compare

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/metric"
	"localitylab/algo/present/summary"
	"localitylab/algo/report"
	"localitylab/app/canvas"
	"localitylab/app/ui"
)

// jobs compares the runs by how their jobs fared, if that says more than the makespan.
func jobs(ranked []*report.Run, of, settings string) app.UI {
	runs := labelled(ranked)
	t := jobsTable(runs, of)
	card := []app.UI{app.H2().Text("Jobs"), t}
	for _, note := range summary.JobNotes(runs) {
		card = append(card, app.P().Class("figure-note").Text(note))
	}
	return ui.If(t.Count > 0, func() app.UI {
		return app.Div().Class("stack").Body(
			app.Section().Class("card stack").Aria("label", "Jobs").Body(card...),
			app.Div().Class("grid").Body(
				jobChart(summary.JobTimes(runs).Of(of), settings),
				jobChart(summary.LocalityBySize(runs).Of(of), settings),
			),
		)
	})
}

// labelled returns the runs with their schedulers named as the page names them.
func labelled(ranked []*report.Run) []*report.Run {
	runs := make([]*report.Run, len(ranked))
	for i, run := range ranked {
		runs[i] = new(*run)
		runs[i].Scheduler = label(run.Scheduler)
	}
	return runs
}

// recorded sets the runs beside the real one and its replay.
func recorded(ranked []*report.Run) app.UI {
	card := []app.UI{app.H2().Text(summary.RecordedTitle), ui.NewTable(summary.Recorded(labelled(ranked)))}
	for _, note := range summary.RecordedNotes(ranked) {
		card = append(card, app.P().Class("figure-note").Text(note))
	}
	return app.Section().Class("card stack").Aria("label", summary.RecordedTitle).Body(card...)
}

func jobsTable(runs []*report.Run, of string) *ui.Table {
	t := summary.Of(of, summary.Group(runs, metric.Jobs))
	t.Title = of + "s by how jobs fared"
	return ui.NewTable(t)
}

func jobChart(chart summary.JobChart, settings string) app.UI {
	t := chart.Table()
	return ui.If(len(t.Rows) > 0, func() app.UI {
		return app.Div().Class("card").Body(&canvas.Figure{Title: t.Title, Chart: chart, Settings: settings})
	})
}
