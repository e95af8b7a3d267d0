package scenario

import (
	"fmt"
	"slices"

	"localitylab/algo/fault"
	"localitylab/algo/internal/scan"
	"localitylab/algo/param"
	"localitylab/algo/progress"
	"localitylab/algo/units"
)

// reader fills the document's types from JSON tokens. It follows the types, not the text, so no input can
// make it recurse deeply. Errors gain their path on the way out. Broken JSON is left for diagnose to describe.
type reader struct {
	tokens
	scratch    []string
	references int
	unplaced   []int // the objects that have no "at"

	// Names, and lists of them, are cut from these, since a million small allocations cost more than reading.
	arena scan.Arena
	lists []string

	sizes [16]spelledSize // by the hash of the text

	pacer   progress.Pacer
	stopped error // what the hook returned
}

// maxListChunk bounds the unused end of lists, in names.
const maxListChunk = 4096

func newReader(text []byte) *reader { return &reader{tokens: tokens{text: text}} }

func (r *reader) document(s *Scenario) error {
	if err := r.part(s); err != nil {
		return err
	}
	if err := r.finish(); err != nil {
		return err
	}
	return r.checkUnplaced(s)
}

// value reads into one field of a struct.
func (r *reader) value(into any) error {
	switch p := into.(type) {
	case *string: // the commonest come first
		return r.name(p)
	case *units.Seconds:
		return r.seconds(p)
	case *units.Bytes:
		return r.size(p)
	case *[]string:
		return r.names(p)
	case *[]Node:
		return readElements(r, p, "nodes", MaxNodes)
	case *[]Object:
		return r.readObjects(p)
	case *[]Stage:
		return readElements(r, p, "stages", MaxJobs)
	case *[]Task:
		return readElements(r, p, "tasks", MaxTasks)
	case *[]Job:
		return readElements(r, p, "jobs", MaxJobs)
	case *[]Failure:
		return readElements(r, p, "failures", MaxFailures)
	case *[]int64:
		return readList(r, p, "blocks", MaxObjects, func(degree *int64) error { return r.scalar(degree) })
	case *param.Settings:
		return r.settings(p)
	case **Recipe:
		*p = &Recipe{}
		return r.recipe(*p)
	case **Repair:
		*p = &Repair{After: DefaultRepairAfter}
		return r.part(*p)
	case **Load:
		*p = &Load{Max: 1}
		return r.part(*p)
	case **Joint:
		*p = &Joint{}
		return r.part(*p)
	}
	return r.networkValue(into)
}

// networkValue is value for the lists that add to the tree.
func (r *reader) networkValue(into any) error {
	switch p := into.(type) {
	case *[]Router:
		return readElements(r, p, "routers", MaxNodes)
	case *[]Link:
		return readElements(r, p, "links", MaxLinks)
	case *[]Route:
		return readElements(r, p, "routes", MaxLinks)
	case *[]Zone:
		return readElements(r, p, "zones", MaxNodes)
	case *[][]int:
		return readRows(r, p)
	case *[][]float64:
		return readRows(r, p)
	}
	return r.importValue(into)
}

// readRows reads a list of lists of numbers.
func readRows[T any](r *reader, into *[][]T) error {
	return readList(r, into, "rows", MaxNodes, func(row *[]T) error {
		return readList(r, row, "numbers", maxLevels, func(number *T) error { return r.scalar(number) })
	})
}

// importValue is value for the fields of an import's record.
func (r *reader) importValue(into any) error {
	switch p := into.(type) {
	case **Import:
		*p = &Import{}
		return r.part(*p)
	case **ImportDetails:
		*p = &ImportDetails{}
		return r.part(*p)
	case **Recorded:
		*p = &Recorded{}
		return r.part(*p)
	case **Replay:
		*p = &Replay{}
		return r.part(*p)
	case **float64:
		*p = new(float64)
		return r.scalar(*p)
	case *[]ImportedFile:
		return readElements(r, p, "files", MaxNodes)
	case *[]FileContent:
		return readElements(r, p, "files", MaxNodes)
	case *[]ImportNote:
		return readElements(r, p, "notes", MaxObjects)
	case *[]Machine:
		return readElements(r, p, "machines", 2*MaxNodes) // a mapping may name each twice
	case *[]PlacedObject:
		return readElements(r, p, "objects", MaxObjects)
	}
	return r.scalar(into)
}

