// Package tester is the Tester tab. It shows a machine's graph above one of five views: the tests, their coverage, the fuzzer,
// the requirements and the verifier. The definition or group that the tab is about is called its subject.
//
// It is internal to the application, and not part of the public API.
package tester

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/session/suite"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify"
)

// Host is what the tab needs from the window.
type Host interface {
	// Tests lists the tests in the folder, and those that are open.
	Tests() []suite.Test
	// TestsRan is called when there are new results.
	TestsRan()
	ShowTester()
	// OpenTest shows a test in the tab. OpenTested opens the subject of the test that is shown.
	OpenTest(suite.Test)
	OpenTested()
	// CreateTest opens a new test. It calls build with the reference from the test's file to the subject.
	CreateTest(subject *model.File, title string, build func(model.Reference) *model.Sequence)
	// RunAlone runs the open document by itself, if it was opened as part of another machine.
	RunAlone()
	ShowDebugger()
	// EnterNested makes the window show the machine of a nested widget, or with no name that of the outermost one.
	EnterNested(model.PartName)
	// References returns a reference from the open document to each file of the given kinds in the folder.
	References(kinds ...model.FileKind) []string
	Reveal(file *model.File, path model.Path)
	RevealCause(verify.Cause)
	// OpenToVerify opens a machine by itself, in this tab.
	OpenToVerify(file *model.File)
	Fail(title string, err error)
}

// Panel is the Tester tab.
type Panel struct {
	View fyne.CanvasObject
	Menu *command.Command
	// Suite keeps running while the tab is hidden.
	Suite *suite.Suite

	host Host
	loop session.Loop
	// focus is the window's current document. It is kept up to date even while the tab is not visible.
	focus   session.Focus
	visible bool

	views        []*view
	current      *view
	tests        *testsView
	fuzzer       *fuzzer
	verifier     *verifier
	requirements *requirementsView
	graph        *graph
	dock         *kit.Dock
	toolbar      command.Toolbar
	tools        *fyne.Container
	summary      *kit.Button
}

// view is one of the pages below the graph. To add one, put it in the list in [New].
type view struct {
	name, help string
	object     fyne.CanvasObject
	button     *kit.Button
	update     func(session.Change)
	// coverage, if set, returns the coverage to mark on the graph instead of the run. It may return nil.
	coverage func() *tester.Coverage
}

// New returns the tab, with no document yet.
func New(host Host, loop session.Loop) *Panel {
	p := &Panel{host: host, loop: loop}
	p.Suite = suite.New(loop, host.Tests, host.TestsRan)
	p.Suite.OnProgress(p.showProgress)
	p.graph, p.tests, p.fuzzer = newGraph(p), newTestsView(p), newFuzzer(p)
	p.verifier, p.requirements = newVerifier(p), newRequirementsView(p)
	p.views = []*view{p.tests.view(), newCoverage(p), p.fuzzer.view, p.requirements.view, p.verifier.view}
	p.current, p.tools, p.summary = p.views[0], kit.Line(), kit.NewChip("", p.summaryTapped)
	p.Menu = p.commands()
	pages := kit.Grow()
	for _, v := range p.views {
		pages.Add(v.object)
	}
	p.dock = kit.NewDock(kit.Top, p.graph.view, pages, 200, 90)
	p.dock.MinContentExtent = 400 // in a low window, the graph gives way to a finding and its pictures
	p.View = kit.Column(0, kit.Bar(p.tools), kit.Grow(p.dock))
	return p
}

// Follow sets the window's current document. The window calls it even while the tab is hidden.
func (p *Panel) Follow(focus session.Focus) {
	if focus.Session != p.focus.Session {
		p.tests.player.reset()
		if p.verifier.panel.Count() > 0 || p.Suite.Failing() > 0 {
			p.loop.After(0, p.host.TestsRan) // the chip beside the tabs counts the old document's failing tests or findings
		}
		// Fyne may lay out the list before it is filled again, so drop the old document's rows now.
		p.tests.rows.builders, p.tests.justOpened = nil, focus.Session
		if focus.Session != nil && focus.Document().FileKind() == model.SequenceFile {
			p.current = p.views[0]
		}
	}
	p.focus = focus
	p.verifier.follow()
}

// Update refreshes the tab after a change. A focus with no document leaves the tab idle.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	p.visible = focus.Session != nil
	if !p.visible {
		p.tests.player.pause()
		p.verifier.updateVisibility()
		return
	}
	p.Follow(focus)
	if change == session.View {
		return
	}
	if change == session.Everything {
		for _, v := range p.views {
			kit.ShowIf(v.object, v == p.current)
		}
	}
	p.current.update(change)
	p.graph.update(change)
	if change == session.Everything {
		p.verifier.updateVisibility()
	}
	if change != session.Run {
		if _, _, running := p.Suite.Progress(); !running {
			p.showProgress()
		}
		p.toolbar.Update()
	}
}

