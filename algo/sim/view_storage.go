package sim

import (
	"iter"

	"localitylab/algo/model"
)

// Evictable yields the copies that a site or a host could evict, in the order in which they would go.
func (v *View) Evictable(n model.NodeID) iter.Seq[model.ObjectID] {
	return func(yield func(model.ObjectID) bool) {
		s := v.e.nodes[n].store
		if s == nil {
			return
		}
		for r := s.unused.newer; r != &s.unused && yield(r.object); {
			r = r.newer
		}
	}
}
