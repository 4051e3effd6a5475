package app

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/presets"
)

// ChoosePreset implements [details.Host].
func (w *Window) ChoosePreset() {
	picker := kit.Picker{Prompt: "Apply a preset, in place of the states and transitions"}
	for _, preset := range presets.All() {
		picker.Options = append(picker.Options, kit.Option{Text: preset.Name, Detail: preset.Summary, Choose: func() { w.applyPreset(preset.Name) }})
	}
	w.offer(&picker)
}

func (w *Window) applyPreset(name string) {
	doc := w.current
	mock, _ := doc.Bundle.Root.Mock()
	keepsMock := !edit.TakesPresetMock(doc.Definition())
	preset, err := presets.Load(name)
	if err == nil {
		err = doc.Apply(edit.ApplyPreset(preset, mock))
	}
	if err != nil {
		w.Fail("The preset cannot be applied", err)
		return
	}
	if missing := edit.MissingParts(preset, mock); keepsMock && len(missing) > 0 {
		var parts []string
		for _, part := range missing {
			parts = append(parts, string(part))
		}
		w.ask(name+" is applied, but for some of its motion", fmt.Sprintf(
			"Your widget is kept. It has no part named %s, so the preset's bindings to those are left out. Undo brings back your own states.", strings.Join(parts, " or ")))
	}
}

// detailsCommands returns the commands of the Details tab for the Edit menu. Those that the graph has too share its items and keys.
func (m *menus) detailsCommands() []*cmd {
	w, g, d := m.w, &m.w.graph.Commands, &m.w.details.Commands
	for shared, rows := range map[*cmd]*cmd{g.Duplicate: d.Duplicate, g.Delete: d.Delete, g.SelectAll: d.SelectAll, g.Cancel: d.Deselect, g.Find: d.Filter} {
		own := *shared
		shared.Enabled = func() bool { return own.IsEnabled() || rows.IsEnabled() }
		shared.Do = func() {
			if rows.IsEnabled() {
				rows.Do()
			} else {
				own.Run()
			}
		}
	}
	return []*cmd{
		anywhere("Find uses or rename…", command.CtrlShift(fyne.KeyF), m.hasDocument, w.chooseName),
		nil,
		{Name: "Rows", Enabled: d.Add.Enabled, Items: []*cmd{d.Add, d.Raise, d.Lower, nil, d.Previous, d.Next}},
		{Name: "Apply preset…", Enabled: func() bool { return m.hasDocument() && w.current.Definition() != nil }, Do: w.ChoosePreset},
	}
}

// revealInDetails shows a place that the document's own editor does not.
func (w *Window) revealInDetails(path model.Path) {
	if w.middle.choose(w.middle.details); w.details.Reveal(path) {
		w.inspector.Form.Reveal(path)
	}
}

// showNotice tells of the other files that a step has changed. It reports whether the banner has changed.
func (m *middle) showNotice() bool {
	w := m.w
	return m.banner.Set(w.space.Notice(), palette.Accent,
		kit.NewChip("Save all", func() { w.saveEach(w.unsaved(), nil) }), kit.NewChip("Dismiss", w.space.DismissNotice))
}
