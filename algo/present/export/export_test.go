package export_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"localitylab/algo"
	"localitylab/algo/internal/watchtest"
	"localitylab/algo/progress"
	"localitylab/algo/report"
)

func exported(t rapid.TB, w *algo.Watched, kind report.Export) []byte {
	var file bytes.Buffer
	if err := w.Export(&file, kind, algo.Options{}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func rows(t *testing.T, w *algo.Watched, kind report.Export) [][]string {
	t.Helper()
	all, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(exported(t, w, kind), []byte("\ufeff")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestTablesHoldTheRunAndNoFormula(t *testing.T) {
	w := watchtest.Text(t, strings.NewReplacer(`"a"`, `"=1+1"`, `"small"`, `"@x"`).Replace(watchtest.Shared), "")
	for kind, want := range map[report.Export][][]string{
		report.AttemptsCSV: {
			{"'=1+1", "", "h2", "0", "0", "2", "6", "done", "remote", "pinned", w.Settings()},
			{"b", "", "h3", "0", "0", "7", "10", "done", "remote", "pinned", ""},
		},
		report.TransfersCSV: {
			{"'@x", "h1", "h2", "0", "2", "100", "100", "done", "read", w.Settings()},
			{"large", "h1", "h3", "0", "7", "500", "500", "done", "read", ""},
		},
	} {
		if diff := cmp.Diff(want, rows(t, w, kind)[1:]); diff != "" {
			t.Error(kind, diff)
		}
	}
}

func TestFilesOfAGraphSayWhatAttemptsMadeAndWaitedFor(t *testing.T) {
	w := watchtest.Text(t, watchtest.Graph, "")
	var got []string
	for _, row := range rows(t, w, report.AttemptsCSV) {
		got = append(got, strings.Join(row[10:14], " "))
	}
	want := []string{"stage outputs awaited critical", " x  true", "  a true", "  a true", "  c true"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for _, part := range []string{`"outputs":"x"`, `"awaited":"c"`, `"critical":true`, `"purpose":"cache"`} {
		if !bytes.Contains(exported(t, w, report.PerfettoJSON), []byte(part)) {
			t.Errorf("the trace for Perfetto lacks %s", part)
		}
	}
}

func TestResultsGiveNoMakespanToARunThatCannotFinish(t *testing.T) {
	ruined := strings.Replace(watchtest.Shared, `"data"`, `"failures": [{"node": "h1", "at": 1}], "data"`, 1)
	for text, want := range map[string]string{watchtest.Shared: "true 10 600", ruined: "false  100"} {
		table := rows(t, watchtest.Text(t, text, ""), report.ResultsCSV)
		cell := func(column string) string { return table[1][slices.Index(table[0], column)] }
		if got := cell("complete") + " " + cell("makespan") + " " + cell("bytesMoved"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

type event struct {
	Name, Cat, Ph string
	Pid, Tid      int
	Ts, Dur       float64
	Args          map[string]any
}

func events(t rapid.TB, w *algo.Watched) []event {
	var file struct{ TraceEvents []event }
	if err := json.Unmarshal(exported(t, w, report.PerfettoJSON), &file); err != nil {
		t.Fatal(err)
	}
	return file.TraceEvents
}

func TestPerfettoGetsSlicesAndCountersInMicroseconds(t *testing.T) {
	var slices, use []event
	for _, e := range events(t, watchtest.Text(t, watchtest.Shared, "")) {
		if e.Ph == "X" && e.Pid == 3 {
			slices = append(slices, event{Name: e.Name, Ts: e.Ts, Dur: e.Dur})
		} else if e.Name == "h1's up link" {
			use = append(use, event{Ts: e.Ts, Args: e.Args})
		}
	}
	share := func(ts, percent float64) event { return event{Ts: ts, Args: map[string]any{"use": percent}} }
	want := []event{
		{Name: "b", Dur: 10e6}, {Name: "fetching", Dur: 7e6}, {Name: "computing", Ts: 7e6, Dur: 3e6},
		{Name: "large from h1 to h3", Dur: 7e6},
		share(0, 100), share(2e6, 80), share(7e6, 0),
	}
	if diff := cmp.Diff(want, append(slices, use...)); diff != "" {
		t.Error(diff)
	}
}

// Perfetto drops a slice that overlaps another on its thread without lying inside it.
func TestSlicesOnAThreadNeverCross(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := watchtest.Random(t)
		threads, counts := map[int][]event{}, map[string]int{}
		for _, e := range events(t, w) {
			counts[e.Cat]++
			if e.Ph != "X" {
				continue
			}
			for _, before := range threads[e.Tid] {
				disjoint := before.Ts+before.Dur <= e.Ts || e.Ts+e.Dur <= before.Ts
				nested := e.Cat == "phase" && before.Cat == "attempt" && before.Ts <= e.Ts &&
					e.Ts+e.Dur <= before.Ts+before.Dur
				if before.Pid != e.Pid || !disjoint && !nested {
					t.Fatalf("%+v crosses %+v", e, before)
				}
			}
			threads[e.Tid] = append(threads[e.Tid], e)
		}
		if counts["attempt"] != len(w.Trace.Attempts) || counts["transfer"] != len(w.Trace.Transfers) {
			t.Fatalf("got %v", counts)
		}
	})
}

func TestAnExportCanBeCancelled(t *testing.T) {
	w, stop := watchtest.Text(t, watchtest.Shared, ""), errors.New("stop")
	for _, kind := range []report.Export{report.AttemptsCSV, report.TransfersCSV, report.PerfettoJSON} {
		if err := w.Export(&bytes.Buffer{}, kind,
			algo.Options{Progress: func(progress.Step) error { return stop }}); !errors.Is(err, stop) {
			t.Errorf("%s: got %v", kind, err)
		}
	}
}
