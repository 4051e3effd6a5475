package workspace

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
)

// bundles returns the bundles of the open documents that have a file, and then those of the folder's files.
func (w *Workspace) bundles() (bundles []*model.Bundle) {
	for _, doc := range w.Documents {
		if doc.Path != "" {
			bundles = append(bundles, doc.Bundle)
		}
	}
	for _, entry := range w.Entries {
		if entry.bundle != nil {
			bundles = append(bundles, entry.bundle)
		}
	}
	return bundles
}

// WidgetUsers returns each definition that animates a document's widget, among the open files and the folder's.
func (w *Workspace) WidgetUsers(doc *Document) (users []*model.File) {
	for _, bundle := range append([]*model.Bundle{doc.Bundle}, w.bundles()...) {
		_, widgetFile := bundle.Root.Mock()
		if widgetFile != nil && widgetFile.Path == doc.Path {
			users = append(users, family.All(bundle.Root).Files()...)
		}
	}
	return xslices.DistinctBy(users, func(file *model.File) string { return file.Path })
}

// TestsOf returns the folder's tests that drive a document.
func (w *Workspace) TestsOf(doc *Document) []*model.File {
	return w.driversOf(doc.Path, model.SequenceFile)
}

// ScriptsOf returns the folder's timelines and tests that drive a document, or the machine that the document drives.
func (w *Workspace) ScriptsOf(doc *Document) []*model.File {
	path := doc.Path
	if driven := doc.Bundle.Root.Driven(); driven != nil {
		path = driven.Path
	}
	return append(w.driversOf(path, model.TimelineFile), w.driversOf(path, model.SequenceFile)...)
}

func (w *Workspace) driversOf(path string, kind model.FileKind) (drivers []*model.File) {
	for _, entry := range w.Entries {
		if entry.Kind == kind && entry.bundle != nil {
			if driven := entry.bundle.Root.Driven(); driven != nil && driven.Path == path {
				drivers = append(drivers, entry.bundle.Root)
			}
		}
	}
	return drivers
}

// ParentWithWidget returns the path of a machine or a group that has a widget and runs a definition that has none, or "".
func (w *Workspace) ParentWithWidget(doc *Document) string {
	def := doc.Definition()
	if def == nil || def.Widget != nil || !model.IsNone(def.OwnerWidgetClass) || doc.Path == "" {
		return ""
	}
	for _, bundle := range w.bundles() {
		root := bundle.Root
		kind := root.Document.FileKind()
		widget, _ := root.Mock()
		if widget == nil || kind != model.DefinitionFile && kind != model.GroupFile {
			continue
		}
		if slices.ContainsFunc(family.All(root), func(m *family.Machine) bool { return m.File.Path == doc.Path }) {
			return root.Path
		}
	}
	return ""
}
