package app

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/apptheme"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/panels/blackboard"
	"wbpsm/panels/blueprints"
	"wbpsm/panels/class"
	"wbpsm/panels/debugger"
	"wbpsm/panels/details"
	difftab "wbpsm/panels/diff"
	"wbpsm/panels/effects"
	"wbpsm/panels/files"
	"wbpsm/panels/graph"
	"wbpsm/panels/inspector"
	"wbpsm/panels/kit"
	"wbpsm/panels/motion"
	"wbpsm/panels/parts"
	"wbpsm/panels/preview"
	"wbpsm/panels/problems"
	"wbpsm/panels/sessionview"
	"wbpsm/panels/tester"
	"wbpsm/panels/timeline"
	"wbpsm/panels/tracks"
	"wbpsm/panels/welcome"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// Window is the application's one window.
type Window struct {
	fyne.Window
	sessionview.Boards

	app            fyne.App
	loop           session.Loop
	chooser        Chooser
	workspace      *workspace.Workspace
	examplesFolder string
	// current is the document being shown, or nil. parents holds the documents that it was opened from as a child or a track.
	current *workspace.Document
	parents []*session.Session

	welcome    *welcome.Panel
	files      *files.Panel
	project    *projectPane
	blueprint  *blueprints.Page
	blackboard *blackboard.Panel
	effects    *effects.Panel
	runPane    *runPane
	graph      *graph.Panel
	class      *class.Panel
	tracks     *tracks.Panel
	timeline   *timeline.Panel
	motion     *motion.Panel
	parts      *parts.Panel
	details    *details.Panel
	debugger   *debugger.Panel
	diff       *difftab.Panel
	problems   *problems.Panel
	tester     *tester.Panel
	preview    *preview.Panel
	inspector  *inspector.Panel
	search     search
	following  following
	publishing publishing
	tabs       *tabArea
	status     *statusBar
	docks      docks
	tips       *kit.Tips
	body       *fyne.Container
	// editing holds every pane that shows a document, and smallPreview is the preview's container within it.
	editing      fyne.CanvasObject
	smallPreview *fyne.Container

	// manual is nil unless its window is open.
	manual    *manualWindow
	menus     *menus
	themeMode apptheme.Mode
	// mediaFolders holds the folders from which an image and a font were last chosen.
	mediaFolders map[mediaFolderKey]string
	// choosing is set while a native dialog is open. dialogs holds wbpsm's own open dialogs, the topmost last.
	choosing bool
	dialogs  []*openDialog
	// showFirstFile is set from the opening of a folder until it has been listed.
	showFirstFile bool
	lastMove      *lastMove
	// justOpened is the file that was opened last, until the preview has been sized for its widget.
	justOpened *workspace.Document
	// shownMerge is the "theirs" version of the last unfinished merge for which the Diff tab was opened.
	shownMerge model.Document
	// journalError says why unsaved work cannot be journalled, or is nil.
	journalError error
	cancelFrame  func()
	// pending holds the change that is being shown, followed by the queued ones.
	pending []session.Change
}

// docks are the panes that resize and collapse. Their sizes never follow their content, so that nothing moves under the pointer.
type docks struct{ left, lists, blackboard, right, preview, motions, sheet, problems *kit.Dock }

// NewWindow builds the window, with nothing open.
func NewWindow(a fyne.App, loop session.Loop, chooser Chooser, examplesHome string) *Window {
	w := &Window{mediaFolders: map[mediaFolderKey]string{},
		Boards: sessionview.Boards{}, Window: a.NewWindow("wbpsm"),
		app: a, loop: loop, chooser: chooser, examplesFolder: examplesHome, cancelFrame: func() {},
	}
	w.workspace = workspace.New(loop, w.onWorkspaceChange)
	w.workspace.OnAssetEdit, w.workspace.OnSave = w.explainReadOnly, w.publishAfterSave
	w.applyTheme(apptheme.Mode(a.Preferences().Int(themeKey)))
	w.blackboard, w.graph, w.details = blackboard.New(w), graph.New(w, loop), details.New(w)
	w.problems, w.preview, w.inspector = problems.New(w), preview.New(w, loop.Now), inspector.New(w)
	w.problems.OnClose = w.toggleProblems
	w.tester = tester.New(w, loop)
	w.tracks, w.timeline = tracks.New(w), timeline.New(w, loop)
	w.motion, w.parts = motion.New(w, loop), parts.New(w, loop)
	w.motion.Keys.Codec = w
	w.inspector.Form.ChooseAnchors, w.inspector.Pose = w.chooseAnchors, w.motion.Pose
	w.class, w.blueprint = class.New(w), blueprints.NewPage(w, loop)
	w.debugger = debugger.New(w, loop, w.focus, w.inspector.View)
	w.diff = difftab.New(w, loop)
	w.diff.Link = w.workspace.Bundler
	w.tabs, w.status = newTabArea(w), newStatusBar()
	w.menus = newMenus(w)
	w.files, w.welcome = files.New(w.menus.popUpAdd), w.newWelcome()
	w.project = newProjectPane(w)
	w.layOut()
	w.loadPreferences()
	w.SetIcon(icons.App)
	w.SetPadded(false)
	w.SetMaster()
	w.SetCloseIntercept(w.quit)
	w.SetOnDropped(func(_ fyne.Position, uris []fyne.URI) {
		for _, uri := range uris {
			w.drop(uri.Path())
		}
	})
	w.refresh(session.Everything)
	return w
}

