package form

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/validate"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime/session"
)

func mount(t *testing.T, doc model.Document, root model.Path) (*pt.Harness, *Form) {
	h := pt.NewHarness(t, doc)
	f := New(h)
	h.Mount(f.View, func(focus session.Focus, _ session.Change) { f.Show(focus, root) })
	return h, f
}

func mountHoverState(t *testing.T) (*pt.Harness, *Form) {
	return mount(t, persisttest.CurveButton(t), "States[1]")
}

func TestConsecutiveKeystrokesAreOneUndoStep(t *testing.T) {
	h, _ := mountHoverState(t)
	before := h.Document()
	h.Fill("Rate", "2.25")
	pt.Equal(t, "the rate while typing", h.Definition().States[1].PlaybackRate, 2.25)
	h.Undo()
	pt.Equal(t, "the document after one undo", h.Document(), before)
	pt.Equal(t, "the field after undo", pt.Beside[*kit.Entry](h.Screen, "Rate").Text, "1")
}

func TestAFieldThatHasLeftTheFormEditsNothing(t *testing.T) {
	h, f := mountHoverState(t)
	before, rate := h.Document(), pt.Beside[*kit.Entry](h.Screen, "Rate")
	f.Show(f.focus, "Transitions[0]")
	rate.TypedRune('2')
	pt.Equal(t, "the document", h.Document(), before)
}

func TestInvalidTextIsKeptWithItsError(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Fill("Rate", "fast")
	h.Canvas.Unfocus()
	h.Expect("Type a number")
	pt.Equal(t, "the typing", pt.Beside[*kit.Entry](h.Screen, "Rate").Text, "fast")
	pt.Equal(t, "the rate", h.Definition().States[1].PlaybackRate, 1)
	h.Fill("Rate", "3")
	h.ExpectNo("Type a number")
}

func TestEscapeCancelsTheTyping(t *testing.T) {
	h, _ := mountHoverState(t)
	before := h.Document()
	h.Fill("Rate", "7x")
	h.Press(fyne.KeyEscape)
	pt.Equal(t, "the document", h.Document(), before)
	pt.Equal(t, "the field", pt.Beside[*kit.Entry](h.Screen, "Rate").Text, "1")
	h.ExpectNo("Type a number")
}

func TestAProblemShowsAtItsFieldAsOneTypes(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Fill("Rate", "0")
	h.Expect("A rate must be above 0")
	h.Type(".5")
	h.ExpectNo("A rate must be above 0")
}

func TestRenamingPassesThroughATakenName(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Fill("Name", "Idle")
	h.Expect("Another state is named Idle")
	h.Type("Glow")
	def := h.Definition()
	pt.Equal(t, "the transition", def.Transitions[0].String(), "Idle → IdleGlow")
	pt.Equal(t, "the pointer binding", def.PointerBindings[0].TargetState, "IdleGlow")
}

func TestADropdownListsExistingNamesAndCreatesNewOnes(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Choose("Play mode", "ping")
	pt.Equal(t, "the mode", h.Definition().States[1].PlayMode, model.PlayPingPong)
	h.Tap("TIMING AND PRIORITY")
	test.Tap(pt.Beside[*kit.Button](h.Screen, "Move on to"))
	h.Expect("None", "Pressed", "Disabled", "New…")
	h.Type("Asleep")
	h.Tap("New state “Asleep”")
	pt.Equal(t, "the timer's target", h.Definition().States[1].AutoTransitionState, "Asleep")
	pt.Equal(t, "whether the state was made", h.Definition().State("Asleep") != nil, true)
	h.Undo()
	pt.Equal(t, "the states after one undo", len(h.Definition().States), 6)
}

func TestARuleIsBuiltAndReadsAsASentence(t *testing.T) {
	h, _ := mount(t, pt.Must(presets.Load("Button")), "Transitions[0]")
	h.Tap("+ Add rule")
	h.Tap("IsEnabled")
	h.Expect("IsEnabled is true")
	h.Choose("Source", "Int key")
	h.Choose("Key", "Unread")
	h.Choose("Comparison", "Greater")
	h.Fill("Value", "3")
	h.Expect("Unread is greater than 3")
	pt.Equal(t, "the new key's type", h.Definition().Blackboard[5].Type, model.TypeInt)
	h.Choose("Comparison", "Is true")
	h.Tap("Remove")
	pt.Equal(t, "the rules", len(h.Definition().Transitions[0].Rules), 0)
}

func TestOnlyFieldsThatMatterShow(t *testing.T) {
	h, _ := mount(t, pt.Must(presets.Load("Button")), "Transitions[0]")
	h.ExpectNo("Delay (s)")
	h.Choose("Trigger", "Timed")
	h.Fill("Delay (s)", "250 ms")
	pt.Equal(t, "the delay", h.Definition().Transitions[0].Delay, 0.25)
}

func TestItemsMove(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Tap("Move down")
	pt.Equal(t, "the second binding", h.Definition().States[1].CurveAtlasBindings[1].Curve, "HoverScale")
}

