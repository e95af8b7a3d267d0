package handout

import (
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"strings"

	"localitylab/algo/present/summary"
	"localitylab/algo/report"
)

//go:embed print.css
var printStyle string

// printed returns a page that needs no other file, with a table for each variant.
func printed(variants []*report.Lesson, answers bool) string {
	var page strings.Builder
	what := "Questions"
	if answers {
		what = "Worked key"
	}
	title := html.EscapeString(variants[0].Title)
	fmt.Fprintf(&page, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"+
		"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>%s: "+
		"%s</title>\n<style>\n%s</style>\n", title, what, printStyle)
	name := ""
	if !answers {
		name = `<p class="name">Name</p>`
	}
	for _, v := range variants {
		// Most browsers repeat a table's head on each printed page. For the rest, each question has the variant.
		fmt.Fprintf(&page, "<table role=\"presentation\" class=\"variant\">\n"+
			"<thead><tr><td><h1>%s <small>%s, variant %d</small></h1>%s</td></tr></thead>\n",
			title, what, v.Variant, name)
		for _, q := range v.Questions() {
			fmt.Fprintf(&page, "<tr><td><article>\n<h2>Question %d <small>variant %d</small></h2>\n%s\n%s\n"+
				"</article></td></tr>\n", q.Number, v.Variant, questionHTML(q), answerHTML(q, answers))
		}
		page.WriteString("</table>\n")
	}
	return page.String() + "</html>\n"
}

// questionHTML returns a question's prompt, givens and rules, on one line.
func questionHTML(q *report.Question) string {
	tables := each(q.Givens, func(g report.Given) string { return summary.Given(g).HTML() })
	text := element("p", q.Prompt) + "<div>" + strings.Join(tables, "") + "</div>"
	if len(q.Rules) == 0 {
		return text
	}
	rules := each(q.Rules, func(rule string) string { return element("li", rule) })
	return text + "<ul>" + strings.Join(rules, "") + "</ul>"
}

// answerHTML returns the worked answer, or the place in which to write one.
func answerHTML(q *report.Question, worked bool) string {
	const blank = " ________"
	switch {
	case worked:
		return "<blockquote>" + feedbackHTML(q) + "</blockquote>"
	case q.Form == report.AnswerChoice:
		choices := each(q.Choices, func(choice string) string { return element("span", choice) })
		return "<p>Circle one: " + strings.Join(choices, " ") + "</p>"
	case q.Form == report.AnswerPlacement:
		return element("p", strings.Join(q.Tasks, blank+" \u2003")+blank)
	}
	return element("p", "Answer:"+blank+" "+q.Unit)
}

func feedbackHTML(q *report.Question) string {
	return "<p>" + element("strong", "Answer: "+q.Answer+".") + " " + html.EscapeString(q.Explanation) + "</p>"
}

func element(tag, text string) string {
	return "<" + tag + ">" + html.EscapeString(text) + "</" + tag + ">"
}
