package bound

import (
	"slices"

	"localitylab/algo/model"
)

// firstWaveVisits caps the slots, and the pairs of a task and a host with its input, that firstWave looks at each time.
const firstWaveVisits = 5000

// firstWave tightens the room for whole tasks. A slot begins either with a task whose largest input is on its host,
// or only once such an input has crossed the host's link.
type firstWave struct {
	*facts
	local    [][]float64 // by node: the work of the tasks whose largest input it holds
	smallest float64     // the bytes of the least of those inputs, over all tasks
	distinct bool        // no two tasks share one, so each slot that waits needs a transfer of its own
	longest  float64     // the most that any slot is taken to wait
	gains    []float64   // scratch
}

// newFirstWave returns nil if some task could begin on any host at once, or if the scenario is too large.
func (f *facts) newFirstWave(slots float64) *firstWave {
	w := &firstWave{facts: f, local: make([][]float64, len(f.Nodes)), smallest: unlimited, distinct: true}
	visits := slots
	for i := range f.Tasks {
		largest := model.ObjectID(model.None)
		for _, o := range f.Tasks[i].Inputs {
			if !f.IsMade(o) && (largest == model.None || f.size(o) > f.size(largest)) {
				largest = o
			}
		}
		if largest == model.None || visits > firstWaveVisits {
			return nil
		}
		w.smallest = min(w.smallest, f.size(largest))
		w.distinct = w.distinct && f.uses[largest].readers == 1
		for _, holder := range f.Objects[largest].At {
			w.local[holder] = append(w.local[holder], f.Tasks[i].Work)
			visits++
		}
	}
	for _, host := range f.Hosts {
		w.longest = max(w.longest, float64(f.Nodes[host].Slots)*w.smallest/f.Nodes[host].Bandwidth)
	}
	if w.longest == 0 {
		return nil
	}
	return w
}

// room is like the function room. Of each host's slots, any number begin with the local tasks that leave most value,
// and the others wait.
func (w *firstWave) room(end float64, v valuation) (total float64) {
	for _, host := range w.Hosts {
		speed, slots := w.speedOf(host), int(w.Nodes[host].Slots)
		w.gains = w.gains[:0]
		for _, work := range w.local[host] {
			if capacity := float64(float64(end*speed) * (1 + rounding)); v.least <= work && work <= capacity {
				w.gains = append(w.gains, min(work, v.most)-v.less+v.inSlot(capacity-work))
			}
		}
		slices.Sort(w.gains)
		wait, turns := w.smallest/w.Nodes[host].Bandwidth, 1.0
		for range slots { // both kinds of slot yield less and less, so the better one comes next
			waiting := v.inSlot(float64((float64(end*(1+rounding)) - float64(turns*wait)) * speed))
			if last := len(w.gains) - 1; last >= 0 && w.gains[last] >= waiting {
				total += w.gains[last]
				w.gains = w.gains[:last]
				continue
			}
			total += waiting
			if w.distinct {
				turns++
			}
		}
	}
	return total
}
