package app

import (
	"embed"
	"slices"

	"wbpsm/examples"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/welcome"
	"wbpsm/persist"
)

//go:embed Project.wbpwidget.json
var welcomeFiles embed.FS

func (w *Window) newWelcome() *welcome.Panel {
	screen := welcome.Preset{
		Name: "Design a screen", Summary: "An empty canvas, for your own art",
		Definition: &model.Definition{Widget: edit.NewCanvasWidget()}, Choose: w.createScreen,
	}
	return welcome.New(welcome.Choices{
		OpenProject: w.chooseProject, OpenShowcase: w.openExamples, ProjectPicture: projectPicture, ShowcasePicture: examples.Picture,
		Presets: append(slices.Clip(w.menus.templates), screen), Others: w.menus.opening,
	})
}

// projectPicture returns a widget that illustrates a project: a list of blueprints, a screen, and its states.
func projectPicture() *model.PartTree {
	bundle, err := persist.LoadFS(welcomeFiles, "Project.wbpwidget.json")
	if err != nil {
		return nil
	}
	return bundle.Root.PartTree()
}
