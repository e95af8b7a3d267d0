package policy

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/internal/hdfs"
	"localitylab/algo/internal/random"
	"localitylab/algo/model"
	"localitylab/algo/trace"
)

// repairStreams is how many repairs a host sends at a time: dfs.namenode.replication.max-streams.
const repairStreams = 2

var never = math.Inf(1)

// repair brings each block of a dead host back to the number of hosts that it started on.
type repair struct {
	*model.Model
	store     Store
	placer    *hdfs.Placer
	rng       *rand.Rand
	hosts     []repairHost
	wanted    []int32                  // by object: the hosts that it started on, or inPieces
	spare     []int32                  // by object: no more than the copies or pieces that it has beyond those wanted
	believed  []bool                   // by node: it is a host that HDFS has not given up on
	short     [][]model.ObjectID       // scratch: blocks by how many copies they lack
	sources   []model.NodeID           // scratch
	scheduled []bool                   // by object: it is in a queue or on its way
	review    []model.ObjectID         // may be short of copies
	ready     bitset.Set[model.NodeID] // may have a block queued and a stream to spare
	// unplaced found no host to go to, and waits for one to recover.
	unplaced []model.ObjectID
}

type repairHost struct {
	downSince float64
	dead      bool
	streams   int
	queue     []model.ObjectID
}

// inPieces stands for the number of copies that an erasure-coded block wants.
const inPieces = -1

func newRepair(m *model.Model, s Store) *repair {
	r := &repair{
		Model:     m,
		store:     s,
		placer:    hdfs.NewPlacer(&m.Topology),
		rng:       random.Stream(m.Seed, "repair"),
		hosts:     make([]repairHost, len(m.Nodes)),
		scheduled: make([]bool, len(m.Objects)),
		ready:     bitset.New[model.NodeID](len(m.Nodes)),
		wanted:    make([]int32, len(m.Objects)),
		spare:     slices.Repeat([]int32{-1}, len(m.Objects)),
		believed:  make([]bool, len(m.Nodes)),
	}
	for _, host := range m.Hosts {
		r.believed[host] = true
	}
	for o := range m.Objects {
		r.wanted[o] = int32(r.countBelieved(m.Objects[o].At))
		if m.Objects[o].InPieces() {
			r.wanted[o] = inPieces
		}
	}
	return r
}

func (r *repair) Observe(e Event) {
	switch e.Kind {
	case Failed:
		top := e.Node
		r.store.SetAlarm(r.store.Now()+r.RepairAfter, func() { r.declareDead(top) })
	case WentDown:
		h := &r.hosts[e.Node]
		for _, o := range h.queue {
			r.scheduled[o] = false
		}
		r.review = append(r.review, h.queue...)
		h.queue = nil
		h.downSince = r.store.Now()
	case CameUp:
		r.hosts[e.Node].dead, r.believed[e.Node] = false, r.Nodes[e.Node].Kind == model.Host
		r.review = append(append(r.review, r.store.Held(e.Node)...), r.unplaced...)
		r.unplaced = nil
	case Sent:
		if e.Copy.Purpose == trace.Repair {
			r.ended(e.Copy.Object, e.Copy.From)
		}
	case Evicted, Dropped:
		r.spare[e.Object] = -1
		if e.Kind == Dropped || r.Cache != model.NoCache || r.Policies.Replicate != "" {
			r.review = append(r.review, e.Object) // the copy may have stood for a lost one
		}
	}
}

func (r *repair) declareDead(top model.NodeID) {
	for _, n := range r.Nodes[top].Hosts {
		if h := &r.hosts[n]; !r.store.Up(n) && !h.dead && h.downSince+r.RepairAfter <= r.store.Now() {
			h.dead, r.believed[n] = true, false
			held := r.store.Held(n)
			for _, o := range held {
				r.spare[o]--
			}
			r.review = append(r.review, held...)
		}
	}
}

func (r *repair) ended(o model.ObjectID, from model.NodeID) {
	r.hosts[from].streams--
	r.ready.Add(from)
	r.scheduled[o] = false
	r.review = append(r.review, o)
}

