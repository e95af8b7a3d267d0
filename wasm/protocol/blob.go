package protocol

import (
	"bufio"
	"bytes"
	"io"
)

// Bytes travel as they are, not as JSON: shape lists, pixels, a file to download.
type Bytes []byte

// Blob is content that the browser holds outside Go's memory. Passing one costs nothing, whatever its size.
type Blob struct {
	// Handle is the browser's Blob in the page, an io.ReaderAt in a worker, or the [][]byte given to NewBlob.
	Handle any
	Size   int64
}

// File is a Blob with a name: a file that the user chose, dropped or pasted.
type File struct {
	Name string `json:"name"`
	Blob Blob   `json:"blob"`
}

// NewBlob holds content that goes to the browser when it is sent.
func NewBlob(pieces ...[]byte) Blob {
	b := Blob{Handle: pieces}
	for _, piece := range pieces {
		b.Size += int64(len(piece))
	}
	return b
}

// BlobWriter makes a Blob of pieces, which it copies.
type BlobWriter interface {
	Add(piece []byte)
	Blob() Blob
}

// MemoryWriter is the BlobWriter that needs no browser.
type MemoryWriter struct{ pieces [][]byte }

// Add implements BlobWriter.
func (w *MemoryWriter) Add(piece []byte) { w.pieces = append(w.pieces, bytes.Clone(piece)) }

// Blob implements BlobWriter.
func (w *MemoryWriter) Blob() Blob { return NewBlob(w.pieces...) }

// sliceSize is large because each read of a browser's Blob is a round trip to another process.
const sliceSize = 4 << 20

// Reader streams the content. Only a worker may call it.
func (b Blob) Reader() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(b.ReaderAt(), 0, b.Size), int(min(b.Size, sliceSize)))
}

// ReaderAt reads any part of the content. Only a worker may call it.
func (b Blob) ReaderAt() io.ReaderAt {
	if source, ok := b.Handle.(io.ReaderAt); ok {
		return source
	}
	pieces, _ := b.Handle.([][]byte)
	if len(pieces) == 1 {
		return bytes.NewReader(pieces[0])
	}
	return bytes.NewReader(bytes.Join(pieces, nil))
}
