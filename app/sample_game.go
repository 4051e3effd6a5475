package app

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/install"
	"wbpsm/app/internal/publish"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/panels/kit"
	"wbpsm/persist/disk"
)

const installSampleGameText = "Install the sample game…"

func (w *Window) offerInstallSampleGame() {
	w.ask("Install the sample game", "It plays any published machine in a window of its own, with no engine. It is source code, so "+
		"building it needs make, a C compiler, and SDL2 with SDL2_image and SDL2_ttf.\n\nChoose a folder for its sources alone. "+
		keepsChanges, choice{"Choose…", func() { w.choosePath(w.chooser.OpenFolder, w.installSampleGame) }})
}

func (w *Window) installSampleGame(folder string) {
	const anyPack = "PACK"
	pack, next := w.currentPack(), "Run these commands in a terminal, to build it and play "
	switch {
	case pack == "":
		next += "a pack. For " + anyPack + ", put the path of one that Game › Publish has written."
	case disk.FS{}.Exists(pack):
		next += filepath.Base(pack) + "."
	default:
		next += filepath.Base(pack) + ". That pack does not exist yet, so first choose Game › Publish."
	}
	commands := install.SampleGameCommands(folder, cmp.Or(pack, anyPack))
	w.install("The sample game", install.SampleGame, folder, gamePage, next, w.commandsToCopy(commands))
}

// currentPack returns where Publish puts the pack of the file that the preview plays, or "" if that file has none.
func (w *Window) currentPack() string {
	if w.current == nil || w.publisher() == nil {
		return ""
	}
	doc, root := w.workspace.DocumentOf(w.focus().Outermost()), w.publisher().Root()
	if doc == nil || doc.Path == "" || !filepath.IsLocal(disk.Relative(root, doc.Path)) {
		return ""
	}
	pack, kind := filepath.Join(publish.Folder(root), publish.PackName(root, doc.Path)), doc.Document().FileKind()
	// Only some widgets get a pack.
	if !slices.Contains(publish.Kinds(), kind) || kind == model.WidgetFile && !(disk.FS{}).Exists(pack) {
		return ""
	}
	return pack
}

// commandsToCopy shows a shell's commands, with a button that copies them and leaves the dialog open.
func (w *Window) commandsToCopy(commands []string) fyne.CanvasObject {
	column := kit.Column(kit.Gap)
	for _, line := range commands {
		label := kit.NewParagraph(line, kit.Plain, palette.Text)
		label.Resize(fyne.NewSize(dialogWidth-2*kit.Gap, 1))
		column.Add(kit.On(kit.Tinted(palette.Accent), kit.Pad(kit.Gap, kit.Tight, label)))
	}
	copied := kit.NewLabel("", kit.Plain, palette.Green)
	column.Add(kit.Line(kit.NewButton("Copy the commands", func() {
		w.app.Clipboard().SetContent(strings.Join(commands, "\n"))
		copied.SetText("Copied")
	}), kit.Grow(copied)))
	return column
}
