package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"localitylab/algo"
	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/scenario/vary"
)

// simulation holds the flags that run and compare share.
type simulation struct {
	*inputs
	script      string
	memory      memoryLimit
	options     []string
	trace, time bool
}

func isScript(scheduler string) bool {
	return fault.Match(scheduler, []string{report.ScriptScheduler}) == 0
}

func (c *cli) simulation(cmd *cobra.Command) *simulation {
	s := &simulation{inputs: c.inputs(cmd)}
	cmd.Flags().StringVar(&s.script, "script", "", "run the Starlark scheduler in this `FILE`")
	s.memory.addTo(cmd)
	cmd.Flags().StringArrayVar(&s.options, "option", nil, "a scheduler's option, as `KEY=VALUE`")
	cmd.Flags().BoolVar(&s.trace, "trace", false, "add every attempt and transfer")
	cmd.Flags().BoolVar(&s.time, "time", false, "add the wall time of scheduling and simulation")
	return s
}

// one prepares the files, and returns the options that run the scheduler asked for, if any, or the script.
func (s *simulation) one(files []string, scheduler string) (*algo.Prepared, algo.RunOptions, error) {
	if s.script != "" {
		if scheduler != "" && !isScript(scheduler) {
			return nil, algo.RunOptions{}, errors.New("both --script and --scheduler were given; keep one, " +
				"or use compare")
		}
		scheduler = report.ScriptScheduler
	}
	p, o, err := s.setUp(files)
	o.Scheduler = scheduler
	if err == nil && isScript(scheduler) {
		o.Progress, err = s.memory.guard(o.Progress)
	}
	return p, o, err
}

// several runs the named schedulers, or else the suitable ones, and the script, and ranks them.
func (s *simulation) several(files, names []string) (*algo.Prepared, []*report.Run, error) {
	p, o, err := s.setUp(files)
	if err != nil {
		return nil, nil, err
	}
	names = algo.ChooseSchedulers(p, names, s.script != "")
	if slices.ContainsFunc(names, isScript) {
		o.Progress, err = s.memory.guard(o.Progress)
		if err != nil {
			return nil, nil, err
		}
	}
	runs, err := algo.Compare(p, names, o)
	return p, runs, err
}

// setUp prepares the files, with the script if one was given, and returns the options of a run.
func (s *simulation) setUp(files []string) (*algo.Prepared, algo.RunOptions, error) {
	o := algo.RunOptions{Trace: s.trace, Progress: s.cli.progress(), Print: s.cli.warn}
	if began := time.Now(); s.time {
		o.Now = func() float64 { return time.Since(began).Seconds() }
	}
	s.set = slices.DeleteFunc(s.set, func(pair string) bool { // they go to the schedulers that are run
		option, found := strings.CutPrefix(pair, vary.OptionsGroup+".")
		if found {
			s.options = append(s.options, option)
		}
		return found
	})
	var err error
	o.Options, err = param.ParsePairs(s.options)
	if err != nil {
		return nil, o, fault.Under("--option", err)
	}
	if s.script != "" {
		o.Script = &algo.Script{Name: s.script}
		o.Script.Source, err = s.cli.readScript(s.script)
		if err != nil {
			return nil, o, err
		}
	}
	p, err := s.prepare(files)
	if err == nil {
		p.Changes = s.set
	}
	return p, o, err
}

func (c *cli) readScript(name string) (string, error) {
	const longest = 1 << 20
	text, err := c.read(name, longest)
	if err != nil {
		return "", err
	}
	return string(scenario.ToUTF8(text)), scenario.AtMost(name, "bytes in the script", len(text), longest)
}

// unfinished returns the error for the first run that could not finish, if there is one.
func unfinished(runs ...*report.Run) error {
	i := slices.IndexFunc(runs, func(r *report.Run) bool { return !r.Complete })
	if i < 0 {
		return nil
	}
	return noAnswer(fmt.Sprintf("the run under %s could not finish. %s", runs[i].Scheduler, runs[i].Stalled))
}

func schedulersHelp() string {
	var help strings.Builder
	for _, s := range algo.Schedulers() {
		fmt.Fprintf(&help, "\n%s: %s\n%s", s.Name, s.Summary, settingsHelp(s.Options))
	}
	return help.String()
}

func completeSchedulers(cmd *cobra.Command) {
	var names []string
	for _, s := range algo.Schedulers() {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.Title))
	}
	_ = cmd.RegisterFlagCompletionFunc("scheduler", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}
