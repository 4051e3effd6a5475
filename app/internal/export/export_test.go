package export_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wbpsm/app/internal/export"
	"wbpsm/app/internal/webpage"
	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
)

const mainFile = "Lamp.wbpsm.json"

// lamp slides a red square 100 to the right in one second, once it is On.
const lamp = `{"InitialState": "Off",
	"States": [{"StateName": "Off"}, {"StateName": "On", "CurveAtlasDuration": 1,
		"CurveAtlasBindings": [{"WidgetName": "Bulb", "Curve": "Slide", "Target": "RenderTranslation"}]}],
	"Transitions": [{"FromState": "Off", "ToState": "On"}],
	"Curves": [{"Name": "Slide", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0}, {"Time": 1, "Value": 100}]}]}],
	"Widget": {"Root": {"Width": 120, "Height": 20, "Children": [{"Name": "Bulb", "Width": 20, "Height": 20, "Fill": [1, 0, 0, 1]}]}}}`

func jobOf(t *testing.T, text string) export.Job {
	return export.Job{Bundle: persisttest.Files{mainFile: text}.Load(t, mainFile)}
}

func format(t persisttest.Failer, name string) export.Format {
	f, err := export.FormatByName(name)
	persisttest.Must(t, err)
	return f
}

func mustWrite(t persisttest.Failer, name string, job export.Job) export.Result {
	t.Helper()
	result, err := format(t, name).Write(context.Background(), job)
	persisttest.Must(t, err)
	return result
}

func mustWriteLossy(t persisttest.Failer, name string, job export.Job) export.Result {
	t.Helper()
	job.Lossy = true
	return mustWrite(t, name, job)
}

// remarks returns the losses and notes of an export as text.
func remarks(result export.Result) string { return fmt.Sprint(result.Losses, result.Notes) }

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

func definitionWith(names ...string) *model.Definition {
	def := &model.Definition{}
	for i, name := range names {
		def.States = append(def.States, model.NewState(model.StateName(name)))
		def.States[i].ID = model.ID(i + 1)
	}
	return def
}

func jobWithStates(count int) export.Job {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("State", i)
	}
	return export.Job{Bundle: model.BundleOf(definitionWith(names...))}
}

func TestEveryFormatSavesTheSameBytesEachTimeInTheProjectsFolder(t *testing.T) {
	folder := persisttest.Files{"Game.uproject": "{}", "Design/UI/" + mainFile: lamp}.Write(t)
	bundle, err := persist.Load(filepath.Join(folder, "Design/UI", mainFile))
	persisttest.Must(t, err)
	names := map[string]string{"header": "GeneratedHeaders/WbpDesign_UI_LampState.h", "curve": "Design/UI/LampCurves/Slide.json"}
	for _, f := range export.Formats() {
		if f.Name == "html" && !webpage.HasPlayer() {
			continue // `make test` builds it
		}
		want, special := names[f.Name]
		if !special {
			want = "Design/UI/Lamp" + f.Extension
		}
		path, _, err := f.Save(t.Context(), export.Job{Bundle: bundle})
		persisttest.Must(t, err)
		again := mustWrite(t, f.Name, export.Job{Bundle: bundle}).Data
		if path != filepath.Join(folder, export.Folder, want) || persisttest.Content(t, path) != string(again) {
			t.Errorf("%s went to %s, or differs the second time", f.Name, path)
		}
	}
}

func TestAnInterruptedExportWritesNothing(t *testing.T) {
	job := jobOf(t, lamp)
	ctx, cancel := context.WithCancel(t.Context())
	job.Progress = func(float64) { cancel() }
	_, _, err := format(t, "gif").Save(ctx, job)
	if entries, _ := os.ReadDir(filepath.Dir(job.Bundle.Root.Path)); !errors.Is(err, context.Canceled) || len(entries) != 1 {
		t.Errorf("the error is %v, and the folder holds %v", err, entries)
	}
}

func TestExportOverALimitIsRefused(t *testing.T) {
	long, large := jobOf(t, lamp), jobOf(t, lamp)
	long.Steps, large.Scale = steps(t, `{"Wait": 100}, {"Wait": 1e300}`), 100
	for _, c := range []struct {
		format string
		job    export.Job
	}{
		{"header", jobWithStates(256)}, {"svg", jobWithStates(5001)}, {"gif", long}, {"gif", large},
		{"png", jobOf(t, `{"States": [{"StateName": "A"}, {"StateName": "B"}], "Layout": {"Nodes": {"A": {"X": 0}, "B": {"X": 1e6}}}}`)},
	} {
		if _, err := format(t, c.format).Write(t.Context(), c.job); !errors.Is(err, persist.ErrLimit) {
			t.Errorf("%s gives %v", c.format, err)
		}
	}
	wantAll(t, string(mustWrite(t, "header", jobWithStates(255)).Data), "State254")
}

func TestAWideDiagramIsScaledToFit(t *testing.T) {
	result := mustWrite(t, "png", jobOf(t, `{"States": [{"StateName": "A"}, {"StateName": "B"}],
		"Layout": {"Nodes": {"A": {"X": 0}, "B": {"X": 30000}}}}`))
	config, err := png.DecodeConfig(bytes.NewReader(result.Data))
	if err != nil || config.Width > 16384 || config.Width < 16380 {
		t.Errorf("the image is %+v: %v", config, err)
	}
	wantAll(t, fmt.Sprint(result.Notes), "scale 0.54 instead of 2")
}

