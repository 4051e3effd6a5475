package inspector

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"wbpsm/model/editor"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
)

func TestTheInspectorFollowsTheSelection(t *testing.T) {
	h := pt.NewHarness(t, persisttest.CurveButton(t))
	p := New(h)
	h.Mount(p.View, p.Update)
	h.Expect("Nothing is selected")

	hover, pressed := editor.Item{Kind: editor.State, ID: 2}, editor.Item{Kind: editor.State, ID: 3}
	h.Select(hover)
	h.Expect("Hover", "Play mode")
	h.Fill("Duration (s)", "0.5")
	h.Select(pressed)
	pt.Equal(t, "the focus after the selection has moved on", h.Canvas.Focused(), nil)
	pt.Equal(t, "Hover's duration", h.Definition().States[1].CurveAtlasDuration, 0.5)
	pt.Equal(t, "the duration shown", pt.Beside[*kit.Entry](h.Screen, "Duration (s)").Text, "0.1")

	h.Select(editor.Item{Kind: editor.Transition, ID: 1})
	h.Expect("Idle → Hover", "Easing")
	h.Select(editor.Item{Kind: editor.Note})
	h.Expect("sticky note")
	h.Select(hover, pressed)
	h.Expect("2 states", "Mixed")
}

func TestSeveralAreEditedTogether(t *testing.T) {
	h := pt.NewHarness(t, persisttest.Definition(t, `{
		"States": [{"StateName": "A", "PlaybackRate": 2, "bRestoreState": true, "StateTags": ["X"]},
			{"StateName": "B"}, {"StateName": "C"}],
		"Transitions": [{"ToState": "A"}, {"ToState": "B", "Trigger": "Timed", "Delay": 1}]}`))
	p := New(h)
	h.Mount(p.View, p.Update)
	def, before := h.Definition, h.Document()
	h.Select(slices.Concat(editor.Items(def(), editor.State)[:2], editor.Items(def(), editor.Transition))...)
	h.ExpectNo("Name")
	rate := pt.Beside[*kit.Entry](h.Screen, "Rate")
	pt.Equal(t, "a mixed number", rate.Text+"|"+rate.PlaceHolder, "|Mixed")
	pt.Equal(t, "a common number", pt.Beside[*kit.Entry](h.Screen, "Start time (s)").Text, "0")

	// The first state already has this value.
	h.Fill("Rate", "2")
	pt.Equal(t, "the rates", fmt.Sprint(def().States[1].PlaybackRate, def().States[2].PlaybackRate), "2 1")
	h.Undo()
	pt.Equal(t, "the document after one undo", h.Document(), before)
	pt.Equal(t, "the number after undo", rate.Text+"|"+rate.PlaceHolder, "|Mixed")

	test.Tap(pt.Beside[*kit.Button](h.Screen, "Restore after"))
	pt.Equal(t, "a mixed tick, once clicked", def().States[0].RestoreState && def().States[1].RestoreState, true)
	h.Tap("GAMEPLAY TAGS")
	h.Tap("Use one's for all…")
	h.Tap("A")
	pt.Equal(t, "the second's tags", fmt.Sprint(def().States[1].StateTags), "[X]")

	h.Tap("2 transitions")
	h.Expect("Delay (s)")
	h.Tap("+ Add rule")
	h.Type("Unread")
	h.Press(fyne.KeyReturn)
	pt.Equal(t, "the rules' keys", def().Transitions[0].Rules[0].Key+def().Transitions[1].Rules[0].Key, "UnreadUnread")
	pt.Equal(t, "the keys made", len(def().Blackboard), 1)
}
