package validate

import (
	"slices"
	"strconv"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
)

// These find a value that a key cannot hold, such as "3" for a number. The engine passes over such a write, and the
// reader cannot drop the quotes, since another file gives the key its type.

func canHold(value model.Value, key family.Key) bool {
	return value.Kind == model.NoValue || value.Kind == key.Type.ValueKind()
}

// spelt keeps the quotes of a text, which are often the fault.
func spelt(value model.Value) string {
	if value.Kind == model.TextValue {
		return strconv.Quote(value.Text)
	}
	return value.String()
}

func viewModelValues(p *pass) {
	if p.widget == nil {
		return
	}
	for i, b := range p.machine.ViewModelBindings {
		fields, _ := p.widget.ViewModels.Get(b.WidgetViewModelProperty)
		value, _ := fields.Get(b.ViewModelField)
		if key, known := p.keys[model.Fold(b.BlackboardKey)]; known && b.Direction != model.BlackboardToViewModel && !canHold(value, key) {
			p.report(model.Path("ViewModelBindings").Index(i).Field("ViewModelField"), nil, "%s is %s, so it cannot follow %s.%s, which starts as %s in %s.",
				key.Name, withArticle(key.Type), b.WidgetViewModelProperty, b.ViewModelField, spelt(value), p.widgetName())
		}
	}
}

func stepValues(p *pass) {
	target := p.file.Driven()
	if target == nil || len(p.steps()) == 0 {
		return
	}
	named, following := keysOfTracks(target)
	// Tracks may give one name several types, and a value need only fit one.
	need := func(step int, path model.Path, value model.Value, keys []family.Key) {
		if len(keys) == 0 || slices.ContainsFunc(keys, func(key family.Key) bool { return canHold(value, key) }) {
			return
		}
		var mend *edit.Edit
		if typed, ok := value.As(keys[0].Type); ok {
			mend = fix("Use "+spelt(typed), edit.Set(path, typed))
		}
		p.report(path, mend, "Step %d has %s for %s, which is %s and cannot hold that.", step+1, spelt(value), keys[0].Name, withArticle(keys[0].Type))
	}
	for i, step := range p.steps() {
		for _, entry := range step.Set {
			need(i, stepPath(i).Field("Set").Key(string(entry.Key)), entry.Value, named[model.Fold(entry.Key)])
		}
		for _, viewModel := range step.ViewModel {
			for _, entry := range viewModel.Value {
				path := stepPath(i).Field("ViewModel").Key(string(viewModel.Key)).Key(string(entry.Key))
				need(i, path, entry.Value, following[viewModelField{model.Fold(viewModel.Key), model.Fold(entry.Key)}])
			}
		}
	}
}

type viewModelField struct {
	viewModel model.ViewModelName
	name      model.FieldName
}

// keysOfTracks returns the keys of all that a file runs, by their folded names and by the fields that they follow.
func keysOfTracks(file *model.File) (named map[model.KeyName][]family.Key, following map[viewModelField][]family.Key) {
	named, following = map[model.KeyName][]family.Key{}, map[viewModelField][]family.Key{}
	families := family.Of(file)
	for _, relatives := range families {
		for _, key := range relatives.Keys() {
			named[model.Fold(key.Name)] = append(named[model.Fold(key.Name)], key)
		}
	}
	for _, machine := range slices.Concat(families...) {
		for _, b := range machine.ViewModelBindings {
			if from := (viewModelField{model.Fold(b.WidgetViewModelProperty), model.Fold(b.ViewModelField)}); b.Direction != model.BlackboardToViewModel {
				following[from] = append(following[from], named[model.Fold(b.BlackboardKey)]...)
			}
		}
	}
	return named, following
}
