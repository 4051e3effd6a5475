package webpage_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/persist/unreal/uasset/uassettest"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// The two painters smooth edges differently. So a page may differ from the preview by this many levels of 255 on average: over the whole
// picture, and in any square of 16 pixels, which is what finds one wrong part.
const maxMeanDifference, maxSquareDifference, squareSide = 1.0, 10.0, 16

func expectAlike(t *testing.T, page, preview image.Image) {
	t.Helper()
	area := page.Bounds().Intersect(preview.Bounds())
	if area.Dx() < 500 || preview.Bounds().Dx()-area.Dx() > 1 || preview.Bounds().Dy()-area.Dy() > 1 {
		t.Fatalf("the page's picture is %v, and the preview's %v", page.Bounds(), preview.Bounds())
	}
	squares, mean := map[image.Point]float64{}, 0.0
	for y := range area.Dy() {
		for x := range area.Dx() {
			r0, g0, b0, _ := page.At(x, y).RGBA()
			r1, g1, b1, _ := preview.At(x, y).RGBA()
			difference := (levelsBetween(r0, r1) + levelsBetween(g0, g1) + levelsBetween(b0, b1)) / 3
			squares[image.Pt(x, y).Div(squareSide).Mul(squareSide)] += difference / (squareSide * squareSide)
			mean += difference / float64(area.Dx()*area.Dy())
		}
	}
	var worst image.Point
	for corner, difference := range squares {
		if difference > squares[worst] {
			worst = corner
		}
	}
	report := t.Logf
	if mean > maxMeanDifference || squares[worst] > maxSquareDifference {
		report = t.Errorf
		persisttest.Must(t, os.MkdirAll("testdata/failed", 0o777))
		for name, picture := range map[string]image.Image{"page": page, "preview": preview} {
			persisttest.Must(t, os.WriteFile("testdata/failed/"+name+".png", []byte(asPNG(t, picture)), 0o666))
		}
	}
	report("the pictures differ by %.2f levels, and by %.1f in the square at %v", mean, squares[worst], worst)
}

func levelsBetween(a, b uint32) float64 { return math.Abs(float64(a)-float64(b)) / 257 }

func asPNG(t *testing.T, picture image.Image) string {
	var data bytes.Buffer
	persisttest.Must(t, png.Encode(&data, picture))
	return data.String()
}

// pictureAfter paints a screen as the preview does, after the first steps of a test.
func pictureAfter(t *testing.T, definition, test string, steps int, bounds image.Rectangle) image.Image {
	bundle, err := persist.Load(definition)
	persisttest.Must(t, err)
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)
	file, err := persist.Read(test)
	persisttest.Must(t, err)
	driver := tester.NewDriver(program, nil)
	for _, step := range file.Document.(*model.Sequence).Steps[:steps] {
		_, err := driver.Apply(t.Context(), &step)
		persisttest.Must(t, err)
	}
	scale, pixels := float64(bounds.Dx())/screenWidth, image.NewRGBA(bounds)
	drawing := widgetview.Draw(program.PartTree(), tester.Looks(driver.Machine), geom.Scale(scale, scale))
	new(scene.Painter).Paint(pixels, &scene.Scene{Background: palette.Dark.Stage, Items: drawing.Items}, geom.Identity)
	return pixels
}

// art returns an image that differs on every side, with a frame and a translucent corner.
func art(side int) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			c := color.NRGBA{R: uint8(255 * x / side), G: uint8(255 * y / side), B: 140, A: uint8(min(255, 60+400*(x+y)/side))}
			if min(x, y, side-1-x, side-1-y) < side/8 {
				c.B = 240
			}
			pixels.SetNRGBA(x, y, c)
		}
	}
	return pixels
}

func TestThePageLooksLikeThePNGExportWithoutItsFiles(t *testing.T) {
	b := startBrowser(t)
	b.stopClock()
	blueprint := uassettest.NewBlueprint(uassettest.UE54, "WBP_Badge", "")
	blueprint.Root("Image", "Art", uassettest.Brush("Brush", blueprint.Import("Texture2D", "/Game/T_Badge")))
	var photo bytes.Buffer
	persisttest.Must(t, jpeg.Encode(&photo, art(600), nil))
	folder := persisttest.Files{
		"Game.uproject": "{}", "Content/WBP_Badge.uasset": blueprint.String(),
		"Content/T_Badge.uasset": uassettest.NewTexture(uassettest.UE54, "T_Badge", uassettest.Texture{Pixels: art(48)}).String(),
		"Art.png":                asPNG(t, art(48)), "Photo.jpg": photo.String(), "Mono.ttf": string(gomono.TTF),
		"Sampler.wbpwidget.json": persisttest.Content(t, "testdata/Sampler.wbpwidget.json"),
	}.Write(t)
	widget := filepath.Join(folder, "Sampler.wbpwidget.json")
	page := exportPage(t, widget)
	persisttest.Must(t, os.Rename(folder, folder+".away"))
	b.open(page)
	persisttest.Must(t, os.Rename(folder+".away", folder))

	shown := b.picture("stage")
	scale := fmt.Sprint(float64(shown.Bounds().Dx()) / screenWidth)
	exported, err := png.Decode(bytes.NewReader(wbpsm(t, "export", "--format", "png", "--scale", scale, widget, "-o", "-")))
	persisttest.Must(t, err)
	preview := image.NewRGBA(exported.Bounds())
	backdrop := palette.Dark.WithBackdrop(palette.UnrealBackdrop).BackdropColor()
	draw.Draw(preview, preview.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	draw.Draw(preview, preview.Rect, exported, image.Point{}, draw.Over)
	expectAlike(t, shown, preview)
}

func TestAPageHasTheBackdropThatTheWindowStartsWith(t *testing.T) {
	const clearScreen = `{"Root": {"Width": 1000, "Height": 500, "Fill": [1, 0, 0, 1], "RenderOpacity": 0}}`
	b := startBrowser(t)
	for beside, want := range map[string]palette.Backdrop{"Game.uproject": palette.GreyBackdrop, "Notes.txt": palette.DarkBackdrop} {
		folder := persisttest.Files{beside: "{}", "Clear.wbpwidget.json": clearScreen}.Write(t)
		b.open(exportPage(t, filepath.Join(folder, "Clear.wbpwidget.json")))
		shown := b.picture("stage")
		middle := shown.Bounds().Size().Div(2)
		if got := color.NRGBAModel.Convert(shown.At(middle.X, middle.Y)); got != palette.Dark.WithBackdrop(want).BackdropColor() {
			t.Errorf("beside %s, the backdrop is %v", beside, got)
		}
	}
}
