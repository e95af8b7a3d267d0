package share

import (
	"cmp"
	"net/url"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/units"
	"localitylab/app/browser"
	"localitylab/app/library"
	"localitylab/app/route"
	"localitylab/app/state"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

// Dialog offers the open scenario as a link, an embed or a file.
type Dialog struct {
	app.Compo
	State   *state.State
	OnClose func(app.Context)

	ctx      app.Context
	tab      string
	packed   string // "" until it is made, and when it is too long
	refusal  error  // why there is no link
	atMoment bool
	busy     bool
	said     string
	fault    error
	embed    embedChoices
}

// OnInit implements app.Initializer.
func (d *Dialog) OnInit() {
	d.tab, d.atMoment = "link", true
	d.embed = embedChoices{layout: defaultLayout(), height: 640}
}

// OnMount implements app.Mounter.
func (d *Dialog) OnMount(ctx app.Context) {
	d.ctx = ctx
	d.State.SetPlaying(false)
	d.embed.stop = browser.Listen(app.Window(), "message", d.previewSpoke)
	document := d.State.Document()
	ctx.Async(func() {
		packed, err := packForLink(document)
		ctx.Dispatch(func(app.Context) { d.packed, d.refusal = packed, err })
	})
}

// OnDismount implements app.Dismounter.
func (d *Dialog) OnDismount() {
	if d.embed.stop != nil {
		d.embed.stop()
	}
}

func packForLink(d *protocol.Document) (string, error) {
	if d.Bulk != nil {
		return "", errTooLong
	}
	packed, err := Pack(d)
	if len(packed) > MaxLink {
		return "", errTooLong
	}
	return packed, err
}

// Render implements app.Composer.
func (d *Dialog) Render() app.UI {
	tabs := []ui.Option{
		{Value: "link", Label: "Link", Icon: "link"},
		{Value: "embed", Label: "Embed", Icon: "code"},
		{Value: "file", Label: "File", Icon: "file"},
	}
	turn := func(_ app.Context, tab string) { d.tab, d.said, d.fault = tab, "", nil }
	return ui.Dialog("Share "+cmp.Or(d.State.Scenario().Name, "this scenario"), d.OnClose,
		ui.Tabs("Ways to share", tabs, d.tab, turn, ui.Keyed(d.tab, d.panel)),
		ui.Error(d.fault),
	).Class("wide share")
}

func (d *Dialog) panel() app.UI {
	switch {
	case d.tab == "file":
		return d.filePanel()
	case d.refusal != nil:
		return ui.Error(d.refusal, d.scenarioButton())
	case d.packed == "":
		return app.Progress().Aria("label", "Making the link")
	case d.tab == "embed":
		return d.embedPanel()
	}
	return d.linkPanel()
}

func (d *Dialog) linkPanel() app.UI {
	const safeLength = 2000
	others := url.Values{}
	if view := route.View(); view == route.Compare || view == route.Placement {
		others.Set("view", view)
	}
	link := Address(d.packed, d.moment(), others)
	help := "It holds the whole scenario and its scheduler, and opens as a copy. Nothing is uploaded."
	if len(link) > safeLength {
		help += " It has " + units.FormatCount(len(link)) + " characters, which some mail and chat programs cut off; a file is safer."
	}
	return app.Div().Class("stack").Body(
		localNotice(),
		&ui.Field{Label: "Link", Value: link, Help: help, ReadOnly: true, Code: true},
		d.momentChoice(),
		d.copyRow("Copy the link", link),
	)
}

// localNotice warns of an address that works on this computer alone.
func localNotice() app.UI {
	host := app.Window().Get("location").Get("hostname").String()
	return ui.If(host == "" || host == "localhost" || host == "127.0.0.1", func() app.UI {
		const text = "This copy of Locality Lab is on your own computer, so others cannot open its address. " +
			"Send them a file, or share from a published copy."
		return ui.Notice("info", text)
	})
}

func (d *Dialog) moment() float64 {
	if !d.atMoment {
		return state.End
	}
	return d.State.Moment()
}

func (d *Dialog) momentChoice() app.UI {
	return ui.If(d.State.Moment() != state.End, func() app.UI {
		label := "Start at " + units.FormatSeconds(d.State.Moment())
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

func (d *Dialog) filePanel() app.UI {
	card := func(title, text string, button app.UI) app.UI {
		return app.Div().Class("card stack").Body(app.H3().Text(title), app.P().Class("muted grow").Text(text), app.Div().Body(button))
	}
	document := d.State.Document()
	save := func(app.Context) { d.perform("", func() error { return saveSingleFile(document) }) }
	return app.Div().Class("grid").Body(
		card("The scenario", "A JSON file, for this page or the command line.", d.scenarioButton()),
		card("Locality Lab with the scenario inside", "One HTML file that opens from a disk, with no server and no network.",
			ui.Button("download", "Download the page", save).Aria("disabled", d.busy)),
	)
}

func (d *Dialog) scenarioButton() app.UI {
	document := d.State.Document()
	export := func(app.Context) { d.perform("", func() error { return library.Export(document) }) }
	return ui.Button("download", "Download the scenario", export).Aria("disabled", d.busy)
}

func (d *Dialog) perform(said string, action func() error) {
	if d.busy {
		return
	}
	d.busy = true
	d.ctx.Async(func() {
		err := action()
		d.ctx.Dispatch(func(app.Context) {
			d.busy, d.fault, d.said = false, err, ""
			if err == nil {
				d.said = said
			}
		})
	})
}

func saveSingleFile(d *protocol.Document) error {
	packed, err := Pack(d)
	if err != nil {
		return err
	}
	page, err := browser.Await(browser.Glue().Call("singleFile", packed))
	if err == nil {
		browser.Download(cmp.Or(d.Scenario.Name, "locality-lab")+".html", "text/html", browser.BlobToGo(page))
	}
	return err
}