func (w *Window) layOut() {
	d := &w.docks
	w.smallPreview = container.NewStack(w.preview.View)
	d.preview = kit.NewDock(kit.Top, kit.Pad(kit.Inset, kit.Gap, w.smallPreview), w.debugger.Side.View, 330, 180)
	d.problems = kit.NewDock(kit.Bottom, w.problemsOrUses(), w.tabs.view, 92, 60)
	d.motions = kit.NewDock(kit.Bottom, w.motion.Library(), d.preview, 298, 90)
	d.motions.SetEmpty(true)
	d.sheet = w.motion.Sheet
	d.right = kit.NewDock(kit.Right, d.motions, d.problems, 320, 290)
	w.effects = effects.New(w)
	w.runPane = newRunPane(w.blackboard, w.effects)
	d.lists = kit.NewDock(kit.Bottom, w.motion.Lists(), w.project.view, 640, 160)
	d.lists.SetEmpty(true)
	d.blackboard = kit.NewDock(kit.Bottom, w.runPane.view, d.lists, 200, 36)
	w.editing = kit.Column(0, w.tabs.topBar, kit.Separator(), kit.Grow(d.right))
	d.left = kit.NewDock(kit.Left, d.blackboard, container.NewStack(w.editing, w.welcome.View), 210, 150)
	w.body = kit.Column(0, kit.Separator(), kit.Grow(d.left), kit.Separator(), w.status.view)
	w.tips = kit.NewTips(w.body, w.loop.After)
	w.SetContent(w.tips)
}

func (w *Window) focus() session.Focus {
	if w.current == nil {
		return session.Focus{}
	}
	return session.Focus{Session: w.current.Session, Parents: w.parents}
}

// show makes a document the current one. The remaining arguments are the documents that it is opened from.
func (w *Window) show(doc *workspace.Document, parents ...*session.Session) {
	// A file may finish opening while a dialog is open, and the dialog must keep the focus.
	w.closePopUps()
	if len(w.dialogs) == 0 {
		w.Canvas().Unfocus()
	}
	if w.current != nil {
		w.current.EndGesture()
		w.tabs.clearEditorSelection()
		w.focus().Outermost().Live.Hover(nil)
	}
	w.current, w.parents = doc, parents
	if doc != nil {
		w.focus().Outermost().Live.SkipElapsed()
		w.focus().EnterDocument()
	}
	w.refresh(session.Everything)
	w.closeUnusedAssets()
}

// onWorkspaceChange receives every change in the workspace, and refreshes the window if it is affected.
func (w *Window) onWorkspaceChange(source *session.Session, change session.Change) {
	if change.Has(session.Files | session.Analysis) {
		w.tester.Rerun()
	}
	switch {
	case w.current != nil && source == w.current.Session:
		w.refresh(change)
	case slices.Contains(w.parents, source):
		w.refresh(change & (session.Run | session.Analysis | session.Files))
	case change.Has(session.Files | session.Analysis | session.Document):
		w.refresh(session.Files)
	}
}

// refresh shows a change. A change that a panel causes meanwhile is queued, so that every panel receives them in order.
func (w *Window) refresh(change session.Change) {
	w.pending = append(w.pending, change)
	if len(w.pending) > 1 {
		return
	}
	for ; len(w.pending) > 0; w.pending = w.pending[1:] {
		w.update(w.pending[0])
	}
	w.showUnfinishedMerge()
}

func (w *Window) update(change session.Change) {
	focus := w.focus()
	if change == session.Everything {
		kit.ShowIf(w.editing, w.current != nil)
		w.showBlackboard()
		kit.ShowIf(w.welcome.View, w.current == nil)
		if w.current == nil {
			w.welcome.ShowRecent(w.recent(), func(path string) { w.Open(path) })
		}
	}
	w.makeRoomForOpened(change)
	w.updateUses(change)
	w.tester.Follow(focus)
	w.dropFollowerIfLeft()
	w.tabs.update(focus, change)
	w.preview.Update(focus, change)
	if w.current != nil {
		w.blackboard.Update(focus, change)
		w.effects.Update(focus, change)
		w.runPane.update()
		w.problems.Update(focus, change)
		w.inspector.Update(focus, change)
	}
	if change.Has(session.Document | session.Analysis | session.Files) {
		w.listFiles()
		w.project.update()
		w.SetTitle(w.titleFor(w.current))
	}
	if change != session.Run {
		w.status.update(w.workspace, w.current, w.Boards)
	}
	if change != session.View {
		w.menus.update()
	}
	if change.Has(session.Run) {
		w.scheduleFrame()
	}
}

// scheduleFrame schedules the next redraw for when the machine has something new to show. At rest, nothing is drawn.
func (w *Window) scheduleFrame() {
	const heatFrame = 15 * sim.Frame
	w.cancelFrame()
	if w.current == nil {
		return
	}
	runner := w.focus().Outermost()
	wait, ok := runner.Live.NextFrame()
	if w.graph.HeatMap() && !runner.Live.Paused() && (!ok || wait > heatFrame) {
		wait, ok = heatFrame, true
	}
	if ok {
		w.cancelFrame = w.loop.After(wait, func() { runner.Play((*sim.Live).CatchUp) })
	}
}

func (w *Window) titleFor(doc *workspace.Document) string {
	switch {
	case doc == nil:
		return "wbpsm"
	case doc.Unsaved() || len(w.workspace.EditedFrom(doc)) > 0:
		return "• " + doc.Title + " - wbpsm"
	}
	return doc.Title + " - wbpsm"
}

// SetTitle sets the window's title, unless it is unchanged.
func (w *Window) SetTitle(title string) {
	if title != w.Title() {
		w.Window.SetTitle(title)
	}
}
