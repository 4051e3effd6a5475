package unreal_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/pack"
	"wbpsm/runtime/unreal"
)

const private = "Source/WbpsmRuntime/Private"

func TestThePluginHasItsModulesAndTheRuntime(t *testing.T) {
	descriptor, err := fs.ReadFile(unreal.Plugin, "Wbpsm.uplugin")
	persisttest.Must(t, err)
	var plugin struct{ Modules []struct{ Name string } }
	persisttest.Must(t, json.Unmarshal(descriptor, &plugin))
	wanted := []string{private + "/Runtime/wbpsm.h"}
	for _, module := range plugin.Modules {
		wanted = append(wanted, path.Join("Source", module.Name, module.Name+".Build.cs"))
	}
	for _, name := range wanted {
		_, err := fs.Stat(unreal.Plugin, name)
		persisttest.Must(t, err)
	}
}

// Unreal's build tool puts a module's object files into one folder, and refuses two sources whose names differ only in case.
func TestNoTwoSourcesShareAName(t *testing.T) {
	seen := map[string]string{}
	persisttest.Must(t, fs.WalkDir(unreal.Plugin, "Source", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		folded := strings.ToLower(entry.Name())
		if other, isTaken := seen[folded]; isTaken {
			t.Errorf("%s has the name of %s", name, other)
		}
		seen[folded] = name
		return nil
	}))
}

// The tests in the folder test drive the installed plugin's portable code with real packs and fake widgets.
func TestThePortableCode(t *testing.T) {
	if goruntime.GOOS != "linux" {
		t.Skip("the sanitizers are only used on Linux")
	}
	folder := t.TempDir()
	persisttest.Must(t, os.CopyFS(folder, unreal.Plugin))
	persisttest.Must(t, os.CopyFS(filepath.Join(folder, "test"), os.DirFS("test")))
	machines, trees := writeBlueprints(t)
	for _, tree := range append(trees, "testdata/Pasted.tree") {
		persisttest.Must(t, os.WriteFile(filepath.Join(folder, filepath.Base(tree)), []byte(persisttest.Content(t, tree)), 0o600))
	}
	for _, source := range slices.Concat(machines, glob(t, "testdata/*.json"), []string{"../../presets/Button.wbpsm.json"}) {
		bundle, err := persist.Load(source)
		persisttest.Must(t, err)
		packed, err := pack.Build(bundle, pack.Options{})
		persisttest.Must(t, err)
		name, _, _ := strings.Cut(filepath.Base(source), ".")
		persisttest.Must(t, os.WriteFile(filepath.Join(folder, name+".wbpack"), packed, 0o600))
	}

	// One file that includes the others compiles several times as fast.
	var all strings.Builder
	for _, source := range slices.Concat(glob(t, folder+"/"+private+"/Portable/*.cpp"), glob(t, folder+"/test/*.cpp")) {
		fmt.Fprintf(&all, "#include %q\n", source)
	}
	persisttest.Must(t, os.WriteFile(filepath.Join(folder, "all.cpp"), []byte(all.String()), 0o600))
	run := func(program string, arguments ...string) {
		command := exec.CommandContext(t.Context(), program, arguments...)
		command.Dir = folder
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", program, err, output)
		}
	}
	compile := func(program string, arguments ...string) {
		run(program, append(arguments, "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-Wall", "-Wextra", "-Werror")...)
	}
	sources := glob(t, folder+"/"+private+"/Runtime/*.c")
	var compilers sync.WaitGroup
	compilers.Go(func() { compile("gcc", append(sources, "-c", "-Wshadow", "-Wundef")...) })
	compile("g++", "-c", "all.cpp", "-std=c++17", "-fno-exceptions", "-fno-rtti", "-I"+private+"/Runtime", "-I"+private+"/Portable")
	compilers.Wait()
	if !t.Failed() {
		compile("g++", append(glob(t, folder+"/*.o"), "-o", "tests")...)
		run(filepath.Join(folder, "tests"), folder)
	}
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	persisttest.Must(t, err)
	return paths
}
