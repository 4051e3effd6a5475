package umg

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/persist/unreal"
)

func load(t *testing.T, files persisttest.Files, name string) *model.File {
	return files.Load(t, name).Root
}

func mustCopy(t *testing.T, file *model.File, parts ...*model.Part) Copied {
	copied, err := Copy(file, parts)
	persisttest.Must(t, err)
	return copied
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is not in\n%s", part, text)
		}
	}
}

func TestTheTextHasTheFormThatTheDesignerCopies(t *testing.T) {
	file := load(t, persisttest.Files{"W.wbpwidget.json": `{"Root": {"Class": "CanvasPanel", "Children": [
		{"Name": "Other", "Class": "Image"},
		{"Name": "Row", "Class": "HorizontalBox", "X": 8, "Width": 200, "Height": 40, "RenderPivot": [0, 1],
			"Children": [{"Name": "Gap", "Class": "Spacer", "Width": 12.5, "Slot": {"SizeRule": "Fill"}}]}]}}`}, "W.wbpwidget.json")
	const want = `Begin Object Class=/Script/UMG.HorizontalBox Name="Row"
   Begin Object Class=/Script/UMG.HorizontalBoxSlot Name="HorizontalBoxSlot_0"
   End Object
   Begin Object Name="HorizontalBoxSlot_0"
      Size=(Value=1,SizeRule=Fill)
      HorizontalAlignment=HAlign_Fill
      VerticalAlignment=VAlign_Fill
      Parent="/Script/UMG.HorizontalBox'Row'"
      Content="/Script/UMG.Spacer'Gap'"
   End Object
   RenderTransformPivot=(X=0,Y=1)
   Visibility=SelfHitTestInvisible
   Slots(0)="/Script/UMG.HorizontalBoxSlot'HorizontalBoxSlot_0'"
   bExpandedInDesigner=True
   DisplayLabel="Row"
End Object
Begin Object Class=/Script/UMGEditor.WidgetSlotPair Name="WidgetSlotPair_0"
   WidgetName="Row"
   SlotPropertyNames(0)="LayoutData"
   SlotPropertyValues(0)="(Offsets=(Left=8,Top=0,Right=200,Bottom=40),Anchors=(Minimum=(X=0,Y=0),Maximum=(X=0,Y=0)),Alignment=(X=0,Y=0))"
End Object
Begin Object Class=/Script/UMG.Spacer Name="Gap"
   Size=(X=12.5,Y=0)
   Visibility=SelfHitTestInvisible
   DisplayLabel="Gap"
End Object
`
	if got := mustCopy(t, file, file.Document.(*model.Widget).Root.Children[1]); got.Text != want || got.Widgets != 2 {
		t.Errorf("it copies %d widgets:\n%s", got.Widgets, got.Text)
	}
}

var objectLine = regexp.MustCompile(`^ *(Begin Object( Class=[\w./]+)? Name="[^"'/.:|\\]+"|End Object|\w+(\(\d+\))?=[^\x00-\x1f]+)\n$`)

