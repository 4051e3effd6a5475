package presets_test

import (
	"fmt"
	"log"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/validate"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
)

func eachPreset(t *testing.T, test func(t *testing.T, name string, def *model.Definition)) {
	t.Helper()
	for _, preset := range presets.All() {
		t.Run(preset.Name, func(t *testing.T) {
			def, err := presets.Load(preset.Name)
			persisttest.Must(t, err)
			test(t, preset.Name, def)
		})
	}
}

func TestEveryFileIsListed(t *testing.T) {
	if files, err := filepath.Glob("*.json"); err != nil || len(files) != len(presets.All()) {
		t.Errorf("the files are %v (%v), and the presets %v", files, err, presets.All())
	}
}

func TestAPresetHasNoErrorOrWarning(t *testing.T) {
	eachPreset(t, func(t *testing.T, _ string, def *model.Definition) {
		for _, problem := range validate.Bundle(model.BundleOf(def)) {
			if problem.Severity != validate.Info {
				t.Error(problem)
			}
		}
	})
}

func TestAPresetIsCanonicalSelfContainedAndLaidOut(t *testing.T) {
	eachPreset(t, func(t *testing.T, name string, def *model.Definition) {
		if persisttest.Text(t, def) != persisttest.Content(t, name+".wbpsm.json") {
			t.Error("it is not in the canonical form; run wbpsm fmt presets")
		}
		field.EachName(def, field.Files, func(use field.Use) { t.Errorf("%s refers to %s", use.Path(), use.Name) })
		if def.Widget == nil || string(def.Preset) != name || len(def.Layout.Nodes) != len(def.States) {
			t.Errorf("it has the widget %v, the preset name %q and %d positions", def.Widget, def.Preset, len(def.Layout.Nodes))
		}
	})
}

func ExampleLoad() {
	def, err := presets.Load("panel")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(def.Preset, "starts in", def.InitialState)
	// Output: Panel starts in Intro
}

func TestNoTrackOnlyPutsAPropertyBackAtRest(t *testing.T) {
	eachPreset(t, func(t *testing.T, _ string, def *model.Definition) {
		alone := func(clip model.Clip) (poses [][]model.Look) {
			m := startIn(t, &model.Definition{Widget: def.Widget, Clips: []model.Clip{clip}, States: []*model.State{
				{StateName: "A", PlaybackRate: 1, AnimationName: clip.Name},
			}}, "A")
			for range 10 {
				poses = append(poses, looksAfter(t, m, clip.Length.Duration()/10))
			}
			return poses
		}
		for _, clip := range def.Clips {
			for i, track := range clip.Tracks {
				without := clip
				without.Tracks = slices.Delete(slices.Clone(clip.Tracks), i, i+1)
				if reflect.DeepEqual(alone(clip), alone(without)) {
					t.Errorf("in %s, the %s of %q changes nothing", clip.Name, track.Target, track.WidgetName)
				}
			}
		}
	})
}

func TestAPresetPlaysClipsAndHasARequirementAndAControlForTheKeyboard(t *testing.T) {
	eachPreset(t, func(t *testing.T, _ string, def *model.Definition) {
		if len(def.Clips) == 0 || len(def.Curves) > 0 || len(def.Requirements) == 0 {
			t.Errorf("it has %d clips, %d curves and %d requirements", len(def.Clips), len(def.Curves), len(def.Requirements))
		}
		isButton := func(part *model.Part) bool { return part.Class == model.ClassButton }
		if len(def.PointerBindings) > 0 && !slices.ContainsFunc(slices.Collect(def.Widget.Parts()), isButton) {
			t.Error("it reacts to the pointer, but has no button")
		}
	})
}
