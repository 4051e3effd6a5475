package graph

import (
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/form"
)

// fileCommand returns a command that gives the selected state a file of a kind, from the folder or a new one.
func (p *Panel) fileCommand(name, field string, kind model.FileKind) *cmd {
	return p.add(cmd{Name: name, Do: func() {
		board := p.board
		path, _ := p.focus.Selection()[0].Path(p.focus.Definition())
		p.pick(*form.FilePicker(p.host, []model.FileKind{kind}, "", func(ref string) { board.Apply(edit.Set(path.Field(field), ref)) }), 320)
	}}, p.stateThat(func(s *model.State) bool { return s.Kind == model.KindState }))
}
