package explain_test

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"localitylab/algo"
	"localitylab/algo/internal/simtest"
	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/trace"
)

// judged is a finished run, and what its verdict has named so far.
type judged struct {
	run
	cause report.Cause
	spent map[report.Cause]float64

	steps, dependent int // of the critical path: all, and those that needed the one before

	subject []trace.Attempt // those that fit what the sentence has said of one
	ahead   string          // the attempts that it is said to have waited behind, if it waited
	waited  bool
}

func checkVerdict(t rapid.TB, r run, w *algo.Watched) {
	t.Helper()
	why := w.Why()
	for i, g := range why.Groups {
		groupClaims.readAll(t, listed{r, r.Groups[i]}, g.Sentence)
	}
	if !w.Result.Complete {
		return
	}
	checkPath(t, w)
	j := &judged{run: r, cause: why.Verdict.Cause, spent: map[report.Cause]float64{}}
	j.steps, j.dependent = len(w.CriticalPath()), checkSteps(t, r, w)
	for _, s := range why.Verdict.Path {
		j.spent[s.Cause] = s.Seconds
	}
	verdictClaims.readAll(t, j, why.Verdict.Sentence)
	checkWitness(t, w, why.Verdict)
	if gain := r.End - w.Result.LowerBound; j.spent[report.Queued] > gain*(1+1e-9) {
		t.Fatalf("queueing is said to cost %v s, where at most %v s can be gained", j.spent[report.Queued], gain)
	}
}

// checkWitness wants a verdict that blames a link to lead first to a transfer that crosses it.
func checkWitness(t rapid.TB, w *algo.Watched, v report.Verdict) {
	t.Helper()
	for _, link := range w.Busiest(1000) {
		name := w.LinkName(link)
		limits := strings.Contains(v.Sentence, "limited most by "+name+",")
		if !limits && !strings.Contains(v.Sentence, ": "+name+" was") {
			continue
		}
		if first := v.Related[0]; first.Kind != report.TransferEvent || !w.Crosses(first.Index, link) {
			t.Fatalf("%q leads to %s", v.Sentence, first.Label)
		}
	}
}

// instants returns the times from one up to another at which anything about slots changes, and the first.
func (r run) instants(from, to float64) []float64 {
	times := []float64{from}
	for _, a := range r.Attempts {
		times = append(times, a.Start, a.End)
	}
	for _, f := range r.Failures {
		times = append(times, f.At, f.Until)
	}
	slices.Sort(times)
	return slices.DeleteFunc(slices.Compact(times), func(t float64) bool { return t < from || t >= to })
}

// integral sums over the run a figure that changes only at its instants.
func (r run) integral(figure func(time float64) float64) (total float64) {
	times := append(r.instants(0, r.End), r.End)
	for i, time := range times[:len(times)-1] {
		total += figure(time) * (times[i+1] - time)
	}
	return total
}

func (r run) slotsUp(time float64) float64 {
	return sum(r.Hosts, func(h model.NodeID) float64 {
		if r.down(h, time) {
			return 0
		}
		return float64(r.Nodes[h].Slots)
	})
}

func computing(a trace.Attempt) float64 {
	if a.Ready == trace.Never {
		return 0
	}
	return a.End - a.Ready
}

// use adds up what crossed a link in each period between two changes of route.
func (r run) use(link model.LinkID) (share float64) {
	times := []float64{0}
	if r.Network != nil {
		times = append(times, r.Network.Changes...)
	}
	before := make([]float64, len(r.Transfers))
	for k, since := range times {
		after := make([]float64, len(r.Transfers))
		if k+1 < len(times) {
			after = simtest.CarriedBy(r.Model, r.Transfers, times[k+1])
		}
		for i, x := range r.Transfers {
			if k+1 == len(times) {
				after[i] = x.Carried
			}
			route, _ := r.route(x, since)
			crossings := count(route, func(l model.LinkID) bool { return l == link })
			if x.End > since {
				share += float64(crossings) * (after[i] - before[i]) / r.Capacity(link) / r.End
			}
		}
		before = after
	}
	return min(1, share)
}

