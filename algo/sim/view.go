package sim

import (
	"math/rand/v2"

	"localitylab/algo/model"
)

// View is all that a scheduler may see and do. It shows the present only: nothing of jobs, failures or load
// to come, and work only as an estimate. Slices and the topology are the engine's own, and must not be changed.
//
// An illegal request stops the run with an error, so a scheduler needs no error handling of its own.
type View struct {
	e             *engine
	rng           *rand.Rand
	eventsRead    int            // how many of the engine's events Events has yielded
	arrivalRead   int            // of the next event, if it is an arrival, and those of its maps: how many were read
	round         []model.NodeID // scratch for offers
	drawable      []model.TaskID // every waiting task, and some that were; nil until RandomWaiting is called
	isDrawable    []bool         // by task: it is in drawable
	ranks, levels []float64      // by task; nil until they are asked for
}

// Now returns the time in seconds.
func (v *View) Now() float64 { return v.e.now }

// Topology returns the nodes, with their nominal speeds.
func (v *View) Topology() *model.Topology { return &v.e.Topology }

// Rand returns the scheduler's own stream of the scenario's seed.
func (v *View) Rand() *rand.Rand { return v.rng }

// Tracing reports whether reasons are kept. Work that only fills in a reason can be skipped when it is
// false, but the decisions must be the same.
func (v *View) Tracing() bool { return v.e.trace != nil }

// Capacity returns how long a table must be to be indexed by any task, object or job.
func (v *View) Capacity() (tasks, objects, jobs int) {
	return len(v.e.Tasks), len(v.e.Objects), len(v.e.Jobs)
}

// Up reports whether a node is working. A host that has yet to join, or has left, is not.
func (v *View) Up(n model.NodeID) bool { return v.e.takesTasks(n) }

// Task is what a scheduler may know of a task that has arrived.
type Task struct {
	Name     string
	Estimate float64 // of its work, in seconds at speed 1
	Inputs   []model.ObjectID
	Output   int64
	Job      model.JobID
	Host     model.NodeID  // the hand-made placement, or None
	Stage    model.StageID // or None
	Reduce   bool
}

// Task describes a task.
func (v *View) Task(t model.TaskID) Task {
	v.known(t)
	spec := &v.e.Tasks[t]
	return Task{spec.Name, v.estimate(t), spec.Inputs, spec.Output, spec.Job, spec.Host, spec.Stage, spec.Reduce}
}

// PinnedHost returns a task's hand-made placement, or None.
func (v *View) PinnedHost(t model.TaskID) model.NodeID {
	v.known(t)
	return v.e.Tasks[t].Host
}

// Inputs returns the objects that a task reads.
func (v *View) Inputs(t model.TaskID) []model.ObjectID {
	v.known(t)
	return v.e.inputs(t)
}

// Estimate returns a task's work in seconds at speed 1, off by as much as the scenario's estimate error.
func (v *View) Estimate(t model.TaskID) float64 {
	v.known(t)
	return v.estimate(t)
}

func (v *View) estimate(t model.TaskID) float64 {
	state, off := &v.e.tasks[t], v.e.EstimateError
	if off == 0 {
		return state.work
	}
	draw := v.e.estimates.At(uint64(t))
	if state.reduce { // their numbers follow all the maps', and so would tell of jobs to come
		draw = v.e.estimates.Row(v.e.Tasks[t].Name).At(0)
	}
	return float64(state.work * (1 - off + float64(2*off*draw)))
}

func (v *View) known(t model.TaskID) *task {
	tasks := v.e.tasks
	if uint(t) >= uint(len(tasks)) || tasks[t].status == notArrived {
		panic(unknownTask(t))
	}
	return &tasks[t]
}

// IsWaiting reports whether a task has arrived, has no attempt and could start.
func (v *View) IsWaiting(t model.TaskID) bool {
	return v.e.waiting.Has(t) || v.e.waitingReduces.Has(t) // unlike the tasks, these fit in the processor's cache
}

// IsDone reports whether a task has finished. One whose output is lost waits again.
func (v *View) IsDone(t model.TaskID) bool { return v.e.tasks[t].status == done }

// WaitingCount returns how many tasks wait, excluding reduces.
func (v *View) WaitingCount() int { return v.e.waiting.Len() }

