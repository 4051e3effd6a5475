package app

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// tabArea is the centre of the window: the tabs, and the top bar above them.
type tabArea struct {
	w                    *Window
	view                 *fyne.Container
	buttons, breadcrumbs *fyne.Container
	// topBar holds the breadcrumbs, the tests' status and the banners, all in topLine. It is always there, at one height, so that a message
	// moves nothing.
	topBar, topLine, banners *fyne.Container
	// nested is the last of the breadcrumbs, and lists the nested widgets. nestedText is what it says, or "" while it is hidden.
	nested     *kit.Button
	nestedText string
	// gameBanner says that a game is running, or is being followed.
	banner, gameBanner *kit.Banner
	// page holds the current tab's view, once it is up to date. Fyne refreshes hidden objects too, so the other tabs are detached.
	page *fyne.Container
	// editors holds the first tab of each kind of file that has an editor of its own.
	editors map[model.FileKind]*tab
	// blueprint is the first tab of a Widget Blueprint.
	blueprint *tab
	details   *tab
	debugger  *tab
	diff      *tab
	// motion and widget are the first tabs of an atlas and of a widget file. A definition has them before its graph.
	motion, widget *tab
	// tester is the first tab of a test.
	tester     *tab
	testStatus diagram.Chip
	// largePreview holds the preview while it is enlarged.
	largePreview  *tab
	previewHolder *fyne.Container
	// wanted is the tab that the user chose last. shown is that tab, or the default tab if this document lacks it.
	wanted, shown *tab
	// problemsWanted is set once the user has opened the Problems pane in the tab that is shown.
	problemsWanted bool
}

type tab struct {
	name   string
	view   fyne.CanvasObject
	update func(session.Focus, session.Change)
	leave  func()
	// kinds holds the kinds of file that have the tab; nil means all.
	kinds []model.FileKind
	// tall is set if the tab needs the room of the Problems pane, which then opens only on request.
	tall bool
}

// newTab returns a tab that is updated with an empty focus when it is hidden, so that it releases its document.
func newTab(name string, view fyne.CanvasObject, update func(session.Focus, session.Change), kinds ...model.FileKind) *tab {
	return &tab{name: name, view: view, update: update, leave: func() { update(session.Focus{}, session.Everything) }, kinds: kinds}
}

// has reports whether the current document has a tab. An asset has no Diff tab, since git cannot compare its versions.
func (m *tabArea) has(t *tab) bool {
	doc := m.w.current
	if doc == nil || t == m.diff && doc.IsAsset() {
		return false
	}
	if kind := doc.Document().FileKind(); t == m.motion && (kind == model.GroupFile || kind == model.WidgetFile) {
		// These have no states, so they need a widget of their own to keep clips in.
		return edit.WidgetOf(doc.Document()) != nil
	}
	if t == m.debugger && m.w.focus().Outermost().Live.Following() {
		return true
	}
	return t.kinds == nil || slices.Contains(t.kinds, doc.Document().FileKind())
}

