// Package ops answers the operations of package protocol, by calling package algo. Each feature has a file
// of its own, and list.go lists them all.
//
// An operation is stateless: its request holds all that it needs, and whatever a worker keeps is only a
// cache. That is why a worker can be replaced at any moment without losing anything.
package ops

import (
	"fmt"
	"io"

	"localitylab/algo/progress"
	"localitylab/wasm/protocol"
)

// Call is one request that is being answered.
type Call struct {
	// Progress must be passed to all long work. It lets other requests take their turn, and returns an
	// error once this one is cancelled.
	Progress progress.Hook
	// NewBlobWriter, if set, hands long content to the browser as it is written, so that Go never holds all of it.
	NewBlobWriter func() protocol.BlobWriter
}

// operation is an entry in the list of operations: a name, and the function that answers it.
type operation struct {
	name   string
	answer func(*Call, protocol.Message) (protocol.Message, error)
}

// handle pairs an operation with the function that answers it. The compiler checks that their types agree.
func handle[Request, Answer any](op protocol.Op[Request, Answer], fn func(*Call, Request) (Answer, error)) operation {
	return operation{name: op.Name, answer: func(c *Call, m protocol.Message) (protocol.Message, error) {
		var request Request
		if err := m.Decode(&request, recallDocument); err != nil {
			return protocol.Message{}, err
		}
		result, err := fn(c, request)
		if err != nil {
			return protocol.Message{}, err
		}
		return protocol.Encode(result)
	}}
}

// dispatch finds the operation with a name, and runs it.
func dispatch(c *Call, name string, request protocol.Message) (protocol.Message, error) {
	for _, op := range operations {
		if op.name == name {
			return op.answer(c, request)
		}
	}
	return protocol.Message{}, fmt.Errorf("there is no operation %q", name)
}

// Answer runs the operation with a name. A panic fails that request alone.
func Answer(c *Call, name string, request protocol.Message) (answer protocol.Message, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Locality Lab stopped %s: %v", name, cause)
		}
	}()
	return dispatch(c, name, request)
}

// Read streams a Blob, reporting progress as it goes.
func (c *Call) Read(stage string, blob protocol.Blob) io.Reader {
	return &watchedReader{from: blob.Reader(), hook: c.Progress, step: progress.Step{Stage: stage, Total: blob.Size}}
}

type watchedReader struct {
	from io.Reader
	hook progress.Hook
	step progress.Step
}

func (r *watchedReader) Read(p []byte) (int, error) {
	if r.hook != nil {
		if err := r.hook(r.step); err != nil {
			return 0, err
		}
	}
	n, err := r.from.Read(p)
	r.step.Done += int64(n)
	return n, err
}
