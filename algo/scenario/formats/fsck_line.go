package formats

import (
	"bytes"
	"strconv"
	"strings"

	"localitylab/algo/internal/scan"
	"localitylab/algo/scenario"
)

// The lines of a dump are cut up by hand: regular expressions would take ten times as long.

// fileLine is such as "/d/a b.csv 150 bytes, replicated: replication=2, 2 block(s):  OK".
type fileLine struct {
	path    []byte
	size    int64
	policy  []byte // of erasure coding
	healthy bool   // a verdict follows, and it is neither CORRUPT nor MISSING
}

func parseFileLine(line []byte) (f fileLine, ok bool) {
	if !bytes.HasPrefix(line, []byte("/")) {
		return f, false
	}
	// A message after the count may repeat the path, which may hold anything.
	end := scan.Index(line, "block(s)")
	if end < 0 {
		return f, false
	}
	middle := -1
	for next := 0; next >= 0; middle += 1 + next {
		next = scan.Index(line[middle+1:end], "bytes,")
	}
	if middle < 0 {
		return f, false
	}
	front := bytes.TrimRight(line[:middle], " ")
	space := bytes.LastIndexByte(front, ' ')
	size, rest, ok := cutNumber(front[space+1:])
	if !ok || space < 0 || len(rest) > 0 {
		return f, false
	}
	f.path, f.size = front[:space], size
	_, verdict, _ := scan.Cut(line[end:], ":")
	f.healthy = len(verdict) > 0 && scan.Index(verdict, "CORRUPT") < 0 && scan.Index(verdict, "MISSING") < 0
	if _, policy, coded := scan.Cut(line[middle:end], "policy="); coded {
		f.policy, _, _ = bytes.Cut(policy, []byte(","))
	}
	return f, true
}

// blockLine is such as "0. BP-1-10.0.0.1-1:blk_1073741825_1001 len=100 Live_repl=2  [...]".
type blockLine struct {
	first    bool // of its file
	pool, id []byte
	number   int64 // of the id
	size     int64
	live     int64
	missing  bool
	list     []byte // from its opening bracket
	closed   bool   // it has its whole list of locations
}

// startsBlock reports whether a line begins like a block's, and returns what follows the index.
func startsBlock(line []byte) (rest []byte, ok bool) {
	_, rest, ok = cutNumber(line)
	if !ok || !bytes.HasPrefix(rest, []byte(". ")) {
		return nil, false
	}
	rest = skipSpaces(rest[2:])
	return rest, bytes.HasPrefix(rest, []byte("BP-")) || bytes.HasPrefix(rest, []byte("blk_"))
}

func (b *blockLine) parse(line []byte) bool {
	rest, ok := startsBlock(line)
	if !ok {
		return false
	}
	start := scan.Index(rest, "blk_")
	if start < 0 {
		return false
	}
	b.pool = rest[:start]
	name, rest, _ := scan.Cut(rest[start:], "len=")
	b.size, rest, ok = cutNumber(rest)
	if !ok {
		return false
	}
	b.first = line[0] == '0'
	b.id = withoutGenerationStamp(bytes.TrimSpace(name))
	b.number, ok = parseBlockNumber(b.id[len("blk_"):])
	if !ok {
		return false
	}
	if open := scan.IndexByte(rest, '['); open >= 0 {
		rest, b.list = rest[:open], rest[open:]
	}
	b.missing = scan.Index(rest, "MISSING!") >= 0
	b.closed = b.hasWholeList()
	if b.missing {
		return true
	}
	_, rest, _ = scan.Cut(rest, "repl=")
	b.live, _, ok = cutNumber(rest)
	return ok
}

func parseBlockNumber(text []byte) (int64, bool) {
	if n, rest, ok := cutNumber(text); ok && len(rest) == 0 { // the commonest, quickly
		return n, true
	}
	n, err := strconv.ParseInt(string(text), 10, 64)
	return n, err == nil
}

// withoutGenerationStamp turns blk_7_1001 into blk_7.
func withoutGenerationStamp(id []byte) []byte {
	if stamp := bytes.LastIndexByte(id, '_'); stamp > len("blk_") {
		return id[:stamp]
	}
	return id
}

