package validate

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// widgetName returns the name of the widget that is animated, for use in a sentence.
func (p *pass) widgetName() string {
	return nameOfWidget(cmp.Or(p.tree, p.bundle.Root.PartTree()))
}

func nameOfWidget(tree *model.PartTree) string {
	// If a tree has nested widgets, its File always holds a widget document, even if the file on disk is a definition. So the file's name
	// is checked too.
	if kind, known := model.KindOfName(tree.File.Path); tree.File.Document.FileKind() != model.WidgetFile || tree.File.Path == "" ||
		known && kind != model.WidgetFile {
		return "the widget"
	}
	name, _, _ := strings.Cut(filepath.Base(tree.File.Path), ".")
	return name
}

func (p *pass) requirePart(tree *model.PartTree, path model.Path, name model.PartName, subject string) {
	// A tag that no part has selects nothing, which is not an error in itself.
	if _, byTag := name.Tag(); tree.Widget == nil || byTag || tree.Widget.Select(name) != nil || isInUnloadedWidget(tree, name) {
		return
	}
	if model.IsNone(name) {
		p.report(path, nil, "%s the root, but the widget has no parts.", subject)
		return
	}
	suggestion := typoFix(p, path, name, tree.Parts, partName)
	if !strings.Contains(string(name), "/") {
		suggestion = unknownNameFix(p, path, field.Parts, name, tree.Parts, partName)
	}
	p.report(path, suggestion, "%s %s, which is not a part of the widget.", subject, name)
}

func partName(part model.TreePart) model.PartName { return part.Name }

// isInUnloadedWidget reports whether a name leads into a nested widget whose file did not load. Another check reports that file.
func isInUnloadedWidget(tree *model.PartTree, name model.PartName) bool {
	holder, inner, isNested := strings.Cut(string(name), "/")
	part, found := xslices.Find(tree.Parts, func(part model.TreePart) bool { return model.Same(string(part.Name), holder) })
	if !isNested || !found || part.Source == nil || model.IsNone(part.WidgetClass) && model.IsNone(part.Definition) {
		return false
	}
	if part.Class.IsList() {
		_, inner, _ = strings.Cut(inner, "/")
	}
	nested := tree.File.NestedTree(part.Source)
	return nested == nil || tree.Err != nil || isInUnloadedWidget(nested, model.PartName(inner))
}

// ownTree returns the widget that the file itself holds, with its nested widgets in place, or nil.
func (p *pass) ownTree() *model.PartTree {
	if _, file := p.file.Mock(); file != p.file {
		return nil
	}
	return p.file.PartTree()
}

// ownParts yields each part that the file itself holds, with its path.
func (p *pass) ownParts() iter.Seq2[model.Path, *model.Part] {
	return func(yield func(model.Path, *model.Part) bool) {
		widget, file := p.file.Mock()
		if file != p.file {
			return
		}
		parts := slices.Collect(widget.Parts())
		for i, path := range edit.PartPaths(widget.Root, edit.RootPath(p.file.Document)) {
			if !yield(path, parts[i]) {
				return
			}
		}
	}
}

// eachTrack visits each track of the clips of the file's own widget, those in layers too.
func (p *pass) eachTrack(visit func(path model.Path, clip model.Clip, track model.ClipTrack)) {
	widget, file := p.file.Mock()
	if file != p.file {
		return
	}
	visitClips := func(list model.Path, clips []model.Clip) {
		for i, clip := range clips {
			for j, track := range clip.Tracks {
				visit(list.Index(i).Field("Tracks").Index(j), clip, track)
			}
		}
	}
	visitClips(edit.WidgetPath(p.file.Document).Field("Clips"), widget.Clips)
	for i, layer := range widget.ClipLayers {
		visitClips(edit.WidgetPath(p.file.Document).Field("ClipLayers").Index(i).Field("Clips"), layer.Clips)
	}
}

// nameSet returns the set of folded names in a list, so that thousands of states need not each search thousands of clips.
func nameSet[T any, N ~string](list []T, nameOf func(T) N) map[N]bool {
	set := make(map[N]bool, len(list))
	for _, item := range list {
		set[model.Fold(nameOf(item))] = !model.IsNone(nameOf(item))
	}
	return set
}

