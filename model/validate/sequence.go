package validate

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// stepName is a name in a test step: the value of a field, or the key of a map's entry.
type stepName struct {
	step  int
	space field.Namespace
	// scope is the view model, if the name is that of a view-model field.
	scope, name string
	path        model.Path
	// entry is the entry's index in its map, or -1 if the name is not a map's key.
	entry int
}

func (m stepName) key() stepName {
	return stepName{space: m.space, scope: model.Fold(m.scope), name: model.Fold(m.name)}
}

func (m stepName) isInExpect() bool { return m.path.Within(stepPath(m.step).Field("Expect")) }

func stepPath(i int) model.Path { return model.Path("Steps").Index(i) }

func namesInSteps(sequence model.Document) (all []stepName) {
	keys := map[stepName]bool{}
	field.Walk(sequence, func(at *field.Cursor, t *field.Type, v reflect.Value) bool {
		if t.Names == field.NoNames || t.Kind == field.Name && model.IsNone(v.String()) || t.Kind == field.Map && v.Len() == 0 {
			return true
		}
		path := at.Path()
		if !path.Within("Steps") {
			return true
		}
		segments := path.Steps()
		m := stepName{step: segments[1].Index, space: t.Names, path: path, entry: -1}
		if t.Kind == field.Name {
			// The walk visits a map's keys again after the map itself, so skip those.
			m.name = v.String()
			if !keys[m] {
				all = append(all, m)
			}
			return true
		}
		if t.Names == field.ViewModelFields {
			m.scope = segments[len(segments)-1].Name
		}
		for m.entry = range v.Len() {
			m.name = v.Index(m.entry).Field(0).String()
			if t.Names == field.Parts && model.IsNone(m.name) {
				continue // a report lists a part that has no name as None
			}
			m.path = path.Key(m.name)
			all = append(all, m)
			keys[stepName{step: m.step, space: m.space, name: m.name, path: m.path, entry: -1}] = true
		}
		return true
	})
	return all
}

// knownNames holds the names that a tested machine knows.
type knownNames struct {
	known map[stepName]bool
	// lists holds the names of each namespace and scope, in their original case.
	lists map[stepName][]string
	// writesAnyKey is set if a machine chooses while it runs which key to write.
	writesAnyKey bool
}

func newKnownNames() knownNames {
	return knownNames{known: map[stepName]bool{}, lists: map[stepName][]string{}}
}

func (v knownNames) add(space field.Namespace, scope, name string) {
	key := stepName{space: space, scope: scope, name: name}.key()
	if key.name != "" && !v.known[key] {
		v.known[key] = true
		key.name = ""
		v.lists[key] = append(v.lists[key], name)
	}
}

func (v knownNames) addField(viewModel model.ViewModelName, name model.FieldName) {
	v.add(field.ViewModels, "", string(viewModel))
	v.add(field.ViewModelFields, string(viewModel), string(name))
}

func (v knownNames) candidates(m stepName) []string {
	m.name = ""
	return v.lists[m.key()]
}

// knownNamesOf collects the names in a tested machine. It reports false if a file is missing, since that file may hold more.
func knownNamesOf(subject *model.Bundle, spaces ...field.Namespace) (knownNames, bool) {
	v := newKnownNames()
	for _, file := range subject.Files {
		if file.Document.FileKind().IsMedia() {
			continue
		}
		for _, space := range spaces {
			field.EachName(file.Document, space, func(use field.Use) { v.add(space, "", use.Name) })
		}
		for link, result := range file.Links {
			if result.File == nil && !link.Kind.IsMedia() && link.Kind != model.WidgetFile {
				return v, false
			}
		}
	}
	for _, machine := range family.WithNested(subject.Root) {
		for _, state := range machine.Effective {
			v.add(field.States, "", string(state.StateName))
			// A class may take a key's name from a parameter.
			for _, key := range family.Writes(state.State) {
				v.add(field.Keys, "", string(key))
			}
		}
		v.writesAnyKey = v.writesAnyKey || machine.ChoosesKeysWhileRunning()
		for _, binding := range machine.ViewModelBindings {
			v.addField(binding.WidgetViewModelProperty, binding.ViewModelField)
		}
	}
	v.addField(model.PointerViewModel, model.PointerHovered)
	v.addField(model.PointerViewModel, model.PointerPressed)
	v.addWidget(subject.Root.PartTree(), map[*model.PartTree]bool{})
	return v, true
}