// about narrows the subject to the finished attempts at a task on a host that suit a claim.
func (j *judged) about(task, host string, suits func(trace.Attempt) bool) bool {
	j.waited = false
	j.subject = slices.DeleteFunc(slices.Clone(j.Attempts), func(a trace.Attempt) bool {
		return a.Task != j.task(task) || a.Host != j.node(host) || !suits(a)
	})
	return len(j.subject) > 0
}

// couldStart reports whether an attempt's task was neither running nor finished at a time, and lacked nothing.
func (j *judged) couldStart(a trace.Attempt, time float64) bool {
	task := j.Tasks[a.Task]
	held := stock{j.run, time, func(c trace.Copy) bool { return c.Since <= time && time < c.Until }}
	return j.Release(j.Model, task.Job) <= time && time < a.Start && held.readable(a.Task) &&
		j.unblocked(a.Task, time) &&
		none(j.Attempts, func(b trace.Attempt) bool {
			itself := b.Task == a.Task && b.Start <= time && (time < b.End || finished(b))
			itsMap := task.Reduce && slices.Contains(j.Jobs[task.Job].Maps, b.Task) && b.End > time
			return itself || itsMap
		})
}

// idle checks that some hosts had an unused slot between two times, and that the subject could have used it.
func (j *judged) idle(list, how, from, to string) bool {
	times := j.instants(value(from)+margin(from), value(to)-margin(to))
	idle := all(named(list, j.node), func(h model.NodeID) bool {
		return (j.Nodes[h].Slots == 1 || strings.HasPrefix(how, "had")) && h != j.subject[0].Host &&
			none(times, func(time float64) bool { return j.down(h, time) || j.full(h, time) })
	})
	return idle && slices.ContainsFunc(j.subject, func(a trace.Attempt) bool {
		if !j.waited {
			return atMost(to, a.End)
		}
		ahead := func(since float64) float64 {
			return float64(count(j.Attempts, func(b trace.Attempt) bool {
				return b.Host == a.Host && b.Start < a.Start && b.End > since
			}))
		}
		return ahead(value(from)+margin(from)) <= value(j.ahead) && value(j.ahead) <= ahead(value(from)-margin(from)) &&
			all(times, func(time float64) bool { return j.couldStart(a, time) })
	})
}

const (
	theChain = "the chain of tasks that ended last"
	wasIdle  = `(was idle|were idle|had an idle slot) from <q> to <q>`
)

