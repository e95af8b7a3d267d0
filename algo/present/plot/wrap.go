package plot

import "strings"

// breakAfter holds the characters after which a line may end.
const breakAfter = " -/_"

// lineHeight is the distance from one line to the next.
func (f Font) lineHeight() float64 { return f.size() + 3 }

// words cuts a text at each place where a line may end.
func words(text string) (list []string) {
	for text != "" {
		end := strings.IndexAny(text, breakAfter) + 1
		if end == 0 {
			end = len(text)
		}
		list = append(list, text[:end])
		text = text[end:]
	}
	return list
}

// Wrap breaks a text into lines that fit a width, and leaves out only the spaces at their ends. A word that is
// wider than a line is broken too.
func (f Font) Wrap(text string, width float64) (lines []string) {
	line := ""
	fits := func(text string) bool { return f.Width(strings.TrimSpace(text)) <= width+1e-6 }
	add := func(more string) {
		if !fits(line+more) && strings.TrimSpace(line) != "" {
			lines = append(lines, strings.TrimSpace(line))
			line = ""
		}
		line += more
	}
	for _, word := range words(text) {
		if fits(word) {
			add(word)
			continue
		}
		for _, letter := range word {
			add(string(letter))
		}
	}
	if last := strings.TrimSpace(line); last != "" {
		lines = append(lines, last)
	}
	return lines
}

// widest returns the width of the widest of some lines.
func (f Font) widest(lines []string) (width float64) {
	for _, line := range lines {
		width = max(width, f.Width(strings.TrimSpace(line)))
	}
	return width
}

// extent returns how far some lines reach from the first to the last.
func (f Font) extent(lines []string) float64 { return float64(float64(len(lines)) * f.lineHeight()) }

// block adds lines that are centred on y or, if they are turned, on x.
func (p *Picture) block(x, y float64, lines []string, f Font) {
	for i, line := range lines {
		offset := float64((float64(i) - float64(len(lines)-1)/2) * f.lineHeight())
		if f.Turned {
			p.Text(x+offset, y, line, f)
		} else {
			p.Text(x, y+offset, line, f)
		}
	}
}

// Paragraph adds a text, wrapped to a width, from top downwards. It returns the height that the text took.
func (p *Picture) Paragraph(x, top float64, text string, f Font, width float64) float64 {
	lines := f.Wrap(text, width)
	p.block(x, top+f.extent(lines)/2, lines, f)
	return f.extent(lines)
}

// Captioned returns the picture under a heading and above some notes, so that a file of it explains itself.
// The first note lists the labels that it omitted.
func (p *Picture) Captioned(heading string, notes ...string) *Picture {
	const margin = 4
	out := &Picture{Title: p.Title, Width: p.Width}
	if heading != "" {
		out.Height = out.Paragraph(margin, margin, heading, Font{Size: 13, Bold: true}, p.Width-2*margin) + 2*margin
	}
	out.Place(p, 0, out.Height)
	out.Height += p.Height
	for _, note := range append([]string{p.omissions()}, notes...) {
		out.Height += out.Paragraph(margin, out.Height, note, Font{Size: 11, Colour: Muted}, p.Width-2*margin)
	}
	out.Height += margin
	return out
}
