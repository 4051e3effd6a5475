package webpage_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"wbpsm/app/cli"
	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
)

// screenWidth is that of the screens in these tests.
const screenWidth = 1000

// shop is [persisttest.Shop] as a whole screen, which fades during a sale and closes when the gold is gone.
func shop() persisttest.Files {
	files := persisttest.Shop()
	files["Shop.wbpwidget.json"] = strings.Replace(files["Shop.wbpwidget.json"], `"Width": 400, "Height": 400`,
		`"Width": 1000, "Height": 500, "Fill": [0, 0.05, 0.1, 1]`, 1)
	files["Shop.wbpsm.json"] = `{"FormatVersion": 2, "InitialState": "Open", "OwnerWidgetClass": "Shop.wbpwidget.json",
		"Blackboard": [{"Key": "Gold", "Type": "Int", "Default": 5}],
		"Curves": [{"Name": "Fade", "FloatCurves": [{"Keys": [{"Value": 1}, {"Time": 1, "Value": 0.1}]}]}],
		"States": [
			{"StateName": "Open", "OnEnter": [{"Do": "Send", "Value": "Show", "To": "Instances", "Stagger": 0.1}]},
			{"StateName": "Sale", "DesignerNotes": "Half price.", "CurveAtlasDuration": 1,
				"CurveAtlasBindings": [{"Curve": "Fade", "WidgetName": "Row", "Target": "RenderOpacity"}]},
			{"StateName": "Closed"}],
		"Transitions": [
			{"FromState": "Open", "ToState": "Sale", "Trigger": "Event", "EventName": "Discount", "BlendTime": 0.2},
			{"FromState": "Open", "ToState": "Closed"},
			{"FromState": "Sale", "ToState": "Closed", "Trigger": "Condition",
				"Rules": [{"Source": "BlackboardInt", "Key": "Gold", "Comparison": "Less", "Value": 1}]}]}`
	return files
}

// wbpsm runs the command line, and returns what it printed.
func wbpsm(t testing.TB, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Run(t.Context(), args, &stdout, &stderr); status != 0 {
		t.Fatalf("%q: %s", args, &stderr)
	}
	return stdout.Bytes()
}

// exportPage writes the page of a file into a folder that holds nothing else.
func exportPage(t testing.TB, path string) string {
	t.Helper()
	page := filepath.Join(t.TempDir(), "Page.html")
	wbpsm(t, "export", "--format", "html", path, "-o", page)
	return page
}

// onCard returns where the middle of a card in the shop's row is in the browser. The first is 1.
func (b *browser) onCard(number int) geom.Point {
	stage := b.find("#stage", "")
	return stage.Min.Add(geom.Pt(50+120*float64(number-1), 50).Mul(stage.Width() / screenWidth))
}

// shownState is what a reviewer can read of a run.
type shownState struct {
	Clock, Focus, Gold string
	Machines           []string
}

func (b *browser) shownState() shownState {
	return shownState{
		Clock: b.text("#clock"), Focus: b.text("#focus"), Machines: slices.Sorted(slices.Values(b.texts("#machine option")[1:])),
		Gold: evaluate[string](b, `document.querySelector(".key input").value`),
	}
}

func simulatedStates(t *testing.T, definition, test string) (states []shownState) {
	for line := range bytes.Lines(wbpsm(t, "simulate", definition, "--steps", test)) {
		var report struct {
			Time               float64
			State, FocusedPart string
			Instances          map[string]string
			Blackboard         struct{ Gold int }
		}
		persisttest.Must(t, json.Unmarshal(line, &report))
		state := shownState{Clock: fmt.Sprintf("%.2f s", report.Time), Focus: report.FocusedPart, Gold: fmt.Sprint(report.Blackboard.Gold)}
		state.Machines = []string{"Shop: " + report.State}
		for name, inner := range report.Instances {
			state.Machines = append(state.Machines, name+": "+inner)
		}
		slices.Sort(state.Machines)
		states = append(states, state)
	}
	return states
}

