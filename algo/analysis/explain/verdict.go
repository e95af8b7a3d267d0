package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"localitylab/algo/analysis/replay"
	"localitylab/algo/report"
	"localitylab/algo/sorting"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

const (
	// Computing is what a run is for, so the largest other cause is named once they take this share of the
	// path together.
	notable = 0.25
	// What is not the verdict is added to it once it accounts for this share of the run.
	worthAdding = 0.1
	// A link this busy sets the pace even when prefetching keeps attempts from waiting for it, and so do slots even
	// when tasks wait for each other.
	saturated = 0.9
)

// chain is the critical path in plain words.
const chain = "the chain of tasks that ended last"

// diagnosis is what a verdict is made from.
type diagnosis struct {
	r         *replay.Replay
	by        map[report.Cause][]segment // the longest first
	chain     []Step                     // the latest first
	tailStart float64
	mistakes  mistakes
	witness   report.Related // a transfer that crosses the link which the verdict names, if it names one
}

// Verdict says what held a run back, from the chain of attempts and transfers that ended last.
func Verdict(r *replay.Replay, run *report.Run) report.Verdict {
	v := report.Verdict{Path: []report.Spent{}, Related: []report.Related{}, Bound: bound(run)}
	if !run.Complete {
		v.Cause, v.Sentence = report.Stalled, run.Stalled
		return v
	}
	p := walkBack(r)
	d := diagnosis{
		r: r, by: map[report.Cause][]segment{}, chain: p.chain, tailStart: p.tailStart,
		mistakes: findMistakes(p, run.LowerBound),
	}
	for _, s := range p.segments {
		d.by[s.cause] = append(d.by[s.cause], s)
	}
	for _, cause := range []report.Cause{report.Compute, report.Link, report.Straggler, report.Waiting, report.Queued} {
		v.Path = append(v.Path, report.Spent{Cause: cause, Seconds: total(d.by[cause])})
		sorting.Stable(d.by[cause], func(a, b segment) int { return cmp.Compare(b.length(), a.length()) })
	}
	most := slices.MaxFunc(v.Path[1:], func(a, b report.Spent) int { return cmp.Compare(a.Seconds, b.Seconds) })
	if v.Path[0].Seconds > (1-notable)*r.Trace.End || most.Seconds == 0 {
		most = v.Path[0]
	}

	var described *mistake
	v.Cause, v.Sentence, described = d.mainCause(most)
	pointTo := func(e report.Event) {
		if e.Kind != "" && !slices.ContainsFunc(v.Related, func(x report.Related) bool { return x.Event == e }) {
			v.Related = append(v.Related, related(r, e.Kind, e.Index, ""))
		}
	}
	if described != nil {
		pointTo(described.event())
	} else if d.witness.Kind != "" {
		v.Related = append(v.Related, d.witness)
	} else if longest := d.by[v.Cause]; len(longest) > 0 {
		pointTo(longest[0].event)
	} else if v.Cause == report.Dependencies {
		pointTo(d.by[report.Compute][0].event)
	}
	separator := " Also, "
	for _, m := range []*mistake{d.mistakes.queue, d.mistakes.slowHost, d.mistakes.farHost} {
		if remark := m.remark(r.Trace.End); remark != "" && m != described {
			v.Sentence += separator + remark
			separator = " "
			pointTo(m.event())
		}
	}
	v.Sentence += writingBack(r) + failures(r, run)
	return v
}

func total(segments []segment) (sum float64) {
	for _, s := range segments {
		sum += s.length()
	}
	return sum
}

// mainCause describes the largest cause, and returns the mistake that it names, if any.
func (d *diagnosis) mainCause(most report.Spent) (report.Cause, string, *mistake) {
	share := d.share(most.Seconds)
	switch most.Cause {
	case report.Link:
		return most.Cause, d.network(), nil
	case report.Queued:
		return most.Cause, "Queueing held it back for " + share + ": " + d.mistakes.queue.words + ".", d.mistakes.queue
	case report.Straggler:
		tail := slices.DeleteFunc(slices.Clone(d.by[most.Cause]), func(s segment) bool { return s.from < d.tailStart })
		slow := d.mistakes.slowHost
		if slow != nil && (slow.cost >= most.Seconds/2 || total(tail) < most.Seconds/2) {
			return most.Cause, "A slow host held it back: " + slow.words + ".", slow
		}
		return most.Cause, d.straggler(tail), nil
	case report.Waiting:
		return most.Cause, d.waiting(), nil
	}
	cause, sentence := d.busy()
	return cause, sentence, nil
}

func (d *diagnosis) share(part float64) string {
	return seconds(part) + " of the " + seconds(d.r.Trace.End)
}

// straggler describes the computing at the end of a run, whose longest segment comes first.
func (d *diagnosis) straggler(tail []segment) string {
	r, longest := d.r, tail[0]
	a := &r.Trace.Attempts[longest.event.Index]
	who := "A straggler"
	if r.Model.Tasks[a.Task].Reduce {
		who = "The reduces"
	}
	text := fmt.Sprintf("%s held it back: for %s little else was left to do, and %s computed for %s of that",
		who, d.share(r.Trace.End-d.tailStart), Title(r, longest.event), seconds(longest.length()))
	fastest := 0.0
	for _, h := range r.Model.Hosts {
		fastest = max(fastest, r.Model.Nodes[h].Speed)
	}
	const slow = 0.8 // of the fastest speed; a smaller difference does not explain a straggler
	if speed := r.Model.Nodes[a.Host].Speed; speed < slow*fastest {
		text += ", on a host with " + units.FormatPercent(speed/fastest) + " of the fastest one's speed"
	}
	return text + "."
}

