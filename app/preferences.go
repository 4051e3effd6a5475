package app

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/diagram"
	"wbpsm/model/geom"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// The keys and limits of the per-user preferences.
const (
	themeKey  = "theme"
	sizeKey   = "size"
	recentKey = "recent"
	// cameraKey is followed by a file's path, and camerasKey lists the paths that have one.
	cameraKey  = "camera "
	camerasKey = "cameras"
	// resizedKey is followed by a pane's key.
	resizedKey = "resized "
	// publishOnSaveKey is followed by a project's folder.
	publishOnSaveKey = "publish on save "

	maxRecent  = 10
	maxCameras = 200
)

func (d *docks) byKey() map[string]*kit.Dock {
	return map[string]*kit.Dock{
		"pane left": d.left, "pane blackboard": d.blackboard, "pane right": d.right, "pane preview": d.preview, "pane problems": d.problems,
		"pane motions": d.motions, "pane sheet": d.sheet, "pane lists": d.lists,
	}
}

func (d *docks) reset() {
	for _, dock := range d.byKey() {
		dock.Reset()
	}
}

func (w *Window) loadPreferences() {
	size := fyne.NewSize(1280, 720)
	if stored := w.app.Preferences().FloatList(sizeKey); len(stored) == 2 && stored[0] >= 640 && stored[1] >= 400 {
		size = fyne.NewSize(float32(stored[0]), float32(stored[1]))
	}
	for key, dock := range w.docks.byKey() {
		dock.Resized = w.app.Preferences().Bool(resizedKey + key)
		// A collapsed pane's extent is stored as a negative number.
		if extent := float32(w.app.Preferences().Float(key)); extent != 0 {
			dock.Extent, dock.Collapsed = max(extent, -extent, dock.MinExtent), extent < 0
		}
	}
	w.Resize(size)
}

func (w *Window) savePreferences() {
	size := w.Canvas().Size()
	w.app.Preferences().SetFloatList(sizeKey, []float64{float64(size.Width), float64(size.Height)})
	for key, dock := range w.docks.byKey() {
		extent := float64(dock.Extent)
		if dock.Collapsed {
			extent = -extent
		}
		w.app.Preferences().SetFloat(key, extent)
		w.app.Preferences().SetBool(resizedKey+key, dock.Resized)
	}
	for _, doc := range w.workspace.Documents {
		w.saveCamera(doc)
	}
}

func (w *Window) applyTheme(mode apptheme.Mode) {
	w.themeMode = mode
	w.app.Preferences().SetInt(themeKey, int(mode))
	w.app.Settings().SetTheme(apptheme.Theme{Mode: mode, Backdrop: apptheme.Colors().Backdrop})
}

func (w *Window) recent() []string { return w.app.Preferences().StringList(recentKey) }

func (w *Window) addRecent(path string) {
	w.putFirst(recentKey, path, maxRecent)
	w.menus.listRecent()
}

// putFirst moves a path to the front of a stored list, and returns the paths that no longer fit in it.
func (w *Window) putFirst(key, path string, limit int) (dropped []string) {
	others := slices.DeleteFunc(slices.Clone(w.app.Preferences().StringList(key)), func(other string) bool { return other == path })
	list := append([]string{path}, others...)
	count := min(len(list), limit)
	w.app.Preferences().SetStringList(key, list[:count])
	return list[count:]
}

func (w *Window) saveCamera(doc *workspace.Document) {
	board := w.Boards[doc.Session]
	if board == nil || doc.Path == "" || board.Camera.Zoom == 0 {
		return
	}
	camera := board.Camera
	w.app.Preferences().SetFloatList(cameraKey+doc.Path, []float64{camera.Center.X, camera.Center.Y, camera.Zoom})
	for _, old := range w.putFirst(camerasKey, doc.Path, maxCameras) {
		w.app.Preferences().RemoveValue(cameraKey + old)
	}
}

func (w *Window) restoreCamera(doc *workspace.Document) {
	stored := w.app.Preferences().FloatList(cameraKey + doc.Path)
	board := w.BoardOf(doc.Session)
	if board == nil || board.Camera.Zoom != 0 || len(stored) != 3 || stored[2] < diagram.MinZoom || stored[2] > diagram.MaxZoom {
		return
	}
	// The graph may have been rearranged since, and a camera that points at nothing would look like an empty graph.
	if center := geom.Pt(stored[0], stored[1]); board.Diagram().Bounds().Grow(100).Contains(center) {
		board.Camera.Center, board.Camera.Zoom = center, stored[2]
	}
}

func (w *Window) forgetRecent(path string) {
	w.setRecent(slices.DeleteFunc(slices.Clone(w.recent()), func(other string) bool { return other == path }))
}

// moveRecent updates the recent files after a file or a folder has moved.
func (w *Window) moveRecent(from, to string) {
	recent := slices.Clone(w.recent())
	for i, path := range recent {
		if rest, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(rest) {
			recent[i] = filepath.Join(to, rest)
		}
	}
	w.setRecent(recent)
}

func (w *Window) setRecent(paths []string) {
	w.app.Preferences().SetStringList(recentKey, paths)
	w.menus.listRecent()
	w.refresh(session.Everything)
}
