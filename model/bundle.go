package model

import (
	"errors"
	"sync/atomic"
)

// Bundle is a document with everything that it refers to. It is immutable, and whatever takes one reads no file.
type Bundle struct {
	// Root is the document itself.
	Root *File
	// Files holds the root, then each file that it leads to, once.
	Files []*File
	// Project holds what the root's Unreal project declares. If it is nil, tags and input assets are not checked.
	Project *ProjectNames
}

// File is a document in a [Bundle].
type File struct {
	// Path is the path of the file. It is empty for a document that was never saved.
	Path string
	// Document is the content, which must not be changed.
	Document Document
	// Source finds places in the text that the document was read from. It may be nil.
	Source Locator
	// Links holds what each of the document's references led to.
	Links map[Link]LinkResult
	// Inputs holds the other files that an Unreal asset's document was read from, such as a parent blueprint, a style,
	// a font's faces or a texture's original image. A change to any of them changes the document.
	Inputs []string

	// tree caches [File.PartTree] in the file that holds the widget.
	tree atomic.Pointer[PartTree]
}

// WithDocument returns a file like this one that holds another version of the document. Its references lead where they did.
func (f *File) WithDocument(doc Document) *File {
	return &File{Path: f.Path, Document: doc, Source: f.Source, Links: f.Links, Inputs: f.Inputs}
}

// Locator finds places in the text of a file.
type Locator interface {
	// Locate returns the line and column, from 1, of a path or else of the nearest object that contains it.
	Locate(Path) (line, column int)
}

// Link is a reference, with the kind of file that it should lead to.
type Link struct {
	Reference Reference
	Kind      FileKind
}

// LinkResult is the file that a reference led to, or why it led to none.
type LinkResult struct {
	File *File
	Err  error
}

// ErrUnresolved is the result of following a reference in a bundle that was made without looking for files.
var ErrUnresolved = errors.New("the reference was not resolved; persist.Resolver makes a bundle that follows references")

// BundleOf returns the bundle of a document that refers to no other file.
func BundleOf(doc Document) *Bundle {
	root := &File{Document: doc}
	return &Bundle{Root: root, Files: []*File{root}}
}

// Follow returns the file that one of the document's references leads to. For no reference, both results are nil.
func (f *File) Follow(ref Reference, kind FileKind) (*File, error) {
	if IsNone(ref) {
		return nil, nil
	}
	result, ok := f.Links[Link{ref, kind}]
	if !ok {
		return nil, ErrUnresolved
	}
	return result.File, result.Err
}

// Linked returns the document of type D that a reference in a file leads to, and its file. Both are nil if there is none.
func Linked[D Document](from *File, ref Reference) (D, *File) {
	var doc D
	file, _ := from.Follow(ref, doc.FileKind())
	if file == nil {
		return doc, nil
	}
	doc, ok := file.Document.(D)
	if !ok {
		return doc, nil
	}
	return doc, file
}

// Mock returns the widget that the file's machines animate, and the file that holds it. Both are nil if there is none.
func (f *File) Mock() (*Widget, *File) {
	switch doc := f.Document.(type) {
	case *Widget:
		return doc, f
	case *Definition:
		return f.ownWidget(doc.Widget, doc.OwnerWidgetClass)
	case *Group:
		widget, file := f.ownWidget(doc.Widget, doc.OwnerWidgetClass)
		for _, track := range doc.Tracks {
			if _, trackFile := Linked[*Definition](f, track.Definition); widget == nil && trackFile != nil {
				widget, file = trackFile.Mock()
			}
		}
		return widget, file
	case *Timeline:
		if target := f.Driven(); target != nil {
			return target.Mock()
		}
	}
	return nil, nil
}

// Driven returns the file of the definition or group that a timeline or a test sequence drives, or nil.
func (f *File) Driven() *File {
	var ref Reference
	switch doc := f.Document.(type) {
	case *Timeline:
		ref = doc.Target
	case *Sequence:
		ref = doc.Definition
	}
	if _, file := Linked[*Definition](f, ref); file != nil {
		return file
	}
	_, file := Linked[*Group](f, ref)
	return file
}

// FollowsGameTime reports whether a screen that has this file as its outermost pauses and slows down with the game. A timeline or a
// test does as the file that it drives.
func (f *File) FollowsGameTime() bool {
	switch doc := f.Document.(type) {
	case *Definition:
		return doc.FollowsGameTime
	case *Group:
		return doc.FollowsGameTime
	}
	driven := f.Driven()
	return driven != nil && driven.FollowsGameTime()
}

func (f *File) ownWidget(inline *Widget, ref Reference) (*Widget, *File) {
	if inline != nil {
		return inline, f
	}
	return Linked[*Widget](f, ref)
}

// From returns the bundle of one of the bundle's files: that file, and those that it leads to.
func (b *Bundle) From(root *File) *Bundle {
	reached := map[*File]bool{root: true}
	for pending := []*File{root}; len(pending) > 0; pending = pending[1:] {
		for _, link := range pending[0].Links {
			if link.File != nil && !reached[link.File] {
				reached[link.File] = true
				pending = append(pending, link.File)
			}
		}
	}
	subset := &Bundle{Root: root, Files: []*File{root}, Project: b.Project}
	for _, file := range b.Files {
		if reached[file] && file != root {
			subset.Files = append(subset.Files, file)
		}
	}
	return subset
}

// Tracks returns the definition's file for each track of a group that has one. A definition is one track with no name.
func (f *File) Tracks() Map[TrackName, *File] {
	var tracks Map[TrackName, *File]
	switch doc := f.Document.(type) {
	case *Definition:
		tracks = append(tracks, Entry[TrackName, *File]{Value: f})
	case *Group:
		for _, track := range doc.Tracks {
			if _, file := Linked[*Definition](f, track.Definition); file != nil {
				tracks = append(tracks, Entry[TrackName, *File]{Key: track.Name, Value: file})
			}
		}
	}
	return tracks
}
