package tester

import (
	"fmt"
	"slices"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/panels/verify"
	"wbpsm/runtime/session"
)

// verifier connects the Verify view to the rest of the tab.
type verifier struct {
	Host
	*Panel
	panel *verify.Panel
	view  *view
	// marked holds the items of the chosen finding, in the file at markedIn. The graph highlights them while the view is visible.
	marked   editor.Selection
	markedIn string
}

func newVerifier(p *Panel) *verifier {
	v := &verifier{Host: p.host, Panel: p}
	v.panel = verify.New(v, p.loop)
	v.view = &view{name: "Verify", help: "Search every behaviour for bugs that a player would see.", object: v.panel.View,
		update: func(session.Change) {}}
	return v
}

// StatusChip returns a chip that counts the open document's failing tests or, if none fails, its findings. The chip may be empty.
func (p *Panel) StatusChip() diagram.Chip {
	if failing := len(p.failingTests()); failing > 0 {
		return diagram.Chip{Text: words.Count(failing, "test") + " failing", Tone: palette.Red}
	}
	return p.verifier.panel.StatusChip()
}

// ShowStatus shows what [Panel.StatusChip] counts: the first failing test, or the findings.
func (p *Panel) ShowStatus() {
	if failing := p.failingTests(); len(failing) > 0 {
		p.open(failing[0])
	} else {
		p.switchTo(p.verifier.view)
	}
}

func (v *verifier) isVisible() bool { return v.visible && v.current == v.view }

// follow passes the current subject to the search, even while the view is hidden.
func (v *verifier) follow() {
	v.panel.Follow(v.focus, v.subject())
	v.showCount()
}

// showCount puts the number of findings on the view's button.
func (v *verifier) showCount() {
	text := v.view.name
	if count := v.panel.Count(); count > 0 {
		text = fmt.Sprintf("%s (%d)", text, count)
	}
	if v.view.button.SetText(text) {
		kit.Relayout(v.tools)
	}
}

// updateVisibility is called when the tab is shown or hidden, or switches to another view.
func (v *verifier) updateVisibility() {
	v.dock.SetEmpty(v.isVisible() && v.panel.ShowsContactSheet())
	v.panel.SetVisible(v.isVisible())
}

// ShowVerify implements [verify.Host].
func (v *verifier) ShowVerify() { v.switchTo(v.view) }

// Verified implements [verify.Host].
func (v *verifier) Verified() {
	v.showCount()
	if v.visible && v.current == v.requirements.view {
		v.requirements.update(session.Everything)
	}
	v.TestsRan()
}

// Point implements [verify.Host].
func (v *verifier) Point(file *model.File, path model.Path) {
	v.marked, v.markedIn = nil, file.Path
	if def, ok := file.Document.(*model.Definition); ok {
		item, found := editor.ItemAt(def, path)
		if itemPath, _ := item.Path(def); found && itemPath == path {
			v.marked = editor.Selection{item}
			v.graph.reveal(file.Path, item)
		}
	}
	v.graph.surface.Refresh()
}

// addHighlight adds the chosen finding's items to the selection that the graph draws.
func (v *verifier) addHighlight(overlay *diagram.Overlay) {
	if v.isVisible() && v.panel.Count() > 0 && v.graph.file.Path == v.markedIn {
		overlay.Selection = slices.Concat(overlay.Selection, v.marked)
	}
}

// SelectPointed implements [verify.Host].
func (v *verifier) SelectPointed() {
	if item, ok := v.marked.Only(); ok {
		v.graph.selectItem(item)
	}
}
