package uasset

import (
	"io"
	"slices"
	"strings"
)

// Header is what a listing shows of a package.
type Header struct {
	// Class and Name are those of [Package.Asset]. They are empty if the package has no asset.
	Class, Name string

	*summary
}

// EditorUtilityClass is the class of a Widget Blueprint that is a tool for Unreal's editor, and no part of the game.
const EditorUtilityClass = "EditorUtilityWidgetBlueprint"

// WidgetBlueprintClasses are the classes of the assets that hold a widget tree.
var WidgetBlueprintClasses = []string{"WidgetBlueprint", EditorUtilityClass}

// IsWidgetBlueprint reports whether the package's asset is a Widget Blueprint.
func (h *Header) IsWidgetBlueprint() bool { return slices.Contains(WidgetBlueprintClasses, h.Class) }

// ReadHeader finds out what a package holds, usually from two small reads. The file must stay open for reading the thumbnail.
func ReadHeader(file io.ReaderAt, size int64) (*Header, error) {
	s, err := readSummary(file, size)
	if err != nil {
		return nil, err
	}
	h := &Header{summary: s}
	h.Class, h.Name = s.firstRegistryEntry()
	if h.Class != "" && h.Class != RedirectorClass && !isGeneratedClass(h.Class) {
		return h, nil
	}
	// The registry's entries have no fixed order, and those after the first lie beyond its tags, which can be large.
	p, err := s.readTables()
	if err != nil {
		return nil, err
	}
	h.Class, h.Name = "", ""
	if asset := p.Asset(); asset != nil {
		h.Class, h.Name = asset.Class, asset.Name
	}
	return h, nil
}

// firstRegistryEntry returns the first asset that the package lists for Unreal's asset registry, or empty strings.
func (s *summary) firstRegistryEntry() (class, name string) {
	const usualLength = 512
	if s.registryAt <= 0 {
		return "", ""
	}
	c := s.sectionUpTo(s.registryAt, usualLength)
	c.skipIf(s.version >= versionRegistryDependencies, 8)
	if c.int32() < 1 {
		return "", ""
	}
	name, class = c.string(), c.string()
	if c.err != nil {
		return "", ""
	}
	return class[strings.LastIndexByte(class, '.')+1:], name
}

// Contents counts what a Widget Blueprint itself defines, without what it inherits. An animation without tracks does not count.
type Contents struct{ Widgets, Animations int }

// Contents reads a Widget Blueprint's tables, but none of its objects.
func (h *Header) Contents() (contents Contents, err error) {
	p, err := h.readTables()
	if err != nil {
		return contents, err
	}
	// The generated class has a second copy of the widgets and the animations.
	blueprint := p.Find(WidgetBlueprintClasses...)
	withTracks := map[Ref]bool{}
	for _, o := range p.Exports {
		switch outer := p.Object(o.Outer); {
		case outer == nil || blueprint == nil:
		case outer.Class == "MovieScene" && strings.HasSuffix(o.Class, "Track"):
			if animation := p.Object(outer.Outer); animation != nil && animation.Outer == blueprint.Ref {
				withTracks[animation.Ref] = true
			}
		case outer.Class == "WidgetTree" && outer.Outer == blueprint.Ref:
			contents.Widgets++
		}
	}
	contents.Animations = len(withTracks)
	return contents, nil
}
