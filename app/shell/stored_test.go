package shell

import (
	"testing"

	"localitylab/app/store"
	"localitylab/internal/fixture"
)

func TestAStoredThemeIsRead(t *testing.T) {
	for _, text := range fixture.Records(t, "../e2e/testdata/records-3.json", themeKey) {
		_ = store.Put(store.Record{Key: themeKey, Text: text})
	}
	if got := savedTheme(); got != "dark" {
		t.Errorf("the theme is %q", got)
	}
}
