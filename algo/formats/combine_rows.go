package formats

import (
	"maps"
	"slices"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/model"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// rowNumbers holds the line of each object and task of a table. It is nil for other formats.
type rowNumbers struct{ data, tasks []int }

func (r *rowNumbers) ofObject(i int) int {
	if r == nil {
		return 0
	}
	return r.data[i]
}

func (r *rowNumbers) ofTask(i int) int {
	if r == nil {
		return 0
	}
	return r.tasks[i]
}

// nameList is the names of one sort that rows may mention.
type nameList struct {
	sort, mend string
	known      map[string]bool
	// open is set when no file defines names of this sort, so that a mention is a definition.
	open      bool
	mentioned []string
}

func (l *nameList) resolve(names []string, p *part, line int) ([]string, error) {
	for _, name := range names {
		switch {
		case l.known[name]:
		case l.open:
			l.known[name], l.mentioned = true, append(l.mentioned, name)
		default:
			mend := fault.DidYouMean(name, slices.Sorted(maps.Keys(l.known)))
			if mend == "" {
				mend = l.mend
			}
			return nil, inFile(p.file, refuse(line, mend, "there is no %s %s", l.sort, fault.Quote(name)))
		}
	}
	return names, nil
}

// assumedSize is that of an input that only a table of tasks names.
const assumedSize = 64 << 20

// resolveRows checks the names that tables mention, now that all files are read.
func (c *combiner) resolveRows() error {
	s := c.s
	if !slices.ContainsFunc(c.imports, func(p *part) bool { return p.rows != nil && p.hasWorkload() }) {
		return nil
	}
	t, err := c.topology()
	if err != nil {
		return err
	}
	holders := &nameList{sort: "host", mend: "add it to the table of hosts", known: map[string]bool{}, open: !s.HasTopology()}
	for i := range t.Nodes {
		if t.Nodes[i].Kind != model.Rack {
			holders.known[t.Nodes[i].Name] = true
		}
	}
	inputs := &nameList{sort: "data object", mend: "add it to the table of data", known: objectNames(s.Data), open: len(s.Data) == 0}

	data, tasks := s.Data, s.Tasks
	for _, p := range c.imports {
		if p.rows != nil {
			if err := resolvePart(p, data[:len(p.data)], tasks[:len(p.tasks)], holders, inputs); err != nil {
				return err
			}
		}
		data, tasks = data[len(p.data):], tasks[len(p.tasks):]
	}
	c.defineMentioned(holders.mentioned, inputs.mentioned)
	c.warnOfLikeJobs()
	return nil
}

// warnOfLikeJobs catches a slip in a job's name, which no list can show: any name in a row makes a job.
func (c *combiner) warnOfLikeJobs() {
	spellings := map[string]string{}
	for i := range c.s.Tasks {
		job := c.s.Tasks[i].Job
		key := strings.ToLower(strings.TrimRight(job, ".,;"))
		if first, seen := spellings[key]; seen && first != job {
			c.warn("%s and %s are taken for two jobs. If they are one, spell them alike.", fault.Quote(first), fault.Quote(job))
			return
		}
		spellings[key] = job
	}
}

func resolvePart(p *part, data []scenario.Object, tasks []scenario.Task, holders, inputs *nameList) (err error) {
	for i := range data {
		if data[i].At, err = holders.resolve(splitNames(data[i].At, holders.known), p, p.rows.data[i]); err != nil {
			return err
		}
	}
	for i := range tasks {
		task, line := &tasks[i], p.rows.tasks[i]
		if task.Inputs, err = inputs.resolve(splitNames(task.Inputs, inputs.known), p, line); err != nil {
			return err
		}
		if task.Host != "" {
			if _, err = holders.resolve([]string{task.Host}, p, line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *combiner) defineMentioned(hosts, objects []string) {
	for _, id := range hosts {
		c.s.Nodes = append(c.s.Nodes, scenario.Node{ID: id, Kind: scenario.Host})
	}
	if len(hosts) > 0 {
		c.assume("No file lists the hosts, so they are the %s that rows name, in no rack.", units.FormatCount(len(hosts)))
		c.settings.equip(c.s.Nodes, nil, c.notes)
	}
	for _, id := range objects {
		c.s.Data = append(c.s.Data, scenario.Object{ID: id, Size: assumedSize})
	}
	if len(objects) > 0 {
		c.warn("No file gives the size of %s, so each is %s. Import a table of data with the tasks.",
			units.Plural(len(objects), "input"), formatSize(assumedSize))
	}
}
