package motion

import (
	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/panels/kit"
)

// Lists returns the pane of states and parts, which the window shows beside the tab while [Panel.HasLists] is true.
func (p *Panel) Lists() fyne.CanvasObject { return p.lists }

// HasLists reports whether there is anything to choose from. An atlas has only curves.
func (p *Panel) HasLists() bool {
	return p.focus.Session != nil && p.focus.Document().FileKind() != model.AtlasFile
}

// listsLayout puts the states above the parts. The states get the height that they need, up to a share of the whole. That does not
// depend on the parts, whose list changes with the selection, and must not move under the pointer.
type listsLayout struct{ chooser *chooser }

func (listsLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l listsLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const statesShare = 0.6
	states, parts, height := objects[0], objects[1], size.Height
	if parts.Visible() {
		height = min(l.chooser.height(), float32(int(size.Height*statesShare)))
	}
	resized := states.Size().Height != height
	kit.Place(states, 0, 0, size.Width, height)
	kit.Place(parts, 0, height, size.Width, size.Height-height)
	if resized {
		l.chooser.revealCurrent()
	}
}
