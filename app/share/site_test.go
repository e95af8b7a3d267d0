package share

import (
	"testing"

	"localitylab/app/store"
	"localitylab/internal/fixture"
)

func TestAStoredAddressIsRead(t *testing.T) {
	for _, text := range fixture.Records(t, "../e2e/testdata/records-4.json", publishedKey) {
		_ = store.Put(store.Record{Key: publishedKey, Text: text})
	}
	if got := storedAddress(); got != "https://example.org/lab/" {
		t.Errorf("the address is %q", got)
	}
}

func TestOnlyAnAddressThatOthersCanOpenIsPublished(t *testing.T) {
	for typed, want := range map[string]string{
		" https://example.org/lab/#view=learn ": "https://example.org/lab/",
		"example.org/my lab":                    "https://example.org/my%20lab",
		"http://lab:8080/":                      "http://lab:8080/",
		"http://127.0.0.1:8080/":                "",
		"LOCALHOST:8080":                        "",
		"http://[::1]/":                         "",
		"file:///home/lab.html":                 "",
		"javascript://example.org/":             "",
		"":                                      "",
	} {
		got, err := Published(typed)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and %v, want %q", typed, got, err, want)
		}
	}
}
