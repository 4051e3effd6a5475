// Package uses finds every place, in files that refer to each other, where one name means one thing, and renames it.
//
// It is part of the application's interior, not of the offered API.
package uses

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
)

// Web is some files and who runs whom among them. It belongs to one goroutine.
type Web struct {
	// Files holds each file once, in the order that they were added.
	Files []*model.File

	byPath map[string]*model.File
	// above maps a class to the definitions that use it, and a definition to its parents and groups.
	above   map[*model.File][]*model.File
	runners map[*model.File][]*model.File
}

// NewWeb returns a web of no files.
func NewWeb() *Web {
	return &Web{byPath: map[string]*model.File{}, above: map[*model.File][]*model.File{}, runners: map[*model.File][]*model.File{}}
}

// File returns the file at a path, or nil.
func (w *Web) File(path string) *model.File { return w.byPath[path] }

// Add takes in the files of a bundle that the web does not have yet, and returns the one that stands for its root.
func (w *Web) Add(bundle *model.Bundle) *model.File {
	known := len(w.Files)
	for _, file := range bundle.Files {
		if w.byPath[file.Path] == nil && file.Document.FileKind() != model.ImageFile {
			if w.Files = append(w.Files, file); file.Path != "" {
				w.byPath[file.Path] = file
			}
		}
	}
	for _, file := range w.Files[known:] {
		for _, below := range beneath(file) {
			if below = w.own(below); below != nil && !slices.Contains(w.above[below], file) {
				w.above[below] = append(w.above[below], file)
			}
		}
	}
	clear(w.runners)
	return w.own(bundle.Root)
}

// own returns the web's one file for a file of any bundle.
func (w *Web) own(file *model.File) *model.File {
	if file != nil && w.byPath[file.Path] != nil {
		return w.byPath[file.Path]
	}
	return file
}

// beneath returns the classes, children and tracks that a file runs directly.
func beneath(file *model.File) (files []*model.File) {
	switch doc := file.Document.(type) {
	case *model.Definition:
		for _, state := range doc.States {
			if _, class := model.Linked[*model.Class](file, state.StateClass); class != nil {
				files = append(files, class)
			}
			if _, child := family.Inherit(file, state, nil).Child(); child != nil {
				files = append(files, child)
			}
		}
	case *model.Group:
		for _, track := range file.Tracks() {
			files = append(files, track.Value)
		}
	}
	return files
}

// runnersOf returns a file, then every definition and group that it runs beneath.
func (w *Web) runnersOf(file *model.File) []*model.File {
	found, done := w.runners[file]
	if !done {
		found = closure([]*model.File{file}, func(f *model.File) []*model.File { return w.above[f] })
		w.runners[file] = found
	}
	return found
}

// machinesOf returns some definitions, and every one that can run beneath them.
func (w *Web) machinesOf(tops []*model.File) []*model.File {
	return closure(tops, func(parent *model.File) []*model.File {
		return slices.DeleteFunc(slices.Clone(w.Files), func(f *model.File) bool {
			return f.Document.FileKind() != model.DefinitionFile || !slices.Contains(w.above[f], parent)
		})
	})
}

func closure(start []*model.File, next func(*model.File) []*model.File) []*model.File {
	found := slices.Clone(start)
	for i := 0; i < len(found); i++ {
		for _, file := range next(found[i]) {
			if !slices.Contains(found, file) {
				found = append(found, file)
			}
		}
	}
	return found
}
