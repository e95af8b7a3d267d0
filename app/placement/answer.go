package placement

import (
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/client"
	"localitylab/app/ui"
	"localitylab/wasm/protocol"
)

var errCancelled = errors.New("the work was cancelled; change the problem to start again")

// answer is what a worker last said about a document. The old value stays until the new one is in.
type answer[T any] struct {
	value    T
	err      error
	answered string // the key that value and err are about

	job   client.Job
	asked string
}

// follow asks about a document, unless the question with this key has been asked already.
func (a *answer[T]) follow(ctx app.Context, op protocol.Op[*protocol.Document, T], d *protocol.Document, key string) {
	if key == a.asked {
		return
	}
	a.asked = key
	client.Ask(ctx, &a.job, op, d, func(value T, err error) { a.value, a.err, a.answered = value, err, key })
}

func (a *answer[T]) ready() bool { return a.answered != "" && a.err == nil }

// progress shows the work in flight. Cancelling it also drops the old value, which is about another document.
func (a *answer[T]) progress(label string) app.UI {
	return ui.If(a.job.Running(), func() app.UI {
		return ui.Progress(label, a.job.Step(), func(app.Context) {
			a.job.Cancel()
			a.err = errCancelled
		})
	})
}
