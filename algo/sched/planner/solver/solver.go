// Package solver makes plans: it turns a snapshot of tasks, data and slots into a plan. Both are plain values, and
// nothing here sees a running simulation. Package planner takes the snapshots and follows the plans.
//
// [Solver.Independent] plans tasks that do not depend on each other, in four stages (solve.go):
//
//  1. If nearly all tasks read one large object, find a tree to relay it along (broadcast*.go).
//  2. Partition the tasks among zones, which are sites or racks, by simulated annealing (partition*.go),
//     after Gibbs sampling if their inputs overlap (sampler*.go).
//  3. List the copies that this needs (demand.go), order them for each link (sequence.go), and give each a source
//     and a start by simulating the network (timetable.go, admission.go, priority.go).
//  4. Pack each zone's tasks into slots, and anneal that (packing*.go).
//
// Stages 2 and 4 each alternate with stage 3 (refine.go), and share one model of the load on links (loads.go).
//
// [Solver.Graph] plans tasks that wait for each other. It searches for a host for each task and an order of all tasks,
// from which a schedule of slots and links follows (graph_schedule.go, graph_network.go, graph_timeline.go):
//
//  1. Make several starts (graph_solve.go): the last plan, greedy ones (graph_greedy.go), and partitions that
//     weigh traffic against an even spread of work (graph_balance.go).
//  2. Anneal the best of them (graph_anneal.go), by moving groups of tasks and shifting them in the order
//     (graph_moves.go).
//
// Effort is counted in steps, never in time, so a plan is the same on every machine. The tuning constants are
// empirical; bench/quality measures the effect of changing one, and its test guards the plans' quality.
package solver

import (
	"slices"

	"localitylab/algo/progress"
)

// Solver makes the plans of one run. It keeps only its random numbers from one plan to the next.
type Solver struct{ search *search }

// New returns a solver whose plans are decided by the seed and the problems that it is given.
func New(seed uint64) *Solver { return &Solver{newSearch(seed)} }

// stopped carries a progress hook's error out of the searches, whose inner loops have no time to check for one.
type stopped struct{ err error }

// Independent plans a problem in about so many steps. The problem must have a task and a slot, and is not changed.
// The only error is that of the hook, which may be nil.
func (s *Solver) Independent(p Problem, steps int, hook progress.Hook) (plan Plan, err error) {
	spent, err := s.watch(steps, hook, func() {
		p.Tasks = slices.Clone(p.Tasks)
		p.Objects = slices.Clone(p.Objects)
		p.derive()
		best := solveBest(&p, s.search, steps)
		plan = best.plan(&p)
	})
	plan.Steps = spent
	return plan, err
}

// Graph is Independent for tasks that wait for each other.
func (s *Solver) Graph(p GraphProblem, steps int, hook progress.Hook) (plan GraphPlan, err error) {
	spent, err := s.watch(steps, hook, func() {
		g := newGraph(p, s.search)
		plan = g.plan(g.solve(steps))
	})
	plan.Steps = spent
	return plan, err
}

// watch runs a search of about so many steps, reports its progress, and returns the steps that it took.
func (s *Solver) watch(steps int, hook progress.Hook, solve func()) (spent int, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stopped:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	begin := s.search.steps
	s.search.report = func() {
		done := min(steps, s.search.steps-begin)
		if err := hook.Report(Stage, done, steps); err != nil {
			panic(stopped{err})
		}
	}
	solve()
	return s.search.steps - begin, nil
}

// Stage names planning in reports of progress.
const Stage = "planning"
