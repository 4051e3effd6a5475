// Package inspector shows the fields of what is selected.
//
// It is part of the application's interior, not of the offered API.
package inspector

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
)

// Panel is the inspector.
type Panel struct {
	View fyne.CanvasObject
	Form *form.Form

	title, kind *kit.Label
	head, body  *fyne.Container
	empty       *fyne.Container
}

// New returns an inspector of nothing.
func New(host form.Host) *Panel {
	p := &Panel{Form: form.New(host), title: kit.NewName("", kit.Title), kind: kit.NewLabel("", kit.Small, palette.Muted)}
	p.head = kit.Line(kit.Grow(p.title), p.kind)
	p.body, p.empty = kit.Column(0, kit.Pad(kit.Inset, 8, p.head), kit.Grow(p.Form.View)), kit.Grow()
	p.View = kit.Grow(p.body, p.empty)
	return p
}

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	if !change.Has(session.Document | session.Selection | session.Analysis) {
		return
	}
	path, title, kind := subject(focus)
	kit.ShowIf(p.empty, path == "")
	if kit.ShowIf(p.body, path != ""); path != "" {
		p.title.SetText(title)
		p.kind.SetText(kind)
		kit.Relayout(p.body, p.head)
		p.Form.Show(focus, path)
	} else if p.Form.Leave(); change.Has(session.Selection) {
		p.empty.Objects = []fyne.CanvasObject{kit.Empty(title, kind)}
		p.empty.Refresh()
	}
}

// subject returns the place to show, its title and its kind or, if there is none, a heading and some advice.
func subject(focus session.Focus) (path model.Path, title, kind string) {
	def := focus.Definition()
	item, one := focus.Selection().Only()
	switch count := len(focus.Selection()); {
	case focus.Picked != "":
		return focus.Picked, focus.PickedTitle(), ""
	case def == nil:
		return "", "Nothing is selected", "What you click in the middle shows its fields here. All the fields of this file are in the Details tab."
	case count > 1:
		return "", fmt.Sprint(count, " things are selected"), "Select just one to see its fields."
	case !one:
		return "", "Nothing is selected", "Click a state or a wire in the graph to change how it plays. The machine's own settings are in the Details tab."
	}
	path, _ = item.Path(def)
	switch index := item.Index(def); item.Kind {
	case editor.State:
		return path, model.Spell(def.States[index].StateName), "state"
	case editor.Transition:
		return path, def.Transitions[index].String(), "transition"
	case editor.GroupBox:
		return path, cmp.Or(def.Layout.Groups[index].Title, "Group"), "group box"
	default:
		return path, "Note", "sticky note"
	}
}
