package export

import (
	"cmp"
	"io"
	"slices"

	"localitylab/algo/metric"
	"localitylab/algo/present/table"
	"localitylab/algo/report"
)

// leadingColumns keep their places, since users' programs may count on them. Other metrics follow, in list order.
var leadingColumns = []string{
	"scheduler", "options", "seed", "complete", "makespan", "lowerBound", "bound",
	"bytesMoved", "coreInput", "coreShuffle", "coreRepair", "node", "rack", "site", "remote", "reduces", "noInput",
	"utilisation", "wastedWork", "wastedBytes", "killed", "failed", "lost",
	"DATA_LOCAL_MAPS", "RACK_LOCAL_MAPS", "OTHER_LOCAL_MAPS",
	"meanJobTime", "medianJobTime", "p95JobTime", "p99JobTime", "prefetched",
}

// columnOf has the metrics whose column is not named by their key. Here "remote" and "prefetched" are counts.
var columnOf = map[string]string{
	"jobTime": "meanJobTime", "jobTimeMedian": "medianJobTime", "jobTimeP95": "p95JobTime", "jobTimeP99": "p99JobTime",
	"remote": "remoteShare", "prefetched": "prefetchedShare",
}

// ResultsColumn returns the name of a metric's column.
func ResultsColumn(m metric.Metric) string { return cmp.Or(columnOf[m.Key], m.Key) }

// Results writes a row for each run, with every metric. A value that a run does not have is left empty.
func Results(w io.Writer, runs []*report.Run, settings string) error {
	columns := slices.Clone(leadingColumns)
	metrics := metric.Of(runs...)
	for _, m := range metrics {
		if !slices.Contains(columns, ResultsColumn(m)) {
			columns = append(columns, ResultsColumn(m))
		}
	}
	columns = append(columns, "settings")
	t := table.New(table.Texts(columns...)...)
	for _, run := range runs {
		values := resultValues(run, metrics)
		values["settings"] = settings
		row := make([]any, len(columns))
		for i, column := range columns {
			row[i] = values[column]
		}
		t.Add(row...)
	}
	_, err := io.WriteString(w, t.CSV())
	return err
}

// resultValues returns a run's cells by column.
func resultValues(r *report.Run, metrics []metric.Metric) map[string]any {
	values := map[string]any{
		"scheduler": r.Scheduler, "options": r.OptionsText(), "seed": r.Seed, "complete": r.Complete,
		"bound": r.Bounds[0].Name, "node": r.Locality.Node, "rack": r.Locality.Rack, "site": r.Locality.Site,
		"remote": r.Locality.Remote, "prefetched": r.Locality.Prefetched,
	}
	for _, m := range metrics {
		values[ResultsColumn(m)] = table.Optional(m.Value(r))
	}
	return values
}
