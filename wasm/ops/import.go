package ops

import (
	"slices"

	"localitylab/algo"
	"localitylab/algo/formats"
	"localitylab/algo/report"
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
	for i, file := range q.Files {
		files[i] = algo.File{Name: file.Name, Reader: file.Blob.Reader(), Size: file.Blob.Size}
	}
	s, imported, err := algo.Load(files, o)
	if err != nil {
		return answer, err
	}
	// An importer's own lists are sound, and checking a million of them again would take seconds.
	if q.Base != nil || slices.ContainsFunc(imported.Files, func(f report.ImportedFile) bool { return f.Format == formats.Own }) {
		if err := algo.Check(s); err != nil {
			return answer, err
		}
	}
	s.Sources, answer.Report = nil, imported
	answer.Document, err = c.Document(s)
	return answer, err
}
