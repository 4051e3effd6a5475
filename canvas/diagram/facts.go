package diagram

import (
	"fmt"
	"slices"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/family"
	"wbpsm/model/geom"
	"wbpsm/model/words"
)

// Facts are lines at the foot of a card. A card with a class grows to hold its parameters and outputs, as far as there is
// room beneath it. The selected card shows all of its facts, and the keys that it is linked to.

const (
	factHeight = 15
	factsInset = 5
	// roomBeneath is what a card that grows must leave for the wires beneath it.
	roomBeneath = 22
	mostFacts   = 14
)

type fact struct {
	name, value string
	tone        palette.Tone
	// key is the blackboard key that the value is read from or, for an output, written to.
	key    model.KeyName
	output bool
}

func classFacts(s family.State) []fact {
	var facts []fact
	for _, argument := range s.Arguments() {
		f := fact{name: string(argument.Name), value: model.Spell(argument.Value.String()), tone: palette.Muted}
		if argument.Value.Kind == model.KeyValue {
			f.value, f.tone, f.key = "← "+f.value, palette.Green, model.KeyName(argument.Value.Text)
		} else if argument.Given {
			f.tone = palette.Text
		}
		facts = append(facts, f)
	}
	for _, key := range s.Outputs() {
		facts = append(facts, fact{name: "writes", value: "→ " + string(key), tone: palette.Amber, key: key, output: true})
	}
	return fewFacts(facts, mostFacts)
}

func stateFacts(s *model.State) []fact {
	var facts []fact
	add := func(name, value string) {
		if value != "" {
			facts = append(facts, fact{name: name, value: value, tone: palette.Text})
		}
	}
	for _, action := range s.OnEnter {
		add("entry", actionWords(action))
	}
	for _, action := range s.OnExit {
		add("exit", actionWords(action))
	}
	for _, handler := range s.InternalEvents {
		add("on "+model.Spell(handler.EventName), joined(handler.Actions, ", ", actionWords))
	}
	add("defers", joined(s.DeferredEvents, ", ", model.Spell))
	add("holds", joined(s.StateTags, " ", tagWords))
	for _, window := range s.TagWindows {
		add(fmt.Sprintf("%.4g–%s", float64(window.Start), words.Seconds(window.End)), joined(window.Tags, " ", tagWords))
	}
	for _, notify := range s.Notifies {
		add("at "+words.Seconds(notify.Time), model.Spell(notify.Tag))
	}
	return facts
}

func fewFacts(facts []fact, most int) []fact {
	if len(facts) <= most {
		return facts
	}
	return append(facts[:most-1:most-1], fact{name: fmt.Sprint(len(facts)-most+1, " more")})
}

func factsHeight(count int) float64 { return float64(count*factHeight + 2*factsInset) }

// growCards makes room for the facts of classes, and reports whether any card has grown.
func (d *Diagram) growCards() (grown bool) {
	for _, index := range d.classed {
		r, all := d.nodes[index], len(d.face(index).facts)
		// A line that only says how many more there are is not worth its room.
		for count := all; count >= min(all, 2) && count > 0 && !d.isConduit(index); count-- {
			if d.grid.firstIn(geom.XYWH(r.Min.X, r.Max.Y, r.Width(), factsHeight(count)+roomBeneath), index, -1) < 0 {
				d.nodes[index].Max.Y, grown = r.Max.Y+factsHeight(count), true
				break
			}
		}
	}
	return grown
}

// factsShown returns how many lines a card has grown by.
func (d *Diagram) factsShown(index int) int {
	return max(0, int((d.nodes[index].Height()-CardSize.Y)/factHeight))
}

// detail returns a card's second line. Where its parameters have no room of their own, they take that line.
func (d *Diagram) detail(index int) string {
	if f := d.face(index); len(f.facts) == 0 || d.factsShown(index) > 0 {
		return f.detail
	}
	return joined(d.face(index).facts, " · ", func(f fact) string { return f.name + " " + f.value })
}

func (d *drawing) drawFacts(facts []fact, card geom.Rect, y, strength float64) {
	left, right := card.Min.X+cardInset, card.Max.X-cardInset
	for i, f := range facts {
		y, name := y+factsInset+factHeight*(float64(i)+0.5), chipFont.Fit(f.name, (right-left)*0.55)
		d.scene.Add(
			scene.Text{At: geom.Pt(left, y), Text: name, Font: chipFont, Color: d.tone(palette.Muted, strength)},
			scene.Text{At: geom.Pt(right, y), Align: 1, Text: chipFont.Fit(f.value, right-left-chipFont.Width(name)-8), Font: chipFont, Color: d.tone(f.tone, strength)},
		)
	}
}

