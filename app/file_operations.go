package app

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/model/diff"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
)

// This file creates, renames, moves and deletes the files and subfolders of the open folder.

// lastMove is a move that the banner offers to undo, until another document is shown or a newer merge happens.
type lastMove struct {
	from, to, message string
	shown             *workspace.Document
	merged            *diff.Merged
}

func (m *menus) folderMenu() *cmd {
	w := m.w
	shown := func() string {
		if w.current == nil || w.current.Disk == workspace.Deleted || w.current.IsAsset() {
			return ""
		}
		return w.current.Path
	}
	items := append(m.folderCommands(func() string { return w.workspace.Folder }), nil)
	return &cmd{Name: "In the folder", Items: append(items, m.pathCommands("file", shown)...)}
}

// folderCommands returns the commands that add to a folder. They are disabled while folder returns "".
func (m *menus) folderCommands(folder func() string) []*cmd {
	w, exists := m.w, func() bool { return folder() != "" }
	create := &cmd{Name: "New file", Enabled: exists}
	for _, start := range m.create.Items {
		if start == nil {
			create.Items = append(create.Items, nil)
		} else {
			create.Items = append(create.Items, globalCommand(start.Name, nil, exists, func() { w.createIn(folder(), start.Do) }))
		}
	}
	return []*cmd{create, globalCommand("New subfolder…", nil, exists, func() { w.makeFolder(folder()) })}
}

// pathCommands returns the commands for a file or a subfolder. They are disabled while path returns "".
func (m *menus) pathCommands(noun string, path func() string) []*cmd {
	w := m.w
	on := func(name string, do func(path string)) *cmd {
		return globalCommand(name, nil, func() bool { return path() != "" }, func() { do(path()) })
	}
	return []*cmd{
		on("Rename "+noun+"…", w.askToRename), on("Move "+noun+" to…", w.askToMove), on("Delete "+noun+"…", w.askToDelete),
		on("Show in the file manager", w.showInFileManager),
	}
}

func (m *menus) popUp(at fyne.Position, groups ...[]*cmd) {
	items := groups[0]
	for _, group := range groups[1:] {
		items = slices.Concat(items, []*cmd{nil}, group)
	}
	m.w.tips.Dismiss()
	command.PopUpItems(command.MenuItems(items, m.run), m.w.Canvas(), at)
}

// popUpAdd offers new files: in the folder if one is open, and otherwise untitled.
func (m *menus) popUpAdd(from fyne.CanvasObject) {
	adding := m.folderCommands(func() string { return m.w.workspace.Folder })
	if m.w.workspace.Folder != "" {
		m.popUp(kit.Below(from), adding[0].Items, adding[1:])
	} else {
		m.popUp(kit.Below(from), m.create.Items)
	}
}

func (m *menus) popUpForFile(path string, doc *workspace.Document, at fyne.Position) {
	var groups [][]*cmd
	if doc != nil {
		groups = append(groups,
			[]*cmd{{Name: "Save", Do: func() { m.w.save(doc, nil) }}, {Name: "Close", Do: func() { m.w.closeDocument(doc) }}})
	}
	if path != "" && (doc == nil || doc.Disk != workspace.Deleted) {
		groups = append(groups,
			m.pathCommands("file", func() string { return path }), m.folderCommands(func() string { return filepath.Dir(path) }))
	}
	m.popUp(at, groups...)
}

func (m *menus) popUpForFolder(name string, at fyne.Position) {
	path := func() string { return m.w.inFolder(name) }
	m.popUp(at, m.folderCommands(path), m.pathCommands("folder", path))
}

func (w *Window) inFolder(name string) string {
	return filepath.Join(w.workspace.Folder, filepath.FromSlash(name))
}

