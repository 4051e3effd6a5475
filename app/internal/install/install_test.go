package install

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"wbpsm/app/internal/written"
	"wbpsm/persist/persisttest"
)

type texts = map[string]string

func release(files texts) fs.FS {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

func contentOf(t *testing.T, folder string) texts {
	found := texts{}
	persisttest.Must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != written.RecordName {
			data, _ := os.ReadFile(filepath.Join(folder, name))
			found[name] = string(data)
		}
		return err
	}))
	return found
}

func wantInstalled(t *testing.T, folder string, files texts, summary string, content texts) Report {
	t.Helper()
	report, err := Files(release(files), folder)
	persisttest.Must(t, err)
	if got := contentOf(t, folder); report.Summary() != summary || fmt.Sprintf("%q", got) != fmt.Sprintf("%q", content) {
		t.Fatalf("got %s, leaving %q; want %s, leaving %q", report.Summary(), got, summary, content)
	}
	return report
}

func TestAnUpdateReplacesAndRemovesOnlyUntouchedFiles(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "runtime")
	first := texts{"same": "1\n", "updated": "1\n", "crlf": "1\n2\n", "edited": "1\n", "old/gone": "1\n", "gone-edited": "1\n"}
	wantInstalled(t, folder, first, "6 files written", first)
	wantInstalled(t, folder, first, "6 files up to date", first)

	record, err := os.ReadFile(filepath.Join(folder, written.RecordName))
	persisttest.Must(t, err)
	for name, text := range (texts{
		"crlf": "1\r\n2\r\n", "edited": "mine", "gone-edited": "mine", "added": "mine", "unrelated": "mine",
		written.RecordName: strings.ReplaceAll(string(record), "\n", "\r\n"),
	}) {
		persisttest.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	second := texts{"same": "1\n", "updated": "2\n", "crlf": "2\n", "edited": "2\n", "added": "2\n"}
	after := texts{
		"same": "1\n", "updated": "2\n", "crlf": "2\n", "edited": "mine", "gone-edited": "mine", "added": "mine", "unrelated": "mine",
	}
	report := wantInstalled(t, folder, second, "3 files kept, 2 files written, 1 file removed, 1 file up to date", after)
	if want := []Kept{{"added", keptUnknown}, {"edited", keptChanged}, {"gone-edited", keptObsolete}}; !slices.Equal(report.Kept, want) {
		t.Errorf("kept %v; want %v", report.Kept, want)
	}
	if _, err := os.Stat(filepath.Join(folder, "old")); err == nil {
		t.Error("the emptied folder is still there")
	}

	// A file whose change is undone counts as untouched again.
	persisttest.Must(t, os.WriteFile(filepath.Join(folder, "edited"), []byte("1\n"), 0o666))
	after["edited"] = "2\n"
	wantInstalled(t, folder, second, "2 files kept, 1 file written, 3 files up to date", after)
}

func TestNothingOutsideTheFolderIsReplacedOrRemoved(t *testing.T) {
	top := t.TempDir()
	folder := filepath.Join(top, "runtime")
	persisttest.Must(t, os.Mkdir(folder, 0o777))
	persisttest.Must(t, os.WriteFile(filepath.Join(top, "outside"), []byte("1"), 0o666))
	if err := os.Symlink(filepath.Join(top, "outside"), filepath.Join(folder, "link")); err != nil {
		t.Skip("links cannot be made here")
	}
	record := fmt.Sprintf("%s ../outside\n%[1]s link\n", written.Checksum([]byte("1")))
	persisttest.Must(t, os.WriteFile(filepath.Join(folder, written.RecordName), []byte(record), 0o666))
	wantInstalled(t, folder, texts{"link": "2"}, "1 file kept", texts{"link": "1"})
}
