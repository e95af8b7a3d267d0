// Package policy holds the data policies, one to a file. A scheduler decides where tasks run; a policy decides which
// copies there are. It sees events and the present state of a Store, and makes or drops copies there.
package policy

import (
	"math/rand/v2"

	"localitylab/algo/internal/random"
	"localitylab/algo/model"
	"localitylab/algo/scenario"
	"localitylab/algo/trace"
)

// Policy makes and drops copies of its own accord.
type Policy interface {
	// Observe takes note of an event. It is called in the middle of a change, so it may only call Pin and SetAlarm.
	Observe(Event)
	// Act is called after each instant's completions, after its failures, alarms and arrivals, and after decisions.
	Act()
}

// Keeper decides whether a host keeps an object that it is about to read. If so, attempts there share the fetch.
type Keeper interface {
	Keeps(o model.ObjectID, from, host model.NodeID) bool
}

// Ranker orders evictions: the lowest rank goes first, then the least recently used. A new copy has rank 0.
type Ranker interface {
	// Used returns the rank of a copy that one more attempt has used.
	Used(rank int32) int32
}

// Set is the policies of one run. Each field may be nil.
type Set struct {
	Policies []Policy
	Keeper   Keeper
	Ranker   Ranker
	budget   *budget
	// Each policy that draws has its own stream, so that what it draws does not tell which others there are.
	repairs, writes, replicates *rand.Rand
}

// Reseed changes all that the policies have yet to draw.
func (s Set) Reseed(seed uint64) {
	for i, stream := range [...]*rand.Rand{s.repairs, s.writes, s.replicates} {
		if stream != nil {
			*stream = *random.Stream(seed+uint64(i), "policy")
		}
	}
}

// MostStored returns the most bytes that extra copies have taken at one time.
func (s Set) MostStored() float64 {
	if s.budget == nil {
		return 0
	}
	return s.budget.most
}

// For makes the policies that a model asks for.
func For(m *model.Model, s Store) (set Set) {
	if m.Cache != model.NoCache {
		c := cache{m.Cache}
		set.Keeper, set.Ranker = c, c
	}
	if len(m.Failures) > 0 && m.RepairAfter != never {
		r := newRepair(m, s)
		set.Policies, set.repairs = append(set.Policies, r), r.rng
	}
	if m.Policies.Write != "" {
		w := newWriteBack(m, s)
		set.Policies, set.writes = append(set.Policies, w), w.rng
	}
	switch {
	case m.Policies.Replicate == scenario.ByPopularity:
		p := newPopularity(m, s)
		set.Policies, set.budget = append(set.Policies, p), p.budget
		set.replicates = p.rng
	case m.Policies.Replicate == scenario.ByReads && set.Keeper == nil: // a cache keeps every read already
		r := newReads(m, s)
		set.Policies, set.Keeper, set.budget = append(set.Policies, r), r, r.budget
		set.replicates = r.rng
	}
	return set
}

// Store is the engine, as a policy sees it. Its slices must not be changed.
type Store interface {
	Now() float64
	Up(model.NodeID) bool
	// Holders returns the nodes, up or down, with a whole copy of an object.
	Holders(model.ObjectID) []model.NodeID
	// Held returns what a node holds or once held. Only a run with failures keeps that.
	Held(model.NodeID) []model.ObjectID
	// Pieces returns those of an erasure-coded block, the starting ones first, and whether enough are up to read it.
	Pieces(model.ObjectID) (pieces []trace.Piece, enough bool)
	// HasRoom reports whether a host's own storage could take so many bytes, by evicting if it must.
	HasRoom(host model.NodeID, bytes float64) bool
	// Accepts reports whether a copy's target is up, has room, and neither has nor expects the object.
	// An extra copy or a write also needs a path to it; a repair waits for one.
	Accepts(Copy) bool

	// Send starts a copy that Accepts allows, and Rebuild the gathering that makes a piece. Each ends in a Sent event.
	Send(Copy)
	Rebuild(p trace.Piece, from model.NodeID)
	// Pin makes a replica of a copy, so that it is never evicted or dropped.
	Pin(model.ObjectID, model.NodeID)
	// Drop deletes a copy if a scheduler could, and reports whether it did.
	Drop(model.ObjectID, model.NodeID) bool

	// SetAlarm has a function called at a time, after that instant's failures.
	SetAlarm(at float64, ring func())
	// Step counts a unit of work, so that a long run can pause.
	Step()
}

// Copy is a transfer that a policy asks for. What a Repair or a Write brings is a replica; the rest may be evicted.
type Copy struct {
	Purpose  trace.Purpose
	Object   model.ObjectID // None for a final output, which nothing reads and which takes no storage
	From, To model.NodeID
	Writer   model.TaskID // of a Write
	Size     float64      // of a final output
}

// Event is a change. Only the fields that its Kind names are set.
type Event struct {
	Kind   Kind
	Task   model.TaskID
	Object model.ObjectID
	Node   model.NodeID
	Copy   Copy
	Done   bool
}

// Kind says what changed.
type Kind uint8

// The kinds of event.
const (
	Failed   Kind = iota // Node: a failure of it and all below it began
	WentDown             // Node: one event for each that was up
	CameUp               // Node
	Started              // Task, Node: an attempt began
	Stopped              // Task, Node: an attempt ended, in any way
	Made                 // Task, Object, Node: an output was stored
	Finished             // Task, Node: it was done for the first time
	Sent                 // Copy, Done: a transfer that was to leave a copy ended
	Evicted              // Object, Node
	Dropped              // Object, Node
)
