package publish

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/persist/persisttest"
	ut "wbpsm/persist/unreal/uasset/uassettest"
	"wbpsm/runtime/pack"
	"wbpsm/runtime/widget/typeset"
)

const unrealMenu = `{"FormatVersion": 2, "InitialState": "A", "States": [{"StateName": "A"}], "Widget": {"Root": {"Name": "Root",
	"Children": [
		{"Name": "Logo", "Class": "Image", "Image": "/Game/T_Logo"},
		{"Name": "Title", "Class": "TextBlock", "Text": "A", "TextStyle": {"Font": "/Game/Font", "Typeface": "Heavy"}},
		{"Name": "Note", "Class": "TextBlock", "Text": "B", "TextStyle": {"Font": "/Game/Gone", "Typeface": "Light"}},
		{"Name": "Plain", "Class": "TextBlock", "Text": "C"}]}}}`

func texture(side int) string {
	return ut.NewTexture(ut.UE427, "T_Logo", ut.Texture{Pixels: ut.Gradient(side, side)}).String()
}

func unrealProject() persisttest.Files {
	return persisttest.Files{
		"Game.uproject": "{}", "Content/UI/Menu.wbpsm.json": unrealMenu, "Content/T_Logo.uasset": texture(4),
		"Content/Thin.uasset":  ut.NewFontFace(ut.UE54, "Thin", typeset.InterRegularData).String(),
		"Content/Heavy.uasset": ut.NewFontFace(ut.UE54, "Heavy", typeset.InterSemiBoldData).String(),
		"Content/Font.uasset":  ut.NewFont(ut.UE54, "Font", [2]string{"Thin", "/Game/Thin"}, [2]string{"Heavy", "/Game/Heavy"}).String(),
	}
}

// listedArt returns the paths of a pack's art by typeface and name, as the sample game finds them. The pack's path is from top.
func listedArt(t *testing.T, top, packPath string) map[string]string {
	t.Helper()
	folder, paths := filepath.Join(top, "Saved", "Wbpsm", "Art"), map[string]string{}
	for line := range strings.Lines(persisttest.Content(t, filepath.Join(folder, packPath+".txt"))) {
		file, asset, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		paths[asset] = filepath.Join(folder, file)
	}
	return paths
}

const menuPack, logo = "Content/Wbpsm/UI/Menu.wbpack", "\t/Game/T_Logo"

func wantLogo(t *testing.T, path string, side int) {
	t.Helper()
	decoded, err := png.Decode(strings.NewReader(persisttest.Content(t, path)))
	persisttest.Must(t, err)
	if got, ok := decoded.(*image.NRGBA); !ok || !slices.Equal(got.Pix, ut.Gradient(side, side).Pix) {
		t.Errorf("%s does not have the pixels of the texture that is %d wide", path, side)
	}
}

// filesIn returns the files that are not hidden beneath a folder.
func filesIn(folder string) []string {
	paths, _ := disk.Find(folder, func(string) bool { return true })
	return paths
}

func TestUnrealsArtGoesIntoSavedAndNotIntoThePack(t *testing.T) {
	p := newTestProject(t, unrealProject())
	persisttest.Must(t, p.expect("[UI/Menu.wbpack] [] []").ArtErr)
	art := listedArt(t, p.root, menuPack)
	wantLogo(t, art[logo], 4)
	for asset, want := range map[string][]byte{
		"Heavy\t/Game/Font": typeset.InterSemiBoldData, "Light\t/Game/Gone": typeset.RobotoFiles["Light"],
	} {
		if persisttest.Content(t, art[asset]) != string(want) {
			t.Errorf("%q is not the font that the preview uses", asset)
		}
	}
	if staged := filesIn(Folder(p.root)); len(art) != 3 || len(staged) != 1 || len(p.pack("UI/Menu.wbpack")) > 10_000 {
		t.Errorf("the art is %q, and the game gets %v, with a pack of %d bytes", art, staged, len(p.pack("UI/Menu.wbpack")))
	}
}

