package graph

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"wbpsm/canvas/diagram"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
)

type host struct {
	*pt.Harness
	opened []model.StateName
}

func (h *host) OpenChild(s *model.State) { h.opened = append(h.opened, s.StateName) }
func (*host) OpenWidget()                {}
func (*host) OpenClip(model.ClipName)    {}
func (*host) OpenMotion(bool)            {}
func (h *host) OpenClass(s *model.State) { h.opened = append(h.opened, "class of "+s.StateName) }
func (*host) MakeClass(*model.State)     {}
func (*host) ShowProblems()              {}

func (*host) Encode(def *model.Definition) (string, error) {
	data, err := persist.Encode(def, persist.LF)
	return string(data), err
}

func (*host) Decode(text string) (*model.Definition, error) {
	file, err := persist.Parse("clipboard.wbpsm.json", []byte(text))
	if err != nil {
		return nil, err
	}
	return file.Document.(*model.Definition), nil
}

type fixture struct {
	*pt.Harness
	*Panel
	host *host
}

func mount(t *testing.T, def *model.Definition) fixture {
	b := fixture{Harness: pt.NewHarness(t, def)}
	b.host = &host{Harness: b.Harness}
	b.Panel = New(b.host, b.Loop)
	b.Mount(b.View, b.Update)
	return b
}

func mountButton(t *testing.T) fixture { return mount(t, pt.Must(presets.Load("Button"))) }

func (b fixture) item(name model.StateName) editor.Item {
	return editor.Item{Kind: editor.State, ID: b.Definition().State(name).ID}
}

// node returns the bounds of a state's node in the view.
func (b fixture) node(name model.StateName) geom.Rect {
	bounds, _ := b.board.Diagram().BoundsOf(b.item(name))
	return b.board.Camera.Matrix().Bounds(bounds)
}

func (b fixture) click(at geom.Point) { b.Drag(b.Canvas, at) }

func (b fixture) run(c *cmd) {
	c.Run()
	b.Settle()
}

func TestDraggingOutAStateAsksForItsName(t *testing.T) {
	b := mountButton(t)
	edge := geom.Pt(b.node("Disabled").Center().X, b.node("Disabled").Max.Y)
	b.Drag(b.Canvas, edge, edge.Add(geom.Pt(10, 40)), edge.Add(geom.Pt(30, 110)))
	b.Type("Idle")
	b.Press(fyne.KeyReturn)
	b.Expect("another state is named Idle")
	b.Type("2")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the new transition", b.Definition().Transitions[18].String(), "Disabled → Idle2")
	pt.Equal(t, "the focus", b.Screen.Canvas.Focused(), nil)
}

func TestADoubleClickRenamesAndEscapeLeavesTheName(t *testing.T) {
	b := mountButton(t)
	before := b.Document()
	b.click(b.node("Hover").Center())
	b.click(b.node("Hover").Center())
	b.Type("Over")
	b.Press(fyne.KeyEscape)
	pt.Equal(t, "the document", b.Document(), before)
	b.run(b.Commands.Rename)
	b.Type("Over")
	b.Screen.Canvas.Unfocus()
	pt.Equal(t, "the first transition", b.Definition().Transitions[0].String(), "Idle → Over")
}

func TestADoubleClickOpensAChild(t *testing.T) {
	b := mountButton(t)
	pt.Equal(t, "the edit", b.Apply(edit.Set("States[1].SubMachineDefinition", "Child.wbpsm.json")), nil)
	b.click(b.node("Hover").Center())
	b.click(b.node("Hover").Center())
	pt.Equal(t, "whether Hover's child was opened", slices.Equal(b.host.opened, []model.StateName{"Hover"}), true)
}

func TestTheHeaderShowsTheSelectionsStatusAndNextStep(t *testing.T) {
	b := mount(t, persisttest.CurveButton(t))
	b.Expect("Healthy", "Drag from a node's edge")
	b.click(b.node("Hover").Center())
	b.Expect("plays 2 curves · on pointer enter · 4 in, 5 out")
	pt.Equal(t, "the edit", b.Apply(edit.Set("States[1].AnimationName", "Anim_Hover")), nil)
	b.Settle()
	b.Expect("1 warning", "1 missing clip", "Hover", "plays Anim_Hover, which the widget does not have.")
	b.Tap("Add clip Anim_Hover")
	b.Expect("Healthy")
}

func TestAnEmptyGraphOffersAStateAndExplainsTheFirstTransition(t *testing.T) {
	b := mount(t, &model.Definition{})
	b.Tap("Add the first state")
	b.Type("Idle")
	b.Press(fyne.KeyReturn)
	b.ExpectNo("no states yet")
	pt.Equal(t, "the initial state", b.Definition().InitialState, "Idle")
	b.Tap("Add state")
	b.Press(fyne.KeyReturn)
	b.run(b.Commands.ConnectTo)
	b.Type("Idle")
	b.Press(fyne.KeyReturn)
	b.Expect("That is the first transition")
	b.Loop.Advance(time.Minute)
	b.ExpectNo("That is the first transition")
}

