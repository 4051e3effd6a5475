package motion

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/input"
	"wbpsm/canvas/keyedit"
	"wbpsm/canvas/partedit"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/screenmenu"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/widget"
)

// stage shows the widget at the playhead, and keeps the list of its parts.
type stage struct {
	panel       *Panel
	surface     *canvas.InputSurface
	parts       *partList
	library     *library
	screen      *screenmenu.Menu
	body, empty fyne.CanvasObject
	contextMenu []*cmd
	// editor is nil while there is no widget. poser is nil then too, and while the animation has an error.
	editor *partedit.Editor
	poser  *sim.Poser
	note   string

	// selected holds the names of the selected parts. Unlike indexes, names stay valid when the widget or the tab changes. The root is
	// "".
	selected []model.PartName
	// picked is the path of the item that was picked at the last update. showsItem is set while the inspector shows that item instead
	// of the selected parts.
	picked    model.Path
	showsItem bool
	// sheetHasKeyboard is set if the user has clicked a row since last clicking a part.
	sheetHasKeyboard bool
	onionSkin        bool
	// traced holds the inputs from which the motion path was last computed.
	traced tracedFor
}

type tracedFor struct {
	poser  *sim.Poser
	part   int
	screen widget.Screen
}

func newStage(p *Panel) *stage {
	s := &stage{panel: p}
	s.surface, s.parts, s.library = canvas.NewInputSurface(p.loop.Now, s.draw), newPartList(s), newLibrary(s)
	s.surface.Handler = s
	languages := func() []string {
		if !s.isShown() {
			return nil
		}
		return widget.Languages(p.animation.File)
	}
	s.screen = screenmenu.New(languages, func(picker *kit.Picker) { picker.ShowBelow(p.screenButton) }, p.refresh)
	for _, c := range append([]*cmd{s.screen.Command}, s.screen.Command.Items...) {
		if c != nil {
			*c = *c.While(s.isShown, c.Enabled)
		}
	}
	s.empty = kit.Empty("There is no widget to animate yet", "Make one in the Widget tab, or import one from the File menu.",
		kit.NewPrimaryButton("Open the Widget tab", func() { p.OpenWidget() }))
	return s
}

// layOut returns the stage below its tools.
func (s *stage) layOut(tools *fyne.Container) fyne.CanvasObject {
	s.body = kit.Column(0, kit.Bar(tools), kit.Grow(s.surface))
	return kit.Grow(s.body, s.empty)
}

func (s *stage) close() {
	s.surface.DragEnd()
	s.editor, s.poser, s.picked, s.showsItem = nil, nil, "", false
}

// load compiles an animation, and returns it with its parts.
func (s *stage) load(a autokey.Animation) autokey.Animation {
	p := s.panel
	s.poser, a.Tree = nil, &model.PartTree{File: a.File}
	if a.Holder != nil {
		a.Tree = a.Holder.PartTree()
	}
	hasWidget := len(a.Tree.Parts) > 0 && !p.subject.allCurves
	kit.ShowIf(s.body, hasWidget)
	kit.ShowIf(s.empty, !hasWidget)
	if !hasWidget {
		s.editor = nil
		return a
	}
	// The Problems pane lists any error, and the stage's note points there.
	if s.poser, _ = sim.NewPoser(a); s.poser != nil {
		a.Tree = s.poser.Tree()
	}
	if s.editor == nil {
		s.editor = &partedit.Editor{Editor: p.focus.Editor, Host: s, Size: s.surface.Extent()}
	} else if len(a.Tree.Parts) != len(s.tree().Parts) {
		s.editor.Cancel() // a drag knows its parts by their indexes
	}
	s.editor.Animation = &partedit.Animation{Tree: a.Tree, Seek: p.Seek, Key: p.key}
	s.note = ""
	return a
}

func (s *stage) isShown() bool { return s.editor != nil }

func (s *stage) tree() *model.PartTree { return s.panel.animation.Tree }

func (s *stage) update() {
	if !s.isShown() {
		return
	}
	if picked := s.panel.focus.Picked; picked != s.picked {
		// For a track or a binding, the inspector shows the part that it animates, at the playhead.
		_, isRow := field.Get(s.panel.focus.Document(), picked.Field("WidgetName"))
		s.picked, s.showsItem = picked, picked != "" && (!isRow || !s.hasSelection())
	}
	s.editor.Screen = s.screen.Screen()
	if s.note == "" {
		s.note = s.panel.note()
	}
	s.traceMotionPath()
	if s.editor.Animation.OnionSkins = nil; s.onionSkin && s.poser != nil {
		s.editor.Animation.OnionSkins = s.poser.At(s.evenTimes(4)...)
	}
	last := s.parts.last
	s.parts.update()
	if s.showPose(); s.parts.last != last {
		s.editor.Reveal()
		s.surface.Refresh()
	}
}

