package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/session/sessiontest"
)

// testWindow is the whole window on Fyne's test driver, with a temporary folder.
type testWindow struct {
	pt.Screen
	w       *Window
	folder  string
	chooser *fakeChooser
	closed  bool
}

// fakeChooser answers every native file dialog with one path.
type fakeChooser struct{ answer, suggested string }

func (c *fakeChooser) OpenFile(folder string, _ fileFilter) (string, error) {
	c.suggested = folder
	return c.answer, nil
}

func (c *fakeChooser) OpenFolder(string) (string, error) { return c.answer, nil }

func (c *fakeChooser) SaveFile(folder, name string) (string, error) {
	c.suggested = filepath.Join(folder, name)
	return c.answer, nil
}

func newTestWindow(t testing.TB, files persisttest.Files) *testWindow {
	d := &testWindow{Screen: pt.Screen{T: t, Loop: sessiontest.NewLoop()}, folder: files.Write(t), chooser: &fakeChooser{}}
	d.w = NewWindow(test.NewTempApp(t), d.Loop, d.chooser, d.path("examples"))
	d.w.SetOnClosed(func() { d.closed = true })
	d.Canvas = d.w.Canvas()
	return d
}

func windowWithExamples(t *testing.T) *testWindow {
	d := newTestWindow(t, nil)
	persisttest.Must(t, os.CopyFS(d.folder, os.DirFS(filepath.Join("..", "testdata", "sailing"))))
	return d
}

func (d *testWindow) path(name string) string {
	return filepath.Join(d.folder, filepath.FromSlash(name))
}

func (d *testWindow) open(name string) {
	d.w.Open(d.path(name))
	d.Loop.Settle()
}

// command finds an enabled command by its name, or by its submenus and name, as in "New › Button".
func (d *testWindow) command(name string) (found *command.Command) {
	for _, menu := range d.w.menus.all {
		command.Each(menu.Items, "", func(menuPath string, c *command.Command) {
			if (menuPath+c.Name == name || c.Name == name) && c.IsEnabled() && found == nil {
				found = c
			}
		})
	}
	return found
}

func (d *testWindow) run(name string) {
	d.T.Helper()
	found := d.command(name)
	if found == nil {
		d.T.Fatalf("no command %q can be used now", name)
	}
	d.w.menus.run(found)
	d.Loop.Settle()
}

func (d *testWindow) apply(change edit.Edit) {
	d.T.Helper()
	persisttest.Must(d.T, d.w.current.Apply(change))
	d.Loop.Settle()
}

func (d *testWindow) state() model.StateName {
	m, _ := d.w.focus().Outermost().Live.Machine()
	return m.State()
}

func (d *testWindow) expectFile(name, want string) {
	d.T.Helper()
	if text := persisttest.Content(d.T, d.path(name)); !strings.Contains(text, want) {
		d.T.Fatalf("%s does not hold %q:\n%s", name, want, text)
	}
}

const twoStates = `{"InitialState": "Idle", "States": [{"StateName": "Idle"}, {"StateName": "Hover"}]}`

func TestAPresetRunsAtOnceAndIsSavedWithItsExtension(t *testing.T) {
	d := newTestWindow(t, nil)
	d.Tap("Button")
	d.Expect("Graph", "Healthy", "no file yet")
	stage := d.w.preview.Stage
	stage.MouseIn(pt.Mouse(geom.Pt(float64(stage.Size().Width), float64(stage.Size().Height)).Mul(0.5), 0))
	pt.Equal(t, "the state under the pointer", d.state(), "Hover")

	d.chooser.answer = d.path("Play")
	d.run("Save")
	d.expectFile("Play.wbpsm.json", `"Preset": "Button"`)
	pt.Equal(t, "the title", d.w.Title(), "Play - wbpsm")
}

func TestAnEditReachesTheRunningMachine(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": twoStates})
	d.open("A.wbpsm.json")
	d.apply(edit.Set("States[0].StateName", "Rest"))
	pt.Equal(t, "the running state", d.state(), "Rest")
	pt.Equal(t, "the title", d.w.Title(), "• A - wbpsm")
	d.run("Undo")
	pt.Equal(t, "the running state after undoing", d.state(), "Idle")
	pt.Equal(t, "the title after undoing", d.w.Title(), "A - wbpsm")
}

