package study

import (
	"maps"
	"slices"
	"strings"

	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario/vary"
)

// setup lists what the study chose for all of its runs. Defaults are left out, and so is a value that the sweep or
// the plan's Set replaces.
func (s *Study) setup() []report.StudyPart {
	set := maps.Clone(s.Plan.Set)
	for _, axis := range s.axes {
		delete(set, axis.Parameter)
	}
	parts := append(report.Setup(s.Scenario, s.unchanged), report.StudyPart{Name: "Changes", Settings: set.Pairs()})
	for _, c := range s.Plan.Schedulers {
		if c.Label != defaultLabel(&c) {
			options := s.unchanged(vary.OptionsGroup+".", c.Options).Pairs()
			parts = append(parts, report.StudyPart{Name: c.Label, Settings: slices.Insert(options, 0, c.Scheduler)})
		}
	}
	return slices.DeleteFunc(parts, func(p report.StudyPart) bool { return len(p.Settings) == 0 })
}

// unchanged returns those settings that the plan neither sets nor sweeps. The prefix makes a key a parameter.
func (s *Study) unchanged(prefix string, settings param.Settings) param.Settings {
	kept, changed := maps.Clone(settings), s.swept(0)
	maps.DeleteFunc(kept, func(key, _ string) bool {
		value, found := changed[prefix+key]
		return found && !s.isRelative(prefix+key, value)
	})
	return kept
}

// isRelative reports whether a parameter is given as a factor of the scenario's own value, which then still counts.
func (s *Study) isRelative(parameter, value string) bool {
	values := []string{value}
	for _, axis := range s.axes {
		if axis.Parameter == parameter {
			values = axis.Values
		}
	}
	return slices.ContainsFunc(values, func(v string) bool { return strings.IndexAny(v, "x+-") == 0 })
}
