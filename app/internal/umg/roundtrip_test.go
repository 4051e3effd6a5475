package umg

import (
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/persist/unreal"
	"wbpsm/presets"
	"wbpsm/runtime/widget"
	"wbpsm/runtime/widget/typeset"
)

// pasted is a widget that was copied and then imported, with the original beside it.
type pasted struct {
	*converter
	layout *widget.Layout
	// indexes holds the imported parts by name.
	indexes map[model.PartName]int
	// originals holds the original's reference for each object path.
	originals map[model.Reference]model.Reference
}

// paste copies a file's widget and imports the text. It then does what the text leaves to Unreal: it finds the assets that the text
// names, and gives the blueprint its design size.
func paste(t rapid.TB, file *model.File) pasted {
	p := pasted{converter: newConverter(file), indexes: map[model.PartName]int{}, originals: map[model.Reference]model.Reference{}}
	root := p.convert(0)
	text := unreal.WriteWidgets([]unreal.Copied{{Part: root}})
	imported, err := unreal.Import(unreal.Clipboard, []byte(text))
	persisttest.Must(t, err)
	for link := range p.tree.File.Links {
		if link.Kind == model.ImageFile || link.Kind == model.FontFile {
			p.originals[p.asset(link.Reference, link.Kind)] = link.Reference
		}
	}
	written, read := slices.Collect((&model.Widget{Root: root}).Parts()), slices.Collect(imported.Widget.Parts())
	for i, part := range read {
		if len(read) != len(written) || part.Name != written[i].Name || part.Class != written[i].Class {
			t.Fatalf("%s: the %s %s is imported as the %s %s", file.Path, written[i].Class, written[i].Name, part.Class, part.Name)
		}
		p.findAssets(t, text, part, written[i])
	}
	size := p.converter.layout.Parts[0].Size
	imported.Widget.DesignSizeMode, imported.Widget.DesignSize = model.DesignCustom, model.Vector{size.X, size.Y}
	p.layout = widget.Place((&model.File{Document: imported.Widget, Links: p.tree.File.Links}).PartTree(), nil, geom.Identity)
	for i, part := range p.layout.Parts {
		p.indexes[part.Part.Name] = i
	}
	return p
}

func (p pasted) findAssets(t rapid.TB, text string, part, written *model.Part) {
	find := func(path model.Reference) model.Reference {
		if !strings.Contains(text, string(path)) {
			t.Fatalf("the text does not name %s", path)
		}
		return p.originals[path]
	}
	if part.Class.Info().Painted && part.Class != model.ClassTextBlock && part.Class != model.ClassBackgroundBlur {
		part.Image = find(written.Image)
	}
	for read, brush := range map[*model.Brush]*model.Brush{
		part.TrackBrush: written.TrackBrush, part.CheckedBrush: written.CheckedBrush, part.DisabledBrush: written.DisabledBrush,
	} {
		if read != nil && brush != nil {
			read.Image = find(brush.Image)
		}
	}
	index := slices.Index(p.names, part.Name)
	if part.TextStyle != nil {
		if part.TextStyle.Font = find(written.TextStyle.Font); written.TextStyle.Font != "" && part.TextStyle.Typeface == "Regular" {
			part.TextStyle.Typeface = written.TextStyle.Typeface // without the font, the importer took Roboto's
		}
		if part.TextStyle.Font != "" && written.TextStyle.Typeface == "Bold" {
			part.TextStyle.Typeface = "Bold"
		}
		// The editor's own typeface is put back, so that the sizes can be compared.
		owner := slices.Index(p.names, model.PartName(strings.TrimSuffix(string(part.Name), "_Text")))
		if style := p.tree.Parts[max(index, owner, 0)].TextStyle; style != nil && typeset.IsInter(style.Typeface) {
			part.TextStyle.Typeface = style.Typeface
		}
	}
	if find(written.WidgetClass); written.WidgetClass != "" {
		part.Nesting = p.tree.Parts[index].Nesting
	}
	// Slate's size box asks for no room while its child is collapsed.
	isSizer := index < 0 && len(part.Children) == 1 && part.Class == model.ClassSizeBox
	if isSizer && part.Children[0].SlateVisibility() == model.SlateCollapsed {
		part.SetSlateVisibility(model.SlateCollapsed)
	}
}

