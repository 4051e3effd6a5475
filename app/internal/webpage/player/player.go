// Package player is the part of an exported web page that is written in Go: it runs the machine, takes the reviewer's inputs, and says
// what to paint and what the controls show. It knows nothing of the browser.
package player

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/widget/typeset"
)

const (
	// idleInterval is how often a run at rest is drawn, to move its clock.
	idleInterval = 250 * time.Millisecond
	// Without an input, the graph and the controls are updated less often than the stage.
	graphInterval, panelInterval = 30 * time.Millisecond, 100 * time.Millisecond
)

// Player is one open page.
type Player struct {
	content Content
	program *runtime.Program
	live    *sim.Live
	// now is the page's clock, from its first frame.
	now time.Duration
	// script is the index of the script that plays, or -1.
	script int

	stage stage
	graph graph
	panel panel
	// isStale is set by any input, and hadInput by one that may reach the machine. The next frame clears both.
	isStale, hadInput bool
	// hasStarted is set by the first frame.
	hasStarted             bool
	graphDrawn, panelDrawn time.Duration
}

// New starts the [Content] in some JSON, which was validated when the page was made. fonts holds the font files.
func New(content []byte, fonts [][]byte) (*Player, error) {
	p := &Player{isStale: true}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p.content); err != nil {
		return nil, fmt.Errorf("the page's player cannot read its content: %w", err)
	}
	for _, typeface := range p.content.Roboto {
		if typeset.RobotoFiles[typeface.Name] == nil {
			typeset.RobotoFiles[typeface.Name] = fonts[typeface.Number]
		}
	}
	bundle, images := p.content.bundle(fonts)
	var err error
	if p.program, err = runtime.CompileValid(bundle, p.content.Options); err != nil {
		return nil, err
	}
	p.stage.stream.Images, p.stage.tree = images, p.program.PartTree()
	p.stage.colors = palette.Dark.WithBackdrop(p.content.Backdrop)
	p.graph.view.OnPick, p.graph.diagrams = p.pickState, map[*model.Definition]*diagram.Diagram{}
	p.panel.inputs, p.panel.keys = map[*runtime.Program][]sim.Input{}, map[model.PartName][]sim.Probe{}
	if p.content.OpensWithScript {
		return p, p.play(0)
	}
	return p, p.play(-1)
}

// play starts a script or, for -1, the reviewer's own run.
func (p *Player) play(script int) error {
	live := sim.NewLive(func() time.Time { return time.Time{}.Add(p.now) })
	live.IgnoresRequirements = true
	switch {
	case script < 0:
		live.OpeningEvent = p.content.OpeningEvent
		live.Load(p.program)
	case p.content.Scripts[script].Timeline != nil:
		live.LoadTimeline(p.content.Scripts[script].Timeline, p.program)
	default:
		test, program := p.content.Scripts[script].Test, p.program
		if options := p.content.Options; test.InitialState != "" {
			options.InitialState = test.InitialState
			var err error
			if program, err = runtime.CompileValid(program.Bundle(), options); err != nil {
				return err
			}
		}
		live.LoadSteps(program, test.Steps, 0)
	}
	if p.live != nil {
		live.SetSpeed(p.live.Speed())
	}
	live.SetPaused(false)
	p.live, p.script, p.graph.states, p.stage.heldKey = live, script, nil, ""
	return nil
}

func (p *Player) machine() runtime.Machine {
	m, _ := p.live.Machine()
	return m
}

func (p *Player) playsTimeline() bool { return !p.live.IsRecording() }

// Input is something that the reviewer did. Its kind decides which of its other fields are used.
type Input struct {
	Kind InputKind
	// At is a point of the stage or the graph, or its size, in the browser's own pixels.
	At geom.Point
	// Touch is set for a finger, which does not hover. Shift is set while that key is down.
	Touch, Shift bool
	// Name is that of a key of the keyboard, a control, a machine or a language.
	Name   string
	Text   string
	Number float64
}

