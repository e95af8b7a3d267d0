package sched

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// speculateAfter is the share of a job's maps that must be done before any is called slow, as in Hadoop.
const speculateAfter = 0.05

var straggler = &trace.Rule{
	Name:    "speculation",
	Because: "no task was waiting, and {task} was expected to end {score} later than an average new attempt would",
	Measure: "time to gain", Unit: trace.Seconds,
}

// speculator is Hadoop's speculative execution of maps. Like Hadoop's, it looks at intervals rather than at
// every event: each second, or each tenth of the mean time of a map if that is longer.
type speculator struct {
	copied   []bool // by task
	jobs     []mapTimes
	all      mapTimes
	nextLook float64
}

type mapTimes struct{ count, seconds float64 }

func (m mapTimes) mean() float64 { return m.seconds / m.count }

func (s *speculator) follow(v *sim.View, event sim.Event) {
	if s.copied == nil {
		tasks, _, jobs := v.Capacity()
		s.copied, s.jobs = make([]bool, tasks), make([]mapTimes, jobs)
	}
	if event.Kind == sim.AttemptEnded && event.Outcome == trace.Done && !v.Task(event.Task).Reduce {
		for _, times := range [...]*mapTimes{&s.jobs[event.Job], &s.all} {
			times.count, times.seconds = times.count+1, times.seconds+v.Now()-event.Start
		}
	}
}

func (s *speculator) decide(v *sim.View) {
	if v.WaitingCount() > 0 || v.RunningCount() == 0 || v.FreeHostCount() == 0 || s.all.count == 0 || v.Now() < s.nextLook {
		return
	}
	late, watching := s.stragglers(v)
	for i, slow := range late {
		host := nearestFreeHost(v, slow.Task)
		if host == model.None {
			continue
		}
		s.copied[slow.Task] = true
		v.Start(slow.Task, host, trace.Reason{Rule: straggler, Score: slow.Score, Rejected: late[i+1 : min(len(late), i+1+runnersUp)]})
	}
	if watching > 0 {
		// The last term keeps the wake-up after now even when a second is below the clock's precision.
		s.nextLook = v.Now() + max(1, s.all.mean()/10, v.Now()/1e4)
		v.WakeAt(s.nextLook)
	}
}

// stragglers returns the maps that a new attempt should overtake, worst first, and how many others may yet become so.
func (s *speculator) stragglers(v *sim.View) (late []trace.Candidate, watching int) {
	for t := range v.Running {
		id := v.Task(t).Job
		if job := v.Job(id); s.copied[t] || !v.CanCopy(t) || float64(job.MapsDone) < speculateAfter*float64(len(job.Maps)) {
			continue
		}
		watching++
		for a := range v.Attempts(t) {
			if gain := timeLeft(v, a) - s.jobs[id].mean(); gain > 1e-9*v.Now() {
				late = append(late, trace.Candidate{Task: t, Node: a.Host, Score: gain})
			}
		}
	}
	slices.SortStableFunc(late, func(a, b trace.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return late, watching
}

// timeLeft carries an attempt's pace so far forward.
func timeLeft(v *sim.View, a sim.Attempt) float64 {
	if done := v.Progress(a); done > 0 {
		return (v.Now() - a.Ready) * (1 - done) / done
	}
	return v.FetchTime(a) + v.Estimate(a.Task)/v.Topology().Nodes[a.Host].Speed
}

// nearestFreeHost returns the free host that is nearest to a task's input and does not run it, or None.
func nearestFreeHost(v *sim.View, t model.TaskID) model.NodeID {
	best, nearest := model.NodeID(model.None), model.NoInput+1
	for host := range v.FreeHosts {
		if near := v.Locality(t, host); near < nearest && !v.RunsOn(t, host) {
			if best, nearest = host, near; near == model.NodeLocal || near == model.NoInput {
				break
			}
		}
	}
	return best
}
