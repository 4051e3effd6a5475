package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/panels/blueprints"
	"wbpsm/panels/kit"
	"wbpsm/persist/assetcopy"
	"wbpsm/persist/unreal"
	"wbpsm/persist/unreal/project"
	"wbpsm/runtime/session"
)

// This file holds the actions that the window offers for the Widget Blueprint that it is showing.

// DescribeBlueprint implements [blueprints.Host].
func (w *Window) DescribeBlueprint() blueprints.Facts {
	doc := w.current
	objectPath, _ := (&project.Finder{}).ObjectPath(doc.Path)
	facts := blueprints.Facts{
		ObjectPath:     cmp.Or(string(objectPath), filepath.Base(doc.Path)),
		Approximations: doc.Approximations(), MissingTextures: len(doc.MissingTextures),
	}
	for _, file := range w.workspace.WidgetUsers(doc) {
		facts.Machines = append(facts.Machines, file.Path)
	}
	return facts
}

func (m *menus) showsWidgetFile() bool {
	return m.hasDocument() && m.w.current.Path != "" && m.w.current.Document().FileKind() == model.WidgetFile
}

// makeRoomForOpened makes room for the file that has just been opened, as soon as its widget has loaded. Once the designer edits
// the file, it is too late for the panes to move.
func (w *Window) makeRoomForOpened(change session.Change) {
	doc := w.justOpened
	if doc == nil || doc != w.current {
		return
	}
	if doc.IsAsset() || change != session.Everything && change.Has(session.Document) {
		w.justOpened = nil
	} else if shown, _ := doc.Bundle.Root.Mock(); shown != nil {
		w.justOpened = nil
		w.makeRoomToPreview(shown)
	}
}

// makeRoomToPreview widens the preview for a widget that fills the screen, whose buttons would be too small to point at.
// A size that the designer chose is kept.
func (w *Window) makeRoomToPreview(shown *model.Widget) {
	const maxWidth, graphWidth, controlsHeight = 640, 630, 180
	if shown.DesignSizeMode != model.DesignFillScreen {
		return
	}
	right, preview := w.docks.right, w.docks.preview
	if !right.Resized {
		right.Extent = max(right.Extent, min(maxWidth, w.Canvas().Size().Width-w.docks.left.Extent-graphWidth))
	}
	if !preview.Resized {
		preview.Extent = max(preview.Extent, right.Extent*9/16+controlsHeight)
	}
	right.Refresh()
}

// ImportEditableCopy implements [blueprints.Host].
func (w *Window) ImportEditableCopy() { w.importAsset(w.current.Path) }

// explainReadOnly answers an attempt to edit or save an asset.
func (w *Window) explainReadOnly(doc *workspace.Document) {
	// A drag attempts an edit at every move of the pointer, and one dialog is enough.
	if len(w.dialogs) > 0 {
		return
	}
	w.closePopUps()
	w.ask(doc.Title+" is read-only", "Only Unreal can save an asset safely, so wbpsm never changes one. Change it in Unreal, and "+
		"the preview follows when you save there. Or work on a copy, which does not follow Unreal's saves.",
		choice{text: okText}, choice{"Import an editable copy", func() { w.importAsset(doc.Path) }})
}

// ChooseArtFolder implements [blueprints.Host].
func (w *Window) ChooseArtFolder() {
	asset := w.current.Path
	w.choosePath(w.chooser.OpenFolder, func(folder string) {
		w.failOnError("The art folder cannot be added", w.workspace.AddArtFolder(asset, folder))
	})
}

// ShowExportScript implements [blueprints.Host].
func (w *Window) ShowExportScript() {
	const width, height = 620, 220
	textures := w.current.MissingTextures
	top, _ := (&project.Finder{}).Top(filepath.Dir(w.current.Path))
	script := project.ExportScript(top, textures)
	text := widget.NewLabelWithStyle(script, fyne.TextAlignLeading, fyne.TextStyle{Monospace: true})
	steps := paragraph("In Unreal, with the Python Editor Script Plugin enabled, open the Output Log, switch its command line to " +
		"Python, and paste this script. It writes PNG files into the project's Saved folder, and changes no asset. wbpsm finds them " +
		"when you come back to this window.")
	body := kit.Column(kit.Inset, steps, kit.On(kit.CanvasPaint, kit.Sized(0, height, container.NewScroll(text))))
	w.dialog("Export "+words.Count(len(textures), "texture")+" from Unreal", body, width,
		choice{"Copy the script", func() { w.app.Clipboard().SetContent(script) }})
}

// importAsset makes an editable copy of a Widget Blueprint, or offers to import the curves of a curve asset.
func (w *Window) importAsset(path string) {
	load, name := w.workspace.AssetLoader(), filepath.Base(path)
	w.runWithProgress("Importing", name+" cannot be imported", func(context.Context, progressFunc) (func(), error) {
		bundle, err := load(path)
		if err != nil {
			return nil, err
		}
		if atlas, ok := bundle.Root.Document.(*model.Atlas); ok {
			if len(atlas.Curves) == 0 {
				return nil, errors.New("it has no curves")
			}
			return func() { w.offerImport(name, unreal.Imported{Name: words.FileTitle(path), Curves: atlas.Curves}) }, nil
		}
		return func() { w.askWhereToCopy(bundle.Root) }, nil
	})
}

// askWhereToCopy asks for the name of the copy's folder. That folder goes beside the Content folder and not inside it, because
// Unreal offers to import any image that appears in Content.
func (w *Window) askWhereToCopy(blueprint *model.File) {
	parent, title := filepath.Dir(blueprint.Path), words.FileTitle(blueprint.Path)
	if top, ok := (&project.Finder{}).Top(parent); ok {
		parent = top.Folder
	}
	w.askName(nameDialog{
		title: "An editable copy of " + title, verb: "Copy", folder: parent, name: workspace.FreeName(parent, title+assetcopy.Suffix, ""),
		details: paragraph("The widget, its nested widgets, its art and its fonts go into a new folder in " + filepath.Base(parent) +
			". The copy does not follow Unreal's saves."),
		do: func(folder string) { w.writeCopy(blueprint, folder) },
	})
}

func (w *Window) writeCopy(blueprint *model.File, folder string) {
	w.runWithProgress("Copying", "The copy cannot be made", func(context.Context, progressFunc) (func(), error) {
		path, notes, err := workspace.WriteCopy(blueprint, folder)
		return func() {
			w.workspace.Rescan()
			w.Open(path)
			if len(notes) > 0 {
				w.showReport(filepath.Base(folder)+" is made", "Some of it is left out, or changed.", notes)
			}
		}, err
	})
}
