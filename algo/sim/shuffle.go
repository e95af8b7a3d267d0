package sim

import (
	"slices"

	"localitylab/algo/internal/bitset"
	"localitylab/algo/model"
)

// stage is the output of a stage's finished tasks, and the attempts that are fetching it.
type stage struct {
	spec      *model.Stage
	unstarted int // its tasks that have arrived, and have neither an attempt nor a result

	published bitset.Set[int32] // by index in the stage: the tasks whose output is there to fetch
	sources   []source
	sourceAt  map[model.NodeID]int32
	fetchers  []*fetcher // oldest first
	outputs   int        // tasks that have output
	// damaged says that a source has been down. Until then a fetcher has just the outputs before its cursors.
	damaged   bool
	emptyLeft int // tasks that have none and are not done: later stages wait for them all the same
}

// source is the output that lies on one host, in the order in which the tasks finished.
type source struct {
	host    model.NodeID
	outputs []output
	bytes   float64 // of them all
	gone    int     // so many of the first outputs are known to be lost
}

type output struct {
	index  int32 // of the task in its stage; None once it is lost
	bytes  float64
	before float64 // the bytes of the source's earlier outputs
}

func newStages(m *model.Model) []stage {
	if len(m.Stages) == 0 {
		return nil
	}
	stages := make([]stage, len(m.Stages))
	for i := range stages {
		s := &stages[i]
		s.spec = &m.Stages[i]
		if len(s.spec.To) == 0 {
			continue
		}
		s.published = bitset.New[int32](len(s.spec.Tasks))
		for _, t := range s.spec.Tasks {
			if m.Tasks[t].Output > 0 {
				s.outputs++
			}
		}
		s.emptyLeft = len(s.spec.Tasks) - s.outputs
	}
	return stages
}

func (s *stage) indexOf(t model.TaskID) int32 {
	index, _ := slices.BinarySearch(s.spec.Tasks, t)
	return int32(index)
}

func (s *stage) complete() bool { return s.published.Len() == len(s.spec.Tasks) }

// changeConsumers is changeUnmet for the stages that fetch from one that has become complete, or incomplete.
func (e *engine) changeConsumers(s *stage, by int32) {
	for _, to := range s.spec.To {
		if tasks := e.Stages[to].Tasks; !e.tasks[tasks[0]].reduce {
			e.changeUnmet(tasks, by)
		}
	}
}

// publishOutput offers the output of a winning attempt to the stages that fetch it.
func (e *engine) publishOutput(a *attempt) {
	spec := &e.Tasks[a.task]
	if spec.Stage == model.None || len(e.Stages[spec.Stage].To) == 0 {
		return
	}
	s := &e.stages[spec.Stage]
	index := s.indexOf(a.task)
	if s.published.Has(index) {
		return // it ran again for the sake of an object
	}
	s.published.Add(index)
	at := int32(model.None)
	if spec.Output > 0 {
		at = s.sourceOn(a.host)
		from := &s.sources[at]
		from.outputs = append(from.outputs, output{index, float64(spec.Output), from.bytes})
		from.bytes += float64(spec.Output)
	} else {
		s.emptyLeft--
	}
	for _, f := range s.fetchers {
		if at != model.None {
			f.want(at)
		}
		if f.attempt.pending < parallelFetches {
			e.markToResume(f.attempt)
		}
	}
	if s.complete() {
		e.changeConsumers(s, -1)
	}
}

func (s *stage) sourceOn(host model.NodeID) int32 {
	at, known := s.sourceAt[host]
	if !known {
		if s.sourceAt == nil {
			s.sourceAt = map[model.NodeID]int32{}
		}
		at = int32(len(s.sources))
		s.sourceAt[host] = at
		s.sources = append(s.sources, source{host: host})
	}
	return at
}

// loseShuffleOutput runs again each of a stage's tasks whose output is on a host that is down, if a task lacks it.
func (e *engine) loseShuffleOutput(id model.StageID) {
	if e.outages == nil || e.outages.down == 0 {
		return
	}
	s := &e.stages[id]
	allLacked := slices.ContainsFunc(s.spec.To, func(to model.StageID) bool { return e.stages[to].unstarted > 0 })
	for at := range s.sources {
		from := &s.sources[at]
		if !e.up(from.host) && !s.damaged {
			s.damaged = true
			for _, f := range s.fetchers {
				f.listOutputs()
			}
		}
		for i := from.gone; !e.up(from.host) && i < len(from.outputs); i++ {
			index := from.outputs[i].index
			if index == model.None && i == from.gone {
				from.gone++
			}
			lacks := func(f *fetcher) bool { return !f.has.Has(index) }
			if index == model.None || !allLacked && !slices.ContainsFunc(s.fetchers, lacks) {
				continue
			}
			if s.complete() {
				e.changeConsumers(s, +1)
			}
			from.outputs[i].index = model.None
			s.published.Remove(index)
			e.runAgain(s.spec.Tasks[index])
		}
	}
}
