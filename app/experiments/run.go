package experiments

import (
	"bytes"
	"context"
	"slices"
	"time"

	"localitylab/algo/report"
	"localitylab/app/browser"
	"localitylab/app/client"
	"localitylab/wasm/protocol"
)

func (s *Session) running() bool { return s.stop != nil || s.eager }

// run makes the runs that the log lacks, on all cores.
func (s *Session) run() {
	if s.eager = s.stale; s.stale || s.summary.Result == nil || s.stop != nil {
		return
	}
	if s.log.Of != s.summary.ID {
		s.log.Of, s.log.Lines = s.summary.ID, nil
	}
	s.trusted, s.foreign, s.err = true, false, nil
	s.save()

	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	whileCurrent := func(f func()) {
		browser.Post(func() {
			if ctx.Err() == nil {
				f()
			}
		})
	}
	spans := s.missing()
	record := func(line []byte) { whileCurrent(func() { s.record(line) }) }
	go func() {
		err := client.Each(ctx, len(spans), func(ctx context.Context, w *client.Worker, i int) error {
			return runSpan(ctx, w, spans[i], record)
		})
		whileCurrent(func() {
			s.pause()
			s.err = err
		})
	}()
}

// missing returns the runs that are still to be made, in spans that stay within an instance.
func (s *Session) missing() []protocol.StudySpan {
	made := make([]bool, s.summary.Result.Total)
	for line := range bytes.Lines(s.log.Lines) {
		from, to := protocol.LogSpan(line)
		for run := max(from, 0); run < min(to, len(made)); run++ {
			made[run] = true
		}
	}
	var spans []protocol.StudySpan
	for from, each := 0, len(s.plan().Schedulers); from < len(made); from += each {
		if first := slices.Index(made[from:from+each], false); first >= 0 {
			spans = append(spans, protocol.StudySpan{Study: s.log.Study, From: from + first, To: from + each})
		}
	}
	return spans
}

// runSpan blocks. If the worker dies, as when a script eats all memory, each run is tried by itself, and
// one that kills its worker again is recorded as failed.
func runSpan(ctx context.Context, w *client.Worker, span protocol.StudySpan, record func([]byte)) error {
	line, err := client.Call(ctx, w, protocol.RunStudy, span, nil)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && span.To > span.From+1:
		for run := span.From; run < span.To; run++ {
			if err := runSpan(ctx, w, protocol.StudySpan{Study: span.Study, From: run, To: run + 1}, record); err != nil {
				return err
			}
		}
		return nil
	case err != nil:
		// A worker that cannot even list the studies is at fault, and not the run.
		if _, broken := client.Call(ctx, w, protocol.StudyLists, protocol.None{}, nil); broken != nil {
			return broken
		}
		line, err = protocol.LogLine([]report.StudyRun{{Run: span.From, Status: report.RunFailed, Problem: err.Error()}})
	}
	record(line)
	return err
}

// record adds to the log, and sees to it that the new runs are soon saved and shown.
func (s *Session) record(line []byte) {
	s.log.Lines, s.unsaved = append(s.log.Lines, line...), append(s.unsaved, line...)
	if s.sumDue {
		return
	}
	s.sumDue = true
	time.AfterFunc(max(time.Until(s.nextSum), 100*time.Millisecond), func() {
		browser.Post(func() {
			if s.sumDue = false; s.stop != nil && !s.summing.Running() {
				s.flush()
			}
		})
	})
}

func (s *Session) flush() {
	if lines := s.unsaved; len(lines) > 0 {
		s.unsaved = nil
		s.write(func(place *shelf) error { return place.addLines(lines) })
	}
	s.sumUp()
}

// pause stops the workers, and keeps the runs that they have made.
func (s *Session) pause() {
	if s.eager = false; s.stop == nil {
		return
	}
	s.stop()
	s.stop, s.stale = nil, true
	s.flush()
	s.notify()
}