// followRow selects the parts of a row that the user has chosen on the sheet.
func (s *stage) followRow(row *keyedit.Row) {
	s.sheetHasKeyboard = row != nil
	if indexes := s.panel.partsOf(row); len(indexes) > 0 && !slices.Equal(indexes, s.indexes()) {
		s.setSelected(indexes)
		s.panel.focus.Notify(session.Selection)
	}
}

// showPickedItem makes the inspector show the fields of what is picked, even if parts are selected.
func (s *stage) showPickedItem() {
	s.picked = s.panel.focus.Picked
	s.showsItem = s.picked != ""
	s.panel.focus.Notify(session.Selection)
}

func (s *stage) showPose() {
	if !s.isShown() {
		return
	}
	p, shown := s.panel, s.editor.Animation
	if s.poser != nil {
		shown.Looks = s.poser.At(p.clock.time)[0]
	} else {
		shown.Looks = xslices.Map(s.tree().Parts, func(part model.TreePart) model.Look { return part.RestLook() })
	}
	shown.Caption, shown.Note = fmt.Sprintf("Animating %s · %.2f s", p.title(), p.clock.time), s.note
	if p.focus.Locked != nil {
		shown.Caption = fmt.Sprintf("%s · %.2f s · read-only", p.title(), p.clock.time)
	}
	s.library.showStart()
	s.surface.Refresh()
}

// showsAnythingAt reports whether any part that paints can be seen at a time.
func showsAnythingAt(poser *sim.Poser, time model.Seconds) bool {
	if poser == nil {
		return false
	}
	return slices.ContainsFunc(widget.Place(poser.Tree(), poser.At(time)[0], geom.Identity).Parts, func(part widget.Placed) bool {
		bounds := part.Bounds()
		return part.Visible && part.Part.Class.Info().Painted && part.Tint[model.ChannelA] > 0 && bounds.Width()*bounds.Height() > 0
	})
}

// showsAnything reports whether anything can be seen at the end, the start or the middle of an animation.
func showsAnything(poser *sim.Poser, length model.Seconds) bool {
	times := []model.Seconds{length, 0, length / 2}
	return slices.ContainsFunc(times, func(time model.Seconds) bool { return showsAnythingAt(poser, time) })
}

// evenTimes divides the animation into equal intervals, and returns their boundaries, including the start and the end.
func (s *stage) evenTimes(steps int) (times []model.Seconds) {
	length := s.panel.duration()
	for i := 0; length > 0 && i <= steps; i++ {
		times = append(times, model.Seconds(length*float64(i)/float64(steps)))
	}
	return times
}

// traceMotionPath works out where the centre of the selected part goes, if the animation moves that part.
func (s *stage) traceMotionPath() {
	const steps = 24
	shown, part := s.editor.Animation, -1
	if indexes := s.indexes(); len(indexes) == 1 {
		part = indexes[0]
	}
	wanted := tracedFor{s.poser, part, s.editor.Screen}
	if s.traced == wanted {
		return
	}
	s.traced, shown.MotionPath, shown.PathKeys = wanted, nil, nil
	var keys []model.Seconds
	for _, target := range []model.Target{model.TargetRenderTranslation, model.TargetOffsets} {
		keys = append(keys, s.panel.animation.KeyTimes(autokey.Property{Part: part, Target: target})...)
	}
	if s.poser == nil || len(keys) < 2 {
		return
	}
	layout := s.newLayout()
	centre := func(looks []model.Look) geom.Point {
		layout.Update(looks)
		return layout.Parts[part].Matrix.Apply(layout.Parts[part].Size.Mul(0.5))
	}
	shown.MotionPath = xslices.Map(s.poser.At(s.evenTimes(steps)...), centre)
	if slices.Sort(keys); len(keys) <= steps { // more would hide the path
		for i, looks := range s.poser.At(keys...) {
			shown.PathKeys = append(shown.PathKeys, partedit.PathKey{Time: keys[i], At: centre(looks)})
		}
	}
}

func (s *stage) newLayout() *widget.Layout {
	layout := widget.NewLayout(s.tree())
	layout.Screen = s.editor.Screen
	return layout
}

