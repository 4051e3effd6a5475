package c_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"slices"
	"testing"
)

func compile(t *testing.T, folder, compiler string, arguments ...string) {
	t.Helper()
	if _, err := exec.LookPath(compiler); err != nil {
		t.Skipf("%s is not installed; on Linux, make test installs it", compiler)
	}
	command := exec.Command(compiler, append([]string{"-Wall", "-Wextra", "-pedantic"}, arguments...)...)
	command.Dir = folder
	if messages, err := command.CombinedOutput(); err != nil || len(messages) > 0 {
		t.Fatalf("%v\n%s", err, messages)
	}
}

func TestTheCBuildsWithoutWarnings(t *testing.T) {
	t.Parallel()
	here, err := filepath.Abs(".")
	must(t, err)
	sources, _ := filepath.Glob(filepath.Join(here, "src", "*.c"))
	programs, _ := filepath.Glob(filepath.Join(here, "[bpt]*", "*.c"))
	unit := filepath.Join(t.TempDir(), "unit.c")
	must(t, writeUnit(unit, "src/*.c"))
	// Only gcc's optimiser finds faults that the front end does not.
	for compiler, depth := range map[string]string{"gcc": "-c", "clang": "-fsyntax-only", "x86_64-w64-mingw32-gcc": "-c"} {
		c99 := []string{"-std=c99", "-O2", "-I" + filepath.Join(here, "src")}
		for name, arguments := range map[string][]string{
			"file by file":         slices.Concat(c99, []string{depth}, sources),
			"as one unit":          slices.Concat(c99, []string{depth, unit}),
			"as C++":               {"-x", "c++", "-std=c++11", "-fsyntax-only", unit},
			"on the test programs": slices.Concat(c99, []string{"-fsyntax-only"}, programs),
		} {
			// Debian packages the C++ of MinGW apart.
			if name == "as C++" && compiler == "x86_64-w64-mingw32-gcc" {
				continue
			}
			t.Run(compiler+" "+name, func(t *testing.T) {
				t.Parallel()
				compile(t, t.TempDir(), compiler, arguments...)
			})
		}
	}
}

func TestTheRuntimeHasNoWritableGlobalsAndOnlyItsOwnNames(t *testing.T) {
	if goruntime.GOOS != "linux" {
		t.Skip("this reads the symbols of an ELF file")
	}
	t.Parallel()
	// Position-independent code would put constant tables of pointers among the writable data.
	object, err := build("plain.o", "src/*.c", "-fno-pic", "-c")
	must(t, err)
	symbols, err := exec.Command("nm", "--defined-only", object).Output()
	must(t, err)
	for _, symbol := range regexp.MustCompile(`(?m)^\S+ (.) (.+)$`).FindAllStringSubmatch(string(symbols), -1) {
		if !regexp.MustCompile(`^([tr].*|[TR]wb(psm)?_.*)$`).MatchString(symbol[1] + symbol[2]) {
			t.Errorf("%s, of the kind %s, is writable or lacks the runtime's prefix", symbol[2], symbol[1])
		}
	}
}
