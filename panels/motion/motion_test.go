package motion

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"wbpsm/canvas/input"
	"wbpsm/canvas/keyedit"
	"wbpsm/canvas/partedit"
	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/curve"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/motions"
	"wbpsm/panels/command"
	"wbpsm/panels/inspector"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
)

// window stands in for the window, and shows an inspector beside the tab.
type window struct {
	*pt.Harness
	panel     *Panel
	inspector *inspector.Panel
	users     []ClipUser
}

func (w *window) ShowPose()                           { w.inspector.Update(session.Focus{Session: w.Session}, session.Selection) }
func (w *window) BeginKeying(target model.Target)     { w.inspector.Form.BeginKeying(target) }
func (*window) OpenWidget()                           {}
func (w *window) ClipUsers(model.ClipName) []ClipUser { return w.users }

func mount(t testing.TB, doc model.Document) (*window, *Panel) {
	b := &window{Harness: pt.NewHarness(t, doc)}
	p := New(b, b.Loop)
	b.panel, b.inspector = p, inspector.New(b)
	b.inspector.Pose = p.Pose
	side := kit.NewDock(kit.Bottom, p.Library(), b.inspector.View, 280, 100)
	main := kit.NewDock(kit.Left, p.Lists(), p.View, 200, 200)
	b.Mount(kit.NewDock(kit.Right, side, main, 320, 320), func(focus session.Focus, change session.Change) {
		p.Update(focus, change)
		b.inspector.Update(focus, change)
	})
	b.Canvas.(software.WindowlessCanvas).Resize(fyne.NewSize(1156, 660))
	return b, p
}

const card = `{"InitialState": "Idle", "UnanimatedProperties": "Rest", "States": [{"StateName": "Idle"}, {"StateName": "Hover"}],
	"Transitions": [{"FromState": "Idle", "ToState": "Hover"}, {"FromState": "Hover", "ToState": "Idle"}],
	"Widget": {"Root": {"Name": "Card", "Class": "CanvasPanel", "Width": 200, "Height": 200, "Children": [
		{"Name": "Gem", "Class": "Border", "X": 20, "Y": 40, "Width": 60, "Height": 60, "Fill": [1, 1, 1, 1]},
		{"Name": "Title", "Class": "TextBlock", "X": 100, "Y": 40, "Width": 80, "Height": 30, "Text": "Gem"},
		{"Name": "Bar", "Class": "ProgressBar", "X": 20, "Y": 160, "Width": 160, "Height": 20, "Percent": 0.25}]}}}`

// mountHover opens a card with no motion, on its second state.
func mountHover(t *testing.T) (*window, *Panel) {
	b, p := mount(t, persisttest.Definition(t, card))
	b.Tap("Hover")
	return b, p
}

// mountCurve opens a state whose curve scales the root to 1.1 in 0.2 s.
func mountCurve(t *testing.T) (*window, *Panel) {
	b, p := mountHover(t)
	pt.Equal(t, "the edit's error", b.Apply(edit.Animate(1, edit.DefaultMotion(model.NewPart(""), model.TargetRenderScale))), nil)
	return b, p
}

func (w *window) run(name string) {
	w.T.Helper()
	found := false
	command.Each(w.panel.Menu.Items, "", func(above string, c *command.Command) {
		if above+c.Name == name && c.IsEnabled() {
			found = true
			c.Run()
		}
	})
	pt.Equal(w.T, "whether "+name+" can be run", found, true)
}

// lookAt returns the look that the stage gives a part at a time.
func (w *window) lookAt(part model.PartName, time float64) model.Look {
	w.panel.Seek(time)
	look := w.panel.stage.editor.Animation.Looks[w.panel.stage.tree().Widget.Select(part)[0]]
	return look.MapNumbers(func(n float64) float64 { return math.Round(n*1e4) / 1e4 })
}

// point returns where a point of the widget is on the stage.
func (w *window) point(x, y float64) geom.Point {
	s := w.panel.stage
	s.editor.Resize(s.surface.Extent())
	return s.editor.View().Apply(geom.Pt(x, y))
}

