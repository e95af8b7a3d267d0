package main

import (
	"strings"
	"testing"

	"localitylab/algo/report"
)

const handExample = " ../../public/examples/by-hand.json"

func TestWhyExplainsATaskAndItsRead(t *testing.T) {
	why := decoded[report.Why](t, printed(t, "", "why --json --task m3"+handExample))
	if len(why.Explanations) != 2 || why.Explanations[0].Title != "m3 on h3" ||
		!strings.Contains(why.Explanations[1].Sentence, "20 MB/s") {
		t.Errorf("got %+v", why.Explanations)
	}
	if text := printed(t, "", "why"+handExample); !strings.Contains(text, why.Explanations[0].Sentence) ||
		!strings.Contains(text, why.Verdict.Sentence) {
		t.Errorf("the readable form differs:\n%s", text)
	}
}

func TestEveryExportNamesItsSettingsAndSeed(t *testing.T) {
	const run = " ../../public/examples/rack-loss.json -s delay --seed 5 --set hosts.slots=3"
	for _, kind := range exportKinds {
		got := printed(t, "", "export "+kind+run)
		for _, want := range []string{"A rack is lost", "Seed 5.", "nodeWait=4.5s", "hosts.slots=3."} {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q", kind, want)
			}
		}
	}
}

func TestExportWritesEachKind(t *testing.T) {
	for kind, want := range map[string]string{
		"results -s hadoop,workqueue": "\nworkqueue,,1,true,15,",
		"attempts":                    "\nm3,,h3,0,0,5,15,done,remote,",
		"transfers":                   "\nb3,h1,h3,0,5,",
		"perfetto":                    `"traceEvents"`,
		"gantt --print":               `width="336"`,
	} {
		if got := printed(t, "", "export "+kind+handExample); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", kind, want, got)
		}
	}
}

func TestWhyAndExportRefuseWhatTheyCannotAnswer(t *testing.T) {
	for line, want := range map[string]string{
		"why --task m33":           `"m3"`,
		"why --data nothing":       "there is no object",
		"export":                   "results, attempts",
		"export gantt -s sa,delay": "one scheduler",
	} {
		if got := typed(t, "", line+handExample); got.status != 2 || got.stdout != "" ||
			!strings.Contains(got.stderr, want) {
			t.Errorf("%s gave %+v", line, got)
		}
	}
}
