package minmin

import (
	"math"

	"localitylab/algo/model"
)

// box is a node of a tree of the tasks that are left to book, in order of work. Its limits hold for all its tasks. They
// widen as soon as a task comes in or changes, and shrink later.
type box struct {
	parent *box
	parts  []*box // none in a leaf

	count               int
	first               model.TaskID // the least
	leastWork, mostWork float64
	limits              []limits // by group

	// A leaf keeps what a scan reads side by side, in the order of its tasks.
	tasks   []*task
	rows    []row // as they are before a scan
	probes  []probes
	columns []column // by group
	held    []held   // nil until it is needed, and after a change
}

// column is the estimates of a leaf's tasks for one group.
type column struct {
	durations []float64
	claims    []linkPair
	// loose is 0 while the limits fit. From the first change on, it counts the scans.
	loose int32
}

// linkPair is the links of a fetch, packed.
type linkPair struct {
	outSeconds, inSeconds float64
	out, in               model.LinkID
}

func (l *linkPair) arrival(busy []float64) float64 {
	return fromBits(max(bits(busy[l.out]+l.outSeconds), bits(busy[l.in]+l.inSeconds)))
}

// held is a holder of the task in one place of a leaf.
type held struct {
	host         model.NodeID
	place, fetch int32
}

const partsPerBox = 4

// leafSize is about how many tasks can be tried on a host in the time that bounding a box takes. Tests lower it.
var leafSize = 128

// plant returns a box of some tasks, which are in order of work.
func (c *chart) plant(parent *box, tasks []*task) *box {
	b := &box{parent: parent, limits: make([]limits, len(c.groups))}
	if len(tasks) <= leafSize {
		b.columns = make([]column, len(c.groups))
		durations, links := make([]float64, len(tasks)*len(c.groups)), make([]linkPair, len(tasks)*len(c.groups))
		for g := range b.columns {
			from, to := g*len(tasks), (g+1)*len(tasks)
			b.columns[g] = column{durations: durations[from:from:to], claims: links[from:from:to]}
		}
		for _, t := range tasks {
			b.append(t)
		}
	} else {
		size := leafSize
		for size*partsPerBox < len(tasks) {
			size *= partsPerBox
		}
		for from := 0; from < len(tasks); from += size {
			b.parts = append(b.parts, c.plant(b, tasks[from:min(from+size, len(tasks))]))
		}
	}
	b.fitWork()
	for g := range b.limits {
		c.fit(b, int32(g))
	}
	return b
}

// insert puts a task in the leaf where its work belongs.
func (c *chart) insert(t *task) {
	b := c.root
	for len(b.parts) > 0 {
		i := 0
		for i < len(b.parts)-1 && b.parts[i].mostWork < t.work {
			i++
		}
		b = b.parts[i]
	}
	b.append(t)
	b.resized()
	c.widen(t)
}

func (b *box) append(t *task) {
	t.leaf, t.place = b, int32(len(b.tasks))
	b.tasks, b.probes = append(b.tasks, t), append(b.probes, noProbes)
	b.rows = append(b.rows, row{id: t.id, place: t.place, work: t.work, best: neverBits, second: neverBits})
	for g := range b.columns {
		column := &b.columns[g]
		column.durations, column.claims = append(column.durations, 0), append(column.claims, linkPair{})
		column.set(t.place, &t.all[g])
	}
	b.held = nil
}

func (column *column) set(place int32, f *fetch) {
	column.durations[place] = f.duration
	column.claims[place] = f.links()
}

func (f *fetch) links() linkPair { return linkPair{f.out.seconds, f.in.seconds, f.out.link, f.in.link} }

// leave takes a task out of its leaf.
func (t *task) leave() {
	b, last := t.leaf, len(t.leaf.tasks)-1
	moved := b.tasks[last]
	b.tasks[t.place], moved.place = moved, t.place
	b.rows[t.place].id, b.rows[t.place].work = moved.id, moved.work
	b.probes[t.place] = b.probes[last]
	b.probes = b.probes[:last]
	b.tasks, b.rows, b.held = b.tasks[:last], b.rows[:last], nil
	for g := range b.columns {
		column := &b.columns[g]
		column.set(t.place, &moved.all[g])
		column.durations, column.claims = column.durations[:last], column.claims[:last]
		column.loose |= 1
	}
	t.leaf = nil
	b.resized()
}

// update puts a task's new estimates in its leaf.
func (c *chart) update(t *task) {
	for g := range t.leaf.columns {
		column := &t.leaf.columns[g]
		column.set(t.place, &t.all[g])
		column.loose |= 1
	}
	t.leaf.held, t.leaf.probes[t.place] = nil, noProbes
	c.widen(t)
}

func (b *box) resized() {
	for ; b != nil; b = b.parent {
		b.fitWork()
	}
}

func (b *box) fitWork() {
	count, first, least, most := len(b.rows), model.TaskID(math.MaxInt32), neverBits, int64(0)
	for i := range b.rows {
		r := &b.rows[i]
		first, least, most = min(first, r.id), min(least, bits(r.work)), max(most, bits(r.work))
	}
	for _, part := range b.parts {
		count += part.count
		first, least, most = min(first, part.first), min(least, bits(part.leastWork)), max(most, bits(part.mostWork))
	}
	b.count, b.first, b.leastWork, b.mostWork = count, first, fromBits(least), fromBits(most)
	if count == 0 {
		clear(b.limits)
	}
}

func (c *chart) heldIn(b *box) []held {
	if b.held == nil && c.hasHolders {
		b.held = make([]held, 0, 3*len(b.tasks))
		for _, t := range b.tasks {
			for i, holder := range t.holders {
				b.held = append(b.held, held{holder, t.place, int32(len(c.groups) + i)})
			}
		}
	}
	return b.held
}
