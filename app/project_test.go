package app

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/panels/blueprints"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	ut "wbpsm/persist/unreal/uasset/uassettest"
)

const shopAsset = "Content/UI/WBP_Shop.uasset"

// shopBlueprint returns a menu with two buttons, and with an animation of the first.
func shopBlueprint(button, animation string) string {
	b := ut.NewBlueprint(ut.UE54, "WBP_Shop", "")
	root := b.Root("CanvasPanel", "Root")
	b.Child(root, "Button", button)
	b.Child(root, "Button", "Back")
	b.Animate(animation, button, "RenderOpacity", ut.Key{Value: 1}, ut.Key{Tick: 60000, Value: 0.5})
	return b.String()
}

func windowWithProject(t *testing.T) *testWindow {
	about := ut.NewBlueprint(ut.UE54, "WBP_About", "")
	about.Root("TextBlock", "Credits")
	tags := ut.NewDataTable(ut.UE54, "DT_Tags", "/Script/GameplayTags.GameplayTagTableRow",
		ut.Struct("Row", "GameplayTagTableRow", ut.Name("Tag", "Shop.Open")))
	d := newTestWindow(t, persisttest.Files{
		"Game.uproject": "{}", shopAsset: shopBlueprint("Buy", "Hover"), "Content/UI/WBP_About.uasset": about.String(),
		"Content/Data/DT_Tags.uasset":  tags.String(),
		"Content/Data/C_Ease.uasset":   ut.NewAsset(ut.UE54, "CurveFloat", "C_Ease").String(),
		"Content/Input/IA_Back.uasset": ut.NewAsset(ut.UE54, "InputAction", "IA_Back").String(),
		"Content/Input/IMC_UI.uasset":  ut.NewAsset(ut.UE54, "InputMappingContext", "IMC_UI").String(),
		"Content/UI/WBP_Big.uasset":    "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12345\n",
	})
	d.open("Game.uproject")
	return d
}

func windowWithShopMachine(t *testing.T) *testWindow {
	d := windowWithProject(t)
	d.Tap("WBP_Shop")
	d.Tap("New machine for this widget")
	d.Expect("Buy_Hover plays Hover.")
	d.Tap("Create")
	return d
}

// saveInUnreal replaces a file as Unreal does, by renaming a new one over it.
func (d *testWindow) saveInUnreal(name, content string) {
	persisttest.Must(d.T, os.WriteFile(d.path("new.tmp"), []byte(content), 0o666))
	persisttest.Must(d.T, os.Rename(d.path("new.tmp"), d.path(name)))
	d.w.workspace.Rescan()
	d.Loop.Settle()
}

func TestAProjectListsItsBlueprintsAndShowsTheBest(t *testing.T) {
	d := windowWithProject(t)
	d.Expect("WBP_Shop", "/Game/UI", "WBP_Big", "1 asset cannot be read", "New machine for this widget")
	d.ExpectNo("IA_Back")
	pt.Equal(t, "the title", d.w.Title(), "WBP_Shop - wbpsm")
	d.Expect("1 animation")
	d.Tap("WBP_About")

	d.Tap("WBP_Big")
	d.Expect("Git LFS pointer")
	d.Tap("OK")

	d.run("Find a blueprint")
	d.Type("shop")
	d.Press(fyne.KeyReturn)
	d.ExpectNo("WBP_About")
	pt.Equal(t, "the open documents", len(d.w.workspace.Documents), 1)
	d.Expect("Hover", "At rest")
}

