package app

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/docs"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/manual"
)

// pluginKeywords holds extra search keywords for some commands: the third-party plugin's names for the same things.
var pluginKeywords = map[string]string{
	"Blends":   "as unreal",
	"Heat map": "heatmap", "Timeline": "sequencer", "Group of tracks": "parallel", "Flow": "auto layout",
	"Run a child machine…": "sub-machine submachine", "Open child machine": "sub-machine submachine",
	"Large preview": "PIE play in editor",
}

func (w *Window) showPalette() {
	picker := kit.Picker{Prompt: "Type a command"}
	command.Each(w.menus.all, "", func(menuPath string, c *command.Command) {
		option := kit.Option{Text: menuPath + c.Text(), Detail: c.KeyText(), Keywords: c.Help + " " + pluginKeywords[c.Name]}
		option.Choose = func() { w.menus.run(c) }
		if !c.IsEnabled() {
			option.Unavailable, option.Detail = true, "not available now"
		}
		if c != w.menus.palette {
			picker.Options = append(picker.Options, option)
		}
	})
	w.showPicker(&picker)
}

var gestures = [][2]string{
	{"Connect two states", "Drag from a node's edge"},
	{"Add a connected state", "…and drop on empty space"},
	{"Reconnect", "Drag a wire"},
	{"Add a state", "Double-click the canvas"},
	{"Rename, or open a child", "Double-click a node"},
	{"Select several", "Drag on the canvas, or Shift-click"},
	{"Pan", "Right-drag, or Space and drag"},
	{"Zoom", "Scroll"},
	{"Nudge further", "Shift and an arrow"},
}

func (w *Window) showShortcuts() {
	const columns, width = 3, 960
	var lines []fyne.CanvasObject
	heading := func(text string) { lines = append(lines, kit.Sized(0, 24, kit.Heading(text))) }
	line := func(what, how string) {
		lines = append(lines, kit.Line(kit.Grow(kit.NewLabel(what, kit.Plain, palette.Text)), kit.NewLabel(how, kit.Small, palette.Accent)))
	}
	heading("Pointer")
	for _, gesture := range gestures {
		line(gesture[0], gesture[1])
	}
	for _, menu := range w.menus.all {
		heading(menu.Name)
		// A disabled submenu belongs to an editor that is not visible, so its shortcuts are left out.
		here := slices.DeleteFunc(slices.Clone(menu.Items), func(c *cmd) bool { return c != nil && c.Items != nil && !c.IsEnabled() })
		command.Each(here, "", func(menuPath string, c *command.Command) {
			if len(c.Keys) > 0 {
				line(menuPath+c.Name, c.KeyText())
			}
		})
	}
	table, perColumn := kit.LineWith(24), (len(lines)+columns-1)/columns
	for i := 0; i < len(lines); i += perColumn {
		table.Add(kit.Grow(kit.Column(2, lines[i:min(i+perColumn, len(lines))]...)))
	}
	size := w.Canvas().Size()
	height := min(table.MinSize().Height, size.Height-170)
	w.dialog("Shortcuts", kit.Sized(0, height, container.NewVScroll(kit.Pad(kit.Inset, 0, table))), min(width, size.Width-80))
}

type manualWindow struct {
	fyne.Window
	*manual.Panel
}

// showManual opens a page of the manual in a separate window, so that it can be read while working.
func (w *Window) showManual(page string) {
	if w.manual == nil {
		w.manual = &manualWindow{w.app.NewWindow("wbpsm manual"), manual.New(docs.Pages())}
		w.manual.SetContent(w.manual.View)
		w.manual.SetPadded(false)
		w.manual.Resize(fyne.NewSize(1100, 760))
		w.manual.SetOnClosed(func() { w.manual = nil })
	}
	w.manual.Show()
	w.manual.RequestFocus()
	w.manual.Open(page)
}