// Act queues the blocks that are short of copies, fewest copies first, and fills the spare streams.
func (r *repair) Act() {
	for len(r.review) > 0 || r.ready.Len() > 0 {
		r.queueReviewed()
		for n := range r.ready.All {
			r.ready.Remove(n)
			for h := &r.hosts[n]; h.streams < repairStreams && len(h.queue) > 0; {
				o := h.queue[0]
				h.queue = h.queue[1:]
				r.scheduled[o] = false
				r.startRepair(o, n)
			}
		}
	}
}

// queueReviewed empties the review. A failure puts all that a host held there, and most of that lacks nothing.
func (r *repair) queueReviewed() {
	for _, o := range r.review {
		if r.spare[o] >= 0 || r.scheduled[o] {
			continue
		}
		r.store.Step()
		lacks := r.shortage(o)
		r.spare[o] = int32(-lacks)
		for lacks > len(r.short) {
			r.short = append(r.short, nil)
		}
		if lacks > 0 {
			r.short[lacks-1] = append(r.short[lacks-1], o)
		}
	}
	r.review = r.review[:0]
	for i, blocks := range slices.Backward(r.short) {
		for _, o := range blocks {
			r.queueRepair(o)
		}
		r.short[i] = blocks[:0]
	}
}

// hostCopies returns the hosts that HDFS believes to hold a block: those it has not given up on.
func (r *repair) hostCopies(o model.ObjectID) []model.NodeID {
	return slices.DeleteFunc(slices.Clone(r.store.Holders(o)), func(n model.NodeID) bool { return !r.believed[n] })
}

func (r *repair) countBelieved(nodes []model.NodeID) (count int) {
	for _, n := range nodes {
		if r.believed[n] {
			count++
		}
	}
	return count
}

// shortage returns how many copies or pieces a block lacks.
func (r *repair) shortage(o model.ObjectID) int {
	if r.wanted[o] == inPieces {
		return len(r.lostPieces(o))
	}
	return int(r.wanted[o]) - r.countBelieved(r.store.Holders(o))
}

// repairSources returns the nodes that a repair of a block could start from now. The list is good until the next call.
func (r *repair) repairSources(o model.ObjectID) []model.NodeID {
	r.sources = r.sources[:0]
	if r.wanted[o] != inPieces {
		for _, n := range r.store.Holders(o) {
			if r.believed[n] && r.store.Up(n) {
				r.sources = append(r.sources, n)
			}
		}
	} else if pieces, enough := r.store.Pieces(o); enough {
		for _, p := range pieces {
			if r.store.Up(p.At) {
				r.sources = append(r.sources, p.At)
			}
		}
	}
	return r.sources
}

// queueRepair is for a block that is short of copies.
func (r *repair) queueRepair(o model.ObjectID) {
	if r.scheduled[o] {
		return
	}
	sources := r.repairSources(o)
	if len(sources) == 0 {
		return
	}
	backlog := func(n model.NodeID) int { return r.hosts[n].streams + len(r.hosts[n].queue) }
	from := slices.MinFunc(sources, func(a, b model.NodeID) int { return cmp.Compare(backlog(a), backlog(b)) })
	r.scheduled[o] = true
	r.hosts[from].queue = append(r.hosts[from].queue, o)
	r.ready.Add(from)
}

func (r *repair) startRepair(o model.ObjectID, from model.NodeID) {
	if r.shortage(o) <= 0 || !slices.Contains(r.repairSources(o), from) { // a host came back, or a source has gone
		r.review = append(r.review, o)
		return
	}
	to, found := r.repairTarget(o, from)
	if !found {
		r.unplaced = append(r.unplaced, o)
		return
	}
	r.scheduled[o] = true
	r.hosts[from].streams++
	if r.Objects[o].InPieces() {
		r.store.Rebuild(trace.Piece{Object: o, Number: r.lostPieces(o)[0], At: to}, from)
		return
	}
	r.store.Send(Copy{Purpose: trace.Repair, Object: o, From: from, To: to})
}

func (r *repair) repairTarget(o model.ObjectID, from model.NodeID) (model.NodeID, bool) {
	if r.Objects[o].InPieces() {
		return r.rebuildTarget(o)
	}
	have := r.hostCopies(o)
	return r.placer.Repair(r.rng, have, from, len(have)+r.shortage(o), func(n model.NodeID) bool {
		return r.store.Accepts(Copy{Purpose: trace.Repair, Object: o, From: from, To: n})
	})
}