func TestABlueprintIsNeverChanged(t *testing.T) {
	d := windowWithShopMachine(t)
	d.open(shopAsset)
	doc, ws := d.w.current, d.w.workspace
	if err := doc.Apply(edit.Set("Root.Name", "Other")); !errors.Is(err, workspace.ErrAsset) {
		t.Errorf("an edit gives %v", err)
	}
	d.Expect("WBP_Shop is read-only", "Import an editable copy")
	d.w.Fail("The parts cannot be changed", workspace.ErrAsset)
	pt.Equal(t, "the open dialogs", len(d.w.dialogs), 1)
	d.Tap("OK")
	d.run("Save")
	d.Expect("WBP_Shop is read-only")
	d.Tap("Import an editable copy")
	d.Tap("Copy")
	d.expectFile("WBP_Shop_Copy/WBP_Shop_Copy.wbpwidget.json", `"Hover"`)
	d.apply(edit.Set("Root.Name", "Other"))

	_, deleteErr := ws.Delete(d.path(shopAsset))
	_, moveErr := ws.Move(d.path(shopAsset), d.path("Content/Shop.uasset"))
	for i, err := range []error{ws.Save(doc), ws.SaveAs(d.w.current, d.path(shopAsset)), deleteErr, moveErr} {
		if !errors.Is(err, workspace.ErrAsset) {
			t.Errorf("attempt %d gives %v", i, err)
		}
	}
	if _, err := ws.Move(d.path("Content/UI"), d.path("Content/Menus")); err == nil {
		t.Error("a folder of assets was moved")
	}
	pt.Equal(t, "the asset is as it was", persisttest.Content(t, d.path(shopAsset)) == shopBlueprint("Buy", "Hover"), true)
}

func TestANewMachineRunsAndIsOfferedTheProjectsAssets(t *testing.T) {
	d := windowWithShopMachine(t)
	d.expectFile("Content/UI/WBP_Shop.wbpsm.json", `"OwnerWidgetClass": "/Game/UI/WBP_Shop"`)
	d.Expect("Graph", "Healthy")
	pt.Equal(t, "the state", d.state(), "Idle")

	d.apply(edit.Push("InputBindings", model.InputBinding{}))
	choices := func(space field.Namespace, path model.Path) []string {
		slot, _ := field.Get(d.w.current.Document(), path)
		return d.w.focus().Choices(space, slot)
	}
	for want, offered := range map[string][]string{
		"/Game/UI/WBP_About":  d.w.References(model.WidgetFile),
		"/Game/Data/C_Ease":   d.w.References(model.AtlasFile),
		"Hover":               choices(field.Clips, "States[0].AnimationName"),
		"Back":                choices(field.Parts, "PointerBindings[0].WidgetName"),
		"Shop.Open":           choices(field.Tags, "States[0].StateTags"),
		"/Game/Input/IA_Back": choices(field.Assets, "InputBindings[0].InputAction"),
		"/Game/Input/IMC_UI":  choices(field.Assets, "States[0].EntryInputContext"),
	} {
		if !slices.Contains(offered, want) {
			t.Errorf("%s is not among %v", want, offered)
		}
	}
}

func TestAMachineFollowsSavesAndRenamesInUnreal(t *testing.T) {
	d := windowWithShopMachine(t)
	d.w.current.Send(model.Step{Pointer: new(model.PointerEnter), WidgetName: "Buy"})
	d.Loop.Advance(time.Second)
	d.saveInUnreal(shopAsset, shopBlueprint("Buy", "Glow"))
	pt.Equal(t, "the state after the save", d.state(), "Buy_Hover")
	d.Expect("Hover was renamed to Glow in Unreal.")

	// Further renames, one of them of the same clip, before the first has been followed.
	d.saveInUnreal(shopAsset, shopBlueprint("Purchase", "Shine"))
	for range 2 {
		persisttest.Must(t, d.w.current.Fix(d.w.current.Problems[0]))
		d.Loop.Settle()
	}
	pt.Equal(t, "the problems", d.w.current.Result.Health().Text, "Healthy")
	def := d.w.current.Definition()
	pt.Equal(t, "the clip", def.State("Buy_Hover").AnimationName, "Shine")
	pt.Equal(t, "the part", def.PointerBindings[0].WidgetName, "Purchase")
	pt.Equal(t, "the state after following", d.state(), "Buy_Hover")
}

