package workspace_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/uses"
	"wbpsm/model/validate"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/session"
	"wbpsm/runtime/tester"
)

const clipName, played = "Clips[0].Name", "States[0].AnimationName"

// typeName types a name into a field a letter at a time, and returns the last error.
func (r *fixture) typeName(doc *workspace.Document, path model.Path, name string) (err error) {
	for i := range name {
		err = doc.Continue("typing", edit.Set(path, name[:i+1]))
		r.loop.Settle()
	}
	return err
}

func (r *fixture) expectNotice(words string) {
	r.t.Helper()
	if notice := r.Notice(); !strings.Contains(notice, words) || words == "" && notice != "" {
		r.t.Fatalf("the notice is %q; want %q", notice, words)
	}
}

func TestATypedRenameIsOneStepAcrossFilesAndWritesNothing(t *testing.T) {
	r := newFixture(t, button())
	widget := r.open(widgetFile)
	r.must(r.typeName(widget, clipName, "Glowing"))
	doc := r.Find(r.path(machine))
	equal(t, "the clip played", valueAt(doc, played), "Glowing")
	equal(t, "the health", health(doc), "Healthy")
	equal(t, "the file", r.onDisk(machine), button()[machine])
	r.expectNotice("Glow is also renamed to Glowing in A (definition), which is now open and unsaved.")

	widget.Undo()
	equal(t, "whether anything is unsaved after undo", doc.Unsaved() || widget.Unsaved(), false)
	r.expectNotice("")
	doc.Redo()
	equal(t, "the clip after a redo in the other file", valueAt(widget, clipName), "Glowing")
	doc.Undo()
	equal(t, "the clip after an undo there", valueAt(widget, clipName), "Glow")
}

func TestCancelledTypingLeavesNoTrace(t *testing.T) {
	r := newFixture(t, button())
	doc := r.open(machine)
	r.must(r.typeName(doc, "States[1].StateName", "Over"))
	equal(t, "the step of a test in a subfolder", valueAt(r.Find(r.path(testFile)), "Steps[0].TargetState"), "Over")
	doc.CancelGesture("typing")
	equal(t, "the open documents", len(r.Documents), 1)
	r.expectNotice("")
}

func TestUndoKeepsWhatWasDoneInAnotherFileSince(t *testing.T) {
	r := newFixture(t, button())
	doc, widget := r.open(machine), r.open(widgetFile)
	r.must(widget.Apply(edit.Set(clipName, "Shine")))
	r.must(doc.Apply(edit.Set("States[1].AnimationName", "Shine")))
	widget.Undo()
	equal(t, "the two clips played", valueAt(doc, played)+valueAt(doc, "States[1].AnimationName"), "GlowGlow")

	// Whatever the order of undo and redo, the two files agree.
	for i, walk := range []func(){
		doc.Undo, doc.Undo, doc.Undo, widget.Redo, widget.Undo, doc.Redo, doc.Redo, doc.Redo, widget.Redo, widget.Undo,
	} {
		walk()
		if valueAt(doc, played) != valueAt(widget, clipName) {
			t.Fatalf("after move %d the machine plays %s, and the widget has %s", i, valueAt(doc, played), valueAt(widget, clipName))
		}
	}
}

func TestUndoReachesAFileThatWasSavedAndClosed(t *testing.T) {
	r := newFixture(t, button())
	widget := r.open(widgetFile)
	r.must(widget.Apply(edit.Set(clipName, "Shine")))
	r.must(r.Save(r.Find(r.path(machine))))
	r.Close(r.Find(r.path(machine)))
	widget.Undo()
	equal(t, "the clip played", valueAt(r.Find(r.path(machine)), played), "Glow")
	r.expectNotice("Shine is changed back to Glow in A")

	r.Close(r.Find(r.path(machine)))
	r.must(os.Remove(r.path(machine)))
	widget.Redo()
	r.expectNotice("A could not be updated")
}

func TestAClashInAnotherFileRefusesTheRename(t *testing.T) {
	r := newFixture(t, files{
		machine:        `{"Blackboard": [{"Key": "Gold"}], "States": [{"SubMachineDefinition": "B.wbpsm.json"}]}`,
		"B.wbpsm.json": `{"Blackboard": [{"Key": "Gem"}], "Transitions": [{"Rules": [{"Key": "Gold"}]}]}`,
	})
	doc := r.open(machine)
	if err := r.typeName(doc, "Blackboard[0].Key", "Gem"); err == nil || !strings.Contains(err.Error(), "B.wbpsm.json") {
		t.Fatalf("the clash gave %v", err)
	}
	child := r.Find(r.path("B.wbpsm.json"))
	equal(t, "the child's rule", valueAt(child, "Transitions[0].Rules[0].Key"), valueAt(doc, "Blackboard[0].Key"))
	r.must(doc.Continue("typing", edit.Set("Blackboard[0].Key", "Gems")))
	equal(t, "the child's rule once typed past", valueAt(child, "Transitions[0].Rules[0].Key"), "Gems")
}

