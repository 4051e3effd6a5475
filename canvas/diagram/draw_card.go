package diagram

import (
	"image/color"
	"slices"
	"strconv"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model/geom"
	"wbpsm/model/words"
)

const (
	cardRadius = 8
	cardInset  = 11
	chipHeight = 17
)

var (
	detailFont = scene.Font{Size: 11}
	chipFont   = scene.Font{Size: 10}
)

func (d *drawing) drawCard(index int) {
	state, r, item := d.states[index], d.nodes[index], d.stateItem(index)
	strength, current := d.strength(item), d.Run.Current == item
	flag, flagged := d.Flags[item]
	box := scene.Box{Rect: r, Radius: cardRadius, Fill: d.colors.Card, Stroke: d.colors.CardEdge, StrokeWidth: d.hairline(1, 0.8)}
	if heat := d.Run.Heat[item]; heat > 0 {
		box.Fill = palette.Mix(box.Fill, palette.Mix(d.colors.Tone(palette.Amber), d.colors.Tone(palette.Red), heat), 0.1+0.2*heat)
	}
	if d.Bridged == item {
		d.scene.Add(scene.Box{Rect: r.Grow(d.hairline(10, 7)), Radius: cardRadius + 10, Fill: palette.Fade(d.colors.Tone(palette.Purple), 0.4)})
	}
	green := d.colors.Tone(palette.Green)
	switch {
	case current:
		d.scene.Add(scene.Box{Rect: r.Grow(d.hairline(4, 3)), Radius: cardRadius + 4, Fill: palette.Fade(green, 0.22)})
		box.Stroke, box.StrokeWidth = green, d.hairline(2, 1.5)
	case flagged && flag.Tone == palette.Red:
		box.Stroke = d.colors.Tone(palette.Red)
	case d.Hover.Item == item:
		box.Stroke = d.colors.Tone(palette.Muted)
	default:
		box.Stroke = palette.Mix(box.Stroke, green, d.Run.Trail[item])
	}
	if d.selected[item] && d.zoom < arrowZoom {
		d.scene.Add(scene.Box{Rect: r.Grow((d.hairline(r.Height(), 4) - r.Height()) / 2), Fill: d.colors.Tone(palette.Accent)})
		return
	}
	if d.selected[item] {
		gap := d.hairline(4, 3)
		d.scene.Add(scene.Box{Rect: r.Grow(gap), Radius: cardRadius + gap, Stroke: d.colors.Tone(palette.Accent), StrokeWidth: d.hairline(2, 1.5)})
	}
	accent := OwnColor(state.EditorNodeColor, d.colors.Tone(palette.Muted))
	if d.zoom < titleZoom {
		box.Radius, box.StrokeWidth, box.Fill = 0, 0, palette.Mix(box.Fill, palette.Mix(accent, box.Stroke, 0.4), 0.7)
	}
	box.Fill, box.Stroke = palette.Mix(d.colors.Canvas, box.Fill, strength), palette.Fade(box.Stroke, strength)
	d.scene.Add(box)
	switch {
	case d.zoom >= detailZoom:
		d.drawFace(index, palette.Fade(accent, strength), strength)
	case d.zoom >= titleZoom:
		d.drawName(index, palette.Fade(accent, strength), strength)
	}
	d.drawHandles(index)
}

// drawHandles shows, on the node under the pointer, where a transition can be drawn from.
func (d *drawing) drawHandles(index int) {
	if d.Hover.Item == d.stateItem(index) && (d.Hover.Zone == Body || d.Hover.Zone == Rim) && d.Draft == nil && d.zoom >= titleZoom {
		for s := range left + 1 {
			d.drawHandle(s.point(d.nodes[index], 0.5))
		}
	}
}

func (d *drawing) drawHandle(at geom.Point) {
	radius := d.hairline(4, 3.5)
	d.scene.Add(scene.Box{
		Rect: geom.Rect{Min: at, Max: at}.Grow(radius), Radius: radius,
		Fill: d.colors.Canvas, Stroke: d.colors.Tone(palette.Accent), StrokeWidth: radius * 0.4,
	})
}

// drawName fills a small card with its name alone.
func (d *drawing) drawName(index int, accent color.NRGBA, strength float64) {
	r, name := d.nodes[index], d.farName(index)
	font, lines := name.font, name.lines
	d.scene.Add(scene.Box{Rect: geom.XYWH(r.Min.X+5, r.Min.Y+12, 5, r.Height()-24), Fill: accent})
	for i, line := range lines {
		at := geom.Pt(r.Min.X+farInset, r.Center().Y+(float64(i)-float64(len(lines)-1)/2)*font.Size*1.12)
		d.scene.Add(scene.Text{At: at, Text: line, Font: font, Color: d.tone(palette.Text, strength)})
	}
}

