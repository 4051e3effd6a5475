package validate

import (
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/words"
)

// linkCheck returns the name of the check that reports a reference if it is broken. A machine can run without an image or a
// font. It can also run without a nested Unreal widget, which may come from the engine or a plugin, and so have no file here.
func linkCheck(use field.Use) string {
	_, isAsset := model.Reference(use.Name).AssetName()
	switch {
	case use.Field.Refers[0] == model.ImageFile:
		return "missing-image"
	case use.Field.Refers[0] == model.FontFile:
		return "missing-font"
	case use.Field.Name == "WidgetClass" && isAsset:
		return "missing-widget"
	}
	return "missing-file"
}

func brokenLinks(p *pass) {
	field.EachName(p.file.Document, field.Files, func(use field.Use) {
		if linkCheck(use) != p.check.Name || !use.Field.Applies(use.Owner) {
			return
		}
		// An inline widget is used instead of the widget file, so the file is not needed.
		if _, file := p.file.Mock(); file == p.file && use.Field.Name == "OwnerWidgetClass" {
			return
		}
		var first error
		for _, kind := range slices.Backward(use.Field.Refers) {
			_, first = p.file.Follow(model.Reference(use.Name), kind)
			if first == nil {
				return
			}
		}
		path := use.Path()
		addWidget := onlyIf(path == "OwnerWidgetClass", fix("Add a widget", edit.AddOptional("Widget")))
		if _, isAsset := model.Reference(use.Name).AssetName(); errors.Is(first, fs.ErrNotExist) && !isAsset {
			p.report(path, nil, "%s refers to %s, which does not exist.%s", p.subject(path), use.Name, p.referenceChain())
		} else {
			p.report(path, addWidget, "%s refers to %s, which cannot be loaded: %v.%s", p.subject(path), use.Name, first,
				p.referenceChain())
		}
	})
}

func unknownFields(p *pass) {
	field.Walk(p.file.Document, func(at *field.Cursor, t *field.Type, v reflect.Value) bool {
		if t.Go == reflect.TypeFor[[]model.Key]() {
			// There may be thousands of keys, and this runs for each frame of a drag.
			return slices.ContainsFunc(v.Interface().([]model.Key), func(key model.Key) bool { return key.Extra != nil })
		} else if t.Kind != field.Struct {
			return true
		}
		for _, unknown := range t.Extra(v).Unknown {
			if unknown.Name == "$schema" && at.Field == nil {
				continue // it is for text editors
			}
			near, _ := Nearest(unknown.Name, t.Fields, func(f *field.Field) string { return f.Name })
			p.report(at.Path().Field(unknown.Name), fix("Remove it", edit.RemoveUnknown(at.Path(), unknown.Name)),
				"%q is not a field that wbpsm knows; it is kept, but does nothing. The nearest is %s.", unknown.Name, near)
		}
		return true
	})
}

func duplicateNames(p *pass) {
	type scopedName struct {
		list model.Path
		name string
	}
	for _, space := range []field.Namespace{
		field.Keys, field.Curves, field.Clips, field.Parts, field.Functions, field.Layers, field.Parameters, field.Exposed,
	} {
		seen := map[scopedName]bool{}
		field.EachDeclared(p.file.Document, space, func(use field.Use) {
			key := scopedName{name: model.Fold(use.Name)}
			if space == field.Clips {
				key.list = use.Path().Parent().Parent()
			}
			if seen[key] {
				p.report(use.Path(), nil, "Two %s are named %s, and only the first counts. Rename one.",
					words.Plural(space.String()), use.Name)
			}
			seen[key] = true
		})
	}
}

func tracks(p *pass, group *model.Group) {
	if len(group.Tracks) == 0 {
		p.report("Tracks", fix("Add a track", edit.Append("Tracks")), "The group has no tracks. It needs at least one.")
	}
	seen := map[model.TrackName]bool{}
	for i, track := range group.Tracks {
		path, name := model.Path("Tracks").Index(i), model.Fold(track.Name)
		switch {
		case name == "":
			p.report(path.Field("Name"), nil, "Track %d has no name.", i+1)
		case seen[name]:
			p.report(path.Field("Name"), nil, "Two tracks are named %s. Rename one.", track.Name)
		case model.IsNone(track.Definition):
			p.report(path.Field("Definition"), nil, "The track %s has no definition. Choose one.", track.Name)
		}
		seen[name] = true
	}
}

func steps(p *pass) {
	for i, step := range p.steps() {
		inputs := field.Inputs(step)
		if len(inputs) > 1 {
			p.report(stepPath(i).Field(inputs[1]), nil, "Step %d holds %s. A step holds at most one input.",
				i+1, strings.Join(inputs, " and "))
		}
		if path := stepPath(i).Field("Fps"); step.Fps < 0 {
			p.report(path, setFix("Use one tick", path, 0.0), "Step %d has a negative Fps.", i+1)
		}
		if path, speed := stepPath(i).Field("GameSpeed"), step.GameSpeed; speed != nil && *speed < 0 {
			p.report(path, setFix("Pause the game", path, new(0.0)), "Step %d has a negative game speed.", i+1)
		}
		if path, size := stepPath(i).Field("Viewport"), step.Viewport; size != nil && min(size[0], size[1]) <= 0 {
			p.report(path, setFix("Use 1920 × 1080", path, &model.Vector{1920, 1080}), "Step %d has a viewport with no area.", i+1)
		}
	}
}

// referrer is the reference through which a file is first reached from the root.
type referrer struct {
	file *model.File
	path model.Path
}

// referenceChain returns a space and a sentence that lists the files, states and tracks leading from the root to the file being
// checked. For the root itself it returns "".
func (p *pass) referenceChain() string {
	if p.file == p.bundle.Root {
		return ""
	}
	if p.referrers == nil {
		p.referrers = referrersFrom(p.bundle.Root)
	}
	chain := []string{filepath.Base(p.file.Path)}
	for by := p.referrers[p.file]; by.file != nil; by = p.referrers[by.file] {
		link := filepath.Base(by.file.Path)
		if by.file.Path == "" {
			link = "this file"
		}
		if state := stateAt(by.file.Document, by.path); state != "" {
			link += " (state " + string(state) + ")"
		} else if track := trackAt(by.file.Document, by.path); track != "" {
			link += " (track " + string(track) + ")"
		}
		chain = append(chain, link)
	}
	slices.Reverse(chain)
	return " Reached through: " + strings.Join(chain, " → ") + "."
}

// referrersFrom searches breadth first, so that each chain is a shortest one.
func referrersFrom(root *model.File) map[*model.File]referrer {
	referrers := map[*model.File]referrer{root: {}}
	for pending := []*model.File{root}; len(pending) > 0; pending = pending[1:] {
		from := pending[0]
		field.EachName(from.Document, field.Files, func(use field.Use) {
			// A section's filter does not cause the definition that it names to run.
			if use.Field.Owner == field.For[model.Section]() {
				return
			}
			for _, kind := range use.Field.Refers {
				file, _ := from.Follow(model.Reference(use.Name), kind)
				if _, known := referrers[file]; file != nil && !known && !kind.IsMedia() {
					referrers[file] = referrer{from, use.Path()}
					pending = append(pending, file)
				}
			}
		})
	}
	return referrers
}

func trackAt(doc model.Document, path model.Path) model.TrackName {
	group, ok := doc.(*model.Group)
	if steps := path.Steps(); ok && len(steps) > 1 && steps[0].Name == "Tracks" {
		return group.Tracks[steps[1].Index].Name
	}
	return ""
}
