package sched

import (
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var saEntry = Entry{
	Scheduler: report.Scheduler{
		Name: "sa", Title: "Storage Affinity", Suits: "grid",
		Summary: "Starts the task with the most input already stored at a free slot's site; " +
			"if none has any, a random one.",
		Source: "Santos-Neto and others, JSSPP 2004, as a talk on Lee and Zomaya, ICPP 2006, states it.",
		Choices: []string{
			"Among the free slots, the best pair of task and site goes first.",
			"Once no task waits, a free slot copies a running task of positive affinity: " +
				"fewest copies first, then largest affinity.",
			"A host outside any site counts its own copies.",
			oneCopyPerHost,
		},
		Options: []param.Spec{{
			Key: "countArriving", Label: "Count bytes on their way", Kind: param.Bool, Default: "false",
			Help: "Also count input that is being staged to the site. The published rule counts only what is stored.",
		}},
	},
	New: func(options param.Values) sim.Scheduler { return &sa{countArriving: options.Bool("countArriving")} },
}

var (
	largestAffinity = &trace.Rule{
		Name:    "largest-affinity",
		Because: "{place} already had {score} of its input, and no waiting task had more at a free slot",
		Measure: "affinity", Unit: trace.Bytes,
	}
	noAffinity = &trace.Rule{
		Name:    "no-affinity",
		Because: "no waiting task had any input at a free slot, so {task} was drawn at random",
	}
	affinityCopy = &trace.Rule{
		Name: "affine-copy",
		Because: "no task was waiting, and of the running tasks with input at {place} that {host} could copy, " +
			"it had the fewest copies, then the most there ({score})",
		Measure: "affinity", Unit: trace.Bytes,
	}
	largestArriving = countingArrivals(largestAffinity)
	arrivingCopy    = countingArrivals(affinityCopy)
)

func countingArrivals(rule *trace.Rule) *trace.Rule {
	counting := *rule
	counting.Because += ", counting the bytes on their way"
	return &counting
}

// sa is Storage Affinity, as the slide "Storage Affinity (SA)" of the talk on Lee and Zomaya states it:
//
//  1. A task's affinity to a site is the amount of its input that is already stored there (inputIndex.stored).
//  2. The task with the largest affinity is dispatched (dispatchByAffinity).
//  3. If no task has a positive affinity, a random one is dispatched (dispatchAtRandom).
//
// The slide does not say which site goes first: here it is the one in the best pair of task and site. It does
// not mention replicas either, so replicate is our reading. The option countArriving departs from step 1.
//
// A site is a place here, so that a host outside any site counts as a site of its own. The indexes that avoid
// scanning all tasks are in input_index.go, ranking.go and sa_index.go; sa_test.go has the rule without them.
type sa struct {
	countArriving       bool
	startRule, copyRule *trace.Rule

	inputs  *inputIndex
	waiting *ranking
	running runningRanking
	slots   *slotsByAffinity
}

func (s *sa) Decide(v *sim.View) {
	if s.inputs == nil {
		s.setUp(v)
	}
	s.follow(v)
	for v.WaitingCount() > 0 && v.FreeHostCount() > 0 {
		s.dispatchByAffinity(v)
		s.dispatchAtRandom(v)
	}
	if v.FreeHostCount() > 0 {
		s.replicate(v)
	}
}

// setUp states the order of tasks. The least rank is the best, so affinities are negated.
func (s *sa) setUp(v *sim.View) {
	s.startRule, s.copyRule = largestAffinity, affinityCopy
	if s.countArriving {
		s.startRule, s.copyRule = largestArriving, arrivingCopy
	}
	s.inputs = newInputIndex(v, s.countArriving, unfinished(v))
	s.waiting = s.inputs.newRanking(v.IsWaiting, func(_ model.TaskID, affinity int64) rank {
		return rank{major: -affinity}
	})
	s.running.open(s.inputs, func(t model.TaskID, affinity int64) rank {
		return rank{major: int64(v.Copies(t)), minor: -affinity}
	})
	s.slots = newSlotsByAffinity(v, s.waiting)
}

// dispatchByAffinity is step 2. It goes on while some waiting task has a positive affinity to a free slot's site.
func (s *sa) dispatchByAffinity(v *sim.View) {
	for host := range s.slots.bestFirst {
		s.waiting.startBest(v, host, anyTask, s.startRule, s.inputs.stored)
		s.follow(v)
	}
}

// dispatchAtRandom is step 3. It stops as soon as a site gains data, since step 2 may then apply again.
func (s *sa) dispatchAtRandom(v *sim.View) {
	for host := range v.Offers() {
		if v.WaitingCount() == 0 {
			return
		}
		v.Start(v.RandomWaiting(), host, trace.Reason{Rule: noAffinity})
		gained := s.follow(v)
		if gained {
			return
		}
	}
}

// replicate gives each free slot a copy of a running task of positive affinity.
func (s *sa) replicate(v *sim.View) {
	if s.running.activate(v) {
		v.RefreshAll()
	}
	for host := range v.FreshOffers() {
		among := withInputAtPlace
		if s.inputs.commonBytes[v.Topology().Place(host)] > 0 {
			among = anyTask // the site has an object that every task reads
		}
		if s.running.startBest(v, host, among, s.copyRule, s.inputs.stored) {
			s.follow(v)
		}
	}
}

// follow brings the indexes up to date, and reports whether a site has gained data.
func (s *sa) follow(v *sim.View) bool {
	_, gained := s.inputs.follow(func(event sim.Event) {
		s.running.follow(v, event)
		if event.Kind == sim.CopyAdded || event.Kind == sim.CopyComing {
			v.Refresh(v.Topology().Place(event.Node))
		}
	})
	return gained
}
