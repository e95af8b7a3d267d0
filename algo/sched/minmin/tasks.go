package minmin

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
	"localitylab/algo/sorting"
)

// task is a task of the chart.
type task struct {
	id      model.TaskID
	work    float64
	inputs  []*object
	all     []fetch // its estimates: one for each group, then one for each holder
	holders []model.NodeID

	leaf  *box  // nil once it is booked
	place int32 // in the leaf
	stale bool  // about to be estimated again
	seen  int   // the last search that evaluated it
}

// object is what the chart knows of an input.
type object struct {
	id       model.ObjectID
	readers  []*task        // booked ones too
	sites    []model.NodeID // that it is booked to, or on its way to, in order
	stagings int            // how many of those the chart has booked

	// byGroup keeps its reads for as long as the run stands still, since many tasks may ask for them.
	byGroup []read
	asOf    int // the chart's version
}

func (c *chart) object(id model.ObjectID) *object {
	o := c.objects[id]
	if o == nil {
		o = &object{id: id}
		c.objects[id] = o
	}
	return o
}

// add estimates a task, which is not yet in a box.
func (c *chart) add(id model.TaskID) *task {
	t := &task{id: id, work: c.v.Estimate(id), inputs: make([]*object, len(c.v.Inputs(id)))}
	c.unbooked[id] = t
	for i, input := range c.v.Inputs(id) {
		o := c.object(input)
		t.inputs[i], o.readers = o, append(o.readers, t)
		for holder := range c.v.Holders(input) {
			c.addHolder(t, holder)
		}
		if c.v.Caches() {
			for holder := range c.v.Destinations(input) {
				c.addHolder(t, holder)
			}
		}
	}
	c.estimate(t)
	return t
}

// remove takes a task out. Once a third have gone, the rest are put in full boxes again.
func (c *chart) remove(t *task) {
	t.leave()
	t.all = nil
	delete(c.unbooked, t.id)
	c.removed++
	if len(c.root.parts) > 0 && 2*c.removed > c.root.count {
		c.replant(c.root.appendTasks(nil))
	}
}

func (c *chart) replant(tasks []*task) {
	sorting.Stable(tasks, func(a, b *task) int { return cmp.Compare(a.work, b.work) })
	c.root, c.removed = c.plant(nil, tasks), 0
}

func (b *box) appendTasks(tasks []*task) []*task {
	for _, part := range b.parts {
		tasks = part.appendTasks(tasks)
	}
	return append(tasks, b.tasks...)
}

func (o *object) isAt(site model.NodeID) bool {
	_, found := slices.BinarySearch(o.sites, site)
	return found
}

func (o *object) addSite(site model.NodeID) {
	i, _ := slices.BinarySearch(o.sites, site)
	o.sites = slices.Insert(o.sites, i, site)
}
