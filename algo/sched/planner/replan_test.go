package planner

import (
	"testing"

	"localitylab/algo/internal/simtest"
	"localitylab/algo/sim"
)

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

// The plan fetches for 10 s and computes for 10 s. The link fails at 1 s, and the way round takes 90 s. So at
// 50 s the task still waits, and cannot end before 60 s.
func TestATaskThatStillWaitsForItsInputCountsAsLate(t *testing.T) {
	m := simtest.Parse(t, `{"nodes": [{"id": "o", "kind": "site", "uplink": "none"},
			{"id": "s", "kind": "site", "uplink": "none"}, {"id": "h", "kind": "host", "parent": "s"}],
		"routers": [{"id": "r"}], "failures": [{"link": "l", "at": 1}],
		"links": [{"id": "l", "from": "o", "to": "s", "bandwidth": 10},
			{"id": "m", "from": "o", "to": "r", "bandwidth": 1}, {"id": "n", "from": "r", "to": "s", "bandwidth": 1}],
		"data": [{"id": "d", "size": 100, "at": ["o"]}], "tasks": [{"id": "t", "work": 10, "inputs": ["d"]}]}`)
	p, late := newFollower(usual, &planBook{}, nil), 0.0
	_, err := sim.Run(m, sim.DecideFunc(func(v *sim.View) {
		if v.Now() == 50 {
			p.pollProgress()
			late = p.deviation
		}
		p.Decide(v)
		if v.Now() < 50 {
			v.WakeAt(50)
		}
	}), sim.Config{})
	if err != nil || !simtest.Close(late, 60-20) {
		t.Errorf("it is %v s late, want 40 s (%v)", late, err)
	}
}
