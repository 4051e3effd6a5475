package verify_test

import (
	"fmt"
	"slices"
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/xslices"
	"wbpsm/runtime/verify"
)

func TestAFindingNamesTheKeyThatCausesIt(t *testing.T) {
	const clips = `, "Clips": [{"Name": "Jerk", "Length": 2, "Tracks": [{"WidgetName": "Box", "Target": "RenderAngle",
		"FloatCurves": [{"Keys": [{"Time": 0, "Value": 0}, {"Time": 0.499, "Value": 0}, {"Time": 0.5, "Value": 40}]}]}]}]`
	grows := plays("Up", "Box", "RenderScale")
	for name, c := range map[string]struct {
		check verify.Check
		items []string
		want  string
	}{
		"a snap":            {verify.Snap, []string{`A: "AnimationName": "Jerk"`}, "A Box RenderAngle 0.25"},
		"a snap in reverse": {verify.Snap, []string{`A: "AnimationName": "Jerk", "PlayMode": "Reverse"`}, "A Box RenderAngle 0.24"},
		"a seam":            {verify.LoopSeam, []string{`A: "PlayMode": "Loop", ` + grows}, "A Box RenderScale 1.00"},
		"a pop into a state": {verify.Pop, []string{"A: " + grows, "B: " + plays("Down", "Box", "RenderScale"), "A>B"},
			"B Box RenderScale 0.00"},
		"a pop out of one": {verify.Pop, []string{`A: "bRestoreState": true, ` + grows, "B", "A>B: " + onFinish},
			"A Box RenderScale 1.00"},
		"a value left behind": {verify.PathDependentLook, []string{"A", "B: " + grows, "A>B", "B>A"}, "A Box RenderScale 0.00"},
	} {
		report := run(t, topFile(boxes+clips, c.items...).Load(t, "Top.wbpsm.json"), verify.Options{})
		cause := xslices.First(report.Findings, func(f verify.Finding) bool { return f.Check == c.check }).Cause
		if cause == nil {
			t.Errorf("%s has no cause among %v", name, xslices.Map(report.Findings, describe))
		} else if got := fmt.Sprintf("%s %s %s %.2f", cause.State, cause.Part, cause.Target, cause.Progress); got != c.want {
			t.Errorf("the cause of %s is %s, want %s", name, got, c.want)
		}
	}
}

func TestANestedWidgetIsPicturedAlone(t *testing.T) {
	files := topFile(`"Widget": {"Root": {"Name": "Root", "Class": "Panel", "Children": [{"Name": "Title", "Class": "Border"},
		{"Name": "Inner", "Class": "UserWidget", "Definition": "Inner.wbpsm.json", "RenderOpacity": 0}]}}`, "On")
	files["Inner.wbpsm.json"] = machine(boxes, `A: "PlayMode": "Loop", `+plays("Up", "Box", "RenderScale"))
	report := run(t, files.Load(t, "Top.wbpsm.json"), verify.Options{})
	f := xslices.First(report.Findings, func(f verify.Finding) bool { return f.Check == verify.LoopSeam })
	if f.File == nil || f.View.File != f.File {
		t.Fatalf("the view is of %v, in %v", f.View.File, xslices.Map(report.Findings, describe))
	}
	pose, box := f.View.Pose(f.Shots[0].Looks), f.File.PartTree().Parts[1].Part
	if len(pose) != 3 || pose[1].Component(model.TargetRenderScale, 0) < 1.4 || f.View.Part(f.Shots[0].Part) != box {
		t.Errorf("the view shows %v, with the part %v", pose, f.View.Part(f.Shots[0].Part))
	}
}

func TestASkippedIntroIsOneFinding(t *testing.T) {
	intro := "Intro: " + plays("Up", "Ghost", "RenderScale")
	checkPlanted(t, map[string]plantedCase{
		"left at once": {files: topFile(boxes, intro, "Idle", `Intro>Idle: "Trigger": "Auto"`), want: []string{
			"Intro never plays: the machine starts there, but takes Intro → Idle at once. [skipped-intro] + Wait for the end"}},
		"overtaken": {
			files: topFile(boxes, intro, "Idle", "Off", "Intro>Idle: "+onFinish,
				"None>Idle: "+onCondition+rules("BlackboardBool Locked IsFalse"),
				"None>Off: "+onCondition+rules("BlackboardBool Locked IsTrue")),
			want: []string{
				"Intro never plays: the machine starts there, but takes Any state → Idle at once. " +
					"[skipped-intro] + Let it play to the end"},
		},
		"played": {files: topFile(boxes, intro, "Idle", "Intro>Idle: "+onFinish)},
	})
}

func TestEveryFixOfADamagedPresetClearsItsFinding(t *testing.T) {
	damages := map[string]func(*model.Definition) []edit.Edit{
		"without blends": func(def *model.Definition) (edits []edit.Edit) {
			for i := range def.Transitions {
				edits = append(edits, edit.Set(model.Path("Transitions").Index(i).Field("BlendTime"), model.Seconds(0)))
			}
			return edits
		},
		"without every third transition": func(def *model.Definition) (edits []edit.Edit) {
			for i := range slices.Backward(def.Transitions) {
				if i%3 == 2 {
					edits = append(edits, edit.Remove("Transitions", i))
				}
			}
			return append(edits, edit.Set("UnanimatedProperties", model.UnanimatedKeep))
		},
	}
	for _, name := range []string{"Button", "Panel"} {
		for damage, edits := range damages {
			whole := preset(t, name)
			bundle := edited(t, whole, edit.Batch("", edits(whole.Root.Document.(*model.Definition))...))
			report := run(t, bundle, verify.Options{})
			if !report.Fixable() {
				t.Errorf("%s %s has nothing to fix", name, damage)
			}
			for _, f := range report.Findings {
				for _, fix := range f.Fixes {
					for _, left := range run(t, edited(t, bundle, fix), verify.Options{}).Findings {
						if slices.ContainsFunc(left.Members(), func(a verify.Finding) bool { return isAmong(a, f.Members()) }) {
							t.Errorf("%s %s: %q of %q leaves %q", name, damage, fix.Name, f.Message, left.Message)
						}
					}
				}
			}
		}
	}
}

func isAmong(f verify.Finding, others []verify.Finding) bool {
	return slices.ContainsFunc(others, func(other verify.Finding) bool {
		return other.Check == f.Check && other.Place() == f.Place() && other.Subject == f.Subject
	})
}
