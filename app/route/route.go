// Package route keeps the page's place in the fragment of its address, as #key=value pairs.
// It only ever replaces the address: a new history entry in a frame would be one in the host page too.
package route

import (
	"maps"
	"net/url"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
)

// The keys of the views.
const (
	Workbench   = "workbench"
	Compare     = "compare"
	Placement   = "placement"
	Experiments = "experiments"
	Learn       = "learn"
)

var values = url.Values{}

// Changed is sent when a value is set, or the user changes the address.
var Changed browser.Signal[struct{}]

// Read takes the values from the address.
func Read() {
	hash := app.Window().Get("location").Get("hash").String()
	values, _ = url.ParseQuery(strings.TrimPrefix(hash, "#")) // the pairs that can be read are kept
	Changed.Send(struct{}{})
}

// Get is the value of a key, or "".
func Get(key string) string {
	return values.Get(key)
}

// Without is a copy of the values, less some keys.
func Without(keys ...string) url.Values {
	rest := maps.Clone(values)
	for _, key := range keys {
		rest.Del(key)
	}
	return rest
}

// Set gives a key a value, or removes it if the value is "".
func Set(key, value string) {
	if value == "" {
		Remove(key)
	} else if values.Get(key) != value {
		values.Set(key, value)
		write()
	}
}

// Remove takes keys out of the address.
func Remove(keys ...string) {
	if rest := Without(keys...); len(rest) < len(values) {
		values = rest
		write()
	}
}

func write() {
	browser.Glue().Call("setFragment", values.Encode())
	Changed.Send(struct{}{})
}

// View is the key of the view that is shown.
func View() string {
	if view := Get("view"); view != "" {
		return view
	}
	return Workbench
}

// Show goes to a view.
func Show(view string) {
	if view == Workbench {
		view = ""
	}
	Set("view", view)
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
