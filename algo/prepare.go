package algo

import (
	"slices"
	"sync/atomic"

	"localitylab/algo/generate"
	"localitylab/algo/model"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

// Prepared is a scenario that is ready to run. Nothing changes it, so any number of runs may share it.
type Prepared struct {
	Scenario *scenario.Scenario // with lists in place of recipes
	Model    *model.Model
	// Notes say what was assumed. The list is never nil.
	Notes []string

	bounds atomic.Pointer[[]report.Bound] // worked out by the first run
}

// Prepare gives a workload without a topology a default one, and the reverse; expands the recipes; and
// checks every value and name. It leaves s as it was. A fault is a *scenario.Error.
func Prepare(s *scenario.Scenario) (*Prepared, error) {
	return prepare(s, generate.WithTopology, generate.WithWorkload)
}

// Expand is Prepare without the default workload: a topology alone stays alone.
func Expand(s *scenario.Scenario) (*Prepared, error) { return prepare(s, generate.WithTopology) }

// completion supplies a part that a scenario lacks, with notes that say so.
type completion func(*scenario.Scenario) (*scenario.Scenario, []string, error)

func prepare(given *scenario.Scenario, completions ...completion) (_ *Prepared, err error) {
	defer func() { err = given.Locate(err) }()
	switch {
	case given.Joint != nil:
		return nil, &scenario.Error{Problem: "this is a joint assignment problem, which has no tasks to schedule", Mend: "solve it with assign"}
	case !given.HasTopology() && !given.HasWorkload():
		return nil, &scenario.Error{Problem: "the scenario is empty", Mend: "give it a topology or a workload"}
	}
	s, notes := given, []string{}
	for _, complete := range completions {
		var assumed []string
		if s, assumed, err = complete(s); err != nil {
			return nil, err
		}
		notes = append(notes, assumed...)
	}
	if s, err = generate.Expand(s); err != nil {
		return nil, err
	}
	s.Sources = nil // their text may be large
	m, err := model.Build(s)
	if err == nil && len(m.Tasks) > 0 {
		err = m.NeedHosts()
	}
	if err != nil {
		return nil, err
	}
	return &Prepared{Scenario: s, Model: m, Notes: slices.Clip(notes)}, nil
}
