// Package experiments is the view in which a study is set up, run on all cores, and shown.
package experiments

import (
	"context"
	"slices"
	"time"

	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/wasm/protocol"
)

// Session is the open study. It outlives the view, so a study runs on while one of its runs is looked at.
// Use it only from the interface's goroutine.
type Session struct {
	log protocol.StudyLog // its Study has no Document until one is open
	// origin is the name of the ready-made study that is open, until that is edited or run and so saved.
	origin string
	shelf  *shelf
	saved  []heading
	id     string // of the open study among the saved ones

	summary  protocol.StudySummary
	stale    bool // the summary is of the study before an edit
	eager    bool // run as soon as it is not
	foreign  bool // its scripts came in a file
	trusted  bool // the user has run it in this visit
	stop     context.CancelFunc
	unsaved  []byte // lines of the log
	nextSum  time.Time
	sumDue   bool
	err      error
	saveErr  error
	openings int

	opening, summing client.Job
	chores           []func()
	changed          browser.Signal[struct{}]
}

func (s *Session) notify() { s.changed.Send(struct{}{}) }

func (s *Session) plan() report.StudyPlan       { return s.log.Study.Plan }
func (s *Session) document() *protocol.Document { return s.log.Study.Document }

// queue runs work that blocks, after all that was queued before it.
func (s *Session) queue(work func()) {
	if s.chores = append(s.chores, work); len(s.chores) == 1 {
		s.nextChore()
	}
}

func (s *Session) nextChore() {
	work := s.chores[0]
	go func() {
		work()
		browser.Post(func() {
			if s.chores = s.chores[1:]; len(s.chores) > 0 {
				s.nextChore()
			}
		})
	}()
}

// write changes the open study's shelf, and then lists the saved studies again.
func (s *Session) write(change func(*shelf) error) {
	place := s.shelf
	s.queue(func() {
		err := change(place)
		saved, _ := savedHeadings() // a store that cannot be read has just refused the change
		id := place.id
		browser.Post(func() {
			same := err == nil && s.saveErr == nil && slices.EqualFunc(saved, s.saved, func(a, b heading) bool { return a.text == b.text })
			if s.saved, s.saveErr = saved, err; s.shelf == place {
				s.id = id
			}
			if !same {
				s.notify()
			}
		})
	})
}

func (s *Session) save() {
	study, made := s.log.Study, maker(s.log.Of)
	s.origin = ""
	s.write(func(place *shelf) error { return place.put(study, made) })
}

// resume opens the study that was saved last, or else a ready-made one.
func (s *Session) resume(ready string) {
	s.queue(func() {
		saved, err := savedHeadings()
		browser.Post(func() {
			if s.saved, s.saveErr = saved, err; len(saved) > 0 {
				s.openSaved(saved[0].id, ready)
			} else {
				s.openReady(ready)
			}
		})
	})
}

// openSaved falls back on a ready-made study if it fails with none open.
func (s *Session) openSaved(id, ready string) {
	s.pause()
	s.opening.Cancel()
	s.queue(func() {
		saved, err := savedHeadings()
		var h heading
		var log protocol.StudyLog
		if i := slices.IndexFunc(saved, func(h heading) bool { return h.id == id }); i >= 0 {
			h = saved[i]
			log, err = loadSaved(h)
		}
		browser.Post(func() {
			if s.saved, s.err = saved, err; err == nil && log.Study.Document != nil {
				s.open(log, &shelf{h, log.Study.Document})
			} else if s.document() == nil {
				s.openReady(ready)
			}
			s.notify()
		})
	})
}

func (s *Session) openReady(name string) {
	client.Start(&s.opening, protocol.ReadyStudy, name, nil, func(study protocol.Study, err error) {
		if s.err = err; err == nil {
			s.openNew(study)
			s.origin = name
		}
		s.notify()
	})
}

// openFile saves a study file as a new study, so that it replaces none.
func (s *Session) openFile(file protocol.File) {
	client.Start(&s.opening, protocol.OpenStudy, file, nil, func(study protocol.Study, err error) {
		if s.err = err; err == nil {
			s.openNew(study)
			s.foreign = study.Plan.HasScripts()
			s.save()
		}
		s.notify()
	})
}

func (s *Session) openNew(study protocol.Study) {
	s.open(protocol.StudyLog{Study: study}, &shelf{heading: heading{id: newID()}})
}

func (s *Session) open(log protocol.StudyLog, place *shelf) {
	s.pause()
	s.log, s.shelf, s.id, s.origin = log, place, place.id, ""
	s.summary, s.foreign, s.trusted, s.stale = protocol.StudySummary{}, false, false, true
	s.openings++
	s.sumUp()
}

// remove deletes the open study, and opens another.
func (s *Session) remove(ready string) {
	s.pause()
	s.write(func(place *shelf) error { return place.remove(headingKey+place.id, scenarioKey+place.id) })
	s.log = protocol.StudyLog{}
	s.resume(ready)
}

// edit changes a copy of the plan. A run under way stops, since its workers have the old one.
func (s *Session) edit(change func(*report.StudyPlan)) {
	s.pause()
	s.restyle(change)
}

// restyle is edit for what only changes how the runs are named and summed up.
func (s *Session) restyle(change func(*report.StudyPlan)) {
	plan := &s.log.Study.Plan
	plan.Sweep, plan.Schedulers = slices.Clone(plan.Sweep), slices.Clone(plan.Schedulers)
	change(plan)
	s.stale, s.err = true, nil
	s.save()
	s.sumUp()
	s.notify()
}

// useScenario gives the study another scenario. The schedulers are the plan's, so it keeps none of its own.
func (s *Session) useScenario(d *protocol.Document, change func(*scenario.Scenario)) {
	next := *d.Scenario
	next.Scheduler, next.Options, next.Script = "", nil, ""
	change(&next)
	s.edit(func(*report.StudyPlan) { s.log.Study.Document = d.With(&next) })
}

func (s *Session) sumUp() {
	began := time.Now()
	client.Start(&s.summing, protocol.SumUpStudy, s.log, nil, func(summary protocol.StudySummary, err error) {
		// Summing up takes a small share of the time, however many runs there are.
		s.nextSum = time.Now().Add(max(500*time.Millisecond, 5*time.Since(began)))
		if err != nil {
			summary = protocol.StudySummary{Parameters: s.summary.Parameters, Fault: new(protocol.FailureOf(err))}
		}
		if s.summary, s.stale = summary, false; s.eager {
			s.run()
		}
		s.notify()
	})
}
