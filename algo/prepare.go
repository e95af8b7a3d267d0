package algo

import (
	"slices"
	"sync/atomic"

	"localitylab/algo/fault"
	"localitylab/algo/model"
	"localitylab/algo/progress"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/generate"
)

// Prepared is a scenario that is ready to run. Nothing changes it, so any number of runs may share it.
type Prepared struct {
	Scenario *scenario.Scenario // with lists in place of recipes
	Model    *model.Model
	// Notes say what was assumed. The list is never nil.
	Notes []string
	// Changes are the KEY=VALUE that a caller gave to Set beforehand, for exported files to name.
	Changes []string

	given  *scenario.Scenario             // with its recipes, for changes to them
	bounds atomic.Pointer[[]report.Bound] // worked out by the first run
}

// Options are for the functions that have no options of their own. Every function that may take long has its hook in
// the field Progress of its options.
type Options struct {
	// Progress watches and may stop the work, which takes seconds for millions of tasks.
	Progress progress.Hook
}

// Prepare gives a workload without a topology a default one, and the reverse; expands the recipes; and
// checks every value and name. It leaves s as it was. A fault is a *fault.Error.
func Prepare(s *scenario.Scenario) (*Prepared, error) { return PrepareWith(s, Options{}) }

// PrepareWith is Prepare with options.
func PrepareWith(s *scenario.Scenario, o Options) (*Prepared, error) {
	return prepare(s, true, o.Progress)
}

// Expand is Prepare without the default workload: a topology alone stays alone.
func Expand(s *scenario.Scenario, o Options) (*Prepared, error) {
	return prepare(s, false, o.Progress)
}

// Check returns the first fault in a scenario of any kind, or nil. Half a scenario is no fault.
func Check(s *scenario.Scenario, o Options) error {
	if s.Joint != nil {
		return s.Locate(s.Validate())
	}
	_, err := Expand(s, o)
	return err
}

func prepare(given *scenario.Scenario, defaultWorkload bool, hook progress.Hook) (_ *Prepared, err error) {
	defer func() { err = given.Locate(err) }()
	switch {
	case given.Joint != nil:
		return nil, &fault.Error{
			Problem: "this is a joint assignment problem, which has no tasks to schedule", Fix: "solve it with assign",
		}
	case !given.HasTopology() && !given.HasWorkload():
		return nil, &fault.Error{Problem: "the scenario is empty", Fix: "give it a topology or a workload"}
	}
	s, assumed, err := generate.WithTopology(given)
	if err != nil {
		return nil, err
	}
	notes := append([]string{}, assumed...)
	if defaultWorkload {
		s, assumed, err = generate.WithWorkload(s)
		if err != nil {
			return nil, err
		}
		notes = append(notes, assumed...)
	}
	s, err = generate.ExpandWith(s, hook)
	if err != nil {
		return nil, err
	}
	s.Sources = nil // their text may be large
	m, err := model.BuildWith(s, hook)
	if err == nil && len(m.Tasks) > 0 {
		err = m.NeedHosts()
	}
	if err != nil {
		return nil, err
	}
	kept := *given
	kept.Sources = nil
	return &Prepared{Scenario: s, Model: m, Notes: slices.Clip(notes), given: &kept}, nil
}