// oneStep checks that a gesture changes the document in one step of Undo.
func (w *window) oneStep(gesture func()) {
	w.T.Helper()
	before := w.Document()
	gesture()
	w.Canvas.Unfocus()
	pt.Equal(w.T, "whether the gesture is one step", w.Document() != before && w.BeforeLastStep() == before, true)
}

func (w *window) drag(points ...geom.Point) {
	w.T.Helper()
	w.Loop.Advance(time.Second) // so that it is no double click
	w.oneStep(func() { w.Drag(w.panel.Surface(), points...) })
}

func TestADragMakesTheClipAndAMotionFromRest(t *testing.T) {
	b, p := mountHover(t)
	widget := b.Definition().Widget
	p.Seek(0.4)
	b.drag(b.point(50, 70), b.point(70, 70), b.point(90, 80))
	def := b.Definition()
	pt.Equal(t, "the widget", def.Widget, widget)
	pt.Equal(t, "the clip", fmt.Sprintln(def.States[1].AnimationName, def.Clips[0].Length, len(def.Clips[0].Tracks)), "Hover 0.4 1\n")
	pt.Equal(t, "the translation at the start", b.lookAt("Gem", 0).RenderTranslation, model.Vector{})
	pt.Equal(t, "the translation halfway, eased out", b.lookAt("Gem", 0.2).RenderTranslation, model.Vector{35, 8.75})
	pt.Equal(t, "the translation at the key", b.lookAt("Gem", 0.4).RenderTranslation, model.Vector{40, 10})
	pt.Equal(t, "the keys of the motion path", fmt.Sprint(p.stage.editor.Animation.PathKeys),
		fmt.Sprint([]partedit.PathKey{{At: geom.Pt(50, 70)}, {Time: 0.4, At: geom.Pt(90, 80)}}))

	b.drag(b.point(50, 70), b.point(30, 70))
	pt.Equal(t, "the playhead after a drag of the path's first key", p.Playhead(), 0)
	pt.Equal(t, "the translation there", b.lookAt("Gem", 0).RenderTranslation, model.Vector{-20, 0})

	b.Tap("Idle")
	pt.Equal(t, "the translation in another state", b.lookAt("Gem", 0.4).RenderTranslation, model.Vector{})
	b.Tap("Hover")
	pt.Equal(t, "the playhead of a state that was just chosen", p.Playhead(), 0.4)
}

func TestHandlesTurnAndScaleAboutThePivot(t *testing.T) {
	b, p := mountHover(t)
	b.Tap("Gem")
	p.Seek(0.2)
	b.drag(b.point(80, 100), b.point(95, 115))
	pt.Equal(t, "the scale from a corner", b.lookAt("Gem", 0.2).RenderScale, model.Vector{1.5, 1.5})
	b.drag(b.point(95, 70), b.point(110, 70))
	pt.Equal(t, "the scale from a side", b.lookAt("Gem", 0.2).RenderScale, model.Vector{2, 1.5})
	b.drag(b.point(50, 25).Sub(geom.Pt(0, 22)), b.point(90, 70), b.point(50, 110), b.point(10, 70), b.point(50, 30), b.point(90, 70))
	pt.Equal(t, "the angle after a turn and a quarter", b.lookAt("Gem", 0.2).RenderAngle, 450)
}

func TestEscapeTakesBackADragAndItsClip(t *testing.T) {
	b, p := mountHover(t)
	before := b.Document()
	p.stage.Handle(input.Event{Kind: input.Press, At: b.point(50, 70)})
	p.stage.Handle(input.Event{Kind: input.Move, At: b.point(90, 70)})
	b.run("Stage › Cancel or deselect")
	pt.Equal(t, "the document", b.Document(), before)
}