// waiting names what the path waited for longest.
func (d *diagnosis) waiting() string {
	waits := d.by[report.Waiting]
	lengths, longest := map[string]float64{}, ""
	for _, s := range waits {
		lengths[s.awaited] += s.length()
		if lengths[s.awaited] > lengths[longest] {
			longest = s.awaited
		}
	}
	if len(lengths) > 1 {
		longest = "most of all for " + longest
	} else {
		longest = "for " + longest
	}
	return fmt.Sprintf("Waiting held it back: %s waited %s, %s.", chain, d.share(total(waits)), longest)
}

// busy judges a run whose path mostly computed: by its slots or its busiest link, whichever was fuller.
func (d *diagnosis) busy() (report.Cause, string) {
	r, end := d.r, d.r.Trace.End
	if end == 0 {
		return report.Compute, "Nothing held it back: it took no time."
	}
	computing := 0.0
	for i := range r.Trace.Attempts {
		if a := &r.Trace.Attempts[i]; a.Ready != trace.Never {
			computing += a.End - a.Ready
		}
	}
	up, _ := slotSeconds(r)
	share := min(1, computing/up)
	if links := r.Busiest(1); len(links) > 0 && r.Busy(links[0])/end > max(saturated, share) {
		link := links[0]
		d.witness = crossing(r, longestOver(r, link), link)
		return report.Link, fmt.Sprintf("%s set the pace: %s was %s used over the run.",
			resourceName(r, link), r.LinkName(link), use(r, link))
	}
	figures := fmt.Sprintf("computed for %s, and slots computed for %s of the time that they were up.",
		d.share(d.computed()), units.FormatPercent(share))
	if waits, length := d.dependent(); r.Model.HasGraph && share < saturated && length > end/2 {
		return report.Dependencies, fmt.Sprintf(
			"Dependencies set the pace: in %s, %s of %s needed the one before. It %s",
			chain, units.FormatCount(waits), units.Plural(len(d.chain), "attempt"), figures)
	}
	return report.Compute, "Compute set the pace: " + chain + " " + figures
}

// dependent counts the steps of the path that depend on the one before, and sums the time of the attempts at both
// ends of such a dependency.
func (d *diagnosis) dependent() (waits int, length float64) {
	for i, step := range d.chain {
		if step.Depends() {
			waits++
		}
		if step.Depends() || i > 0 && d.chain[i-1].Depends() {
			a := &d.r.Trace.Attempts[step.Attempt]
			length += a.End - replay.FetchEnd(a)
		}
	}
	return waits, length
}

// computed returns for how long the path was computing, whatever the cause.
func (d *diagnosis) computed() float64 {
	return total(d.by[report.Compute]) + total(d.by[report.Straggler]) + total(d.by[report.Queued])
}

// slotSeconds returns the time for which slots were up during a run, and the time that there would be without failures.
func slotSeconds(r *replay.Replay) (up, all float64) {
	for _, h := range r.Model.Hosts {
		slots := float64(r.Model.Nodes[h].Slots)
		up += float64(slots * r.Uptime(h))
		all += float64(slots * r.Trace.End)
	}
	return up, all
}

// writingBack says for how long the run went on after its last attempt, in a sentence after a space, or nothing.
func writingBack(r *replay.Replay) string {
	last := 0.0
	for i := range r.Trace.Attempts {
		last = max(last, r.Trace.Attempts[i].End)
	}
	endsRun := func(i int32) bool { return r.Trace.Transfers[i].Purpose == trace.Write }
	if replay.Same(last, r.Trace.End) || !slices.ContainsFunc(r.EndedAt(r.Trace.End), endsRun) {
		return ""
	}
	return " Writing outputs back took the last " + seconds(r.Trace.End-last) + "."
}

// failures says what they cost, in a sentence after a space, or nothing.
func failures(r *replay.Replay, run *report.Run) string {
	var costs []string
	if again := run.Outcomes.Failed + run.Outcomes.Lost; again > 0 {
		costs = append(costs, "undid "+units.Plural(again, "attempt"))
	}
	if up, all := slotSeconds(r); up < (1-worthAdding)*all {
		costs = append(costs, "took away "+units.FormatPercent(1-up/all)+" of the slots' time")
	}
	if len(costs) == 0 {
		return ""
	}
	return " Failures also " + units.Join(costs, "and") + "."
}

// bound says which lower bound binds and how far a run is from it.
func bound(run *report.Run) string {
	if len(run.Bounds) == 0 || run.LowerBound == 0 || run.Makespan == nil {
		return ""
	}
	b := run.Bounds[0]
	b.Value = run.LowerBound
	distance := "This run reaches it, so it is optimal."
	if !replay.Same(*run.Makespan, b.Value) {
		distance = "This run is " + units.FormatPercent(*run.Makespan/b.Value-1) + " above it."
	}
	return fmt.Sprintf("The lower bound is %s (%s): %s. %s",
		seconds(b.Value), b.Name, strings.TrimSuffix(b.Because, "."), distance)
}
