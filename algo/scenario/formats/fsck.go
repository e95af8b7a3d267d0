package formats

import (
	"bytes"
	"regexp"
	"slices"

	"localitylab/algo/fault"
	"localitylab/algo/internal/scan"
	"localitylab/algo/report"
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
	src     *source
	listing rackListing
	report  nodeReport
	summary summary

	// held is a record that may go on in the next line, as in a paste from a narrow terminal.
	held            []byte
	heldLine, wraps int

	path       string // of the latest file
	isSnapshot bool
	coding     coding
	started    bool // its first block has been, or it has none
	// healthy is set if its line gives a verdict that calls it neither corrupt nor missing.
	healthy bool
	corrupt map[string]bool // its blocks that a message calls corrupt

	pool         string // the first block's
	hosts        map[string]int
	recentHosts  [1 << 14]spelledHost // by the hash of the spelling, which is cheaper than the map
	seen         numberSet            // the numbers of its blocks
	otherPoolIDs map[string]bool      // the ids of other pools' blocks
	// inSnapshot has the index of each block that so far only a snapshot holds.
	inSnapshot    map[string]int
	copies        []string // the unused end of a slab that blocks' lists are cut from
	arena         scan.Arena
	holding       []int // the hosts of the latest block
	pieces        [][]byte
	leavingCopies int64 // of the latest block

	found                                          totals
	locations, coded                               int
	skipped, repeated, missing, unlocated, partial tally
	damaged, unreadable, doubled, withoutFile      tally
}

// readTerminal reads what fsck and dfsadmin print, which people also paste together.
func readTerminal(src *source, p *part) error {
	d := &dump{
		part: p, src: src, hosts: map[string]int{}, seen: numberSet{words: map[int64]uint64{}},
		otherPoolIDs: map[string]bool{}, corrupt: map[string]bool{}, inSnapshot: map[string]int{},
	}
	if err := src.lines(d.line); err != nil {
		return err
	}
	if err := d.flushHeld(); err != nil {
		return err
	}
	if machines := slices.Concat(d.report.machines, d.listing.machines); len(machines) > 0 {
		p.setListing(machines)
	}
	switch {
	case d.found.files > 0 || len(p.data) > 0:
	case d.report.begun && len(p.listed) == 0:
		return inputError(1, "run "+reportCommand+" as HDFS's superuser", "the report lists no DataNodes")
	case d.report.begun:
		p.omit("Capacities, use of disks and the report's other figures.")
		return nil
	case len(p.listed) > 0:
		p.addTally(report.NoteLeftOut, d.skipped, "line", "%s of other text.")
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
		if err := d.flushHeld(); err != nil {
			return err
		}
	}
	if len(line) == 0 {
		return nil
	}
	if done, err := d.record(line, number); done {
		return err
	}
	if plain := withoutDecoration(line); len(plain) < len(line) {
		return d.line(plain, number)
	}
	if _, isBlock := startsBlock(line); isBlock || line[0] == '/' && !isRemark(line) {
		d.held = append(d.held, line...)
		d.heldLine = number
		d.wraps = 0
		return nil
	}
	d.recordCorrupt(line)
	if taken, err := d.report.line(line, number); taken {
		return err
	}
	if taken, err := d.listing.line(line, number); taken {
		return err
	}
	if !d.summary.line(line, number) && !isRemark(line) {
		d.skipped.at(number)
	}
	return nil
}

// recordCorrupt reads "/a.csv: CORRUPT blockpool BP-1 block blk_7", which comes before the file's blocks.
func (d *dump) recordCorrupt(line []byte) {
	start := bytes.LastIndex(line, []byte("blk_"))
	if start >= 0 && bytes.Contains(line[:start], []byte("CORRUPT block")) {
		d.corrupt[string(withoutGenerationStamp(line[start:]))] = true
	}
}

var colourCode = regexp.MustCompile("\x1b+\\[[0-9;]*[mK]|\x1b")

// withoutDecoration undoes what terminals and web pages add: colour codes and no-break spaces.
func withoutDecoration(line []byte) []byte {
	if !bytes.ContainsAny(line, "\x1b\u00a0") {
		return line
	}
	return bytes.TrimSpace(bytes.ReplaceAll(colourCode.ReplaceAll(line, nil), []byte("\u00a0"), []byte(" ")))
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
		"FSCK ", "Connecting to", "The filesystem under", "Under replicated", "MISSING ", "CORRUPT ",
		"Replica placement",
	}, func(words string) bool { return bytes.Contains(line, []byte(words)) })
}

// record takes a whole file, directory or block line, and reports false for anything else.
func (d *dump) record(line []byte, number int) (bool, error) {
	if line[0] != '/' {
		var b blockLine
		if !b.parse(line) || !b.closed {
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
	d.path, d.coding, d.started = d.arena.Keep(f.path), coding{}, f.size == 0
	d.healthy, d.isSnapshot = f.healthy, scan.Index(f.path, "/.snapshot/") >= 0
	clear(d.corrupt)
	if f.policy != nil {
		d.coding, ok = parseCoding(string(f.policy))
		if !ok {
			return true, inputError(number, "a policy reads like RS-6-3-1024k",
				"the erasure-coding policy %s is not known", fault.Quote(string(f.policy)))
		}
	}
	return true, nil
}

// flushHeld makes what it can of a record that was never completed.
func (d *dump) flushHeld() error {
	held := d.held
	d.held = d.held[:0]
	if len(held) == 0 {
		return nil
	}
	var b blockLine
	if b.parse(held) {
		return d.block(&b, d.heldLine)
	}
	d.skipped.at(d.heldLine)
	return nil
}
