// Package route keeps the page's place in the fragment of its address, as #key=value pairs, and with each entry of
// the browser's history. An embed only ever replaces its address: a new entry in a frame is one in the host page too.
package route

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
)

// The views.
const (
	Workbench   = "workbench"
	Compare     = "compare"
	Placement   = "placement"
	Experiments = "experiments"
	Learn       = "learn"
)

// The keys that more than one package reads.
const (
	ViewKey      = "view"
	TabKey       = "tab"
	MomentKey    = "t"
	SelectionKey = "select"
	StepKey      = "step"
	// RivalsKey lists the schedulers of a comparison, and PairKey the two that it plays on one clock.
	RivalsKey = "with"
	PairKey   = "pair"
	// AgainstKey names the scenario that the open one is compared with, and each SetKey a change to that.
	AgainstKey = "against"
	SetKey     = "set"
	// RivalSelectionKey is the selection in the second of two runs.
	RivalSelectionKey = "select2"
	// AdviceKey says that the workbench shows what would help most.
	AdviceKey = "help"
	// CopyKey marks a view that shows a copy from another view, which it names, in place of its own document.
	CopyKey = "from"
)

// EmbedKeys describe an embed, whichever view it shows.
var EmbedKeys = []string{"embed", "panels", "controls", "theme"}

// leftPrefix begins the name under which the values of a view are kept while another is shown.
const leftPrefix = "left."

// Entry is one entry of the browser's history.
type Entry struct {
	Values url.Values // of the address
	// Kept outlasts a reload, but is not in the address, since it means nothing to anyone else.
	Kept map[string]string
}

var present = Entry{Values: url.Values{}, Kept: map[string]string{}}

// Changed is sent when a value is set, or another entry is visited.
var Changed browser.Signal[struct{}]

// Noted is sent after Note has changed a value.
var Noted browser.Signal[struct{}]

// Present is a copy of the entry that is shown.
func Present() Entry {
	return Entry{Values: maps.Clone(present.Values), Kept: maps.Clone(present.Kept)}
}

// Visit shows an entry that the browser went to.
func Visit(e Entry) {
	present = Entry{Values: url.Values{}, Kept: map[string]string{}}
	maps.Copy(present.Values, e.Values)
	maps.Copy(present.Kept, e.Kept)
	changed()
}

func changed() {
	history.write()
	Changed.Send(struct{}{})
}

// Get is the value of a key, or "".
func Get(key string) string {
	return present.Values.Get(key)
}

// Without is a copy of the values, less some keys.
func Without(keys ...string) url.Values {
	rest := maps.Clone(present.Values)
	for _, key := range keys {
		rest.Del(key)
	}
	return rest
}

// Set gives a key a value, or removes it if the value is "".
func Set(key, value string) {
	if value == "" {
		Remove(key)
	} else if Get(key) != value {
		present.Values.Set(key, value)
		changed()
	}
}

// Remove takes keys out of the address.
func Remove(keys ...string) {
	rest := Without(keys...)
	if len(rest) < len(present.Values) {
		present.Values = rest
		changed()
	}
}

// Note sets values that follow what is on screen, such as the moment, and renders nothing. An empty list removes its
// key.
func Note(values url.Values) {
	for key, list := range values {
		if slices.Equal(present.Values[key], list) {
			continue
		}
		present.Values[key] = list
		if len(list) == 0 {
			delete(present.Values, key)
		}
		history.writeSparingly()
		Noted.Send(struct{}{})
	}
}

// Kept is what Keep was given for this entry, or "".
func Kept(name string) string { return present.Kept[name] }

// Keep holds text with this entry and those that follow from it, or with "" drops it.
func Keep(name, text string) {
	if present.Kept[name] == text {
		return
	}
	present.Kept[name] = text
	if text == "" {
		delete(present.Kept, name)
	}
	history.write()
}

// View is the view that the entry shows.
func (e Entry) View() string { return cmp.Or(e.Values.Get(ViewKey), Workbench) }

// View is the view that is shown.
func View() string { return present.View() }

// Push begins a new entry, at first the same as the present one, to which Back returns.
func Push() { history.push() }

// Show goes to a view, as it was last left. Back returns.
func Show(view string) {
	if view != View() || Get(CopyKey) != "" {
		Push()
		Switch(view)
	}
}

// Switch is Show within the present entry.
func Switch(view string) {
	leave()
	present.Values = pick(EmbedKeys)
	left, _ := url.ParseQuery(Kept(leftPrefix + view)) // leave wrote it
	maps.Copy(present.Values, left)
	arrive(view)
}

// ShowCopy goes to a view that is to show a copy from the present view, with values of its own. Back returns.
func ShowCopy(view string, values url.Values) {
	from := View()
	Push()
	leave()
	present.Values = pick(EmbedKeys)
	Note(values)
	present.Values.Set(CopyKey, from)
	arrive(view)
}

// leave keeps the values of the view that is shown.
func leave() {
	if Get(CopyKey) == "" {
		Keep(leftPrefix+View(), Without(slices.Concat(EmbedKeys, LinkKeys, []string{ViewKey})...).Encode())
	}
}

func arrive(view string) {
	if view != Workbench {
		present.Values.Set(ViewKey, view)
	}
	changed()
}

func pick(keys []string) url.Values {
	picked := Without()
	maps.DeleteFunc(picked, func(key string, _ []string) bool { return !slices.Contains(keys, key) })
	return picked
}

// Drop removes values that no longer hold from a view, whether that is shown or not.
func Drop(view string, keys ...string) {
	if view == View() && Get(CopyKey) == "" {
		Remove(keys...)
		return
	}
	left, _ := url.ParseQuery(Kept(leftPrefix + view))
	for _, key := range keys {
		left.Del(key)
	}
	Keep(leftPrefix+view, left.Encode())
}

// Watch calls f, which may be nil, and renders the component of ctx, whenever the address changes.
func Watch(ctx app.Context, f func(app.Context)) {
	Changed.Listen(ctx, func(struct{}) { ctx.Dispatch(f) })
}

// Site is the address of the page without its query and fragment.
func Site() string {
	address, _, _ := strings.Cut(app.Window().Get("location").Get("href").String(), "#")
	address, _, _ = strings.Cut(address, "?")
	return address
}

// Embedded reports whether the page is in its compact form, which stores nothing.
func Embedded() bool {
	return Get("embed") == "1"
}
