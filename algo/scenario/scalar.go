package scenario

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/internal/scan"
	"localitylab/algo/units"
)

// errNoLimit reports a word such as "unlimited", which means what an absent key does.
var errNoLimit = errors.New("no limit")

// scalar reads one value. Quotes make no difference: 7 may be a name, and "7" a number.
func (r *reader) scalar(into any) error {
	raw, err := r.word()
	if err != nil {
		return err
	}
	text := r.arena.Keep(raw)
	switch p := into.(type) {
	case *Kind:
		*p = Kind(strings.ToLower(strings.TrimSpace(text)))
	case *Cache:
		*p = Cache(strings.ToLower(strings.TrimSpace(text)))
	case *Sharing:
		*p = Sharing(strings.ToLower(strings.TrimSpace(text)))
	case *bool:
		*p = text == "true"
		if text != "true" && text != "false" {
			err = &fault.Error{Problem: "found " + fault.Quote(text), Fix: "write true or false"}
		}
	case *float64:
		*p, err = units.ParseNumber(text)
	case *int:
		var n int64
		n, err = units.ParseCount(text)
		*p = int(max(math.MinInt, min(n, math.MaxInt)))
	case *int64:
		*p, err = units.ParseCount(text)
	case *uint64:
		*p, err = ParseSeed(text)
	case *units.Rate:
		*p, err = parseOrNoLimit("unlimited", text, units.ParseRate)
	case **units.Bytes:
		*p, err = pointer(parseOrNoLimit("unlimited", text, units.ParseBytes))
	case **units.Seconds:
		*p, err = pointer(parseOrNoLimit("never", text, units.ParseSeconds))
	default:
		panic(fmt.Sprintf("scenario: no reader for %T", into))
	}
	return err
}

func (r *reader) name(into *string) error {
	raw, err := r.word()
	*into = r.arena.Keep(raw)
	return err
}

func (r *reader) seconds(into *units.Seconds) error {
	raw, err := r.word()
	if err != nil {
		return err
	}
	if v, ok := shortDecimal(raw); ok {
		*into = units.Seconds(v)
		return nil
	}
	*into, err = units.ParseSeconds(string(raw))
	return err
}

// shortDecimal reads digits with at most one point among them. So few digits and their power of ten are exact in a
// float, which makes their quotient the nearest to the number.
func shortDecimal(text []byte) (v float64, ok bool) {
	const mostDigits = 15
	if len(text) == 0 || len(text) > mostDigits || plainNumber(text) != len(text) {
		return 0, false
	}
	var digits, power int64
	for _, c := range text {
		if c == '.' {
			power = 1
			continue
		}
		digits, power = 10*digits+int64(c-'0'), 10*power
	}
	return float64(digits) / float64(max(power, 1)), true
}

// spelledSize is a size that was read lately. Blocks mostly have one, and its unit is slow to read.
type spelledSize struct {
	text string
	size units.Bytes
}

func (r *reader) size(into *units.Bytes) error {
	raw, err := r.word()
	if err != nil {
		return err
	}
	recent := &r.sizes[scan.Hash(0, raw)%uint64(len(r.sizes))]
	if recent.text == "" || !scan.Equal(raw, recent.text) {
		text := r.arena.Keep(raw)
		size, err := units.ParseBytes(text)
		if err != nil {
			return err
		}
		*recent = spelledSize{text, size}
	}
	*into = recent.size
	return nil
}

// ParseSeed reads a seed.
func ParseSeed(text string) (uint64, error) {
	if seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64); err == nil {
		return seed, nil
	}
	seed, err := units.ParseCount(text)
	if err != nil || seed < 0 {
		return 0, &fault.Error{
			Problem: fault.Quote(text) + " is not a seed",
			Fix:     "write a whole number from 0 to 2⁶⁴−1",
		}
	}
	return uint64(seed), nil
}

func parseOrNoLimit[T any](noLimit, text string, parse func(string) (T, error)) (zero T, err error) {
	if strings.EqualFold(text, noLimit) {
		return zero, errNoLimit
	}
	return parse(text)
}

func pointer[T any](v T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	return &v, nil
}
