package joint

import (
	"slices"
	"sort"

	"localitylab/algo/report"
)

// sortedGroups keeps groups in ascending order. It holds them in short runs, none empty, so that putting
// one back moves a run and not the whole list.
type sortedGroups struct {
	runs [][]report.Share
	size int
}

// runLength keeps an insertion to a few kilobytes of copying, and the list of runs short.
const runLength = 128

func newSortedGroups(groups []report.Share) *sortedGroups {
	return &sortedGroups{runs: slices.Collect(slices.Chunk(slices.Clone(groups), runLength)), size: len(groups)}
}

func (s *sortedGroups) takeSmallest() report.Share {
	g := s.runs[0][0]
	s.runs[0] = s.runs[0][1:]
	if len(s.runs[0]) == 0 {
		s.runs = s.runs[1:]
	}
	s.size--
	return g
}

func (s *sortedGroups) takeLargest() report.Share {
	last := len(s.runs) - 1
	run := s.runs[last]
	s.runs[last] = run[:len(run)-1]
	if len(run) == 1 {
		s.runs = s.runs[:last]
	}
	s.size--
	return run[len(run)-1]
}

func (s *sortedGroups) insert(g report.Share) {
	s.size++
	if len(s.runs) == 0 {
		s.runs = append(s.runs, []report.Share{g})
		return
	}
	i := sort.Search(len(s.runs)-1, func(i int) bool { return ascending(g, s.runs[i+1][0]) < 0 })
	at, _ := slices.BinarySearchFunc(s.runs[i], g, ascending)
	run := slices.Insert(s.runs[i], at, g)
	s.runs[i] = run
	if len(run) >= 2*runLength {
		s.runs = append(s.runs, nil)
		copy(s.runs[i+1:], s.runs[i:])
		s.runs[i], s.runs[i+1] = run[:runLength:runLength], run[runLength:]
	}
}
