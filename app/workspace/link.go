package workspace

import "wbpsm/model"

// Link returns a function that follows the references of a document as if it lay at a path, among the files as they are now.
// It may be called on any goroutine.
func (w *Workspace) Link(path string) func(model.Document) *model.Bundle {
	resolver := w.resolver()
	return func(doc model.Document) *model.Bundle { return resolver.Bundle(path, doc, nil) }
}
