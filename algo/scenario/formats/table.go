package formats

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/internal/sheet"
	"localitylab/algo/report"
)

func table() importer {
	return importer{
		Format: report.Format{
			Name:   "table",
			Title:  "Table of hosts, links, data, tasks or degrees",
			Source: "CSV, or pasted cells",
		},
		limit: 256 * megabyte,
		recognises: func(h *head) bool {
			if h.isJSON() {
				return false
			}
			_, _, found := findHeader(bytes.TrimLeft(h.whole, "\n"))
			return found || findIncompleteHeader(h.text, true) != nil
		},
		read: readTable,
	}
}

// Templates returns a small table of each kind. The first three make one scenario together, and the
// workflow is a task graph with its data.
func Templates() []report.Template {
	return []report.Template{
		{Name: "hosts", CSV: "host,rack,site,slots,speed,bandwidth,rack bandwidth\n" +
			"h1,r1,,2,1,1Gbps,1Gbps\nh2,r1,,2,1,1Gbps,1Gbps\nh3,r2,,2,1.5,1Gbps,1Gbps\nh4,r2,,2,1.5,1Gbps,1Gbps\n"},
		{Name: "data", CSV: "data,size,at,file\n" +
			"b1,128MB,h1 h3 h4,/logs/monday\nb2,128MB,h2 h3 h4,/logs/monday\nb3,64MB,h1 h2,/logs/tuesday\n"},
		{Name: "tasks", CSV: "task,work,inputs,job,output\n" +
			"m1,10s,b1,count,8MB\nm2,10s,b2,count,8MB\nm3,15s,b2 b3,count,4MB\n"},
		{Name: "degrees", CSV: "block,degree,servers,slots\nb1,5,3,2\nb2,1,,\nb3,9,,\nb4,3,,\n"},
		{Name: "workflow", CSV: "task,work,inputs,outputs,after\n" +
			"filter,20s,raw,clean,\ncount,10s,clean,totals,\nindex,15s,clean,,\nreport,5s,totals,,index\n" +
			"\ndata,size\nraw,1GB\nclean,400MB\ntotals,1MB\n"},
		{Name: "links", CSV: "from,to,bandwidth,latency\n" +
			"north,east,1Gbps,10ms\neast,south,1Gbps,15ms\nsouth,west,400Mbps,10ms\nwest,north,1Gbps,20ms\n"},
		{Name: "bandwidths", CSV: "Mbps,north,east,south,west\n" +
			"north,,1000,200,1000\neast,1000,,1000,\nsouth,100,1000,,400\nwest,1000,,400,\n"},
	}
}

// separators may stand between cells.
const separators = ",;\t|"

// titleRows is how many lines may stand above a header.
const titleRows = 100

// findHeader returns the offset of the first line that names a table's columns, and its separator:
// the one that makes the most of them known.
func findHeader(text []byte) (offset int, separator rune, found bool) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if number > titleRows || len(line) > headSize {
			break
		}
		most := 0
		for _, candidate := range separators {
			cells, err := newCSV(line, candidate).Read()
			h := parseHeader(cells)
			if h == nil {
				h = squareHeader(cells, text[offset+len(line):], candidate)
			}
			if err == nil && h != nil && len(h.columns) > most {
				separator, most = candidate, len(h.columns)
			}
		}
		if most > 0 {
			return offset, separator, true
		}
		offset += len(line)
	}
	return 0, 0, false
}

// findIncompleteHeader returns the fault of the first line that would be a header if it had one more column.
// If all its cells must be known columns, it is surely a header, and not a line of another format.
func findIncompleteHeader(text []byte, allKnown bool) error {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if number > titleRows || len(line) > headSize {
			break
		}
		for _, separator := range separators {
			cells, _ := newCSV(line, separator).Read()
			if h := incompleteHeader(cells, allKnown); h != nil {
				return h.lacks(number)
			}
		}
	}
	return nil
}

func newCSV(text []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
	r.TrimLeadingSpace = separator != '\t'
	return r
}

// tableReader is the state of reading one file, which may hold several tables, one below another.
type tableReader struct {
	*part
	text      []byte // from the first header
	separator rune
	above     int // lines before text

	header *header
	cells  []string
	line   int
	below  []byte // the text after the row
	// lastFilled is the line of the row before, of those that are not empty.
	lastFilled int
	err        error

	decimalMark byte // once it has been looked for
	tableRows
	bare map[string]bool // columns whose numbers were found to lack a unit

	// Of the current table.
	lastName string
	sums     map[string]float64
	merged   map[string]mergedColumn
	held     []heldRow

	remarks, hashed, respelt, filledDown, rackless tally
}

// rowsPerReport is how many rows are read between calls of the progress hook, so that the calls cost little.
const rowsPerReport = 4096

