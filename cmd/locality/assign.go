package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"localitylab/algo"
	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/algo/present/assignment"
	"localitylab/algo/present/plot"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

// assigner holds the flags of assign.
type assigner struct {
	*inputs
	options                   algo.AssignOptions
	degrees, recipe           string
	cluster                   []string
	all, preload, paper, time bool
	cases                     bool
	csv, svg                  string
}

func assignCommand(c *cli) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "assign [FILE...]",
		Short: "Assign jobs and the blocks that they read to servers with NVM",
		Long:  assignHelp(),
		Example: `  locality assign public/examples/nvm.json --all
  locality assign --degrees "5 1 9 3" --servers 3 --slots 2 --solver selection --steps
  locality assign --recipe zipf --set blocks=1600 --servers 420 --slots 4 --preload
  locality assign --paper --csv paper.csv --svg paper.svg`,
	}
	a := &assigner{inputs: c.inputs(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&a.options.Solver, "solver", "", "the `NAME` of a solver (default best)")
	flags.IntVar(&a.options.Servers, "servers", 0, "the number of servers, `N`")
	flags.IntVar(&a.options.Slots, "slots", 0, "the memory slots of a server, `M`")
	flags.IntVar(&a.options.Cores, "cores", 0, "the `NUMBER` of jobs that a server runs at once")
	flags.StringVar(&a.degrees, "degrees", "", "a `LIST` of degrees, in place of a file")
	flags.StringVar(&a.recipe, "recipe", "", "generate the degrees with the recipe of this `NAME`")
	flags.Lookup("set").Usage = "a setting of the recipe, or a parameter of the scenario, as `KEY=VALUE`"
	flags.BoolVar(&a.options.Steps, "steps", false, "add the solver's steps")
	flags.BoolVar(&a.time, "time", false, "add the wall time of solving")
	flags.BoolVar(&a.all, "all", false, "compare every solver that covers the problem")
	flags.BoolVar(&a.preload, "preload", false, "run the assignment on the engine, beside hadoop")
	flags.StringArrayVar(&a.cluster, "option", nil, "a setting of the cluster for --preload, as `KEY=VALUE`")
	flags.BoolVar(&a.paper, "paper", false, "repeat the paper's experiment")
	flags.BoolVar(&a.cases, "cases", false, "map the three cases over the numbers of servers and slots")
	flags.StringVar(&a.csv, "csv", "", "also write the assignment, the map or the experiment to this `FILE`")
	flags.StringVar(&a.svg, "svg", "", "also draw it in this `FILE`")
	markOutputs(cmd, "csv", "svg")
	for _, exclusive := range []string{
		"all cases preload paper steps", "all cases preload paper time", "all cases paper solver", "all preload csv",
		"all svg", "degrees recipe", "degrees paper", "paper set", "paper servers", "paper slots", "paper cores",
	} {
		cmd.MarkFlagsMutuallyExclusive(strings.Fields(exclusive)...)
	}
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		for _, name := range []string{"servers", "slots", "cores"} {
			if n, _ := flags.GetInt(name); flags.Changed(name) && n < 1 {
				return fmt.Errorf("--%s must be at least 1", name)
			}
		}
		if flags.Changed("degrees") && a.degrees == "" {
			return errors.New("--degrees is empty")
		}
		return a.run(files)
	}
	return cmd
}

func assignHelp() string {
	var solvers [][]string
	for _, s := range algo.Solvers() {
		solvers = append(solvers, []string{"", s.Name, s.Covers, s.Summary})
	}
	help := `Place blocks in the M memory slots of N servers, and each job beside its block, so that the fullest
server has the fewest jobs. A block's degree is its number of jobs. FILE is a joint problem, or any
scenario: then each object is a block, each read of it a job, and each host a server.

Solvers, and the cases that they cover:
` + listHelp(solvers)
	for _, r := range algo.DegreeRecipes() {
		help += fmt.Sprintf("\nRecipe %s: %s\n%s", r.Name, r.Summary, settingsHelp(r.Specs))
	}
	return help + "\nThe cluster of --preload:\n" + settingsHelp(algo.PreloadSpecs())
}

func (a *assigner) run(files []string) error {
	switch {
	case len(files) > 0 && (a.paper || a.degrees != "" || a.recipe != ""):
		return errors.New("--degrees, --recipe and --paper take the place of a file; give one or the other")
	case a.set != nil && a.recipe == "" && len(files) == 0:
		return errors.New("--set changes a recipe; name one with --recipe")
	case a.cluster != nil && !a.preload:
		return errors.New("--option describes the cluster of --preload; the solvers have no options")
	}
	a.options.Progress = a.cli.progress()
	if began := time.Now(); a.time {
		a.options.Now = func() float64 { return time.Since(began).Seconds() }
	}
	if a.paper {
		return a.experiment()
	}
	s, err := a.problem(files)
	switch {
	case err != nil:
		return err
	case a.all:
		return a.compare(s)
	case a.cases:
		return a.mapCases(s)
	case a.preload:
		return a.simulate(s)
	}
	return a.solve(s)
}

