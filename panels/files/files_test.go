package files

import (
	"testing"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	pt "wbpsm/panels/paneltest"
	"wbpsm/panels/session"
)

func TestFilesShowTheirKindAndOpenOnAClick(t *testing.T) {
	b := pt.NewBench(t, &model.Definition{})
	chosen, asked := -1, false
	p := New(func(fyne.CanvasObject) { asked = true })
	p.OnChoose = func(index int) { chosen = index }
	b.Mount(p.View, func(session.Focus, session.Change) {})
	p.Show("Menu", []File{
		{Title: "Button", Open: true, Unsaved: true, Current: true, Health: diagram.Chip{Text: "Healthy", Tone: palette.Green}},
		{Title: "Motion", Kind: model.AtlasFile, Health: diagram.Chip{Text: "1 error", Tone: palette.Red}},
	})
	b.Expect("MENU", "• Button", "machine", "atlas")
	b.Tap("Motion")
	pt.Equal(t, "the file chosen", chosen, 1)
	b.Tap("New file")
	pt.Equal(t, "whether a new file was asked for", asked, true)
}
