package planner

import "testing"

// The plan runs from 0 s to 1,000 s, and 800 s have passed. So 5% is 50 s of the whole, and 10 s of what is left.
func TestASmallSlipIsWorthANewPlanOnlyIfTasksMissTheirPace(t *testing.T) {
	for _, c := range []struct {
		slip       float64
		slow, want bool
	}{{5, true, false}, {20, true, true}, {20, false, false}, {60, false, true}} {
		p := planner{plannedEnd: 1000, deviation: c.slip, paces: paces{slow: c.slow}}
		if got := p.hasDeviated(800); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
