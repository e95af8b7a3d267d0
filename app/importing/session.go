package importing

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/app/client"
	"localitylab/app/route"
	"localitylab/wasm/protocol"
)

// session is what the page knows of an import beyond the record in its scenario. A reload ends it.
type session struct {
	protocol.Imported
	files      []protocol.File // that began it
	rereadable []protocol.File // that can be read again for another stage, window or scale
	// before is a document that the files could be combined with.
	before *protocol.Document
	// joined are the files that were last dropped, if they joined an earlier import.
	joined []protocol.File
	// named makes the scenario with its real names, while they are replaced.
	named *protocol.ImportRequest
	// edited is set if Document may hold work of the user's.
	edited    bool
	dismissed bool
}

// receive takes files from wherever they came. Those dropped on a report join its import. Others do so if they
// are tables, dumps or listings that it lacks.
func (h *Host) receive(_ app.Context, files []protocol.File) {
	open := h.Workspace.Scenario().Document()
	inView := !h.Workspace.Looking() && (route.View() == route.Workbench || route.View() == route.Compare)
	switch {
	case h.dialog == reportDialog && h.last != nil:
		h.addFiles(files, h.settings())
	case h.combine:
		h.start(protocol.ImportRequest{Files: files, Base: undescribed(open)})
	case inView && open.Scenario.Import != nil:
		h.start(protocol.ImportRequest{Files: files, Earlier: open})
	default:
		h.start(protocol.ImportRequest{Files: files})
	}
}

// undescribed is a scenario to combine files with. Its description would not be true of the result.
func undescribed(d *protocol.Document) *protocol.Document {
	s := *d.Scenario
	s.Description = ""
	return d.With(&s)
}

// start makes a new import. Until it has succeeded, the open document stays as it is.
func (h *Host) start(request protocol.ImportRequest) {
	h.ask(request, func(imported protocol.Imported) {
		own := h.Workspace.Scenario()
		next := &session{Imported: imported, files: request.Files, edited: request.Base != nil}
		switch open := own.Document(); {
		case !imported.Report.Continued:
			if request.Base == nil && open.Scenario.Joint == nil && imported.Document.Scenario.Joint == nil {
				next.before = undescribed(open)
			}
			h.setOpened(h.Workspace.Open(imported.Document))
		case open.Equal(request.Earlier):
			next.joined = request.Files
			next.edited = h.last == nil || h.isEdited()
			h.setOpened(own)
			h.snapshot()
			own.Replace("Add files", imported.Document)
		default: // it was edited while the files were read
			h.receive(h.ctx, request.Files)
			return
		}
		next.rereadable = rereadableAmong(request.Files, imported.Report)
		h.last = next
		h.snapshot()
		h.pasted = ""
		h.close(h.ctx)
	})
}

// openAlone opens files as a scenario of their own. If they have joined the open import, they leave it.
func (h *Host) openAlone(files []protocol.File) {
	if h.alone == nil && h.last != nil && h.opened.Document().Equal(h.last.Document) {
		h.opened.Undo()
	}
	h.start(protocol.ImportRequest{Files: files})
}

func (h *Host) isEdited() bool {
	return h.last.edited || !h.opened.Document().Equal(h.last.Document)
}

// update changes the open scenario in a way that keeps the user's edits.
func (h *Host) update(label string, request protocol.ImportRequest) {
	request.Base = h.opened.Document()
	h.ask(request, func(imported protocol.Imported) {
		if h.last == nil {
			return
		}
		if !h.opened.Document().Equal(request.Base) {
			h.update(label, request)
			return
		}
		h.snapshot()
		h.last.edited = h.isEdited()
		h.opened.Replace(label, imported.Document)
		h.last.take(imported, request.Files)
		h.snapshot()
	})
}

// remake changes the open scenario in a way that may drop edits. If there are any, the result is a copy.
func (h *Host) remake(request protocol.ImportRequest, named *protocol.ImportRequest) {
	h.ask(request, func(imported protocol.Imported) {
		if h.last == nil {
			return
		}
		if h.isEdited() {
			h.setOpened(h.Workspace.Open(imported.Document))
		} else {
			h.snapshot()
			h.opened.Replace("Import again", imported.Document)
		}
		h.last.named = named
		h.last.edited = false
		h.last.take(imported, request.Files)
		h.snapshot()
	})
}

// take makes a result the session's. A workflow that was not read again keeps its list of stages.
func (s *session) take(imported protocol.Imported, files []protocol.File) {
	stages := s.Report.Stages
	s.Imported = imported
	s.joined = nil
	if rereadable := rereadableAmong(files, s.Report); len(rereadable) > 0 {
		s.rereadable = rereadable
	}
	if len(files) > 0 {
		s.before = nil
	}
	if len(s.Report.Stages) == 0 && s.hasFormat(workflowFormats...) {
		s.Report.Stages = stages
	}
}

func rereadableAmong(files []protocol.File, r *report.Import) []protocol.File {
	return slices.DeleteFunc(slices.Clone(files), func(file protocol.File) bool {
		return !slices.ContainsFunc(r.Files, func(f report.ImportedFile) bool {
			return f.Name == file.Name && (f.Format == report.SWIM || slices.Contains(workflowFormats, f.Format))
		})
	})
}

// showReport opens the report. After an edit or a reload it is worked out again, to hold only what is still true.
func (h *Host) showReport(app.Context) {
	h.show(h.dialog) // which fetches the settings' descriptions
	if h.last != nil && (h.opened.Document().Equal(h.last.Document) || h.opened.Scenario().Import == nil) {
		h.dialog = reportDialog
		return
	}
	own := h.Workspace.Scenario()
	open := own.Document()
	client.Ask(h.ctx, &h.job, protocol.ImportReport, open, func(r *report.Import, err error) {
		h.err = err
		if err != nil || own != h.Workspace.Scenario() {
			return
		}
		if h.last == nil {
			h.last = &session{Imported: protocol.Imported{Report: r}, dismissed: true}
		}
		h.setOpened(own)
		h.last.edited = true
		h.dialog = reportDialog
		h.last.take(protocol.Imported{Document: open, Report: r}, nil)
	})
}

func (h *Host) ask(request protocol.ImportRequest, done func(protocol.Imported)) {
	h.err = nil
	h.alone = nil
	h.refused = nil
	h.pending = nil
	client.Ask(h.ctx, &h.job, protocol.Import, request, func(imported protocol.Imported, err error) {
		h.err = err
		switch {
		case err == nil:
			done(imported)
		case needsPart(err) && h.dialog != reportDialog:
			h.refused = &request
			h.fetchGuide()
		case request.Earlier != nil:
			h.alone = request.Files
		}
	})
}
