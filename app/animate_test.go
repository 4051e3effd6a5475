package app

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	ut "wbpsm/persist/unreal/uasset/uassettest"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/widget"
)

var cardFiles = persisttest.Files{
	"Card.wbpsm.json": `{"InitialState": "Idle", "UnanimatedProperties": "Rest", "OwnerWidgetClass": "ui/Card.wbpwidget.json",
		"States": [{"StateName": "Idle"}, {"StateName": "Shared", "AnimationName": "Glow"}]}`,
	"ui/Card.wbpwidget.json": `{"Root": {"Name": "Root", "Class": "CanvasPanel", "Width": 240, "Height": 340, "Clipping": "ClipToBounds",
		"Children": [{"Name": "Gem", "Class": "Image", "Width": 240, "Height": 340, "Image": "Gem.png"},
			{"Name": "Title", "Class": "TextBlock", "X": 24, "Y": 211, "Width": 192, "Height": 60, "Text": "Gem"},
			{"Name": "Bar", "Class": "ProgressBar", "X": 24, "Y": 297, "Width": 192, "Height": 16},
			{"Name": "Streak", "Class": "Image", "X": -80, "Y": -70, "Width": 80, "Height": 480, "Fill": [1, 1, 1, 1]}]},
		"Clips": [{"Name": "Glow", "Length": 1}]}`,
}

func animatingCard(t *testing.T) *testWindow {
	var img bytes.Buffer
	persisttest.Must(t, png.Encode(&img, image.NewGray(image.Rect(0, 0, 16, 16))))
	files := maps.Clone(cardFiles)
	files["ui/Gem.png"], files["Lock.png"] = img.String(), img.String()
	d := newTestWindow(t, files)
	d.w.Resize(fyne.NewSize(1366, 700))
	d.open("Card.wbpsm.json")
	d.Tap("Animate")
	return d
}

// oneStep checks that a gesture changes the current document in one step of Undo.
func (d *testWindow) oneStep(gesture func()) {
	d.T.Helper()
	before := d.w.current.Document()
	gesture()
	d.Canvas.Unfocus()
	d.Loop.Advance(2 * time.Second)
	pt.Equal(d.T, "whether the gesture is one step", d.w.current.Document() != before && d.w.current.BeforeLastStep() == before, true)
}

func (d *testWindow) newState(name string) {
	d.Tap("New state")
	d.oneStep(func() { d.pickOption(name) })
}

// dragOnStage drags from the middle of the stage.
func (d *testWindow) dragOnStage(by geom.Point) {
	d.T.Helper()
	stage := d.w.motion.Surface()
	paint(stage)
	from := geom.Pt(float64(stage.Size().Width), float64(stage.Size().Height)).Mul(0.5)
	d.oneStep(func() { d.Drag(stage, from, from.Add(by.Mul(0.5)), from.Add(by)) })
}

// lookIn returns a part's look in the real machine, some time after it has gone through some states.
func (d *testWindow) lookIn(part model.PartName, after time.Duration, states ...model.StateName) model.Look {
	m := runtime.Start(d.w.current.Program)
	for _, state := range states {
		m.GoToState(state)
		persisttest.Must(d.T, m.Tick(after))
	}
	return tester.Looks(m)[m.Program().Widget().Select(part)[0]]
}

func TestTheShopCardIsAnimatedWithNoFillerKeys(t *testing.T) {
	d := animatingCard(t)
	d.newState("Intro")
	d.oneStep(func() { d.Tap("Pop in") })

	d.newState("Hover")
	d.Tap("Streak")
	d.oneStep(func() { d.Tap("Shine") })

	d.newState("Pressed")
	d.Tap("Root")
	d.Fill("Playhead (s)", "0.1")
	d.oneStep(func() { d.Fill("Scale", "0.95") })

	d.newState("Purchased")
	d.Tap("Bar")
	d.Fill("Playhead (s)", "0.5")
	d.oneStep(func() { d.Fill("Percent", "1") })
	d.Tap("Title")
	d.oneStep(func() { d.Fill("Text", "Owned") })

	d.newState("Locked")
	d.Tap("Gem")
	d.Fill("Playhead (s)", "0.2")
	d.oneStep(func() { d.Choose("Image", "Lock.png") })
	d.dragOnStage(geom.Pt(0, 30))

	var tracks []string
	for _, clip := range d.w.current.Definition().Clips[1:] {
		tracks = append(tracks, fmt.Sprint(clip.Name, " ", len(clip.Tracks)))
	}
	pt.Equal(t, "the tracks of each clip", strings.Join(tracks, ", "), "Hover 1, Pressed 1, Purchased 2, Locked 2")
	pt.Equal(t, "whether the shine is on its way", d.lookIn("Streak", time.Second/3, "Hover").RenderTranslation[0] > 80, true)
	pt.Equal(t, "the pressed scale", d.lookIn("Root", time.Second, "Pressed").RenderScale, model.Vector{0.95, 0.95})
	pt.Equal(t, "the bar", d.lookIn("Bar", time.Second, "Purchased").Percent, 1)
	for _, part := range d.w.current.Program.PartTree().Parts {
		after := d.lookIn(part.Name, time.Second, "Intro", "Hover", "Pressed", "Purchased", "Locked", "Idle")
		pt.Equal(t, "the look of "+string(part.Name)+" back in Idle", after, part.RestLook())
	}
	steps := d.w.current.Definition().Clips[4].Tracks[0].Steps
	pt.Equal(t, "the images, named from the definition", fmt.Sprint(steps[0].Image, " ", steps[1].Image), "ui/Gem.png Lock.png")
	pt.Equal(t, "the count of open files", len(d.w.workspace.Documents), 1)
	d.ExpectNo("error")
}