func curveBindings(p *pass) {
	for i, clip := range p.machine.Clips {
		for j, track := range clip.Tracks {
			path := model.Path("Clips").Index(i).Field("Tracks").Index(j).Field("WidgetName")
			p.requirePart(p.tree, path, track.WidgetName, "The clip "+string(clip.Name)+" animates")
		}
	}
	own := nameSet(p.machine.Curves, curveName)
	for i, state := range p.machine.Effective {
		for j, binding := range state.CurveAtlasBindings {
			path := bindingPath(i, j)
			p.requirePart(p.tree, path.Field("WidgetName"), binding.WidgetName, string(state.StateName)+" animates")
			atlas, _ := model.Linked[*model.Atlas](state.CurveBase, binding.Atlas)
			atlasPath := path.Field("Atlas")
			path = path.Field("Curve")
			asset, isObjectPath := model.Reference(binding.Curve).AssetName()
			switch {
			case model.IsNone(binding.Atlas) && own[model.Fold(binding.Curve)]:
			case atlas != nil && model.FindCurve(atlas.Curves, binding.Curve) != nil:
			case model.IsNone(binding.Curve):
				p.report(path, onlyCurveFix(path, atlas),
					"A binding of %s names no curve. Choose one, or remove the binding.", state.StateName)
			case model.IsNone(binding.Atlas) && isObjectPath:
				move := fix("Use it as the atlas",
					edit.Set(atlasPath, model.Reference(binding.Curve)), edit.Set(path, model.CurveName(asset)))
				p.report(path, move, "%s plays the curve %s. A curve asset's path goes in Atlas, and its name in Curve.",
					state.StateName, binding.Curve)
			case model.IsNone(binding.Atlas):
				p.report(path, unknownNameFix(p, path, field.Curves, binding.Curve, p.machine.Curves, curveName),
					"%s plays the curve %s, which this file does not have.", state.StateName, binding.Curve)
			case atlas != nil:
				p.report(path, typoFix(p, path, binding.Curve, atlas.Curves, curveName),
					"%s plays the curve %s, which %s does not have.", state.StateName, binding.Curve, binding.Atlas)
			}
		}
	}
}

// onlyCurveFix chooses an atlas's curve if there is just one, as in an Unreal curve asset.
func onlyCurveFix(path model.Path, atlas *model.Atlas) *edit.Edit {
	if atlas == nil || len(atlas.Curves) != 1 {
		return nil
	}
	return setFix("Use "+string(atlas.Curves[0].Name), path, atlas.Curves[0].Name)
}

func curveName(c model.Curve) model.CurveName { return c.Name }

func clipTracks(p *pass) {
	if _, used := p.bundle.Root.Mock(); used != p.file {
		return
	}
	p.eachTrack(func(path model.Path, clip model.Clip, track model.ClipTrack) {
		p.requirePart(p.ownTree(), path.Field("WidgetName"), track.WidgetName, "The clip "+string(clip.Name)+" animates")
	})
}

func clipName(c model.Clip) model.ClipName { return c.Name }

func missingClips(p *pass) {
	if p.widget == nil {
		return
	}
	known := slices.Concat(p.machine.Clips, p.widget.Clips)
	clips := nameSet(known, clipName)
	for i, state := range p.machine.Effective {
		if name := state.AnimationName; !model.IsNone(name) && !clips[model.Fold(name)] {
			path := statePath(i).Field("AnimationName")
			p.report(path, unknownNameFix(p, path, field.Clips, name, known, clipName),
				"%s plays %s, which %s does not have.", state.StateName, name, p.widgetName())
		}
	}
}

func sharedClips(p *pass) {
	players := map[model.ClipName]model.StateName{}
	for i, state := range p.machine.Effective {
		if state.ContinuePlayback || model.IsNone(p.machine.States[i].AnimationName) {
			continue // it shares the clip on purpose, by continuing it or through its class
		}
		clip := model.Fold(state.AnimationName)
		if first, seen := players[clip]; seen && clip != "" {
			p.report(statePath(i).Field("AnimationName"), nil,
				"%s and %s both play %s, so a change to it changes both.", first, state.StateName, state.AnimationName)
		} else {
			players[clip] = state.StateName
		}
	}
}

func functionName(f model.Function) model.FunctionName { return f.Name }

func missingFunctions(p *pass) {
	if p.widget == nil {
		return
	}
	require := func(path model.Path, name model.FunctionName, isCondition bool) {
		switch function := p.widget.Function(name); {
		case model.IsNone(name):
		case function == nil:
			p.report(path, unknownNameFix(p, path, field.Functions, name, p.widget.Functions, functionName),
				"%s calls %s, which %s does not have.", p.subject(path), name, p.widgetName())
		case isCondition && function.Kind != model.FunctionCondition:
			p.report(path, nil, "%s uses %s as its condition, but that is an event function and returns nothing.", p.subject(path), name)
		}
	}
	for i, state := range p.machine.Effective {
		require(statePath(i).Field("EntryFunctionName"), state.EntryFunctionName, false)
		require(statePath(i).Field("ExitFunctionName"), state.ExitFunctionName, false)
	}
	for i, t := range p.machine.Transitions {
		require(transitionPath(i).Field("ConditionFunctionName"), t.ConditionFunctionName, true)
	}
	for at, action := range p.actions() {
		if action.Do == model.DoCall && action.Value.Kind == model.TextValue {
			require(at.field("Value"), model.FunctionName(action.Value.Text), false)
		}
	}
}

func noWidget(p *pass) {
	if p.widget == nil && model.IsNone(p.machine.OwnerWidgetClass) {
		p.report("", fix("Add a widget", edit.AddOptional("Widget")), "There is no widget, so clips and functions could not be checked.")
	}
}