// relativePath returns a path relative to the open folder, with forward slashes. A path outside the folder is returned unchanged.
func (w *Window) relativePath(path string) string {
	if relative, err := filepath.Rel(w.workspace.Folder, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

// createIn runs a command that opens an untitled document, then asks for a name and saves it in a folder. Cancelling closes it.
func (w *Window) createIn(folder string, create func()) {
	before, open := w.current, len(w.workspace.Documents)
	create()
	if len(w.workspace.Documents) == open {
		return
	}
	doc := w.current
	w.askName(nameDialog{
		title: "New file in " + filepath.Base(folder), verb: "Create", folder: folder, name: doc.Title,
		extension: doc.Document().FileKind().Ending(),
		do: func(path string) {
			w.write(doc, func(doc *workspace.Document) error { return w.workspace.SaveNew(doc, path) }, func() { w.addRecent(path) })
		},
		cancel: func() {
			w.show(before)
			w.workspace.Close(doc)
		},
	})
}

func (w *Window) makeFolder(in string) {
	w.askName(nameDialog{title: "New subfolder in " + filepath.Base(in), verb: "Create", folder: in, do: func(path string) {
		w.failOnError(filepath.Base(path)+" cannot be made", w.workspace.MakeFolder(path))
	}})
}

func (w *Window) askToRename(path string) {
	name, extension := filepath.Base(path), ""
	if _, ours := model.KindOfName(name); ours {
		name, extension = words.FileTitle(name), name[len(words.FileTitle(name)):]
	}
	w.askName(nameDialog{
		title: "Rename " + name, verb: "Rename", folder: filepath.Dir(path), name: name, extension: extension, renamed: path,
		do: func(to string) { w.move(path, to) },
	})
}

func (w *Window) askToMove(path string) {
	name := filepath.Base(path)
	picker := kit.Picker{Prompt: "Move " + name + " to a folder", Noun: "subfolder", New: func(typed string) {
		for part := range strings.SplitSeq(typed, "/") {
			if err := workspace.CheckName(part); err != nil {
				w.Fail(typed+" cannot be made", err)
				return
			}
		}
		w.move(path, filepath.Join(w.inFolder(typed), name))
	}}
	for _, folder := range append([]string{w.workspace.Folder}, w.workspace.Subfolders...) {
		option := kit.Option{Text: w.relativePath(folder), Choose: func() { w.move(path, filepath.Join(folder, name)) }}
		if folder == w.workspace.Folder {
			option.Text, option.Detail = filepath.Base(folder), "the open folder"
		}
		if folder != filepath.Dir(path) && folder != path {
			picker.Options = append(picker.Options, option)
		}
	}
	w.showPicker(&picker)
}

func (w *Window) move(from, to string) {
	if from == to {
		return
	}
	w.Canvas().Unfocus()
	moved, err := w.workspace.Move(from, to)
	if err != nil {
		w.ask(filepath.Base(from)+" stays as it is", trimFolder(err, w.workspace.Folder))
		return
	}
	message := fmt.Sprintf("%s is now %s.%s", w.relativePath(from), w.relativePath(to), describeMove(moved))
	w.lastMove = &lastMove{from: from, to: to, message: message, shown: w.current}
	if w.current != nil {
		w.lastMove.merged = w.current.Merged()
	}
	w.moveRecent(from, to)
}

func describeMove(moved workspace.Moved) (text string) {
	if names := xslices.Map(moved.Rewritten, filepath.Base); len(names) > 0 {
		text += " References were changed on disk in " + words.List(names) + "."
	}
	if moved.RenamesAsset {
		text += " Object paths have changed, so rename or move the asset in Unreal too."
	}
	return text
}

func (w *Window) moveBack() {
	last := w.lastMove
	w.move(last.to, last.from)
	if w.lastMove != last {
		w.forgetMove()
	}
}

func (w *Window) forgetMove() {
	w.lastMove = nil
	w.refreshFiles()
}

func (w *Window) askToDelete(path string) {
	name := filepath.Base(path)
	remove := func() {
		doc, err := w.workspace.Delete(path)
		if err != nil {
			w.Fail(name+" was not deleted", err)
		} else if doc != nil {
			w.show(doc)
		}
	}
	if slices.Contains(w.workspace.Subfolders, path) {
		remove() // no confirmation is needed, because only an empty folder can be deleted
		return
	}
	message := "No open or listed file refers to it."
	if users := w.workspace.Referrers(path); len(users) > 0 {
		message = "That breaks the references to it in " + words.List(xslices.Map(users, w.relativePath)) + "."
	}
	w.ask("Delete "+name+"?", message+" Until you close its document, saving brings it back.", choice{text: cancelText},
		choice{"Delete", remove})
}

func (w *Window) showInFileManager(path string) {
	if !slices.Contains(w.workspace.Subfolders, path) {
		path = filepath.Dir(path)
	}
	w.openInFileManager(path)
}

func (w *Window) openInFileManager(folder string) { w.openInSystem(folder, "The file manager") }

// openInSystem hands a file or a folder to the program that the system has for it. An error calls that program by a name.
func (w *Window) openInSystem(path, program string) {
	address := &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	w.failOnError(program+" cannot be opened", w.app.OpenURL(address))
}
