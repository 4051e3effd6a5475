package details

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
)

type fixture struct {
	*pt.Harness
	panel        *Panel
	presetsAsked int
}

func (b *fixture) ChoosePreset() { b.presetsAsked++ }

func mount(t *testing.T, doc model.Document) *fixture {
	b := &fixture{Harness: pt.NewHarness(t, doc)}
	b.panel = New(b)
	b.Mount(b.panel.View, b.panel.Update)
	return b
}

const menu = `{"InitialState": "A",
	"Widget": {"Root": {"Name": "Root"}, "Clips": [{"Name": "Glow", "Length": 1}, {"Name": "Fade", "Length": 1}]},
	"States": [{"StateName": "A", "AnimationName": "Glow"}, {"StateName": "B", "AnimationName": "Fade", "PlaybackRate": 2},
		{"StateName": "C"}, {"StateName": "D"}],
	"Transitions": [{"ToState": "A"}, {"ToState": "B"}, {"ToState": "C"},
		{"FromState": "A", "ToState": "D", "RuleMatchMode": "Any", "Rules": [
			{"Source": "BlackboardInt", "Key": "Unread", "Comparison": "Greater", "Value": 0},
			{"Source": "BlackboardBool", "Key": "Urgent", "Comparison": "IsTrue"}]}],
	"Blackboard": [{"Key": "Unread", "Type": "Int"}, {"Key": "Urgent", "Type": "Bool"}]}`

func mountMenu(t *testing.T) *fixture {
	return mount(t, persisttest.Parse(t, model.DefinitionFile, menu))
}

// row returns the row whose first cell has the given text.
func (b *fixture) row(first string) *row {
	b.T.Helper()
	for _, r := range pt.All[*row](b.panel.View) {
		if r.line.index >= 0 && r.labels[0].Text == first {
			return r
		}
	}
	b.T.Fatalf("no row starts with %q; there is %q", first, b.Texts())
	return nil
}

func (b *fixture) check(firsts ...string) {
	for _, first := range firsts {
		test.Tap(b.row(first).check)
	}
}

func (b *fixture) order() (names string) {
	for _, state := range b.Definition().States {
		names += string(state.StateName)
	}
	return names
}

func (b *fixture) counts() (counts string) {
	for _, tile := range b.panel.summary.counts {
		counts += fmt.Sprint(tile.number.Text, " ", tile.noun.Text, ", ")
	}
	return counts
}

func TestTheSummaryCountsAndRecommends(t *testing.T) {
	b := mountMenu(t)
	b.Expect("Healthy", "Nothing needs attention")
	pt.Equal(t, "the counts", b.counts(), "4 states, 4 transitions, 2 clips bound, 0 missing clips, 0 shared clips, ")

	persisttest.Must(t, b.Apply(edit.Batch("", edit.Set("States[2].AnimationName", "Glow"), edit.Set("States[3].AnimationName", "Fadee"))))
	b.Settle()
	pt.Equal(t, "the counts", b.counts(), "4 states, 4 transitions, 4 clips bound, 1 missing clip, 1 shared clip, ")
	b.Expect("2 warnings", "Review the clips: 1 missing clip · 1 shared clip.")
	b.Tap("Open the widget")
	pt.Equal(t, "the place shown", b.Revealed[0], "Widget.Clips")
	b.Tap("Use Fade")
	pt.Equal(t, "the clip", b.Definition().States[3].AnimationName, "Fade")
	b.Tap("shared clips")
	pt.Equal(t, "the page", b.panel.currentPage().name, "Problems")
}

func TestAnEmptyMachineOffersAPresetAndAFirstState(t *testing.T) {
	b := mount(t, &model.Definition{})
	b.Tap("Choose a preset…")
	pt.Equal(t, "the presets asked for", b.presetsAsked, 1)
	b.Tap("Add the first state")
	b.Press(fyne.KeyEscape)
	pt.Equal(t, "the selection", len(b.Selection()), 1)
	b.Expect("Give the machine a widget.")
}

func TestRulesReadAsSentences(t *testing.T) {
	b := mountMenu(t)
	b.Tap("Transitions")
	b.Expect("Any state", "Unread is greater than 0 or Urgent is true")
}

func TestACellEditsEverySelectedRowAsOneStep(t *testing.T) {
	b := mountMenu(t)
	before := b.Document()
	b.check("B", "D")
	pt.Equal(t, "the graph's selection", fmt.Sprint(b.Selection().IDs(editor.State)), "[2 4]")

	test.Tap(b.row("B").cells[3])
	pt.Equal(t, "what the box says", b.Canvas.Focused().(*kit.Entry).PlaceHolder, "Mixed")
	b.Type("0.5x")
	b.Expect("Type a number")
	b.Press(fyne.KeyBackspace, fyne.KeyReturn)
	test.Tap(b.row("D").cells[2])
	b.Type("loop")
	b.Press(fyne.KeyReturn)
	for i, want := range []string{"1 Forward", "0.5 Loop", "1 Forward", "0.5 Loop"} {
		state := b.Definition().States[i]
		pt.Equal(t, "the playback of "+string(state.StateName), fmt.Sprint(state.PlaybackRate, state.PlayMode), want)
	}
	b.Undo()
	b.Undo()
	pt.Equal(t, "the document after two steps back", b.Document(), before)
}