var verdictClaims = claims[*judged]{
	`Nothing held it back: it took no time`: func(j *judged, _ []string) bool { return j.End == 0 },
	`Compute set the pace: ` + theChain:     func(j *judged, _ []string) bool { return j.cause == report.Compute },
	`Dependencies set the pace: in ` + theChain +
		`, <q> of <q> attempts needed the one before\. It`: dependenciesSetThePace,
	`computed for <q> of the <q>, and slots computed for <q> of the time that they were up`: func(
		j *judged, said []string,
	) bool {
		computed := j.End - j.spent[report.Link] - j.spent[report.Waiting]
		return is(said[0], computed) && computed >= 0.75*j.End &&
			atMost(said[0], sum(j.Attempts, computing)) &&
			is(said[1], j.End) && is(said[2], sum(j.Attempts, computing)/j.integral(j.slotsUp))
	},
	`(The network|A disk) set the pace: ` + linkWords + ` was <q> used over the run`: func(j *judged, said []string) bool {
		return (said[0] == "A disk") == strings.HasSuffix(said[1], "disk") && is(said[2], j.use(j.link(said[1]))) &&
			value(said[2]) >= 0.9
	},
	`The network held it back: ` + theChain + ` waited for data for <q> of the <q>, ` +
		`(?:above all while no route led to it|limited most by ` + linkWords + `, which caps each transfer)`: func(
		j *judged, said []string,
	) bool {
		stalled := func(x trace.Transfer) bool {
			return slices.ContainsFunc(j.Network.Changes, func(time float64) bool {
				_, exists := j.route(x, time)
				return time < x.End && !exists
			})
		}
		return is(said[0], j.spent[report.Link]) && is(said[1], j.End) &&
			(said[2] == "" && slices.ContainsFunc(j.Transfers, stalled) || said[2] != "" && j.PerTransfer(j.link(said[2])))
	},
	`(The network|A disk) held it back: ` + theChain + ` waited for data for <q> of the <q>, ` +
		`(?:above all on latency|limited most by ` + linkWords + `, which was <q> used over the run)`: func(
		j *judged, said []string,
	) bool {
		if !is(said[1], j.spent[report.Link]) || !is(said[2], j.End) ||
			(said[0] == "A disk") != strings.HasSuffix(said[3], "disk") ||
			!atMost(said[1], sum(j.Transfers, func(x trace.Transfer) float64 { return x.End - x.Start })) {
			return false
		}
		if said[3] == "" {
			return slices.ContainsFunc(j.Transfers, func(x trace.Transfer) bool { return j.moves(x) > x.Start })
		}
		return value(said[4]) > 0 && is(said[4], j.use(j.link(said[3])))
	},

	`(A straggler|The reduces) held it back: for <q> of the <q> little else was left to do, ` +
		`and <n> on <n> computed for <q> of that`: func(
		j *judged, said []string,
	) bool {
		since, peak := j.End-value(said[1])+margin(said[1]), 0
		for _, time := range j.instants(0, j.End) {
			peak = max(peak, count(j.Attempts, func(a trace.Attempt) bool {
				return finished(a) && a.Start <= time && time < a.End
			}))
		}
		left := count(j.Attempts, func(a trace.Attempt) bool { return finished(a) && a.End > since && a.End > a.Start })
		return 2*left < peak && is(said[2], j.End) && j.Tasks[j.task(said[3])].Reduce == (said[0] == "The reduces") &&
			j.about(said[3], said[4], func(a trace.Attempt) bool {
				return atMost(said[5], min(computing(a), a.End-since+2*margin(said[1])))
			})
	},
	`, on a host with <q> of the fastest one's speed`: func(j *judged, said []string) bool {
		fastest := 0.0
		for _, h := range j.Hosts {
			fastest = math.Max(fastest, j.Nodes[h].Speed)
		}
		return is(said[0], j.Nodes[j.subject[0].Host].Speed/fastest)
	},

	`Waiting held it back: ` + theChain + ` waited <q> of the <q>, (?:most of all )?for`: func(
		j *judged, said []string,
	) bool {
		return is(said[0], j.spent[report.Waiting]) && is(said[1], j.End)
	},
	`<n> to arrive at <q>(?: after <n>)?(?: and set up for <q>)?`: func(j *judged, said []string) bool {
		id := slices.IndexFunc(j.Jobs, func(job model.Job) bool { return job.Name == said[0] })
		job := j.Jobs[id]
		follows := slices.ContainsFunc(job.After, func(e model.JobID) bool { return j.Jobs[e].Name == said[2] })
		return is(said[1], j.Arrival(j.Model, model.JobID(id))) && (said[2] == "" || follows) &&
			(job.SetUp == 0 && said[3] == "" || is(said[3], job.SetUp))
	},
	`<n> to clean up`: func(j *judged, said []string) bool {
		id := slices.IndexFunc(j.Jobs, func(job model.Job) bool { return job.Name == said[0] })
		return j.Jobs[id].CleanUp > 0 && j.JobTimes[id].Worked+j.Jobs[id].CleanUp == j.End
	},
	`<n> to join at <q>`: func(j *judged, said []string) bool { return is(said[1], j.Nodes[j.node(said[0])].Joins) },
	`<n> to return at <q>`: func(j *judged, said []string) bool {
		return slices.ContainsFunc(j.Failures, func(f model.Failure) bool {
			return f.Node == j.node(said[0]) && is(said[1], f.Until) && !j.down(f.Node, f.Until)
		})
	},
	`<n> to be started at <q>`: func(j *judged, said []string) bool {
		return slices.ContainsFunc(j.Attempts, func(a trace.Attempt) bool {
			return a.Task == j.task(said[0]) && is(said[1], a.Start) && a.Start > 0
		})
	},
	`the input of <n>`: func(j *judged, said []string) bool {
		return slices.ContainsFunc(j.Attempts, func(a trace.Attempt) bool {
			return a.Task == j.task(said[0]) && a.Ready != a.Start
		})
	},

	`Queueing held it back for <q> of the <q>:`: func(j *judged, said []string) bool {
		return is(said[0], j.spent[report.Queued]) && is(said[1], j.End)
	},
	`A slow host held it back:`: func(j *judged, _ []string) bool { return j.cause == report.Straggler },
	`(?:Also, )?<n> waited to start on <n>(?: behind <q> attempts?)?, while <l> ` + wasIdle +
		`(?:, though an estimate finds little to gain by moving it)?`: func(j *judged, said []string) bool {
		if !j.about(said[0], said[1], finished) {
			return false
		}
		j.waited, j.ahead = true, "0"+said[2]
		return j.idle(said[3], said[4], said[5], said[6])
	},
	`(?:Also, )?<n> computed for <q> on <n>, while <n>, which is <q> times as fast, ` + wasIdle: func(
		j *judged, said []string,
	) bool {
		faster := j.Nodes[j.node(said[3])].Speed / j.Nodes[j.node(said[2])].Speed
		return j.about(said[0], said[2], func(a trace.Attempt) bool { return is(said[1], computing(a)) }) &&
			faster > 1 && is(said[4], faster) && j.idle(said[3], said[5], said[6], said[7])
	},
	`(?:Also, )?<n> fetched for <q> on <n>, while <n>, which has its input, ` + wasIdle: func(
		j *judged, said []string,
	) bool {
		has := func(o model.ObjectID) bool {
			holder := j.node(said[3])
			return j.stockAt(0).whole(holder, o) || j.madeOn(holder, o, value(said[5])+margin(said[5]))
		}
		return j.about(said[0], said[2], func(a trace.Attempt) bool { return is(said[1], a.Ready-a.Start) }) &&
			all(j.Tasks[j.task(said[0])].Inputs, has) && j.idle(said[3], said[4], said[5], said[6])
	},

	`Writing outputs back took the last <q>`: func(j *judged, said []string) bool {
		last := slices.MaxFunc(j.Attempts, func(a, b trace.Attempt) int { return cmp.Compare(a.End, b.End) }).End
		return is(said[0], j.End-last) && slices.ContainsFunc(j.Transfers, func(x trace.Transfer) bool {
			return x.Purpose == trace.Write && x.End == j.End
		})
	},
	`Failures also undid <q> attempts?`: func(j *judged, said []string) bool {
		return is(said[0], float64(count(j.Attempts, func(a trace.Attempt) bool {
			return a.Outcome == trace.Failed || a.Outcome == trace.Lost
		})))
	},
	`(?:Failures also|and) took away <q> of the slots' time`: func(j *judged, said []string) bool {
		return is(said[0], 1-j.integral(j.slotsUp)/(j.slotsUp(-1)*j.End))
	},
}

// listed is a group of tasks.
type listed struct {
	run
	group trace.Group
}

var groupClaims = claims[listed]{
	`No tasks`:         func(l listed, _ []string) bool { return len(l.group.Tasks) == 0 },
	`<q> tasks?`:       func(l listed, said []string) bool { return is(said[0], float64(len(l.group.Tasks))) },
	`, listed at <q>,`: func(l listed, said []string) bool { return is(said[0], l.group.Time) },
	`with <q> of input(?: \(<q> without sharing\))?`: func(l listed, said []string) bool {
		var read []model.ObjectID
		for _, t := range l.group.Tasks {
			read = append(read, l.Tasks[t].Inputs...)
		}
		size := func(o model.ObjectID) float64 { return float64(l.Objects[o].Size) }
		unshared := sum(read, size)
		slices.Sort(read)
		return is(said[0], sum(slices.Compact(read), size)) && (said[1] == "" || is(said[1], unshared))
	},
	`; <q> finished there`: func(l listed, said []string) bool {
		return is(said[0], float64(count(l.Attempts, func(a trace.Attempt) bool {
			return a.Outcome == trace.Done && slices.Contains(l.group.Tasks, a.Task) && l.Within(a.Host, l.group.At)
		})))
	},
}
