package app

import (
	"bytes"
	"encoding/json"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type listedPackage struct {
	ImportPath, Dir, Name   string
	Imports, Deps, CgoFiles []string
	Standard                bool
}

func goList(t *testing.T, args ...string) (packages []listedPackage) {
	t.Helper()
	args = append([]string{"list", "-json=ImportPath,Dir,Name,Imports,Deps,CgoFiles,Standard"}, args...)
	list := exec.CommandContext(t.Context(), "go", args...)
	list.Dir, list.Stderr = "..", os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// layerOf returns the top-level folder of one of our packages, or "" for any other.
func layerOf(path string) string {
	rest, ours := strings.CutPrefix(path, "wbpsm/")
	if !ours {
		return ""
	}
	layer, _, _ := strings.Cut(rest, "/")
	return layer
}

func isFyne(path string) bool { return strings.HasPrefix(path, "fyne.io/") }

func TestImportsRunOneWay(t *testing.T) {
	allowed := map[string][]string{
		"app":       {"panels", "canvas", "icons", "runtime", "docs", "examples", "presets", "persist", "model"},
		"panels":    {"canvas", "icons", "runtime", "model"},
		"canvas":    {"icons", "runtime", "model"},
		"runtime":   {"model"},
		"examples":  {"runtime", "presets", "persist", "model"},
		"presets":   {"persist", "model"},
		"persist":   {"model"},
		"packaging": {"app"},
	}
	for _, p := range goList(t, "./...") {
		from := layerOf(p.ImportPath)
		for _, imported := range p.Imports {
			if to := layerOf(imported); from != "" && to != "" && to != from && !slices.Contains(allowed[from], to) {
				t.Errorf("%s imports %s, which is not beneath it", p.ImportPath, imported)
			}
		}
	}
}

func TestLogicPackagesDoNotDependOnFyne(t *testing.T) {
	for _, p := range goList(t, "./...") {
		drawn := slices.Contains([]string{"wbpsm", "wbpsm/app", "wbpsm/icons", "wbpsm/canvas", "wbpsm/canvas/apptheme"}, p.ImportPath) ||
			layerOf(p.ImportPath) == "panels"
		if !drawn && slices.ContainsFunc(p.Deps, isFyne) {
			t.Errorf("%s depends on Fyne", p.ImportPath)
		}
	}
}

// buildTags returns the flag with which the Makefile builds a program.
func buildTags(t *testing.T, program string) string {
	t.Helper()
	commands, err := exec.CommandContext(t.Context(), "make", "-C", "..", "--dry-run", "build").Output()
	if err != nil {
		t.Fatal(err)
	}
	build := regexp.MustCompile(`go build -tags (\S+) -o bin/` + program + `(\.exe)? `).FindSubmatch(commands)
	if build == nil {
		t.Fatalf("make does not build %s with tags:\n%s", program, commands)
	}
	return "-tags=" + string(build[1])
}

func TestTheCommandLineNeedsNeitherFyneNorCgo(t *testing.T) {
	for _, p := range goList(t, buildTags(t, "wbpsm-cli"), "-deps", "./app/cli/wbpsm-cli") {
		if isFyne(p.ImportPath) || !p.Standard && len(p.CgoFiles) > 0 {
			t.Errorf("the command line depends on %s", p.ImportPath)
		}
	}
}

// With purego, the WebP package would prefer the system's libwebp to its own, and the command line would not be statically linked.
func TestNeitherProgramLoadsTheSystemsLibwebp(t *testing.T) {
	for program, folder := range map[string]string{"wbpsm": ".", "wbpsm-cli": "./app/cli/wbpsm-cli"} {
		for _, p := range goList(t, buildTags(t, program), "-deps", folder) {
			if p.ImportPath == "github.com/ebitengine/purego" {
				t.Errorf("%s depends on %s", program, p.ImportPath)
			}
		}
	}
}

func TestPackageCommentsSayWhetherTheyArePublic(t *testing.T) {
	public := []string{
		"wbpsm/model", "wbpsm/model/geom", "wbpsm/runtime", "wbpsm/runtime/widget", "wbpsm/runtime/timeline", "wbpsm/persist",
		"wbpsm/presets",
	}
	for _, p := range goList(t, "./...") {
		if p.Name == "main" || strings.Contains(p.ImportPath, "/internal/") {
			continue
		}
		says := strings.Contains(packageComment(t, p.Dir), "internal to the application")
		if want := !slices.Contains(public, p.ImportPath); says != want {
			t.Errorf("the comment of %s says that it is internal to the application: %v; want %v", p.ImportPath, says, want)
		}
	}
}

func packageComment(t *testing.T, folder string) string {
	t.Helper()
	var comment strings.Builder
	sources, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		comment.WriteString(file.Doc.Text())
	}
	return strings.Join(strings.Fields(comment.String()), " ")
}
