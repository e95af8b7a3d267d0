package model

import (
	"fmt"

	"localitylab/algo/fault"
)

// names finds the elements of one list by their ids.
type names struct {
	noun  string
	index map[string]int32
	id    func(int) string
}

// newNames indexes the count elements of the list under key, and refuses an id that is used twice.
func newNames(key, noun string, count int, id func(int) string) (names, error) {
	n := names{noun: noun, index: make(map[string]int32, count), id: id}
	for i := range count {
		n.index[id(i)] = int32(i)
		if len(n.index) <= i {
			first := 0
			for id(first) != id(i) {
				first++
			}
			return n, &fault.Error{
				Path:    fmt.Sprintf("%s[%d].id", key, i),
				Problem: fmt.Sprintf("%s is a duplicate: %s[%d] has the same id", fault.Quote(id(i)), key, first),
				Mend:    "give each " + noun + " its own",
			}
		}
	}
	return n, nil
}

// unknown returns the error for a name that is not in the list.
func (n names) unknown(path, name string) error {
	known := make([]string, len(n.index))
	for i := range known {
		known[i] = n.id(i)
	}
	mend := fault.DidYouMean(name, known)
	if mend == "" {
		mend = "add it, or correct the name"
	}
	return &fault.Error{Path: path, Problem: "unknown " + n.noun + " " + fault.Quote(name), Mend: mend}
}
