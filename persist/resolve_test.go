package persist_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/persist/persisttest"
)

func TestReferencesResolveAndAreSavedAsWritten(t *testing.T) {
	folder := persisttest.Files{
		"ui/Near.wbpwidget.json": "{}", "a/Near.wbpwidget.json": "{}", "a/b/Far.wbpwidget.json": "{}", "ui/plain.json": `{"Root": {}}`,
	}.Write(t)
	for reference, want := range map[model.Reference]string{
		"Near.wbpwidget.json":        "ui/Near.wbpwidget.json",
		"../a/Near.wbpwidget.json":   "a/Near.wbpwidget.json",
		`..\A\b\far.wbpwidget.json`:  "a/b/Far.wbpwidget.json",
		"./plain.json":               "ui/plain.json",
		"/Game/UI/Near.Near_C":       "ui/Near.wbpwidget.json",
		"/Game/UI/Far":               "a/b/Far.wbpwidget.json",
		`Class'"/Game/far.far_C"'`:   "a/b/Far.wbpwidget.json",
		"/Script/UMG.W'/Game/Far.F'": "a/b/Far.wbpwidget.json",
	} {
		def := persisttest.Definition(t, `{"OwnerWidgetClass": `+strconv.Quote(string(reference))+`}`)
		_, file := persist.Resolver{Folder: folder}.Bundle(filepath.Join(folder, "ui", mainFile), def, nil).Root.Mock()
		if file == nil {
			t.Errorf("%s is broken", reference)
			continue
		}
		got, _ := os.Stat(file.Path)
		if wanted, _ := os.Stat(filepath.Join(folder, want)); !os.SameFile(got, wanted) {
			t.Errorf("%s leads to %s, want %s", reference, file.Path, want)
		}
		if saved := persisttest.Definition(t, persisttest.Text(t, def)).OwnerWidgetClass; saved != reference {
			t.Errorf("%s is saved as %s", reference, saved)
		}
	}
}

func TestABrokenReferenceIsRecordedWithItsCause(t *testing.T) {
	for reference, cause := range map[model.Reference]string{
		"/Game/Gone.Gone_C":  "no file named Gone.wbpwidget.json",
		"A.wbpatlas.json":    "this is an atlas file; expected a widget file",
		"Cut.wbpwidget.json": "Cut.wbpwidget.json:1:2: unexpected end of file",
		"sub":                "not an ordinary file",
	} {
		root := persisttest.Files{
			mainFile: `{"OwnerWidgetClass": "` + string(reference) + `"}`, "A.wbpatlas.json": "{}", "Cut.wbpwidget.json": "{", "sub/x": "",
		}.Load(t, mainFile).Root
		_, err := root.Follow(reference, model.WidgetFile)
		wantError(t, err, cause)
	}
}

func TestADocumentMistakenForAnImageStillLoadsAsADocument(t *testing.T) {
	root := persisttest.Files{
		mainFile:       `{"Widget": {"Root": {"Image": "C.wbpsm.json"}}, "States": [{"SubMachineDefinition": "C.wbpsm.json"}]}`,
		"C.wbpsm.json": "{}",
	}.Load(t, mainFile).Root
	_, err := root.Follow("C.wbpsm.json", model.ImageFile)
	wantError(t, err, "expected a PNG or JPEG")
	_, err = root.Follow("C.wbpsm.json", model.DefinitionFile)
	persisttest.Must(t, err)
}

func TestACycleLoadsEachFileOnce(t *testing.T) {
	bundle := persisttest.Files{
		mainFile:           state(`"SubMachineDefinition": "sub/C.wbpsm.json"`),
		"sub/C.wbpsm.json": state(`"SubMachineDefinition": "../sub/../Main.wbpsm.json"`),
	}.Load(t, mainFile)
	if back, _ := bundle.Files[1].Follow("../sub/../Main.wbpsm.json", model.DefinitionFile); len(bundle.Files) != 2 || back != bundle.Root {
		t.Errorf("the bundle has %d files, and the child leads to %v", len(bundle.Files), back)
	}
}

func TestUnsavedDocumentIsUsedInsteadOfItsFile(t *testing.T) {
	folder := persisttest.Files{mainFile: `{"OwnerWidgetClass": "W.wbpwidget.json"}`, "W.wbpwidget.json": "{"}.Write(t)
	unsaved := &model.Widget{}
	resolver := persist.Resolver{Unsaved: map[string]model.Document{filepath.Join(folder, "W.wbpwidget.json"): unsaved}}
	t.Chdir(folder)
	bundle, err := resolver.Load(mainFile)
	persisttest.Must(t, err)
	if widget, _ := bundle.Root.Mock(); widget != unsaved {
		t.Errorf("the widget is %v", widget)
	}
}

func TestRelativeReferenceIsBrokenBeforeTheFirstSave(t *testing.T) {
	root := persist.Resolver{}.Bundle("", &model.Definition{OwnerWidgetClass: "W.wbpwidget.json"}, nil).Root
	_, err := root.Follow("W.wbpwidget.json", model.WidgetFile)
	wantError(t, err, "until this file is saved")
}

