package state

import (
	"slices"
	"time"

	"localitylab/wasm/protocol"
)

const (
	// maxSteps bounds the memory that undo holds.
	maxSteps = 500
	// pause is the rest after which typing or dragging starts a new step.
	pause = 1500 * time.Millisecond
)

// step is a change, and the document on its far side from the present.
type step struct {
	label    string
	adjusted time.Time // when it last grew; zero if it cannot
	document *protocol.Document
	held     bool // the document's script waits for a click
}

type history struct {
	past, future []step // the nearest last
	present      *protocol.Document
	held         bool // the present script came from outside, and nobody has asked to run it
}

func (h *history) push(taken step, next *protocol.Document) {
	if last := len(h.past) - 1; last >= 0 && len(h.future) == 0 && h.past[last].continuedBy(taken) {
		h.past[last].adjusted = taken.adjusted
	} else {
		taken.document, taken.held = h.present, h.held
		h.past = append(h.past, taken)
	}
	if len(h.past) > maxSteps {
		h.past = slices.Delete(h.past, 0, 1)
	}
	h.present, h.future = next, nil
}

func (s step) continuedBy(next step) bool {
	return s.label == next.label && !s.adjusted.IsZero() && !next.adjusted.IsZero() &&
		next.adjusted.Sub(s.adjusted) < pause
}

func (h *history) undo() bool { return h.move(&h.past, &h.future) }

func (h *history) redo() bool { return h.move(&h.future, &h.past) }

func (h *history) move(from, to *[]step) bool {
	if len(*from) == 0 {
		return false
	}
	taken := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, step{label: taken.label, document: h.present, held: h.held})
	if taken.document.Scenario.Script != h.present.Scenario.Script {
		h.held = taken.held // leave to run one script is none for another
	}
	h.present = taken.document
	return true
}

func lastLabel(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}
