package player

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sort"

	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/widget"
)

// maxLogLines is how many of the latest lines of the log the page shows.
const maxLogLines = 50

// About is what the page's controls need to know once. It is worked out when the page is made, so that the page has its shape before
// the engine starts.
type About struct {
	HasWidget bool
	// Aspect is that of the first [Panel].
	Aspect float64
	// Screens is empty unless the widget fills the screen.
	Screens, Languages []string
	Scripts            []ScriptSummary
	// Backdrop is the colour behind the widget, as CSS writes it.
	Backdrop string
}

// ScriptSummary is a row in the list of tests and timelines.
type ScriptSummary struct {
	Name, Description string
	IsTest            bool
	Failures          []string
}

// About describes the page.
func (p *Player) About() About {
	about := About{HasWidget: p.stage.hasParts(), Languages: widget.Languages(p.program.Bundle().Root)}
	backdrop := p.stage.colors.BackdropColor()
	about.Backdrop = fmt.Sprintf("#%02x%02x%02x", backdrop.R, backdrop.G, backdrop.B)
	if about.HasWidget {
		p.stage.setScreen(p.live)
		about.Aspect = p.stage.aspect()
	}
	if about.HasWidget && widgetview.Draw(p.stage.tree, nil, geom.Identity).FillsScreen() {
		// The page scales the screen to fit, so devices of one shape would look the same.
		devices := xslices.DistinctBy(widget.Devices(), func(d widget.Device) widget.Screen { return d.Screen(d.Scale()) })
		about.Screens = xslices.Map(devices[1:], func(d widget.Device) string { return d.Name })
	}
	for _, script := range p.content.Scripts {
		summary := ScriptSummary{Name: script.Name, IsTest: script.Test != nil, Failures: script.Failures}
		if summary.IsTest {
			summary.Description = script.Test.Description
		}
		about.Scripts = append(about.Scripts, summary)
	}
	return about
}

// Panel is everything that the page shows outside its two canvases.
type Panel struct {
	Transport Transport
	// Aspect is the width of a whole screen over its height, or 0 for a smaller widget.
	Aspect float64
	// Caption names the active states. Focus is the part that has the focus, and Navigable is set if the keys can move it.
	Caption   string
	Focus     model.PartName
	Navigable bool
	Notice    string

	Machines []Machine
	// Shown is the index of the machine whose graph is shown, and Notes holds the designer's notes on its state.
	Shown    int
	Notes    string
	Sections []Section
	Log      []LogLine
}

// Transport is the state of the playhead. Its times are in seconds.
type Transport struct {
	Paused, Rewound       bool
	Speed, Start, At, End float64
	Clock                 string
	// Script is the index of the script that plays, or -1. Step says what a test did last.
	Script int
	Step   string
}

// Machine is a running machine.
type Machine struct {
	Name, Title string
	State       model.StateName
}

// LogLine is something that has happened.
type LogLine struct {
	Time, Title, Detail string
	IsProblem           bool
}

// panel keeps what is slow to work out for each [Panel].
type panel struct {
	log     sim.Log
	inputs  map[*runtime.Program][]sim.Input
	keys    map[model.PartName][]sim.Probe
	encoded []byte
}

// Panel returns the state of the controls as of the last frame.
func (p *Player) Panel() Panel {
	root := p.machine()
	view := Panel{
		Transport: p.transport(), Caption: sim.Caption(root), Focus: root.FocusedPart(), Navigable: p.stage.navigable(),
		Notice: p.live.Notice(), Shown: p.graph.shown, Sections: p.sections(), Log: p.logLines(), Aspect: p.stage.aspect(),
	}
	for i, n := range p.graph.running {
		view.Machines = append(view.Machines, Machine{nameOf(n), titleOf(n), n.State()})
		if i == view.Shown {
			view.Notes = n.Definition().State(n.State()).DesignerNotes
		}
	}
	return view
}

// encodePanel returns the panel as JSON, or nil if it has not changed.
func (p *Player) encodePanel() []byte {
	encoded, err := json.Marshal(p.Panel())
	if err != nil || bytes.Equal(encoded, p.panel.encoded) {
		return nil
	}
	p.panel.encoded = encoded
	return encoded
}

func (p *Player) transport() Transport {
	start, end := p.live.Extent()
	t := Transport{
		Paused: p.live.Paused(), Rewound: p.live.Rewound(), Speed: p.live.Speed(), Script: p.script,
		Start: start.Seconds(), At: p.live.Now().Seconds(), End: end.Seconds(),
	}
	if p.playsTimeline() {
		rate := p.content.Scripts[p.script].Timeline.FrameRate
		t.At, t.End = p.live.Playhead()/rate, p.live.LastFrame()/rate
	} else if p.script >= 0 {
		captions := p.content.Scripts[p.script].Captions
		if past := sort.Search(len(captions), func(i int) bool { return captions[i].At.Duration() > p.live.Now() }); past > 0 {
			t.Step = captions[past-1].Text
		}
	}
	t.Clock = sim.FormatTime(model.Seconds(t.At).Duration())
	return t
}

// logLines returns the latest lines up to the playhead, the newest first.
func (p *Player) logLines() (lines []LogLine) {
	log := &p.panel.log
	log.Update(p.live, sim.Filter{Kinds: sim.AnyKind &^ sim.Applied})
	for i := log.Past(p.live) - 1; i >= 0 && len(lines) < maxLogLines; i-- {
		entry := log.At(i)
		lines = append(lines, LogLine{
			Time: sim.FormatTime(entry.Time), Title: entry.Title, Detail: words.Capitalize(entry.Detail),
			IsProblem: entry.Kind&(sim.Refused|sim.Warned) != 0,
		})
	}
	return lines
}
