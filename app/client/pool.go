package client

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
	"golang.org/x/sync/errgroup"
)

// Each calls work for 0, 1, … count-1, on as many new workers as the machine has cores, and blocks until
// all are done. The first error, or the end of ctx, stops the rest.
func Each(ctx context.Context, count int, work func(ctx context.Context, w *Worker, i int) error) error {
	indexes := make(chan int, count)
	for i := range count {
		indexes <- i
	}
	close(indexes)

	group, ctx := errgroup.WithContext(ctx)
	for range min(count, app.Window().Get("navigator").Get("hardwareConcurrency").Int()) {
		group.Go(func() error {
			worker := NewWorker()
			defer worker.Close()
			for i := range indexes {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				if err := work(ctx, worker, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