func TestFieldsShowThePlayheadAndSetKeys(t *testing.T) {
	b, p := mountHover(t)
	b.Tap("Bar")
	p.Seek(1)
	b.oneStep(func() { b.Fill("Percent", "0.75") })
	pt.Equal(t, "the bar at the start", b.lookAt("Bar", 0).Percent, 0.25)
	p.Seek(0.5)
	pt.Equal(t, "the field halfway", pt.Beside[*kit.Entry](b.Screen, "Percent").Text, "0.6875")
	b.oneStep(func() { b.Fill("Scale", "1.25") })
	pt.Equal(t, "the scale, whose axes are linked", b.lookAt("Bar", 0.5).RenderScale, model.Vector{1.25, 1.25})

	b.Tap("Title")
	b.oneStep(func() { b.Fill("Text", "Sold") })
	pt.Equal(t, "the texts", b.lookAt("Title", 0.4).Text+" "+b.lookAt("Title", 0.5).Text, "Gem Sold")
	b.oneStep(func() { pt.Beside[*kit.Button](b.Screen, "Visibility").Tapped(nil) })
	pt.Equal(t, "the visibility", [2]bool{b.lookAt("Title", 0.49).Visibility, b.lookAt("Title", 0.5).Visibility}, [2]bool{true, false})
	pt.Equal(t, "the text at rest", b.Definition().Widget.Root.Children[1].Text, "Gem")
}

func TestAKeyButtonAddsAndRemovesTheKeyAtThePlayhead(t *testing.T) {
	b, p := mountHover(t)
	b.Tap("Gem")
	b.oneStep(func() { b.Tap("Set a key for Opacity") })
	p.Seek(0.1)
	pose := p.Pose()
	pt.Equal(t, "animated, and keyed here", fmt.Sprint(pose.Animated.Has(model.TargetRenderOpacity), pose.Keyed != 0), "true false")
	p.Seek(0)
	b.oneStep(func() { b.Tap("Remove the key of Opacity") })
	pt.Equal(t, "the count of tracks", len(b.Definition().Clips[0].Tracks), 0)
}

func TestAPropertyThatACurveAnimatesIsKeyedInThatCurve(t *testing.T) {
	b, p := mountCurve(t)
	b.Tap("Card")
	p.Seek(0.1)
	b.oneStep(func() { b.Fill("Scale", "2") })
	pt.Equal(t, "the counts of clips and of keys", [2]int{len(b.Definition().Clips), len(b.Definition().Curves[0].FloatCurves[1].Keys)},
		[2]int{0, 3})
	pt.Equal(t, "the scale", b.lookAt("Card", 0.1).RenderScale, model.Vector{2, 2})
}

func TestAMotionFromTheLibraryStartsAtThePlayhead(t *testing.T) {
	b, p := mountHover(t)
	b.Tap("Bar")
	b.oneStep(func() { b.Tap("Fill") })
	b.Loop.Advance(2 * time.Second)
	pt.Equal(t, "the playhead after it has played", p.Playhead(), p.duration())
	pt.Equal(t, "the count of timers", b.Loop.Timers(), 0)

	rows := pt.All[*libraryItem](p.Library())
	fade := rows[slices.IndexFunc(rows, func(r *libraryItem) bool { return r.motion.Name == "Fade in" })]
	b.oneStep(func() {
		fade.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: p.Surface().Absolute(b.point(50, 70))}})
		fade.DragEnd()
	})
	opacity := autokey.Property{Part: 1, Target: model.TargetRenderOpacity}
	pt.Equal(t, "the start of a second motion", p.animation.KeyTimes(opacity)[0], 0.6)
	pt.Equal(t, "the bar at the start and the end", [2]float64{b.lookAt("Bar", 0).Percent, b.lookAt("Bar", 2).Percent}, [2]float64{0.25, 1})

	b.Tap("Title")
	p.Seek(0.5)
	b.oneStep(func() { b.Tap("Fade out") })
	opacity.Part = 2
	pt.Equal(t, "the start of a motion at the playhead", p.animation.KeyTimes(opacity)[0], 0.5)
}

