package main

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"localitylab/algo"
	"localitylab/algo/fault"
	"localitylab/algo/present/gantt/viewport"
	"localitylab/algo/present/plot"
	"localitylab/algo/report"
)

const ganttSVG = "gantt"

var exportKinds = []string{
	string(report.ResultsCSV), string(report.AttemptsCSV), string(report.TransfersCSV), string(report.JobsCSV),
	string(report.PerfettoJSON), ganttSVG,
}

// exporter holds the flags of export.
type exporter struct {
	*simulation
	schedulers []string
	output     string
	print      bool
}

func exportCommand(c *cli) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export KIND FILE...",
		Short: "Write a run as CSV, as a trace for Perfetto or as a Gantt chart",
		Long: `Run a scenario and write a file of one of these kinds:

  results    CSV, a row for each scheduler: those named, or else all that suit the topology
  attempts   CSV, a row for each attempt at a task
  transfers  CSV, a row for each transfer
  jobs       CSV, a row for each job
  perfetto   JSON in the Trace Event Format, which Perfetto opens
  gantt      the Gantt chart and the busiest links, as SVG`,
		Example: `  locality export results public/examples/grid-random.json
  locality export gantt public/examples/rack-loss.json --scheduler delay -o gantt.svg`,
	}
	e := exporter{simulation: c.recording(cmd)}
	cmd.Flags().StringSliceVarP(&e.schedulers, "scheduler", "s", nil,
		"the scheduler's `NAME`; for results, several with commas")
	completeSchedulers(cmd)
	cmd.Flags().StringVarP(&e.output, "output", "o", "", "write to this `FILE` instead of standard output")
	markOutputs(cmd, "output")
	cmd.Flags().BoolVar(&e.print, "print", false, "draw the chart in greyscale, as wide as a paper's column")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 || !slices.Contains(exportKinds, args[0]) {
			return errors.New("the first word must say what to export: " + strings.Join(exportKinds, ", "))
		}
		var file bytes.Buffer
		runs, err := e.export(&file, args[0], args[1:])
		if err != nil {
			return err
		}
		if err := c.write(e.output, file.Bytes()); err != nil {
			return err
		}
		for _, note := range runs[0].Notes {
			c.warn("Note: " + note)
		}
		return unfinished(runs...)
	}
	return cmd
}

func (e *exporter) export(file *bytes.Buffer, kind string, files []string) ([]*report.Run, error) {
	if kind == string(report.ResultsCSV) {
		p, runs, err := e.several(files, e.schedulers)
		if err != nil {
			return nil, err
		}
		return runs, algo.ExportResults(file, p, runs)
	}
	if len(e.schedulers) > 1 {
		return nil, &fault.Error{Path: "--scheduler", Problem: kind + " shows one run", Fix: "name one scheduler"}
	}
	w, err := e.watch(files, strings.Join(e.schedulers, ""))
	if err != nil {
		return nil, err
	}
	runs := []*report.Run{w.Result}
	if kind != ganttSVG {
		return runs, w.Export(file, report.Export(kind), algo.Options{Progress: e.cli.progress()})
	}
	window, theme := viewport.Window{Width: 960, Height: 760}, plot.Light
	if e.print {
		window = viewport.Window{Width: plot.ColumnWidth, Height: 420}
		theme = plot.Print
	}
	window.Whole = true
	_, err = file.Write(w.Gantt(window).Picture().Captioned("", w.Settings()).SVG(theme))
	return runs, err
}
