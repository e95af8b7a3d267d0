// Package workspace holds the scenarios that a tab has open: the user's own scenario, their placement problem, and a
// copy of a run that is being looked at. It saves them as they are edited, and keeps them in step with the address.
//
// Use it only from the interface's goroutine.
package workspace

import (
	"net/url"
	"slices"

	"localitylab/app/autosave"
	"localitylab/app/browser"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/store"
	"localitylab/wasm/protocol"
)

// mostRecent is how many documents stay in memory with their undo, for Back. Others are read again.
const mostRecent = 20

// The ids of the scenario and the problem that any tab last had open are stored under these keys.
const (
	lastScenarioKey = "setting/open"
	lastProblemKey  = "setting/problem"
)

// Document is an open scenario or placement problem.
type Document struct {
	*state.State
	// Origin says where a copy came from. It has no View for any other document.
	Origin Origin

	file     *autosave.File
	key      string
	source   source  // how to have it again while it is not in the library
	forkedAs *string // its name when it was saved as a copy because of another tab
}

// ID is the document's in the library.
func (d *Document) ID() string { return d.file.ID() }

// Key distinguishes open documents, and unlike ID never changes.
func (d *Document) Key() string { return d.key }

// InLibrary reports whether the document is saved. An example or a copy is not, until it is edited.
func (d *Document) InLibrary() bool { return d.file.InLibrary() }

func (d *Document) isProblem() bool { return d.Scenario().Joint != nil }

func (d *Document) view() string {
	if d.isProblem() {
		return route.Placement
	}
	return route.Workbench
}

// Workspace is all the open documents of a tab or an embed.
type Workspace struct {
	Saver autosave.Saver
	// Changed is sent when another document is shown, or Fault changes.
	Changed browser.Signal[struct{}]
	// Fault is why the document that was asked for is not the one shown.
	Fault error
	// Locked lists the controls that documents do not offer. Inlined is the packed scenario inside a single file.
	// Set both before the first Visit.
	Locked  []state.Control
	Inlined string

	scenario, problem *Document
	copy              *Document // nil unless the address has route.CopyKey
	shown             *Document
	view              string
	recent            []*Document // the latest last
	visits            int
}

// Ready reports whether there is a document to show, which is so once the first Visit has ended.
func (w *Workspace) Ready() bool { return w.shown != nil }

// Scenario is the user's own scenario, which the workbench and Compare show.
func (w *Workspace) Scenario() *Document { return w.scenario }

// Shown is the document that the present view is about.
func (w *Workspace) Shown() *Document { return w.shown }

// Looking reports whether Shown is a copy that has not been edited.
func (w *Workspace) Looking() bool { return w.copy != nil }

// Open shows a new document and saves it, so no saved work is replaced. Back returns to the one before.
func (w *Workspace) Open(content *protocol.Document) *Document {
	d := w.adopt(newDocument(content, source{}))
	w.save(d)
	w.show(d)
	return d
}

// Peek is Open for what can be had again, such as an empty scenario. It is saved only once it is edited.
func (w *Workspace) Peek(content *protocol.Document) *Document {
	d := w.adopt(newDocument(content, textOf(content)))
	w.show(d)
	return d
}

// OpenExample is Peek for an example, which the address then names.
func (w *Workspace) OpenExample(name string) {
	d, err := source{Link: url.Values{route.ExampleKey: {name}}.Encode()}.open(nil)
	w.fail(err)
	if err == nil {
		w.show(w.adopt(d))
	}
}

// DismissFault clears Fault.
func (w *Workspace) DismissFault() { w.fail(nil) }

func (w *Workspace) fail(err error) {
	w.Fault = err
	w.Changed.Send(struct{}{})
}

func newDocument(content *protocol.Document, from source) *Document {
	return &Document{
		State: state.Closed(content), file: autosave.NewFile(autosave.Scenarios, autosave.NewID()), source: from,
	}
}

