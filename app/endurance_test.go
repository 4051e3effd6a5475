package app

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/google/go-cmp/cmp"

	"wbpsm/canvas"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/session"
)

var (
	enduranceSteps = flag.Int("endurance.steps", 1500, "how many random commands and gestures the window gets")
	enduranceSeed  = flag.Uint64("endurance.seed", 1, "the seed of the random commands and gestures")
)

// monkey uses the window at random, and logs what it has done.
type monkey struct {
	*testWindow
	*rand.Rand
	done []string
}

func oneOf[T any](m *monkey, from []T) (chosen T, ok bool) {
	if len(from) == 0 {
		return chosen, false
	}
	return from[m.IntN(len(from))], true
}

func (m *monkey) log(what ...any) { m.done = append(m.done, strings.TrimSpace(fmt.Sprintln(what...))) }

func (m *monkey) reachable() fyne.CanvasObject {
	if top := m.Canvas.Overlays().Top(); top != nil {
		return top
	}
	return m.Canvas.Content()
}

// command runs a random command. It skips the File and Help menus, because saving or closing would leave nothing to undo.
func (m *monkey) command() {
	var usable []*cmd
	for _, menu := range m.w.menus.all {
		command.Each(menu.Items, "", func(_ string, c *cmd) {
			if c.IsEnabled() && menu.Name != "File" && menu.Name != "Help" && m.Canvas.Overlays().Top() == nil {
				usable = append(usable, c)
			}
		})
	}
	if c, ok := oneOf(m, usable); ok {
		m.log("command", c.Name)
		m.w.menus.runFromMenuBar(c)
	}
}

func (m *monkey) tap() {
	if target, ok := oneOf(m, pt.All[interface {
		fyne.CanvasObject
		fyne.Tappable
	}](m.reachable())); ok {
		labels := pt.TextsIn(target)
		m.log("tap", labels)
		if !slices.ContainsFunc(labels, func(word string) bool { return strings.HasPrefix(word, "Save") }) {
			test.TapAt(target, canvas.Position(m.pointIn(target)))
		}
	}
}

func (m *monkey) pointIn(object fyne.CanvasObject) geom.Point {
	return geom.Pt(m.Float64()*float64(object.Size().Width), m.Float64()*float64(object.Size().Height))
}

func (m *monkey) write() {
	if entry, ok := oneOf(m, pt.All[*kit.Entry](m.reachable())); ok && m.IntN(2) == 0 {
		entry.FocusAndSelect(m.Canvas)
	}
	text, _ := oneOf(m, []string{"0", "-1", "0.25", "3", "1e30", "Idle", "Hover", "None", "A.B", "待機", "#Lit", "{Key}", " "})
	m.log("type", text)
	for _, r := range text {
		if focused := m.Canvas.Focused(); focused != nil {
			focused.TypedRune(r)
		}
	}
}

func (m *monkey) press() {
	key, _ := oneOf(m, []fyne.KeyName{fyne.KeyReturn, fyne.KeyEscape, fyne.KeyEscape, fyne.KeyDown, fyne.KeyRight, fyne.KeyDelete})
	m.log("press", key)
	m.Press(key)
}

// gesture clicks or drags on a canvas, and now and then does something else with the button still down.
func (m *monkey) gesture() {
	on, ok := oneOf(m, pt.All[interface {
		fyne.CanvasObject
		pt.Pointable
	}](m.reachable()))
	if _, isText := on.(*kit.Entry); !ok || isText {
		return
	}
	m.Canvas.Unfocus()
	paint(on)
	from, button := m.pointIn(on), desktop.MouseButtonPrimary
	if m.IntN(8) == 0 {
		button = desktop.MouseButtonSecondary
	}
	m.log("gesture", fmt.Sprintf("%T", on), from)
	if wheel, ok := on.(fyne.Scrollable); ok && m.IntN(6) == 0 {
		wheel.Scrolled(&fyne.ScrollEvent{PointEvent: pt.Mouse(from, 0).PointEvent, Scrolled: fyne.Delta{DY: float32(m.IntN(100) - 50)}})
	}
	for range 1 + m.IntN(2) {
		on.MouseDown(pt.Mouse(from, button))
		for range m.IntN(3) {
			on.Dragged(&fyne.DragEvent{PointEvent: pt.Mouse(m.pointIn(on).Mul(1.2), button).PointEvent})
			if m.IntN(10) == 0 {
				m.command()
			}
		}
		on.MouseUp(pt.Mouse(from, button))
	}
}

