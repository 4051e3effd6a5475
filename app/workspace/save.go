package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/persist"
)

// ErrChangedOnDisk refuses a save that would write over somebody else's change.
var ErrChangedOnDisk = errors.New("the file has changed on disk since it was opened")

// Save writes a document to its file, unless the file has changed in the meantime.
func (w *Workspace) Save(doc *Document) error {
	if w.compare(doc, look(doc.Path, doc.file)); doc.Disk == Changed || doc.Disk == Unreadable {
		return ErrChangedOnDisk
	}
	return w.Overwrite(doc)
}

// Overwrite writes a document to its file, whatever is there.
func (w *Workspace) Overwrite(doc *Document) error {
	doc.EndRun()
	file, err := doc.file.Save(doc.Document())
	if err == nil {
		w.bind(doc, file)
	}
	return err
}

// WithEnding returns a path that ends as files of a kind do.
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
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	other := w.Find(path)
	if other != nil && other != doc && other.Unsaved() {
		return fmt.Errorf("%s is open and has unsaved changes; save or close it first", filepath.Base(path))
	}
	from, ending := "", persist.LF
	if doc.file != nil {
		from, ending = filepath.Dir(doc.Path), doc.file.LineEnding
	}
	content := rebased(doc.Document(), from, filepath.Dir(path))
	file, err := persist.Save(path, content, ending)
	if err != nil {
		return err
	}
	w.Documents = slices.DeleteFunc(w.Documents, func(d *Document) bool { return d == other && d != doc })
	// Earlier versions move too, or undoing would bring back references that lead nowhere from here.
	if from != filepath.Dir(path) {
		doc.MapHistory(func(version model.Document) model.Document {
			if version == doc.Document() {
				return content
			}
			return rebased(version, from, filepath.Dir(path))
		})
	}
	w.bind(doc, file)
	// Others may have led to the old path, or to the new one while nothing was there.
	for _, open := range w.Documents {
		w.analyse(open)
	}
	return nil
}

// rebased moves a document's references to another folder. One that had no folder could only hold absolute paths.
func rebased(doc model.Document, from, to string) model.Document {
	return field.MapNames(doc, field.Files, func(use field.Use) string {
		path := filepath.FromSlash(strings.ReplaceAll(use.Name, `\`, "/"))
		if _, isAsset := model.Reference(use.Name).AssetName(); isAsset || from == to || filepath.IsAbs(path) != (from == "") {
			return use.Name
		}
		return Reference(to, filepath.Join(from, path))
	})
}

// Reference returns how a file in a folder refers to the file at a path.
func Reference(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
