package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"wbpsm/model/xslices"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
)

// PluginCopy brings a plugin of the user's, with the machines in it, into a game project. It replaces no file.
type PluginCopy struct {
	From, To string
	// Exists is set if the game has the plugin already. It may be another version, so only documents, images and fonts are added.
	Exists bool
}

// PlanPluginCopy finds where a plugin is, or would go, in a game project.
func PlanPluginCopy(plugin, game project.Project) PluginCopy {
	own, exists := xslices.Find((&project.Finder{}).Mounted(game.Folder), func(p project.Project) bool {
		return p.IsPlugin && strings.EqualFold(p.Name, plugin.Name)
	})
	if !exists {
		own.Folder = filepath.Join(game.Folder, "Plugins", plugin.Name)
	}
	return PluginCopy{plugin.Folder, own.Folder, exists}
}

// Run copies the files. It returns the names of those that the game has in another version, which it keeps.
func (c PluginCopy) Run() (kept []string, err error) {
	if !c.Exists {
		return nil, c.copyWhole()
	}
	paths, err := disk.Find(c.From, func(path string) bool { return disk.IsDocument(path) || disk.IsMedia(path) })
	for _, path := range paths {
		name := disk.Relative(c.From, path)
		differs, fileErr := addFile(path, filepath.Join(c.To, name))
		if err = errors.Join(err, fileErr); differs {
			kept = append(kept, name)
		}
	}
	return kept, err
}

// copyWhole works in a hidden folder, so that a failure leaves no half of a plugin for Unreal to load.
func (c PluginCopy) copyWhole() error {
	if (disk.FS{}).Exists(c.To) {
		return fmt.Errorf("%s: this is in the way, and is not the plugin", c.To)
	}
	plugins := filepath.Dir(c.To)
	if err := os.MkdirAll(plugins, 0o777); err != nil {
		return err
	}
	temporary, err := os.MkdirTemp(plugins, ".wbpsm-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temporary) }()
	copied := filepath.Join(temporary, filepath.Base(c.To))
	if err := os.CopyFS(copied, os.DirFS(c.From)); err != nil {
		return err
	}
	return os.Rename(copied, c.To)
}

// addFile copies a file unless the target exists, and then reports whether the two differ.
func addFile(from, to string) (differs bool, err error) {
	data, err := disk.Read(from)
	if err != nil {
		return false, err
	}
	if there, err := disk.Read(to); !errors.Is(err, fs.ErrNotExist) {
		return err == nil && !bytes.Equal(there, data), err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return false, err
	}
	return false, disk.Create(to, data)
}
