package scan

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// texts are mostly letters, so that the first match lies anywhere in a word. The rest are neighbours of what is sought.
var texts = rapid.Custom(func(t *rapid.T) []byte {
	text := bytes.Repeat([]byte("a"), rapid.IntRange(0, 80).Draw(t, "length"))
	for range min(len(text), rapid.IntRange(0, 4).Draw(t, "marks")) {
		at := rapid.IntRange(0, len(text)-1).Draw(t, "at")
		text[at] = rapid.SampledFrom([]byte("\x00\x01\x1f !\"#,-\\]bc\x7f\x80\xa2\xff")).Draw(t, "byte")
	}
	return text
})

func TestSearchesAgreeWithPlainLoops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			text, other := texts.Draw(t, "text"), texts.Draw(t, "other")
			until := func(stops string) int {
				return slices.IndexFunc(append(slices.Clone(text), 0), func(c byte) bool {
					return c < ' ' || c > 0x7F || slices.Contains([]byte(stops), c)
				})
			}
			got := []int{
				IndexByte(text, ','), IndexAny(text, ',', ']', 0), Index(text, "ab"), Index(text, "a,aab"),
				Printable(text), Unescaped(text), Unescaped(string(text)),
			}
			want := []int{
				bytes.IndexByte(text, ','), bytes.IndexAny(text, ",]\x00"), bytes.Index(text, []byte("ab")),
				bytes.Index(text, []byte("a,aab")),
				until(""), until(`"\`), until(`"\`),
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%q: got %v, want %v", text, got, want)
			}
			quoted, plain := AppendQuoted([]byte("x"), string(text))
			if plain != (until(`"\`) == len(text)) || plain && string(quoted) != `x"`+string(text)+`"` {
				t.Fatalf("%q is quoted as %q, %v", text, quoted, plain)
			}
			if HasPrefix(text, string(other)) != bytes.HasPrefix(text, other) {
				t.Fatalf("wrong about whether %q starts with %q", text, other)
			}
		}
	})
}

func TestNumberedNamesSpreadOverATable(t *testing.T) {
	const places = 1 << 12
	for _, prefix := range []string{"t", "blk_10737", "/warehouse/table/part-"} {
		used := map[uint64]bool{}
		for i := range places {
			used[Hash(1, prefix+strconv.Itoa(i))%places] = true
		}
		if len(used) < places*6/10 { // random draws use 1 - 1/e of them
			t.Errorf("names after %q use %d places of %d", prefix, len(used), places)
		}
	}
}