func TestSearchDimsTheRestAndEnterGoesThere(t *testing.T) {
	b := mountButton(t)
	b.run(b.Commands.Find)
	b.Type("press")
	var overlay diagram.Overlay
	b.decorate(&overlay)
	pt.Equal(t, "whether Pressed matches", overlay.Matches[b.item("Pressed")], true)
	pt.Equal(t, "whether Idle matches", overlay.Matches[b.item("Idle")], false)
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the selected state", b.board.State().StateName, "Pressed")
	b.Press(fyne.KeyEscape)
	b.ExpectNo("result")
}

func TestTheCurrentStateIsHighlightedAndShownInTheHeatMap(t *testing.T) {
	b := mountButton(t)
	b.Send(model.Step{TargetState: "Hover"})
	b.Loop.Advance(100 * time.Millisecond)
	b.Tap("Heat map")
	var overlay diagram.Overlay
	b.decorate(&overlay)
	pt.Equal(t, "the lit state", overlay.Run.Current, b.item("Hover"))
	pt.Equal(t, "its time", overlay.Run.Time, 100*time.Millisecond)
	pt.Equal(t, "its heat", overlay.Run.Heat[b.item("Hover")], 1)
	pt.Equal(t, "whether the wire glows", overlay.Run.Trail[editor.Item{Kind: editor.Transition, ID: 1}] > 0, true)
}

func TestCutAndPasteGoThroughTheClipboardAsJSON(t *testing.T) {
	b := mountButton(t)
	b.Select(b.item("Hover"), b.item("Pressed"))
	b.run(b.Commands.Cut)
	pt.Equal(t, "the states after the cut", len(b.Definition().States), 4)
	clipboard := fyne.CurrentApp().Clipboard().Content()
	pt.Equal(t, "whether the clipboard holds JSON", strings.Contains(clipboard, `"StateName": "Pressed"`), true)
	b.run(b.Commands.Paste)
	pt.Equal(t, "the states after the paste", len(b.Definition().States), 6)
	pt.Equal(t, "what is selected", len(b.Selection()), 2)
	fyne.CurrentApp().Clipboard().SetContent("milk, eggs")
	b.run(b.Commands.Paste)
	b.Expect("There are no states to paste")
}

func TestTheCommandsOnAStateAndItsTransitions(t *testing.T) {
	b := mountButton(t)
	c := &b.Commands
	b.Select(b.item("Focused"))
	b.run(c.MakeInitial)
	pt.Equal(t, "the initial state", b.Definition().InitialState, "Focused")
	b.run(c.ClearInitial)
	pt.Equal(t, "the initial state", b.Definition().InitialState, "")
	b.run(c.AddAnyState)
	pt.Equal(t, "the selected transition", b.board.Transition().String(), "Any state → Focused")
	pt.Equal(t, "whether that can be reversed", c.Reverse.IsEnabled(), false)
	b.Select(b.item("Focused"))
	b.run(c.RemoveAnyState)
	pt.Equal(t, "the transitions", len(b.Definition().Transitions), 18)

	b.Select(editor.Item{Kind: editor.Transition, ID: 8})
	for _, key := range []*cmd{c.Reverse, c.Breakpoint, c.NextTrigger, c.LongerBlend, c.LongerBlend, c.ShorterBlend} {
		b.run(key)
	}
	got := *b.board.Transition()
	pt.Equal(t, "the reverse", got.String(), "Hover → Focused")
	pt.Equal(t, "its breakpoint", got.Breakpoint, true)
	pt.Equal(t, "its trigger", got.Trigger, model.TriggerOnAnimationFinished)
	pt.Equal(t, "its blend", got.BlendTime, 0.17)
}

func TestEachKindOfItemHasItsOwnContextMenu(t *testing.T) {
	b := mount(t, persisttest.CurveButton(t))
	for wanted, hit := range map[string]diagram.Hit{
		"Add state":                 {},
		"Make initial state":        {Zone: diagram.Body, Item: b.item("Hover")},
		"Add reverse transition":    {Zone: diagram.Wire, Item: editor.Item{Kind: editor.Transition, ID: 1}},
		"Rename":                    {Zone: diagram.Body, Item: editor.Item{Kind: editor.Note}},
		"Frame selected":            {Zone: diagram.Body, Item: editor.Item{Kind: editor.GroupBox}},
		"Clear initial state link":  {Zone: diagram.EntryPill},
		"Add any-state transition…": {Zone: diagram.AnyStatePill},
	} {
		b.Select(hit.Item)
		if !slices.ContainsFunc(b.menuFor(hit), func(c *cmd) bool { return c != nil && c.Name == wanted && c.IsEnabled() }) {
			t.Errorf("the menu of %+v does not offer %q", hit, wanted)
		}
	}
	isAnyState := func(c *cmd) bool { return c != nil && c.Name == "Add any-state transition…" }
	pt.Equal(t, "whether empty space offers an any-state transition", slices.ContainsFunc(b.menuFor(diagram.Hit{}), isAnyState), true)
	at := pt.Mouse(b.node("Idle").Center(), desktop.MouseButtonSecondary)
	b.Canvas.MouseDown(at)
	b.Canvas.MouseUp(at)
	pt.Equal(t, "whether a right click opened a menu", b.Screen.Canvas.Overlays().Top() != nil, true)
}

