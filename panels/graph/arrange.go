package graph

import (
	"context"
	"time"

	"wbpsm/canvas/arrange"
	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/editor"
	"wbpsm/panels/kit"
	"wbpsm/runtime/sim"
)

const (
	// patience is how long work may take before it says so, and offers to stop.
	patience  = 100 * time.Millisecond
	glideTime = 320 * time.Millisecond
)

// arrange lays out all the cards, or the selected ones, in the background, and glides them into place.
func (p *Panel) arrange(mode arrange.Mode, selectedOnly bool) {
	p.cancelArrange()
	ctx, cancel := context.WithCancel(context.Background())
	def, corners, selected := p.focus.Definition(), p.board.Corners(), p.focus.Selection().IDs(editor.State)
	keepQuiet := p.loop.After(patience, func() { p.show("Arranging…", kit.NewChip("Cancel", func() { p.cancelArrange() })) })
	p.stopArrange = func() {
		cancel()
		keepQuiet()
		p.show("")
	}
	p.loop.Background(func() func() {
		var err error
		if selectedOnly {
			corners, err = arrange.Only(ctx, def, mode, corners, selected)
		} else {
			corners, err = arrange.All(ctx, def, mode)
		}
		return func() {
			if err == nil && ctx.Err() == nil && p.cancelArrange() && p.focus.Definition() == def {
				p.glideTo(corners, !selectedOnly)
			}
		}
	})
}

// cancelArrange stops a layout that is being worked out, and reports whether there was one.
func (p *Panel) cancelArrange() bool {
	stop := p.stopArrange
	if p.stopArrange = nil; stop != nil {
		stop()
	}
	return stop != nil
}

func (p *Panel) glideTo(corners arrange.Corners, frame bool) {
	board, began := p.board, p.loop.Now()
	from, glide := board.Camera, board.Rearrange(corners)
	to := from
	if frame {
		to = from.Framing(board.Diagram().Bounds())
	}
	var step func()
	step = func() {
		share := curve.Ease(model.BlendCubic, float64(p.loop.Now().Sub(began))/float64(glideTime))
		if p.board != board {
			share = 1
		}
		glide(share)
		board.Camera.Center, board.Camera.Zoom = from.Center.Lerp(to.Center, share), from.Zoom+(to.Zoom-from.Zoom)*share
		if p.board == board {
			p.moved()
		}
		if share < 1 {
			p.loop.After(sim.Frame, step)
		}
	}
	step()
}
