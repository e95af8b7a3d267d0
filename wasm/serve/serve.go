//go:build js

// Package serve passes the requests that reach a Web Worker to package ops. public/js/worker.js is its other half.
package serve

import (
	"context"
	"runtime"
	"syscall/js"
	"time"

	"localitylab/algo/progress"
	"localitylab/wasm/ops"
	"localitylab/wasm/protocol"
)

// turn is how long a request works before it lets the worker read its messages.
const turn = 40 * time.Millisecond

var host = js.Global().Get("localityHost")

// InWorker reports whether the program was started in a worker.
func InWorker() bool {
	return host.Truthy()
}

// Forever answers requests until the worker is ended.
func Forever() {
	// The ballast is never touched. It puts off garbage collection, which in WebAssembly has no thread of
	// its own and slows every store of a pointer for as long as a round is unfinished.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go answer(args[0])
		return nil
	}))
	if host.Get("whenIdle").Truthy() {
		warm()
	}
	select {}
}

// warmingTurn is about the longest that a request waits for the warming to give way.
const warmingTurn = 2 * time.Millisecond

func warm() {
	var began time.Time
	// A failure costs only speed, and a test holds that there is none.
	_ = ops.Warm(func(progress.Step) error {
		if time.Since(began) >= warmingTurn {
			await("whenIdle")
			began = time.Now()
		}
		return nil
	})
}

// await calls a function of the host, and blocks until that has called its last argument.
func await(name string, args ...any) {
	resumed := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		return nil
	})
	defer resume.Release()
	host.Call(name, append(args, resume)...)
	<-resumed
}

func answer(request js.Value) {
	call := &ops.Call{Progress: takeTurns(request), NewBlobWriter: newBlobWriter}
	message, err := ops.Answer(call, request.Get("op").String(), messageOf(request))
	if err != nil {
		message, _ = protocol.Encode(protocol.FailureOf(err)) // a Failure is only text and integers
	}
	host.Call("reply", request, err == nil, bytesToJS(message.JSON), partsToJS(message.Parts))
}

// takeTurns makes the hook that pauses a request. Sleeping would not do: two requests that sleep in turn
// never let Go return to the event loop.
func takeTurns(request js.Value) progress.Hook {
	began := time.Now()
	cancelled := false
	return func(step progress.Step) error {
		if !cancelled && time.Since(began) >= turn {
			await("pause", request, step.Stage, step.Done, step.Total)
			began = time.Now()
			cancelled = request.Get("cancelled").Truthy()
		}
		if cancelled {
			return context.Canceled
		}
		return nil
	}
}
