package c_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/widget"
)

var boxesProgram = sync.OnceValues(func() (string, error) { return link("wbpsm-boxes", "boxes/*.c") })

// playBoxes returns the lines that boxes/main.c prints for a bundle.
func playBoxes(t *testing.T, bundle *model.Bundle, steps ...string) []string {
	t.Helper()
	played := run(t, boxesProgram, append([]string{write(t, t.TempDir(), "Test.wbpack", packOf(t, bundle, false))}, steps...)...)
	if played.status != 0 {
		t.Fatalf("status %d: %s", played.status, played.errors)
	}
	return strings.Split(strings.TrimSpace(played.output), "\n")
}

// preview gives inputs to the Go engine as the editor's preview does, and writes down the lines that the C should print.
type preview struct {
	machine      runtime.Machine
	layout, rest *widget.Layout
	input        *widget.Input
	steps, lines []string
}

func (p *preview) update() {
	var pose runtime.Pose
	p.machine.Pose(&pose)
	p.layout.Update(pose.Looks)
}

var withoutBrackets = strings.NewReplacer("[", "", "]", "", "{", "", "}", "")

func (p *preview) print(items ...any) {
	p.lines = append(p.lines, withoutBrackets.Replace(fmt.Sprintln(items...)))
}

func (p *preview) step(t *testing.T, r *rand.Rand) {
	part := &p.layout.Parts[r.IntN(len(p.layout.Parts))]
	at := part.Matrix.Apply(geom.Pt(r.Float64()*part.Size.X, r.Float64()*part.Size.Y)).Add(geom.Pt(r.Float64(), r.Float64()))
	give := func(letter string, number float64, do func()) {
		do()
		p.steps = append(p.steps, letter, fmt.Sprint(at.X), fmt.Sprint(at.Y), fmt.Sprint(number))
		p.update()
		p.describe(at)
	}
	switch direction, seconds := model.NavigationDirection(r.IntN(6)), float64(r.IntN(700))/1000; r.IntN(12) {
	case 0, 1, 2:
		give("t", seconds, func() { must(t, p.machine.TickSeconds(seconds)) })
	case 3:
		give("l", 0, p.input.RemovePointer)
	case 4, 5:
		give("h", 0, func() { p.input.MovePointer(at) })
		give("p", 1, func() { p.input.Press(at) })
		fallthrough
	case 6:
		give("p", 0, func() { p.input.Release(at) })
	case 7:
		give("k", 1, p.input.PressFocused)
		if r.IntN(4) > 0 {
			give("k", 0, p.input.ReleaseFocused)
		}
	default:
		give("n", float64(direction), func() { p.input.Navigate(direction) })
	}
}

func (p *preview) describe(at geom.Point) {
	states, hidden := []model.StateName{p.machine.State()}, []int{}
	for _, instance := range p.machine.Instances() {
		states = append(states, instance.State())
	}
	for i := range p.layout.Parts {
		if !p.layout.Parts[i].Visible {
			hidden = append(hidden, i)
		}
	}
	p.print("focus", p.machine.FocusedPart())
	p.print("at", append(p.layout.HitsAt(at), -1)[0])
	p.print("states", states)
	p.print("hidden", hidden)

	// A throbber stands still in the C runtime.
	var list widget.DrawList
	interaction := p.input.Interaction()
	interaction.Time = 0
	list.Build(p.layout, interaction)
	for _, c := range list.Commands {
		clip := geom.Rect{Min: geom.Pt(-1e7, -1e7), Max: geom.Pt(1e7, 1e7)}
		for i := c.Clip; i >= 0; i = list.Clips[i].Outer {
			b := list.Clips[i].Matrix.Bounds(list.Clips[i].Rect)
			clip.Min = geom.Pt(max(clip.Min.X, b.Min.X), max(clip.Min.Y, b.Min.Y))
			clip.Max = geom.Pt(min(clip.Max.X, b.Max.X), min(clip.Max.Y, b.Max.Y))
		}
		if clip.Width() > 0 && clip.Height() > 0 {
			p.describeCommand(&c, clip)
		}
	}
}

