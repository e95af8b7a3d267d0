package planner

import (
	"cmp"

	"localitylab/algo/model"
	"localitylab/algo/sorting"
	"localitylab/algo/trace"
)

func rule(name, because, measure string) *trace.Rule {
	return &trace.Rule{Name: name, Because: because, Measure: measure, Unit: trace.Seconds}
}

// What a score measures.
const (
	expectedEnd    = "expected end"
	firstReaderEnd = "planned end of its first reader"
)

// Why a task starts.
var (
	asPlanned = rule("as-planned",
		"it was next on this slot in the quickest plan found, which has it end at {score}",
		expectedEnd)
	bestAffinity = rule("most-at-hand",
		"not all inputs can be sent ahead to {place}, and of the queued tasks "+
			"it made the best use of the copies there; it should end at {score}",
		expectedEnd)
	betweenPlans = rule("between-plans",
		"no plan covered it yet, and of the idle slots this one should finish it soonest, at {score}",
		expectedEnd)
	takenOver = rule("taken-over",
		"the slot planned for it was running late, and {host} was idle and should finish it sooner, at {score}",
		expectedEnd)
	speculativeCopy = rule("raced",
		"it was among the last to end, and a copy on {host}, which was idle, should finish sooner, at {score}",
		expectedEnd)
	reduceEndsSoonest = rule("reduce-ends-soonest",
		"counting the shuffle of the reduces placed before it, it should end soonest here, at {score}",
		expectedEnd)
)

// Why a task of a graph starts.
var (
	nextInPlan = rule("next-in-plan",
		"it was next on {host} in the quickest plan found for the whole graph, which has it end at {score}",
		expectedEnd)
	overtook = rule("overtook",
		"its time had come in the plan for the whole graph, which has it end at {score}, "+
			"and the tasks planned before it on {host} were not ready",
		expectedEnd)
	slowCopied = rule("slow-copied",
		"tasks were missing their estimates, "+
			"and a copy on {host}, which the plan could spare, may finish sooner, at {score}",
		expectedEnd)
	leastMissing = rule("least-missing",
		"no plan covered it yet, and of the free hosts {host} lacked least of its input", "")
)

// Why an object is sent ahead.
var (
	timetabled = rule("timetabled",
		"a task that reads it is planned to end at {score}, and now was its turn on the links from {from} to {to}",
		firstReaderEnd)
	relayed = rule("broadcast",
		"nearly every task reads {object}, and in the quickest tree found for it {to} gets it from {from}", "")
	rerouted = rule("rerouted",
		"a task that reads it is planned to end at {score}; the planned source had no copy, and {from} had the nearest",
		firstReaderEnd)
	oneAhead = rule("one-ahead",
		"{to} cannot hold all that it will read, so it fetches one task ahead, "+
			"for a slot that should be free at {score}",
		"slot free at")
)

// reasonToFollow compares a planned start with the hosts of its inputs, where the task would have ended
// if it had been added to their queues.
func (p *planner) reasonToFollow(t model.TaskID, host model.NodeID) trace.Reason {
	if !p.v.Tracing() {
		return trace.Reason{}
	}
	if p.cacheOf[host] != model.None {
		return trace.Reason{Rule: bestAffinity, Score: p.endIfStarted(t, host)}
	}
	return trace.Reason{Rule: asPlanned, Score: p.tasks[t].end, Rejected: p.alternatives(t, host)}
}

// Alternatives are sought among so many slots, and so many are named.
const (
	maxAlternativesTried = 32
	maxAlternativesNamed = 3
)

func (p *planner) alternatives(t model.TaskID, chosen model.NodeID) (named []trace.Candidate) {
	inputs := p.v.Inputs(t)
	if len(inputs) == 0 {
		return nil
	}
	for holder := range p.v.Holders(inputs[0]) {
		if p.Within(chosen, holder) || len(p.Nodes[holder].Hosts) == 0 || !p.v.Holds(holder, inputs[0]) {
			continue
		}
		best := trace.Candidate{Task: t, Score: unlimited}
		tried := 0
		for _, host := range p.Nodes[holder].Hosts {
			for _, id := range p.slotsOf[host] {
				tried++
				if tried > maxAlternativesTried {
					break
				}
				end := p.endOf(&p.slots[id]) + p.v.Estimate(t)/p.speed(host)
				if end < best.Score && p.v.Up(host) {
					best.Node = host
					best.Score = end
				}
			}
		}
		if best.Score < unlimited {
			named = append(named, best)
		}
		if len(named) == maxAlternativesNamed {
			break
		}
	}
	sorting.Stable(named, func(a, b trace.Candidate) int { return cmp.Compare(a.Score, b.Score) })
	return named
}

func (p *planner) reasonAmongIdle(why *trace.Rule, t model.TaskID, chosen, other placement) trace.Reason {
	return trace.Reason{Rule: why, Score: chosen.end, Rejected: p.candidate(t, other)}
}

func (p *planner) reasonToSend(s transfer, from model.NodeID) trace.Reason {
	switch {
	case from != s.from:
		return trace.Reason{Rule: rerouted, Score: s.readBy}
	case s.relay:
		return trace.Reason{Rule: relayed}
	}
	return trace.Reason{Rule: timetabled, Score: s.readBy}
}