// InputKind is what the page's script calls a kind of [Input].
type InputKind string

// Handle takes an input at a time of the page's clock. It reports whether the input was used, which matters for a key.
func (p *Player) Handle(now time.Duration, in Input) (used bool, err error) {
	p.now = now
	p.live.CatchUp()
	switch in.Kind {
	case "move":
		p.stage.movePointer(in)
		return true, nil // the next frame finds what is under the pointer
	case "stageSize", "language", "screen":
		p.stage.configure(in)
	case "leave", "press", "release", "cancel", "keyDown", "keyUp", "blur":
		used, p.hadInput = p.stage.handle(p.live, in), true
	case "graphSize", "graphPress", "graphMove", "graphRelease", "graphCancel", "graphZoom", "graphFit", "machine":
		p.graph.handle(in)
	case "control":
		p.useControl(in)
		p.hadInput = true
	default:
		err, p.hadInput = p.handleTransport(in), true
	}
	p.isStale = true
	return used, err
}

func (p *Player) handleTransport(in Input) error {
	switch in.Kind {
	case "pause":
		p.live.SetPaused(!p.live.Paused())
	case "step":
		p.live.Step()
	case "speed":
		p.live.SetSpeed(in.Number)
	case "seek":
		p.seek(model.Seconds(in.Number))
	case "goLive":
		p.live.GoLive()
	case "restart":
		return p.play(-1)
	case "script":
		return p.play(int(in.Number))
	default:
		return fmt.Errorf("there is no input %q", in.Kind)
	}
	return nil
}

func (p *Player) seek(to model.Seconds) {
	if p.playsTimeline() {
		p.live.Seek(float64(to) * p.content.Scripts[p.script].Timeline.FrameRate)
	} else {
		p.live.Rewind(to.Duration())
	}
}

// Frame is what has changed since the last one. The next frame overwrites it.
type Frame struct {
	// Stage and Graph are lists of a [wbpsm/canvas/scene.Stream], and Panel is a [Panel] as JSON. Each is nil if it has not changed.
	Stage, Graph []float32
	Panel        []byte
	// Wait is how long the page can sleep if there is no input, or negative for no limit.
	Wait time.Duration
}

// Frame advances the run to a time of the page's clock.
func (p *Player) Frame(now time.Duration) (frame Frame) {
	p.now = now
	p.live.CatchUp()
	if p.script >= 0 && !p.playsTimeline() && !p.live.Rewound() && !p.live.Paused() {
		p.script, p.isStale = -1, true // the test has ended, or the reviewer has taken over
	}
	p.hadInput = p.stage.follow(p.live) || p.hadInput
	frame.Stage = p.stage.draw(p.live)
	changed := p.graph.follow(p.live, now, p.hadInput, p.script >= 0 || p.live.Rewound())
	isFirst := !p.hasStarted
	p.hasStarted = true
	if isFirst && frame.Stage != nil {
		return frame // the graph and the controls are slow to make the first time, so they wait for the next frame
	}

	frame.Wait = p.untilNextFrame(frame.Stage != nil)
	urgent := p.isStale || p.hadInput || changed || frame.Wait != 0
	if urgent || now-p.graphDrawn >= graphInterval {
		frame.Graph, p.graphDrawn = p.drawGraph(), now
	}
	if urgent || now-p.panelDrawn >= panelInterval {
		frame.Panel, p.panelDrawn = p.encodePanel(), now
	}
	p.isStale, p.hadInput = false, false
	return frame
}

// untilNextFrame returns a [Frame.Wait]. A stage that has just changed is drawn again at once, since a throbber moves in no animation.
func (p *Player) untilNextFrame(stageChanged bool) time.Duration {
	wait, waits := p.live.NextFrame()
	switch {
	case waits && wait <= sim.Frame, stageChanged && !p.live.Paused():
		return 0
	case p.live.Paused():
		return -1
	case waits:
		return min(wait, idleInterval)
	}
	return idleInterval
}
