package form

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/session"
	"wbpsm/runtime/widget"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
)

const cardParts = `{"Root": {"Name": "Root", "Class": "CanvasPanel", "Children": [
  {"Name": "Title", "Class": "TextBlock", "X": 1, "Y": 2, "Text": "Gem", "TextStyle": {}},
  {"Name": "Art", "Class": "Image", "X": 3, "Y": 4},
  {"Name": "Column", "Class": "VerticalBox", "Children": [{"Name": "Bar", "Class": "ProgressBar"}]}]}}`

const title, art, bar model.Path = "Root.Children[0]", "Root.Children[1]", "Root.Children[2].Children[0]"

func mountParts(t *testing.T, widget string, paths ...model.Path) (*pt.Harness, func(model.Path) *model.Part) {
	b := pt.NewHarness(t, persisttest.Parse(t, model.WidgetFile, widget))
	f := New(b)
	b.Mount(f.View, func(focus session.Focus, _ session.Change) { f.ShowAll(focus, paths) })
	return b, func(path model.Path) *model.Part { return edit.PartAt(b.Document(), path) }
}

func TestAPartShowsWhatMattersForItsClassAndItsParents(t *testing.T) {
	b, part := mountParts(t, cardParts, bar)
	b.Expect("Percent", "Padding", "Size rule")
	for _, other := range []string{"Typeface", "Position", "Anchor", "Checked", "Collapse"} {
		b.ExpectNo(other)
	}
	b.Fill("Padding", "2*4, 3")
	b.Tap("Right")
	b.Choose("Visibility", "collapsed")
	b.Choose("Draw as", "nine")
	pt.Equal(t, "the padding", part(bar).Slot.Padding, model.Margin{8, 3, 8, 3})
	pt.Equal(t, "the alignment", part(bar).Slot.HorizontalAlignment, model.HAlignRight)
	pt.Equal(t, "the visibility", part(bar).SlateVisibility(), model.SlateCollapsed)
	pt.Equal(t, "the slice margin", part(bar).Margin[0], 0.25)
}

func TestAnImageHasAFillAndATint(t *testing.T) {
	b, _ := mountParts(t, cardParts, art)
	b.Expect("Fill", "Tint")
	b.ExpectNo("Background colour")
}

func TestABrushsSummaryShowsItsColour(t *testing.T) {
	b, _ := mountParts(t, `{"Root": {"Class": "Button", "HoveredBrush": {"Fill": [0, 1, 0, 1]}}}`, "Root")
	red := model.Color{1, 0, 0, 1}
	pt.Equal(t, "the edit", b.Apply(edit.Set("Root.HoveredBrush.Fill", red)), nil)
	b.Settle()
	isRed := func(swatch *canvas.Rectangle) bool { return swatch.FillColor == red.SRGB() }
	pt.Equal(t, "whether a swatch is red", slices.ContainsFunc(pt.All[*canvas.Rectangle](b.Canvas.Content()), isRed), true)
}

func TestPartsAreEditedTogetherAndKeepTheirOtherAxis(t *testing.T) {
	b, part := mountParts(t, cardParts, title, art)
	b.ExpectNo("Typeface")
	before := b.Document()
	b.Fill("Position", "120/2+8")
	pt.Equal(t, "the places", [2]model.Box{part(title).Box, part(art).Box}, [2]model.Box{{X: 68, Y: 2}, {X: 68, Y: 4}})
	b.Undo()
	pt.Equal(t, "the document after one undo", b.Document(), before)
}

func TestATextIsExposedAndBoundAndGetsAFont(t *testing.T) {
	b, part := mountParts(t, cardParts, title)
	b.Choose("Typeface", "Light")
	b.Files = []string{"Fancy.ttf"}
	b.Tap("Browse for a font file")
	b.Tap("Expose text")
	b.Tap("Bind text")
	b.Type("Price")
	b.Press("Return")
	exposed := model.ExposedProperty{Name: "Title", WidgetName: "Title", Target: model.TargetText}
	pt.Equal(t, "what is exposed", edit.WidgetOf(b.Document()).Exposed[0], exposed)
	pt.Equal(t, "the key", part(title).Bindings[0].Key, "Price")
	pt.Equal(t, "the font", string(part(title).TextStyle.Font)+" "+string(part(title).TextStyle.Typeface), "Fancy.ttf Light")
}