func newTabArea(w *Window) *tabArea {
	m := &tabArea{w: w, buttons: kit.LineWith(0), breadcrumbs: kit.LineWith(0), banner: kit.NewFlatBanner(),
		gameBanner: kit.NewFlatBanner(), previewHolder: container.NewStack()}
	m.motion = newTab("Animate", w.motion.View, w.updateAnimateTab,
		model.DefinitionFile, model.AtlasFile, model.GroupFile, model.WidgetFile)
	m.widget = newTab("Widget", w.parts.View, func(focus session.Focus, change session.Change) {
		// A part has many fields and is on the stage already, so its inspector takes the preview's room.
		w.docks.preview.SetEmpty(focus.Session != nil && edit.PartAt(focus.Document(), focus.Picked) != nil)
		w.parts.Update(focus, change)
	}, model.DefinitionFile, model.GroupFile, model.WidgetFile)
	m.editors = map[model.FileKind]*tab{
		model.DefinitionFile: newTab("Graph", w.graph.View, w.graph.Update),
		model.GroupFile:      newTab("Tracks", w.tracks.View, w.tracks.Update),
		model.ClassFile:      newTab("Class", w.class.View, w.class.Update),
		model.TimelineFile:   newTab("Timeline", w.timeline.View, w.timeline.Update),
		model.AtlasFile:      m.motion,
		model.WidgetFile:     m.widget,
	}
	m.blueprint = newTab("Blueprint", w.blueprint.View, func(focus session.Focus, change session.Change) {
		w.docks.right.SetEmpty(focus.Session != nil)
		w.blueprint.Update(focus, change)
	}, model.WidgetFile)
	m.details = &tab{name: "Details", view: w.details.View, update: w.details.Update, leave: w.details.Leave}
	m.largePreview = &tab{
		name: "Preview", view: kit.Pad(kit.Inset, kit.Gap, m.previewHolder),
		update: func(focus session.Focus, _ session.Change) {
			// The inspector stays only while it has something to tune.
			w.docks.right.SetEmpty(focus.Session != nil && focus.Picked == "" && len(focus.Selection()) == 0)
		},
		leave: func() {
			w.docks.right.SetEmpty(false)
			m.placePreview(false)
		},
	}
	runnable := []model.FileKind{model.DefinitionFile, model.GroupFile, model.SequenceFile}
	m.nested = kit.NewChip("", m.pickNested).Tint(palette.Purple).
		WithTip("Show the states, the blackboard and the log of one nested widget. A right click in the preview does the same.")
	m.debugger = newTab("Debugger", w.debugger.View, w.debugger.Update, runnable...)
	m.tester = newTab("Tester", w.tester.View, w.tester.Update, runnable...)
	m.diff = newTab("Diff", w.diff.View, w.diff.Update)
	for _, t := range []*tab{m.motion, m.widget, m.blueprint, m.largePreview, m.debugger, m.tester, m.diff} {
		t.tall = true
	}
	m.page = kit.Grow()
	bar := kit.On(kit.BarPaint, kit.Pad(kit.Inset, 0, kit.Wrapping(m.buttons)))
	m.view = kit.Column(0, bar, kit.Separator(), m.page)
	m.banners = container.NewGridWithRows(1, m.banner.Container, m.gameBanner.Container)
	m.topLine = kit.Line(m.breadcrumbs, kit.Grow(m.banners))
	m.topBar = kit.On(kit.BarPaint, kit.Pad(kit.Inset, 1, kit.Sized(0, kit.FlatBannerHeight, m.topLine)))
	return m
}

func (m *tabArea) editor() *tab {
	if m.w.current == nil {
		return nil
	}
	kind := m.w.current.Document().FileKind()
	if m.w.current.IsAsset() && kind == model.WidgetFile {
		return m.blueprint
	}
	return m.editors[kind]
}

// show shows a tab, or the document's own editor if t is nil.
func (m *tabArea) show(t *tab) {
	m.w.closePopUps()
	m.w.Canvas().Unfocus()
	if cmp.Or(t, m.editor()) != m.shown && t != m.largePreview {
		m.clearEditorSelection()
	}
	m.wanted = t
	m.update(m.w.focus(), 0)
	if m.w.current != nil {
		m.w.ShowPose() // the inspector shows parts at the playhead only in the Animate tab
	}
	if m.shown == m.largePreview {
		m.w.preview.OfferKeyboard()
	}
	m.w.menus.update()
}

// clearEditorSelection clears what the Animate and Widget tabs selected or pinned, so that the inspector and preview stop showing it.
func (m *tabArea) clearEditorSelection() {
	if m.shown != m.motion && m.shown != m.widget {
		return
	}
	m.w.current.Pick("")
	if runner := m.w.focus().Outermost(); runner.Live.Pinned() != "" {
		runner.Play(func(l *sim.Live) { l.Pin("", "") })
	}
}

