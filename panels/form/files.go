package form

import (
	"path"
	"strings"

	"wbpsm/model"
	"wbpsm/panels/kit"
)

// Folder is the files around the open document.
type Folder interface {
	// References returns how the open document would refer to each file of some kinds in the folder.
	References(kinds ...model.FileKind) []string
	// NewFile asks about making a file beside the open document, and tells how that would refer to it.
	NewFile(kind model.FileKind, name string, then func(ref string))
}

// FilePicker lists the files of some kinds. A plain name that is typed makes a new file; a path is taken as it is.
func FilePicker(folder Folder, kinds []model.FileKind, current string, choose func(ref string)) *kit.Picker {
	picker := &kit.Picker{Prompt: "Search, or type a name or a path", Noun: "file", New: func(name string) {
		if len(kinds) == 0 || kinds[0] == model.ImageFile || strings.ContainsAny(name, `/\`) || path.Ext(name) != "" {
			choose(name)
		} else {
			folder.NewFile(kinds[0], name, choose)
		}
	}}
	for _, ref := range folder.References(kinds...) {
		picker.Options = append(picker.Options, kit.Option{Text: ref, Current: model.Same(ref, current), Choose: func() { choose(ref) }})
	}
	return picker
}
