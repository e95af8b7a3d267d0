package protocol

import "localitylab/algo/report"

// ScriptHelp returns what the editor offers beside the text.
var ScriptHelp = Op[None, ScriptManual]{Name: "script.help"}

// ScriptManual holds the templates and the reference.
type ScriptManual struct {
	Templates []report.ScriptTemplate `json:"templates"`
	Reference []report.ScriptSection  `json:"reference"`
}

// CheckScript fails with the first fault that shows without running a script.
var CheckScript = Op[string, None]{Name: "script.check"}

// ReadScript reads a file as a script's source.
var ReadScript = Op[File, string]{Name: "script.read"}

// ScriptOutput runs a document's script for what it prints, which a run that fails cannot return.
var ScriptOutput = Op[*Document, []string]{Name: "script.output"}
