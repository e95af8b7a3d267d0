package report

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// JSON writes an answer, for the command line and the browser module alike, so that both give the same bytes:
// no white space, maps in key order, and [] for a nil list.
func JSON(answer any) ([]byte, error) {
	return json.Marshal(answer, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}
