package planner

import (
	"errors"

	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/sched/planner/solver"
	"localitylab/algo/sim"
)

// Rival is another scheduler, which the planner follows if that ends sooner in a trial.
type Rival struct {
	Name       string
	New        func() sim.Scheduler
	SendsAhead bool // it prefetches
	Costly     bool // its time or memory grows with tasks × hosts

	book *planBook // if it is the planner itself
}

const (
	// trialReports pays for all trials of a run, at an effort of 1. Each report of progress stands for a count of steps
	// that takes a millisecond or a few.
	trialReports = 250
	// firstReports is what the first round may spend beyond that if costly rivals take part. They come last, and with
	// 1,500 tasks they need several hundred.
	firstReports  = 750
	maxTrialTasks = 20_000    // beyond this the reports would last for hardly any rival
	maxTrialPairs = 2_000_000 // of a task or a read and a host, for a costly rival: tens of megabytes

	// What else takes as long as a report.
	tasksPerReport    = 200  // in a trial of a typical rival
	replayedPerReport = 1024 // decisions and actions
	setUpPerReport    = 8192 // tasks and objects of a new engine
)

var errGivenUp = errors.New("the trial was given up")

// trials is one round of simulations of the rest of the tasks that have arrived.
type trials struct {
	v       *sim.View
	history []sim.Event
	guess   sim.Guess
	first   bool           // of the run
	tasks   []model.TaskID // that are not done
	pairs   float64        // of a task or a read and a host
	// These bound the speed of all slots that are up, and of one.
	speed, fastest float64
	toReplay       float64 // the reports that it takes to get to the present
	reports        float64 // left to spend
}

// outcome is how a rival did in its trial.
type outcome struct {
	rival Rival
	end   float64 // +Inf if it was given up
	ran   map[model.TaskID]solver.Assignment
}

func newTrials(v *sim.View, history []sim.Event, guess sim.Guess, reports float64, first bool) *trials {
	t := &trials{v: v, history: history, guess: guess, reports: reports, first: first}
	hosts := v.Topology().Hosts
	for _, event := range history {
		if event.Kind == sim.JobArrived {
			job := v.Job(event.Job)
			t.addTasks(job.Maps, len(hosts))
			t.addTasks(job.Reduces, len(hosts))
		}
	}
	for _, host := range hosts {
		if node := &v.Topology().Nodes[host]; v.Up(host) {
			speed := float64(node.Speed * guess.Pace)
			t.speed += float64(float64(node.Slots) * speed)
			t.fastest = max(t.fastest, speed)
		}
	}
	tasks, objects, _ := v.Capacity()
	t.toReplay = float64(float64(v.Past()+len(hosts))/replayedPerReport) + float64((tasks+objects)/setUpPerReport)
	return t
}

func (t *trials) addTasks(tasks []model.TaskID, hosts int) {
	for _, task := range tasks {
		if !t.v.IsDone(task) {
			t.tasks = append(t.tasks, task)
			t.pairs += float64(float64(1+len(t.v.Inputs(task))) * float64(hosts))
		}
	}
}

func (t *trials) suitsCostlyRivals() bool { return t.pairs <= maxTrialPairs }

// affordable reports whether to hold the round. The first is held even if the reports last for only some rivals.
func (t *trials) affordable(rivals int) bool {
	if t.first {
		return len(t.tasks) <= maxTrialTasks
	}
	return float64(float64(rivals)*(t.toReplay+float64(len(t.tasks))/tasksPerReport)) <= t.reports
}

// ofRival gives up on a rival once it cannot end by a deadline. A slow one leaves some reports for the others.
func (t *trials) ofRival(r Rival, deadline float64) outcome {
	const keptShare = 0.25
	if t.reports < 1 || r.Costly && !t.suitsCostlyRivals() || t.earliestEnd(t.v) >= deadline {
		return outcome{end: unlimited}
	}
	return t.run(r, deadline, float64(keptShare*t.reports))
}

// run makes one trial, which ends early if it would leave fewer reports than are to be kept. The first plans cost
// none, since they have steps of their own, and the book, if there is one, spares the real run from making them again.
func (t *trials) run(r Rival, deadline, kept float64) outcome {
	hook := func(step progress.Step) error {
		if step.Stage != solver.Stage || !t.first {
			t.reports--
		}
		if t.reports < kept {
			return errGivenUp
		}
		return nil
	}
	if r.book != nil {
		r.book.keeping = true
		defer func() { r.book.keeping = false }()
	}
	w := &watchedRival{trials: t, rival: r.New(), deadline: deadline, ran: map[model.TaskID]solver.Assignment{}}
	if !t.first {
		t.reports -= t.toReplay
	}
	return outcome{r, t.v.Trial(w, t.guess, hook), w.ran}
}

// earliestEnd returns a time before which the tasks that have not started cannot all be done.
func (t *trials) earliestEnd(v *sim.View) float64 {
	work, longest := 0.0, 0.0
	for _, task := range t.tasks {
		if !v.IsDone(task) && v.Copies(task) == 0 {
			work += v.Estimate(task)
			longest = max(longest, v.Estimate(task))
		}
	}
	if work == 0 {
		return v.Now()
	}
	return v.Now() + max(work/t.speed, longest/t.fastest)
}

// watchedRival notes where and when a rival's tasks run, and stops its trial as soon as it cannot win.
type watchedRival struct {
	*trials
	rival     sim.Scheduler
	deadline  float64
	decisions int
	ran       map[model.TaskID]solver.Assignment
}

// looksPerTrial is about how often earliestEnd is worked out, each time for all tasks.
const looksPerTrial = 16

func (*watchedRival) PlacesReduces() {}

func (w *watchedRival) Decide(v *sim.View) {
	looks := w.decisions%(1+len(w.tasks)/looksPerTrial) == 0
	if v.Now() >= w.deadline || looks && w.deadline < unlimited && w.earliestEnd(v) >= w.deadline {
		v.Stop(errGivenUp)
	}
	for _, event := range v.Pending() {
		if isFinish(event) && w.decisions > 0 {
			w.note(event.Task, event.Node, event.Start, v.Now())
		}
	}
	if w.decisions == 0 {
		v.Recap(w.history)
	}
	w.decisions++
	v.Delegate(w.rival, nil) // a trial has no trace
	if left := len(w.tasks) - len(w.ran); left > 0 && left <= v.RunningCount() {
		for t := range v.Running { // no decision follows the end of the last
			for a := range v.Attempts(t) {
				w.note(t, a.Host, a.Start, v.Now())
			}
		}
	}
}

func (w *watchedRival) note(t model.TaskID, host model.NodeID, start, end float64) {
	w.ran[t] = solver.Assignment{ID: t, Host: host, Priority: int32(len(w.ran)), Start: start, End: end}
}