func TestAPropertyIsBoundToANewFieldOrAnExistingOne(t *testing.T) {
	b, part := mountParts(t, cardParts, title)
	before := b.Document()
	bind := func(name string) model.PropertyBinding {
		b.Tap("Bind text")
		b.Type(name)
		b.Press("Return")
		return part(title).Bindings[0]
	}
	pt.Equal(t, "the binding", bind("Item.Name").Field, "Name")
	pt.Equal(t, "the field's first value", edit.WidgetOf(b.Document()).ViewModels[0].Value[0].Value, model.Text("Gem"))
	b.Undo()
	pt.Equal(t, "the document after one undo", b.Document(), before)
	bind("Price")
	next := bind("IsHovered")
	pt.Equal(t, "the binding that replaces a key", fmt.Sprintln(next.Key, next.ViewModel, next.Field), " Pointer IsHovered\n")
}

func TestWrappingGivesATextInACanvasAnEdge(t *testing.T) {
	b, part := mountParts(t, `{"Root": {"Class": "CanvasPanel", "Width": 200, "Height": 300, "Children": [
		{"Class": "TextBlock", "X": 80, "Y": 50, "Slot": {"bAutoSize": true}, "Text": "Gem of the Deep", "TextStyle": {}}]}}`, title)
	before, oneLine := b.Document(), 40.0
	test.Tap(pt.Beside[*kit.Button](b.Screen, "Wrap"))
	text := part(title)
	if !text.TextStyle.AutoWrapText || text.Slot.AutoSize || text.X != 20 || text.Y != 50 || text.Width != 160 || text.Height <= oneLine {
		t.Errorf("the text is at %v, with the slot %v", text.Box, text.Slot)
	}
	b.Undo()
	pt.Equal(t, "the document after one undo", b.Document(), before)
}

func TestAnInstanceHasAFieldForEachExposedProperty(t *testing.T) {
	card := persisttest.Parse(t, model.WidgetFile, cardParts)
	card = pt.Must(edit.Batch("", edit.ToggleExposed(title, model.TargetText), edit.ToggleExposed(bar, model.TargetPercent)).Apply(card))
	b := pt.NewHarness(t, persisttest.Parse(t, model.WidgetFile, `{"Root": {"Class": "UserWidget", "WidgetClass": "Card"}}`))
	f := New(b)
	b.Mount(f.View, func(focus session.Focus, _ session.Change) {
		link := model.Link{Reference: "Card", Kind: model.WidgetFile}
		focus.Bundle.Root.Links = map[model.Link]model.LinkResult{link: {File: &model.File{Document: card}}}
		f.Show(focus, "Root")
	})
	b.Fill("Title", "Sword")
	b.Fill("Bar", "1/4")
	values := edit.PartAt(b.Document(), "Root").Values
	pt.Equal(t, "the title", values[0].Text, "Sword")
	pt.Equal(t, "the percent", values[1].Value, model.Number(0.25))
}

