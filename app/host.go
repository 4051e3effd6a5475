package app

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/runtime/session"
)

// This file implements small parts of the panels' Host interfaces.

// References implements [form.Host].
func (w *Window) References(kinds ...model.FileKind) []string {
	var references []string
	for _, entry := range w.workspace.Entries {
		if slices.Contains(kinds, entry.Kind) && entry.Path != w.current.Path {
			references = append(references, w.referenceTo(entry.Path))
		}
	}
	for _, kind := range kinds {
		for _, path := range w.workspace.Media[kind] {
			references = append(references, w.referenceTo(path))
		}
		references = append(references, w.workspace.Project.ObjectPaths(assetClasses[kind]...)...)
	}
	return references
}

// referenceTo returns the reference from the current document to a file. It is absolute until the document is saved.
func (w *Window) referenceTo(path string) string { return referenceFrom(w.current.Path, path) }

// referenceFrom returns how the file at from, which is "" until it is saved, refers to the one at a path.
func referenceFrom(from, path string) string {
	if from == "" {
		return filepath.ToSlash(path)
	}
	return workspace.Reference(filepath.Dir(from), path)
}

// Encode implements [graph.Host].
func (*Window) Encode(def *model.Definition) (string, error) {
	data, err := persist.Encode(def, persist.LF)
	return string(data), err
}

// Decode implements [graph.Host].
func (*Window) Decode(text string) (*model.Definition, error) {
	if !strings.Contains(text, "{") {
		return nil, errors.New("the clipboard holds no JSON")
	}
	file, err := persist.Parse("clipboard"+model.DefinitionFile.Ending(), []byte(text))
	if err != nil {
		return nil, err
	}
	def := file.Document.(*model.Definition)
	if len(def.States)+len(def.Layout.Groups)+len(def.Layout.Notes) == 0 {
		return nil, errors.New("the JSON on the clipboard has no States")
	}
	return def, nil
}

// SetAsUnreal implements [preview.Host].
func (w *Window) SetAsUnreal(s *session.Session, asUnreal bool) {
	w.workspace.SetAsUnreal(w.workspace.DocumentOf(s), asUnreal)
}

// PreviewEnlarged implements [preview.Host].
func (w *Window) PreviewEnlarged() bool { return w.tabs.shown == w.tabs.largePreview }

// EnlargePreview implements [preview.Host].
func (w *Window) EnlargePreview() {
	if w.PreviewEnlarged() {
		w.tabs.show(nil)
	} else {
		w.tabs.show(w.tabs.largePreview)
	}
}
