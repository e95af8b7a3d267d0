package bound

import (
	"slices"

	"localitylab/algo/model"
)

const (
	sharingRounds = 12  // any shares give a valid bound, and more rounds add under 1% to it
	budgetRatio   = 0.8 // between one budget for which the objects are valued and the next
	budgets       = 40
)

// cover limits the work whose inputs all fit in some number of bytes. Each task's work is shared among its inputs, and
// each share among the other inputs, its partners. A set of objects then has at least the value of the tasks that it
// allows, and an object's value is limited by the partners that fit beside it.
type cover struct {
	tasks          []coveredTask
	work, shortest float64 // of those tasks: in all, and the least

	// These are by object, numbered afresh.
	sizes    []float64
	readers  [][]int32
	weights  []float64 // a task's shares are in proportion to them
	alone    []float64 // the value that needs no partner
	partners []supply  // the value that so many bytes of partners can add

	bytes    float64          // of all objects
	byBudget [budgets]*supply // made when first needed
}

type coveredTask struct {
	work   float64
	inputs []int32
	weight float64 // of all its inputs
}

// newCover takes the tasks that read at least so many objects, not counting empty ones and outputs, which need not
// cross any link. It returns nil if there are none, or too many.
func (f *facts) newCover(fewestInputs int) *cover {
	c := &cover{shortest: unlimited}
	index := slices.Repeat([]int32{model.None}, len(f.Objects))
	isFree := func(o model.ObjectID) bool { return f.Objects[o].Size == 0 || f.IsMade(o) }
	visits := 0.0
	for i := range f.Tasks {
		inputs, work := slices.DeleteFunc(slices.Clone(f.Tasks[i].Inputs), isFree), f.Tasks[i].Work
		if len(inputs) < fewestInputs || work == 0 {
			continue
		}
		t := coveredTask{work: work, inputs: make([]int32, len(inputs))}
		for k, o := range inputs {
			if index[o] == model.None {
				index[o] = int32(len(c.sizes))
				c.sizes, c.readers = append(c.sizes, f.size(o)), append(c.readers, nil)
				c.bytes += f.size(o)
				visits += budgets
			}
			t.inputs[k] = index[o]
			c.readers[index[o]] = append(c.readers[index[o]], int32(len(c.tasks)))
		}
		c.tasks = append(c.tasks, t)
		c.work += work
		c.shortest = min(c.shortest, work)
		visits += float64(float64(len(inputs)) * float64(len(inputs)+sharingRounds))
	}
	if len(c.tasks) == 0 || visits > overlapVisits {
		return nil
	}
	c.evenOut()
	c.findPartners()
	return c
}

// evenOut moves the shares away from the objects that have most value for their size, since those limit the bound.
func (c *cover) evenOut() {
	c.weights = slices.Clone(c.sizes)
	c.sumWeights()
	for range sharingRounds {
		for o, readers := range c.readers {
			value := 0.0
			for _, t := range readers {
				value += c.share(&c.tasks[t], int32(o))
			}
			const largestStep = 4 // keeps the weights finite and above 0
			excess := (value / c.work) / (c.sizes[o] / c.bytes)
			c.weights[o] /= min(largestStep, max(1.0/largestStep, excess))
		}
		c.sumWeights()
	}
}

func (c *cover) sumWeights() {
	for i := range c.tasks {
		t := &c.tasks[i]
		t.weight = 0
		for _, o := range t.inputs {
			t.weight += c.weights[o]
		}
	}
}

func (c *cover) share(t *coveredTask, o int32) float64 {
	return float64(t.work * (c.weights[o] / t.weight))
}

// findPartners splits each share among the task's other inputs, by their sizes.
func (c *cover) findPartners() {
	c.alone, c.partners = make([]float64, len(c.sizes)), make([]supply, len(c.sizes))
	place := make([]int, len(c.sizes)) // by object: its index in partners plus one, if it is there
	var partners []delivery
	var listed []int32
	for o := range int32(len(c.sizes)) {
		for _, reader := range c.readers[o] {
			t := &c.tasks[reader]
			share, others := c.share(t, o), 0.0
			for _, p := range t.inputs {
				if p != o {
					others += c.sizes[p]
				}
			}
			if others == 0 {
				c.alone[o] += share
			}
			for _, p := range t.inputs {
				if p == o {
					continue
				}
				if place[p] == 0 {
					partners, listed = append(partners, delivery{size: c.sizes[p]}), append(listed, p)
					place[p] = len(partners)
				}
				partners[place[p]-1].value += float64(share * (c.sizes[p] / others))
			}
		}
		c.partners[o] = newSupply(partners, 1)
		for _, p := range listed {
			place[p] = 0
		}
		partners, listed = partners[:0], listed[:0]
	}
}

// within returns no less than the most work whose inputs fit in so many bytes. The partners are granted the next
// larger budget, so that the objects are valued and sorted only a few times.
func (c *cover) within(bytes float64) float64 {
	bytes = float64(bytes * (1 + rounding))
	if bytes >= c.bytes {
		return c.work
	}
	level, budget := 0, c.bytes
	for level+1 < budgets && budget*budgetRatio >= bytes {
		level, budget = level+1, float64(budget*budgetRatio)
	}
	if c.byBudget[level] == nil {
		var objects []delivery
		for o, size := range c.sizes {
			if size <= budget {
				objects = append(objects, delivery{size: size, value: c.alone[o] + c.partners[o].within(budget-size)})
			}
		}
		c.byBudget[level] = new(newSupply(objects, 1))
	}
	return c.byBudget[level].within(bytes)
}
