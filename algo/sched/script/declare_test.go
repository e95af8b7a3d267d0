package script_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"localitylab/algo"
	"localitylab/algo/metric"
	"localitylab/algo/param"
	"localitylab/algo/present/figures"
	"localitylab/algo/report"
)

const declaring = `
count = parameter(-3, max=9)
share = parameter(0.5, "A share", "Some help.", min=0, max=1)
eager = parameter(True)
rule = parameter("near", choices=["near", "far"])
node_wait = parameter(1.5, unit="seconds", max="1min")
size = parameter("2kB", unit="bytes")
print(count, share, eager, rule, node_wait, size)
` + workqueue

func TestParametersAreOptions(t *testing.T) {
	for want, options := range map[string]param.Settings{
		"-3 0.5 True near 1.5 2000": nil,
		"-7 0.25 False far 0.2 1024": {
			"COUNT": "-7", "share": "25%", "eager": "no", "rule": "Far", "nodeWait": "200ms", "size": "1KiB",
		},
	} {
		o := scripted(declaring)
		o.Options = options
		runs, err := algo.Compare(prepared(t, twoSites), []string{"script", "workqueue"}, o)
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Concat(runs[0].Printed, runs[1].Printed); !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for key, want := range map[string]string{"count": "use at most 9", "cuont": `did you mean "count"`} {
		o := scripted(declaring)
		o.Options = param.Settings{key: "10"}
		if _, err := algo.Run(prepared(t, twoSites), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", key, err, want)
		}
	}
}

func TestDeclarationsAreReadWithoutRunning(t *testing.T) {
	specs, err := algo.ScriptOptions(algo.Script{Source: "fail('it ran')\nnode_wait = parameter(90, unit='seconds')"})
	if err != nil {
		t.Fatal(err)
	}
	want := []param.Spec{{Key: "node_wait", Label: "Node wait", Kind: param.Seconds, Default: param.Seconds.Spell(90)}}
	if diff := cmp.Diff(want, specs[1:]); diff != "" {
		t.Error(diff)
	}
}

func TestFaultsInDeclarationsHaveTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"x = parameter(1 + 2)":                          "1:5: a declaration is read without running",
		"x = parameter(*[1])":                           "cannot compute",
		"def f():\n  x = parameter(1)":                  "2:7: a parameter cannot be declared here",
		"x = [metric]":                                  "a metric cannot be declared here",
		"x = parameter()":                               "missing argument for default",
		"x = parameter('a')":                            "its choices or its unit",
		"x = parameter('a', choices=['b'])":             "unknown choice",
		"x = parameter(1, choices=[1, 2])":              "each choice must be a text",
		"x = parameter(1, min=2)":                       "use at least 2",
		"x = parameter(1, unit='secs')":                 "unknown unit",
		"x = parameter(True, max=1)":                    "only a number",
		"steps = parameter(1)":                          `"steps" is taken`,
		"a_b = parameter(1)\nAB = parameter(2)":         `2:6: the name "a_b" is taken`,
		"x = metric(unit='kg')":                         "unknown unit",
		"x = metric('" + strings.Repeat("a", 81) + "')": "80 characters",
	} {
		err := algo.CheckScript(algo.Script{Name: "mine.star", Source: source})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func TestAScriptMayUseTheNamesOfBuiltInsForItsOwn(t *testing.T) {
	result := ran(t, `
def parameter(x): return x + 1
wait = parameter(1 + 1)
def early(metric): return metric + len(heap)
heap = [1]
min_cost_matching = 5
print(wait, early(1), min_cost_matching)`+workqueue)
	if !slices.Equal(result.Printed, []string{"3 2 5"}) || len(result.Options) != 1 {
		t.Errorf("printed %q, with the options %v", result.Printed, result.Options)
	}
}

func TestAnotherScriptIgnoresTheParametersOfTheScenariosOwn(t *testing.T) {
	p := prepared(t, twoSites)
	p.Scenario.Scheduler = report.ScriptScheduler
	p.Scenario.Script = declaring
	p.Scenario.Options = param.Settings{"count": "2", "steps": "5000"}
	if err := algo.CheckScheduler(p.Scenario, algo.Options{}); err != nil {
		t.Error(err)
	}
	result, err := algo.Run(p, scripted(workqueue))
	if err != nil || result.OptionsText() != "steps=5000" {
		t.Errorf("got %v, %v", result, err)
	}
}

// counting also hears of the last of twoSites' three tasks, after which nothing is decided.
const counting = `
each = parameter(1)
points = metric("<b>50% of\n$x$", unit="seconds")
def notice(event, view):
  if event.kind == "attempt_ended":
    points.add(each)
    view.wake_at(view.now + 1)
` + workqueue

func TestAScriptsMetricIsShownAndExported(t *testing.T) {
	p := prepared(t, twoSites)
	runs, err := algo.Compare(p, []string{"script", "workqueue"}, scripted(counting))
	if err != nil {
		t.Fatal(err)
	}
	shown := metric.Shown(runs, metric.General)
	if got := shown[len(shown)-1].Description(); got != (report.Metric{
		Key: "script.points", Label: "<b>50% of $x$", Unit: report.UnitSeconds,
	}) {
		t.Errorf("shown as %v", got)
	}
	var csv strings.Builder
	if err := algo.ExportResults(&csv, p, runs); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(csv.String(), "\n")
	for i, want := range []string{",script.points,settings", ",3,Topology", ",,Topology"} {
		if !strings.Contains(lines[i], want) {
			t.Errorf("%s lacks %s", lines[i], want)
		}
	}
}

func TestAStudySweepsAParameterAndSumsUpAMetric(t *testing.T) {
	plan := report.StudyPlan{
		Seeds: 2, Metric: "script.points", Sweep: []report.Sweep{{Parameter: "each", Values: []string{"2", "5"}}},
		Schedulers: []report.Contender{{Scheduler: "workqueue"}, {Script: counting}},
	}
	base := prepared(t, twoSites).Scenario
	s, err := algo.NewStudy(plan, base)
	if err != nil {
		t.Fatal(err)
	}
	r, err := algo.RunStudy(s, algo.StudyOptions{Scripts: true})
	if err != nil {
		t.Fatal(err)
	}
	if r.Cells[0].Mean != nil || r.Cells[1].Mean.Mean != 6 || r.Cells[3].Mean.Mean != 15 {
		t.Errorf("got %+v", r.Cells)
	}
	if latex := figures.LaTeX(r); !strings.Contains(latex, `50\% of \$x\$`) || strings.Contains(latex, "50% of $x$") {
		t.Errorf("the label is not text in:\n%s", latex)
	}

	plan.Schedulers = append(plan.Schedulers, report.Contender{Label: "b", Script: "each = parameter(1, max=3)"})
	if _, err := algo.NewStudy(plan, base); err == nil || !strings.Contains(err.Error(), "for b") {
		t.Errorf("a value that one script refuses gave %v", err)
	}
}
