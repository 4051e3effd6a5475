package app

import (
	"encoding/base64"
	"errors"
	"image"
	_ "image/png"
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/export"
	"wbpsm/app/internal/webpage"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/palette"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
)

func TestEveryFormatIsExportedFromTheMenu(t *testing.T) {
	wanted := map[string][2]string{
		"svg": {"Lamp.svg", ">Bright<"}, "png": {"Lamp.png", "PNG"}, "mermaid": {"Lamp.mmd", `state "Bright"`},
		"html": {"Lamp.html", "<title>Lamp</title>"}, "pack": {"Lamp.wbpack", "Bright"},
		"gif": {"Lamp.gif", "GIF89a"}, "webp": {"Lamp.webp", "WEBPVP8X"}, "umg": {"Lamp.umg.txt", `Name="Bulb"`},
		"unreal": {"Lamp.unreal.json", `"StateName": "Bright"`}, "contract": {"Lamp.md", "| Bright | Dim |"},
		"header": {"GeneratedHeaders/WbpLampState.h", "enum class EWbpLampState"}, "curve": {"LampCurves/Low.json", `"value": 0.3`},
	}
	d := windowWithBulb(t)
	for _, format := range export.Formats() {
		if format.Name == "html" && !webpage.HasPlayer() {
			continue // `make test` builds it
		}
		d.run("Export › " + format.Title + "…")
		d.Tap("Export")
		d.Expect("is exported")
		d.Tap("OK")
		d.expectFile(export.PlainFolder+"/"+wanted[format.Name][0], wanted[format.Name][1])
	}
}

func TestTheWindowExportsBesideTheFileUnlessItIsInAnUnrealProject(t *testing.T) {
	for file, want := range map[string]string{
		"Art/Key.wbpsm.json": "Art/Exports/Key.svg", "Game/Content/Key.wbpsm.json": "Game/Saved/WbpAnimStateMachineExports/Content/Key.svg",
	} {
		d := newTestWindow(t, persisttest.Files{"Game/Game.uproject": "{}", file: twoStates})
		d.open(file)
		svg, _ := export.FormatByName("svg")
		d.run("Export › " + svg.Title + "…")
		d.Expect("It will be saved as\n" + d.path(want))
		d.Tap("Export")
		d.Expect("It is saved as\n"+d.path(want), "Open the picture")
		d.expectFile(want, "Hover")
	}
}

func TestADiagramIsExportedInAChosenThemeScaleAndPlace(t *testing.T) {
	d := windowWithBulb(t)
	exported := func(theme, scale string) (width int, light bool) {
		d.run("Export › Diagram or widget as PNG…")
		d.Choose("Theme", theme)
		d.Choose("Scale", scale)
		d.chooser.answer = d.path(theme)
		d.Tap("Export to…")
		d.Press(fyne.KeyReturn)
		file := pt.Must(os.Open(d.path(theme + ".png")))
		img, _, err := image.Decode(file)
		persisttest.Must(t, errors.Join(err, file.Close()))
		_, green, _, _ := img.At(1, 1).RGBA()
		return img.Bounds().Dx(), green > 0x8000
	}
	narrow, light := exported("Light", "1×")
	pt.Equal(t, "that the light one is light", light, true)
	wide, light := exported("Dark", "3×")
	pt.Equal(t, "that the dark one is light", light, false)
	pt.Equal(t, "the width at scale 3", wide, 3*narrow)
}

func TestLossyExportNeedsAnExplicitClick(t *testing.T) {
	for _, command := range []string{"JSON for the third-party plugin…", "Everything for the third-party plugin…"} {
		d := newTestWindow(t, persisttest.Files{"Gate.wbpsm.json": `{"InitialState": "Shut",
			"States": [{"StateName": "Shut"}, {"StateName": "Open"}],
			"Transitions": [{"FromState": "Shut", "ToState": "Open", "RequiredTags": ["Has.Key"]}]}`})
		d.open("Gate.wbpsm.json")
		d.run("Export › " + command)
		d.Tap("Export")
		d.Expect("RequiredTags of Shut → Open")
		d.Press(fyne.KeyReturn)
		_, err := os.Stat(d.path(export.PlainFolder))
		pt.Equal(t, "that Enter writes nothing", errors.Is(err, os.ErrNotExist), true)

		d.run("Export › " + command)
		d.Tap("Export")
		d.Tap("Export anyway")
		d.Expect("RequiredTags of Shut → Open")
		d.expectFile(export.PlainFolder+"/Gate.unreal.json", `"ToState": "Open"`)
	}
}

func TestExportingACurveSaysSoIfThereIsNone(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.run("Export › Curve as Unreal JSON…")
	d.Expect("Door has no curves")
}

func TestCopyAsUMGPutsTheWidgetOnTheClipboard(t *testing.T) {
	d := windowWithBulb(t)
	d.w.OpenWidget()
	d.Loop.Settle()
	d.run("Copy as UMG")
	d.Expect("widgets for UMG")
	pt.Equal(t, "that the bulb is copied", strings.Contains(d.w.app.Clipboard().Content(), `Name="Bulb"`), true)
}

func TestAMachineIsSharedAsAWebPageOrTheWindowSaysWhatToBuild(t *testing.T) {
	d := windowWithBulb(t)
	apptheme.SetBackdrop(palette.LightBackdrop)
	d.run("Share as a web page…")
	d.Tap("Export")
	if !webpage.HasPlayer() {
		d.Expect("make web-player")
		return
	}
	d.Expect("Open the page")
	d.expectFile(export.PlainFolder+"/Lamp.html", "Content-Security-Policy")
	_, about, _ := strings.Cut(persisttest.Content(t, d.path(export.PlainFolder+"/Lamp.html")), `class="about">`)
	about, _, _ = strings.Cut(about, "<")
	decoded := string(pt.Must(base64.StdEncoding.DecodeString(about)))
	pt.Equal(t, "that the page has the window's backdrop", strings.Contains(decoded, `"Backdrop":"#f0f0f0"`), true)
}
