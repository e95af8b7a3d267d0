package protocol

import (
	"github.com/go-json-experiment/json/jsontext"

	"localitylab/algo/param"
)

// Command is a call of a function of locality.js. Its operation is "module." and the function's name, and
// its answer is the Bytes that the command line prints with --json.
type Command struct {
	Sources []Source       `json:"sources"`
	Seed    string         `json:"seed"` // "" keeps the scenario's
	Import  param.Settings `json:"import"`
	// Options is an object with the rest of what the caller gave.
	Options jsontext.Value `json:"options,omitzero"`
}

// Source is a file's content, in one of two forms.
type Source struct {
	Name string `json:"name"`
	Text Bytes  `json:"text,omitzero"`
	Blob *Blob  `json:"blob,omitzero"`
}

// Shown is a run that an embed's parent asked for.
type Shown struct {
	Document *Document `json:"document"` // with the scheduler and the options that were run
	Result   Bytes     `json:"result"`
}

// Show is the module's run, for an embed, which also has to show it.
var Show = Op[Command, Shown]{Name: "show"}
