// Package parts is the widget editor: a palette, the tree of parts, and a stage on which to arrange them at rest.
//
// It is internal to the application, and not part of the public API.
package parts

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/input"
	"wbpsm/canvas/partedit"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/screenmenu"
	"wbpsm/runtime/session"
	"wbpsm/runtime/widget"
)

// Host is what the editor needs from the window.
type Host interface {
	// Reveal opens a file in its editor, at the path.
	Reveal(file *model.File, path model.Path)
	// Fail says why something cannot be done.
	Fail(what string, err error)
	// References returns a reference from the open document to each of the folder's files of the given kinds.
	References(kinds ...model.FileKind) []string
	// ChooseImage asks for an image file, and calls then with its size and its reference from the open document.
	ChooseImage(then func(ref model.Reference, size geom.Point))
	// MeasureImage reads the image that a reference from the open document leads to, and calls then with its size.
	MeasureImage(ref model.Reference, then func(size geom.Point))
	// MeasureInstance reads the widget that a new part nests, and calls then with the size that the part will have.
	MeasureInstance(part *model.Part, then func(size geom.Point))
	// OpenWidget opens the widget editor on the file that holds the widget.
	OpenWidget()
	// OpenMotion opens the Animate tab. With animate, it also asks which property to animate.
	OpenMotion(animate bool)
	// OpenNested opens the widget editor on the file of a nested widget.
	OpenNested(path string)
	// BeginNaming lets the user type a name for the picked item.
	BeginNaming()
	// BeginTyping lets the user type the value of a field of the picked item.
	BeginTyping(model.Path)
	// IsPlayed reports whether a state plays a clip of the open widget.
	IsPlayed(model.ClipName) bool
	// EncodeParts and DecodeParts convert between a widget and the text of the clipboard.
	EncodeParts(*model.Widget) (string, error)
	DecodeParts(string) (*model.Widget, error)
	// CopyAsUMG puts some parts, or with none the whole widget, on the clipboard for Unreal's designer.
	CopyAsUMG(parts []*model.Part)
	// MachinePresets returns the names of the presets that a new machine can start from.
	MachinePresets() []string
	// WriteWidget asks for a name, and writes a widget file beside the open document. With a preset, it writes a machine too.
	// It calls content once the open document has a file, since saving it for the first time makes its references relative.
	WriteWidget(name, preset string, content func() *model.Widget, then func(widget, machine model.Reference))
}

// Panel is the Widget tab. It edits a widget file, or the widget inside a definition or a group.
type Panel struct {
	View  fyne.CanvasObject
	Stage *canvas.InputSurface
	// Menu holds the tab's commands, except those of Commands.
	Menu     *command.Command
	Commands EditCommands

	host         Host
	loop         session.Loop
	focus        session.Focus
	editor       *partedit.Editor
	palette      *partPalette
	tree         *tree
	screen       *screenmenu.Menu
	toolbar      command.Toolbar
	tools        *fyne.Container
	screenButton *kit.Button
	anchorButton *kit.Button
	contextMenu  []*command.Command
	body         fyne.CanvasObject
	// editingTools are hidden for an Unreal asset, which is read-only.
	editingTools []fyne.CanvasObject
	// editors keeps each document's camera and its hidden and locked parts while another document is shown.
	editors map[*session.Session]*partedit.Editor
	// empty is shown while there is no widget, and elsewhere while the widget is in another file.
	empty, elsewhere *fyne.Container
}

// New returns the tab, with no document yet.
func New(host Host, loop session.Loop) *Panel {
	p := &Panel{host: host, loop: loop, editors: map[*session.Session]*partedit.Editor{}}
	p.Stage, p.palette, p.tree = canvas.NewInputSurface(loop.Now, p.draw), newPalette(p), newTree(p)
	p.Stage.OnEvent = func(event input.Event) {
		if event.IsHover() && p.hasWidget() && p.editor.Hover(event) {
			p.Stage.Refresh()
		}
	}
	languages := func() []string {
		if p.focus.Session == nil {
			return nil
		}
		return widget.Languages(p.focus.Bundle.Root)
	}
	p.screen = screenmenu.New(languages, func(picker *kit.Picker) { picker.ShowBelow(p.screenButton) }, p.refresh)
	c, tool := p.commands(), p.toolbar.Button
	p.screenButton, p.anchorButton = tool("", p.screen.Command), tool("Anchors", c.anchors)
	p.anchorButton.OnTap = func() { p.ChooseAnchors(p.anchorButton) }
	p.editingTools = []fyne.CanvasObject{
		tool("Image…", c.image), p.anchorButton, tool("Align", c.align), p.classButton(c.wrap), p.classButton(c.replace),
		tool("Make a widget", c.extract),
	}
	p.tools = kit.Line(append(slices.Clone(p.editingTools),
		kit.Grow(), tool("Settings", c.settings), p.screenButton, tool("Fit", c.fit))...)
	p.palette.dock = kit.NewDock(kit.Top, p.palette.view, p.tree.view, paletteHeight, searchHeight)
	stage := kit.NewDock(kit.Left, p.palette.dock, p.Stage, 186, 130)
	p.body = kit.Column(0, kit.Bar(p.tools), kit.Separator(), kit.Grow(stage))
	p.empty = kit.Empty("There is no widget yet", "The machine animates a widget. Make one here, or import one from the File menu.",
		kit.NewPrimaryButton("Add a widget", p.addWidget))
	p.elsewhere = kit.Empty("The widget is in another file", "Other machines may share it.",
		kit.NewPrimaryButton("Open the widget", func() { host.OpenWidget() }))
	p.View = kit.Grow(p.body, p.empty, p.elsewhere)
	return p
}

