package widgetview_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/widget"
)

func TestBrushesAndClips(t *testing.T) {
	const (
		white = `"Fill": [1, 1, 1, 1]`
		// The image is black on the left and green on the right.
		halves = `"Image": "halves.png", `
		sheet  = `{"X": -100, "Y": -100, "Width": 300, "Height": 300, ` + white + `}`
	)
	black, green, lit := [3]int{}, [3]int{0, 255, 0}, [3]int{255, 255, 255}
	nested := func(clipping string) string {
		return `"Children": [{"Width": 50, "Height": 50, "Clipping": "ClipToBounds", "Children": [
			{"X": 25, "Y": 25, "Width": 50, "Height": 50, "Clipping": "` + clipping + `", "Children": [` + sheet + `]}]}]`
	}
	for name, c := range map[string]struct {
		root string
		want map[image.Point][3]int
	}{
		"mirrored": {halves + `"Mirroring": "Horizontal"`, map[image.Point][3]int{{10, 50}: green, {90, 50}: black}},
		"tiled at the image's own size": {
			halves + `"Tiling": "Horizontal", "ImageSize": [40, 40]`,
			map[image.Point][3]int{{3, 50}: black, {4, 50}: green, {8, 50}: black, {12, 50}: green, {16, 50}: black},
		},
		"a box keeps its margin": {
			halves + `"DrawAs": "Box", "Margin": [0.75, 0, 0, 0]`, map[image.Point][3]int{{3, 50}: black, {4, 50}: green, {40, 50}: green},
		},
		"margins that do not fit share the part": {
			`"Children": [{` + halves + `"DrawAs": "Box", "Margin": [0.5, 0, 0.5, 0], "Width": 2, "Height": 100,
				"RenderScale": [50, 1], "RenderPivot": [0, 0]}]`,
			map[image.Point][3]int{{40, 50}: black, {60, 50}: green},
		},
		"a border is hollow and repeats its sides": {
			halves + `"DrawAs": "Border", "Margin": 0.25`,
			map[image.Point][3]int{{99, 50}: green, {97, 50}: black, {4, 0}: green, {6, 0}: black, {8, 0}: green, {8, 2}: black},
		},
		"a border without an image": {
			white + `, "DrawAs": "Border", "Margin": 0.25`, map[image.Point][3]int{{7, 50}: lit, {8, 50}: black, {50, 92}: lit},
		},
		"a radius for each corner": {
			white + `, "DrawAs": "RoundedBox", "CornerRadii": [0, 40, 0, 20]`,
			map[image.Point][3]int{{0, 0}: lit, {91, 8}: black, {99, 99}: lit, {3, 96}: black, {8, 91}: lit},
		},
		"an outline replaces the fill, turned too": {
			white + `, "DrawAs": "RoundedBox", "OutlineWidth": 5, "OutlineColor": [0, 1, 0, 0.5], "RenderAngle": 90`,
			map[image.Point][3]int{{4, 50}: {0, 128, 0}, {5, 50}: lit},
		},
		"a turned clip": {
			`"Clipping": "ClipToBounds", "RenderAngle": 45, "Children": [` + sheet + `]`,
			map[image.Point][3]int{{13, 13}: black, {16, 16}: lit, {50, 0}: lit, {86, 86}: black},
		},
		"nested clips": {
			nested("ClipToBounds"), map[image.Point][3]int{{24, 30}: black, {25, 30}: lit, {49, 49}: lit, {50, 49}: black},
		},
		"a clip that leaves": {nested("ClipToBoundsWithoutIntersecting"), map[image.Point][3]int{{74, 74}: lit, {75, 74}: black}},
	} {
		t.Run(name, func(t *testing.T) {
			pixels := painted(drawn(t, c.root))
			for at, want := range c.want {
				wantPixel(t, pixels, at.X, at.Y, want)
			}
		})
	}
}

func TestABlurIsGaussianAndStaysInItsPart(t *testing.T) {
	const strength = 6
	pixels := painted(drawn(t, `"Children": [{"X": 50, "Width": 50, "Height": 100, "Fill": [1, 1, 1, 1]},
		{"Class": "BackgroundBlur", "BlurStrength": 6, "Width": 100, "Height": 50}]`))
	for x := range 100 {
		want := 255 * (1 + math.Erf((float64(x)+0.5-50)/strength/math.Sqrt2)) / 2
		if got := pixels.RGBAAt(x, 25).R; math.Abs(float64(got)-want) > 8 {
			t.Errorf("the level at %d is %d, want about %.0f", x, got, want)
		}
	}
	wantPixel(t, pixels, 49, 50, [3]int{})
}