func TestContractListsWhatTheGameMustProvide(t *testing.T) {
	page := mustWrite(t, "contract", export.Job{Bundle: persisttest.Files{
		mainFile: `{"InitialState": "Off", "Blackboard": [{"Key": "Fuel", "Type": "Int", "Default": 3}],
			"States": [{"StateName": "Off"},
				{"StateName": "Lit up", "AnimationName": "Glow", "EntryFunctionName": "Hum", "SubMachineDefinition": "Wick.wbpsm.json"}],
			"Transitions": [
				{"FromState": "Off", "ToState": "Lit up", "ConditionFunctionName": "IsDry",
					"Rules": [{"Source": "BlackboardInt", "Key": "Fuel", "Comparison": "Greater"}]},
				{"ToState": "Off", "Trigger": "Event", "EventName": "Gust"}],
			"Widget": {"Clips": [{"Name": "Glow", "Length": 0.4}]}}`,
		"Wick.wbpsm.json": `{"States": [{"StateName": "Burn", "AnimationName": "Flicker",
			"OnEnter": [{"Do": "Add", "Key": "Soot", "Value": 1}]}]}`,
	}.Load(t, mainFile)})
	wantAll(t, string(page.Data), "| Lit up | Lit_up |", "| Lit up | Glow",
		"| Lit up | Off | Fuel is greater than 0 and IsDry returns true |",
		"| Gust | any state | goes to Off |", "| Fuel | Int | 3 | the game | Off → Lit up |", "| Soot | not declared |",
		"| Hum | nothing | on entering Lit up |", "| IsDry | bool |", "| Glow | 0.4 s | Lit up |", "| Flicker | missing | Burn |",
		"## Machine Wick")
}

func TestTheContractOffersNoRequestOutOfAConduit(t *testing.T) {
	page := string(mustWrite(t, "contract", jobOf(t, `{"InitialState": "Aim",
		"States": [{"StateName": "Aim"}, {"StateName": "Loaded", "Kind": "Conduit"}, {"StateName": "Dud"},
			{"StateName": "Fire", "Notifies": [{"Time": 0.5, "Kind": "Effect", "Tag": "Gun.Bang"}]}],
		"Transitions": [{"FromState": "Aim", "ToState": "Loaded"}, {"FromState": "Loaded", "ToState": "Dud", "Priority": 1},
			{"FromState": "Loaded", "ToState": "Fire", "BlockedTags": ["Gun.Wet"]}]}`)).Data)
	wantAll(t, page, "|---|---|\n| Loaded | Aim |\n\n", "| Loaded | Fire | Gun.Wet is not held |\n| Loaded | Dud |",
		"| Gun.Wet | blocks Loaded → Fire |", "| Gun.Bang | an effect | Fire | 0.5 s |")
}

func TestADiagramHasRoomForTheNameBesideAConduit(t *testing.T) {
	job := jobOf(t, `{"InitialState": "Aim",
		"States": [{"StateName": "Aim"}, {"StateName": "Is there any shot left?", "Kind": "Conduit"}, {"StateName": "Fire"}],
		"Transitions": [{"FromState": "Aim", "ToState": "Is there any shot left?"},
			{"FromState": "Is there any shot left?", "ToState": "Fire"},
			{"FromState": "Fire", "ToState": "Is there any shot left?"}],
		"Layout": {"Nodes": {"Aim": {"X": 0, "Y": 0}, "Fire": {"X": 0, "Y": 200}, "Is there any shot left?": {"X": 400, "Y": 100}}}}`)
	img, err := png.Decode(bytes.NewReader(mustWrite(t, "png", job).Data))
	persisttest.Must(t, err)
	for frame, y := img.Bounds(), 0; y < frame.Max.Y; y++ {
		for x := frame.Max.X - 40; x < frame.Max.X; x++ {
			if _, green, _, _ := img.At(x, y).RGBA(); green > 0x8000 {
				t.Fatalf("there is text in the margin, at %d, %d", x, y)
			}
		}
	}
}

func TestWithExtensionAddsItOnce(t *testing.T) {
	for typed, want := range map[string]string{
		"A": "A.unreal.json", "A.unreal.json": "A.unreal.json", "A.JSON": "A.JSON", "A.v2": "A.v2.unreal.json",
	} {
		if got := format(t, "unreal").WithExtension(typed); got != want {
			t.Errorf("%s becomes %s", typed, got)
		}
	}
}

func TestMermaidsLimitCountsTheEdgesOfTimers(t *testing.T) {
	states := make([]string, 501)
	for i := range states {
		states[i] = fmt.Sprintf(`{"StateName": "S%d", "AutoTransitionDelay": 1, "AutoTransitionState": "S0"}`, i)
	}
	result := mustWrite(t, "mermaid", jobOf(t, `{"States": [`+strings.Join(states, ",")+`]}`))
	wantAll(t, fmt.Sprint(result.Notes), "500 edges")
}

func TestMermaidShowsEveryTransition(t *testing.T) {
	result := mustWriteLossy(t, "mermaid", jobOf(t, `{"InitialState": "b",
		"States": [{"StateName": "end", "bFinalState": true},
			{"StateName": "B", "AutoTransitionDelay": 0.5, "AutoTransitionState": "end"}],
		"Transitions": [{"ToState": "B", "Trigger": "Event", "EventName": "Go", "RequiredTags": ["UI.On"]},
			{"FromState": "Gone", "ToState": "B"}]}`))
	wantAll(t, string(result.Data),
		`state "end" as s1`, "[*] --> s2\n", "s0 --> s2 : on Go if UI.On is held\n", "s2 --> s1 : after 0.5 s\n", "s1 --> [*]\n")
	wantAll(t, fmt.Sprint(result.Losses), "Left out Gone → B")
}
