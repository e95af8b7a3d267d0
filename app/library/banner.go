package library

import (
	"errors"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/app/store"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// Banner says that work is not being saved, and offers it as a file. It shows nothing while all is well.
func (l *Library) Banner() app.UI {
	if l.denied != nil {
		const text = "This browser does not let Locality Lab store anything, so your work lasts only while this tab is open."
		return ui.Notice("warning", text, downloadButton("Download the scenario", l.state.Document())).Class("warning")
	}
	if l.fault == nil {
		return app.Text("")
	}
	text := "Your work could not be saved. " + ui.Sentence(l.fault.Error())
	if errors.Is(l.fault, store.ErrFull) {
		text += " Download it, or make room in the library."
	}
	var actions []app.UI
	for _, d := range l.unsaved {
		label := "Download the scenario"
		if d != l.current {
			label = "Download " + title(d.document.Scenario.Name)
		}
		actions = append(actions, downloadButton(label, d.document))
	}
	retry := ui.Button("refresh", "Try again", func(app.Context) { l.flush(slices.Clone(l.unsaved)) }).Class("small")
	return ui.Notice("warning", text, append(actions, retry)...).Class("warning")
}

func downloadButton(label string, d *protocol.Document) app.UI {
	return ui.Button("download", label, func(ctx app.Context) {
		ctx.Async(func() {
			if err := Export(d); err != nil {
				browser.Post(func() { ui.Toast(ui.Sentence(err.Error())) })
			}
		})
	}).Class("small")
}
