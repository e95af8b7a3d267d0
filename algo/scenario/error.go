package scenario

import (
	"fmt"
	"strings"
)

// Error is a fault in what a user gave us: a scenario, an imported file or an option.
type Error struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"` // from 1; 0 when there is none
	Column  int    `json:"column,omitempty"`
	Path    string `json:"path,omitempty"` // such as tasks[3].inputs[0]
	Problem string `json:"problem"`
	Mend    string `json:"mend,omitempty"`
}

func (e *Error) Error() string {
	var parts []string
	if e.File != "" {
		parts = append(parts, e.File)
	}
	if e.Line > 0 {
		parts = append(parts, fmt.Sprintf("line %d", e.Line))
	}
	if e.Path != "" {
		parts = append(parts, e.Path)
	}
	text := strings.Join(append(parts, e.Problem), ": ")
	if e.Mend != "" {
		text += "; " + e.Mend
	}
	return text
}