func TestAClipInTheWidgetsFileIsKeyedInPlace(t *testing.T) {
	d := animatingCard(t)
	d.Tap("Shared")
	d.dragOnStage(geom.Pt(40, 0))
	there := d.w.workspace.Find(d.path("ui/Card.wbpwidget.json"))
	tracks := func() []model.ClipTrack { return there.Document().(*model.Widget).Clips[0].Tracks }
	pt.Equal(t, "the tracks there, and the clips here", [2]int{len(tracks()), len(d.w.current.Definition().Clips)}, [2]int{1, 0})
	d.oneStep(func() { d.Choose("Image", "Lock.png") })
	pt.Equal(t, "the image, named from the widget", tracks()[1].Steps[1].Image, "../Lock.png")
	d.ExpectNo("open and unsaved")
	pt.Equal(t, "whether the status counts the edits", strings.Contains(d.w.status.file.Text, "unsaved changes in Card.wbpwidget"), true)
	pt.Equal(t, "whether the title does", strings.HasPrefix(d.w.Title(), "•"), true)
	d.w.closeDocument(d.w.current)
	d.Expect("The changes to Card.wbpwidget.json are lost if you do not.")
	d.Tap("Cancel")

	// Undo keeps what has been done in the other file since.
	persisttest.Must(t, there.Apply(edit.Set("Root.Width", 250.0)))
	d.run("Undo")
	pt.Equal(t, "the tracks and the width", fmt.Sprint(len(tracks()), there.Document().(*model.Widget).Root.Width), "1 250")
	d.run("Save")
	d.expectFile("ui/Card.wbpwidget.json", "RenderTranslation")
	pt.Equal(t, "the count of unsaved files", len(d.w.unsaved()), 0)
}

func TestAShineThatAddsAPartToTheWidgetIsOneStep(t *testing.T) {
	d := animatingCard(t)
	d.run("Widget tab")
	d.Tap("Streak")
	d.run("Delete")
	d.run("Animate tab")
	pt.Equal(t, "the file that Animate comes back to", d.w.current.Definition() != nil, true)
	there := d.w.workspace.Find(d.path("ui/Card.wbpwidget.json"))
	before := there.Document()
	d.oneStep(func() { d.Tap("Shine") })
	pt.Equal(t, "whether the widget has changed", there.Document() != before, true)
	d.ExpectNo("error")
	d.run("Undo")
	pt.Equal(t, "the widget after one undo", there.Document(), before)
}

func TestKeyingABlueprintsAnimationCopiesIt(t *testing.T) {
	d := windowWithShopMachine(t)
	d.click("Buy_Hover")
	d.run("Animate tab")
	d.Tap("Buy")
	d.oneStep(func() { d.Fill("Angle", "45") })
	def := d.w.current.Definition()
	pt.Equal(t, "the clip that the state plays", def.State("Buy_Hover").AnimationName, def.Clips[len(def.Clips)-1].Name)
	pt.Equal(t, "its name", def.State("Buy_Hover").AnimationName != "Hover", true)
	m := runtime.Start(d.w.current.Program)
	runtime.Inspector(m).Replay("Buy_Hover")
	persisttest.Must(t, m.Tick(2*time.Second))
	look := tester.Looks(m)[1]
	pt.Equal(t, "the blueprint's opacity and the new angle", [2]float64{look.RenderOpacity, math.Round(look.RenderAngle)},
		[2]float64{0.5, 45})
}

func TestTheSelectedPartIsKeptBetweenWidgetAndAnimate(t *testing.T) {
	d := animatingCard(t)
	d.Tap("Title")
	d.Tap("Edit the rest pose, in the Widget tab")
	d.Expect("text, at rest")
	d.Tap("Bar")
	d.Tap("Animate")
	d.Expect("A change sets a key in Idle at 0.00 s", "Percent")
	d.Tap("Graph")
	d.ExpectNo("A change sets a key")
}

