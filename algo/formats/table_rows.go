package formats

import (
	"cmp"
	"strconv"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// tableRows is what the rows read so far have named.
type tableRows struct {
	nodeIndex, jobIndex map[string]int
	nodeLines           []int
	references          int
	unlimited           map[string]bool // nodes whose bandwidth says so
}

func newTableRows() tableRows {
	return tableRows{nodeIndex: map[string]int{}, jobIndex: map[string]int{}, unlimited: map[string]bool{}}
}

// id returns the row's name, or in a table without names, one such as t7.
func (t *tableReader) id(prefix string, before int) string {
	if _, named := t.header.columns["id"]; !named {
		return prefix + strconv.Itoa(before+1)
	}
	t.require("id")
	return t.cell("id")
}

func (t *tableReader) readNode() {
	n := scenario.Node{
		ID:      t.id("h", len(t.nodes)),
		Kind:    scenario.Kind(strings.ToLower(cmp.Or(t.cell("kind"), "host"))),
		Parent:  t.cell("parent"),
		Latency: value(t, "latency", units.ParseSeconds),
		Disk:    t.rate("disk"),
		Storage: t.storage("storage"),
		Speed:   positive(t, "speed", value(t, "speed", units.ParseNumber)),
		Slots:   positive(t, "slots", t.whole("slots")),
	}
	n.Bandwidth = t.bandwidth("bandwidth", n.ID)
	site := t.group(scenario.Site, "")
	n.Parent = cmp.Or(n.Parent, t.group(scenario.Rack, site), site)
	if index, taken := t.nodeIndex[n.ID]; taken {
		t.fail(repeated(t.line, n.ID, t.nodeLines[index]))
	}
	t.addNode(n)
}

func (t *tableReader) addNode(n scenario.Node) {
	t.check(n.Validate())
	if len(t.nodes) >= scenario.MaxNodes {
		t.fail(tooMany(t.line, scenario.MaxNodes, "node"))
	}
	t.nodeIndex[n.ID] = len(t.nodes)
	t.nodes, t.nodeLines = append(t.nodes, n), append(t.nodeLines, t.line)
}

// group adds the rack or the site that a host's row names, and returns its id. Its own values may
// stand in any of its hosts' rows.
func (t *tableReader) group(kind scenario.Kind, parent string) string {
	id := t.cell(string(kind))
	if id == "" {
		return ""
	}
	// Names such as "rack 1" recur in each site.
	if index, known := t.nodeIndex[id]; known && parent != "" && t.nodes[index].Parent != parent {
		id = parent + "/" + id
	} else if known && t.nodes[index].Kind != kind {
		id = string(kind) + " " + id
	}
	if _, known := t.nodeIndex[id]; !known {
		t.addNode(scenario.Node{ID: id, Kind: kind, Parent: parent})
	}
	n := &t.nodes[t.nodeIndex[id]]
	column := string(kind) + "bandwidth"
	agree(t, column, &n.Bandwidth, t.bandwidth(column, id))
	if kind == scenario.Site && n.Storage == nil {
		n.Storage = t.storage("sitestorage")
	}
	t.check(n.Validate())
	return id
}

// agree sets a value that several rows may give.
func agree[T comparable](t *tableReader, column string, kept *T, given T) {
	var none T
	if *kept != none && given != none && *kept != given {
		t.failIn(column, &scenario.Error{Problem: "an earlier row gave another value for the same thing", Mend: "give it once, or the same each time"})
	}
	*kept = cmp.Or(*kept, given)
}

// positive refuses a zero, which in a scenario would stand for an absent value.
func positive[T ~int | ~float64](t *tableReader, column string, v T) T {
	if v <= 0 && t.cell(column) != "" {
		t.failIn(column, &scenario.Error{Problem: "this must be above zero", Mend: "leave the cell empty for the default"})
	}
	return v
}

func (t *tableReader) isUnlimited(column string) bool {
	return strings.EqualFold(t.cell(column), "unlimited")
}

func (t *tableReader) rate(column string) units.Rate {
	if t.isUnlimited(column) {
		return 0
	}
	return positive(t, column, value(t, column, units.ParseRate))
}

func (t *tableReader) bandwidth(column, node string) units.Rate {
	if t.isUnlimited(column) {
		t.unlimited[node] = true
	}
	return t.rate(column)
}

func (t *tableReader) storage(column string) *units.Bytes {
	if t.cell(column) == "" || t.isUnlimited(column) {
		return nil
	}
	return new(value(t, column, units.ParseBytes))
}

func (t *tableReader) readObject() {
	t.require("size")
	o := scenario.Object{
		ID: t.id("b", len(t.data)), Size: value(t, "size", units.ParseBytes), At: t.list("at"), File: t.cell("file"), Needs: t.whole("needs"),
	}
	if _, named := t.header.columns["id"]; !named {
		o.ID = cmp.Or(o.File, o.ID)
	}
	t.check(o.Validate())
	t.fail(t.addObject(o, t.line))
	t.rows.data = append(t.rows.data, t.line)
}

func (t *tableReader) readTask() {
	t.require("work")
	task := scenario.Task{
		ID: t.id("t", len(t.tasks)), Work: value(t, "work", units.ParseSeconds), Inputs: t.list("inputs"),
		Job: t.cell("job"), Output: value(t, "output", units.ParseBytes), Host: t.cell("host"),
	}
	t.check(task.Validate())
	t.fail(t.addTask(task, t.line))
	t.rows.tasks = append(t.rows.tasks, t.line)

	given := scenario.Job{
		ID: task.Job, Arrival: value(t, "arrival", units.ParseSeconds), Reduces: t.whole("reduces"), ReduceWork: value(t, "reducework", units.ParseSeconds),
	}
	if given == (scenario.Job{ID: task.Job}) {
		return
	}
	// Only a job has an arrival, so a task that has one and no job is a job of its own.
	given.ID = cmp.Or(given.ID, task.ID)
	if t.check(given.Validate()); t.err != nil {
		return
	}
	t.tasks[len(t.tasks)-1].Job = given.ID
	if _, known := t.jobIndex[given.ID]; !known {
		t.jobIndex[given.ID] = len(t.jobs)
		t.jobs = append(t.jobs, given)
	}
	job := &t.jobs[t.jobIndex[given.ID]]
	agree(t, "arrival", &job.Arrival, given.Arrival)
	agree(t, "reduces", &job.Reduces, given.Reduces)
	agree(t, "reducework", &job.ReduceWork, given.ReduceWork)
}

func (t *tableReader) readDegree() {
	if t.joint == nil {
		t.joint = &scenario.Joint{}
	}
	t.require("degree")
	degree := value(t, "degree", units.ParseCount)
	if degree < 0 || degree > scenario.MaxDegree {
		t.failIn("degree", &scenario.Error{Problem: "a degree is from 0 to the limit of " + units.FormatCount(int64(scenario.MaxDegree))})
	}
	if len(t.joint.Degrees) >= scenario.MaxObjects {
		t.fail(tooMany(t.line, scenario.MaxObjects, "block"))
	}
	t.joint.Degrees = append(t.joint.Degrees, degree)
	agree(t, "servers", &t.joint.Servers, positive(t, "servers", t.whole("servers")))
	agree(t, "slots", &t.joint.Slots, positive(t, "slots", t.whole("slots")))
}

func (t *tableReader) finish() error {
	if len(t.nodes) == 0 && !t.hasWorkload() && t.joint == nil {
		return refuse(t.above+1, "add rows below it", "the table is empty but for its header")
	}
	t.name = "Imported tables"
	t.tell(report.NoteLeftOut, t.remarks, "row", "%s of comments or totals.")
	if len(t.nodes) > 0 {
		if err := t.checkParents(); err != nil {
			return err
		}
		t.read("%s.", describeNodes(t.nodes))
		t.settings.equip(t.nodes, t.unlimited, &t.notes)
	}
	if len(t.data) > 0 {
		t.read("%s of %s.", units.Plural(len(t.data), "data object"), formatSize(totalSize(t.data)))
	}
	if len(t.tasks) > 0 {
		t.read("%s.", units.Plural(len(t.tasks), "task"))
	}
	if t.joint != nil {
		t.finishJoint()
	}
	return nil
}

func (t *tableReader) checkParents() error {
	for i, n := range t.nodes {
		if _, known := t.nodeIndex[n.Parent]; n.Parent != "" && !known {
			return refuse(t.nodeLines[i], "give it a row", "there is no parent %s", fault.Quote(n.Parent))
		}
	}
	return nil
}

// assumedServers is the size of a joint problem whose table gives none.
const assumedServers = 4

func (t *tableReader) finishJoint() {
	j := t.joint
	t.read("The degrees of %s.", units.Plural(len(j.Degrees), "block"))
	if j.Servers == 0 {
		j.Servers = assumedServers
		t.assume("%s, as there is no column \"servers\".", units.Plural(j.Servers, "server"))
	}
	if j.Slots == 0 {
		j.Slots = (len(j.Degrees) + j.Servers - 1) / j.Servers
		t.assume("%s on each, the fewest that hold every block, as there is no column \"slots\".", units.Plural(j.Slots, "slot"))
	}
}
