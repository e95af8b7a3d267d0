package solver

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sorting"
)

// candidate is what the search varies. A schedule follows from it: each task in turn takes the first gaps that fit,
// on the links for its inputs and then on a slot of its host.
type candidate struct {
	hosts []model.NodeID // by task
	order []int32        // each task after those that it waits for
	cost  float64
}

func (c *candidate) clone() *candidate {
	return &candidate{slices.Clone(c.hosts), slices.Clone(c.order), c.cost}
}

// schedule is the bookings of the tasks that have been placed so far.
type schedule struct {
	lines  []timeline // of links, then of slots
	runs   []taskRun  // by task
	newest []int32    // by object: an index in copies, or None
	copies []plannedCopy
	stored [][]Stored // by barrier, in the order of placing

	makespan float64 // the latest end of a task with its tail, and so a bound until all are placed
	last     int32   // that task
	lateness float64 // the sum of a power of each task's end with its tail
}

type taskRun struct {
	start, end float64
	cause      int32 // the task that it had to wait for last, or None
	// stored is, for a barrier, its index in the schedule's stored plus one.
	stored int32
}

type plannedCopy struct {
	object, older int32
	node          model.NodeID
	from          model.NodeID // None unless it is sent ahead
	reader        int32        // that it is sent for
	start, at     float64
}

type neededInput struct {
	object int32
	made   float64
}

func (g *graph) newSchedule() schedule {
	s := schedule{
		lines:  slices.Repeat([]timeline{{user: model.None}}, int(g.links)+len(g.Slots)),
		runs:   make([]taskRun, len(g.Tasks)),
		newest: slices.Repeat([]int32{model.None}, len(g.Objects)),
	}
	for i, slot := range g.Slots {
		s.lines[int(g.links)+i].free = slot.Free
	}
	for _, f := range g.InFlight {
		g.route(f.From, f.To).share(s.lines, 0, f.Remaining, model.None)
	}
	for o := range int32(len(g.Objects)) {
		for _, c := range g.Objects[o].Copies {
			s.addCopy(plannedCopy{object: o, node: c.Node, at: c.At, from: model.None})
		}
	}
	return s
}

// itemsPerStep is how many timelines or tasks are copied in the time of a step.
const itemsPerStep = 24

func (g *graph) copySchedule(to, from *schedule) {
	old := *to
	*to = *from
	to.lines = refill(old.lines, from.lines)
	to.runs = refill(old.runs, from.runs)
	to.newest = refill(old.newest, from.newest)
	to.copies = refill(old.copies, from.copies)
	to.stored = refill(old.stored, from.stored)
	g.spend((4*len(from.lines) + len(from.runs)) / itemsPerStep)
}

func (s *schedule) addCopy(c plannedCopy) {
	c.older = s.newest[c.object]
	s.newest[c.object] = int32(len(s.copies))
	s.copies = append(s.copies, c)
}

// arrival returns when an object is on a host or in its store, if it ever is. If not, it returns when it first exists.
func (s *schedule) arrival(o int32, host, store model.NodeID) (at float64, there bool) {
	at = unlimited
	for i := s.newest[o]; i != model.None; {
		c := &s.copies[i]
		if c.node == host || c.node == store {
			return c.at, true
		}
		at = fastMin(at, c.at)
		i = c.older
	}
	return at, false
}

func (s *schedule) storedBy(t int32) []Stored {
	if s.runs[t].stored == 0 {
		return nil
	}
	return s.stored[s.runs[t].stored-1]
}

func (r *taskRun) waitFor(at float64, cause int32) {
	if at > r.start {
		r.start = at
		r.cause = cause
	}
}

func (g *graph) build(s *schedule, c *candidate) {
	g.copySchedule(s, &g.empty)
	for _, t := range c.order {
		g.place(s, t, c.hosts)
	}
}

// place adds a task to a schedule that has those which it waits for.
func (g *graph) place(s *schedule, t int32, hosts []model.NodeID) {
	task := &g.Tasks[t]
	run := &s.runs[t]
	host := hosts[t]
	g.findMissing(s, t, host, run)
	g.spend(1 + len(task.Inputs)/2 + len(task.After)/2)
	if task.isBarrier() {
		g.placeBarrier(s, t, hosts)
		return
	}
	g.reads = g.reads[:0]
	for _, input := range g.missing {
		at := input.made
		to := g.destination(s, input.object, host)
		if to != model.None {
			at = g.sendAhead(s, input.object, to, t)
		}
		if to != host && to != g.Store[host] {
			g.reads = append(g.reads, input)
		}
		run.waitFor(at, g.Objects[input.object].Maker)
	}
	g.takeSlot(s, t, host)
	for _, o := range task.Outputs {
		s.addCopy(plannedCopy{object: o, node: host, at: run.end, from: model.None})
	}
	finish := run.end + g.tail[t]
	s.lateness += squared(finish/g.lowerBound, latenessSquarings)
	if finish >= s.makespan {
		s.makespan = finish
		s.last = t
	}
}

