package sim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// openShop runs a file of the shop for a second, by which time every card has been shown.
func openShop(t *testing.T, name string) *testRun {
	r := testRunOf(t, persisttest.Shop().Load(t, name))
	r.advanceClock(time.Second)
	return r
}

func (r *testRun) cardStates() string {
	return strings.Join(xslices.Map(r.Nested(), FormatActive), " ")
}

func (r *testRun) cardPath() string { return PathOf(r.Nested()[0]) }

func onCard(name model.PartName) []model.PartName {
	return []model.PartName{name + "/Back", name + "/Root", name, "Row", "Root"}
}

func TestAStaggerIsRecordedAndRewinds(t *testing.T) {
	r := openShop(t, "Shop.wbpsm.json")
	r.Rewind(250 * ms)
	equal(t, "the cards", r.cardStates(), "Idle Idle Idle Hidden Hidden")
	equal(t, "the log of one card", r.logText(Filter{Kinds: Changed, Within: "Shelf/1"}),
		"0.00 s Shelf/1: Start → Hidden (the machine started)\n0.30 s Shelf/1: Hidden → Idle (event Show)")
	equal(t, "the number of lanes", len(r.Selected().Lanes()), 6)
}

func TestAPressThatEndsOnAnotherCardClicksNeither(t *testing.T) {
	for name, end := range map[string][]model.PartName{"on another card": onCard("Card3"), "outside": nil} {
		r := openShop(t, "Shop.wbpsm.json")
		r.Hover(onCard("Card2"))
		r.Press(true)
		r.Hover(end)
		r.Press(false)
		equal(t, "whether a release "+name+" clicked", strings.Contains(r.logText(Filter{Kinds: Changed}), "Clicked"), false)
		equal(t, "the cards still pressed after a release "+name, xslices.Count(r.Nested(), isPressed), 0)
	}
}

func TestInputToAScreenIsSavedAsATestThatPasses(t *testing.T) {
	for _, name := range []string{"Shop.wbpsm.json", "Bare.wbpsm.json"} {
		r := openShop(t, name)
		for _, input := range []func(){
			func() { r.SetViewport(model.Vector{2580, 1080}) }, func() { r.Hover(onCard("Card1")) }, func() { r.Hover(onCard("Card2")) },
			func() { r.Press(true) }, func() { r.Hover(nil) }, func() { r.Press(false) },
			func() { r.Navigate(model.NavigateRight) }, func() { r.Navigate(model.NavigateDown) },
			func() { r.PressOn(onCard("Card3")) }, func() { r.ReleaseOn(onCard("Card3")) },
			func() { r.Apply(Probe{Nested: "Shelf/2", Name: "Clicks"}.Write(model.Number(7))) },
		} {
			input()
			r.advanceClock(300 * ms)
		}
		capture, err := r.Capture()
		persisttest.Must(t, err)
		sequence, err := capture.Shortened(t.Context()).Sequence(t.Context(), model.Reference(name))
		persisttest.Must(t, err)
		files := persisttest.Shop()
		files["Saved.wbptest.json"] = persisttest.Text(t, sequence)
		result := tester.RunFile(t.Context(), files.Load(t, "Saved.wbptest.json"), false)
		equal(t, "the outcome of "+name, fmt.Sprint(result.Err, result.Failures), "<nil> []")

		_, end, err := tester.Reports(t.Context(), result.Program, sequence.Steps)
		persisttest.Must(t, err)
		equal(t, "the cards at the end", fmt.Sprint(end.Instances), fmt.Sprint(tester.InstanceStates(r.machine())))
		equal(t, "the focused part", end.FocusedPart, "Shelf/1")
		for _, expected := range []string{`"FocusedPart": "Shelf/1"`, `"Card3": "Clicked"`, `"Viewport": [2580, 1080]`} {
			equal(t, "whether the test holds "+expected, strings.Contains(files["Saved.wbptest.json"], expected), true)
		}
	}
}

func TestTheViewportAndTheFocusRingFollowThePlayhead(t *testing.T) {
	r, wide := openShop(t, "Shop.wbpsm.json"), model.Vector{2580, 1080}
	r.SetViewport(wide)
	r.Navigate(model.NavigateNext)
	r.advanceClock(time.Second)
	r.FocusPart("Card2")
	equal(t, "the ring after a click", r.Interaction().Ringed, "")
	r.Rewind(1500 * ms)
	equal(t, "the ring after Tab", r.Interaction().Ringed, "Card1")
	r.Rewind(500 * ms)
	equal(t, "the viewport before it was chosen", r.Viewport(), model.Vector{1920, 1080})
	r.Restart()
	equal(t, "the viewport after a restart", r.Viewport(), wide)
}

