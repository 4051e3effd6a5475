package graph

import (
	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/panels/command"
)

func hasClass(s *model.State) bool { return !model.IsNone(s.StateClass) }

func (p *Panel) classCommands(c *Commands) {
	c.AddConduit = p.add(cmd{
		Name: "Add conduit", Help: "A fork that is never current: it takes the first of its ways out whose rules hold.",
		Keys: command.Plain(fyne.KeyD), Do: func() { p.board.AddConduit(p.spot()) },
	}, nil)
	c.MakeClass = p.add(cmd{
		Name: "Make class from this state…", Help: "Move what the state does to a file that other states can share.",
		Do: func() { p.host.MakeClass(p.board.State()) },
	}, p.stateThat(func(s *model.State) bool { return !hasClass(s) && s.Kind != model.KindConduit }))
	c.OpenClass = p.add(cmd{Name: "Open class", Keys: command.CtrlShift(fyne.KeyC), Do: func() { p.host.OpenClass(p.board.State()) }}, p.stateThat(hasClass))
}

// OpenClass implements [gesture.Host].
func (p *Panel) OpenClass(state *model.State) { p.whenReleased(func() { p.host.OpenClass(state) }) }
