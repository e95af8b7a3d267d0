package main

import "testing"

func TestSegmentsAreJoinedAndOtherSectionsKept(t *testing.T) {
	const (
		header = "\x00asm\x01\x00\x00\x00"
		memory = "\x05\x03\x01\x00\x01"
		custom = "\x00\x02\x01x"
		// "cd" at 6, then "ab" at 1. Go pads a section's length to five bytes.
		apart  = "\x0b\x8f\x80\x80\x80\x00\x02" + "\x00\x41\x06\x0b\x02cd" + "\x00\x41\x01\x0b\x02ab"
		joined = "\x0b\x0e\x01" + "\x00\x41\x00\x0b\x08\x00ab\x00\x00\x00cd"
	)
	got, err := shrink([]byte(header+memory+apart+custom), true)
	if want := header + memory + joined + custom; err != nil || string(got) != want {
		t.Errorf("got %q, want %q: %v", got, want, err)
	}
	if _, err := shrink([]byte(header+apart[:12]), true); err == nil {
		t.Error("half a section was accepted")
	}
}
