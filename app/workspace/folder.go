package workspace

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/panels/session"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal"
)

// Entry is a file of the open folder.
type Entry struct {
	Path   string
	Kind   model.FileKind
	Health diagram.Chip

	// bundle is nil if the file cannot be read.
	bundle *model.Bundle
}

// OpenFolder lists a folder, with its subfolders, in place of the open one. Open documents stay open.
func (w *Workspace) OpenFolder(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.ReadDir(path); err != nil {
		return fmt.Errorf("the folder cannot be opened: %w", err)
	}
	w.Folder, w.Entries, w.Subfolders, w.deep = path, nil, nil, true
	w.Rescan()
	w.onChange(nil, session.Files)
	return nil
}

// scan lists the folder, and finds out how healthy each file is and which gameplay tags there are.
func (w *Workspace) scan() {
	w.scanning.repeat(w.loop, func() func() func() {
		resolver, depth, known := w.resolver(), w.depth(), map[string]Entry{}
		for _, entry := range w.Entries {
			known[entry.Path] = entry
		}
		return func() func() {
			found := list(resolver.Folder, depth)
			for i, entry := range found.entries {
				found.entries[i].examine(resolver, known[entry.Path])
			}
			for _, path := range found.leftovers {
				disk.Sweep(path)
			}
			tags, subfolders := readTags(found.tagLists), found.subfolders(resolver.Folder)
			return func() {
				if w.Folder != resolver.Folder || w.depth() != depth {
					w.scan()
					return
				}
				w.Entries, w.Subfolders, w.folders, w.Tags = found.entries, subfolders, found.folders, tags
				w.watch()
				w.onChange(nil, session.Files)
			}
		}
	})
}

// mostFolders bounds the subfolders that are searched and watched, in case a whole drive is opened.
const mostFolders = 2000

// depth returns how many levels of subfolders are listed.
func (w *Workspace) depth() int {
	if w.deep {
		return mostFolders
	}
	return 0
}

type listing struct {
	entries           []Entry
	folders, tagLists []string
	// leftovers holds the temporary files of saves, and filled the folders that have anything but hidden files in them.
	leftovers []string
	filled    map[string]bool
}

// subfolders leaves out the folders that are about something else, as most of a game's are.
func (l listing) subfolders(root string) []string {
	wanted := map[string]bool{}
	want := func(folder string) {
		for ; len(folder) > len(root) && !wanted[folder]; folder = filepath.Dir(folder) {
			wanted[folder] = true
		}
	}
	for _, entry := range l.entries {
		want(filepath.Dir(entry.Path))
	}
	for _, folder := range l.folders {
		if !l.filled[folder] {
			want(folder)
		}
	}
	return slices.Sorted(maps.Keys(wanted))
}

func list(folder string, depth int) (found listing) {
	if folder == "" {
		return found
	}
	// The separator makes the walk enter a folder that is itself a link.
	const separator = string(filepath.Separator)
	root := strings.TrimSuffix(folder, separator) + separator
	found.filled = map[string]bool{}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if !strings.HasPrefix(filepath.Base(path), ".") {
			found.filled[filepath.Dir(path)] = true
		}
		switch kind, ours := model.KindOfName(path); {
		case entry == nil || path == root:
		case entry.IsDir() && (strings.Count(path[len(root):], separator) >= depth || strings.HasPrefix(entry.Name(), ".") || len(found.folders) >= mostFolders):
			return filepath.SkipDir
		case entry.IsDir():
			found.folders = append(found.folders, path)
		case disk.IsTemporary(path):
			found.leftovers = append(found.leftovers, path)
		case strings.HasPrefix(entry.Name(), "."):
		case ours:
			found.entries = append(found.entries, Entry{Path: path, Kind: kind})
		case unreal.MayListTags(path):
			found.tagLists = append(found.tagLists, path)
		}
		return nil
	})
	slices.SortStableFunc(found.entries, func(a, b Entry) int { return int(a.Kind) - int(b.Kind) })
	return found
}

// readTags takes what it can. The tags are only offered, and most .ini files of a project are about something else.
func readTags(paths []string) []model.Tag {
	var all []model.Tag
	for _, path := range paths {
		if data, err := disk.Read(path); err == nil {
			tags, _ := unreal.Tags(path, data)
			all = append(all, tags...)
		}
	}
	return unreal.WithParents(all)
}

func (e *Entry) examine(resolver persist.Resolver, before Entry) {
	var err error
	if e.bundle, err = resolver.Load(e.Path); err != nil {
		e.Health = diagram.Chip{Text: err.Error(), Tone: palette.Red}
	} else if before.bundle != nil && sameBundle(e.bundle, before.bundle) {
		*e = before
	} else {
		e.Health = session.Health(validate.Bundle(e.bundle))
	}
}
