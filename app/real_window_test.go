package app

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wbpsm/app/internal/export"
	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
)

// lamp has colours that nothing else in the window has: a yellow node, and a widget that goes from magenta to green.
const lamp = `{
  "InitialState": "Idle",
  "Widget": {"Root": {"Name": "Root", "Class": "Border", "Width": 120, "Height": 60, "Fill": [1, 1, 1, 1], "Color": [1, 0, 1, 1]}},
  "States": [
    {"StateName": "Idle", "EditorNodeColor": [1, 1, 0, 1]},
    {"StateName": "Hover", "CurveAtlasDuration": 0.1, "CurveAtlasBindings": [{"Curve": "Green", "Target": "Color"}]}
  ],
  "Transitions": [{"FromState": "Idle", "ToState": "Hover"}],
  "PointerBindings": [{"Event": "Enter", "TargetState": "Hover"}],
  "Curves": [{"Name": "Green", "FloatCurves": [{}, {"Keys": [{"Time": 0, "Value": 1}]}]}],
  "Layout": {"Nodes": {"Idle": {"X": 0, "Y": 0}, "Hover": {"X": 260, "Y": 0}}}
}`

var everywhere = image.Rect(0, 0, 1<<16, 1<<16)

func center(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func TestTheMainJobInTheRealWindow(t *testing.T) {
	x := startX(t)
	path := filepath.Join(persisttest.Files{"Lamp.wbpsm.json": lamp}.Write(t), "Lamp.wbpsm.json")
	bottomEdge := func(inNode image.Point) image.Point {
		column := image.Rect(inNode.X, inNode.Y-20, inNode.X+1, inNode.Y+80)
		return image.Pt(inNode.X, x.find("a node", palette.Dark.Card, column).Max.Y)
	}
	x.openWindow()
	x.find("the welcome view", palette.Dark.Stage, everywhere)

	x.try("key", "ctrl+o")
	x.untilTitled("Open File")
	x.do("key", "ctrl+l")
	x.do("type", path)
	x.try("key", "Return")
	x.untilTitled("Lamp - wbpsm")

	widget := x.find("the widget", color.NRGBA{R: 0xFF, B: 0xFF, A: 0xFF}, everywhere)
	x.do("key", "ctrl+0")
	idle := center(x.find("the node of Idle", color.NRGBA{R: 0xFF, G: 0xFF, A: 0xFF}, everywhere)).Add(image.Pt(70, 0))
	drop := idle.Add(image.Pt(0, 150))
	x.drag(bottomEdge(idle), drop)
	x.untilTitled("• Lamp - wbpsm")
	x.do("type", "Pressed")
	x.do("key", "Return")
	x.drag(bottomEdge(drop), idle.Add(image.Pt(260, 10)))

	x.move(center(widget))
	x.find("the hovered widget", color.NRGBA{G: 0xFF, A: 0xFF}, widget)

	x.try("key", "ctrl+s")
	x.untilTitled("Lamp - wbpsm")
	var wires []string
	for _, transition := range persisttest.Definition(t, persisttest.Content(t, path)).Transitions {
		wires = append(wires, transition.String())
	}
	pt.Equal(t, "the saved transitions", strings.Join(wires, ", "), "Idle → Hover, Idle → Pressed, Pressed → Hover")
}

// run runs a command through the command palette.
func (x *xServer) run(name string) {
	x.do("key", "ctrl+k")
	x.enter(name)
}

func (x *xServer) enter(text string) {
	x.do("type", text)
	x.do("key", "Return")
}

func (x *xServer) untilFileHolds(path, want string) {
	x.t.Helper()
	x.until(filepath.Base(path)+" holds "+want, func() bool {
		text, _ := os.ReadFile(path)
		return strings.Contains(string(text), want)
	})
}

func TestARecordingIsSavedFailsAndIsFixedInTheRealWindow(t *testing.T) {
	x, folder := startXWith(t, "light", 2), persisttest.Files{"Lamp.wbpsm.json": lamp}.Write(t)
	x.openWindow(filepath.Join(folder, "Lamp.wbpsm.json"))
	widget := x.find("the widget", color.NRGBA{R: 0xFF, B: 0xFF, A: 0xFF}, everywhere)
	x.move(center(widget))
	x.find("the hovered widget", color.NRGBA{G: 0xFF, A: 0xFF}, widget)

	x.do("key", "p") // pause, or the timeline would never stop moving
	x.do("key", "ctrl+3")
	x.do("key", "ctrl+k")
	x.do("type", "recording as a test")
	x.try("key", "Return")
	x.untilTitled("Save File")
	x.settle()
	x.try("key", "Return")
	x.untilTitled("LampRecording - wbpsm")
	x.untilFileHolds(filepath.Join(folder, "LampRecording.wbptest.json"), `"State": "Hover"`)
	x.settle()

	x.do("key", "ctrl+1")
	x.untilTitled("Lamp - wbpsm")
	x.do("key", "ctrl+f")
	x.enter("Idle")
	x.do("key", "Escape")
	x.do("key", "w")
	x.do("key", "t") // the wire gets another trigger
	x.untilTitled("• Lamp - wbpsm")
	x.find("the status of the failing test", kit.Tinted(palette.Red)(palette.Light), image.Rect(0, 0, widget.Min.X, widget.Min.Y))

	x.do("key", "ctrl+5")
	x.run("revert every")
	x.untilTitled("Lamp - wbpsm")
	x.run("contract as markdown")
	x.do("key", "Return")
	x.untilFileHolds(filepath.Join(folder, export.PlainFolder, "Lamp.md"), "| Hover | Idle |")
}
