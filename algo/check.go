package algo

import "localitylab/algo/scenario"

// Check returns the first fault in a scenario of any kind, or nil. Half a scenario is no fault.
func Check(s *scenario.Scenario) error {
	if s.Joint != nil {
		return s.Locate(s.Validate())
	}
	_, err := Expand(s)
	return err
}
