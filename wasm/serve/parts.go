//go:build js

package serve

import (
	"errors"
	"io"
	"syscall/js"

	"localitylab/wasm/protocol"
)

var (
	uint8Array = js.Global().Get("Uint8Array")
	blobClass  = js.Global().Get("Blob")
)

func messageOf(request js.Value) protocol.Message {
	message := protocol.Message{JSON: bytesToGo(request.Get("json"))}
	parts := request.Get("parts")
	for i := range parts.Length() {
		if part := parts.Index(i); part.InstanceOf(blobClass) {
			message.Parts = append(message.Parts, protocol.Blob{
				Handle: blob{part}, Size: int64(part.Get("size").Float()),
			})
		} else {
			message.Parts = append(message.Parts, protocol.Bytes(bytesToGo(part)))
		}
	}
	return message
}

func partsToJS(parts []any) []any {
	values := make([]any, len(parts))
	for i, part := range parts {
		switch part := part.(type) {
		case protocol.Bytes:
			values[i] = bytesToJS(part)
		case protocol.Blob:
			values[i] = blobToJS(part)
		}
	}
	return values
}

func blobToJS(b protocol.Blob) js.Value {
	if held, ok := b.Handle.(blob); ok {
		return held.value
	}
	pieces, _ := b.Handle.([][]byte)
	arrays := make([]any, len(pieces))
	for i, piece := range pieces {
		arrays[i] = bytesToJS(piece)
	}
	return blobClass.New(arrays)
}

func bytesToGo(array js.Value) []byte {
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content
}

func bytesToJS(content []byte) js.Value {
	array := uint8Array.New(len(content))
	js.CopyBytesToJS(array, content)
	return array
}

// blob reads a browser's Blob in slices.
type blob struct{ value js.Value }

func (b blob) ReadAt(p []byte, offset int64) (int, error) {
	slice := host.Call("read", b.value, offset, len(p))
	if slice.IsNull() {
		return 0, errors.New("the browser can no longer read the file; it may have been moved or changed")
	}
	n := js.CopyBytesToGo(p, slice)
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// blobWriter gathers pieces in one array, since each new Blob is a message to another process.
type blobWriter struct {
	array js.Value
	held  int
	blobs []any
	size  int64
}

const gatheredBytes = 4 << 20

func newBlobWriter() protocol.BlobWriter { return &blobWriter{array: uint8Array.New(gatheredBytes)} }

func (w *blobWriter) Add(piece []byte) {
	w.size += int64(len(piece))
	for len(piece) > 0 {
		copied := js.CopyBytesToJS(w.array.Call("subarray", w.held), piece)
		w.held, piece = w.held+copied, piece[copied:]
		if w.held == gatheredBytes {
			w.flush()
		}
	}
}

func (w *blobWriter) flush() {
	w.blobs = append(w.blobs, blobClass.New([]any{w.array.Call("subarray", 0, w.held)}))
	w.held = 0
}

func (w *blobWriter) Blob() protocol.Blob {
	w.flush()
	return protocol.Blob{Handle: blob{blobClass.New(w.blobs)}, Size: w.size}
}
