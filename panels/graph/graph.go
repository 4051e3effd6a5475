// Package graph is the Graph tab: its toolbar, its header and the diagram.
//
// It is internal to the application, and not part of the public API.
package graph

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/gesture"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
	"wbpsm/runtime/session"
	"wbpsm/runtime/session/job"
	"wbpsm/runtime/sim"
)

// Host is what the tab needs from the window.
type Host interface {
	form.Folder
	// BoardOf returns the graph editor of a session, or nil unless its document is a definition.
	BoardOf(*session.Session) *gesture.Board
	// OpenWidget opens the widget editor.
	OpenWidget()
	// OpenClip shows the clip that a state of the open definition plays by a name.
	OpenClip(model.ClipName)
	// OpenMotion shows the selected state in the Animate tab. With animate, it also asks which property to animate.
	OpenMotion(animate bool)
	// OpenChild and OpenClass open a state's child machine and its class. MakeClass creates a class from a state.
	OpenChild(*model.State)
	OpenClass(*model.State)
	MakeClass(*model.State)
	ShowProblems()
	// Encode and Decode turn part of a definition into the text of a file and back, for the clipboard.
	Encode(*model.Definition) (string, error)
	Decode(string) (*model.Definition, error)
}

// Panel is the Graph tab.
type Panel struct {
	View     fyne.CanvasObject
	Canvas   *canvas.Graph
	Commands Commands

	host         Host
	loop         session.Loop
	focus        session.Focus
	board        *gesture.Board
	toolbar      command.Toolbar
	header       *header
	search       *kit.Entry
	health       *kit.Button
	healthLine   *fyne.Container
	tools        *fyne.Container
	empty        *fyne.Container
	notice       *kit.Banner
	inlineEditor *inlineEditor
	// found holds the search results, and matches holds them as a set. Both are nil while there is no search.
	found   editor.Selection
	matches map[editor.Item]bool
	heatMap bool
	// fromClip is the clip from which the user came to clipState. Both are cleared when the selection changes.
	fromClip  model.ClipName
	clipState editor.Item
	// menuPoint is where the context menu was opened, while one of its commands runs.
	menuPoint    *geom.Point
	afterRelease func()
	hideNotice   func()
	arranging    job.Runner
}

// New returns the tab, with no document yet.
func New(host Host, loop session.Loop) *Panel {
	p := &Panel{host: host, loop: loop, Canvas: canvas.NewGraph(loop.Now), notice: kit.NewBanner(kit.Gap), hideNotice: func() {}}
	p.Canvas.Decorate, p.Canvas.OnRelease = p.decorate, p.released
	p.Canvas.OnCamera = func() {
		p.inlineEditor.reposition()
		p.focus.Notify(session.View)
	}
	p.arranging.OnProgress = func() { p.showNotice("Arranging…", kit.NewChip("Cancel", func() { p.cancelArrange() })) }
	for _, define := range []func(*Commands){p.editCommands, p.viewCommands, p.placeCommands, p.stateCommands, p.transitionCommands} {
		define(&p.Commands)
	}
	p.header, p.inlineEditor = newHeader(p), newInlineEditor(p)
	p.search = kit.NewEntry("Search states, tags, notes")
	p.search.OnTyped = func(string) { p.find() }
	p.search.OnKey = p.searchKey
	p.health = kit.NewChip("", host.ShowProblems).WithTip("Show the problems")
	c, tool := &p.Commands, p.toolbar.Button
	p.tools = kit.Line(kit.Grow(kit.Sized(120, 0, p.search)), tool("Add state", c.AddState), tool("Arrange", c.Arrange),
		tool("Align", c.Align), tool("Frame all", c.FrameAll), tool("Snap", c.Snap), tool("Heat map", c.HeatMap))
	// The chip's width changes, so in the toolbar it would move the buttons.
	p.healthLine = kit.Line(kit.Grow(), p.health)
	p.empty = kit.Empty("This machine has no states yet", "A state is one look of the widget, such as Idle or Hover. "+
		"Add one here, or double-click anywhere. Then drag from its edge to make the next.",
		kit.NewPrimaryButton("Add the first state", c.AddState.Run))
	notices := container.NewBorder(
		kit.Column(0, kit.Pad(kit.Inset, kit.Gap, p.healthLine), kit.Pad(40, 0, p.notice.Container)), nil, nil, nil)
	p.View = kit.Column(0, kit.Bar(kit.Column(kit.Tight, kit.Wrapping(p.tools), p.header.line)),
		kit.Grow(container.NewClip(container.NewStack(p.Canvas, p.empty, notices, p.inlineEditor.layer))))
	return p
}