func TestADefinitionsOwnClipIsOpenedCopiedAndTranslated(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": `{"InitialState": "Sold", "Widget": {"Root": {"Class": "TextBlock"}},
		"States": [{"StateName": "Sold", "AnimationName": "Sell"}],
		"Clips": [{"Name": "Sell", "Length": 1, "Tracks": [{"Target": "Text", "Steps": [{"Text": {"en": "Sold", "fr": "Vendu"}}]}]}]}`})
	d.open("A.wbpsm.json")
	layout := widget.NewLayout(d.w.current.Program.PartTree())
	layout.Screen.Language = "fr"
	layout.Update([]model.Look{d.rootLook()})
	pt.Equal(t, "the text and the languages", fmt.Sprint(layout.ShownText(0), widget.Languages(d.w.current.Bundle.Root)), "Vendu[en fr]")

	d.click("Sold")
	d.Tap("Open matching clip")
	pt.Equal(t, "the tab", d.w.tabs.shown, d.w.tabs.motion)
	pt.Equal(t, "what is picked", d.w.current.Picked, "Clips[0]")
	d.click("Sold")
	d.run("Duplicate")
	def := d.w.current.Definition()
	pt.Equal(t, "the copy's clip", fmt.Sprint(def.States[1].AnimationName, " ", def.Clips[1].Name), "Sell2 Sell2")
}

func TestAChildMachineKeysItsParentsWidget(t *testing.T) {
	files := maps.Clone(cardFiles)
	files["Card.wbpsm.json"] = `{"InitialState": "Idle", "OwnerWidgetClass": "ui/Card.wbpwidget.json",
		"States": [{"StateName": "Idle", "SubMachineDefinition": "Child.wbpsm.json"}]}`
	files["Child.wbpsm.json"] = `{"InitialState": "Lit", "States": [{"StateName": "Lit", "AnimationName": "Glow"}]}`
	d := newTestWindow(t, files)
	d.open("Card.wbpsm.json")
	d.click("Idle")
	d.run("Open child machine")
	d.run("Animate tab")
	d.Tap("Bar")
	d.oneStep(func() { d.Fill("Percent", "1") })
	pt.Equal(t, "the row", d.w.motion.Keys.Editor.Row().Title, "Bar · Percent")
}

func TestAFullScreenGetsTheRoomAndTheBackdropOfThePreview(t *testing.T) {
	d := windowWithShopMachine(t)
	d.w.Resize(fyne.NewSize(1440, 860))
	d.w.makeRoomToPreview(&model.Widget{DesignSizeMode: model.DesignFillScreen})
	previewWidth, tabsAt := d.w.preview.View.Size().Width, d.w.docks.left.Extent
	d.run("Animate tab")
	stage := d.w.motion.Surface()
	pt.Equal(t, "whether 1920 × 1080 fits at 40%", stage.Size().Width > 800 && stage.Size().Height > 484, true)
	pt.Equal(t, "the left pane's width", d.w.docks.left.Extent, tabsAt)
	for _, state := range d.w.current.Definition().States {
		d.Expect(string(state.StateName))
	}
	for range palette.Backdrops {
		size := geom.Pt(400, 300)
		pt.Equal(t, "the stage's backdrop", stage.Draw(size).Background, d.w.preview.Stage.Draw(size).Background)
		d.Tap("Backdrop")
	}
	d.Tap("Buy")
	d.ExpectNo("Edit the rest pose")
	d.Tap("Graph")
	d.Expect("IsEnabled")
	pt.Equal(t, "the preview's width afterwards", d.w.preview.View.Size().Width, previewWidth)
}

func TestAnEmptyAnimationIsNotOfferedForPlaying(t *testing.T) {
	b := ut.NewBlueprint(ut.UE54, "WBP_Menu", "")
	b.Root("TextBlock", "Title")
	b.EmptyAnimation("NewAnimation")
	d := newTestWindow(t, persisttest.Files{"Game.uproject": "{}", "Content/WBP_Menu.uasset": b.String()})
	d.open("Game.uproject")
	d.Expect("This blueprint has none to play.", "Empty, with no tracks: NewAnimation.")
	d.ExpectNo("1 animation")
	d.ExpectNo("Loop")
}

func TestAThumbnailLetsTheBackdropShow(t *testing.T) {
	d := windowWithProject(t)
	_, _, _, alpha := d.w.thumbnailLoader()(d.path(shopAsset)).At(0, 0).RGBA()
	pt.Equal(t, "the alpha in its corner", alpha, 0)
}
