package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/persist"
)

// The reasons for which Save does not write until the user has decided.
var (
	ErrChangedOnDisk = errors.New("the file has a change that the document lacks")
	ErrConflicts     = errors.New("a merge has conflicts that are not resolved")
	ErrJustMerged    = errors.New("the file has just changed on disk, and the merge has not been seen")
)

// Save checks a document's file again, and writes it unless somebody else's change would be lost or go unseen.
func (w *Workspace) Save(doc *Document) error {
	seen := doc.Document()
	w.Refresh(doc)
	switch {
	case doc.Disk == Changed || doc.Disk == Unreadable:
		return ErrChangedOnDisk
	case doc.Conflicts() > 0:
		return ErrConflicts
	case doc.Document() != seen && doc.Unsaved():
		return ErrJustMerged
	}
	return w.Overwrite(doc)
}

// Overwrite writes a document to its file, whatever is there.
func (w *Workspace) Overwrite(doc *Document) error {
	if doc.IsAsset() {
		return ErrAsset
	}
	doc.EndGesture()
	if doc.Disk == Deleted {
		_ = os.MkdirAll(filepath.Dir(doc.Path), newFolderMode) // if this fails, so does the save, which says why
	}
	file, err := doc.latest.file.Save(doc.Document())
	if err == nil {
		w.setFile(doc, file)
		w.OnSave(doc)
	}
	return err
}

// WithEnding returns a path with the ending of a kind of file, such as .wbpsm.json.
func WithEnding(path string, kind model.FileKind) string {
	if named, ok := model.KindOfName(path); ok && named == kind {
		return path
	}
	for _, part := range []string{".json", strings.TrimSuffix(kind.Ending(), ".json")} {
		if strings.HasSuffix(strings.ToLower(path), part) {
			path = path[:len(path)-len(part)]
		}
	}
	return path + kind.Ending()
}

// SaveAs writes a document to another file, which becomes its own. Its relative references still lead where they did.
func (w *Workspace) SaveAs(doc *Document, path string) error {
	if doc.IsAsset() || model.IsAssetFile(path) {
		return ErrAsset
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	other := w.Find(path)
	if other == doc {
		return w.Save(doc)
	}
	if other != nil && other.Unsaved() {
		return fmt.Errorf("%s is open and has unsaved changes; save or close it first", filepath.Base(path))
	}
	from, ending := "", persist.LF
	if doc.Path != "" {
		from, ending = filepath.Dir(doc.Path), doc.latest.file.LineEnding
	}
	content := rebaseReferences(doc.Document(), from, filepath.Dir(path))
	file, err := persist.Save(path, content, ending)
	if err != nil {
		return err
	}
	w.Documents = slices.DeleteFunc(w.Documents, func(d *Document) bool { return d == other })
	doc.saveAsCount++
	// The undo history is updated too, or undoing would bring back references that are broken in the new folder.
	if from != filepath.Dir(path) {
		doc.MapHistory(func(version model.Document) model.Document {
			if version == doc.Document() {
				return content
			}
			return rebaseReferences(version, from, filepath.Dir(path))
		})
	}
	w.setFile(doc, file)
	// Other documents may refer to the old path, or to the new one while it was missing.
	for _, open := range w.Documents {
		w.analyse(open)
	}
	w.OnSave(doc)
	return nil
}

// rebaseReferences rewrites a document's references for another folder. A document without a folder has only absolute paths.
func rebaseReferences(doc model.Document, from, to string) model.Document {
	return field.MapNames(doc, field.Files, func(use field.Use) string {
		path := filepath.FromSlash(strings.ReplaceAll(use.Name, `\`, "/"))
		_, isAsset := model.Reference(use.Name).AssetName()
		if isAsset || from == to || filepath.IsAbs(path) != (from == "") {
			return use.Name
		}
		return Reference(to, filepath.Join(from, path))
	})
}

// Reference returns the reference by which a file in a folder refers to the file at a path.
func Reference(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
