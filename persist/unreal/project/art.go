package project

import (
	"crypto/md5" //nolint:gosec // Unreal records this hash to recognise a file, not to secure it
	"encoding/hex"
	"fmt"
	"image"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"wbpsm/model"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/uasset"
)

// Art is an image file that can be shown for a texture whose own pixels cannot be read.
type Art struct {
	// Path is empty if nothing was found.
	Path string
	// Problem is empty if the file is known to match the texture. Otherwise it is a sentence that says why the file may not match
	// or, if no file was found, what hindered the search.
	Problem string
}

// ArtFinder finds the art of textures. It lists each folder once, so it does not notice images that are added later,
// except at a texture's recorded path and among the exported ones. Several goroutines may use it at once.
type ArtFinder struct {
	Projects *Finder
	// folders maps a folder to a func() *artFolder, which lists it on the first call.
	folders sync.Map
}

// artFolder lists the images beneath a folder.
type artFolder struct {
	// byName is keyed by the file's name in lower case.
	byName map[string][]string
	// bySize reads the header of every image, so it is left until a search by name has failed.
	bySize func() map[image.Point][]string
}

// ImageFacts keeps the size and the hash of image files while they are unchanged. Its zero value is ready.
type ImageFacts struct {
	sizes  disk.Cache[image.Point]
	hashes disk.Cache[string]
}

// size returns an image's size, or zero if the file is not an image that can be shown.
func (f *ImageFacts) size(files disk.FS, file string) image.Point {
	if !disk.IsImage(file) {
		return image.Point{}
	}
	size, _ := f.sizes.Get(files, file, func() (size image.Point, err error) {
		err = files.ReadParts(file, func(content io.ReaderAt, length int64) error {
			config, _, err := image.DecodeConfig(io.NewSectionReader(content, 0, length))
			if err == nil && max(config.Width, config.Height) <= model.MaxImageSide && length <= model.MaxFileBytes {
				size = image.Pt(config.Width, config.Height)
			}
			return err
		})
		return size, err
	})
	return size
}

// hash returns a file's MD5 in hex, or "" if it cannot be read.
func (f *ImageFacts) hash(files disk.FS, file string) string {
	hash, _ := f.hashes.Get(files, file, func() (string, error) {
		data, err := files.Read(file)
		if err != nil {
			return "", err
		}
		sum := md5.Sum(data) //nolint:gosec // see the import
		return hex.EncodeToString(sum[:]), nil
	})
	return hash
}

// Find looks for the art of the texture in a file, whose path is absolute. It prefers the unchanged image that the texture was
// imported from, or an up-to-date export. Failing those, it returns an older export, or an original that has changed since the
// import.
func (a *ArtFinder) Find(file string, texture *uasset.Texture, artFolders []string, facts *ImageFacts) Art {
	s := artSearch{ArtFinder: a, files: a.Projects.Files, facts: facts, texture: texture}
	recorded := recordedPath(file, texture.OriginalPath)
	if s.isOriginal(recorded) {
		return Art{Path: recorded}
	}
	exported, isCurrent := s.findExport(file)
	if isCurrent {
		return Art{Path: exported}
	}
	folders, problem := s.foldersToSearch(file, artFolders)
	original := s.findByHash(folders)
	switch {
	case original != "":
		return Art{Path: original}
	case exported != "":
		return Art{exported, "Its export is out of date; export it again."}
	case facts.size(s.files, recorded) == image.Point{}:
		return Art{Problem: problem}
	case texture.OriginalMD5 == "":
		return Art{recorded, fmt.Sprintf("%s may have changed since it was imported.", filepath.Base(recorded))}
	}
	return Art{recorded, fmt.Sprintf("%s has changed since it was imported; reimport it in Unreal.", filepath.Base(recorded))}
}

