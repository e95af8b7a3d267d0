package ops

import (
	"runtime"
	"slices"
	"strings"

	"localitylab/algo"
	"localitylab/algo/formats"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/wasm/protocol"
)

func init() {
	handle(protocol.Import, importFiles)
	handle(protocol.ImportHelp, func(*Call, protocol.None) (protocol.ImportGuide, error) {
		return protocol.ImportGuide{Formats: formats.List(), Specs: formats.Specs(), Templates: formats.Templates()}, nil
	})
}

func importFiles(c *Call, q protocol.ImportRequest) (answer protocol.Imported, err error) {
	o := algo.LoadOptions{Settings: q.Settings, Progress: c.Progress}
	if q.Base != nil {
		if o.Base, err = c.Scenario(q.Base); err != nil {
			return answer, err
		}
	}
	files := make([]algo.File, len(q.Files))
	var size int64
	for i, file := range q.Files {
		size += file.Blob.Size
		files[i] = algo.File{Name: file.Name, Reader: file.Blob.Reader(), Size: file.Blob.Size}
	}
	reserve(size)
	s, imported, err := algo.Load(files, o)
	if err != nil {
		return answer, err
	}
	// An importer's own lists are sound, and checking a million of them again would take seconds.
	if q.Base != nil || slices.ContainsFunc(imported.Files, func(f report.ImportedFile) bool { return f.Format == formats.Own }) {
		if err := algo.Check(s, algo.WithProgress(c.Progress)); err != nil {
			return answer, err
		}
	}
	s.Sources, answer.Report = nil, imported
	values, err := param.Resolve(formats.Specs(), q.Settings)
	if err != nil {
		return answer, err
	}
	s.Description = withWarnings(s.Description, imported, values.Bool("anonymise"))
	answer.Document, err = c.Document(s)
	return answer, err
}

// withWarnings adds an import's first warnings to a description, since the scenario outlasts the report.
func withWarnings(description string, imported *report.Import, anonymous bool) string {
	const most = 3
	warnings := imported.Warnings()
	told := warnings[:min(len(warnings), most)]
	if anonymous {
		told = nil // they may quote names
	}
	sentences := make([]string, len(told))
	for i, warning := range told {
		sentences[i] = "Warning on import: " + warning
	}
	if len(told) < len(warnings) {
		sentences = append(sentences, "The import gave "+units.Plural(len(warnings), "warning")+".")
	}
	for _, sentence := range sentences {
		if !strings.Contains(description, sentence) {
			description = strings.TrimSpace(description + "\n" + sentence)
		}
	}
	return description
}

// reserve grows the heap at one go for files of a size. Go would grow a WebAssembly memory a few
// megabytes at a time, and the browser collects its own garbage at every step.
func reserve(size int64) {
	const least, most = 16 << 20, 400 << 20
	if size > least {
		runtime.KeepAlive(make([]byte, 2*min(size, most)))
		runtime.GC()
	}
}
