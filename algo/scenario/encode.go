package scenario

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"localitylab/algo/internal/scan"
	"localitylab/algo/param"
	"localitylab/algo/units"
)

// Encode writes a scenario as readable JSON, one element a line, with units where a value is round.
// Parse reads back exactly the same values.
func Encode(s *Scenario) []byte { return Append(make([]byte, 0, estimatedLength(s)), s) }

// Append is Encode, after what out holds.
func Append(out []byte, s *Scenario) []byte {
	stamped := *s
	stamped.Version = cmp.Or(s.Version, Version)
	w := &writer{out: out, made: s.Made()}
	w.object(labelled(&stamped, wholeFile), wholeFile)
	return w.out
}

// estimatedLength is about how long a scenario's text is, which spares a long one many copies as it grows.
func estimatedLength(s *Scenario) int {
	const perElement, perName = 64, 4 // keys, numbers and punctuation
	length := perElement * (4 + len(s.Nodes) + len(s.Data) + len(s.Tasks) + len(s.Jobs))
	for i := range s.Data {
		o := &s.Data[i]
		length += len(o.ID) + len(o.File)
		for _, name := range o.At {
			length += len(name) + perName
		}
	}
	for i := range s.Tasks {
		t := &s.Tasks[i]
		length += len(t.ID) + len(t.Job) + len(t.Host)
		for _, names := range [...][]string{t.Inputs, t.Outputs, t.After} {
			for _, name := range names {
				length += len(name) + perName
			}
		}
	}
	return length
}

// MarshalJSON is Encode.
func (s Scenario) MarshalJSON() ([]byte, error) { return Encode(&s), nil }

// MarshalJSON writes a recipe flat.
func (r Recipe) MarshalJSON() ([]byte, error) {
	w := &writer{}
	w.value(&r)
	return w.out, nil
}

type writer struct {
	out  []byte
	made map[string]bool // the objects that need no "at"

	size, time spelling // the latest of each, since lists often repeat them
}

// spelling is a number as it was written.
type spelling struct {
	bits uint64
	text []byte
}

// repeat writes a number if it is the latest again. If not, the caller must write it and set the text.
func (w *writer) repeat(latest *spelling, bits uint64) bool {
	if latest.bits != bits || latest.text == nil {
		latest.bits = bits
		return false
	}
	w.out = append(w.out, latest.text...)
	return true
}

// layout is the punctuation and white space of an object or a list.
type layout struct{ open, between, close string }

var (
	wholeFile    = layout{"{\n  ", ",\n  ", "\n}\n"}
	inlineObject = layout{"{", ", ", "}"}
	inlineList   = layout{"[", ", ", "]"}
	elementList  = layout{"[\n    ", ",\n    ", "\n  ]"}
)

// value writes what pointer points to.
func (w *writer) value(pointer any) {
	switch p := pointer.(type) {
	case *string:
		w.out = appendQuoted(w.out, *p)
	case *[]string:
		w.out = appendNames(w.out, *p)
	case *units.Bytes:
		if !w.repeat(&w.size, uint64(*p)) {
			w.size.text = p.AppendJSON(w.size.text[:0])
			w.out = append(w.out, w.size.text...)
		}
	case *units.Seconds:
		if start := len(w.out); !w.repeat(&w.time, math.Float64bits(float64(*p))) {
			w.number(float64(*p))
			w.time.text = append(w.time.text[:0], w.out[start:]...)
		}
	case *Recipe:
		w.settings([]string{generatorKey, p.Generator}, p.Settings)
	case *param.Settings:
		w.settings(nil, *p)
	case *units.Rate:
		text, _ := p.MarshalJSON()
		w.out = append(w.out, text...)
	default:
		w.plain(reflect.ValueOf(pointer).Elem())
	}
}

