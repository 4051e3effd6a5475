package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// NewList returns a list that makes only as many rows as are in view, and fills them again as it scrolls.
// The rows show their own selection.
func NewList[Row fyne.CanvasObject](count func() int, newRow func() Row, fill func(row Row, index int)) *widget.List {
	list := widget.NewList(count, func() fyne.CanvasObject { return newRow() }, func(index widget.ListItemID, row fyne.CanvasObject) {
		if index < count() {
			fill(row.(Row), index)
		}
	})
	list.HideSeparators = true
	// A click on a part of a row that takes none would light the row, and take the keyboard.
	list.OnSelected = func(widget.ListItemID) {
		list.UnselectAll()
		Unfocus(list)
	}
	return list
}

// NewMixedList is [NewList] for rows that have only their height in common, so that each is built anew.
func NewMixedList(count func() int, height float32, build func(index int) fyne.CanvasObject) *widget.List {
	return NewList(count, func() *fyne.Container { return Sized(0, height, container.NewStack()) }, func(holder *fyne.Container, index int) {
		holder.Objects = []fyne.CanvasObject{build(index)}
		Relayout(holder)
	})
}
