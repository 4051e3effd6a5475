package app

import (
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/panels/blackboard"
	"wbpsm/panels/effects"
	"wbpsm/panels/kit"
)

// runPane is the bottom of the left pane. It shows the running machine's blackboard or, if it has any, its effects.
type runPane struct {
	view, header            *fyne.Container
	blackboard              *blackboard.Panel
	effects                 *effects.Panel
	toBlackboard, toEffects *kit.Button
	wantsEffects            bool
}

func newRunPane(keys *blackboard.Panel, played *effects.Panel) *runPane {
	p := &runPane{blackboard: keys, effects: played}
	heading := func(text, tip string, isEffects bool) *kit.Button {
		link := kit.NewLink(text, palette.Muted, func() {
			p.wantsEffects = isEffects
			p.update()
		})
		link.Label.Font = kit.HeadingFont
		return link.WithTip(tip)
	}
	p.toBlackboard = heading("BLACKBOARD", "The keys of the running machine", false)
	p.toEffects = heading("EFFECTS", "The effects that the machine plays, such as sounds", true)
	p.header = kit.LineWith(0, p.toBlackboard, p.toEffects, kit.Grow(), keys.Add, kit.Spacer(kit.Gap))
	p.view = kit.Column(0, kit.Pad(kit.Gap, kit.Gap, kit.Sized(0, 24, p.header)), kit.Grow(keys.View, played.View))
	p.update()
	return p
}

func (p *runPane) update() {
	hasEffects := !p.effects.Empty()
	onEffects := p.wantsEffects && hasEffects
	tones := map[bool]palette.Tone{false: palette.Muted, true: palette.Text}
	p.toBlackboard.Tint(tones[hasEffects && !onEffects])
	p.toEffects.Tint(tones[onEffects])
	changed := []bool{
		kit.ShowIf(p.toEffects, hasEffects), kit.ShowIf(p.effects.View, onEffects), kit.ShowIf(p.blackboard.View, !onEffects),
		kit.ShowIf(p.blackboard.Add, !onEffects && p.blackboard.CanDeclare()),
	}
	if slices.Contains(changed, true) {
		p.view.Refresh()
	}
}
