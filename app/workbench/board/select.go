package board

import (
	"slices"

	"localitylab/algo/layout"
	"localitylab/app/state"
)

// selectionOf returns what a click on a thing selects.
func selectionOf(r layout.Ref) state.Selection {
	named := func(kind state.Kind, name string) state.Selection {
		if name == "" {
			return state.Selection{}
		}
		return state.Selection{Kind: kind, IDs: []string{name}}
	}
	switch r.Thing {
	case layout.Node, layout.Setting:
		return named(state.Node, r.Name)
	case layout.Replica, layout.Object:
		return named(state.Object, r.Name)
	case layout.Placement, layout.Task:
		return named(state.Task, r.Name)
	case layout.Reading:
		return named(state.Task, r.On)
	case layout.Running:
		return state.Selection{Kind: state.Attempt, Index: r.Index}
	case layout.Transfer:
		return state.Selection{Kind: state.Transfer, Index: r.Index}
	default:
		return state.Selection{}
	}
}

// isSelected returns a test that is quick however much is selected.
func (b *Board) isSelected() func(layout.Ref) bool {
	selection := b.Desk.State.Selection()
	names := make(map[string]bool, len(selection.IDs))
	for _, name := range selection.IDs {
		names[name] = true
	}
	return func(r layout.Ref) bool {
		switch {
		case r.Thing == layout.Running && selection.Kind == state.Task:
			return names[r.Name]
		case r.Thing == layout.Running, r.Thing == layout.Transfer:
			return selection.Kind == selectionOf(r).Kind && selection.Index == r.Index && !b.Foreign
		case r.Thing == layout.Setting, r.Thing == layout.Reading, r.Thing == layout.Replica:
			return false
		}
		return names[r.Name] && selection.Kind == selectionOf(r).Kind
	}
}

// choose selects a thing or, with more, adds it to the selection or takes it out.
func (b *Board) choose(r layout.Ref, more bool) {
	if b.Foreign && (r.Thing == layout.Running || r.Thing == layout.Transfer) {
		return
	}
	next, old := selectionOf(r), b.Desk.State.Selection()
	if more && next.Kind == old.Kind && len(next.IDs) == 1 {
		if i := slices.Index(old.IDs, next.IDs[0]); i >= 0 {
			next.IDs = slices.Delete(slices.Clone(old.IDs), i, i+1)
		} else {
			next.IDs = slices.Concat(old.IDs, next.IDs)
		}
	}
	b.Desk.State.Select(next)
}

// sweep selects those of some things that are of the first one's kind.
func (b *Board) sweep(refs []layout.Ref) {
	var all state.Selection
	for _, r := range refs {
		if one := selectionOf(r); all.Kind == state.Nothing || one.Kind == all.Kind {
			all.Kind, all.IDs = one.Kind, append(all.IDs, one.IDs...)
		}
	}
	b.Desk.State.Select(all)
}

// lastSelected returns where the thing that was selected last is.
func (b *Board) lastSelected() (layout.Stop, bool) {
	if s := b.Desk.State.Selection(); len(s.IDs) > 0 && b.world != nil {
		for _, stop := range b.world.Stops() {
			if stop.Name == s.IDs[len(s.IDs)-1] && selectionOf(stop.Ref).Kind == s.Kind {
				return stop, true
			}
		}
	}
	return layout.Stop{}, false
}

// Carried returns what is being dragged, as a selection.
func (b *Board) Carried() state.Selection {
	what := b.gesture.what
	if b.gesture.kind != carrying {
		return state.Selection{}
	}
	if what.Thing == layout.Running {
		what.Thing = layout.Task
	}
	return selectionOf(what)
}
