package c_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/pack"
)

var (
	keptFolder = flag.String("keep", "", "build the C programs in this folder, keep them, and reuse them while their sources are unchanged")
	cFlags     = flag.String("cflags", "", "build the C programs with these flags, such as --coverage, instead of the sanitizers")

	buildFolder string
	must        = persisttest.Must
)

func TestMain(m *testing.M) {
	flag.Parse()
	temporary, err := os.MkdirTemp("", "wbpsm-c-")
	if buildFolder = temporary; *keptFolder != "" {
		buildFolder, err = *keptFolder, errors.Join(err, os.MkdirAll(*keptFolder, 0o755))
	}
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(temporary) }()
	m.Run()
}

// testFlags makes each array a block of its own, so that the sanitizer knows its bounds. MinGW has no sanitizers.
func testFlags() []string {
	switch {
	case *cFlags != "":
		return strings.Fields(*cFlags)
	case goruntime.GOOS == "windows":
		return nil
	}
	return []string{"-g1", "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all", "-DWBPSM_CHUNK_SIZE=0"}
}

var (
	runtimeObject = sync.OnceValues(func() (string, error) { return build("runtime.o", "src/*.c", append(testFlags(), "-c")...) })
	playProgram   = sync.OnceValues(func() (string, error) { return link("wbpsm-play", "play/*.c") })
	testProgram   = sync.OnceValues(func() (string, error) { return link("wbpsm-test", "test/*.c") })
)

func link(name, pattern string) (string, error) {
	object, err := runtimeObject()
	if err != nil {
		return "", err
	}
	return build(name+".exe", pattern, append(testFlags(), object, "-lm")...)
}

// writeUnit writes a C file that includes all the files that match a pattern, since one unit compiles several times faster than many.
func writeUnit(path, pattern string) error {
	sources, err := filepath.Glob(pattern)
	var unit strings.Builder
	for _, source := range sources {
		absolute, _ := filepath.Abs(source) // it fails only without a working folder, which Glob has just read
		fmt.Fprintf(&unit, "#include \"%s\"\n", filepath.ToSlash(absolute))
	}
	return errors.Join(err, os.WriteFile(path, []byte(unit.String()), 0o644))
}

// build compiles the files that match a pattern with the system's compiler, and returns the path of the result.
func build(name, pattern string, flags ...string) (string, error) {
	output := filepath.Join(buildFolder, name)
	// Reading the sources also tells Go's test cache that the result depends on them.
	inputs := []byte(strings.Join(flags, " "))
	for _, folder := range []string{"src", filepath.Dir(pattern)} {
		paths, _ := filepath.Glob(folder + "/*.[ch]")
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			inputs = append(inputs, content...)
		}
	}
	if last, _ := os.ReadFile(output + ".inputs"); bytes.Equal(last, inputs) {
		return output, nil
	}
	if err := writeUnit(output+".c", pattern); err != nil {
		return "", err
	}
	arguments := slices.Concat([]string{"-std=c99", "-Isrc", "-o", output, output + ".c"}, flags)
	if messages, err := exec.Command(systemCompiler(), arguments...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, messages)
	}
	return output, os.WriteFile(output+".inputs", inputs, 0o644)
}

func systemCompiler() string {
	if _, err := exec.LookPath("cc"); err != nil {
		return "gcc"
	}
	return "cc"
}

// result is what a program did.
type result struct {
	output, errors string
	status         int
}

func run(t testing.TB, program func() (string, error), arguments ...string) result {
	t.Helper()
	path, err := program()
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	var output, messages strings.Builder
	command := exec.CommandContext(ctx, path, arguments...)
	command.Stdout, command.Stderr = &output, &messages
	if err := command.Run(); command.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("%s %v did not finish: %v", path, arguments, err)
	}
	return result{strings.ReplaceAll(output.String(), "\r\n", "\n"), messages.String(), command.ProcessState.ExitCode()}
}

// write puts a file in a folder, and returns its path.
func write(t testing.TB, folder, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	must(t, os.WriteFile(path, content, 0o644))
	return path
}

func packOf(t testing.TB, bundle *model.Bundle, asUnreal bool) []byte {
	t.Helper()
	built, err := pack.Build(bundle, pack.Options{AsUnreal: asUnreal})
	must(t, err)
	return built
}
