package export_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"wbpsm/app/internal/export"
	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime"
)

// reimported returns the machine that the plugin would get, with the exported curves and the original widget.
func reimported(t *testing.T, def *model.Definition) *model.Definition {
	job := export.Job{Bundle: model.BundleOf(def)}
	result := mustWriteLossy(t, "unreal", job)
	if strings.Contains(remarks(export.Result{Losses: result.Losses}), "rest") {
		t.Errorf("it loses %v", result.Losses)
	}
	plugin := persisttest.Definition(t, string(result.Data))
	plugin.Widget = def.Widget
	for _, job.Curve = range export.Curves(job.Bundle) {
		var file struct{ FloatCurves json.RawMessage }
		persisttest.Must(t, json.Unmarshal(mustWrite(t, "curve", job).Data, &file))
		text := `{"Curves": [{"Name": "` + string(job.Curve) + `", "FloatCurves": ` + string(file.FloatCurves) + `}]}`
		plugin.Curves = append(plugin.Curves, persisttest.Definition(t, text).Curves...)
	}
	return plugin
}

func TestPresetsReturnToRestInThePluginToo(t *testing.T) {
	looksAfter := func(def *model.Definition, states ...*model.State) []model.Look {
		free := *def
		free.Transitions = nil
		program, err := runtime.Compile(model.BundleOf(&free), runtime.Options{AsUnreal: true})
		persisttest.Must(t, err)
		m, pose := runtime.Start(program), runtime.Pose{}
		for _, state := range states {
			m.GoToState(state.StateName)
			persisttest.Must(t, m.Tick(60*time.Millisecond))
		}
		m.Pose(&pose)
		return pose.Looks
	}
	for _, preset := range presets.All() {
		def, err := presets.Load(preset.Name)
		persisttest.Must(t, err)
		plugin := reimported(t, def)
		// Unreal has no named easings, so the export is compared with the cubic keys that stand for them.
		for _, clip := range def.Clips {
			for _, track := range clip.Tracks {
				for i, channel := range track.FloatCurves {
					track.FloatCurves[i].Keys = curve.Bake(channel.Keys)
				}
			}
		}
		for _, from := range def.States {
			for _, to := range def.States {
				if from.Kind == model.KindConduit || to.Kind == model.KindConduit {
					continue
				}
				got := looksAfter(plugin, from, to)
				for i, want := range looksAfter(def, from, to) {
					if want != got[i] && !cmp.Equal(want, got[i], cmpopts.EquateApprox(0, 1e-4)) {
						t.Errorf("%s, from %s to %s, part %d:\n%s", preset.Name, from.StateName, to.StateName, i, cmp.Diff(want, got[i]))
					}
				}
			}
		}
	}
}

func TestWhatCannotReturnToRestIsALoss(t *testing.T) {
	const (
		rises  = `{"Keys": [{"Time": 0, "Value": 0}, {"Time": 1, "Value": 0.5}]}`
		widget = `"UnanimatedProperties": "Rest", "Widget": {"Root": {"Name": "Bar", "Class": "ProgressBar", "RenderAngle": -5}, "Clips": [
			{"Name": "Fill", "Length": 1, "Tracks": [{"Target": "Percent", "FloatCurves": [` + rises + `]}]},
			{"Name": "Turn", "Length": 1, "Tracks": [{"Target": "RenderAngle", "FloatCurves": [` + rises + `]}]},
			{"Name": "Right", "Length": 1, "Tracks": [{"Target": "RenderTranslation", "FloatCurves": [` + rises + `]}]},
			{"Name": "Down", "Length": 1, "Tracks": [{"Target": "RenderTranslation", "FloatCurves": [{}, ` + rises + `]}]},
			{"Name": "Blink", "Length": 1, "Tracks": [{"Target": "Percent",
				"FloatCurves": [{"Keys": [{"Time": 0, "Value": 1}, {"Time": 0.5, "Value": 0}, {"Time": 1, "Value": 1}]}]}]}]}`
	)
	for _, c := range []struct{ clip, other, trigger, want string }{
		{"Right", "", "Manual", ""},
		{"Blink", "", "Manual", ""},
		{"Fill", "", "Manual", "In B, Percent of the root will keep the value that the last state left"},
		{"Turn", "", "Manual", "below zero"},
		{"Right", "Down", "Manual", "on another axis"},
		{"Right", "", "OnAnimationFinished", "would make the state finish"},
	} {
		result := mustWriteLossy(t, "unreal", jobOf(t, `{"InitialState": "A", `+widget+`,
			"States": [{"StateName": "A", "AnimationName": "`+c.clip+`"}, {"StateName": "B", "AnimationName": "`+c.other+`"}],
			"Transitions": [{"FromState": "A", "ToState": "B"}, {"ToState": "A", "Trigger": "`+c.trigger+`"}]}`))
		if (c.want == "") != (len(result.Losses) == 0) || !strings.Contains(remarks(result), c.want) {
			t.Errorf("%+v loses %v", c, result.Losses)
		}
	}
}

func TestARestCurveThatWouldHideAParentsMotionIsALoss(t *testing.T) {
	resting := strings.Replace(lamp, "{", `{"UnanimatedProperties": "Rest", `, 1)
	parent := strings.Replace(lamp, `"StateName": "On",`, `"StateName": "On", "SubMachineDefinition": "Child.wbpsm.json",`, 1)
	files := persisttest.Files{mainFile: parent, "Child.wbpsm.json": resting}
	wantAll(t, remarks(mustWriteLossy(t, "unreal", export.Job{Bundle: files.Load(t, mainFile)})), "may hide what another machine does")
	wantAll(t, string(mustWrite(t, "contract", jobOf(t, resting)).Data), "RestBulbTranslation")
}

func TestOwnClipsBecomeCurvesUnlessThatWouldChangeTheMotion(t *testing.T) {
	for _, c := range []struct {
		target string
		end    float64
		isLost bool
	}{{"RenderAngle", 5, false}, {"RenderAngle", -5, true}, {"Percent", 0.5, true}} {
		def := persisttest.Definition(t, fmt.Sprintf(`{"InitialState": "A", "States": [{"StateName": "A", "AnimationName": "Move"}],
			"Widget": {"Root": {"Name": "Bar", "Class": "ProgressBar"}}, "Clips": [{"Name": "Move", "Length": 2, "Tracks": [
			{"Target": %q, "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0}, {"Time": 2, "Value": %v}]}]}]}]}`, c.target, c.end))
		result := mustWriteLossy(t, "unreal", export.Job{Bundle: model.BundleOf(def)})
		state := persisttest.Definition(t, string(result.Data)).States[0]
		isConverted := len(state.CurveAtlasBindings) == 1 && state.CurveAtlasDuration == 2 && model.IsNone(state.AnimationName)
		if isConverted == c.isLost || len(result.Losses) > 0 != c.isLost {
			t.Errorf("%v gives the bindings %v and the losses %v", c, state.CurveAtlasBindings, result.Losses)
		}
	}
}
