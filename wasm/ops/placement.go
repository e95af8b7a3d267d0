package ops

import (
	"localitylab/algo"
	"localitylab/algo/present/assignment"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/wasm/protocol"
)

func jointLists(*Call, protocol.None) (protocol.JointCatalogue, error) {
	return protocol.JointCatalogue{
		Solvers: algo.Solvers(), Recipes: algo.DegreeRecipes(), Cluster: algo.PreloadSpecs(),
	}, nil
}

func describeJoint(_ *Call, s *scenario.Scenario) (report.JointCase, error) {
	return algo.DescribeJoint(s, algo.AssignOptions{})
}

func jointCases(_ *Call, s *scenario.Scenario) (report.CaseMap, error) {
	return algo.JointCases(s, algo.AssignOptions{})
}

func parseDegrees(c *Call, text protocol.Bytes) (*protocol.Document, error) {
	return c.degreesDocument(algo.ParseDegrees(string(text)))
}

func listDegrees(c *Call, s *scenario.Scenario) (*protocol.Document, error) {
	return c.degreesDocument(algo.ListDegrees(s))
}

func planPreload(c *Call, s *scenario.Scenario) (*report.Preloading, error) {
	return algo.Preload(s, algo.AssignOptions{Progress: c.Progress}, nil)
}

func jointExperiment(c *Call, q protocol.JointExperimentRequest) (*report.JointExperiment, error) {
	return algo.JointExperiment(q.Degrees, q.Seed, algo.Options{Progress: c.Progress})
}

// onScenario answers a request that is a document with a function of its whole scenario.
func onScenario[Answer any](
	answer func(*Call, *scenario.Scenario) (Answer, error),
) func(*Call, *protocol.Document) (Answer, error) {
	return func(c *Call, d *protocol.Document) (none Answer, _ error) {
		s, err := c.Scenario(d)
		if err != nil {
			return none, err
		}
		return answer(c, s)
	}
}

func solveJoint(c *Call, s *scenario.Scenario) (protocol.Solution, error) {
	described, err := algo.DescribeJoint(s, algo.AssignOptions{})
	if err != nil {
		return protocol.Solution{}, err
	}
	a, err := algo.Assign(s, algo.AssignOptions{Steps: described.Problem.CanStep(), Progress: c.Progress})
	if err != nil {
		return protocol.Solution{}, err
	}
	return solutionOf(a), nil
}

func compareSolvers(c *Call, s *scenario.Scenario) ([]protocol.Solution, error) {
	all, err := algo.AssignAll(s, algo.AssignOptions{Progress: c.Progress})
	solutions := make([]protocol.Solution, len(all))
	for i, a := range all {
		solutions[i] = solutionOf(a)
	}
	return solutions, err
}

func solutionOf(a *report.Assignment) protocol.Solution {
	stacks := assignment.NewStacks(a)
	if a.Steps == nil {
		a.Servers = nil
	}
	return protocol.Solution{Assignment: a, Stacks: stacks}
}

func exportAssignment(c *Call, s *scenario.Scenario) (protocol.Blob, error) {
	a, err := algo.Assign(s, algo.AssignOptions{Progress: c.Progress})
	if err != nil {
		return protocol.Blob{}, err
	}
	return protocol.NewBlob([]byte(assignment.CSV(s, a))), nil
}

func asJoint(c *Call, s *scenario.Scenario) (*protocol.Document, error) {
	problem, err := algo.AsJoint(s, algo.Options{Progress: c.Progress})
	if err != nil {
		return nil, err
	}
	return c.Document(problem)
}

func (c *Call) degreesDocument(degrees []int64, err error) (*protocol.Document, error) {
	if err != nil {
		return nil, err
	}
	return c.Document(&scenario.Scenario{
		Version: scenario.Version, Joint: &scenario.Joint{Servers: 1, Slots: 1, Degrees: degrees},
	})
}

func preloadScenario(c *Call, q protocol.PreloadSide) (*protocol.Document, error) {
	s, err := c.Scenario(q.Document)
	if err != nil {
		return nil, err
	}
	_, sides, err := algo.PreloadScenarios(s, algo.AssignOptions{Progress: c.Progress}, nil)
	if err != nil {
		return nil, err
	}
	return c.Document(sides[q.Run])
}
