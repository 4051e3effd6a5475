package app

import (
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"wbpsm/canvas/palette"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
)

// lamp has colours that nothing else in the window has: a yellow card, and a mock that goes from magenta to green.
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

func middleOf(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func TestTheMainJobInTheRealWindow(t *testing.T) {
	x, everywhere := startX(t), image.Rect(0, 0, 1<<16, 1<<16)
	path := filepath.Join(persisttest.Files{"Lamp.wbpsm.json": lamp}.Write(t), "Lamp.wbpsm.json")
	bottomEdge := func(inCard image.Point) image.Point {
		column := image.Rect(inCard.X, inCard.Y-20, inCard.X+1, inCard.Y+80)
		return image.Pt(inCard.X, x.find("a card", palette.Dark.Card, column).Max.Y)
	}
	x.openWindow()
	x.find("the welcome view", palette.Dark.Stage, everywhere)

	x.try("key", "ctrl+o")
	x.untilTitled("Open File")
	x.do("key", "ctrl+l")
	x.do("type", path)
	x.try("key", "Return")
	x.untilTitled("Lamp - wbpsm")

	mock := x.find("the mock", color.NRGBA{R: 0xFF, B: 0xFF, A: 0xFF}, everywhere)
	x.do("key", "ctrl+0")
	idle := middleOf(x.find("the card of Idle", color.NRGBA{R: 0xFF, G: 0xFF, A: 0xFF}, everywhere)).Add(image.Pt(70, 0))
	drop := idle.Add(image.Pt(0, 150))
	x.drag(bottomEdge(idle), drop)
	x.untilTitled("• Lamp - wbpsm")
	x.do("type", "Pressed")
	x.do("key", "Return")
	x.drag(bottomEdge(drop), idle.Add(image.Pt(260, 10)))

	x.move(middleOf(mock))
	x.find("the hovered mock", color.NRGBA{G: 0xFF, A: 0xFF}, mock)

	x.try("key", "ctrl+s")
	x.untilTitled("Lamp - wbpsm")
	var wires []string
	for _, transition := range persisttest.Definition(t, persisttest.Content(t, path)).Transitions {
		wires = append(wires, transition.String())
	}
	pt.Equal(t, "the saved transitions", strings.Join(wires, ", "), "Idle → Hover, Idle → Pressed, Pressed → Hover")
}
