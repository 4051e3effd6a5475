package debugger

import (
	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/runtime/sim"
)

// ownTransition returns a transition of the open document, whose breakpoint is kept in its file, or nil.
func (p *Panel) ownTransition(at fileItem) *model.Transition {
	focus := p.running()
	if def := focus.Definition(); def != nil && at.path == focus.Path && at.item.Kind == editor.Transition && at.item.Index(def) >= 0 {
		return def.Transitions[at.item.Index(def)]
	}
	return nil
}

func (p *Panel) breaksAt(at fileItem) bool {
	t := p.ownTransition(at)
	return t != nil && t.Breakpoint || p.recorded().BreakpointOn(at.path, at.item) != nil
}

func (p *Panel) toggleBreak(at fileItem) {
	live, focus := p.recorded(), p.running()
	if b := live.BreakpointOn(at.path, at.item); b != nil {
		live.RemoveBreakpoint(b)
	} else if t := p.ownTransition(at); t != nil {
		path, _ := at.item.Path(focus.Definition())
		_ = focus.Apply(edit.Batch("Breakpoint", edit.Set(path.Field("bEnableBreakpoint"), !t.Breakpoint))) // the transition exists
	} else {
		live.AddBreakpoint(sim.Breakpoint{Path: at.path, Item: at.item})
	}
}

func (s *Side) breakpointLines() []line {
	p, program := s.panel, s.panel.machine().Program()
	lines := []line{{kind: heading, title: "Breakpoints"}}
	for _, b := range p.live.Breakpoints() {
		l := line{
			symbol: icons.Dot, tone: palette.Red, title: b.Title(program), tip: "Click to switch it off, or on again.",
			tap:    func() { p.play(func(*sim.Live) { b.Disabled = !b.Disabled }) },
			action: "Remove", act: func() { p.play(func(l *sim.Live) { l.RemoveBreakpoint(b) }) },
		}
		if b.Disabled {
			l.tone, l.value = palette.Muted, "off"
		} else if b.Hits > 0 {
			l.value = words.Count(b.Hits, "hit")
		}
		if l.title != "" {
			lines = append(lines, l)
		}
	}
	for _, file := range program.Bundle().Files {
		def, ok := file.Document.(*model.Definition)
		for i := 0; ok && i < len(def.Transitions); i++ {
			if t := def.Transitions[i]; t.Breakpoint {
				lines = append(lines, s.fileBreakpointLine(t, fileItem{file.Path, editor.Item{Kind: editor.Transition, ID: t.ID}}))
			}
		}
	}
	if len(lines) == 1 {
		lines = append(lines, line{kind: paragraph, title: "Right-click a state or a wire, or type a condition."})
	}
	return lines
}

func (s *Side) fileBreakpointLine(t *model.Transition, at fileItem) line {
	p := s.panel
	l := line{
		symbol: icons.Dot, tone: palette.Red, title: t.String(), tip: "This breakpoint is saved in its file.",
		tap: func() { p.Select(at.path, at.item) }, action: "Open", act: func() { p.reveal(at) },
	}
	if p.ownTransition(at) != nil {
		l.action, l.act = "Remove", func() { p.toggleBreak(at) }
	}
	return l
}

func (s *Side) addCondition(text string) {
	p := s.panel
	if p.live == nil {
		return
	}
	condition, err := sim.ParseCondition(text, p.machine())
	if s.refusal = ""; err != nil {
		s.refusal = "No breakpoint was set: " + err.Error() + "."
		p.refresh()
		s.scrollToCondition()
		return
	}
	s.forgetCondition()
	kit.Unfocus(s.condition)
	p.play(func(l *sim.Live) { l.AddBreakpoint(sim.Breakpoint{Condition: condition}) })
}
