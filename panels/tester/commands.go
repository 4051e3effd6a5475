package tester

import (
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
)

type cmd = command.Command

func (p *Panel) hasSubject() bool { return p.subject() != nil }

// commands returns the Test menu, and fills the toolbar from it.
func (p *Panel) commands() *cmd {
	var views []*cmd
	for _, v := range p.views {
		c := &cmd{
			Name: v.name, Help: v.help, Do: func() { p.turnTo(v) },
			Enabled: func() bool { return p.hasSubject() || p.visible }, Checked: func() bool { return p.visible && p.shown == v },
		}
		views = append(views, c)
		v.button = p.toolbar.Button(v.name, c)
		p.tools.Add(v.button)
	}
	hasTests := func() bool { return len(p.Suite.Entries) > 0 }
	runAll := &cmd{
		Name: "Run all tests", Help: "Run every sequence in the folder again.", Keys: command.CtrlShift(fyne.KeyT), WhileTyping: true, Enabled: hasTests,
		Do: func() {
			p.Suite.RunAll()
			p.pollProgress()
		},
	}
	structural := &cmd{
		Name: "Structural mode", Help: "Ask only the graph: no rule, tag, condition or interrupt priority refuses a change.",
		Enabled: hasTests, Checked: func() bool { return p.Suite.Structural },
		Do: func() {
			p.Suite.Structural = !p.Suite.Structural
			p.Rerun()
			p.toolbar.Update()
		},
	}
	p.tools.Objects = append(p.tools.Objects, kit.Grow(), p.summary, p.toolbar.Button("Structural", structural), p.toolbar.Button("Run all", runAll))
	return &cmd{Name: "Test", Items: slices.Concat(
		views, []*cmd{nil, p.sequences.overview.create, runAll, structural, nil}, p.sequences.commands, []*cmd{nil}, p.fuzzer.commands, []*cmd{nil}, p.verifier.panel.Commands,
	)}
}

func (p *Panel) newSequenceCommand() *cmd {
	return &cmd{
		Name: "New sequence", Help: "Start a test of this machine.", Keys: command.Ctrl(fyne.KeyT), WhileTyping: true, Enabled: p.hasSubject,
		Do: func() {
			p.create(p.subject().Root, "Test", func(subject model.Reference) *model.Sequence { return &model.Sequence{Definition: subject} })
		},
	}
}

// addCommands makes the commands of the open sequence, and returns the two lines of its buttons.
func (s *sequences) addCommands() (play, build []fyne.CanvasObject) {
	open := func() bool { return s.p.visible && s.p.shown == s.p.views[0] && s.sequence() != nil }
	runs := func() bool { return open() && s.player.program() != nil && len(s.sequence().Steps) > 0 }
	picked := func() bool { return open() && s.picked() >= 0 }
	ran := func() bool { return picked() && s.result() != nil && s.picked() < len(s.result().Ends) }
	var add, expect *kit.Button
	run := &cmd{Name: "Play the sequence", Help: "Play the steps in the preview, up to the first that fails.", Keys: command.Plain(fyne.KeyF6),
		Enabled: runs, Checked: s.player.playing, Do: s.player.toggle}
	step := &cmd{Name: "Next step", Help: "Take one more step.", Keys: command.Plain(fyne.KeyDown), Do: s.player.step,
		Enabled: func() bool { return runs() && s.picked() < len(s.sequence().Steps)-1 }}
	back := &cmd{Name: "Previous step", Keys: command.Plain(fyne.KeyUp), Enabled: picked, Do: func() { s.pick(s.picked() - 1) }}
	rewind := &cmd{Name: "Back to the start", Help: "Show the machine before any step.", Keys: command.Plain(fyne.KeyHome), Enabled: runs, Do: func() { s.pick(-1) }}
	debug := &cmd{Name: "Open in the debugger", Help: "Look at the instant after the selected step or, with none, of the first failure.",
		Enabled: runs, Do: func() { s.debug(s.picked()) }}
	addStep := &cmd{Name: "Add step…", Help: "Add an input after the selected step.", Keys: command.Plain(fyne.KeyN), Enabled: open, Do: func() { s.offerSteps(add) }}
	expectNow := &cmd{Name: "Expect what happens now", Help: "Expect the state that the selected step leads to, and all that it changes but the pose.",
		Keys: command.Plain(fyne.KeyX), Enabled: ran, Do: func() { s.expectNow(s.picked()) }}
	expectOne := &cmd{Name: "Expect…", Help: "Choose one thing to expect, from all that is so after the selected step.", Enabled: ran, Do: func() { s.offerClaims(expect) }}
	acceptAll := &cmd{Name: "Accept all that happens", Help: "After a change that was meant: expect the new value wherever a step fails.",
		Enabled: func() bool { return open() && s.hasMismatches() }, Do: s.acceptAll}
	s.stepMenu = &cmd{Name: "Selected step", Enabled: picked, Items: []*cmd{
		{Name: "Note…", Enabled: picked, Do: func() { s.offerWord(s.pickedWord("Comment"), s.more) }},
		{Name: "Send to a track or a child…", Enabled: picked, Do: func() { s.offerWord(s.pickedWord("Machine"), s.more) }},
		nil,
		{Name: "Move up", Keys: command.Ctrl(fyne.KeyUp), Enabled: func() bool { return picked() && s.picked() > 0 }, Do: func() { s.move(s.picked(), -1) }},
		{Name: "Move down", Keys: command.Ctrl(fyne.KeyDown), Enabled: func() bool { return picked() && s.picked() < len(s.sequence().Steps)-1 },
			Do: func() { s.move(s.picked(), 1) }},
		{Name: "Duplicate step", Keys: command.Ctrl(fyne.KeyD), Enabled: picked, Do: func() { s.insert("Duplicate step", s.sequence().Steps[s.picked()]) }},
		{Name: "Delete step", Keys: command.Plain(fyne.KeyDelete, fyne.KeyBackspace), Enabled: picked, Do: func() { s.remove(s.picked()) }},
	}}
	s.commands = []*cmd{run, step, back, rewind, debug, nil, addStep, expectNow, expectOne, acceptAll, s.stepMenu}
	tool := s.p.toolbar.Button
	s.accept = tool("Accept all", acceptAll)
	add, expect, s.more = tool("Add step…", addStep), tool("Expect…", expectOne), tool("More", s.stepMenu)
	return []fyne.CanvasObject{tool("Play", run), tool("Step", step), tool("Rewind", rewind), tool("Debug", debug)},
		[]fyne.CanvasObject{add, tool(expectNow.Name, expectNow), expect, s.more}
}
