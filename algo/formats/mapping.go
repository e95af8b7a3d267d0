package formats

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"localitylab/algo/report"
)

func rackMapping() importer {
	return importer{
		Format: report.Format{Name: "rack-mapping", Title: "Hadoop rack mapping", Source: "such as topology.data or topology.map"},
		limit:  64 * megabyte,
		recognises: func(h *head) bool {
			return h.hasLine(func(line []byte) bool {
				m, ok := parseMapping(line)
				return ok && (strings.HasPrefix(m.rack, "/") || isIP(m.id))
			})
		},
		read: readMapping,
	}
}

var mappingAttribute = regexp.MustCompile(`\b(name|rack)\s*=\s*["']([^"']*)["']`)

// parseMapping reads one entry, in any of these forms:
//
//	w1.example /dc1/r1
//	10.0.1.1 w1 /dc1/r1
//	w1.example=/r1
//	10.0.1.1 01
//	<node name="w1.example" rack="/r1"/>
func parseMapping(line []byte) (m machine, ok bool) {
	if bytes.HasPrefix(line, []byte("<node ")) {
		for _, match := range mappingAttribute.FindAllSubmatch(line, 2) {
			if string(match[1]) == "name" {
				m.id = string(match[2])
			} else {
				m.rack = string(match[2])
			}
		}
		return m, m.id != "" && m.rack != ""
	}
	line, _, _ = bytes.Cut(line, []byte("#"))
	fields := strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(" \t\u00a0=,;\"", r) })
	if len(fields) < 2 || len(fields) > 3 {
		return m, false
	}
	names, rack := fields[:len(fields)-1], fields[len(fields)-1]
	if slices.ContainsFunc(names, func(name string) bool { return !isHostName(withoutPort(name)) }) {
		return m, false
	}
	m = machine{id: names[0], rack: rack}
	if len(names) == 2 {
		// A dump names machines by address, so that is the id.
		if m.alias = names[1]; isIP(m.alias) {
			m.id, m.alias = m.alias, m.id
		}
	}
	// Any two or three words would pass so far: a title does not have a path, an address or a number.
	const digits = "0123456789"
	return m, rack[0] == '/' || isIP(m.id) || m.alias == "" && strings.ContainsAny(m.id, digits) && strings.ContainsAny(rack, digits)
}

func readMapping(src *source, p *part) error {
	var machines []machine
	var skipped, twins tally
	ambari, paired := false, false
	first := map[string]machine{}
	err := src.lines(func(line []byte, number int) error {
		m, ok := parseMapping(line)
		if !ok {
			ambari = ambari || string(line) == "[network_topology]"
			if len(line) > 0 && !strings.ContainsRune("#[<", rune(line[0])) {
				skipped.at(number)
			}
			return nil
		}
		m.line = number
		if other, repeated := first[m.id]; repeated {
			if other.rack != m.rack {
				return refuse(number, "keep one of the two lines", "%s is in %s here, but in %s on line %d", brief(m.id), brief(m.rack), brief(other.rack), other.line)
			}
			return nil
		}
		first[m.id] = m
		if last := len(machines) - 1; ambari && last >= 0 && machines[last].isNameOf(m) {
			machines[last].id, machines[last].alias, paired = m.id, machines[last].id, true
			return nil
		}
		if machines = append(machines, m); len(machines) > 2*maxHosts {
			return tooMany(number, maxHosts, "host")
		}
		return nil
	})
	if err != nil {
		return err
	}
	if !paired {
		twins = markTwins(machines)
	}
	p.setListing(machines)
	p.tell(report.NoteWarning, twins, "line", "Racks list machines both by name and by address, so %s did not count as another host. "+topologyCommand+" names each once.")
	p.tell(report.NoteLeftOut, skipped, "line", "%s of other text.")
	return nil
}

// isNameOf reports whether two entries in a row are a name and its address, as Ambari writes them.
func (m machine) isNameOf(next machine) bool {
	return m.rack == next.rack && !isIP(m.id) && isIP(next.id)
}

// markTwins deals with files that list each machine twice, by name and by address, without saying
// which is which. In each rack the longer of the two lists counts, or if they tie, the addresses.
func markTwins(machines []machine) (twins tally) {
	surplusOfNames := map[string]int{}
	for _, m := range machines {
		if isIP(withoutPort(m.id)) {
			surplusOfNames[m.rack]--
		} else {
			surplusOfNames[m.rack]++
		}
	}
	for i := range machines {
		m := &machines[i]
		if m.twin = isIP(withoutPort(m.id)) == (surplusOfNames[m.rack] > 0); m.twin {
			twins.at(m.line)
		}
	}
	return twins
}
