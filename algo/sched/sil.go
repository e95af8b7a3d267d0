package sched

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var silEntry = Entry{
	Scheduler: report.Scheduler{
		Name: "sil", Title: "SIL (shared-input listing)", Suits: "grid",
		Summary: "Groups tasks that share input into a list for each site, then runs the lists. " +
			"It needs no predictions.",
		Source: "Lee and Zomaya, ICPP 2006. " +
			"The talk names the two phases; the paper was not at hand, so the rules are our reading.",
		Choices: []string{
			"Each site in turn fills a list, with a quota in proportion to its slots. " +
				"Starting from what it stores, it keeps adding the task that shares the most bytes with the list, " +
				"then the one with the fewest new bytes.",
			"A free slot takes the head of its site's list; else the waiting task that needs the " +
				"fewest new bytes there; " +
				"else it copies a running task, fewest copies first, then fewest missing bytes.",
			"Tasks that arrive later, or must run again, are grouped in the same way when they come.",
			"Where fewer tasks of a graph become ready at once than there are lists, " +
				"each joins the list of the site that has most of its input.",
			"A host outside any site has a list of its own, and keeps what it reads only if it has a cache.",
			oneCopyPerHost,
		},
	},
	New: func(param.Values) sim.Scheduler { return &sil{} },
}

var (
	headOfList = &trace.Rule{
		Name:    "head-of-list",
		Because: "it was next in the list of {place}, with which it shared {score} of input when it was grouped",
		Measure: "shared input", Unit: trace.Bytes,
	}
	beginsGroup = &trace.Rule{
		Name: "head-of-list",
		Because: "it was next in the list of {place}; " +
			"when it was grouped no task shared any input with that list, and it needed the fewest new bytes",
	}
	fewestNewBytes = &trace.Rule{
		Name: "fewest-new-bytes",
		Because: "the list of {place} was empty, " +
			"and of the tasks in other lists it needed the fewest new bytes there ({score})",
		Measure: "new bytes", Unit: trace.Bytes,
	}
	cheapestCopy = &trace.Rule{
		Name: "cheapest-copy",
		Because: "no task was waiting, and of the running tasks that {host} could copy, it had the fewest copies, " +
			"then missed the fewest bytes at {place} ({score})",
		Measure: "missing bytes", Unit: trace.Bytes,
	}
)

// sil is Shared Input data based Listing. The slide "The SIL Algorithm" of the talk on Lee and Zomaya names two
// phases, and the paper's abstract adds that it needs no predictions and duplicates tasks. The rest is our reading:
//
//  1. Grouping phase (group). Each site gets a list, with a quota in proportion to its slots. Starting from what
//     the site stores, the list keeps gaining the task that shares the most bytes with it (fillList).
//  2. Scheduling phase (schedule). A free slot takes the head of its site's list; else the waiting task that
//     needs the fewest new bytes there; else it duplicates a running task.
//
// A site is a place here, so that a host outside any site has a list of its own. The indexes that avoid scanning
// all tasks are in input_index.go and ranking.go; sil_test.go has the rule without them.
type sil struct {
	places []model.NodeID
	lists  [][]listEntry // by place

	// These serve the grouping phase.
	planned    *inputIndex // what each place will hold once it has run its list
	unlisted   *ranking
	isUnlisted []bool // by task: it waits to be put in a list

	// These serve a slot whose list is empty. They are built on first use, when few tasks are left.
	inputs  *inputIndex
	waiting *ranking
	running runningRanking
}

type listEntry struct {
	task   model.TaskID
	shared int64 // bytes of input that it shared with the list when it was added
}

func (s *sil) Decide(v *sim.View) {
	if s.planned == nil {
		s.setUpGrouping(v)
	}
	s.groupArrivals(v)
	s.schedule(v)
}

// setUpGrouping states the order of tasks in phase 1: most shared bytes, then least input, and so fewest new bytes.
func (s *sil) setUpGrouping(v *sim.View) {
	tasks, _, _ := v.Capacity()
	topology := v.Topology()
	s.isUnlisted = make([]bool, tasks)
	s.lists = make([][]listEntry, len(topology.Nodes))
	for n := range model.NodeID(len(topology.Nodes)) {
		if topology.Place(n) == n && topology.Nodes[n].Kind != model.Rack {
			s.places = append(s.places, n)
		}
	}

	s.planned = newInputIndex(v, true, func(t model.TaskID) bool { return s.isUnlisted[t] })
	s.unlisted = s.planned.newRanking(s.planned.tracks, func(t model.TaskID, shared int64) rank {
		return rank{major: -shared, minor: s.planned.total(t)}
	})
}

// groupArrivals reads the events, and groups the tasks that have begun to wait.
func (s *sil) groupArrivals(v *sim.View) {
	var arrivals []model.TaskID
	if s.inputs != nil {
		arrivals, _ = s.inputs.follow(func(event sim.Event) { s.running.follow(v, event) })
	}
	for event := range v.Events {
		if event.Kind == sim.TaskWaiting {
			arrivals = append(arrivals, event.Task)
		}
	}
	if len(arrivals) > 0 {
		s.group(v, arrivals)
	}
}

