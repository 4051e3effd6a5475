package webpage

import (
	"slices"
	"testing"
	"time"

	"wbpsm/app/internal/webpage/player"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
)

// phoneGraph is the size of the graph on a small phone.
var phoneGraph = geom.Pt(340, 250)

// playWithoutBrowser starts a player on A.wbpsm.json, with the states of each definition in a row. The function that it returns gives
// the player some inputs, a tenth of a second apart, each followed by a frame.
func playWithoutBrowser(t *testing.T, files persisttest.Files) func(...player.Input) player.Panel {
	bundle := files.Load(t, "A.wbpsm.json")
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)
	page := Page{Program: program, Corners: map[model.Document][]geom.Point{}}
	for _, file := range bundle.Files {
		for i := range file.Document.(*model.Definition).States {
			page.Corners[file.Document] = append(page.Corners[file.Document], geom.Pt(400*float64(i), 0))
		}
	}
	packed, err := page.pack(t.Context())
	persisttest.Must(t, err)
	content, err := encodeContent(&packed.content)
	persisttest.Must(t, err)
	p, err := player.New(content, packed.fonts)
	persisttest.Must(t, err)
	var now time.Duration
	give := func(inputs ...player.Input) player.Panel {
		for _, in := range inputs {
			now += 100 * time.Millisecond
			_, err := p.Handle(now, in)
			persisttest.Must(t, err)
			p.Frame(now)
		}
		return p.Panel()
	}
	give(player.Input{Kind: "graphSize", At: phoneGraph, Number: 1})
	return give
}

func TestASmallGraphOpensWholeAndOnlyAClickTakesATransition(t *testing.T) {
	give := playWithoutBrowser(t, persisttest.Files{"A.wbpsm.json": `{"InitialState": "A",
		"States": [{"StateName": "A"}, {"StateName": "B"}, {"StateName": "C"}, {"StateName": "Last"}],
		"Transitions": [{"FromState": "A", "ToState": "Last"}]}`})
	onLast := geom.Pt(phoneGraph.X-30, phoneGraph.Y/2)
	press, release := player.Input{Kind: "graphPress", At: onLast}, player.Input{Kind: "graphRelease", At: onLast}
	if state := give(press, player.Input{Kind: "graphCancel", At: onLast}).Caption; state != "A" {
		t.Errorf("a cancelled press leads to %s", state)
	}
	if state := give(press, release).Caption; state != "Last" {
		t.Errorf("a click at the right edge leads to %s", state)
	}
	pinch := player.Input{Kind: "graphZoom", At: onLast, Number: 1}
	if state := give(player.Input{Kind: "restart"}, press, pinch, release).Caption; state != "A" {
		t.Errorf("a pinch leads to %s", state)
	}
}

func TestAResizeDoesNotDrawTheGraphToAMachineThatChangesByItself(t *testing.T) {
	give := playWithoutBrowser(t, persisttest.Files{
		"A.wbpsm.json": `{"InitialState": "Outer", "States": [{"StateName": "Outer", "SubMachineDefinition": "Child.wbpsm.json"}]}`,
		"Child.wbpsm.json": `{"InitialState": "One", "States": [{"StateName": "One"}, {"StateName": "Two"}],
			"Transitions": [{"FromState": "One", "ToState": "Two", "Trigger": "Timed", "Delay": 0.25}]}`,
	})
	resize := player.Input{Kind: "stageSize", At: geom.Pt(100, 100), Number: 1}
	if panel := give(resize, resize, resize, resize); panel.Machines[1].State != "Two" || panel.Shown != 0 {
		t.Errorf("of %v, the graph shows number %d", panel.Machines, panel.Shown)
	}
}

func TestTheGraphFollowsAgainWhenTheChosenMachineHasEnded(t *testing.T) {
	give := playWithoutBrowser(t, persisttest.Files{
		"A.wbpsm.json": `{"InitialState": "Outer",
			"States": [{"StateName": "Outer", "SubMachineDefinition": "Child.wbpsm.json"}, {"StateName": "Away"}],
			"Transitions": [{"FromState": "Outer", "ToState": "Away"}, {"FromState": "Away", "ToState": "Outer"}]}`,
		"Child.wbpsm.json": `{"InitialState": "Inner", "States": [{"StateName": "Inner"}]}`,
	})
	goTo := func(state string) player.Panel {
		for _, section := range give().Sections {
			if at := slices.IndexFunc(section.Controls, func(c player.Control) bool { return c.Label == state }); at >= 0 {
				return give(player.Input{Kind: "control", Name: section.Controls[at].Name})
			}
		}
		t.Fatalf("no control leads to %s", state)
		return player.Panel{}
	}
	if shown := give(player.Input{Kind: "machine", Name: give().Machines[1].Name}).Shown; shown != 1 {
		t.Fatalf("machine %d is shown", shown)
	}
	goTo("Away")
	if panel := goTo("Outer"); panel.Machines[panel.Shown].State != "Outer" {
		t.Errorf("the graph stays with %v", panel.Machines[panel.Shown])
	}
}