func (m *tabArea) update(focus session.Focus, change session.Change) {
	next := m.wanted
	if next == nil || focus.Session != nil && !m.has(next) {
		next = cmp.Or(m.editor(), m.fallbackTab(focus))
	}
	if focus.Session == nil {
		next = nil
	}
	if next != m.shown {
		m.switchTo(next)
		change = session.Everything
	}
	if next == nil {
		return
	}
	if change.Has(session.Analysis) && m.editor() == nil {
		change = session.Everything // a test's first tab is named after the tested file, which is known only now
	}
	m.w.docks.problems.SetEmpty(!m.hasRoomForProblems())
	if change == session.Everything {
		m.buildTabButtons()
		m.view.Objects[0].Refresh()
		kit.Relayout(m.view, m.buttons)
	}
	if change == session.Everything || m.nestedText != nestedText(focus) {
		m.buildBreadcrumbs(focus)
	}
	bannerChanged := change.Has(session.Files|session.Document|session.Analysis) && m.updateBanner(m.w.current)
	if m.updateGameBanner() || bannerChanged {
		m.topLine.Refresh()
	}
	next.update(focus, change)
	if len(m.page.Objects) == 0 && m.shown == next {
		m.page.Objects = []fyne.CanvasObject{next.view}
		m.page.Refresh()
	}
}

func (m *tabArea) switchTo(next *tab) {
	m.page.Objects = nil
	if m.shown != nil {
		m.shown.leave()
	}
	m.shown, m.problemsWanted = next, false
	if next == m.largePreview {
		m.placePreview(true)
	}
}

func (m *tabArea) placePreview(large bool) {
	from, to := m.previewHolder, m.w.smallPreview
	if large {
		from, to = to, from
	}
	from.RemoveAll()
	to.Add(m.w.preview.View)
	m.w.preview.Moved()
	m.w.docks.preview.SetEmpty(large)
}

func (m *tabArea) buildTabButtons() {
	add := func(t *tab, onTap func()) {
		if m.has(t) && t != m.editor() {
			m.buttons.Add(kit.Tab(t.name, m.shown == t, onTap))
		}
	}
	m.buttons.Objects = nil
	if m.w.isWidgetOfParent() {
		m.addTabsOfParent()
		return
	}
	editor := m.editor()
	addEditor := func() { m.buttons.Add(kit.Tab(editor.name, m.shown == editor, func() { m.show(nil) })) }
	holdsWidget := editor != nil && (editor == m.widget || editor == m.blueprint)
	if holdsWidget {
		addEditor()
	}
	add(m.widget, m.w.OpenWidget)
	if editor != m.motion && m.w.canAnimate() {
		m.buttons.Add(kit.Tab(m.motion.name, m.shown == m.motion, func() { m.w.OpenMotion(false) }))
	}
	if editor != nil && !holdsWidget {
		addEditor()
	} else if tested := m.w.tested(); editor == nil && tested != nil {
		m.buttons.Add(kit.Tab(m.editors[tested.Document.FileKind()].name, false, m.w.showEditor))
	}
	add(m.details, func() { m.show(m.details) })
	add(m.debugger, m.w.ShowDebugger)
	add(m.tester, m.w.ShowTester)
	add(m.diff, m.w.showDiff)
	if m.shown == m.largePreview {
		add(m.largePreview, nil)
	}
}

// addTabsOfParent keeps a definition's tabs in place while its Widget tab shows another file. Those of the machine lead back to it.
func (m *tabArea) addTabsOfParent() {
	own := func(t *tab, onTap func()) { m.buttons.Add(kit.Tab(t.name, m.shown == t, onTap)) }
	parents := func(t, wanted *tab) {
		m.buttons.Add(kit.Tab(t.name, m.shown == t, func() {
			m.w.goBack()
			m.show(wanted)
		}))
	}
	own(m.widget, m.w.OpenWidget)
	own(m.motion, func() { m.w.OpenMotion(false) })
	parents(m.editors[model.DefinitionFile], nil)
	own(m.details, func() { m.show(m.details) })
	parents(m.debugger, m.debugger)
	parents(m.tester, m.tester)
	if m.has(m.diff) {
		own(m.diff, m.w.showDiff)
	}
	if m.editor() == m.blueprint {
		own(m.blueprint, func() { m.show(nil) })
	}
	if m.shown == m.largePreview {
		own(m.largePreview, nil)
	}
}
