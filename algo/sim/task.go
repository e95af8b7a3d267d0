package sim

import "localitylab/algo/model"

type status uint8

const (
	notArrived status = iota // its job has not arrived
	blocked                  // it is not ready
	waiting
	running
	done
)

// task repeats what the engine needs of the model's task, so that starting one touches one line of the
// processor's cache. That is most of the cost of a start in a large run.
type task struct {
	work     float64
	newest   int32 // of its running attempts, in the pool; None if it has none
	copies   int32 // how many are running
	job      model.JobID
	only     [1]model.ObjectID // its input if it has just one, else None
	status   status
	locality model.Locality // of the attempt that won
	reduce   bool
	shuffles bool // it fetches a share of other stages' output
	unready  bool // it lacks an input, or a task or a stage that it waits for
	finished bool // it has been done, though it may be running again
}

func newTasks(m *model.Model) []task {
	tasks := make([]task, len(m.Tasks))
	for i := range tasks {
		t, spec := &tasks[i], &m.Tasks[i]
		t.work, t.job, t.reduce = spec.Work, spec.Job, spec.Reduce
		t.newest, t.only[0] = model.None, model.None
		if len(spec.Inputs) == 1 {
			t.only[0] = spec.Inputs[0]
		}
	}
	for _, s := range m.Stages {
		for i := 0; len(s.From) > 0 && i < len(s.Tasks); i++ {
			tasks[s.Tasks[i]].shuffles = true
		}
	}
	return tasks
}

func (e *engine) inputs(t model.TaskID) []model.ObjectID {
	if state := &e.tasks[t]; state.only[0] != model.None {
		return state.only[:]
	}
	return e.Tasks[t].Inputs
}

type job struct {
	arrived  bool
	maps     [done + 1]int32 // by status
	reduces  [done + 1]int32
	end      float64
	fetching []*attempt // its attempts that fetch a shuffle, oldest first
}

func (e *engine) arrive(id model.JobID) {
	j, spec := &e.jobs[id], &e.Jobs[id]
	j.arrived, j.end = true, e.now
	j.maps[notArrived], j.reduces[notArrived] = int32(len(spec.Maps)), int32(len(spec.Reduces))
	e.emit(Event{Kind: JobArrived, Job: id})
	for _, t := range spec.Maps {
		e.wait(t) // View.Events derives their events from the job's
	}
	for _, t := range spec.Reduces {
		e.wait(t)
	}
}

// wait makes a task that has no attempt wait for a slot, or for its data. It reports whether a scheduler
// should hear of it.
func (e *engine) wait(t model.TaskID) bool {
	state := &e.tasks[t]
	if e.outages != nil && (state.unready || state.shuffles) {
		e.depends.lacking.Add(t)
	}
	if state.unready {
		if state.status == done {
			e.events = append(e.events, Event{Kind: TaskUndone, Task: t, Job: state.job}) // it calls for no decision
		}
		if state.status == waiting {
			e.blockings++
		}
		e.setStatus(t, blocked)
		return false
	}
	e.setStatus(t, waiting)
	if !state.reduce {
		e.view.makeDrawable(t)
	}
	return !state.reduce
}

func (e *engine) enqueue(t model.TaskID) {
	if e.wait(t) {
		e.emit(Event{Kind: TaskWaiting, Task: t, Job: e.tasks[t].job})
	}
}

// setStatus keeps every count and set that follows from the tasks' statuses.
func (e *engine) setStatus(t model.TaskID, next status) {
	state := &e.tasks[t]
	j, was := &e.jobs[state.job], state.status
	state.status = next

	counts, queue := &j.maps, &e.waiting
	if state.reduce {
		counts, queue = &j.reduces, &e.waitingReduces
	}
	counts[was]--
	counts[next]++
	switch was {
	case waiting:
		queue.Remove(t)
	case running:
		e.running.Remove(t)
	}
	switch {
	case next == waiting:
		queue.Add(t)
	case next == running && !state.reduce:
		e.running.Add(t)
	case next == done && !state.finished:
		state.finished = true
		e.left--
		j.end = e.now
		e.countOpen(state.job, -1)
	}

	if e.stages == nil {
		return
	}
	if state.shuffles {
		e.stages[e.Tasks[t].Stage].unstarted += next.unstarted() - was.unstarted()
	}
	e.reviewJob(state.job)
}

// unstarted is 1 for a task that has arrived and has neither an attempt nor a result, and else 0.
func (s status) unstarted() int {
	if s == waiting || s == blocked {
		return 1
	}
	return 0
}

// reviewJob keeps the sets of jobs that follow from its counts.
func (e *engine) reviewJob(id model.JobID) {
	j := &e.jobs[id]
	e.reducible.Put(id, j.reduces[waiting] > 0 && int(j.maps[done]) == len(e.Jobs[id].Maps))
	e.starved.Put(id, j.maps[waiting] > 0 && len(j.fetching) > 0)
}

func (e *engine) anyWaiting() bool { return e.waiting.Len() > 0 || e.reducible.Len() > 0 }
