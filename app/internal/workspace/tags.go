package workspace

import (
	"os"

	"wbpsm/model"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal"
)

// tagCache keeps the gameplay tags of each file that may list some, so that a scan reads only the files that have changed.
type tagCache struct{ files disk.Cache[fileTags] }

// fileTags holds the tags that a file lists, and the error if some could not be read.
type fileTags struct {
	tags []model.Tag
	err  error
}

// gather returns the tags of a folder's files, with their parents, and a note about the first error, or "".
func (c *tagCache) gather(root string, paths []string) (all []model.Tag, note string) {
	for _, path := range paths {
		file := c.get(path)
		all = append(all, file.tags...)
		if file.err != nil && note == "" {
			note = "Not every tag is offered. " + firstCause(file.err, root)
		}
	}
	return unreal.WithParents(all), note
}

// isTagList reports whether a file lists tags. An unreadable list counts too, so that the window notices when it is corrected.
func (c *tagCache) isTagList(path string) bool {
	file := c.get(path)
	return len(file.tags) > 0 || file.err != nil
}

func (c *tagCache) get(path string) fileTags {
	if !unreal.MayListTags(path) {
		return fileTags{}
	}
	file, _ := c.files.Get(disk.FS{}, path, func() (fileTags, error) {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return fileTags{}, err
		}
		tags, err := unreal.ReadTags(path)
		return fileTags{tags, err}, nil
	})
	return file
}
