package library

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"localitylab/algo/scenario"
	"localitylab/app/store"
	"localitylab/wasm/protocol"
)

// A saved scenario is up to three records with one id. Listing reads only the first, and typing does not
// write the third again.
const (
	entryKey    = "entry/"    // a heading
	scenarioKey = "scenario/" // a scenario file, without the lists of its Bulk
	bulkKey     = "bulk/"     // the Blob of its Bulk
)

const headingVersion = 1

// heading is the text of an entry's first record.
type heading struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Saved   int64  `json:"saved"` // milliseconds since 1970
	// Stamp differs with every save, which is how a tab notices that another one has saved.
	Stamp  string          `json:"stamp"`
	Forked bool            `json:"forked,omitzero"` // made because another tab had changed the original
	BulkID string          `json:"bulk,omitzero"`
	Counts protocol.Counts `json:"counts,omitzero"`
}

// entry is a line of the library.
type entry struct {
	id string
	heading
	fault error // why it cannot be read
}

func newID() string {
	return fmt.Sprintf("%016x", rand.Uint64())
}

func keysOf(id string) []string {
	return []string{entryKey + id, scenarioKey + id, bulkKey + id}
}

func readEntry(id, text string) entry {
	e := entry{id: id}
	switch err := json.Unmarshal([]byte(text), &e.heading); {
	case e.Version > headingVersion:
		e.fault = errors.New("it was saved by a later release; reload the page to update")
	case err != nil || e.Version < 1:
		e.fault = errors.New("its record is damaged")
	}
	return e
}

// entries lists the library, the last saved first.
func entries() ([]entry, error) {
	records, err := store.List(entryKey)
	list := make([]entry, len(records))
	for i, record := range records {
		list[i] = readEntry(strings.TrimPrefix(record.Key, entryKey), record.Text)
	}
	slices.SortStableFunc(list, func(a, b entry) int { return cmp.Compare(b.Saved, a.Saved) })
	return list, err
}

// recordsOf reads an entry's records, in the order of keysOf. One that is absent has no Key.
func recordsOf(id string) ([]store.Record, error) {
	var records []store.Record
	for _, key := range keysOf(id) {
		record, err := store.Get(key)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// draft is a document, and where it is or will be saved.
type draft struct {
	id       string // "" until it is first saved
	stamp    string // of the save that this tab last made or read
	document *protocol.Document
}

// load reads an entry. It returns nil if there is none.
func load(id string) (*draft, error) {
	records, err := recordsOf(id)
	if err != nil || records[0].Key == "" {
		return nil, err
	}
	e := readEntry(id, records[0].Text)
	s, err := protocol.DecodeScenario([]byte(records[1].Text))
	if err == nil && e.BulkID != "" && records[2].Blob == nil {
		err = errors.New("its lists are missing")
	}
	if err = cmp.Or(e.fault, err); err != nil {
		problem := fmt.Sprintf("%s cannot be opened: %v", title(e.Name), err)
		return nil, &scenario.Error{Problem: problem, Mend: "it stays in the library, and a backup holds what is left of it"}
	}
	d := protocol.NewDocument(s)
	if e.BulkID != "" {
		d.Bulk = &protocol.Bulk{ID: e.BulkID, Blob: *records[2].Blob, Counts: e.Counts}
	}
	return &draft{id: id, stamp: e.Stamp, document: d}, nil
}

// save writes a document as the draft's entry or, if another tab has saved that since, as a new one.
func (d *draft) save(document *protocol.Document) (forked bool, err error) {
	id := cmp.Or(d.id, newID())
	next := heading{Version: headingVersion, Name: document.Scenario.Name, Saved: time.Now().UnixMilli(), Stamp: newID()}
	if document.Bulk != nil {
		next.BulkID, next.Counts = document.Bulk.ID, document.Bulk.Counts
	}
	content := string(scenario.Encode(document.Scenario))

	err = store.Update(entryKey+id, func(text string) store.Change {
		present := readEntry(id, text)
		if forked = text != "" && present.Stamp != d.stamp; forked {
			id, present = newID(), entry{}
		}
		next.Forked = forked || present.Forked && present.Name == next.Name
		head, _ := json.Marshal(next, protocol.Format) // text and integers cannot fail
		change := store.Change{Put: []store.Record{{Key: entryKey + id, Text: string(head)}, {Key: scenarioKey + id, Text: content}}}
		if document.Bulk == nil {
			change.Delete = []string{bulkKey + id}
		} else if present.BulkID != next.BulkID {
			change.Put = append(change.Put, store.Record{Key: bulkKey + id, Blob: &document.Bulk.Blob})
		}
		return change
	})
	if err != nil {
		return false, err
	}
	d.id, d.stamp = id, next.Stamp
	return forked, nil
}

func title(name string) string {
	return cmp.Or(strings.TrimSpace(name), "Untitled")
}
