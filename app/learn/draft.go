package learn

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"localitylab/algo/fault"
	"localitylab/algo/report"
	"localitylab/app/autosave"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/undo"
	"localitylab/wasm/protocol"
)

// storedDraft is a draft as it is stored.
type storedDraft struct {
	Version int    `json:"version"`
	Saved   int64  `json:"saved"` // milliseconds since 1970
	Stamp   string `json:"stamp"` // differs with every save
	report.Outline
}

// draft is a lesson that is edited in the page. It is a shell.Document.
type draft struct {
	session *Session
	file    *autosave.File
	history undo.History[report.Outline]
	version string // differs with every change
}

func (s *Session) adopt(file *autosave.File, o report.Outline) *draft {
	d := &draft{session: s, file: file, history: undo.New(o), version: autosave.NewID()}
	s.drafts = append(s.drafts, d)
	file.Moved = func() {
		if s.editing == d && route.View() == route.Learn {
			route.Set(editKey, file.ID())
		}
	}
	return d
}

// edit saves an outline as a new draft, and shows that.
func (s *Session) edit(o report.Outline) {
	d := s.adopt(autosave.NewFile(autosave.Outlines, autosave.NewID()), o)
	d.save()
	place{draft: d.file.ID()}.show()
}

// openDraft gives done a draft. One that this tab has open keeps its history, unless another tab has changed it.
func (s *Session) openDraft(id string, done func(*draft, error)) {
	s.saver().Do(func() func() {
		file, err := autosave.Open(autosave.Outlines, id)
		return func() {
			if i := slices.IndexFunc(s.drafts, func(d *draft) bool { return d.file.ID() == id }); i >= 0 {
				known := s.drafts[i]
				if file == nil || !s.saver().Saved(known.file) || file.Stored().Heading == known.file.Stored().Heading {
					done(known, nil)
					return
				}
				s.forgetDraft(id)
			}
			var stored storedDraft
			if file == nil || json.Unmarshal([]byte(file.Stored().Heading), &stored) != nil {
				done(nil, cmp.Or[error](err, &fault.Error{
					Problem: "this lesson is not in this browser", Fix: "ask its author for the link that Share gives",
				}))
				return
			}
			done(s.adopt(file, stored.Outline), nil)
		}
	})
}

func (s *Session) forgetDraft(id string) {
	s.drafts = slices.DeleteFunc(s.drafts, func(d *draft) bool { return d.file.ID() == id })
}

func (d *draft) outline() report.Outline { return d.history.Present() }

func (d *draft) save() {
	d.version = autosave.NewID()
	stored := storedDraft{Version: recordVersion, Saved: time.Now().UnixMilli(), Stamp: d.version, Outline: d.outline()}
	d.session.saver().Save(d.file, record(stored))
	d.session.changed.Send(struct{}{})
}

// change takes a step. It gives f a list of blocks of its own.
func (d *draft) change(step undo.Step, f func(*report.Outline)) {
	next := d.outline()
	next.Blocks = slices.Clone(next.Blocks)
	f(&next)
	d.history.Push(step, next)
	d.save()
}

// changeBlock gives f the blocks and the index of one, and keeps what that returns.
func (d *draft) changeBlock(step undo.Step, id int, f func([]report.OutlineBlock, int) []report.OutlineBlock) {
	if i := slices.IndexFunc(d.outline().Blocks, func(b report.OutlineBlock) bool { return b.ID == id }); i >= 0 {
		d.change(step, func(o *report.Outline) { o.Blocks = f(o.Blocks, i) })
	}
}

func (d *draft) replace(step undo.Step, b report.OutlineBlock) {
	d.changeBlock(step, b.ID, func(blocks []report.OutlineBlock, i int) []report.OutlineBlock {
		blocks[i] = b
		return blocks
	})
}

func (d *draft) remove(id int) {
	d.changeBlock(undo.Once("Remove a part"), id, func(blocks []report.OutlineBlock, i int) []report.OutlineBlock {
		return slices.Delete(blocks, i, i+1)
	})
}

// move takes a block up or down by one place.
func (d *draft) move(id, by int) {
	d.changeBlock(undo.Once("Move a part"), id, func(blocks []report.OutlineBlock, i int) []report.OutlineBlock {
		to := min(max(i+by, 0), len(blocks)-1)
		blocks[i], blocks[to] = blocks[to], blocks[i]
		return blocks
	})
}

// add puts a block at the end, and returns its ID.
func (d *draft) add(b report.OutlineBlock) int {
	for _, other := range d.outline().Blocks {
		b.ID = max(b.ID, other.ID)
	}
	b.ID++
	d.change(undo.Once("Add a part"), func(o *report.Outline) { o.Blocks = append(o.Blocks, b) })
	return b.ID
}

// UndoLabel implements undo.Undoable.
func (d *draft) UndoLabel() string { return d.history.UndoLabel() }

// RedoLabel implements undo.Undoable.
func (d *draft) RedoLabel() string { return d.history.RedoLabel() }

// Undo implements undo.Undoable.
func (d *draft) Undo() {
	if d.history.Undo() {
		d.save()
	}
}

// Redo implements undo.Undoable.
func (d *draft) Redo() {
	if d.history.Redo() {
		d.save()
	}
}

// Name implements shell.Document.
func (d *draft) Name() (label, name string) { return "Lesson title", d.outline().Title }

// Rename implements shell.Document.
func (d *draft) Rename(title string) {
	d.change(undo.Typing("Rename"), func(o *report.Outline) { o.Title = title })
}

// Subject implements shell.Document.
func (d *draft) Subject() share.Subject {
	o := d.outline()
	return share.Subject{
		Noun: "lesson", Name: o.Title, Version: d.version, PackedKey: textKey, Without: []string{editKey},
		Holds: "It holds the lesson as it is now, as students see it.", Embeddable: true,
		Pack: func() (string, error) {
			return client.Call(context.Background(), client.Main(), protocol.PackOutline, o, nil)
		},
	}
}
