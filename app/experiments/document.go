package experiments

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/app/autosave"
	"localitylab/app/undo"
	"localitylab/app/workspace"
	"localitylab/wasm/protocol"
)

// version is a study at one step of its history.
type version struct {
	protocol.Study
	// release made the runs that are shown. Those of two releases are never summed up together.
	release string
	// scenarioKey is equal for scenarios that differ only in name, description and seed.
	scenarioKey string
}

func newVersion(study protocol.Study, release string) version {
	unseeded := *study.Document.Scenario
	unseeded.Seed = 0
	return version{Study: study, release: release, scenarioKey: study.Document.With(&unseeded).Key()}
}

// series names, for each scheduler, the runs that it shares with other versions: all that decides a run but its seed
// and its swept values. A piece of the log is named by its series, a slash and an id.
func (v version) series() []string {
	var parameters []string
	for _, sweep := range v.Plan.Sweep {
		parameters = append(parameters, sweep.Parameter)
	}
	parameters = append(parameters, v.Plan.Set.Pairs()...)
	names := make([]string, len(v.Plan.Schedulers))
	for i, c := range v.Plan.Schedulers {
		definition := fmt.Appendf(nil, "%s %q %q %q %q", v.scenarioKey, parameters, c.Scheduler, c.Options, c.Script)
		names[i] = protocol.Hash(definition) + "@" + v.release
	}
	return names
}

// sameRuns reports whether every number stands for the same run in two versions.
func (v version) sameRuns(other version) bool {
	return slices.Equal(v.series(), other.series()) && reflect.DeepEqual(v.Plan.Sweep, other.Plan.Sweep) &&
		v.Plan.Seeds == other.Plan.Seeds && v.Document.Scenario.Seed == other.Document.Scenario.Seed
}

// edited is the version with a changed copy of the plan.
func (v version) edited(change func(*report.StudyPlan)) version {
	v.Plan.Sweep, v.Plan.Schedulers = slices.Clone(v.Plan.Sweep), slices.Clone(v.Plan.Schedulers)
	v.Plan.Set = maps.Clone(v.Plan.Set)
	change(&v.Plan)
	return v
}

// unscheduled is a copy of a scenario for a study, whose schedulers are those of its plan.
func unscheduled(s *scenario.Scenario) *scenario.Scenario {
	next := *s
	next.Scheduler = ""
	next.Options = nil
	next.Script = ""
	return &next
}

func title(plan report.StudyPlan) string { return workspace.Title(plan.Name) }

// document is an open study, with its history and its runs.
type document struct {
	history undo.History[version]
	saver   *autosave.Saver
	file    *autosave.File
	// source is the choice that opens it again while it is not saved: a ready-made study or a link.
	source  string
	foreign bool // its scripts came from someone else
	trusted bool // the user has run it in this visit
}

func newDocument(saver *autosave.Saver, first version) *document {
	return &document{history: undo.New(first), saver: saver, file: autosave.NewFile(autosave.Studies, autosave.NewID())}
}

func (d *document) present() version { return d.history.Present() }

// choice is how the address names the study.
func (d *document) choice() string {
	if d.file.InLibrary() {
		return savedChoice + d.file.ID()
	}
	return d.source
}

func (d *document) isScript(i int) bool {
	list := d.present().Plan.Schedulers
	return i >= 0 && i < len(list) && list[i].Scheduler == report.ScriptScheduler
}

// push makes a step, and reports whether it changed anything.
func (d *document) push(step undo.Step, next version) bool {
	now := d.present()
	if next.release == now.release && reflect.DeepEqual(next.Plan, now.Plan) && next.Document.Equal(now.Document) {
		return false
	}
	d.history.Push(step, next)
	return true
}

func (d *document) save() { d.saver.Save(d.file, d.content) }

// addRuns saves lines of a protocol.StudyLog.
func (d *document) addRuns(series, lines string) {
	d.saver.SetLog(d.file, series+"/"+autosave.NewID(), lines)
}

// log is the present version with the runs that may belong to it.
func (d *document) log() protocol.StudyLog {
	pieces := d.file.Log()
	bySeries := map[string]protocol.Bytes{}
	wanted := d.present().series()
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		if series, _, _ := strings.Cut(name, "/"); slices.Contains(wanted, series) {
			bySeries[series] = append(bySeries[series], pieces[name]...)
		}
	}
	log := protocol.StudyLog{Study: d.present().Study}
	for _, series := range wanted {
		log.Runs = append(log.Runs, bySeries[series])
	}
	return log
}