func (w *writer) plain(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		w.value(v.Interface())
	case kind == reflect.String:
		w.quote(v.String())
	case kind == reflect.Bool:
		w.out = strconv.AppendBool(w.out, v.Bool())
	case v.CanInt():
		w.out = strconv.AppendInt(w.out, v.Int(), 10)
	case v.CanUint():
		w.out = strconv.AppendUint(w.out, v.Uint(), 10)
	case v.CanFloat():
		w.number(v.Float())
	case kind == reflect.Struct:
		w.object(labelled(v.Addr().Interface(), inlineObject), inlineObject)
	case v.Type().Elem().Kind() == reflect.Struct:
		w.elements(v)
	default:
		w.list(v.Len(), inlineList, func(i int) { w.plain(v.Index(i)) })
	}
}

func (w *writer) number(v float64) {
	if math.Abs(v) <= math.MaxFloat64 {
		w.out = units.AppendExact(w.out, v)
	} else { // still JSON, for Parse to refuse at its line
		w.quote(units.Exact(v))
	}
}

// member is a field with all that stands between the value before and its own.
type member struct {
	field
	label string
}

func labelled(variable any, l layout) []member {
	all := fieldsOf(variable)
	members := make([]member, len(all))
	for i, f := range all {
		members[i] = member{f, l.between + `"` + f.key + `": `}
	}
	return members
}

func (w *writer) elements(list reflect.Value) {
	variable := reflect.New(list.Type().Elem())
	pointer := variable.Interface()
	members := labelled(pointer, inlineObject)
	at := slices.IndexFunc(members, func(m member) bool { return m.key == "at" })
	element := variable.Elem()
	all := list.Interface()
	w.list(list.Len(), elementList, func(i int) {
		switch p := pointer.(type) { // the longest lists, without reflection
		case *Object:
			*p = all.([]Object)[i]
			members[at].omittable = len(p.At) == 0 && w.made[p.ID]
		case *Task:
			*p = all.([]Task)[i]
		default:
			element.Set(list.Index(i))
		}
		w.object(members, inlineObject)
	})
}

func (w *writer) object(members []member, l layout) {
	w.text(l.open)
	unwanted := len(l.between) // before the first
	for i := range members {
		if m := &members[i]; !m.omittable || !m.isEmpty() {
			w.text(m.label[unwanted:])
			w.value(m.pointer)
			unwanted = 0
		}
	}
	w.text(l.close)
}

func (w *writer) list(count int, l layout, write func(int)) {
	w.text(l.open)
	for i := range count {
		if i > 0 {
			w.text(l.between)
		}
		write(i)
	}
	w.text(l.close)
}

// settings writes the keys and values in pairs, then the settings by key.
func (w *writer) settings(pairs []string, settings param.Settings) {
	for _, key := range settings.Keys() {
		pairs = append(pairs, key, settings[key])
	}
	w.list(len(pairs)/2, inlineObject, func(i int) {
		w.key(pairs[2*i])
		text := pairs[2*i+1]
		v := jsontext.Value(text)
		if strings.ContainsRune("0tf", rune(v.Kind())) && v.IsValid() && text == strings.TrimSpace(text) {
			w.text(text)
		} else {
			w.quote(text)
		}
	})
}

func (w *writer) key(key string) {
	w.quote(key)
	w.text(": ")
}

func (w *writer) quote(text string) { w.out = appendQuoted(w.out, text) }

func (w *writer) text(text string) { w.out = append(w.out, text...) }

func appendQuoted(out []byte, text string) []byte {
	out, plain := scan.AppendQuoted(out, text)
	if !plain {
		out, _ = jsontext.AppendQuote(out, text) // its one error is invalid UTF-8, which it replaces
	}
	return out
}

func appendNames(out []byte, names []string) []byte {
	out = append(out, '[')
	for i, name := range names {
		if i > 0 {
			out = append(out, ',', ' ')
		}
		out = appendQuoted(out, name)
	}
	return append(out, ']')
}
