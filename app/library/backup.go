package library

import (
	"context"
	"slices"
	"strings"
	"time"

	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/app/store"
	"localitylab/wasm/protocol"
)

// Export hands the user a document as a scenario file. It blocks.
func Export(d *protocol.Document) error {
	file, err := client.Call(context.Background(), client.Main(), protocol.Export, d, nil)
	if err == nil {
		browser.Download(title(d.Scenario.Name)+".json", "application/json", file)
	}
	return err
}

func backUp() error {
	stored, err := store.List("")
	if err != nil {
		return err
	}
	records := make([]protocol.Record, len(stored))
	for i, record := range stored {
		records[i] = protocol.Record{Key: record.Key, Text: protocol.Bytes(record.Text), Blob: record.Blob}
	}
	file, err := client.Call(context.Background(), client.Main(), protocol.Backup, records, nil)
	if err == nil {
		browser.Download("locality-lab-"+time.Now().Format(time.DateOnly)+".zip", "application/zip", file)
	}
	return err
}

// restore adds a backup to the store, and returns how many scenarios were new.
func restore(file protocol.File) (int, error) {
	records, err := client.Call(context.Background(), client.Main(), protocol.Restore, file, nil)
	if err != nil {
		return 0, err
	}
	incoming := make([]store.Record, len(records))
	for i, record := range records {
		incoming[i] = store.Record{Key: record.Key, Text: string(record.Text), Blob: record.Blob}
	}
	return add(incoming)
}

// add puts records in the store without replacing any, and returns how many scenarios were new.
func add(incoming []store.Record) (int, error) {
	present, err := store.List("")
	if err != nil {
		return 0, err
	}
	fresh, scenarios := additions(present, incoming)
	return scenarios, store.Put(fresh...)
}

// additions are the incoming records that are not present. A scenario whose id holds another version of
// it comes in under a new id.
func additions(present, incoming []store.Record) (fresh []store.Record, scenarios int) {
	keys, headings := map[string]bool{}, map[string]bool{}
	for _, record := range present {
		keys[record.Key] = true
		if strings.HasPrefix(record.Key, entryKey) {
			headings[record.Text] = true
		}
	}
	ids := map[string]string{} // from the incoming id to the one here
	for _, record := range incoming {
		if id, isEntry := strings.CutPrefix(record.Key, entryKey); isEntry && !headings[record.Text] {
			ids[id] = id
			if keys[record.Key] {
				ids[id] = newID()
			}
		}
	}
	for _, record := range incoming {
		_, id, _ := strings.Cut(record.Key, "/")
		part := slices.Index(keysOf(id), record.Key)
		switch {
		case part >= 0 && ids[id] != "":
			record.Key = keysOf(ids[id])[part]
			fresh = append(fresh, record)
		case part < 0 && record.Key != "" && !keys[record.Key]:
			fresh = append(fresh, record)
		}
	}
	return fresh, len(ids)
}
