package export

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/persist/disk"
	unrealproject "wbpsm/persist/unreal/project"
)

// exportName holds the names for one document's exports. They are unique within its project.
type exportName struct {
	// folder is the document's folder, from the top of its project.
	folder string
	// stem starts the names of its files.
	stem string
	// enum names its header and, after an "E", the enum in it.
	enum string
}

// namesOf returns the names of a document and of every machine that it runs.
func namesOf(root *model.File) map[*model.File]exportName {
	var nested []*model.File
	for _, instance := range family.NestedMachines(root.PartTree()) {
		nested = append(nested, family.All(instance.Definition).Files()...)
	}
	files := xslices.Distinct(slices.Concat([]*model.File{root}, family.All(root).Files(), nested))
	project := projectOf(root)
	names, paths, enums := make([]exportName, len(files)), make([]string, len(files)), make([]string, len(files))
	for i, file := range files {
		names[i] = nameIn(project, file)
		paths[i], enums[i] = filepath.Join(names[i].folder, names[i].stem), names[i].enum
	}
	// Names can still be equal, as when a machine lies outside the project.
	paths, enums = distinct(paths), distinct(enums)
	byFile := map[*model.File]exportName{}
	for i, file := range files {
		byFile[file] = exportName{folder: names[i].folder, stem: filepath.Base(paths[i]), enum: enums[i]}
	}
	return byFile
}

// projectOf returns the folder of the Unreal project around a file, or else of the plugin around it, or else the file's own folder.
func projectOf(file *model.File) string {
	return cmp.Or(unrealProjectOf(file), filepath.Dir(file.Path))
}

// unrealProjectOf returns the folder of the Unreal project or plugin around a file, or "".
func unrealProjectOf(file *model.File) string {
	top, _ := new(unrealproject.Finder).Top(disk.FS{}.Abs(filepath.Dir(file.Path)))
	return top.Folder
}

func nameIn(project string, file *model.File) exportName {
	if file.Path == "" {
		return exportName{stem: titleOf(file), enum: enumName(asciiWords(titleOf(file)))}
	}
	return exportName{folder: folderIn(project, file.Path), stem: stemOf(file.Path), enum: uniqueEnumName(project, file.Path)}
}

// folderIn returns the folder of a file, from the top of a project. It leaves out any steps upward, so that the exports of
// a machine outside the project stay inside the export folder.
func folderIn(project, path string) string {
	rel := disk.Relative(project, filepath.Dir(path))
	parts := strings.Split(rel[len(filepath.VolumeName(rel)):], string(filepath.Separator))
	return filepath.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })...)
}

// stemOf returns the title of a file. If a file beside it has the same title, a definition keeps that, another kind
// of file adds its kind, and any that are still alike are numbered.
func stemOf(path string) string {
	kinds := []model.FileKind{model.DefinitionFile, model.GroupFile, model.SequenceFile, model.AtlasFile}
	rank := func(name string) int {
		if kind, known := model.KindOfName(name); known {
			return slices.Index(kinds, kind)
		}
		return len(kinds) // any other JSON file may hold a definition
	}
	files, own := siblings(path, func(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") && rank(name) >= 0 })
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	stems, firstRank := make([]string, len(files)), map[string]int{}
	for i, name := range files {
		stems[i] = cmp.Or(words.FileTitle(name), "Untitled")
		key := fileKey(stems[i])
		first, taken := firstRank[key]
		if kind, known := model.KindOfName(name); taken && known && first != rank(name) {
			stems[i] += "_" + kind.String()
		} else if !taken {
			firstRank[key] = rank(name)
		}
	}
	return distinct(stems)[slices.Index(files, own)]
}

// siblings returns the wanted file names in a path's folder, and the name under which the path itself is listed.
func siblings(path string, wanted func(name string) bool) (names []string, own string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if wanted(entry.Name()) && !disk.IsHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	own = filepath.Base(path)
	if slices.Contains(names, own) {
		return names, own
	}
	// Windows and macOS find a file by a name that was typed in another case.
	if otherCase, found := xslices.Find(names, func(name string) bool { return fileKey(name) == fileKey(own) }); found {
		return names, otherCase
	}
	return append(names, own), own
}

// fileKey is equal for names that are one file on Windows or macOS.
func fileKey(name string) string { return model.Fold(norm.NFC.String(name)) }

// distinct numbers any names that have the same [fileKey]. The first of each keeps its name.
func distinct[N ~string](names []N) []N {
	result, keys := slices.Clone(names), make([]string, len(names))
	taken, lastNumber := map[string]bool{}, map[string]int{}
	for i, name := range names {
		keys[i] = fileKey(string(name))
		taken[keys[i]] = true
	}
	for i, base := range keys {
		number := lastNumber[base] + 1
		if number > 1 {
			for taken[fmt.Sprint(base, "_", number)] {
				number++
			}
			taken[fmt.Sprint(base, "_", number)] = true
			result[i] += N(fmt.Sprint("_", number))
		}
		lastNumber[base] = number
	}
	return result
}