func (p *preview) describeCommand(c *widget.Command, clip geom.Rect) {
	kinds := []widget.CommandKind{widget.DrawBox, widget.DrawImage, widget.DrawNineSlice, widget.DrawText, widget.DrawBlur}
	var look, place []any
	if c.Kind == widget.DrawText {
		baseline, placed := c.Text.Lines[0].Origin.Y, &p.layout.Parts[c.Part]
		if p.layout.TextFrame(c.Part).WrapWidth > 0 {
			baseline = 0
		}
		look, place = []any{c.ShadowColor, c.Text.Size, c.Text.OutlineSize, cmp.Or(placed.Look.Text, placed.Part.HintText)}, []any{baseline}
	} else {
		size := len(cmp.Or(c.Image, &model.Image{}).Data)
		look = []any{c.Margin, c.OutlineWidth, c.Blur, size, int(c.Tiling), int(c.Mirroring), model.Bool(c.Hollow).Number}
		place = []any{c.Rect, c.Radii}
	}
	place = append(place, c.Matrix, clip)
	// The C runtime has no layout, so a part that another's text has moved can only be compared by its look.
	if p.rest != nil && p.layout.Parts[c.Part].LayoutRect != p.rest.Parts[c.Part].LayoutRect {
		place = []any{"anywhere"}
	}
	p.print("draw", c.Part, slices.Index(kinds, c.Kind), c.Color, c.OutlineColor, look, "|", place)
}

func sameWords(inC, inGo string) bool {
	if look, found := strings.CutSuffix(inGo, "| anywhere\n"); found {
		inC, _, _ = strings.Cut(inC, "|")
		inGo = look
	}
	return slices.EqualFunc(strings.Fields(inC), strings.Fields(inGo), func(a, b string) bool {
		if a == b {
			return true
		}
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return errX == nil && errY == nil && math.Abs(x-y) < 1e-3
	})
}

// compareBoxes gives random inputs to both engines. Unless the layout changes, every part must also be drawn in the same place.
func compareBoxes(t *testing.T, bundle *model.Bundle, r *rand.Rand, steps int, layoutChanges bool) {
	program, err := runtime.Compile(bundle, runtime.Options{})
	must(t, err)
	p := &preview{machine: runtime.New(program), layout: widget.NewLayout(program.PartTree())}
	if p.input = widget.NewInput(p.machine, p.layout); layoutChanges {
		p.rest = widget.Place(program.PartTree(), nil, geom.Identity)
	}
	p.machine.Start()
	p.update()
	for range steps {
		p.step(t, r)
	}
	lines, step := playBoxes(t, bundle, p.steps...), -1
	for i, want := range p.lines {
		if strings.HasPrefix(want, "focus") {
			step++
		}
		if i == len(lines) {
			t.Fatalf("only Go printed %s", want)
		}
		if got := lines[i]; !sameWords(got, want) {
			t.Fatalf("after step %d, %v\nC:  %s\nGo: %s", step, p.steps[4*step:][:4], got, want)
		}
	}
	if len(lines) > len(p.lines) {
		t.Errorf("only the C printed %s", lines[len(p.lines)])
	}
}

func TestTheShowcaseIsDrawnHitAndNavigatedAsInThePreview(t *testing.T) {
	bundle, err := persist.Load("../../examples/main-menu/Game.wbpsm.json")
	must(t, err)
	compareBoxes(t, bundle, rand.New(rand.NewPCG(1, 1)), 150, true)
}

func TestGeneratedWidgetsAreDrawnHitAndNavigatedAsInThePreview(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 2))
			compareBoxes(t, randomScreen(t, r), r, 40, false)
		})
	}
}

