package sim

import (
	"slices"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// batch is what one shuffle transfer carries: a source's outputs from the fetcher's cursor up to end.
type batch struct {
	fetcher     *fetcher
	source, end int32
}

// fetcher is one attempt's share of one stage's output.
type fetcher struct {
	*stage
	attempt *attempt
	shares  float64           // into which each output is divided: one for each task of the attempt's stage
	count   int               // of the outputs that it has
	has     bitset.Set[int32] // which those are, once the stage is damaged
	from    []sourceState     // by source
	// first and last are the ends of the queue of sources to fetch from. first is None if that is empty.
	first, last int32
}

// sourceState is all that a fetcher keeps for one source. A large shuffle has too many for the processor's cache,
// so a batch should touch just one place.
type sourceState struct {
	cursor int32 // the outputs before it are dealt with
	next   int32 // in the queue, or None at its end; idle unless it is queued or being fetched from
}

const idle = model.None - 1

func (e *engine) joinShuffle(a *attempt) {
	own := &e.stages[e.Tasks[a.task].Stage]
	for _, from := range own.spec.From {
		s := &e.stages[from]
		n := len(s.sources)
		f := &fetcher{
			stage: s, attempt: a, shares: float64(len(own.spec.Tasks)), from: make([]sourceState, n), first: model.None,
		}
		if s.damaged {
			f.listOutputs()
		}
		a.fetchers = append(a.fetchers, f)
		s.fetchers = append(s.fetchers, f)
		// Each task starts at its own place in the ring of sources, or all would queue at the same five hosts.
		first := int(own.indexOf(a.task)) * n / len(own.spec.Tasks)
		for source := first; source < n; source++ {
			f.enqueue(int32(source))
		}
		for source := range first {
			f.enqueue(int32(source))
		}
		if a.older != model.None {
			e.loseShuffleOutput(from) // the first attempt may have fetched from a host that has failed since
		}
	}
	id := e.tasks[a.task].job
	e.jobs[id].fetching = append(e.jobs[id].fetching, a)
	e.reviewJob(id)
}

// leaveShuffle is for an attempt that has all its shares, or has ended.
func (e *engine) leaveShuffle(a *attempt) {
	for _, f := range a.fetchers {
		i := slices.Index(f.fetchers, f)
		f.fetchers = slices.Delete(f.fetchers, i, i+1)
	}
	a.fetchers = nil
	id := e.tasks[a.task].job
	i := slices.Index(e.jobs[id].fetching, a)
	e.jobs[id].fetching = slices.Delete(e.jobs[id].fetching, i, i+1)
	e.reviewJob(id)
}

func (f *fetcher) want(source int32) {
	if int(source) == len(f.from) {
		f.from = append(f.from, sourceState{next: idle})
	}
	if f.from[source].next == idle {
		f.enqueue(source)
	}
}

func (f *fetcher) enqueue(source int32) {
	if f.first == model.None {
		f.first = source
	} else {
		f.from[f.last].next = source
	}
	f.from[source].next, f.last = model.None, source
}

// fetchShuffle begins every transfer that an attempt may, and reports whether it has its share of every stage.
func (e *engine) fetchShuffle(a *attempt) (ready bool) {
	ready = true
	for _, f := range a.fetchers {
		for a.pending < parallelFetches && f.first != model.None {
			e.fetchBatch(a, f)
		}
		ready = ready && f.count == f.outputs && f.emptyLeft == 0
	}
	if a.pending == 0 && !ready && e.starved.Has(e.tasks[a.task].job) {
		e.mustDecide = true // it has nothing left to do, and may now be preempted
	}
	return ready
}

// fetchBatch fetches an attempt's share of all that the next source in a fetcher's queue has for it.
func (e *engine) fetchBatch(a *attempt, f *fetcher) {
	from := &f.sources[f.first]
	b := batch{fetcher: f, source: f.first, end: int32(len(from.outputs))}
	f.first = f.from[b.source].next
	bytes := f.lacking(b.source)
	var t *transfer
	if bytes > 0 {
		t = e.send(&transferSpec{
			object: model.None, from: from.host, to: a.host, requester: a.number,
			size: bytes / f.shares, purpose: trace.Shuffle, batch: b,
		})
	}
	if t == nil {
		f.received(b, trace.Done)
		return
	}
	t.waiters = append(t.waiters, a)
	a.fetches[a.pending] = fetch{transfer: t.id}
	a.pending++
}

// lacking returns the bytes of a source's outputs that the fetcher has no share of.
func (f *fetcher) lacking(source int32) (bytes float64) {
	from, cursor := &f.sources[source], f.from[source].cursor
	if !f.damaged && cursor == 0 {
		return from.bytes
	}
	rest := from.outputs[cursor:]
	if !f.damaged && len(rest) > 0 {
		return from.bytes - rest[0].before
	}
	for _, out := range rest {
		if out.index != model.None && !f.has.Has(out.index) {
			bytes += out.bytes
		}
	}
	return bytes
}

// listOutputs fills in has, for a fetcher that is new or whose stage has lost nothing yet.
func (f *fetcher) listOutputs() {
	f.has = bitset.New[int32](len(f.spec.Tasks))
	for source, state := range f.from {
		f.add(f.sources[source].outputs[:state.cursor])
	}
}

func (f *fetcher) add(outputs []output) {
	for _, out := range outputs {
		if out.index != model.None {
			f.has.Add(out.index)
		}
	}
	f.count = f.has.Len()
}

// received notes the end of a batch. One that failed came from a host that is down, whose output is lost.
func (f *fetcher) received(b batch, outcome trace.Outcome) {
	state := &f.from[b.source]
	state.next = idle
	if outcome != trace.Done {
		return
	}
	outputs := f.sources[b.source].outputs
	if f.damaged {
		f.add(outputs[state.cursor:b.end])
	} else {
		f.count += int(b.end - state.cursor)
	}
	state.cursor = b.end
	if int(b.end) < len(outputs) {
		f.want(b.source)
	}
}
