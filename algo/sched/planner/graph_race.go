package planner

import (
	"localitylab/algo/internal/pq"
	"localitylab/algo/model"
	"localitylab/algo/sched/planner/solver"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

const (
	// slowPace is how many times its nominal time a task must seem to need for a copy to be worth trying.
	slowPace = 1.1
	// movingShare is the most time that a copy's data may take to move, beside that of its computing. More holds up
	// the planned transfers by more than the copy gains.
	movingShare = 0.25

	// Under load every copy is a new chance of a fast host, and one that starts late has lost that chance.
	maxLoadedCopies = 6
	loadedMoving    = 0.5 // in place of movingShare
	loadedPolls     = 24  // in the time of a mean task; also until a first pace has been seen
	// freshShare is for how long a host's last pace is taken to hold, as a share of a copy's time.
	freshShare = 0.3
)

// sighting is the pace that a host was last seen to have.
type sighting struct{ pace, at float64 }

// race looks now and then for tasks that compute slowly, and starts copies of them on slots that the plan can spare.
func (p *graphPlanner) race() {
	now := p.v.Now()
	if p.v.FreeHostCount() == 0 || p.v.RunningCount() == 0 {
		return
	}
	if now >= p.nextPoll {
		p.paces.observeAll(p.v)
		length, polls := p.copySlowTasks(), float64(pollsPerRemainder)
		if p.paces.loaded() || p.paces.count == 0 {
			polls = loadedPolls
		}
		wait := max(length, now/pollResolution, solver.ShortestTime)
		p.nextPoll = now + min(wait, model.FarAway)/polls
	}
	if p.nextPoll > now {
		p.v.WakeAt(p.nextPoll)
	}
}

// copySlowTasks serves first the task that should end last. It returns the mean length of the running tasks.
func (p *graphPlanner) copySlowTasks() (meanLength float64) {
	var late pq.Heap
	for t := range p.v.Running {
		soonest, length, slow := p.outlook(t)
		meanLength += length / float64(p.v.RunningCount())
		if slow {
			p.lateAt.Set(&late, int32(t), -soonest)
		}
	}
	most := maxCopies
	if p.paces.loaded() {
		most = maxLoadedCopies
	}
	for len(late) > 0 {
		t := model.TaskID(p.lateAt.Pop(&late))
		soonest, _, slow := p.outlook(t)
		if slow && p.v.CanCopy(t) && p.v.Copies(t) < most && p.startCopy(t, soonest) {
			p.lateAt.Set(&late, int32(t), float64(p.v.Copies(t))) // behind those that have had no turn
		}
	}
	return meanLength
}

// outlook returns when a task's first attempt to end should do so, how long that takes in all, and whether it is slow.
// Under load, one that has yet to show its pace is taken to have the mean.
func (p *graphPlanner) outlook(t model.TaskID) (soonest, length float64, slow bool) {
	soonest = unlimited
	for a := range p.v.Attempts(t) {
		nominal := p.v.Estimate(t) / p.Nodes[a.Host].Speed
		pace := paceOf(p.v, a)
		switch {
		case pace > 0:
			p.seen[a.Host] = sighting{pace, p.v.Now()}
		case p.paces.loaded():
			pace = p.paces.guess().Pace
		default:
			pace = 1
		}
		if end := p.v.Now() + p.attemptTimeLeft(a, nominal/pace); end < soonest {
			soonest, length = end, end-a.Start
			slow = pace*slowPace < 1 || p.paces.misestimated()
		}
	}
	return soonest, length, slow
}

// attemptTimeLeft estimates how long an attempt has to go, from its own pace once it has one.
func (p *graphPlanner) attemptTimeLeft(a sim.Attempt, whole float64) float64 {
	if a.Ready == trace.Never {
		return p.v.FetchTime(a) + whole
	}
	done := p.v.Progress(a)
	if done > onTime {
		whole = (p.v.Now() - a.Ready) / done
	}
	return max(0, float64(whole*(1-done)))
}

// startCopy copies a task to the spare slot on which it could end soonest, if that is before it should end anyway.
// It reports whether it did.
func (p *graphPlanner) startCopy(t model.TaskID, late float64) bool {
	best, soonest := model.NodeID(model.None), late
	work, shuffling, tried := p.paces.work(p.v, t), p.timeToShuffle(t), 0
	moving := movingShare
	if p.paces.loaded() {
		moving = loadedMoving
	}
	for host := range p.v.FreeHosts {
		tried++
		if tried > maxIdleCandidates {
			break
		}
		computing := work / p.Nodes[host].Speed
		if seen := p.seen[host]; p.paces.loaded() && seen.pace > 0 && p.v.Now()-seen.at < freshShare*computing {
			computing /= seen.pace
		}
		fetching, sending := p.v.EstimateFetch(t, host)+shuffling, p.timeToSendOutputs(t, host)
		end := p.v.Now() + fetching + computing
		cheap := fetching+sending <= moving*computing
		if cheap && end+sending < late && end < soonest && !p.v.RunsOn(t, host) && p.canSpare(host, late) {
			best, soonest = host, end
		}
	}
	if best != model.None {
		p.v.Start(t, best, trace.Reason{Rule: slowCopied, Score: soonest})
	}
	return best != model.None
}

// timeToShuffle takes a copy to fetch for as long as the slowest of a task's attempts did. While one still fetches,
// that is unknown, and a copy would hold it up.
func (p *graphPlanner) timeToShuffle(t model.TaskID) (longest float64) {
	for a := range p.v.Attempts(t) {
		switch {
		case !p.tasks[t].Shuffles:
		case a.Ready == trace.Never:
			return unlimited
		default:
			longest = max(longest, a.Ready-a.Start)
		}
	}
	return longest
}

// timeToSendOutputs is about how long what a task makes would take to get from another host to its own, where the plan
// wants it.
func (p *graphPlanner) timeToSendOutputs(t model.TaskID, from model.NodeID) float64 {
	bytes := p.v.Task(t).Output
	for _, o := range p.v.Outputs(t) {
		bytes += p.v.Size(o)
	}
	return float64(bytes) / narrowest(p.Layout, from, p.tasks[t].Host)
}

// canSpare reports whether a host has more free slots than queued tasks that are planned to start before a time.
func (p *graphPlanner) canSpare(host model.NodeID, until float64) bool {
	spare := p.v.FreeSlots(host)
	for _, t := range p.hosts[host].tasks {
		if spare == 0 || p.tasks[t].queued && p.tasks[t].Start >= until {
			break
		}
		if p.tasks[t].queued {
			spare--
		}
	}
	return spare > 0
}
