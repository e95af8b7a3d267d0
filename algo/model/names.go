package model

import (
	"fmt"
	"hash/maphash"
	"math/bits"

	"localitylab/algo/fault"
	"localitylab/algo/internal/scan"
)

// names finds the elements of one list by their ids. It is a hash table of positions alone, because a map
// from a million ids would take seven times the memory.
type names struct {
	noun  string
	count int
	id    func(int) string
	seed  uint64
	// table is never more than half full, and 0 where free. An entry's low bits are a position counted from 1. The
	// others are from the hash of its id, so that most ids that differ need not be fetched from memory.
	table []uint32
	low   uint32 // the mask of those bits, and of an index into the table
	read  uint32 // kept only so that hashAhead's reads are made

	// Lists often name the elements of another in their order. Once two come in a row, the next is tried first.
	next    int32
	inOrder bool
}

// index makes the table for the count elements of the list under key, and refuses an id that is used twice.
func (b *builder) index(key, noun string, count int, id func(int) string) (names, error) {
	size := 2 << bits.Len(uint(count)) // a power of two, more than twice the count
	n := names{
		noun: noun, count: count, id: id, seed: maphash.String(maphash.MakeSeed(), noun),
		table: make([]uint32, size), low: uint32(size - 1),
	}
	var hashes [batch]uint64
	for i := range count {
		if i%batch == 0 {
			n.hashAhead(hashes[:min(batch, count-i)], i)
		}
		if err := b.pace.Spend(1, i, count); err != nil {
			return n, err
		}
		entry, high := n.entry(id(i), hashes[i%batch])
		if *entry != 0 {
			first := *entry&n.low - 1
			return n, &fault.Error{
				Path:    fmt.Sprintf("%s[%d].id", key, i),
				Problem: fmt.Sprintf("%s is a duplicate: %s[%d] has the same id", fault.Quote(id(i)), key, first),
				Fix:     "give each " + noun + " its own",
			}
		}
		*entry = high | uint32(i+1)
	}
	return n, nil
}

// batch is how many ids are hashed before any is entered.
const batch = 32

// hashAhead hashes the ids from a position on, and reads their entries. Those lie far apart in memory, and in a loop
// without decisions the processor can wait for many at once.
func (n *names) hashAhead(hashes []uint64, from int) {
	for i := range hashes {
		hashes[i] = scan.Hash(n.seed, n.id(from+i))
	}
	var read uint32
	for _, hash := range hashes {
		read |= n.table[uint32(hash)&n.low]
	}
	n.read = read
}

func (n *names) find(name string) (position int32, found bool) {
	if n.inOrder && int(n.next) < n.count && n.id(int(n.next)) == name {
		n.next++
		return n.next - 1, true
	}
	entry, _ := n.entry(name, scan.Hash(n.seed, name))
	position = int32(*entry&n.low) - 1
	n.inOrder, n.next = position == n.next, position+1
	return position, *entry != 0
}

// entry returns where name is in the table, or where it would go, and the high bits that it has there.
func (n *names) entry(name string, hash uint64) (entry *uint32, high uint32) {
	high = uint32(hash>>32) &^ n.low
	for i := uint32(hash); ; i++ {
		entry = &n.table[i&n.low]
		if *entry == 0 || *entry&^n.low == high && scan.Equal(n.id(int(*entry&n.low-1)), name) {
			return entry, high
		}
	}
}

// unknown returns the error for a name that is not in the list.
func (n *names) unknown(path, name string) error {
	known := make([]string, n.count)
	for i := range known {
		known[i] = n.id(i)
	}
	fix := fault.DidYouMean(name, known)
	if fix == "" {
		fix = "add it, or correct the name"
	}
	return &fault.Error{Path: path, Problem: "unknown " + n.noun + " " + fault.Quote(name), Fix: fix}
}
