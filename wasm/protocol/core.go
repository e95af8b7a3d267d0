package protocol

import (
	"localitylab/algo/fault"
	"localitylab/algo/report"
)

// IsScript reports whether a name is any spelling of the scheduler that runs a scenario's own script.
func IsScript(scheduler string) bool {
	return fault.Match(scheduler, []string{report.ScriptScheduler}) == 0
}

// Run runs a document under its own scheduler and options. The worker keeps the trace for later questions.
var Run = Op[*Document, *report.Run]{Name: "run"}

// Schedulers lists the schedulers, with their options.
var Schedulers = Op[None, []report.Scheduler]{Name: "schedulers"}

// Open reads a scenario file. Its values are checked when it is run.
var Open = Op[File, *Document]{Name: "open"}

// Export writes a document as a scenario file.
var Export = Op[*Document, Blob]{Name: "export"}
