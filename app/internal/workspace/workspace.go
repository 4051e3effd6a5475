// Package workspace holds the open folder and the open documents: it opens, analyses, saves and reloads them.
// It imports no GUI toolkit. A workspace may only be used from the goroutine of its loop.
//
// It is internal to the application, and not part of the public API.
package workspace

import (
	"fmt"
	"path/filepath"
	"slices"

	"wbpsm/app/internal/journal"
	"wbpsm/app/internal/watch"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/persist/lazyimage"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/session/job"
)

// Workspace is everything that one window has open.
type Workspace struct {
	// Folder is the open folder, or "". Entries lists its files.
	Folder    string
	Entries   []Entry
	Documents []*Document
	// Media holds the paths of the folder's images and fonts.
	Media map[model.FileKind][]string
	// Tags holds the gameplay tags that the folder's settings and data tables declare.
	Tags []model.Tag
	// Subfolders holds the paths of the subfolders that contain documents or are empty.
	Subfolders []string
	// ListingNote says why Entries or Tags may be incomplete, or is "".
	ListingNote string
	// Orphans holds the unsaved work of windows that have ended, until it is recovered or discarded.
	Orphans []journal.Found
	// WatchError says why some changes on disk are not detected, or is nil.
	WatchError error
	// Project is nil unless the open folder is in an Unreal project or plugin.
	Project *Project
	// OnAssetEdit is called when an edit to an open asset is refused.
	OnAssetEdit func(*Document)
	// OnSave is called when a document has been written to its file.
	OnSave func(*Document)

	loop     session.Loop
	onChange func(*session.Session, session.Change)
	cache    persist.Cache
	index    *persist.Index
	tagCache tagCache
	watcher  *watch.Watcher
	journal  *journal.Journal
	mover    mover
	// recursive is set if the user opened the folder itself, rather than a file in it. Its subfolders are then listed too.
	recursive            bool
	scanJob, findUsesJob job.Runner
	plan                 watch.Plan
	// lastMultiEdit is the edit across several files that [Workspace.Notice] describes, or nil.
	lastMultiEdit *multiEdit
	projectState  projectState
	assetRenames  assetRenames
}

// Document is an open file, or a document that has no file yet.
type Document struct {
	*session.Session
	// Disk says how the file differs from the document, and DiskError why it cannot be read.
	Disk      DiskState
	DiskError error
	// ReadOnly is set if the file was read-only when it was last checked.
	ReadOnly bool
	// MissingTextures holds, for an asset, the object paths of the textures that are shown by stand-ins.
	MissingTextures []model.Reference
	// imageErrors says, for an asset, why some of its images could not be decoded.
	imageErrors []error

	// latest is the last readable version of the file. It is also the base, unless the user undid its reload or merge.
	latest *version
	syncState
	gitMerge gitMergeState
	// editedElsewhere holds the other documents that were changed by edits made in this one.
	editedElsewhere []*Document
	// saveAsCount counts how often Save as has given the document another file.
	saveAsCount             int
	key                     journal.Key
	analysisJob, refreshJob job.Runner
	// awaitsAnalysis is set while an analysis is put off. See [Workspace.analyseAfterEdit].
	awaitsAnalysis bool
	// analysedAs holds the options of the last analysis, and is nil before the first.
	analysedAs *runtime.Options
}

// New returns an empty workspace. It calls onChange for every change, with the changed session, or nil for the workspace itself.
func New(loop session.Loop, onChange func(*session.Session, session.Change)) *Workspace {
	return &Workspace{
		loop: loop, onChange: onChange, mover: mover{disk.Rename, disk.Write},
		OnAssetEdit: func(*Document) {}, OnSave: func(*Document) {}, assetRenames: assetRenames{},
	}
}

// Unsaved reports whether closing the document would lose work.
func (d *Document) Unsaved() bool {
	return !d.IsAsset() && (!d.latest.matches(d.Document()) || d.Disk == Deleted || d.Conflicts() > 0)
}

// Saved returns what the document's file held when it could last be read, or nil if there is no file.
func (d *Document) Saved() model.Document {
	if d.latest.file == nil {
		return nil
	}
	return d.latest.file.Document
}

