package validate

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// isOwn follows the name of a feature in its note.
const isOwn = " is wbpsm's own: it works in the preview and in a published game, but the third-party plugin "

// extensionCheck is the name of the check whose notes matter only for an export to the third-party plugin.
const extensionCheck = "extension"

// IsAboutThirdParty reports whether a problem matters only for an export to the third-party plugin.
func (d Diagnostic) IsAboutThirdParty() bool { return d.Check == extensionCheck }

// Extensions names the features that the problems report as unknown to the third-party plugin. It leaves out those of blends, and a
// definition's own widget, which only stands for a Widget Blueprint.
func Extensions(problems []Diagnostic) (features []string) {
	omitted := []string{field.For[model.Transition]().Field("bKeepEasing").Name, field.For[model.Definition]().Field("Widget").Name}
	for _, problem := range problems {
		feature, _, found := strings.Cut(problem.Message, isOwn)
		if !found || !problem.IsAboutThirdParty() || slices.Contains(omitted, feature) {
			continue
		}
		// A field's name keeps its capital, unlike the article that starts a phrase.
		if strings.Contains(feature, " ") {
			feature = words.LowerFirst(feature)
		}
		features = xslices.AppendNew(features, feature)
	}
	return features
}

func timelineExtensions(p *pass) {
	if p.file.Document.FileKind() == model.TimelineFile {
		extensions(p)
	}
}

// extensions reports each feature that the third-party plugin lacks once, at the first place where it is used.
func extensions(p *pass) {
	var firstUses []Diagnostic
	counts := map[string]int{}
	note := func(message string, at *field.Cursor) {
		if counts[message] == 0 {
			firstUses = append(firstUses, Diagnostic{Path: at.Path(), Message: message})
		}
		counts[message]++
	}
	blendTime := field.For[model.Transition]().Field("BlendTime")
	field.Walk(p.file.Document, func(at *field.Cursor, t *field.Type, v reflect.Value) bool {
		switch f := at.Field; {
		case t.Go == reflect.TypeFor[[]model.Key]():
			return false // there may be thousands, and an easing is exported as plain keys
		case f == nil || f.Type != t:
		case f.Extension:
			// A default value counts if it overrides a class. A field that does not apply, given the other fields, does not count.
			if f.IsGiven(at.Owner) && f.Applies(at.Owner) {
				note(f.Name+isOwn+"will ignore it", at)
			}
			return false
		case t == field.For[model.Trigger]() && model.Trigger(v.Uint()).IsExtension():
			note(fmt.Sprintf("The %v trigger%swill not fire it", v.Interface(), isOwn), at)
		case t.Names == field.Parts && strings.HasPrefix(v.String(), "#"):
			note("A #Tag in place of a part"+isOwn+"will find no such widget", at)
		case f.Owner == field.For[model.CurveBinding]() && t == field.For[model.Target]() && model.Target(v.Uint()).IsExtension():
			note(fmt.Sprintf("A curve on %v%swill not play it", v.Interface(), isOwn), at)
		case t.Names == field.Parts && strings.Contains(v.String(), "/") && p.tree != nil && len(p.tree.Instances) > 0:
			note("A part inside a nested widget"+isOwn+"will find no such widget", at)
		case t.Names == field.ViewModels && model.Same(model.ViewModelName(v.String()), model.PointerViewModel):
			note("The Pointer view model"+isOwn+"will not find it", at)
		case f == blendTime && v.Float() > 0 && p.widget != nil:
			// Without a widget there is nothing to blend here either.
			note("A blend is animated in the preview and in a published game, but the third-party plugin only signals it", at)
		}
		return true
	})
	for _, use := range firstUses {
		if count := counts[use.Message]; count > 1 {
			use.Message += fmt.Sprintf(" (%d places)", count)
		}
		p.report(use.Path, nil, "%s.", use.Message)
	}
}
