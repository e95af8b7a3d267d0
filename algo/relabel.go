package algo

import "localitylab/algo/scenario"

// Relabelled is p with the name, description, scheduler and options of another scenario. Preparing does
// not depend on those, so the model and the bounds that are known are shared.
func (p *Prepared) Relabelled(as *scenario.Scenario) *Prepared {
	s := *p.Scenario
	s.Name = as.Name
	s.Description = as.Description
	s.Scheduler = as.Scheduler
	s.Options = as.Options
	next := &Prepared{Scenario: &s, Model: p.Model, Notes: p.Notes, Changes: p.Changes, given: p.given}
	next.bounds.Store(p.bounds.Load())
	return next
}

// Relabelled is w with the name of another scenario that gives the same run.
func (w *Watched) Relabelled(as *scenario.Scenario) *Watched {
	next := *w
	next.prepared = w.prepared.Relabelled(as)
	return &next
}