// Blockings counts the times that a task has stopped waiting because it lost an input, of which no event tells.
func (v *View) Blockings() int { return v.e.blockings }

// Waiting yields the waiting tasks in listed order, excluding reduces.
func (v *View) Waiting(yield func(model.TaskID) bool) { v.e.waiting.All(yield) }

// NextWaiting returns the first waiting task that is not listed before from, or None.
func (v *View) NextWaiting(from model.TaskID) model.TaskID { return v.e.waiting.Next(from) }

// RandomWaiting draws one of the waiting tasks from Rand, or returns None.
func (v *View) RandomWaiting() model.TaskID {
	if v.WaitingCount() == 0 {
		return model.None
	}
	if v.drawable == nil {
		v.drawable = make([]model.TaskID, 0, v.WaitingCount())
		v.isDrawable = make([]bool, len(v.e.tasks))
		for t := range v.Waiting {
			v.makeDrawable(t)
		}
	}
	for {
		i, last := v.rng.IntN(len(v.drawable)), len(v.drawable)-1
		t := v.drawable[i]
		if v.IsWaiting(t) {
			return t
		}
		v.drawable[i] = v.drawable[last]
		v.drawable = v.drawable[:last]
		v.isDrawable[t] = false
	}
}

func (v *View) makeDrawable(t model.TaskID) {
	if v.drawable != nil && !v.isDrawable[t] {
		v.drawable = append(v.drawable, t)
		v.isDrawable[t] = true
	}
}

// RunningCount returns how many tasks have an attempt, excluding reduces.
func (v *View) RunningCount() int { return v.e.running.Len() }

// Running yields the tasks that have an attempt in listed order, excluding reduces.
func (v *View) Running(yield func(model.TaskID) bool) { v.e.running.All(yield) }

// NextRunning returns the first running task that is not listed before from, or None.
func (v *View) NextRunning(from model.TaskID) model.TaskID { return v.e.running.Next(from) }

// Copies returns how many attempts at a task are running.
func (v *View) Copies(t model.TaskID) int { return int(v.e.tasks[t].copies) }

// CanCopy reports whether a running task may be started again: it is no reduce, and its inputs are available.
func (v *View) CanCopy(t model.TaskID) bool { return v.e.running.Has(t) && !v.e.tasks[t].unready }

// RunsOn reports whether a host has an attempt at a task.
func (v *View) RunsOn(t model.TaskID, host model.NodeID) bool {
	slots := v.e.nodes[host].slots
	if state := &v.e.tasks[t]; int(state.copies) <= len(slots) { // the shorter list
		id := state.newest
		for id != model.None && v.e.attempts.items[id].host != host {
			id = v.e.attempts.items[id].older
		}
		return id != model.None
	}
	for _, s := range slots {
		if s.attempt != nil && s.attempt.task == t {
			return true
		}
	}
	return false
}

// Job is what a scheduler may know of a job that has arrived.
type Job struct {
	Name          string
	Arrival       float64
	Weight        float64 // its share of the slots under fair sharing
	Maps, Reduces []model.TaskID
	// These count tasks, not attempts.
	MapsWaiting, MapsRunning, MapsDone          int
	ReducesWaiting, ReducesRunning, ReducesDone int
}

// Job describes a job.
func (v *View) Job(id model.JobID) Job {
	j, spec := v.job(id), &v.e.Jobs[id]
	return Job{
		spec.Name, v.e.arrivalOf(id), spec.Weight, spec.Maps, spec.Reduces,
		int(j.maps[waiting]), int(j.maps[running]), int(j.maps[done]),
		int(j.reduces[waiting]), int(j.reduces[running]), int(j.reduces[done]),
	}
}

// NextReduce returns a job's first waiting reduce, or None. None may start while one of the job's maps
// waits for a slot or for data.
func (v *View) NextReduce(id model.JobID) model.TaskID {
	if j := v.job(id); j.reduces[waiting] == 0 || j.maps[waiting]+j.maps[blocked] > 0 {
		return model.None
	}
	return v.e.waitingReduces.Next(v.e.Jobs[id].Reduces[0])
}

func (v *View) job(id model.JobID) *job {
	if id < 0 || int(id) >= len(v.e.jobs) || !v.e.jobs[id].arrived {
		v.refuse("there is no job number %d, or it has not arrived", id)
	}
	return &v.e.jobs[id]
}
