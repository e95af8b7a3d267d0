package sched

import (
	"fmt"

	"localitylab/algo/fault"
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var fixedEntry = Entry{
	Scheduler: report.Scheduler{
		Name: "fixed", Title: "By hand", Suits: "any",
		Summary: "Each task runs on the host that it names, in listed order.",
		Source:  "Your own placement, or the one that a trace recorded.",
		Choices: []string{"A task whose host is down waits for that host."},
	},
	New:   func(param.Values) sim.Scheduler { return &fixed{} },
	Check: checkPinned,
}

var pinned = &trace.Rule{
	Name: "pinned", Because: "it is placed there by hand, and was first among the tasks waiting for {host}",
}

func checkPinned(m *model.Model) error {
	for i := range m.Tasks {
		if t := &m.Tasks[i]; t.Host == model.None && !t.Reduce {
			return &fault.Error{
				Path:    fmt.Sprintf("tasks[%d]", i),
				Problem: fmt.Sprintf("task %s has no host, which the scheduler fixed needs", fault.Quote(t.Name)),
				Fix:     `give every task a "host", or choose another scheduler`,
			}
		}
	}
	return nil
}

type fixed struct {
	// Each host has a list of the tasks that came in listed order, which is most of them.
	ends  []firstAndLast // by host
	next  []model.TaskID // by task: the one after it in its host's list, or None
	later []queue        // by host: the tasks that came out of order; nil until there is one
}

type firstAndLast struct{ first, last model.TaskID }

// PinsTasks keeps the engine from moving a task that has no route.
func (*fixed) PinsTasks() {}

func (s *fixed) Decide(v *sim.View) {
	if s.ends == nil {
		tasks, _, _ := v.Capacity()
		s.next = make([]model.TaskID, tasks)
		s.ends = make([]firstAndLast, len(v.Topology().Nodes))
		for host := range s.ends {
			s.ends[host] = firstAndLast{model.None, model.None}
		}
	}
	for event := range v.Events {
		if event.Kind == sim.TaskWaiting {
			host := v.PinnedHost(event.Task)
			s.add(event.Task, host)
			v.Refresh(host)
		}
	}
	for host := range v.FreshOffers() {
		if t := s.take(v, host); t != model.None {
			v.Start(t, host, trace.Reason{Rule: pinned})
		}
	}
}

func (s *fixed) add(t model.TaskID, host model.NodeID) {
	ends := &s.ends[host]
	switch {
	case t <= ends.last:
		if s.later == nil {
			s.later = make([]queue, len(s.ends))
		}
		s.later[host].add(t)
		return
	case ends.first == model.None:
		ends.first = t
	default:
		s.next[ends.last] = t
	}
	ends.last, s.next[t] = t, model.None
}

// take returns the first task that waits for the host, or None. It also finds the task after it: the processor can
// then fetch that one's state from memory while this one starts, instead of waiting for it at the next offer.
func (s *fixed) take(v *sim.View, host model.NodeID) model.TaskID {
	ends := &s.ends[host]
	t := s.firstWaiting(v, ends.first)
	ends.first = t
	if s.later != nil {
		if other := s.later[host].first(v.IsWaiting); other != model.None && (t == model.None || other < t) {
			return other
		}
	}
	if t != model.None {
		ends.first = s.firstWaiting(v, s.next[t])
	}
	return t
}

func (s *fixed) firstWaiting(v *sim.View, t model.TaskID) model.TaskID {
	for t != model.None && !v.IsWaiting(t) {
		t = s.next[t]
	}
	return t
}
