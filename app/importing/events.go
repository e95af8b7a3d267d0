package importing

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
	"localitylab/wasm/protocol"
)

// pastedName stands for a file's name in messages about pasted text.
const pastedName = "Pasted text"

// listen takes files that are dropped or pasted anywhere on the page.
func (h *Host) listen(ctx app.Context) {
	document := app.Window().Get("document")
	drag := func(over bool) {
		if h.dragging != over {
			ctx.Dispatch(func(app.Context) { h.dragging = over })
		}
	}
	receive := func(e app.Event, files []protocol.File) {
		if len(files) > 0 {
			e.PreventDefault()
			ctx.Dispatch(func(ctx app.Context) { h.receive(ctx, files) })
		}
	}
	h.stops = []func(){
		browser.Listen(document, "dragover", func(e app.Event) {
			if e.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() {
				e.PreventDefault() // or the browser would leave the page for the file
				drag(true)
			}
		}),
		browser.Listen(document, "dragleave", func(e app.Event) {
			if !e.Get("relatedTarget").Truthy() {
				drag(false)
			}
		}),
		browser.Listen(document, "drop", func(e app.Event) {
			drag(false)
			if !e.Get("defaultPrevented").Bool() {
				receive(e, browser.Files(e.Get("dataTransfer").Get("files")))
			}
		}),
		browser.Listen(document, "paste", func(e app.Event) {
			if !browser.Typing(e) && !e.Get("defaultPrevented").Bool() {
				receive(e, clipboardFiles(e.Get("clipboardData")))
			}
		}),
	}
}

// clipboardFiles prefers text, because a spreadsheet also puts a picture of its cells on the clipboard.
// A file manager, for its part, adds the files' names as text.
func clipboardFiles(clipboard app.Value) []protocol.File {
	files := browser.Files(clipboard.Get("files"))
	if len(files) > 0 && !strings.HasPrefix(clipboard.Get("files").Index(0).Get("type").String(), "image/") {
		return files
	}
	text := browser.BlobToGo(app.Window().Get("Blob").New([]any{clipboard.Call("getData", "text/plain")}))
	if text.Size == 0 {
		return nil
	}
	return []protocol.File{{Name: pastedName, Blob: text}}
}
