package share

import (
	"net/url"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/units"
	"localitylab/app/browser"
	"localitylab/app/route"
	"localitylab/app/ui"
)

// Dialog offers what is on screen as a link, an embed or a file.
type Dialog struct {
	app.Compo
	Subject func() Subject
	OnClose func(app.Context)

	ctx      app.Context
	tab      string
	link     Link
	atMoment bool
	busy     bool
	said     string
	fault    error
	embed    embedChoices
}

// OnInit implements app.Initializer.
func (d *Dialog) OnInit() {
	d.tab = "link"
	d.atMoment = true
	d.embed = embedChoices{layout: defaultLayout(), height: 640}
}

// OnMount implements app.Mounter.
func (d *Dialog) OnMount(ctx app.Context) {
	d.ctx = ctx
	d.embed.stop = browser.Listen(app.Window(), "message", d.previewResized)
	route.Noted.Listen(ctx, func(struct{}) { ctx.Update() })
	d.OnUpdate(ctx)
}

// OnUpdate implements app.Updater.
func (d *Dialog) OnUpdate(app.Context) {
	if subject := d.Subject(); subject.Version != d.link.subject.Version {
		d.said = ""
	}
	d.link.Follow(d.ctx, d.Subject())
	d.ctx.Update()
}

// OnDismount implements app.Dismounter.
func (d *Dialog) OnDismount() {
	if d.embed.stop != nil {
		d.embed.stop()
	}
}

// Render implements app.Composer.
func (d *Dialog) Render() app.UI {
	subject := d.Subject()
	tabs := []ui.Option{{Value: "link", Label: "Link", Icon: "link"}}
	if subject.Embeddable {
		tabs = append(tabs, ui.Option{Value: "embed", Label: "Embed", Icon: "code"})
	}
	if subject.Save != nil {
		tabs = append(tabs, ui.Option{Value: "file", Label: "File", Icon: "file"})
	}
	turn := func(_ app.Context, tab string) { d.tab, d.said, d.fault = tab, "", nil }
	title := "Share this " + subject.Noun
	if subject.Name != "" {
		title = "Share “" + subject.Name + "”"
	}
	return ui.Dialog(title, d.OnClose,
		ui.Tabs("Ways to share", tabs, d.tab, turn, ui.Keyed(d.tab, d.panel)),
		ui.Error(d.fault),
	).Class("wide share")
}

func (d *Dialog) panel() app.UI {
	subject := d.Subject()
	switch {
	case d.tab == "file" && subject.Save != nil:
		return d.filePanel(subject)
	case d.link.packing || d.link.subject.Version != subject.Version:
		return app.Progress().Aria("label", "Making the link")
	case d.link.refusal != nil:
		return ui.Error(d.link.refusal, ui.If(subject.Save != nil, func() app.UI { return d.saveButton(subject) }))
	case d.tab == "embed" && subject.Embeddable:
		return d.embedPanel(subject)
	}
	return d.linkPanel(subject)
}

func (d *Dialog) linkPanel(subject Subject) app.UI {
	const safeLength = 2000 // characters that all mail and chat programs keep
	link := ForOthers(d.link.Address(d.values()))
	help := subject.Holds
	if len(link) > safeLength {
		help += " It has " + units.FormatCount(len(link)) +
			" characters, which some mail and chat programs cut off; a file is safer."
	}
	return app.Div().Class("stack").Body(
		d.localNotice(),
		&ui.Field{Label: "Link", Value: link, Help: help, ReadOnly: true, Code: true},
		d.momentChoice(),
		d.copyRow("Copy the link", link),
		d.siteField(),
	)
}

func (d *Dialog) siteField() app.UI { return SiteField("others", func() { d.said = "" }) }

// localNotice warns of an address that others cannot open.
func (d *Dialog) localNotice() app.UI {
	return ui.If(!Reachable(), func() app.UI {
		text := "This works on your computer only. For others, name a published copy below"
		if d.Subject().Save != nil {
			text += ", or send a file"
		}
		return ui.Notice("warning", text+".").Class("warning")
	})
}

// values say what is on screen.
func (d *Dialog) values() url.Values {
	values := route.Shared()
	if !d.atMoment {
		for _, key := range []string{route.MomentKey, route.SelectionKey, route.RivalSelectionKey} {
			values.Del(key)
		}
	}
	return values
}

func (d *Dialog) momentChoice() app.UI {
	moment, err := strconv.ParseFloat(route.Get(route.MomentKey), 64)
	return ui.If(err == nil, func() app.UI {
		label := "Start at " + units.FormatSeconds(moment)
		return ui.Checkbox(label, d.atMoment, func(_ app.Context, on bool) { d.atMoment, d.said = on, "" })
	})
}

func (d *Dialog) copyRow(label, text string) app.UI {
	copyText := func(app.Context) { d.perform("Copied.", func() error { return browser.Copy(text) }) }
	return app.Div().Class("row").Body(
		ui.Button("copy", label, copyText).Class("primary"),
		app.Span().Class("muted").Attr("role", "status").Text(d.said),
	)
}

func (d *Dialog) filePanel(subject Subject) app.UI {
	card := func(title, text string, button app.UI) app.UI {
		return app.Div().Class("card stack").Body(
			app.H3().Text(title), app.P().Class("muted grow").Text(text), app.Div().Body(button),
		)
	}
	save := func(app.Context) { d.perform("", func() error { return saveSingleFile(subject.scenario) }) }
	return app.Div().Class("grid").Body(
		card("The "+subject.Noun, "A file for this page or the command line.", d.saveButton(subject)),
		ui.If(subject.scenario != nil, func() app.UI {
			return card("Locality Lab with the scenario inside",
				"One HTML file that opens from a disk, with no server and no network.",
				ui.Button("download", "Download the page", save).Aria("disabled", d.busy))
		}),
	)
}

func (d *Dialog) saveButton(subject Subject) app.UI {
	save := func(app.Context) { d.perform("", subject.Save) }
	return ui.Button("download", "Download the "+subject.Noun, save).Aria("disabled", d.busy)
}

func (d *Dialog) perform(said string, action func() error) {
	if d.busy {
		return
	}
	d.busy = true
	d.ctx.Async(func() {
		err := action()
		d.ctx.Dispatch(func(app.Context) {
			d.busy = false
			d.fault = err
			d.said = ""
			if err == nil {
				d.said = said
			}
		})
	})
}
