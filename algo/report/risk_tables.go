package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"localitylab/algo/units"
)

// RiskTable is a part of a risk report in words, for a terminal and for the page alike.
type RiskTable struct {
	Name    string // as the CSV export knows it
	Title   string
	Columns []string
	Texts   int // how many of the first columns are not numbers
	Rows    [][]string
	Remark  string
}

// Summary answers the question in a sentence or two.
func (r *Risk) Summary() string {
	all := units.Plural(r.Objects, "object")
	subject, l := "Losing "+strings.Join(r.Lose, ", "), r.Loss
	switch {
	case len(r.Lose) > 3:
		subject = "Losing these " + units.Plural(len(r.Lose), "node")
	case len(r.Lose) == 0:
		subject, l = fmt.Sprintf("The worst %s to lose is %s. That", r.Ranked, r.Ranking[0].Node), r.Ranking[0].Loss
	}
	text := fmt.Sprintf("%s leaves %s of %s lost, and %s with one copy.", subject, units.FormatCount(l.Lost), all, units.FormatCount(l.Single))
	if r.AlreadyLost > 0 {
		text += " The lost include " + units.FormatCount(r.AlreadyLost) + " that cannot be read even now."
	}
	return text
}

// Figures lists a loss as names and values.
func (l Loss) Figures() [][]string {
	return [][]string{
		{"Objects lost", units.FormatCount(l.Lost)},
		{"Files lost", units.FormatCount(l.FilesLost)},
		{"Data lost", formatSize(l.BytesLost)},
		{"Left with one copy", units.FormatCount(l.Single)},
		{"Copies lost", units.FormatCount(l.CopiesLost)},
		{"To copy again", units.FormatTotal(l.BytesToCopy)},
	}
}

// RankingTable lays out Ranking.
func (r *Risk) RankingTable() RiskTable {
	level := strings.ToUpper(r.Ranked[:1]) + r.Ranked[1:]
	t := RiskTable{
		Name: "ranking", Title: "Each " + r.Ranked + " lost alone, worst first", Texts: 1,
		Columns: []string{level, "Hosts", "Objects lost", "Files lost", "Data lost", "One copy left", "To copy again"},
	}
	for _, n := range r.Ranking {
		t.add(n.Node, units.FormatCount(n.Hosts), units.FormatCount(n.Lost), units.FormatCount(n.FilesLost),
			formatSize(n.BytesLost), units.FormatCount(n.Single), units.FormatTotal(n.BytesToCopy))
	}
	return t.of(r.RankedCount)
}

// DirectoryTable lays out Directories.
func (r *Risk) DirectoryTable() RiskTable {
	t := RiskTable{
		Name: "directories", Title: "By directory", Texts: 1,
		Columns: []string{"Directory", "Files", "Files lost", "Objects lost", "Data lost", "One copy left"},
	}
	for _, d := range r.Directories {
		t.add(cmp.Or(d.Directory, "(no path)"), units.FormatCount(d.Files), units.FormatCount(d.FilesLost),
			units.FormatCount(d.Lost), formatSize(d.BytesLost), units.FormatCount(d.Single))
	}
	return t.of(r.DirectoryCount)
}

// FileTable lays out LostFiles.
func (r *Risk) FileTable() RiskTable {
	t := RiskTable{Name: "files", Title: "Files lost", Texts: 1, Columns: []string{"File", "Blocks", "Blocks lost", "Data lost"}}
	for _, f := range r.LostFiles {
		t.add(f.File, units.FormatCount(f.Blocks), units.FormatCount(f.Lost), formatSize(f.BytesLost))
	}
	return t.of(r.FilesLost)
}

// ObjectTable lays out Affected.
func (r *Risk) ObjectTable() RiskTable {
	t := RiskTable{Name: "objects", Title: "Objects lost or left with one copy", Texts: 4, Columns: []string{"Object", "File", "State", "Left on", "Size"}}
	for _, o := range r.Affected {
		t.add(o.Object, o.File, o.State(), strings.Join(o.At, ", "), formatSize(o.Size))
	}
	return t.of(r.Lost + r.Single)
}

// SingleRackTable lays out OnOneRack.
func (r *Risk) SingleRackTable() RiskTable {
	t := RiskTable{Name: "single-rack", Title: "Objects on a single rack", Texts: 3, Columns: []string{"Object", "File", "Rack", "Copies", "Size"}}
	for _, o := range r.OnOneRack {
		copies := strconv.Itoa(len(o.At))
		if o.Needs > 1 {
			copies = fmt.Sprintf("%d of %d pieces needed", o.Needs, len(o.At))
		}
		t.add(o.Object, o.File, o.Rack, copies, formatSize(o.Size))
	}
	return t.of(r.SingleRack)
}

// ReplicationTable lays out Replication, which must be there.
func (r *Risk) ReplicationTable() RiskTable {
	c := r.Replication
	t := RiskTable{
		Name: "replication", Title: "Before and after", Texts: 1, Columns: []string{"Figure", "Now", "Replication " + strconv.Itoa(c.Factor)},
		Remark: fmt.Sprintf("The change writes %s and frees %s. Locality supposes that each host has a free slot %s of the time.",
			units.FormatTotal(c.BytesToCopy), units.FormatTotal(c.BytesFreed), units.FormatPercent(c.Free)),
	}
	row := func(name string, figure func(Layout) string) { t.add(name, figure(c.Before), figure(c.After)) }
	row("Storage", func(l Layout) string { return units.FormatTotal(l.Stored) })
	row("Objects on a single rack", func(l Layout) string { return units.FormatCount(l.SingleRack) })
	row("Worst "+r.Ranked+": objects lost", func(l Layout) string { return units.FormatCount(l.Worst.Lost) })
	row("Worst "+r.Ranked+": one copy left", func(l Layout) string { return units.FormatCount(l.Worst.Single) })
	if len(r.Lose) > 0 {
		row("Chosen nodes: objects lost", func(l Layout) string { return units.FormatCount(l.Loss.Lost) })
		row("Chosen nodes: one copy left", func(l Layout) string { return units.FormatCount(l.Loss.Single) })
	}
	row("Node-local maps", func(l Layout) string { return units.FormatPercent(l.Locality.Node) })
	row("Rack-local maps", func(l Layout) string { return units.FormatPercent(l.Locality.Rack) })
	row("Maps off-rack or waiting", func(l Layout) string { return units.FormatPercent(l.Locality.Further) })
	return t
}

func (t *RiskTable) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// of says so if the table has fewer rows than there are.
func (t *RiskTable) of(total int) RiskTable {
	if len(t.Rows) < total {
		t.Remark = fmt.Sprintf("These are the first %s of %s; the CSV export has all.", units.FormatCount(len(t.Rows)), units.FormatCount(total))
	}
	return *t
}

func formatSize(bytes int64) string { return units.FormatTotal(float64(bytes)) }
