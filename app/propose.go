package app

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"wbpsm/app/internal/proposal"
	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/persist"
)

// NewMachineForWidget implements [blueprints.Host]. It shows the proposal, and then writes it beside the widget.
func (w *Window) NewMachineForWidget() {
	doc, folder := w.current, filepath.Dir(w.current.Path)
	file, owner := doc.Bundle.Root, persist.ReferenceTo(folder, doc.Path, model.WidgetFile)
	proposed, err := proposal.For(file, owner)
	if err != nil {
		w.Fail("No machine can be made for "+doc.Title, err)
		return
	}
	details := kit.Column(kit.Gap)
	summary := kit.Column(kit.Tight)
	scroller := kit.NewScroller(container.New(layout.NewCustomPaddedLayout(0, 0, 0, kit.Inset), summary))
	showSummary := func() {
		summary.Objects = []fyne.CanvasObject{kit.PlainLabel(words.Count(len(proposed.Definition.States), "state"))}
		for _, line := range slices.Concat(proposed.LeftOut, proposed.Summary) {
			summary.Objects = append(summary.Objects, paragraph("• "+line))
		}
		scroller.RefreshContent()
	}
	showSummary()
	if len(proposed.Buttons) > 1 {
		details.Add(newButtonChooser(proposed.Buttons, func(names []model.PartName) {
			// This cannot fail, since the same widget gave the names.
			proposed, _ = proposal.ForButtons(file, owner, names)
			showSummary()
		}))
	}
	// The height stays the same while buttons are chosen, so that the list does not move under the pointer.
	const spareHeight, maxHeight = 20, 170
	summary.Resize(fyne.NewSize(dialogWidth-kit.Inset, 1))
	details.Add(kit.Sized(0, min(summary.MinSize().Height+spareHeight, maxHeight), scroller.Container))
	details.Add(paragraph("The file goes beside " + filepath.Base(doc.Path) + ", which is not changed."))
	ending := model.DefinitionFile.Ending()
	w.askName(nameDialog{
		title: "A machine for " + doc.Title, details: details,
		verb: "Create", folder: folder, name: workspace.FreeName(folder, doc.Title, ending), extension: ending,
		do: func(path string) {
			w.writeNew(path, proposed.Definition, func(path string) {
				w.makeRoomToPreview(file.PartTree().Widget)
				w.Open(path)
			})
		},
	})
}
