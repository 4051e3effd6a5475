// Package publish packs every runnable file of a project into the folder from which its game loads them.
//
// It is internal to the application, and not part of the public API.
package publish

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"sync"

	"wbpsm/app/internal/written"
	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/runtime/pack"
	"wbpsm/runtime/session"
)

// Publisher publishes one project. It remembers its last run, so that the next builds only what has changed.
// Several goroutines may use it, and their runs take turns.
type Publisher struct {
	root string

	mutex    sync.Mutex
	resolver persist.Resolver
	// sources holds the files of the last run, by their paths.
	sources map[string]*source
}

// New returns a publisher for a [Root]. Of the resolver it uses the cache and the art folders: only what is on disk is published.
func New(root string, resolver persist.Resolver) *Publisher {
	cache := cmp.Or(resolver.Cache, &persist.Cache{})
	resolver = persist.Resolver{Folder: root, Cache: cache, Index: &persist.Index{}, ArtFolders: resolver.ArtFolders}
	return &Publisher{root: root, resolver: resolver}
}

// Root returns the folder whose files are published.
func (p *Publisher) Root() string { return p.root }

// Publish brings the packs up to date, starting with those that are made from the files that were just saved. A file that cannot be
// published is one of the report's failures. The error is about anything else, and the report then says what was done all the same.
func (p *Publisher) Publish(ctx context.Context, saved ...string) (Report, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	r := &run{Report: Report{Changes: written.Changes{Folder: Folder(p.root)}}}
	_, err := os.ReadDir(p.root)
	if err != nil {
		return r.Report, disk.FileError(p.root, err)
	}
	if r.folder, err = written.Open(r.Folder); err != nil {
		return r.Report, err
	}
	r.art = openArtFolder(p.root)
	p.publishSaved(ctx, r, saved)
	err = p.publishAll(ctx, r, saved)
	r.ArtErr = r.art.finish()
	slices.Sort(r.Written)
	slices.Sort(r.Unchanged)
	slices.SortFunc(r.Failures, func(a, b Failure) int { return cmp.Compare(a.Path, b.Path) })
	return r.Report, errors.Join(err, r.folder.Save())
}

// publishSaved publishes the last run's sources that use some files. Searching a large project takes a while, and the running game should
// not wait for that, so the last run's index serves here.
func (p *Publisher) publishSaved(ctx context.Context, r *run, saved []string) {
	p.resolver.Index.StartPass()
	for _, last := range p.sources {
		if last.err != nil || !last.uses(saved) {
			continue
		}
		if s := p.load(last.path); s.namesMachine() {
			p.sources[s.path] = s
			_ = r.publish(ctx, s) // publishAll tries it again, and reports any error
		}
	}
}

// publishAll searches the project, removes the packs of the files that are gone, and publishes the others.
func (p *Publisher) publishAll(ctx context.Context, r *run, saved []string) error {
	p.resolver.Index = &persist.Index{}
	p.resolver.Index.StartPass()
	paths, problem := disk.Find(p.root, mayRun)
	var files []*source
	for _, path := range paths {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		files = append(files, p.load(path))
	}
	sources := chooseSources(p.root, files, r.folder.Has)
	// A file that could not be listed is not gone. Removing comes first, in case a new name differs from an old one only in case.
	if problem == nil {
		problem = r.removeAllBut(sources)
	}
	p.sources = map[string]*source{}
	urgent := xslices.Filter(sources, func(s *source) bool { return s.uses(saved) })
	for _, s := range xslices.Distinct(slices.Concat(urgent, sources)) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		p.sources[s.path] = s
		if err := r.publish(ctx, s); err != nil {
			r.fail(s, err)
		} else if !slices.Contains(r.Written, s.packName) {
			r.Unchanged = append(r.Unchanged, s.packName)
		}
	}
	return problem
}

// load reads a file. If nothing that it is made from has changed, the result has the pack of the last run.
func (p *Publisher) load(path string) *source {
	s := &source{path: path, packName: PackName(p.root, path)}
	s.kind, _ = model.KindOfName(path)
	s.bundle, s.err = p.resolver.Load(path)
	if last := p.sources[path]; last != nil && last.packed != nil && s.err == nil && session.SameLinks(last.bundle, s.bundle) {
		s.packed, s.assets = last.packed, last.assets
	}
	return s
}

// run is one call of [Publisher.Publish].
type run struct {
	Report
	folder *written.Folder
	art    *artFolder
}

// publish builds a source's pack, and writes it unless the file holds the same already.
func (r *run) publish(ctx context.Context, s *source) (err error) {
	if s.err != nil {
		return s.err
	}
	if s.packed == nil {
		if s.packed, s.assets, err = pack.BuildWithAssets(s.bundle, pack.Options{}); err != nil {
			return err
		}
	}
	r.MissingFiles = xslices.Distinct(append(r.MissingFiles, pack.MissingFiles(s.bundle)...))
	// The art comes first, so that a running game finds it when it takes the pack.
	r.art.update(ctx, r.folder.Path(s.packName), s.assets)
	wrote, err := r.folder.Update(s.packName, s.packed)
	if wrote {
		r.Written = xslices.AppendNew(r.Written, s.packName)
	}
	return err
}

func (r *run) fail(s *source, err error) {
	failure := Failure{Path: s.path, Err: err}
	if s.err == nil {
		failure.Problems = validate.Errors(s.bundle)
	}
	r.Failures = append(r.Failures, failure)
}

// removeAllBut removes the packs that earlier runs wrote, unless one of the sources has that name or the pack has been replaced since.
func (r *run) removeAllBut(sources []*source) error {
	wanted := map[string]bool{}
	for _, s := range sources {
		wanted[s.packName] = true
	}
	var problems []error
	for _, name := range r.folder.Names() {
		if wanted[name] || path.Ext(name) != pack.Ending {
			continue
		}
		switch err := r.folder.Remove(name); {
		case err == nil:
			r.Removed = append(r.Removed, name)
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, written.ErrChanged):
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}
