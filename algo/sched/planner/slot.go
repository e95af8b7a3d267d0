package planner

import (
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sim"
	"localitylab/algo/trace"
)

// slot is one slot of a host, with what it runs and what it is to run.
type slot struct {
	host    model.NodeID
	running model.TaskID
	free    float64 // when the running task should end
	// nominal is how long the running task should take by its estimate and the host's nominal speed;
	// 0 if it has inputs to wait for, and so says nothing about the host's speed.
	nominal float64

	queue      []model.TaskID
	queued     float64 // their work
	prefetched bool    // the first of them has been chosen, and its inputs requested
	reduces    []reservation
}

// freeAt returns when a slot should be done with its running task and its reduces.
func (p *planner) freeAt(s *slot) float64 {
	free := p.v.Now()
	if s.running != model.None {
		free = max(free, s.free)
	}
	for _, b := range s.reduces {
		free += b.duration
	}
	return free
}

// endOf returns when a slot should be done with everything.
func (p *planner) endOf(s *slot) float64 {
	end := p.freeAt(s) + s.queued/p.speed(s.host)
	if len(s.queue) > 0 {
		last := s.queue[len(s.queue)-1]
		if p.awaits(last, s.host) {
			end = max(end, p.tasks[last].end)
		}
	}
	return end
}

// reindex brings the sets of slots up to date with one of them.
func (p *planner) reindex(id int32) {
	s := &p.slots[id]
	idle := s.running == model.None && len(s.queue) == 0
	p.idle.Put(id, idle && p.v.Up(s.host))
	if idle {
		p.latestAt.Remove(&p.latest, id)
	} else {
		p.latestAt.Set(&p.latest, id, -p.endOf(s))
	}
}

// dequeue takes a task out of a slot's queue.
func (p *planner) dequeue(id int32, place int) model.TaskID {
	s := &p.slots[id]
	t := s.queue[place]
	if place == 0 {
		s.queue = s.queue[1:]
		s.prefetched = false
	} else {
		s.queue = slices.Delete(s.queue, place, place+1)
	}
	s.queued -= p.v.Estimate(t)
	if len(s.queue) == 0 {
		s.queued = 0
	}
	p.tasks[t].queued = false
	p.reindex(id)
	return t
}

func (p *planner) start(t model.TaskID, id int32, reason trace.Reason) {
	s := &p.slots[id]
	p.v.Start(t, s.host, reason)
	s.running = t
	s.free = p.v.Now()
	s.nominal = 0
	if a, found := p.attemptOn(s); found {
		if a.Ready != trace.Never {
			s.nominal = p.v.Estimate(t) / p.Nodes[s.host].Speed
		}
		s.free += p.fetchTime(t, s.host) + p.v.Estimate(t)/p.speed(s.host)
	}
	p.reindex(id)
	p.markForPrefetch(s.host)
}

// adoptMoved gives a slot to the attempt that the engine began, if it moved a task whose host had no route to its data.
func (p *planner) adoptMoved(t model.TaskID) {
	for a := range p.v.Attempts(t) {
		if p.slotRunning(t, a.Host) != model.None {
			continue
		}
		slots := p.slotsOf[a.Host]
		id := slots[slices.IndexFunc(slots, func(id int32) bool { return p.slots[id].running == model.None })]
		p.slots[id].running, p.slots[id].free, p.slots[id].nominal = t, p.v.Now(), 0
		p.updateExpectedEnd(id)
	}
}

func (p *planner) attemptOn(s *slot) (sim.Attempt, bool) {
	for a := range p.v.Attempts(s.running) {
		if a.Host == s.host {
			return a, true
		}
	}
	return sim.Attempt{}, false
}

// trustPerProgress makes a task's own speed replace the estimate by the time that a third of it is done.
const trustPerProgress = 3

// updateExpectedEnd sets when a slot's running task should end from how far it has come.
func (p *planner) updateExpectedEnd(id int32) {
	s := &p.slots[id]
	if s.running == model.None {
		p.recordWait(s)
		return
	}
	a, found := p.attemptOn(s)
	if !found {
		return
	}
	now := p.v.Now()
	whole := p.v.Estimate(a.Task) / p.speed(s.host)
	if a.Ready == trace.Never {
		s.free = max(s.free, now+p.v.FetchTime(a)+whole)
	} else {
		// Its own speed counts for more the further it has come.
		done := p.v.Progress(a)
		trust := min(1, done*trustPerProgress)
		if p.paces.misestimated() {
			trust = 1
		}
		if done > 0 {
			whole = float64(trust*((now-a.Ready)/done)) + float64((1-trust)*whole)
		}
		s.free = now + float64(whole*(1-done))
	}
	p.recordDeviation(a.Task, s.free)
	p.reindex(id)
}

// recordWait notes how late a free slot's next task already is. Otherwise slow transfers would show only at their end.
func (p *planner) recordWait(s *slot) {
	if len(s.queue) > 0 && !p.paces.uneven() {
		next := s.queue[0]
		p.recordDeviation(next, p.v.Now()+p.v.Estimate(next)/p.speed(s.host))
	}
}

// endIfStarted estimates when a task that started on a host now would end.
func (p *planner) endIfStarted(t model.TaskID, host model.NodeID) float64 {
	return p.v.Now() + p.fetchTime(t, host) + p.paces.work(p.v, t)/p.speed(host)
}

// fetchTime estimates how long a task that started on a host now would wait for its inputs.
func (p *planner) fetchTime(t model.TaskID, host model.NodeID) (total float64) {
	for _, o := range p.v.Inputs(t) {
		links, each, latency := p.linksFor(o, host)
		rate := unlimited
		for i := 0; i < len(links); {
			link := links[i]
			first := i
			for i < len(links) && links[i] == link {
				i++
			}
			sharing := p.v.Flows(link) + i - first
			if p.PerTransfer(link) {
				sharing = 1
			}
			rate = min(rate, p.Capacity[link]/float64(sharing))
		}
		total += latency + each/rate
	}
	return total
}

// linksFor returns the links that reading an object on a host would cross, once for each transfer and with equal
// ones together; the bytes of each transfer; and the latency, which is unlimited if the object is unavailable.
// The list is good until the next call.
func (p *planner) linksFor(o model.ObjectID, host model.NodeID) (links []model.LinkID, each, latency float64) {
	p.sources, each = p.v.Sources(p.sources[:0], o, host)
	if len(p.sources) == 0 {
		return nil, 0, unlimited
	}
	p.links = p.links[:0]
	for _, from := range p.sources {
		var lag float64
		p.links, lag = p.v.Route(p.links, from, host)
		latency = max(latency, min(lag, model.FarAway))
	}
	if len(p.sources) > 1 {
		slices.Sort(p.links)
	}
	return p.links, each, latency
}