// Update shows what has changed. The tab is idle unless the document is a definition.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	p.focus = focus
	if board := p.host.BoardOf(focus.Session); board != p.board {
		p.switchTo(board)
	}
	if p.board == nil {
		return
	}
	if change.Has(session.Document) {
		p.find()
		p.inlineEditor.reposition()
		kit.ShowIf(p.empty, len(focus.Definition().States) == 0)
	}
	if change.Has(session.Document | session.Selection | session.Analysis) {
		if item, _ := focus.Selection().Only(); item != p.clipState {
			p.fromClip, p.clipState = "", editor.Item{}
		}
		p.header.update()
		p.toolbar.Update()
	}
	if change.Has(session.Document | session.Analysis | session.Files) {
		health := sessionview.HealthChip(focus.Health())
		if p.health.Tint(health.Tone).SetText(health.Text) {
			kit.Relayout(p.healthLine)
		}
	}
	if change != session.View && change != session.Files {
		p.Canvas.Refresh()
	}
}

func (p *Panel) switchTo(board *gesture.Board) {
	p.Canvas.SetBoard(nil) // the next steps may resize the canvas, which must not move the old board's camera
	p.inlineEditor.end()
	p.cancelArrange()
	p.ShowMessage("")
	if p.board != nil {
		p.board.Cancel()
	}
	p.board, p.afterRelease = board, nil
	if board != nil {
		board.Host = p
	}
	p.search.SetTextSilently("")
	p.Canvas.SetBoard(board)
}

func (p *Panel) decorate(overlay *diagram.Overlay) {
	overlay.Flags, overlay.Matches, overlay.Highlighted = sessionview.Flags(p.focus, p.focus.Path), p.matches, p.clipState
	overlay.Run = sessionview.Run(p.focus, p.focus.Path)
	if m, running := p.focus.Machine(); running && p.heatMap {
		overlay.Run.Heat = sim.Heat(m)
	}
}

func (p *Panel) cameraMoved() {
	p.Canvas.HoldCamera()
	p.Canvas.OnCamera()
	p.Canvas.Refresh()
}

// Reveal selects an item and brings it into view.
func (p *Panel) Reveal(item editor.Item) {
	p.focus.Select(item)
	p.board.Reveal(item)
	p.cameraMoved()
}

// RevealFromClip selects a state that plays a clip. The header links back to the clip while the state stays selected.
func (p *Panel) RevealFromClip(item editor.Item, clip model.ClipName) {
	p.Reveal(item)
	p.fromClip, p.clipState = clip, item
	p.header.update()
}

func (p *Panel) find() {
	p.found, p.matches = nil, nil
	if p.board == nil {
		return
	}
	if p.search.Text != "" {
		p.found = gesture.Search(p.focus.Definition(), p.search.Text)
		p.matches = xslices.Set(p.found)
	}
	p.header.update()
	p.Canvas.Refresh()
}

func (p *Panel) searchKey(key fyne.KeyName) bool {
	switch key {
	case fyne.KeyReturn:
		p.board.SelectNextOf(p.found)
		p.cameraMoved()
		return true
	case fyne.KeyEscape:
		p.search.SetText("")
	}
	return false
}

// ShowMessage implements [gesture.Host].
func (p *Panel) ShowMessage(text string) {
	const shownFor = 7 * time.Second
	p.showNotice(text)
	if text != "" {
		p.hideNotice = p.loop.After(shownFor, func() { p.showNotice("") })
	}
}

func (p *Panel) showNotice(text string, buttons ...fyne.CanvasObject) {
	p.hideNotice()
	if p.notice.Set(text, palette.Accent, buttons...) {
		p.View.Refresh()
	}
}

// OpenChild implements [gesture.Host].
func (p *Panel) OpenChild(state *model.State) { p.whenReleased(func() { p.host.OpenChild(state) }) }

// OpenClass implements [gesture.Host].
func (p *Panel) OpenClass(state *model.State) { p.whenReleased(func() { p.host.OpenClass(state) }) }

// Rename implements [gesture.Host].
func (p *Panel) Rename(item editor.Item) {
	p.whenReleased(func() { p.inlineEditor.begin(item, namedFields[item.Kind]) })
}

// Comment implements [gesture.Host].
func (p *Panel) Comment(item editor.Item) {
	p.whenReleased(func() { p.inlineEditor.begin(item, commentField) })
}

// whenReleased calls do once the current click has ended, because Fyne clears the keyboard focus on both press and release.
func (p *Panel) whenReleased(do func()) {
	if p.Canvas.Pressed() {
		p.afterRelease = do
	} else {
		do()
	}
}

func (p *Panel) released() {
	if p.board != nil {
		p.header.update() // clicking a selected node's comment changes the header but not the selection
	}
	if do, board := p.afterRelease, p.board; do != nil {
		p.afterRelease = nil
		p.loop.After(0, func() {
			if p.board == board {
				do()
			}
		})
	}
}
