package pack

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/c"
)

func TestTheSameFilesGiveTheSameBytesWhereverTheyLie(t *testing.T) {
	const project = "../../examples/main-menu"
	elsewhere := filepath.Join(t.TempDir(), "A copy", "là")
	persisttest.Must(t, os.CopyFS(elsewhere, os.DirFS(project)))
	packs := xslices.Map([]string{project, project, elsewhere}, func(folder string) []byte {
		bundle, err := persist.Load(filepath.Join(folder, "Trailer.wbptimeline.json"))
		persisttest.Must(t, err)
		built, err := Build(bundle, Options{})
		persisttest.Must(t, err)
		return built
	})
	if ID(packs[0]) == 0 || !bytes.Equal(packs[0], packs[1]) || !bytes.Equal(packs[0], packs[2]) {
		t.Errorf("the packs have the IDs %x", xslices.Map(packs, ID))
	}
}

// cSources returns the text of the whole C runtime, without comments.
func cSources(t *testing.T) string {
	t.Helper()
	names, err := fs.Glob(c.Sources, "*.[ch]")
	persisttest.Must(t, err)
	var all []byte
	for _, name := range names {
		content, err := fs.ReadFile(c.Sources, name)
		persisttest.Must(t, err)
		all = append(all, content...)
	}
	return regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(string(all), "")
}

func namesUpTo[E interface {
	~uint8
	fmt.Stringer
}](first, last E) (names []string) {
	for value := first; value <= last; value++ {
		names = append(names, value.String())
	}
	return names
}

func TestTheCEnumsAreInTheOrderOfTheModels(t *testing.T) {
	choices := func(enum model.Enum) []string { return enum.Choices().Names }
	// The C has other words for these.
	synonyms := strings.NewReplacer("ViewModelToBlackboard", "FieldToKey", "BlackboardToViewModel", "KeyToField",
		"Blackboard", "", "AnimationProgress", "Progress", "WaitForChildExit", "WaitForChild")
	sources := cSources(t)
	for name, want := range map[string][]string{
		"wbpsm_property":      append(choices(model.Target(0)), "Count"),
		"wbpsm_type":          append([]string{"NoType"}, choices(model.KeyType(0))...),
		"wbpsm_hit_test":      append([]string{"HitTestable"}, choices(model.HitTest(0))[1:]...),
		"wbpsm_trigger_event": append(slices.Clone(choices(model.TriggerEvent(0))[:model.InputNone]), "NoTriggerEvent"),
		"wbpsm_pointer_event": choices(model.PointerEvent(0)),
		"wbpsm_direction":     choices(model.NavigationDirection(0)),
		"wbpsm_event_kind":    namesUpTo(runtime.TransitionBegin, runtime.EventSent),
		"wbpsm_cause":         namesUpTo(runtime.NoCause, runtime.CauseRestore),
		"wbpsm_outcome":       namesUpTo(runtime.NoRequest, runtime.Dropped),
		"wb_source":           choices(model.Source(0)),
		"wb_comparison":       choices(model.Comparison(0))[:model.IsTrue],
		"wb_verb":             choices(model.Verb(0)),
		"wb_recipient":        choices(model.Recipient(0)),
		"wb_blend_curve":      choices(model.BlendCurve(0)),
		"wb_play_mode":        choices(model.PlayMode(0)),
		"wb_child_mode":       choices(model.SubMachineMode(0)),
		"wb_navigation_rule":  choices(model.NavigationRule(0)),
		"wb_direction":        choices(model.Direction(0)),
		"wb_link_field":       make([]string, len(linkFields)),
	} {
		body := regexp.MustCompile(`enum ` + name + ` \{[^}]*`).FindString(sources)
		got := regexp.MustCompile(`WB\w+`).FindAllString(body, -1)
		if !slices.EqualFunc(got, want, func(inC, inGo string) bool {
			return strings.Contains(strings.ReplaceAll(inC, "_", ""), strings.ToUpper(synonyms.Replace(inGo)))
		}) {
			t.Errorf("%s is %v; want %v", name, got, want)
		}
	}
	if !strings.Contains(sources, fmt.Sprintf("#define WBPSM_PACK_VERSION %d\n", Version)) {
		t.Errorf("WBPSM_PACK_VERSION is not %d", Version)
	}
}

func TestTheCPropertyTableIsTheModels(t *testing.T) {
	types := map[model.TargetType]string{
		model.NumberTarget: "NUMBERS", model.VectorTarget: "NUMBERS", model.MarginTarget: "NUMBERS", model.ColorTarget: "COLOR",
		model.BoolTarget: "FLAG", model.IndexTarget: "INDEX", model.TextTarget: "WORDS", model.ImageTarget: "PICTURE",
	}
	rows, offset := "", 0
	for target := range model.Targets() {
		info := target.Info()
		rows += fmt.Sprintf("\t{%q, WB_%s, %d, %d, %t},\n", target, types[info.Type], target.Components(), offset, info.Uniform)
		offset += target.Components()
	}
	if sources := cSources(t); !strings.Contains(sources, rows) || !strings.Contains(sources, fmt.Sprintln("WB_PART_NUMBERS", offset)) {
		t.Errorf("a part has %d numbers, and wb_property_table must be\n%s", offset, rows)
	}
}

// bindablePaths returns the path of each field in an object that a class can take from a parameter. It passes through the first item of
// each list.
func bindablePaths(t *field.Type, at model.Path) (paths []model.Path) {
	switch t.Kind {
	case field.Struct:
		for _, f := range t.Fields {
			paths = append(paths, bindablePaths(f.Type, at.Field(f.Name))...)
		}
	case field.List:
		return bindablePaths(t.Elem, at.Index(0))
	case field.Bool, field.Int, field.Float, field.Text, field.Name, field.Value:
		if t.Names != field.Files {
			return []model.Path{at}
		}
	default:
	}
	return paths
}

func TestTheRuntimeCanFillInEveryFieldThatAffectsAMachine(t *testing.T) {
	// A state keeps its own name. The rest are for the editor and the verifier.
	want := append([]string{"StateName", "Group", "DesignerNotes", "bKeepsValues", "bEnteredByGame"}, linkFields...)
	var found []string
	for _, path := range bindablePaths(field.For[model.State](), "") {
		// An action's address has an effect only for the recipient that it narrows.
		actions := []model.Action{{}}
		for recipient, name := range addressFields {
			if strings.HasSuffix(string(path), "."+name) {
				actions[0].To = recipient
			}
		}
		state := &model.State{OnEnter: actions, OnExit: actions, InternalEvents: []model.InternalEvent{{Actions: actions}}}
		found = append(found, linkAt(state, path).path)
	}
	if slices.Sort(found); !slices.Equal(slices.Compact(found), slices.Sorted(slices.Values(want))) {
		t.Errorf("a class can fill in\n%v\nbut the runtime knows\n%v", found, want)
	}
}
