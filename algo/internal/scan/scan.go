// Package scan searches, compares and hashes text eight bytes at a time. In WebAssembly the standard library goes
// byte by byte, which was most of the time that reading a long file took.
package scan

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Text is a string or bytes.
type Text interface{ string | []byte }

const (
	wordSize = 8
	stride   = 4 * wordSize // a turn of a loop is costly in WebAssembly
	ones     = 0x0101010101010101
	highs    = 0x8080808080808080
)

// word returns the first eight bytes, the first lowest. The compiler makes one load of it.
func word[T Text](t T) uint64 {
	_ = t[7]
	return uint64(t[0]) | uint64(t[1])<<8 | uint64(t[2])<<16 | uint64(t[3])<<24 |
		uint64(t[4])<<32 | uint64(t[5])<<40 | uint64(t[6])<<48 | uint64(t[7])<<56
}

// equalTo sets the high bit of the first byte of w that is c. Later bytes may be marked wrongly.
func equalTo(w uint64, c byte) uint64 {
	w ^= ones * uint64(c)
	return (w - ones) &^ w & highs
}

// outside is likewise for the first byte that is below least, or is not ASCII.
func outside(w uint64, least byte) uint64 { return ((w - ones*uint64(least)) | w) & highs }

func firstMarked(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// IndexByte is bytes.IndexByte.
func IndexByte(text []byte, c byte) int {
	i := 0
	for ; i+stride <= len(text); i += stride {
		four := text[i : i+stride]
		if equalTo(word(four), c)|equalTo(word(four[8:]), c)|
			equalTo(word(four[16:]), c)|equalTo(word(four[24:]), c) != 0 {
			break
		}
	}
	for ; i+wordSize <= len(text); i += wordSize {
		if marks := equalTo(word(text[i:i+wordSize]), c); marks != 0 {
			return i + firstMarked(marks)
		}
	}
	for ; i < len(text); i++ {
		if text[i] == c {
			return i
		}
	}
	return -1
}

// IndexAny returns the index of the first of three bytes, or -1.
func IndexAny(text []byte, a, b, c byte) int {
	i := 0
	for ; i+wordSize <= len(text); i += wordSize {
		w := word(text[i : i+wordSize])
		if marks := equalTo(w, a) | equalTo(w, b) | equalTo(w, c); marks != 0 {
			return i + firstMarked(marks)
		}
	}
	for ; i < len(text); i++ {
		if text[i] == a || text[i] == b || text[i] == c {
			return i
		}
	}
	return -1
}

// Index is bytes.Index for a short word that is not empty.
func Index(text []byte, wanted string) int {
	i, last := 0, len(wanted)-1
	for ; i+last+wordSize <= len(text); i += wordSize {
		marks := equalTo(word(text[i:]), wanted[0]) & equalTo(word(text[i+last:]), wanted[last])
		for ; marks != 0; marks &= marks - 1 {
			if at := i + firstMarked(marks); HasPrefix(text[at:], wanted) {
				return at
			}
		}
	}
	for ; i+last < len(text); i++ {
		if text[i] == wanted[0] && HasPrefix(text[i:], wanted) {
			return i
		}
	}
	return -1
}

// Cut is bytes.Cut for such a word.
func Cut(text []byte, separator string) (before, after []byte, found bool) {
	if i := Index(text, separator); i >= 0 {
		return text[:i], text[i+len(separator):], true
	}
	return text, nil, false
}

// HasPrefix is bytes.HasPrefix.
func HasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && Equal(text[:len(prefix)], prefix)
}

// Equal reports whether two texts are the same.
func Equal[T Text](a T, b string) bool {
	if len(a) != len(b) {
		return false
	}
	if len(a) < wordSize {
		for i := range len(a) {
			if a[i] != b[i] {
				return false
			}
		}
		return true
	}
	last := len(a) - wordSize
	for i := wordSize; i < last; i += wordSize {
		if word(a[i:i+wordSize]) != word(b[i:i+wordSize]) {
			return false
		}
	}
	return word(a) == word(b) && word(a[last:]) == word(b[last:])
}

// Printable returns how many bytes at the start are ASCII, from the space up.
func Printable(text []byte) int {
	i := 0
	for ; i+stride <= len(text); i += stride {
		four := text[i : i+stride]
		if outside(word(four), ' ')|outside(word(four[8:]), ' ')|
			outside(word(four[16:]), ' ')|outside(word(four[24:]), ' ') != 0 {
			break
		}
	}
	for ; i+wordSize <= len(text); i += wordSize {
		if marks := outside(word(text[i:i+wordSize]), ' '); marks != 0 {
			return i + firstMarked(marks)
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] < 0x80 {
		i++
	}
	return i
}

func needEscapes(w uint64) uint64 { return outside(w, ' ') | equalTo(w, '"') | equalTo(w, '\\') }

// AppendQuoted appends text in quotes if all of it is Unescaped, and else reports false. It copies as it checks.
func AppendQuoted(out []byte, text string) ([]byte, bool) {
	start, end := len(out), len(out)+len(text)+len(`""`)
	if end+wordSize > cap(out) {
		out = slices.Grow(out, end+wordSize-start)
	}
	to := out[start+1 : end+wordSize]
	var marks, w uint64
	last := max(0, len(text)-wordSize)
	for i := 0; i < last; i += wordSize {
		w = word(text[i : i+wordSize])
		marks |= needEscapes(w)
		binary.LittleEndian.PutUint64(to[i:], w)
	}
	if len(text) >= wordSize {
		w = word(text[last:])
	} else {
		w = ones * ' '
		for i := len(text) - 1; i >= 0; i-- {
			w = w<<8 | uint64(text[i])
		}
	}
	if marks|needEscapes(w) != 0 {
		return out, false
	}
	binary.LittleEndian.PutUint64(to[last:], w)
	out = out[:end]
	out[start], out[end-1] = '"', '"'
	return out, true
}

// Unescaped is Printable that also stops at a quote or a backslash: those bytes stand for themselves in JSON.
func Unescaped[T Text](text T) int {
	i := 0
	for ; i+wordSize <= len(text); i += wordSize {
		if marks := needEscapes(word(text[i : i+wordSize])); marks != 0 {
			return i + firstMarked(marks)
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] < 0x80 && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

// Hash is for hash tables. A seed that is not known in advance keeps a file from choosing names that collide.
func Hash[T Text](seed uint64, text T) uint64 {
	h := mix(seed + uint64(len(text)))
	if len(text) < wordSize {
		for i := range len(text) {
			h ^= uint64(text[i]) << (8 * i & 63)
		}
		return mix(h)
	}
	last := len(text) - wordSize
	for i := 0; i < last; i += wordSize {
		h = mix(h ^ word(text[i:i+wordSize]))
	}
	return mix(h ^ word(text[last:]))
}

// mix spreads each bit over all the others.
func mix(h uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15 // 2⁶⁴ divided by the golden ratio
	h = (h ^ h>>32) * golden
	h = (h ^ h>>29) * golden
	return h ^ h>>32
}
