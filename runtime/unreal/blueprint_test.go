package unreal_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"wbpsm/persist/persisttest"
	ut "wbpsm/persist/unreal/uasset/uassettest"
)

// blueprint builds an asset, and beside it the list of its widgets from which Fakes.h builds what Unreal would.
type blueprint struct {
	*ut.Blueprint
	tree string
}

func newBlueprint(name, rootClass, rootName string) (*blueprint, *ut.Export) {
	b := &blueprint{ut.NewBlueprint(ut.UE54, name, ""), fmt.Sprintln("-", rootClass, rootName)}
	return b, b.Root(rootClass, rootName)
}

func (b *blueprint) add(panel *ut.Export, class, name string, properties ...ut.Property) *ut.Export {
	b.tree += fmt.Sprintln(panel.Name, class, name)
	widget, _ := b.Child(panel, class, name, properties...)
	return widget
}

func (b *blueprint) ramp(name, widget, property string, from, to float32) {
	const second = 60000
	b.Animate(name, widget, property, ut.Key{Value: from}, ut.Key{Tick: second, Value: to})
}

// writeBlueprints writes a project in which a screen nests a card, and has a list of them. It returns the paths of the machines, and
// those of the lists of widgets.
func writeBlueprints(t *testing.T) (machines, trees []string) {
	t.Helper()
	const cardClass = "/Game/WBP_Card.WBP_Card_C"
	card, back := newBlueprint("WBP_Card", "Border", "Back")
	// The editor gives a blueprint with a padding a frame, which is a part that Unreal has no widget for.
	card.Defaults.Set(ut.Struct("Padding", "Margin", ut.Float("Left", 4)))
	card.add(back, "TextBlock", "Title")
	card.ramp("Dim", "Title", "RenderOpacity", 1, 0.5)

	screen, root := newBlueprint("WBP_Screen", "CanvasPanel", "CanvasPanel_0")
	column := screen.add(root, "VerticalBox", "Column")
	screen.add(column, cardClass, "Offer")
	screen.add(column, "ListView", "Shelf",
		ut.Object("EntryWidgetClass", screen.Class(cardClass)), ut.Int("NumDesignerPreviewEntries", 2))
	// This is the designer's own border, although Copy as UMG gives its helpers such names.
	screen.add(screen.add(column, "Border", "Drawer_Background"), "SizeBox", "Drawer")
	screen.ramp("Open", "Drawer", "WidthOverride", 10, 200)

	folder := persisttest.Files{
		"Game.uproject": "{}", "Content/WBP_Card.uasset": card.String(), "Content/WBP_Screen.uasset": screen.String(),
		"WBP_Card.tree": card.tree, "WBP_Screen.tree": screen.tree,
		"Content/WBP_Card.wbpsm.json": `{"FormatVersion": 2, "OwnerWidgetClass": "/Game/WBP_Card", "InitialState": "Idle",
			"UnanimatedProperties": "Rest",
			"States": [{"StateName": "Idle"}, {"StateName": "Hover", "AnimationName": "Dim", "EntryFunctionName": "OnHover"}],
			"PointerBindings": [{"Event": "Enter", "TargetState": "Hover"}, {"Event": "Leave", "TargetState": "Idle"}]}`,
		"Content/WBP_Screen.wbpsm.json": `{"FormatVersion": 2, "OwnerWidgetClass": "/Game/WBP_Screen", "InitialState": "Idle",
			"States": [{"StateName": "Idle"}, {"StateName": "Open", "AnimationName": "Open"},
				{"StateName": "Sale", "AnimationName": "Sale"}],
			"Clips": [{"Name": "Sale", "Length": 1, "Tracks": [
				{"WidgetName": "Offer/WBP_Card", "Target": "RenderAngle", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 15}]}]},
				{"WidgetName": "Drawer", "Target": "Padding", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 9}]}]},
				{"WidgetName": "Shelf/2", "Target": "RenderOpacity", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0.25}]}]}]}]}`,
	}.Write(t)
	return glob(t, filepath.Join(folder, "Content", "*.json")), glob(t, filepath.Join(folder, "*.tree"))
}
