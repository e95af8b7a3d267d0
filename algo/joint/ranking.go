package joint

import "localitylab/algo/internal/pq"

// ranking keeps the numbers 0 to n−1 so that the one with the least key is first.
type ranking struct {
	heap  pq.Heap
	index pq.Index
}

func newRanking(n int, key func(id int) float64) *ranking {
	r := &ranking{heap: make(pq.Heap, 0, n), index: make(pq.Index, n)}
	for id := range n {
		r.index.Set(&r.heap, int32(id), key(id))
	}
	return r
}

func (r *ranking) first() int             { return int(r.heap[0].ID) }
func (r *ranking) dropFirst()             { r.index.Pop(&r.heap) }
func (r *ranking) rekeyFirst(key float64) { r.index.Set(&r.heap, r.heap[0].ID, key) }
