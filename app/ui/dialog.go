package ui

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Dialog is modal for as long as it is rendered; onClose must stop rendering it. Its Class may be "wide".
func Dialog(title string, onClose func(app.Context), body ...app.UI) app.HTMLDialog {
	closed := func(ctx app.Context, _ app.Event) { onClose(ctx) }
	return app.Dialog().Class("dialog").Aria("label", title).On("close", closed, Fresh()).Body(
		&opener{},
		app.Div().Class("dialog-body").Body(app.H2().Text(title), app.Div().Class("stack").Body(body...)),
		IconButton("close", "Close", onClose).Class("dialog-close"),
	)
}

// Actions is the row of buttons at the foot of a dialog.
func Actions(buttons ...app.UI) app.UI {
	return app.Div().Class("actions").Body(buttons...)
}

// opener shows the dialog that holds it, and gives the focus back afterwards.
type opener struct {
	app.Compo
	focused app.Value
}

func (o *opener) OnInit() {
	o.focused = app.Window().Get("document").Get("activeElement")
}

func (o *opener) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	o.JSValue().Get("parentElement").Call("showModal")
}

func (o *opener) OnDismount() {
	if o.focused.Truthy() {
		o.focused.Call("focus")
	}
}

func (o *opener) Render() app.UI {
	return app.Span().Hidden(true)
}