func TestASecondClickRenames(t *testing.T) {
	b := mountMenu(t)
	b.Tap("Blackboard")
	b.Tap("Unread")
	b.Tap("Unread")
	b.Type("Mail")
	b.Press(fyne.KeyReturn)
	b.Tap("Transitions")
	b.Expect("Mail is greater than 0")
}

func TestRowsAreMovedCopiedAndDeletedTogether(t *testing.T) {
	b := mountMenu(t)
	c := b.panel.Commands
	b.check("B", "D")
	c.Raise.Run()
	pt.Equal(t, "the order", b.order(), "BDAC")
	pt.Equal(t, "whether they can go further up", c.Raise.IsEnabled(), false)
	c.Lower.Run()
	pt.Equal(t, "the order", b.order(), "ABDC")

	dragged := b.row("B")
	dragged.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(0, 900)}})
	dragged.DragEnd()
	pt.Equal(t, "the order after a drag past the end", b.order(), "ACBD")

	b.Tap("Duplicate")
	pt.Equal(t, "the states", b.order(), "ACBDB2D2")
	b.Tap("Delete")
	pt.Equal(t, "the states once the copies are deleted", b.order(), "ACBD")
}

func TestKeysAndBindingsAreRowsToo(t *testing.T) {
	b := mountMenu(t)
	b.Tap("Blackboard")
	b.check("Urgent")
	b.Tap("Duplicate")
	b.Tap("Move up")
	pt.Equal(t, "the second key", b.Definition().Blackboard[1].Key, "Urgent2")
	b.Tap("Delete")
	pt.Equal(t, "what is selected afterwards", len(b.SelectedItems()), 0)

	b.check("Unread", "Urgent")
	b.Tap("Delete")
	b.Expect("not declared: Unread, Urgent")
	b.Tap("Declare 2 keys")
	pt.Equal(t, "the type of a key declared from its rule", b.Definition().Blackboard[1].Type, model.TypeBool)
	b.ExpectNo("not declared")

	b.Tap("Bindings")
	b.Tap("+ Add pointer binding")
	b.Press(fyne.KeyEscape)
	b.Tap("No")
	pt.Equal(t, "whether the binding is forced", b.Definition().PointerBindings[0].Force, true)
}

func TestSelectAllRespectsTheFilter(t *testing.T) {
	b := mountMenu(t)
	b.panel.Commands.Filter.Run()
	b.Type("none")
	b.Expect("2 of 4")
	b.Tap("Select all")
	pt.Equal(t, "the selection", fmt.Sprint(b.Selection().IDs(editor.State)), "[3 4]")
}

func TestRevealShowsThePageOfAPath(t *testing.T) {
	b := mount(t, pt.Must(presets.Load("Button")))
	pt.Equal(t, "whether a binding is a row", b.panel.Reveal("PointerBindings[1].TargetState"), true)
	pt.Equal(t, "the selected row", b.SelectedItems()[0].First(), "PointerBindings[1]")
	pt.Equal(t, "whether the initial state is a row", b.panel.Reveal("InitialState"), false)
	b.Choose("Initial state", "Hover")
	pt.Equal(t, "the initial state", b.Definition().InitialState, "Hover")
	b.ExpectNo("+ Add state")
}

func TestDetailsEditAWidgetFile(t *testing.T) {
	b := mount(t, edit.NewWidget())
	b.Tap("Root part")
	b.Fill("Fill", "#FF0000")
	pt.Equal(t, "the fill", b.Document().(*model.Widget).Root.Fill, model.Color{1, 0, 0, 1})
}

func TestARowAddedToATableTakesTheKeyboard(t *testing.T) {
	b := mountMenu(t)
	add := func(page, button, text string) {
		b.Tap(page)
		b.Tap(button)
		b.Type(text)
		b.Press(fyne.KeyReturn)
	}
	add("Blackboard", "+ Add tag", "UI.Busy")
	pt.Equal(t, "the tag", b.Definition().TagPropertyMap[0].Tag, "UI.Busy")
	add("States", "Add", "Last")
	pt.Equal(t, "the state", b.Definition().States[4].StateName, "Last")
}

func TestAPointerBindingShowsWhatItDoes(t *testing.T) {
	b := mount(t, persisttest.Definition(t, `{"States": [{"StateName": "A"}], "Blackboard": [{"Key": "Hovered", "Type": "Name"}],
		"PointerBindings": [{"Event": "Enter", "WidgetName": "Play", "Key": "Hovered", "Value": "Play"},
			{"Event": "Leave", "Key": "Hovered", "Value": "None", "TargetState": "A"}, {"Event": "Down", "TargetState": "A"},
			{"Event": "Up"}]}`))
	b.Tap("Bindings")
	for event, want := range map[string]string{
		"Enter": "Play|Hovered|Play|||", "Leave": "Any part|Hovered|None|A|No|", "Down": "Any part|||A|No|", "Up": "Any part|||None|No|",
	} {
		cells := xslices.Map(b.row(event).labels[1:], func(label *kit.Label) string { return label.Text })
		pt.Equal(t, "the row for "+event, strings.Join(cells, "|"), want)
	}
}
