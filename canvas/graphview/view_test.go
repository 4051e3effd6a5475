package graphview

import (
	"testing"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/gesture"
	"wbpsm/canvas/input"
	"wbpsm/canvas/palette"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
)

func TestViewFollowsTheCurrentStateUntilMoved(t *testing.T) {
	def := persisttest.Definition(t, `{"States": [{"StateName": "Near"}, {"StateName": "Far"}],
		"Layout": {"Nodes": {"Near": {"X": 0, "Y": 0}, "Far": {"X": 9000, "Y": 0}}}}`)
	d, states, size := gesture.NewBoard(editor.New(def)).Diagram(), editor.Items(def, editor.State), geom.Pt(400, 200)
	var picked editor.Item
	m := &View{}
	m.OnPick = func(item editor.Item, _ input.Event) { picked = item }
	pickCenter := func(current editor.Item) editor.Item {
		m.Draw(d, diagram.Overlay{Run: diagram.Run{Current: current}}, nil, size, palette.Dark)
		m.Handle(input.Event{Kind: input.Press, At: size.Mul(0.5)})
		m.Handle(input.Event{Kind: input.Release})
		return picked
	}
	if pickCenter(states[0]) != states[0] || pickCenter(states[1]) != states[1] {
		t.Fatal("the view does not follow the current state")
	}
	m.Reveal(states[0])
	for range 2 {
		if pickCenter(states[1]) != states[0] {
			t.Fatal("the view does not stay on the revealed state")
		}
	}
	m.Reset()
	if pickCenter(states[1]) != states[1] {
		t.Fatal("the view does not follow the current state after a reset")
	}
}

func TestWhatIsNotDrawnCannotBePickedAndADoubleClickFramesAgain(t *testing.T) {
	def := persisttest.Definition(t, `{"States": [{"StateName": "A"}],
		"Layout": {"Nodes": {"A": {"X": 0, "Y": 0}}, "Notes": [{"X": 0, "Y": 90, "Width": 200, "Height": 80}]}}`)
	d, v, picked := gesture.NewBoard(editor.New(def)).Diagram(), &View{}, editor.Item{Kind: editor.State}
	v.OnPick = func(item editor.Item, _ input.Event) { picked = item }
	draw := func() diagram.Camera {
		v.Draw(d, diagram.Overlay{}, nil, geom.Pt(600, 400), palette.Dark)
		return v.Camera
	}
	framed := draw()
	v.Handle(input.Event{Kind: input.Scroll, At: geom.Pt(10, 10), Notches: -1})
	if draw() == framed {
		t.Fatal("the wheel does not zoom")
	}
	v.Handle(input.Event{Kind: input.Press, At: v.Camera.Matrix().Apply(geom.Pt(100, 130)), DoubleClick: true})
	v.Handle(input.Event{Kind: input.Release})
	if picked != (editor.Item{}) || draw() != framed {
		t.Errorf("a double click where the note would be picks %v and leaves the camera at %v", picked, v.Camera)
	}
}

func TestASmallGraphIsShownWholeInALowPane(t *testing.T) {
	def := persisttest.Definition(t, `{"States": [{"StateName": "Top"}, {"StateName": "Bottom"}],
		"Layout": {"Nodes": {"Top": {"X": 0, "Y": 0}, "Bottom": {"X": 0, "Y": 900}}}}`)
	d, states, v := gesture.NewBoard(editor.New(def)).Diagram(), editor.Items(def, editor.State), &View{MaxShownWhole: 2}
	v.Reveal(states[1])
	v.Draw(d, diagram.Overlay{}, nil, geom.Point{}, palette.Dark) // before the pane is laid out
	v.Draw(d, diagram.Overlay{}, nil, geom.Pt(900, 200), palette.Dark)
	if all, _ := d.BoundsOf(states...); v.Camera.Visible().Union(all) != v.Camera.Visible() {
		t.Errorf("the view shows %v of %v", v.Camera.Visible(), all)
	}
}
