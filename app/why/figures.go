package why

import (
	"fmt"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/algo/units"
	"localitylab/app/ui"
)

func fold(title string, content ...app.UI) app.HTMLDetails {
	return app.Details().Class("fold").Body(app.Summary().Text(title), app.Div().Class("fold-body").Body(content...))
}

// prose is a paragraph in which no line breaks between a number and its unit.
func prose(text string) app.HTMLP {
	var parts []app.UI
	words, plain := strings.SplitAfter(text, " "), ""
	for i := 0; i < len(words); i++ {
		if i+1 == len(words) || !isQuantity(words[i], words[i+1]) {
			plain += words[i]
			continue
		}
		unit := strings.TrimSuffix(words[i+1], " ")
		parts = append(parts, app.Text(plain), app.Span().Class("quantity").Text(words[i]+unit))
		plain = words[i+1][len(unit):]
		i++
	}
	return app.P().Body(append(parts, app.Text(plain))...)
}

func isQuantity(number, unit string) bool {
	unit = strings.TrimSuffix(strings.TrimRight(unit, " .,:;)"), "/s")
	return len(number) < 16 && strings.Trim(number, "(0123456789., ") == "" &&
		len(unit) <= 3 && (unit == "s" || unit == "ms" || strings.HasSuffix(unit, "B"))
}

func paragraphs(texts []string) app.UI {
	items := make([]app.UI, len(texts))
	for i, text := range texts {
		items[i] = prose(text)
	}
	return app.Div().Class("explanation-details").Body(items...)
}

// facts gathers the rows of a list of names and values.
type facts []app.UI

func (f *facts) add(name, value string) {
	*f = append(*f, app.Div().Body(app.Dt().Text(name), app.Dd().Text(value)))
}

func (f *facts) addUnlessZero(name string, v float64, format func(float64) string) {
	if v != 0 {
		f.add(name, format(v))
	}
}

func (f *facts) list() app.UI { return app.Dl().Class("figures").Body(*f...) }

func figures(r *report.Run) app.UI {
	var f facts
	f.add("Slots in use", units.FormatPercent(r.Utilisation))
	f.add("Bytes moved", units.FormatTotal(r.BytesMoved))
	f.add("Input across the core", units.FormatTotal(r.CoreBytes.Input))
	if r.Reduces > 0 || r.CoreBytes.Shuffle > 0 {
		f.add("Shuffle across the core", units.FormatTotal(r.CoreBytes.Shuffle))
	}
	f.addUnlessZero("Repair across the core", r.CoreBytes.Repair, units.FormatTotal)
	f.addUnlessZero("Reduces", float64(r.Reduces), units.FormatNumber)
	f.addUnlessZero("Tasks without input", float64(r.NoInput), units.FormatNumber)
	f.addUnlessZero("Attempts killed", float64(r.Outcomes.Killed), units.FormatNumber)
	f.addUnlessZero("Attempts failed", float64(r.Outcomes.Failed), units.FormatNumber)
	f.addUnlessZero("Map outputs lost", float64(r.Outcomes.Lost), units.FormatNumber)
	f.addUnlessZero("Work wasted", r.WastedWork, units.FormatSeconds)
	f.addUnlessZero("Bytes wasted", r.WastedBytes, units.FormatTotal)
	return f.list()
}

func counters(c report.Counters) app.UI {
	var f facts
	f.add("DATA_LOCAL_MAPS", units.FormatCount(c.DataLocal))
	f.add("RACK_LOCAL_MAPS", units.FormatCount(c.RackLocal))
	f.add("OTHER_LOCAL_MAPS", units.FormatCount(c.OtherLocal))
	return f.list()
}

func bounds(all []report.Bound) app.UI {
	sentences := []string{"No scheduler can finish sooner than any of these. The first binds."}
	for _, b := range all {
		if b.Value > 0 {
			sentences = append(sentences, ui.Sentence(fmt.Sprintf("%s, %s: %s", b.Name, units.FormatSeconds(b.Value), b.Because)))
		}
	}
	return paragraphs(sentences)
}

func jobs(all []report.Job) app.UI {
	return &ui.Table{
		Caption: "Jobs", HideCaption: true, Count: len(all), PageSize: 10,
		Columns: []ui.Column{{Title: "Job"}, {Title: "Arrived", Numeric: true}, {Title: "Ended", Numeric: true}, {Title: "Took", Numeric: true}},
		Row: func(i int) []any {
			job, ended, took := all[i], "never", "–"
			if job.End != nil {
				ended, took = units.FormatSeconds(*job.End), units.FormatSeconds(*job.End-job.Arrival)
			}
			return []any{job.ID, units.FormatSeconds(job.Arrival), ended, took}
		},
	}
}

func groups(all []report.Group) app.UI {
	return fold("Groups", &ui.Table{
		Caption: "Groups", HideCaption: true, Count: len(all), PageSize: 6,
		Columns: []ui.Column{{Title: "For"}, {Title: "Tasks set aside"}},
		Row: func(i int) []any {
			g := all[i]
			tasks := strings.Join(g.Tasks, ", ")
			if g.Count > len(g.Tasks) {
				tasks += ", …"
			}
			return []any{g.Node, app.Div().Body(prose(g.Sentence), app.P().Class("muted").Text(tasks))}
		},
	}).Open(true)
}
