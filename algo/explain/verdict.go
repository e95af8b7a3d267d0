package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"localitylab/algo/model"
	"localitylab/algo/replay"
	"localitylab/algo/report"
	"localitylab/algo/trace"
	"localitylab/algo/units"
)

const (
	// Computing is what a run is for, so the largest other cause is named once they take this share of the path together.
	notable = 0.25
	// A link this busy sets the pace even when prefetching keeps attempts from waiting for it.
	saturated = 0.9
)

// Verdict says what held a run back, from the chain of attempts and transfers that ended last.
func Verdict(r *replay.Replay, run *report.Run) report.Verdict {
	v := report.Verdict{Path: []report.Spent{}, Related: []report.Related{}, Bound: bound(run)}
	if !run.Complete {
		v.Cause, v.Sentence = report.Stalled, run.Stalled
		return v
	}
	end := r.Trace.End
	by := map[report.Cause][]stretch{}
	for _, s := range criticalPath(r) {
		by[s.cause] = append(by[s.cause], s)
	}
	most := report.Spent{Cause: report.Compute}
	for _, cause := range []report.Cause{report.Compute, report.Link, report.Straggler, report.Waiting} {
		spent := report.Spent{Cause: cause}
		for _, s := range by[cause] {
			spent.Seconds += s.length()
		}
		v.Path = append(v.Path, spent)
		if cause != report.Compute && v.Path[0].Seconds <= (1-notable)*end && spent.Seconds > most.Seconds {
			most = spent
		}
		slices.SortStableFunc(by[cause], func(a, b stretch) int { return cmp.Compare(b.length(), a.length()) })
	}

	v.Cause = most.Cause
	share := seconds(most.Seconds) + " of the " + seconds(end)
	switch most.Cause {
	case report.Link:
		v.Sentence = "The network held it back: the last tasks to finish waited for data for " + share + culprit(r, by[report.Link]) + "."
	case report.Straggler:
		v.Sentence = straggler(r, by[report.Straggler][0], share)
	case report.Waiting:
		v.Sentence = fmt.Sprintf("It spent %s waiting, most of all for %s.", share, awaited(r, by[report.Waiting][0].to))
	default:
		v.Cause, v.Sentence = busy(r)
	}
	if again := run.Outcomes.Failed + run.Outcomes.Lost; again > 0 {
		v.Sentence += " Failures also undid " + units.Plural(again, "attempt") + "."
	}
	if longest := by[v.Cause]; len(longest) > 0 && longest[0].event.Kind != "" {
		v.Related = append(v.Related, related(r, longest[0].event.Kind, longest[0].event.Index, ""))
	}
	return v
}

func (s stretch) length() float64 { return s.to - s.from }

// culprit names the link that limited the longest waits, which come first.
func culprit(r *replay.Replay, waits []stretch) string {
	const examined = 12 // each costs a solution of the network
	limited := map[model.LinkID]float64{}
	worst := model.LinkID(model.None)
	for _, s := range waits[:min(len(waits), examined)] {
		link := r.Bottleneck(s.event.Index, (s.from+s.to)/2).Limit
		if limited[link] += s.length(); limited[link] > limited[worst] {
			worst = link
		}
	}
	if worst == model.None {
		return ", mostly on latency"
	}
	return fmt.Sprintf(", limited most by %s, which was %s used over the run", r.LinkName(worst), use(r, worst))
}

func use(r *replay.Replay, link model.LinkID) string {
	return units.FormatPercent(min(1, r.Busy(link)/r.Trace.End))
}

func straggler(r *replay.Replay, longest stretch, share string) string {
	a := &r.Trace.Attempts[longest.event.Index]
	who := "A straggler"
	if r.Model.Tasks[a.Task].Reduce {
		who = "The reduces"
	}
	text := fmt.Sprintf("%s held it back: for %s little else was left to do, and %s was still computing",
		who, share, Title(r, longest.event))
	fastest := 0.0
	for _, h := range r.Model.Hosts {
		fastest = max(fastest, r.Model.Nodes[h].Speed)
	}
	if speed := r.Model.Nodes[a.Host].Speed; speed < 0.8*fastest {
		text += " at " + units.FormatPercent(speed/fastest) + " of the fastest host's speed"
	}
	return text + "."
}

// awaited names what ended a wait.
func awaited(r *replay.Replay, time float64) string {
	for _, job := range r.Model.Jobs {
		if job.Arrival == time {
			return fmt.Sprintf("%s to arrive at %s", cmp.Or(job.Name, "a job"), seconds(time))
		}
	}
	for _, f := range r.Model.Failures {
		if f.Until == time {
			return fmt.Sprintf("%s to return at %s", node(r, f.Node), seconds(time))
		}
	}
	return "the next task to be started, at " + seconds(time)
}

// busy judges a run whose last tasks hardly waited: by its slots or its busiest link, whichever was fuller.
func busy(r *replay.Replay) (report.Cause, string) {
	end := r.Trace.End
	if end == 0 {
		return report.Compute, "Nothing held it back: it took no time."
	}
	slots, computing := 0.0, 0.0 // both in slot-seconds
	for _, h := range r.Model.Hosts {
		slots += float64(float64(r.Model.Nodes[h].Slots) * r.Uptime(h))
	}
	for i := range r.Trace.Attempts {
		if a := &r.Trace.Attempts[i]; a.Ready != trace.Never {
			computing += a.End - a.Ready
		}
	}
	share := min(1, computing/slots)
	if links := r.Busiest(1); len(links) > 0 && r.Busy(links[0])/end > max(saturated, share) {
		return report.Link, fmt.Sprintf("The network set the pace: %s was %s used over the run.", r.LinkName(links[0]), use(r, links[0]))
	}
	return report.Compute, fmt.Sprintf(
		"Compute set the pace: the last tasks to finish seldom waited, and slots computed for %s of their time.", units.FormatPercent(share))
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
