package app

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/apptheme"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/manual"
)

// globalCommand returns a command whose shortcut also works while typing in a text field.
func globalCommand(name string, keys []command.Key, enabled func() bool, do func()) *cmd {
	return &cmd{Name: name, Keys: keys, WhileTyping: true, Enabled: enabled, Do: do}
}

func (m *menus) hasDocument() bool { return m.w.current != nil }

func (m *menus) fileMenu() *cmd {
	w := m.w
	m.create = &cmd{Name: "New", Items: []*cmd{globalCommand("Screen", nil, nil, w.createScreen)}}
	m.templates = w.templates()
	for _, start := range m.templates {
		m.create.Items = append(m.create.Items, globalCommand(start.Name, nil, nil, start.Choose))
	}
	m.create.Items[len(m.create.Items)-1].Keys = command.Ctrl(fyne.KeyN)
	untitled := func(name string, kind model.FileKind) *cmd {
		return globalCommand(name, nil, nil, func() { w.create("Untitled", newDocument(kind)) })
	}
	m.create.Items = append(m.create.Items, nil,
		untitled("Group of tracks", model.GroupFile), untitled("Timeline", model.TimelineFile), untitled("State class", model.ClassFile),
		untitled("Widget", model.WidgetFile), untitled("Curve atlas", model.AtlasFile))
	m.recent = &cmd{Name: "Open recent", Enabled: func() bool { return len(m.recent.Items) > 0 }}
	open := func(path string) { w.Open(path) }
	m.opening = []*cmd{
		globalCommand("Open…", command.Ctrl(fyne.KeyO), nil, func() { w.chooseFile(jsonFiles, open) }),
		globalCommand("Open folder…", command.CtrlShift(fyne.KeyO), nil, func() { w.choosePath(w.chooser.OpenFolder, open) }),
	}
	project := globalCommand("Open an Unreal project…", nil, nil, w.chooseProject)
	return &cmd{Name: "File", Items: slices.Concat([]*cmd{m.create, project}, m.opening, []*cmd{
		{Name: "See the showcase", Help: "Copy the showcase to your own folder, and play it.", Do: w.openExamples},
		m.recent, nil,
		globalCommand("Save", command.Ctrl(fyne.KeyS), m.hasDocument, w.saveCurrent),
		globalCommand("Save as…", command.CtrlShift(fyne.KeyS), m.hasDocument, func() { w.saveAs(w.current, nil) }),
		globalCommand("Save all", nil, func() bool { return len(w.unsaved()) > 0 }, func() { w.saveEach(w.unsaved(), nil) }),
		// Fyne cuts off the end of a submenu that reaches the bottom of the window, so the long ones are high up.
		nil, m.exportMenu(), m.shareCommand(), m.importMenu(), m.folderMenu(), nil,
		globalCommand("Find a blueprint", nil, func() bool { return w.workspace.Project != nil }, func() { w.project.findBlueprint() }),
		globalCommand("New machine for this widget…", nil, m.showsWidgetFile, w.NewMachineForWidget),
		globalCommand("Import an editable copy", nil, func() bool { return m.hasDocument() && w.current.IsAsset() }, w.ImportEditableCopy),
		nil,
		globalCommand("Reload from disk", nil,
			func() bool { return m.hasDocument() && w.current.Path != "" }, func() { w.reload(w.current) }),
		globalCommand("Recover unsaved work…", nil, func() bool { return len(w.workspace.Orphans) > 0 }, w.offerRecovery),
		nil,
		globalCommand("Close", command.Ctrl(fyne.KeyW), m.hasDocument, func() { w.closeDocument(w.current) }),
		globalCommand("Quit", command.Ctrl(fyne.KeyQ), nil, w.quit),
	})}
}

func (m *menus) listRecent() {
	m.recent.Items = []*cmd{}
	for _, path := range m.w.recent() {
		name := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
		m.recent.Items = append(m.recent.Items, globalCommand(name, nil, nil, func() { m.w.Open(path) }))
	}
}

