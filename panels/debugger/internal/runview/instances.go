package runview

import (
	"fmt"
	"slices"

	"wbpsm/canvas/input"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
)

const (
	gap            = 6
	lineHeight     = 19
	maxColumnWidth = 210
	// stageTop leaves a line above each stage for its caption.
	stageTop = lineHeight + 4
)

// Instances draws a column for each instance: its widget, and below that its state and values.
type Instances struct {
	OnChoose func(*sim.Instance)

	instances   []*sim.Instance
	columnWidth float64
	// skipped counts the facts that are scrolled out of view.
	skipped     int
	keys        []sim.Probe
	keysProgram *runtime.Program
}

// Draw draws the instances of a recorded run at the given size.
func (u *Instances) Draw(live *sim.Live, size geom.Point, colors *palette.Palette) *scene.Scene {
	if m := live.MachineOf(live.Selected()); m.Program() != u.keysProgram {
		u.keys, u.keysProgram = sim.DeclaredKeys(m), m.Program()
	}
	u.instances = live.Instances()
	u.columnWidth = min(maxColumnWidth, (size.X-labelWidth-margin+gap)/float64(len(u.instances)))
	out, facts := &scene.Scene{Background: colors.Canvas}, live.Compare(u.keys)
	stage := max(min(76, size.Y/3), min(size.Y-float64(len(facts))*lineHeight-stageTop-16, u.columnWidth*0.62))
	for i, instance := range u.instances {
		drawStage(out, live, instance, geom.XYWH(u.left(i), stageTop, u.columnWidth-gap, stage), colors)
	}
	top := stageTop + stage + gap
	available := max(2, int((size.Y-top)/lineHeight))
	if len(facts) > available {
		available--
	}
	u.skipped = max(0, min(u.skipped, len(facts)-available))
	shown, rest := facts[u.skipped:min(u.skipped+available, len(facts))], facts[min(u.skipped+available, len(facts)):]
	for i, fact := range shown {
		u.drawFact(out, fact, top+lineHeight*(float64(i)+0.5), colors)
	}
	if len(rest) > 0 {
		differing := xslices.Count(rest, func(f sim.ComparisonRow) bool { return slices.Contains(f.Differs, true) })
		text := fmt.Sprintf("Scroll for %d more, of which %d differ", len(rest), differing)
		drawText(out, geom.Pt(margin, top+lineHeight*(float64(available)+0.5)), text, colors.Tone(palette.Muted))
	}
	return out
}

func (u *Instances) left(column int) float64 { return labelWidth + float64(column)*u.columnWidth }

func drawStage(out *scene.Scene, live *sim.Live, instance *sim.Instance, box geom.Rect, colors *palette.Palette) {
	m, frame := live.MachineOf(instance), scene.Box{Rect: box, Radius: 6, Stroke: colors.Border, StrokeWidth: 1}
	if instance == live.Selected() {
		frame.Stroke, frame.StrokeWidth = colors.Tone(palette.Accent), 1.5
	}
	out.Add(widgetview.BackdropIn(box, 6, colors)...)
	if tree := m.Program().PartTree(); len(tree.Parts) > 0 {
		out.Add(widgetview.Draw(tree, tester.Looks(m), widgetview.Fit(tree, box, 1)).Items...)
	}
	title := fmt.Sprint("#", instance.Number)
	if instance.Lag > 0 {
		title += " · " + sim.FormatTime(instance.Lag) + " behind"
	}
	out.Add(frame)
	drawText(out, box.Min.Add(geom.Pt(2, -lineHeight/2.0)), font.Cut(title, box.Width()-2), colors.Tone(palette.Muted))
}

func (u *Instances) drawFact(out *scene.Scene, fact sim.ComparisonRow, y float64, colors *palette.Palette) {
	drawText(out, geom.Pt(margin, y), font.Fit(fact.Label, labelWidth-margin-gap), colors.Tone(palette.Muted))
	for i, value := range fact.Values {
		cell, tone := geom.XYWH(u.left(i), y-lineHeight/2+1, u.columnWidth-gap, lineHeight-2), palette.Text
		if fact.Differs[i] {
			value, tone = "≠ "+value, palette.Amber
			out.Add(scene.Box{Rect: cell, Radius: 4, Fill: colors.Soft(tone)})
		}
		drawText(out, geom.Pt(cell.Min.X+7, y), font.Cut(value, cell.Width()-10), colors.Tone(tone))
	}
}

// Handle implements [input.Handler]. A press chooses an instance, and the wheel scrolls.
func (u *Instances) Handle(e input.Event) {
	column := int((e.At.X - labelWidth) / max(u.columnWidth, 1))
	switch {
	case e.Kind == input.Press && e.At.X >= labelWidth && column < len(u.instances):
		u.OnChoose(u.instances[column])
	case e.Kind == input.Scroll && e.Notches < 0:
		u.skipped++
	case e.Kind == input.Scroll:
		u.skipped--
	}
}
