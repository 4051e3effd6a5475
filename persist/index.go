package persist

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
)

// Index caches where files are, so that loading many files searches their project only once. It does not notice files
// that are added or removed later, so make a new one then. Its zero value is ready, and several goroutines may use it
// at once.
type Index struct {
	// files is the file system that is searched and read.
	files    disk.FS
	mutex    sync.Mutex
	projects disk.Projects
	// names maps a folder to the names of its entries, keyed by their lower case.
	names map[string]map[string]string
	trees map[string]func() *fileTree
	// art holds the Unreal projects and art folders that have been searched. It is made when it is first needed.
	art *project.ArtFinder
}

// StartPass is for loading many documents that share files. The index then looks at each file only once, and so notices no change to
// it until the next call. No other goroutine may be using the index during the call.
func (x *Index) StartPass() {
	if x.files.Memo == nil {
		x.files.Memo = &disk.Memo{}
	}
	x.files.Memo.Forget()
}

// fileTree lists the documents and images beneath a folder.
type fileTree struct {
	// bySuffix holds each file under every suffix of its path, in lower case: "c.png", "b/c.png", "a/b/c.png".
	bySuffix map[string][]string
	skipped  map[string]bool
	// projects holds the Unreal projects and plugins.
	projects []project.Project
	// err is set if the folder was too large to search whole.
	err error
}

// project returns the folder of the Unreal project that an absolute folder belongs to, or "".
func (x *Index) project(folder string) string {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.projects == nil {
		x.projects = disk.Projects{}
	}
	return x.projects.Find(x.files, folder)
}

func (x *Index) artFinder() *project.ArtFinder {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.art == nil {
		x.art = &project.ArtFinder{Projects: &project.Finder{Files: x.files}}
	}
	return x.art
}

func (x *Index) tree(folder string) *fileTree {
	x.mutex.Lock()
	if x.trees == nil {
		x.trees = map[string]func() *fileTree{}
	}
	if x.trees[folder] == nil {
		x.trees[folder] = sync.OnceValue(func() *fileTree { return x.readTree(folder) })
	}
	read := x.trees[folder]
	// Reading takes a while, so it happens outside the lock.
	x.mutex.Unlock()
	return read()
}

func (x *Index) readTree(folder string) *fileTree {
	found := x.files.List(folder, disk.AnyDepth, func(path string) bool {
		_, isDescriptor := project.FromDescriptor(path)
		return isDescriptor || disk.IsDocument(path) || disk.IsMedia(path)
	})
	t := &fileTree{bySuffix: map[string][]string{}, skipped: map[string]bool{}}
	for _, path := range found.Files {
		if p, ok := project.FromDescriptor(path); ok {
			t.projects = append(t.projects, p)
		}
		for suffix, more := foldPath(path), true; more; _, suffix, more = strings.Cut(suffix, "/") {
			t.bySuffix[suffix] = append(t.bySuffix[suffix], path)
		}
	}
	for _, path := range found.Skipped {
		t.skipped[path] = true
	}
	if errors.Is(found.Err, disk.ErrTooManyFolders) {
		t.err = found.Err
	}
	return t
}

// treesToSearch returns the tree of a root folder. If the referring file is in a folder that the tree skips, such as
// Saved, it adds the tree of that folder, since the user has evidently opened a file there on purpose.
func (x *Index) treesToSearch(root, referring string) []*fileTree {
	t := x.tree(root)
	for folder := referring; folder != root && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if t.skipped[folder] {
			return append(x.treesToSearch(folder, referring), t)
		}
	}
	return []*fileTree{t}
}

// matchCase corrects the case of a path that was written on a system that ignores case. It returns other paths unchanged.
func (x *Index) matchCase(path string) string {
	folder := filepath.Dir(path)
	if folder == path || x.files.Exists(path) {
		return path
	}
	folder = x.matchCase(folder)
	if name, ok := x.namesIn(folder)[strings.ToLower(filepath.Base(path))]; ok {
		return filepath.Join(folder, name)
	}
	return path
}

func (x *Index) namesIn(folder string) map[string]string {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.names == nil {
		x.names = map[string]map[string]string{}
	}
	if x.names[folder] == nil {
		x.names[folder] = map[string]string{}
		entries, _ := x.files.ReadDir(folder) // a folder that cannot be read has no match
		for _, entry := range entries {
			if lower := strings.ToLower(entry.Name()); x.names[folder][lower] == "" {
				x.names[folder][lower] = entry.Name()
			}
		}
	}
	return x.names[folder]
}

// foldPath returns a path in the form in which it is compared with an object path.
func foldPath(path string) string { return strings.ToLower(filepath.ToSlash(path)) }
