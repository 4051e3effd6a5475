package app

import (
	"fmt"
	"path/filepath"
	"strings"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
)

// updateBanner shows the most urgent message about the current document. It reports whether the banner changed.
func (m *tabArea) updateBanner(doc *workspace.Document) bool {
	w, name := m.w, filepath.Base(doc.Path)
	// The banner keeps its buttons while its text is unchanged, even for another document, so they look up w.current when clicked.
	chip := func(text string, do func(*workspace.Document)) *kit.Button {
		return kit.NewChip(text, func() { do(w.current) })
	}
	save := func(doc *workspace.Document) { w.save(doc, nil) }
	saveAs := func(doc *workspace.Document) { w.saveAs(doc, nil) }
	switch {
	case doc.Disk == workspace.Unreadable:
		cause := trimFolder(doc.DiskError, filepath.Dir(doc.Path))
		return m.banner.Set("The file on disk cannot be read, so this is its last good version. "+cause, palette.Amber)
	case doc.IsAsset() && doc.Disk == workspace.Deleted:
		return m.banner.Set(name+" is no longer on disk, so this is its last version.", palette.Amber)
	case doc.IsAsset() && m.shown != m.blueprint:
		return m.banner.Set(name+" is read-only: wbpsm never changes an Unreal asset. It follows each save in Unreal.", palette.Accent,
			kit.NewChip("Import an editable copy", w.ImportEditableCopy))
	case doc.Disk == workspace.Deleted:
		return m.banner.Set(name+" is no longer on disk. Saving brings it back.", palette.Amber, chip("Bring it back", save))
	case doc.Disk == workspace.Changed:
		return m.banner.Set(name+" has a change on disk that is undone here.", palette.Amber,
			chip("Merge it in", w.mergeFromDisk), chip("Reload", w.reload), chip("Save as…", saveAs))
	case doc.Conflicts() > 0:
		return m.banner.Set(conflictMessage(doc), palette.Amber, chip("Show conflicts", w.showConflicts))
	case doc.FromGit():
		return m.banner.Set(name+" is merged here. Save it, then mark it as resolved, as with git add.", palette.Accent, chip("Save", save))
	case w.journalError != nil && doc.Unsaved():
		return m.banner.Set(fmt.Sprintf("Unsaved work would be lost in a crash, so save often. %v", w.journalError), palette.Amber)
	case doc.Merged() != nil && len(doc.Merged().Conflicts) == 0 && (w.lastMove == nil || w.lastMove.merged != doc.Merged()):
		return m.banner.Set(name+" has changed on disk. That is now merged with your unsaved edits.", palette.Accent,
			chip("Dismiss", w.workspace.DismissMerge))
	case lostLastTransition(doc):
		return m.banner.Set("That was the last transition. With none at all, every request for a state is allowed.", palette.Amber,
			chip("Undo", func(doc *workspace.Document) { doc.Undo() }))
	case m.hasUnlistedErrors():
		return m.showFirstError()
	case w.workspace.Notice() != "":
		return m.banner.Set(w.workspace.Notice(), palette.Accent,
			kit.NewChip("Save all", func() { w.saveEach(w.unsaved(), nil) }), kit.NewChip("Dismiss", w.workspace.DismissNotice))
	case w.lastMove != nil && w.lastMove.shown == doc && w.lastMove.merged == doc.Merged():
		return m.banner.Set(w.lastMove.message, palette.Accent, kit.NewChip("Undo", w.moveBack), kit.NewChip("Dismiss", w.forgetMove))
	case doc.ReadOnly:
		return m.banner.Set(name+" is read-only. Check it out, or make it writable, before you save.", palette.Accent,
			chip("Save as…", saveAs))
	case w.workspace.WatchError != nil:
		message := "A change on disk may show only when this window next comes to the front. " + w.workspace.WatchError.Error()
		return m.banner.Set(message, palette.Accent)
	}
	return m.banner.Set("", palette.Accent)
}

func lostLastTransition(doc *workspace.Document) bool {
	before, wasDefinition := doc.BeforeLastStep().(*model.Definition)
	return wasDefinition && len(before.Transitions) > 0 && len(doc.Definition().Transitions) == 0
}

// trimFolder returns an error's text with the given folder removed from its paths.
func trimFolder(err error, folder string) string {
	return strings.ReplaceAll(err.Error(), folder+string(filepath.Separator), "")
}

func conflictMessage(doc *workspace.Document) string {
	merged := doc.Merged()
	subjects := xslices.Map(merged.Unresolved(), func(i int) string { return merged.Conflicts[i].Subject })
	message := "%s has changed on disk, and merging that with your edits leaves %s: %s."
	if doc.FromGit() {
		message = "%s has an unfinished merge, with %s: %s."
	}
	return fmt.Sprintf(message, filepath.Base(doc.Path), words.Count(len(subjects), "conflict"), words.List(subjects))
}

// fileHealth returns the chip for a problem between an open document and its file. If there is none, it returns own.
func fileHealth(doc *workspace.Document, own diagram.Chip) diagram.Chip {
	switch {
	case doc.Conflicts() > 0:
		return diagram.Chip{Text: words.Count(doc.Conflicts(), "conflict"), Tone: palette.Red}
	case doc.Disk == workspace.Unreadable:
		return diagram.Chip{Text: trimFolder(doc.DiskError, filepath.Dir(doc.Path)), Tone: palette.Red}
	case doc.Disk == workspace.Deleted:
		return diagram.Chip{Text: "No longer on disk", Tone: palette.Amber}
	}
	return own
}