func TestEachPropertyThatSuitsAPartCanBeAnimated(t *testing.T) {
	const widget = `{"Root": {"Name": "Root", "Class": "CanvasPanel", "Children": [
		{"Name": "Pages", "Class": "WidgetSwitcher", "Children": [{"Name": "Bar", "Class": "ProgressBar", "Width": 9, "Slot": {}}, {}]},
		{"Name": "Blur", "Class": "BackgroundBlur"}, {"Name": "List", "Class": "ScrollBox"}, {"Name": "Tick", "Class": "CheckBox"}]}}`
	for part, targets := range map[model.PartName][]model.Target{
		"Pages": {model.TargetActiveWidgetIndex, model.TargetOffsets, model.TargetContentColor, model.TargetVisibility},
		"Bar":   {model.TargetPercent, model.TargetSize, model.TargetPadding, model.TargetBackgroundColor},
		"Blur":  {model.TargetBlurStrength}, "List": {model.TargetScrollOffset}, "Tick": {model.TargetIsChecked, model.TargetIsEnabled},
	} {
		b, _ := mount(t, persisttest.Parse(t, model.WidgetFile, widget))
		b.Tap(string(part))
		b.Tap("MORE PROPERTIES")
		for _, target := range targets {
			b.Tap("Animate a property")
			b.Type(keyedit.Title(part, target))
			b.oneStep(func() { b.Press(fyne.KeyReturn) })
			if first, last := b.lookAt(part, 0), b.lookAt(part, 1); first.Get(target) == last.Get(target) {
				t.Errorf("a new track does not change the %s of %s", target, part)
			}
			b.panel.Seek(0.05)
			b.oneStep(func() { b.Tap("Set a key for " + target.Info().Label) })
		}
	}
}

func TestTypingAKeysValueIsOneStepAndShowsOnTheStage(t *testing.T) {
	b, p := mountCurve(t)
	p.Keys.Editor.SelectNext(1)
	p.Keys.Editor.SelectNext(1)
	p.Keys.updateTools()
	b.Fill("Value", "1.25")
	pt.Equal(t, "the scale", b.lookAt("Card", 0.2).RenderScale[1], 1.25)
	b.Type("x")
	b.Expect("A number")
	b.Press(fyne.KeyReturn)
	b.Undo()
	pt.Equal(t, "the scale after one undo", b.lookAt("Card", 0.2).RenderScale[1], 1.1)
}

func TestATranslationHasAValueForEachAxisAndOneEasing(t *testing.T) {
	b, p := mountHover(t)
	p.Animate.Run()
	b.Type("translation")
	b.Press(fyne.KeyReturn)
	p.stage.selectParts() // the inspector has an X too
	p.Keys.Editor.SelectNext(1)
	p.Keys.updateTools()
	b.Fill("X", "-200")
	channels := b.Definition().Clips[0].Tracks[0].FloatCurves
	easing, _ := curve.EasingOf(channels[0].Keys[0], channels[0].Keys[1])
	got := fmt.Sprint(channels[0].Keys[0].Value, channels[1].Keys[0].Value, easing.Label())
	pt.Equal(t, "X and Y, and the easing of X", got, "-200 0Ease out")
}

func TestReturnToRestIsOfferedOnlyWhereAValueWouldStay(t *testing.T) {
	b, p := mountCurve(t)
	b.ExpectNo("Return to rest")
	pt.Equal(t, "the edit's error", b.Apply(edit.Set("UnanimatedProperties", model.UnanimatedKeep)), nil)
	pt.Equal(t, "the note", p.note(), "Back in Idle, Card · Scale would stay as this state leaves it.")
	b.Tap("Idle")
	b.ExpectNo("Return to rest")
	b.Tap("Hover")
	b.oneStep(func() { b.Tap("Return to rest") })
	pt.Equal(t, "the setting", b.Definition().UnanimatedProperties, model.UnanimatedRest)
	b.ExpectNo("Return to rest")
}

func TestANewStateIsShownAtOnce(t *testing.T) {
	b, p := mountHover(t)
	b.Tap("New state")
	b.Type("Locked")
	b.oneStep(func() { b.Press(fyne.KeyReturn) })
	pt.Equal(t, "what is animated", p.title(), "Locked")
	b.drag(b.point(50, 70), b.point(70, 70))
	pt.Equal(t, "the note", p.note(), "No transition leads to Locked from the initial state yet. Connect it in the Graph tab.")
}

func TestAClipThatNoStatePlaysIsGivenToOne(t *testing.T) {
	b, _ := mountHover(t)
	b.run("New clip")
	b.Tap("Play it in a state…")
	b.Type("Idle")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the state's clip", b.Definition().States[0].AnimationName, b.Definition().Widget.Clips[0].Name)
}

