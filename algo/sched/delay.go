package sched

import (
	"math"

	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

var delayEntry = Entry{
	Scheduler: report.Scheduler{
		Name: "delay", Title: "Delay scheduling", Suits: "cluster",
		Summary: "Offers each slot to the job with the fewest running tasks; " +
			"a job lets slots far from its data pass for a few seconds.",
		Source: "Zaharia and others, EuroSys 2010, in the timed form of Hadoop's fair scheduler.",
		Choices: []string{
			"A job's wait begins when it first lets a free slot pass, and any launch clears it.",
			"A map that reads nothing never waits. Reduces take the first free slot once the maps are done.",
			"Counted in skips, only a node-local launch clears the count. Offers take no time, " +
				"so a slot that every job skips is offered again at once.",
			largestInputCounts,
		},
		Options: []param.Spec{
			orderOption(fair),
			{
				Key: "nodeWait", Label: "Wait for a host", Kind: param.Seconds, Default: "4.5",
				Help: "How long a job waits after a node-local launch before it accepts a rack with its block.",
			},
			{
				Key: "rackWait", Label: "Wait for a rack", Kind: param.Seconds, Default: "4.5",
				Help: "How much longer it waits before it accepts any host.",
			},
			{
				Key: "skips", Label: "Offers to skip", Kind: param.Int, Default: "unlimited", Max: 10_000,
				Unlimited: true,
				Help:      "A number replaces both waits: a job skips so many offers, then accepts any host.",
			},
		},
	},
	New: func(options param.Values) sim.Scheduler {
		return &delay{
			by: options.Choice("order"), nodeWait: options.Seconds("nodeWait"), rackWait: options.Seconds("rackWait"),
			skips: options.Number("skips"), parkFrom: longSearch,
		}
	},
}

// delay finds a job's maps through map_queues.go. delay_parked.go spares an offer the jobs that have none for its host.
type delay struct {
	by                 string // the order of jobs
	nodeWait, rackWait float64
	skips              float64 // +Inf when the delay is counted in seconds
	parkFrom           int     // see hostWaiters.least

	maps      *mapQueues
	order     *jobOrder
	parked    *hostWaiters
	localRule *trace.Rule
	jobs      []delayJob // by job
	idle      bool       // the last Decide left slots free
}

type delayJob struct {
	id        model.JobID
	skipped   float64        // offers since its latest node-local launch
	last      model.Locality // of its latest launch
	waiting   bool           // it has let a slot pass since its latest launch
	since     float64        // when that wait began
	offeredAt model.Locality // what it accepted when idle hosts were last offered to it
}

func (s *delay) Decide(v *sim.View) {
	if s.maps == nil {
		_, _, jobs := v.Capacity()
		s.maps, s.order, s.jobs = newMapQueues(v), newJobOrder(v, s.by), make([]delayJob, jobs)
		s.parked = newHostWaiters(v, s.order, s.parkFrom)
		s.localRule = localRules[s.by]
	}
	s.parked.releaseDue(v.Now())
	s.offerSlots(v)
	for s.countsSkips() && v.FreeHostCount() > 0 && v.WaitingCount() > 0 {
		s.offerSlots(v)
	}
	s.idle = v.FreeHostCount() > 0
	if s.idle && !s.countsSkips() {
		s.waitForIdleSlots(v)
	}
}

func (s *delay) countsSkips() bool { return !math.IsInf(s.skips, 1) }

// offerSlots offers each free slot that a job may want, or whose offer counts as a skip.
func (s *delay) offerSlots(v *sim.View) {
	for event := range v.Events {
		s.follow(v, event)
	}
	if s.countsSkips() || s.idle && s.anyAcceptsMore(v.Now()) {
		v.RefreshAll()
	}
	for host := range v.FreshOffers() {
		if v.WaitingCount() == 0 {
			break
		}
		s.offer(v, host)
	}
}

// anyAcceptsMore reports whether a job would now take an idle host that it let pass.
func (s *delay) anyAcceptsMore(now float64) bool {
	for id := range s.order.all {
		if j := &s.jobs[id]; s.accepts(j, now) > j.offeredAt {
			return true
		}
	}
	return false
}

func (s *delay) follow(v *sim.View, event sim.Event) {
	if event.Kind == sim.TaskWaiting || event.Kind == sim.AttemptEnded || event.Kind == sim.TaskUndone {
		s.parked.release(event.Job)
	}
	s.maps.follow(event)
	s.order.follow(v, event)
	switch event.Kind {
	case sim.JobArrived:
		s.jobs[event.Job].id = event.Job
	case sim.TaskWaiting:
		j := &s.jobs[event.Job]
		s.rerank(v, j)
		if block := s.maps.block[event.Task]; block == model.None || s.accepts(j, v.Now()) > model.NodeLocal {
			v.RefreshAll()
		} else {
			for holder := range v.Holders(block) {
				v.Refresh(holder)
			}
		}
	case sim.AttemptEnded:
		s.rerank(v, &s.jobs[event.Job])
	case sim.CopyAdded:
		v.RefreshAll()
	}
}

// rerank puts a job in its place among those with waiting maps, or takes it out and ends its wait.
func (s *delay) rerank(v *sim.View, j *delayJob) {
	if !s.order.putIfMapsWait(v, j.id) {
		j.waiting = false
	}
}

// offer gives a slot to the first job that accepts it.
func (s *delay) offer(v *sim.View, host model.NodeID) {
	s.parked.releaseIfBlocked(v)
	s.parked.releaseAt(host, s.maps)
	s.parked.passed = s.parked.passed[:0]
	s.walkJobs(v, host)
	s.parkPassed(v)
}

func (s *delay) walkJobs(v *sim.View, host model.NodeID) {
	for id := range s.order.all {
		switch j := &s.jobs[id]; {
		case !s.maps.hasWaiting(id):
			j.waiting = false // its maps have lost their data
		case s.launch(v, j, host):
			s.rerank(v, j)
			return
		default:
			j.beginWait(v.Now())
			j.skipped++
			s.parked.passed = append(s.parked.passed, id)
		}
	}
}

func (s *delay) launch(v *sim.View, j *delayJob, host model.NodeID) bool {
	accepts := s.accepts(j, v.Now())
	levels := [...]model.Locality{model.NodeLocal, model.NoInput, model.RackLocal, model.SiteLocal, model.Remote}
	for _, level := range levels {
		if level > accepts && level != model.NoInput {
			break
		}
		t := s.maps.pick(j.id, host, level)
		if t == model.None {
			continue
		}
		s.maps.start(t, host, s.reason(j, level, v.Now()))
		j.waiting = false
		if level == model.NodeLocal {
			j.skipped = 0
		}
		if level != model.NoInput {
			j.last = level
		}
		return true
	}
	return false
}

func (j *delayJob) beginWait(now float64) {
	if !j.waiting {
		j.waiting, j.since = true, now
	}
}

// deadlines returns when a job's wait, begun at since, opens its racks to it and when all hosts.
func (s *delay) deadlines(j *delayJob, since float64) (rack, anywhere float64) {
	switch j.last {
	case model.NodeLocal:
		return since + s.nodeWait, since + s.nodeWait + s.rackWait
	case model.Remote:
		return since, since
	}
	return since, since + s.rackWait
}

// accepts returns the farthest level at which a job would launch a map now.
func (s *delay) accepts(j *delayJob, now float64) model.Locality {
	since := now
	if j.waiting {
		since = j.since
	}
	rack, anywhere := s.deadlines(j, since)
	switch {
	case s.countsSkips() && j.skipped < s.skips:
		return model.NodeLocal
	case s.countsSkips() || now >= anywhere:
		return model.Remote
	case now >= rack:
		return model.SiteLocal
	}
	return model.NodeLocal
}

// waitForIdleSlots is for when slots stay free: every job that has maps left has let them pass.
func (s *delay) waitForIdleSlots(v *sim.View) {
	s.parked.releaseIfBlocked(v)
	for id := range s.order.all {
		s.noteWait(v, &s.jobs[id])
	}
	s.parked.takeUnnoted(func(id model.JobID) { s.noteWait(v, &s.jobs[id]) })
}

// noteWait asks to be woken when a job that has let idle slots pass comes to accept more.
func (s *delay) noteWait(v *sim.View, j *delayJob) {
	if v.Job(j.id).MapsWaiting == 0 {
		j.waiting = false // its maps have lost their data
		return
	}
	j.beginWait(v.Now())
	j.offeredAt = s.accepts(j, v.Now())
	rack, anywhere := s.deadlines(j, j.since)
	if rack > v.Now() {
		v.WakeAt(rack)
	} else if anywhere > v.Now() {
		v.WakeAt(anywhere)
	}
}
