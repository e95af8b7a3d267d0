package ops

import (
	"bytes"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"

	"localitylab/algo"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/study"
	"localitylab/algo/study/present"
	"localitylab/public/studies"
	"localitylab/wasm/protocol"
)

// shownFailures is how many failed runs the page lists. The CSV has them all.
const shownFailures = 500

var checkedStudies = newCache[*study.Study](1)

func init() {
	handle(protocol.StudyLists, studyLists)
	handle(protocol.ReadyStudy, func(c *Call, name string) (protocol.Study, error) {
		return c.forPage(readyStudy(name))
	})
	handle(protocol.OpenStudy, func(c *Call, file protocol.File) (protocol.Study, error) {
		return c.forPage(readStudy(c.Read("Reading "+file.Name, file.Blob)))
	})
	handle(protocol.SumUpStudy, sumUpStudy)
	handle(protocol.RunStudy, runStudySpan)
	handle(protocol.StudyInstance, func(c *Call, q protocol.StudySpan) (*protocol.Document, error) {
		s, err := c.study(q.Study)
		if err != nil {
			return nil, err
		}
		return c.Document(s.Open(q.From))
	})
	handle(protocol.ExportStudy, exportStudy)
	command("study", moduleStudy)
}

func readyStudy(name string) (*study.Study, error) {
	text, err := studies.Text(name)
	if err != nil {
		return nil, err
	}
	return algo.OpenStudy(text)
}

func readStudy(file io.Reader) (*study.Study, error) {
	text, err := io.ReadAll(io.LimitReader(file, scenario.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	return algo.OpenStudy(text)
}

func studyLists(*Call, protocol.None) (protocol.StudyCatalogue, error) {
	lists := protocol.StudyCatalogue{Metrics: study.Metrics()}
	for _, name := range studies.Names() {
		s, err := readyStudy(name)
		if err != nil {
			return lists, err
		}
		lists.Ready = append(lists.Ready, protocol.StudyTitle{Name: name, Title: s.Plan.Name})
	}
	return lists, nil
}

// forPage hands a study that was just opened to the page.
func (c *Call) forPage(s *study.Study, err error) (protocol.Study, error) {
	if err != nil {
		return protocol.Study{}, err
	}
	d, err := c.Document(s.Scenario)
	return protocol.Study{Plan: s.Written(), Document: d}, err
}

// study checks a study once for all its runs.
func (c *Call) study(q protocol.Study) (*study.Study, error) {
	plan, err := json.Marshal(q.Plan, protocol.Format)
	if err != nil {
		return nil, err
	}
	return checkedStudies.get(q.Document.Key()+string(plan), func() (*study.Study, error) {
		s, err := c.Scenario(q.Document)
		if err != nil {
			return nil, err
		}
		return algo.NewStudy(q.Plan, s)
	})
}

func runStudySpan(c *Call, q protocol.StudySpan) (protocol.Bytes, error) {
	s, err := c.study(q.Study)
	if err != nil {
		return nil, err
	}
	rows, err := algo.StudyRuns(s, q.From, q.To, algo.StudyOptions{Scripts: true, Progress: c.Progress})
	if err != nil {
		return nil, err
	}
	return protocol.LogLine(rows)
}

// summarise reads a log, which may come from the browser's storage, and so passes over a damaged line.
func (c *Call) summarise(s *study.Study, log protocol.StudyLog) (*report.StudyResult, error) {
	var rows []report.StudyRun
	if log.Of != s.ID() {
		log.Lines = nil
	}
	for line := range bytes.Lines(log.Lines) {
		if err := c.Progress.Report("Summing up", len(rows), s.Runs()); err != nil {
			return nil, err
		}
		var more []report.StudyRun
		if _, list, _ := bytes.Cut(line, []byte(" ")); json.Unmarshal(list, &more) == nil {
			rows = append(rows, more...)
		}
	}
	return s.Summarise(rows), nil
}

func sumUpStudy(c *Call, log protocol.StudyLog) (summary protocol.StudySummary, err error) {
	summary.Parameters = study.Parameters(log.Study.Plan, log.Study.Document.Scenario, algo.Schedulers())
	s, err := c.study(log.Study)
	if err != nil {
		summary.Fault = new(protocol.FailureOf(err))
		return summary, nil
	}
	if summary.Result, err = c.summarise(s, log); err != nil {
		return summary, err
	}
	failures, runs := present.Failures(summary.Result)
	shown := min(len(runs), shownFailures)
	failures.Rows, summary.Result.Runs = failures.Rows[:shown], nil
	summary.ID, summary.Failures, summary.FailedRuns = s.ID(), failures, runs[:shown]
	return summary, nil
}

func exportStudy(c *Call, q protocol.StudyExport) (protocol.Blob, error) {
	s, err := c.study(q.Log.Study)
	if err != nil {
		return protocol.Blob{}, err
	}
	if q.Extension == "json" {
		text, err := s.Encode()
		return protocol.NewBlob(text), err
	}
	result, err := c.summarise(s, q.Log)
	if err != nil {
		return protocol.Blob{}, err
	}
	switch q.Extension {
	case "svg":
		return protocol.NewBlob(present.SVG(result)), nil
	case "csv":
		return protocol.NewBlob([]byte(present.CSV(result))), nil
	case "tex":
		return protocol.NewBlob([]byte(present.LaTeX(result))), nil
	}
	return protocol.Blob{}, fmt.Errorf("a study has no export %q", q.Extension)
}

type studyOptions struct {
	Scripts bool `json:"scripts"`
}

func moduleStudy(c *Call, q protocol.Command, o studyOptions) (*report.StudyResult, error) {
	if len(q.Sources) != 1 || q.Seed != "" {
		return nil, &scenario.Error{Problem: "study takes one study file, which gives its own seeds"}
	}
	s, err := readStudy(sourceBlob(q.Sources[0]).Reader())
	if err != nil {
		return nil, err
	}
	return algo.RunStudy(s, algo.StudyOptions{Scripts: o.Scripts, Progress: c.Progress})
}
