package c_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
	"wbpsm/runtime/timeline"
)

func TestTheProjectsFilesRunTheSameInBothEngines(t *testing.T) {
	t.Parallel()
	compareFiles(t, []string{"../../examples", "../../presets", "../../testdata"}, false)
}

func TestSharedFilesRunTheSameInBothEngines(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"conformance", "machines", "faults", "verify"} {
		for _, asUnreal := range []bool{false, true} {
			t.Run(fmt.Sprint(folder, " as Unreal ", asUnreal), func(t *testing.T) {
				compareFiles(t, persisttest.Shared(t, folder), asUnreal)
			})
		}
	}
}

// compareFiles runs each test and timeline in some folders, and random steps on each definition and group.
func compareFiles(t *testing.T, folders []string, asUnreal bool) {
	t.Helper()
	comparisons := map[model.FileKind]func(*testing.T, *model.Bundle, bool){
		model.SequenceFile: compareTest, model.TimelineFile: compareFrames, model.DefinitionFile: compareWalk, model.GroupFile: compareWalk,
	}
	for _, folder := range folders {
		found := 0
		must(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			for kind, compare := range comparisons {
				if !strings.HasSuffix(path, kind.Ending()) {
					continue
				}
				found++
				t.Run(strings.TrimPrefix(path, filepath.Dir(folder)), func(t *testing.T) {
					t.Parallel()
					bundle, err := persist.Load(path)
					skipIfInvalid(t, err)
					compare(t, bundle, asUnreal)
				})
			}
			return err
		}))
		if found == 0 {
			t.Errorf("%s has no file to run", folder)
		}
	}
}

// skipIfInvalid skips a file with errors, which neither engine runs. Only the folders of deliberate faults may have such files.
func skipIfInvalid(t *testing.T, err error) {
	t.Helper()
	if err != nil && (strings.Contains(t.Name(), "/faults/") || strings.Contains(t.Name(), "/testdata/")) {
		t.Skip(err)
	}
	must(t, err)
}

func compareTest(t *testing.T, bundle *model.Bundle, asUnreal bool) {
	test := bundle.Root.Document.(*model.Sequence)
	subject, err := tester.Subject(bundle)
	skipIfInvalid(t, err)
	options := runtime.Options{AsUnreal: asUnreal, InitialState: test.InitialState}
	_, err = runtime.Compile(subject, options)
	skipIfInvalid(t, err)
	c := newComparison(t, subject, options)
	for i := 0; i < len(test.Steps) && !c.hasFailedStep; i++ {
		c.step(test.Steps[i])
	}
	c.check(bundle.Root.Path)
}

func compareFrames(t *testing.T, bundle *model.Bundle, asUnreal bool) {
	_, err := timeline.Start(bundle, runtime.Options{})
	skipIfInvalid(t, err)
	const moveCount = 24
	last := float64(timeline.LastFrame(bundle.Root.Document.(*model.Timeline)))
	var moves []move
	for i := range moveCount + 1 {
		moves = append(moves, move{frame: last * float64(i+1) / moveCount})
	}
	compareTimeline(t, bundle, asUnreal, append(moves, move{last / 3, true}, move{last * 0.9, true}))
}

func compareWalk(t *testing.T, bundle *model.Bundle, asUnreal bool) {
	program, err := runtime.Compile(bundle, runtime.Options{})
	skipIfInvalid(t, err)
	c, random := newComparison(t, bundle, runtime.Options{AsUnreal: asUnreal}), rand.New(rand.NewPCG(*firstSeed, 0))
	kinds := slices.DeleteFunc(fuzz.ListScreenInputs(program).Steps[:], func(steps []*model.Step) bool { return len(steps) == 0 })
	for len(c.steps) < 30 && !c.hasFailedStep {
		steps := kinds[random.IntN(len(kinds))]
		if len(c.steps)%3 == 2 {
			steps = []*model.Step{{Wait: new(model.Seconds(0.04))}, {Wait: new(model.Seconds(0.3))}}
		}
		c.step(*steps[random.IntN(len(steps))])
	}
	c.check("")
}
