package sched

import (
	"math/bits"

	"localitylab/algo/model"
)

// column holds a number of bytes for each task. It is a hash table until an array would be little larger.
type column struct {
	dense []int64 // by task; nil while the table is in use
	table []cell  // open addressing; its length is a power of two
	used  int
}

type cell struct {
	key   model.TaskID // the task plus one, so that a zeroed cell is empty
	bytes int64
}

func (c *column) get(t model.TaskID) int64 {
	switch {
	case c.dense != nil:
		return c.dense[t]
	case c.used == 0:
		return 0
	}
	return c.find(t).bytes
}

// find returns a task's cell, or the empty one that it would take.
func (c *column) find(t model.TaskID) *cell {
	const fibonacci = 0x9E3779B9 // 2³² over the golden ratio
	mask := uint32(len(c.table) - 1)
	for i := uint32(t) * fibonacci >> bits.LeadingZeros32(mask); ; i = (i + 1) & mask {
		if cell := &c.table[i]; cell.key == t+1 || cell.key == 0 {
			return cell
		}
	}
}

// add changes the bytes of some tasks, of so many in all.
func (c *column) add(tasks []model.TaskID, change int64, all int) {
	if c.dense == nil && 4*(c.used+len(tasks)) > 3*len(c.table) {
		c.grow(len(tasks), all)
	}
	if dense := c.dense; dense != nil {
		for _, t := range tasks {
			dense[t] += change
		}
		return
	}
	for _, t := range tasks {
		cell := c.find(t)
		if cell.key == 0 {
			cell.key = t + 1
			c.used++
		}
		cell.bytes += change
	}
}

// grow makes room for more tasks, and forgets those that have no bytes.
func (c *column) grow(more, all int) {
	const least = 8
	old := c.table
	for _, cell := range old {
		if cell.bytes != 0 {
			more++
		}
	}
	c.table, c.used = nil, 0
	if size := max(least, 1<<bits.Len(uint(2*more))); size < all/least {
		c.table = make([]cell, size)
	} else {
		c.dense = make([]int64, all)
	}
	for _, cell := range old {
		switch {
		case cell.bytes == 0:
		case c.dense != nil:
			c.dense[cell.key-1] = cell.bytes
		default:
			*c.find(cell.key - 1) = cell
			c.used++
		}
	}
}
