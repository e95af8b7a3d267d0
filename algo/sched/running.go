package sched

import (
	"localitylab/algo/model"
	"localitylab/algo/sim"
)

const oneCopyPerHost = "A host never runs two copies of one task."

// runningChanges collects what an index of the running tasks must add before it is next read, which is when no
// task waits. Such an index forgets a task only when it comes across it, so now and then it is best made afresh.
type runningChanges struct {
	active  bool           // the index, with pending, has every task that can be copied
	pending []model.TaskID // may have started, or lost a copy, since the index was last read
	added   int            // since it was made
}

func (c *runningChanges) follow(v *sim.View, event sim.Event) {
	switch {
	case !c.active:
	case event.Kind == sim.NodeUp || event.Kind == sim.InputsBack:
		c.active = false
	case event.Kind == sim.TaskWaiting || event.Kind == sim.AttemptEnded && v.CanCopy(event.Task):
		c.pending = append(c.pending, event.Task)
		c.added++
		c.active = c.added <= v.RunningCount()
	}
}

// restart notes that the index is being made afresh.
func (c *runningChanges) restart() { c.active, c.pending, c.added = true, c.pending[:0], 0 }

// runningRanking ranks running tasks for copying. It stays empty until no task waits, since only the last
// tasks to start are ever copied.
type runningRanking struct {
	*ranking
	runningChanges
}

// open makes a ranking that an index keeps up to date while it is active.
func (c *runningRanking) open(x *inputIndex, rank func(model.TaskID, int64) rank) {
	c.ranking = x.newRanking(x.v.CanCopy, rank)
	c.inUse = &c.active
}

// activate lists the running tasks that the ranking lacks, and reports whether there may have been any.
func (c *runningRanking) activate(v *sim.View) (changed bool) {
	if c.active {
		changed = len(c.pending) > 0
		for _, t := range c.pending {
			c.add(t)
		}
		c.pending = c.pending[:0]
		return changed
	}
	c.restart()
	c.anywhere, c.private = c.anywhere[:0], privateHeaps{}
	for place := range c.at {
		c.at[place] = c.at[place][:0]
	}
	for t := range v.Running {
		c.add(t)
	}
	return true
}