func TestAWidgetsClipPlaysAndLeadsToItsStates(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, card).Widget)
	shown := 0
	b.users = []ClipUser{{"Hover", func() { shown++ }}}
	b.Tap("New clip")
	b.Fill("Length (s)", "2")
	b.Tap("Animate a property")
	b.Type("opacity")
	b.Press(fyne.KeyReturn)
	b.Tap("Play")
	b.Loop.Advance(2200 * time.Millisecond)
	pt.Equal(t, "the opacity at the end", p.stage.editor.Animation.Looks[0].RenderOpacity, 0.4)
	b.Tap("Played by Hover")
	pt.Equal(t, "how often a state was shown", shown, 1)
	b.run("Delete the clip")
	b.Settle()
	pt.Equal(t, "the count of clips", len(b.Document().(*model.Widget).Clips), 0)
	pt.Equal(t, "the count of timers", b.Loop.Timers(), 0)
}

func TestNotifiesAndTagWindowsAreAddedAtThePlayhead(t *testing.T) {
	b, p := mountCurve(t)
	p.Seek(0.15)
	b.Tap("Add notify")
	b.Tap("Add window")
	state := b.Definition().States[1]
	pt.Equal(t, "the notify's time", state.Notifies[0].Time, 0.15)
	pt.Equal(t, "the window's end", state.TagWindows[0].End, 0.2)
}

func TestACurveOfTheListPlaysInTheStateThatBindsIt(t *testing.T) {
	b, p := mountCurve(t)
	b.Settle()
	b.Tap("All…")
	b.Type("All curves")
	b.Press(fyne.KeyReturn)
	p.Seek(0.5)
	var pose runtime.Pose
	b.Live.Pose(&pose)
	pt.Equal(t, "the scale halfway", math.Round(pose.Looks[0].RenderScale[1]*1e4)/1e4, 1.0875)
}

func TestAnAtlasGetsItsFirstCurve(t *testing.T) {
	b, p := mount(t, &model.Atlas{})
	b.Expect("There are no curves here yet")
	b.Tap("New curve")
	pt.Equal(t, "whether its row is a gradient", p.Keys.Editor.Row().Color != nil, true)
}

func TestTheStageAndTheSheetSelectEachOther(t *testing.T) {
	b, p := mountHover(t)
	p.Seek(0.2)
	b.drag(b.point(50, 70), b.point(70, 70))
	b.Tap("Bar")
	b.Fill("Percent", "1")
	pt.Equal(t, "the row after a key", p.Keys.Editor.Row().Title, "Bar · Percent")
	b.Tap("Gem")
	pt.Equal(t, "the row after a click on a part", p.Keys.Editor.Row().Title, "Gem · Translation")
	b.oneStep(func() { b.run("Stage › Nudge › Left") })
	pt.Equal(t, "the translation", b.lookAt("Gem", 0.2).RenderTranslation, model.Vector{19, 0})
	p.Keys.Editor.SelectRow(1)
	pt.Equal(t, "the part after a click on a row", p.Pose().Title, "Bar")
	pt.Equal(t, "whether the arrow keys still nudge", p.stage.hasKeyboard(), false)
}

func TestAMotionForAPropertyThatACurveAnimatesGoesIntoThatCurve(t *testing.T) {
	b, p := mountCurve(t)
	p.Seek(0.2)
	b.oneStep(func() { b.Tap("Pop out") })
	pt.Equal(t, "the scale before it", b.lookAt("Card", 0.1).RenderScale, model.Vector{1.0875, 1.0875})
	last := b.lookAt("Card", p.duration())
	pt.Equal(t, "whether it has shrunk and faded", last.RenderScale[0] < 1 && last.RenderOpacity == 0, true)
	pt.Equal(t, "the count of tracks", len(b.Definition().Clips[0].Tracks), 1)
}

func TestADropGoesToThePartThatItIsMeantFor(t *testing.T) {
	framed := strings.Replace(card, `"Percent": 0.25}`, `"Percent": 0.25},
		{"Name": "Frame", "Class": "Image", "Width": 200, "Height": 200, "Fill": [1, 1, 1, 1]}`, 1)
	b, p := mount(t, persisttest.Definition(t, framed))
	target := func(motion string, x, y float64) int {
		return p.stage.editor.DropTarget(b.point(x, y), motions.Named(motion).Suits)
	}
	pt.Equal(t, "a shine on the frame", target("Shine", 100, 120), 0)
	pt.Equal(t, "a fade beside the widget", target("Fade in", -20, 120), 0)
	pt.Equal(t, "a fill on the covered bar", target("Fill", 100, 170), 3)
	pt.Equal(t, "a fill on the gem", target("Fill", 50, 70), -1)
	b.Tap("Gem")
	pt.Equal(t, "a fade on the covered gem, once it is selected", target("Fade in", 50, 70), 1)
}

