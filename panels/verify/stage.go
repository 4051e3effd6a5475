package verify

import (
	"cmp"
	"context"
	"strings"
	"time"

	"wbpsm/canvas"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify"
)

// stage is a small picture of a widget that is being given some steps.
type stage struct {
	// view and closeUp narrow the picture. If they are not set, it shows the whole widget.
	view      verify.View
	closeUp   geom.Rect
	thumbnail widgetview.Thumbnail
	surface   *canvas.Surface
}

func newStage() *stage {
	s := &stage{}
	s.surface = newThumbnail(&s.thumbnail)
	return s
}

// show shows a program after some steps, and some more time.
func (s *stage) show(program *runtime.Program, steps []model.Step, elapsed time.Duration, tone palette.Tone) {
	driver := tester.Driver{Machine: runtime.Start(program)}
	for at := range steps {
		_, _ = driver.Apply(context.Background(), &steps[at]) // a runaway is shown as far as it gets
	}
	_ = driver.Machine.Tick(elapsed)
	states := xslices.Map(driver.Machine.Tracks(), sim.FormatActive)
	s.thumbnail = widgetview.Thumbnail{
		Of: cmp.Or(s.view.File, program.Bundle().Root), Looks: s.view.Pose(tester.Looks(driver.Machine)), Tone: tone, CloseUp: s.closeUp,
		Caption: strings.Join(states, " · "), Remark: sim.FormatTime(driver.Machine.Time()),
	}
	s.surface.Refresh()
}
