package scenario

import (
	"reflect"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/units"
)

// field is one key of one of the document's types, bound to a variable of that type. It comes from the type's tags, so
// the reader, the writer and the suggestions cannot disagree. Beside `json`, a field may have a `scenario` tag:
//
//	defaulted  always written, yet a file may leave it out
//	nonzero    zero stands for an absent key, so a file may not write it
//
// The elements of a list all pass through one variable, since reflecting on each would take longer than its text.
type field struct {
	key       string
	value     reflect.Value
	pointer   any // to the value
	omittable bool
	required  bool
	nonzero   bool
}

type fields []field

// fieldsOf takes a pointer to a struct.
func fieldsOf(variable any) fields {
	v := reflect.ValueOf(variable).Elem()
	all := make(fields, 0, v.NumField())
	for i := range v.NumField() {
		tag := v.Type().Field(i).Tag
		key, _, omittable := strings.Cut(tag.Get("json"), ",")
		if key == "-" {
			continue
		}
		all = append(all, field{
			key:       key,
			value:     v.Field(i),
			pointer:   v.Field(i).Addr().Interface(),
			omittable: omittable,
			required:  !omittable && tag.Get("scenario") != "defaulted",
			nonzero:   tag.Get("scenario") == "nonzero",
		})
	}
	return all
}

func (all fields) keys() []string {
	keys := make([]string, len(all))
	for i := range all {
		keys[i] = all[i].key
	}
	return keys
}

// find returns the index of a key, in any letter case, or -1.
func (all fields) find(key []byte) int {
	for i := range all {
		if all[i].key == string(key) {
			return i
		}
	}
	return fault.Match(string(key), all.keys())
}

func (f *field) isEmpty() bool {
	switch p := f.pointer.(type) { // the commonest, without reflection
	case *string:
		return *p == ""
	case *[]string:
		return len(*p) == 0
	case *int:
		return *p == 0
	case *units.Bytes:
		return *p == 0
	}
	if kind := f.value.Kind(); kind == reflect.Slice || kind == reflect.Map {
		return f.value.Len() == 0
	}
	return f.value.IsZero()
}