// addWidget adds the names of a widget and of those nested in it, since a step that addresses an instance uses that instance's names.
func (v knownNames) addWidget(tree *model.PartTree, seen map[*model.PartTree]bool) {
	if seen[tree] {
		return
	}
	seen[tree] = true
	for _, part := range tree.Parts {
		v.add(field.Parts, "", string(part.Name))
		for _, binding := range part.Bindings {
			v.addField(binding.ViewModel, binding.Field)
		}
	}
	for _, instance := range tree.Instances {
		v.addWidget(instance.Tree, seen)
	}
	if widget := tree.Widget; widget != nil {
		for _, viewModel := range widget.ViewModels {
			for _, entry := range viewModel.Value {
				v.addField(viewModel.Key, entry.Key)
			}
		}
	}
}

// unknownNames returns the names that a test's steps use but its machine lacks. It looks at the namespaces in both lists. A name in one
// of the undeclared namespaces needs no declaration: any use in the machine's files makes it known.
func (p *pass) unknownNames(undeclared []field.Namespace, spaces ...field.Namespace) (knownNames, []stepName) {
	target := p.file.Driven()
	if target == nil || len(p.steps()) == 0 {
		return knownNames{}, nil
	}
	v, complete := knownNamesOf(p.bundle.From(target), undeclared...)
	return v, slices.DeleteFunc(namesInSteps(p.file.Document), func(m stepName) bool {
		return !complete || v.known[m.key()] || !slices.Contains(spaces, m.space) && !slices.Contains(undeclared, m.space)
	})
}

func stepNames(p *pass) {
	steps := p.steps()
	for i, step := range steps {
		if step.Expect != nil && expectsNothing(field.For[*model.Expect](), reflect.ValueOf(step.Expect)) {
			path := stepPath(i).Field("Expect")
			p.report(path, setFix("Remove it", path, (*model.Expect)(nil)),
				"Step %d has an Expect that names nothing, so it could never fail.", i+1)
		}
	}
	withTarget(expectedInstances)(p)
	v, unknown := p.unknownNames([]field.Namespace{field.Keys, field.Tracks},
		field.States, field.ViewModels, field.ViewModelFields, field.Parts)
	// A test may write a key or a field that the machine lacks, provided that it also has an expectation about it.
	written, expected := map[stepName]bool{}, map[stepName]bool{}
	for _, m := range unknown {
		if m.isInExpect() {
			expected[m.key()] = true
		} else if m.entry >= 0 {
			written[m.key()] = true
		}
	}
	for _, m := range unknown {
		switch {
		case written[m.key()] && expected[m.key()]:
		case m.space == field.Keys && m.isInExpect() && v.writesAnyKey:
		case m.space == field.Parts && !m.isInExpect():
		case m.space == field.States && !m.isInExpect() && expectsRefusal(steps[m.step:]):
		default:
			p.reportUnknownName(m, v)
		}
	}
}

// expectedInstances finds the expectations about a part that runs no machine, or about a state that its machine lacks. A name
// that is no part or state at all is reported with the other unknown names.
func expectedInstances(p *pass, target *model.File) {
	tree := target.PartTree()
	for i, step := range p.steps() {
		if step.Expect == nil {
			continue
		}
		for _, entry := range step.Expect.Instances {
			path := stepPath(i).Field("Expect").Field("Instances").Key(string(entry.Key))
			switch inner := family.FindInstance(tree, entry.Key); {
			case tree.Widget.Select(entry.Key) == nil:
			case inner == nil || inner.Definition == nil:
				p.report(path, nil, "Step %d expects a state of %s, which runs no machine.", i+1, entry.Key)
			case !model.IsNone(entry.Value) && p.stateIn(inner.Definition, entry.Value) == nil && hasState(target, entry.Value):
				p.report(path, nil, "Step %d expects %s to be in %s, which %s does not have.",
					i+1, entry.Key, entry.Value, filepath.Base(inner.Definition.Path))
			}
		}
	}
}

func hasState(target *model.File, name model.StateName) bool {
	return slices.ContainsFunc(family.WithNested(target), func(m *family.Machine) bool { return m.Index(name) >= 0 })
}

