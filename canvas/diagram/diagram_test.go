package diagram

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wbpsm/canvas/arrange"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
)

func diagramOf(def *model.Definition) *Diagram {
	corners, g := arrange.Stored(def), new(Classes).Graph(def)
	for id, corner := range arrange.Missing(def, corners) {
		corners[id] = corner
	}
	return g.Place(g.Arrange(corners), nil)
}

func read(t *testing.T, path string) *Diagram {
	file, err := persist.Read(path)
	persisttest.Must(t, err)
	return diagramOf(file.Document.(*model.Definition))
}

const sample = `{
	"InitialState": "A",
	"States": [{"StateName": "A", "AnimationName": "Fade", "DesignerNotes": "one\ntwo\nthree\nfour"}, {"StateName": "B"}],
	"Transitions": [{"FromState": "A", "ToState": "B"}],
	"Layout": {
		"Nodes": {"A": {"X": 0, "Y": 0}, "B": {"X": 300, "Y": 0}},
		"Groups": [{"Title": "Box", "X": 280, "Y": -50, "Width": 300, "Height": 200}],
		"Notes": [{"Text": "Memo", "X": 0, "Y": 200, "Width": 200, "Height": 80}]
	}
}`

var (
	itemA, itemB = editor.Item{Kind: editor.State, ID: 1}, editor.Item{Kind: editor.State, ID: 2}
	itemWire     = editor.Item{Kind: editor.Transition, ID: 1}
)

func (d *Diagram) drawAt(zoom float64, overlay Overlay) *scene.Scene {
	return d.Draw(Camera{Center: d.bounds.Center(), Size: d.bounds.Max.Sub(d.bounds.Min).Mul(zoom), Zoom: zoom}, palette.Dark, overlay)
}

func itemsOf[T scene.Item](s *scene.Scene) (found []T) {
	for _, item := range s.Items {
		if wanted, ok := item.(T); ok {
			found = append(found, wanted)
		}
	}
	return found
}

func drawnTexts(s *scene.Scene) string {
	var all []string
	for _, text := range itemsOf[scene.Text](s) {
		all = append(all, text.Text)
	}
	return strings.Join(all, "|")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v; want %v", what, got, want)
	}
}

func TestHitAt(t *testing.T) {
	d, group, note := diagramOf(persisttest.Definition(t, sample)), editor.Item{Kind: editor.GroupBox}, editor.Item{Kind: editor.Note}
	for at, want := range map[geom.Point]Hit{
		{X: 80, Y: 30}: {Body, itemA}, {X: 80, Y: 70}: {Border, itemA}, {X: 302, Y: 36}: {Border, itemB}, {X: 80, Y: 80}: {},
		{X: 230, Y: 42}: {Wire, itemWire}, {X: 230, Y: 44}: {}, {X: 290, Y: 36}: {Wire, itemWire},
		{X: 50, Y: -20}: {Comment, itemA}, {X: 165, Y: -52}: {CommentGrip, itemA},
		{X: 400, Y: -40}: {Body, group}, {X: 578, Y: 60}: {Body, group}, {X: 520, Y: 100}: {}, {X: 575, Y: 145}: {Grip, group},
		{X: 50, Y: 220}: {Body, note}, {X: 195, Y: 275}: {Grip, note},
		d.Pill(EntryPill).Center(): {Zone: EntryPill},
	} {
		equal(t, fmt.Sprint("the hit at ", at), d.HitAt(at, 1, nil), want)
	}
	selection := editor.Selection{itemWire}
	equal(t, "a selected wire's start", d.HitAt(geom.Pt(168, 36), 1, selection), Hit{WireStart, itemWire})
	equal(t, "its end", d.HitAt(geom.Pt(302, 36), 1, selection), Hit{WireEnd, itemWire})
	equal(t, "near a wire from afar", d.HitAt(geom.Pt(230, 55), 0.25, nil), Hit{Wire, itemWire})
	equal(t, "a comment too far to be drawn", d.HitAt(geom.Pt(50, -40), 0.25, nil), Hit{})
}

func TestDetailIsDroppedWithTheZoom(t *testing.T) {
	d := diagramOf(persisttest.Definition(t, sample))
	for _, c := range []struct {
		zoom  float64
		words string
		// polygons counts the arrowheads, and the comment's tail.
		polygons int
	}{
		{1, "Box|Memo|one|two|three…|A|Fade · forward|initial|B|no animation|Entry", 3},
		{0.4, "Box|Memo|one|two|three…|A|B|Entry", 3},
		{0.25, "Box|A|B|Entry", 2},
		{0.15, "Box", 2},
		{0.05, "Box", 0},
	} {
		s := d.drawAt(c.zoom, Overlay{})
		equal(t, fmt.Sprint("the words at ", c.zoom), drawnTexts(s), c.words)
		equal(t, fmt.Sprint("the polygons at ", c.zoom), len(itemsOf[scene.Polygon](s)), c.polygons)
	}
}