func (b *blockLine) hasWholeList() bool {
	if b.list == nil {
		return b.missing
	}
	entries, ends := bytes.CutSuffix(b.list[1:], []byte("]"))
	// If the entries have brackets of their own, that one may have been the last entry's.
	return ends && (bytes.HasSuffix(entries, []byte("]")) || bytes.HasSuffix(entries, []byte(")")) ||
		scan.IndexByte(entries, '[') < 0)
}

// location is one entry of a block's list.
type location struct {
	piece   []byte // the internal block, under erasure coding
	place   []byte // the address, perhaps after a rack; empty if the entry is cut short
	corrupt bool
	state   string // of its DataNode
}

// cut reads the first entry of a list, and returns the rest. An entry is in one of these forms, perhaps after
// "blk_-92...:" and before "(LIVE)":
//
//	10.0.1.1:9866
//	/rack/10.0.1.1:9866
//	DatanodeInfoWithStorage[10.0.1.1:9866,DS-...,DISK]
func (l *location) cut(list []byte) []byte {
	const wrapper = "DatanodeInfoWithStorage["
	if bytes.HasPrefix(list, []byte("blk_")) {
		l.piece, list, _ = scan.Cut(list, ":")
	}
	wrapped := scan.HasPrefix(list, wrapper)
	if wrapped {
		list = list[len(wrapper):]
	}
	end := scan.IndexAny(list, ',', ']', '(')
	if end < 0 {
		return nil
	}
	l.place, list = list[:end], list[end:]
	if wrapped {
		end = scan.IndexByte(list, ']')
		if end < 0 {
			return nil
		}
		list = list[end+1:]
	}
	if len(list) > 0 && list[0] == ',' {
		return skipSpaces(list[1:])
	}
	state, rest := list, list[len(list):]
	if comma := scan.IndexByte(list, ','); comma >= 0 {
		state, rest = list[:comma], list[comma+1:]
	}
	if len(state) > 1 && !bytes.HasPrefix(state, []byte("(LIVE)")) {
		l.corrupt, l.state = bytes.Contains(state, []byte("(CORRUPT)")), parseState(string(state))
	}
	return skipSpaces(rest)
}

func splitPlace(place []byte) (rack, address []byte) {
	place = bytes.TrimSpace(place)
	slash := bytes.LastIndexByte(place, '/')
	return place[:max(slash, 0)], place[slash+1:]
}

func skipSpaces(text []byte) []byte {
	for len(text) > 0 && text[0] == ' ' {
		text = text[1:]
	}
	return text
}

// cutNumber reads the digits that text starts with, up to scenario.MaxSize.
func cutNumber(text []byte) (n int64, rest []byte, ok bool) {
	i := 0
	for ; i < len(text) && '0' <= text[i] && text[i] <= '9'; i++ {
		n = n*10 + int64(text[i]-'0')
		if n > 100*scenario.MaxSize {
			return 0, text, false
		}
	}
	return n, text[i:], i > 0
}

// coding is an erasure-coding policy, such as RS-6-3-1024k: data pieces, parity pieces, cell size.
type coding struct{ pieces, cell int64 }

func parseCoding(policy string) (c coding, ok bool) {
	fields := strings.Split(policy, "-")
	if len(fields) < 4 {
		return c, false
	}
	fields = fields[len(fields)-3:]
	pieces, piecesErr := strconv.ParseUint(fields[0], 10, 8)
	kibibytes, cellErr := strconv.ParseUint(strings.TrimSuffix(fields[2], "k"), 10, 32)
	c = coding{pieces: int64(pieces), cell: int64(kibibytes) << 10}
	return c, piecesErr == nil && cellErr == nil && c.pieces > 0 && c.cell > 0
}

// needs returns how many pieces give back a block group, or 0 if the block is replicated. A group shorter than
// a stripe has fewer data pieces than its policy allows, and needs only that many.
func (c coding) needs(size int64) int {
	if c.pieces == 0 {
		return 0
	}
	return int(max(1, min(c.pieces, (size+c.cell-1)/c.cell)))
}
