package sched

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// scanningFixed looks through all waiting tasks at every offer.
type scanningFixed struct{}

func (scanningFixed) PinsTasks() {}

func (scanningFixed) Decide(v *sim.View) {
	for host := range v.Offers() {
		for t := range v.Waiting {
			if v.PinnedHost(t) == host {
				v.Start(t, host, trace.Reason{Rule: pinned})
				break
			}
		}
	}
}

func TestFixedAgreesWithAScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		features := simtest.Recoverable
		features.Graph = rapid.Bool().Draw(t, "graph") // tasks then come out of listed order, as they do after a failure
		m := simtest.Build(t, simtest.Scenario(t, features))
		got, want := simtest.Record(t, m, &fixed{}), simtest.Record(t, m, scanningFixed{})
		if !reflect.DeepEqual(got.Trace.Attempts, want.Trace.Attempts) {
			t.Fatalf("attempts are\n%+v, but a scan gives\n%+v", got.Trace.Attempts, want.Trace.Attempts)
		}
	})
}
