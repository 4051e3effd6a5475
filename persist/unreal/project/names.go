package project

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal"
	"wbpsm/persist/unreal/uasset"
)

// Names returns what a project and its plugins declare, given their assets. With an error, which is about the first file
// whose tags could not be read, it also returns all that it could read.
func (l *Lister) Names(ctx context.Context, top Project, assets []Asset) (names *model.ProjectNames, err error) {
	names = &model.ProjectNames{Folder: top.Folder, Assets: map[string][]model.Asset{}}
	addTags := func(path string, read func(path string) ([]model.Tag, error)) {
		if ctx.Err() == nil {
			tags, readErr := l.tags.Get(disk.FS{}, path, func() ([]model.Tag, error) { return read(path) })
			names.Tags, err = append(names.Tags, tags...), cmp.Or(err, readErr)
		}
	}
	isSettings := func(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ini") }
	for _, p := range top.withPlugins() {
		names.Mounts = append(names.Mounts, p.Mount())
		// Most plugins have no Config folder, so the listing's error is ignored.
		for _, path := range (disk.FS{WithIgnored: true}).List(filepath.Join(p.Folder, "Config"), disk.AnyDepth, isSettings).Files {
			addTags(path, unreal.ReadTags)
		}
	}
	for _, asset := range assets {
		if slices.Contains([]string{model.InputActionClass, model.InputContextClass}, asset.Class) {
			names.Assets[asset.Class] = append(names.Assets[asset.Class], model.Asset(asset.ObjectPath))
		} else if asset.Class == "DataTable" {
			addTags(asset.Path, readTagTable)
		}
	}
	names.Tags = unreal.WithParents(names.Tags)
	return names, err
}

// readTagTable returns the gameplay tags of a data table asset. A table of any other row type has none, and its rows are not read.
func readTagTable(path string) (tags []model.Tag, err error) {
	err = ReadPackage(disk.FS{}, path, func(pkg *uasset.Package) error {
		table := pkg.Find("DataTable")
		if table == nil {
			return nil
		}
		properties, err := pkg.Properties(table)
		if err != nil || !strings.HasSuffix(pkg.Path(properties.Get("RowStruct").Target()), "GameplayTagTableRow") {
			return err
		}
		data, err := pkg.ClassData(table)
		for _, row := range data.Get("Rows").All() {
			if tag := model.Tag(row.Get("Tag").String()); !model.IsNone(tag) && tag.Valid() {
				tags = append(tags, tag)
			}
		}
		return err
	})
	return tags, err
}
