package share

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/route"
	"localitylab/app/ui"
)

type embedChoices struct {
	layout Layout
	height int    // of the preview's content, in pixels
	stop   func() // ends the listening for it
}

// Snippet is the HTML that embeds an address: a plain frame, since course platforms strip scripts.
func Snippet(address, title string, height int) string {
	const frame = `<iframe src="%s" title="%s" width="100%%" height="%d" loading="lazy" style="border:0"></iframe>`
	return fmt.Sprintf(frame,
		html.EscapeString(address), html.EscapeString(cmp.Or(title, "Locality Lab")), height)
}

func (d *Dialog) embedPanel(subject Subject) app.UI {
	layout := &d.embed.layout
	values := d.values()
	hasPanels := route.View() == route.Workbench
	values.Set("embed", "1")
	if subject.scenario != nil {
		maps.Copy(values, layout.values())
		values.Del(route.TabKey)
	}
	address := d.link.Address(values)
	snippet := Snippet(ForOthers(address), subject.Name, d.embed.height)
	// A frame whose address changes would add to this page's history, so each address gets a new one.
	preview := func() app.UI {
		return app.IFrame().Class("embed-preview").Attr("title", "Preview").Attr("src", address).Height(d.embed.height)
	}
	onDisk := app.Window().Get("location").Get("protocol").String() == "file:"
	return app.Div().Class("stack").Body(
		d.localNotice(),
		ui.If(hasPanels, func() app.UI {
			return app.Div().Class("stack").Body(
				d.choices("Show", panels, &layout.Panels),
				d.choices("Let readers", controls, &layout.Controls),
			)
		}),
		d.momentChoice(),
		&ui.Field{Label: "HTML for your page", Value: snippet, ReadOnly: true, Code: true, Rows: 2},
		d.copyRow("Copy the HTML", snippet),
		d.siteField(),
		ui.If(!onDisk, func() app.UI { return ui.Keyed(address, preview) }),
	)
}

func (d *Dialog) choices(legend string, options []ui.Option, chosen *[]string) app.UI {
	boxes := []app.UI{app.Legend().Text(legend)}
	for _, option := range options {
		toggle := func(_ app.Context, on bool) {
			*chosen = slices.DeleteFunc(*chosen, func(value string) bool { return value == option.Value })
			if on {
				*chosen = append(*chosen, option.Value)
			}
			d.said = ""
		}
		boxes = append(boxes, ui.Checkbox(option.Label, slices.Contains(*chosen, option.Value), toggle))
	}
	return app.FieldSet().Class("embed-choices").Body(boxes...)
}

// previewResized takes the height that the preview reports.
func (d *Dialog) previewResized(e app.Event) {
	const least, most = 200, 2000
	frame := d.JSValue().Call("querySelector", "iframe")
	if !frame.Truthy() || !e.Get("source").Equal(frame.Get("contentWindow")) {
		return
	}
	if height := e.Get("data").Get("height"); height.Type() == app.TypeNumber {
		d.ctx.Dispatch(func(app.Context) { d.embed.height = min(max(height.Int(), least), most) })
	}
}
