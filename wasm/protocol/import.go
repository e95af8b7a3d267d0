package protocol

import (
	"localitylab/algo/param"
	"localitylab/algo/report"
)

// Import reads files of any known format into one document.
var Import = Op[ImportRequest, Imported]{Name: "import"}

// ImportHelp describes what Import takes.
var ImportHelp = Op[None, ImportGuide]{Name: "importHelp"}

// ImportRequest is files to read, and perhaps a document whose topology or workload they replace.
type ImportRequest struct {
	Files    []File         `json:"files"`
	Base     *Document      `json:"base"`
	Settings param.Settings `json:"settings"`
}

// Imported is the result of an import.
type Imported struct {
	Document *Document      `json:"document"`
	Report   *report.Import `json:"report"`
}

// ImportGuide lists the formats, the settings and the templates for tables.
type ImportGuide struct {
	Formats   []report.Format   `json:"formats"`
	Specs     []param.Spec      `json:"specs"`
	Templates []report.Template `json:"templates"`
}
