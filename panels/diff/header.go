package diff

import (
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model/words"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
)

// header is the line above the picture: what the document is compared with, and the way from change to change.
type header struct {
	panel     *Panel
	view      fyne.CanvasObject
	line      *fyne.Container
	bar       command.Toolbar
	sources   [Conflicts + 1]*kit.Button
	cosmetic  *kit.Button
	behaviour *kit.Button
}

var sourceWords = [...]string{Saved: "Saved", Head: "HEAD", Revision: "Revision…", File: "File…", Preset: "Preset…", Conflicts: "Conflicts"}

func newHeader(p *Panel) *header {
	h := &header{panel: p}
	for source, c := range p.Commands.against {
		h.sources[source] = h.bar.Button(sourceWords[source], c)
	}
	h.cosmetic = h.bar.Button("Hide cosmetic", p.Commands.cosmetic)
	h.line = kit.Line(h.sources[Conflicts], kit.NewLabel("Compare with", kit.Plain, palette.Muted))
	for _, button := range h.sources[:Conflicts] {
		h.line.Add(button)
	}
	h.line.Add(kit.Grow())
	h.line.Add(h.cosmetic)
	h.behaviour = h.bar.Button("Behaviour", p.Commands.behaviour)
	h.line.Add(h.behaviour)
	h.view = kit.On(kit.BarPaint, kit.Pad(kit.Inset, kit.Gap, h.line))
	return h
}

// oldName returns a short name for the old version.
func (h *header) oldName() string {
	if p := h.panel; p.source != Saved {
		return p.version.Name
	}
	return sourceWords[Saved]
}

func (h *header) update() {
	p := h.panel
	for source := Revision; source <= Preset; source++ {
		label := sourceWords[source]
		if p.source == source {
			label = kit.Plain.Fit(p.version.Name, 130)
		}
		h.sources[source].SetText(label)
	}
	kit.ShowIf(h.sources[Preset], p.focus.Definition() != nil)
	kit.ShowIf(h.cosmetic, p.focus.Definition() != nil && p.source != Conflicts)
	kit.ShowIf(h.behaviour, p.canRun())
	if kit.ShowIf(h.sources[Conflicts], p.merged != nil); p.merged != nil {
		label := fmt.Sprint(len(p.merged.Conflicts), " resolved")
		if open := len(p.merged.Unresolved()); open > 0 {
			label = words.Count(open, "conflict")
		}
		h.sources[Conflicts].SetText(label)
	}
	h.bar.Update()
	kit.Relayout(h.line)
}

// showEmpty says why there is nothing to list, if there is not.
func (p *Panel) showEmpty() {
	kit.ShowIf(p.dock, len(p.lines) > 0)
	if kit.ShowIf(p.empty, len(p.lines) == 0); len(p.lines) > 0 {
		return
	}
	step := func(text string, c *cmd) (steps []fyne.CanvasObject) {
		if c.IsEnabled() {
			steps = append(steps, kit.NewButton(text, c.Run).Tint(palette.Accent))
		}
		return steps
	}
	var content fyne.CanvasObject
	switch against := p.Commands.against; {
	case p.err != nil:
		content = kit.Empty("This cannot be compared with "+kit.Title.Fit(p.against(), 220), p.err.Error(), step("Compare with the saved file", against[Saved])...)
	case p.cancel != nil && p.result == nil:
		content = kit.Empty("Comparing…", "")
	case p.result == nil:
		content = kit.Empty("There is no saved file yet", "This tab shows what has changed against another version, and takes any change back.",
			append(step("Compare with a preset…", against[Preset]), step("Compare with a file…", against[File])...)...)
	case len(p.result.Changes) > 0:
		content = kit.Empty("Only the looks of the graph have changed", fmt.Sprintf("It does the same as %s.", p.against()),
			step("Show "+words.Count(len(p.result.Changes), "cosmetic change"), p.Commands.cosmetic)...)
	case p.source == Saved:
		content = kit.Empty("No changes since the file was saved", "Edits show here in words and pictures, and each can be taken back by itself.",
			step("Compare with git's HEAD", against[Head])...)
	default:
		content = kit.Empty("No changes", fmt.Sprintf("This means the same as %s.", p.against()))
	}
	p.empty.Objects = []fyne.CanvasObject{content}
	p.empty.Refresh()
}