func TestUsersTextStaysText(t *testing.T) {
	pieces := []string{`"`, `'`, `\`, "\n", "\t", "End Object", ")", ",", "=", "|", "//", "None", "é😀", " ", ".", "A", "a", `\n`}
	awkward := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(list []string) string { return strings.Join(list, "") })
	persisttest.Check(t, func(t *rapid.T) {
		root := model.NewPart(model.PartName(awkward.Draw(t, "root")))
		root.Class = model.ClassVerticalBox
		for _, class := range []model.PartClass{model.ClassTextBlock, model.ClassEditableTextBox, model.ClassComboBox} {
			part := model.NewPart(model.PartName(awkward.Draw(t, "name")))
			part.Class, part.Text, part.TextStyle = class, awkward.Draw(t, "text"), model.NewTextStyle()
			part.TextStyle.Typeface = model.Label(awkward.Draw(t, "typeface"))
			root.Children = append(root.Children, part)
		}
		copied, err := Copy(model.BundleOf(&model.Widget{Root: root}).Root, nil)
		persisttest.Must(t, err)
		for line := range strings.Lines(copied.Text) {
			if !objectLine.MatchString(line) {
				t.Fatalf("it has the line %q", line)
			}
		}
		imported, err := unreal.Import(unreal.Clipboard, []byte(copied.Text))
		persisttest.Must(t, err)
		for i, want := range root.Children {
			if got := imported.Widget.Root.Children[i]; got.Text != want.Text {
				t.Fatalf("%q reads back as %q", want.Text, got.Text)
			}
		}
	})
}

func TestNestedWidgetsKeepTheirNames(t *testing.T) {
	copied := mustCopy(t, load(t, persisttest.Files{"Card.wbpwidget.json": card, "Shop.wbpwidget.json": `{"Root": {"Class": "VerticalBox",
		"Children": [{"Name": "Card2", "Class": "UserWidget", "WidgetClass": "Card.wbpwidget.json"},
		{"Name": "Shelf", "Class": "ListView", "WidgetClass": "Card.wbpwidget.json", "Items": [{}]},
		{"Name": "Frame", "Class": "UserWidget", "WidgetClass": "/Game/UI/WBP_Frame", "Children": [
			{"Name": "Body", "Class": "Image", "Slot": {"NamedSlot": "Content"}}]}]}}`}, "Shop.wbpwidget.json"))
	wantAll(t, copied.Text, `SizeBox Name="Card2"`, `TextBlock Name="Card2__Title"`, `TextBlock Name="Shelf__1__Title"`,
		`Class=/Game/UI/WBP_Frame.WBP_Frame_C Name="Frame"`, `Content="/Game/UI/WBP_Frame.WBP_Frame_C'Frame'"`,
		`NamedSlotBindings(0)=(Name="Content",Content="/Script/UMG.Image'Body'")`)
}

func TestFilesAreNamedAsTheAssetsThatTheyBecome(t *testing.T) {
	for file, want := range map[string]string{
		"/Game1/Content/UI/Gold coin.png": "/Game/UI/Gold_coin", "/Game1/Plugins/Ours/Shop/Content/Art/A.uasset": "/Shop/Art/A",
		"/Art/Sky.v2.jpg": "/Game/UI/Sky_v2",
	} {
		if got := packageAt(file); got != want {
			t.Errorf("%s becomes %s", file, got)
		}
	}
	copied := mustCopy(t, load(t, persisttest.Files{"W.wbpwidget.json": `{"Root": {"Class": "Overlay", "Children": [
		{"Class": "Image", "Image": "art/Coin.png"}, {"Class": "Image", "Image": "Texture2D'/Game/Art/T_Sky.T_Sky'"},
		{"Class": "TextBlock", "TextStyle": {"Font": "Title.ttf"}}]}}`}, "W.wbpwidget.json"))
	wantAll(t, copied.Text, `ResourceObject="/Script/Engine.Texture2D'/Game/UI/Coin.Coin'"`, `ResourceObject="/Game/Art/T_Sky.T_Sky"`,
		`FontObject="/Script/Engine.Font'/Game/UI/Title_Font.Title_Font'"`)
	wantAll(t, fmt.Sprint(copied.Notes), "Coin.png: import into /Game/UI", "Title.ttf: import into /Game/UI")
}

func TestTheNamedWidgetHasTheAnimatedProperty(t *testing.T) {
	for _, c := range []struct{ part, target, want, loss string }{
		{`"Class": "VerticalBox"`, "Color", `Border Name="It"`, ""},
		{`"Class": "VerticalBox", "Width": 9`, "RenderOpacity", `VerticalBox Name="It"`, ""},
		{`"Class": "VerticalBox", "Width": 9`, "Size", `SizeBox Name="It"`, ""},
		{`"Class": "Border", "Width": 9`, "Padding", `Content="/Script/UMG.SizeBox'It_Size'"`, ""},
		{`"Class": "TextBlock", "Fill": [1, 0, 0, 1]`, "Color", `ContentColorAndOpacity=(R=1,G=0,B=0,A=1)`, ""},
		{`"Class": "WidgetSwitcher", "Fill": [1, 0, 0, 1]`, "ActiveWidgetIndex", `WidgetSwitcher Name="It"`, ""},
		{`"Class": "Button", "Text": "Go"`, "Text", `TextBlock Name="It_Text"`, "It: Text is animated"},
		{`"Class": "ProgressBar", "Children": [{}]`, "RenderScale", `ProgressBar Name="It"`, "does not move with it"},
	} {
		copied := mustCopy(t, load(t, persisttest.Files{"W.wbpwidget.json": `{"Root": {"Class": "Overlay", "Children": [
			{"Name": "It", ` + c.part + `}]}, "Clips": [{"Name": "A", "Tracks": [{"WidgetName": "It", "Target": "` + c.target + `"}]}]}`,
		}, "W.wbpwidget.json"))
		wantAll(t, copied.Text, c.want)
		if losses := strings.Join(copied.Losses, "\n"); !strings.Contains(losses, c.loss) || c.loss == "" && losses != "" {
			t.Errorf("%s with %s animated loses %q", c.part, c.target, losses)
		}
	}
}

func TestFocusRulesAndStateBrushesAreCarried(t *testing.T) {
	file := load(t, persisttest.Files{"W.wbpwidget.json": `{"Root": {"Class": "VerticalBox", "Children": [
		{"Name": "A", "Class": "Button", "bIsFocusable": false, "Clipping": "ClipToBounds", "HoveredBrush": {"Fill": [0, 1, 0, 1]},
			"DisabledBrush": {"Fill": [0, 0, 1, 1], "CornerRadius": 3},
			"Navigation": [{"Direction": "Down", "Rule": "Explicit", "WidgetName": "B"}, {"Direction": "Up", "Rule": "Stop"}]},
		{"Name": "B", "Class": "Button"}]}}`}, "W.wbpwidget.json")
	imported, err := unreal.Import(unreal.Clipboard, []byte(mustCopy(t, file).Text))
	persisttest.Must(t, err)
	a := imported.Widget.Root.Children[0]
	got := fmt.Sprint(*a.Focusable, a.Clipping, a.HoveredBrush.Fill, a.PressedBrush.Fill, a.DisabledBrush.CornerRadius, a.Navigation)
	if got != "false ClipToBounds [0 1 0 1] [0 1 0 1] 3 [{Up Stop  <nil>} {Down Explicit B <nil>}]" {
		t.Errorf("it reads back as %s", got)
	}
}
