package experiments

import (
	"slices"
	"testing"
)

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string][]string{
		"1,2,4":          {"1", "2", "4"},
		" 1 GB, 2 GB, ":  {"1 GB", "2 GB"},
		"1,000, 2,000":   {"1,000", "2,000"},
		"1,000;2,000; 3": {"1,000", "2,000", "3"},
		"":               nil,
	} {
		if got := splitValues(text); !slices.Equal(got, want) {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