func (a *assigner) problem(files []string) (_ *scenario.Scenario, err error) {
	j := &scenario.Joint{}
	switch {
	case a.degrees == "" && a.recipe == "":
		s, _, err := a.load(files)
		return s, err
	case a.options.Servers == 0 || a.options.Slots == 0:
		return nil, errors.New("without a file, give both --servers and --slots")
	case a.degrees != "":
		j.Degrees, err = algo.ParseDegrees(a.degrees)
		if err != nil {
			return nil, fault.Under("--degrees", err)
		}
	default:
		j.Recipe = &scenario.Recipe{Generator: a.recipe}
		j.Recipe.Settings, err = param.ParsePairs(a.set)
		if err != nil {
			return nil, fault.Under("--set", err)
		}
	}
	s := &scenario.Scenario{Version: scenario.Version, Seed: 1, Joint: j}
	return s, a.reseed(s)
}

func (a *assigner) solve(s *scenario.Scenario) error {
	answer, err := algo.Assign(s, a.options)
	if err != nil {
		return err
	}
	if answer.Case != report.Infeasible {
		csv := func() string { return assignment.CSV(s, answer) }
		stacks := assignment.NewStacks(answer)
		if err := a.export(stacks, stacks.Title, assignment.Settings(s, answer), csv); err != nil {
			return err
		}
	}
	if err := a.cli.answer(answer, func(p *page) { showAssignment(p, answer) }); err != nil {
		return err
	}
	return infeasible(answer.JointCase)
}

func (a *assigner) compare(s *scenario.Scenario) error {
	all, err := algo.AssignAll(s, a.options)
	if err != nil {
		return err
	}
	if err := a.cli.answer(all, func(p *page) { showSolvers(p, all) }); err != nil {
		return err
	}
	return infeasible(all[0].JointCase)
}

func (a *assigner) mapCases(s *scenario.Scenario) error {
	cases, err := algo.JointCases(s, a.options)
	if err != nil {
		return err
	}
	chart := assignment.Cases(cases)
	if err := a.export(chart, chart.Title(), chart.Note(), chart.CSV); err != nil {
		return err
	}
	return a.cli.answer(cases, func(p *page) {
		p.linef("%s", chart.Title())
		p.table(chart.Table())
		p.notes([]string{chart.Note()})
	})
}

func (a *assigner) simulate(s *scenario.Scenario) error {
	settings, err := param.ParsePairs(a.cluster)
	if err != nil {
		return fault.Under("--option", err)
	}
	described, err := algo.DescribeJoint(s, a.options)
	if err != nil {
		return err
	}
	if err := infeasible(described); err != nil {
		return err
	}
	runs, err := algo.Preload(s, a.options, settings)
	if err != nil {
		return err
	}
	chart := assignment.Preloading(runs)
	if err := a.export(chart, chart.Title, assignment.PreloadingSettings(s, runs), nil); err != nil {
		return err
	}
	return a.cli.answer(runs, func(p *page) {
		p.table(assignment.PreloadingTable(runs))
		p.notes(runs.Notes)
	})
}

func (a *assigner) experiment() error {
	seeded := &scenario.Scenario{Seed: 1}
	if err := a.reseed(seeded); err != nil {
		return err
	}
	result, err := algo.JointExperiment(cmp.Or(a.recipe, "even"), seeded.Seed,
		algo.Options{Progress: a.options.Progress})
	if err != nil {
		return err
	}
	chart := assignment.Experiment(*result)
	if err := a.export(chart, chart.Title(), "", chart.CSV); err != nil {
		return err
	}
	return a.cli.answer(result, func(p *page) {
		p.linef("Makespans on %s degrees, seed %d", result.Degrees, result.Seed)
		p.table(chart.Table())
	})
}

// export writes the files that were asked for.
func (a *assigner) export(picture plot.Drawing, title, settings string, csv func() string) error {
	const width = 960
	if a.csv != "" {
		if err := a.cli.write(a.csv, []byte(csv())); err != nil {
			return err
		}
	}
	if a.svg == "" {
		return nil
	}
	return a.cli.write(a.svg, plot.Whole(picture, width).Captioned(title, settings).SVG(plot.Light))
}

func infeasible(c report.JointCase) error {
	if c.Case != report.Infeasible {
		return nil
	}
	return noAnswer(c.Verdict)
}
