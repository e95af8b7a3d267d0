package sim

import (
	"cmp"
	"fmt"
	"slices"

	"localitylab/algo/fault"
	"localitylab/algo/model"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

// Start begins a waiting task, or another copy of a running one, on a free slot.
func (v *View) Start(t model.TaskID, host model.NodeID, reason trace.Reason) {
	e := v.e
	state := v.known(t)
	spec := &e.Tasks[t]
	switch node := v.node(host); {
	case e.nodes[host].free == 0 && node.Kind != model.Host:
		v.refuse("%s cannot start on %s, which is not a host", spec.Name, node.Name)
	case !e.up(host):
		v.refuse("%s cannot start on %s, which is down", spec.Name, node.Name)
	case e.nodes[host].absent:
		v.refuse("%s cannot start on %s, which has yet to join or has left", spec.Name, node.Name)
	case e.nodes[host].free == 0:
		v.refuse("%s cannot start on %s, which has no free slot", spec.Name, node.Name)
	case state.status == done:
		v.refuse("%s is already done", spec.Name)
	case state.unready:
		v.refuse("%s cannot start, since an input is unavailable or a task that it waits for is not done", spec.Name)
	case state.reduce && state.status == running:
		v.refuse("%s is a reduce, and reduces are not copied", spec.Name)
	case state.reduce && v.NextReduce(spec.Job) == model.None:
		v.refuse("%s cannot start while maps of its job wait", spec.Name)
	}
	v.countDecision()
	e.note(action{kind: started, task: t, to: host})
	e.startAttempt(t, host, &reason)
}

// Kill ends an attempt. If it was the task's last, the task waits again.
func (v *View) Kill(a Attempt) {
	v.e.note(action{kind: killed, task: a.Task, attempt: a.Number})
	v.e.endAttempt(v.live(a), trace.Killed)
}

// Prefetch copies an object from a node that holds it to a site or a host, where it stays until evicted.
// From a node that has only a piece, it gathers that piece and the nearest others into a whole copy.
// It reports whether the object is now there or on its way, which it is not if there is no room or no route.
// If only other copies have a route, it comes from the nearest of those.
func (v *View) Prefetch(o model.ObjectID, from, to model.NodeID, reason trace.Reason) bool {
	e := v.e
	if o < 0 || int(o) >= len(e.Objects) {
		v.refuse("there is no object number %d", o)
	}
	switch name, source, target := e.Objects[o].Name, v.node(from), v.node(to); {
	case target.Kind == model.Rack:
		v.refuse("%s cannot be prefetched to %s, since a rack stores nothing", name, target.Name)
	case !e.up(to):
		v.refuse("%s cannot be prefetched to %s, which is down", name, target.Name)
	case !e.canSend(from, o):
		v.refuse("%s cannot be prefetched from %s, which has no copy to send", name, source.Name)
	}
	v.countDecision()
	e.note(action{kind: prefetched, object: o, from: from, to: to})
	return e.prefetch(o, from, to, stated(reason))
}

// canSend reports whether a node is up and has a whole copy of an object, or one of enough pieces.
func (e *engine) canSend(n model.NodeID, o model.ObjectID) bool {
	return e.up(n) && (e.hasCopy(o, n) || e.objects[o].gatherable && e.hasPiece(o, n))
}

func (e *engine) prefetch(o model.ObjectID, from, to model.NodeID, reason trace.Reason) bool {
	if r := e.replica(o, to); r != nil && r.incoming != nil {
		r.incoming.kept = true
		return true
	}
	if e.hasCopy(o, to) {
		return true
	}
	if e.view.CutOff(o, to) {
		return false
	}
	if !e.joined(from, to) {
		from, _ = e.nearest(o, to)
	}
	r := e.reserveFrom(from, o, to)
	if r == nil {
		return false
	}
	var kept *trace.Reason
	if e.trace != nil {
		kept = new(reason)
	}
	e.unusedPrefetches[copyAt{o, to}] = true
	e.fillReplica(r, from, trace.Prefetch, model.None, kept)
	return true
}

// WakeAt asks for Decide to be called at a time after now, whether or not anything happens then.
func (v *View) WakeAt(at float64) {
	e := v.e
	if !(at > e.now && at < never) {
		v.refuse("a wake-up must be at a time after now, which %v is not", at)
	}
	latestFirst := func(a, b float64) int { return cmp.Compare(b, a) }
	if i, known := slices.BinarySearchFunc(e.wakes, at, latestFirst); !known {
		v.countDecision()
		e.note(action{kind: wakeAsked, at: at})
		e.wakes = slices.Insert(e.wakes, i, at)
	}
}

// Group puts in the trace a list of tasks that the scheduler has set aside for a node.
func (v *View) Group(at model.NodeID, tasks []model.TaskID) {
	if t := v.e.trace; t != nil {
		t.Groups = append(t.Groups, trace.Group{At: at, Time: v.e.now, Tasks: slices.Clone(tasks)})
	}
}

// Report lets the caller of Run pause or stop it. Long deliberation must call it every few milliseconds.
func (v *View) Report(stage string, done, total int) {
	if err := v.e.hook.Report(stage, done, total); err != nil {
		v.Stop(err)
	}
}

// stop carries an error out of a scheduler, however deep it is, to the nearest Try.
type stop struct{ err error }

// These stop a run too, and Try words them. A check that calls nothing is inlined, and most requests begin with one.
type (
	unknownTask model.TaskID
	unknownNode model.NodeID
)

// Stop ends the run with an error. It does not return.
func (v *View) Stop(err error) { panic(stop{err}) }

// Try calls f and returns the error with which it would have stopped the run, so that a caller can add
// to it, as a script adds its line. The run cannot go on after one: pass it to Stop.
func (v *View) Try(f func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			err = cause.err
		case unknownTask:
			err = v.illegal("there is no task number %d, or it has not arrived", cause)
		case unknownNode:
			err = v.illegal("there is no node number %d", cause)
		default:
			panic(cause)
		}
	}()
	f()
	return nil
}

func (v *View) refuse(format string, args ...any) { v.Stop(v.illegal(format, args...)) }

func (v *View) illegal(format string, args ...any) error {
	return &fault.Error{
		Problem: fmt.Sprintf("illegal decision at %s: ", units.FormatSeconds(v.e.now)) + fmt.Sprintf(format, args...),
	}
}

func (v *View) node(n model.NodeID) *model.Node {
	nodes := v.e.Nodes
	if uint(n) >= uint(len(nodes)) {
		panic(unknownNode(n))
	}
	return &nodes[n]
}

// decisionBudget is far more than any scheduler needs for so many tasks, objects, failures and slots.
// It ends a run whose scheduler starts and kills, or wakes and does nothing, for ever.
func decisionBudget(items int) int {
	const base, perItem = 1_000_000, 200
	return base + perItem*items
}

func (v *View) countDecision() {
	v.e.step()
	v.e.budget--
	if v.e.budget < 0 {
		v.Stop(&fault.Error{
			Problem: "the scheduler passed the limit on starts, prefetches and wake-ups without finishing",
			Fix:     "check that it lets attempts end, and that it starts what waits",
		})
	}
}

var unstated = &trace.Rule{Name: "unstated", Because: "the scheduler chose it, and gave no reason"}

func stated(reason trace.Reason) trace.Reason {
	if reason.Rule == nil {
		reason.Rule = unstated
	}
	return reason
}
