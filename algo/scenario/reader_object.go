package scenario

import (
	"errors"
	"fmt"

	"localitylab/algo/fault"
)

// object reads an object, and returns a bit for each field that it gave a value.
func (r *reader) object(into fields) (given uint64, err error) {
	if err := r.open('{', anObject); err != nil {
		return 0, err
	}
	var seen uint64
	for count, next := 0, 0; ; count++ {
		more, err := r.more(count, '}')
		if err != nil {
			return given, err
		}
		if !more {
			return given, into.checkRequired(given)
		}
		i, err := r.nextField(into, next, seen)
		if err != nil {
			return given, err
		}
		if i >= 0 {
			seen, next = seen|1<<i, max(next, i+1)
		}
		if i < 0 || r.peek() == 'n' {
			err = r.skip()
		} else {
			given |= 1 << i
			err = r.field(&into[i])
		}
		if err != nil {
			return given, err
		}
	}
}

const anObject = "an object in curly brackets"

// nextField reads a key, and returns its index, or -1 for one that is to be skipped. Keys mostly come in the order of
// the fields, so it first tries those from next on, none of which has been seen.
func (r *reader) nextField(into fields, next int, seen uint64) (int, error) {
	if r.peek() == '"' {
		for i := next; i < len(into); i++ {
			if r.takeKey(into[i].key) {
				return i, nil
			}
		}
	}
	key, err := r.key()
	if err != nil {
		return 0, err
	}
	i := into.find(key)
	switch {
	case i < 0 && string(key) == "$schema": // for editors
	case i < 0:
		err = r.atLastWord(&fault.Error{
			Problem: "unknown key " + fault.Quote(string(key)),
			Fix:     fault.DidYouMean(string(key), into.keys()),
		})
	case seen&(1<<i) != 0:
		err = r.duplicateKey(string(key))
	}
	return i, err
}

func (all fields) checkRequired(given uint64) error {
	for i := range all {
		if all[i].required && given&(1<<i) == 0 {
			return &fault.Error{Problem: fmt.Sprintf("the key %q is missing", all[i].key), Fix: "add it"}
		}
	}
	return nil
}

func (r *reader) field(f *field) error {
	err := r.value(f.pointer)
	if err == nil && f.nonzero && f.value.IsZero() {
		err = &fault.Error{Problem: "the value is zero", Fix: "use a positive value, or leave the key out"}
	}
	if err == nil || errors.Is(err, errNoLimit) {
		return nil
	}
	return fault.Under(f.key, err)
}

// members calls read with each key of an object, which must then read the key's value.
func (r *reader) members(read func(key []byte) error) error {
	if err := r.open('{', anObject); err != nil {
		return err
	}
	for i := 0; ; i++ {
		if more, err := r.more(i, '}'); !more {
			return err
		}
		key, err := r.key()
		if err == nil {
			err = read(key)
		}
		if err != nil {
			return err
		}
	}
}
