package lesson

import (
	"localitylab/algo/fault"
	"localitylab/algo/report"
	"localitylab/public/lessons"
)

// Open reads one of the lessons that come with the product.
func Open(name string) (*Lesson, error) {
	text, err := lessons.Text(name)
	if err != nil {
		return nil, err
	}
	l, err := Parse(text)
	if err != nil {
		return nil, err
	}
	l.Name = lessons.Names()[fault.Match(name, lessons.Names())]
	return l, nil
}

// List describes those lessons, in the order of the course.
func List() ([]report.LessonEntry, error) {
	var entries []report.LessonEntry
	for _, name := range lessons.Names() {
		l, err := Open(name)
		if err != nil {
			return nil, err
		}
		entries = append(entries, l.LessonEntry)
	}
	return entries, nil
}
