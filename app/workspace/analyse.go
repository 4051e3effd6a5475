package workspace

import (
	"slices"

	"wbpsm/model"
	"wbpsm/panels/session"
	"wbpsm/persist"
	"wbpsm/runtime"
)

// job is background work of which one run goes on at a time. Asking for it during a run makes it run once more.
type job struct {
	running bool
	// next is the latest request that came during the run.
	next func() (work func() (then func()))
}

// run calls prepare on the loop, and what that returns in the background. A result that is out of date is dropped.
func (j *job) run(loop session.Loop, prepare func() (work func() (then func()))) {
	if j.running {
		j.next = prepare
		return
	}
	j.running = true
	work := prepare()
	loop.Background(func() func() {
		then := work()
		return func() {
			next := j.next
			if *j = (job{}); next != nil {
				j.run(loop, next)
			} else {
				then()
			}
		}
	})
}

// resolver returns what finds the files that a document refers to, with the open ones as they are now.
func (w *Workspace) resolver() persist.Resolver {
	r := persist.Resolver{Folder: w.Folder, Cache: &w.cache, Unsaved: map[string]model.Document{}}
	for _, doc := range w.Documents {
		if doc.Path != "" {
			r.Unsaved[doc.Path] = doc.Document()
		}
	}
	return r
}

func (w *Workspace) analyse(doc *Document) {
	doc.analysing.run(w.loop, func() func() func() {
		resolver, path, content, options := w.resolver(), doc.Path, doc.Document(), runtime.Options{AsUnreal: doc.AsUnreal}
		return func() func() {
			result := session.Analyse(resolver.Bundle(path, content, nil), options)
			return func() {
				doc.Adopt(result)
				w.watch()
			}
		}
	})
}

// analyseUsersOf analyses a document, and each open one that leads to it.
func (w *Workspace) analyseUsersOf(changed *Document) {
	for _, doc := range w.Documents {
		// An analysis under way may be about to find that its document leads there.
		leads := doc.analysing.running || slices.ContainsFunc(doc.Bundle.Files, func(f *model.File) bool { return f.Path == changed.Path })
		if doc == changed || changed.Path != "" && leads {
			w.analyse(doc)
		}
	}
}

// SetAsUnreal switches what a document's preview shows.
func (w *Workspace) SetAsUnreal(doc *Document, asUnreal bool) {
	doc.AsUnreal = asUnreal
	w.analyse(doc)
}
