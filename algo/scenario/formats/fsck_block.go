package formats

import (
	"bytes"
	"slices"

	"localitylab/algo/internal/scan"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

func (d *dump) block(b *blockLine, number int) error {
	if b.first && d.started && b.size > 0 { // its own file's line is missing
		d.path, d.coding, d.healthy, d.isSnapshot = "", coding{}, false, false
	}
	d.started = true
	d.found.blocks++
	id, isNew := d.identify(b)
	if !isNew {
		d.repeated.at(number)
		d.preferLivePath(id)
		return nil
	}
	at, err := d.holders(b, number)
	if err != nil {
		return err
	}
	needs := d.coding.needs(b.size)
	switch {
	case len(at) >= max(needs, 1) && d.isUnreadable(b, needs):
		d.unreadable.at(number)
		d.locations -= len(at)
		at = []string{}
	case b.missing || b.live == 0 && len(at) == 0 && b.list == nil:
		d.missing.at(number)
	case b.live == 0 && len(at) == 0:
		d.unreadable.at(number)
	case b.list == nil:
		d.unlocated.at(number)
	case !b.closed && int64(len(at)) < b.live:
		d.partial.at(number)
	case int64(len(at)) > b.live:
		d.notLive += len(at) - int(b.live)
	}
	if d.path == "" {
		d.withoutFile.at(number)
	}
	if d.coding.pieces > 0 {
		d.coded++
	}
	if d.isSnapshot {
		d.inSnapshot[id] = len(d.data)
	}
	if len(d.data) == cap(d.data) {
		d.data = slices.Grow(d.data, min(d.src.room(len(d.data)), scenario.MaxObjects-len(d.data)))
	}
	return d.addObject(scenario.Object{ID: id, Size: units.Bytes(b.size), At: at, File: d.path, Needs: needs}, number)
}

// isUnreadable reports whether a block is lost although enough locations are listed. Replicas that are not live
// are corrupt, unless the file is healthy or they are marked as on a DataNode that is leaving.
func (d *dump) isUnreadable(b *blockLine, needs int) bool {
	if b.missing || len(d.corrupt) > 0 && d.corrupt[string(b.id)] {
		return true
	}
	return !d.healthy && b.live+d.leavingCopies < int64(max(needs, 1))
}

// preferLivePath gives a block that a snapshot listed first to the file that still has it.
func (d *dump) preferLivePath(id string) {
	if index, found := d.inSnapshot[id]; found && d.path != "" && !d.isSnapshot {
		d.data[index].File = d.path
		delete(d.inSnapshot, id)
	}
}

// identify returns a block's id, and whether it is new. The pool goes in front of the ids of a
// federation's other name spaces, whose numbers repeat.
func (d *dump) identify(b *blockLine) (id string, isNew bool) {
	if len(d.data) == 0 {
		d.pool = string(b.pool)
	}
	if !scan.Equal(b.pool, d.pool) {
		id = string(b.pool) + string(b.id)
		isNew = !d.otherPoolIDs[id]
		d.otherPoolIDs[id] = true
		return id, isNew
	}
	return d.arena.Keep(b.id), d.seen.add(b.number)
}

// numberSet holds blocks' numbers as bits, and keeps the latest word at hand: Hadoop hands them out in order.
type numberSet struct {
	words  map[int64]uint64
	index  int64
	latest uint64
}

// add reports whether a number is new.
func (s *numberSet) add(number int64) bool {
	if index := number >> 6; index != s.index {
		s.words[s.index] = s.latest
		s.index, s.latest = index, s.words[index]
	}
	before := s.latest
	s.latest |= 1 << (number & 63)
	return s.latest != before
}

func (d *dump) holders(b *blockLine, number int) ([]string, error) {
	if cap(d.copies) < maxCopies {
		d.copies = make([]string, 0, 8*maxCopies)
	}
	at := d.copies
	d.holding, d.pieces, d.leavingCopies = d.holding[:0], d.pieces[:0], 0
	for list, entries := bytes.TrimPrefix(b.list, []byte("[")), 0; len(list) > 0; entries++ {
		if entries == maxCopies {
			return nil, tooMany(number, maxCopies, "replica")
		}
		var l location
		list = l.cut(list)
		host, err := d.host(&l, number)
		switch {
		case err != nil:
			return nil, err
		case host == nil:
		case l.corrupt:
			d.damaged.at(number)
		case l.state != "" && isOutOfService(l.state): // the report tells of its DataNode
		case slices.Contains(d.holding, host.index),
			l.piece != nil && slices.ContainsFunc(d.pieces, func(p []byte) bool { return bytes.Equal(p, l.piece) }):
			d.doubled.at(number)
		default:
			at = append(at, host.id)
			d.holding = append(d.holding, host.index)
			if l.piece != nil {
				d.pieces = append(d.pieces, l.piece)
			}
			if l.state == leaving {
				d.leavingCopies++
			}
		}
	}
	d.locations += len(at)
	if d.locations > scenario.MaxReferences {
		return nil, tooMany(number, scenario.MaxReferences, "replica")
	}
	d.copies = at[len(at):]
	return slices.Clip(at), nil
}

// spelledHost is a location's rack and address as they were written, and the index in used of its machine.
type spelledHost struct {
	text, id string
	index    int
}

// host finds a location's machine. It returns nil if the entry is cut short.
func (d *dump) host(l *location, number int) (*spelledHost, error) {
	recent := &d.recentHosts[scan.Hash(0, l.place)%uint64(len(d.recentHosts))]
	if recent.text == "" || !scan.Equal(l.place, recent.text) {
		rack, address := splitPlace(l.place)
		if len(address) == 0 {
			return nil, nil
		}
		index, err := d.machine(address, number)
		if err != nil {
			return nil, err
		}
		m := &d.used[index]
		if m.Rack == "" {
			m.Rack = string(rack)
		}
		*recent = spelledHost{string(l.place), m.ID, index}
	}
	if l.state != "" {
		d.used[recent.index].State = worse(d.used[recent.index].State, l.state)
	}
	return recent, nil
}

func (d *dump) machine(address []byte, number int) (int, error) {
	index, known := d.hosts[string(address)]
	if known {
		return index, nil
	}
	index = len(d.used)
	if index >= maxHosts {
		return 0, tooMany(number, maxHosts, "host")
	}
	d.used = append(d.used, scenario.Machine{ID: string(address)})
	d.hosts[d.used[index].ID] = index
	return index, nil
}
