package joint

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"localitylab/algo/fault"
	"localitylab/algo/scenario"
	"localitylab/algo/units"
)

// ParseDegrees reads degrees as people type or paste them: whole numbers with commas, semicolons, spaces or
// line ends between them, or a table with one block to a row. A table's degrees are its only column of
// numbers, or the one headed "degree" or "jobs". Titles above the numbers are passed over.
func ParseDegrees(text string) ([]int64, error) {
	var degrees []int64
	var header []string
	number := 0
	for line := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")) {
		number++
		fields := splitFields(line)
		switch {
		case len(fields) == 0 || strings.HasPrefix(fields[0], "#"):
			continue
		case len(degrees) == 0 && isHeading(fields):
			header = fields
			continue
		}
		found, err := lineDegrees(line, fields, header)
		if err != nil {
			err.Line = number
			return nil, err
		}
		degrees = append(degrees, found...)
		if err := scenario.AtMost("", "blocks", len(degrees), scenario.MaxObjects); err != nil {
			return nil, err
		}
	}
	if len(degrees) == 0 {
		return nil, &fault.Error{Problem: "the list of degrees is empty", Mend: "give the number of jobs of each block, such as 5, 1, 9, 3"}
	}
	return degrees, nil
}

// splitFields splits at tabs if there are any, as a spreadsheet's cells may hold spaces and commas.
func splitFields(line string) []string {
	const wrapping = "[]\"'\ufeff"
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	if strings.Contains(strings.TrimSpace(line), "\t") {
		isSeparator = func(r rune) bool { return r == '\t' }
	}
	var fields []string
	for field := range strings.FieldsFuncSeq(line, isSeparator) {
		if field = strings.Trim(strings.TrimSpace(field), wrapping); field != "" {
			fields = append(fields, field)
		}
	}
	return fields
}

func isWord(field string) bool { return unicode.IsLetter([]rune(field)[0]) || field[0] == '/' }

// isHeading tells a title or a row of column names from a named block, which is one word and then numbers.
func isHeading(fields []string) bool {
	return isWord(fields[0]) && (len(fields) == 1 || slices.ContainsFunc(fields[1:], isWord))
}

// grouped matches a number such as 1,500, or 1 500 with a space that only a program would write.
var grouped = regexp.MustCompile(`(?:^|[\s;"\[])([1-9]\d{0,2}(?:[,\x{a0}\x{202f}]\d{3}))(?:$|[\s;"\]]|, )`)

func lineDegrees(line string, fields, header []string) ([]int64, *fault.Error) {
	if m := grouped.FindStringSubmatch(line); m != nil && !slices.Contains(fields, m[1]) && len(fields) != max(len(header), 1) {
		return nil, &fault.Error{
			Problem: fault.Quote(m[1]) + " could be one number or two",
			Mend:    "write thousands without a separator, and put a space after each comma between degrees",
		}
	}
	column := slices.IndexFunc(header, func(name string) bool {
		return fault.Match(name, []string{"degree", "degrees", "jobs", "d"}) >= 0
	})
	switch tabled := len(header) > 1 && len(header) == len(fields); {
	case fault.Match(fields[0], []string{"total", "sum"}) >= 0:
		return nil, &fault.Error{Problem: "this row is a total, not a block", Mend: "remove it"}
	case tabled && column >= 0:
		fields = fields[column : column+1]
	case len(header) > 1 && column >= 0:
		return nil, &fault.Error{Problem: "this row has " + units.Plural(len(fields), "cell") + ", unlike the header", Mend: "give every block its degree, or remove the header"}
	case len(fields) == 2 && isWord(fields[0]):
		fields = fields[1:]
	case tabled:
		return nil, &fault.Error{Problem: "it is not clear which column has the degrees", Mend: `head it "degree", or paste it alone`}
	}
	degrees := make([]int64, len(fields))
	for i, field := range fields {
		degree, err := units.ParseCount(field)
		switch {
		case err != nil || degree < 0:
			return nil, &fault.Error{Problem: fault.Quote(field) + " is not a number of jobs", Mend: "write a whole number, 0 or more"}
		case degree > scenario.MaxDegree:
			return nil, &fault.Error{Problem: fault.Quote(field) + " is above the limit of " + units.Plural(int64(scenario.MaxDegree), "job")}
		}
		degrees[i] = degree
	}
	return degrees, nil
}