// maxColumns is a spreadsheet's own limit.
const maxColumns = 16384

func readTable(src *source, p *part) error {
	text, err := src.all()
	if err != nil {
		return err
	}
	start := len(text) - len(bytes.TrimLeft(text, "\n"))
	offset, separator, found := findHeader(text[start:])
	if !found {
		return cmp.Or(findIncompleteHeader(text, false),
			inputError(1, "start the table at the top", "there is no header in the first %d lines", titleRows))
	}
	offset += start
	t := &tableReader{
		part: p, text: text[offset:], separator: separator, above: bytes.Count(text[:offset], []byte("\n")),
		tableRows: newTableRows(), bare: map[string]bool{},
	}
	if len(bytes.Trim(text[:offset], " \t\r\n,;")) > 0 {
		p.add(report.NoteLeftOut, 1, "The text above the header.")
	}
	if err := t.checkWidth(); err != nil {
		return err
	}
	p.rows = &rowNumbers{}
	if err := t.readRows(src); err != nil {
		return err
	}
	return t.finish()
}

// checkWidth refuses a line of millions of separators before it is cut into as many cells.
func (t *tableReader) checkWidth() error {
	number, separator := t.above, []byte(string(t.separator))
	for line := range bytes.Lines(t.text) {
		number++
		if len(line) > maxColumns && !bytes.Contains(line, []byte(`"`)) && bytes.Count(line, separator) > maxColumns {
			return tooMany(number, maxColumns, "column")
		}
		if len(line) > MaxPiece {
			return tooMany(number, MaxPiece, "character")
		}
	}
	return nil
}

func (t *tableReader) readRows(src *source) error {
	rows := newCSV(t.text, t.separator)
	for n := 1; t.err == nil; n++ {
		cells, err := rows.Read()
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return inputError(t.above+broken.StartLine, `put the cell in quotes, and double those inside it`,
				"a quotation mark is misplaced or not closed")
		} else if err != nil {
			break
		}
		line, _ := rows.FieldPos(0)
		t.cells, t.line, t.below = cells, t.above+line, t.text[rows.InputOffset():]
		t.readRow()
		if n%rowsPerReport == 0 {
			t.fail(src.progress.Report("Reading rows", int(rows.InputOffset()), len(t.text)))
		}
	}
	t.flushHeldRows(true)
	return t.err
}

func (t *tableReader) readRow() {
	filled, first, hasNumber := 0, "", false
	for i := range t.cells {
		cell := sheet.Unguard(strings.TrimSpace(t.cells[i]))
		t.cells[i] = cell
		if cell != "" {
			filled++
			if filled == 1 {
				first = cell
			}
			hasNumber = hasNumber || startsWithDigit(cell)
		}
	}
	if filled == 0 {
		return
	}
	isSquare := t.beginsSquare()
	t.lastFilled = t.line
	if isSquare {
		return
	}
	if !hasNumber && (filled > 1 || t.header == nil) || t.header == nil {
		if h := parseHeader(t.cells); h != nil {
			t.begin(h)
			return
		}
		if h := incompleteHeader(t.cells, true); h != nil {
			t.fail(h.lacks(t.line))
			return
		}
	}
	switch {
	case t.header == nil, t.isRemark(first, filled):
		t.remarks.at(t.line)
	case slices.ContainsFunc(t.cells[min(t.header.width, len(t.cells)):], func(cell string) bool { return cell != "" }):
		t.fail(inputError(t.line, "put quotes around a cell that holds "+fault.Quote(string(t.separator)),
			"the row has more cells than the header"))
	case isTotalsWord(first):
		t.held = append(t.held, heldRow{slices.Clone(t.cells), t.line})
	default:
		t.flushHeldRows(false)
		t.takeRow()
	}
}

func (t *tableReader) takeRow() {
	t.header.read(t)
	t.lastName = t.cell("id")
}

func (t *tableReader) begin(h *header) {
	if h.repeated != "" {
		t.fail(inputError(t.line, "rename or remove one", "two columns both give the %s", h.repeated))
	}
	if h.mistyped != "" {
		t.fail(inputError(t.line, "did you mean "+fault.Quote(h.intended)+"?", "the column %s is not known",
			fault.Quote(h.mistyped)))
	}
	if len(h.unknown) > 0 && (t.header == nil || t.header.kind != h.kind) {
		t.add(report.NoteLeftOut, t.line, "Columns that a table of %s does not have: %s.",
			h.kind, fault.Quote(strings.Join(h.unknown, ", ")))
	}
	t.flushHeldRows(true)
	if t.header == nil || t.header.kind != h.kind { // or else it is the same header on another page
		t.lastName, t.sums, t.merged = "", map[string]float64{}, map[string]mergedColumn{}
	}
	t.header = h
}

func (t *tableReader) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}
