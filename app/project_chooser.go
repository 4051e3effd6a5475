package app

import (
	"os"
	"path/filepath"
	"slices"

	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
)

// chooseProject asks whether to choose a project's folder or its file, since no operating system has a dialog that accepts both.
func (w *Window) chooseProject() {
	w.ask("Open an Unreal project", "Choose the folder of a project or a plugin, or its .uproject or .uplugin file.",
		choice{"Choose the folder…", func() { w.choosePath(w.chooser.OpenFolder, w.openProjectFolder) }},
		choice{"Choose the file…", func() { w.chooseFile(projectFiles, func(path string) { w.Open(path) }) }})
}

// openProjectFolder opens the project or plugin whose folder this is, or else the project that contains it.
func (w *Window) openProjectFolder(folder string) {
	if _, err := project.Open(folder); err != nil {
		top, found := (&project.Finder{}).Top(folder)
		if !found {
			w.offerAnotherFolder(folder, "an Unreal project", "There is no .uproject or .uplugin file in it or above it.",
				func(project.Project) bool { return true }, "Open", w.openProjectFolder)
			return
		}
		folder = top.Folder
	}
	w.Open(folder)
}

// offerAnotherFolder says why a chosen folder is not what was wanted, and offers to choose again. If exactly one project that suits lies
// directly inside the folder, it offers that too, on a button that starts with verb. Either way, then gets the new folder.
func (w *Window) offerAnotherFolder(folder, wanted, reason string, suits func(project.Project) bool, verb string, then func(string)) {
	w.loop.Background(func() func() {
		inside, err := projectsInside(folder)
		return func() {
			choices := []choice{{"Choose again…", func() { w.choosePath(w.chooser.OpenFolder, then) }}}
			switch inside = xslices.Filter(inside, suits); {
			case err != nil:
				reason = words.Sentence(causeOf(err))
			case len(inside) == 1:
				reason += " But " + inside[0].Name + " is directly inside it, in " + inside[0].Folder
				choices = slices.Insert(choices, 0, choice{verb + " " + inside[0].Name, func() { then(inside[0].Folder) }})
			case len(inside) > 1:
				names := xslices.Map(inside, func(p project.Project) string { return filepath.Base(p.Folder) })
				reason += " Choose one of those inside it: " + words.ListUpTo(5, names) + "."
			}
			w.ask(filepath.Base(folder)+" is not "+wanted, reason, choices...)
		}
	})
}

// projectsInside returns the projects and plugins whose folders lie directly inside a folder.
func projectsInside(folder string) (found []project.Project, _ error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, disk.FileError(folder, err)
	}
	for _, entry := range entries {
		if p, err := project.Open(filepath.Join(folder, entry.Name())); err == nil {
			found = append(found, p)
		}
	}
	return found, nil
}

// chooseGameProject asks for the folder of a game project, or a folder in one.
func (w *Window) chooseGameProject(then func(game project.Project)) {
	isGame := func(p project.Project) bool { return !p.IsPlugin }
	var use func(folder string)
	use = func(folder string) {
		if game, found := (&project.Finder{}).Top(folder); found && isGame(game) {
			then(game)
		} else {
			w.offerAnotherFolder(folder, "a game project", "There is no .uproject file in it or above it.", isGame, "Use", use)
		}
	}
	w.choosePath(w.chooser.OpenFolder, use)
}
