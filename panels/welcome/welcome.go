// Package welcome is what the window shows while no file is open: the three ways to start, and the recent files.
//
// It is internal to the application, and not part of the public API.
package welcome

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
)

// Preset is a preset that the user can start from.
type Preset struct {
	Name, Summary string
	Definition    *model.Definition
	Choose        func()
}

// Choices holds what the view offers.
type Choices struct {
	OpenProject, OpenShowcase func()
	// ProjectPicture loads a widget that illustrates a project. It is called only if the view is shown.
	ProjectPicture func() *model.PartTree
	// ShowcasePicture is a JPEG image, about twice as wide as it is high.
	ShowcasePicture []byte
	Presets         []Preset
	// Others are the less common ways to open something. Each gets a small button.
	Others []*command.Command
}

// Panel is the welcome view.
type Panel struct {
	View   fyne.CanvasObject
	recent *fyne.Container
}

// The view fits beside the list of files on a screen of 1366 × 768.
const (
	columns                     = 3
	gap                         = 12
	cardPadding                 = 10
	widePicture, wideHeight     = 388, 194
	presetPicture, presetHeight = 192, 108
)

// New returns the view.
func New(choices Choices) *Panel {
	icon := fynecanvas.NewImageFromResource(icons.App)
	icon.SetMinSize(fyne.NewSquareSize(46))
	title := kit.LineWith(kit.Inset, icon, kit.Column(2,
		kit.NewLabel("wbpsm", scene.Font{Size: 20, Bold: true}, palette.Text),
		kit.MutedLabel("Design the states of a widget, and watch it move as you do.")), kit.Grow())
	for _, c := range choices.Others {
		title.Add(container.NewCenter(kit.NewButton(c.Name, c.Run).WithTip(c.Help)))
	}
	project := way("Open an Unreal project", "Animate your own Widget Blueprints.",
		projectPicture(choices.ProjectPicture), choices.OpenProject)
	showcase := way("See the showcase", "Play a small game, then see how it is made.",
		photo(choices.ShowcasePicture), choices.OpenShowcase)
	ways := kit.LineWith(gap, kit.Column(gap, project, showcase), presetCard(choices.Presets))
	p := &Panel{recent: kit.LineWith(kit.Inset)}
	p.View = kit.On(kit.BarPaint, container.NewScroll(container.NewCenter(kit.Pad(gap, kit.Tight, kit.Column(gap, title, ways, p.recent)))))
	return p
}

func heading(title, summary string) fyne.CanvasObject {
	name := kit.NewLabel(title, scene.Font{Size: 16, Bold: true}, palette.Text)
	return kit.Pad(kit.Tight, 0, kit.Column(2, name, kit.MutedLabel(summary)))
}

// card returns an outlined area. With a nil choose, it only holds its content.
func card(content fyne.CanvasObject, choose func()) *kit.Area {
	area := kit.NewArea(kit.Pad(cardPadding, cardPadding, content), choose)
	area.Paint, area.Border, area.Radius, area.Disabled = kit.PanePaint, kit.BorderPaint, 12, choose == nil
	return area
}

func way(title, summary string, picture fyne.CanvasObject, choose func()) fyne.CanvasObject {
	return card(kit.Column(cardPadding, heading(title, summary), picture), choose)
}

func presetCard(presets []Preset) fyne.CanvasObject {
	rows := kit.Column(0)
	for row := range slices.Chunk(presets, columns) {
		rows.Add(kit.LineWith(0, xslices.Map(row, tile)...))
	}
	return card(kit.Column(kit.Tight, heading("Start from a preset", "A finished widget with its states, to make your own."), rows), nil)
}

func tile(preset Preset) fyne.CanvasObject {
	picture := widgetPicture(fyne.NewSize(presetPicture, presetHeight), 0.86, func() widgetview.Show { return inUse(preset.Definition) })
	labels := kit.Pad(kit.Tight, 0, kit.Column(1, kit.NewLabel(preset.Name, kit.Strong, palette.Text), kit.Caption(preset.Summary)))
	area := kit.NewArea(kit.Pad(kit.Gap, kit.Gap, kit.Sized(presetPicture, 0, kit.Column(kit.Gap, picture, labels))), preset.Choose)
	area.Radius = 10
	return area
}

// ShowRecent lists the files and folders that were open last.
func (p *Panel) ShowRecent(paths []string, open func(path string)) {
	const maxRecent, nameWidth = 5, 165
	p.recent.Objects = nil
	if len(paths) > 0 {
		p.recent.Add(kit.Pad(kit.Tight, 0, kit.Heading("Recent")))
	}
	for _, path := range paths[:min(len(paths), maxRecent)] {
		name := kit.NewLabel(kit.Plain.Fit(filepath.Base(path), nameWidth), kit.Plain, palette.Accent)
		area := kit.NewArea(kit.Sized(0, kit.Height, kit.Pad(kit.Gap, 0, name)), func() { open(path) })
		area.Tip = path
		p.recent.Add(area)
	}
	p.View.Refresh()
}
