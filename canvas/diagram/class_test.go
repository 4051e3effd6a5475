package diagram

import (
	"math"
	"slices"
	"testing"

	"wbpsm/canvas/arrange"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
)

func textsOn(d *Diagram, selection ...editor.Item) (texts []string) {
	camera := Camera{Center: d.Bounds().Center(), Size: geom.Pt(2000, 2000), Zoom: 1}
	for _, item := range d.Draw(camera, palette.Dark, Overlay{Selection: selection}).Items {
		if text, ok := item.(scene.Text); ok {
			texts = append(texts, text.Text)
		}
	}
	return texts
}

func expectTexts(t *testing.T, texts []string, shown bool, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if slices.Contains(texts, text) != shown {
			t.Errorf("%q: want shown = %v, got %q", text, shown, texts)
		}
	}
}

func TestLabelsShowTriggerRulesAndActions(t *testing.T) {
	for _, c := range []struct {
		fields string
		want   []string
	}{
		{`"Trigger": "Event", "EventName": "Hit", "Priority": 2`, []string{"on Hit", "priority 2"}},
		{`"Trigger": "Timed", "Delay": 1.5, "RequiredTags": ["A"], "BlockedTags": ["B"]`, []string{"after 1.5 s", "if #A", "and no #B"}},
		{`"Trigger": "Condition", "Rules": [{"Key": "K", "Comparison": "LessOrEqual", "Value": 3}]`, []string{"when K ≤ 3"}},
		{`"Trigger": "Auto", "Actions": [{"Do": "Add", "Key": "K", "Value": -1}, {"Do": "Send", "Value": "Go"}]`,
			[]string{"at once", "do K − 1", "and send Go"}},
		{`"ConditionFunctionName": "Has", "ConditionParameters": {"Gold": 3}, "Actions": [{"Do": "Hold", "Value": 0.1}]`,
			[]string{"if Has(Gold: 3)", "do hold 0.1 s"}},
	} {
		d := diagramOf(persisttest.Definition(t, `{"States": [{"StateName": "X"}, {"StateName": "Y"}],
			"Layout": {"Nodes": {"X": {}, "Y": {"X": 450}}}, "Transitions": [{"FromState": "X", "ToState": "Y", `+c.fields+`}]}`))
		expectTexts(t, textsOn(d), true, c.want...)
	}
}

func TestWiresEndOnTheSlopesOfAConduit(t *testing.T) {
	d := diagramOf(persisttest.Definition(t, `{"States": [{"StateName": "C", "Kind": "Conduit"}, {"StateName": "A"}, {"StateName": "B"}],
		"Transitions": [{"FromState": "A", "ToState": "C"}, {"FromState": "C", "ToState": "A"},
			{"FromState": "C", "ToState": "B"}, {"FromState": "C", "ToState": "B"}],
		"Layout": {"Nodes": {"C": {}, "A": {"X": 300, "Y": 10}, "B": {"X": 300, "Y": 200}}}}`))
	for i := range d.links {
		end := d.wires[i].ends[slices.Index([]int{d.links[i].from, d.links[i].to}, 0)].at.Sub(NodeSize.Mul(0.5))
		if reach := math.Abs(end.X) + math.Abs(end.Y); math.Abs(reach-conduitSize/2) > 1e-6 {
			t.Errorf("wire %d ends at %v from the middle", i, end)
		}
	}
	for delta, want := range map[geom.Point]Zone{{X: 3, Y: 3}: Body, {X: -13, Y: -13}: Border, {X: -24, Y: -24}: Empty} {
		if got := d.HitAt(NodeSize.Mul(0.5).Add(delta), 1, nil).Zone; got != want {
			t.Errorf("%v from the middle is the zone %d, want %d", delta, got, want)
		}
	}
}

func TestNodeShowsClassAttributesThatFit(t *testing.T) {
	root := persisttest.Files{
		"Flash.wbpclass.json": `{"Parameters": [{"Name": "Speed", "Default": 1}, {"Name": "Times", "Type": "Int"}],
			"State": {"AutoTransitionDelay": 1, "AutoTransitionState": "Low", "OnExit": [{"Do": "Toggle", "Key": "Seen"}]}}`,
		"M.wbpsm.json": `{"States": [{"StateName": "High", "StateClass": "Flash.wbpclass.json", "Parameters": {"Speed": 7}},
			{"StateName": "Low", "StateClass": "Flash.wbpclass.json", "Parameters": {"Times": {"Key": "Level"}}}],
			"Layout": {"Nodes": {"High": {}, "Low": {"Y": 100}}}}`,
	}.Load(t, "M.wbpsm.json").Root
	def, classes := root.Document.(*model.Definition), Classes{}
	if !classes.Read(root) || classes.Read(root) {
		t.Error("only the first Read should report a change")
	}
	g := classes.Graph(def)
	d := g.Place(g.Arrange(arrange.Stored(def)), nil)
	if d.Overlapping() || d.NodeRect(0).Height() != NodeSize.Y || d.attributesShown(1) != 3 || len(d.links) != 2 {
		t.Errorf("the nodes are %v and %v, with %d wires of inherited timers", d.NodeRect(0), d.NodeRect(1), len(d.links))
	}
	expectTexts(t, textsOn(d), true, "Flash ›", "Speed", "← Level", "→ Seen")
	expectTexts(t, textsOn(d), false, "Level", "Seen", "7", "toggle Seen")
	expectTexts(t, textsOn(d, d.stateItem(0)), true, "7", "Seen", "toggle Seen")
	expectTexts(t, textsOn(d, d.stateItem(1)), true, "Level", "Seen")
}
