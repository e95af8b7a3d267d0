package autosave

import (
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"localitylab/app/store"
	"localitylab/internal/fixture"
	"localitylab/wasm/protocol"
)

// saved is what a browser held.
type saved struct {
	Journal string                       `json:"journal"`
	Records map[string]map[string]string `json:"records"`
}

func readSaved(t *testing.T, pattern string) (all []saved) {
	for _, text := range fixture.Files(t, "../e2e/testdata/"+pattern) {
		var s saved
		if err := json.Unmarshal([]byte(text), &s); err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

func TestEveryKindOfRecordIsInAFixture(t *testing.T) {
	const neverWritten = "study/drafts/" // a study's drafts go straight into its plan
	for _, kind := range kinds {
		for _, prefix := range append(kind.keys(""), kind.Log) {
			if prefix != neverWritten && len(fixture.Records(t, "../e2e/testdata/*.json", prefix)) == 0 {
				t.Errorf("no fixture has a record under %s; add a new one that does, and a test that reads it", prefix)
			}
		}
	}
}

func TestEverySettingIsInAFixture(t *testing.T) {
	source := strings.Join(append(fixture.Files(t, "../*/*.go"), fixture.Files(t, "../*/*/*.go")...), "")
	keys := regexp.MustCompile(`"(setting/\w[^"]*)"`).FindAllStringSubmatch(source, -1)
	if len(keys) == 0 {
		t.Fatal("the source names no setting")
	}
	stored := strings.Join(fixture.Files(t, "../e2e/testdata/*.json"), "")
	for _, key := range keys {
		if !strings.Contains(stored, key[0]+":") {
			t.Errorf("no fixture has %s; add a new one that does, and a test that reads it", key[1])
		}
	}
}

func TestEveryKeyOfAJournalIsInAFixture(t *testing.T) {
	var journals []string
	for _, s := range readSaved(t, "*.json") {
		if s.Journal != "" {
			journals = append(journals, s.Journal)
		}
	}
	fixture.CheckKeys[journalEntry](t, journals)
}

func TestAStoredJournalKeepsTheListsThatWereSavedBeforeIt(t *testing.T) {
	emptyStore(t)
	s := readSaved(t, "records-3.json")[0]
	for key, fields := range s.Records {
		record := store.Record{Key: key, Text: fields["text"]}
		if fields["blob"] != "" {
			record.Blob = new(protocol.NewBlob([]byte(fields["blob"])))
		}
		must[int](t)(0, store.Put(record))
	}
	must[int](t)(0, Replay(s.Journal))
	got := must[*File](t)(Open(Scenarios, "00000000000000a2")).Stored()
	if !strings.Contains(got.Parts[0].Text, `"Renamed"`) || got.Parts[1].Blob == nil {
		t.Errorf("got %+v", got)
	}
}