func TestABlueprintOnShowFollowsItsFile(t *testing.T) {
	d := windowWithProject(t)
	d.Tap("WBP_Shop")
	d.saveInUnreal(shopAsset, shopBlueprint("Buy", "Glow")[:200])
	d.Expect("last good version", "Hover")
	d.saveInUnreal(shopAsset, shopBlueprint("Buy", "Glow"))
	d.ExpectNo("last good version")
	d.Expect("Glow")
}

func TestABrokenMachineIsShownAgainOnceItIsMended(t *testing.T) {
	const file = "Content/UI/WBP_Shop.wbpsm.json"
	d := windowWithShopMachine(t)
	text := persisttest.Content(t, d.path(file))
	d.saveInUnreal(file, text[:100])
	d.Expect("last good version")
	d.saveInUnreal(file, strings.ReplaceAll(text, "Idle", "Rest"))
	d.ExpectNo("last good version")
	pt.Equal(t, "the initial state", d.w.current.Definition().InitialState, "Rest")
}

func TestAClipThatOnlyUnrealCanPlayHasATimeline(t *testing.T) {
	d := windowWithProject(t)
	b := ut.NewBlueprint(ut.UE54, "WBP_Shop", "")
	b.Root("ScaleBox", "Zoom")
	b.Animate("Pop", "Zoom", "Loudness", ut.Key{}, ut.Key{Tick: 30000, Value: 2})
	d.saveInUnreal(shopAsset, b.String())
	d.Tap("WBP_Shop")
	d.run("Animate tab")
	d.Expect("Length")
	pt.Equal(t, "the row", d.w.motion.Keys.Editor.Row().Detail, "only in Unreal")
}

func TestOnlyTheThumbnailsOnShowAreLoaded(t *testing.T) {
	d := newTestWindow(t, nil)
	loaded := 0
	list := blueprints.NewList(d.Loop, func() func(string) image.Image {
		loaded++
		return func(string) image.Image { return ut.Gradient(4, 4) }
	}, func(string) {})
	items := make([]blueprints.Item, 20_000)
	for i := range items {
		items[i] = blueprints.Item{Path: fmt.Sprint(i), Name: fmt.Sprint("WBP_", i)}
	}
	d.w.SetContent(list.View)
	list.SetCurrent("15000")
	list.Show(items, true, "")
	d.Loop.Settle()
	d.Expect("WBP_15000")
	if loaded < 10 || loaded > 50 {
		t.Errorf("%d thumbnails were loaded for a screen of about 14 rows", loaded)
	}
}

func TestANameMatchComesBeforeAFolderMatch(t *testing.T) {
	d := newTestWindow(t, nil)
	chosen := ""
	list := blueprints.NewList(d.Loop, func() func(string) image.Image { return func(string) image.Image { return nil } },
		func(path string) { chosen = path })
	d.w.SetContent(list.View)
	list.Show([]blueprints.Item{{Path: "folder", Name: "Arrow", Folder: "/Game/Menu"}, {Path: "name", Name: "MainMenu"}}, true, "")
	d.w.Canvas().Focus(list.Search())
	d.Type("menu")
	d.Press(fyne.KeyReturn)
	pt.Equal(t, "the first match", chosen, "name")
}

func TestAProjectOpensByItsFolderOrAFolderInIt(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{
		"Game/Game.uproject": "{}", "Game/" + shopAsset: shopBlueprint("Buy", "Hover"), "Other/notes.txt": "",
	})
	choose := func(folder string) {
		d.chooser.answer = d.path(folder)
		d.run("Open an Unreal project…")
		d.Tap("Choose the folder…")
		d.Loop.Settle()
	}
	choose("Other")
	d.Expect("Other is not an Unreal project")
	d.chooser.answer = d.path("Game/Content")
	d.Tap("Choose again…")
	d.Loop.Settle()
	pt.Equal(t, "the folder", d.w.workspace.Folder, d.path("Game"))
	pt.Equal(t, "the title", d.w.Title(), "WBP_Shop - wbpsm")
}

