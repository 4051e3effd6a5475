package app

import (
	"cmp"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/workspace"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/files"
	"wbpsm/panels/sessionview"
	"wbpsm/runtime/session"
)

func (w *Window) refreshFiles() { w.refresh(session.Files) }

// listFiles shows the open documents that are not in the folder, then the folder's files.
func (w *Window) listFiles() {
	var (
		list  []files.File
		paths []string
		docs  []*workspace.Document
	)
	add := func(file files.File, path string, doc *workspace.Document) {
		file.Path = cmp.Or(w.relativePath(path), "Not saved yet")
		if doc != nil {
			file.Title, file.Kind, file.Health = doc.Title, doc.Document().FileKind(), sessionview.VerdictChip(doc.Health())
			file.Open, file.Unsaved, file.Current = true, doc.Unsaved(), doc == w.current
		}
		file.Health = w.testedHealth(file.Health, path, doc)
		if doc != nil {
			file.Health = fileHealth(doc, file.Health)
		}
		list, paths, docs = append(list, file), append(paths, path), append(docs, doc)
	}
	for _, doc := range w.workspace.Documents {
		isListed := slices.ContainsFunc(w.workspace.Entries, func(e workspace.Entry) bool { return e.Path == doc.Path })
		if !isListed && !doc.IsAsset() {
			var file files.File
			if doc.Path != "" && w.workspace.Folder != "" {
				file.ExternalFolder = filepath.Base(filepath.Dir(doc.Path))
			}
			add(file, doc.Path, doc)
		}
	}
	externalCount := len(list)
	for _, entry := range w.workspace.Entries {
		file := files.File{Title: words.FileTitle(entry.Path), Kind: entry.Kind, Health: sessionview.HealthChip(entry.Health)}
		if folder := filepath.Dir(entry.Path); folder != w.workspace.Folder {
			file.Folder = w.relativePath(folder)
		}
		add(file, entry.Path, w.workspace.Find(entry.Path))
	}
	w.files.OnChoose = func(i int) {
		if docs[i] != nil {
			w.showWithWidget(docs[i])
		} else {
			w.openThen(paths[i], w.showWithWidget)
		}
	}
	w.files.OnMenu = func(i int, at fyne.Position) { w.menus.popUpForFile(paths[i], docs[i], at) }
	w.files.OnFolderMenu = w.menus.popUpForFolder
	w.files.OnMove = func(i int, folder string) {
		if paths[i] != "" {
			w.move(paths[i], filepath.Join(w.inFolder(folder), filepath.Base(paths[i])))
		}
	}
	name := ""
	if w.workspace.Folder != "" {
		name = filepath.Base(w.workspace.Folder)
	}
	w.files.SetNote(w.workspace.ListingNote)
	w.files.Show(name, xslices.Map(w.workspace.Subfolders, w.relativePath), list)
	w.docks.left.SetEmpty(name == "" && len(list) == 0)
	if w.showFirstFile && len(list) > externalCount {
		w.showFirstFile = false
		// The folder's own files come before its subfolders'.
		isTopLevel := func(f files.File) bool { return f.Folder == "" && f.Kind == list[externalCount].Kind }
		w.files.OnChoose(externalCount + max(0, slices.IndexFunc(list[externalCount:], isTopLevel)))
	}
}