func (m *menus) editMenu() *cmd {
	w, g, d, p, k := m.w, &m.w.graph.Commands, &m.w.details.Commands, &m.w.parts.Commands, &m.w.motion.Keys.Edit
	history := func(verb string, keys []command.Key, nextStep func(*workspace.Document) (string, bool), do func()) *cmd {
		// label names the step that the command would take, if there is one.
		label := func() string {
			if m.hasDocument() {
				if name, ok := nextStep(w.current); ok {
					return verb + " " + words.LowerFirst(name)
				}
			}
			return verb
		}
		return &cmd{Name: verb, Keys: keys, WhileTyping: true, Label: label, Enabled: func() bool { return label() != verb }, Do: do}
	}
	m.undo = history("Undo", command.Ctrl(fyne.KeyZ), (*workspace.Document).UndoName, func() { w.current.Undo() })
	m.redo = history("Redo", append(command.CtrlShift(fyne.KeyZ), command.Ctrl(fyne.KeyY)...),
		(*workspace.Document).RedoName, func() { w.current.Redo() })
	return &cmd{Name: "Edit", Items: []*cmd{
		m.undo, m.redo, nil,
		command.Shared(g.Cut, p.Cut, k.Cut), command.Shared(g.Copy, p.Copy, k.Copy), command.Shared(g.Paste, p.Paste, k.Paste),
		command.Shared(g.Duplicate, d.Duplicate, p.Duplicate), command.Shared(g.Delete, d.Delete, p.Delete, k.Delete),
		command.Shared(g.Rename, p.Rename), nil, command.Shared(g.SelectAll, d.SelectAll, p.SelectAll, k.SelectAll),
		g.Select, command.Shared(g.Cancel, d.Deselect), command.Shared(g.Find, d.Filter),
		globalCommand("Find uses or rename…", command.CtrlShift(fyne.KeyF), m.hasDocument, w.chooseName), nil,
		{Name: "Rows", Enabled: d.Add.Enabled, Items: []*cmd{d.Add, d.Raise, d.Lower, nil, d.Previous, d.Next}},
		{Name: "Apply preset…", Enabled: func() bool { return m.hasDocument() && w.current.Definition() != nil }, Do: w.ChoosePreset},
	}}
}

func (m *menus) viewMenu() *cmd {
	w, g := m.w, &m.w.graph.Commands
	pane := func(name string, key fyne.KeyName, dock func() *kit.Dock) *cmd {
		c := globalCommand(name, command.CtrlShift(key), m.hasDocument, func() { dock().Toggle() })
		c.Checked = func() bool { return !dock().Collapsed }
		return c
	}
	problems := globalCommand("Problems", command.CtrlShift(fyne.Key2), m.hasDocument, w.toggleProblems)
	problems.Checked = w.showsProblems
	theme := &cmd{Name: "Theme"}
	for mode, name := range []string{apptheme.System: "As the system", apptheme.Dark: "Dark", apptheme.Light: "Light"} {
		c := globalCommand(name, nil, nil, func() { w.applyTheme(apptheme.Mode(mode)) })
		c.Checked = func() bool { return w.themeMode == apptheme.Mode(mode) }
		theme.Items = append(theme.Items, c)
	}
	hasEditor := func() bool { return w.tabs.editor() != nil || w.tested() != nil }
	editorTab := globalCommand("Graph tab", command.Ctrl(fyne.Key1), hasEditor, w.showEditor)
	editorTab.Label = func() string {
		if editor := w.tabs.editor(); editor != nil {
			return editor.name + " tab"
		}
		return editorTab.Name
	}
	return &cmd{Name: "View", Items: []*cmd{
		editorTab,
		globalCommand("Details tab", command.Ctrl(fyne.Key2), m.hasDocument, func() { w.tabs.show(w.tabs.details) }),
		globalCommand("Debugger tab", command.Ctrl(fyne.Key3), func() bool { return w.tabs.has(w.tabs.debugger) }, w.ShowDebugger),
		globalCommand("Tester tab", command.Ctrl(fyne.Key4), func() bool { return w.tabs.has(w.tabs.tester) }, w.ShowTester),
		globalCommand("Diff tab", command.Ctrl(fyne.Key5), func() bool { return w.tabs.has(w.tabs.diff) }, w.showDiff),
		globalCommand("Animate tab", command.Ctrl(fyne.Key6), w.canAnimate, func() { w.OpenMotion(false) }),
		globalCommand("Widget tab", command.Ctrl(fyne.Key7), func() bool { return w.tabs.has(w.tabs.widget) }, w.OpenWidget),
		w.preview.Commands.Enlarge,
		globalCommand("Back to the parent", command.Ctrl(fyne.KeyLeftBracket), w.canGoBack, w.goBack),
		globalCommand("Enter a nested widget…", command.Ctrl(fyne.KeyRightBracket), w.hasNested, w.tabs.pickNested),
		nil, g.FrameAll, g.FrameSelected, g.ZoomIn, g.ZoomOut, g.ActualSize, g.HeatMap, nil,
		pane("Files and blackboard", fyne.Key1, func() *kit.Dock { return w.docks.left }),
		problems,
		pane("Preview and inspector", fyne.Key3, func() *kit.Dock { return w.docks.right }),
		globalCommand("Reset the panes", nil, m.hasDocument, w.docks.reset),
		theme, nil, w.diff.Commands.Menu,
	}}
}