func TestABindingLinksToItsCurve(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Tap("Root · Scale")
	h.Tap("Edit its keys")
	pt.Equal(t, "the place shown", h.Revealed[0], "Curves[0].FloatCurves[0].Keys")
}

func TestALongListIsShownAPageAtATime(t *testing.T) {
	h, f := mount(t, &model.Definition{}, "")
	for range pageSize + 5 {
		pt.Equal(t, "adding a state", h.Apply(edit.Append("States")), nil)
	}
	h.Expect("1 to 40 of 45")
	h.ExpectNo("State45")
	f.Reveal("States[44].InterruptPriority")
	h.Expect("41 to 45 of 45", "State45", "Interrupt priority")
}

// narrow gives a form the width that the inspector has by default.
func narrow(h *pt.Harness) { h.Canvas.(software.WindowlessCanvas).Resize(fyne.NewSize(320, 640)) }

// expectWholeLabels fails the test if a field's label is cut, broken within a word, or taller than its row.
func expectWholeLabels(t *testing.T, f *Form) {
	t.Helper()
	for _, r := range f.rows {
		for _, hint := range pt.All[*kit.Hint](r.object) {
			label, ok := hint.Content.(*kit.Label)
			if !ok {
				continue
			}
			lines := xslices.Map(pt.All[*canvas.Text](label), func(line *canvas.Text) string { return line.Text })
			if strings.Join(lines, " ") != label.Text || label.MinSize().Height > min(label.Size().Height, r.object.Size().Height) {
				t.Fatalf("the label of %s is shown as %q in %v", r.path, lines, label.Size())
			}
		}
	}
}

func TestNoDeclaredFieldHasACutLabel(t *testing.T) {
	h, f := mountHoverState(t)
	narrow(h)
	seen := map[*field.Type]bool{}
	var visit func(*field.Type)
	visit = func(of *field.Type) {
		if of == nil || seen[of] {
			return
		}
		seen[of] = true
		visit(of.Elem)
		for _, fld := range of.Fields {
			visit(fld.Type)
			f.nextRows, f.list.Objects = map[rowKey]*row{}, nil
			for depth := range 3 {
				f.addUnsetRow(rowSpec{path: model.Path(fld.Name).Index(depth), label: labelOf(fld), depth: depth}, field.Slot{Field: fld})
			}
			f.rows = f.nextRows
			f.relayout()
			expectWholeLabels(t, f)
		}
	}
	for _, path := range persisttest.Fixtures(t) {
		visit(field.Of(reflect.ValueOf(pt.Must(persist.Read(path)).Document)))
	}
	pt.Equal(t, "whether transitions were reached", seen[field.For[model.Transition]()], true)
}

func TestEveryAddedRowTakesTheKeyboard(t *testing.T) {
	seen := map[*field.Field]bool{}
	for _, path := range persisttest.Fixtures(t) {
		doc := pt.Must(persist.Read(path)).Document
		h, f := mount(t, doc, "")
		field.Walk(doc, func(at *field.Cursor, of *field.Type, _ reflect.Value) bool {
			if at.Field == nil || seen[at.Field] || of.Kind != field.List && of.Kind != field.Map {
				return true
			}
			seen[at.Field] = true
			clear(f.folds)
			f.Reveal(at.Path())
			header := f.firstRow(at.Path(), func(r *row) bool { return r.path == at.Path() && r.message != nil })
			if header == nil {
				return true
			}
			before := h.Document()
			f.appendBlank(header, rowSpec{path: at.Path()})
			if h.Document() == before {
				return true // the list is full
			}
			if h.Canvas.Focused() == nil {
				t.Errorf("%s: a row added to %s does not take the keyboard", path, at.Path())
			}
			h.Press(fyne.KeyEscape)
			h.Canvas.Unfocus()
			h.Undo()
			return true
		})
	}
	pt.Equal(t, "whether Tags as keys was tried", seen[field.For[model.Definition]().Field("TagPropertyMap")], true)
}

func TestAMapsEntryIsTypedKeyFirst(t *testing.T) {
	for _, leaveKey := range []func(*pt.Harness){
		func(h *pt.Harness) { h.Press(fyne.KeyReturn) }, func(h *pt.Harness) { h.Canvas.FocusNext() },
	} {
		h, _ := mount(t, persisttest.Definition(t, `{"Transitions": [{"ConditionFunctionName": "CanAfford"}]}`), "Transitions[0]")
		h.Tap("CONDITION FUNCTION")
		h.Tap("+ Add parameter")
		h.Type("Cost")
		leaveKey(h)
		h.Type("3")
		pt.Equal(t, "the condition", h.Definition().Transitions[0].Condition(), "CanAfford(Cost: 3)")
	}
}

