package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"wbpsm/panels/kit"
)

func indented(depth int, object fyne.CanvasObject) fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedLayout(2, 2, kit.Inset+float32(min(depth, 6))*10, kit.Inset), object)
}

// withRowHeight makes an object as tall as a control, unless it is taller, as it is with a label that wraps.
func withRowHeight(object fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(kit.Sized(0, kit.Height, kit.Line()), object)
}

// titleLayout lays out a title and, in the remaining width, a detail.
type titleLayout struct{}

func (titleLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (titleLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const minDetailWidth = 30
	width := min(objects[0].MinSize().Width, size.Width)
	objects[0].Resize(fyne.NewSize(width, size.Height))
	kit.ShowIf(objects[1], size.Width-width > minDetailWidth)
	kit.Place(objects[1], width+8, 0, max(0, size.Width-width-8), size.Height)
}

// labelLayout lays out a label and its control, so that the controls of every depth line up.
type labelLayout struct{ depth int }

func (labelLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, max(objects[0].MinSize().Height, objects[1].MinSize().Height))
}

func (l labelLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const longestWord = 96
	indent := float32(min(l.depth, 6)) * 10
	split := float32(int(max(longestWord, min((size.Width+indent)*0.42, 190)-indent)))
	objects[0].Resize(fyne.NewSize(split-kit.Gap, size.Height))
	height := objects[1].MinSize().Height
	kit.Place(objects[1], split, float32(int((size.Height-height)/2)), min(size.Width-split, 420), height)
}
