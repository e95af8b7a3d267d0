package formats

import (
	"cmp"
	"slices"

	"localitylab/algo/fault"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// cluster is a topology that machines from Hadoop's files are being fitted into.
type cluster struct {
	nodes []scenario.Node // the given ones, then those added
	given int
	byID  map[string]int
	hosts directory // of the given hosts

	aliases  map[int]string
	listed   map[int]bool // hosts that a listing placed
	vacated  map[string]bool
	disputed int // hosts that a listing moved from a rack that another file gave
}

func newCluster(nodes []scenario.Node) *cluster {
	c := &cluster{
		nodes: slices.Clone(nodes), given: len(nodes), byID: map[string]int{}, hosts: directory{},
		aliases: map[int]string{}, listed: map[int]bool{}, vacated: map[string]bool{},
	}
	for i, n := range nodes {
		if c.byID[n.ID] = i; n.Kind == scenario.Host {
			c.hosts.add(n.ID, i)
		}
	}
	return c
}

func (c *cluster) hasAny(machines []machine) bool {
	return slices.ContainsFunc(machines, func(m machine) bool {
		_, found := c.hosts.find(m.id, m.alias)
		return found
	})
}

// addUsed makes sure of a host for each machine, and returns the names that differ. If the
// given racks are stale, as an earlier scenario's are, a machine's own rack takes their place.
func (c *cluster) addUsed(machines []machine, stale bool) renamer {
	names, claimed := renamer{}, map[int]bool{}
	for _, m := range machines {
		host, exact := c.byID[m.id]
		if _, renamed := names[m.id]; renamed {
			continue
		}
		if !exact {
			var found bool
			switch host, found = c.hosts.find(m.id); {
			case !found:
				host = c.add(scenario.Node{ID: m.id, Kind: scenario.Host})
			case claimed[host]: // a second DataNode on one machine
				twin := c.nodes[host]
				twin.ID = m.id
				host = c.add(twin)
			default:
				names[m.id] = c.nodes[host].ID
			}
		}
		claimed[host] = true
		if parent := c.nodes[host].Parent; m.rack != "" && (parent == "" || parent == defaultRack || stale && m.rack != defaultRack) {
			c.move(host, m.rack)
		}
	}
	return names
}

// addListing moves the hosts that a listing names into its racks, and adds its other machines.
func (c *cluster) addListing(machines []machine) {
	listing, room := directory{}, map[string]int{}
	for i, m := range machines {
		listing.add(m.id, i)
		listing.add(m.alias, i)
		if !m.twin {
			room[m.rack]++
		}
	}
	matched := make([]bool, len(machines))
	place := func(host, entry int) {
		m := machines[entry]
		c.move(host, m.rack)
		c.listed[host], c.aliases[host], matched[entry] = true, m.alias, true
		room[m.rack]--
	}
	for host := range len(c.nodes) {
		n := c.nodes[host]
		if entry, found := listing.find(n.ID, c.aliases[host]); found && n.Kind == scenario.Host {
			if n.Parent != "" && n.Parent != defaultRack && n.Parent != machines[entry].rack {
				c.disputed++
			}
			place(host, entry)
		}
	}
	for entry, m := range machines {
		if _, taken := c.byID[m.id]; !matched[entry] && !m.twin && !taken && room[m.rack] > 0 {
			place(c.add(scenario.Node{ID: m.id, Kind: scenario.Host}), entry)
		}
	}
}

func (c *cluster) add(n scenario.Node) int {
	c.byID[n.ID] = len(c.nodes)
	c.nodes = append(c.nodes, n)
	return len(c.nodes) - 1
}

// move puts a host in a rack. A new rack goes in the site that the host was in.
func (c *cluster) move(host int, rack string) {
	site := c.nodes[host].Parent
	if old, ok := c.byID[site]; ok && c.nodes[old].Kind == scenario.Rack {
		c.vacated[site], site = true, c.nodes[old].Parent
	}
	if _, known := c.byID[rack]; !known {
		c.add(scenario.Node{ID: rack, Kind: scenario.Rack, Parent: site})
	}
	c.nodes[host].Parent = rack
}

// finish returns the nodes: the given ones, then the new racks and the new hosts, each by name, so
// that the order of blocks and of files does not matter.
func (c *cluster) finish(s *settings, n *notes) []scenario.Node {
	hasRacks := slices.ContainsFunc(c.nodes, func(n scenario.Node) bool { return n.Kind == scenario.Rack })
	for host := c.given; host < len(c.nodes); host++ {
		if hasRacks && c.nodes[host].Kind == scenario.Host && c.nodes[host].Parent == "" {
			c.move(host, defaultRack)
		}
	}
	for i := range c.nodes {
		delete(c.vacated, c.nodes[i].Parent)
	}
	nodes := slices.Clone(c.nodes)
	added := nodes[c.given:]
	slices.SortFunc(added, func(a, b scenario.Node) int {
		return cmp.Or(naturalOrder(a.Parent, b.Parent), naturalOrder(a.ID, b.ID))
	})
	s.equip(added, nil, n)
	return slices.DeleteFunc(nodes, func(n scenario.Node) bool { return c.vacated[n.ID] })
}

// naturalOrder puts rack2 before rack10, and 10.0.0.9 before 10.0.0.10.
func naturalOrder(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// report warns of all that makes the racks less than certain.
func (c *cluster) report(n *notes, claimedHosts int, hasListing bool) {
	const ask = " Import the output of " + topologyCommand + " with it."
	var unlisted []string
	racks, hosts := map[string]bool{}, 0
	for i, node := range c.nodes {
		if node.Kind != scenario.Host {
			continue
		}
		if hosts++; node.Parent != "" {
			racks[node.Parent] = true
		}
		if hasListing && !c.listed[i] {
			unlisted = append(unlisted, node.ID)
		}
	}
	switch {
	case len(racks) == 0:
		n.warn("The racks are not known, so no host is in one." + ask)
	case len(racks) == 1 && (racks[defaultRack] || racks["/default"]):
		n.warn("Every host is in the one default rack: rack awareness is off.")
	}
	if len(unlisted) > 0 {
		n.warn("The rack listing lacks %s, such as %s. Each keeps the rack that it had, or else is in %s. "+
			"Addresses may have changed, or one file may give names where the other gives addresses; %s gives both.",
			units.Plural(len(unlisted), "host"), fault.Quote(unlisted[0]), defaultRack, topologyCommand)
	}
	if c.disputed > 0 {
		n.warn("The rack listing disagrees with another file on %s; the listing's racks are used.", units.Plural(c.disputed, "host"))
	}
	if claimedHosts > hosts {
		n.warn("The cluster has %s, but only %s are named: those with no listed block are not seen."+ask,
			units.Plural(claimedHosts, "DataNode"), units.FormatCount(hosts))
	}
}
