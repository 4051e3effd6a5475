package app

import (
	"context"
	"path/filepath"
	"slices"

	"wbpsm/app/internal/install"
	"wbpsm/app/internal/workspace"
	"wbpsm/model/xslices"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
)

// This file leads from an open plugin that is in no game project to one that holds it.

// lonePlugin returns the open plugin, if it is in no game project.
func (w *Window) lonePlugin() (project.Project, bool) {
	if p := w.workspace.Project; p != nil && w.unrealProject() == "" {
		return p.Project, true
	}
	return project.Project{}, false
}

// askForGameProject says why the open plugin needs a game project, and offers to go on there with then.
func (w *Window) askForGameProject(title, reason string, then func(), others ...choice) {
	plugin, _ := w.lonePlugin()
	choose := func() {
		w.chooseGameProject(func(game project.Project) { w.offerPluginCopy(plugin, game, then) })
	}
	w.ask(title, plugin.Name+" is a plugin, not a game project. "+reason+"\n\nChoose the folder that holds your game's .uproject file. "+
		"wbpsm then offers to copy "+plugin.Name+" there, with your machines. If you have no game yet, create one in Unreal first.",
		append([]choice{{"Choose the game project…", choose}}, others...)...)
}

func (w *Window) offerPluginCopy(plugin, game project.Project, then func()) {
	plan := install.PlanPluginCopy(plugin, game)
	title, message := "Copy "+plugin.Name+" into "+game.Name+"?", "It goes to "+plan.To
	if plan.Exists {
		title = "Copy your machines into " + game.Name + "?"
		message = "The game has its own " + plugin.Name + ". The machines, images and fonts that it lacks go to " + plan.To
	}
	w.ask(title, message+"\n\nwbpsm then opens "+game.Name+", and you go on working there. The original stays as it is.",
		choice{"Copy and open", func() {
			unsaved := xslices.Filter(w.documentsIn(plan.From), (*workspace.Document).Unsaved)
			w.confirmUnsaved(unsaved, func() { w.copyPlugin(plan, game, then) })
		}})
}

func (w *Window) copyPlugin(plan install.PluginCopy, game project.Project, then func()) {
	w.runWithProgress("Copying", "The plugin cannot be copied", func(context.Context, progressFunc) (func(), error) {
		kept, err := plan.Run()
		return func() {
			w.switchToCopy(plan, game)
			if len(kept) == 0 {
				then()
			} else {
				w.showReport(game.Name+" keeps its own version of some files", "Yours are still in "+plan.From, kept, choice{"Go on", then})
			}
		}, err
	})
}

// switchToCopy opens the game in place of the plugin. The originals are closed, since the game would never get an edit to one.
func (w *Window) switchToCopy(plan install.PluginCopy, game project.Project) {
	paths, originals := []string{game.Folder}, w.documentsIn(plan.From)
	if shown := w.workspace.DocumentOf(w.focus().Outermost()); slices.Contains(originals, shown) {
		paths = append(paths, filepath.Join(plan.To, disk.Relative(plan.From, shown.Path)))
	}
	for _, doc := range originals {
		w.workspace.Close(doc)
	}
	w.dropClosed()
	w.Open(xslices.Filter(paths, disk.FS{}.Exists)...)
}

func (w *Window) documentsIn(folder string) []*workspace.Document {
	return xslices.Filter(w.workspace.Documents, func(doc *workspace.Document) bool {
		rest, err := filepath.Rel(folder, doc.Path)
		return err == nil && filepath.IsLocal(rest)
	})
}
