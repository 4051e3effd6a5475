//go:build unix

package packaging

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wbpsm/persist/persisttest"
)

// tarball is an unpacked release tarball with dummy programs, and the folder that it installs into.
type tarball struct {
	t                     *testing.T
	folder, stage, prefix string
}

func unpack(t *testing.T, prefix string) tarball {
	b := tarball{t, persisttest.Files{"wbpsm": "window", "wbpsm-cli": "console"}.Write(t), t.TempDir(), prefix}
	b.must(b.sh("packaging/linux/gather.sh", b.folder))
	return b
}

func (b tarball) sh(args ...string) (string, error) {
	script := exec.CommandContext(b.t.Context(), "sh", args...)
	script.Dir, script.Env = "..", append(os.Environ(), "DESTDIR="+b.stage, "PREFIX="+b.prefix)
	out, err := script.CombinedOutput()
	return string(out), err
}

func (b tarball) install(args ...string) (string, error) {
	return b.sh(append([]string{filepath.Join(b.folder, "install.sh")}, args...)...)
}

func (b tarball) must(out string, err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatalf("%v:\n%s", err, out)
	}
}

// filesIn returns the mode of each file beneath a folder.
func filesIn(t *testing.T, folder string) map[string]fs.FileMode {
	t.Helper()
	modes, files := map[string]fs.FileMode{}, os.DirFS(folder)
	persisttest.Must(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		info, err := fs.Stat(files, name)
		if err == nil && !info.IsDir() {
			modes[name] = info.Mode()
		}
		return err
	}))
	return modes
}

func (b tarball) expect(want map[string]fs.FileMode) {
	b.t.Helper()
	if diff := cmp.Diff(want, filesIn(b.t, b.stage+b.prefix)); diff != "" {
		b.t.Error(diff)
	}
}

func TestUninstallingRemovesWhatWasInstalledAndNothingElse(t *testing.T) {
	b := unpack(t, "/opt/game tools")
	// An earlier release had a page that this one lacks.
	dropped := filepath.Join(b.folder, "manual/docs/dropped.md")
	persisttest.Must(t, os.WriteFile(dropped, nil, 0o600))
	b.must(b.install())
	persisttest.Must(t, os.Remove(dropped))
	b.must(b.install())
	want := map[string]fs.FileMode{
		"share/doc/wbpsm/.installed": 0o644, "share/doc/wbpsm/README.md": 0o644,
		"bin/wbpsm": 0o755, "bin/wbpsm-cli": 0o755, "share/doc/wbpsm/THIRD-PARTY.txt": 0o644,
		"share/applications/" + appID + ".desktop":            0o644,
		"share/mime/packages/" + appID + ".xml":               0o644,
		"share/icons/hicolor/512x512/apps/" + appID + ".png":  0o644,
		"share/icons/hicolor/scalable/apps/" + appID + ".svg": 0o644,
	}
	for name := range filesIn(t, filepath.Join(b.folder, "manual")) {
		want["share/doc/wbpsm/"+name] = 0o644
	}
	b.expect(want)
	persisttest.Must(t, os.WriteFile(b.stage+b.prefix+"/share/doc/wbpsm/mine.txt", nil, 0o600))
	b.must(b.install("--uninstall"))
	b.expect(map[string]fs.FileMode{"share/doc/wbpsm/mine.txt": 0o600})

	if out, err := b.install("--uninstall"); err == nil || !strings.Contains(out, "is not installed under") {
		t.Errorf("uninstalling twice: %v: %s", err, out)
	}
}

func TestTheInstalledManualHasAllThatItLinksTo(t *testing.T) {
	b := unpack(t, "/usr")
	b.must(b.install())
	folder := b.stage + "/usr/share/doc/wbpsm"
	files := filesIn(t, folder)
	relativeLink := regexp.MustCompile(`(?:\]\(|src=")([^#:)"\s]+)[#)"\s]`)
	links := 0
	for page := range files {
		if path.Ext(page) != ".md" {
			continue
		}
		for _, link := range relativeLink.FindAllStringSubmatch(persisttest.Content(t, folder+"/"+page), -1) {
			links++
			if _, ok := files[path.Join(path.Dir(page), link[1])]; !ok {
				t.Errorf("%s links to %s, which manual.sh does not copy", page, link[1])
			}
		}
	}
	if links == 0 {
		t.Error("the manual has no links")
	}
}

func TestAMistypedFlagInstallsNothing(t *testing.T) {
	b := unpack(t, "/usr")
	out, err := b.install("--uninstal")
	if made, _ := os.ReadDir(b.stage); err == nil || !strings.HasPrefix(out, "usage:") || len(made) > 0 {
		t.Errorf("%v: %s made %v", err, out, made)
	}
}

func TestTheDesktopEntryNamesTheProgramWhereItWillBe(t *testing.T) {
	for prefix, want := range map[string]string{
		"/usr":            `/usr/bin/wbpsm`,
		"/opt/game tools": `"/opt/game tools/bin/wbpsm"`,
		`/a&b/$5 "%\`:     `"/a&b/\\$5 \\"%%\\\\/bin/wbpsm"`,
	} {
		b := unpack(t, prefix)
		b.must(b.install())
		entry := persisttest.Content(t, b.stage+prefix+"/share/applications/"+appID+".desktop")
		if strings.Count(entry, "Exec=") != 1 || !strings.Contains(entry, "\nExec="+want+" %F\n") {
			t.Errorf("under %s:\n%s", prefix, entry)
		}
	}
}
