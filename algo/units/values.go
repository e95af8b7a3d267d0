package units

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"localitylab/algo/fault"
)

// List reads a typed list of values, such as "1, 2, 4", "0,5; 1,5" or "1 GB 2 GB".
//
// Commas and spaces separate values, but also occur inside numbers. They are inside a number where semicolons or
// tabs separate the values, or where the digits after them begin with a zero, as in 1 000. A list that still has
// two readings, such as "100,200, 400", is refused.
type List struct {
	// Whole says that the values are whole numbers, so that they have no decimal comma and no unit.
	Whole bool
	// ManyLines says that the text is one of several lines of the list.
	ManyLines bool
}

var (
	decimalComma = regexp.MustCompile(`^[+-]?\d+,\d+([eE][+-]?\d+)?$`)
	// leadingZero finds digits that nobody would write as a number of their own.
	leadingZero = regexp.MustCompile(`[,\pZ]0\d`)
	// thousandsGroup finds such digits where they look like the thousands of the number before them.
	thousandsGroup = regexp.MustCompile(`(?:^|[,\pZ])([1-9]\d{0,2}[,\pZ]0\d\d)(?:\D|$)`)
	// threeHundreds begins "100 200 400", which is far likelier a list than a count.
	threeHundreds = regexp.MustCompile(`^\d{3}([, ]\d{3}){2}`)
)

// Split returns the values of one line, each as it was typed. An error is a *fault.Error.
func (l List) Split(line string) ([]string, error) {
	var values []string
	cells := pieces(line, func(r rune) bool { return r == ';' || r == '\t' })
	for _, cell := range cells {
		if len(cells) > 1 && (List{}).isOneNumber(cell) {
			values = append(values, cell)
			continue
		}
		runs := splitAtPlainCommas(cell)
		for _, run := range runs {
			found, err := l.splitRun(run, l.ManyLines || len(cells) > 1 || len(runs) > 1)
			if err != nil {
				return nil, err
			}
			values = append(values, found...)
		}
	}
	return values, checkLastUnit(values)
}

// JoinValues writes a list so that Split reads it back.
func JoinValues(values []string) string {
	hasMark := func(value string) bool {
		digits, _ := split(value)
		return strings.ContainsFunc(digits, isMark)
	}
	if slices.ContainsFunc(values, hasMark) {
		return strings.Join(values, "; ")
	}
	return strings.Join(values, ", ")
}

func isComma(r rune) bool { return r == ',' }