func TestArtIsWrittenAgainOnlyIfItHasChangedOrGone(t *testing.T) {
	p := newTestProject(t, unrealProject())
	p.expect("[UI/Menu.wbpack] [] []")
	first := listedArt(t, p.root, menuPack)[logo]
	before, err := disk.Stat(first)
	persisttest.Must(t, err)
	p.Publisher = New(p.root, persist.Resolver{})
	p.expect("[UI/Menu.wbpack] [] []", p.save("Content/UI/Menu.wbpsm.json", strings.Replace(unrealMenu, `"C"`, `"D"`, 1)))
	if after, err := os.Stat(first); err != nil || !disk.Unchanged(before, after) {
		t.Error("a save wrote the texture again: ", err)
	}

	persisttest.Must(t, os.RemoveAll(p.path("Saved")))
	p.expect("[] [] []")
	wantLogo(t, listedArt(t, p.root, menuPack)[logo], 4)

	persisttest.Must(t, os.WriteFile(p.path("Content/T_Logo.uasset"), []byte(texture(8)), 0o666))
	p.expect("[UI/Menu.wbpack] [] []")
	wantLogo(t, listedArt(t, p.root, menuPack)[logo], 8)
	if (disk.FS{}).Exists(first) {
		t.Error("the old texture is still there")
	}
}

func TestArtStaysForAsLongAsAPackNeedsIt(t *testing.T) {
	files := unrealProject()
	files["Other.wbpsm.json"], files["Saved/Wbpsm/Art/Mine.png"] = unrealMenu, "mine"
	p := newTestProject(t, files)
	wantFiles := func(count int) {
		t.Helper()
		if got := filesIn(p.path("Saved/Wbpsm/Art")); len(got) != count {
			t.Errorf("there should be %d files: %v", count, got)
		}
	}
	p.expect("[Other.wbpack UI/Menu.wbpack] [] []")
	wantFiles(6) // the user's own, a texture, two fonts and two lists

	persisttest.Must(t, os.Remove(p.path("Other.wbpsm.json")))
	p.expect("[] [Other.wbpack] [Menu.wbpsm.json]", p.save("Content/UI/Menu.wbpsm.json", "{"))
	wantFiles(5)
	wantLogo(t, listedArt(t, p.root, menuPack)[logo], 4)

	p.expect("[UI/Menu.wbpack] [] []", p.save("Content/UI/Menu.wbpsm.json", plain))
	wantFiles(1)
}

func TestArtStaysOutOfAPluginsContent(t *testing.T) {
	menu := strings.ReplaceAll(unrealMenu, "/Game/", "/Kit/")
	top := persisttest.Files{
		"Kit.uplugin": "{}", "Content/T_Logo.uasset": texture(4), "Content/A/Menu.wbpsm.json": menu, "Content/B/Menu.wbpsm.json": menu,
	}.Write(t)
	for _, name := range []string{"A", "B"} {
		testProject{New(Root(filepath.Join(top, "Content", name)), persist.Resolver{}), t}.expect("[Menu.wbpack] [] []")
	}
	for _, name := range []string{"A", "B"} {
		wantLogo(t, listedArt(t, top, fmt.Sprint("Content/", name, "/Content/Wbpsm/Menu", pack.Ending))["\t/Kit/T_Logo"], 4)
		if got := filesIn(filepath.Join(top, "Content", name)); len(got) != 2 {
			t.Errorf("there should be only a machine and its pack: %v", got)
		}
	}
}

func TestArtThatCannotBeWrittenIsOnlyAWarning(t *testing.T) {
	files := unrealProject()
	files["Saved"] = "in the way"
	if report := newTestProject(t, files).expect("[UI/Menu.wbpack] [] []"); report.ArtErr == nil {
		t.Error("there is no warning")
	}

	files = persisttest.Files{"Game.uproject": "{}", "Key.wbpsm.json": plain, "Saved": "in the way"}
	persisttest.Must(t, newTestProject(t, files).expect("[Key.wbpack] [] []").ArtErr)
}

func TestAnImageFileThatAPackLacksIsNamed(t *testing.T) {
	p := newTestProject(t, persisttest.Files{"Menu.wbpsm.json": `{"InitialState": "A", "States": [{"StateName": "A"}],
		"Widget": {"Root": {"Name": "Logo", "Image": "gone.png", "Children": [{"Name": "Icon", "Image": "/Game/T_Icon"}]}}}`})
	for _, changes := range []string{"[Menu.wbpack] [] []", "[] [] []"} {
		missing := p.expect(changes).MissingFiles
		if len(missing) != 1 || !strings.HasPrefix(missing[0], "Menu.wbpsm.json: the pack lacks the image gone.png") {
			t.Errorf("got %q", missing)
		}
	}
}
