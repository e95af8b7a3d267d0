package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/present/plot"
	"localitylab/algo/present/summary"
	"localitylab/algo/present/table"
	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/app/canvas"
	"localitylab/app/route"
	"localitylab/app/ui"
	"localitylab/app/why"
	"localitylab/app/workspace"
	"localitylab/wasm/protocol"
)

// tie is the ratio within which two makespans differ only by rounding.
const tie = 1 + 1e-9

func makespanText(r *report.Run) string {
	if r.Makespan == nil {
		return summary.CannotFinish
	}
	return units.FormatSeconds(*r.Makespan)
}

// place returns a run's rank, which runs that end together share.
func place(runs []*report.Run, i int) string {
	if runs[i].Makespan == nil {
		return table.NoValue
	}
	endsTogether := func(r *report.Run) bool { return *r.Makespan*tie >= *runs[i].Makespan }
	return units.FormatCount(1 + slices.IndexFunc(runs, endsTogether))
}

// rankingTable is the terminal's main table. Locality is left to its chart.
func rankingTable(runs []*report.Run, name func(scheduler string) app.UI) *ui.Table {
	t := summary.Ranking(runs)
	shown := ui.NewTable(t)
	shown.Columns = slices.Insert(shown.Columns, 0, ui.Column{Title: "Rank"})
	shown.Row = func(i int) []any {
		return append([]any{place(runs, i), name(runs[i].Scheduler)}, ui.Cells(t, i)[1:]...)
	}
	return shown
}

func (v *Schedulers) table() app.UI {
	save := func(app.Context) {
		ui.Download(cmp.Or(v.State.Scenario().Name, "Comparison")+" results.csv", "text/csv", v.ranking.CSV)
	}
	best := v.ranking.Runs[0]
	note := fmt.Sprintf("Seed %d. The lower bound is %s (%s): no scheduler can finish sooner.",
		best.Seed, units.FormatSeconds(best.LowerBound), best.Bounds[0].Name)
	return app.Section().Class("card stack").Aria("label", "Ranking").Body(
		app.Div().Class("row").Body(
			app.H2().Class("grow").Text("Ranking"), ui.Button("download", "Results (CSV)", save).Class("small"),
		),
		rankingTable(v.ranking.Runs, v.opener),
		app.P().Class("figure-note").Text(note),
	)
}

// opener is a scheduler's name, which shows its run on the workbench, and the options that the user gave it.
func (v *Schedulers) opener(scheduler string) app.UI {
	d := v.ranking.Document(v.ranked, scheduler)
	watch := func(app.Context, app.Event) { v.watch(d) }
	return opener(label(scheduler), strings.Join(d.Scenario.Options.Pairs(), ", "), watch)
}

func opener(name, detail string, watch app.EventHandler) app.UI {
	return app.Div().Body(
		app.Button().Type("button").Class("row-button").Title("Watch it on the workbench").Text(name).
			OnClick(watch, ui.Fresh()),
		ui.If(detail != "", func() app.UI { return app.Span().Class("muted compare-options").Text(detail) }),
	)
}

// watch shows a run on the workbench: the scenario's own, or a copy under another scheduler.
func (v *Schedulers) watch(d *protocol.Document) {
	switch {
	case route.View() != route.Compare: // a second click
	case d.RunKey() == v.State.Document().RunKey():
		route.Show(route.Workbench)
	default:
		name, scheduler := workspace.Title(v.State.Scenario().Name), label(d.Scenario.Scheduler)
		origin := workspace.Origin{What: "“" + name + "” under " + scheduler}
		shown := v.Workspace.Look(d.WithName(name+" ("+scheduler+")"), origin, nil)
		if v.State.ScriptAllowed() {
			shown.AllowScript()
		}
	}
}

// charts has a bar for each run. of says what the runs' names are names of.
func charts(runs []*report.Run, of, settings string) app.UI {
	makespans := plot.BarChart{Of: of, Axis: plot.Axis{Unit: plot.Seconds}}
	if bound := runs[0].LowerBound; of == "Scheduler" { // each scenario has its own
		makespans.Rules = []plot.Rule{{Label: "lower bound " + units.FormatSeconds(bound), Value: bound}}
	}
	locality := plot.BarChart{Of: of, Parts: why.Levels}
	readers := 0
	moved := plot.BarChart{Of: of, Axis: plot.Axis{Unit: plot.Bytes}, Parts: []plot.Part{
		{Name: "across the core", Colour: plot.Accent}, {Name: "below the core", Colour: plot.Neutral},
	}}
	for _, r := range runs {
		name := label(r.Scheduler)
		bar := plot.Bar{Label: name, Note: makespanText(r), Colour: plot.Accent}
		if r.Makespan != nil {
			bar.Values = []float64{*r.Makespan}
		}
		core := r.CoreBytes.Total()
		makespans.Bars = append(makespans.Bars, bar)
		readers += r.Locality.Total()
		locality.Bars = append(locality.Bars, plot.Bar{Label: name, Values: why.Counts(r.Locality)})
		moved.Bars = append(moved.Bars, plot.Bar{
			Label: name, Values: []float64{core, max(0, math.Round(r.BytesMoved-core))},
		})
	}
	figure := func(title string, chart plot.BarChart) app.UI {
		return app.Div().Class("card").Body(&canvas.Figure{Title: title, Chart: chart, Settings: settings})
	}
	return app.Div().Class("grid").Body(
		figure("Makespan", makespans),
		ui.If(readers > 0, func() app.UI { return figure("Tasks by locality", locality) }),
		figure("Bytes moved", moved),
	)
}
