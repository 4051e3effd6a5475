package verify

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"wbpsm/model"
	"wbpsm/panels/session"
	"wbpsm/runtime/verify"
)

const (
	// firstBudget keeps a search that nobody asked for to a few seconds.
	firstBudget = 200_000
	// progressEvery is how often a search tells how far it is.
	progressEvery = 150 * time.Millisecond
)

// work is a search in the background, of which only the latest counts.
type work[R any] struct {
	loop session.Loop
	// onChange is told of progress, and of the end.
	onChange func()
	// With neither a result nor an error, the search is under way, or has been stopped or not begun.
	result *R
	err    error
	cancel context.CancelFunc
	tried  *atomic.Int64
}

func (w *work[R]) running() bool { return w.cancel != nil }

// drop stops the search, and forgets what came of the last.
func (w *work[R]) drop() {
	if w.cancel != nil {
		w.cancel()
	}
	w.result, w.err, w.cancel = nil, nil, nil
}

func (w *work[R]) start(options verify.Options, search func(context.Context, verify.Options) (*R, error)) {
	w.drop()
	ctx, cancel := context.WithCancel(context.Background())
	tried := new(atomic.Int64)
	w.cancel, w.tried, options.Progress = cancel, tried, func(n int) { tried.Store(int64(n)) }
	var poll func()
	stopPoll := func() {}
	poll = func() {
		if ctx.Err() == nil {
			stopPoll = w.loop.After(progressEvery, poll)
			w.onChange()
		}
	}
	stopPoll = w.loop.After(progressEvery, poll)
	w.loop.Background(func() func() {
		result, err := search(ctx, options)
		return func() {
			if stopPoll(); ctx.Err() == nil {
				w.drop()
				w.result, w.err = result, err
				w.onChange()
			}
		}
	})
}

// sameDocuments reports whether two bundles, which may be nil, hold the very same documents at the same paths.
func sameDocuments(a, b *model.Bundle) bool {
	if a == nil || b == nil {
		return a == b
	}
	return slices.EqualFunc(a.Files, b.Files, func(a, b *model.File) bool { return a.Document == b.Document && a.Path == b.Path })
}
