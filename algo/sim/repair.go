package sim

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"localitylab/algo/hdfs"
	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
	"localitylab/algo/random"
	"localitylab/algo/trace"
)

// repairStreams is how many repairs a host sends at a time: dfs.namenode.replication.max-streams.
const repairStreams = 2

// repair brings each block of a dead host back to the number of hosts that it started on.
type repair struct {
	placer *hdfs.Placer
	rng    *rand.Rand
	hosts  []repairHost
	booked []bool                   // by object: it is in a queue or on its way
	review []model.ObjectID         // may be short of copies
	ready  bitset.Set[model.NodeID] // may have a block queued and a stream to spare
	// unplaced found no host to go to, and waits for one to recover.
	unplaced []model.ObjectID
}

type repairHost struct {
	downSince float64
	dead      bool
	streams   int
	queue     []model.ObjectID
}

func newRepair(m *model.Model) *repair {
	return &repair{
		placer: hdfs.NewPlacer(&m.Topology),
		rng:    random.Stream(m.Seed, "repair"),
		hosts:  make([]repairHost, len(m.Nodes)),
		booked: make([]bool, len(m.Objects)),
		ready:  bitset.New[model.NodeID](len(m.Nodes)),
	}
}

func (e *engine) reviewRepairs(fell, rose []model.NodeID) {
	r := e.outages.repair
	for _, n := range fell {
		h := &r.hosts[n]
		for _, o := range h.queue {
			r.booked[o] = false
		}
		r.review, h.queue, h.downSince = append(r.review, h.queue...), nil, e.now
	}
	for _, n := range rose {
		r.hosts[n].dead = false
		r.review, r.unplaced = append(append(r.review, e.outages.held[n]...), r.unplaced...), nil
	}
}

func (e *engine) declareDead(top model.NodeID) {
	r := e.outages.repair
	for _, n := range e.Nodes[top].Hosts {
		if h := &r.hosts[n]; !e.up(n) && !h.dead && h.downSince+e.RepairAfter <= e.now {
			h.dead, r.review = true, append(r.review, e.outages.held[n]...)
		}
	}
}

func (r *repair) ended(t *transfer) {
	r.hosts[t.from].streams--
	r.ready.Add(t.from)
	r.booked[t.object], r.review = false, append(r.review, t.object)
}

// pumpRepairs queues the blocks that are short of copies, fewest copies first, and fills the spare streams.
func (e *engine) pumpRepairs() {
	if e.outages == nil || e.outages.repair == nil {
		return
	}
	r := e.outages.repair
	for len(r.review) > 0 || r.ready.Len() > 0 {
		slices.SortStableFunc(r.review, func(a, b model.ObjectID) int { return cmp.Compare(e.shortage(b), e.shortage(a)) })
		for _, o := range r.review {
			e.step()
			e.bookRepair(o)
		}
		r.review = r.review[:0]
		for n := range r.ready.All {
			r.ready.Remove(n)
			for h := &r.hosts[n]; h.streams < repairStreams && len(h.queue) > 0; {
				o := h.queue[0]
				h.queue, r.booked[o] = h.queue[1:], false
				e.startRepair(o, n)
			}
		}
	}
}

// hostCopies returns the hosts that HDFS believes to hold a block: those it has not given up on.
func (e *engine) hostCopies(o model.ObjectID) []model.NodeID {
	return slices.DeleteFunc(slices.Clone(e.holders(o)), func(n model.NodeID) bool {
		return e.Nodes[n].Kind != model.Host || e.outages.repair.hosts[n].dead
	})
}

// shortage returns how many copies a block lacks. Erasure-coded blocks are not rebuilt.
func (e *engine) shortage(o model.ObjectID) int {
	spec, wanted := &e.Objects[o], 0
	for _, n := range spec.At {
		if e.Nodes[n].Kind == model.Host && spec.Needs == 1 {
			wanted++
		}
	}
	return wanted - len(e.hostCopies(o))
}

func (e *engine) bookRepair(o model.ObjectID) {
	r := e.outages.repair
	sources := slices.DeleteFunc(e.hostCopies(o), func(n model.NodeID) bool { return !e.up(n) })
	if r.booked[o] || len(sources) == 0 || e.shortage(o) <= 0 {
		return
	}
	backlog := func(n model.NodeID) int { return r.hosts[n].streams + len(r.hosts[n].queue) }
	from := slices.MinFunc(sources, func(a, b model.NodeID) int { return cmp.Compare(backlog(a), backlog(b)) })
	r.booked[o], r.hosts[from].queue = true, append(r.hosts[from].queue, o)
	r.ready.Add(from)
}

func (e *engine) startRepair(o model.ObjectID, from model.NodeID) {
	r := e.outages.repair
	have := e.hostCopies(o)
	if e.shortage(o) <= 0 || !slices.Contains(have, from) { // a host came back, or the source was evicted
		r.review = append(r.review, o)
		return
	}
	to, found := r.placer.Repair(r.rng, have, from, func(n model.NodeID) bool {
		return e.up(n) && e.replica(o, n) == nil && e.fits(o, n)
	})
	if !found {
		r.unplaced = append(r.unplaced, o)
		return
	}
	r.booked[o] = true
	r.hosts[from].streams++
	fresh := e.reserve(o, to)
	e.pin(fresh) // for good, like the copy that it replaces
	e.bring(fresh, from, trace.Repair, model.None, nil)
}
