package sched

import (
	"localitylab/algo/model"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/sched/planner"
	"localitylab/algo/sim"
)

var plannerEntry = Entry{
	Scheduler: report.Scheduler{
		Name: "planner", Title: "Planner", Suits: "any",
		Summary: "Plans where tasks run and when data moves together, sends data ahead, " +
			"and plans again when the run deviates from the plan. It relies on estimates of work.",
		Source: "Our own.",
		Choices: []string{
			"It aims at the makespan of the tasks that have arrived, not at fairness among jobs or at few bytes moved.",
			"Most of its gain comes from scheduling transfers, which few of the published rules do.",
			"A task starts once its inputs have been sent ahead, so it counts as local; compare the bytes moved too.",
			"It simulates its plan and the published rules on what it can see, again when that changes, " +
				"and follows a rule that beats the plan.",
			"What a full repository cannot take, it sends to hosts of that site that have room.",
		},
		Options: []param.Spec{
			{
				Key: "prefetch", Label: "Prefetch", Kind: param.Bool, Default: "true",
				Help: "Send inputs ahead on a timetable. " +
					"Without it, tasks fetch their inputs when they start, as under the other schedulers.",
			},
			{
				Key: "effort", Label: "Effort", Kind: param.Number, Default: "1", Min: 0.01, Max: 100,
				Help: "Multiplies the steps of search and of trials. " +
					"Steps are counted, never timed, so a result repeats on any machine.",
			},
		},
	},
	New: func(options param.Values) sim.Scheduler {
		return planner.New(planner.Options{
			Prefetch: options.Bool("prefetch"), Effort: options.Number("effort"), Rivals: rivals(),
		})
	},
	Check: func(m *model.Model) error { return checkSize(m, "planner", 250_000, 250_000) },
}

// rivals returns the published schedulers with their default options. The costly ones come last, so that they get
// only the steps that the others leave.
func rivals() []planner.Rival {
	var cheap, costly []planner.Rival
	for _, entry := range published() {
		r := planner.Rival{
			Name: entry.Name, SendsAhead: entry.SendsAhead, Costly: entry.Check != nil,
			New: func() sim.Scheduler {
				defaults, _ := param.Resolve(entry.Options, nil) // only a setting can be at fault
				return entry.New(defaults)
			},
		}
		if r.Costly {
			costly = append(costly, r)
		} else {
			cheap = append(cheap, r)
		}
	}
	return append(cheap, costly...)
}
