package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/trace"
)

// Schedulers know nothing of what a host can reach. A task is stranded when all its attempts wait for a path that
// will never come. It keeps its slot, so that no other task is sent there, until the scheduler leaves a slot free on a
// host that can reach its data. If there is no such host, it is blocked as if its data were lost.

// Pinner is a Scheduler that starts each task on the host that it names. The engine moves none of its tasks.
type Pinner interface {
	PinsTasks()
}

// stranding is what is known of a task that has been stranded.
type stranding struct {
	hosts   []model.NodeID // those that reach its data; nil until that is found out
	moves   int
	blocked bool
	lacked  []model.ObjectID // if it is blocked
}

// mostMoves ends a run in which a task is stranded wherever it goes, as when its data is on both sides of a cut.
const mostMoves = 8

var hasRoute = &trace.Rule{
	Name:    "has-route",
	Because: "no route led from its data to the host where it had started, and {host} had a route and a free slot",
}

// mayStrand reports whether some transfer waits for a path that will never come.
func (e *engine) mayStrand() bool {
	return e.free.Len() > 0 && e.network.stalled > 0 && e.now >= e.network.lastReturn
}

func (e *engine) awaitsPath(a *attempt) bool {
	isStalled := func(t *transfer) bool { return t.phase == stalled }
	return slices.ContainsFunc(a.fetches[:a.pending], func(f fetch) bool {
		if f.transfer == model.None {
			return false
		}
		t := e.transfers.items[f.transfer]
		return isStalled(t) || t.phase == collecting && slices.ContainsFunc(t.gathering.parts, isStalled)
	})
}

// strandedTasks returns them in listed order.
func (e *engine) strandedTasks() (tasks []model.TaskID) {
	for _, a := range e.attempts.items {
		if !e.isRunning(a) || e.tasks[a.task].newest != a.id {
			continue
		}
		other := a.id
		for other != model.None && e.awaitsPath(e.attempts.items[other]) {
			other = e.attempts.items[other].older
		}
		if other == model.None {
			tasks = append(tasks, a.task)
		}
	}
	slices.Sort(tasks)
	return tasks
}

// strandingOf finds the hosts that are up and that reach all of a task's data, the nearest first.
func (e *engine) strandingOf(t model.TaskID) *stranding {
	s := e.network.stranded[t]
	if s == nil {
		s = &stranding{}
		e.network.stranded[t] = s
	}
	if s.hosts != nil {
		return s
	}
	s.hosts = []model.NodeID{}
	hosts := e.Hosts
	if _, pins := e.scheduler.(Pinner); pins && e.Tasks[t].Host != model.None {
		hosts = []model.NodeID{e.Tasks[t].Host}
	}
	for _, h := range hosts {
		e.step()
		if s.moves < mostMoves && e.takesTasks(h) && e.serves(h, t) {
			s.hosts = append(s.hosts, h)
		}
	}
	inputs := e.inputs(t)
	slices.SortStableFunc(s.hosts, func(a, b model.NodeID) int {
		return cmp.Compare(e.locality(inputs, a), e.locality(inputs, b))
	})
	return s
}

func (e *engine) serves(host model.NodeID, t model.TaskID) bool {
	if slices.ContainsFunc(e.inputs(t), func(o model.ObjectID) bool { return !e.reaches(o, host) }) {
		return false
	}
	cutOff := func(s source) bool { return e.up(s.host) && !e.joined(s.host, host) }
	return !slices.ContainsFunc(e.depends.graph.Sources(t), func(id model.StageID) bool {
		return slices.ContainsFunc(e.stages[id].sources, cutOff)
	})
}

// canRestart reports whether a running task could begin again.
func (e *engine) canRestart(t model.TaskID) bool {
	state := &e.tasks[t]
	return !state.unready && (!state.reduce || e.jobs[state.job].maps[waiting] == 0)
}

// moveStranded gives the slots that the scheduler has left free to stranded tasks.
func (e *engine) moveStranded() {
	for _, t := range e.strandedTasks() {
		if e.free.Len() == 0 {
			return
		}
		if e.tasks[t].status != running || !e.canRestart(t) {
			continue
		}
		s := e.strandingOf(t)
		if i := slices.IndexFunc(s.hosts, e.free.Has); i >= 0 {
			e.move(t, s.hosts[i])
		}
	}
}

// move fails a task's attempts and starts it on a host, which must then have a free slot.
func (e *engine) move(t model.TaskID, host model.NodeID) {
	s := e.network.stranded[t]
	s.moves++
	s.hosts = nil
	e.failAttempts(t)
	if e.tasks[t].status == waiting && e.canRestart(t) {
		e.startAttempt(t, host, &trace.Reason{Rule: hasRoute})
	}
}

