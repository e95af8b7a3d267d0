// Package sheet writes CSV that a spreadsheet opens safely: text never turns into a formula.
package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// Writer writes rows of CSV.
type Writer struct {
	csv   *csv.Writer
	cells []string
	last  []string // a cell that ends the next row, if the table names its settings
}

// NewWriter starts a table on w with a row of column names.
func NewWriter(w io.Writer, columns ...string) *Writer {
	s := &Writer{csv: csv.NewWriter(w)}
	header := make([]any, len(columns))
	for i, name := range columns {
		header[i] = name
	}
	s.Row(header...)
	return s
}

// WithSettings is NewWriter with a last column, "settings". Only the first row has the text, as there may be
// millions.
func WithSettings(w io.Writer, settings string, columns ...string) *Writer {
	s := NewWriter(w, append(columns, "settings")...)
	s.last = []string{guard(settings)}
	return s
}

// Row writes one row. Numbers of any type are written in full, pointers are followed, and nil, NaN
// and infinity leave the cell empty. All else is text. Flush reports any error.
func (s *Writer) Row(values ...any) {
	s.cells = s.cells[:0]
	for _, value := range values {
		s.cells = append(s.cells, cell(reflect.ValueOf(value)))
	}
	s.cells = append(s.cells, s.last...)
	clear(s.last)
	_ = s.csv.Write(s.cells) // the buffer keeps the first error for Flush
}

// Flush ends the table and returns the first error in writing it.
func (s *Writer) Flush() error {
	s.csv.Flush()
	return s.csv.Error()
}

// Format returns a whole table as CSV.
func Format(columns []string, rows [][]any) string {
	var text strings.Builder
	s := NewWriter(&text, columns...)
	for _, row := range rows {
		s.Row(row...)
	}
	_ = s.Flush() // a strings.Builder never fails
	return text.String()
}

func cell(v reflect.Value) string {
	v = reflect.Indirect(v)
	switch {
	case !v.IsValid():
		return ""
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return ""
		}
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits())
	}
	return guard(fmt.Sprint(v.Interface()))
}

// guard puts an apostrophe before text that a spreadsheet would evaluate (OWASP, "CSV Injection").
// Where the list separator is a semicolon, what follows one starts a cell too.
func guard(text string) string {
	parts := strings.Split(text, ";")
	for i, part := range parts {
		if isFormula(part) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// Unguard gives back the text of a cell that this package wrote.
func Unguard(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	parts := strings.Split(text, ";")
	for i, part := range parts {
		if rest, ok := strings.CutPrefix(part, "'"); ok && isFormula(rest) {
			parts[i] = rest
		}
	}
	return strings.Join(parts, ";")
}

func isFormula(text string) bool {
	text = strings.TrimLeft(text, ` "`)
	return text != "" && strings.ContainsRune("=+-@\t\r\n", rune(text[0]))
}
