// Package formats reads the files that people already have and combines them into one scenario.
//
// Each importer turns one file into a part: some of a topology, a workload, or both. A file's
// content tells its format, since pasted text has no name. To add an importer, write its file and
// add a line to the list below.
package formats

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"localitylab/algo/param"
	"localitylab/algo/progress"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

// File is something to read, plain or gzipped.
type File struct {
	Name   string
	Reader io.Reader
	Size   int64 // for progress; 0 when it is not known
}

// Options steer an import. Specs describes the settings.
type Options struct {
	Settings param.Settings
	// Base is a scenario to combine the files with, as if it were the first of them. It is not changed.
	Base *scenario.Scenario
	// Seed, if set, replaces the scenario's, before anything is drawn from it.
	Seed     *uint64
	Progress progress.Hook
}

// Own names the format of scenarios in a report.
const Own = "scenario"

const (
	megabyte = 1_000_000
	gigabyte = 1_000_000_000
)

type importer struct {
	report.Format
	limit      int64 // bytes of text
	recognises func(head *head) bool
	read       func(src *source, p *part) error
}

// importers lists the formats. The first that recognises a file reads it.
func importers() []importer {
	return []importer{
		wfFormat(),
		rumenTrace(),
		rumenTopology(),
		simGrid(),
		fsck(),
		printTopology(),
		table(),
		rackMapping(),
		ownFormat(),
	}
}

// List describes the formats that Read knows.
func List() []report.Format {
	var list []report.Format
	for _, imp := range importers() {
		list = append(list, imp.Format)
	}
	return list
}

// Read combines files into one scenario, and reports what it read, assumed and left out.
// A lone scenario comes back as it is. A fault in a file or a setting is a *scenario.Error.
func Read(files []File, o Options) (*scenario.Scenario, *report.Import, error) {
	settings, err := parseSettings(o.Settings)
	if err != nil {
		return nil, nil, err
	}
	if len(files) == 0 && o.Base == nil {
		return nil, nil, refuse(0, "", "there is no file to read")
	}
	var parts []*part
	if o.Base != nil {
		parts = append(parts, &part{notes: notes{file: o.Base.Name}, format: ownFormat().Format, scenario: cloneLists(o.Base)})
	}
	for _, file := range files {
		p := &part{notes: notes{file: file.Name}, settings: settings}
		if err := readFile(file, p, o.Progress); err != nil {
			return nil, nil, inFile(file.Name, err)
		}
		parts = append(parts, p)
	}
	var general notes
	s, err := combine(parts, settings, o, &general)
	if err != nil {
		return nil, nil, err
	}
	if settings.anonymise {
		anonymise(s, &general)
		s.Sources = nil
	}
	return s, newReport(parts, &general), nil
}

func readFile(file File, p *part, hook progress.Hook) error {
	src, err := open(file, hook)
	if err != nil {
		return err
	}
	text, err := src.head()
	if err != nil {
		return err
	}
	head := newHead(text)
	for _, imp := range importers() {
		if !imp.recognises(head) {
			continue
		}
		p.format, src.limit = imp.Format, imp.limit
		err := imp.read(src, p)
		if src.failure != nil {
			return src.failure
		}
		return err
	}
	return unknownFormat(src, text)
}

func unknownFormat(src *source, head []byte) error {
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		return refuse(0, "unpack it, or save the sheet as CSV", "this is a zip archive or a workbook")
	}
	if src.packed {
		// Of a file that unpacks without end, that is the more useful thing to hear.
		src.limit = gigabyte
		if _, _ = io.CopyN(io.Discard, wholeText{src}, 2*ratioFloor); src.failure != nil {
			return src.failure
		}
	}
	if start := bytes.Index(head, []byte("\n{")); start >= 0 {
		return refuse(1, "remove it", "text stands before the JSON that starts on line %d", bytes.Count(head[:start], []byte("\n"))+2)
	}
	var titles []string
	for _, format := range List() {
		titles = append(titles, format.Title)
	}
	return refuse(1, "a table needs a header with a column called rack, slots, size, work or degree",
		"the text is in no known format (%s)", strings.Join(titles, "; "))
}

func inFile(name string, err error) error {
	if located, ok := errors.AsType[*scenario.Error](err); ok && located.File == "" {
		located.File = name
	}
	return err
}

func newReport(parts []*part, general *notes) *report.Import {
	r := &report.Import{Notes: []report.ImportNote{}, Stages: []report.Stage{}}
	for _, p := range parts {
		r.Files = append(r.Files, report.ImportedFile{Name: p.file, Format: p.format.Name, Title: p.format.Title})
		r.Notes = append(r.Notes, p.list...)
		if len(r.Stages) == 0 {
			r.Stages = append(r.Stages, p.stages...)
		}
	}
	r.Notes = append(r.Notes, general.list...)
	return r
}