func TestRenameIsRefusedWhileAnUnreadableFileMentionsTheName(t *testing.T) {
	const steps = `{"Definition": "../A.wbpsm.json", "Steps": [{"TargetState": "Hover"}]`
	for name, broken := range map[string]string{
		"cut short":      steps,
		"a conflict":     "<<<<<<< ours\n" + steps + "}",
		"another case":   strings.Replace(steps, "Hover", "HOVER", 1),
		"an escape":      strings.Replace(steps, "Hover", `H\u006fver`, 1),
		"a lost quote":   strings.Replace(steps, `"Steps`, "Steps", 1),
		"UTF-16":         "\xFF\xFE" + strings.Join(strings.Split(steps, ""), "\x00") + "\x00",
		"a newer format": steps + `, "FormatVersion": 99}`,
	} {
		t.Run(name, func(t *testing.T) {
			texts := button()
			texts[testFile] = broken
			r := newFixture(t, texts)
			doc := r.open(machine)
			const want = "Hover is mentioned in T.wbptest.json, which cannot be read; fix that file first"
			hover := uses.Name{Space: field.States, Text: "Hover", At: "States[1].StateName"}
			equal(t, "the error of Rename", fmt.Sprint(r.Rename(doc, hover, "Over")), want)
			equal(t, "the error of typing", fmt.Sprint(r.typeName(doc, hover.At, "Over")), want)
			equal(t, "unsaved", doc.Unsaved(), false)

			// The file does not mention Idle, so that can be renamed.
			r.must(doc.Apply(edit.Set("States[0].StateName", "Rest")))
			r.rewrite(testFile, steps+"}")
			r.must(r.Rename(doc, hover, "Over"))
			equal(t, "the step of the repaired test", valueAt(r.Find(r.path(testFile)), "Steps[0].TargetState"), "Over")
		})
	}
}

func TestRenameSearchesAnUnreadableChildOutsideTheFolder(t *testing.T) {
	r := newFixture(t, files{
		"ui/" + machine:       `{"Blackboard": [{"Key": "Gold"}], "States": [{"SubMachineDefinition": "../shared/B.wbpsm.json"}]}`,
		"shared/B.wbpsm.json": `{"Transitions": [{"Rules": [{"Key": "Gold"`,
	})
	err := r.open("ui/" + machine).Apply(edit.Set("Blackboard[0].Key", "Coins"))
	equal(t, "the error", fmt.Sprint(err), "Gold is mentioned in B.wbpsm.json, which cannot be read; fix that file first")
}

func TestAmbiguousUseIsReportedAndNotRenamed(t *testing.T) {
	texts := button()
	texts["B.wbpsm.json"] = texts[machine]
	texts["G.wbpgroup.json"] = `{"Tracks": [{"Name": "One", "Definition": "A.wbpsm.json"}, {"Name": "Two", "Definition": "B.wbpsm.json"}]}`
	texts[testFile] = strings.Replace(texts[testFile], machine, "G.wbpgroup.json", 1)
	r := newFixture(t, texts)
	r.must(r.open(machine).Apply(edit.Set("States[1].StateName", "Over")))
	equal(t, "the open documents", len(r.Documents), 1)
	r.expectNotice("Check T: where Hover also means another machine's state, it was not renamed.")
}

func TestDeclaringANameEditsTheFileThatOwnsIt(t *testing.T) {
	texts := button()
	texts["M.wbpatlas.json"] = `{}`
	texts[machine] = strings.Replace(texts[machine], `"Hover"`, `"Hover", "CurveAtlasBindings": [{"Atlas": "M.wbpatlas.json"}]`, 1)
	for _, c := range []struct {
		space     field.Namespace
		use       model.Path
		file      string
		declaring model.Path
	}{
		{field.Clips, "States[1].AnimationName", widgetFile, "Clips[1].Name"},
		{field.Functions, "States[1].EntryFunctionName", widgetFile, "Functions[0].Name"},
		{field.Parts, "States[1].CurveAtlasBindings[0].WidgetName", widgetFile, "Root.Children[0].Name"},
		{field.Curves, "States[1].CurveAtlasBindings[0].Curve", "M.wbpatlas.json", "Curves[0].Name"},
	} {
		r := newFixture(t, texts)
		doc := r.open(machine)
		r.must(session.Focus{Session: doc.Session}.Declare(c.use, c.space, "Fresh", edit.Set(c.use, "Fresh")))
		home := r.Find(r.path(c.file))
		equal(t, "the use and its declaration", valueAt(doc, c.use)+valueAt(home, c.declaring), "FreshFresh")
		r.expectNotice("Fresh is made in")
		doc.Undo()
		equal(t, "whether anything is unsaved after undo", doc.Unsaved() || home.Unsaved(), false)

		doc.Redo()
		r.must(r.Save(home))
		r.Close(home)
		doc.Undo()
		equal(t, "the declaration, undone after its file was closed", valueAt(r.Find(r.path(c.file)), c.declaring), "nothing")
	}
}

