package partedit

import (
	"fmt"
	"strings"
	"testing"

	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
)

const screen = `{"Root": {"Name": "Root", "Class": "CanvasPanel", "Width": 400, "Height": 300, "Children": [
  {"Name": "A", "Class": "Image", "X": 10, "Y": 10, "Width": 40, "Height": 20, "Slot": {}},
  {"Name": "B", "Class": "Image", "X": 70, "Y": 50, "Width": 20, "Height": 20, "Slot": {}},
  {"Name": "C", "Class": "Image", "X": 250, "Y": 20, "Width": 40, "Height": 40, "Slot": {}},
  {"Name": "Row", "Class": "HorizontalBox", "X": 20, "Y": 200, "Width": 300, "Height": 50, "Slot": {}, "Children": [
    {"Name": "P", "Class": "Image", "Width": 60, "Slot": {}}, {"Name": "Q", "Class": "Image", "Width": 80, "Slot": {}}]}]}}`

func (b *harness) pathNamed(name string) model.Path {
	return b.PathOf(b.Tree().Widget.Select(model.PartName(name))[0])
}

func (b *harness) choose(names ...string) *harness {
	b.picks = nil
	for _, name := range names {
		b.picks = append(b.picks, b.pathNamed(name))
	}
	return b
}

func (b *harness) drop(fromX, fromY, toX, toY float64) {
	b.dragTo(fromX, fromY, toX, toY, false)
	b.Handle(input.Event{Kind: input.Release})
}

// selection describes each selected part by its parent and by where layout puts it.
func (b *harness) selection() string {
	var texts []string
	for _, path := range b.Selected() {
		r := b.atRest().Parts[b.Index(path)].LayoutRect
		name := b.part(edit.ParentPath(path)).Name + "/" + b.part(path).Name
		texts = append(texts, fmt.Sprint(name, " ", r.Min.X, r.Min.Y, r.Width(), r.Height()))
	}
	return strings.Join(texts, "; ")
}

func TestEachCommandAndGestureIsOneStep(t *testing.T) {
	fill := edit.AnchorPreset{X: edit.AnchorStretch, Y: edit.AnchorStretch}
	for _, c := range []struct {
		name, want string
		do         func(*harness)
	}{
		{"drag into a box", "Row/A 80 200 40 50", func(b *harness) { b.drop(30, 20, 85, 225) }},
		{"reorder in a box", "Row/P 100 200 60 50", func(b *harness) { b.drop(40, 225, 150, 225) }},
		{"drag out of a box", "Root/P 20 100 60 50", func(b *harness) { b.drop(40, 225, 40, 125) }},
		{"nudge in a box", "Row/Q 20 200 80 50", func(b *harness) { b.choose("Q").Nudge(geom.Pt(-1, 0)) }},
		{"band and move", "Root/A 110 90 40 20; Root/B 170 130 20 20", func(b *harness) {
			b.drop(120, 90, 40, 25)
			b.drop(30, 20, 130, 100)
		}},
		{"drop from the palette", "Row/ProgressBar 80 200 200 50", func(b *harness) {
			b.Add(edit.NewPart(model.ClassProgressBar), geom.Point{}, b.ShowDropAt(geom.Pt(182, 325)))
		}},
		{"a ring keeps its shape in a box", "Row/CircularThrobber 160 209 32 32", func(b *harness) {
			b.Add(edit.NewPart(model.ClassCircularThrobber), geom.Point{}, b.choose("Row").DefaultDrop())
		}},
		{"align", "Root/A 10 50 40 20; Root/B 70 50 20 20", func(b *harness) { b.choose("A", "B").Align(1, edit.AnchorEnd) }},
		{"align in the parent", "Root/A 180 10 40 20", func(b *harness) { b.choose("A").Align(0, edit.AnchorCenter) }},
		{"distribute", "Root/A 10 10 40 20; Root/B 140 50 20 20; Root/C 250 20 40 40", func(b *harness) {
			b.choose("C", "A", "B").Distribute(0)
		}},
		{"duplicate", "Root/A2 18 18 40 20", func(b *harness) { b.choose("A").Duplicate() }},
		{"duplicate in a box", "Row/P2 80 200 60 50", func(b *harness) { b.choose("P").Duplicate() }},
		{"paste into a box", "Row/A2 160 200 40 50", func(b *harness) {
			copied := b.choose("A").Copy()
			b.choose("Row").Paste(copied)
		}},
		{"wrap with a box", "Root/VerticalBox 10 10 40 40", func(b *harness) { b.choose("A", "B").Wrap(model.ClassVerticalBox) }},
		{"wrap with a canvas", "Root/CanvasPanel 10 10 80 60", func(b *harness) { b.choose("A", "B").Wrap(model.ClassCanvasPanel) }},
		{"unwrap", "Root/P 20 200 60 50; Root/Q 80 200 80 50", func(b *harness) { b.choose("Row").Unwrap() }},
		{"replace with a canvas", "Row/Q 80 200 80 50", func(b *harness) {
			b.choose("Row").Replace(model.ClassCanvasPanel)
			b.choose("Q")
		}},
		{"fill the canvas", "Root/B 0 0 400 300", func(b *harness) { b.choose("B").Anchor(fill, true) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := harnessOf(t, screen)
			before := b.Document()
			c.do(b)
			if got := b.selection(); got != c.want || b.failures != nil {
				t.Errorf("the selection is %q, want %q; failures: %v", got, c.want, b.failures)
			}
			b.Undo()
			if b.Document() != before {
				t.Error("one undo does not restore it")
			}
		})
	}
}

