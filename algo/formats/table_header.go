package formats

import (
	"slices"
	"strings"
	"unicode"

	"localitylab/algo/fault"
)

// tableKind is what a table may list.
type tableKind struct {
	kind string
	// columns gives each column's names, the proper one first. The first column names the row.
	columns []string
	// tells are the columns of which one must be there for a header to be of this kind.
	tells []string
	read  func(*tableReader)
}

func tableKinds() []tableKind {
	return []tableKind{
		{"tasks", []string{
			"id task taskid taskname name map", "work runtime duration time seconds", "inputs input data reads blocks files",
			"job jobid", "output outputsize", "host", "arrival", "reduces", "reducework",
		}, []string{"work"}, (*tableReader).readTask},
		{"degrees", []string{
			"id block blockid name data", "degree degrees jobs", "servers", "slots",
		}, []string{"degree"}, (*tableReader).readDegree},
		{"data", []string{
			"id data dataid object objectid block blockid name", "size bytes length", "at hosts host locations location replicas copies",
			"file path", "needs",
		}, []string{"size"}, (*tableReader).readObject},
		{"hosts", []string{
			"id host hostid hostname node machine server name", "rack", "site", "slots cores cpus", "speed", "bandwidth link",
			"latency", "disk", "storage", "rackbandwidth uplink", "sitebandwidth", "sitestorage", "kind", "parent",
		}, []string{"rack", "site", "slots", "speed", "bandwidth", "kind"}, (*tableReader).readNode},
	}
}

// header says where a table's columns are.
type header struct {
	tableKind
	columns map[string]column // by proper name
	width   int

	unknown  []string
	repeated string
	mistyped []string // as written, and as meant
}

type column struct {
	index int
	title string
	unit  string // for cells that are plain numbers
}

// parseHeader returns nil unless the cells name the columns of some kind of table.
func parseHeader(cells []string) *header {
	if len(cells) > maxColumns {
		return nil
	}
	var best *header
	for _, kind := range tableKinds() {
		h := &header{tableKind: kind, columns: map[string]column{}, width: len(cells)}
		for i, cell := range cells {
			h.addColumn(i, strings.TrimSpace(cell))
		}
		_, named := h.columns["id"]
		told := slices.ContainsFunc(kind.tells, func(name string) bool { return h.columns[name].title != "" })
		if told && (named || kind.kind == "degrees" || len(h.columns) > 1) && (best == nil || len(h.columns) > len(best.columns)) {
			best = h
		}
	}
	if best != nil {
		best.findSlip()
	}
	return best
}

func (h *header) addColumn(index int, title string) {
	if title == "" {
		return
	}
	name, unit := h.properName(title), ""
	if name == "" {
		var words string
		words, unit = cutUnit(title)
		name = h.properName(words)
	}
	switch _, taken := h.columns[name]; {
	case name == "":
		h.unknown = append(h.unknown, title)
	case taken && name == "id":
		h.unknown = append(h.unknown, title) // as in "id, name"
	case taken:
		h.repeated = name
	default:
		h.columns[name] = column{index: index, title: title, unit: unit}
	}
}

func (h *header) properName(title string) string {
	if len(title) > maxName {
		return ""
	}
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	for _, names := range h.tableKind.columns {
		if letters != "" && strings.Contains(" "+names+" ", " "+letters+" ") {
			proper, _, _ := strings.Cut(names, " ")
			return proper
		}
	}
	return ""
}

// cutUnit parts "Size (MB)", "work [s]", "size in GB" or "size_GB" into words and a unit.
func cutUnit(title string) (words, unit string) {
	if open := strings.IndexAny(title, "(["); open >= 0 {
		return title[:open], strings.Trim(title[open:], "()[] ")
	}
	gap := strings.LastIndexAny(title, " _")
	if gap < 0 || !isUnit(title[gap+1:]) {
		return "", ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(title[:gap], " in"), "_in"), title[gap+1:]
}

// findSlip looks for an unknown column that is a misspelling of an absent one. To leave it out
// would give a wrong result.
func (h *header) findSlip() {
	var absent []string
	for _, names := range h.tableKind.columns {
		if name, _, _ := strings.Cut(names, " "); h.columns[name].title == "" && len(name) > len("rack") {
			absent = append(absent, name)
		}
	}
	for _, title := range h.unknown {
		if meant, ok := fault.Nearest(title, absent); ok {
			h.mistyped = []string{title, meant}
			return
		}
	}
}