func TestAStandInIsMarkedOnTheStageOnly(t *testing.T) {
	_, file := load(t, `"Image": "grey.png"`)
	picture, _ := model.Linked[*model.Image](file, "grey.png")
	picture.StandIn = "It is a material."
	show := widgetview.Show{Tree: file.PartTree(), Camera: widgetview.Camera{Zoom: 1}}
	onStage := painted(show.Draw(geom.Pt(100, 100)))
	if corner := onStage.RGBAAt(98, 1); corner.R < 220 || corner.B > 100 {
		t.Errorf("the corner is %v, want amber", corner)
	}
	wantPixel(t, onStage, 90, 9, [3]int{188, 188, 188})
	wantPixel(t, painted(widgetview.Draw(file.PartTree(), nil, geom.Identity)), 98, 1, [3]int{188, 188, 188})
}

// everyBrush returns a widget in which parts of every look overlap.
func everyBrush(t *testing.T) *model.PartTree {
	const shine = `"Children": [{"X": 10, "Y": -9, "Width": 40, "Height": 30, "Image": "glass.png", "Text": "Ågy"}]`
	var parts []string
	for i, fields := range []string{
		`"Image": "halves.png", "Tiling": "Both"`, `"Image": "halves.png", "DrawAs": "Box", "Margin": 0.25`,
		`"Class": "BackgroundBlur", "BlurStrength": 4`, `"Image": "halves.png", "DrawAs": "Border", "Margin": 0.25`,
		`"Class": "Border", "DrawAs": "RoundedBox", "CornerRadii": [9, 0, 4, 2], "OutlineWidth": 2, "OutlineColor": "#ffcc0088"`,
		`"Class": "Border", "Clipping": "ClipToBounds", ` + shine, `"Clipping": "ClipToBounds", "RenderAngle": 20, ` + shine,
		`"Class": "ProgressBar", "Percent": 0.5`, `"Class": "CheckBox", "IsChecked": true`, `"Class": "Slider"`, `"Class": "Throbber"`,
		`"Class": "TextBlock", "Text": "Wg", "TextStyle": {"Size": 12, "OutlineSize": 1, "ShadowOffset": [4, 4], "ShadowColor": "#f00"}`,
		`"Class": "BackgroundBlur", "BlurStrength": 1, "CornerRadius": 8`, `"Image": "gone.png"`,
		`"Class": "Button", "HoveredBrush": {"Image": "grey.png"}`, `"Class": "ComboBox", "Text": "Long text"`,
	} {
		x, y := model.FormatNumber(float64(i%4)*22.3), model.FormatNumber(float64(i/4)*23.7)
		parts = append(parts, `{"X": `+x+`, "Y": `+y+`, "Width": 33, "Height": 29, `+fields+`}`)
	}
	_, file := load(t, `"Image": "glass.png", "Children": [`+strings.Join(parts, ",")+`]`)
	return file.PartTree()
}

func restLooks(tree *model.PartTree) (looks []model.Look) {
	for _, part := range tree.Parts {
		looks = append(looks, part.RestLook())
	}
	return looks
}