const tolerance = 0.02

func near(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}

func corners(r geom.Rect) []float64 { return []float64{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

// stroke is one thing that a widget draws, in terms that do not depend on the parts that draw it.
type stroke struct {
	part    model.PartName
	kind    widget.CommandKind
	image   *model.Image
	numbers []float64
}

func strokes(layout *widget.Layout) (all []stroke) {
	var list widget.DrawList
	list.Build(layout, widget.Interaction{})
	for _, c := range list.Commands {
		part := layout.Parts[c.Part].Part
		// The engine draws these in its own style.
		if c.Role == widget.RoleMark || part.Class == model.ClassThrobber || part.Class == model.ClassCircularThrobber {
			continue
		}
		numbers := slices.Concat(c.Color[:], corners(c.Matrix.Bounds(c.Rect)), c.Radii[:], c.Margin[:], []float64{c.OutlineWidth, c.Blur})
		if c.Kind == widget.DrawText {
			// The middle of a line stays in place in another typeface. Under a shear or a turn, that is all that can be compared.
			line := c.Text.Lines[0]
			middle := c.Matrix.Apply(line.Origin.Add(geom.Pt(line.Width*c.Text.Size/2, 0)))
			numbers = slices.Concat(c.Color[:], []float64{middle.X * tolerance, middle.Y, c.Text.Size, float64(len(c.Text.Lines))})
		}
		all = append(all, stroke{part.Name, c.Kind, c.Image, numbers})
	}
	return all
}

// differences lists the ways in which the pasted widget is not the original: a part's class, rectangle or rest look, or what is drawn.
func (p pasted) differences() (found []string) {
	for i, want := range p.converter.layout.Parts {
		at, isPasted := p.indexes[p.names[i]]
		if !isPasted {
			at, isPasted = p.indexes[want.Part.Name] // a part of a nested blueprint
		}
		if !isPasted {
			if !model.IsNone(want.Part.Name) {
				found = append(found, fmt.Sprintf("%s is missing", want.Part.Name))
			}
			continue
		}
		got := p.layout.Parts[at]
		if want.Visible && !near(corners(got.LayoutRect), corners(want.LayoutRect)) {
			found = append(found, fmt.Sprintf("%s lies at %v, not %v", p.names[i], got.LayoutRect, want.LayoutRect))
		}
		if want.Part.Class.Info().Painted && len(want.Part.Children) == 0 && want.Part.Text == "" && got.Part.Class != want.Part.Class {
			found = append(found, fmt.Sprintf("%s is a %s, not a %s", p.names[i], got.Part.Class, want.Part.Class))
		}
		for _, target := range keptTargets {
			if field.SuitsPartAt(target, p.tree, i) && !near(components(got.Look, target), components(want.Look, target)) {
				found = append(found, fmt.Sprintf("%s has the %s %v", p.names[i], target, components(got.Look, target)))
			}
		}
		if hasText(want.Part.Class) && got.Look.Text != want.Look.Text {
			found = append(found, fmt.Sprintf("%s says %q", p.names[i], got.Look.Text))
		}
	}
	got, want := strokes(p.layout), strokes(p.converter.layout)
	for i := range min(len(got), len(want)) {
		if got[i].kind != want[i].kind || got[i].image != want[i].image || !near(got[i].numbers, want[i].numbers) {
			return append(found, fmt.Sprintf("it draws %.3v\ninstead of %.3v (%s)", got[i], want[i], want[i].part))
		}
	}
	if len(got) != len(want) {
		found = append(found, fmt.Sprintf("it draws %d things instead of %d", len(got), len(want)))
	}
	return found
}

// keptTargets holds the properties whose rest values the widget with a part's name has as they are. Colours may be multiplied together.
var keptTargets = []model.Target{
	model.TargetRenderOpacity, model.TargetRenderAngle, model.TargetRenderTranslation, model.TargetRenderScale, model.TargetRenderShear,
	model.TargetRenderPivot, model.TargetVisibility, model.TargetIsEnabled, model.TargetPercent, model.TargetIsChecked,
	model.TargetBlurStrength, model.TargetActiveWidgetIndex,
}

func components(look *model.Look, target model.Target) []float64 {
	return xslices.Map(xslices.Range(target.Components()), func(i int) float64 { return look.Component(target, i) })
}

func checkRoundTrip(t *testing.T, name string, file *model.File) pasted {
	t.Helper()
	p := paste(t, file)
	if found := p.differences(); len(found) > 0 {
		t.Errorf("%s: %d differences: %s", name, len(found), strings.Join(found[:min(len(found), 3)], "\n"))
	}
	return p
}

func TestPresetsSurviveARoundTrip(t *testing.T) {
	for _, preset := range presets.All() {
		definition, err := presets.Load(preset.Name)
		persisttest.Must(t, err)
		if p := checkRoundTrip(t, preset.Name, model.BundleOf(definition).Root); len(p.losses.order) > 0 {
			t.Errorf("%s loses %v", preset.Name, p.losses.sentences(maxListedParts))
		}
	}
}

func TestFixturesSurviveARoundTrip(t *testing.T) {
	checkRoundTrip(t, "the shop", persisttest.Shop().Load(t, "Shop.wbpsm.json").Root)
	checkRoundTrip(t, "every class", persisttest.Files{"All.wbpwidget.json": everyClass, "Card.wbpwidget.json": card}.
		Load(t, "All.wbpwidget.json").Root)
}

const card = `{"Root": {"Name": "Face", "Class": "Border", "Width": 90, "Height": 60, "Fill": [0.1, 0.2, 0.3, 1], "CornerRadius": 6,
	"Children": [{"Name": "Rows", "Class": "VerticalBox", "Slot": {"Padding": [4, 4, 4, 4]}, "Children": [
		{"Name": "Title", "Class": "TextBlock", "Text": "Card", "TextStyle": {"Size": 10}},
		{"Name": "Extra", "Class": "NamedSlot", "Children": [{"Name": "Hint", "Class": "Image", "Width": 5, "Height": 5}]}]}]},
	"Exposed": [{"Name": "Title", "WidgetName": "Title", "Target": "Text"}]}`

const everyClass = `{"Root": {"Name": "All", "Class": "WrapBox", "Spacing": [5, 7], "WrapSize": 700, "LineJustification": "Center",
	"Children": [
	{"Name": "Card2", "Class": "UserWidget", "WidgetClass": "Card.wbpwidget.json", "Values": [{"Name": "Title", "Text": "Two"}],
		"ContentPadding": [1, 2, 3, 4], "Children": [{"Name": "Badge", "Class": "Image", "Width": 8, "Height": 9, "Slot": {}}]},
	{"Name": "List", "Class": "ListView", "WidgetClass": "Card.wbpwidget.json", "Items": [{}, {}, {}], "Spacing": [3, 6], "Height": 150},
	{"Name": "Tiles", "Class": "TileView", "WidgetClass": "Card.wbpwidget.json", "Items": [{}, {}, {}], "Spacing": [3, 6],
		"EntrySize": [100, 70], "Width": 230, "Height": 200},
	{"Name": "Check", "Class": "CheckBox", "IsChecked": true,
		"Children": [{"Name": "Why", "Class": "TextBlock", "Text": "On", "TextStyle": {}}]},
	{"Name": "Volume", "Class": "Slider", "Percent": 0.3, "Width": 120, "Color": [1, 0.5, 0.5, 1]},
	{"Name": "Field", "Class": "EditableTextBox", "HintText": "Name", "TextStyle": {"Size": 12}, "MinDesiredSize": [80, 0]},
	{"Name": "Choice", "Class": "ComboBox", "Text": "High", "TextStyle": {"Size": 12}, "ContentPadding": [4, 2, 4, 2]},
	{"Name": "Dots", "Class": "Throbber", "NumberOfPieces": 5}, {"Name": "Wheel", "Class": "CircularThrobber", "Width": 50, "Height": 50},
	{"Name": "Frost", "Class": "BackgroundBlur", "BlurStrength": 6, "Fill": [0, 0, 0, 0.4], "Width": 40, "Height": 40},
	{"Name": "Safe", "Class": "SafeZone", "Width": 60, "Children": [{"Name": "Inside", "Class": "Image",
		"Slot": {"HorizontalAlignment": "Right"}}]},
	{"Name": "Story", "Class": "TextBlock", "Text": "A long line that has to wrap\nand another", "Width": 140,
		"Slot": {"bForceNewLine": true},
		"TextStyle": {"Size": 14, "Typeface": "Light", "bAutoWrapText": true, "LetterSpacing": 50, "Transform": "ToUpper",
			"LineHeight": 1.2,
		"OutlineSize": 2, "ShadowOffset": [2, 3], "ShadowColor": [0, 0, 0, 0.5], "Justification": "Right", "Color": [1, 1, 0, 1]}},
	{"Name": "Go", "Class": "Button", "Text": "Go", "TextStyle": {"Justification": "Center"}, "ContentPadding": [12, 4, 12, 4],
		"DrawAs": "RoundedBox", "CornerRadii": [1, 2, 3, 4], "OutlineWidth": 2, "OutlineColor": [1, 0, 0, 0.5]}]}}`

var generatedClasses = []model.PartClass{
	model.ClassPanel, model.ClassBorder, model.ClassButton, model.ClassImage, model.ClassTextBlock, model.ClassProgressBar,
	model.ClassCanvasPanel, model.ClassHorizontalBox, model.ClassVerticalBox, model.ClassOverlay, model.ClassSizeBox, model.ClassScaleBox,
	model.ClassSpacer, model.ClassWidgetSwitcher, model.ClassScrollBox, model.ClassGridPanel, model.ClassUniformGridPanel,
	model.ClassWrapBox, model.ClassSafeZone, model.ClassNamedSlot, model.ClassBackgroundBlur, model.ClassSlider,
}

// generatePart returns a random tree. parent is nil for the root, and count numbers the parts.
func generatePart(t *rapid.T, parent *model.Part, depth int, count *int) *model.Part {
	sometimes := func(what string) bool { return rapid.IntRange(0, 3).Draw(t, what) == 3 }
	number := func(what string, low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, what)) }
	color := func(what string) model.Color {
		return model.Color{number(what, 0, 4) / 4, 0.5, 1, number("alpha", 1, 2) / 2}
	}
	*count++
	part := model.NewPart(model.PartName(fmt.Sprint("Part", *count)))
	part.Class = rapid.SampledFrom(generatedClasses).Draw(t, "class")
	if parent != nil && !sometimes("no slot") {
		part.Slot = model.NewSlot()
	}
	isFree := parent != nil && parent.PlacesFreely(part)
	if isFree {
		part.X, part.Y = number("x", -20, 80), number("y", -20, 80)
	}
	if slot := part.Slot; slot != nil && isFree {
		slot.AnchorMin = model.Vector{number("anchor", 0, 1) / 2, number("anchor", 0, 1)}
		slot.AnchorMax = model.Vector{slot.AnchorMin[0] + number("stretch", 0, 1)/2, slot.AnchorMin[1]}
		slot.Alignment, slot.OffsetRight = model.Vector{number("alignment", 0, 2) / 2, 0}, number("right", 0, 9)
		slot.AutoSize, slot.ZOrder = sometimes("auto"), int(number("z", 0, 1))
	} else if slot != nil {
		slot.Padding = model.Margin{number("left", 0, 9), number("top", 0, 9), 2, 0}
		slot.HorizontalAlignment = model.HorizontalAlignment(number("across", 0, 4))
		slot.VerticalAlignment = model.VerticalAlignment(number("down", 0, 4))
		slot.SizeRule, slot.FillWeight = model.SizeRule(number("rule", 0, 1)), number("weight", 1, 3)
		slot.Row, slot.Column = int(number("row", 0, 2)), int(number("column", 0, 2))
	}
	if part.Class == model.ClassTextBlock || sometimes("text") && part.Class != model.ClassSlider {
		part.Text = "Hi"
		if !sometimes("label") {
			part.TextStyle = model.NewTextStyle()
		}
	}
	// A label changes its typeface, and some classes ask for no room for their own text. The copy notes both, so they have a size here.
	isStyledBlock := part.Class == model.ClassTextBlock && part.TextStyle != nil
	if part.Text != "" && !isStyledBlock && part.Slot != nil {
		part.Slot.AutoSize = false
	}
	if part.Text != "" || parent == nil || !sometimes("no size") {
		part.Width, part.Height = number("width", 60, 300), number("height", 50, 200)
	}
	if sometimes("fill") {
		part.Fill, part.CornerRadius = color("fill"), number("radius", 0, 2)*4
	}
	if sometimes("colour") {
		part.Color, part.ContentColor, part.BackgroundColor = color("colour"), color("content"), color("background")
	}
	if sometimes("transform") && !hasOwnAnimations(part.Class) {
		part.RenderAngle, part.RenderPivot = number("angle", 0, 90), model.Vector{0, 1}
		part.RenderTranslation, part.RenderScale, part.RenderOpacity = model.Vector{3, 4}, model.Vector{1, 0.5}, 0.5
	}
	part.Percent, part.Stretch = number("percent", 0, 4)/4, model.Stretch(number("stretch", 0, 2))
	most := min(part.Class.Info().MaxChildren, 3)
	if part.Class.IsVersion1() {
		most = 3
	}
	for range int(number("children", 0, min(most, 3*depth))) {
		part.Children = append(part.Children, generatePart(t, part, depth-1, count))
	}
	return part
}

