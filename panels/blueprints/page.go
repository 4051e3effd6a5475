package blueprints

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas"
	"wbpsm/canvas/input"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// Host is what the page needs from the window. Its methods are about the blueprint on show.
type Host interface {
	// DescribeBlueprint returns what the page shows beside the widget.
	DescribeBlueprint() Facts
	NewMachineForWidget()
	ImportEditableCopy()
	ChooseArtFolder()
	ShowExportScript()
	Open(paths ...string)
}

// Facts is what the window knows about a blueprint.
type Facts struct {
	ObjectPath string
	// Machines holds the paths of the definitions that animate the blueprint.
	Machines []string
	// Approximations holds the ways in which the stage differs from Unreal.
	Approximations []model.Approximation
	// MissingTextures counts the textures whose pixels need an art folder or an export.
	MissingTextures int
}

// Page shows one blueprint on a large stage. Its sidebar lists the animations, the machines, and the ways in which the stage differs
// from Unreal.
type Page struct {
	View  fyne.CanvasObject
	Stage *canvas.Stage

	host     Host
	focus    session.Focus
	player   player
	camera   widgetview.Camera
	renderer widgetview.Renderer

	// shownWidget and shownFacts are what the sidebar was last built from.
	shownWidget *model.Widget
	shownFacts  Facts
	name, path  *kit.Label
	sidebar     *fyne.Container
	scroller    kit.Scroller
	clipRows    map[model.ClipName]*kit.Area

	// transport is the row of playback controls below the stage. It is hidden if the blueprint has no animations.
	transport, stageColumn *fyne.Container
	play, repeat           *kit.Button
	Scrubber               *kit.Scrubber

	// approximationRows holds the row of each approximation that concerns some parts, keyed by its sentence. picked is the sentence
	// of the row that the user has clicked, or "", and outlined holds the indexes of that row's parts.
	approximationRows map[string]*kit.Area
	picked            string
	outlined          []int
	// unfolded is set while the approximations that have no known effect on the look are listed.
	unfolded bool
}

const sidebarWidth = 280

// NewPage returns an empty page.
func NewPage(host Host, loop session.Loop) *Page {
	p := &Page{
		host: host, name: kit.NewName("", kit.Title), path: kit.Caption(""), sidebar: kit.Column(kit.Tight),
	}
	p.Stage = canvas.NewStage(loop.Now, p.Show, p)
	p.player = player{loop: loop, onFrame: p.showFrame}
	p.play = kit.NewButton(kit.PlayText(false), p.togglePlay).WithTip("Play or pause the animation.")
	p.repeat = kit.NewButton("Loop", p.toggleLooping).WithTip("Play the animation again and again.")
	p.Scrubber = kit.NewScrubber(loop.Now, p.player.playback, p.player.seek)
	p.transport = kit.Line(kit.Sized(60, 0, p.play), p.repeat, kit.Grow(p.Scrubber.InputSurface))
	p.stageColumn = kit.Column(kit.Gap, kit.Grow(p.Stage), p.transport)
	importCopy := kit.NewButton("Import an editable copy", host.ImportEditableCopy).
		WithTip("A blueprint is read-only here, because only Unreal can save one safely. The copy is a widget file of your own.")
	newMachine := kit.NewPrimaryButton("New machine for this widget", host.NewMachineForWidget).
		WithTip("Propose states from the widget's animations and buttons.")
	header := kit.Line(kit.Grow(kit.Column(1, p.name, p.path)), kit.NewBackdropButton(), importCopy, newMachine)
	p.scroller = kit.NewScroller(kit.Pad(kit.Inset, kit.Gap, p.sidebar))
	stage := kit.Pad(kit.Inset, kit.Inset, p.stageColumn)
	p.View = kit.Column(0, kit.Pad(kit.Inset, 8, header), kit.Separator(),
		kit.Grow(kit.NewDock(kit.Right, p.scroller.Container, stage, sidebarWidth, 200)))
	return p
}

// Update shows what has changed.
func (p *Page) Update(focus session.Focus, change session.Change) {
	if focus.Session != p.focus.Session {
		p.player.play("")
		p.camera, p.renderer, p.shownWidget = widgetview.Camera{}, widgetview.Renderer{}, nil
		p.picked, p.outlined = "", nil
	}
	p.focus = focus
	if focus.Session == nil {
		p.player.load(nil)
		return
	}
	if !change.Has(session.Analysis | session.Files) {
		return
	}
	p.player.load(focus.Program)
	widget, _ := focus.Bundle.Root.Mock()
	facts := p.host.DescribeBlueprint()
	if widget != p.shownWidget || !reflect.DeepEqual(facts, p.shownFacts) {
		p.shownWidget, p.shownFacts = widget, facts
		p.name.SetText(focus.Title)
		p.path.SetText(facts.ObjectPath + " · read-only, and follows each save in Unreal")
		p.buildSidebar()
		kit.ShowIf(p.transport, len(p.playable()) > 0)
		kit.Relayout(p.stageColumn)
	}
	// A nested widget may have gained or lost parts.
	p.highlightApproximation()
	p.showFrame()
}

