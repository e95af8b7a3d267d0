package report

import (
	"strings"

	"localitylab/algo/param"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// Keep returns those of some settings that are worth naming. The prefix makes a key a parameter.
type Keep func(prefix string, settings param.Settings) param.Settings

// Setup lists what a scenario chose, for a file that travels without it. Defaults are left out.
func Setup(s *scenario.Scenario, keep Keep) []StudyPart {
	recipe := func(prefix string, r *scenario.Recipe, listed int, noun string) (words []string) {
		switch {
		case r == nil && listed == 0:
			return nil
		case r == nil:
			return []string{units.Plural(listed, noun)}
		case len(keep(prefix, param.Settings{"generator": r.Generator})) > 0:
			words = append(words, r.Generator)
		}
		return append(words, keep(prefix, r.Settings).Pairs()...)
	}
	parts := []StudyPart{
		{Name: "Scenario", Settings: conditions(s, keep)},
		{Name: "Topology", Settings: recipe("topology.", s.Topology, len(s.Nodes), "node")},
		{Name: "Workload", Settings: recipe("workload.", s.Workload, len(s.Tasks), "task")},
		{Name: "Policies", Settings: keep("policies.", s.Policies).Pairs()},
	}
	if s.Joint != nil {
		parts = append(parts, StudyPart{Name: "Degrees", Settings: recipe("", s.Joint.Recipe, 0, "")})
	}
	return parts
}

// conditions names a scenario, and what it has beside its topology, workload and policies.
func conditions(s *scenario.Scenario, keep Keep) (words []string) {
	settings := param.Settings{}
	if s.Name != "" {
		words = append(words, s.Name)
	}
	if len(s.Failures) > 0 {
		words = append(words, units.Plural(len(s.Failures), "failure"))
	}
	if s.Cache != "" {
		settings["cache"] = string(s.Cache)
	}
	if s.EstimateError != 0 {
		settings["estimateError"] = units.Exact(s.EstimateError)
	}
	if s.WarmUp != 0 {
		settings["warmUp"] = s.WarmUp.String()
	}
	if s.Repair != nil {
		settings["repair.after"] = s.Repair.After.String()
	}
	if s.Load != nil {
		settings["load.period"] = s.Load.Period.String()
		settings["load.min"] = units.Exact(s.Load.Min)
		settings["load.max"] = units.Exact(s.Load.Max)
	}
	return append(words, keep("", settings).Pairs()...)
}

// Sentences words the parts that have settings.
func Sentences(parts []StudyPart) (sentences []string) {
	for _, part := range parts {
		if len(part.Settings) > 0 {
			sentences = append(sentences, part.Name+": "+strings.Join(part.Settings, ", ")+".")
		}
	}
	return sentences
}
