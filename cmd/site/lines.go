package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// A Go program carries a table of its functions, laid out as runtime.pcHeader and runtime._func say. Go changes
// the magic number whenever it changes that layout. These are offsets in bytes.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08" // Go 1.20 and later, for wasm

	headerFunctions = 8  // how many there are
	headerValues    = 56 // where the tables of values by program counter start
	headerIndex     = 64 // where the pairs of an entry point and a record's offset start

	recordStack     = 16 // its table of stack depths
	recordFile      = 20 // its tables of files and lines
	recordLine      = 24
	recordDataCount = 28 // how many more tables it has, for the garbage collector and for inlining
	recordStartLine = 36
	recordData      = 44
)

// dropLineNumbers blanks the tables that give each instruction its file and line, which are 300 kB of the download
// and which the linker has no flag to leave out. The runtime reads them only to print a stack trace, which then
// names functions alone.
func dropLineNumbers(memory []byte) error {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 || bytes.Count(memory, []byte(tableMagic)) > 1 {
		return errors.New("this release of Go has another table of functions: build with -lines, and see cmd/site/lines.go")
	}
	table := memory[start:]
	word := func(in []byte, offset int) int { return int(binary.LittleEndian.Uint32(in[offset:])) }
	values, index := table[word(table, headerValues):word(table, headerIndex)], table[word(table, headerIndex):]

	// Functions share equal tables, so all go, and those that are still needed come back.
	original := slices.Clone(values)
	clear(values)
	keep := func(offset int) {
		if offset != 0 {
			copy(values[offset:], firstTable(original[offset:]))
		}
	}
	for i := range word(table, headerFunctions) {
		record := index[word(index, 8*i+4):]
		keep(word(record, recordStack))
		for k := range word(record, recordDataCount) {
			keep(word(record, recordData+4*k))
		}
		for _, field := range []int{recordFile, recordLine, recordStartLine} {
			clear(record[field : field+4])
		}
	}
	return nil
}

// firstTable is the table that the bytes start with: pairs of numbers, up to a zero that begins a later pair.
func firstTable(values []byte) []byte {
	in := cursor{rest: values}
	in.number()
	for in.number(); in.number() != 0; {
		in.number()
	}
	return values[:len(values)-len(in.rest)]
}