func TestRealInputsGiveTheStatesThatSimulateReportsAndNoRequest(t *testing.T) {
	b := startBrowser(t)
	b.stopClock()
	pointer := func(event, card string) string {
		return fmt.Sprintf(`{"Pointer": %q, "WidgetName": "%s/Back", "OtherParts": ["%[2]s/Root", %[2]q]}`, event, card)
	}
	actions := []struct {
		do    func()
		steps []string
	}{
		{func() { b.wait(250 * time.Millisecond) }, []string{`{"Wait": 0.25}`}},
		{func() { b.wait(750 * time.Millisecond) }, []string{`{"Wait": 0.75}`}},
		{func() { b.mouse("Moved", b.onCard(2)) }, []string{pointer("Enter", "Card2")}},
		{func() { b.mouse("Pressed", b.onCard(2)) }, []string{pointer("Down", "Card2"), `{"Focus": true, "WidgetName": "Card2"}`}},
		{func() { b.mouse("Released", b.onCard(2)) }, []string{pointer("Up", "Card2")}},
		{func() { b.mouse("Moved", geom.Pt(2, 2)) }, []string{pointer("Leave", "Card2")}},
		{func() { b.key("Down", "ArrowRight") }, []string{`{"Navigate": "Right"}`}},
		{func() { b.key("Down", "Enter") }, []string{pointer("Down", "Card3")}},
		{func() { b.key("Up", "Enter") }, []string{pointer("Up", "Card3")}},
		{func() { b.key("Down", "Tab") }, []string{`{"Navigate": "Next"}`}},
		{func() { b.key("Down", "Escape") }, []string{`{"Focus": false}`}},
		{func() { b.touch(b.onCard(1)) }, []string{pointer("Down", "Card1")}},
		{func() { b.touch() }, []string{pointer("Up", "Card1")}},
		{func() { b.click(".chip", "Discount") }, []string{`{"Event": "Discount"}`}},
		{func() { b.click("#speeds button", "¼"); b.wait(2 * time.Second) }, []string{`{"Wait": 0.5}`}},
		{func() { b.enter("Gold", "0") }, []string{`{"Set": {"Gold": 0}}`}},
	}
	var steps []string
	for _, action := range actions {
		steps = append(steps, action.steps...)
	}
	files := shop()
	files["Same.wbptest.json"] = `{"FormatVersion": 2, "Steps": [` + strings.Join(steps, ",") + `]}`
	folder := files.Write(t)
	definition, test := filepath.Join(folder, "Shop.wbpsm.json"), filepath.Join(folder, "Same.wbptest.json")
	want, page := simulatedStates(t, definition, test), exportPage(t, definition)
	b.open(page)
	done := 0
	for _, action := range actions {
		action.do()
		done += len(action.steps)
		if difference := cmp.Diff(want[done], b.shownState()); difference != "" {
			t.Fatalf("after %s:\n%s", action.steps, difference)
		}
		if b.text("#caption") == "Sale" {
			shown := b.picture("stage")
			expectAlike(t, shown, pictureAfter(t, definition, test, done, shown.Bounds()))
		}
	}
	b.expect("#caption", "Closed")
	if len(b.requests) != 1 {
		t.Errorf("the page asked for %q", b.requests)
	}
}

