package formats

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// takeWorkload joins the imported workloads. Tables of data alone or of tasks alone keep the other
// half of a scenario's workload, if the two fit.
func (c *combiner) takeWorkload() error {
	s := c.s
	for i := range s.Data {
		if s.Data[i].At == nil {
			s.Data[i].At = []string{} // lost, rather than waiting for a place
		}
	}
	var loads []*part
	for _, p := range c.imports {
		if p.hasWorkload() {
			loads = append(loads, p)
		}
	}
	if len(loads) == 0 {
		return nil
	}
	data, tasks, jobs := loads[0].data, loads[0].tasks, loads[0].jobs
	for _, p := range loads[1:] {
		data, tasks, jobs = append(data, p.data...), append(tasks, p.tasks...), append(jobs, p.jobs...)
	}
	switch {
	case len(data) == 0 && fits(tasks, s.Data):
		data = s.Data
	case len(tasks) == 0 && loads[0].rows != nil && fits(s.Tasks, data) && covers(data, s.Tasks):
		tasks, jobs, c.homeless = s.Tasks, s.Jobs, false
	default:
		c.dropWorkload()
		c.homeless = false
	}
	s.Data, s.Tasks, s.Jobs, s.Sources = data, tasks, jobs, nil
	return nil
}

// fits reports whether any of the tasks reads any of the data.
func fits(tasks []scenario.Task, data []scenario.Object) bool {
	if len(tasks) == 0 {
		return false
	}
	known := objectNames(data)
	return slices.ContainsFunc(tasks, func(t scenario.Task) bool {
		return slices.ContainsFunc(splitNames(t.Inputs, known), func(name string) bool { return known[name] })
	})
}

// covers reports whether the data has every input of the tasks.
func covers(data []scenario.Object, tasks []scenario.Task) bool {
	known := objectNames(data)
	return !slices.ContainsFunc(tasks, func(t scenario.Task) bool {
		return slices.ContainsFunc(t.Inputs, func(name string) bool { return !known[name] })
	})
}

func objectNames(data []scenario.Object) map[string]bool {
	known := make(map[string]bool, len(data))
	for i := range data {
		known[data[i].ID] = true
	}
	return known
}

// splitNames parts at spaces those names that are not known as they stand.
func splitNames(names []string, known map[string]bool) []string {
	var split []string
	for _, name := range names {
		if known[name] {
			split = append(split, name)
		} else {
			split = append(split, strings.Fields(name)...)
		}
	}
	return split
}

// checkNames refuses a node, an object or a task that two rows or two files define.
func (c *combiner) checkNames() error {
	several := len(slices.DeleteFunc(slices.Clone(c.imports), func(p *part) bool { return !p.hasWorkload() })) > 1
	type origin struct {
		*part
		line int
	}
	nodes, objects, tasks := map[string]origin{}, map[string]origin{}, map[string]origin{}
	claim := func(claimed map[string]origin, id string, here origin) error {
		first, taken := claimed[id]
		switch claimed[id] = here; {
		case !taken:
			return nil
		case first.part == here.part:
			return inFile(here.file, repeated(here.line, id, first.line))
		}
		return inFile(here.file, refuse(here.line, "import one of the two", "%s is also in %s", fault.Quote(id), first.file))
	}
	for _, p := range c.imports {
		for i := range p.nodes {
			if err := claim(nodes, p.nodes[i].ID, origin{p, 0}); err != nil {
				return err
			}
		}
		if !several && p.rows == nil {
			continue // its importer has seen to it
		}
		for i := range p.data {
			if err := claim(objects, p.data[i].ID, origin{p, p.rows.ofObject(i)}); err != nil {
				return err
			}
		}
		for i := range p.tasks {
			if err := claim(tasks, p.tasks[i].ID, origin{p, p.rows.ofTask(i)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// mapStartUp is the time that a map takes whatever it reads.
const mapStartUp = 1

// addMaps gives imported data that no file has tasks for one map for each object that can be read.
func (c *combiner) addMaps() error {
	s := c.s
	if len(s.Tasks) > 0 || !slices.ContainsFunc(c.imports, (*part).hasWorkload) {
		return nil
	}
	s.Tasks = make([]scenario.Task, 0, len(s.Data))
	inputs := make([]string, len(s.Data))
	for i := range s.Data {
		o := &s.Data[i]
		if len(o.At) < max(o.Needs, 1) {
			continue
		}
		inputs[i] = o.ID
		work := math.Round(float64(o.Size)/float64(c.settings.mapRate)*1000+1000*mapStartUp) / 1000
		s.Tasks = append(s.Tasks, scenario.Task{ID: "m" + strconv.Itoa(i+1), Work: units.Seconds(work), Inputs: inputs[i : i+1 : i+1]})
	}
	c.assume("One map for each block, which works for %d s plus its size at %s (the setting mapRate).", mapStartUp, formatRate(c.settings.mapRate))
	if unreadable := len(s.Data) - len(s.Tasks); unreadable > 0 {
		c.omit("The maps of %s with too few known copies to be read.", units.Plural(unreadable, "block"))
	}
	return nil
}