func TestTheCacheKeepsAFileUntilItChanges(t *testing.T) {
	path := filepath.Join(persisttest.Files{mainFile: `{"Preset": "A"}`}.Write(t), mainFile)
	resolver := persist.Resolver{Cache: &persist.Cache{}}
	load := func() *model.Definition {
		bundle, err := resolver.Load(path)
		persisttest.Must(t, err)
		return bundle.Root.Document.(*model.Definition)
	}
	if first, second := load(), load(); first != second {
		t.Error("an unchanged file was read again")
	}
	persisttest.Must(t, disk.Write(path, []byte(`{"Preset": "B"}`)))
	if got := load().Preset; got != "B" {
		t.Errorf("after a change the preset is %s", got)
	}
	persisttest.Must(t, os.Remove(path))
	if _, err := resolver.Load(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a deleted file gives %v", err)
	}
}

func TestFindListsDocumentsAndSkipsWhatIsHidden(t *testing.T) {
	t.Chdir(persisttest.Files{"b.wbpsm.json": "", "a/c.wbptest.json": "", "d.json": "", ".git/e.wbpsm.json": "",
		"._b.wbpsm.json": ""}.Write(t))
	got, err := persist.Find(".")
	if want := []string{filepath.Join("a", "c.wbptest.json"), "b.wbpsm.json"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestResolverSettingsApplyToTheRootFile(t *testing.T) {
	folder := persisttest.Files{"deep/Far.wbpwidget.json": "{}"}.Write(t)
	path, unsaved := filepath.Join(folder, mainFile), &model.Definition{}
	resolver := persist.Resolver{Unsaved: map[string]model.Document{path: unsaved}}
	if bundle, err := resolver.Load(path); err != nil || bundle.Root.Document != unsaved {
		t.Errorf("the unsaved document was not loaded: %v", err)
	}
	far, err := resolver.Locate(path, model.Link{Reference: "/Game/Far", Kind: model.WidgetFile})
	if err != nil || far != filepath.Join(folder, "deep", "Far.wbpwidget.json") {
		t.Errorf("got %q, %v", far, err)
	}
}

func TestLoadFSResolvesEverythingInsideTheFileSystem(t *testing.T) {
	// The same names exist in the current folder, and must not be read.
	t.Chdir(persisttest.Files{"ui/Child.wbpsm.json": "{", "Outside.wbpsm.json": "{}"}.Write(t))
	fsys := fstest.MapFS{}
	for name, text := range map[string]string{
		"ui/" + mainFile: `{"OwnerWidgetClass": "/Game/Art/W.W_C", "States": [
			{"SubMachineDefinition": "..\\UI\\child.wbpsm.json"}, {"SubMachineDefinition": "../../Outside.wbpsm.json"}]}`,
		"ui/Child.wbpsm.json":            state(`"SubMachineDefinition": "./` + mainFile + `"`),
		"G.uproject":                     "{}",
		"Content/Art/W.wbpwidget.json":   `{"Root": {"Image": "/Game/Icons/Star"}}`,
		"Old/Art/W.wbpwidget.json":       "{}",
		"Design/Icons/Star.png":          pngOfWidth(t, 1),
		"Saved/Autosaves/Icons/Star.png": "",
	} {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	bundle, err := persist.LoadFS(fsys, "ui/"+mainFile)
	persisttest.Must(t, err)
	var got []string
	for _, file := range bundle.Files {
		got = append(got, file.Path)
	}
	slices.Sort(got)
	want := []string{"Content/Art/W.wbpwidget.json", "Design/Icons/Star.png", "ui/Child.wbpsm.json", "ui/" + mainFile}
	if !slices.Equal(got, want) {
		t.Errorf("the bundle holds %v; want %v", got, want)
	}
	_, err = bundle.Root.Follow("../../Outside.wbpsm.json", model.DefinitionFile)
	wantError(t, err, "outside the file system")
	if _, err := persist.LoadFS(fsys, "Outside.wbpsm.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file that is only on disk gives %v", err)
	}
}

func TestAPassLooksAtEachFileOnce(t *testing.T) {
	path := filepath.Join(persisttest.Files{"Menu.wbpwidget.json": `{"Root": {"Name": "Old"}}`}.Write(t), "Menu.wbpwidget.json")
	resolver := persist.Resolver{Cache: &persist.Cache{}, Index: &persist.Index{}}
	want := func(name string) {
		t.Helper()
		bundle, err := resolver.Load(path)
		persisttest.Must(t, err)
		if got := bundle.Root.Document.(*model.Widget).Root.Name; string(got) != name {
			t.Errorf("got %s; want %s", got, name)
		}
	}
	resolver.Index.StartPass()
	want("Old")
	persisttest.Must(t, os.WriteFile(path, []byte(`{"Root": {"Name": "Newer"}}`), 0o666))
	want("Old")
	resolver.Index.StartPass()
	want("Newer")
}