func TestACommentShowsAsMuchAsItsSizeHolds(t *testing.T) {
	d := diagramOf(persisttest.Definition(t, strings.Replace(sample, `"X": 0, "Y": 0`, `"CommentWidth": 240, "CommentHeight": 80`, 1)))
	r, lines := d.Comment(0)
	equal(t, "the comment", r, geom.XYWH(0, -86, 240, 80))
	equal(t, "its lines", strings.Join(lines, " "), "one two three four")
	equal(t, "the top of the diagram", d.Bounds().Min.Y, -86)
}

func TestOnlyWhatIsInViewIsDrawn(t *testing.T) {
	var corners []geom.Point
	for i := range 900 {
		corners = append(corners, geom.Pt(float64(i%30*260), float64(i/30*112)))
	}
	d, camera := newDiagram(corners), Camera{Center: geom.Pt(3000, 1500), Size: geom.Pt(800, 500), Zoom: 1}
	if nodesOnly := strings.Count(drawnTexts(d.Draw(camera, palette.Dark, Overlay{})), "no animation"); nodesOnly < 12 || nodesOnly > 35 {
		t.Errorf("%d nodes were drawn for a view of about 3 by 5", nodesOnly)
	}
	_, shown := d.Minimap(camera)
	equal(t, "whether there is a minimap", shown, true)
	_, shown = d.Minimap(camera.Framing(d.Bounds()))
	equal(t, "whether there is one with all in view", shown, false)
}

func TestOverlayIsDrawn(t *testing.T) {
	d := diagramOf(persisttest.Definition(t, sample))
	nodeBox := func(s *scene.Scene, index int) scene.Box {
		boxes := itemsOf[scene.Box](s)
		return boxes[slices.IndexFunc(boxes, func(b scene.Box) bool { return b.Rect == d.NodeRect(index) })]
	}
	s := d.drawAt(1, Overlay{
		Run:   Run{Current: itemB, Playing: true, Time: 80e6, Progress: 0.5, Trail: map[editor.Item]float64{itemWire: 1}},
		Flags: map[editor.Item]Chip{itemA: {"clip missing", palette.Red}, itemWire: {"", palette.Amber}},
	})
	for _, wanted := range []string{"|0.08 s|", "|clip missing|", "|!|"} {
		equal(t, "whether "+wanted+" is shown", strings.Contains(drawnTexts(s), wanted), true)
	}
	equal(t, "the current node's edge", nodeBox(s, 1).Stroke, palette.Dark.Tone(palette.Green))
	equal(t, "the border of a node with an error", nodeBox(s, 0).Stroke, palette.Dark.Tone(palette.Red))
	green := slices.DeleteFunc(itemsOf[scene.Line](s), func(l scene.Line) bool { return l.Color != nodeBox(s, 1).Stroke })
	equal(t, "the number of green wires, including the one from Entry", len(green), 2)

	s = d.drawAt(1, Overlay{Matches: map[editor.Item]bool{itemA: true}})
	bright := [2]bool{nodeBox(s, 0).Fill == palette.Dark.Card, nodeBox(s, 1).Fill == palette.Dark.Card}
	equal(t, "which nodes a search leaves undimmed", bright, [2]bool{true, false})
	s = d.drawAt(1, Overlay{Run: Run{Heat: map[editor.Item]float64{itemA: 0.2, itemB: 1}}})
	equal(t, "whether the hotter node is redder", nodeBox(s, 1).Fill.R > nodeBox(s, 0).Fill.R, true)
}

func TestNamesBreakBetweenWords(t *testing.T) {
	for name, want := range map[string]string{
		"Idle":                                  "Idle",
		"Shop_Item_Purchase_Confirm_Hold":       "Shop_Item_Purchase_|Confirm_Hold",
		"InventorySlotDraggedOverInvalidTarget": "InventorySlotDragged|OverInvalidTarget",
		"ContinueButton_Pressed":                "ContinueButton_Pressed",
		"NewGameButton_Focused":                 "NewGameButton_Focused",
		"ContinueStoryButton_Pressed":           "ContinueStoryButton_|Pressed",
		"Waiting for the other players":         "Waiting for the|other players",
	} {
		equal(t, "the name", strings.Join(fitName(name, 142, nearSizes).lines, "|"), want)
	}
}

func TestTheStatesOfAMenuBreakAlikeFromAfar(t *testing.T) {
	for _, button := range []string{"ContinueButton_", "NewGameButton_", "OptionsButton_", "ExitButton_"} {
		for _, state := range []string{"Hover", "Pressed", "Focused"} {
			g := new(Classes).Graph(&model.Definition{States: []*model.State{model.NewState(model.StateName(button + state))}})
			equal(t, "the name", strings.Join(g.farName(0).lines, "|"), button+"|"+state)
		}
	}
}

