// Package details is the Details tab: a document's health, and every one of its fields.
//
// It is part of the application's interior, not of the offered API.
package details

import (
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
)

// Panel is the Details tab.
type Panel struct {
	View fyne.CanvasObject
	Form *form.Form

	title, counts *kit.Label
	health        *kit.Button
	head          *fyne.Container
}

// New returns the tab, with no document yet.
func New(host form.Host, showProblems func()) *Panel {
	p := &Panel{
		Form: form.New(host), title: kit.NewLabel("", kit.Title, palette.Text), counts: kit.NewLabel("", kit.Plain, palette.Muted),
		health: kit.NewChip("", showProblems).WithTip("Show the problems"),
	}
	p.head = kit.LineWith(kit.Inset, p.title, kit.Grow(p.counts), p.health)
	p.View = kit.Column(0, kit.On(kit.BarPaint, kit.Pad(kit.Inset, 10, p.head)), kit.Rule(), kit.Sized(0, kit.Gap, kit.Line()), kit.Grow(p.Form.View))
	return p
}

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	if !change.Has(session.Document | session.Analysis | session.Files) {
		return
	}
	health := session.Health(focus.Findings)
	p.title.SetText(kit.Title.Fit(focus.Title, 240))
	p.counts.SetText(strings.TrimSuffix(focus.Counts()+" · "+focus.Clips().Risks(), " · "))
	p.health.Tint(health.Tone).SetText(health.Text)
	kit.Relayout(p.head)
	p.Form.Show(focus, "")
}