func TestABadFileGivesItsMessageInADialog(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"Bad.wbpsm.json": "{\n  \"States\": 3\n}"})
	d.open("Bad.wbpsm.json")
	d.Expect("Bad.wbpsm.json cannot be opened", "Bad.wbpsm.json:2:13")
	d.Tap("OK")
	d.Expect("Start from a preset")
}

func TestUnsavedWorkIsAskedAboutBeforeItIsLost(t *testing.T) {
	for answer, want := range map[string]struct {
		closed bool
		saved  string
	}{"Cancel": {false, "Idle"}, "Don't save": {true, "Idle"}, "Save": {true, "Rest"}} {
		t.Run(answer, func(t *testing.T) {
			d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": twoStates})
			d.open("A.wbpsm.json")
			d.apply(edit.Set("States[0].StateName", "Rest"))
			d.run("Quit")
			d.Expect("Save the changes to A?")
			d.Tap(answer)
			pt.Equal(t, "whether the window has closed", d.closed, want.closed)
			d.expectFile("A.wbpsm.json", `"InitialState": "`+want.saved+`"`)
		})
	}
}

func TestCancellingSaveAsKeepsTheWindowOpen(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("New › Toast")
	d.apply(edit.AddState("More", nil))
	d.run("Quit")
	d.Tap("Save")
	pt.Equal(t, "whether the window has closed", d.closed, false)
}

func TestSavingKeepsComments(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": "// Keep me.\n" + twoStates})
	d.open("A.wbpsm.json")
	d.apply(edit.AddState("More", nil))
	d.run("Save")
	d.expectFile("A.wbpsm.json", "Keep me")
	d.expectFile("A.wbpsm.json", "More")
}

func TestAChangeOnDiskIsReloadedWhenNothingIsUnsaved(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": twoStates})
	d.open("A.wbpsm.json")
	persisttest.Must(t, os.WriteFile(d.path("A.wbpsm.json"), []byte(strings.ReplaceAll(twoStates, "Hover", "Lit")), 0o600))
	d.w.workspace.Rescan()
	d.Loop.Settle()
	pt.Equal(t, "the second state", d.w.current.Definition().States[1].StateName, "Lit")
	pt.Equal(t, "whether there is unsaved work", d.w.current.Unsaved(), false)
}

func TestOpeningAChildKeepsTheParentRunning(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{
		"Menu.wbpsm.json":  `{"InitialState": "Open", "States": [{"StateName": "Open", "SubMachineDefinition": "Pages.wbpsm.json"}]}`,
		"Pages.wbpsm.json": twoStates,
	})
	d.open("Menu.wbpsm.json")
	d.w.OpenChild(d.w.current.Definition().States[0])
	d.Loop.Settle()
	pt.Equal(t, "the document", d.w.current.Title, "Pages")
	pt.Equal(t, "the state in the preview", d.state(), "Open")
	d.run("Back to the parent")
	pt.Equal(t, "the document after going back", d.w.current.Title, "Menu")
}

func TestTheExamplesOpenOnTheGameInTheLargePreview(t *testing.T) {
	d := newTestWindow(t, nil)
	d.Tap("See the showcase")
	pt.Equal(t, "the open document", d.w.current.Title, "Game")
	pt.Equal(t, "its health", d.w.current.Health().Text, "Healthy")
	pt.Equal(t, "whether the preview is large", d.w.PreviewEnlarged(), true)
	pt.Equal(t, "whether the preview has the keys", d.w.Canvas().Focused() == d.w.preview.Stage, true)
}

func TestEveryKindOfFileOpensHealthyInEachTab(t *testing.T) {
	d := windowWithExamples(t)
	d.w.Open(d.folder)
	d.Loop.Settle()
	if len(d.w.workspace.Entries) < 10 {
		t.Fatalf("the examples' folder lists %d files", len(d.w.workspace.Entries))
	}
	for _, entry := range slices.Clone(d.w.workspace.Entries) {
		d.w.Open(entry.Path)
		d.Loop.Settle()
		pt.Equal(t, "the health of "+entry.Path, d.w.current.Health().Text, "Healthy")
		d.run("Details tab")
		pt.Equal(t, "whether looking has changed "+entry.Path, d.w.current.Unsaved(), false)
	}
}

