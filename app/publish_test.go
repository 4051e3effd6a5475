package app

import (
	"maps"
	"path/filepath"
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/disk"
	"wbpsm/persist/persisttest"
)

func TestPublishingLeadsToThePlugin(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"Game.uproject": "{}", "Content/UI/Key.wbpsm.json": twoStates})
	d.open("Content/UI/Key.wbpsm.json")
	d.apply(edit.Set("InitialState", model.StateName("Hover")))
	d.run("Publish")
	d.Tap("Save and publish")
	d.Expect("1 pack written", "UI/Key.wbpack", "Next, install the Unreal plugin")
	d.expectFile("Content/Wbpsm/UI/Key.wbpack", "Hover")
	d.Tap("Install the Unreal plugin")
	d.Expect("never been compiled against Unreal")
	d.Tap("Install")
	d.Expect("The Unreal plugin is installed", "open the project in Unreal")
	d.expectFile("Plugins/Wbpsm/Wbpsm.uplugin", "Modules")
}

func windowInPlugin(t *testing.T, files persisttest.Files) *testWindow {
	maps.Copy(files, persisttest.Files{"Menus/Menus.uplugin": "{}", "Menus/Content/Key.wbpsm.json": twoStates, "Game/Game.uproject": "{}"})
	d := newTestWindow(t, files)
	d.open("Menus")
	d.chooser.answer = d.path("Game")
	return d
}

func TestAnOpenPluginIsCopiedIntoAGameAndPublishedThere(t *testing.T) {
	d := windowInPlugin(t, persisttest.Files{})
	d.apply(edit.Set("States[1].StateName", model.StateName("Glowing")))
	d.run("Publish")
	d.Expect("Menus is a plugin, not a game project")
	for _, button := range []string{"Choose the game project…", "Copy and open", "Save"} {
		d.Tap(button)
	}
	d.expectFile("Game/Content/Wbpsm/Plugins/Menus/Content/Key.wbpack", "Glowing")
	pt.Equal(t, "the file shown", d.w.current.Path, d.path("Game/Plugins/Menus/Content/Key.wbpsm.json"))
	pt.Equal(t, "the open files", len(d.w.workspace.Documents), 1)
	d.Expect("Next, install the Unreal plugin")
}

func TestAGameThatHasThePluginGetsOnlyTheMachinesThatItLacks(t *testing.T) {
	const own = "Game/Plugins/UI/Menus2/"
	d := windowInPlugin(t, persisttest.Files{
		"Menus/Content/New/Tab.wbpsm.json": twoStates, "Menus/Source/Old.cpp": "",
		own + "Menus.uplugin": "{}", own + "Content/Key.wbpsm.json": steadyLamp,
	})
	d.run("Install the Unreal plugin…")
	d.Expect("never been compiled against Unreal")
	d.Tap("Choose the game project…")
	d.Tap("Copy and open")
	d.Expect("Game keeps its own version", "Key.wbpsm.json")
	d.Tap("Go on")
	d.Tap("Install")
	d.expectFile("Game/Plugins/Wbpsm/Wbpsm.uplugin", "Modules")
	d.expectFile(own+"Content/New/Tab.wbpsm.json", "Hover")
	d.expectFile(own+"Content/Key.wbpsm.json", "Bulb")
	pt.Equal(t, "whether source was copied", disk.FS{}.Exists(d.path(own+"Source")), false)
}

func TestAPluginIsNotCopiedIntoWhatIsNoGame(t *testing.T) {
	d := windowInPlugin(t, persisttest.Files{})
	d.chooser.answer = d.path("Menus")
	d.run("Publish")
	d.Tap("Choose the game project…")
	d.Expect("Menus is not a game project")
}

func TestAPluginInAGamePublishesToThatGame(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{
		"Game.uproject": "{}", "Plugins/Menus/Menus.uplugin": "{}", "Plugins/Menus/Content/Key.wbpsm.json": twoStates,
	})
	d.open("Plugins/Menus")
	d.run("Publish")
	d.expectFile("Content/Wbpsm/Plugins/Menus/Content/Key.wbpack", "Hover")
}