func (m *menus) graphMenu() *cmd {
	g := &m.w.graph.Commands
	group := func(name string, items ...*cmd) *cmd {
		return &cmd{Name: name, Items: items, Enabled: g.AddState.Enabled}
	}
	return &cmd{Name: "Graph", Items: []*cmd{
		g.AddState, g.AddConduit, g.AddNote, g.AddGroupBox, nil,
		g.RequestWhen, g.SendToNested, g.ConnectTo, g.Comment,
		group("Child and class", g.RunChild, g.OpenChild, nil, g.UseClass, g.MakeClass, g.OpenClass),
		group("Entry and any state", g.MakeInitial, g.ClearInitial, g.AddAnyState, g.RemoveAnyState),
		group("Selected transition", g.Reverse, g.Breakpoint, g.NextTrigger, g.LongerBlend, g.ShorterBlend), nil,
		g.Arrange, g.Align, g.Nudge, g.Snap, nil, m.w.tracks.Add, m.w.timeline.Menu,
	}}
}

func (m *menus) motionMenu() *cmd {
	g := &m.w.graph.Commands
	open := []*cmd{g.EditMotion, g.OpenClip, g.OpenWidget, nil}
	return &cmd{Name: "Animate", Items: slices.Concat(open, m.w.motion.Menu.Items)}
}

func (m *menus) runMenu() *cmd {
	p := &m.w.preview.Commands
	return &cmd{Name: "Run", Items: []*cmd{
		p.Pause, p.Step, p.Restart, p.Speed, nil, p.GoToState, p.Pin, p.Calls, p.GameSpeed, nil, p.Input, p.Screen, p.ViewMenu, p.AsUnreal,
	}}
}

func (m *menus) debugMenu() *cmd { return &cmd{Name: "Debug", Items: m.w.debugger.Commands.Menu} }

func (m *menus) helpMenu() *cmd {
	m.palette = globalCommand("Command palette", append(command.Ctrl(fyne.KeyK), command.CtrlShift(fyne.KeyP)...), nil, m.w.showPalette)
	return &cmd{Name: "Help", Items: []*cmd{
		globalCommand("Manual", nil, nil, func() { m.w.showManual(manual.Contents) }),
		globalCommand("Tutorial", nil, nil, func() { m.w.showManual("tutorial.md") }), nil,
		m.palette, globalCommand("Shortcuts", command.Plain(fyne.KeyF1), nil, m.w.showShortcuts), nil,
		globalCommand("About wbpsm", nil, nil, m.w.showAbout),
	}}
}
