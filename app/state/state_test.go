package state

import (
	"errors"
	"testing"
	"time"

	"pgregory.net/rapid"

	"localitylab/algo/scenario"
	"localitylab/wasm/protocol"
)

// blank has nothing to run, so its State needs no worker.
func blank() *State {
	return New(protocol.NewDocument(&scenario.Scenario{Version: 1}))
}

func seed(n uint64) func(*scenario.Scenario) error {
	return func(s *scenario.Scenario) error {
		s.Seed = n
		return nil
	}
}

func TestUndoAndRedoWalkAListOfVersions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, versions, at := blank(), []uint64{0}, 0
		t.Repeat(map[string]func(*rapid.T){
			"edit": func(t *rapid.T) {
				n := rapid.Uint64Max(3).Draw(t, "seed")
				if err := s.Edit("Seed", seed(n)); err != nil {
					t.Fatal(err)
				}
				if n != versions[at] { // an edit that changes nothing is no step
					versions, at = append(versions[:at+1], n), at+1
				}
			},
			"undo": func(*rapid.T) { s.Undo(); at = max(at-1, 0) },
			"redo": func(*rapid.T) { s.Redo(); at = min(at+1, len(versions)-1) },
			"": func(t *rapid.T) {
				if s.Scenario().Seed != versions[at] || (s.UndoLabel() != "") != (at > 0) || (s.RedoLabel() != "") != (at < len(versions)-1) {
					t.Fatalf("seed %d at %d of %v", s.Scenario().Seed, at, versions)
				}
			},
		})
	})
}

func TestADragIsOneStepUntilItRests(t *testing.T) {
	var h history
	start := time.Unix(1, 0)
	for _, taken := range []step{
		{label: "Speed", adjusted: start},
		{label: "Speed", adjusted: start.Add(time.Second)},
		{label: "Speed", adjusted: start.Add(2 * time.Second)},
		{label: "Speed", adjusted: start.Add(4 * time.Second)}, // after a rest
		{label: "Slots", adjusted: start.Add(4 * time.Second)},
		{label: "Slots"},
	} {
		h.push(taken, nil)
	}
	if len(h.past) != 4 {
		t.Errorf("%d steps", len(h.past))
	}
}

func TestAFailedEditChangesNothing(t *testing.T) {
	s, told := blank(), 0
	s.Always(Edited, func() { told++ })
	err := s.Edit("Seed", func(s *scenario.Scenario) error {
		s.Seed = 9
		return errors.New("refused")
	})
	if err == nil || s.Scenario().Seed != 0 || told != 0 || !s.Peeking() {
		t.Errorf("seed %d, told %d times: %v", s.Scenario().Seed, told, err)
	}
}

func TestWhatWaitsForAClick(t *testing.T) {
	hosts := []scenario.Node{{ID: "h", Kind: scenario.Host}}
	for status, d := range map[Status]*protocol.Document{
		Idle:       protocol.NewDocument(&scenario.Scenario{Joint: &scenario.Joint{}}),
		HeldScript: protocol.NewDocument(&scenario.Scenario{Nodes: hosts, Scheduler: "Script", Script: "x"}),
		HeldLarge:  {Scenario: &scenario.Scenario{}, Bulk: &protocol.Bulk{ID: "lists", Counts: protocol.Counts{Objects: holdAbove + 1}}},
	} {
		s := blank()
		s.AllowScript() // leave for one document is none for the next
		if s.Open(d); s.Run().Status != status {
			t.Errorf("status %d, want %d", s.Run().Status, status)
		}
		s = blank()
		if s.Replace("Import", d); s.Run().Status != status {
			t.Errorf("after Replace: status %d, want %d", s.Run().Status, status)
		}
	}
}

func TestLeaveToRunAScriptIsNoneForAnother(t *testing.T) {
	scripted := func(source string) *protocol.Document {
		return protocol.NewDocument(&scenario.Scenario{Script: source})
	}
	s := blank()
	for i, turn := range []struct {
		do      func()
		allowed bool
	}{
		{func() { s.Open(scripted("linked")) }, false},
		{func() { s.Replace("Paste", scripted("pasted")) }, false},
		{func() { s.Rename("Mine") }, false},
		{s.AllowScript, true},
		{s.Undo, true},  // the name
		{s.Undo, false}, // back to the linked script
		{s.Redo, true},
		{func() { s.Replace("Paste", scripted("another")) }, false},
		{s.Undo, true},
		{s.Redo, false},
		{func() { s.Replace("Paste", scripted("")) }, true},
		{s.Undo, false},
	} {
		if turn.do(); s.ScriptAllowed() != turn.allowed {
			t.Fatalf("turn %d: the script %q is allowed: %v", i, s.Scenario().Script, s.ScriptAllowed())
		}
	}
}
