package widgetview_test

import (
	"testing"

	"wbpsm/canvas/widgetview"
	"wbpsm/persist/persisttest"
)

func TestADesignedScreenIsShownWholeAndAnImportedCanvasIsNot(t *testing.T) {
	const screen = `{"Root": {"Name": "Root", "Class": "CanvasPanel", "Width": 1920, "Height": 1080,
		"Children": [{"Name": "Play", "Class": "Button", "Width": 200, "Height": 60, "Fill": [1, 1, 1, 1]}]}}`
	files := persisttest.Files{"Menu.wbpwidget.json": screen, "Menu.wbpsm.json": `{"Widget": ` + screen + `}`}
	for name, want := range map[string]float64{"Menu.wbpsm.json": 1920, "Menu.wbpwidget.json": 250} {
		if frame := widgetview.Frame(files.Load(t, name).Root.PartTree()); frame.Width() != want {
			t.Errorf("the frame of %s is %v, and should be %v wide", name, frame, want)
		}
	}
}
