package planner

import "localitylab/algo/sim"

// InTurns returns a planner that follows some schedulers one after another, whatever a trial would say, each from its
// time on. Nil stands for its own plans. The first time must be 0.
func InTurns(o Options, turns []func() sim.Scheduler, times []float64) sim.ReducePlacer {
	return &inTurns{chooser{Options: o}, turns, times}
}

type inTurns struct {
	chooser
	turns []func() sim.Scheduler
	times []float64
}

func (c *inTurns) Decide(v *sim.View) {
	c.review(v)
	if len(c.times) > 0 && v.Now() >= c.times[0] {
		next := Rival{Name: "next", New: c.turns[0]}
		if next.New == nil {
			next = c.follower("", c.Options)
		}
		c.follow(v, outcome{rival: next})
		c.turns, c.times = c.turns[1:], c.times[1:]
	}
	v.Delegate(c.leader.Scheduler, c.leader.restate)
}
