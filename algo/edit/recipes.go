package edit

import "localitylab/algo/scenario"

// ListTopology replaces the topology's recipe by nodes, the list that it expands to.
func ListTopology(nodes []scenario.Node) Op {
	return apply(func(s *scenario.Scenario) (Change, error) {
		s.Topology, s.Nodes = nil, nodes
		return said("The topology is now a list."), nil
	})
}

// ListWorkload replaces the workload's recipe by the lists of expanded, which it expands to.
func ListWorkload(expanded *scenario.Scenario) Op {
	return apply(func(s *scenario.Scenario) (Change, error) {
		s.Workload, s.Data, s.Tasks, s.Jobs = nil, expanded.Data, expanded.Tasks, expanded.Jobs
		return said("The workload is now a list."), nil
	})
}

// UseTopology replaces the topology by a recipe that expands to nodes, and mends whatever named a
// node that is not among them.
func UseTopology(recipe scenario.Recipe, nodes []scenario.Node) Op {
	return apply(func(s *scenario.Scenario) (Change, error) {
		nowhereBefore := s.Topology == nil && len(holders(s.Nodes)) == 0
		s.Topology, s.Nodes = &recipe, nil
		data, rest := refit(s, nodes)
		if nowhereBefore {
			data = deal(s, holders(nodes))
		}
		return Change{Said: "The topology now follows a recipe." + data + rest, Spread: data+rest != ""}, nil
	})
}

// Reseed changes the seed. With it a topology recipe may make other nodes, which are given.
func Reseed(seed uint64, nodes []scenario.Node) Op {
	return apply(func(s *scenario.Scenario) (Change, error) {
		s.Seed = seed
		data, rest := refit(s, nodes)
		return Change{Said: "Changed the seed." + data + rest, Spread: data+rest != ""}, nil
	})
}

// UseWorkload replaces the workload by a recipe.
func UseWorkload(recipe scenario.Recipe) Op {
	return apply(func(s *scenario.Scenario) (Change, error) {
		s.Workload, s.Data, s.Tasks, s.Jobs = &recipe, nil, nil, nil
		return said("The workload now follows a recipe."), nil
	})
}

// Then applies op and then next, as one change that is described by next.
func (op Op) Then(next Op) Op {
	return func(s *scenario.Scenario) (Change, error) {
		first, err := op(s)
		if err != nil {
			return Change{}, err
		}
		return next(first.Scenario)
	}
}
