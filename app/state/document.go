package state

import (
	"time"

	"localitylab/algo/param"
	"localitylab/algo/scenario"
	"localitylab/wasm/protocol"
)

// Document is the open document. Pass it to any operation that is about it.
func (s *State) Document() *protocol.Document {
	return s.history.present
}

// Scenario is the open scenario, without the lists of its Bulk. Never change it: use Edit.
func (s *State) Scenario() *scenario.Scenario {
	return s.history.present.Scenario
}

// Revision grows with every change of the document.
func (s *State) Revision() int {
	return s.revision
}

// Edit changes a deep copy of the scenario and makes that the open one, as one step to undo.
// The label, such as "Add rack", names the step. If change fails, nothing happens.
func (s *State) Edit(label string, change func(*scenario.Scenario) error) error {
	return s.edit(step{label: label}, change)
}

// Adjust is Edit for typing and dragging: changes with one label that follow each other closely are one step.
func (s *State) Adjust(label string, change func(*scenario.Scenario) error) error {
	return s.edit(step{label: label, adjusted: time.Now()}, change)
}

// Replace is Edit for a document that a worker made. A script that it brings waits for a click.
func (s *State) Replace(label string, d *protocol.Document) {
	held := s.history.held
	if script := d.Scenario.Script; script != s.Scenario().Script {
		held = script != ""
	}
	s.take(step{label: label}, d, held)
}

// Choose picks the scheduler and its options.
func (s *State) Choose(scheduler string, options param.Settings) {
	change := step{label: "Choose a scheduler"}
	if scheduler == s.Scenario().Scheduler {
		change = step{label: "Change the scheduler's options", adjusted: time.Now()}
	}
	s.apply(change, s.Document().WithScheduler(scheduler, options))
}

// Rename gives the scenario another name, as it is typed.
func (s *State) Rename(name string) {
	s.apply(step{label: "Rename", adjusted: time.Now()}, s.Document().WithName(name))
}

// UndoLabel and RedoLabel name the steps that Undo and Redo would take; "" means that there is none.
func (s *State) UndoLabel() string { return lastLabel(s.history.past) }

// RedoLabel is described with UndoLabel.
func (s *State) RedoLabel() string { return lastLabel(s.history.future) }

// Undo takes back the last step.
func (s *State) Undo() {
	if s.history.undo() {
		s.changed(0)
	}
}

// Redo takes the step that was last taken back.
func (s *State) Redo() {
	if s.history.redo() {
		s.changed(0)
	}
}

func (s *State) edit(taken step, change func(*scenario.Scenario) error) error {
	next, err := s.Document().Copy()
	if err != nil {
		return err
	}
	if err := change(next); err != nil {
		return err
	}
	s.apply(taken, s.Document().With(next))
	return nil
}

func (s *State) apply(taken step, d *protocol.Document) {
	s.take(taken, d, s.history.held)
}

func (s *State) take(taken step, d *protocol.Document, held bool) {
	if d.Equal(s.Document()) {
		return
	}
	s.history.push(taken, d)
	s.history.held, s.peeking = held, false
	s.changed(0)
}

func (s *State) changed(also Topic) {
	s.revision++
	if s.Document().RunKey() != s.runKey {
		s.rerun()
		also |= Ran
	}
	s.changes.Send(Edited | also)
}
