package scenario

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"localitylab/algo/param"
	"localitylab/algo/units"
)

// Encode writes a scenario as readable JSON, one element a line, with units where a value is round.
// Parse reads back exactly the same values.
func Encode(s *Scenario) []byte {
	stamped := *s
	stamped.Version = cmp.Or(s.Version, Version)
	w := &writer{}
	w.object(reflect.ValueOf(&stamped).Elem(), shapeOf(reflect.TypeFor[Scenario]()), layout{"{\n  ", ",\n  ", "\n}\n"})
	return w.out
}

// MarshalJSON is Encode.
func (s Scenario) MarshalJSON() ([]byte, error) { return Encode(&s), nil }

// MarshalJSON writes a recipe flat.
func (r Recipe) MarshalJSON() ([]byte, error) {
	w := &writer{}
	w.value(reflect.ValueOf(&r))
	return w.out, nil
}

type writer struct{ out []byte }

// layout is the punctuation and white space of an object or a list.
type layout struct{ open, between, close string }

var (
	inlineObject = layout{"{", ", ", "}"}
	inlineList   = layout{"[", ", ", "]"}
	elementList  = layout{"[\n    ", ",\n    ", "\n  ]"}
)

func (w *writer) value(v reflect.Value) {
	if v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	switch p := v.Addr().Interface().(type) {
	case *Recipe:
		w.settings([]string{generatorKey, p.Generator}, p.Settings)
	case *param.Settings:
		w.settings(nil, *p)
	case json.Marshaler: // a size or a rate
		text, _ := p.MarshalJSON()
		w.out = append(w.out, text...)
	default:
		w.plain(v)
	}
}

func (w *writer) plain(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		w.quote(v.String())
	case v.CanInt():
		w.out = strconv.AppendInt(w.out, v.Int(), 10)
	case v.CanUint():
		w.out = strconv.AppendUint(w.out, v.Uint(), 10)
	case v.CanFloat() && math.Abs(v.Float()) <= math.MaxFloat64:
		w.text(units.Exact(v.Float()))
	case v.CanFloat(): // still JSON, for Parse to refuse at its line
		w.quote(units.Exact(v.Float()))
	case kind == reflect.Struct:
		w.object(v, shapeOf(v.Type()), inlineObject)
	case v.Type().Elem().Kind() == reflect.Struct:
		s := shapeOf(v.Type().Elem())
		w.list(v.Len(), elementList, func(i int) { w.object(v.Index(i), s, inlineObject) })
	default:
		w.list(v.Len(), inlineList, func(i int) { w.plain(v.Index(i)) })
	}
}

func (w *writer) object(v reflect.Value, s shape, l layout) {
	before := l.open
	for i, f := range s.fields {
		member := v.Field(f.index)
		isList := member.Kind() == reflect.Slice || member.Kind() == reflect.Map
		if f.omittable && (member.IsZero() || isList && member.Len() == 0) {
			continue
		}
		w.text(before)
		w.key(s.keys[i])
		w.value(member)
		before = l.between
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

func (w *writer) quote(text string) {
	w.out, _ = jsontext.AppendQuote(w.out, text) // its one error is invalid UTF-8, which it replaces
}

func (w *writer) text(text string) { w.out = append(w.out, text...) }
