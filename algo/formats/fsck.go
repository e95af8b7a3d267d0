package formats

import (
	"bytes"
	"slices"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

const (
	fsckCommand     = "hdfs fsck / -files -blocks -locations -racks"
	topologyCommand = "hdfs dfsadmin -printTopology"

	// maxWraps is how many lines of a terminal one line of a dump may be spread over.
	maxWraps = 40
	// maxCopies is Hadoop's dfs.replication.max.
	maxCopies = 512
)

func fsck() importer {
	return importer{
		Format: report.Format{Name: "fsck", Title: "HDFS fsck dump", Source: fsckCommand},
		limit:  2 * gigabyte,
		recognises: func(h *head) bool {
			return h.hasLine(func(line []byte) bool {
				_, isBlock := startsBlock(line)
				_, isFile := parseFileLine(line)
				return isBlock || isFile || bytes.HasPrefix(line, []byte("FSCK started by"))
			})
		},
		read: readTerminal,
	}
}

// dump is the state of reading what fsck printed.
type dump struct {
	*part
	listing rackListing
	summary summary

	// held is a record that may go on in the next line, as in a paste from a narrow terminal.
	held            []byte
	heldLine, wraps int

	path   string // of the latest file
	coding coding
	begun  bool   // its blocks have
	pool   string // the first block's
	hosts  map[string]int
	seen   map[string]struct{}
	copies []string // the unused end of a slab that blocks' lists are cut from
	pieces [][]byte

	found                                          totals
	locations, coded                               int
	skipped, repeated, missing, unlocated, partial tally
	dead, surplus, doubled, orphans                tally
}

// readTerminal reads what fsck and printTopology print, which people also paste together.
func readTerminal(src *source, p *part) error {
	d := &dump{part: p, hosts: map[string]int{}, seen: map[string]struct{}{}}
	if err := src.lines(d.line); err != nil {
		return err
	}
	if err := d.release(); err != nil {
		return err
	}
	d.listing.finish(p)
	if len(p.listed) > 0 && d.found.files == 0 && len(p.data) == 0 {
		p.tell(report.NoteLeftOut, d.skipped, "line", "%s of other text.")
		return nil
	}
	return d.finish()
}

func (d *dump) line(line []byte, number int) error {
	if len(d.held) > 0 {
		if d.wraps < maxWraps && !startsRecord(line) {
			d.held = append(d.held, line...)
			d.wraps++
			done, err := d.record(d.held, d.heldLine)
			if done {
				d.held = d.held[:0]
			}
			return err
		}
		if err := d.release(); err != nil {
			return err
		}
	}
	if len(line) == 0 {
		return nil
	}
	if done, err := d.record(line, number); done {
		return err
	}
	if _, isBlock := startsBlock(line); isBlock || line[0] == '/' && !isRemark(line) {
		d.held, d.heldLine, d.wraps = append(d.held, line...), number, 0
		return nil
	}
	if taken, err := d.listing.line(line, number); taken {
		return err
	}
	if !d.summary.line(line, number) && !isRemark(line) {
		d.skipped.at(number)
	}
	return nil
}

// startsRecord reports whether a line cannot be the rest of the one before.
func startsRecord(line []byte) bool {
	_, isBlock := startsBlock(line)
	_, isFile := parseFileLine(line)
	return len(line) == 0 || isBlock || isFile || line[0] == '/' && isDirectory(line) ||
		bytes.HasPrefix(line, []byte("Status:")) || bytes.HasPrefix(line, []byte("Rack:"))
}

func isDirectory(line []byte) bool {
	return bytes.HasSuffix(line, []byte("<dir>")) || bytes.HasSuffix(line, []byte("<symlink>"))
}

// isRemark reports whether a line is one of fsck's own that adds nothing to the lists of blocks.
func isRemark(line []byte) bool {
	return slices.ContainsFunc([]string{
		"FSCK ", "Connecting to", "The filesystem under", "Under replicated", "MISSING ", "CORRUPT ", "Replica placement",
	}, func(words string) bool { return bytes.Contains(line, []byte(words)) })
}

// record takes a whole file, directory or block line, and reports false for anything else.
func (d *dump) record(line []byte, number int) (bool, error) {
	if line[0] != '/' {
		b, ok := parseBlockLine(line)
		if !ok || !b.closed() {
			return false, nil
		}
		return true, d.block(&b, number)
	}
	if isDirectory(line) {
		return true, nil
	}
	f, ok := parseFileLine(line)
	if !ok {
		return false, nil
	}
	d.found.files++
	d.found.bytes += f.size
	d.path, d.coding, d.begun = strings.ToValidUTF8(string(f.path), "?"), coding{}, false
	if f.policy != nil {
		if d.coding, ok = parseCoding(string(f.policy)); !ok {
			return true, refuse(number, "a policy reads like RS-6-3-1024k", "the erasure-coding policy %s is not known", fault.Quote(string(f.policy)))
		}
	}
	return true, nil
}

// release makes what it can of a record that was never completed.
func (d *dump) release() error {
	held := d.held
	d.held = d.held[:0]
	if len(held) == 0 {
		return nil
	}
	if b, ok := parseBlockLine(held); ok {
		return d.block(&b, d.heldLine)
	}
	d.skipped.at(d.heldLine)
	return nil
}

func (d *dump) block(b *blockLine, number int) error {
	if b.first && d.begun {
		d.path, d.coding = "", coding{}
	}
	d.begun = true
	d.found.blocks++
	id := d.blockID(b)
	before := len(d.seen)
	if d.seen[id] = struct{}{}; len(d.seen) == before {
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

// blockID adds the pool to the ids of a federation's other name spaces, where numbers repeat.
func (d *dump) blockID(b *blockLine) string {
	if len(d.data) == 0 {
		d.pool = string(b.pool)
	}
	if string(b.pool) == d.pool {
		return string(b.id)
	}
	return string(b.pool) + string(b.id)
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
