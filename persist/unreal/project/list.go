package project

import (
	"context"
	"errors"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/uasset"
)

// Asset is a file in the Content folder of a project or a plugin.
type Asset struct {
	Path string
	// ObjectPath is the path by which a document refers to the asset, such as "/Game/UI/WBP_Shop".
	ObjectPath model.Reference
	// Class is the asset's class, such as "WidgetBlueprint" or "InputAction". It is empty if Err is set.
	Class string
	// Contents is only set for a Widget Blueprint.
	Contents uasset.Contents
	// Err says why the file could not be read.
	Err error
}

// Name returns the name that Unreal's Content Browser shows.
func (a Asset) Name() string { return model.Asset(a.ObjectPath).Name() }

// IsWidgetBlueprint reports whether the asset is a Widget Blueprint.
func (a Asset) IsWidgetBlueprint() bool {
	return slices.Contains(uasset.WidgetBlueprintClasses, a.Class)
}

// Thumbnail reads the image that Unreal rendered for an asset's file. It returns nil if there is none.
func Thumbnail(path string) (thumbnail image.Image, err error) {
	err = ReadHeader(disk.FS{}, path, func(header *uasset.Header) error {
		pixels, err := header.Thumbnail()
		if pixels != nil {
			thumbnail = pixels
		}
		return err
	})
	return thumbnail, err
}

// Lister lists projects, and reads again only the files that have changed since it last listed them. Its zero value is
// ready, and several goroutines may use it at once.
type Lister struct {
	headers disk.Cache[headerFacts]
	tags    disk.Cache[[]model.Tag]
}

// Assets returns the assets of a project and of the plugins in it, sorted by path. It reads only their headers. With an
// error, which is the context's or names the folders that could not be read, it also returns what it could find.
func (l *Lister) Assets(ctx context.Context, p Project) ([]Asset, error) {
	assets, err := findAssets(p)
	// Most of the time is spent waiting for the drive, so it helps to have more readers than cores.
	const readers = 16
	var wait sync.WaitGroup
	for batch := range slices.Chunk(assets, len(assets)/readers+1) {
		wait.Go(func() {
			for i := 0; i < len(batch) && ctx.Err() == nil; i++ {
				facts, err := l.readHeader(batch[i].Path)
				batch[i].Class, batch[i].Contents, batch[i].Err = facts.class, facts.contents, err
			}
		})
	}
	wait.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return assets, err
}

// withPlugins returns the plugins in the project's folder, and then the project.
func (p Project) withPlugins() []Project {
	plugins := slices.DeleteFunc((&Finder{}).Mounted(p.Folder), func(plugin Project) bool {
		return !strings.HasPrefix(plugin.Folder, p.Folder+string(filepath.Separator))
	})
	return append(plugins, p)
}

// findAssets lists a project's asset files. It includes what git ignores, since marketplace content often is ignored, and
// Unreal uses it all the same.
func findAssets(top Project) (assets []Asset, err error) {
	files := disk.FS{WithIgnored: true}
	for _, p := range top.withPlugins() {
		if !files.Exists(p.Content()) {
			continue
		}
		found := files.List(p.Content(), disk.AnyDepth, model.IsAssetFile)
		err = errors.Join(err, found.Err)
		for _, path := range found.Files {
			objectPath, _ := p.ObjectPath(path)
			// Unreal keeps each actor of a large level in a file of its own, which the Content Browser does not show.
			if !strings.HasPrefix(string(objectPath), "/"+p.Mount()+"/__External") {
				assets = append(assets, Asset{Path: path, ObjectPath: objectPath})
			}
		}
	}
	slices.SortFunc(assets, func(a, b Asset) int { return strings.Compare(a.Path, b.Path) })
	return assets, err
}

type headerFacts struct {
	class    string
	contents uasset.Contents
}

func (l *Lister) readHeader(path string) (headerFacts, error) {
	return l.headers.Get(disk.FS{}, path, func() (facts headerFacts, err error) {
		err = ReadHeader(disk.FS{}, path, func(header *uasset.Header) (err error) {
			if header.IsWidgetBlueprint() {
				facts.contents, err = header.Contents()
			}
			if err == nil {
				facts.class = header.Class
			}
			return err
		})
		return facts, err
	})
}

// Showcase returns the Widget Blueprint that is most worth showing first, if there is any. It prefers, in this order, one that is not
// empty, is not a tool for the editor, is not in a plugin, has more than a few parts, has animations, and has the most parts.
func (p Project) Showcase(assets []Asset) (best Asset, found bool) {
	const few = 3
	rank := func(a Asset) []int {
		count := func(is bool) int { return map[bool]int{true: 1}[is] }
		return []int{
			min(a.Contents.Widgets, 1), count(a.Class != uasset.EditorUtilityClass),
			count(strings.HasPrefix(string(a.ObjectPath), "/"+p.Mount()+"/")),
			count(a.Contents.Widgets > few), min(a.Contents.Animations, 1), a.Contents.Widgets,
		}
	}
	blueprints := xslices.Filter(assets, Asset.IsWidgetBlueprint)
	if len(blueprints) == 0 {
		return Asset{}, false
	}
	return slices.MaxFunc(blueprints, func(a, b Asset) int { return slices.Compare(rank(a), rank(b)) }), true
}
