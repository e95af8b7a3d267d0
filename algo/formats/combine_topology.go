package formats

import (
	"slices"

	"localitylab/algo/generate"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// takeTopology settles the nodes. A platform or a table of hosts replaces a scenario's topology.
// The machines of dumps, traces and rack listings join a topology that has any of them, and
// otherwise make their own.
func (c *combiner) takeTopology() error {
	var described []scenario.Node
	var used, listed []machine
	claimed := 0
	for _, p := range c.imports {
		described, used, listed = append(described, p.nodes...), append(used, p.used...), append(listed, p.listed...)
		claimed = max(claimed, p.claimedHosts)
	}
	if len(described) > 0 {
		c.dropTopology()
		c.s.Nodes = described
	}
	if len(used)+len(listed) == 0 {
		return nil
	}
	expanded, err := generate.ExpandTopology(c.s)
	if err != nil {
		return err
	}
	cl := newCluster(expanded.Nodes)
	switch {
	case cl.hasAny(used) || cl.hasAny(listed):
	case len(described) == 0:
		c.dropTopology()
		cl = newCluster(nil)
	case len(used) > 0:
		c.warn("None of the %s that hold the data is in the topology, so the real placement is not kept.", units.Plural(len(used), "host"))
		c.uprooted, used = true, nil
	}
	if names := cl.addUsed(used, len(described) == 0); len(names) > 0 {
		renameNodes(c.s, names)
	}
	for _, p := range c.imports {
		cl.addListing(p.listed)
	}
	c.s.Topology, c.s.Nodes = nil, cl.finish(c.settings, c.notes)
	c.uprooted = c.uprooted || len(c.s.Failures) > 0 // a rack may have gone
	cl.report(c.notes, claimed, len(listed) > 0)
	c.chooseScheduler(used)
	return nil
}

// chooseScheduler opens a real cluster under Hadoop's rule, and a trace as it was recorded.
func (c *combiner) chooseScheduler(used []machine) {
	if c.s.Scheduler != "" || len(used) == 0 {
		return
	}
	c.s.Scheduler = "hadoop"
	if len(c.s.Tasks) > 0 && !slices.ContainsFunc(c.s.Tasks, func(t scenario.Task) bool { return t.Host == "" }) {
		c.s.Scheduler = "fixed"
	}
}
