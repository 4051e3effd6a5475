package player

import (
	"errors"
	"image"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime"
)

// Content is what a page plays. It has been resolved, so that the page reads no file, and it holds no path of the computer that made it.
type Content struct {
	// Files holds the machine's own file first.
	Files   []File
	Options runtime.Options
	// Roboto holds the typefaces of the default font that the widget needs.
	Roboto []Typeface
	// OpeningEvent is sent whenever the reviewer's own run starts, if it is set.
	OpeningEvent model.EventName
	Scripts      []Script
	// OpensWithScript makes the page play the first script when it opens.
	OpensWithScript bool
	// Backdrop lies behind the widget.
	Backdrop palette.Backdrop
}

// File is a [model.File]. It has one of the fields that hold a document.
type File struct {
	Path  string
	Links []Link

	Definition *model.Definition
	Widget     *model.Widget
	Group      *model.Group
	Atlas      *model.Atlas
	Class      *model.Class
	Image      *Image
	Typefaces  []Typeface

	// Corners holds the places of a definition's nodes, in the order of its states.
	Corners []geom.Point
}

// Link is a reference, with the index of the file that it leads to, or -1.
type Link struct {
	model.Link
	File int
}

// Image describes an image. Only the browser has its pixels.
type Image struct {
	// Number is its index among the page's images.
	Number  int
	Size    image.Point
	StandIn string
}

// Typeface is a typeface of a font.
type Typeface struct {
	Name model.Label
	// Number is its index among the page's font files.
	Number int
}

// Script is a test or a timeline that the reviewer can play.
type Script struct {
	Name string
	// It has either a test or a timeline.
	Test     *model.Sequence
	Timeline *model.Timeline
	// Captions says what the test does, in order of time. Failures says why it failed when the page was made.
	Captions []Caption
	Failures []string
}

// Caption describes a step of a test.
type Caption struct {
	At   model.Seconds
	Text string
}

var errNotLoaded = errors.New("the file did not load when the page was made")

// sizeOnly is an image without pixels. It is used by pointer, so that two images of one size stay distinct.
type sizeOnly struct{ image.Rectangle }

// bundle links the files again. It also returns the number of each image.
func (c *Content) bundle(fonts [][]byte) (*model.Bundle, map[image.Image]int) {
	bundle, images := &model.Bundle{}, map[image.Image]int{}
	for _, file := range c.Files {
		bundle.Files = append(bundle.Files, &model.File{Path: file.Path, Document: file.document(fonts, images)})
	}
	for i, file := range bundle.Files {
		file.Links = map[model.Link]model.LinkResult{}
		for _, link := range c.Files[i].Links {
			result := model.LinkResult{Err: errNotLoaded}
			if link.File >= 0 {
				result = model.LinkResult{File: bundle.Files[link.File]}
			}
			file.Links[link.Link] = result
		}
	}
	bundle.Root = bundle.Files[0]
	return bundle, images
}

func (f *File) document(fonts [][]byte, images map[image.Image]int) model.Document {
	switch {
	case f.Definition != nil:
		return f.Definition
	case f.Widget != nil:
		return f.Widget
	case f.Group != nil:
		return f.Group
	case f.Atlas != nil:
		return f.Atlas
	case f.Class != nil:
		return f.Class
	case f.Image != nil:
		pixels := &sizeOnly{image.Rectangle{Max: f.Image.Size}}
		images[pixels] = f.Image.Number
		return &model.Image{Pixels: pixels, StandIn: f.Image.StandIn}
	}
	font := &model.Font{}
	for _, typeface := range f.Typefaces {
		font.Typefaces = append(font.Typefaces, model.Typeface{Name: typeface.Name, Data: fonts[typeface.Number]})
	}
	return font
}
