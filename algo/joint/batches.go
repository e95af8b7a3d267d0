package joint

import (
	"localitylab/algo/progress"
	"localitylab/algo/report"
)

// The search's effort is counted in proposed exchanges, so that its result repeats.
const (
	effortPerGroup = 200
	extraEffort    = 4_000_000 // less for a tiny problem
	// batchGroups is about as many groups as fit a processor's cache. Beyond that a proposal costs five times as much.
	batchGroups = 20_000
	// polishPerGroup is the effort for all the sets together, after their batches.
	polishPerGroup = 10
)

// improve returns the best partition that exchanges reach from a first one, which it changes. It stops at
// the floor. A large partition is dealt into like batches, which are improved one by one and then together.
func improve(p *Problem, sets partition, floor int64, hook progress.Hook) (partition, error) {
	k := p.Blocks()
	batches := min(ceilDiv(k, batchGroups), len(sets)/2)
	if batches <= 1 {
		return exchange(p.groups, sets, floor, min(100*k*k, extraEffort)+effortPerGroup*k, hook)
	}
	dealt := deal(p, sets, batches)
	sets = sets[:0]
	reached := floor // no batch gains by going below what another could not
	for i, b := range dealt {
		whole := func(progress.Step) error { return hook.Report("Exchanging groups", i, batches) }
		even := ceilDiv(report.Load(b.groups), b.servers)
		improved, err := exchange(b.groups, b.sets, max(reached, even), effortPerGroup*len(b.groups), whole)
		if err != nil {
			return nil, err
		}
		if load := improved.fullest(); load > even {
			reached = max(reached, load)
		}
		for _, s := range improved {
			renumber(s.members, b.indexes)
		}
		sets = append(sets, improved...)
	}
	return exchange(p.groups, sets, floor, extraEffort/4+polishPerGroup*k, hook)
}

// batch is some sets, whose members index its own groups.
type batch struct {
	sets    partition
	servers int64
	groups  []report.Share
	indexes []int32 // of those groups in the whole problem
}

func deal(p *Problem, sets partition, count int) []batch {
	batches, batchOf := make([]batch, count), make([]int32, p.Blocks())
	for i, s := range sets {
		b := &batches[i%count]
		b.sets, b.servers = append(b.sets, s), b.servers+s.servers
		for _, g := range s.members {
			batchOf[g] = int32(i % count)
		}
	}
	within := make([]int32, p.Blocks())
	for g, group := range p.groups {
		b := &batches[batchOf[g]]
		within[g] = int32(len(b.groups))
		b.groups, b.indexes = append(b.groups, group), append(b.indexes, int32(g))
	}
	for _, s := range sets {
		renumber(s.members, within)
	}
	return batches
}

func renumber(members, numbers []int32) {
	for i, g := range members {
		members[i] = numbers[g]
	}
}