func TestGeneratedTreesSurviveARoundTrip(t *testing.T) {
	persisttest.Check(t, func(t *rapid.T) {
		root := generatePart(t, nil, 3, new(0))
		if found := paste(t, model.BundleOf(&model.Widget{Root: root}).Root).differences(); len(found) > 0 {
			t.Fatalf("%s\nin %s", strings.Join(found, "\n"), strings.Fields(persisttest.Text(t, &model.Widget{Root: root})))
		}
	})
}

func TestSharedBlueprintsSurviveARoundTrip(t *testing.T) {
	resolver, blueprints, parts := persist.Resolver{Cache: &persist.Cache{}, Index: &persist.Index{}}, 0, 0
	persisttest.Must(t, filepath.WalkDir(persisttest.Shared(t, "uasset/projects")[0], func(path string, _ fs.DirEntry, err error) error {
		if !model.IsAssetFile(path) {
			return err
		}
		// Most other assets are textures.
		if bundle, loadErr := resolver.Load(path); loadErr == nil && len(bundle.Root.PartTree().Parts) > 0 {
			blueprints, parts = blueprints+1, parts+len(checkRoundTrip(t, path, bundle.Root).names)
		}
		return err
	}))
	if t.Logf("%d blueprints with %d parts", blueprints, parts); blueprints != 155 {
		t.Error("expected 155 blueprints")
	}
}