// animate selects a part in the Animate tab, moves the playhead, and then drags on the stage or drops a motion there.
func (m *monkey) animate() {
	if m.Canvas.Overlays().Top() != nil || !m.w.canAnimate() {
		return
	}
	m.log("animate")
	m.w.OpenMotion(false)
	if !m.w.motion.HasStage() {
		return
	}
	part, _ := oneOf(m, m.w.widgetFile().PartTree().Parts)
	m.w.motion.SelectParts([]model.PartName{part.Name})
	m.w.current.Notify(session.Selection)
	m.w.motion.Seek(m.Float64())
	stage := m.w.motion.Surface()
	paint(stage)
	middle := geom.Pt(float64(stage.Size().Width), float64(stage.Size().Height)).Mul(0.5)
	if motion, ok := oneOf(m, pt.All[interface {
		fyne.CanvasObject
		fyne.Draggable
	}](m.w.motion.Library())); ok && m.IntN(3) == 0 {
		motion.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: stage.Absolute(middle)}})
		motion.DragEnd()
	} else {
		m.Drag(stage, middle.Lerp(m.pointIn(stage), 0.5), m.pointIn(stage), m.pointIn(stage))
	}
}

func (m *monkey) openAnother() {
	if entry, ok := oneOf(m, m.w.workspace.Entries); ok && m.Canvas.Overlays().Top() == nil {
		m.log("open", entry.Path)
		m.w.Open(entry.Path)
	}
}

func (m *monkey) wait() {
	m.log("wait")
	m.Loop.Advance(time.Duration(m.IntN(120)) * time.Millisecond)
	paint(m.Canvas.Content())
}

// paint draws the canvases in an object, because in the real window they are drawn before they get pointer events.
func paint(within fyne.CanvasObject) {
	for _, raster := range pt.All[*fynecanvas.Raster](within) {
		raster.Generator(40, 30)
	}
}

func (m *monkey) step() {
	actions := []func(){m.command, m.command, m.command, m.tap, m.tap, m.tap, m.write, m.press, m.gesture, m.gesture, m.gesture, m.wait}
	if m.IntN(120) == 0 {
		m.openAnother()
	}
	if m.IntN(40) == 0 {
		m.animate()
	}
	actions[m.IntN(len(actions))]()
	// Background work cannot be cancelled in this test, so the longest fuzzing runs are never chosen.
	if m.Shows("million steps") {
		m.w.closePopUps()
	}
	m.closeOtherWindows()
	// Background work is often still under way when the next thing happens.
	if m.IntN(3) > 0 {
		m.Loop.Settle()
	}
}

// closeOtherWindows closes a window that a step has opened, such as the manual. Fyne's test driver puts every pop-up into the newest
// window, so they would pile up there out of reach, and each change of theme would take longer than the last.
func (m *monkey) closeOtherWindows() {
	for _, window := range slices.Clone(m.w.app.Driver().AllWindows()) {
		if window.Canvas() != m.w.Canvas() {
			window.Close()
		}
	}
}

func TestRandomUseNeverPanicsAndCanBeUndone(t *testing.T) {
	m := &monkey{testWindow: windowWithExamples(t), Rand: rand.New(rand.NewPCG(*enduranceSeed, 0))}
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("panic at step %d: %v\nafter:\n%s\n%s", len(m.done), cause, strings.Join(m.done[max(0, len(m.done)-12):], "\n"),
				debug.Stack())
		}
	}()
	m.w.Open(m.folder)
	m.Loop.Settle()
	first := map[string]string{}
	for _, entry := range m.w.workspace.Entries {
		first[entry.Path] = persisttest.Text(t, pt.Must(persist.Read(entry.Path)).Document)
	}
	for range *enduranceSteps {
		m.step()
	}
	m.Canvas.Unfocus()
	m.Loop.Settle()
	for _, doc := range slices.Clone(m.w.workspace.Documents) {
		for _, ok := doc.UndoName(); ok; _, ok = doc.UndoName() {
			doc.Undo()
		}
	}
	for _, doc := range m.w.workspace.Documents {
		if want, known := first[doc.Path]; known && persisttest.Text(t, doc.Document()) != want {
			t.Errorf("undoing everything does not restore %s:\n%s", doc.Path, cmp.Diff(want, persisttest.Text(t, doc.Document())))
		}
	}
}
