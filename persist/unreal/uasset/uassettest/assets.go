package uassettest

import (
	"cmp"
	"maps"
	"slices"

	"wbpsm/persist/unreal/uasset"
)

// Blueprint is a Widget Blueprint that is being built.
type Blueprint struct {
	*Package
	// Asset is the WidgetBlueprint, Tree its WidgetTree, Generated its class, and Defaults that class's default object.
	Asset, Tree, Generated, Defaults *Export

	// lists holds the references that an export's array has so far.
	lists map[*Export][]uasset.Ref
}

// NewBlueprint returns a Widget Blueprint without widgets. Its parent class, as [Package.Class] takes it, is UserWidget if empty.
func NewBlueprint(version Version, name, parent string) *Blueprint {
	b := &Blueprint{Package: New(version), lists: map[*Export][]uasset.Ref{}}
	b.Asset = b.Add("/Script/UMGEditor.WidgetBlueprint", name, 0)
	b.Tree = b.Add("WidgetTree", "WidgetTree", b.Asset.Ref)
	b.Generated = b.Add("WidgetBlueprintGeneratedClass", name+"_C", 0)
	b.Generated.Super = b.Class(cmp.Or(parent, "UserWidget"))
	b.Defaults = b.Add("UserWidget", "Default__"+name+"_C", 0)
	b.Defaults.Class, b.Defaults.IsDefaultObject = b.Generated.Ref, true
	b.Asset.Set(Object("WidgetTree", b.Tree.Ref), Object("ParentClass", b.Generated.Super), Object("GeneratedClass", b.Generated.Ref))
	return b
}

// Root adds the root widget.
func (b *Blueprint) Root(class, name string, properties ...Property) *Export {
	root := b.Add(class, name, b.Tree.Ref, properties...)
	b.Tree.Set(Object("RootWidget", root.Ref))
	return root
}

// Child adds a widget to a panel. The slot's class is the panel's with "Slot" appended.
func (b *Blueprint) Child(panel *Export, class, name string, properties ...Property) (widget, slot *Export) {
	widget = b.Add(class, name, b.Tree.Ref, properties...)
	slot = b.Add(b.imports[-panel.Class-1].name+"Slot", name+"Slot", panel.Ref, Object("Parent", panel.Ref), Object("Content", widget.Ref))
	widget.Set(Object("Slot", slot.Ref))
	b.appendTo(panel, "Slots", slot.Ref)
	return widget, slot
}

func (b *Blueprint) appendTo(e *Export, array string, ref uasset.Ref) {
	b.lists[e] = append(b.lists[e], ref)
	e.Properties = slices.DeleteFunc(e.Properties, func(p Property) bool { return p.name == array })
	e.Set(Objects(array, b.lists[e]...))
}

// EmptyAnimation adds an animation without tracks, as Unreal's + Animation button does.
func (b *Blueprint) EmptyAnimation(name string) {
	animation := b.Add("WidgetAnimation", name, b.Asset.Ref)
	scene := b.Add("/Script/MovieScene.MovieScene", name, animation.Ref)
	animation.Set(Object("MovieScene", scene.Ref), String("DisplayLabel", name))
	b.appendTo(b.Asset, "Animations", animation.Ref)
}

// Animate adds an animation with one track, for a float property such as RenderOpacity. It ends at the last key.
func (b *Blueprint) Animate(name, widget, property string, keys ...Key) *Export {
	animation := b.Add("WidgetAnimation", name, b.Asset.Ref)
	scene := b.Add("/Script/MovieScene.MovieScene", name, animation.Ref)
	track := b.Add("/Script/MovieSceneTracks.MovieSceneFloatTrack", "Track", scene.Ref)
	section := b.Add("/Script/MovieSceneTracks.MovieSceneFloatSection", "Section", track.Ref, FloatChannel("FloatCurve", keys...))
	track.Set(Objects("Sections", section.Ref),
		Struct("PropertyBinding", "MovieScenePropertyBinding", Name("PropertyName", property), Name("PropertyPath", property)))
	scene.Set(FrameRange("PlaybackRange", 0, keys[len(keys)-1].Tick),
		Array("ObjectBindings", Struct("", "MovieSceneBinding", GUID("ObjectGuid", 1), Objects("Tracks", track.Ref))))
	b.appendTo(b.Asset, "Animations", animation.Ref)
	return animation.Set(Object("MovieScene", scene.Ref), String("DisplayLabel", name),
		Array("AnimationBindings", Struct("", "WidgetAnimationBinding", Name("WidgetName", widget), GUID("AnimationGuid", 1))))
}

// Brush returns a brush that shows a texture or a material.
func Brush(name string, resource uasset.Ref, fields ...Property) Property {
	return Struct(name, "SlateBrush", append([]Property{Object("ResourceObject", resource)}, fields...)...)
}

// NewAsset returns a package with one asset of an engine class, such as Material or CurveFloat.
func NewAsset(version Version, class, name string, properties ...Property) *Package {
	p := New(version)
	p.Add("/Script/Engine."+class, name, 0, properties...)
	return p
}

// NewRedirector returns what Unreal leaves behind when an asset of a class moves to another object path.
func NewRedirector(version Version, name, class, destination string) *Package {
	p := NewAsset(version, uasset.RedirectorClass, name)
	ref := p.Import(class, destination)
	p.asset().after = func(w *writer) { w.put(int(ref)) }
	return p
}

// NewStringTable returns a string table.
func NewStringTable(version Version, name string, entries map[string]string) *Package {
	p := NewAsset(version, "StringTable", name)
	p.asset().after = func(w *writer) {
		w.string(name)
		w.put(len(entries))
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			w.string(key)
			w.string(entries[key])
		}
		w.put(0)
	}
	return p
}

// NewDataTable returns a data table whose rows, made with [Struct], are of a struct such as "/Script/GameplayTags.GameplayTagTableRow".
func NewDataTable(version Version, name, rowStruct string, rows ...Property) *Package {
	p := NewAsset(version, "DataTable", name)
	p.asset().Set(Object("RowStruct", p.Import("ScriptStruct", rowStruct))).after = func(w *writer) {
		w.put(len(rows))
		for _, row := range rows {
			w.name(row.name)
			row.write(w)
		}
	}
	return p
}

// NewFontFace returns a font face that holds a TTF or OTF file.
func NewFontFace(version Version, name string, file []byte) *Package {
	p := NewAsset(version, uasset.FontFaceClass, name)
	p.asset().after = func(w *writer) {
		w.zeros(version >= UE50, 4)
		w.put(1, len(file), file)
	}
	return p
}

// NewFont returns a font with a typeface for each pair of a name and a font face's object path.
func NewFont(version Version, name string, typefaces ...[2]string) *Package {
	p := NewAsset(version, uasset.FontClass, name)
	var entries []Property
	for _, typeface := range typefaces {
		face := Object("FontFaceAsset", p.Import(uasset.FontFaceClass, typeface[1]))
		data := custom("Font", func(w *writer) {
			w.put(0)
			w.properties([]Property{face})
		}, "StructProperty", "FontData")
		entries = append(entries, Struct("", "TypefaceEntry", Name("Name", typeface[0]), data))
	}
	p.asset().Set(Struct("CompositeFont", "CompositeFont", Struct("DefaultTypeface", "Typeface", Array("Fonts", entries...))))
	return p
}
