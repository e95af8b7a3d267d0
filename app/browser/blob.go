package browser

import (
	"bytes"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/wasm/protocol"
)

// BytesToGo copies a Uint8Array.
func BytesToGo(array app.Value) []byte {
	content := make([]byte, array.Length())
	app.CopyBytesToGo(content, array)
	return content
}

// BytesToJS copies content into a Uint8Array.
func BytesToJS(content []byte) app.Value {
	array := app.Window().Get("Uint8Array").New(len(content))
	app.CopyBytesToJS(array, content)
	return array
}

// BlobToGo holds a browser's Blob or File without reading it.
func BlobToGo(blob app.Value) protocol.Blob {
	return protocol.Blob{Handle: blob, Size: int64(blob.Get("size").Float())}
}

// BlobToJS is the browser's side of a Blob.
func BlobToJS(blob protocol.Blob) app.Value {
	if value, ok := blob.Handle.(app.Value); ok {
		return value
	}
	pieces, _ := blob.Handle.([][]byte)
	return app.Window().Get("Blob").New([]any{BytesToJS(bytes.Join(pieces, nil))})
}

// Files lists a FileList, from a picker, a drop or a paste.
func Files(list app.Value) []protocol.File {
	files := make([]protocol.File, list.Length())
	for i := range files {
		files[i] = protocol.File{Name: list.Index(i).Get("name").String(), Blob: BlobToGo(list.Index(i))}
	}
	return files
}

// Download hands the user a file. The name may be the user's own text: browsers make it safe.
func Download(name, mediaType string, content protocol.Blob) {
	Glue().Call("download", name, mediaType, BlobToJS(content))
}
