package umg

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"wbpsm/model"
	"wbpsm/persist/disk"
)

// This file names the assets that a widget's images, fonts and nested widgets are in Unreal.

// importFolder is where the text expects the assets of files that lie outside any Content folder.
const importFolder = "/Game/UI"

var (
	assetReference = regexp.MustCompile(`(?:^|['"])(/[^.'"]+)(?:\.[^'"/]*)?['"]*$`)
	// contentPath splits a file's path into a plugin's name, if it lies in one, and its path in the Content folder.
	contentPath = regexp.MustCompile(`(?i)^(?:.*/Plugins/(?:[^/]+/)*?([^/]+)|.*)/Content/(.+)$`)
	// notInPackageName matches what Unreal replaces with an underscore when it imports a file.
	notInPackageName = regexp.MustCompile(`[^\pL\pN/_+-]`)
)

// packageNamed returns the package of a reference that is an object path, and otherwise "".
func packageNamed(ref model.Reference) string {
	match := assetReference.FindStringSubmatch(string(ref.Unqualified()))
	if _, isAsset := ref.Unqualified().AssetName(); !isAsset || match == nil {
		return ""
	}
	return notInPackageName.ReplaceAllString(match[1], "_")
}

// packageAt returns the package that a file is, or that Unreal makes of it when it is imported.
func packageAt(file string) string {
	file = filepath.ToSlash(disk.FS{}.Abs(file))
	file = strings.TrimSuffix(file, path.Ext(file))
	pkg := importFolder + "/" + path.Base(file)
	if match := contentPath.FindStringSubmatch(file); match != nil {
		pkg = "/" + cmp.Or(match[1], "Game") + "/" + match[2]
	}
	return notInPackageName.ReplaceAllString(pkg, "_")
}

// objectPath returns the path of the asset in a package.
func objectPath(pkg string) model.Reference { return model.Reference(pkg + "." + path.Base(pkg)) }

// asset returns the object path of an image or a font. If the file is no asset yet, it notes that the user has to import it.
func (c *converter) asset(ref model.Reference, kind model.FileKind) model.Reference {
	if model.IsNone(ref) {
		return ""
	}
	if pkg := packageNamed(ref); pkg != "" {
		return objectPath(pkg)
	}
	file := string(ref.Unqualified())
	if loaded, _ := c.tree.File.Follow(ref, kind); loaded != nil {
		file = loaded.Path
	}
	pkg := packageAt(file)
	if model.IsAssetFile(file) {
		return objectPath(pkg)
	}
	// Two files of one name cannot be imported into one folder.
	if first, isTaken := c.imports[model.Fold(pkg)]; isTaken && first != file {
		c.losses.add(filepath.Base(file), "several files have this name, and would be one asset in Unreal. Rename one of them.")
	} else {
		c.imports[model.Fold(pkg)] = file
	}
	if kind == model.FontFile {
		c.toImport.add(filepath.Base(file), "import into "+path.Dir(pkg)+" before you paste, and let Unreal create a font asset.")
		return "/Script/Engine.Font'" + objectPath(pkg+"_Font") + "'"
	}
	c.toImport.add(filepath.Base(file), "import into "+path.Dir(pkg)+" before you paste.")
	return "/Script/Engine.Texture2D'" + objectPath(pkg) + "'"
}
