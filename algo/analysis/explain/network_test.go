package explain_test

import (
	"strings"
	"testing"

	"localitylab/algo/internal/watchtest"
	"localitylab/public/examples"
)

// The read has the direct link for 4 s, no path for 16 s, and then the way round, whose narrowest link is east.
const detour = `{"scheduler": "fixed",
	"nodes": [{"id": "a", "kind": "host", "uplink": "none"}, {"id": "b", "kind": "host", "uplink": "none"}],
	"routers": [{"id": "r"}],
	"links": [{"id": "direct", "from": "a", "to": "b", "bandwidth": 10},
		{"id": "west", "from": "a", "to": "r", "bandwidth": 8, "sharing": "per-transfer"},
		{"id": "east", "from": "b", "to": "r", "bandwidth": 50, "back": 5}],
	"data": [{"id": "x", "size": 100, "at": ["a"]}], "tasks": [{"id": "t", "work": 1, "inputs": ["x"], "host": "b"}],
	"failures": [{"link": "direct", "at": 4}, {"node": "r", "at": 0, "until": 20}]}`

func TestWhyNamesTheLinkOfTheMoment(t *testing.T) {
	w := watchtest.Text(t, detour, "")
	for time, want := range map[float64]string{
		2:  "limited by the link direct towards b (10 B/s)",
		9:  "waited, as no route joined its ends",
		25: "limited by the link east towards b (5 B/s)",
	} {
		if got := w.Explain(transfer(0), time).Sentence; !strings.Contains(got, want) {
			t.Errorf("at %v: %s", time, got)
		}
	}
	for time, want := range map[float64]float64{2: 20, 9: 40, 26: 70} {
		if got := w.Carried(0, time); got != want {
			t.Errorf("by %v it has carried %v, want %v", time, got, want)
		}
	}
	if got := w.Why().Verdict.Sentence; !strings.Contains(got, "above all while no route led to it") {
		t.Error(got)
	}
	capped := watchtest.Text(t, strings.Replace(detour, `"bandwidth": 8`, `"bandwidth": 1`, 1), "")
	if got := capped.Why().Verdict.Sentence; !strings.Contains(got, "the link west towards r, which caps each transfer") {
		t.Error(got)
	}
}

// The path's only wait for data is on archive-near, while near-far is busy nearly throughout.
func TestTheVerdictLeadsToATransferOverItsLink(t *testing.T) {
	const link = "the link near-far towards far"
	w := watchtest.Run(t, examples.Must("one-more-link"), "sa")
	v := w.Why().Verdict
	first := v.Related[0]
	for _, text := range []string{v.Sentence, first.Label, w.Explain(first.Event, -1).Sentence} {
		if !strings.Contains(text, link) {
			t.Errorf("%q does not name %s", text, link)
		}
	}
}
