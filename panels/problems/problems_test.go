package problems

import (
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/presets"
)

func mount(t *testing.T) *pt.Harness {
	h := pt.NewHarness(t, pt.Must(presets.Load("Button")))
	p := New(h)
	h.Mount(p.View, p.Update)
	return h
}

func TestAProblemCanBeRevealedAndFixed(t *testing.T) {
	h := mount(t)
	h.Expect("No problems")
	pt.Equal(t, "the edit", h.Apply(edit.Set("Transitions[0].ToState", "Hovre")), nil)
	h.Settle()
	h.Expect("enters Hovre, which is not a state")
	h.Tap("Go")
	pt.Equal(t, "the place shown", h.Revealed[0], "Transitions[0].ToState")
	h.Tap("Use Hover")
	pt.Equal(t, "the target", h.Definition().Transitions[0].ToState, "Hover")
	h.Expect("No problems")
}

func TestAFixForAnEarlierDocumentIsNotMade(t *testing.T) {
	h := mount(t)
	pt.Equal(t, "the edit", h.Apply(edit.Set("Transitions[0].ToState", "Hovre")), nil)
	h.Settle()
	pt.Equal(t, "the deletion", h.Apply(edit.DeleteTransitions(1)), nil)
	h.Tap("Use Hover")
	pt.Equal(t, "the transition that took its place", h.Definition().Transitions[0].String(), "Hover → Idle")
}

func TestNotesShowOnRequest(t *testing.T) {
	h := mount(t)
	pt.Equal(t, "the edit", h.Apply(edit.Set("Widget", (*model.Widget)(nil))), nil)
	h.Settle()
	h.ExpectNo("no widget")
	h.Tap(h.Texts()[slices.IndexFunc(h.Texts(), func(text string) bool { return strings.HasPrefix(text, "Show ") })])
	h.Expect("no widget")
	h.ExpectNo("plugin")
}
