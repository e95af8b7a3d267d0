package protocol

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"localitylab/algo/param"
	"localitylab/algo/plot"
	"localitylab/algo/report"
)

// The operations of experiments.
var (
	// StudyLists returns what there is to choose from.
	StudyLists = Op[None, StudyCatalogue]{Name: "study.lists"}
	// ReadyStudy opens a ready-made study by name.
	ReadyStudy = Op[string, Study]{Name: "study.ready"}
	// OpenStudy reads and checks a study file.
	OpenStudy = Op[File, Study]{Name: "study.open"}
	// SumUpStudy checks a study, and sums up the runs that have been made.
	SumUpStudy = Op[StudyLog, StudySummary]{Name: "study.sumUp"}
	// RunStudy makes some of a study's runs, scripts included. It answers with a line for a StudyLog.
	RunStudy = Op[StudySpan, Bytes]{Name: "study.run"}
	// StudyInstance returns a scenario that repeats the first run of a span.
	StudyInstance = Op[StudySpan, *Document]{Name: "study.instance"}
	// ExportStudy writes a study or its results as a file.
	ExportStudy = Op[StudyExport, Blob]{Name: "study.export"}
)

// Study is a study as the page holds it. It need not be valid.
type Study struct {
	Plan     report.StudyPlan `json:"plan"`
	Document *Document        `json:"document"`
}

// StudyCatalogue lists the ready-made studies and the metrics.
type StudyCatalogue struct {
	Ready   []StudyTitle    `json:"ready"`
	Metrics []report.Metric `json:"metrics"`
}

// StudyTitle is a study in a list.
type StudyTitle struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// StudySpan names the runs from From up to To, all of one instance.
type StudySpan struct {
	Study Study `json:"study"`
	From  int   `json:"from"`
	To    int   `json:"to"`
}

// StudyLog is a study with the runs that have been made. The page keeps them as text, so that it never
// has to read thousands of them.
type StudyLog struct {
	Study Study `json:"study"`
	// Lines are those of LogLine, in any order.
	Lines Bytes `json:"lines"`
	// Of is the ID of the study that made them. Those of another study are passed over.
	Of string `json:"of"`
}

// LogLine writes runs that follow each other: the first one's number, a plus, their count, a space, and their JSON.
func LogLine(rows []report.StudyRun) (Bytes, error) {
	list, err := json.Marshal(rows, Format)
	return fmt.Appendf(nil, "%d+%d %s\n", rows[0].Run, len(rows), list), err
}

// LogSpan returns the runs that a line holds, from from up to to, without reading them.
func LogSpan(line []byte) (from, to int) {
	head, _, _ := bytes.Cut(line, []byte(" "))
	first, count, _ := strings.Cut(string(head), "+")
	from, _ = strconv.Atoi(first)
	to, _ = strconv.Atoi(count)
	return from, from + to
}

// StudySummary is all that the page shows of a study.
type StudySummary struct {
	// Parameters are those that can be swept. They are there even if the study has a Fault.
	Parameters []param.Spec `json:"parameters"`
	Fault      *Failure     `json:"fault"`

	ID     string              `json:"id"`
	Result *report.StudyResult `json:"result"` // without its runs
	// Failures holds the first of the runs that failed, and FailedRuns their numbers.
	Failures   plot.Table `json:"failures"`
	FailedRuns []int      `json:"failedRuns"`
}

// StudyExport asks for a file, by its extension: "json" for the study itself, "svg", "csv" or "tex".
type StudyExport struct {
	Log       StudyLog `json:"log"`
	Extension string   `json:"extension"`
}
