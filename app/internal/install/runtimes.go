package install

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"

	"wbpsm/app/licences"
	"wbpsm/examples"
	"wbpsm/model/xslices"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
	"wbpsm/runtime/c"
	"wbpsm/runtime/pack"
	"wbpsm/runtime/unreal"
)

// C installs the C runtime in a folder.
func C(folder string) (Report, error) { return Files(c.Sources, folder) }

// SampleGame installs the sample game in a folder, with the C runtime and the fonts that packs name but do not hold.
func SampleGame(folder string) (Report, error) {
	files := c.Inside(examples.SampleGame, "wbpsm")
	for name, data := range pack.BuiltInFonts() {
		files["fonts/"+name] = &fstest.MapFile{Data: data}
	}
	isOfFonts := func(notice licences.Notice) bool {
		return notice.Name == "Inter (typeface)" || notice.Name == "Roboto (typeface)"
	}
	files["fonts/LICENCES.txt"] = &fstest.MapFile{Data: []byte(licences.Format(xslices.Filter(licences.All(), isOfFonts)))}
	return Files(files, folder)
}

// SampleGameCommands returns the commands of a POSIX shell that build the sample game in a folder, and play a pack in it.
func SampleGameCommands(folder, packPath string) []string {
	folder = disk.FS{}.Abs(folder)
	return []string{"make -C " + shellPath(folder), shellPath(filepath.Join(folder, "game")) + " " + shellPath(packPath)}
}

var plainPath = regexp.MustCompile(`^[\w./:-]+$`)

// shellPath returns a path as one word of a command, in quotes if it needs them.
func shellPath(path string) string {
	if path = filepath.ToSlash(path); plainPath.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// Unreal installs the plugin in a project, which is given by its .uproject file or its folder.
func Unreal(path string) (Report, error) {
	p, err := project.Open(path)
	switch _, isMissing := errors.AsType[*disk.Error](err); {
	case isMissing:
		return Report{}, err
	case err == nil && p.IsPlugin:
		return Report{}, fmt.Errorf("%s: this is a plugin; give the game project that contains it", path)
	case err != nil:
		return Report{}, fmt.Errorf("%s: expected a .uproject file, or the folder that holds one", path)
	}
	return Files(unreal.Plugin, PluginFolder(p.Folder))
}

// PluginFolder returns where the plugin goes, given the folder of an Unreal project. A plugin that has been moved within the project is
// updated where it is, since Unreal cannot load two of one name.
func PluginFolder(folder string) string {
	for _, p := range (&project.Finder{}).Mounted(disk.FS{}.Abs(folder)) {
		if p.IsPlugin && p.Name == pluginName {
			return p.Folder
		}
	}
	return filepath.Join(folder, filepath.FromSlash(unreal.Folder))
}

const pluginName = "Wbpsm"

// HasPlugin reports whether the plugin has been installed in the folder of an Unreal project.
func HasPlugin(folder string) bool {
	return disk.FS{}.Exists(filepath.Join(PluginFolder(folder), pluginName+".uplugin"))
}