func TestAPartStaysInPlaceAndFollowsThePointerUnderAnyAnchors(t *testing.T) {
	for _, preset := range edit.AnchorPresets() {
		b := harnessOf(t, screen).choose("C")
		b.Anchor(preset, false)
		steps := []string{b.selection()}
		b.drop(270, 40, 280, 130)
		steps = append(steps, b.selection())
		b.drop(260, 110, 230, 90)
		got, want := strings.Join(append(steps, b.selection()), ", "), "Root/C 250 20 40 40, Root/C 260 110 40 40, Root/C 230 90 70 60"
		if got != want {
			t.Errorf("with the anchors %s: %s", preset, got)
		}
	}
}

func TestHidingAndLockingOnlyAffectTheStage(t *testing.T) {
	b := harnessOf(t, screen)
	before := b.Document()
	b.ToggleHidden(b.pathNamed("P"))
	b.ToggleLocked(b.pathNamed("A"))
	b.click(30, 20)
	if b.picks[0] != "Root" || !b.onStage().Parts[1].Visible {
		t.Errorf("a click on a locked part picks %s", b.picks)
	}
	b.click(100, 225)
	if got := b.selection(); got != "Row/Q 80 200 80 50" || b.onStage().Parts[b.Index(b.pathNamed("P"))].Visible || b.Document() != before {
		t.Errorf("beside a hidden part lies %s", got)
	}
}

func TestASelectedPartIsDraggedWhereItIsClipped(t *testing.T) {
	b := harnessOf(t, `{"Root": {"Name": "Root", "Width": 100, "Height": 100, "Clipping": "ClipToBounds", "Children": [
		{"Name": "Shine", "Class": "Image", "X": 150, "Y": 20, "Width": 40, "Height": 40}]}}`).choose("Shine")
	b.drop(170, 40, 250, 40)
	if got := b.selection(); got != "Root/Shine 230 20 40 40" {
		t.Errorf("the part is %s", got)
	}
}

func TestASmallPartIsMovedByItsMiddleAndResizedByAHandleBeyondItsCorner(t *testing.T) {
	b := harnessOf(t, `{"Root": {"Name": "Root", "Width": 400, "Height": 300, "Children": [
		{"Name": "Dot", "Class": "Image", "X": 20, "Y": 20, "Width": 8, "Height": 8}]}}`).choose("Dot")
	b.drop(24, 24, 64, 64)
	b.drop(75, 75, 95, 95)
	if got := b.selection(); got != "Root/Dot 60 60 28 28" {
		t.Errorf("the part is %s", got)
	}
}

func TestEachClassArrivesWithASize(t *testing.T) {
	for class := model.ClassBorder; class < model.ClassUserWidget; class++ {
		b := harnessOf(t, screen)
		b.Add(edit.NewPart(class), geom.Point{}, b.DefaultDrop())
		if size := b.atRest().Parts[b.Index(b.Selected()[0])].Size; size.X < 16 || size.Y < 16 {
			t.Errorf("a new %s has the size %v", class, size)
		}
	}
}

func TestASecondPartInABorderSharesAnOverlay(t *testing.T) {
	b := harnessOf(t, `{"Root": {"Name": "Root", "Class": "Border", "Width": 100, "Height": 50}}`)
	for range 2 {
		b.Add(edit.NewPart(model.ClassImage), geom.Point{}, b.DefaultDrop())
	}
	if got := b.selection(); got != "Overlay/Image2 0 0 32 32" {
		t.Errorf("the second part is %s", got)
	}
}