// part reads an object into the struct that into points to.
func (r *reader) part(into any) error {
	_, err := r.object(fieldsOf(into))
	return err
}

func readElements[T any](r *reader, into *[]T, things string, limit int) error {
	var element, zero T
	all := fieldsOf(&element)
	return r.list(things, limit, func() error {
		element = zero
		_, err := r.object(all)
		*extend(into, limit) = element
		return err
	})
}

func readList[T any](r *reader, into *[]T, things string, limit int, read func(*T) error) error {
	return r.list(things, limit, func() error { return read(extend(into, limit)) })
}

// extend adds an element to a list. Doubling copies less than append's growth does.
func extend[T any](list *[]T, limit int) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = append(make([]T, 0, min(2*n+1, limit)), *list...)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// list calls read for each element of a list.
func (r *reader) list(things string, limit int, read func() error) error {
	if err := r.open('[', "a list in square brackets"); err != nil {
		return err
	}
	for i := 0; ; i++ {
		if more, err := r.more(i, ']'); !more {
			return err
		}
		if i == limit {
			return AtMost("", things, i+1, limit)
		}
		r.stopped = r.pacer.Spend(1, r.at, len(r.text))
		if r.stopped != nil {
			return r.stopped
		}
		if err := read(); err != nil {
			return fault.Under(fmt.Sprintf("[%d]", i), err)
		}
	}
}

// names reads a list of names, or one name alone.
func (r *reader) names(into *[]string) error {
	r.scratch = r.scratch[:0]
	if r.peek() == '"' {
		*into = make([]string, 1)
		return r.name(&(*into)[0])
	}
	err := r.list("names", MaxReferences, func() error {
		name, err := r.word()
		r.scratch = append(r.scratch, r.arena.Keep(name))
		return err
	})
	if err != nil || len(r.scratch) == 0 {
		return err
	}
	if cap(r.lists) < len(r.scratch) {
		r.lists = make([]string, 0, max(len(r.scratch), min(r.references, maxListChunk)))
	}
	list := append(r.lists, r.scratch...) //nolint:gocritic // it fits, and the rest is kept for the next
	*into, r.lists = slices.Clip(list), list[len(list):]
	r.references += len(r.scratch)
	return AtMost("", "inputs, dependencies and copies", r.references, 3*MaxReferences)
}

func (r *reader) settings(into *param.Settings) error {
	const maxSettings, maxKeyLength = 1000, 100 // far above any real use
	return r.members(func(name []byte) error {
		if err := AtMost("", "characters in a key", len(name), maxKeyLength); err != nil {
			return err
		}
		key := string(name)
		if _, taken := (*into)[key]; taken {
			return r.duplicateKey(key)
		}
		if r.peek() == 'n' {
			return r.skip()
		}
		value, err := r.word()
		if err != nil {
			return fault.Under(key, err)
		}
		if *into == nil {
			*into = param.Settings{}
		}
		(*into)[key] = string(value)
		return AtMost("", "settings", len(*into), maxSettings)
	})
}

const generatorKey = "generator"

// recipe reads {"generator": "grid", "sites": 4}, or a generator's name alone.
func (r *reader) recipe(into *Recipe) error {
	*into = Recipe{}
	if r.peek() == '"' {
		return r.name(&into.Generator)
	}
	if err := r.settings(&into.Settings); err != nil {
		return err
	}
	keys := into.Settings.Keys()
	i := fault.Match(generatorKey, keys)
	if i < 0 {
		missing := &fault.Error{Problem: `the key "generator" is missing`, Fix: "add it"}
		if typo, ok := fault.Nearest(generatorKey, keys); ok {
			missing.Fix = "did you mean it for " + fault.Quote(typo) + "?"
		}
		return missing
	}
	into.Generator = into.Settings[keys[i]]
	delete(into.Settings, keys[i])
	if len(into.Settings) == 0 {
		into.Settings = nil
	}
	return nil
}

func (r *reader) duplicateKey(key string) error {
	return r.atLastWord(&fault.Error{Problem: "the key " + fault.Quote(key) + " is a duplicate", Fix: "keep one"})
}
