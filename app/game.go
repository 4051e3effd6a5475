package app

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/install"
	"wbpsm/app/internal/publish"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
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
		w.debugger.Commands.Follow, w.debugger.Commands.StopFollowing,
		nil,
		{Name: "Install the Unreal plugin…", Help: "Add or update the plugin that plays packs in Unreal.", Do: w.offerInstallPlugin},
		{Name: "Install the C runtime…", Help: "Add or update the sources that play packs in any other engine.", Do: w.offerInstallC},
		{Name: installSampleGameText, Help: "Add or update the sources of a small game that plays any pack.", Do: w.offerInstallSampleGame},
		nil,
		{Name: "How to run it in a game", Do: func() { w.showManual(gamePage) }},
	}}
}

// unrealProject returns the folder of the Unreal project that is open, or that contains the open plugin, or "".
func (w *Window) unrealProject() string {
	if p := w.workspace.Project; p != nil {
		return disk.Projects{}.Find(disk.FS{}, p.Folder)
	}
	return ""
}

// pluginAdvice says how to get machines into a game, if what is open is a plugin that is in no project. Otherwise it returns "".
func (w *Window) pluginAdvice() string {
	if p, isPlugin := w.lonePlugin(); isPlugin {
		return p.Name + " is a plugin, not a game project. Put it in a game project's Plugins folder, open that project"
	}
	return ""
}

const (
	keepsChanges  = "A file that you have changed is never replaced."
	neverCompiled = "It has never been compiled against Unreal or run in it, so its first build may need fixes."
)

func (w *Window) offerInstallPlugin() {
	installIn := func(folder string) {
		then := "To give it machines, open that project here too, and publish from there."
		if publish.Reaches(w.workspace.Folder, folder) {
			then = "Game › Publish then gives it your machines."
		}
		w.install("The Unreal plugin", install.Unreal, folder, "unreal-plugin.md",
			"Next, open the project in Unreal, and let it build the plugin. That needs a C++ compiler, such as Visual Studio or Xcode. "+
				then)
	}
	choose := func() { w.chooseGameProject(func(game project.Project) { installIn(game.Folder) }) }
	const title = "Install the Unreal plugin"
	const what = "The plugin plays published machines on your Widget Blueprints. " + neverCompiled + "\n\n"
	if folder := w.unrealProject(); folder != "" {
		w.ask(title, what+keepsChanges+" Its sources go to "+install.PluginFolder(folder),
			choice{"Install", func() { installIn(folder) }})
	} else if _, isPlugin := w.lonePlugin(); isPlugin {
		w.askForGameProject(title, "wbpsm's own plugin, which plays your machines, goes into a game. "+neverCompiled, w.offerInstallPlugin)
	} else {
		w.ask(title, what+"No Unreal project is open, so choose the folder that holds your .uproject file.", choice{"Choose…", choose})
	}
}

func (w *Window) offerInstallC() {
	w.ask("Install the C runtime", "It plays published machines in any engine that can compile C. Choose a folder for its sources alone. "+
		keepsChanges, choice{"Choose…", func() {
		w.choosePath(w.chooser.OpenFolder, func(folder string) {
			w.install("The C runtime", install.C, folder, "c-runtime.md",
				"Next, add every .c file to the game's build, and include wbpsm.h. Game › Publish then gives it your machines.\n\n"+
					"Game › Install the sample game gives you a small game to copy from.")
		})
	}})
}

// install writes a runtime, and then says what to do next, which a page of the manual has in full. Any extras go below that.
func (w *Window) install(name string, write func(string) (install.Report, error), target, page, next string, extras ...fyne.CanvasObject) {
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
			body := reportBody(report.Summary()+" in "+report.Folder+"\n\n"+next, bulleted(kept))
			w.dialog(title, kit.Column(kit.Inset, append([]fyne.CanvasObject{body}, extras...)...), dialogWidth, choice{okText, nil},
				choice{"Show the folder", func() { w.openInFileManager(report.Folder) }}, choice{"Read how", func() { w.showManual(page) }})
		}, nil
	})
}