// Open opens a file for editing, or returns its document if it is open already. It refuses an Unreal asset.
func (w *Workspace) Open(path string) (*Document, error) {
	if model.IsAssetFile(path) {
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), ErrAsset)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if doc := w.Find(path); doc != nil {
		return doc, nil
	}
	file, err := persist.Read(path)
	if err != nil {
		return nil, err
	}
	return w.OpenFile(file), nil
}

// Opener returns a function that reads a file or an Unreal asset, and may be called on any goroutine. Its result, open, adds the
// document to the workspace, and must be called on the loop.
func (w *Workspace) Opener() func(path string) (open func() *Document, err error) {
	loadAsset := w.AssetLoader()
	return func(path string) (func() *Document, error) {
		if model.IsAssetFile(path) {
			bundle, err := loadAsset(path)
			if err == nil {
				lazyimage.Preload(bundle)
			}
			return func() *Document { return w.openAsset(bundle) }, err
		}
		file, err := Read(path)
		return func() *Document { return w.OpenFile(file) }, err
	}
}

// OpenFile opens a file that has already been read. Its path must be absolute.
func (w *Workspace) OpenFile(file *persist.File) *Document {
	if doc := w.Find(file.Path); doc != nil {
		return doc
	}
	doc := w.add(file.Document)
	w.setFile(doc, file)
	w.CheckGitMerge(doc)
	return doc
}

// Create opens a document that has no file. Until it is edited, closing it loses nothing.
func (w *Workspace) Create(title string, content model.Document) *Document {
	doc := w.add(content)
	doc.Title = title
	w.analyse(doc)
	w.onChange(nil, session.Files)
	return doc
}

func (w *Workspace) add(content model.Document) *Document {
	doc := &Document{latest: &version{document: content}, key: journal.NewKey()}
	doc.base = doc.latest
	doc.Session = session.New(content, w.loop, func(s *session.Session, change session.Change) {
		if change.Has(session.Document) {
			w.updateJournal(doc)
			w.analyseAfterEdit(doc)
		}
		w.onChange(s, change)
	})
	doc.Folder = documentFolder{w, doc}
	doc.Extend = func(before, after model.Document, earlier editor.LinkedUndo) (model.Document, editor.LinkedUndo, error) {
		return w.followRename(doc, before, after, earlier)
	}
	doc.EditElsewhere = func(change edit.Edit, earlier editor.LinkedUndo) (editor.LinkedUndo, error) {
		return w.editElsewhere(doc, change, earlier)
	}
	w.Documents = append(w.Documents, doc)
	return doc
}

// setFile makes a file the document's own, with the document's current content as the saved version.
func (w *Workspace) setFile(doc *Document, file *persist.File) {
	doc.latest = &version{file: file, document: doc.Document()}
	doc.syncState, doc.ReadOnly = syncState{base: doc.latest}, disk.ReadOnly(file.Path)
	doc.setDiskError(nil)
	doc.setPath(file.Path)
	if w.Folder == "" {
		w.Folder = filepath.Dir(file.Path)
	}
	w.scan()
	w.analyseUsersOf(doc)
	w.updateDiskState(doc)
}

func (d *Document) setPath(path string) { d.Path, d.Title = path, words.FileTitle(path) }

func (w *Workspace) filesChanged(doc *Document) { w.onChange(doc.Session, session.Files) }

// Find returns the open document of an absolute path, or nil.
func (w *Workspace) Find(path string) *Document {
	return xslices.First(w.Documents, func(d *Document) bool { return path != "" && disk.SamePath(d.Path, path) })
}

// DocumentOf returns the document of a session, or nil.
func (w *Workspace) DocumentOf(s *session.Session) *Document {
	return xslices.First(w.Documents, func(d *Document) bool { return d.Session == s })
}

// Close closes a document, saved or not.
func (w *Workspace) Close(doc *Document) {
	w.Documents = slices.DeleteFunc(w.Documents, func(d *Document) bool { return d == doc })
	w.updateJournal(doc)
	if len(w.Documents) == 0 && !w.recursive {
		w.Folder, w.Entries, w.Subfolders = "", nil, nil
	}
	// An asset has no unsaved edits, so closing one changes nothing for the other files.
	if doc.IsAsset() && w.Folder != "" {
		w.rewatchIfNeeded()
	} else {
		w.analyseUsersOf(doc)
		w.scan()
	}
	w.onChange(nil, session.Files)
}

// Cache returns the files that the workspace has read, for other work on the same folder to share.
func (w *Workspace) Cache() *persist.Cache { return &w.cache }