func TestPublishingOutsideUnrealLeadsToTheSampleGame(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"one/Key.wbpsm.json": twoStates})
	d.open("one")
	d.run("Publish")
	d.Expect("1 pack written", "Key.wbpack", "Install the sample game…")
	d.Tap("OK")
	d.run("Publish")
	d.Expect("1 pack up to date", "Key.wbpack")
}

func TestPublishOnSaveBelongsToOneProjectAndLeadsToAnError(t *testing.T) {
	const packPath = "one/Content/Wbpsm/Key.wbpack"
	d := newTestWindow(t, persisttest.Files{
		"one/Key.wbpsm.json": twoStates, "one/Other.wbpsm.json": twoStates, "two/Key.wbpsm.json": twoStates,
	})
	d.open("one")
	d.open("one/Key.wbpsm.json")
	d.run("Save")
	pt.Equal(t, "whether a save published", disk.FS{}.Exists(d.path(packPath)), false)
	d.run("Publish on every save")
	d.apply(edit.Set("States[1].StateName", model.StateName("Glowing")))
	d.run("Save")
	d.Expect("Published at")
	d.expectFile(packPath, "Glowing")
	pt.Equal(t, "the files listed", len(d.w.workspace.Entries), 2)

	d.apply(edit.Set("InitialState", model.StateName("Gone")))
	d.run("Save")
	d.expectFile(packPath, "Glowing")
	d.open("one/Other.wbpsm.json")
	d.Tap("1 file not published")
	d.Expect("Other.wbpack")
	d.Tap("Key.wbpsm.json")
	pt.Equal(t, "the file shown", d.w.current.Path, d.path("one/Key.wbpsm.json"))

	d.open("two")
	pt.Equal(t, "the switch in another project", d.command("Publish on every save").IsChecked(), false)
	d.ExpectNo("not published")
	d.open("one")
	pt.Equal(t, "the switch back in the first", d.command("Publish on every save").IsChecked(), true)
}

func TestInstallingTheSampleGameEndsWithTheCommandsThatPlayTheCurrentFile(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"Game/Game.uproject": "{}", "Game/Content/UI/Jo's Key.wbpsm.json": twoStates})
	d.chooser.answer = d.path("my game")
	install := func(message, pack string) {
		t.Helper()
		d.Tap("Choose…")
		d.Expect("The sample game is installed", message)
		d.Tap("Copy the commands")
		folder := filepath.ToSlash(d.path("my game"))
		pt.Equal(t, "the commands", d.w.app.Clipboard().Content(), "make -C '"+folder+"'\n'"+folder+"/game' "+pack)
		d.Tap("OK")
	}
	d.run("Install the sample game…")
	install("For PACK, put the path", "PACK")
	d.expectFile("my game/Makefile", "SDL2")

	pack := "'" + filepath.ToSlash(d.path("Game")) + `/Content/Wbpsm/UI/Jo'\''s Key.wbpack'`
	d.open("Game/Content/UI/Jo's Key.wbpsm.json")
	d.run("Install the sample game…")
	install("first choose Game › Publish", pack)
	d.run("Publish")
	d.expectFile("Game/Content/Wbpsm/UI/Jo's Key.wbpack", "Hover")
	d.Tap("Install the sample game…")
	install("play Jo's Key.wbpack.", pack)
}

func TestThePluginIsInstalledInTheOnlyGameInsideTheChosenFolder(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"All/Game/Game.uproject": "{}", "All/Menus/Menus.uplugin": "{}"})
	d.chooser.answer = d.path("All")
	d.run("Install the Unreal plugin…")
	d.Expect("never been compiled against Unreal")
	d.Tap("Choose…")
	d.Tap("Use Game")
	d.expectFile("All/Game/Plugins/Wbpsm/Wbpsm.uplugin", "Modules")
}
