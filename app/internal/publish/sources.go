package publish

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/persist/disk"
	"wbpsm/runtime/pack"
)

// Root returns the folder whose files are published together with those of a folder: the nearest one at or above it that has a
// .uproject file, or else the folder itself. The result is absolute.
func Root(folder string) string {
	folder = disk.FS{}.Abs(folder)
	return cmp.Or(disk.Projects{}.Find(disk.FS{}, folder), folder)
}

// Reaches reports whether publishing from a folder, which is "" if none is open, puts the packs into the project in another folder.
func Reaches(folder, project string) bool {
	return folder != "" && disk.SameFile(Root(folder), project)
}

// Folder returns where the packs of a [Root] go.
func Folder(root string) string { return filepath.Join(root, "Content", "Wbpsm") }

// PackName returns the path within the [Folder], with forward slashes, of the pack of a file beneath a [Root].
func PackName(root, path string) string {
	folders := strings.Split(filepath.ToSlash(disk.Relative(root, filepath.Dir(path))), "/")
	if folders[0] == "." || strings.EqualFold(folders[0], "Content") {
		folders = folders[1:]
	}
	return strings.Join(append(folders, words.FileTitle(path)+pack.Ending), "/")
}

// source is a file that gets a pack.
type source struct {
	path, packName string
	kind           model.FileKind
	// bundle is nil if the file cannot be read. err says why, or why the file cannot have its pack's name.
	bundle *model.Bundle
	err    error
	// packed is what was last built from the bundle, or nil. assets holds those that it only names.
	packed []byte
	assets []pack.NamedAsset
}

// uses reports whether the source is made from any of some files.
func (s *source) uses(paths []string) bool {
	return s.bundle != nil && slices.ContainsFunc(s.bundle.Files, func(file *model.File) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return disk.SamePath(path, file.Path) })
	})
}

// namesMachine reports whether the source is a machine or refers to one, even if that cannot be loaded.
func (s *source) namesMachine() bool {
	isMachine := func(link model.Link) bool { return link.Kind == model.DefinitionFile }
	return s.kind != model.WidgetFile || s.bundle != nil && slices.ContainsFunc(s.bundle.Files, func(file *model.File) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(file.Links)), isMachine)
	})
}

// mayRun reports whether a path has the ending of a kind of file that can be packed.
func mayRun(path string) bool {
	kind, known := model.KindOfName(path)
	return known && slices.Contains(Kinds(), kind)
}

// Kinds returns the kinds of file that can be packed.
func Kinds() []model.FileKind {
	return []model.FileKind{model.DefinitionFile, model.GroupFile, model.TimelineFile, model.WidgetFile}
}

// chooseSources returns the files that get a pack. Those that would share one get an error. hasPack says if a pack was published before.
func chooseSources(root string, files []*source, hasPack func(name string) bool) []*source {
	// Case is ignored, as it is by Unreal, Windows and macOS.
	byName := map[string][]*source{}
	for _, s := range files {
		name := strings.ToLower(s.packName)
		byName[name] = append(byName[name], s)
	}
	var chosen []*source
	for _, s := range files {
		alike := byName[strings.ToLower(s.packName)]
		alike = xslices.Filter(alike, func(other *source) bool { return other.needsPack(alike, hasPack(s.packName)) })
		if !slices.Contains(alike, s) {
			continue
		}
		chosen = append(chosen, s)
		if len(alike) > 1 {
			names := xslices.Map(alike, func(other *source) string { return disk.Relative(root, other.path) })
			s.err = fmt.Errorf("%s would share the pack %s; rename one", words.List(names), s.packName)
		}
	}
	return chosen
}

// needsPack reports whether the file runs by itself. alike holds the files with the same name, and hadPack whether one was published.
func (s *source) needsPack(alike []*source, hadPack bool) bool {
	if s.kind != model.WidgetFile {
		return true
	}
	if !s.namesMachine() {
		// An error may be what hides the machines, and then the last good pack must stay.
		return hadPack && len(alike) == 1 && (s.bundle == nil || len(validate.Errors(s.bundle)) > 0)
	}
	// The pack of a machine holds its widget, so a widget that is named after its machine needs no other.
	return !slices.ContainsFunc(alike, func(other *source) bool {
		if other == s || other.bundle == nil {
			return other != s
		}
		_, widgetFile := other.bundle.Root.Mock()
		return widgetFile != nil && disk.SamePath(widgetFile.Path, s.path)
	})
}