func TestArrangingIsAnimatedAndIsOneUndoStep(t *testing.T) {
	b := mountButton(t)
	before, from := b.Document(), b.board.Diagram().NodeRect(4)
	b.run(b.Commands.Arrange.Items[2])
	pt.Equal(t, "the node as the glide begins", b.board.Diagram().NodeRect(4), from)
	b.Loop.Advance(arrangeDuration / 2)
	halfway := b.board.Diagram().NodeRect(4)
	b.Loop.Advance(arrangeDuration)
	if to := b.board.Diagram().NodeRect(4); halfway == from || halfway == to {
		t.Errorf("the node went from %v by %v to %v", from, halfway, to)
	}
	b.Undo()
	pt.Equal(t, "the document after one undo", b.Document(), before)
}

func TestEscapeCancelsAnArrangementAndADrag(t *testing.T) {
	b := mountButton(t)
	before := b.Document()
	b.Commands.Arrange.Items[0].Run()
	b.run(b.Commands.Cancel)
	at := b.node("Idle").Center()
	b.Canvas.MouseDown(pt.Mouse(at, desktop.MouseButtonPrimary))
	b.Canvas.Dragged(&fyne.DragEvent{PointEvent: pt.Mouse(at.Add(geom.Pt(90, 90)), 0).PointEvent})
	b.run(b.Commands.Cancel)
	b.Canvas.DragEnd()
	pt.Equal(t, "the document", b.Document(), before)
}

func TestACommentIsWrittenInPlace(t *testing.T) {
	b := mountButton(t)
	b.Select(b.item("Focused"))
	b.run(b.Commands.Comment)
	b.Type("Gamepad only")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the notes", b.board.State().DesignerNotes, "Gamepad only")
	b.Undo()
	pt.Equal(t, "the notes after one undo", b.board.State().DesignerNotes, "")
}

func TestTheHeaderTellsWhetherAClipExistsAndIsShared(t *testing.T) {
	b := mountButton(t)
	shareClip := edit.Batch("", edit.Set("States[0].AnimationName", "Glow"), edit.Set("States[1].AnimationName", "Glow"))
	pt.Equal(t, "the edit", b.Apply(shareClip), nil)
	b.Settle()
	b.Select(b.item("Idle"))
	b.Tap("Add clip Glow")
	b.Expect("plays Glow (on the widget, shared with 1 other state)", "1 shared clip")
}

func TestAnyOfManyTransitionsCanBeRemoved(t *testing.T) {
	b := mountButton(t)
	for range 30 {
		b.board.Apply(edit.Connect("Idle", "Idle"))
	}
	b.board.Apply(edit.Connect("Idle", "Disabled"))
	b.run(b.removeCommand("Idle"))
	b.Type("Idle → Disabled")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the last transition", b.Definition().Transitions[len(b.Definition().Transitions)-1].String(), "Idle → Idle")
}

func TestTheHeaderTellsThatAClipIsTheDefinitionsOwn(t *testing.T) {
	b := mountButton(t)
	b.Select(b.item("Hover"))
	b.Expect("plays Hover (in this file")
}

func TestAPointerEventInAScreenAsksForThePart(t *testing.T) {
	b := mount(t, persisttest.Definition(t, `{"InitialState": "Idle", "States": [{"StateName": "Idle"}, {"StateName": "Down"}],
		"PointerBindings": [{"Event": "Down", "WidgetName": "Logo", "Key": "Seen", "Value": true, "TargetState": "Down"}],
		"Widget": {"Root": {"Name": "Root", "Class": "CanvasPanel", "Children": [
			{"Name": "Logo", "Class": "Image"}, {"Name": "Play", "Class": "Button"}, {"Name": "Quit", "Class": "Button"}]}}}`))
	b.Panel.Reveal(b.item("Down"))
	goesDown := b.Commands.RequestWhen.Items[2]
	pt.Equal(t, "the command", goesDown.Text(), "The pointer goes down…")
	for _, step := range [][2]string{{"Quit", "Logo Quit"}, {"Anywhere", "Logo Quit None"}, {"Quit", "Logo None"}, {"Logo", "None"}} {
		goesDown.Run()
		b.Type(step[0])
		b.Press(fyne.KeyReturn)
		bound := xslices.Map(b.boundParts(model.PointerDown), model.Spell)
		pt.Equal(t, "the parts after choosing "+step[0], strings.Join(bound, " "), step[1])
	}
	pt.Equal(t, "the key that the first binding still writes", b.Definition().PointerBindings[0].Key, "Seen")
}