func (d *drawing) drawClassFacts(index int, strength float64) {
	if r, count := d.nodes[index], d.factsShown(index); count > 0 {
		d.scene.Add(scene.Box{Rect: geom.XYWH(r.Min.X+1, r.Min.Y+CardSize.Y, r.Width()-2, 1), Fill: palette.Fade(d.colors.CardEdge, strength)})
		d.drawFacts(fewFacts(d.face(index).facts, count), r, r.Min.Y+CardSize.Y, strength)
	}
}

// drawSelectedFacts unfolds, beneath the one selected card, what it has no room for.
func (d *drawing) drawSelectedFacts() {
	item, one := d.Selection.Only()
	index, isState := d.byID[item.ID]
	if !one || item.Kind != editor.State || !isState || d.isConduit(index) || d.zoom < detailZoom || d.Draft != nil {
		return
	}
	r, class, rest := d.nodes[index], d.face(index).facts, stateFacts(d.states[index].State)
	classTop, sheetTop := r.Min.Y+CardSize.Y, r.Max.Y+8
	whole := d.factsShown(index) == len(class)
	if !whole {
		sheetTop = min(sheetTop, classTop+8)
		classTop, rest = sheetTop, slices.Concat(class, rest)
	}
	linked := r
	if rest = fewFacts(rest, 2*mostFacts); len(rest) > 0 {
		const wider = 22
		sheet := geom.XYWH(r.Min.X-wider, sheetTop, r.Width()+2*wider, factsHeight(len(rest)))
		if whole {
			sheet = d.freeBeside(r, sheet)
		}
		d.covered = append(d.covered, sheet)
		d.scene.Add(scene.Box{Rect: sheet, Radius: 6, Fill: d.colors.Pane, Stroke: d.colors.CardEdge, StrokeWidth: 1})
		if d.drawFacts(rest, sheet, sheet.Min.Y, 1); !whole {
			linked = sheet
		}
	}
	for i, f := range class {
		if f.key != "" {
			d.drawKeyLink(f, linked, classTop+factsInset+factHeight*(float64(i)+0.5))
		}
	}
}

// freeBeside returns a sheet that stands beneath a card or, if it would hide another there, above or beside it.
func (d *drawing) freeBeside(card, sheet geom.Rect) geom.Rect {
	const gap = 12
	width, height := sheet.Width(), sheet.Height()
	for _, corner := range [...]geom.Point{
		sheet.Min, geom.Pt(card.Max.X+gap, card.Min.Y), geom.Pt(sheet.Min.X, card.Min.Y-gap-height), geom.Pt(card.Min.X-gap-width, card.Min.Y),
	} {
		r := geom.XYWH(corner.X, corner.Y, width, height)
		if seen := d.view.Grow(-viewMargin); d.IsFree(r) && seen.Contains(r.Min) && seen.Contains(r.Max) {
			return r
		}
	}
	return sheet
}

// drawKeyLink joins a fact to its key: values come in from the left, and go out to the right.
func (d *drawing) drawKeyLink(f fact, card geom.Rect, y float64) {
	const gap = 26
	text, c := chipFont.Fit(string(f.key), 140), d.colors.Tone(f.tone)
	width := chipFont.Width(text) + 16
	pill := geom.XYWH(card.Min.X-gap-width, y-7, width, 14)
	from, to := geom.Pt(pill.Max.X, y), geom.Pt(card.Min.X, y)
	if f.output {
		pill = geom.XYWH(card.Max.X+gap, y-7, width, 14)
		from, to = geom.Pt(card.Max.X, y), geom.Pt(pill.Min.X, y)
	}
	d.scene.Add(
		scene.Line{Points: []geom.Point{from, to.Sub(geom.Pt(4, 0))}, Width: 1.3, Color: c},
		scene.Box{Rect: pill, Radius: 7, Fill: palette.Mix(d.colors.Canvas, c, 0.2), Stroke: c, StrokeWidth: 1},
		scene.Text{At: pill.Center(), Align: 0.5, Text: text, Font: chipFont, Color: c},
	)
	d.drawArrow(to, geom.Pt(1, 0), 0.7, c)
	d.covered = append(d.covered, pill)
}