func (d *drawing) drawFace(index int, accent color.NRGBA, strength float64) {
	r, item, f := d.nodes[index], d.stateItem(index), d.face(index)
	at := func(x, y float64) geom.Point { return r.Min.Add(geom.Pt(x, y)) }
	width := r.Width() - 2*cardInset
	font, lines := f.name.font, f.name.lines
	// A name of two lines pushes the rest down a little.
	drop, detailWidth := 3*float64(len(lines)-1), width
	for i, line := range lines {
		d.scene.Add(scene.Text{At: at(cardInset+10, 20-2*drop+13*float64(i)), Text: line, Font: font, Color: d.tone(palette.Text, strength)})
	}
	if d.Run.Current == item && d.Run.Playing {
		detailWidth -= 42
		d.scene.Add(scene.Text{
			At: at(r.Width()-cardInset, 38+drop), Align: 1, Text: words.Stopwatch(d.Run.Time), Font: detailFont, Color: d.colors.Tone(palette.Green),
		}, scene.Box{Rect: geom.XYWH(r.Min.X+cardInset, r.Min.Y+CardSize.Y-5.5, width*d.Run.Progress, 2), Radius: 1, Fill: d.colors.Tone(palette.Green)})
	}
	d.scene.Add(
		scene.Box{Rect: geom.XYWH(r.Min.X+cardInset-1, r.Min.Y+12, 4, 15), Radius: 2, Fill: accent},
		scene.Text{At: at(cardInset+1, 38+drop), Text: detailFont.Fit(d.detail(index), detailWidth), Font: detailFont, Color: d.tone(palette.Muted, strength)},
	)
	chips := f.chips
	if flag, ok := d.Flags[item]; ok {
		chips = slices.Concat([]Chip{flag}, chips)
	}
	d.drawChips(chips, at(cardInset-1, 47+drop/2), width+2, strength)
	d.drawClassFacts(index, strength)
}

// drawChips draws as many chips as there is room for, and counts the rest.
func (d *drawing) drawChips(chips []Chip, corner geom.Point, room, strength float64) {
	const gap, padding, roomForCount = 4, 14, 16
	hidden := 0
	for i, chip := range chips {
		width, spare := chipFont.Width(chip.Text)+padding, 0.0
		if hidden > 0 || i < len(chips)-1 {
			spare = roomForCount
		}
		if width+spare > room {
			hidden++
			continue
		}
		r := geom.XYWH(corner.X, corner.Y, width, chipHeight)
		d.scene.Add(
			scene.Box{Rect: r, Radius: chipHeight / 2.0, Fill: palette.Fade(d.colors.Soft(chip.Tone), strength)},
			scene.Text{At: r.Center(), Align: 0.5, Text: chip.Text, Font: chipFont, Color: d.tone(chip.Tone, strength)},
		)
		corner.X, room = corner.X+width+gap, room-width-gap
	}
	if hidden > 0 {
		d.scene.Add(scene.Text{At: corner.Add(geom.Pt(0, chipHeight/2.0)), Text: "+" + strconv.Itoa(hidden), Font: chipFont, Color: d.tone(palette.Muted, strength)})
	}
}

func (d *drawing) drawPills() {
	d.drawPill(d.nodes[d.entry()], "Entry", "Entry", palette.Green, d.Hover.Zone == EntryPill)
	d.drawPill(d.nodes[d.anyState()], "Any state", "Any", palette.Purple, d.Hover.Zone == AnyStatePill)
}

func (d *drawing) drawPill(r geom.Rect, text, short string, tone palette.Tone, hovered bool) {
	share := 0.2
	if hovered {
		share = 0.35
	}
	c := d.colors.Tone(tone)
	d.scene.Add(scene.Box{Rect: r, Radius: r.Height() / 2, Fill: palette.Mix(d.colors.Canvas, c, share), Stroke: c, StrokeWidth: d.hairline(1, 0.8)})
	font := scene.Font{Size: 12, Bold: true}
	if d.zoom < detailZoom {
		text, font.Size = short, 17
	}
	if d.zoom >= titleZoom {
		d.scene.Add(scene.Text{At: r.Center(), Align: 0.5, Text: text, Font: font, Color: c})
	}
}