func isMark(r rune) bool { return isComma(r) || unicode.IsSpace(r) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// pieces splits text, and drops the brackets and quotes of a list that was copied from a program.
func pieces(text string, isSeparator func(rune) bool) []string {
	var found []string
	for piece := range strings.FieldsFuncSeq(text, isSeparator) {
		piece = strings.TrimFunc(piece, func(r rune) bool { return isMark(r) || strings.ContainsRune(`[]"'`, r) })
		if piece != "" {
			found = append(found, piece)
		}
	}
	return found
}

// splitAtPlainCommas splits at the commas that cannot be inside a number, as they are not between two digits.
func splitAtPlainCommas(cell string) []string {
	marked := []byte(cell)
	for i := 1; i < len(cell)-1; i++ {
		if cell[i] == ',' && (!isDigit(cell[i-1]) || !isDigit(cell[i+1])) {
			marked[i] = ';'
		}
	}
	return pieces(string(marked), func(r rune) bool { return r == ';' })
}

// isOneNumber reports whether text can be one number with commas or spaces in it, and perhaps a unit.
func (l List) isOneNumber(text string) bool {
	digits, unit := split(text)
	if !strings.ContainsFunc(digits, isMark) || strings.ContainsAny(unit, "0123456789") {
		return false
	}
	if commaGroups.MatchString(digits) {
		return true
	}
	if l.Whole && strings.Contains(digits, ",") {
		return false
	}
	return spaceGroups.MatchString(digits) || pointGroups.MatchString(digits) || decimalComma.MatchString(digits)
}

// splitRun splits text whose commas are all between digits. amongOthers says that the list has another separator too.
func (l List) splitRun(run string, amongOthers bool) ([]string, error) {
	if !strings.ContainsFunc(run, isMark) {
		return []string{run}, nil
	}
	words := l.withUnits(pieces(run, unicode.IsSpace))
	switch {
	case l.isOneNumber(run):
		return l.splitNumber(run, amongOthers)
	case isOneDuration(words) && amongOthers:
		return []string{run}, nil
	case isOneDuration(words):
		return nil, oneOrSeveral(run)
	case len(words) == 1:
		return pieces(run, isComma), checkGroups(run)
	}
	for _, piece := range pieces(run, isComma) {
		if l.isOneNumber(piece) && !strings.HasPrefix(piece, "0") {
			return nil, oneOrSeveral(piece)
		}
	}
	var values []string
	for _, word := range words {
		found, err := l.splitRun(word, true)
		if err != nil {
			return nil, err
		}
		values = append(values, found...)
	}
	return values, checkGroups(strings.ReplaceAll(run, ",", "_"))
}

// splitNumber decides about text that can be read as one number or as several.
func (l List) splitNumber(run string, amongOthers bool) ([]string, error) {
	if leadingZero.MatchString(run) {
		return []string{run}, nil
	}
	several := l.withUnits(pieces(run, isMark))
	isEvenList := len(several) > 2 || strings.Join(several, " ") == run
	if isEvenList && !amongOthers || l.Whole && threeHundreds.MatchString(run) {
		return several, nil
	}
	return nil, oneOrSeveral(run)
}

// withUnits joins each number to the words after it, unless they are a value of their own.
func (l List) withUnits(words []string) []string {
	var values []string
	afterNumber := false
	for _, word := range words {
		hasDigit := strings.ContainsAny(word, "0123456789")
		if afterNumber && !hasDigit && !IsUnlimited(word) {
			values[len(values)-1] += " " + word
			continue
		}
		values = append(values, word)
		afterNumber = hasDigit && !l.Whole
	}
	return values
}

// IsUnlimited reports whether a word stands for the absence of a limit.
func IsUnlimited(word string) bool {
	return fault.Match(word, []string{"unlimited", "none", "inf"}) >= 0
}

// isOneDuration reports whether words are durations in ever smaller units, as in "1h 30min".
func isOneDuration(words []string) bool {
	var previous Seconds
	for i, word := range words {
		_, unit := split(word)
		multiplier, err := ParseSeconds("1" + unit)
		if unit == "" || err != nil || i > 0 && multiplier >= previous {
			return false
		}
		previous = multiplier
	}
	return len(words) > 1
}

// checkGroups refuses "1 000 2 000", where one mark both separates numbers and groups their digits.
func checkGroups(run string) error {
	if found := thousandsGroup.FindStringSubmatch(run); found != nil {
		return oneOrSeveral(found[1])
	}
	return nil
}

// checkLastUnit refuses "1, 2, 4 GB", whose unit may be meant for all of its values.
func checkLastUnit(values []string) error {
	if len(values) < 2 {
		return nil
	}
	last := values[len(values)-1]
	_, unit := split(last)
	if !isScaledUnit(unit) {
		return nil
	}
	for _, value := range values {
		if digits, own := split(value); own == "" && strings.ContainsAny(digits, "123456789") {
			return &fault.Error{
				Problem: fault.Quote(value) + " has no unit, but " + fault.Quote(last) + " has one",
				Fix:     "write the unit after each value",
			}
		}
	}
	return nil
}

// isScaledUnit reports whether a unit changes the value of a number: GB does, and s does not.
func isScaledUnit(unit string) bool {
	size, notSize := ParseBytes("1" + unit)
	rate, notRate := ParseRate("1" + unit)
	duration, notDuration := ParseSeconds("1" + unit)
	return unit == "%" || notSize == nil && size != 1 ||
		notRate == nil && rate != 1 || notDuration == nil && duration != 1
}

func oneOrSeveral(text string) error {
	return &fault.Error{
		Problem: fault.Quote(text) + " could be one value or several",
		Fix:     "put a comma and a space between values, and write numbers such as 1500 and 1.5 without either",
	}
}