func (e *engine) failAttempts(t model.TaskID) {
	e.endAttempts(t, trace.Failed)
}

// resolveStranded is called when nothing is under way, so that every attempt waits for something. It reports whether it
// changed anything.
func (e *engine) resolveStranded() bool {
	if e.left == 0 || e.now < e.network.lastReturn {
		return false
	}
	for _, s := range e.network.stranded {
		s.hosts = nil // there may be new copies
	}
	changed := e.releaseReachable()
	if e.network.stalled == 0 {
		return changed
	}
	changed = e.dropStalledPrefetches() || changed
	if e.turnToNewCopies() {
		return true
	}
	for _, t := range e.strandedTasks() {
		s := e.strandingOf(t)
		switch {
		case e.tasks[t].status != running:
		case len(s.hosts) == 0:
			e.block(t, s)
			changed = true
		case e.canRestart(t):
			e.move(t, e.makeRoom(s.hosts))
			return true
		}
	}
	return changed
}

// dropStalledPrefetches fails those that no attempt waits for, so that their scheduler does not wait for them either.
func (e *engine) dropStalledPrefetches() (dropped bool) {
	for _, t := range e.activeTransfers() {
		if t.phase != over && t.kept && !t.purpose.ByPolicy() && len(t.waiters) == 0 {
			e.endTransfer(t, trace.Failed)
			dropped = true
		}
	}
	e.mustDecide = e.mustDecide || dropped
	return dropped
}

// turnToNewCopies starts again the transfers of attempts that wait for a path although a copy has since come within
// reach, and reports whether there were any.
func (e *engine) turnToNewCopies() bool {
	found := slices.ContainsFunc(e.transfers.items, func(t *transfer) bool {
		whole := cmp.Or(t.partOf, t)
		// An attempt chooses the source of a staging for its host, and so alike again if only its site is in reach.
		gains := func(a *attempt) bool { return whole.to == a.host || e.reaches(t.object, a.host) }
		return t.phase == stalled && slices.ContainsFunc(whole.waiters, gains) && e.hasOtherSource(t)
	})
	if found {
		e.cutTransfers()
		e.resumeMarked()
	}
	return found
}

// makeRoom returns the first of the hosts with a free slot, or else frees one on the first.
func (e *engine) makeRoom(hosts []model.NodeID) model.NodeID {
	if i := slices.IndexFunc(hosts, e.free.Has); i >= 0 {
		return hosts[i]
	}
	e.endAttempt(e.nodes[hosts[0]].slots[0].attempt, trace.Killed)
	return hosts[0]
}

// releaseReachable frees the blocked tasks that some host can now serve, and reports whether there were any.
func (e *engine) releaseReachable() (released bool) {
	for _, t := range slices.Sorted(maps.Keys(e.network.stranded)) {
		if s := e.network.stranded[t]; s.blocked && len(e.strandingOf(t).hosts) > 0 {
			s.blocked, released = false, true
			s.moves++
			e.changeUnmet([]model.TaskID{t}, -1)
		}
	}
	return released
}

// block takes a task out of the run, and notes which inputs its newest attempt could not reach.
func (e *engine) block(t model.TaskID, s *stranding) {
	host := e.attempts.items[e.tasks[t].newest].host
	s.blocked = true
	s.lacked = slices.DeleteFunc(slices.Clone(e.inputs(t)), func(o model.ObjectID) bool { return e.reaches(o, host) })
	e.changeUnmet([]model.TaskID{t}, +1)
	e.failAttempts(t)
}

// explainStranded adds the blocked tasks' data to what is lost, and returns a sentence, if there are such tasks.
func (e *engine) explainStranded(m *report.Metrics, named []bool) (causes []string) {
	if e.network == nil {
		return nil
	}
	var tasks, data []string
	for _, t := range slices.Sorted(maps.Keys(e.network.stranded)) {
		if s := e.network.stranded[t]; s.blocked && e.tasks[t].status != done {
			tasks = append(tasks, e.Tasks[t].Name)
			for _, o := range s.lacked {
				if !named[o] {
					named[o] = true
					data = append(data, e.Objects[o].Name)
				}
			}
		}
	}
	m.LostData = append(m.LostData, data...)
	switch {
	case len(data) > 0:
		return []string{fmt.Sprintf("No route leads from %s to a host that could run %s.", some(data), some(tasks))}
	case len(tasks) > 0:
		return []string{fmt.Sprintf("No host has a route to all the output that %s must fetch.", some(tasks))}
	}
	return nil
}
