package verify

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/runtime/verify"
)

const stripNameWidth = 150

type contactSheet struct {
	p      *Panel
	view   *fyne.Container
	strips []verify.Strip
	rows   *widget.List
}

func newContactSheet(p *Panel) *contactSheet {
	s := &contactSheet{p: p}
	s.rows = kit.NewMixedList(func() int { return len(s.strips) }, 84, s.row)
	points := container.NewGridWithColumns(verify.Segments + 1)
	for point := range verify.Segments + 1 {
		label := fmt.Sprintf("%d%% played", 100*point/verify.Segments)
		switch point {
		case 0:
			label = "At once"
		case verify.Segments:
			label = "At the end"
		}
		points.Add(kit.Heading(label).Aligned(fyne.TextAlignCenter))
	}
	head := kit.Sized(0, 28, kit.Line(kit.Sized(stripNameWidth, 0, kit.Heading("Interrupted")), kit.Grow(points)))
	legend := kit.NewParagraph("Each row is one change of state, made at five points of the animation that it interrupts. "+
		"A picture shows the parts that move, just after the change. Where it is checkered, the widget is transparent. "+
		"A dash is a point at which the change did not come, as in a state without motion.",
		kit.Small, palette.Muted)
	s.view = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, legend), kit.Pad(kit.Inset, 0, head), kit.Grow(kit.Pad(kit.Inset, 0, s.rows)))
	return s
}

func countPops(strip verify.Strip) int { return xslices.Count(strip.Frames[:], (*verify.Frame).Pops) }

// list shows a report, which may be nil. Strips with a pop come first.
func (s *contactSheet) list(report *verify.Report) {
	s.strips = nil
	if report != nil {
		popsFirst := func(a, b verify.Strip) int { return min(countPops(b), 1) - min(countPops(a), 1) }
		s.strips = slices.SortedStableFunc(slices.Values(report.Sheet), popsFirst)
	}
	s.rows.Refresh()
}

func (s *contactSheet) row(index int) fyne.CanvasObject {
	strip := s.strips[index]
	status := kit.Caption("smooth")
	if count := countPops(strip); count > 0 {
		status = kit.NewLabel("pops at "+words.Count(count, "point"), kit.Small, palette.Amber)
	}
	name := kit.Column(0, kit.NewName(string(strip.From), kit.Strong), kit.NewName("→ "+string(strip.To), kit.Plain), status)
	root := s.p.shown.Program.Bundle().Root
	file := xslices.First(s.p.shown.Program.Bundle().Files, func(f *model.File) bool { return f.Document == strip.Definition })
	if file != nil && file != root {
		name.Add(kit.Caption("in " + words.FileTitle(file.Path)))
	}
	frames, area := container.NewGridWithColumns(len(strip.Frames)), stripCloseUp(strip)
	for _, frame := range strip.Frames {
		frames.Add(s.cell(strip.View, frame, area))
	}
	hint := kit.NewHint(kit.Line(kit.Grow(name)), fmt.Sprintf("%s → %s", strip.From, strip.To))
	return container.NewBorder(nil, nil, kit.Sized(stripNameWidth, 0, hint), nil, frames)
}

// stripCloseUp returns the rectangle around the first part that pops in a strip or, if none does, around the parts that are animated.
func stripCloseUp(strip verify.Strip) geom.Rect {
	if frame := xslices.First(strip.Frames[:], (*verify.Frame).Pops); frame != nil {
		return popCloseUp(strip.View, frame)
	}
	var poses [][]model.Look
	for _, frame := range strip.Frames {
		if frame != nil {
			poses = append(poses, frame.After)
		}
	}
	return closeUp(strip.View, strip.Parts, poses...)
}

func popCloseUp(view verify.View, frame *verify.Frame) geom.Rect {
	return closeUp(view, []*model.Part{frame.Jump.Part}, frame.Before, frame.After)
}

func (s *contactSheet) cell(view verify.View, frame *verify.Frame, area geom.Rect) fyne.CanvasObject {
	if frame == nil {
		dash := kit.Caption("–").Aligned(fyne.TextAlignCenter)
		return kit.NewHint(kit.Line(kit.Grow(dash)), "The search did not make the change at this point.")
	}
	thumbnail := &widgetview.Thumbnail{Of: view.File, Looks: view.Pose(frame.After), CloseUp: area, Tone: palette.Muted}
	tip := fmt.Sprintf("After %.3g s in the state\nClick to play it.", frame.At.Seconds())
	if frame.Pops() {
		thumbnail.Outlined, thumbnail.Earlier = view.Part(frame.Jump.Part), view.Pose(frame.Before)
		thumbnail.CloseUp = popCloseUp(view, frame)
		thumbnail.Caption, thumbnail.Remark, thumbnail.Tone = "pop", frame.Jump.String(), palette.Amber
	}
	button := kit.NewArea(newThumbnail(thumbnail), func() {
		s.p.player.load(frame.Steps, true)
		s.p.player.play()
	})
	button.Tip = tip
	return button
}
