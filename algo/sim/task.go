package sim

import "localitylab/algo/model"

type status uint8

const (
	unborn  status = iota // its job has not arrived
	blocked               // an input is nowhere to be had
	waiting
	running
	done
)

type task struct {
	attempts *attempt // the running ones, newest first
	copies   int32    // how many those are
	missing  int32    // inputs that are nowhere to be had
	status   status
	inUrn    bool           // see View.RandomWaiting
	locality model.Locality // of the attempt that won
}

type job struct {
	arrived bool
	maps    [done + 1]int32 // by status
	reduces [done + 1]int32
	end     float64
	shuffle *shuffle // nil without reduces
}

func (e *engine) arrive(id model.JobID) {
	j, spec := &e.jobs[id], &e.Jobs[id]
	j.arrived, j.end = true, e.now
	j.maps[unborn], j.reduces[unborn] = int32(len(spec.Maps)), int32(len(spec.Reduces))
	if len(spec.Reduces) > 0 {
		j.shuffle = e.newShuffle(spec)
	}
	e.emit(Event{Kind: JobArrived, Job: id})
	for _, t := range spec.Maps {
		e.enqueue(t)
	}
	for _, t := range spec.Reduces {
		e.enqueue(t)
	}
}

// enqueue makes a task that has no attempt wait for a slot, or for its data.
func (e *engine) enqueue(t model.TaskID) {
	if e.tasks[t].missing > 0 {
		e.setStatus(t, blocked)
		return
	}
	e.setStatus(t, waiting)
	if spec := &e.Tasks[t]; !spec.Reduce {
		e.view.putInUrn(t)
		e.emit(Event{Kind: TaskWaiting, Task: t, Job: spec.Job})
	}
}

// setStatus keeps every count and set that follows from the tasks' statuses.
func (e *engine) setStatus(t model.TaskID, next status) {
	spec, was := &e.Tasks[t], e.tasks[t].status
	j := &e.jobs[spec.Job]
	e.tasks[t].status = next

	counts, queue := &j.maps, &e.waiting
	if spec.Reduce {
		counts, queue = &j.reduces, &e.waitingReduces
	}
	counts[was]--
	counts[next]++
	switch was {
	case waiting:
		queue.Remove(t)
	case running:
		e.running.Remove(t)
	case done:
		e.left++
	}
	switch {
	case next == waiting:
		queue.Add(t)
	case next == running && !spec.Reduce:
		e.running.Add(t)
	case next == done:
		e.left--
		j.end = e.now
	}

	if j.shuffle != nil {
		e.reducible.Put(spec.Job, j.reduces[waiting] > 0 && int(j.maps[done]) == len(e.Jobs[spec.Job].Maps))
		e.starved.Put(spec.Job, j.maps[waiting] > 0 && j.reduces[running] > 0)
	}
}

func (e *engine) anyWaiting() bool { return e.waiting.Len() > 0 || e.reducible.Len() > 0 }
