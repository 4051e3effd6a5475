package diagram

import (
	"slices"
	"strings"
	"testing"

	"wbpsm/canvas/scene"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
)

// textPosition returns where a scene shows a text.
func textPosition(t *testing.T, s *scene.Scene, wanted string) geom.Point {
	t.Helper()
	texts := itemsOf[scene.Text](s)
	i := slices.IndexFunc(texts, func(text scene.Text) bool { return text.Text == wanted })
	if i < 0 {
		t.Fatalf("%q is not among %s", wanted, drawnTexts(s))
	}
	return texts[i].At
}

func TestALabelIsPartOfItsWireAndStaysUnderThePointer(t *testing.T) {
	d := diagramOf(persisttest.Definition(t, `{"States": [{"StateName": "X"}, {"StateName": "Y"}],
		"Layout": {"Nodes": {"X": {}, "Y": {"X": 600}}},
		"Transitions": [{"FromState": "X", "ToState": "Y", "Trigger": "Event", "EventName": "Hit"},
			{"FromState": "X", "ToState": "Y", "Trigger": "Event", "EventName": "Miss"},
			{"FromState": "X", "ToState": "Y", "Trigger": "Event", "EventName": "Graze"}]}`))
	for i, label := range []string{"on Hit", "on Miss", "on Graze"} {
		at, want := textPosition(t, d.drawAt(1, Overlay{}), label), Hit{Wire, d.links[i].item}
		equal(t, "the hit on "+label, d.HitAt(at, 1, nil), want)
		equal(t, label+" when pointed at", textPosition(t, d.drawAt(1, Overlay{Hover: want}), label), at)
		equal(t, label+" when selected", textPosition(t, d.drawAt(1, Overlay{Selection: editor.Selection{want.Item}}), label), at)
		equal(t, "a label too far to be drawn", d.labelAt(at, detailZoom/2), -1)
	}
}

func TestTheAnyStatePillLeavesRoomForALabel(t *testing.T) {
	for _, neighbour := range []string{`{"Y": 100}`, `{"X": 200}`} {
		d := diagramOf(persisttest.Definition(t, `{"InitialState": "Y", "States": [{"StateName": "X"}, {"StateName": "Y"}],
			"Layout": {"Nodes": {"X": {}, "Y": `+neighbour+`}}, "Transitions": [{"ToState": "X", "Trigger": "Condition", "Priority": 2,
			"Rules": [{"Source": "BlackboardBool", "Key": "Locked", "Comparison": "IsTrue"}],
			"Actions": [{"Do": "Send", "Value": "Shut"}]}]}`))
		for _, selection := range []editor.Selection{nil, {itemWire}} {
			textPosition(t, d.drawAt(1, Overlay{Selection: selection}), "when Locked")
			equal(t, "that the label is clear of nodes and pills", d.IsFree(d.shownLabels[0].rect), true)
		}
	}
}

func TestALabelGivesEachRuleAndActionALine(t *testing.T) {
	rule := func(key string) string {
		return `{"Source": "BlackboardBool", "Key": "` + key + `", "Comparison": "IsTrue"}`
	}
	rules := func(keys ...string) string { return `"Rules": [` + strings.Join(xslices.Map(keys, rule), ",") + `]` }
	for want, fields := range map[string]string{
		"if IsEnabled|and IsPressed|and PressedByPointer": rules("IsEnabled", "IsPressed", "PressedByPointer"),
		"if A|or B|and #Open|and no #Busy": rules("A", "B") + `, "RuleMatchMode": "Any",
			"RequiredTags": ["Open"], "BlockedTags": ["Busy"]`,
		"if A|and B|and C|+2 more":    rules("A", "B", "C", "D", "E"),
		"do send Shut|and toggle Lit": `"Actions": [{"Do": "Send", "Value": "Shut"}, {"Do": "Toggle", "Key": "Lit"}]`,
		"if HoveredButton =|ContinueTheCampaignButton": `"Rules": [
			{"Source": "BlackboardName", "Key": "HoveredButton", "Value": "ContinueTheCampaignButton"}]`,
	} {
		d := diagramOf(persisttest.Definition(t, `{"States": [{"StateName": "X"}], "Transitions": [{"ToState": "X", `+fields+`}]}`))
		equal(t, "the label", strings.Join(xslices.Map(d.labelOf(&d.links[0]), func(line Chip) string { return line.Text }), "|"), want)
	}
}
