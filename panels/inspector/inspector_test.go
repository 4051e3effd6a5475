package inspector

import (
	"testing"

	"wbpsm/model/editor"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/presets"
)

func TestTheInspectorFollowsTheSelection(t *testing.T) {
	b := pt.NewBench(t, pt.Must(presets.Load("Button")))
	p := New(b)
	b.Mount(p.View, p.Update)
	b.Expect("Nothing is selected")

	hover, pressed := editor.Item{Kind: editor.State, ID: 2}, editor.Item{Kind: editor.State, ID: 3}
	b.Select(hover)
	b.Expect("Hover", "Play mode")
	b.Fill("Duration (s)", "0.5")
	b.Select(pressed)
	pt.Equal(t, "the focus after the selection has moved on", b.Canvas.Focused(), nil)
	pt.Equal(t, "Hover's duration", b.Definition().States[1].CurveAtlasDuration, 0.5)
	pt.Equal(t, "the duration shown", pt.Beside[*kit.Entry](b.Screen, "Duration (s)").Text, "0.1")

	b.Select(editor.Item{Kind: editor.Transition, ID: 1})
	b.Expect("Idle → Hover", "Easing")
	b.Select(editor.Item{Kind: editor.Note})
	b.Expect("sticky note")
	b.Select(hover, pressed)
	b.Expect("2 states", "Mixed")
}