func TestAReviewerPlaysTestsAndTimelinesAndTheGraphFollows(t *testing.T) {
	b := startBrowser(t)
	b.stopClock()
	files := shop()
	maps.Copy(files, persisttest.Files{
		"Game.wbpgroup.json": `{"Tracks": [{"Name": "Store", "Definition": "Shop.wbpsm.json"}]}`,
		"tests/Good.wbptest.json": `{"Definition": "../Game.wbpgroup.json", "Steps": [
			{"Wait": 1}, {"Event": "Discount", "Comment": "The sale begins", "Expect": {"State": "Sale"}}, {"Wait": 1}]}`,
		"tests/Wrong.wbptest.json": `{"Definition": "../Game.wbpgroup.json",
			"Steps": [{"Event": "Discount", "Expect": {"State": "Open"}}]}`,
		"tests/Other.wbptest.json": `{"Definition": "../Card.wbpsm.json", "Steps": [{"Wait": 1}]}`,
		"Closing.wbptimeline.json": `{"Target": "Game.wbpgroup.json", "FrameRate": 10,
			"StateTracks": [{"Sections": [{"Frame": 5, "TargetState": "Closed", "DefinitionFilter": "./Shop.wbpsm.json"}]}]}`,
	})
	b.open(exportPage(t, filepath.Join(files.Write(t), "Closing.wbptimeline.json")))
	b.expect(".script b", "Closing|Good|Wrong")
	b.expect(".script .badge", "Timeline|Passes|Fails")
	b.expect("#playing-name, #caption", "Open|Closing")
	b.wait(time.Second)
	b.expect("#caption", "Closed")

	b.click("#tabs button", "Tests")
	b.click(".script", "Good")
	b.wait(500 * time.Millisecond)
	before := b.picture("graph")
	b.wait(time.Second)
	b.expect("#playing-step, #shown-title, #shown-state, #notes", "The sale begins|Store|Sale|Half price.")
	if cmp.Equal(before, b.picture("graph")) {
		t.Error("the graph has not changed")
	}
	b.wait(time.Second)
	b.expect("#playing-name", "")

	b.mouse("Moved", b.onCard(1))
	b.expect("#shown-title, #shown-state", "Card1|Hover")
	b.click("#tabs button", "Inputs")
	b.click(".chip", "Clicked")
	b.expect("#log li:nth-child(-n+2) b", "Card1: Clicks = 1|Card1: Idle → Clicked")

	seek := b.find("#seek", "")
	b.mouse("Pressed", geom.Pt(seek.Min.X+seek.Width()/5, seek.Center().Y))
	b.mouse("Released", geom.Pt(seek.Min.X+seek.Width()/5, seek.Center().Y))
	b.expect("#caption", "Open")
	b.click("#goLive", "")
	b.expect("#caption", "Sale")
	b.click("#restart", "")
	b.click("#step", "")
	b.wait(time.Second)
	b.expect("#caption, #clock", "Open|0.02 s")
}

func TestNamesStayTextAndThePageCannotReachAServer(t *testing.T) {
	b := startBrowser(t)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was requested", r.URL) }))
	defer server.Close()
	name := `</script><img src=` + server.URL + ` onerror=alert(1)><!--{{data}}&amp;"' 日本` + "\u2028\u2029\\${x}`"
	title := `<b onclick="x">&lt;{{script}}<!--'` + "\u2028."
	quoted, _ := json.Marshal(name)
	fill := strings.NewReplacer("NAME", string(quoted), "TITLE", strings.ReplaceAll(title, `"`, `\"`)).Replace
	folder := persisttest.Files{
		title + ".wbpsm.json": fill(`{"InitialState": NAME, "Widget": {"Root": {"Name": "Label", "Text": NAME, "Width": 600, "Height": 40}},
			"Blackboard": [{"Key": NAME, "Type": "String", "Default": NAME}],
			"States": [{"StateName": NAME, "DesignerNotes": NAME}, {"StateName": "B"}],
			"Transitions": [{"ToState": "B", "Trigger": "Event", "EventName": NAME}]}`),
		title + ".wbptest.json": fill(`{"Definition": "TITLE.wbpsm.json", "Description": NAME, "Steps": [{"Wait": 1}]}`),
	}.Write(t)
	b.open(exportPage(t, filepath.Join(folder, title+".wbpsm.json")))
	for _, selector := range []string{"title", "header h1", ".script b"} {
		b.expect(selector, title)
	}
	for _, selector := range []string{"#caption", "#notes", ".key span", "#inputs > :first-child .chip", ".script small"} {
		b.expect(selector, name)
	}
	if evaluate[bool](b, `!!document.querySelector("img, b[onclick]")`) || len(b.requests) != 1 || len(b.problems) > 0 {
		t.Fatalf("a name became an element, or the page asked for %q", b.requests)
	}
	if evaluate[bool](b, `fetch(%q, {mode: "no-cors"}).then(() => true, () => false)`, server.URL) {
		t.Error("the page's policy allows a request")
	}
	b.problems = slices.DeleteFunc(b.problems, func(problem string) bool { return strings.Contains(problem, "Content Security Policy") })
}