func TestTheStatesStayInPlaceWhenThereAreTooMany(t *testing.T) {
	b, p := mountHover(t)
	for i := range 20 {
		pt.Equal(t, "the edit's error", b.Apply(edit.AddState(model.StateName(fmt.Sprint("State", i)), nil)), nil)
	}
	b.Tap("All…")
	b.Type("State19")
	b.Press(fyne.KeyReturn)
	before := pt.TextsIn(p.chooser.list)
	pt.Equal(t, "whether the chosen state is among 12 or more", slices.Contains(before, "State19") && len(before) >= 12, true)
	b.Tap("State17")
	pt.Equal(t, "the rows after a click on one", fmt.Sprint(pt.TextsIn(p.chooser.list)), fmt.Sprint(before))
}

func TestAStateThatHidesTheWidgetIsShownAtItsStart(t *testing.T) {
	b, p := mountHover(t)
	b.Tap("Fade out")
	b.Tap("Idle")
	b.Tap("Hover")
	pt.Equal(t, "the playhead", p.Playhead(), 0)
}

func TestATypedYLeavesEachSelectedPartItsOwnX(t *testing.T) {
	b, p := mountHover(t)
	p.Seek(0.4)
	b.drag(b.point(50, 70), b.point(60, 70), b.point(70, 70))
	p.stage.selectParts(1, 2)
	b.BeginKeying(model.TargetRenderTranslation)
	b.Canvas.FocusNext() // from X to Y
	test.Type(b.Canvas.Focused(), "15")
	pt.Equal(t, "the first part's translation", b.lookAt("Gem", 0.4).RenderTranslation, model.Vector{20, 15})
	pt.Equal(t, "the second part's translation", b.lookAt("Title", 0.4).RenderTranslation, model.Vector{0, 15})
}

func TestEnterConfirmsAKeyedText(t *testing.T) {
	b, _ := mountHover(t)
	b.Tap("Title")
	b.Fill("Text", "Owned")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the text", b.lookAt("Title", 0).Text, "Owned")
}

func TestTheTabOpensOnAStateInWhichTheWidgetCanBeSeen(t *testing.T) {
	def := persisttest.Definition(t, card)
	b, p := mount(t, pt.Must(edit.Entrance(def, def.Widget.Root).Apply(def)))
	pt.Equal(t, "the state", p.title(), "Entering")
	b.Tap("Waiting")
	pt.Equal(t, "the note", p.stage.note, "Nothing can be seen in Waiting, which hides the widget.")
}

func TestZoomingToAPartFollowsTheSelection(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, screen))
	b.Tap("Start")
	whole := b.point(400, 330).X - b.point(100, 330).X
	b.Tap("Zoom to part")
	pt.Equal(t, "whether the part is larger", b.point(400, 330).X-b.point(100, 330).X > 2*whole, true)
	b.Tap("Title")
	pt.Equal(t, "whether a part far away is in view", geom.Rect{Max: p.Surface().Extent()}.Contains(b.point(300, 80)), true)
	b.Tap("Fit")
	pt.Equal(t, "the part's width after Fit", b.point(400, 330).X-b.point(100, 330).X, whole)
}

func TestASmallPartIsDraggedByItsCornerAndScaledByAHandleBeyondIt(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, screen))
	b.Tap("Start")
	p.Seek(0.2)
	handle := b.point(400, 360).Add(geom.Pt(7, 7))
	b.drag(handle, handle.Add(b.point(150, 30).Sub(b.point(0, 0))))
	pt.Equal(t, "the scale", b.lookAt("Start", 0.2).RenderScale, model.Vector{2, 2})
	b.Tap("Options")
	b.drag(b.point(399, 459), b.point(499, 459))
	pt.Equal(t, "the translation", b.lookAt("Options", 0.2).RenderTranslation, model.Vector{100, 0})
}
