package library

import (
	"errors"
	"slices"
	"testing"

	"localitylab/algo/scenario"
	"localitylab/app/store"
	"localitylab/wasm/protocol"
)

// Outside a browser the store is in memory.

func named(name string) *protocol.Document {
	return protocol.NewDocument(&scenario.Scenario{Version: 1, Name: name})
}

func mustSave(t *testing.T, d *draft, document *protocol.Document) (forked bool) {
	t.Helper()
	forked, err := d.save(document)
	if err != nil {
		t.Fatal(err)
	}
	return forked
}

func TestAForkAndAnEntryDeletedElsewhereKeepTheirLists(t *testing.T) {
	long := named("Long")
	long.Bulk = &protocol.Bulk{ID: "lists", Blob: protocol.NewBlob([]byte("many")), Counts: protocol.Counts{Tasks: 7}}
	first := &draft{}
	mustSave(t, first, long)
	second := *first

	if mustSave(t, first, long.WithName("First")) || !mustSave(t, &second, long.WithName("Second")) || second.id == first.id {
		t.Fatal("only the tab that saved last should fork")
	}
	if err := store.Delete(keysOf(first.id)...); err != nil {
		t.Fatal(err)
	}
	mustSave(t, first, long.WithName("First again"))

	for id, name := range map[string]string{first.id: "First again", second.id: "Second"} {
		found, err := load(id)
		if err != nil || !found.document.Equal(long.WithName(name)) || found.document.Bulk.Blob.Size != 4 || found.document.Bulk.Tasks != 7 {
			t.Errorf("%s did not come back whole: %v", name, err)
		}
	}
}

func TestAddingNeverReplaces(t *testing.T) {
	d := &draft{}
	mustSave(t, d, named("Old"))
	backup, err := recordsOf(d.id)
	backup = append(backup, store.Record{Key: "study/a", Text: "old"})
	mustSave(t, d, named("New"))
	err = errors.Join(err, store.Put(store.Record{Key: "study/a", Text: "new"}))

	once, err2 := add(backup)
	twice, err3 := add(backup)
	list, err4 := entries()
	study, err5 := store.Get("study/a")
	if err := errors.Join(err, err2, err3, err4, err5); err != nil || once != 1 || twice != 0 || study.Text != "new" {
		t.Fatalf("added %d, then %d; the study is %s: %v", once, twice, study.Text, err)
	}
	for _, name := range []string{"Old", "New"} {
		found, err := load(list[slices.IndexFunc(list, func(e entry) bool { return e.Name == name })].id)
		if err != nil || found.document.Scenario.Name != name {
			t.Errorf("%s: %v", name, err)
		}
	}
}