func TestTheAnyStatePillIsThereOnlyWhileWiresStartAtIt(t *testing.T) {
	for count, want := range map[int]bool{0: false, 1: true, maxAnyStateWires: true, maxAnyStateWires + 1: false} {
		transitions := strings.Join(slices.Repeat([]string{`{"ToState": "A"}`}, count), ",")
		d := diagramOf(persisttest.Definition(t, `{"InitialState": "A", "States": [{"StateName": "A"}], "Transitions": [`+transitions+`]}`))
		pill, with := d.Pill(AnyStatePill), fmt.Sprint(" with ", count)
		equal(t, "that it is drawn"+with, strings.Contains(drawnTexts(d.drawAt(1, Overlay{})), "Any state"), want)
		equal(t, "that it is hit"+with, d.HitAt(pill.Center(), 1, nil).Zone == AnyStatePill, want)
		equal(t, "that it takes room"+with, !d.IsFree(pill), want)
		equal(t, "that it is offered"+with, strings.Contains(drawnTexts(d.drawAt(1, Overlay{OffersAnyState: true})), "Any state"), true)
	}
}

func TestEveryNameStaysOnItsNodeAndKeepsItsEnd(t *testing.T) {
	names := []string{strings.Repeat("W", 90) + "1", strings.Repeat("Long_", 4000) + "2", strings.Repeat("e\u0301", 60) + "3"}
	for _, state := range read(t, "../../testdata/graph/JapaneseKorean.wbpsm.json").Definition.States {
		names = append(names, string(state.StateName))
	}
	for _, name := range names {
		for _, sizes := range [][]textSize{nearSizes, farSizes} {
			fitted, runes := fitName(name, 142, sizes), []rune(name)
			for _, line := range fitted.lines {
				equal(t, "whether "+line+" fits", fitted.font.Width(line) <= 143, true)
			}
			keepsEnd := strings.HasSuffix(strings.Join(fitted.lines, ""), string(runes[len(runes)-1]))
			equal(t, fmt.Sprint("whether the last character is in ", fitted.lines), keepsEnd, true)
		}
	}
}

func TestABrokenDefinitionIsStillDrawn(t *testing.T) {
	d := diagramOf(persisttest.Definition(t, `{"InitialState": "Gone",
		"States": [{"StateName": "A"}, {"StateName": "a"}, {}],
		"Transitions": [{"FromState": "A", "ToState": "Gone"}, {"FromState": "A"}],
		"Layout": {"Nodes": {"A": {"X": 1e300, "Y": -1e300, "CommentWidth": -5}}, "Notes": [{"Width": -1}]}}`))
	equal(t, "the wires", len(d.wires), 0)
	equal(t, "the nodes drawn", strings.Count(drawnTexts(d.drawAt(1, Overlay{})), "no animation"), 3)
}

func TestTimerCountsAsALink(t *testing.T) {
	g := new(Classes).Graph(persisttest.Definition(t, `{"InitialState": "A", "Transitions": [{"FromState": "A", "ToState": "B"}],
		"States": [{"StateName": "A"}, {"StateName": "B", "AutoTransitionDelay": 2, "AutoTransitionState": "A"}]}`))
	for _, item := range []editor.Item{itemA, itemB} {
		in, out := g.CountLinks(item.ID)
		equal(t, "the number of links in and out", [2]int{in, out}, [2]int{1, 1})
	}
}

func TestTheAnyStatePillStaysBesideEntryAsStatesAreAdded(t *testing.T) {
	states, transitions := `{"StateName": "Intro"}, {"StateName": "Idle"}`, `{"ToState": "Intro"}, {"ToState": "Idle"}`
	nodes := `"Intro": [0, 0], "Idle": [260, 0]`
	for i := range 5 {
		d := diagramOf(persisttest.Definition(t, fmt.Sprintf(
			`{"InitialState": "Intro", "States": [%s], "Transitions": [%s], "Layout": {"Nodes": {%s}}}`, states, transitions, nodes)))
		pill, entry := d.Pill(AnyStatePill), d.Pill(EntryPill)
		equal(t, fmt.Sprint("the pill's right edge with ", i, " more"), pill.Max.X, entry.Max.X)
		equal(t, "that it is below Entry", pill.Min.Y > entry.Max.Y, true)
		states += fmt.Sprintf(`, {"StateName": "S%d"}`, i)
		transitions += fmt.Sprintf(`, {"ToState": "S%d"}`, i)
		nodes += fmt.Sprintf(`, "S%d": [%d, 224]`, i, 260*i)
	}
}
