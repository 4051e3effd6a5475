package persist

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
	"wbpsm/persist/unreal/uasset"
)

// This file finds the .uasset file of an object path.

// assetKinds are the kinds of document that an Unreal asset can be read as.
var assetKinds = []model.FileKind{model.WidgetFile, model.AtlasFile, model.ImageFile, model.FontFile}

// parseReferenceInAsset parses a reference that occurs in an Unreal asset. An asset may come from an untrusted source, so the
// reference must be an object path, which cannot lead out of a content folder.
func parseReferenceInAsset(reference model.Reference, kinds []model.FileKind) (objectPath, error) {
	packagePath, _, _ := strings.Cut(string(reference), ".")
	inner, isRooted := strings.CutPrefix(packagePath, "/")
	if !isRooted || !fs.ValidPath(inner) || !strings.Contains(inner, "/") || strings.ContainsAny(inner, "\\:'\x00") {
		return objectPath{}, fmt.Errorf("%.100q is not an object path, and an Unreal asset may refer to nothing else", reference)
	}
	return parseObjectPath(model.Reference(packagePath), path.Base(packagePath), kinds), nil
}

// missingAssetError says that an object path leads to no package. It counts as [fs.ErrNotExist].
type missingAssetError struct{ objectPath }

func (e missingAssetError) Error() string {
	name := path.Join("/", e.mount, path.Join(e.folders...), strings.TrimSuffix(e.packages[0], model.AssetEnding))
	if strings.EqualFold(e.mount, "Engine") {
		return "the asset " + name + " is part of the engine, not of the project"
	}
	return "the asset " + name + " is not in the project"
}

func (missingAssetError) Unwrap() error { return fs.ErrNotExist }

// findPackage returns the file of an object path. It follows the redirectors that Unreal leaves when it moves an asset.
func (s *resolution) findPackage(from string, o objectPath) (string, error) {
	const maxRedirects = 8
	for range maxRedirects {
		file, err := s.findPackageOrRedirector(from, o)
		if err != nil {
			return "", err
		}
		destination := s.redirection(file)
		if destination == "" {
			return file, nil
		}
		from = file
		if o, err = parseReferenceInAsset(destination, nil); err != nil {
			return "", fileError(file, err)
		}
	}
	return "", fileError(from, errRedirectorLoop)
}

// redirection returns the object path that a redirector leads to, or "" for any other file. Errors are left to whoever reads the file.
func (s *resolution) redirection(file string) (destination model.Reference) {
	read := func() (model.Reference, error) { return readRedirection(s.Index.files, file) }
	if s.Cache == nil {
		destination, _ = read()
	} else {
		destination, _ = s.Cache.redirections.Get(s.Index.files, file, read)
	}
	return destination
}

func readRedirection(files disk.FS, file string) (destination model.Reference, err error) {
	isRedirector := false
	err = project.ReadHeader(files, file, func(header *uasset.Header) error {
		isRedirector = header.Class == uasset.RedirectorClass
		return nil
	})
	if isRedirector {
		err = project.ReadPackage(files, file, func(pkg *uasset.Package) error {
			destination = model.Reference(pkg.Redirection())
			return nil
		})
	}
	return destination, err
}

func (s *resolution) findPackageOrRedirector(from string, o objectPath) (string, error) {
	mounted := s.mounted(from)
	if len(mounted) == 0 {
		return s.findPackageOutsideProject(from, o)
	}
	if files := s.packagesIn(mounted, o); len(files) > 0 {
		return files[0], nil
	}
	return "", missingAssetError{o}
}

// mounted returns the project and the plugins whose content a file can refer to.
func (s *resolution) mounted(from string) []project.Project {
	folders := []string{s.Folder}
	for _, file := range []string{s.first, from} {
		if file != "" {
			folders = slices.Insert(folders, 0, filepath.Dir(file))
		}
	}
	for _, folder := range slices.DeleteFunc(folders, func(folder string) bool { return folder == "" }) {
		if mounted := s.Index.artFinder().Projects.Mounted(s.Index.files.Abs(folder)); len(mounted) > 0 {
			return mounted
		}
	}
	return nil
}

// packagesIn returns the file of an object path in each of the projects and plugins that has it.
func (s *resolution) packagesIn(projects []project.Project, o objectPath) (files []string) {
	for _, p := range projects {
		if !strings.EqualFold(p.Mount(), o.mount) {
			continue
		}
		if file := firstIn(s.Index, filepath.Join(p.Content(), filepath.Join(o.folders...)), o.packages); file != "" {
			files = append(files, file)
		}
	}
	return files
}

// findPackageOutsideProject finds the file of an object path when the referring file is in no project. That is the case for a
// document that is kept beside its project, and for assets that were copied out of a project.
func (s *resolution) findPackageOutsideProject(from string, o objectPath) (string, error) {
	if s.Folder == "" {
		return "", missingAssetError{o}
	}
	root := s.Index.files.Abs(s.Folder)
	referring := root
	if from != "" {
		referring = s.Index.files.Abs(filepath.Dir(from))
	}
	for folder := referring; ; folder = filepath.Dir(folder) {
		content := project.Project{Folder: folder, Name: filepath.Base(folder), IsPlugin: !o.inGame()}
		isNear := folder == referring || folder == root || strings.HasPrefix(foldPath(referring)+"/", foldPath(content.Content())+"/")
		if files := s.packagesIn([]project.Project{content}, o); isNear && len(files) > 0 {
			return files[0], nil
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	if beside := firstIn(s.Index, referring, o.packages); beside != "" {
		return beside, nil
	}
	switch files := s.packagesIn(s.Index.tree(root).projects, o); len(files) {
	case 0:
		return "", missingAssetError{o}
	case 1:
		return files[0], nil
	default:
		const maxNamed = 10
		return "", fmt.Errorf("the object path is ambiguous between %s; use a relative path", words.ListUpTo(maxNamed, files))
	}
}

// ReferenceTo returns how a document in a folder should refer to a file of some kind. For an Unreal asset that is its object
// path, if that leads from the folder to this very asset. Otherwise it is a relative path.
func ReferenceTo(folder, file string, kind model.FileKind) model.Reference {
	files := disk.FS{}
	folder, file = files.Abs(folder), files.Abs(file)
	s := Resolver{}.newResolution(filepath.Join(folder, "document"))
	objectPath, inProject := s.Index.artFinder().Projects.ObjectPath(file)
	if inProject && model.IsAssetFile(file) && len(s.mounted(s.first)) > 0 {
		if found, err := s.locate(s.first, objectPath, []model.FileKind{kind}); err == nil && disk.SameFile(found, file) {
			return objectPath
		}
	}
	return disk.Reference(folder, file)
}
