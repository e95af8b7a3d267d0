package script

import (
	"strings"

	"go.starlark.net/starlark"
)

// methodCost is the steps that a method of x takes, beside going through its arguments once.
type methodCost func(x value, args starlark.Tuple) int

// costOfMethod knows the methods of strings, lists, dicts and sets whose time can grow. For others it is nil.
func costOfMethod(name string) methodCost {
	switch name {
	case "extend", "update", "startswith", "endswith":
		return func(value, starlark.Tuple) int { return 0 }
	case "pop":
		return popCost
	case "replace":
		return replaceCost
	case "join":
		return func(x value, args starlark.Tuple) int { return weight(x) * (1 + weight(first(args))) }
	case "format":
		return formatCost
	case "split", "rsplit", "splitlines", // which make a value of each piece
		"capitalize", "lower", "title", "upper", "isalnum", "isalpha", "isdigit", "islower", "isspace", "istitle", "isupper",
		"lstrip", "rstrip", "strip":
		return func(x value, _ starlark.Tuple) int { return max(starlark.Len(x), 0) }
	case "count", "find", "rfind", "index", "rindex", "partition", "rpartition", "removeprefix", "removesuffix",
		"insert", "remove", "items", "keys", "values",
		"difference", "intersection", "issubset", "issuperset", "symmetric_difference", "union":
		return func(x value, _ starlark.Tuple) int { return weight(x) }
	}
	return nil
}

func first(args starlark.Tuple) value {
	if len(args) == 0 {
		return starlark.None
	}
	return args[0]
}

func popCost(x value, args starlark.Tuple) int {
	if len(args) == 0 || !repeatable(x) {
		return 0
	}
	return weight(x) / 4
}

func replaceCost(x value, args starlark.Tuple) int {
	text, _ := starlark.AsString(x)
	old, ok := starlark.AsString(first(args))
	if !ok || len(args) < 2 {
		return 0
	}
	return weight(x) + strings.Count(text, old)*weight(args[1])
}

// formatCost allows for one argument filling every field.
func formatCost(x value, args starlark.Tuple) int {
	text, _ := starlark.AsString(x)
	heaviest := 0
	for _, arg := range args {
		heaviest = max(heaviest, min(weight(arg), largestValue))
	}
	return weight(x) + strings.Count(text, "{")*heaviest
}

// receiver returns what stands for x before the name of a costly method.
func (m *meter) receiver(x value) value {
	switch x.(type) {
	case starlark.String, *starlark.List, *starlark.Dict, *starlark.Set:
		return &meteredReceiver{x.(starlark.HasAttrs), m}
	}
	return x
}

// meteredReceiver hands out methods that pay before they run, wherever they are called from.
type meteredReceiver struct {
	starlark.HasAttrs
	meter *meter
}

func (r *meteredReceiver) Attr(name string) (value, error) {
	found, err := r.HasAttrs.Attr(name)
	method, ok := found.(*starlark.Builtin)
	if !ok {
		return found, err
	}
	return r.meter.metered(method, func(args starlark.Tuple, kwargs []starlark.Tuple) error {
		if err := r.meter.afford(costOfMethod(name)(r.HasAttrs, args)); err != nil {
			return err
		}
		return r.meter.affordDeeply(args, kwargs)
	}), nil
}

// metered makes a function pay for its arguments before it goes through them.
func (m *meter) metered(f *starlark.Builtin, pay func(args starlark.Tuple, kwargs []starlark.Tuple) error) *starlark.Builtin {
	return starlark.NewBuiltin(f.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (value, error) {
		m.charge(callSteps)
		if err := pay(args, kwargs); err != nil {
			return nil, err
		}
		return f.CallInternal(thread, args, kwargs)
	})
}

// affordItems pays for a function that goes through the items of its arguments.
func (m *meter) affordItems(args starlark.Tuple, _ []starlark.Tuple) error {
	for _, arg := range args {
		if err := m.afford(2 * weight(arg)); err != nil {
			return err
		}
	}
	return nil
}

// affordDeeply pays for a function that goes through all that its arguments hold.
func (m *meter) affordDeeply(args starlark.Tuple, kwargs []starlark.Tuple) error {
	for _, pair := range kwargs {
		if err := m.affordAll(pair[1]); err != nil {
			return err
		}
	}
	return m.affordAll(args)
}
