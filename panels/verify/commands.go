package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/panels/command"
	"wbpsm/runtime/verify"
)

type cmd = command.Command

type actions struct {
	stopOrResume, sheet, generate, fixAll                         *cmd
	play, debug, save, editCause, goTo, accept, reopen, fix, mark *cmd
}

func (p *Panel) addCommands() {
	chosen := func(condition func(*verify.Finding) bool) func() bool {
		return func() bool {
			return p.visible && !p.showsSheet && p.findings.finding() != nil && condition(p.findings.finding())
		}
	}
	hasWitness := chosen(func(f *verify.Finding) bool { return f.Witness != nil })
	several := chosen(func(*verify.Finding) bool { return len(p.findings.items) > 1 })
	a := &p.actions
	a.stopOrResume = &cmd{Name: "Stop or resume verifying",
		Help:    "Stop the search, or search again with ten times the budget if it ran out.",
		Enabled: func() bool { return p.visible && p.stopOrResumeText() != "" }, Do: p.toggleSearch}
	a.sheet = &cmd{Name: "Contact sheet", Help: "See each change of state interrupt the motion at several points, with the pops marked.",
		Enabled: func() bool { return p.subject != nil }, Checked: func() bool { return p.visible && p.showsSheet }, Do: func() {
			p.showsSheet = !p.showsSheet || !p.visible
			p.findings.choose(p.findings.chosen)
			p.host.ShowVerify()
		}}
	a.generate = &cmd{Name: "Generate tests", Help: "Open a few new tests that together take every reachable transition.", Do: p.generate,
		Enabled: func() bool { return p.subject != nil && p.search.Err == nil && !p.testGenerator.Running() }}
	a.play = &cmd{Name: "Play the finding", Help: "Play the shortest input that shows it.", Enabled: hasWitness, Do: p.playFinding}
	a.debug = &cmd{Name: "Open the finding in the debugger", Enabled: hasWitness, Do: func() {
		p.player.seek(p.player.listed)
		p.host.ShowDebugger()
	}}
	a.save = &cmd{Name: "Save the finding as a test", Help: "The test expects what happens now.", Enabled: hasWitness, Do: func() {
		f := p.findings.finding()
		p.create(p.subject.Root, words.PascalCase(strings.ReplaceAll(string(f.Check), "-", " ")), f.Witness)
	}}
	a.editCause = &cmd{Name: "Edit the finding's cause", Help: "Show the key or the part that causes it.",
		Enabled: chosen(func(f *verify.Finding) bool { return f.Cause != nil }),
		Do:      func() { p.host.RevealCause(*p.findings.finding().Cause) }}
	a.goTo = &cmd{Name: "Go to the finding", Help: "Show the state, the transition or the field that it is about.",
		Enabled: chosen(func(*verify.Finding) bool { return true }),
		Do:      func() { p.host.Reveal(p.findings.finding().File, p.findings.finding().Path) }}
	a.fix = &cmd{Name: "Fix the finding", Do: func() { p.apply(p.findings.finding().Fixes[0]) },
		Enabled: chosen(func(f *verify.Finding) bool { return p.isEditable() && len(f.Fixes) > 0 })}
	a.mark = &cmd{Name: "Mark the finding as meant", Help: "Say so on the transition, the state or the key that it is about.",
		Do:      func() { p.apply(p.findings.finding().Marks[0]) },
		Enabled: chosen(func(f *verify.Finding) bool { return p.isEditable() && len(f.Marks) > 0 })}
	a.fixAll = &cmd{Name: "Fix all findings", Help: "Apply the first fix of every finding that has one, as one undo step.",
		Enabled: func() bool { return p.isEditable() && p.Count() > 0 && p.search.Result.Fixable() },
		Do:      func() { p.apply(p.search.Result.FixAll()) }}
	a.accept = &cmd{Name: "Accept the finding…", Help: "Record in the file why this is intended.", Do: func() { p.findings.askForNote() },
		Enabled: chosen(func(*verify.Finding) bool { return p.isEditable() && !p.findings.isAccepted(p.findings.chosen) })}
	a.reopen = &cmd{Name: "Reopen the finding", Help: "Remove its acceptance from the file.", Do: func() {
		reopen, _ := p.findings.finding().Reopen(p.focus.Document())
		p.apply(reopen)
	}, Enabled: chosen(func(f *verify.Finding) bool {
		_, inThisFile := f.Reopen(p.subject.Root.Document)
		return p.isEditable() && inThisFile
	})}
	p.Commands = []*cmd{a.sheet, a.generate, a.fixAll, a.stopOrResume, {Name: "Selected finding", Enabled: a.goTo.Enabled, Items: []*cmd{
		a.play, a.debug, a.save, a.editCause, a.goTo, nil, a.fix, a.mark, a.accept, a.reopen, nil,
		{Name: "Next finding", Keys: command.Plain(fyne.KeyF8), Enabled: several, Do: func() { p.findings.step(1) }},
		{Name: "Previous finding", Keys: command.Plain(fyne.KeyF7), Enabled: several, Do: func() { p.findings.step(-1) }},
	}}}
}

func (p *Panel) create(subject *model.File, suffix string, sequence *model.Sequence) {
	p.host.Create(subject, suffix, func(reference model.Reference) *model.Sequence {
		test := *sequence
		test.Definition = reference
		return &test
	})
}

// stopOrResumeText returns the text of the button that stops or repeats the search, or "" if neither is possible.
func (p *Panel) stopOrResumeText() string {
	switch report := p.search.Result; {
	case p.search.Running():
		return "Stop"
	case report != nil && report.Tried >= p.options.Budget:
		return "Search further"
	case report == nil && p.search.Err == nil && p.subject != nil:
		return "Search again"
	}
	return ""
}

func (p *Panel) toggleSearch() {
	if p.search.Running() {
		p.search.Drop()
		p.show()
		return
	}
	if p.search.Result != nil {
		p.options.Budget *= 10
	}
	p.start()
}

func (p *Panel) generate() {
	subject, options := p.subject, p.options
	p.testGenerator.Start(func(ctx context.Context, _ func(int)) (*verify.Suite, error) {
		return verify.Cover(ctx, subject, options)
	})
	p.toolbar.Update()
}

func (p *Panel) testsGenerated() {
	p.toolbar.Update()
	switch suite := p.testGenerator.Result; {
	case p.testGenerator.Err != nil:
		p.host.Fail("No tests can be generated", p.testGenerator.Err)
	case suite == nil:
	case len(suite.Sequences) == 0:
		p.host.Fail("No tests can be generated", errors.New("the machine has no transition that can be taken"))
	case p.subject.Root.Path == "":
		p.host.Fail("Save the machine first", errors.New("a test is a file of its own that names the machine's file"))
	default:
		// Open them in reverse, so that the first one ends up shown.
		subject := p.subject.Root
		for i, sequence := range slices.Backward(suite.Sequences) {
			p.create(subject, fmt.Sprintf("Tour%d", i+1), sequence)
		}
	}
}
