package export_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wbpsm/app/internal/export"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
)

// project is a folder of files to export from.
type project struct {
	*testing.T
	folder string
}

func newProject(t *testing.T, files persisttest.Files) project { return project{t, files.Write(t)} }

func (p project) path(name string) string { return filepath.Join(p.folder, name) }

func (p project) put(name, text string) {
	persisttest.Must(p, os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	persisttest.Must(p, os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p project) job(name string) export.Job {
	bundle, err := persist.Load(p.path(name))
	persisttest.Must(p, err)
	return export.Job{Bundle: bundle}
}

// saveAll exports everything into a folder of the project or, for "", the default one.
func (p project) saveAll(name, folder string) (export.Summary, error) {
	job := p.job(name)
	if folder != "" {
		job.Path = p.path(folder)
	}
	return export.SaveAll(p.Context(), job)
}

func (p project) mustSaveAll(name, folder string) (paths []string) {
	p.Helper()
	summary, err := p.saveAll(name, folder)
	persisttest.Must(p, err)
	for _, file := range summary.Files {
		paths = append(paths, filepath.ToSlash(file))
	}
	return paths
}

// wantRefusal expects an export to fail for a reason, and to leave every file of the project as it was.
func (p project) wantRefusal(name, folder, reason string) {
	p.Helper()
	before := p.snapshot()
	if _, err := p.saveAll(name, folder); err == nil || !strings.Contains(err.Error(), reason) {
		p.Errorf("the error is %v, want %q", err, reason)
	}
	if after := p.snapshot(); after != before {
		p.Errorf("the files changed from\n%s\nto\n%s", before, after)
	}
}

func (p project) snapshot() string {
	var listing strings.Builder
	persisttest.Must(p, filepath.WalkDir(p.folder, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a folder has no content
		fmt.Fprintln(&listing, path, len(data))
		return err
	}))
	return listing.String()
}

func oneState(name string) string {
	return fmt.Sprintf(`{"InitialState": %q, "States": [{"StateName": %[1]q}], "Curves": [{"Name": "Fade"}]}`, name)
}

func groupOf(paths ...string) string {
	var tracks []string
	for i, path := range paths {
		tracks = append(tracks, fmt.Sprintf(`{"Name": "T%d", "Definition": %q}`, i, path))
	}
	return `{"Tracks": [` + strings.Join(tracks, ",") + `]}`
}

func wantDistinct(t *testing.T, paths []string) {
	t.Helper()
	folded := strings.Split(strings.ToLower(strings.Join(paths, "\n")), "\n")
	slices.Sort(folded)
	if len(slices.Compact(folded)) != len(paths) {
		t.Errorf("some of these are one file:\n%s", strings.Join(paths, "\n"))
	}
}

func TestNoTwoFilesOfAProjectShareADefaultPath(t *testing.T) {
	long := strings.Repeat("待", 60)
	files := persisttest.Files{"Game.uproject": "{}", "Hud/Button.wbpgroup.json": groupOf()}
	sources := []string{
		"Hud/Button.wbpsm.json", "Shop/Button.wbpsm.json", "Shop/ButtonState.wbpsm.json", "Shop/Button.json", "Shop/Button.v2.json",
		"Shop/Button_2.wbpsm.json", "Shop/A B.wbpsm.json", "Shop/A_B.wbpsm.json", "Shop/a-b.wbpsm.json", "My Hud/X.wbpsm.json",
		"My-Hud/X.wbpsm.json", long + "/A.wbpsm.json", long + "/B.wbpsm.json", "Hud_Button.wbpsm.json", "Content/Hud/Button.wbpsm.json",
		"Shop/A/B.wbpsm.json", "Shop_A/B.wbpsm.json", "Shop/_/Button.wbpsm.json", "2D.wbpsm.json", "State_2d.wbpsm.json", "-.wbpsm.json",
	}
	for _, name := range sources {
		files[name] = oneState("Idle")
	}
	p := newProject(t, files)
	var paths []string
	for _, name := range sources {
		paths = append(paths, p.mustSaveAll(name, "")...)
	}
	group := format(t, "contract").DefaultPath(p.job("Hud/Button.wbpgroup.json"))
	wantDistinct(t, paths)
	wantAll(t, persisttest.Content(t, p.path(export.Folder+"/Content/Hud/Button.md")), "ButtonState.")
	wantAll(t, strings.Join(paths, " "), "Shop/A B.svg", "GeneratedHeaders/WbpHud_ButtonState_3.h")
	wantAll(t, strings.Join(paths, " "), "Hud/Button.md", "Shop/Button.unreal.json", "Shop/ButtonCurves/Fade.json", "Shop/A_B.svg",
		"GeneratedHeaders/WbpHud_ButtonState.h", "GeneratedHeaders/WbpShop_ButtonState.h")
	wantAll(t, filepath.ToSlash(group), export.Folder+"/Hud/Button_group.md")
}

func TestMachinesWithTheSameNameAreAllExported(t *testing.T) {
	tracks := []string{"Button.wbpsm.json", "Hud/Button.wbpsm.json", "../Hud/button.wbpsm.json", "../Far/Lone.wbpsm.json"}
	files := persisttest.Files{"Menu/All.wbpgroup.json": groupOf(tracks...)}
	for i, name := range tracks {
		files[filepath.Join("Menu", name)] = oneState(fmt.Sprint("Only", i))
	}
	p := newProject(t, files)
	for chosen, folder := range map[string]string{"out": "out", "": "Menu/" + export.Folder} {
		paths, text := p.mustSaveAll("Menu/All.wbpgroup.json", chosen), ""
		wantDistinct(t, paths)
		for _, name := range paths {
			if !filepath.IsLocal(name) {
				t.Errorf("%s is outside the folder", name)
			}
			text += persisttest.Content(t, p.path(folder+"/"+name))
		}
		for i := range tracks {
			wantAll(t, text, fmt.Sprintf(`"StateName": "Only%d"`, i), fmt.Sprintf("Only%d UMETA", i))
		}
		wantDistinct(t, regexp.MustCompile(`enum class \w+`).FindAllString(text, -1))
		wantDistinct(t, regexp.MustCompile(`## Machine .+`).FindAllString(text, -1))
	}
	wantAll(t, persisttest.Content(t, p.path("out/Lone.svg")), "Only3")
}

func TestEveryCurveGetsAUniqueFileName(t *testing.T) {
	value := 0
	curves := func(names ...string) string {
		for i, name := range names {
			value++
			names[i] = fmt.Sprintf(`{"Name": %q, "FloatCurves": [{"Keys": [{"Value": %d}]}]}`, name, value)
		}
		return `"Curves": [` + strings.Join(names, ",") + `]`
	}
	p := newProject(t, persisttest.Files{
		mainFile: `{` + curves("Fade", "Go up", "Go/up", "Aux") + `, "InitialState": "A",
			"States": [{"StateName": "A", "CurveAtlasBindings": [
			{"Atlas": "In.wbpatlas.json", "Curve": "Fade"}, {"Atlas": "./In.wbpatlas.json", "Curve": "fade"},
			{"Atlas": "Out.wbpatlas.json", "Curve": "Fade"}, {"Atlas": "Old/Out.wbpatlas.json", "Curve": "Fade"}]}]}`,
		"In.wbpatlas.json":      `{` + curves("Fade") + `}`,
		"Out.wbpatlas.json":     `{` + curves("Fade") + `}`,
		"Old/Out.wbpatlas.json": `{` + curves("FADE") + `}`,
	})
	p.mustSaveAll(mainFile, "out")
	for i, name := range []string{"Fade", "Go_up", "Go_up_2", "Aux_", "In_Fade", "Out_Fade", "Out_FADE_2"} {
		text := persisttest.Content(t, p.path("out/LampCurves/"+name+".json"))
		if got := gjson.Get(text, "floatCurves.0.keys.0.value").Int(); got != int64(i+1) {
			t.Errorf("%s holds curve %d, want %d", name, got, i+1)
		}
	}
	wantAll(t, persisttest.Content(t, p.path("out/Lamp.md")), "| In_Fade | A |", "| Out_FADE_2 | A |")
}

func TestALossInAnyFileRefusesThemAll(t *testing.T) {
	p := newProject(t, persisttest.Files{
		"All.wbpgroup.json":  groupOf(mainFile, "Child.wbpsm.json"),
		"Torn.wbpgroup.json": groupOf("Gone.wbpsm.json"),
		mainFile:             `{"InitialState": "A", "States": [{"StateName": "A", "SubMachineDefinition": "Child.wbpsm.json"}]}`,
		"Child.wbpsm.json":   `{"InitialState": "A", "States": [{"StateName": "A", "DeferredEvents": ["Go"]}]}`,
	})
	p.wantRefusal("All.wbpgroup.json", "", "Child.wbpsm.json: Left out DeferredEvents")
	p.wantRefusal("Torn.wbpgroup.json", "out", "Gone.wbpsm.json")
	job := p.job("All.wbpgroup.json")
	job.Lossy = true
	if summary, err := export.SaveAll(t.Context(), job); err != nil || len(summary.Losses) != 1 || len(summary.Files) != 7 {
		t.Errorf("the lossy export gives %+v: %v", summary, err)
	}
	large := jobWithStates(256)
	large.Path = p.path("out")
	_, err := export.SaveAll(t.Context(), large)
	if _, refused := errors.AsType[*export.LossError](err); !refused || !strings.Contains(err.Error(), "Left out WbpUntitledState.h") {
		t.Errorf("too many states for a header give %v", err)
	}
}

func TestAnExportReplacesOnlyItsOwnUntouchedFiles(t *testing.T) {
	for chosen, folder := range map[string]string{"out": "out", "": export.Folder} {
		p := newProject(t, persisttest.Files{mainFile: oneState("First"), folder + "/Lamp.md": "My own notes"})
		p.wantRefusal(mainFile, chosen, "Lamp.md: wbpsm has no record of writing this file")
		contract := p.path(folder + "/Lamp.md")
		persisttest.Must(t, os.Remove(contract))
		p.mustSaveAll(mainFile, chosen)

		// Version control may change the line endings.
		p.put(folder+"/Lamp.md", strings.ReplaceAll(persisttest.Content(t, contract), "\n", "\r\n"))
		p.put(mainFile, oneState("Second"))
		p.mustSaveAll(mainFile, chosen)
		wantAll(t, persisttest.Content(t, contract), "Second")

		p.put(folder+"/Lamp.md", persisttest.Content(t, contract)+"A remark")
		p.wantRefusal(mainFile, chosen, "Lamp.md: this file was changed after wbpsm exported it")
	}
}

func TestASingleExportReplacesAnotherFileOnlyIfTheUserNamesIt(t *testing.T) {
	p := newProject(t, persisttest.Files{mainFile: lamp, export.Folder + "/Lamp.md": "My own notes"})
	job, notes := p.job(mainFile), p.path(export.Folder+"/Lamp.md")
	if _, _, err := format(t, "contract").Save(t.Context(), job); err == nil || persisttest.Content(t, notes) != "My own notes" {
		t.Errorf("the notes were replaced: %v", err)
	}
	job.Path = notes
	_, _, err := format(t, "contract").Save(t.Context(), job)
	persisttest.Must(t, err)
	wantAll(t, persisttest.Content(t, notes), "# Lamp contract")
}

func TestAnotherDocumentsExportIsKeptUntilThatDocumentIsGone(t *testing.T) {
	p := newProject(t, persisttest.Files{"Hud/Button.wbpsm.json": oneState("A"), "Shop/Button.wbpsm.json": oneState("B")})
	p.mustSaveAll("Hud/Button.wbpsm.json", "out")
	p.wantRefusal("Shop/Button.wbpsm.json", "out", "this is an export of "+p.path("Hud/Button.wbpsm.json"))
	persisttest.Must(t, os.RemoveAll(p.path("Hud")))
	p.mustSaveAll("Shop/Button.wbpsm.json", "out")
}

func TestAnExportFollowsNoLinkOutOfTheProject(t *testing.T) {
	for _, link := range []string{
		"Saved", export.Folder, export.Folder + "/UI", export.Folder + "/UI/LampCurves", export.Folder + "/GeneratedHeaders",
		export.Folder + "/.wbpsm-exports", export.Folder + "/UI/Lamp.svg",
	} {
		for _, target := range []string{"Outside", "Outside/Precious", "Outside/Nothing"} {
			p := newProject(t, persisttest.Files{"Game/Game.uproject": "{}", "Game/UI/" + mainFile: lamp, "Outside/Precious": "!"})
			from := p.path("Game/" + link)
			persisttest.Must(t, os.MkdirAll(filepath.Dir(from), 0o777))
			rel, err := filepath.Rel(filepath.Dir(from), p.path(target))
			persisttest.Must(t, err)
			if err := os.Symlink(rel, from); err != nil {
				t.Skip("links cannot be made here:", err)
			}
			p.wantRefusal("Game/UI/"+mainFile, "", "a link")
		}
	}
}

func TestAPathThatTheUserNamesFollowsNoLinkOutOfTheProject(t *testing.T) {
	p := newProject(t, persisttest.Files{"Game/Game.uproject": "{}", "Game/UI/" + mainFile: lamp, "Outside/Precious": "!"})
	for link, target := range map[string]string{"Lamp.md": "../Outside/Precious", "Docs": "../Outside", "Inside": "UI"} {
		if err := os.Symlink(target, p.path("Game/"+link)); err != nil {
			t.Skip("links cannot be made here:", err)
		}
	}
	p.wantRefusal("Game/UI/"+mainFile, "Game/Docs", "leads out of")
	job := p.job("Game/UI/" + mainFile)
	for path, allowed := range map[string]bool{
		"Game/Lamp.md": false, "Game/Docs/Precious": false, "Game/Docs/New/Lamp.md": false,
		"Game/Inside/Lamp.md": true, "Outside/Lamp.md": true,
	} {
		job.Path = p.path(path)
		if _, _, err := format(t, "contract").Save(t.Context(), job); (err == nil) != allowed {
			t.Errorf("%s gives the error %v", path, err)
		}
	}
	if got := persisttest.Content(t, p.path("Outside/Precious")); got != "!" {
		t.Errorf("the file outside now holds %q", got)
	}
}

func TestTheDefaultFolderIsAtTheTopOfAProjectOrPlugin(t *testing.T) {
	const machine = `{"InitialState": "Idle", "States": [{"StateName": "Idle"}]}`
	p := newProject(t, persisttest.Files{"Game/Game.uproject": "{}", "Game/Plugins/In/In.uplugin": "{}", "Out/Out.uplugin": "{}"})
	for folder, top := range map[string]string{"Game": "Game", "Game/Plugins/In": "Game", "Out": "Out"} {
		name := folder + "/Content/Examples/Menu.wbpsm.json"
		p.put(name, machine)
		if got, want := export.DefaultFolder(p.job(name)), p.path(top+"/"+export.Folder); got != want {
			t.Errorf("%s is exported to %s, want %s", name, got, want)
		}
	}
}
