package ops

import (
	"bytes"
	"errors"

	"cmp"

	"localitylab/algo"
	"localitylab/algo/analysis/replay"
	"localitylab/algo/fault"
	"localitylab/algo/progress"
	"localitylab/algo/report"
	"localitylab/wasm/protocol"
)

// results has room for every scheduler, so that choosing one more runs only that one.
var results = newCache[outcome](32)

// outcome is a run, or why its scheduler refused the scenario.
type outcome struct {
	run     *report.Run
	refusal error
}

func rankSchedulers(c *Call, q protocol.RankRequest) (ranking protocol.Ranking, err error) {
	names := q.Schedulers
	own := q.Document.Scenario
	defaultHasOptions := own.Scheduler == "" && len(own.Options) > 0
	if q.Usual || defaultHasOptions {
		p, err := c.Prepared(q.Document)
		if err != nil {
			return ranking, err
		}
		if q.Usual {
			names = algo.ChooseSchedulers(p, nil, protocol.IsScript(own.Scheduler))
		}
		if defaultHasOptions {
			ranking.Default = algo.DefaultScheduler(p)
		}
	}
	var runs []*report.Run
	worked := false
	for _, name := range names {
		if protocol.IsScript(name) && !q.Script {
			continue
		}
		rival := ranking.Document(q.Document, name)
		known := results.has(rival.RunKey())
		if q.Stepwise && worked && !known {
			ranking.Waiting = append(ranking.Waiting, name)
			continue
		}
		worked = worked || !known
		result, err := c.result(rival)
		switch {
		case err != nil:
			return ranking, err
		case result.refusal != nil:
			refusal := protocol.Refusal{Scheduler: name, Failure: protocol.FailureOf(result.refusal)}
			ranking.Refused = append(ranking.Refused, refusal)
		default:
			runs = append(runs, result.run)
		}
	}
	algo.Rank(runs)
	for _, run := range runs {
		ranking.Runs = append(ranking.Runs, withoutLists(run))
	}
	if len(runs) == 0 {
		return ranking, nil
	}
	p, err := c.Prepared(q.Document)
	if err != nil {
		return ranking, err
	}
	var csv bytes.Buffer
	err = algo.ExportResults(&csv, p, runs)
	ranking.CSV = csv.Bytes()
	return ranking, err
}

func (c *Call) result(d *protocol.Document) (outcome, error) {
	return results.get(d.RunKey(), func() (outcome, error) {
		run, err := c.untraced(d)
		if _, refused := errors.AsType[*fault.Error](err); refused {
			return outcome{refusal: err}, nil
		}
		return outcome{run: run}, err
	})
}

// untraced runs a document without a trace. Its progress names the scheduler.
func (c *Call) untraced(d *protocol.Document) (*report.Run, error) {
	p, err := c.Prepared(d)
	if err != nil {
		return nil, err
	}
	named := func(step progress.Step) error {
		return c.Progress.Report("Running "+d.Scenario.Scheduler, int(step.Done), int(step.Total))
	}
	return algo.Run(p, algo.RunOptions{Scheduler: d.Scenario.Scheduler, Progress: named})
}

func firstDifference(c *Call, documents [2]*protocol.Document) (protocol.Difference, error) {
	runs, err := c.replays(documents[:])
	if err != nil {
		return protocol.Difference{}, err
	}
	d, found := replay.FirstDifference(runs[0], runs[1])
	return protocol.Difference{
		End: max(runs[0].Trace.End, runs[1].Trace.End), Found: found, Time: d.Time, Events: d.Events,
	}, nil
}

func studyContenders(c *Call, d *protocol.Document) ([]report.Contender, error) {
	p, err := c.Prepared(d)
	if _, faulty := errors.AsType[*fault.Error](err); faulty {
		// A study may sweep what the scenario still lacks. Workqueue suits any topology.
		return []report.Contender{
			{Scheduler: cmp.Or(d.Scenario.Scheduler, "workqueue"), Options: d.Scenario.Options},
		}, nil
	}
	if err != nil {
		return nil, err
	}
	return algo.StudyContenders(p), nil
}