func TestThePageFitsAPhoneAndItsSizeLimit(t *testing.T) {
	b := startBrowser(t)
	b.stopClock()
	page := exportPage(t, filepath.Join(shop().Write(t), "Shop.wbpwidget.json"))
	if info, err := os.Stat(page); err != nil || info.Size() > 6_000_000 {
		t.Errorf("a page without art is over 6 MB: %v, %v", info, err)
	}
	for i, size := range []geom.Point{{X: 360, Y: 740}, {X: 844, Y: 390}} {
		b.do("Emulation.setDeviceMetricsOverride", object{"width": size.X, "height": size.Y, "deviceScaleFactor": 2, "mobile": true})
		if i == 0 {
			b.open(page)
		}
		b.settle()
		stage := b.find("#stage", "")
		if stage.Width() < 0.65*size.X || stage.Height() > size.Y || evaluate[float64](b, `document.documentElement.scrollWidth`) > size.X {
			t.Errorf("on a screen of %v the stage is %v, or the page scrolls sideways", size, stage)
		}
		if b.find("#enlarge", "").Center().Y != b.find("#pause", "").Center().Y {
			t.Errorf("on a screen of %v the transport's buttons are not in one row", size)
		}
		b.touch(b.onCard(i + 1))
		b.touch()
		b.expect("#shown-title, #shown-state", fmt.Sprintf("Card%d|Clicked", i+1))
	}
}

func TestAReviewerChoosesTheScreenTheLanguageAndAStateAndPausesTheGame(t *testing.T) {
	b := startBrowser(t)
	b.stopClock()
	folder := persisttest.Files{"Hud.wbpsm.json": `{"FormatVersion": 2, "bFollowsGameTime": true, "InitialState": "A",
		"Widget": {"Root": {"Class": "CanvasPanel", "Fill": [0, 0, 0.1, 1], "Children": [
			{"Name": "Title", "Class": "TextBlock", "Text": {"en": "Play", "fr": "Jouer"}, "TextStyle": {"Typeface": "Light"}}]}},
		"States": [{"StateName": "A"}, {"StateName": "B"}],
		"Layout": {"Nodes": {"A": {"X": 0, "Y": 0}, "B": {"X": 0, "Y": 100}}}}`}.Write(t)
	b.open(exportPage(t, filepath.Join(folder, "Hud.wbpsm.json")))
	choose := func(menu, option string) {
		evaluate[bool](b, `byId(%q).value = %q, byId(%[1]q).dispatchEvent(new Event("change"))`, menu, option)
		b.settle()
	}
	english := b.picture("stage")
	if choose("language", "fr"); cmp.Equal(english, b.picture("stage")) {
		t.Error("the text is not translated")
	}
	choose("screen", "Phone, upright")
	if size := b.picture("stage").Bounds().Size(); size.Y < 2*size.X {
		t.Errorf("an upright phone's stage is %v", size)
	}
	graph := b.find("#graph", "")
	for y := graph.Center().Y; y < graph.Max.Y && b.text("#caption") == "A"; y += 40 {
		b.mouse("Pressed", geom.Pt(graph.Center().X+30, y))
		b.mouse("Released", geom.Pt(graph.Center().X+30, y))
	}
	b.expect("#caption", "B")
	b.wait(time.Second)
	b.click(".key input", "Paused")
	b.wait(time.Second)
	b.expect("#clock", "1.00 s")
}

func TestThePageOpensWithoutAWorkerAndSaysWhenItIsCutShort(t *testing.T) {
	b := startBrowser(t)
	page := exportPage(t, filepath.Join(shop().Write(t), "Shop.wbpsm.json"))
	text := persisttest.Content(t, page)
	half := filepath.Join(persisttest.Files{"Half.html": text[:len(text)/2]}.Write(t), "Half.html")
	if failure := b.tryToOpen(half); !strings.Contains(failure, "cut short") {
		t.Errorf("half of a page says %q", failure)
	}
	b.beforeEachPage(`Worker = class { constructor() { throw new Error("no workers here") } }`)
	b.open(page)
	b.expect("#caption", "Open")
}