func TestResizingAPanelKeepsItFilled(t *testing.T) {
	b := harnessOf(t, `{"Root": {"Name": "Root", "Class": "Panel", "Width": 200, "Height": 56, "Children": [
		{"Name": "Ring", "X": -3, "Y": -3, "Width": 206, "Height": 62, "Children": [{"Name": "Inner", "Width": 206, "Height": 62}]},
		{"Name": "Bar", "X": 12, "Y": 50, "Width": 176, "Height": 4}, {"Name": "Icon", "Width": 20, "Height": 20},
		{"Name": "Anchored", "Width": 200, "Height": 56, "Slot": {}}]}}`)
	b.PickAll([]model.Path{"Root"})
	b.dragTo(200, 56, 300, 256, false)
	var sizes string
	for _, path := range edit.PartPaths(b.part("Root"), "Root") {
		sizes += fmt.Sprint(b.part(path).Name, " ", b.part(path).Width, b.part(path).Height, "; ")
	}
	if want := "Root 300 256; Ring 306 262; Inner 306 262; Bar 276 4; Icon 20 20; Anchored 200 56; "; sizes != want {
		t.Errorf("got %s\nwant %s", sizes, want)
	}
}

func TestReplacingAPartRenamesItOnlyIfItsNameIsAutomatic(t *testing.T) {
	b := harnessOf(t, `{"Root": {"Name": "Root", "Class": "CanvasPanel", "Children": [
		{"Name": "CanvasPanel2", "Class": "CanvasPanel"}, {"Name": "Shelf", "Class": "CanvasPanel"}]},
		"Clips": [{"Name": "Fade", "Tracks": [{"WidgetName": "CanvasPanel2", "Target": "RenderOpacity"}]}]}`)
	b.SelectAll()
	b.Replace(model.ClassOverlay)
	w := edit.WidgetOf(b.Document())
	got := fmt.Sprintln(w.Root.Children[0].Name, w.Root.Children[1].Name, w.Clips[0].Tracks[0].WidgetName, len(b.picks))
	if got != "Overlay Shelf Overlay 2\n" {
		t.Errorf("got %s", got)
	}
}

func TestTheStageShowsASelectedPageAndAScrolledOffPart(t *testing.T) {
	const row = `{"Class": "Border", "Height": 100, "Slot": {}}`
	b := harnessOf(t, `{"Root": {"Class": "WidgetSwitcher", "Width": 100, "Height": 150, "Children": [
		{"Class": "Border"}, {"Name": "List", "Class": "ScrollBox", "Children": [`+row+`,`+row+`,`+row+`,`+row+`]}]}}`)
	for _, c := range []struct {
		row int
		top float64
	}{{3, 50}, {2, -50}, {0, 0}} {
		path := model.Path("Root.Children[1].Children").Index(c.row)
		b.PickAll([]model.Path{path})
		if part := b.onStage().Parts[b.Index(path)]; !part.Visible || part.LayoutRect.Min.Y != c.top {
			t.Errorf("row %d is at %v, and visible is %v", c.row, part.LayoutRect, part.Visible)
		}
	}
	b.PickAll(nil)
	if !b.onStage().Parts[1].Visible {
		t.Error("with nothing selected, the first page is hidden")
	}
}

func TestANewSafeZoneFillsItsCanvas(t *testing.T) {
	b := harnessOf(t, `{"Root": {"Class": "CanvasPanel"}}`)
	b.Add(edit.NewPart(model.ClassSafeZone), geom.Point{}, b.DefaultDrop())
	b.Screen.Size = model.Vector{2400, 1080}
	if parts := b.atRest().Parts; parts[1].LayoutRect != parts[0].LayoutRect {
		t.Errorf("it covers %v of %v", parts[1].LayoutRect, parts[0].LayoutRect)
	}
}

func TestNewPartsFillTheFreeNamedSlotsOfTheSelectedWidget(t *testing.T) {
	b := harnessOf(t, `{"Root": {"Class": "Overlay", "Children": [{"Class": "UserWidget", "WidgetClass": "Frame"}]}}`)
	frame := persisttest.Parse(t, model.WidgetFile, `{"Root": {"Class": "VerticalBox", "Children": [
		{"Name": "Header", "Class": "NamedSlot"}, {"Name": "Body", "Class": "NamedSlot"}]}}`)
	b.File.Links = map[model.Link]model.LinkResult{{Reference: "Frame", Kind: model.WidgetFile}: {File: &model.File{Document: frame}}}
	b.PickAll([]model.Path{"Root.Children[0]"})
	var got string
	for range 3 {
		b.Add(edit.NewPart(model.ClassImage), geom.Point{}, b.DefaultDrop())
		got += fmt.Sprintf("%s %s; ", b.picks[0], b.part(b.picks[0]).Slot.NamedSlot)
	}
	if got != "Root.Children[0].Children[0] Header; Root.Children[0].Children[1] Body; Root.Children[1] ; " {
		t.Errorf("got %s", got)
	}
}
