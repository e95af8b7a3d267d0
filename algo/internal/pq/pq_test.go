package pq

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestHeapMatchesAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const ids = 40
		var h Heap
		index, keys := make(Index, ids), map[int32]float64{}
		for range 200 {
			id := rapid.Int32Range(0, ids-1).Draw(t, "id")
			if rapid.IntRange(0, 3).Draw(t, "remove") == 0 {
				index.Remove(&h, id)
				delete(keys, id)
			} else {
				keys[id] = float64(rapid.IntRange(0, 30).Draw(t, "key"))
				index.Set(&h, id, keys[id])
			}
		}
		for _, want := range slices.Sorted(maps.Values(keys)) {
			if got := index.Key(h, h[0].ID); got != want || keys[index.Pop(&h)] != want {
				t.Fatalf("the least key is %v, want %v", got, want)
			}
		}
		if len(h) > 0 {
			t.Fatalf("%v are left over", h)
		}
	})
}