func TestAFolderOfProjectsOffersItsOnlyOne(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{
		"Two/A/A.uproject": "{}", "Two/B/B.uproject": "{}", "One/Game/Game.uproject": "{}", "One/Art/notes.txt": "",
	})
	d.chooser.answer = d.path("Two")
	d.run("Open an Unreal project…")
	d.Tap("Choose the folder…")
	d.Expect("Choose one of those inside it: A and B.")
	d.ExpectNo("Open A")
	d.chooser.answer = d.path("One")
	d.Tap("Choose again…")
	d.Tap("Open Game")
	pt.Equal(t, "the folder", d.w.workspace.Folder, d.path("One/Game"))
}

func TestABlueprintsAnimationCanBeScrubbedAndLooped(t *testing.T) {
	d := windowWithProject(t)
	page := d.w.blueprint
	opacity := func() string { return fmt.Sprintf("%.1f", page.Show().Looks[1].RenderOpacity) }
	d.Tap("Hover")
	d.Loop.Advance(2 * time.Second)
	pt.Equal(t, "the opacity at the end", opacity(), "0.5")
	d.Drag(page.Scrubber.InputSurface, page.Scrubber.Rail().Min)
	d.Loop.Advance(time.Second)
	pt.Equal(t, "the opacity where it was scrubbed to", opacity(), "1.0")
	d.Tap("Loop")
	d.Loop.Advance(2020 * time.Millisecond)
	pt.Equal(t, "the opacity at the start of the third round", opacity(), "1.0")
	d.Tap("Pause")

	d.Tap("Backdrop")
	pt.Equal(t, "the page's backdrop", page.Stage.Draw(geom.Pt(200, 100)).Background, color.NRGBA{0xF0, 0xF0, 0xF0, 0xFF})
}

func TestAnApproximationOutlinesItsPartsAndTheHarmlessAreFolded(t *testing.T) {
	d := windowWithProject(t)
	b := ut.NewBlueprint(ut.UE54, "WBP_Shop", "/Script/Shop.ShopScreen")
	root := b.Root("Overlay", "Root")
	b.Child(root, "/Game/Gone.Gone_C", "One")
	b.Child(root, "Image", "Art")
	b.Child(root, "/Game/Gone.Gone_C", "Two")
	d.saveInUnreal(shopAsset, b.String())
	d.Tap("The nested widget /Game/Gone is missing from the project.")
	pt.Equal(t, "the outlined parts", fmt.Sprint(d.w.blueprint.Show().Outlined), "[1 3]")
	d.ExpectNo("ShopScreen")
	d.Tap("Show 1 with no known effect on the look")
	d.Expect("ShopScreen")
}

func TestTheButtonsOfANewMachineCanBeChosen(t *testing.T) {
	d := windowWithProject(t)
	d.Tap("New machine for this widget")
	d.Expect("React to 2 of 2 buttons", "8 states")
	d.Tap("Back")
	d.Expect("React to 1 of 2 buttons", "5 states")
	d.Tap("Create")
	pt.Equal(t, "the states", len(d.w.current.Definition().States), 5)
}

func TestTheWidgetTabOffersNoEditingOfAnAsset(t *testing.T) {
	d := windowWithProject(t)
	d.run("Widget tab")
	d.Tap("Buy")
	d.ExpectNo("Search the palette")
	d.ExpectNo("Wrap with")
	pt.Equal(t, "the name is disabled", pt.Beside[*kit.Entry](d.Screen, "Name").Disabled(), true)
	pt.Equal(t, "Delete is enabled", d.w.parts.Commands.Delete.IsEnabled(), false)
	pt.Equal(t, "Copy is enabled", d.w.parts.Commands.Copy.IsEnabled(), true)
}