// group is phase 1. It divides tasks among the lists of the places that are up.
func (s *sil) group(v *sim.View, tasks []model.TaskID) {
	const reportEvery = 64 // places: often enough to cancel a run promptly
	count := 0
	for _, t := range tasks {
		if !s.isUnlisted[t] {
			s.isUnlisted[t] = true
			count++
		}
	}
	s.planned.admit(tasks)
	if v.HasGraph() && count < len(s.places) {
		count -= s.listNearInput(v, tasks)
	}
	if count == 0 {
		return
	}

	listed := 0
	for i, quota := range quotas(v, s.places, count) {
		if quota > 0 {
			s.fillList(v, s.places[i], quota)
			listed += quota
		}
		if (i+1)%reportEvery == 0 {
			v.Report("grouping tasks", listed, count)
		}
	}
}

// listNearInput adds each task to the list of the working place that has most of its input, and returns how many had
// one. Quotas would give the same few places every task of a graph that becomes ready alone.
func (s *sil) listNearInput(v *sim.View, tasks []model.TaskID) (listed int) {
	for _, t := range tasks {
		best, most := model.NodeID(model.None), int64(0)
		for _, place := range s.places {
			if bytes := s.planned.stored(t, place); bytes > most && v.Up(place) {
				best, most = place, bytes
			}
		}
		if s.isUnlisted[t] && best != model.None {
			s.addToList(v, best, t)
			v.Group(best, []model.TaskID{t})
			listed++
		}
	}
	return listed
}

// quotas divides a number of tasks among places in proportion to their working slots, or returns nil if there are
// none. It rounds the running total, so that the quotas add up to that number.
func quotas(v *sim.View, places []model.NodeID, tasks int) []int {
	nodes := v.Topology().Nodes
	slotsUpTo := make([]int, len(places))
	slots := 0
	for i, place := range places {
		for _, host := range nodes[place].Hosts {
			if v.Up(host) {
				slots += int(nodes[host].Slots)
			}
		}
		slotsUpTo[i] = slots
	}
	if slots == 0 {
		return nil
	}
	result := make([]int, len(places))
	given := 0
	for i := range places {
		tasksUpTo := (2*tasks*slotsUpTo[i] + slots) / (2 * slots) // rounded to the nearest
		result[i] = tasksUpTo - given
		given = tasksUpTo
	}
	return result
}

// fillList adds the best unlisted task to a place's list, quota times.
func (s *sil) fillList(v *sim.View, place model.NodeID, quota int) {
	group := make([]model.TaskID, quota)
	for i := range group {
		s.planned.report(i, quota)
		t := model.TaskID(s.unlisted.best(search{place: place, count: 1})[0].id)
		group[i] = t
		s.addToList(v, place, t)
	}
	v.Group(place, group)
}

// addToList also notes that a site, or a host with a cache, will keep the task's inputs.
func (s *sil) addToList(v *sim.View, place model.NodeID, t model.TaskID) {
	s.isUnlisted[t] = false
	s.lists[place] = append(s.lists[place], listEntry{t, s.planned.stored(t, place)})
	if v.Topology().Nodes[place].Kind == model.Site || v.Caches() {
		for _, o := range v.Inputs(t) {
			s.planned.set(o, place, v.Size(o))
		}
	}
}

// schedule is phase 2. Every site is offered its own tasks before any may take another's.
func (s *sil) schedule(v *sim.View) {
	for host := range v.Offers() {
		if v.WaitingCount() == 0 {
			break
		}
		s.startHeadOfList(v, host)
	}
	for host := range v.Offers() {
		if v.WaitingCount()+v.RunningCount() == 0 {
			return
		}
		s.groupArrivals(v)
		if s.inputs == nil {
			s.setUpEmptyLists(v)
		}
		if v.WaitingCount() > 0 {
			s.waiting.startBest(v, host, anyTask, fewestNewBytes, s.inputs.missing)
		} else {
			s.running.activate(v)
			s.running.startBest(v, host, anyTask, cheapestCopy, s.inputs.missing)
		}
	}
}

func (s *sil) startHeadOfList(v *sim.View, host model.NodeID) {
	list := &s.lists[v.Topology().Place(host)]
	for len(*list) > 0 {
		head := (*list)[0]
		*list = (*list)[1:]
		if !v.IsWaiting(head.task) {
			continue // another site took it, or its input was lost
		}
		reason := trace.Reason{Rule: headOfList, Score: float64(head.shared)}
		if head.shared == 0 {
			reason.Rule = beginsGroup
		}
		v.Start(head.task, host, reason)
		return
	}
}

// setUpEmptyLists states the order of tasks for a slot whose list is empty: waiting tasks by fewest new bytes,
// and running tasks by fewest copies, then fewest new bytes.
func (s *sil) setUpEmptyLists(v *sim.View) {
	s.inputs = newInputIndex(v, true, unfinished(v))
	s.waiting = s.inputs.newRanking(v.IsWaiting, func(t model.TaskID, stored int64) rank {
		return rank{major: s.inputs.total(t) - stored}
	})
	s.running.open(s.inputs, func(t model.TaskID, stored int64) rank {
		newBytes := s.inputs.total(t) - stored
		return rank{major: int64(v.Copies(t)), minor: newBytes}
	})
	s.inputs.admit(slices.AppendSeq(slices.Collect(v.Waiting), v.Running))
}
