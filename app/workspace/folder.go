package workspace

import (
	"fmt"
	"io/fs"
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
)

// Entry is a file of the open folder.
type Entry struct {
	Path   string
	Kind   model.FileKind
	Health diagram.Chip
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
	w.Folder, w.Entries, w.deep = path, nil, true
	w.Rescan()
	w.onChange(nil, session.Files)
	return nil
}

// scan lists the folder, and finds out how healthy each file is.
func (w *Workspace) scan() {
	w.scanning.run(w.loop, func() func() func() {
		resolver, deep := w.resolver(), w.deep
		return func() func() {
			entries, folders := list(resolver.Folder, deep)
			for i := range entries {
				entries[i].Health = healthOf(resolver, entries[i].Path)
			}
			return func() {
				w.Entries, w.folders = entries, folders
				w.watch()
				w.onChange(nil, session.Files)
			}
		}
	})
}

// mostFolders bounds the subfolders that are searched and watched, in case a whole drive is opened.
const mostFolders = 2000

func list(folder string, deep bool) (entries []Entry, folders []string) {
	if folder == "" {
		return nil, nil
	}
	// The separator makes the walk enter a folder that is itself a link.
	root := folder + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		switch kind, ours := model.KindOfName(path); {
		case entry == nil || path == root:
		case entry.IsDir() && (!deep || strings.HasPrefix(entry.Name(), ".") || len(folders) >= mostFolders):
			return filepath.SkipDir
		case entry.IsDir():
			folders = append(folders, path)
		case ours && !strings.HasPrefix(entry.Name(), "."):
			entries = append(entries, Entry{Path: path, Kind: kind})
		}
		return nil
	})
	slices.SortStableFunc(entries, func(a, b Entry) int { return int(a.Kind) - int(b.Kind) })
	return entries, folders
}

func healthOf(resolver persist.Resolver, path string) diagram.Chip {
	bundle, err := resolver.Load(path)
	if err != nil {
		return diagram.Chip{Text: err.Error(), Tone: palette.Red}
	}
	return session.Health(validate.Bundle(bundle))
}