func (p *Page) showFrame() {
	p.play.SetText(kit.PlayText(p.player.isPlaying()))
	p.repeat.SetState(true, p.player.looping)
	p.Scrubber.Refresh()
	p.Stage.Refresh()
}

// toggleLooping also starts to play if it turns looping on.
func (p *Page) toggleLooping() {
	p.player.looping = !p.player.looping
	if p.player.looping && !p.player.isPlaying() {
		p.togglePlay()
	}
	p.showFrame()
}

// togglePlay pauses or resumes. If no animation is chosen, it plays the first one.
func (p *Page) togglePlay() {
	if p.player.clip != "" {
		p.player.toggle()
	} else if clips := p.playable(); len(clips) > 0 {
		p.player.play(clips[0].Name)
		p.highlightClip()
	}
}

// playable returns the blueprint's animations, without the empty ones.
func (p *Page) playable() []model.Clip {
	return slices.DeleteFunc(slices.Clone(p.shownWidget.Clips), model.Clip.IsEmpty)
}

// Show returns what the stage displays.
func (p *Page) Show() widgetview.Show {
	show := widgetview.Show{Camera: p.camera, Outlined: p.outlined, Renderer: &p.renderer}
	if p.player.clip != "" {
		show.Tree, show.Looks, show.Caption = p.player.program.PartTree(), p.player.looks(), string(p.player.clip)
	} else if p.focus.Session != nil {
		show.Tree = p.focus.Bundle.Root.PartTree()
	}
	return show
}

// Handle implements [input.Handler].
func (p *Page) Handle(e input.Event) {
	if e.Kind == input.Scroll {
		p.camera = p.Show().Zoomed(p.Stage.Extent(), e.At, e.Notches)
		p.Stage.Refresh()
	}
}

func (p *Page) buildSidebar() {
	widget, facts := p.shownWidget, p.shownFacts
	p.sidebar.Objects, p.clipRows = nil, map[model.ClipName]*kit.Area{}
	p.addHeading("Animations")
	if len(p.playable()) == 0 {
		p.addNote("This blueprint has none to play. Make a machine for it, and animate its parts there.", palette.Muted)
	} else {
		p.addClipRow("", "At rest", "")
	}
	for _, clip := range p.playable() {
		p.addClipRow(clip.Name, string(clip.Name), words.Seconds(clip.Length))
	}
	if empty := xslices.Filter(widget.Clips, model.Clip.IsEmpty); len(empty) > 0 {
		names := xslices.Map(empty, func(clip model.Clip) string { return string(clip.Name) })
		p.addNote("Empty, with no tracks: "+words.List(names)+".", palette.Muted)
	}
	p.highlightClip()
	if len(facts.Machines) > 0 {
		p.addHeading("Machines")
	}
	for _, path := range facts.Machines {
		name := kit.NewLabel(words.FileTitle(path), kit.Plain, palette.Accent)
		p.sidebar.Objects = append(p.sidebar.Objects, kit.Sized(0, kit.Height, kit.NewRow(func() { p.host.Open(path) }, kit.Grow(name))))
	}
	p.addApproximations()
	p.scroller.RefreshContent()
}

func (p *Page) addHeading(text string) {
	p.sidebar.Objects = append(p.sidebar.Objects, kit.Sized(0, 30, kit.Line(kit.Grow(kit.Heading(text)))))
}

func (p *Page) addNote(text string, tone palette.Tone) {
	p.sidebar.Objects = append(p.sidebar.Objects, newNote(text, tone))
}

func newNote(text string, tone palette.Tone) fyne.CanvasObject {
	note := kit.NewParagraph(text, kit.Small, tone)
	// A paragraph knows its height only once it has a width.
	note.Resize(fyne.NewSize(sidebarWidth-2*(kit.Inset+kit.Tight), 1))
	return kit.Pad(kit.Tight, kit.Tight, note)
}

func (p *Page) addClipRow(clip model.ClipName, title, length string) {
	row := kit.NewRow(func() {
		p.player.play(clip)
		p.highlightClip()
	}, kit.Grow(kit.NewName(title, kit.Plain)), kit.Caption(length))
	row.Radius, p.clipRows[clip] = kit.Gap, row
	if clip != "" {
		row.Tip = "Play " + title + "."
	}
	p.sidebar.Objects = append(p.sidebar.Objects, kit.Sized(0, kit.Height, row))
}

func (p *Page) highlightClip() {
	for clip, row := range p.clipRows {
		row.SetPaint(kit.SelectedPaint(clip == p.player.clip))
	}
}
