package tester

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/gesture"
	"wbpsm/canvas/graphview"
	"wbpsm/canvas/input"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/family"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
	"wbpsm/runtime/session"
	"wbpsm/runtime/tester"
)

// graph is a read-only graph of one of the subject's machines. It fits itself to the pane until the user pans or zooms.
type graph struct {
	p           *Panel
	view        fyne.CanvasObject
	surface     *canvas.InputSurface
	machineChip *kit.Button
	corner      *fyne.Container
	// files holds the subject's definitions, and file is the one that is shown.
	files           []*model.File
	file            *model.File
	board           *gesture.Board
	graphView       graphview.View
	coverageOverlay *diagram.Overlay
	// selected is the selection in a machine other than the open document, which keeps its own.
	selected editor.Selection
	// session and nested are the document, and the nested widget that was entered, at the last update.
	session *session.Session
	nested  model.PartName
}

func newGraph(p *Panel) *graph {
	g := &graph{p: p}
	g.graphView.MaxShownWhole = 40 // the pane is low, and a cropped graph looks broken
	g.surface = canvas.NewInputSurface(p.loop.Now, g.draw)
	g.surface.Handler, g.graphView.OnPick = &g.graphView, g.pick
	g.machineChip = kit.NewChip("", g.pickMachine).WithTip("Show another of the machines")
	g.corner = kit.Line(g.machineChip)
	g.view = container.NewClip(container.NewStack(g.surface, kit.Column(0, kit.Pad(kit.Inset, kit.Gap, g.corner))))
	return g
}

func (g *graph) update(change session.Change) {
	if change.Has(session.Analysis) {
		g.files = nil
		if subject := g.p.subject(); subject != nil {
			g.files = family.WithNested(subject.Root).Files()
		}
		path := ""
		if g.file != nil && g.session == g.p.focus.Session {
			path = g.file.Path
		}
		g.session = g.p.focus.Session
		g.show(path)
	} else if change.Has(session.Files) {
		g.markCoverage()
	}
	if m, runs := g.p.focus.Outermost().Live.Entered(); runs && m.InstanceName() != g.nested {
		g.nested = m.InstanceName()
		g.show(m.Program().Bundle().Root.Path)
	}
	if change != session.Run || g.coverageOverlay == nil {
		g.surface.Refresh()
	}
}

// show switches to the machine at the path or, if the subject has none there, to its first machine.
func (g *graph) show(path string) {
	kit.ShowIf(g.machineChip, len(g.files) > 1)
	if len(g.files) == 0 {
		g.file, g.board = nil, nil
		return
	}
	file := g.files[max(0, slices.IndexFunc(g.files, func(f *model.File) bool { return f.Path == path }))]
	if g.file == nil || file.Document != g.file.Document {
		// The pane is too low for notes and group boxes.
		def := graphview.WithoutComments(file.Document.(*model.Definition))
		def.Layout.Notes, def.Layout.Groups = nil, nil
		g.board = gesture.NewBoard(editor.New(def))
	}
	if g.file == nil || g.file.Path != file.Path {
		g.graphView.Reset()
		g.selected = nil
	}
	g.file = file
	g.machineChip.SetText(words.FileTitle(file.Path) + "  ›")
	kit.Relayout(g.corner)
	g.markCoverage()
	g.surface.Refresh()
}

// reveal brings a state or a transition of the machine at a path into view.
func (g *graph) reveal(path string, item editor.Item) {
	g.show(path)
	if g.board != nil {
		g.graphView.Reveal(item)
	}
}

func (g *graph) showsDocument() bool {
	return g.file != nil && g.p.focus.Session != nil && g.p.focus.Definition() != nil && g.file.Path == g.p.focus.Path
}

// selectItem selects an item of the machine that is shown. The zero item clears the selection.
func (g *graph) selectItem(item editor.Item) {
	if g.showsDocument() {
		g.p.focus.Select(item)
	} else {
		g.selected = editor.Selection{item}
		g.surface.Refresh()
	}
}

func (g *graph) pickMachine() {
	kit.PickerOf("Show a machine", g.files, func(file *model.File) kit.Option {
		return kit.Option{Text: words.FileTitle(file.Path), Current: file == g.file, Choose: func() { g.choose(file.Path) }}
	}).ShowBelow(g.machineChip)
}

// choose shows the machine at a path. In a test, it also enters a widget that runs that machine.
func (g *graph) choose(path string) {
	if live := g.p.focus.Live; g.p.tests.sequence() != nil && live.EnterFile(path) {
		g.p.host.EnterNested(live.EnteredName())
	}
	g.show(path)
}

// coverageByMachine returns the coverage of each of the subject's machines. coverage may be nil.
func (g *graph) coverageByMachine(coverage *tester.Coverage) (machines []tester.DefinitionCoverage) {
	if coverage == nil {
		return nil
	}
	all := coverage.Definitions()
	for _, file := range g.files {
		if at := slices.IndexFunc(all, func(t tester.DefinitionCoverage) bool { return t.File.Path == file.Path }); at >= 0 {
			machines = append(machines, all[at])
		}
	}
	return machines
}

// markCoverage highlights what was reached. A state that was not reached gets a chip, and a wire that was not taken is dimmed.
func (g *graph) markCoverage() {
	g.coverageOverlay = nil
	if g.p.current.coverage == nil || g.file == nil {
		return
	}
	machines := g.coverageByMachine(g.p.current.coverage())
	machineCoverage, found := xslices.Find(machines, func(m tester.DefinitionCoverage) bool { return m.File.Path == g.file.Path })
	if !found {
		return
	}
	entryWire := editor.Item{}
	g.coverageOverlay = &diagram.Overlay{Flags: map[editor.Item]diagram.Chip{}, Matches: map[editor.Item]bool{entryWire: true}}
	g.coverageOverlay.Run.Trail = map[editor.Item]float64{}
	for i, item := range editor.Items(machineCoverage.Definition(), editor.State) {
		g.coverageOverlay.Matches[item] = true
		if machineCoverage.States[i] > 0 {
			g.coverageOverlay.Run.Trail[item] = 1
		} else {
			g.coverageOverlay.Flags[item] = diagram.Chip{Text: "never entered", Tone: palette.Red}
		}
	}
	for i, item := range editor.Items(machineCoverage.Definition(), editor.Transition) {
		if machineCoverage.Transitions[i] > 0 {
			g.coverageOverlay.Matches[item], g.coverageOverlay.Run.Trail[item] = true, 0.5
		}
	}
}

func (g *graph) draw(size geom.Point) *scene.Scene {
	colors := apptheme.Colors()
	if g.board == nil {
		return &scene.Scene{Background: colors.Canvas}
	}
	var overlay diagram.Overlay
	if g.coverageOverlay != nil {
		overlay = *g.coverageOverlay
	} else if g.p.focus.Session != nil {
		overlay.Run = sessionview.Run(g.p.focus, g.file.Path)
	}
	overlay.Selection = g.selected
	if g.showsDocument() {
		overlay.Selection = g.p.focus.Selection()
	}
	g.p.verifier.addHighlight(&overlay)
	return g.graphView.Draw(g.board.Diagram(), overlay, nil, size, colors)
}

// pick selects the clicked item. A double click opens the item in its editor or, on the background, fits the graph again.
func (g *graph) pick(item editor.Item, click input.Event) {
	g.selectItem(item)
	if !click.DoubleClick || g.board == nil {
		return
	}
	if path, ok := item.Path(g.board.Diagram().Definition); ok {
		g.p.host.Reveal(g.file, path)
	} else {
		g.graphView.Reset()
	}
}
