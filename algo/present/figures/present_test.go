package figures_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"localitylab/algo"
	"localitylab/algo/present/figures"
	"localitylab/algo/report"
)

const awkward = `=1+<b>&_%$#{\x}`

// result has the makespans 10 and 12 under rr; under the awkward scheduler it has 13, and a failure.
func result(t *testing.T, sweep, figure string) *report.StudyResult {
	t.Helper()
	s, err := algo.OpenStudy([]byte(`{"name": "A & B", "seeds": 2, "sweep": [` + sweep + `], "figure": "` + figure + `",
		"schedulers": ["rr", {"scheduler": "sa", "label": ` + strconv.Quote(awkward) + `}],
		"scenario": {"workload": "random"}}`))
	if err != nil {
		t.Fatal(err)
	}
	var rows []report.StudyRun
	for run := range s.Runs() {
		makespan := []float64{10, 13, 12, 0}[run/(s.Runs()/2)*2+run%2]
		if makespan == 0 {
			rows = append(rows, s.Row(run, nil, errors.New("broken")))
		} else {
			rows = append(rows, s.Row(run, &report.Run{Complete: true, Makespan: &makespan, LowerBound: 10}, nil))
		}
	}
	return s.Summarise(rows)
}

const oneSize = `{"parameter": "size", "values": ["2MB"]}`

func TestTable(t *testing.T) {
	want := [][]string{
		{"Object size", "Scheduler", "Runs", "Makespan (s)", "Minus rr, paired (s)", "Makespan ÷ bound"},
		{"2MB", "rr", "2", "11.00 ± 12.71", "", "1.100 ± 1.271"},
		{"2MB", awkward, "1, and 1 failed", "13.00", "3.00", "1.300"},
	}
	if diff := cmp.Diff(want, figures.Table(result(t, oneSize, "means")).AllText()); diff != "" {
		t.Error(diff)
	}
}

func TestCSVHasEveryRunAndNoFormula(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(figures.CSV(result(t, oneSize, "means")))).ReadAll()
	if err != nil || len(rows) != 5 {
		t.Fatal(rows, err)
	}
	want := [][]string{
		{"workload.size", "scheduler", "seed", "status", "makespan"}, {"2000000", "rr", "2", "done", "12"},
		{"2000000", "'" + awkward, "2", "failed", ""},
	}
	if diff := cmp.Diff(want, [][]string{rows[0][:5], rows[3][:5], rows[4][:5]}); diff != "" ||
		rows[4][len(rows[4])-1] != "broken" {
		t.Error(diff, rows[4])
	}
	if at := slices.Index(rows[0], "settings"); rows[1][at] != "Workload: random. "+awkward+": sa." {
		t.Errorf("the settings are %q", rows[1][at])
	}
}

func TestLaTeXEscapesTextAndMarksFailures(t *testing.T) {
	text := figures.LaTeX(result(t, oneSize, "means"))
	for _, want := range []string{
		`\caption{A \& B. Makespan (s).`,
		`Object size & rr & =1+\textless{}b\textgreater{}\&\_\%\$\#\{\textbackslash{}x\} \\`,
		`2MB & $11.00 \pm 12.71$ & $13.00$\,\textsuperscript{$\dagger$1} \\`,
		`{tabular}{lrr}`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in\n%s", want, text)
		}
	}
}

func TestEveryShapeOfFigureIsGreyWellFormedAndClickable(t *testing.T) {
	const patterns = `{"parameter": "workload.generator", "values": ["random", "one-many", "disjointed"]}`
	for _, sweep := range []string{"", oneSize, patterns,
		`{"parameter": "tasks", "values": [900, 10, 50]}, ` + patterns} {
		for _, figure := range []string{"means", "differences"} {
			r := result(t, sweep, figure)
			svg := figures.SVG(r)
			if words := svgText(t, svg); !strings.Contains(words, "failed run") || !strings.Contains(words, "=1+<b>") {
				t.Errorf("%s of %s say only %s", figure, sweep, words)
			}
			for _, colour := range regexp.MustCompile(`"#(..)(..)(..)"`).FindAllSubmatch(svg, -1) {
				if !bytes.Equal(colour[1], colour[2]) || !bytes.Equal(colour[2], colour[3]) {
					t.Errorf("%s is not grey", colour[0])
				}
			}
			targets := map[string]bool{}
			for _, target := range (figures.Figure{Result: r}).Draw(1000).Targets {
				cell, _ := strconv.Atoi(target.ID)
				targets[target.ID] = true
				if !strings.HasPrefix(target.Tip, r.Cells[cell].Scheduler) {
					t.Errorf("cell %d has the tip %s", cell, target.Tip)
				}
			}
			if len(targets) != len(r.Cells) {
				t.Errorf("%s of %s have %d targets for %d cells", figure, sweep, len(targets), len(r.Cells))
			}
		}
	}
}

func svgText(t *testing.T, svg []byte) (words string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			words += string(text)
		}
	}
}

func TestTheCaptionCountsStoredRunsThatLackTheMetric(t *testing.T) {
	s, err := algo.OpenStudy([]byte(`{"seeds": 2, "metric": "killed", "schedulers": ["rr"],
		"scenario": {"workload": "random"}}`))
	if err != nil {
		t.Fatal(err)
	}
	r := s.Summarise([]report.StudyRun{
		{Run: 0, Status: report.RunDone, Measures: map[string]float64{"makespan": 5}},
		{Run: 1, Status: report.RunDone, Measures: map[string]float64{"makespan": 5, "killed": 3}},
	})
	caption := strings.Join(figures.Caption(r), " ")
	if r.Cells[0].Mean.Mean != 3 || !strings.Contains(caption, "1 run without this metric") {
		t.Errorf("the mean is %v, under the caption %q", r.Cells[0].Mean.Mean, caption)
	}
}