func (p *Panel) switchTo(v *view) {
	p.tests.player.pause()
	p.current = v
	p.host.ShowTester()
	if p.visible {
		p.Update(p.focus, session.Everything)
	}
	p.dock.Refresh()
}

// Rerun runs the tests that are new, or whose files have changed.
func (p *Panel) Rerun() { p.Suite.Refresh() }

// ownTests returns the tests that run the open document. If that is a test, they are the tests of its subject, itself included.
func (p *Panel) ownTests() []suite.Entry {
	if p.focus.Session == nil {
		return nil
	}
	path := p.focus.Path
	if root := p.focus.Bundle.Root; root.Document.FileKind() == model.SequenceFile && root.Driven() != nil {
		path = root.Driven().Path
	}
	return xslices.Filter(p.Suite.Entries, func(e suite.Entry) bool { return e.Runs(path) || e.Session == p.focus.Session })
}

func (p *Panel) failingTests() []suite.Entry {
	return xslices.Filter(p.ownTests(), func(e suite.Entry) bool { return !e.Passed() })
}

// showProgress updates the chip that says how many tests have run, or how many of the open document's pass.
func (p *Panel) showProgress() {
	done, total, running := p.Suite.Progress()
	count, failing := len(p.ownTests()), len(p.failingTests())
	text, tone := fmt.Sprintf("%d of %[1]d passing", count), palette.Green
	tip := "The tests that run this file\nThey run again whenever a machine changes, saved or not."
	switch {
	case running:
		text, tone, tip = fmt.Sprintf("Running %d of %d · Cancel", done+1, total), palette.Amber, "Stop running the tests"
	case count == 0:
		text, tone = "No tests", palette.Muted
	case failing > 0:
		text, tone = fmt.Sprintf("%d of %d failing", failing, count), palette.Red
	}
	if p.summary.WithTip(tip).Tint(tone).SetText(text) {
		kit.Relayout(p.tools)
	}
}

func (p *Panel) summaryTapped() {
	if _, _, running := p.Suite.Progress(); running {
		p.Suite.Cancel()
		return
	}
	own := p.ownTests()
	if len(own) == 0 {
		p.switchTo(p.views[0])
		return
	}
	picker := kit.Picker{Prompt: "Open a test"}
	for _, entry := range own {
		detail := "passes"
		if !entry.Passed() {
			detail = "FAILS"
		}
		picker.Add(kit.Option{Text: entry.Title, Detail: detail, Current: entry.Session == p.focus.Session,
			Choose: func() { p.open(entry) }})
	}
	picker.ShowBelow(p.summary)
}

func (p *Panel) open(entry suite.Entry) {
	p.current = p.views[0]
	p.host.OpenTest(entry.Test)
}

// subject returns the open definition or group, or the one that the open test runs. It returns nil if there is none.
func (p *Panel) subject() *model.Bundle {
	if p.focus.Session == nil {
		return nil
	}
	switch bundle := p.focus.Bundle; bundle.Root.Document.FileKind() {
	case model.DefinitionFile, model.GroupFile:
		return bundle
	case model.SequenceFile:
		subject, _ := tester.Subject(bundle)
		return subject
	default:
		return nil
	}
}

// Create opens a new test of a definition or a group. Its title is the subject's title plus the suffix.
func (p *Panel) Create(subject *model.File, suffix string, build func(model.Reference) *model.Sequence) {
	p.current = p.views[0]
	p.host.CreateTest(subject, p.titleOf(subject)+suffix, build)
}

// titleOf returns the title of one of the subject's files. A file with no path can only be the open document.
func (p *Panel) titleOf(file *model.File) string {
	return cmp.Or(words.FileTitle(file.Path), p.focus.Title)
}

// ShowSteps replaces the preview's recording with the steps, and shows the subject after the first count of them.
func (p *Panel) ShowSteps(program *runtime.Program, steps []model.Step, count int, playing bool) {
	// The steps are for the subject alone, and must not replace its parent's run.
	if len(p.focus.Parents) > 0 {
		p.host.RunAlone()
	}
	p.tests.player.reset()
	p.focus.Play(func(l *sim.Live) {
		l.LoadSteps(program, steps, count)
		if playing {
			l.SetPaused(false)
		}
	})
}
