package assignment

import (
	"fmt"
	"strings"

	"localitylab/algo/internal/sheet"
	"localitylab/algo/metric"
	"localitylab/algo/present/plot"
	"localitylab/algo/present/summary"
	"localitylab/algo/present/table"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// Experiment shows the paper's experiment as one panel for each number of blocks.
type Experiment report.JointExperiment

// Draw lays the panels out on one scale.
func (e Experiment) Draw(width float64) *plot.Picture {
	charts := e.panels()
	plot.ShareY(charts)
	panels := make([]plot.Panel, len(charts))
	for i, chart := range charts {
		panels[i] = plot.Panel{Heading: chart.Title, Drawing: chart}
	}
	return plot.DrawPanels("Makespan over the lower bound, by solver and number of servers", panels, width)
}

// Title names the experiment, with its settings.
func (e Experiment) Title() string {
	return fmt.Sprintf("The solvers on %s degrees, seed %d", e.Degrees, e.Seed)
}

func (e Experiment) panels() []*plot.LineChart {
	var panels []*plot.LineChart
	for i, point := range e.Points {
		if i == 0 || point.Blocks != e.Points[i-1].Blocks {
			chart := &plot.LineChart{
				Title: "K = " + units.Plural(point.Blocks, "block"),
				X:     plot.Axis{Label: "Servers (N)"}, Y: plot.Axis{Label: "Makespan ÷ lower bound",
					Unit: plot.Ratio}, Height: 200,
			}
			for _, name := range e.Solvers {
				chart.Series = append(chart.Series, plot.Series{Name: name})
			}
			panels = append(panels, chart)
		}
		for solver, makespan := range point.Makespans {
			const logScaleFrom = 10 // a larger ratio would flatten the other solvers on a linear axis
			chart, ratio := panels[len(panels)-1], 1+report.Gap(makespan, point.LowerBound)
			chart.Series[solver].Samples = append(chart.Series[solver].Samples, plot.Sample{
				X: float64(point.Servers),
				Y: ratio,
			})
			chart.Y.Log = chart.Y.Log || ratio > logScaleFrom
		}
	}
	return panels
}

// Table lists each problem with its makespans.
func (e Experiment) Table() table.Table {
	t := table.New(table.Number("K"), table.Number("N"), table.Number("M"), table.Text("Case"), table.Number("Bound"))
	for _, solver := range e.Solvers {
		t.Columns = append(t.Columns, table.Number(solver))
	}
	for _, p := range e.Points {
		row := []any{p.Blocks, p.Servers, p.Slots, p.Case, p.LowerBound}
		for _, makespan := range p.Makespans {
			row = append(row, makespan)
		}
		t.Add(row...)
	}
	return t
}

// CSV returns one row for each problem and solver.
func (e Experiment) CSV() string {
	var rows [][]any
	for _, p := range e.Points {
		for i, makespan := range p.Makespans {
			rows = append(rows, []any{
				e.Degrees, e.Seed, p.Blocks, p.Servers, p.Slots, string(p.Case), e.Solvers[i], makespan, p.LowerBound,
			})
		}
	}
	return sheet.Format([]string{
		"degrees", "seed", "blocks", "servers", "slots", "case", "solver", "makespan", "lowerBound",
	}, rows)
}

// CSV returns one row for each replica.
func CSV(s *scenario.Scenario, a *report.Assignment) string {
	var text strings.Builder
	rows := sheet.WithSettings(&text, Settings(s, a), "server", "block", "jobs")
	for server, shares := range a.Servers {
		for _, share := range shares {
			rows.Row(server, share.Block, share.Jobs)
		}
	}
	_ = rows.Flush() // a strings.Builder never fails
	return text.String()
}

// Settings names an assignment's problem, solver and seed, for a file of it.
func Settings(s *scenario.Scenario, a *report.Assignment) string {
	p := a.Problem
	return fmt.Sprintf("%s N = %d, M = %d, K = %d; %s, %d at once on a server. Solver %s.", summary.Settings(s),
		p.Servers, p.Slots, p.Blocks, units.Plural(p.Jobs, "job"), p.Cores, a.Solver)
}

// Ranking returns a table of answers to one feasible problem.
func Ranking(all []*report.Assignment) table.Table {
	t := table.New(
		table.Text("Solver"), table.Number("Makespan"), table.Number("Above the bound"), table.Number("Replicas"),
	)
	for _, a := range all {
		t.Add(a.Solver, *a.Makespan, Standing(a), a.Replicas)
	}
	return t
}

// Standing says how far a feasible answer is above its lower bound.
func Standing(a *report.Assignment) string {
	const finest = 0.001 // of a percentage that FormatPercent writes
	switch gap := report.Gap(*a.Makespan, a.LowerBound); {
	case a.Optimal:
		return "optimal"
	case gap < finest:
		return "within 0.1%"
	default:
		return "+" + units.FormatPercent(gap)
	}
}

// Preloading returns the makespans of the runs on the engine.
func Preloading(p *report.Preloading) plot.BarChart {
	chart := plot.BarChart{
		Title: "Preloaded against reading from disks",
		Of:    "Run",
		Axis:  plot.Axis{Label: "Makespan", Unit: plot.Seconds},
	}
	for _, r := range p.Runs {
		chart.Bars = append(chart.Bars, plot.Bar{Label: r.Label, Values: []float64{*r.Run.Makespan}})
	}
	return chart
}

// PreloadingSettings names the settings and the seed of the runs on the engine.
func PreloadingSettings(s *scenario.Scenario, p *report.Preloading) string {
	return fmt.Sprintf("%s %s. Solver %s. Cluster: %s.",
		summary.Settings(s), units.Plural(p.Tasks, "job"), p.Solver, strings.Join(p.Options.Pairs(), ", "))
}

// PreloadingTable returns what the runs on the engine moved, and how near their data was.
func PreloadingTable(p *report.Preloading) table.Table {
	t := table.New(table.Text("Run"))
	var runs []*report.Run
	for _, r := range p.Runs {
		t.Add(r.Label)
		runs = append(runs, r.Run)
	}
	return summary.WithMetrics(t, runs, metric.Pick(metric.Makespan, "nodeLocal", "bytesMoved"))
}
