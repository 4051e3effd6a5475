package publish

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wbpsm/app/internal/written"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/pack"
)

const (
	plain  = `{"InitialState": "A", "States": [{"StateName": "A"}], "Widget": {"Root": {"Name": "Plate"}}}`
	edited = `{"InitialState": "B", "States": [{"StateName": "B"}], "Widget": {"Root": {"Name": "Plate"}}}`
	broken = `{"InitialState": "Gone", "States": [{"StateName": "A"}], "Widget": {"Root": {"Name": "Plate"}}}`
	group  = `{"Tracks": [{"Name": "Main", "Definition": "Key.wbpsm.json"}]}`
	screen = `{"Root": {"Name": "One", "Class": "UserWidget", "Definition": "Key.wbpsm.json"}}`
)

type testProject struct {
	*Publisher
	t testing.TB
}

func newTestProject(t testing.TB, files persisttest.Files) testProject {
	return testProject{New(Root(files.Write(t)), persist.Resolver{}), t}
}

func (p testProject) path(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }

func (p testProject) save(name, text string) string {
	persisttest.Must(p.t, disk.Write(p.path(name), []byte(text)))
	return p.path(name)
}

func (p testProject) pack(name string) string {
	return persisttest.Content(p.t, p.path("Content/Wbpsm/"+name))
}

// expect publishes, and compares the report with "[written] [removed] [files that failed]".
func (p testProject) expect(want string, saved ...string) Report {
	p.t.Helper()
	report, err := p.Publish(p.t.Context(), saved...)
	persisttest.Must(p.t, err)
	failed := xslices.Map(report.Failures, func(f Failure) string { return filepath.Base(f.Path) })
	if got := fmt.Sprint(report.Written, report.Removed, failed); got != want {
		p.t.Fatalf("got %s; want %s; the failures are %v", got, want, report.Failures)
	}
	return report
}

func TestEachRunnableFileGetsAPackInTheProjectAroundIt(t *testing.T) {
	top := persisttest.Files{
		"Game.uproject": "{}", "Top.wbpsm.json": plain, "Design/Content/Deep.wbpsm.json": plain, "Saved/Old.wbpsm.json": plain,
		"Content/UI/Key.wbpsm.json": plain, "Content/UI/Both.wbpgroup.json": group, "Content/UI/Row.wbpwidget.json": screen,
		"Content/UI/Intro.wbptimeline.json": `{"Target": "Both.wbpgroup.json"}`,
		"Content/UI/Still.wbpwidget.json":   `{"Root": {"Name": "Plate"}}`,
		"Content/UI/Key.wbptest.json":       `{"Definition": "Key.wbpsm.json"}`,
	}.Write(t)
	p := testProject{New(Root(filepath.Join(top, "Content", "UI")), persist.Resolver{}), t}
	p.expect("[Design/Content/Deep.wbpack Top.wbpack UI/Both.wbpack UI/Intro.wbpack UI/Key.wbpack UI/Row.wbpack] [] []")

	bundle, err := persist.Load(p.path("Content/UI/Both.wbpgroup.json"))
	persisttest.Must(t, err)
	want, err := pack.Build(bundle, pack.Options{})
	persisttest.Must(t, err)
	if !bytes.Equal([]byte(p.pack("UI/Both.wbpack")), want) {
		t.Error("the published pack differs from an exported one")
	}
}

func TestASaveRewritesOnlyThePacksThatItChanges(t *testing.T) {
	p := newTestProject(t, persisttest.Files{"Key.wbpsm.json": plain, "Both.wbpgroup.json": group, "Other.wbpsm.json": plain})
	p.expect("[Both.wbpack Key.wbpack Other.wbpack] [] []")
	before, err := os.Stat(p.path("Content/Wbpsm/Other.wbpack"))
	persisttest.Must(t, err)
	report := p.expect("[Both.wbpack Key.wbpack] [] []", p.save("Key.wbpsm.json", edited))
	if got := report.Summary(); got != "2 packs written, 1 pack up to date" {
		t.Errorf("the summary is %q", got)
	}

	p.Publisher = New(p.root, persist.Resolver{})
	p.expect("[] [] []")
	if after, err := os.Stat(p.path("Content/Wbpsm/Other.wbpack")); err != nil || !disk.Unchanged(before, after) {
		t.Error("an unchanged pack was written again: ", err)
	}
	persisttest.Must(t, os.Remove(p.path("Content/Wbpsm/Other.wbpack")))
	p.expect("[Other.wbpack] [] []")
}

func TestAFileWithErrorsKeepsItsLastGoodPack(t *testing.T) {
	for _, text := range []string{broken, "{"} {
		p := newTestProject(t, persisttest.Files{"Key.wbpsm.json": plain, "Row.wbpwidget.json": screen, "Other.wbpsm.json": plain})
		p.expect("[Key.wbpack Other.wbpack Row.wbpack] [] []")
		key, row := p.pack("Key.wbpack"), p.pack("Row.wbpack")
		p.save("Other.wbpsm.json", edited)
		report := p.expect("[Other.wbpack] [] [Key.wbpsm.json Row.wbpwidget.json]", p.save("Key.wbpsm.json", text))
		if p.pack("Key.wbpack") != key || p.pack("Row.wbpack") != row {
			t.Error("a last good pack has changed")
		}
		if problems := report.Failures[0].Problems; text == broken && (len(problems) == 0 || problems[0].Path != "InitialState") {
			t.Errorf("the problems are %v", problems)
		}
		p.expect("[Key.wbpack Row.wbpack] [] []", p.save("Key.wbpsm.json", edited))
	}
}

