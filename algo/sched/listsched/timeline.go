package listsched

import (
	"math"
	"slices"
	"sort"
)

var never = math.Inf(1)

// Rounded drops the last bits of a time, so that two which are equal on paper are equal here and count as a tie.
func Rounded(seconds float64) float64 {
	const dropped = 1 << 12 // of 2^52: it leaves twelve decimal digits
	return math.Float64frombits((math.Float64bits(seconds) + dropped/2) &^ (dropped - 1))
}

// timeline is the time for which a slot or a link is still free. The zero value is always free.
type timeline struct {
	blocks []block // the gaps between bookings, in order
	tail   float64 // when the last booking ends
}

type gap struct{ from, to float64 }

// block is a run of gaps, which a search passes over at once if none is long enough.
type block struct {
	gaps    []gap
	end     float64 // of the last gap
	longest float64
}

// mostGaps is the size at which a block is split.
const mostGaps = 16

// slack is the share of a time by which a booking may overrun a gap, which is only ever rounding.
const slack = 1e-13

// first returns the earliest start, not before from, of a free period of some length.
func (l *timeline) first(from, length float64) float64 {
	if from >= l.tail {
		return from
	}
	least := length - float64(slack*l.tail)
	for i := l.blockAt(from + least); i < len(l.blocks); i++ {
		if l.blocks[i].longest < least {
			continue
		}
		for _, g := range l.blocks[i].gaps {
			if g.to-from >= least && g.to-g.from >= least {
				return max(from, g.from)
			}
		}
	}
	return l.tail
}

// blockAt returns the index of the first block that does not end before a time.
func (l *timeline) blockAt(time float64) int {
	return sort.Search(len(l.blocks), func(i int) bool { return l.blocks[i].end >= time })
}

// book takes a period that first has found.
func (l *timeline) book(start, length float64) {
	end := start + length
	if end == start {
		return
	}
	if start >= l.tail {
		if start > l.tail {
			l.appendGap(gap{l.tail, start})
		}
		l.tail = end
		return
	}
	i := l.blockAt(math.Nextafter(start, never))
	if i == len(l.blocks) {
		return // the period is no longer than the slack
	}
	gaps := l.blocks[i].gaps
	k := slices.IndexFunc(gaps, func(g gap) bool { return g.to > start })
	left := []gap{{gaps[k].from, start}, {max(end, gaps[k].from), gaps[k].to}}
	left = slices.DeleteFunc(left, func(g gap) bool { return g.to <= g.from })
	l.setBlock(i, slices.Replace(gaps, k, k+1, left...))
}

func (l *timeline) appendGap(g gap) {
	if len(l.blocks) == 0 {
		l.blocks = append(l.blocks, block{})
	}
	last := len(l.blocks) - 1
	l.setBlock(last, append(l.blocks[last].gaps, g))
}

func (l *timeline) setBlock(i int, gaps []gap) {
	switch {
	case len(gaps) == 0:
		l.blocks = slices.Delete(l.blocks, i, i+1)
	case len(gaps) > mostGaps:
		const half = mostGaps / 2
		l.blocks = append(l.blocks, block{})
		copy(l.blocks[i+1:], l.blocks[i:])
		l.blocks[i], l.blocks[i+1] = newBlock(gaps[:half]), newBlock(slices.Clone(gaps[half:]))
	default:
		l.blocks[i] = newBlock(gaps)
	}
}

func newBlock(gaps []gap) block {
	b := block{gaps: gaps, end: gaps[len(gaps)-1].to}
	for _, g := range gaps {
		b.longest = max(b.longest, g.to-g.from)
	}
	return b
}
