package formats

import (
	"bytes"
	"net/netip"
	"slices"
	"strings"

	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// defaultRack is where Hadoop puts a machine that its mapping does not name.
const defaultRack = "/default-rack"

// maxHosts leaves room among a scenario's nodes for the racks.
const maxHosts = scenario.MaxNodes * 4 / 5

// machine is a host of a real cluster, as one file knows it.
type machine struct {
	id, alias string // an address with or without a port, or a name
	rack      string
	// twin marks an entry that probably names the same machine as another, in a way that cannot be
	// paired with it. It answers look-ups and never becomes a host.
	twin bool
	line int
}

func printTopology() importer {
	return importer{
		Format: report.Format{Name: "print-topology", Title: "HDFS rack listing", Source: topologyCommand},
		limit:  2 * gigabyte, // a dump may follow
		recognises: func(h *head) bool {
			return h.hasLine(func(line []byte) bool { return bytes.HasPrefix(line, []byte("Rack: /")) })
		},
		read: readTerminal,
	}
}

// rackListing reads the lines of printTopology: "Rack: /r1", then "10.0.1.1:9866 (w1) In Service".
type rackListing struct {
	rack     string
	machines []machine
	retired  tally
}

func (r *rackListing) line(line []byte, number int) (taken bool, err error) {
	if rack, ok := bytes.CutPrefix(line, []byte("Rack:")); ok {
		r.rack = string(bytes.TrimSpace(rack))
		return true, nil
	}
	if r.rack == "" {
		return false, nil
	}
	fields := strings.Fields(string(line))
	address := fields[0]
	if host := withoutPort(address); host == address || !isHostName(host) {
		return false, nil
	}
	if strings.EqualFold(fields[len(fields)-1], "Decommissioned") {
		r.retired.at(number)
		return true, nil
	}
	m := machine{id: address, rack: r.rack, line: number}
	if len(fields) > 1 && strings.HasPrefix(fields[1], "(") {
		m.alias = strings.Trim(fields[1], "()")
	}
	if r.machines = append(r.machines, m); len(r.machines) > maxHosts {
		return true, tooMany(number, maxHosts, "host")
	}
	return true, nil
}

func (r *rackListing) finish(p *part) {
	if len(r.machines) > 0 {
		p.setListing(r.machines)
	}
	p.tell(report.NoteLeftOut, r.retired, "DataNode", "%s marked decommissioned.")
}

func (p *part) setListing(machines []machine) {
	p.listed, p.name = machines, "HDFS cluster"
	racks, hosts := map[string]bool{}, 0
	for _, m := range machines {
		racks[m.rack] = true
		if !m.twin {
			hosts++
		}
	}
	p.read("%s in %s.", units.Plural(hosts, "host"), units.Plural(len(racks), "rack"))
}

// withoutPort returns an address or a name without a final ":9866".
func withoutPort(address string) string {
	colon := strings.LastIndexByte(address, ':')
	if colon < 1 || isIP(address) {
		return address
	}
	if _, rest, ok := cutNumber([]byte(address[colon+1:])); !ok || len(rest) > 0 {
		return address
	}
	return strings.Trim(address[:colon], "[]")
}

func isIP(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil
}

func isHostName(text string) bool {
	return isIP(text) || text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789._-") == ""
}

// directory finds machines by any of the ways that Hadoop's files name one.
type directory map[string]int

const ambiguous = -1

// spellings returns a name's forms, from the most exact: w1.example:9866, w1.example, w1.
func spellings(name string) []string {
	name = strings.ToLower(name)
	host := withoutPort(name)
	short := host
	if !isIP(host) {
		short, _, _ = strings.Cut(host, ".")
	}
	return slices.Compact([]string{name, host, short})
}

// add files an index under a name. Its shorter forms go under a key of their own, since w1.a and
// w1.b both answer to w1 but are not each other.
func (d directory) add(name string, index int) {
	if name == "" {
		return
	}
	for i, key := range spellings(name) {
		if i > 0 {
			key += " short"
		}
		if other, taken := d[key]; taken && other != index {
			d[key] = ambiguous
		} else {
			d[key] = index
		}
	}
}

func (d directory) find(names ...string) (index int, found bool) {
	for _, name := range names {
		if name == "" {
			continue
		}
		keys := spellings(name)
		for _, key := range append(keys, keys[0]+" short") {
			if index, ok := d[key]; ok && index != ambiguous {
				return index, true
			}
		}
	}
	return 0, false
}
