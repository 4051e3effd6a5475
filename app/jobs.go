package app

import (
	"context"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
)

// work runs something long in the background. If it takes a while, a dialog shows how far it is, and can cancel it.
// What the job returns is called on the loop, unless it was cancelled.
func (w *Window) work(title string, job func(ctx context.Context, progress func(share float64)) (then func())) {
	const patience = 100 * time.Millisecond
	var (
		share   atomic.Uint64
		dismiss func()
		stop    func()
		look    func()
	)
	ctx, cancel := context.WithCancel(context.Background())
	label := kit.NewLabel("Working…", kit.Plain, palette.Muted)
	look = func() {
		if dismiss == nil {
			dismiss = w.dialog(title, label, dialogWidth, choice{cancelText, cancel})
		}
		if done := math.Float64frombits(share.Load()); done > 0 {
			label.SetText(fmt.Sprintf("%.0f%% done", 100*done))
		}
		stop = w.loop.After(patience, look)
	}
	stop = w.loop.After(patience, look)
	w.loop.Background(func() func() {
		then := job(ctx, func(done float64) { share.Store(math.Float64bits(done)) })
		return func() {
			defer cancel()
			if stop(); dismiss != nil {
				dismiss()
			}
			if ctx.Err() == nil {
				then()
			}
		}
	})
}
