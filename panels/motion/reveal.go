package motion

import (
	"slices"

	"wbpsm/canvas/keyedit"
	"wbpsm/model"
)

// ShowKey shows a state with the playhead on a property's key that is nearest to some progress, from 0 to 1, and selects that key. If the
// state does not animate the property, it selects the part.
func (p *Panel) ShowKey(name model.StateName, part model.PartName, target model.Target, progress float64) {
	at := slices.IndexFunc(p.states(), func(state *model.State) bool { return model.Same(state.StateName, name) })
	if at < 0 {
		return
	}
	p.choose(stateSubject(p.states()[at]))
	if !p.stage.isShown() {
		return
	}
	parts, sheet := p.animation.Tree.Widget.Select(part), p.Keys.Editor
	p.stage.selectParts(parts...)
	row := slices.IndexFunc(sheet.Sheet().Rows, func(row keyedit.Row) bool {
		return row.Target == target && slices.ContainsFunc(p.partsOf(&row), func(index int) bool { return slices.Contains(parts, index) })
	})
	if row >= 0 {
		sheet.SelectRow(row)
		sheet.SelectNearest(progress * p.duration())
		p.refresh()
	}
}
