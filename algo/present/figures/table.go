// Package figures shows a study's result as a figure, a table, CSV and LaTeX. It computes nothing, so the
// page can link it.
package figures

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"localitylab/algo/metric"
	"localitylab/algo/present/table"
	"localitylab/algo/report"
	"localitylab/algo/units"
)

// scale writes the figures of one table in one unit and to one precision, so that they line up.
type scale struct {
	divisor  float64
	unit     string
	decimals int
}

var ratioScale = scale{divisor: 1, decimals: 3}

// scaleOf gives the largest mean about four digits.
func scaleOf(r *report.StudyResult) scale {
	largest := 0.0
	for _, c := range r.Cells {
		if c.Mean != nil {
			largest = max(largest, math.Abs(c.Mean.Mean))
		}
	}
	return newScale(r.Metric.Unit, largest)
}

func newScale(unit report.Unit, largest float64) scale {
	s := scale{divisor: 1}
	switch unit {
	case report.UnitRatio:
		return ratioScale
	case report.UnitShare:
		return scale{divisor: 0.01, unit: "%", decimals: 1}
	case report.UnitSeconds:
		s.unit = "s"
	case report.UnitBytes:
		for _, s.unit = range []string{"B", "kB", "MB", "GB", "TB", "PB"} {
			if largest < s.divisor*1000 || s.unit == "PB" {
				break
			}
			s.divisor *= 1000
		}
	}
	const fourDigits, mostDecimals = 1000, 9
	for v := largest / s.divisor; v > 0 && v < fourDigits && s.decimals < mostDecimals; v *= 10 {
		s.decimals++
	}
	return s
}

func (s scale) heading(label string) string {
	if s.unit == "" {
		return label
	}
	return label + " (" + s.unit + ")"
}

func (s scale) number(v float64) string { return strconv.FormatFloat(v/s.divisor, 'f', s.decimals, 64) }

// estimate writes a mean and its margin.
func (s scale) estimate(e *report.Estimate) table.Cell {
	switch {
	case e == nil:
		return table.Or(nil, table.NoValue)
	case !e.Varies():
		return table.Cell{Text: s.number(e.Mean)}
	}
	return table.Cell{Text: s.number(e.Mean) + " ± " + s.number(*e.Margin)}
}

// estimateIn is estimate for one of a cell's, which may have been withheld if it needs a steady queue.
func (s scale) estimateIn(c report.StudyCell, e *report.Estimate, needsSteadyQueue bool) table.Cell {
	if needsSteadyQueue && c.QueueGrows() {
		return table.Or(nil, report.QueueGrows)
	}
	return s.estimate(e)
}

// Table has a row for each cell of a result, in their order.
func Table(r *report.StudyResult) table.Table {
	s, steady := scaleOf(r), metric.NeedsSteadyQueue(r.Metric.Key)
	t := table.Table{Title: "Means and 95% intervals"}
	if r.Seeds == 1 || r.SeedsChangeNothing {
		t.Title = "Results"
	}
	t.Columns = append(axisColumns(r), table.Text("Scheduler"), table.Number("Runs"),
		table.Number(s.heading(r.Metric.Label)), table.Number(s.heading("Minus "+r.Baseline+", paired")))
	withRatio := r.Metric.Key != metric.RatioToBound
	if withRatio {
		t.Columns = append(t.Columns, table.Number(metric.Label(metric.RatioToBound)))
	}
	jobScale, withJobs := jobTimeScale(r)
	if withJobs {
		t.Columns = append(t.Columns, table.Number(jobScale.heading(metric.Label(metric.JobTime))))
	}
	for _, c := range r.Cells {
		var difference table.Cell
		if c.Scheduler != r.Baseline {
			difference = s.estimate(c.Difference)
		}
		row := append(axisValues(c.Values), c.Scheduler, runCount(c), s.estimateIn(c, c.Mean, steady), difference)
		if withRatio {
			row = append(row, ratioScale.estimate(c.RatioToBound))
		}
		if withJobs {
			row = append(row, jobScale.estimateIn(c, c.JobTime, true))
		}
		t.Add(row...)
	}
	return t
}

// jobTimeScale returns the scale of a column of job times, and whether the table needs one beside its metric.
func jobTimeScale(r *report.StudyResult) (s scale, needed bool) {
	largest := 0.0
	for _, c := range r.Cells {
		if c.JobTime != nil {
			largest = max(largest, c.JobTime.Mean)
		}
		if c.JobTime != nil || c.QueueGrows() {
			needed = r.Metric.Key != metric.JobTime
		}
	}
	return newScale(report.UnitSeconds, largest), needed
}

func axisColumns(r *report.StudyResult) []table.Column {
	var columns []table.Column
	for _, axis := range r.Sweep {
		columns = append(columns, table.Text(axis.Label))
	}
	return columns
}

// axisValues starts a row with the values of the swept parameters.
func axisValues(values []string) []any {
	var row []any
	for _, value := range values {
		row = append(row, value)
	}
	return row
}

func runCount(c report.StudyCell) string {
	if c.Failed == 0 {
		return units.FormatCount(c.Made)
	}
	return units.FormatCount(c.Made-c.Failed) + ", and " + units.FormatCount(c.Failed) + " failed"
}

// Failures lists the runs that failed or could not finish, and their numbers.
func Failures(r *report.StudyResult) (t table.Table, runs []int) {
	t.Title = "Failed runs"
	t.Columns = append(axisColumns(r), table.Texts("Scheduler", "Seed", "Problem")...)
	for _, run := range r.Runs {
		if run.Status != report.RunDone {
			t.Add(append(axisValues(run.Values), run.Scheduler, run.Seed, run.Problem)...)
			runs = append(runs, run.Run)
		}
	}
	return t, runs
}

// CSV has a row for each run, failed ones too. Sizes are bytes, times seconds, and shares run from 0 to 1.
func CSV(r *report.StudyResult) string {
	var columns []string
	for _, axis := range r.Sweep {
		columns = append(columns, axis.Parameter)
	}
	columns = append(columns, "scheduler", "seed", "status")
	for _, m := range r.Metrics {
		columns = append(columns, m.Key)
	}
	points := curveColumns(r)
	t := table.New(table.Texts(slices.Concat(columns, []string{"settings", "problem"}, points)...)...)
	settings := strings.Join(report.Sentences(r.Setup), " ")
	for _, run := range r.Runs {
		var row []any
		for k, value := range run.Values {
			if axis := r.Sweep[k]; len(axis.Numbers) > 0 {
				row = append(row, axis.Numbers[slices.Index(axis.Values, value)])
			} else {
				row = append(row, value)
			}
		}
		row = append(row, run.Scheduler, run.Seed, run.Status)
		for _, m := range r.Metrics {
			value, ok := run.Measures[m.Key]
			row = append(row, table.Optional(value, ok))
		}
		row = append(row, settings, run.Problem)
		curve := make([]*float64, len(points))
		copy(curve, run.Curve)
		for _, value := range curve {
			row = append(row, value)
		}
		t.Add(row...)
	}
	return t.CSV()
}
