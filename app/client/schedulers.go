package client

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/algo/report"
	"localitylab/wasm/protocol"
)

var schedulers []report.Scheduler

// Schedulers calls done with the list of schedulers, then renders the component of ctx.
func Schedulers(ctx app.Context, done func([]report.Scheduler)) {
	ctx.Async(func() {
		if schedulers == nil {
			// A worker that cannot answer this cannot run either, and the run reports that.
			schedulers, _ = Call(context.Background(), Main(), protocol.Schedulers, protocol.None{}, nil)
		}
		ctx.Dispatch(func(app.Context) { done(schedulers) })
	})
}
