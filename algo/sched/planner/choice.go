package planner

import (
	"fmt"
	"math"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

// New returns a planner for one run.
func New(o Options) sim.ReducePlacer {
	return &chooser{Options: o, reports: float64(trialReports * o.Effort)}
}

// chooser follows what ended soonest in the last round of trials: the planner's own plans, or a rival.
type chooser struct {
	Options
	leader  *leader     // nil before the first decision
	history []sim.Event // the arrivals and the finished tasks, for a scheduler that takes over
	arrived int         // tasks, since the leader was chosen
	reports float64     // left for trials
	paces   paces
	settled bool // there will be no more trials, and it follows its own plans
}

// leader is the scheduler that is being followed.
type leader struct {
	sim.Scheduler
	outcome
	began, planned float64 // when the trials were made, and when the planner's own ended
	covered        int     // the tasks of the trials
	departed       bool    // a task has missed the end that it had in the trial
	misled         bool    // since the trial, a first attempt has been seen off its pace
	hold           hold
	restated       map[*trace.Rule]*trace.Rule // by the rival's rule
}

func (l *leader) isOwn() bool { return l.rival.Name == "" }

func (*chooser) PlacesReduces() {}

func (c *chooser) Decide(v *sim.View) {
	if !c.settled && c.review(v) {
		c.choose(v)
	}
	if c.leader.isOwn() {
		c.leader.Decide(v)
	} else {
		v.Delegate(c.leader.Scheduler, c.leader.restate)
	}
}

func isFinish(event sim.Event) bool {
	return event.Kind == sim.AttemptEnded && event.Outcome == trace.Done
}

// The run has left a trial once both of these are passed. They are shares of the trial's length.
const (
	trialDeviation = 0.02 // by how much a task missed its end
	retrialAfter   = 0.25 // the time gone, so that rounds do not follow each other at once
)

// review takes note of the pending events, and reports whether the last trials are out of date.
func (c *chooser) review(v *sim.View) (outdated bool) {
	l := c.leader
	for _, event := range v.Pending() {
		switch {
		case event.Kind == sim.JobArrived:
			c.history = append(c.history, event)
			c.arrived += len(v.Job(event.Job).Maps) + len(v.Job(event.Job).Reduces)
			outdated = true
		case event.Kind == sim.NodeDown, event.Kind == sim.NodeUp:
			outdated = true
		case isFinish(event):
			c.history = append(c.history, event)
			ran, seen := l.ran[event.Task]
			l.departed = l.departed || seen && math.Abs(v.Now()-ran.End) > trialDeviation*(l.end-l.began)
		}
	}
	if t := v.NextRunning(0); t != model.None && !c.paces.uneven() {
		c.paces.observe(v, t)
		l.misled = c.paces.uneven()
	}
	if outdated || l == nil {
		return true
	}
	length := l.end - l.began
	return (l.misled || l.departed && v.Now()-l.began > retrialAfter*length) && !l.hold.lasts(v, &c.paces, length)
}

// leastGain is how many times as long as a rival the planner's own plan must take to be given up. Within that,
// the plan is the safer choice, since it adapts to what the trial could not see.
const leastGain = 1.02

// choose holds a round of trials, if it can pay for one, and follows the winner.
func (c *chooser) choose(v *sim.View) {
	if c.reports < 1 || len(c.Rivals) == 0 {
		c.settle(v)
		return
	}
	c.paces.observeAll(v)
	t := newTrials(v, c.history, c.paces.guess(), c.reports, c.leader == nil)
	rivals := c.candidates(v.Topology())
	if !t.affordable(len(rivals)) {
		c.reports = 0
		c.settle(v)
		return
	}
	loan := 0.0
	if t.first && t.suitsCostlyRivals() {
		loan = float64(firstReports * c.Effort)
	}
	t.reports += loan
	best := t.run(c.follower("", c.Options), unlimited, 0)
	planned := best.end
	deadline := v.Now() + (planned-v.Now())/leastGain
	for i := 0; i < len(rivals) && planned < unlimited; i++ {
		if next := t.ofRival(rivals[i], deadline); next.end < deadline {
			best, deadline = next, next.end
		}
	}
	c.reports, c.arrived = t.reports-loan, 0
	c.follow(v, best)
	c.leader.planned, c.leader.covered = planned, len(t.tasks)
}

func (c *chooser) follow(v *sim.View, o outcome) {
	v.Recap(c.history)
	c.leader = &leader{Scheduler: o.rival.New(), outcome: o, began: v.Now(), restated: map[*trace.Rule]*trace.Rule{}}
}

// sureGain is the lead in a trial that seldom turns into a loss under load, wrong estimates or failures.
const sureGain = 1.1

// settle is for when there can be no more trials. It returns to the planner's own plans, unless a rival's lead was
// large and no more tasks have arrived since than its trial had.
func (c *chooser) settle(v *sim.View) {
	switch l := c.leader; {
	case l != nil && l.isOwn():
	case l != nil && c.arrived <= l.covered && l.planned-l.began >= sureGain*(l.end-l.began):
		return
	default:
		c.follow(v, outcome{rival: c.follower("", c.Options)})
	}
	c.history, c.settled = nil, true
	v.EndTrials()
}

// follower returns the planner's own plans as a candidate, which has no name if it has the user's options.
// They go on from what has been learnt so far.
func (c *chooser) follower(name string, o Options) Rival {
	book, known := &planBook{}, c.handOver()
	return Rival{Name: name, book: book, New: func() sim.Scheduler { return newFollower(o, book, known) }}
}

// leanEffort is the share of the effort that the plan without prefetch gets.
const leanEffort = 0.5

// candidates returns the rivals that may be followed. A copy that is sent ahead must be read from a disk once more, so
// where disks are limited, a plan without prefetch is one of them.
func (c *chooser) candidates(t *model.Topology) []Rival {
	if !c.Prefetch {
		return slices.DeleteFunc(slices.Clone(c.Rivals), func(r Rival) bool { return r.SendsAhead })
	}
	limited := func(host model.NodeID) bool { return t.Nodes[host].Disk != unlimited }
	if !slices.ContainsFunc(t.Hosts, limited) {
		return c.Rivals
	}
	lean := c.follower("no-prefetch", Options{Effort: float64(c.Effort * leanEffort)})
	return append([]Rival{lean}, c.Rivals...)
}

// restate adds to a rule of the rival that the planner followed it, and why.
func (l *leader) restate(rule *trace.Rule) *trace.Rule {
	if l.restated[rule] == nil {
		name := l.rival.Name
		longer := *rule
		longer.Name = name + "/" + rule.Name
		if l.rival.book != nil {
			name = "a plan without prefetch"
		}
		longer.Because += fmt.Sprintf(". The planner followed %s, which ended at %s in a trial on what it could see, "+
			"against %s for its own plan", name, units.FormatSeconds(l.end), units.FormatSeconds(l.planned))
		l.restated[rule] = &longer
	}
	return l.restated[rule]
}
