package explain

import (
	"cmp"
	"slices"
	"sort"

	"localitylab/algo/model"
	"localitylab/algo/replay"
	"localitylab/algo/report"
	"localitylab/algo/trace"
)

// stretch is a part of the critical path. Its event is the attempt that computed or the transfer that
// was waited for.
type stretch struct {
	cause    report.Cause
	from, to float64
	event    report.Event
}

// path walks a run backwards from its end, always to what the present step was waiting for. Its
// stretches cover the run exactly once.
type path struct {
	r         *replay.Replay
	stretches []stretch // the latest first
	now       float64
	ended     []int32 // attempts, by their ends
	thin      float64 // from here on, fewer than half as many useful attempts ran as at the peak
}

func criticalPath(r *replay.Replay) []stretch {
	attempts := r.Trace.Attempts
	p := path{r: r, now: r.Trace.End, ended: make([]int32, len(attempts))}
	for i := range p.ended {
		p.ended[i] = int32(i)
	}
	slices.SortFunc(p.ended, func(a, b int32) int {
		return cmp.Or(cmp.Compare(attempts[a].End, attempts[b].End), cmp.Compare(a, b))
	})
	p.thin = p.thinning()
	for last := int32(model.None); p.now > 0; {
		if before := p.predecessor(last); before != model.None {
			p.through(before)
			last = before
		} else if !p.transfer(0, func(t *trace.Transfer) bool { return t.Purpose == trace.Prefetch || t.Purpose == trace.Repair }) {
			p.back(report.Waiting, p.lastEndBefore(), report.Event{})
		}
	}
	return p.stretches
}

func useful(a *trace.Attempt) bool { return a.Outcome == trace.Done || a.Outcome == trace.Lost }

// thinning returns the last time at which the useful attempts fell below half of their peak number.
func (p *path) thinning() float64 {
	attempts := p.r.Trace.Attempts
	running, peak, thin, started := 0, 0, 0.0, 0
	for _, i := range p.ended {
		a := &attempts[i]
		for ; started < len(attempts) && attempts[started].Start < a.End; started++ {
			if next := &attempts[started]; useful(next) && next.End > next.Start {
				running++
			}
		}
		if !useful(a) || a.End == a.Start {
			continue
		}
		if peak = max(peak, running); 2*running >= peak {
			thin = a.End
		}
		running--
	}
	return thin
}

// back adds the stretch from an earlier time to now.
func (p *path) back(cause report.Cause, to float64, e report.Event) {
	if to < p.now {
		p.stretches = append(p.stretches, stretch{cause, to, p.now, e})
		p.now = to
	}
}

// endedBefore returns the attempts that ended before now, and those that ended just now.
func (p *path) endedBefore() (before, now []int32) {
	attempts := p.r.Trace.Attempts
	first := sort.Search(len(p.ended), func(i int) bool { return attempts[p.ended[i]].End >= p.now })
	end := sort.Search(len(p.ended), func(i int) bool { return attempts[p.ended[i]].End > p.now })
	return p.ended[:first], p.ended[first:end]
}

func (p *path) lastEndBefore() float64 {
	before, _ := p.endedBefore()
	if len(before) == 0 {
		return 0
	}
	return p.r.Trace.Attempts[before[len(before)-1]].End
}

// predecessor returns the attempt whose end, just now, let another start: the useful one on its slot if
// there is one, else any useful one, else any.
func (p *path) predecessor(of int32) int32 {
	best, bestRank := int32(model.None), -1
	_, candidates := p.endedBefore()
	for _, i := range candidates {
		a, rank := &p.r.Trace.Attempts[i], 0
		if useful(a) {
			rank = 2
		}
		if of != model.None && p.r.LaneOf(i) == p.r.LaneOf(of) {
			rank++
		}
		if a.Start < p.now && rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// through walks from an attempt's end to its start, or for a reduce, to the end of the last map it awaited.
func (p *path) through(attempt int32) {
	a := &p.r.Trace.Attempts[attempt]
	e := report.Event{Kind: report.AttemptEvent, Index: attempt}
	p.back(report.Straggler, max(replay.FetchEnd(a), p.thin), e)
	p.back(report.Compute, replay.FetchEnd(a), e)
	for p.now > a.Start {
		if p.transfer(a.Start, func(t *trace.Transfer) bool { return feeds(p.r, t, attempt) }) {
			continue
		}
		if before := p.predecessor(model.None); before != model.None && before != attempt && p.r.Model.Tasks[a.Task].Reduce {
			return
		}
		p.unended(attempt)
	}
}

// transfer walks back along the longest suitable transfer that ended just now, but not past a time.
func (p *path) transfer(limit float64, suits func(*trace.Transfer) bool) bool {
	for _, i := range p.r.EndedAt(p.now) {
		if t := &p.r.Trace.Transfers[i]; t.Start < p.now && suits(t) {
			p.back(report.Link, max(t.Start, limit), report.Event{Kind: report.TransferEvent, Index: i})
			return true
		}
	}
	return false
}

// unended walks back an attempt that was fetching, though none of its transfers ended just now: either one
// went on without it, or there was nothing to fetch from.
func (p *path) unended(attempt int32) {
	since := p.r.Trace.Attempts[attempt].Start
	for _, i := range Fetches(p.r, attempt) {
		switch t := &p.r.Trace.Transfers[i]; {
		case t.End < p.now:
			since = max(since, t.End)
		case t.Start < p.now:
			p.back(report.Link, max(t.Start, p.r.Trace.Attempts[attempt].Start), report.Event{Kind: report.TransferEvent, Index: i})
			return
		}
	}
	p.back(report.Waiting, since, report.Event{})
}
