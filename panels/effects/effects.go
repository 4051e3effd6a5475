// Package effects lists the effects that the running machine can play, each with its bank and row, and its play count.
//
// It is internal to the application, and not part of the public API.
package effects

import (
	"cmp"
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// Host is what the panel needs from the window.
type Host interface {
	Reveal(file *model.File, path model.Path)
}

// Panel is the list of effects.
type Panel struct {
	View fyne.CanvasObject

	host     Host
	focus    session.Focus
	list     *fyne.Container
	scroller kit.Scroller
	rows     []row
}

type row struct {
	tag         model.Tag // case-folded
	area        *kit.Area
	line        *fyne.Container
	count       *kit.Label
	highlighted bool
}

const maxRows = 200

// New returns an empty list.
func New(host Host) *Panel {
	p := &Panel{host: host, list: kit.Column(1)}
	p.scroller = kit.NewScroller(kit.Pad(kit.Gap, 0, p.list))
	p.View = p.scroller.Container
	return p
}

// Empty reports whether the machine plays no effects, in which case the panel can be hidden.
func (p *Panel) Empty() bool { return len(p.rows) == 0 }

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	p.focus = focus
	if !change.Has(session.Analysis | session.Run) {
		return
	}
	played, latest := focus.Outermost().Live.EffectCounts(), time.Duration(0)
	byTag, listed := map[model.Tag]sim.EffectCount{}, 0
	for _, effect := range played {
		byTag[model.Fold(effect.Tag)] = effect
		latest = max(latest, effect.Last)
	}
	for _, r := range p.rows {
		listed += min(byTag[r.tag].Count, 1)
	}
	// A parameter that is linked to a key can name an effect that appears in no file, and so has no row yet.
	if change.Has(session.Analysis) || listed < len(played) && len(p.rows) < maxRows {
		p.rebuild(played)
	}
	for i := range p.rows {
		effect := byTag[p.rows[i].tag]
		p.rows[i].show(effect, effect.Count > 0 && effect.Last == latest)
	}
}

func (r *row) show(played sim.EffectCount, latest bool) {
	text := ""
	if played.Count > 0 {
		text = fmt.Sprint(played.Count, "×")
	}
	if text != r.count.Text {
		r.count.SetText(text)
		kit.Relayout(r.line)
	}
	if latest != r.highlighted {
		r.highlighted = latest
		var paint kit.Paint
		if latest {
			paint = kit.Tinted(palette.Green)
		}
		r.area.SetPaint(paint)
	}
}

func (p *Panel) rebuild(played []sim.EffectCount) {
	p.rows, p.list.Objects = nil, nil
	if m, running := p.focus.Outermost().Live.Entered(); running {
		effects := sim.Effects(m.Program(), played)
		widget, file := m.Program().Bundle().Root.Mock()
		for _, effect := range effects[:min(len(effects), maxRows)] {
			r := p.row(effect, widget, file)
			p.rows, p.list.Objects = append(p.rows, r), append(p.list.Objects, r.area)
		}
	}
	p.scroller.RefreshContent()
}

func (p *Panel) row(effect sim.Effect, widget *model.Widget, file *model.File) row {
	r := row{tag: model.Fold(effect.Tag), count: kit.NewLabel("", kit.Small, palette.Green)}
	r.line = kit.Line(kit.Grow(kit.NewName(string(effect.Tag), kit.Plain)), r.count)
	source := kit.NewLabel("No row answers it", kit.Small, palette.Amber)
	tip := "No bank has a row for this tag or a parent of it. Click to add one."
	if effect.Row != nil {
		bank := cmp.Or(string(effect.Bank.Name), "a bank")
		source.Set(fmt.Sprintf("%s · %s › %s", model.Spell(effect.Row.Cue), bank, effect.Row.EffectTag), palette.Muted)
		tip = fmt.Sprintf("The row %s of %s, at priority %d, answers with the cue %s. Click to see the row.",
			effect.Row.EffectTag, bank, effect.Bank.Priority, model.Spell(effect.Row.Cue))
	}
	r.area = kit.NewArea(kit.Pad(kit.Gap, kit.Tight, kit.Column(1, r.line, source)), func() { p.reveal(effect, widget, file) })
	if widget == nil {
		tip = "There is no widget, and so no bank."
	}
	r.area.Tip, r.area.Disabled = string(effect.Tag)+"\n"+tip, widget == nil
	return r
}

// reveal shows an effect's row in its bank. If there is no row and the widget is in the open document, it adds one.
func (p *Panel) reveal(effect sim.Effect, widget *model.Widget, file *model.File) {
	path := edit.WidgetPath(file.Document).Field("EffectBanks")
	for i := range widget.EffectBanks {
		for j := range widget.EffectBanks[i].Rows {
			if &widget.EffectBanks[i].Rows[j] == effect.Row {
				p.host.Reveal(file, path.Index(i).Field("Rows").Index(j).Field("Cue"))
				return
			}
		}
	}
	if file.Document == p.focus.Document() {
		rows, count, edits := path.Index(0).Field("Rows"), 0, []edit.Edit{edit.Append(path)}
		if len(widget.EffectBanks) > 0 {
			count, edits = len(widget.EffectBanks[0].Rows), nil
		}
		added := rows.Index(count)
		edits = append(edits, edit.Append(rows), edit.Set(added.Field("EffectTag"), effect.Tag))
		if err := p.focus.Apply(edit.Batch("Add effect row", edits...)); err == nil {
			path = added.Field("Cue")
		}
	}
	p.host.Reveal(file, path)
}