// The fixtures of the format set every field, so a field that the form cannot show or has no control for fails here.
func TestEveryFieldOfEveryKindOfFileHasARow(t *testing.T) {
	for _, path := range persisttest.Fixtures(t) {
		doc := pt.Must(persist.Read(path)).Document
		h, f := mount(t, doc, "")
		narrow(h)
		seen := map[*field.Field]bool{}
		field.Walk(doc, func(at *field.Cursor, _ *field.Type, _ reflect.Value) bool {
			if at.Field == nil || seen[at.Field] || at.Field.IsDefault(at.Owner) {
				return true
			}
			seen[at.Field] = true
			clear(f.folds)
			shown := at.Path()
			// As in UMG, one choice of visibility stands for three fields.
			if at.Field.Owner == field.For[model.Part]() && (at.Field.Name == "Collapsed" || at.Field.Name == "HitTest") {
				shown = shown.Parent().Field("Visibility")
			}
			f.Reveal(shown)
			expectWholeLabels(t, f)
			for _, r := range f.rows {
				if r.path.Within(shown) || r.second == shown {
					return true
				}
			}
			t.Errorf("%s: %s has no row", path, at.Path())
			return true
		})
		if len(seen) == 0 {
			t.Errorf("%s sets no field", path)
		}
	}
}

func TestANewRuleIsValidForEverySource(t *testing.T) {
	for typed, want := range map[string]string{
		"Locked": "Locked is true", "isenabled": "IsEnabled is true", "time in": "time in state is at least 0.5",
		"progress": "animation progress is at least 0.5", "previous": "the previous state is Idle",
	} {
		h, _ := mount(t, pt.Must(presets.Load("Button")), "Transitions[0]")
		before := h.Document()
		h.Tap("+ Add rule")
		h.Type(typed)
		h.Press(fyne.KeyReturn)
		pt.Equal(t, "the rule", h.Definition().Transitions[0].Rules[0].String(), want)
		pt.Equal(t, "the errors with "+want, validate.Count(h.Problems, validate.Error), 0)
		h.Undo()
		pt.Equal(t, "the document after one undo", h.Document(), before)
	}
}

func TestANewRuleDeclaresItsKeyWithTheChosenType(t *testing.T) {
	h, _ := mount(t, pt.Must(presets.Load("Button")), "Transitions[0]")
	h.Tap("+ Add rule")
	h.Type("Unread")
	h.Press(fyne.KeyDown, fyne.KeyReturn)
	h.Expect("Unread is greater than 0")
	pt.Equal(t, "the new key's type", h.Definition().Blackboard[5].Type, model.TypeInt)
}

func TestAStatesCurvesComeFirstAndLinkToTheirKeys(t *testing.T) {
	h, _ := mount(t, persisttest.CurveButton(t), "States[1]")
	texts := h.Texts()
	pt.Equal(t, "whether the curves come first", slices.Index(texts, "CURVES") < slices.Index(texts, "PLAYBACK"), true)
	for _, area := range pt.All[*kit.Area](h.Canvas.Content()) {
		if area.Tip == "Edit its keys" {
			test.Tap(area)
		}
	}
	pt.Equal(t, "the places that were shown", len(slices.Compact(h.Revealed)), len(h.Definition().States[1].CurveAtlasBindings))
}

func TestANewBindingPlaysTheChosenCurve(t *testing.T) {
	h, _ := mount(t, persisttest.CurveButton(t), "States[0]")
	h.Tap("+ Add binding")
	h.Tap("Animate a property…")
	pt.Equal(t, "how often the properties were offered", h.AskedToAnimate, 1)
	h.Tap("+ Add binding")
	h.Type("FocusedRing")
	h.Press(fyne.KeyReturn)
	bindings := h.Definition().States[0].CurveAtlasBindings
	pt.Equal(t, "the new binding's curve", bindings[len(bindings)-1].Curve, "FocusedRing")
	pt.Equal(t, "the errors", validate.Count(h.Problems, validate.Error), 0)
}

func TestANewTagTakesTheKeyboard(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Tap("GAMEPLAY TAGS")
	h.Tap("+ Add tag")
	h.Type("Busy")
	h.Press(fyne.KeyReturn)
	pt.Equal(t, "the tags", fmt.Sprint(h.Definition().States[1].StateTags), "[Busy]")
}

func TestTheTimedTriggerWaitsASecondUnlessItHasADelay(t *testing.T) {
	h, _ := mount(t, pt.Must(presets.Load("Button")), "Transitions[0]")
	h.Choose("Trigger", "Timed")
	pt.Equal(t, "the first delay", h.Definition().Transitions[0].Delay, 1)
	h.Fill("Delay (s)", "3")
	h.Choose("Trigger", "finished")
	h.Choose("Trigger", "Timed")
	pt.Equal(t, "the delay that was typed", h.Definition().Transitions[0].Delay, 3)
}

func TestEnterStartsANewLineInNotes(t *testing.T) {
	h, _ := mountHoverState(t)
	h.Tap("NOTES AND COLOUR")
	h.Fill("Notes", "One")
	h.Press(fyne.KeyReturn)
	h.Type("Two")
	pt.Equal(t, "the notes", h.Definition().States[1].DesignerNotes, "One\nTwo")
}
