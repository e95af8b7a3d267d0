package library

import (
	"cmp"
	"errors"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/scenario"
	"localitylab/algo/units"
	"localitylab/app/browser"
	"localitylab/app/route"
	"localitylab/app/store"
	"localitylab/public/examples"
	"localitylab/wasm/protocol"
)

// deletion is what it takes to undo a delete.
type deletion struct {
	name    string
	records []store.Record
}

// perform runs an action on the store in its turn, then lists the library again and shows what was said.
func (d *Dialog) perform(action func() (said string, err error)) {
	d.busy++
	l := d.Library
	ctx := d.ctx // the button that was pressed may be gone by the end
	ctx.Async(func() {
		l.turn.Lock()
		said, err := action()
		list, listErr := entries()
		l.turn.Unlock()
		ctx.Dispatch(func(app.Context) {
			d.busy--
			d.entries, d.said, d.fault = list, said, errors.Join(err, listErr)
			l.flush(slices.Clone(l.unsaved)) // there may be room now
		})
	})
}

// with is perform for an action on one entry's document.
func (d *Dialog) with(e entry, action func(*draft) error) {
	d.perform(func() (string, error) {
		found, err := load(e.id)
		if found == nil {
			return "", cmp.Or(err, errors.New("another tab has deleted that scenario"))
		}
		return "", action(found)
	})
}

func (d *Dialog) open(e entry) {
	d.with(e, func(found *draft) error {
		browser.Post(func() {
			if l := d.Library; l.current.id != found.id || l.current.stamp != found.stamp {
				l.resumed = found
				l.state.Peek(found.document)
			}
			d.ctx.Dispatch(d.OnClose)
		})
		return nil
	})
}

func (d *Dialog) openExample(ctx app.Context, name string) {
	d.Library.state.Peek(protocol.NewDocument(examples.Must(name)))
	route.Set("example", name)
	d.OnClose(ctx)
}

func (d *Dialog) openEmpty(ctx app.Context) {
	d.Library.state.Peek(protocol.NewDocument(&scenario.Scenario{Version: scenario.Version, Seed: 1}))
	route.Show(route.Workbench)
	d.OnClose(ctx)
}

func (d *Dialog) rename(e entry, name string) {
	d.renaming = ""
	if l := d.Library; e.id == l.current.id {
		l.state.Rename(name)
		return
	}
	d.with(e, func(found *draft) error {
		_, err := found.save(found.document.WithName(name))
		return err
	})
}

func (d *Dialog) duplicate(e entry) {
	d.with(e, func(found *draft) error {
		_, err := new(draft).save(found.document.WithName(title(e.Name) + " (copy)"))
		return err
	})
}

func (d *Dialog) export(e entry) {
	d.with(e, func(found *draft) error { return Export(found.document) })
}

func (d *Dialog) delete(e entry) {
	d.perform(func() (string, error) {
		records, err := recordsOf(e.id)
		if err == nil {
			err = store.Delete(keysOf(e.id)...)
		}
		if err == nil {
			browser.Post(func() { d.Library.deleted = append(d.Library.deleted, deletion{title(e.Name), records}) })
		}
		return "", err
	})
}

func (d *Dialog) undoDelete(app.Context) {
	l := d.Library
	last := l.deleted[len(l.deleted)-1]
	l.deleted = l.deleted[:len(l.deleted)-1]
	d.perform(func() (string, error) {
		_, err := add(last.records)
		if err != nil {
			browser.Post(func() { l.deleted = append(l.deleted, last) })
		}
		return "", err
	})
}

func (d *Dialog) backUp(app.Context) {
	d.perform(func() (string, error) { return "", backUp() })
}

func (d *Dialog) restore(_ app.Context, files []protocol.File) {
	d.perform(func() (string, error) {
		added, err := restore(files[0])
		if err != nil {
			return "", err
		}
		return "Restored " + units.Plural(added, "scenario") + " that the library did not have.", nil
	})
}
