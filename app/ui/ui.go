// Package ui holds the widgets that views are made of. They know nothing of scenarios or runs, and they
// deal with go-app's traps, so that views need not. Their look is in public/styles/base*.css.
package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

var serial int

func nextSerial() string {
	serial++
	return strconv.Itoa(serial)
}

// Fresh must go with every handler that is a closure: OnClick(func…, ui.Fresh()). go-app compares
// handlers by their code, and would otherwise keep the variables that the first one captured.
func Fresh() app.EventOption {
	return app.EventScope(nextSerial())
}

// SVG makes an element of a picture. The namespace is not inherited, so every element needs this.
func SVG(tag string) app.HTMLElem {
	return app.Elem(tag).XMLNS("http://www.w3.org/2000/svg")
}

// Hidden is text for screen readers alone.
func Hidden(text string) app.UI {
	return app.Span().Class("sr-only").Text(text)
}

// If is the content when the condition holds, and otherwise an invisible placeholder. go-app matches
// children by position, so without one the siblings after it would lose their state and their focus.
func If(condition bool, content func() app.UI) app.UI {
	if condition {
		return content()
	}
	return app.Text("")
}

// Keyed mounts its content anew whenever the key changes, instead of updating what was there.
func Keyed(key string, content func() app.UI) app.UI {
	return &keyed{Key: key, Content: content}
}

type keyed struct {
	app.Compo
	Key     string
	Content func() app.UI
}

func (k *keyed) CompoID() string { return k.Key }

func (k *keyed) Render() app.UI { return k.Content() }

// Option is one of several things to choose from.
type Option struct {
	Value string
	Label string
	Icon  string // optional; shown by Tabs and Segmented
	Group string // optional; a Select heads neighbours that have the same
}
