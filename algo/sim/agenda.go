package sim

import (
	"cmp"
	"slices"

	"localitylab/algo/model"
)

// appointment is something that the scenario says will happen. No scheduler may see it beforehand.
type appointment struct {
	at   float64
	what happening
	id   int32 // a job for an arrival, else a node
}

type happening uint8

// In the order in which they take effect at one instant.
const (
	failure happening = iota
	recovery
	detection // HDFS gives up on a node that has been down for long enough
	arrival
)

func newAgenda(m *model.Model) []appointment {
	var agenda []appointment
	for id, j := range m.Jobs {
		agenda = append(agenda, appointment{j.Arrival, arrival, int32(id)})
	}
	for _, f := range m.Failures {
		agenda = append(agenda, appointment{f.At, failure, int32(f.Node)})
		if f.Until != never {
			agenda = append(agenda, appointment{f.Until, recovery, int32(f.Node)})
		}
		if m.RepairAfter != never {
			agenda = append(agenda, appointment{f.At + m.RepairAfter, detection, int32(f.Node)})
		}
	}
	slices.SortStableFunc(agenda, func(a, b appointment) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.what, b.what))
	})
	return agenda
}

func (e *engine) keepAppointments() {
	var due [arrival + 1][]int32
	for len(e.agenda) > 0 && e.agenda[0].at <= e.now {
		next := e.agenda[0]
		due[next.what], e.agenda = append(due[next.what], next.id), e.agenda[1:]
	}
	if len(due[failure])+len(due[recovery]) > 0 {
		e.failAndRecover(due[failure], due[recovery])
	}
	for _, n := range due[detection] {
		e.declareDead(model.NodeID(n))
	}
	for _, id := range due[arrival] {
		e.arrive(model.JobID(id))
	}
	e.resumeStirred()
	e.pumpRepairs()
}