func TestAHiddenPartHasTheBoxThatItGetsWhenItIsShown(t *testing.T) {
	bundle := persisttest.Files{"Test.wbpsm.json": `{"FormatVersion": 2, "InitialState": "A", "States": [{"StateName": "A"}], "Widget": {
		"Root": {"Name": "Column", "Class": "VerticalBox", "Width": 100, "Height": 300, "Children": [
			{"Name": "First", "Class": "Border", "Height": 10, "Slot": {}, "Visibility": false, "Collapsed": true},
			{"Name": "Second", "Class": "Border", "Height": 20, "Slot": {}, "Visibility": false, "Collapsed": true},
			{"Name": "Zoom", "Class": "ScaleBox", "Height": 40, "Stretch": "ScaleToFit", "Slot": {}, "Children": [
				{"Name": "Small", "Class": "Border", "Width": 10, "Height": 10, "Slot": {}, "RenderScale": [3, 3]}]},
			{"Name": "Pages", "Class": "WidgetSwitcher", "Slot": {}, "Children": [
				{"Name": "Short", "Class": "Border", "Height": 5, "Slot": {}},
				{"Name": "Tall", "Class": "Border", "Height": 50, "Slot": {}}]}]}}}`}.Load(t, "Test.wbpsm.json")
	want := []string{
		"part Column 0 0 100 300 1", "part First 0 0 100 10 1", "part Second 0 0 100 20 1", "part Zoom 0 0 100 40 1",
		"part Small 30 0 40 40 4", "part Pages 0 40 100 5 1", "part Short 0 40 100 5 1", "part Tall 0 40 100 50 1",
	}
	if got := playBoxes(t, bundle); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAPackHoldsEachFileOnceAndOnlyNamesTheBuiltInFonts(t *testing.T) {
	picture, font := pngOf(t, 3, 2), persisttest.Content(t, "../../examples/go-game/ui/GoSmallcaps.ttf")
	files := persisttest.Files{
		"a.png": picture, "inner/copy.png": picture, "Small.ttf": font,
		"inner/Icon.wbpsm.json": `{"FormatVersion": 2, "InitialState": "A", "States": [{"StateName": "A"}], "Widget": {
			"Root": {"Name": "Icon", "Class": "Image", "Image": "copy.png"}}}`,
		"Test.wbpsm.json": `{"FormatVersion": 2, "InitialState": "A", "States": [{"StateName": "A"}], "Widget": {
			"Root": {"Name": "Root", "Class": "Overlay", "Children": [
				{"Name": "Own", "Class": "TextBlock", "Text": "a", "TextStyle": {"Font": "Small.ttf"}},
				{"Name": "Usual", "Class": "TextBlock", "Text": "b", "TextStyle": {"Typeface": "Bold Italic"}},
				{"Name": "Picture", "Class": "Image", "Image": "a.png"},
				{"Name": "Engine", "Class": "Image", "Image": "/Engine/T_Dot.T_Dot"},
				{"Name": "Nested", "Class": "UserWidget", "Definition": "inner/Icon.wbpsm.json"}]}}}`,
	}
	bundle := files.Load(t, "Test.wbpsm.json")
	want := []string{
		fmt.Sprint("asset Small.ttf 0 0 ", len(font)), "asset Roboto-BoldItalic.ttf 0 0 0", fmt.Sprint("asset a.png 3 2 ", len(picture)),
		"asset /Engine/T_Dot.T_Dot 0 0 0",
	}
	got := xslices.Filter(playBoxes(t, bundle), func(line string) bool { return strings.HasPrefix(line, "asset") })
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	built := packOf(t, bundle, false)
	if bytes.Count(built, []byte(picture)) != 1 || !bytes.Contains(built, []byte(font)) {
		t.Error("the pack should hold each file as it is, once")
	}
	if !bytes.Equal(built, packOf(t, files.Load(t, "Test.wbpsm.json"), false)) {
		t.Error("the same files in another folder gave another pack")
	}
}