// recordedPath returns the place of a texture's original, or "" if it is on a network share. Merely looking there would
// make Windows contact, and log in to, a host that the asset's author chose.
func recordedPath(textureFile, recorded string) string {
	if strings.HasPrefix(recorded, "//") || strings.HasPrefix(recorded, "/??/") {
		return ""
	}
	return resolvePath(filepath.Dir(textureFile), recorded)
}

// artSearch holds the state of one search.
type artSearch struct {
	*ArtFinder
	files   disk.FS
	facts   *ImageFacts
	texture *uasset.Texture
}

// isOriginal reads all of a file only after its header has shown it to be an image of the right size.
func (s artSearch) isOriginal(file string) bool {
	t := s.texture
	return t.OriginalMD5 != "" && t.Size != image.Point{} &&
		s.facts.size(s.files, file) == t.Size && s.facts.hash(s.files, file) == t.OriginalMD5
}

func (s artSearch) findExport(textureFile string) (exported string, isCurrent bool) {
	exported = s.Projects.ExportPath(textureFile)
	size := s.facts.size(s.files, exported)
	if size == (image.Point{}) {
		return "", false
	}
	asset, assetErr := s.files.Stat(textureFile)
	export, exportErr := s.files.Stat(exported)
	return exported, assetErr == nil && exportErr == nil && size == s.texture.Size && !export.ModTime().Before(asset.ModTime())
}

// foldersToSearch returns the given art folders, those of the project's settings, and the project's own folder. problem says what is
// wrong with the settings, if anything.
func (s artSearch) foldersToSearch(textureFile string, given []string) (folders []string, problem string) {
	folders = slices.Clone(given)
	owner, inProject := s.Projects.Owner(filepath.Dir(textureFile))
	if !inProject {
		return append(folders, filepath.Dir(textureFile)), ""
	}
	top, _ := s.Projects.Top(owner.Folder)
	for _, p := range slices.Compact([]Project{owner, top}) {
		settings, err := p.ReadSettings(s.files)
		if err != nil {
			problem = fmt.Sprintf("The art folders could not be read: %v.", err)
		}
		folders = append(folders, settings.ArtFolders...)
	}
	for _, folder := range folders {
		if !s.files.Exists(folder) {
			problem = fmt.Sprintf("The art folder %s does not exist.", folder)
		}
	}
	return append(folders, top.Folder), problem
}

func (s artSearch) findByHash(folders []string) string {
	if s.texture.OriginalMD5 == "" {
		return ""
	}
	name := strings.ToLower(path.Base(s.texture.OriginalPath))
	for _, candidatesIn := range []func(*artFolder) []string{
		func(f *artFolder) []string { return f.byName[name] },
		func(f *artFolder) []string { return f.bySize()[s.texture.Size] },
	} {
		for _, folder := range folders {
			candidates := candidatesIn(s.list(s.files.Abs(folder)))
			if at := slices.IndexFunc(candidates, s.isOriginal); at >= 0 {
				return candidates[at]
			}
		}
	}
	return ""
}

func (s artSearch) list(folder string) *artFolder {
	files, facts := s.files, s.facts
	// Source art is large, so it is often kept out of git.
	files.WithIgnored = true
	stored, _ := s.folders.LoadOrStore(folder, sync.OnceValue(func() *artFolder {
		images := files.List(folder, disk.AnyDepth, disk.IsImage).Files
		return &artFolder{
			byName: groupBy(images, func(file string) string { return strings.ToLower(filepath.Base(file)) }),
			bySize: sync.OnceValue(func() map[image.Point][]string {
				return groupBy(images, func(file string) image.Point { return facts.size(files, file) })
			}),
		}
	}))
	list, _ := stored.(func() *artFolder)
	return list()
}

func groupBy[K comparable](files []string, keyOf func(file string) K) map[K][]string {
	groups := map[K][]string{}
	for _, file := range files {
		key := keyOf(file)
		groups[key] = append(groups[key], file)
	}
	return groups
}
