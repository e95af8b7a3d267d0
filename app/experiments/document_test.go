package experiments

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/app/autosave"
	"localitylab/app/store"
	"localitylab/app/undo"
	"localitylab/wasm/ops"
	"localitylab/wasm/protocol"
)

// ask stands for a worker.
func ask[Request, Answer any](t *testing.T, op protocol.Op[Request, Answer], request Request) (answer Answer) {
	t.Helper()
	message, err := protocol.Encode(request)
	if err == nil {
		message, err = ops.Answer(&ops.Call{}, op.Name, message)
	}
	if err == nil {
		err = message.Decode(&answer, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// finished is a saved study of 2 schedulers, 2 values and 2 seeds, with its 8 runs.
func finished(t *testing.T) *document {
	const text = `{"name": "Small", "sweep": {"parameter": "workload.intensity", "values": [0.25, 1]}, "seeds": 2,
		"schedulers": ["sil", "rr"],
		"scenario": {"topology": "grid", "workload": {"generator": "random", "tasks": 12}}}`
	study := ask(t, protocol.OpenStudy, protocol.File{Blob: protocol.NewBlob([]byte(text))})
	d := newDocument(&autosave.Saver{}, newVersion(study, "first"))
	complete(t, d)
	return d
}

// complete makes the runs that are missing, and counts them.
func complete(t *testing.T, d *document) (count int) {
	d.save()
	series := d.present().series()
	for _, span := range missing(d.present().Study, ask(t, protocol.SumUpStudy, d.log()).Made) {
		for i, line := range ask(t, protocol.RunStudy, span) {
			d.addRuns(series[(span.From+i)%len(series)], line)
			count++
		}
	}
	return count
}

func result(t *testing.T, d *document) *report.StudyResult {
	t.Helper()
	summary := ask(t, protocol.SumUpStudy, d.log())
	if summary.Fault != nil {
		t.Fatal(summary.Fault.Err())
	}
	return summary.Result
}

func reopen(t *testing.T, id string, after time.Duration) *document {
	t.Helper()
	upgrade := func(old protocol.StudyVersion1) (protocol.StudyLog, error) {
		return ask(t, protocol.UpgradeStudy, old), nil
	}
	found, err := load(id, upgrade, time.Now().Add(after))
	if err != nil {
		t.Fatal(err)
	}
	return found.open(&autosave.Saver{})
}

func change(d *document, edit func(*report.StudyPlan)) {
	d.push(undo.Once("Edit"), d.present().edited(edit))
	d.save()
}

func TestAnEditKeepsTheRunsThatItDoesNotChange(t *testing.T) {
	type plan = report.StudyPlan
	for name, c := range map[string]struct {
		edit func(*plan)
		kept int
	}{
		"add": {func(p *plan) {
			p.Schedulers = slices.Insert(p.Schedulers, 1, report.Contender{Scheduler: "sa"})
		}, 8},
		"remove":   {func(p *plan) { p.Schedulers = p.Schedulers[1:] }, 4},
		"replace":  {func(p *plan) { p.Schedulers[0].Scheduler = "sa" }, 4},
		"relabel":  {func(p *plan) { p.Schedulers[1].Label, p.Baseline = "mine ", "mine " }, 8},
		"baseline": {func(p *plan) { p.Baseline, p.Metric = "gone", "gone" }, 8},
		"values":   {func(p *plan) { p.Sweep[0].Values = []string{"1", "2", "0.5"} }, 4},
		"seeds":    {func(p *plan) { p.Seeds = 3 }, 8},
		"set":      {func(p *plan) { p.Set = param.Settings{"hosts.slots": "2"} }, 0},
		"no sweep": {func(p *plan) { p.Sweep = nil }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			d := finished(t)
			before := result(t, d)
			change(d, c.edit)
			if r := result(t, reopen(t, d.file.ID(), 0)); r.Made != c.kept || complete(t, d) != r.Total-c.kept {
				t.Errorf("%d runs are kept, want %d, and only the others made", r.Made, c.kept)
			}
			fresh := newDocument(d.saver, d.present())
			complete(t, fresh)
			if !reflect.DeepEqual(result(t, d), result(t, fresh)) {
				t.Error("the result differs from that of new runs")
			}
			d.history.Undo()
			if !reflect.DeepEqual(result(t, d), before) {
				t.Error("Undo did not bring the result back")
			}
		})
	}
}

func TestOnlyTheSeedOfAScenarioCanChangeAndKeepRuns(t *testing.T) {
	d := finished(t)
	study := d.present().Study
	for kept, edit := range map[int]func(*scenario.Scenario){
		4: func(s *scenario.Scenario) { s.Seed++ },
		0: func(s *scenario.Scenario) { s.EstimateError = 0.5 },
	} {
		next := unscheduled(study.Document.Scenario)
		edit(next)
		d.push(
			undo.Once("Edit"),
			newVersion(protocol.Study{Plan: study.Plan, Document: study.Document.With(next)}, "first"),
		)
		if made := result(t, d).Made; made != kept {
			t.Errorf("%d runs are kept, want %d", made, kept)
		}
	}
}

func TestRunsOfTwoReleasesAreNotMixed(t *testing.T) {
	d := reopen(t, finished(t).file.ID(), 2*keepUnused)
	next := d.present()
	if next.release != "first" || result(t, d).Made != 8 {
		t.Fatalf("it opens with %d runs of release %q", result(t, d).Made, next.release)
	}
	next.release = "second"
	d.push(undo.Once("Run"), next)
	if made := complete(t, d); made != 8 {
		t.Errorf("the second release made %d runs, want all 8", made)
	}
}

func TestUnusedRunsAreRemovedOnceAStudyHasRested(t *testing.T) {
	d := finished(t)
	change(d, func(p *report.StudyPlan) { p.Schedulers = p.Schedulers[:1] })
	for _, c := range []struct {
		after  time.Duration
		pieces int
	}{{0, 8}, {2 * keepUnused, 4}} {
		made := result(t, reopen(t, d.file.ID(), c.after)).Made
		if pieces, _ := store.List(autosave.Studies.Log + d.file.ID()); len(pieces) != c.pieces || made != 4 {
			t.Errorf("after %v, %d runs are stored and %d shown, want %d and 4", c.after, len(pieces), made, c.pieces)
		}
	}
}

func TestRunsAreFoundByAReleaseThatNamesThemDifferently(t *testing.T) {
	first := finished(t).present()
	first.scenarioKey = "as another release writes it"
	d := newDocument(&autosave.Saver{}, first)
	complete(t, d)
	if made := result(t, reopen(t, d.file.ID(), 2*keepUnused)).Made; made != 8 {
		t.Errorf("%d runs were found, want 8", made)
	}
}

func TestTwoTabsEachKeepTheirStudyAndItsRuns(t *testing.T) {
	first := finished(t)
	second := reopen(t, first.file.ID(), 0)
	change(first, func(p *report.StudyPlan) { p.Seeds = 3 })
	complete(t, first)
	change(second, func(p *report.StudyPlan) { p.Schedulers = p.Schedulers[1:] })
	for d, want := range map[*document]int{first: 12, second: 4} {
		if r := result(t, reopen(t, d.file.ID(), 0)); r.Made != want || r.Total != want {
			t.Errorf("%d of %d runs, want all of %d", r.Made, r.Total, want)
		}
	}
}

// The records and the mean makespans in studies-1.json were written by version 1.
func TestStudiesOfVersion1OpenWithTheirRuns(t *testing.T) {
	var fixture struct {
		Records   map[string]map[string]string `json:"records"`
		Makespans map[string][]float64         `json:"makespans"`
	}
	text, _ := os.ReadFile("../e2e/testdata/studies-1.json")
	if err := json.Unmarshal(text, &fixture); err != nil || len(fixture.Makespans) != 2 {
		t.Fatal("the fixture cannot be read:", err)
	}
	putRecords(fixture.Records,
		strings.NewReplacer(`"label":"mine"`, `"label":"mine "`, `"seeds":2`, `"seeds":2,"baseline":"mine "`))
	for id, want := range fixture.Makespans {
		d := reopen(t, id, 0)
		change(d, func(p *report.StudyPlan) { p.Name = "Renamed" })
		for _, d := range []*document{d, reopen(t, id, 2*keepUnused)} {
			var means []float64
			for _, cell := range result(t, d).Cells {
				if cell.Mean != nil {
					means = append(means, cell.Mean.Mean)
				}
			}
			if !slices.Equal(means, want) || d.present().release != "0123456789ab" {
				t.Errorf("%s has the means %v of release %q, want %v", id, means, d.present().release, want)
			}
		}
	}

	putRecords(fixture.Records, strings.NewReplacer(`"scheduler":"sil"`, `"scheduler":"rr"`))
	if d := reopen(t, "grid", 0); result(t, d).Cells[0].Made != 0 {
		t.Error("a study that was edited after it ran shows the runs of sil as those of rr")
	}
}

func TestANewStudyTakesTheScriptAndOptionsOutOfItsScenario(t *testing.T) {
	own := &scenario.Scenario{Scheduler: "script", Options: param.Settings{"steps": "5000"}, Script: "source"}
	study := studyOf(protocol.NewDocument(own), []report.Contender{{Scheduler: "script"}, {Scheduler: "sa"}})
	want := []report.Contender{{Label: "mine", Scheduler: "script", Script: "source"}, {Scheduler: "sa"}}
	if !reflect.DeepEqual(study.Plan.Schedulers, want) || study.Document.Scenario.Options != nil {
		t.Errorf("got %v", study.Plan.Schedulers)
	}
}

func TestAnEditedScriptFindsItsScheduler(t *testing.T) {
	script := func(label, source string) report.Contender {
		return report.Contender{Label: label, Scheduler: report.ScriptScheduler, Script: source}
	}
	for _, c := range []struct{ before, after []report.Contender }{
		{
			[]report.Contender{script("a", "old"), script("b", "old")},
			[]report.Contender{script("a", "old"), script("b", "new")},
		},
		{[]report.Contender{script("c", "old")}, []report.Contender{script("c", "new")}},
		{[]report.Contender{script("c", "other")}, []report.Contender{script("c", "other"), script("mine", "new")}},
	} {
		plan := report.StudyPlan{Schedulers: c.before}
		scriptOrigin{Label: "b", Script: hashOf("old")}.put(&plan, "new")
		if !reflect.DeepEqual(plan.Schedulers, c.after) {
			t.Errorf("got %v, want %v", plan.Schedulers, c.after)
		}
	}
}