func TestArithmetic(t *testing.T) {
	for text, want := range map[string]float64{"120/2+8": 68, "7/2": 3.5, "0.1*3": 0.3, "-(2+3) * 2": -10, "010+1": 11} {
		if got, err := parseNumber(text, ""); got != want || err != nil {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"1/0", "4//2", "2+", "x+1", "1<<3", `"a"+1`, "1e308*10", "1e999999999*0+x"} {
		if got, err := parseNumber(text, ""); err == nil {
			t.Errorf("%s gives %v", text, got)
		}
	}
}

const labelOnAButton = `{"Root": {"Class": "Panel", "Width": 200, "Height": 56, "Children": [
	{"Class": "TextBlock", "Width": 200, "Height": 56, "Text": "Continue", "FontSize": 20, "Fill": [1, 0, 0, 1]%s}]}}`

func TestALabelKeepsItsLookWhenItGetsAStyle(t *testing.T) {
	for name, text := range map[string]string{
		"in a canvas": fmt.Sprintf(labelOnAButton, ""),
		"stretched":   fmt.Sprintf(labelOnAButton, `, "Slot": {"AnchorMax": [1, 1]}`),
		"in a box":    strings.Replace(fmt.Sprintf(labelOnAButton, `, "Slot": {}`), "Panel", "VerticalBox", 1),
	} {
		t.Run(name, func(t *testing.T) {
			b, part := mountParts(t, text, title)
			look := func() (geom.Point, string) {
				layout := widget.Place(model.BundleOf(b.Document()).Root.PartTree(), nil, geom.Identity)
				text := layout.Text(1)
				letters := fmt.Sprint(text.Block.Size, text.Block.Face.Family, text.Block.Face.Weight, text.Color)
				return layout.Parts[1].Matrix.Apply(text.Block.Lines[0].Origin), letters
			}
			start, letters := look()
			test.Tap(pt.Beside[*kit.Button](b.Screen, "Wrap"))
			newStart, newLetters := look()
			pt.Equal(t, "whether it wraps", part(title).TextStyle.AutoWrapText, true)
			pt.Equal(t, "the letters", newLetters, letters)
			if newStart.Sub(start).Length() > 1.5 {
				t.Errorf("the line has moved from %v to %v", start, newStart)
			}
		})
	}
}

func TestATextHasOneSizeAndOneColour(t *testing.T) {
	b, part := mountParts(t, fmt.Sprintf(labelOnAButton, ""), title)
	check := func() {
		b.ExpectNo("Font size")
		pt.Equal(t, "whether there is a Fill", slices.Contains(b.Texts(), "Fill"), false)
		pt.Equal(t, "the rows named Colour", xslices.Count(b.Texts(), func(text string) bool { return text == "Colour" }), 1)
	}
	check()
	b.Fill("Size (pt)", "30")
	b.Fill("Colour", "#00FF00")
	green := model.Color{0, 1, 0, 1}
	pt.Equal(t, "the label", fmt.Sprint(part(title).FontSize, part(title).Fill, part(title).TextStyle), fmt.Sprint(40, green, nil))
	b.Files = []string{"Fancy.ttf"}
	b.Tap("Browse for a font file")
	check()
	want := *part(title).TextStyle
	want.Font, want.Typeface, want.Size, want.Color, want.Justification = "Fancy.ttf", "", 30, green, model.JustifyCenter
	pt.Equal(t, "the style", *part(title).TextStyle, want)
}

func TestTypingASizeResizesThePartsThatFillAPanel(t *testing.T) {
	b := pt.NewHarness(t, persisttest.CurveButton(t).Widget)
	f := New(b)
	b.Mount(f.View, func(focus session.Focus, _ session.Change) { f.Show(focus, "Root") })
	b.Fill("Size", "320")
	root := edit.PartAt(b.Document(), "Root")
	for _, child := range root.Children {
		pt.Equal(t, "the right edge of "+string(child.Name), child.X+child.Width >= 320, true)
	}
}

func TestAFileIsListedByTheEndOfAnAbsolutePath(t *testing.T) {
	b, part := mountParts(t, cardParts, title)
	b.Files = []string{"/home/me/shop/fonts/Fancy.ttf"}
	b.Choose("Font", "fonts/Fancy.ttf")
	pt.Equal(t, "the font", string(part(title).TextStyle.Font), b.Files[0])
	pt.Equal(t, "the option", FilePicker(b, nil, "", nil).Options[0].Text, "fonts/Fancy.ttf")
}

func TestEnterConfirmsAPartsText(t *testing.T) {
	b, part := mountParts(t, cardParts, title)
	b.Fill("Text", "Claim loot")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the text", part(title).Text, "Claim loot")
	pt.Equal(t, "the focus", b.Canvas.Focused(), nil)
}