func TestThePaletteFindsAndRunsACommand(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": twoStates})
	d.open("A.wbpsm.json")
	d.run("Command palette")
	d.Type("add note")
	d.Press(fyne.KeyReturn)
	pt.Equal(t, "the count of notes", len(d.w.current.Definition().Layout.Notes), 1)
}

func TestNoTwoCommandsThatCanBeUsedTogetherShareAKey(t *testing.T) {
	d := newTestWindow(t, nil)
	for _, start := range []string{"New › Button", "New › Timeline", "New › Group of tracks", "New › Widget", "New › Curve atlas"} {
		d.run(start)
		owners := map[command.Key]*command.Command{}
		command.Each(d.w.menus.all, "", func(_ string, c *command.Command) {
			for _, key := range c.Keys {
				if other := owners[key]; c.IsEnabled() && other != nil && other != c {
					t.Errorf("after %s, %s is both %q and %q", start, key, other.Name, c.Name)
				} else if c.IsEnabled() {
					owners[key] = c
				}
			}
		})
	}
}

func TestRunMenuKeysAreNotSharedWithAnyEditor(t *testing.T) {
	d := newTestWindow(t, nil)
	run := slices.IndexFunc(d.w.menus.all, func(menu *cmd) bool { return menu.Name == "Run" })
	command.Each(d.w.menus.all[run].Items, "", func(_ string, always *cmd) {
		command.Each(d.w.menus.all, "", func(_ string, c *cmd) {
			if c != always && slices.ContainsFunc(c.Keys, func(key command.Key) bool { return slices.Contains(always.Keys, key) }) {
				t.Errorf("%q and %q share a key", always.Name, c.Name)
			}
		})
	})
}

func TestALetterThatOpensAFieldIsNotTypedIntoIt(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("New › Button")
	d.Canvas.OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyG})
	field := d.Canvas.Focused().(*kit.Entry)
	d.Type("go")
	pt.Equal(t, "the field's text", field.Text, "o")
}

func TestPanelsGetANewDocumentBeforeTheChangesItCauses(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("New › Blank")
	d.Expect("No keys yet")
}

func TestAListClosesWhenItsDocumentGoesOutOfSight(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"A.wbpsm.json": twoStates})
	d.run("New › Button")
	d.run("Go to state…")
	d.open("A.wbpsm.json")
	pt.Equal(t, "the count of pop-ups", len(d.Canvas.Overlays().List()), 0)
}

func TestRecreatedRenderersStillDraw(t *testing.T) {
	d := newTestWindow(t, nil)
	d.Tap("See the showcase")
	for _, tab := range []string{"Graph", "Details", "Debugger", "Tester", "Diff", "Animate", "Widget"} {
		d.run(tab + " tab")
		for _, w := range pt.All[fyne.Widget](d.Canvas.Content()) {
			// After a minute out of sight Fyne creates a new renderer, and lays it out only if it has objects.
			if len(test.WidgetRenderer(w).Objects()) > 0 && len(w.CreateRenderer().Objects()) == 0 {
				t.Fatalf("in %s, a %T would draw nothing", tab, w)
			}
		}
	}
}

func TestEscapeClosesADialogThatHasLostTheFocus(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("Shortcuts")
	d.Canvas.Unfocus()
	d.Press(fyne.KeyEscape)
	d.Expect("Start from a preset")
}

func TestAtRestNothingIsDrawn(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("New › Button")
	d.Loop.Advance(5 * time.Second)
	pt.Equal(t, "the count of timers", d.Loop.Timers(), 0)
}

func TestAPaneThatWasDraggedShutComesBack(t *testing.T) {
	d := newTestWindow(t, nil)
	d.Tap("Button")
	d.w.docks.preview.Toggle()
	d.ExpectNo("PREVIEW")
	d.run("Reset the panes")
	d.Expect("PREVIEW")
}

func TestThePaletteNamesACommandThatCannotBeUsedNow(t *testing.T) {
	d := newTestWindow(t, nil)
	d.Tap("Button")
	d.run("Command palette")
	d.ExpectNo("not available now")
	d.pickOption("run a child")
	d.Expect("Run a child machine…", "not available now")
}

func TestAnEmptyFolderSaysHowToBegin(t *testing.T) {
	d := newTestWindow(t, nil)
	d.open(".")
	d.Expect("This folder has no wbpsm files yet")
}
