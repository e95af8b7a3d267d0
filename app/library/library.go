// Package library saves the open scenario as it is edited, and lets the user look after the saved ones.
package library

import (
	"slices"
	"sync"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/scenario"
	"localitylab/app/browser"
	"localitylab/app/state"
	"localitylab/app/store"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// lastKey holds the id of the entry that any tab last had open.
const lastKey = "setting/open"

// longLists is the number of entries past which an edit is shown first, and saved after.
const longLists = 2000

// Library ties a State to the store.
type Library struct {
	state   *state.State
	current *draft
	resumed *draft // the entry that the State is about to open

	unsaved    []*draft // those with changes that the store does not have, the oldest first
	saving     bool
	fault      error // of the last save
	denied     error
	persistent bool
	deleted    []deletion // in this visit, the last one last

	// turn is held for each use of the store, so that they happen in order. It guards drafts' ids and stamps.
	turn    sync.Mutex
	changes browser.Signal[struct{}]
	asked   sync.Once
}

// Resume reads the entry that this tab had open, or with orLast the one that any tab last had.
// It returns nil if there is none. It blocks.
func (l *Library) Resume(orLast bool) (*protocol.Document, error) {
	var id string
	if remembered := app.Window().Get("history").Get("state"); remembered.Type() == app.TypeString {
		id = remembered.String()
	} else if orLast {
		last, _ := store.Get(lastKey) // without it, the page starts with an example
		id = last.Text
	}
	found, err := load(id)
	if found == nil {
		return nil, err
	}
	l.resumed = found
	return found.document, nil
}

// Keep starts to save a State's documents.
func (l *Library) Keep(s *state.State) {
	l.state = s
	l.opened()
	s.Always(state.Opened, l.opened)
	s.Always(state.Edited, l.edited)
	go func() {
		denied := store.Denied()
		browser.Post(func() {
			l.denied = denied
			l.changes.Send(struct{}{})
		})
	}()
}

// Settled reports whether closing the page now would lose nothing.
func (l *Library) Settled() bool {
	return len(l.unsaved) == 0 && (l.denied == nil || l.state.Peeking())
}

// Watch renders the component of ctx when something was saved, or could not be.
func (l *Library) Watch(ctx app.Context, f func(app.Context)) {
	l.changes.Listen(ctx, func(struct{}) { ctx.Dispatch(f) })
}

func (l *Library) opened() {
	l.current = &draft{document: l.state.Document()}
	if l.resumed != nil && l.resumed.document == l.current.document {
		l.current = l.resumed
	}
	l.resumed = nil
	l.remember()
}

// remember notes the open entry for a reload of this tab, and for the next visit.
func (l *Library) remember() {
	var id any
	if text := l.current.id; text != "" {
		id = text
		go store.Put(store.Record{Key: lastKey, Text: text}) //nolint:errcheck // only a convenience
	}
	if history := app.Window().Get("history"); !history.Get("state").Equal(app.ValueOf(id)) {
		history.Call("replaceState", id, "")
	}
}

func (l *Library) edited() {
	if l.state.Peeking() {
		return
	}
	l.current.document = l.state.Document()
	if !slices.Contains(l.unsaved, l.current) {
		l.unsaved = append(l.unsaved, l.current)
	}
	l.flush(slices.Clone(l.unsaved))
}

// flush saves drafts one after another. There is no delay: edits that come meanwhile make one later save.
func (l *Library) flush(drafts []*draft) {
	if l.saving || len(drafts) == 0 {
		return
	}
	d := drafts[0]
	document := d.document
	l.saving = true
	s := document.Scenario
	long := document.Bulk != nil || len(s.Nodes)+len(s.Data)+len(s.Tasks) > longLists
	if long {
		browser.Glue().Set("unsaved", true) // long lists take long enough for the user to leave meanwhile
	}
	go func() {
		if long {
			browser.Yield()
		}
		l.turn.Lock()
		before := d.id
		forked, err := d.save(document)
		moved := d.id != before
		l.turn.Unlock()
		browser.Post(func() {
			l.saving = false
			rest := drafts[1:]
			if err != nil {
				l.fault = err
			} else {
				l.saved(d, document, forked, moved)
				rest = slices.Clone(l.unsaved)
			}
			l.report()
			l.flush(rest)
		})
	}()
}

func (l *Library) saved(d *draft, document *protocol.Document, forked, moved bool) {
	if d.document == document {
		l.unsaved = slices.DeleteFunc(l.unsaved, func(other *draft) bool { return other == d })
	}
	if len(l.unsaved) == 0 {
		l.fault = nil
	}
	if moved && d == l.current {
		l.remember()
	}
	if forked {
		ui.Toast("Another tab changed this scenario, so your version was saved beside it.")
	}
	l.asked.Do(func() { go l.persist() })
}

func (l *Library) persist() {
	granted, err := browser.Await(browser.Glue().Call("persist"))
	l.persistent = err == nil && granted.Truthy()
}

// report tells the views, and leaves what is not safe where the page can offer it even after a crash.
func (l *Library) report() {
	var rescue any
	unsafe := l.fault != nil || l.denied != nil
	if unsafe && l.current.document.Bulk == nil { // only a worker can write a Bulk as a scenario file
		rescue = browser.BlobToJS(protocol.NewBlob(scenario.Encode(l.current.document.Scenario)))
	}
	browser.Glue().Set("unsaved", unsafe)
	browser.Glue().Set("rescue", rescue)
	l.changes.Send(struct{}{})
}
