package scenario

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestShortDecimalsAreWhatStrconvReads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`(0|[1-9][0-9]{0,8})(\.[0-9]{1,9})?`).Draw(t, "text")
		want, _ := strconv.ParseFloat(text, 64)
		if got, ok := shortDecimal([]byte(text)); ok != (len(text) <= 15) || ok && got != want {
			t.Fatalf("%s is read as %v, %v", text, got, ok)
		}
	})
}

// There are more spellings than the reader remembers, and each comes twice.
func TestRepeatedSizesAndTimesKeepTheirValues(t *testing.T) {
	text := `{"data": [`
	for i := range 200 {
		text += `{"id": "d", "at": [], "size": "` + strconv.Itoa(i/2%40) + `KiB"},`
	}
	s, err := Parse([]byte(text + `{"size": 7, "at": [], "id": "e"}], "tasks": [
		{"id": "a", "work": 0}, {"id": "b", "work": 1.5}, {"id": "c", "work": 1.5}, {"id": "d", "work": 0}]}`))
	if err == nil {
		s, err = Parse(Encode(s))
	}
	if err != nil {
		t.Fatal(err)
	}
	for i, o := range s.Data[:200] {
		if int(o.Size) != i/2%40*1024 {
			t.Errorf("object %d has %d bytes", i, o.Size)
		}
	}
	for i, want := range []float64{0, 1.5, 1.5, 0} {
		if got := float64(s.Tasks[i].Work); got != want {
			t.Errorf("task %d has %v s of work, not %v", i, got, want)
		}
	}
}