// findMissing lists the inputs that a host lacks, in the order in which they are made. It starts a run at the time
// that all else allows.
func (g *graph) findMissing(s *schedule, t int32, host model.NodeID, run *taskRun) {
	task := &g.Tasks[t]
	*run = taskRun{start: task.Release, cause: model.None}
	for _, earlier := range task.After {
		run.waitFor(s.runs[earlier].end, earlier)
	}
	missing := g.missing[:0]
	for _, o := range task.Inputs {
		at, there := s.arrival(o, host, g.Store[host])
		if there {
			run.waitFor(at, g.Objects[o].Maker)
		} else {
			missing = append(missing, neededInput{o, at})
		}
	}
	if len(missing) > 1 {
		slices.SortStableFunc(missing, func(a, b neededInput) int { return cmp.Compare(a.made, b.made) })
		g.steps += len(missing)
	}
	g.missing = missing
}

// placeBarrier sums a stage's output by host.
func (g *graph) placeBarrier(s *schedule, t int32, hosts []model.NodeID) {
	parts := slices.Clone(g.Tasks[t].Stored)
	for _, earlier := range g.Tasks[t].After {
		parts = append(parts, Stored{hosts[earlier], g.Tasks[earlier].Output})
	}
	sorting.Stable(parts, func(a, b Stored) int { return cmp.Compare(a.Host, b.Host) })
	g.spend(4 * len(parts))
	sums := parts[:0]
	for _, part := range parts {
		if len(sums) > 0 && sums[len(sums)-1].Host == part.Host {
			sums[len(sums)-1].Bytes += part.Bytes
		} else if part.Bytes > 0 {
			sums = append(sums, part)
		}
	}
	s.stored = append(s.stored, sums)
	s.runs[t].stored = int32(len(s.stored))
	s.runs[t].end = s.runs[t].start
}

// shuffleOverlap is how long a task may take for its shuffle, in times that it would need alone. Some overlap keeps
// the links busy while each task fetches from only a few hosts.
const shuffleOverlap = 1.5

// takeSlot books a slot for a task, and what the task fetches while it holds the slot.
func (g *graph) takeSlot(s *schedule, t int32, host model.NodeID) {
	run := &s.runs[t]
	duration := g.duration(t, host)
	needed := duration
	if len(g.reads) > 0 || g.Tasks[t].Share > 0 {
		needed = unlimited // the time for fetching is not known yet, so no gap will do
	}
	line, start := g.firstSlot(g.slotsFor(s, t, host), run.start, needed)
	run.waitFor(start, line.user)
	ready := start
	for _, input := range g.reads {
		ready = fastMax(ready, g.fetch(s, input.object, host, start, t))
	}
	if g.Tasks[t].Share > 0 {
		ready = fastMax(ready, g.shuffle(s, t, host, start))
		// Starting long before its turn on the links would only slow the tasks whose turn it is.
		run.start = fastMax(start, ready-float64(shuffleOverlap*g.shuffleAlone(s, t, host)))
	}
	run.end = ready + duration
	line.book(start, run.end, t)
}

// slotsPerStep is how many slots are looked at in the time of a step.
const slotsPerStep = 4

// maxSlotsCompared divides the slots of a very large host into blocks, of which a task looks at one.
const maxSlotsCompared = 128

// slotsFor returns the slots of a host that a task may take.
func (g *graph) slotsFor(s *schedule, t int32, host model.NodeID) []timeline {
	w := &g.workers[host]
	lines := s.lines[w.first : w.first+w.count]
	if len(lines) <= maxSlotsCompared {
		return lines
	}
	blocks := len(lines)/maxSlotsCompared + 1
	block := int(t) % blocks
	return lines[block*len(lines)/blocks : (block+1)*len(lines)/blocks]
}

// firstSlot returns the slot that is first idle for so long, from earliest on.
func (g *graph) firstSlot(lines []timeline, earliest, length float64) (best *timeline, start float64) {
	g.steps += len(lines) / slotsPerStep
	for i := range lines {
		at := lines[i].fit(earliest, length)
		if at == earliest {
			return &lines[i], at
		}
		if i == 0 || at < start {
			best = &lines[i]
			start = at
		}
	}
	return best, start
}

// refill returns a copy of a list in the memory of an older one.
func refill[S ~[]T, T any](old, list S) S { return append(old[:0], list...) }
