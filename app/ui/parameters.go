package ui

import (
	"strings"

	"localitylab/algo/param"
)

// Parameters has an option for each of a scenario's parameters.
func Parameters(specs []param.Spec) []Option {
	options := make([]Option, len(specs))
	for i, spec := range specs {
		group, key, _ := strings.Cut(spec.Key, ".")
		options[i] = Option{Value: spec.Key, Label: spec.Label, Group: heading(group)}
		switch {
		case key == "generator":
			options[i].Label = "Kind of " + group
		case spec.Default != "" && key != "": // its label was written for the form of its group
			options[i].Label += " (" + group + ")"
		}
	}
	return options
}

// heading names the group of a parameter, from the first part of its key.
func heading(group string) string {
	switch group {
	case "workload", "topology":
		return "Recipe of the " + group
	case "cache", "policies":
		return "Data policies"
	case "load", "estimateError":
		return "Conditions"
	case "scheduler", "options":
		return "Scheduler"
	}
	return "Hosts, links, data and work"
}
