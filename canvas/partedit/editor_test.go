package partedit

import (
	"fmt"
	"slices"
	"testing"

	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
)

const sampleWidget = `{"Root": {"Name": "Root", "Class": "Border", "Width": 400, "Height": 200, "Fill": [1, 1, 1, 1], "Children": [
  {"Name": "Icon", "Class": "Border", "X": 30, "Y": 30, "Width": 40, "Height": 20, "Fill": [1, 0, 0, 1]},
  {"Name": "Half", "Class": "Border", "X": 260, "Y": 120, "Width": 100, "Height": 60, "Fill": [0, 1, 0, 1],
   "RenderScale": [0.5, 0.5], "RenderPivot": [0, 0],
   "Children": [{"Name": "Dot", "Class": "Border", "X": 10, "Y": 10, "Width": 30, "Height": 30, "Fill": [0, 0, 1, 1]}]}]}}`

type harness struct {
	*Editor
	picks    []model.Path
	menus    int
	opened   *model.Part
	failures []error
}

func (b *harness) PickedPaths() []model.Path   { return slices.Clone(b.picks) }
func (b *harness) PickAll(paths []model.Path)  { b.picks = paths }
func (b *harness) Menu(geom.Point)             { b.menus++ }
func (b *harness) OpenSource(part *model.Part) { b.opened = part }
func (*harness) EditText(model.Path)           {}
func (b *harness) Fail(_ string, err error)    { b.failures = append(b.failures, err) }

func newHarness(t *testing.T) *harness { return harnessOf(t, sampleWidget) }

func harnessOf(t *testing.T, widget string) *harness {
	b, doc := &harness{}, persisttest.Parse(t, model.WidgetFile, widget)
	b.Editor = &Editor{Editor: editor.New(doc), File: model.BundleOf(doc).Root, Host: b, Size: geom.Pt(600, 400)}
	b.camera = new(geom.Translate(geom.Pt(100, 100)))
	return b
}

// dragTo presses and moves, without releasing, between two points of the widget at its initial position.
func (b *harness) dragTo(fromX, fromY, toX, toY float64, shift bool) {
	corner := geom.Pt(100, 100)
	b.Handle(input.Event{Kind: input.Press, At: corner.Add(geom.Pt(fromX, fromY))})
	b.Handle(input.Event{Kind: input.Move, At: corner.Add(geom.Pt(toX, toY)), Shift: shift})
}

func (b *harness) click(x, y float64) {
	b.dragTo(x, y, x, y, false)
	b.Handle(input.Event{Kind: input.Release})
}

func (b *harness) picked() string {
	part := edit.PartAt(b.Document(), b.picks[0])
	return fmt.Sprint(part.Name, " ", part.X, part.Y, part.Width, part.Height)
}

func TestEachDragIsOneStepThatEscapeCancels(t *testing.T) {
	for want, drag := range map[string]func(*harness){
		"Icon 90 50 40 20":  func(b *harness) { b.dragTo(50, 40, 110, 60, false) },
		"Icon 90 30 40 20":  func(b *harness) { b.dragTo(50, 40, 110, 60, true) },
		"Icon 180 50 40 20": func(b *harness) { b.dragTo(50, 40, 203, 60, false) },    // snaps to the root's middle
		"Dot 210 15 30 30":  func(b *harness) { b.dragTo(272, 132, 372, 132, false) }, // at half the scale, and snapped
		"Icon 30 30 80 45":  func(b *harness) { b.click(50, 40); b.dragTo(77, 57, 117, 82, false) },
		"Icon 30 30 80 40":  func(b *harness) { b.click(50, 40); b.dragTo(77, 57, 117, 82, true) },
		"Icon 15 30 55 20":  func(b *harness) { b.click(50, 40); b.dragTo(23, 40, 8, 70, false) },
		"Icon 69 30 1 20":   func(b *harness) { b.click(50, 40); b.dragTo(23, 40, 143, 40, false) },
		"Root 0 0 420 200":  func(b *harness) { b.click(150, 150); b.dragTo(400, 100, 420, 100, false) },
	} {
		t.Run(want, func(t *testing.T) {
			b := newHarness(t)
			before := b.Document()
			drag(b)
			b.Handle(input.Event{Kind: input.Release})
			if b.picked() != want {
				t.Errorf("the part is %s", b.picked())
			}
			b.Undo()
			if b.Document() != before {
				t.Error("one undo does not restore it")
			}
			drag(b)
			b.Cancel()
			b.Handle(input.Event{Kind: input.Release})
			if b.Document() != before {
				t.Error("cancelling does not restore it")
			}
		})
	}
}

func TestZoomingKeepsWhatIsUnderThePointer(t *testing.T) {
	b, at := newHarness(t), geom.Pt(150, 140)
	b.Handle(input.Event{Kind: input.Scroll, At: at, Notches: 3})
	if got := b.View().Apply(geom.Pt(50, 40)); got.Sub(at).Length() > 1e-6 || b.View().XX <= 1 {
		t.Errorf("at zoom %v the point has gone to %v", b.View().XX, got)
	}
}

func TestFramingCentresThePickedPart(t *testing.T) {
	b := newHarness(t)
	b.click(50, 40)
	b.Handle(input.Event{Kind: input.Scroll, At: geom.Pt(10, 10), Notches: 2})
	b.Frame()
	if got := b.onStage().Parts[1].Bounds(); got.Center().Sub(b.Size.Mul(0.5)).Length() > 1e-6 || b.View().XX != 4 {
		t.Errorf("at zoom %v the part is at %v", b.View().XX, got)
	}
}

func TestAResizedStageShowsTheSameMiddle(t *testing.T) {
	b := newHarness(t)
	b.Resize(geom.Pt(600, 200))
	if got := b.View().Apply(geom.Pt(200, 100)); got != geom.Pt(300, 100) || b.View().XX != 0.5 {
		t.Errorf("at zoom %v the middle has gone to %v", b.View().XX, got)
	}
}

func TestARightClickPicksAndOffersAMenuAndARightDragPans(t *testing.T) {
	b := newHarness(t)
	b.Handle(input.Event{Kind: input.Press, At: geom.Pt(150, 140), Button: input.Secondary})
	b.Handle(input.Event{Kind: input.Release})
	b.Handle(input.Event{Kind: input.Press, Button: input.Secondary})
	b.Handle(input.Event{Kind: input.Move, At: geom.Pt(20, 30)})
	b.Handle(input.Event{Kind: input.Release})
	if b.menus != 1 || b.picks[0] != "Root.Children[0]" || b.View().Apply(geom.Point{}) != geom.Pt(120, 130) {
		t.Errorf("there were %d menus, on %s, and the view is %v", b.menus, b.picks, b.View())
	}
}