func TestRepaintingWhatChangedGivesTheWholePicture(t *testing.T) {
	// A cached item is rounded once more than one that is painted directly.
	const roundingLevels = 4
	tree, random, size := everyBrush(t), rand.New(rand.NewPCG(1, 2)), geom.Pt(150, 130)
	show := widgetview.Show{Tree: tree, Looks: restLooks(tree), Renderer: &widgetview.Renderer{}}
	colors := *palette.Dark
	colors.Backdrop = palette.CheckeredBackdrop
	var painter scene.Painter
	view, got, want := geom.Scale(1.5, 1.5), image.NewRGBA(image.Rect(0, 0, 225, 195)), image.NewRGBA(image.Rect(0, 0, 225, 195))
	for frame := range 300 {
		part := random.IntN(len(show.Looks))
		switch look := &show.Looks[part]; random.IntN(10) {
		case 0:
			look.Visibility = !look.Visibility || part == 0
		case 1:
			look.RenderAngle = float64(random.IntN(3)) * 25
		case 2:
			look.RenderOpacity, look.Percent = 0.3+random.Float64(), random.Float64()
		case 3:
			show.Interaction = widget.Interaction{Hovered: []int{part}, Focused: []int{part}, Time: time.Duration(frame) * time.Second / 60}
		case 4:
			show.Outlined, show.Caption = []int{part}, strings.Repeat("W", part%4)
		case 5:
			show.Ghosts = [][]model.Look{restLooks(tree)}[:part%2]
		default:
			look.RenderTranslation = model.Vector{60*random.Float64() - 30, 60*random.Float64() - 30}
		}
		picture, _ := show.Scene(size, &colors)
		painter.Repaint(got, picture, view)
		fresh := show
		fresh.Renderer = nil
		picture, _ = fresh.Scene(size, &colors)
		new(scene.Painter).Paint(want, picture, view)
		if distance, at := largestDistance(got, want, 1); distance > roundingLevels {
			t.Fatalf("frame %d differs by %d levels at %v", frame, distance, at)
		}
	}
}

func TestWhatStandsStillIsNotPaintedAgain(t *testing.T) {
	tree, pixels, untouched := everyBrush(t), image.NewRGBA(image.Rect(0, 0, 100, 100)), color.RGBA{1, 2, 3, 4}
	show := widgetview.Show{Tree: tree, Looks: restLooks(tree), Camera: widgetview.Camera{Zoom: 1}, Renderer: &widgetview.Renderer{}}
	var painter scene.Painter
	for range 3 {
		pixels.SetRGBA(5, 95, untouched)
		show.Looks[1].RenderTranslation[0]++
		picture, _ := show.Scene(geom.Pt(100, 100), palette.Dark)
		painter.Repaint(pixels, picture, geom.Identity)
	}
	if pixels.RGBAAt(5, 95) != untouched {
		t.Error("a move in one corner painted the other")
	}
}

func TestWildValuesOfEveryBrushLeaveTheStageOpaque(t *testing.T) {
	tree, pixels := everyBrush(t), image.NewRGBA(image.Rect(0, 0, 100, 100))
	var painter scene.Painter
	for target := range model.TargetText {
		for _, value := range []float64{0, -1, 1e-300, 1e-5, 1e9, 1e300, math.Inf(1), math.NaN()} {
			looks := restLooks(tree)
			for i := range looks[1:] {
				looks[1+i].SetComponent(target, 0, value)
			}
			drawing := widgetview.Draw(tree, looks, geom.Identity)
			painter.Repaint(pixels, &scene.Scene{Items: drawing.Items, Incremental: true}, geom.Identity)
			if !pixels.Opaque() {
				t.Errorf("%v at %v cut a hole", target, value)
			}
		}
	}
}

func TestTheFocusRingFollowsANestedWidgetThatHasGrown(t *testing.T) {
	card := persisttest.Parse(t, model.WidgetFile, `{"Root": {"Class": "Border", "Width": 40, "Height": 40, "RenderScale": [1.5, 1.5]}}`)
	screen := &model.File{
		Document: persisttest.Parse(t, model.WidgetFile, `{"Root": {"Class": "UserWidget", "WidgetClass": "Card", "Width": 40}}`),
		Links:    map[model.Link]model.LinkResult{{Reference: "Card", Kind: model.WidgetFile}: {File: &model.File{Document: card}}},
	}
	show := widgetview.Show{Tree: screen.PartTree(), Interaction: widget.Interaction{Focused: []int{0}}}
	picture, drawing := show.Scene(geom.Pt(200, 200), palette.Dark)
	if len(picture.Items) != len(widgetview.Backdrop(geom.Pt(200, 200), palette.Dark).Items)+len(drawing.Items) {
		t.Error("the stage draws something that a game does not")
	}
	var list widget.DrawList
	list.Build(drawing.Layout, show.Interaction)
	last := list.Commands[len(list.Commands)-1]
	if ring, want := last.Matrix.Bounds(last.Rect), drawing.Parts[1].Bounds(); last.Role != widget.RoleFocusRing || ring != want {
		t.Errorf("the ring is %v, want %v", ring, want)
	}
}