func TestTheEnteredWidgetHasItsOwnStateKeysAndBreakpoints(t *testing.T) {
	r := openShop(t, "Shop.wbpsm.json")
	r.advanceClock(trailLength)
	r.Enter("Card2")
	card, _ := r.Entered()
	hover := editor.Item{Kind: editor.State, ID: card.Definition().State("Hover").ID}
	r.AddBreakpoint(Breakpoint{Path: r.cardPath(), Item: hover, Nested: "Card2"})
	r.Apply(Keys(card)[0].Write(model.Number(3)))
	equal(t, "the key of another card", r.Nested()[0].Get("Clicks").Int(), 0)
	equal(t, "the key", Keys(card)[0].Read(r.machine(), nil).Int(), 3)

	r.Hover(onCard("Card1"))
	found, _ := r.Find(r.cardPath())
	equal(t, "the state while another card is hovered", found.State(), "Idle")
	equal(t, "the length of its trail", len(r.Trail(r.cardPath())), 0)
	equal(t, "whether another card hits the breakpoint", r.Halted(), false)
	r.Hover(onCard("Card2"))
	equal(t, "the notice", r.Notice(), "Paused at a breakpoint: Entering Hover, in Card2.")
	origin := r.OriginOf(r.Properties()[0].Property)
	equal(t, "the origin of its scale", origin.String(), "The curve Two of the state Hover, in Card2, writes it.")

	r.TakeExit(xslices.First(Exits(card), func(e Exit) bool { return e.To == "Pressed" }))
	equal(t, "the cards", r.cardStates(), "Idle Pressed Idle Idle Idle")
}

func TestAConditionOnTheScreenHitsForEachCard(t *testing.T) {
	r := openShop(t, "Shop.wbpsm.json")
	r.breakWhen("Clicks > 0")
	for _, name := range []model.PartName{"Card3", "Card1"} {
		r.Apply(Probe{Nested: name, Name: "Clicks"}.Write(model.Number(1)))
		equal(t, "the notice", r.Notice(), fmt.Sprintf("Paused at a breakpoint: Clicks is greater than 0, in %s.", name))
		r.SetPaused(false)
	}
}

func TestARecordingFollowsARenamedCardAndOutlivesADeletedOne(t *testing.T) {
	edited := func(old, replacement string) *model.Bundle {
		files := persisttest.Shop()
		files["Shop.wbpwidget.json"] = strings.Replace(files["Shop.wbpwidget.json"], old, replacement, 1)
		return files.Load(t, "Shop.wbpsm.json")
	}
	r := openShop(t, "Shop.wbpsm.json")
	r.Enter("Card2")
	r.Hover(onCard("Card2"))
	r.Apply(Probe{Nested: "Card2", Name: "Clicks"}.Write(model.Number(3)))
	r.Apply(model.Step{TargetState: "Pressed", Machine: []model.Label{"Shelf", "2"}})
	r.advanceClock(time.Second)
	r.Rewind(1500 * ms)

	r.load(edited(`"Card2"`, `"Sword"`))
	sword, _ := r.Entered()
	equal(t, "the entered card", fmt.Sprint(sword.InstanceName(), " ", sword.State(), " ", sword.Get("Clicks")), "Sword Hover 3")
	r.load(edited(`[{}, {}]`, `[{}]`))
	equal(t, "the end of the recording", r.end, 2*time.Second)
	equal(t, "the number of cards", len(r.Nested()), 4)
}

func TestAWidgetFileRunsItsNestedMachines(t *testing.T) {
	r := testRunOf(t, WidgetMachine(persisttest.Shop().Load(t, "Shop.wbpwidget.json")))
	r.Hover(onCard("Card3"))
	equal(t, "the cards", r.cardStates(), "Hidden Hidden Hover Hidden Hidden")
	equal(t, "the file of a card", strings.HasSuffix(r.cardPath(), "Card.wbpsm.json"), true)
	equal(t, "the machines that have a state", len(xslices.Filter(r.Nested(), runtime.Machine.Running)), 5)
}

func isPressed(m runtime.Machine) bool {
	fields, _ := m.ViewModels().Get(model.PointerViewModel)
	pressed, _ := fields.Get(model.PointerPressed)
	return pressed.Bool()
}

func TestTheFocusRingStaysThroughAPress(t *testing.T) {
	r := openShop(t, "Shop.wbpsm.json")
	r.Navigate(model.NavigateNext)
	r.PressOn([]model.PartName{"Card1"})
	equal(t, "the ring while Enter is down", r.Interaction().Ringed, "Card1")
	r.ReleaseOn([]model.PartName{"Card1"})
	equal(t, "the ring after Enter", r.Interaction().Ringed, "Card1")
}
