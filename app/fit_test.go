package app

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"wbpsm/model/editor"
)

func TestNoButtonIsCutOffInASmallWindow(t *testing.T) {
	views := []string{
		"Graph tab", "Details tab", "Debugger tab", "Tests", "Coverage", "Fuzz", "Verify", "Diff tab", "Animate tab", "Widget tab",
		"Large preview",
	}
	for _, name := range []string{
		"CannonButton.wbpsm.json", "PauseMenu.wbpsm.json", "ToastQueue.wbpsm.json", "PauseMenu.wbpwidget.json", "Motion.wbpatlas.json",
		"TitleScreen.wbpgroup.json", "Toast.wbpclass.json", "Opening.wbptimeline.json", "tests/ButtonFocus.wbptest.json",
	} {
		t.Run(name, func(t *testing.T) {
			d := windowWithExamples(t)
			d.open(name)
			if def := d.w.current.Definition(); def != nil {
				d.w.current.Select(editor.Last(def, editor.State))
			}
			for _, view := range views {
				if d.command(view) == nil {
					continue
				}
				d.run(view)
				d.Loop.Advance(time.Second)
				for _, width := range []float32{1280, 1100, 960} {
					d.w.Resize(fyne.NewSize(width, 720))
					d.Canvas.Content().Refresh()
					if cut := d.ClippedButtons(); len(cut) > 0 {
						t.Errorf("%s at %v px: %q are cut off", view, width, cut)
					}
				}
			}
		})
	}
}

func TestTheFileMenusSubmenusEndAboveTheBottomOfASmallWindow(t *testing.T) {
	const barHeight, windowHeight = 22, 720
	d := windowWithExamples(t)
	d.open("CannonButton.wbpsm.json")
	file, top := d.w.MainMenu().Items[0], float32(barHeight)
	for i, row := range widget.NewMenu(file).Items {
		if item := file.Items[i]; item.ChildMenu != nil {
			if bottom := top + widget.NewMenu(item.ChildMenu).MinSize().Height; bottom > windowHeight {
				t.Errorf("%s ends at %v px", item.Label, bottom)
			}
		}
		top += row.MinSize().Height + theme.Padding()
	}
}
