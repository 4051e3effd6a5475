package app

import (
	"cmp"
	"errors"
	"image"
	"path"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/panels/blueprints"
	"wbpsm/panels/kit"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
	"wbpsm/persist/unreal/uasset"
)

var projectFiles = fileFilter{"Unreal projects and plugins", []string{".uproject", ".uplugin"}}

// assetClasses holds the classes of the Unreal assets that can stand for each kind of file.
var assetClasses = map[model.FileKind][]string{
	model.WidgetFile: uasset.WidgetBlueprintClasses,
	model.AtlasFile:  {"CurveLinearColorAtlas", "CurveLinearColor", "CurveVector", "CurveFloat"},
	model.ImageFile:  {uasset.TextureClass},
	model.FontFile:   {uasset.FontClass, uasset.FontFaceClass},
}

// projectPane is the top of the left pane: the files and, in an Unreal project, a second tab with its blueprints.
type projectPane struct {
	w             *Window
	view, buttons *fyne.Container
	bar           fyne.CanvasObject
	list          *blueprints.List
	onBlueprints  bool
	// shown is the listing that the list was filled from. first is the path of the blueprint to show when the project opens.
	shown *workspace.Project
	first string
	// showFirst is set while the pane waits for a newly opened project to be listed, in order to show its first blueprint. Opening
	// anything else clears it.
	showFirst bool
	// wanted is the blueprint that was chosen last, which may still be loading.
	wanted string
}

func newProjectPane(w *Window) *projectPane {
	p := &projectPane{w: w, buttons: kit.LineWith(0)}
	p.list = blueprints.NewList(w.loop, w.thumbnailLoader, p.choose)
	p.bar = kit.Column(0, kit.On(kit.BarPaint, kit.Pad(kit.Gap, 0, p.buttons)), kit.Separator())
	p.view = kit.Column(0, p.bar, kit.Grow(w.files.View, p.list.View))
	p.showTab(false)
	return p
}

func (p *projectPane) showTab(onBlueprints bool) {
	p.onBlueprints = onBlueprints
	p.buttons.Objects = []fyne.CanvasObject{
		kit.Tab("Blueprints", onBlueprints, func() { p.showTab(true) }), kit.Tab("Files", !onBlueprints, func() { p.showTab(false) }),
	}
	kit.ShowIf(p.bar, p.shown != nil)
	kit.ShowIf(p.list.View, onBlueprints)
	kit.ShowIf(p.w.files.View, !onBlueprints)
	p.view.Refresh()
}

// update shows the workspace's latest listing, and highlights the current document's blueprint.
func (p *projectPane) update() {
	const minWidth = 270
	listed, before := p.w.workspace.Project, p.shown
	p.shown = listed
	if listed != before && listed != nil {
		p.fillList()
	}
	if (listed == nil) != (before == nil) {
		if listed != nil && apptheme.Colors().Backdrop == palette.DarkBackdrop {
			apptheme.SetBackdrop(palette.UnrealBackdrop)
		}
		p.w.docks.left.Extent = max(p.w.docks.left.Extent, minWidth)
		p.showTab(listed != nil && (p.w.current == nil || p.w.current.IsAsset()))
	}
	current := ""
	if p.w.current != nil {
		if _, widgetFile := p.w.current.Bundle.Root.Mock(); widgetFile != nil {
			current = widgetFile.Path
		}
	}
	p.list.SetCurrent(current)
	if p.showFirst && listed != nil && listed.Listed && p.w.workspace.Scanned() {
		p.showFirst = false
		if p.first != "" && len(p.w.workspace.Entries) == 0 {
			p.showTab(true)
			p.choose(p.first)
		} else if len(p.w.workspace.Entries) > 0 {
			p.showTab(false)
		}
	}
}

// fillList lists the blueprints by name, and after them the assets that cannot be read.
func (p *projectPane) fillList() {
	var readable, unreadable []blueprints.Item
	for _, asset := range p.shown.Assets {
		item := blueprints.Item{Path: asset.Path, Name: asset.Name(), Folder: path.Dir(string(asset.ObjectPath))}
		item.Animations = asset.Contents.Animations
		if asset.Err != nil {
			item.Problem = words.Sentence(causeOf(asset.Err))
			unreadable = append(unreadable, item)
		} else if asset.IsWidgetBlueprint() {
			readable = append(readable, item)
		}
	}
	slices.SortStableFunc(readable, func(a, b blueprints.Item) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	first, _ := p.shown.Showcase(p.shown.Assets)
	p.first = first.Path
	note := p.shown.Note
	if len(unreadable) > 0 {
		note = strings.TrimSpace(words.Count(len(unreadable), "asset") + " cannot be read; see the end of the list. " + note)
	}
	p.list.Show(append(readable, unreadable...), p.shown.Listed, note)
}

// causeOf returns an error about a file without the file's path.
func causeOf(err error) error {
	if inFile, ok := errors.AsType[*disk.Error](err); ok {
		return inFile.Err
	}
	return err
}

// choose shows a blueprint, unless another one is chosen while it loads.
func (p *projectPane) choose(path string) {
	w := p.w
	p.wanted, p.showFirst = path, false
	w.openThen(path, func(doc *workspace.Document) {
		if p.wanted != path {
			w.closeUnusedAssets()
			return
		}
		searching := w.Canvas().Focused() == p.list.Search()
		w.tabs.wanted = nil
		w.show(doc)
		if searching {
			w.Canvas().Focus(p.list.Search())
		}
	})
}

// findBlueprint moves the keyboard's focus to the search field of the blueprints.
func (p *projectPane) findBlueprint() {
	p.w.docks.left.Collapsed = false
	p.w.docks.left.Refresh()
	p.showTab(true)
	p.list.Search().FocusAndSelect(p.w.Canvas())
}

// thumbnailLoader returns a function that draws a blueprint's thumbnail. The one that Unreal saves has a backdrop of its own, so it
// is used only for a blueprint that cannot be read.
func (w *Window) thumbnailLoader() func(path string) image.Image {
	load := w.workspace.AssetLoader()
	return func(path string) image.Image {
		bundle, err := load(path)
		if err != nil {
			saved, _ := project.Thumbnail(path) // choosing the blueprint shows the cause
			return saved
		}
		const scale = 2
		size := geom.Pt(float64(blueprints.ThumbnailSize.Width), float64(blueprints.ThumbnailSize.Height)).Mul(scale)
		pixels := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
		// The list puts the backdrop behind it.
		picture := &scene.Scene{Transparent: true, Items: widgetview.Show{Tree: bundle.Root.PartTree()}.Draw(size).Items}
		(&scene.Painter{}).Paint(pixels, picture, geom.Identity)
		return pixels
	}
}

// closeUnusedAssets closes the assets that are not being shown, to free their memory. An asset has no unsaved work to lose.
func (w *Window) closeUnusedAssets() {
	for _, doc := range slices.Clone(w.workspace.Documents) {
		if doc.IsAsset() && doc != w.current && !slices.Contains(w.parents, doc.Session) {
			w.workspace.Close(doc)
		}
	}
}
