package pack

import (
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
)

// link is a field of a state that takes its value, at each entry, from a class's parameter that reads a key.
type link struct {
	// path is one of linkFields.
	path string
	// item and inner are the indexes along the path. An action's item is 0 for entry, 1 for exit, and then each handler.
	item, inner int
	argument    int
}

const linkedCurve = "CurveAtlasBindings.Curve"

// linkFields holds the fields that the runtime can fill in, in the order of wb_link_field, as paths without their indexes.
var linkFields = []string{
	"AnimationName", "PlaybackRate", "StartTime", "bContinuePlayback", "bRestoreState", "InterruptPriority",
	"AutoTransitionDelay", "AutoTransitionState", "EntryFunctionName", "ExitFunctionName",
	"EntryInputContext", "EntryInputContextPriority", "ExitInputContext", "bResumeSubMachine", "bFinalState", "CurveAtlasDuration",
	"StateTags", "DeferredEvents", "InternalEvents.EventName",
	"CurveAtlasBindings.WidgetName", linkedCurve, "CurveAtlasBindings.VisibilityThreshold",
	"Notifies.Time", "Notifies.Tag", "TagWindows.Start", "TagWindows.End", "TagWindows.EffectTag", "TagWindows.Tags",
	"Action.Key", "Action.Value", "Action.Address", "Action.Stagger",
}

// linksOf returns the links of a state. It leaves out fields that the state overrides, and those that have no effect on a machine.
func linksOf(s family.State) (links []link) {
	if !s.HasLinkedArgument() || s.Class.State == nil {
		return nil
	}
	arguments := s.Arguments()
	add := func(path model.Path, parameter model.ParameterName) {
		argument := slices.IndexFunc(arguments, func(a family.Argument) bool { return model.Same(a.Name, parameter) })
		if argument < 0 || !arguments[argument].Value.IsLink() || s.Overrides(path.Steps()[0].Name) {
			return
		}
		if found := linkAt(s.State, path); slices.Contains(linkFields, found.path) {
			found.argument = argument
			links = append(links, found)
		}
	}
	field.Walk(s.Class.State, func(at *field.Cursor, t *field.Type, v reflect.Value) bool {
		switch t.Kind {
		case field.Value:
			if value := v.Interface().(model.Value); value.Kind == model.ParameterValue {
				add(at.Path(), model.ParameterName(value.Text))
			}
		case field.Struct:
			for _, bound := range t.Extra(v).Bound {
				add(model.Path(strings.TrimPrefix(string(at.Path()+"."+bound.Path), ".")), bound.Parameter)
			}
		default:
		}
		return true
	})
	return links
}

// linkAt returns the link for a path in a state.
func linkAt(s *model.State, path model.Path) link {
	var names []string
	var indexes []int
	for _, step := range path.Steps() {
		if step.Index >= 0 {
			indexes = append(indexes, step.Index)
		} else {
			names = append(names, step.Name)
		}
	}
	indexes = append(indexes, 0, 0)
	last := names[len(names)-1]
	switch {
	case names[0] == "OnEnter":
		return actionLink(s.OnEnter, 0, indexes[0], last)
	case names[0] == "OnExit":
		return actionLink(s.OnExit, 1, indexes[0], last)
	case slices.Contains(names, "Actions"):
		return actionLink(s.InternalEvents[indexes[0]].Actions, 2+indexes[0], indexes[1], last)
	}
	return link{path: strings.Join(names, "."), item: indexes[0], inner: indexes[1]}
}

func actionLink(actions []model.Action, list, index int, name string) link {
	if name == addressFields[actions[index].To] {
		name = "Address"
	}
	return link{path: "Action." + name, item: list, inner: index}
}
