package persist

import (
	"reflect"
	"slices"

	"github.com/tailscale/hujson"

	"wbpsm/model"
	"wbpsm/model/field"
)

const versionField = "FormatVersion"

// telltales are the fields by which a file with another ending is recognised, in the order that they are tried.
var telltales = []struct {
	field string
	shape hujson.Kind
	kind  model.FileKind
}{
	{"States", '[', model.DefinitionFile},
	{"Steps", '[', model.SequenceFile},
	{"InitialState", '"', model.DefinitionFile},
	{"Transitions", '[', model.DefinitionFile},
	{"Tracks", '[', model.GroupFile},
	{"Root", '{', model.WidgetFile},
	{"Clips", '[', model.WidgetFile},
	{"State", '{', model.ClassFile},
	{"Curves", '[', model.AtlasFile},
}

func decodeDocument(source *text, root *hujson.Value) (model.Document, error) {
	if err := checkVersion(source, root); err != nil {
		return nil, err
	}
	kind, ok := kindOf(source.path, root)
	if !ok {
		return nil, source.errorAt(root.StartOffset,
			"this JSON is not a definition, nor any other kind of file that wbpsm reads; expected an object with States")
	}
	t := field.Of(reflect.ValueOf(field.Documents()[kind]))
	doc := t.New()
	d := decoder{source: source, root: root, inClass: kind == model.ClassFile}
	if err := d.object(root, t.Elem, doc.Elem()); err != nil {
		return nil, err
	}
	if def, ok := doc.Interface().(*model.Definition); ok {
		tidyDefinition(def)
	}
	return doc.Interface().(model.Document), nil
}

func kindOf(path string, root *hujson.Value) (model.FileKind, bool) {
	if kind, ok := model.KindOfName(path); ok {
		return kind, root.Value.Kind() == '{'
	}
	for _, telltale := range telltales {
		if node := fieldOf(root, telltale.field); node != nil && node.Value.Kind() == telltale.shape {
			return telltale.kind, true
		}
	}
	return 0, false
}

func checkVersion(source *text, root *hujson.Value) error {
	node := fieldOf(root, versionField)
	if node == nil || isNull(node) {
		return nil
	}
	version, ok := model.ParseNumber(wordOf(node))
	switch {
	case ok && version > model.FormatVersion:
		return source.errorAt(node.StartOffset, "%s %s is newer than this wbpsm reads (%d); update wbpsm to open the file",
			versionField, wordOf(node), model.FormatVersion)
	case !ok || version != model.FormatVersion:
		return source.errorAt(node.StartOffset, "%s is %s; expected %d", versionField, describe(node), model.FormatVersion)
	}
	return nil
}

// tidyDefinition finishes a definition that nobody else holds yet, with what takes more than one field to know.
func tidyDefinition(def *model.Definition) {
	for i, state := range def.States {
		state.ID = model.ID(i + 1)
		unquoteActions(def, state.OnEnter)
		unquoteActions(def, state.OnExit)
		for _, handler := range state.InternalEvents {
			unquoteActions(def, handler.Actions)
		}
	}
	for i, transition := range def.Transitions {
		transition.ID = model.ID(i + 1)
		unquoteActions(def, transition.Actions)
	}
	// Unreal changes the case of a map's keys, and their order means nothing.
	indexes := def.StateIndexes()
	ranks := make(map[model.StateName]int, len(def.Layout.Nodes))
	for i := range def.Layout.Nodes {
		node := &def.Layout.Nodes[i]
		rank, known := indexes[model.Fold(node.Key)]
		if known {
			node.Key = def.States[rank].StateName
		} else {
			rank = len(def.States)
		}
		ranks[node.Key] = rank
	}
	slices.SortStableFunc(def.Layout.Nodes, func(a, b model.Entry[model.StateName, model.Position]) int {
		return ranks[a.Key] - ranks[b.Key]
	})
}

// unquoteActions reads "3" as 3 where an action sets a key that is declared as a number or a bool.
func unquoteActions(def *model.Definition, actions []model.Action) {
	for i, action := range actions {
		if action.Do != model.DoSet || action.Value.Kind != model.TextValue {
			continue
		}
		if at := slices.IndexFunc(def.Blackboard, func(k model.BlackboardKey) bool { return model.Same(k.Key, action.Key) }); at >= 0 {
			actions[i].Value, _ = action.Value.As(def.Blackboard[at].Type)
		}
	}
}
