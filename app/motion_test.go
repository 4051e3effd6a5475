package app

import (
	"bytes"
	"context"
	"image"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
)

func TestAButtonIsBuiltFromNothingAndExportedAsAGIF(t *testing.T) {
	var img bytes.Buffer
	persisttest.Must(t, png.Encode(&img, image.NewGray(image.Rect(0, 0, 16, 16))))
	d := newTestWindow(t, persisttest.Files{"art/Star.png": img.String()})
	d.run("New › Blank")
	d.w.drop(d.path("art/Star.png"))
	d.Loop.Settle()
	d.run("Graph tab")
	for _, state := range [][2]string{{"Idle", "The pointer leaves"}, {"Hover", "The pointer enters"}} {
		d.run("Add state")
		d.Type(state[0])
		d.Press(fyne.KeyReturn)
		d.run("Request it when › " + state[1])
	}
	d.Tap("Animate a property…")
	d.Type("star scale")
	d.Press(fyne.KeyReturn)
	d.chooser.answer = d.path("Play")
	d.run("Save")
	d.expectFile("Play.wbpsm.json", `"Image": "art/Star.png"`)
	d.Expect("Healthy")

	d.run("Export › Animation as GIF…")
	d.Tap("Export")
	d.Expect("Play.gif is exported")
	exported := pt.Must(gif.DecodeAll(bytes.NewReader(pt.Must(os.ReadFile(d.path("Exports/Play.gif"))))))
	pt.Equal(t, "whether the GIF moves", len(exported.Image) > 3, true)
}

var filesWithWidget = persisttest.Files{
	"A.wbpsm.json": `{"InitialState": "Idle", "OwnerWidgetClass": "W.wbpwidget.json", "States": [{"StateName": "Idle"},
		{"StateName": "Hover", "AnimationName": "Grow", "CurveAtlasDuration": 1,
			"CurveAtlasBindings": [{"Atlas": "M.wbpatlas.json", "Curve": "Fade"}]}]}`,
	"W.wbpwidget.json": `{"Root": {"Name": "Root"}, "Clips": [{"Name": "Shrink", "Length": 1}, {"Name": "Grow", "Length": 1}]}`,
	"M.wbpatlas.json": `{"Curves": [{"Name": "Other"},
		{"Name": "Fade", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0}, {"Time": 1, "Value": 1}]}]}]}`,
}

func TestAStateLeadsToItsClipAndTheClipLeadsBack(t *testing.T) {
	d := newTestWindow(t, filesWithWidget)
	d.open("A.wbpsm.json")
	d.w.current.Select(editor.Item{Kind: editor.State, ID: d.w.current.Definition().State("Hover").ID})
	d.Tap("Open matching clip")
	pt.Equal(t, "the document", d.w.current.Title, "W")
	pt.Equal(t, "what is picked", d.w.current.Picked, "Clips[1]")
	d.Tap("Played by Hover in A")
	d.Expect("From clip Grow")
	d.w.current.Select()
	d.ExpectNo("From clip")
}

func TestACurveOfAnAtlasIsEditedWhileItsMachineRuns(t *testing.T) {
	d := newTestWindow(t, filesWithWidget)
	d.open("A.wbpsm.json")
	d.w.current.Select(editor.Item{Kind: editor.State, ID: d.w.current.Definition().State("Hover").ID})
	d.run("Animate tab")
	d.run("Open the row's file")
	pt.Equal(t, "the row", d.w.motion.Keys.Editor.Row().Title, "Fade")
	d.w.motion.Seek(0.5)
	d.apply(edit.Set("Curves[1].FloatCurves[0].Keys[1].Value", 0.5))
	var pose runtime.Pose
	d.w.focus().Outermost().Live.Pose(&pose)
	pt.Equal(t, "the opacity", pose.Looks[0].RenderOpacity, 0.25)
	d.run("Back to the parent")
	pt.Equal(t, "what is pinned after leaving", d.w.current.Live.Pinned(), "")
}

func TestADroppedCurveJoinsTheOpenFileAsOneStep(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": twoStates, "C_Glow.csv": "0,1,1,1,0\n1,1,0,0,1\n", "Broken.csv": "\x00\x01"})
	d.open("A.wbpsm.json")
	d.w.drop(d.path("Broken.csv"))
	d.Loop.Settle()
	d.Expect("Broken.csv cannot be imported")
	d.Tap("OK")
	d.w.drop(d.path("C_Glow.csv"))
	d.Loop.Settle()
	d.Expect("C_Glow.csv holds 1 curve")
	d.Tap("Add to A")
	pt.Equal(t, "the row shown", d.w.motion.Keys.Editor.Row().Title, "C_Glow")
	d.run("Undo")
	pt.Equal(t, "whether there is unsaved work", d.w.current.Unsaved(), false)
}

func TestImportingADefinitionOpensIt(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"FromUnreal.json": twoStates})
	d.chooser.answer = d.path("FromUnreal.json")
	d.run("Import › From a file…")
	pt.Equal(t, "the running state", d.state(), "Idle")
}

func TestClipboardImportCreatesAWidget(t *testing.T) {
	d := newTestWindow(t, nil)
	d.w.app.Clipboard().SetContent("Begin Object Class=/Script/UMG.Image Name=\"Badge\"\nEnd Object\n")
	d.run("Import › From the clipboard")
	d.Tap("As a new widget")
	pt.Equal(t, "how many parts are named Badge", len(d.w.current.Document().(*model.Widget).Select("Badge")), 1)
}

func TestLongJobShowsProgressAndCanBeCancelled(t *testing.T) {
	d := newTestWindow(t, nil)
	finished := false
	d.w.runWithProgress("Long job", "", func(context.Context, progressFunc) (func(), error) { return func() { finished = true }, nil })
	then, _ := d.Loop.Work()
	d.Loop.Advance(time.Second)
	d.Expect("Long job")
	d.Tap("Cancel")
	then()
	pt.Equal(t, "whether its result was used", finished, false)
	pt.Equal(t, "the count of timers", d.Loop.Timers(), 0)
}

func TestATrackIsCheckedAgainstItsGroupsWidget(t *testing.T) {
	files := maps.Clone(filesWithWidget)
	files["G.wbpgroup.json"] = `{"Widget": {"Root": {"Name": "Root"}}, "Tracks": [{"Name": "One", "Definition": "A.wbpsm.json"}]}`
	d := newTestWindow(t, files)
	d.open("G.wbpgroup.json")
	d.Expect("A.wbpsm.json: Hover plays Grow")
}

func TestASmallPartOnAFullScreenWidgetIsFramed(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"W.wbpwidget.json": `{"Root": {"Class": "Panel", "Width": 1920, "Height": 1080, "Children": [
		{"Name": "Card", "Class": "Border", "X": 760, "Y": 920, "Width": 400, "Height": 120, "Fill": [1, 1, 1, 1]}]}}`})
	d.open("W.wbpwidget.json")
	pt.Equal(t, "the frame", widgetview.Frame(d.w.current.Bundle.Root.PartTree()), geom.XYWH(710, 870, 500, 220))
}
