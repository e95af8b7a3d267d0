// Package lesson reads lessons that are written in Markdown, works their questions out from their
// scenarios, marks answers, and exports variants for paper and for course platforms.
//
// A fenced block of the language "scenario" holds a scenario, and one of the language "question" names a
// kind of question to ask about it. The same lesson and variant always give the same questions.
package lesson

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// The limits of a lesson.
const (
	MaxBytes  = 128 << 10
	maxBlocks = 50 // scenarios and questions together
)

// Lesson is a lesson that has been read. Nothing changes it.
type Lesson struct {
	report.LessonEntry
	parts []part
}

// part is text or a figure, or else a question that is still to be generated.
type part struct {
	report.LessonPart
	question *question
}

// question is what a question block asks for.
type question struct {
	line      int
	kind      kind
	values    param.Values
	wording   string               // the lecturer's own, or ""
	scenarios []*scenario.Scenario // each variant gets one of them
}

// Parse reads a lesson. A fault is a *fault.Error with the line of the file.
func Parse(text []byte) (*Lesson, error) {
	_, r, err := read(text)
	if err != nil {
		return nil, err
	}
	return &r.Lesson, nil
}

func read(text []byte) (*document, *reader, error) {
	if err := checkLength(len(text)); err != nil {
		return nil, nil, err
	}
	doc, err := readMarkdown(text)
	if err != nil {
		return nil, nil, err
	}
	r, err := readScenarios(doc.blocks)
	if err != nil {
		return nil, nil, err
	}
	r.Title, r.Summary = doc.title, doc.summary
	for _, b := range doc.blocks {
		if err := r.add(b); err != nil {
			return nil, nil, onLine(b.line, err)
		}
	}
	return doc, r, nil
}

func checkLength(bytes int) error {
	if bytes <= MaxBytes {
		return nil
	}
	return &fault.Error{
		Problem: "the lesson is over the limit of " + units.Bytes(MaxBytes).String(), Fix: "split it in two",
	}
}

// onLine gives an error the line of a block's fence. A line that it has already is counted from there.
func onLine(line int, err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok {
		e.Line += line
	}
	return err
}

type reader struct {
	Lesson
	figures map[int]*report.LessonFigure // by the line of their blocks
	named   map[string]*scenario.Scenario
	latest  *scenario.Scenario
}

// readScenarios comes before all else, so that a question may name a later one.
func readScenarios(blocks []block) (*reader, error) {
	r := &reader{figures: map[int]*report.LessonFigure{}, named: map[string]*scenario.Scenario{}}
	for _, b := range filter(blocks, func(b block) bool { return b.language == report.ScenarioBlock }) {
		if err := r.readScenario(b); err != nil {
			return nil, onLine(b.line, err)
		}
	}
	return r, nil
}

func (r *reader) add(b block) error {
	switch b.language {
	case report.ScenarioBlock:
		figure := r.figures[b.line]
		r.latest = figure.Scenario
		if len(figure.Panels) > 0 {
			r.parts = append(r.parts, part{LessonPart: report.LessonPart{Figure: figure}})
		}
	case report.QuestionBlock:
		q, err := r.question(b)
		if err != nil {
			return err
		}
		r.parts = append(r.parts, part{question: q})
	default:
		r.parts = append(r.parts, part{LessonPart: report.LessonPart{HTML: b.html}})
	}
	return nil
}

func (r *reader) readScenario(b block) error {
	v, err := readSettings(words(b.info))
	if err != nil {
		return err
	}
	figure := &report.LessonFigure{}
	figure.Panels, err = v.list("show", "metrics,topology,timeline,why", "metrics", "topology", "workload",
		"timeline", "why")
	if err != nil {
		return err
	}
	figure.Controls, err = v.list("controls", "clock", "clock", "scheduler", "fail", "edit")
	if err != nil {
		return err
	}
	name := v.take("name")
	if err := v.finish("name", "show", "controls"); err != nil {
		return err
	}
	if r.named[name] != nil {
		return &fault.Error{Problem: "two scenarios are called " + fault.Quote(name), Fix: "rename one"}
	}
	figure.Scenario, err = scenario.Parse([]byte(b.body))
	if err != nil {
		return err
	}
	if figure.Scenario.Script != "" {
		return &fault.Error{
			Problem: "a lesson runs its scenarios unasked, so they may not hold a script",
			Fix:     "choose a listed scheduler",
		}
	}
	// Its later faults are reported at the block that meets them.
	figure.Scenario.Sources = nil
	r.figures[b.line] = figure
	if name != "" {
		r.named[name] = figure.Scenario
	}
	return nil
}

func readQuestion(b block) (k kind, v settings, wording string, err error) {
	body, wording := cutWording(b.body)
	fields := words(b.info + " " + body)
	if len(fields) == 0 {
		fields = []string{""}
	}
	k, err = findKind(fields[0])
	if err != nil {
		return k, nil, "", err
	}
	v, err = readSettings(fields[1:])
	return k, v, wording, err
}

func (r *reader) question(b block) (*question, error) {
	k, v, wording, err := readQuestion(b)
	if err != nil {
		return nil, err
	}
	q := &question{line: b.line, kind: k, wording: wording}
	q.scenarios, err = r.scenarios(v.take("from"))
	if err != nil {
		return nil, err
	}
	if scheduler := v.take("scheduler"); scheduler != "" {
		for i, s := range q.scenarios {
			q.scenarios[i] = withScheduler(s, scheduler)
		}
	}
	q.values, err = param.Resolve(k.specs, param.Settings(v))
	return q, err
}

// scenarios returns those that a list names, or without one the latest.
func (r *reader) scenarios(names string) ([]*scenario.Scenario, error) {
	if r.latest == nil && names == "" {
		return nil, &fault.Error{
			Problem: "there is no scenario to ask about",
			Fix:     "put a scenario block before this question",
		}
	}
	if names == "" {
		return []*scenario.Scenario{r.latest}, nil
	}
	var list []*scenario.Scenario
	for name := range strings.SplitSeq(names, ",") {
		if r.named[name] == nil {
			fix := fault.DidYouMean(name, slices.Sorted(maps.Keys(r.named)))
			return nil, &fault.Error{
				Problem: "no scenario is called " + fault.Quote(name),
				Fix:     cmp.Or(fix, "give one name=…"),
			}
		}
		list = append(list, r.named[name])
	}
	return list, nil
}

// withScheduler returns a scenario under another scheduler, without the options of its own.
func withScheduler(s *scenario.Scenario, scheduler string) *scenario.Scenario {
	if fault.Match(s.Scheduler, []string{scheduler}) == 0 {
		return s
	}
	changed := *s
	changed.Scheduler, changed.Options = scheduler, nil
	return &changed
}