// adopt begins to look after a document.
func (w *Workspace) adopt(d *Document) *Document {
	w.recent = slices.DeleteFunc(w.recent, func(other *Document) bool { return other.ID() == d.ID() })
	w.recent = append(w.recent, d)
	if i := slices.IndexFunc(w.recent, w.canForget); len(w.recent) > mostRecent && i >= 0 {
		w.recent = slices.Delete(w.recent, i, i+1)
	}
	if d.key != "" {
		return d
	}
	d.key = autosave.NewID()
	d.Lock(w.Locked...)
	d.Always(state.Edited|state.Drafted, func() { w.edited(d) })
	d.Always(state.Moved|state.Played|state.Selected, func() {
		if d == w.shown && w.view == route.Workbench {
			d.NotePlace(route.SelectionKey)
		}
	})
	d.file.Moved = func() {
		d.forkedAs = new(d.Scenario().Name)
		w.save(d)
		w.remember(d)
		w.describe()
	}
	return d
}

func (w *Workspace) canForget(d *Document) bool {
	return d != w.scenario && d != w.problem && d != w.copy && !w.Saver.Failed(d.file)
}

func (w *Workspace) save(d *Document) {
	d.source = source{}
	w.Saver.Save(d.file, d.content)
}

func (w *Workspace) edited(d *Document) {
	if !slices.Contains(w.recent, d) {
		return // it was deleted, and an answer about it came late
	}
	first := !d.InLibrary()
	w.save(d)
	if d == w.copy {
		w.KeepCopy()
	}
	if first {
		w.remember(d)
		w.describe()
		w.Changed.Send(struct{}{})
	}
	if d == w.scenario && w.view != route.Compare { // they point into runs that are gone
		route.Drop(route.Compare, route.SelectionKey, route.RivalSelectionKey)
	}
}

// slot is where a document of the user's own belongs.
func (w *Workspace) slot(d *Document) **Document {
	if d.isProblem() {
		return &w.problem
	}
	return &w.scenario
}

// show makes a document the user's own, and goes to a view that shows it.
func (w *Workspace) show(d *Document) {
	view := d.view()
	if view == route.Workbench && route.View() == route.Compare {
		view = route.Compare
	}
	route.Push()
	w.Fault = nil
	w.replace(d)
	route.Switch(view)
}

// replace is show within the present view and entry of the history.
func (w *Workspace) replace(d *Document) {
	*w.slot(d) = d
	w.remember(d)
	w.forgetPlaces(d)
	w.follow()
}

// forgetPlaces drops what the address says about the document that d replaces.
func (w *Workspace) forgetPlaces(d *Document) {
	if d.isProblem() {
		route.Drop(route.Placement, route.StepKey)
		return
	}
	for _, view := range []string{route.Workbench, route.Compare} {
		route.Drop(view, route.MomentKey, route.SelectionKey, route.RivalSelectionKey, route.PairKey, route.RivalsKey)
	}
	route.Drop(route.Workbench, route.AdviceKey) // the search takes many runs
	if s := d.Document(); s.Bulk == nil && !s.Scenario.HasTopology() && !s.Scenario.HasWorkload() {
		route.Drop(route.Workbench, route.TabKey) // drawing comes first
	}
}

// remember notes a saved document for the next visit.
func (w *Workspace) remember(d *Document) {
	if !d.InLibrary() || d != *w.slot(d) {
		return
	}
	record := store.Record{Key: lastScenarioKey, Text: d.ID()}
	if d.isProblem() {
		record.Key = lastProblemKey
	}
	w.Saver.Do(func() func() {
		_ = store.Put(record) // only a convenience
		return func() {}
	})
}

// Unsaved lists the documents whose last save failed.
func (w *Workspace) Unsaved() []*Document {
	return slices.DeleteFunc(slices.Clone(w.recent), func(d *Document) bool { return !w.Saver.Failed(d.file) })
}
