package formats

import (
	"bytes"
	"slices"

	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

func (d *dump) block(b *blockLine, number int) error {
	if b.first && d.started && b.size > 0 { // its own file's line is missing
		d.path, d.coding = "", coding{}
	}
	d.started = true
	d.found.blocks++
	id, isNew := d.identify(b)
	if !isNew {
		d.repeated.at(number)
		return nil
	}
	at, err := d.holders(b, number)
	if err != nil {
		return err
	}
	switch {
	case b.missing || b.live == 0 && len(at) == 0:
		d.missing.at(number)
	case b.list == nil:
		d.unlocated.at(number)
	case !b.closed() && int64(len(at)) < b.live:
		d.partial.at(number)
	case int64(len(at)) > b.live:
		d.surplus.at(number)
	}
	if d.path == "" {
		d.orphans.at(number)
	}
	if d.coding.pieces > 0 {
		d.coded++
	}
	return d.addObject(scenario.Object{ID: id, Size: units.Bytes(b.size), At: at, File: d.path, Needs: d.coding.needs(b.size)}, number)
}

// identify returns a block's id, and whether it is new. The pool goes in front of the ids of a
// federation's other name spaces, whose numbers repeat.
func (d *dump) identify(b *blockLine) (id string, isNew bool) {
	if len(d.data) == 0 {
		d.pool = string(b.pool)
	}
	if string(b.pool) != d.pool {
		id = string(b.pool) + string(b.id)
		isNew, d.foreign[id] = !d.foreign[id], true
		return id, isNew
	}
	word, bit := d.seen[b.number>>6], uint64(1)<<(b.number&63)
	d.seen[b.number>>6] = word | bit
	return string(b.id), word&bit == 0
}

func (d *dump) holders(b *blockLine, number int) ([]string, error) {
	if cap(d.copies) < maxCopies {
		d.copies = make([]string, 0, 8*maxCopies)
	}
	at := d.copies
	d.pieces = d.pieces[:0]
	for list, entries := bytes.TrimPrefix(b.list, []byte("[")), 0; len(list) > 0; entries++ {
		if entries == maxCopies {
			return nil, tooMany(number, maxCopies, "replica")
		}
		var l location
		if l, list = cutLocation(list); len(l.address) == 0 {
			continue
		}
		host, err := d.host(l, number)
		switch {
		case err != nil:
			return nil, err
		case l.dead:
			d.dead.at(number)
		case slices.Contains(at, host), l.piece != nil && slices.ContainsFunc(d.pieces, func(p []byte) bool { return bytes.Equal(p, l.piece) }):
			d.doubled.at(number)
		default:
			at, d.pieces = append(at, host), append(d.pieces, l.piece)
		}
	}
	if d.locations += len(at); d.locations > scenario.MaxReferences {
		return nil, tooMany(number, scenario.MaxReferences, "replica")
	}
	d.copies = at[len(at):]
	return slices.Clip(at), nil
}

func (d *dump) host(l location, number int) (string, error) {
	index, known := d.hosts[string(l.address)]
	if !known {
		if index = len(d.used); index >= maxHosts {
			return "", tooMany(number, maxHosts, "host")
		}
		d.used = append(d.used, machine{id: string(l.address), line: number})
		d.hosts[d.used[index].id] = index
	}
	m := &d.used[index]
	if m.rack == "" {
		m.rack = string(l.rack)
	}
	return m.id, nil
}
