package units

import "strings"

// Join lists words in a sentence, in full: "a, b and c", or "a, b or c".
func Join(words []string, conjunction string) string {
	last := len(words) - 1
	if last <= 0 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Some names the first few and counts the rest: "a, b and 7 more". One more is named, which is no longer.
func Some(names []string, few int) string {
	if len(names) <= few+1 {
		return Join(names, "and")
	}
	return strings.Join(names[:few], ", ") + " and " + FormatCount(len(names)-few) + " more"
}
