package publish

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"wbpsm/app/internal/written"
	"wbpsm/model"
	"wbpsm/persist/disk"
	"wbpsm/persist/lazyimage"
	"wbpsm/persist/unreal/project"
	"wbpsm/runtime/pack"
)

// A pack only names Unreal's textures and fonts, since an Unreal game has them already. The sample game has not, so they are written as
// ordinary files into Saved, which is neither shipped nor committed. Each pack that needs some has a list there, which
// examples/game/art_list.c reads. A line of it is a file, an asset's typeface and the asset's name, with tabs between them.
//
// A file's name changes whenever its content would. So a save that changes no art decodes and reads none.

// listEnding is added to the path of a pack to name its list.
const listEnding = ".txt"

// artFolder is the folder of art during one run.
type artFolder struct {
	// Folder is nil if it cannot be opened, and openErr then says why.
	*written.Folder
	openErr error
	// top is the folder that holds Saved. Several roots may share it, so a list is named after its pack's path from there.
	top string
	// onDisk holds the names of the files that are there.
	onDisk map[string]bool
	// files holds the name of each asset's file once it has been dealt with, or "" if it could not be written.
	files map[assetKey]string
	// lists holds the content of the lists that have been brought up to date.
	lists    map[string][]byte
	problems []error
}

// assetKey tells assets apart across packs: an image by its path, and a font by the address of its data.
type assetKey struct {
	image string
	font  *byte
}

func openArtFolder(root string) *artFolder {
	// A root may lie within a plugin's Content, where Unreal would offer to import the images.
	around, _ := (&project.Finder{}).Top(root)
	a := &artFolder{top: cmp.Or(around.Folder, root), onDisk: map[string]bool{}, files: map[assetKey]string{}, lists: map[string][]byte{}}
	place := filepath.Join(a.top, "Saved", "Wbpsm", "Art")
	a.Folder, a.openErr = written.Open(place)
	entries, _ := os.ReadDir(place) // there is no folder until a pack needs it
	for _, entry := range entries {
		a.onDisk[entry.Name()] = true
	}
	return a
}

// update writes what is missing of the art and the list of the pack at a path.
func (a *artFolder) update(ctx context.Context, packPath string, assets []pack.NamedAsset) {
	if a.openErr != nil {
		if len(assets) > 0 {
			a.problems = []error{a.openErr}
		}
		return
	}
	var list []byte
	for _, asset := range assets {
		if ctx.Err() != nil {
			return
		}
		if file := a.fileOf(asset); file != "" && !strings.ContainsAny(asset.Typeface+asset.Name, "\t\n") {
			list = fmt.Appendf(list, "%s\t%s\t%s\n", file, asset.Typeface, asset.Name)
		}
	}
	name := filepath.ToSlash(disk.Relative(a.top, packPath)) + listEnding
	if len(list) > 0 {
		if _, err := a.Update(name, list); err != nil {
			a.problems = append(a.problems, err)
			return
		}
	}
	a.lists[name] = list
}

// fileOf returns the name of an asset's file, which it writes if need be, or "" if that fails.
func (a *artFolder) fileOf(asset pack.NamedAsset) string {
	var key assetKey
	if asset.Image != nil {
		key.image = asset.Image.Path
	} else {
		key.font = &asset.Font[0]
	}
	name, known := a.files[key]
	if !known {
		var err error
		if name, err = a.write(asset); err != nil {
			name, a.problems = "", append(a.problems, err)
		}
		a.files[key] = name
	}
	return name
}

func (a *artFolder) write(asset pack.NamedAsset) (name string, err error) {
	name, data := artName(asset.Name, asset.Font, ".ttf"), asset.Font
	if asset.Image != nil {
		name = artName(asset.Image.Path, a.versionOf(asset.Image), ".png")
	}
	if a.onDisk[name] && a.Has(name) {
		return name, nil
	}
	if asset.Image != nil {
		if data, err = encodeImage(asset.Image); err != nil {
			return "", err
		}
	}
	a.onDisk[name] = true
	return name, a.Write(name, data)
}

// versionOf returns bytes that change whenever an image does, without decoding it.
func (a *artFolder) versionOf(file *model.File) []byte {
	picture, _ := file.Document.(*model.Image)
	version := []byte(picture.StandIn)
	for _, input := range append([]string{file.Path}, file.Inputs...) {
		// If the file is gone, decoding will say so.
		if info, err := os.Stat(input); err == nil {
			version = fmt.Appendln(version, disk.Relative(a.top, input), info.Size(), info.ModTime().UnixNano())
		}
	}
	return version
}

// title finds the part of an asset's name that any file system can hold.
var title = regexp.MustCompile(`[\w-]{1,60}`)

// artName returns a name such as "T_Logo-5d41402abc4b2a76.png".
func artName(asset string, version []byte, ending string) string {
	sum := sha256.Sum256(version)
	return fmt.Sprintf("%s-%x%s", cmp.Or(title.FindString(path.Base(filepath.ToSlash(asset))), "Asset"), sum[:8], ending)
}

func encodeImage(file *model.File) ([]byte, error) {
	picture, _ := file.Document.(*model.Image)
	// The checkerboard that stands for a failure must not be kept, since the cause may pass.
	if lazy, ok := picture.Pixels.(*lazyimage.Image); ok {
		if _, err := lazy.Decode(); err != nil {
			return nil, err
		}
	}
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture.Decoded())
	return data.Bytes(), disk.FileError(file.Path, err)
}

// finish removes the lists of packs that are gone and the files that no list names, and returns all that has gone wrong in the run.
func (a *artFolder) finish() error {
	if a.openErr != nil {
		return errors.Join(a.problems...)
	}
	wanted, names := map[string]bool{}, a.Names()
	for _, name := range names {
		list, err := a.listInUse(name)
		if err != nil {
			return errors.Join(append(a.problems, err, a.Save())...)
		}
		for line := range strings.Lines(string(list)) {
			file, _, _ := strings.Cut(line, "\t")
			wanted[name], wanted[file] = true, true
		}
	}
	for _, name := range names {
		if !wanted[name] {
			_ = a.Remove(name) // on Windows a running game holds its fonts; the next run tries again
		}
	}
	return errors.Join(append(a.problems, a.Save())...)
}

// listInUse returns the content of a file if it is the list of a pack that exists. That may be the last good pack of a broken file.
func (a *artFolder) listInUse(name string) ([]byte, error) {
	if list, known := a.lists[name]; known {
		return list, nil
	}
	packPath, isList := strings.CutSuffix(name, listEnding)
	if !isList || !(disk.FS{}).Exists(filepath.Join(a.top, filepath.FromSlash(packPath))) {
		return nil, nil
	}
	list, err := a.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return list, err
}