func TestRenamingAnyNameOfAFolderBreaksNothing(t *testing.T) {
	r := newFixture(t, nil)
	folder := r.path("sailing")
	persisttest.Must(t, os.CopyFS(folder, os.DirFS("../../../testdata/sailing")))
	r.must(r.OpenFolder(folder))
	paths, err := persist.Find(folder)
	persisttest.Must(t, err)
	for _, path := range paths {
		_, err := r.Open(path)
		r.must(err)
	}
	tried := map[uses.Name]bool{}
	for _, doc := range r.Documents {
		r.loop.Settle()
		for _, name := range uses.Names(doc.Bundle.Root) {
			_, selectsParts := model.PartName(name.Text).Tag()
			spelling := uses.Name{Space: name.Space, Text: name.Text}
			if tried[spelling] || name.Space == field.Assets || selectsParts {
				continue
			}
			tried[spelling] = true
			err := r.Rename(doc, name, name.Text+"X")
			// TestTheBuiltInViewModelKeepsItsNames covers this refusal.
			if err != nil && strings.HasPrefix(string(name.At), "ViewModelBindings") && strings.Contains(err.Error(), "built in") {
				continue
			}
			r.must(err)
			// An ambiguous use is reported and not renamed, so its test may fail.
			if !strings.Contains(r.Notice(), "it was not renamed") {
				r.expectNoProblems(name)
			}
			doc.Undo()
			for _, other := range r.Documents {
				equal(t, "whether "+other.Title+" is unsaved after undoing "+name.Text, other.Unsaved(), false)
			}
		}
	}
}

func (r *fixture) expectNoProblems(renamed uses.Name) {
	for _, doc := range r.Documents {
		if len(doc.Problems) > 0 && doc.Problems[0].Severity != validate.Info {
			r.t.Errorf("renaming %v gives %v", renamed, doc.Problems[0])
		} else if test, ok := doc.Document().(*model.Sequence); ok {
			if result := tester.Run(r.t.Context(), doc.Program, test, nil); !result.Passed() {
				r.t.Errorf("renaming %v fails %s: %v %v", renamed, doc.Title, result.Err, result.Failures)
			}
		}
	}
}

func TestTheBuiltInViewModelKeepsItsNames(t *testing.T) {
	r := newFixture(t, files{machine: `{"ViewModelBindings": [{"WidgetViewModelProperty": "Pointer", "ViewModelField": "IsHovered"}]}`})
	doc := r.open(machine)
	for _, name := range uses.Names(doc.Bundle.Root) {
		equal(t, "whether renaming "+name.Text+" is refused", r.Rename(doc, name, "Mouse") != nil && !doc.Unsaved(), true)
	}
}

func TestATypedRenameReachesTheWidgetsAroundANestedOne(t *testing.T) {
	r := newFixture(t, files{
		widgetFile: `{"Root": {"Name": "Title", "Class": "TextBlock"}, "Exposed": [{"Name": "Words", "WidgetName": "Title",
			"Target": "Text"}]}`,
		machine: `{"InitialState": "A", "States": [{"StateName": "A"}], "PointerBindings": [{"WidgetName": "Card/Title",
			"TargetState": "A"}],
			"Widget": {"Root": {"Name": "Card", "Class": "UserWidget", "WidgetClass": "` + widgetFile + `",
				"Values": [{"Name": "Words"}]}}}`,
	})
	widget := r.open(widgetFile)
	r.must(widget.Apply(edit.Set("Exposed[0].Name", "Caption")))
	r.must(r.typeName(widget, "Root.Name", "Heading"))
	doc := r.Find(r.path(machine))
	r.must(doc.Apply(edit.Set("Widget.Root.Name", "Hero")))
	r.loop.Settle()
	equal(t, "the instance's value", valueAt(doc, "Widget.Root.Values[0].Name"), "Caption")
	equal(t, "the bound part", valueAt(doc, "PointerBindings[0].WidgetName"), "Hero/Heading")
	equal(t, "the health", health(doc), "Healthy")
}
