package app

import (
	"fmt"
	"path/filepath"

	"wbpsm/app/workspace"
	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
)

func (m *middle) updateBanner(doc *workspace.Document) bool {
	name := filepath.Base(doc.Path)
	switch doc.Disk {
	case workspace.Changed:
		return m.banner.Set(name+" has changed on disk, and you have unsaved edits. Reloading can be undone.", palette.Amber,
			kit.NewChip("Reload", func() { m.w.reload(m.w.current) }), kit.NewChip("Save as…", func() { m.w.saveAs(m.w.current, nil) }))
	case workspace.Unreadable:
		return m.banner.Set(fmt.Sprintf("The file on disk cannot be read, so this is its last good version. %v", doc.DiskError), palette.Amber)
	case workspace.Deleted:
		return m.banner.Set(name+" is no longer on disk. Saving brings it back.", palette.Amber)
	default:
		return m.showNotice()
	}
}