func (p *Panel) widgetPath() model.Path { return edit.WidgetPath(p.focus.Document()) }

// widget returns the document's current widget, or nil.
func (p *Panel) widget() *model.Widget { return edit.WidgetOf(p.focus.Document()) }

func (p *Panel) addWidget() {
	root := edit.RootPath(p.focus.Document())
	change := edit.Set(root, edit.NewCanvasWidget().Root)
	if p.widget() == nil {
		change = edit.Set(p.widgetPath(), edit.NewCanvasWidget())
	}
	if p.focus.Apply(edit.Batch("Add a widget", change)) == nil {
		p.Pick(root)
	}
}

// Update refreshes the tab after a change. A focus with no document leaves the tab idle.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	if focus.Session != p.focus.Session {
		p.Stage.Detach()
		p.editor = nil
		change = session.Everything
	}
	p.focus = focus
	if focus.Session == nil {
		return
	}
	if p.editors[focus.Session] == nil {
		p.editors[focus.Session] = &partedit.Editor{Editor: focus.Editor, Host: stageHost{focus.Session, p}, Size: p.Stage.Extent()}
	}
	p.editor = p.editors[focus.Session]
	p.editor.File = focus.Bundle.Root
	if change.Has(session.Files) {
		p.palette.update()
	}
	if change.Has(session.Document | session.Selection | session.Analysis) {
		p.refresh()
	}
}

// Forget drops what the tab keeps about the documents that have been closed.
func (p *Panel) Forget(isClosed func(*session.Session) bool) {
	maps.DeleteFunc(p.editors, func(s *session.Session, _ *partedit.Editor) bool { return isClosed(s) })
}

func (p *Panel) refresh() {
	if p.focus.Session == nil {
		return
	}
	shared, _ := p.focus.Widget()
	kit.ShowIf(p.elsewhere, p.widget() == nil && shared != nil)
	kit.ShowIf(p.empty, !p.hasWidget() && !p.elsewhere.Visible())
	kit.ShowIf(p.body, p.hasWidget())
	if !p.hasWidget() {
		p.Stage.Detach()
		return
	}
	p.Stage.Handler, p.editor.Screen = p.editor, p.screen.Screen()
	p.palette.dock.SetEmpty(!p.isEditable())
	toolsChange := p.anchorButton.Visible() != p.isEditable()
	kit.ShowAllIf(p.isEditable(), p.editingTools...)
	if p.screenButton.SetText(p.screen.Title()) || toolsChange {
		kit.Relayout(p.tools)
	}
	p.tree.update()
	p.toolbar.Update()
	p.Stage.Refresh()
}

func (p *Panel) hasWidget() bool {
	return p.focus.Session != nil && p.widget() != nil && p.widget().Root != nil
}

func (p *Panel) isEditable() bool { return p.hasWidget() && p.focus.Locked == nil }

// Pick selects a part.
func (p *Panel) Pick(path model.Path) { p.focus.Pick(path) }

// PickPart selects a part by its index in the pose.
func (p *Panel) PickPart(index int) {
	if p.hasWidget() {
		p.Pick(p.editor.PathOf(index))
	}
}

// SelectedParts returns the names of the selected parts.
func (p *Panel) SelectedParts() (names []model.PartName) {
	if p.hasWidget() {
		for _, path := range p.editor.Selected() {
			if name := edit.PartAt(p.focus.Document(), path).Name; !model.IsNone(name) || edit.ParentPath(path) == "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// SelectParts selects the parts with some names. For a part of a nested widget, it selects the instance.
func (p *Panel) SelectParts(names []model.PartName) {
	if !p.hasWidget() {
		return
	}
	var paths []model.Path
	for _, name := range names {
		paths = append(paths, xslices.Map(p.editor.Tree().Widget.Select(name), p.editor.PathOf)...)
	}
	p.focus.PickAll(slices.Compact(paths))
}

// part returns the picked part, or nil.
func (p *Panel) part() *model.Part { return edit.PartAt(p.focus.Document(), p.focus.Picked) }

func (p *Panel) draw(size geom.Point) *scene.Scene {
	if !p.hasWidget() {
		return &scene.Scene{Background: apptheme.Colors().Stage}
	}
	p.editor.Resize(size)
	return p.editor.Draw(apptheme.Colors())
}

// stageHost implements [partedit.Host].
type stageHost struct {
	*session.Session
	panel *Panel
}

func (h stageHost) Menu(at geom.Point) {
	command.PopUpAt(h.panel.contextMenu, h.panel.Stage, h.panel.Stage.Absolute(at))
}

func (h stageHost) EditText(part model.Path) {
	// Fyne takes the focus away after it has passed on a click.
	h.panel.loop.After(0, func() { h.panel.host.BeginTyping(part.Field("Text")) })
}

func (h stageHost) OpenSource(part *model.Part) { h.panel.openSource(part) }
func (h stageHost) Fail(what string, err error) { h.panel.host.Fail(what, err) }
