package main

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"wbpsm/app/licences"
	"wbpsm/persist/persisttest"
)

const projectRoot = "../.."

func TestTheVersionAndTheLicencesAreNotStale(t *testing.T) {
	for _, file := range generatedFiles() {
		if err := file.check(projectRoot); err != nil {
			t.Error(err)
		}
	}
}

func TestEmbeddedLicencesRoundTrip(t *testing.T) {
	notices := licences.All()
	if diff := cmp.Diff(persisttest.Content(t, projectRoot+"/app/licences/THIRD-PARTY.txt"), licences.Format(notices)); diff != "" {
		t.Error(diff)
	}
	texts := map[string]string{}
	for _, notice := range notices {
		texts[notice.Name] = notice.Text
	}
	for name, want := range map[string]string{
		"Go":                              "The Go Authors",
		"Inter (typeface)":                "SIL OPEN FONT LICENSE",
		"Roboto (typeface)":               "Apache License",
		"Vollkorn (typeface)":             "Vollkorn Project",
		"Unicode data":                    "Unicode, Inc.",
		"wasi-libc":                       "Rich Felker",
		"github.com/tetratelabs/wazero":   "wazero authors",
		"github.com/gen2brain/webp":       "Google Inc.", // libwebp, which it holds as WebAssembly
		"MinGW-w64 runtime (on Windows)":  "mingw-w64 project",
		"fyne.io/fyne/v2":                 "Bitstream Vera",  // a font that it bundles
		"github.com/go-gl/glfw/v3.4/glfw": "Marcus Geelnard", // the C library within it
		"github.com/TheTitanrain/w32":     "w32 Authors",     // linked on Windows alone
	} {
		if !strings.Contains(texts[name], want) {
			t.Errorf("the terms of %s lack %q", name, want)
		}
	}
}

func TestANewVersionIsStaleUntilItIsWritten(t *testing.T) {
	root := persisttest.Files{"FyneApp.toml": "[Details]\nVersion = \"2.10.0\"", "version.go": "old"}.Write(t)
	file := generatedFile{"version.go", versionSource}
	if err := file.check(root); err == nil || !strings.Contains(err.Error(), "version.go is stale") {
		t.Errorf("before writing: %v", err)
	}
	persisttest.Must(t, file.write(root))
	persisttest.Must(t, file.check(root))
	if text := persisttest.Content(t, root+"/version.go"); !strings.Contains(text, `Version = "2.10.0"`) {
		t.Error(text)
	}
}

func TestAVersionThatAPackageCannotCarryIsRefused(t *testing.T) {
	for _, line := range []string{"", `Version = "1.2"`, `Version = "v1.2.3"`, `Version = "1.2.3-beta"`, "Version = 1", `Version = "1`} {
		_, err := versionSource(persisttest.Files{"FyneApp.toml": "[Details]\n" + line}.Write(t))
		if err == nil || !strings.HasPrefix(err.Error(), "FyneApp.toml: ") {
			t.Errorf("%q: %v", line, err)
		}
	}
}

func TestLicencesAreFoundInSubfoldersButNotInFixtures(t *testing.T) {
	module := fstest.MapFS{
		"A/COPYING":         {Data: []byte("bundled")},
		"license.go":        {Data: []byte("package code")},
		"testdata/LICENSE":  {Data: []byte("a fixture's")},
		"wayland/plain.xml": {Data: []byte("<protocol/>")},
		"wayland/shell.xml": {Data: []byte("<protocol><copyright>\na protocol's\n</copyright></protocol>")},
	}
	if text, err := readLicences(module); err == nil {
		t.Errorf("a module with no licence of its own gave %q", text)
	}
	module["License.txt"] = &fstest.MapFile{Data: []byte("its \r\nown\r\n")}
	text, err := readLicences(module)
	persisttest.Must(t, err)
	if diff := cmp.Diff("its\nown\n\n--- A/COPYING ---\n\nbundled\n\n--- wayland/shell.xml ---\n\na protocol's", text); diff != "" {
		t.Error(diff)
	}
}
