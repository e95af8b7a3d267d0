package sim

import (
	"errors"
	"math"

	"localitylab/algo/internal/random"
	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/trace"
)

// Guess stands in a trial for what a scheduler cannot see.
type Guess struct {
	Pace float64 // the share of their nominal speeds that all hosts give
	// WorkFromProgress takes the work of a task that computes to be what its progress implies, and not its estimate.
	WorkFromProgress bool
}

// Trial simulates a scheduler from the present on, on what the view shows, and returns when the tasks that have
// arrived would be done: +Inf if never, or if the hook or the scheduler gave up. Work is as estimated, nodes stay as
// they are, and no further job comes. A run's first trial must come before its first start or prefetch.
//
// Tasks, objects and nodes keep their numbers, and Rand starts afresh. So where nothing is hidden, a scheduler
// that then takes over the run does exactly what it did in its trial.
//
// It gets to the present by replaying the run, which takes time in proportion to [View.Past]. The hook is told only
// of the steps after that.
func (v *View) Trial(s Scheduler, guess Guess, hook progress.Hook) float64 {
	if v.e.journal == nil {
		if v.e.tally.attempts > 0 || len(v.e.unusedPrefetches) > 0 {
			v.refuse("the first trial must come before the first start or prefetch")
		}
		v.e.journal = []action{}
	}
	var stopped error // by the caller of Run, which ends more than the trial
	m := *v.e.Model
	r := &replay{original: v.e, actions: v.e.journal, guess: guess, next: s}
	e := newEngine(&m, r, Config{Progress: func(step progress.Step) error {
		stopped = v.e.hook.Report(step.Stage, int(step.Done), int(step.Total))
		if stopped != nil || !r.over {
			return stopped
		}
		return hook.Report(step.Stage, int(step.Done), int(step.Total))
	}})
	err := e.view.Try(e.run)
	if stopped != nil {
		v.Stop(stopped)
	}
	if err != nil || e.left > 0 || !r.over {
		return never
	}
	return e.now
}

// EndTrials frees the record of the run that trials replay, and stops it from growing.
func (v *View) EndTrials() { v.e.journal = nil }

// Past returns how many decisions and actions a trial has to replay.
func (v *View) Past() int { return v.e.decisions + len(v.e.journal) }

// action is what a scheduler did in one of its decisions. Only the fields that its kind needs are set.
type action struct {
	decision int
	at       float64
	kind     actionKind
	task     model.TaskID
	attempt  int32
	object   model.ObjectID
	from, to model.NodeID
}

type actionKind uint8

const (
	started actionKind = iota
	killed
	prefetched
	wakeAsked
	reducesStarted
)

func (e *engine) note(a action) {
	if e.journal != nil {
		a.decision = e.decisions
		e.journal = append(e.journal, a)
	}
}

// replay repeats the actions of a run up to its present, and then leaves the decisions to another scheduler.
type replay struct {
	original *engine
	actions  []action // yet to be repeated
	guess    Guess
	next     Scheduler
	over     bool
}

var errDiverged = errors.New("the replay differs from the run")

func (*replay) PlacesReduces() {}

func (r *replay) Decide(v *View) {
	const rounding = 1e-9 // when a scheduler asks for a rate decides in which order the network sums
	e := v.e
	for ; len(r.actions) > 0 && r.actions[0].decision == e.decisions; r.actions = r.actions[1:] {
		v.repeat(&r.actions[0])
	}
	if e.decisions == r.original.decisions {
		if math.Abs(e.now-r.original.now) > rounding*e.now || e.tally.attempts != r.original.tally.attempts {
			v.Stop(errDiverged)
		}
		e.forgetEvents()
		e.forgetSpeeds(r.guess)
		e.data.Reseed(random.Stream(e.Seed, "trial").Uint64())
		e.steps, r.over = 0, true
	}
	if r.over {
		v.Delegate(r.next, nil)
	}
}

func (v *View) repeat(a *action) {
	switch a.kind {
	case started:
		v.Start(a.task, a.to, trace.Reason{})
	case killed:
		for attempt := range v.Attempts(a.task) {
			if attempt.Number == a.attempt {
				v.Kill(attempt)
				break
			}
		}
	case prefetched:
		v.Prefetch(a.object, a.from, a.to, trace.Reason{})
	case wakeAsked:
		v.WakeAt(a.at)
	case reducesStarted:
		v.e.startReadyReduces()
	}
}

// forgetEvents takes away all that is due after now. The tasks of later jobs keep their numbers, but never arrive, and
// nothing waits for them or is kept for them.
func (e *engine) forgetEvents() {
	e.timeline = nil
	if e.network != nil {
		e.network.changes, e.network.lastReturn = nil, 0
	}
	for id := 0; e.arrivals != nil && id < len(e.Jobs); id++ {
		e.arrivals.followers[id] = nil
		e.arrivals.dueAt.Remove(&e.arrivals.due, int32(id))
	}
	e.setTimer()
	for t := range model.TaskID(len(e.Tasks)) {
		if e.view.HasArrived(t) {
			continue
		}
		e.left--
		if e.depends != nil {
			e.countReader(t, -1)
		}
	}
}

// forgetSpeeds puts a guess in place of work and load. An attempt that computes keeps the share that it has done.
func (e *engine) forgetSpeeds(guess Guess) {
	if e.Load.Period == 0 && e.EstimateError == 0 && guess.Pace == 1 {
		return
	}
	done := make([]float64, len(e.attempts.items))
	for id, a := range e.attempts.items {
		if a.computing {
			done[id] = e.view.Progress(a.public())
		}
	}
	for t := range model.TaskID(len(e.tasks)) {
		e.tasks[t].work = e.view.estimate(t)
	}
	for id, a := range e.attempts.items {
		if guess.WorkFromProgress && done[id] > 0 {
			e.tasks[a.task].work = float64((e.now-a.ready)*e.Nodes[a.host].Speed) * guess.Pace / done[id]
		}
	}
	e.Load, e.EstimateError = model.Load{}, 0
	if guess.Pace != 1 {
		e.Load = model.Load{Period: math.MaxFloat64, Min: guess.Pace, Max: guess.Pace}
	}
	for id, a := range e.attempts.items {
		if a.computing {
			whole := e.tasks[a.task].work / float64(e.Nodes[a.host].Speed*guess.Pace)
			a.ready = max(0, e.now-float64(whole*done[id]))
			e.computing.Remove(a.id)
			e.computing.Add(a.id, e.now+float64(whole*(1-done[id])))
		}
	}
}
