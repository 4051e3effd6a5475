package player

import (
	"fmt"
	"slices"
	"time"

	"wbpsm/canvas/arrange"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/graphview"
	"wbpsm/canvas/input"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

// minShown keeps the graph from flickering. Many nested widgets change at once in a replay, or when their screen changes its state.
const minShown = time.Second

// maxStatesShownWhole is the size up to which a graph opens fitted, however little room it has. A larger one may follow its current state.
const maxStatesShownWhole = 20

// machineID identifies a running machine for as long as it runs, across rewinds and restarts.
type machineID struct {
	nested     model.PartName
	track      model.TrackName
	depth      int
	definition *model.Definition
}

func idOf(n sim.Node) machineID {
	return machineID{n.InstanceName(), n.TrackName(), n.Depth, n.Definition()}
}

// nameOf returns what the page's script calls a machine.
func nameOf(n sim.Node) string { return fmt.Sprintf("%q", n.Address) }

func titleOf(n sim.Node) string {
	if n.Depth == 0 && len(n.Address) > 0 {
		return string(n.Address[0])
	}
	return words.JoinNonEmpty(" › ", string(n.InstanceName()), words.FileTitle(sim.PathOf(n.Machine)))
}

// graph shows the graph of one of the running machines: the one that the reviewer chose, or else the one that last answered an input.
type graph struct {
	size    geom.Point
	density float64
	view    graphview.View
	stream  scene.Stream
	// diagrams holds each definition's diagram, once it has been shown.
	diagrams map[*model.Definition]*diagram.Diagram

	// running holds the machines that have a state. states holds those states as of the last frame.
	running []sim.Node
	states  map[machineID]model.StateName
	// shown is an index of running, or -1 if that is empty. shownID identifies it.
	shown   int
	shownID machineID
	// heldUntil is the time before which the graph follows no nested widget.
	heldUntil time.Duration
	// chosen is the name of the machine that the reviewer chose, or "".
	chosen string
	// mayClick is set from a press until that turns into a pinch, or the browser cancels it.
	mayClick bool
}

func (g *graph) handle(in Input) {
	switch in.Kind {
	case "graphSize":
		g.size, g.density = in.At, in.Number
		g.stream.Invalidate()
	case "graphFit":
		g.view.MaxShownWhole = model.MaxStates
		g.view.Reset()
	case "machine":
		g.chosen = in.Name
	case "graphPress":
		g.mayClick = true
		g.view.Handle(input.Event{Kind: input.Press, At: in.At})
	case "graphMove":
		g.view.Handle(input.Event{Kind: input.Move, At: in.At})
	case "graphZoom":
		g.mayClick = false
		g.view.Handle(input.Event{Kind: input.Scroll, At: in.At, Notches: in.Number})
	case "graphRelease", "graphCancel":
		g.mayClick = g.mayClick && in.Kind == "graphRelease"
		g.view.Handle(input.Event{Kind: input.Release, At: in.At})
	}
}

// follow finds the running machines and chooses the one to show. It reports whether any has changed its state. A change draws the
// graph to a machine only after an input or in a replay, or else a machine that loops by itself would keep the graph for ever.
func (g *graph) follow(live *sim.Live, now time.Duration, hadInput, isReplay bool) bool {
	root, _ := live.Machine()
	g.running = slices.DeleteFunc(sim.TreeWithNested(root), func(n sim.Node) bool { return len(n.Definition().States) == 0 })
	changed := xslices.IndexesFunc(g.running, func(n sim.Node) bool { return g.states[idOf(n)] != n.State() })
	isFirstFrame, hasChanged := g.states == nil, len(changed) > 0 || len(g.states) != len(g.running)
	if hasChanged {
		g.states = map[machineID]model.StateName{}
		for _, n := range g.running {
			g.states[idOf(n)] = n.State()
		}
	}
	g.shown = -1
	if g.chosen != "" {
		if g.shown = slices.IndexFunc(g.running, func(n sim.Node) bool { return nameOf(n) == g.chosen }); g.shown < 0 {
			g.chosen = "" // it has ended, and has left the page's menu
		}
	}
	if g.chosen == "" && !isFirstFrame && len(changed) > 0 {
		next := g.mostRelevant(changed, live, root)
		isOutermost, mayLeave := g.running[next].InstanceName() == "", now >= g.heldUntil
		if (hadInput || isReplay) && (isOutermost || mayLeave) {
			g.shown = next
			if isOutermost || !hadInput {
				g.heldUntil = now + minShown
			}
		}
	}
	for _, matches := range []func(sim.Node) bool{
		func(n sim.Node) bool { return idOf(n) == g.shownID },
		// A child machine that has ended gives way to its parent.
		func(n sim.Node) bool { return n.InstanceName() == g.shownID.nested && n.TrackName() == g.shownID.track },
		func(sim.Node) bool { return true },
	} {
		if g.shown < 0 {
			g.shown = slices.IndexFunc(g.running, matches)
		}
	}
	if g.shown >= 0 && idOf(g.running[g.shown]) != g.shownID {
		g.shownID = idOf(g.running[g.shown])
		g.view.MaxShownWhole = maxStatesShownWhole
		g.view.Reset()
	}
	live.Enter(g.shownID.nested)
	return hasChanged
}

// mostRelevant returns one of some indexes of running: the outermost widget's, or else that of the widget that is hovered or focused.
func (g *graph) mostRelevant(changed []int, live *sim.Live, root runtime.Machine) int {
	doing := live.Interaction()
	for _, parts := range [][]model.PartName{nil, doing.Pressed, doing.Hovered, {root.FocusedPart()}} {
		inner, _ := sim.NestedAt(root, parts...)
		if at, found := xslices.Find(changed, func(i int) bool { return g.running[i].InstanceName() == inner.InstanceName() }); found {
			return at
		}
	}
	return changed[0]
}

// drawGraph returns the graph's picture, or nil if it has not changed.
func (p *Player) drawGraph() []float32 {
	g := &p.graph
	if g.shown < 0 || g.size.X <= 0 || g.size.Y <= 0 {
		return nil
	}
	m := g.running[g.shown].Machine
	overlay := diagram.Overlay{Run: graphview.RunOf(m, p.live.Trail(sim.PathOf(m)))}
	drawn := g.view.Draw(p.diagramOf(sim.FileOf(m)), overlay, nil, g.size, palette.Dark)
	return g.stream.Encode(drawn.Items, geom.Scale(g.density, g.density))
}

func (p *Player) diagramOf(file *model.File) *diagram.Diagram {
	def := file.Document.(*model.Definition)
	if known := p.graph.diagrams[def]; known != nil {
		return known
	}
	corners := arrange.Corners{}
	for i, corner := range xslices.First(p.content.Files, func(f File) bool { return f.Definition == def }).Corners {
		corners[def.States[i].ID] = corner
	}
	var classes diagram.Classes
	classes.Read(file)
	states := classes.Graph(graphview.WithoutComments(def))
	p.graph.diagrams[def] = states.Place(states.Arrange(corners), nil)
	return p.graph.diagrams[def]
}

// pickState takes the exit to a state that was clicked in the graph, if there is one.
func (p *Player) pickState(item editor.Item, _ input.Event) {
	if !p.graph.mayClick {
		return
	}
	entered, _ := p.live.Entered()
	for _, exit := range sim.Exits(entered) {
		state := exit.Definition().State(exit.To)
		if idOf(exit.Node) == p.graph.shownID && state != nil && item == (editor.Item{Kind: editor.State, ID: state.ID}) {
			p.live.TakeExit(exit)
			p.hadInput = true
			return
		}
	}
}
