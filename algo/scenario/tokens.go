package scenario

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"localitylab/algo/fault"
	"localitylab/algo/internal/scan"
)

// tokens steps through JSON. Punctuation, plain names and plain numbers are nearly all of a long scenario, and taking
// them here is several times faster than through jsontext, which is given every other value.
type tokens struct {
	text []byte
	at   int // of the next byte
	end  int // of the last word

	other jsontext.Decoder
}

// errBroken is all that is said here of broken JSON, since diagnose describes it.
var errBroken = errors.New("this is not valid JSON")

// The reader finds duplicate keys itself, since it takes "ID" and "id" for the same.
var allowDuplicates = jsontext.AllowDuplicateNames(true)

func newDecoder(text []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(text), allowDuplicates)
}

// peek passes white space and returns the next byte, or 0 at the end.
func (t *tokens) peek() byte {
	for ; t.at < len(t.text); t.at++ {
		if c := t.text[t.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// take passes a punctuation mark if it comes next.
func (t *tokens) take(mark byte) bool {
	if t.peek() != mark {
		return false
	}
	t.at++
	return true
}

// more moves to the element with an index, or past the closing bracket if there is none.
func (t *tokens) more(index int, closing byte) (bool, error) {
	switch c := t.peek(); {
	case c == closing:
		t.at++
		return false, nil
	case index == 0:
		return true, nil
	case c == ',':
		t.at++
		return true, nil
	}
	return false, errBroken
}

// key returns the next key of an object, and passes its colon.
func (t *tokens) key() ([]byte, error) {
	if t.peek() != '"' {
		return nil, errBroken
	}
	key, err := t.word()
	if err == nil && !t.take(':') {
		err = errBroken
	}
	return key, err
}

// takeKey passes a key and its colon if they are written just so, after the quote that comes next.
func (t *tokens) takeKey(key string) bool {
	end := t.at + 1 + len(key)
	if end+1 >= len(t.text) || t.text[end] != '"' || t.text[end+1] != ':' || !scan.Equal(t.text[t.at+1:end], key) {
		return false
	}
	t.at, t.end = end+2, end+1
	return true
}

// word returns the text of a string, a number or a boolean.
func (t *tokens) word() ([]byte, error) {
	kind := t.peek()
	rest := t.text[t.at:]
	switch kind {
	case '{', '[', 'n':
		return nil, t.unexpected("one number, or text in quotes")
	case '"':
		if end := 1 + scan.Unescaped(rest[1:]); end < len(rest) && rest[end] == '"' {
			t.pass(end + 1)
			return rest[1:end], nil
		}
	default:
		if length := plainNumber(rest); length > 0 {
			t.pass(length)
			return rest[:length], nil
		}
	}
	raw, err := t.raw()
	switch {
	case err != nil || kind != '"':
		return raw, err
	case bytes.IndexByte(raw, '\\') < 0:
		return raw[1 : len(raw)-1], nil
	}
	return jsontext.AppendUnquote(nil, raw)
}

func (t *tokens) pass(length int) {
	t.at += length
	t.end = t.at
}

// plainNumber returns the length of a number such as 12 or 0.5 at the start of text, and 0 for anything else.
func plainNumber(text []byte) int {
	end := endOfDigits(text, 0)
	if end == 0 || end > 1 && text[0] == '0' {
		return 0
	}
	if end < len(text) && text[end] == '.' {
		end = endOfDigits(text, end+1)
	}
	if text[end-1] == '.' || end < len(text) && (text[end] == 'e' || text[end] == 'E') {
		return 0
	}
	return end
}

func endOfDigits(text []byte, i int) int {
	for i < len(text) && '0' <= text[i] && text[i] <= '9' {
		i++
	}
	return i
}

// raw returns the next value of any kind, as it is written.
func (t *tokens) raw() ([]byte, error) {
	t.peek()
	rest := t.text[t.at:]
	t.other.Reset(bytes.NewBuffer(rest), allowDuplicates)
	value, err := t.other.ReadValue()
	if err != nil {
		return nil, errBroken
	}
	t.pass(len(value))
	return rest[:len(value)], nil
}

func (t *tokens) skip() error {
	_, err := t.raw()
	return err
}

func (t *tokens) open(bracket byte, wanted string) error {
	if !t.take(bracket) {
		return t.unexpected(wanted)
	}
	return nil
}

func (t *tokens) unexpected(wanted string) error {
	found := map[jsontext.Kind]string{
		'n': "null", 't': "true", 'f': "false", '"': "text", '0': "a number", '{': "an object", '[': "a list",
	}[jsontext.Value{t.peek()}.Kind()]
	return &fault.Error{Problem: "found " + found, Fix: "write " + wanted}
}

// atLastWord places an error at the word that was read last.
func (t *tokens) atLastWord(err *fault.Error) error {
	err.Line, err.Column = position(t.text, t.end-1)
	return err
}

// finish refuses anything but white space after the scenario.
func (t *tokens) finish() error {
	t.peek()
	if t.at == len(t.text) {
		return nil
	}
	whole := newDecoder(t.text)
	if whole.SkipValue() == nil {
		_, _ = whole.ReadToken() // the error stands at the next token, or at the brace if there is none
	}
	t.end = int(whole.InputOffset())
	return t.atLastWord(&fault.Error{
		Problem: "there is more text after the scenario's closing brace",
		Fix:     "keep one scenario in a file",
	})
}
