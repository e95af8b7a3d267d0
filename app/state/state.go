// Package state holds what the views share: the open document and its history, its run, the clock and
// the selection. The page has one State that the library saves; lessons and embeds make their own.
//
// Use a State only from the interface's goroutine: handlers, lifecycle methods and browser.Post.
package state

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/wasm/protocol"
)

// Topic is a set of kinds of change. Combine them with |.
type Topic uint8

// The kinds of change.
const (
	Opened     Topic = 1 << iota // another document took the place of the open one
	Edited                       // the document changed, also by being opened
	Ran                          // the run began, ended or was stopped
	Progressed                   // a long run came further
	Moved                        // the clock shows another moment
	Played                       // the clock started, stopped or changed its speed
	Selected                     // something else is selected
)

// State is one open document and all that is shown of it.
type State struct {
	history  history
	revision int
	peeking  bool

	run          Run
	job          client.Job
	runKey       string // of the document that run is, or will be, about
	largeAllowed bool

	clock     Clock
	selection Selection
	locked    map[Control]bool

	changes browser.Signal[Topic]
}

// New opens a document and runs it.
func New(d *protocol.Document) *State {
	s := &State{}
	s.Peek(d)
	return s
}

// Open puts another document in the place of the open one, with a history of its own. On the page's
// State, the library saves it as a new entry, so no saved work is replaced.
func (s *State) Open(d *protocol.Document) {
	s.open(d, false)
}

// Peek is Open for what can be had again, such as an example: the library saves it only once it is edited.
func (s *State) Peek(d *protocol.Document) {
	s.open(d, true)
}

// Peeking reports whether the document came by Peek and has not been edited since.
func (s *State) Peeking() bool {
	return s.peeking
}

func (s *State) open(d *protocol.Document, peeking bool) {
	s.history, s.peeking = history{present: d, held: d.Scenario.Script != ""}, peeking
	s.run, s.runKey, s.largeAllowed = Run{}, "", false
	s.clock, s.selection = Clock{Moment: End, Speed: 1}, Selection{}
	s.changed(Opened | Ran | Moved | Played | Selected)
}

// Close stops the run of a State that is no longer shown.
func (s *State) Close() {
	s.job.Cancel()
}

// Watch calls f, which may be nil, after each change among the topics, and renders the component of ctx
// and its ancestors. Call it in OnMount; it ends when the component is dismounted.
func (s *State) Watch(ctx app.Context, topics Topic, f func(app.Context)) {
	queued := false // go-app's queue is bounded, so a burst of changes makes one entry
	s.Listen(ctx, topics, func() {
		if queued {
			return
		}
		queued = true
		ctx.Dispatch(func(ctx app.Context) {
			queued = false
			if f != nil {
				f(ctx)
			}
		})
	})
}

// Listen is Watch without the rendering, and calls f at once: for a canvas that follows the clock.
func (s *State) Listen(ctx app.Context, topics Topic, f func()) {
	s.changes.Listen(ctx, among(topics, f))
}

// Always is Listen for what lasts as long as the State.
func (s *State) Always(topics Topic, f func()) {
	s.changes.Always(among(topics, f))
}

func among(topics Topic, f func()) func(Topic) {
	return func(changed Topic) {
		if changed&topics != 0 {
			f()
		}
	}
}

// Control is something that an embed may or may not let its reader do.
type Control string

// The controls. Views hide what is not allowed.
const (
	ChooseScheduler Control = "scheduler"
	EditScenario    Control = "edit"
	FailNodes       Control = "fail"
	MoveClock       Control = "clock"
)

// May reports whether a control is offered. All are, until they are locked.
func (s *State) May(c Control) bool {
	return !s.locked[c]
}

// Lock withdraws controls. Call it before the views are mounted.
func (s *State) Lock(controls ...Control) {
	s.locked = map[Control]bool{}
	for _, c := range controls {
		s.locked[c] = true
	}
}
