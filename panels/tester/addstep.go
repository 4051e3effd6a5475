package tester

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/panels/screenmenu"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
)

// inputs returns the tested machine's inputs of the given kinds, or of all kinds. It leaves out the fuzzer's edge cases.
func (s *testsView) inputs(kinds ...fuzz.Kind) []*model.Step {
	program := s.player.program()
	if program == nil {
		return nil
	}
	return inputsOf(program, kinds...)
}

func inputsOf(program *runtime.Program, kinds ...fuzz.Kind) (steps []*model.Step) {
	for kind, ofKind := range fuzz.ListInputs(program).Steps {
		if len(kinds) == 0 || slices.Contains(kinds, fuzz.Kind(kind)) {
			steps = append(steps, slices.DeleteFunc(ofKind, isEdgeCase)...)
		}
	}
	return steps
}

// machine returns a machine of the tested program that has not started, to look up its nested widgets in.
func (s *testsView) machine() (runtime.Machine, bool) {
	if program := s.player.program(); program != nil {
		return runtime.New(program), true
	}
	return runtime.Machine{}, false
}

// nestedInputs returns the inputs of some kinds of each nested widget's machine, addressed to that widget.
func (s *testsView) nestedInputs(kinds ...fuzz.Kind) []*model.Step {
	if root, ok := s.machine(); ok {
		return nestedInputsOf(root, kinds...)
	}
	return nil
}

func nestedInputsOf(root runtime.Machine, kinds ...fuzz.Kind) (steps []*model.Step) {
	byProgram := map[*runtime.Program][]*model.Step{}
	for _, m := range sim.Nested(root) {
		if byProgram[m.Program()] == nil {
			byProgram[m.Program()] = inputsOf(m.Program(), kinds...)
		}
		for _, step := range byProgram[m.Program()] {
			addressed := *step
			addressed.Machine = append(sim.AddressOf(m.InstanceName()), step.Machine...)
			steps = append(steps, &addressed)
		}
	}
	return steps
}

// screenInputs returns the steps that point at a nested widget, move the focus, resize the screen or change the game's speed.
func (s *testsView) screenInputs() (steps []*model.Step) {
	root, ok := s.machine()
	if !ok {
		return nil
	}
	for direction := range model.NavigatePrevious + 1 {
		steps = append(steps, &model.Step{Navigate: &direction})
	}
	for _, m := range sim.Nested(root) {
		for event := range model.PointerUp + 1 {
			steps = append(steps, &model.Step{Pointer: &event, WidgetName: m.InstanceName()})
		}
		steps = append(steps, &model.Step{Focus: new(true), WidgetName: m.InstanceName()})
	}
	for _, size := range screenmenu.Viewports() {
		steps = append(steps, &model.Step{Viewport: &size})
	}
	for _, speed := range []float64{0, 0.5, 1} {
		steps = append(steps, &model.Step{GameSpeed: &speed})
	}
	return steps
}

// isEdgeCase reports whether a step exists only to probe a boundary, such as a value just beside a rule's constant.
func isEdgeCase(step *model.Step) bool {
	var n float64
	switch {
	case step.Wait != nil:
		n = float64(*step.Wait)
	case len(step.Set) > 0:
		n = step.Set[0].Value.Number
	case len(step.ViewModel) > 0:
		n = step.ViewModel[0].Value[0].Value.Number
	}
	return step.CallerPriority > 0 || len(step.Set) > 1 || math.Abs(n*100-math.Round(n*100)) > 1e-6
}

// blankSteps returns one step for each kind of input. A test may use an input that the machine ignores, to show that it does.
func blankSteps() []*model.Step {
	fields := model.Map[model.FieldName, model.Value]{{Key: "Field", Value: model.Number(0)}}
	return []*model.Step{
		{TargetState: "State"}, {Queue: "State"}, {GoBack: true}, {Wait: new(model.Seconds(1))}, {Pointer: new(model.PointerEnter)},
		{Focus: new(true)}, {Set: model.Map[model.KeyName, model.Value]{{Key: "Key", Value: model.Number(0)}}},
		{Functions: model.Map[model.FunctionName, bool]{{Key: "Function"}}},
		{ViewModel: model.Map[model.ViewModelName, model.Map[model.FieldName, model.Value]]{{Key: "ViewModel", Value: fields}}},
		{Event: "Event"}, {GameplayEvent: "Tag"}, {AddTag: "Tag"}, {RemoveTag: "Tag"}, {Input: "IA_Action"}, {Activate: new(true)},
		{SaveSnapshot: "Saved"}, {RestoreSnapshot: "Saved"}, {Hold: new(model.Seconds(0.1))}, {LinkLayer: "Layer"}, {UnlinkLayer: "Layer"},
		{Recycle: true}, {Stop: true}, {},
	}
}

func inputField(step *model.Step) string { return cmp.Or(field.Inputs(*step)...) }

func (s *testsView) pickStep(anchor fyne.CanvasObject) {
	picker, offered := kit.Picker{Prompt: "What happens next? Type to search"}, map[string]bool{}
	offer := func(step *model.Step, detail string) {
		offered[inputField(step)] = true
		picker.Add(kit.Option{Text: tester.Sentence(step), Detail: detail, Choose: func() { s.insert("Add step", *step) }})
	}
	nested := s.nestedInputs(fuzz.Request, fuzz.Event, fuzz.Binding, fuzz.Activation, fuzz.Write, fuzz.Tag)
	for _, step := range xslices.DistinctBy(slices.Concat(s.inputs(), s.screenInputs(), nested), tester.Sentence) {
		offer(step, "")
	}
	for _, step := range blankSteps() {
		if input := inputField(step); input == "" {
			offer(step, "to expect more")
		} else if !offered[input] {
			offer(step, "unused here")
		}
	}
	picker.Show(kit.CanvasOf(anchor), kit.Below(anchor), widePickerWidth)
}