func (s *stage) draw(size geom.Point) *scene.Scene {
	if !s.isShown() {
		return &scene.Scene{Background: apptheme.Colors().Stage}
	}
	s.editor.Resize(size)
	return s.editor.Draw(apptheme.Colors())
}

// Handle implements [input.Handler]. A press stops the playback, so that a drag keys the pose that it started from.
func (s *stage) Handle(event input.Event) {
	if !s.isShown() {
		return
	}
	if event.Kind == input.Press && event.Button == input.Primary {
		s.panel.pause()
		s.takeKeyboard()
	}
	s.editor.Handle(event)
	if event.IsHover() && s.editor.Hover(event) {
		s.surface.Refresh()
	}
}

// indexes returns the selected parts, in the order in which they were selected.
func (s *stage) indexes() (indexes []int) {
	for i := 0; s.isShown() && i < len(s.selected); i++ {
		indexes = append(indexes, s.tree().Widget.Select(s.selected[i])...)
	}
	return indexes
}

func (s *stage) hasSelection() bool { return len(s.indexes()) > 0 }

// hasKeyboard reports whether the arrow keys, Delete and Escape are meant for the selected parts, and not for the sheet.
func (s *stage) hasKeyboard() bool {
	return s.hasSelection() && !s.sheetHasKeyboard && !s.showsItem && !s.panel.Keys.Editor.HasSelection()
}

// setSelected selects the parts at the given indexes. A part without a name cannot be animated, so its nearest named ancestor is
// selected instead.
func (s *stage) setSelected(indexes []int) {
	s.selected = nil
	for _, index := range s.existing(indexes) {
		for index > 0 && model.IsNone(s.tree().Parts[index].Name) {
			index = s.tree().Parts[index].Parent
		}
		if name := s.tree().Parts[index].Name; !slices.Contains(s.selected, name) {
			s.selected = append(s.selected, name)
		}
	}
}

// existing returns the indexes that are still valid. Parts may have been removed while a list was open or a drag was under way.
func (s *stage) existing(indexes []int) []int {
	return xslices.Filter(indexes, func(index int) bool { return index < len(s.tree().Parts) })
}

// selectParts selects parts in place of whatever the sheet has selected.
func (s *stage) selectParts(indexes ...int) {
	s.setSelected(indexes)
	s.takeKeyboard()
	s.panel.wantedRow = func(row *keyedit.Row) bool {
		return slices.ContainsFunc(s.panel.partsOf(row), func(index int) bool { return slices.Contains(indexes, index) })
	}
	s.panel.focus.Notify(session.Selection)
}

// takeKeyboard ends the typing in any field, and deselects what the sheet has selected.
func (s *stage) takeKeyboard() {
	kit.Unfocus(s.surface)
	s.showsItem, s.sheetHasKeyboard = false, false
	s.panel.Keys.Editor.Cancel()
	s.panel.focus.Pick("")
}

// PickedPaths implements [partedit.Host].
func (s *stage) PickedPaths() []model.Path { return xslices.Map(s.indexes(), s.editor.PathOf) }

// PickAll implements [partedit.Host].
func (s *stage) PickAll(paths []model.Path) {
	s.selectParts(xslices.Map(xslices.Filter(paths, func(path model.Path) bool { return path != "" }), s.editor.Index)...)
}

// Menu implements [partedit.Host].
func (s *stage) Menu(at geom.Point) {
	command.PopUpAt(s.contextMenu, s.surface, s.surface.Absolute(at))
}

// OpenSource implements [partedit.Host]. During an animation the stage selects a nested widget's parts instead.
func (*stage) OpenSource(*model.Part) {}

// EditText implements [partedit.Host].
func (s *stage) EditText(model.Path) {
	// Fyne takes the focus away after it has passed on a click.
	s.panel.loop.After(0, func() { s.panel.BeginKeying(model.TargetText) })
}

// Fail implements [partedit.Host].
func (s *stage) Fail(what string, err error) { s.panel.Fail(what, err) }

// HasStage reports whether the tab shows a widget.
func (p *Panel) HasStage() bool { return p.stage.isShown() }

// Surface returns the stage.
func (p *Panel) Surface() *canvas.InputSurface { return p.stage.surface }

// SelectedParts returns the names of the selected parts.
func (p *Panel) SelectedParts() []model.PartName { return p.stage.selected }

// SelectParts selects the parts with some names. It takes effect at the next update.
func (p *Panel) SelectParts(names []model.PartName) { p.stage.selected = names }
