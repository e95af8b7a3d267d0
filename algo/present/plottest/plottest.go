// Package plottest reads pictures in tests.
package plottest

import (
	"fmt"
	"strings"

	"localitylab/algo/present/plot"
)

// Texts returns all that is written on a picture.
func Texts(p *plot.Picture) (all []string) {
	for _, s := range p.Shapes {
		if s.Kind == plot.KindText {
			all = append(all, s.Text)
		}
	}
	return all
}

// Legible returns an error if a text is under 11 pixels, or runs into another.
func Legible(p *plot.Picture) error {
	var before []plot.Shape
	for _, s := range p.Shapes {
		if s.Kind != plot.KindText {
			continue
		}
		if s.Font.Size < 11 {
			return fmt.Errorf("%q is %.1f px", s.Text, s.Font.Size)
		}
		s.Box = s.Letters()
		for _, o := range before {
			if s.X < o.X+o.W && o.X < s.X+s.W && s.Y < o.Y+o.H && o.Y < s.Y+s.H {
				return fmt.Errorf("%q runs into %q", s.Text, o.Text)
			}
		}
		before = append(before, s)
	}
	return nil
}

// Whole returns an error unless a file's picture is Legible, has each of some labels, and cuts none, by an ellipsis
// or at its edge.
func Whole(p *plot.Picture, labels ...string) error {
	page := plot.Box{X: -1, Y: -1, W: p.Width + 2, H: p.Height + 2}
	for _, s := range p.Shapes {
		b := s.Letters()
		inside := page.Contains(b.X, b.Y) && page.Contains(b.X+b.W, b.Y+b.H)
		if s.Kind == plot.KindText && (!inside || strings.Contains(s.Text, "…")) {
			return fmt.Errorf("%q is cut", s.Text)
		}
	}
	// A note may break a line within a name.
	text := strings.NewReplacer("-\n", "-", "/\n", "/", "_\n", "_").Replace(strings.Join(Texts(p), "\n"))
	words := map[string]bool{}
	for _, word := range strings.Fields(text) {
		words[strings.TrimRight(word, ",;:.")] = true
	}
	unbroken := strings.ReplaceAll(text, "\n", "")
	for _, label := range labels {
		const long = 30 // letters; such a name may be wider than a line, and is then broken anywhere
		if !words[label] && (len(label) < long || !strings.Contains(unbroken, label)) {
			return fmt.Errorf("%q is not in %q", label, text)
		}
	}
	return Legible(p)
}
