package algo

import (
	"localitylab/algo/formats"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

type (
	// File is a name and a reader, plain or gzipped.
	File = formats.File
	// LoadOptions steer the import of files that are not scenarios.
	LoadOptions = formats.Options
)

// Load reads scenarios and anything importable, and combines them into one scenario. The report says what
// was read, assumed and left out. A fault in a file is a *scenario.Error.
func Load(files []File, o LoadOptions) (*scenario.Scenario, *report.Import, error) {
	return formats.Read(files, o)
}