// expectsNothing reports whether an Expect, or a part of one, is empty and so can never fail.
func expectsNothing(t *field.Type, v reflect.Value) bool {
	switch t.Kind {
	case field.Pointer:
		return v.IsNil() || expectsNothing(t.Elem, v.Elem())
	case field.Struct:
		isSet := func(f *field.Field) bool { return !expectsNothing(f.Type, f.In(v)) }
		return len(t.Extra(v).Unknown) == 0 && !slices.ContainsFunc(t.Fields, isSet)
	case field.Map:
		for i := range v.Len() {
			if !expectsNothing(t.Elem, v.Index(i).Field(1)) {
				return false
			}
		}
		return true
	default:
		return false
	}
}

// expectsRefusal reports whether the first of the steps deliberately requests a state that does not exist.
func expectsRefusal(steps []model.Step) bool {
	if steps[0].Queue == "" {
		steps = steps[:1] // only a queued request can be refused in a later step
	}
	return slices.ContainsFunc(steps, func(step model.Step) bool {
		return step.Expect != nil && step.Expect.Blocked != nil &&
			(model.Same(*step.Expect.Blocked, "UnknownState") || model.Same(*step.Expect.Blocked, "NotRunning"))
	})
}

func (p *pass) reportUnknownName(m stepName, v knownNames) {
	what := m.space.String() + " " + m.name
	if m.scope != "" {
		if len(v.candidates(m)) == 0 {
			return // the unknown view model is reported instead
		}
		what = "field " + m.name + " of " + m.scope
	}
	near, isTypo := suggest(p, m.name, v.candidates(m), asIs)
	hint := ""
	if near != "" {
		hint = " The nearest is " + near + "."
	}
	p.report(m.path, onlyIf(isTypo, m.replaceFix(near)), "Step %d names the %s, which %s does not have.%s",
		m.step+1, what, filepath.Base(p.file.Driven().Path), hint)
}

func asIs[N ~string](name N) N { return name }

func (m stepName) replaceFix(name string) *edit.Edit {
	if m.entry >= 0 {
		return fix("Use "+name, edit.Rekey(m.path.Parent(), m.entry, name))
	}
	return setFix("Use "+name, m.path, name)
}

// stepTypos finds likely typos in inputs. An input that nothing uses is not an error in itself: a test may show that it is ignored.
func stepTypos(p *pass) {
	withTarget(misplacedParts)(p)
	v, unknown := p.unknownNames([]field.Namespace{field.Events, field.Functions, field.Layers, field.Parts})
	for _, m := range unknown {
		if near, isTypo := suggest(p, m.name, v.candidates(m), asIs); isTypo && !m.isInExpect() {
			p.report(m.path, m.replaceFix(near), "Step %d names the %s %s, which nothing uses. The nearest is %s.", m.step+1, m.space,
				m.name, near)
		}
	}
}

// misplacedParts finds a part name that is relative to the wrong widget, such as "Title" instead of "Card2/Title", or the reverse. An
// input names the parts of the widget that its step addresses, and an expectation names those of the outermost widget.
func misplacedParts(p *pass, target *model.File) {
	outer := target.PartTree()
	if len(outer.Instances) == 0 {
		return
	}
	known := newKnownNames()
	known.addWidget(outer, map[*model.PartTree]bool{})
	for _, m := range namesInSteps(p.file.Document) {
		if m.space != field.Parts || !known.known[m.key()] {
			continue
		}
		tree, name := outer, model.Fold(m.name)
		if !m.isInExpect() {
			tree = family.Resolve(target, p.steps()[m.step].Machine).Tree
		}
		if tree.Widget.Select(model.PartName(m.name)) != nil {
			continue
		}
		meant, found := xslices.Find(tree.Parts, func(part model.TreePart) bool {
			other := model.Fold(string(part.Name))
			return strings.HasSuffix(other, "/"+name) || strings.HasSuffix(name, "/"+other)
		})
		var suggestion *edit.Edit
		if found {
			suggestion = m.replaceFix(string(meant.Name))
		}
		p.report(m.path, suggestion, "Step %d names the part %s, which %s does not have under that name.",
			m.step+1, m.name, nameOfWidget(tree))
	}
}
