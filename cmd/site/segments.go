package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// Parts of WebAssembly's binary format: https://webassembly.github.io/spec/core/binary/modules.html
const (
	headerLength = 8
	dataSection  = 11
	opI32Const   = 0x41
	opEnd        = 0x0b
)

var errNotGoModule = errors.New("this is not a module as Go's linker writes them")

// shrink rewrites a module's data as one segment, with or without its line numbers. Go's linker skips each run
// of zeroes by starting another segment, up to 100,000 of them. Their offsets do not compress, while zeroes
// do: one segment is 200 kB less to download.
func shrink(module []byte, lines bool) ([]byte, error) {
	in := cursor{rest: module}
	out := slices.Clone(in.take(headerLength))
	for len(in.rest) > 0 && !in.short {
		id := in.number()
		section := in.take(in.number())
		if id == dataSection {
			memory, err := initialMemory(section)
			if err == nil && !lines {
				err = dropLineNumbers(memory)
			}
			if err != nil {
				return nil, err
			}
			oneAtZero := []byte{1, 0, opI32Const, 0, opEnd}
			section = append(binary.AppendUvarint(oneAtZero, uint64(len(memory))), memory...)
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(section))), section...)
	}
	if in.short {
		return nil, errNotGoModule
	}
	return out, nil
}

// initialMemory is what a data section puts in memory.
func initialMemory(section []byte) ([]byte, error) {
	in := cursor{rest: section}
	var memory []byte
	for range in.number() {
		// An offset is signed, but never negative, so it reads as an unsigned number.
		mode, begin, offset, end := in.number(), in.number(), in.number(), in.number()
		data := in.take(in.number())
		if in.short || mode != 0 || begin != opI32Const || end != opEnd {
			return nil, errNotGoModule
		}
		memory = append(memory, make([]byte, max(offset+len(data)-len(memory), 0))...)
		copy(memory[offset:], data)
	}
	return memory, nil
}

type cursor struct {
	rest  []byte
	short bool // something was asked for that is not there
}

// number reads an unsigned LEB128.
func (c *cursor) number() int {
	value, length := binary.Uvarint(c.rest)
	if length <= 0 {
		c.short = true
		return 0
	}
	c.rest = c.rest[length:]
	return int(value)
}

func (c *cursor) take(length int) []byte {
	if length > len(c.rest) {
		c.short = true
		return nil
	}
	taken := c.rest[:length]
	c.rest = c.rest[length:]
	return taken
}
