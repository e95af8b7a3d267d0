package learn

import (
	"cmp"
	"net/url"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/units"
	"localitylab/app/browser"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// links offers a lesson's link and embed, if students can open them.
type links struct {
	app.Compo
	Source protocol.LessonSource
	Title  string
	Save   func(app.Context) // the lesson's file

	said string
}

func (l *links) address(embedded bool) string {
	values := url.Values{route.ViewKey: {route.Learn}, variantKey: {cmp.Or(route.Get(variantKey), "1")}}
	if l.Source.Packed == "" {
		values.Set(nameKey, l.Source.Name)
	} else {
		values.Set(textKey, l.Source.Packed)
	}
	if embedded {
		values.Set("embed", "1")
	}
	return share.ForOthers(route.Link(values, textKey))
}

func (l *links) Render() app.UI {
	save := ui.Button("download", "The lesson's Markdown", l.Save).Class("small")
	if len(l.Source.Packed) > share.MaxLink {
		return ui.Notice("info",
			"This lesson is too long for a link. Hand out its file, which students open in Learn.", save)
	}
	return app.Div().Class("stack").Body(
		share.SiteField("students", func() { l.said = "" }),
		ui.If(share.Reachable(), l.renderLinks),
	)
}

func (l *links) renderLinks() app.UI {
	const height = 900
	copyable := func(label, button, text string) app.UI {
		return app.Div().Class("stack").Body(
			&ui.Field{Label: label, Value: text, ReadOnly: true, Code: true, Rows: 2},
			app.Div().Class("row").Body(ui.Button("copy", button, func(ctx app.Context) { l.copy(ctx, text) })),
		)
	}
	return app.Div().Class("stack").Body(
		app.P().Text(
			"Students type their own variant, such as their student number, or you can put it in each one's link.",
		),
		ui.If(l.Source.Packed != "", func() app.UI {
			return ui.Notice("info", "The link holds the whole lesson, in "+
				units.Plural(len(l.address(false)), "character")+
				". If your platform cuts it off, hand out the lesson's file instead.")
		}),
		copyable("Link", "Copy the link", l.address(false)),
		copyable("HTML for your page", "Copy the HTML", share.Snippet(l.address(true), l.Title, height)),
		app.P().Class("muted").Role("status").Text(l.said),
	)
}

func (l *links) copy(ctx app.Context, text string) {
	ctx.Async(func() {
		said := "Copied."
		if browser.Copy(text) != nil {
			said = "The browser did not allow copying. Select the text and copy it yourself."
		}
		ctx.Dispatch(func(app.Context) { l.said = said })
	})
}
