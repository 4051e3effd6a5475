package app

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/install"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
)

// gamePage is the page of the manual that leads from a finished machine to a running game.
const gamePage = "game.md"

func (m *menus) gameMenu() *cmd {
	w := m.w
	hasFolder := func() bool { return w.workspace.Folder != "" }
	return &cmd{Name: "Game", Items: []*cmd{
		{
			Name: "Publish", Help: "Pack every machine of the project into Content/Wbpsm, from where the game loads them.",
			Keys: command.Ctrl(fyne.KeyB), WhileTyping: true, Enabled: func() bool { return hasFolder() || m.hasDocument() },
			Do: w.offerPublish,
		},
		{
			Name: "Publish on every save", Help: "Keep this project's packs up to date, so that a running game shows each change.",
			Enabled: hasFolder, Checked: w.publishesOnSave, Do: func() { w.setPublishOnSave(!w.publishesOnSave()) },
		},
		nil,
		{Name: "Install the C runtime…", Help: "Add or update the sources that play packs in any other engine.", Do: w.offerInstallC},
		nil,
		{Name: "How to run it in a game", Do: func() { w.showManual(gamePage) }},
	}}
}

const keepsChanges = "A file that you have changed is never replaced."

func (w *Window) offerInstallC() {
	w.ask("Install the C runtime", "It plays published machines in any engine that can compile C. Choose a folder for its sources alone. "+
		keepsChanges, choice{"Choose…", func() {
		w.choosePath(w.chooser.OpenFolder, func(folder string) {
			w.install("The C runtime", install.C, folder, "c-runtime.md",
				"Next, add every .c file to the game's build, and include wbpsm.h. Game › Publish then gives it your machines.")
		})
	}})
}

// install writes a runtime, and then says what to do next, which a page of the manual has in full.
func (w *Window) install(name string, write func(string) (install.Report, error), target, page, next string) {
	w.runWithProgress("Installing", "", func(context.Context, progressFunc) (func(), error) {
		report, err := write(target)
		return func() {
			if err != nil {
				lines := strings.Split(err.Error(), "\n")
				w.showReport(name+" cannot be installed", lines[0], lines[1:])
				return
			}
			title := name + " is installed"
			if len(report.Kept) > 0 {
				title += ", apart from the files that were kept"
			}
			kept := xslices.Map(report.Kept, func(kept install.Kept) string { return kept.Name + ": " + kept.Reason + "." })
			w.showReport(title, report.Summary()+" in "+report.Folder+"\n\n"+next, kept, choice{okText, nil},
				choice{"Show the folder", func() { w.openInFileManager(report.Folder) }}, choice{"Read how", func() { w.showManual(page) }})
		}, nil
	})
}