func TestTwoFilesMayNotShareAPack(t *testing.T) {
	p := newTestProject(t, persisttest.Files{
		"Key.wbpsm.json": plain, "Content/key.wbpsm.json": plain,
		// A machine's own widget is no rival for the name.
		"Row.wbpwidget.json": screen, "Row.wbpsm.json": `{"InitialState": "A", "States": [{"StateName": "A"}],
			"OwnerWidgetClass": "Row.wbpwidget.json"}`,
	})
	for _, failure := range p.expect("[Row.wbpack] [] [key.wbpsm.json Key.wbpsm.json]").Failures {
		want := filepath.FromSlash("Content/key.wbpsm.json and Key.wbpsm.json would share")
		if !strings.Contains(failure.Err.Error(), want) {
			t.Errorf("got %q; want %q", failure.Err, want)
		}
	}
	p.expect("[] [] [key.wbpsm.json Key.wbpsm.json Row.wbpsm.json]", p.save("Row.wbpsm.json", "{"))
}

func TestOnlyThePacksThatWerePublishedAreRemoved(t *testing.T) {
	p := newTestProject(t, persisttest.Files{
		"UI/Gone.wbpsm.json": plain, "Replaced.wbpsm.json": plain, "Key.wbpsm.json": plain, "Row.wbpwidget.json": screen,
		"Content/Wbpsm/Mine.wbpack": "mine", "Content/Wbpsm/Notes.txt": "mine",
	})
	p.expect("[Key.wbpack Replaced.wbpack Row.wbpack UI/Gone.wbpack] [] []")
	p.save("Content/Wbpsm/Replaced.wbpack", "mine")
	p.save("Row.wbpwidget.json", `{"Root": {"Name": "Plate"}}`)
	persisttest.Must(t, os.Remove(p.path("UI/Gone.wbpsm.json")))
	persisttest.Must(t, os.Remove(p.path("Replaced.wbpsm.json")))
	p.Publisher = New(p.root, persist.Resolver{})
	p.expect("[] [Row.wbpack UI/Gone.wbpack] []")

	entries, err := os.ReadDir(Folder(p.root))
	persisttest.Must(t, err)
	left := xslices.Map(entries, os.DirEntry.Name)
	if want := []string{written.RecordName, "Key.wbpack", "Mine.wbpack", "Notes.txt", "Replaced.wbpack"}; !slices.Equal(left, want) {
		t.Errorf("the folder holds %v; want %v", left, want)
	}
}

func TestAPackThatCannotBeWrittenFailsAlone(t *testing.T) {
	p := newTestProject(t, persisttest.Files{"Key.wbpsm.json": plain, "Other.wbpsm.json": plain, "Content/Wbpsm/Key.wbpack": "locked"})
	persisttest.Must(t, os.Chmod(p.path("Content/Wbpsm/Key.wbpack"), 0o444))
	if err := p.expect("[Other.wbpack] [] [Key.wbpsm.json]").Failures[0].Err; !errors.Is(err, disk.ErrReadOnly) {
		t.Errorf("the error is %v", err)
	}
}

func TestWithNothingToPublishNoFolderIsMade(t *testing.T) {
	p := newTestProject(t, nil)
	if summary := p.expect("[] [] []").Summary(); summary != "Nothing to publish" || (disk.FS{}).Exists(p.path("Content")) {
		t.Errorf("the summary is %q, or there is a Content folder", summary)
	}
}

// BenchmarkPublish publishes the example from scratch, and after a save that changes a machine.
func BenchmarkPublish(b *testing.B) {
	p := newTestProject(b, nil)
	persisttest.Must(b, os.CopyFS(p.root, os.DirFS("../../../examples/main-menu")))
	b.Run("First", func(b *testing.B) {
		for b.Loop() {
			persisttest.Must(b, os.RemoveAll(Folder(p.root)))
			_, err := New(p.root, persist.Resolver{}).Publish(b.Context())
			persisttest.Must(b, err)
		}
	})
	b.Run("AfterSave", func(b *testing.B) {
		const name = "MenuButton.wbpsm.json"
		def := persisttest.Definition(b, persisttest.Content(b, p.path(name)))
		_, err := p.Publish(b.Context())
		persisttest.Must(b, err)
		for b.Loop() {
			def.Transitions[0].BlendTime += 0.001
			report, err := p.Publish(b.Context(), p.save(name, persisttest.Text(b, def)))
			if err != nil || len(report.Written) == 0 || len(report.Failures) > 0 {
				b.Fatal(report, err)
			}
		}
	})
}

func TestPacksReachOnlyTheProjectAroundTheFolder(t *testing.T) {
	top := persisttest.Files{"Game/Game.uproject": "{}", "Game/Plugins/In/In.uplugin": "{}", "Out/Out.uplugin": "{}"}.Write(t)
	for folder, want := range map[string]bool{"Game": true, "Game/Plugins/In": true, "Out": false} {
		if got := Reaches(filepath.Join(top, folder), filepath.Join(top, "Game")); got != want {
			t.Errorf("from %s: got %v, want %v", folder, got, want)
		}
	}
}
