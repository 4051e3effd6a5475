// Package verify holds the verifier's views: Verify in the Tester tab, and two versions played side by side in the Diff tab.
//
// It is internal to the application, and not part of the public API.
package verify

import (
	"context"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/session/job"
	"wbpsm/runtime/verify"
)

// Host is what the view needs from its tab.
type Host interface {
	ShowVerify()
	Verified()
	// Point highlights the item at a path in the tab's graph. Reveal opens the path in its editor.
	Point(file *model.File, path model.Path)
	Reveal(file *model.File, path model.Path)
	// RevealCause opens a key in the Animate tab, or a part in the Widget tab.
	RevealCause(verify.Cause)
	// OpenToVerify opens another machine by itself, in this view.
	OpenToVerify(file *model.File)
	// SelectPointed selects the highlighted item, so that the inspector shows it.
	SelectPointed()
	// ShowSteps shows a program in the preview after the first count steps. If playing is set, the preview runs on from there.
	ShowSteps(program *runtime.Program, steps []model.Step, count int, playing bool)
	// Create opens a new test of the subject. Its title is the subject's title plus the suffix.
	Create(subject *model.File, suffix string, build func(model.Reference) *model.Sequence)
	ShowDebugger()
	Fail(title string, err error)
}

const (
	// searchDelay is how long after the last edit a search starts while the view is hidden.
	searchDelay = 600 * time.Millisecond
	// maxAutoStates is the number of states above which a machine is searched only while the view is visible.
	maxAutoStates = 2000
	// initialBudget limits an automatic search to a few seconds.
	initialBudget = 200_000
)

// Panel is the Verify view.
type Panel struct {
	View     fyne.CanvasObject
	Commands []*command.Command

	host    Host
	loop    session.Loop
	focus   session.Focus
	visible bool
	// subject and options are the inputs of the search. pending is set until the search starts.
	subject       *model.Bundle
	options       verify.Options
	pending       bool
	cancelDelay   func()
	search        *job.Job[verify.Report]
	testGenerator *job.Job[verify.Suite]
	// shown is the report that the view was last filled from.
	shown      *verify.Report
	showsSheet bool

	actions      actions
	toolbar      command.Toolbar
	player       *StepPlayer
	paths        *twoPaths
	findings     *findings
	sheet        *contactSheet
	header       *fyne.Container
	icon         *kit.Icon
	verdict      *kit.Label
	searchSize   *kit.Label
	hint         *kit.Hint
	stopOrResume *kit.Button
	banner       *kit.Banner
	empty        *fyne.Container
}

// New returns the view, with nothing to verify yet.
func New(host Host, loop session.Loop) *Panel {
	p := &Panel{host: host, loop: loop, cancelDelay: func() {}, banner: kit.NewBanner(0), empty: kit.Grow()}
	p.search = job.New[verify.Report](loop, p.searchChanged)
	p.testGenerator = job.New[verify.Suite](loop, p.testsGenerated)
	p.player, p.paths = NewStepPlayer(loop, p.showAfter), newTwoPaths(loop)
	p.addCommands()
	p.findings, p.sheet = newFindings(p), newContactSheet(p)
	p.icon, p.verdict, p.searchSize = kit.NewIcon(nil, palette.Muted), kit.NewLabel("", kit.Strong, palette.Text), kit.Caption("")
	tool := p.toolbar.Button
	p.hint, p.stopOrResume = kit.NewHint(p.searchSize, ""), tool("Stop", p.actions.stopOrResume)
	p.header = kit.Line(p.icon, p.verdict, kit.Grow(kit.Pad(kit.Tight, 0, p.hint)), p.stopOrResume)
	// The buttons have a line of their own, and the banner comes last, so that a search moves neither them nor the findings.
	tools := kit.Line(tool("Fix all", p.actions.fixAll), tool("Contact sheet", p.actions.sheet), tool("Generate tests", p.actions.generate))
	top := kit.Column(kit.Tight, kit.Sized(0, kit.Height-2, p.header), kit.Wrapping(tools))
	pages := kit.Grow(p.findings.view, p.sheet.view, p.empty)
	p.View = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, top), kit.Separator(), pages, p.banner.Container)
	return p
}

// Follow sets the window's current document, and the definition or group to verify, which may be nil. If the subject has
// changed, Follow drops the old findings.
func (p *Panel) Follow(focus session.Focus, subject *model.Bundle) {
	if focus.Session != p.focus.Session {
		p.stopPlaying()
	}
	asUnreal := focus.Session != nil && focus.Outermost().AsUnreal
	p.focus = focus
	if job.SameDocuments(subject, p.subject) && asUnreal == p.options.AsUnreal {
		if p.search.Result != nil {
			p.noteCount() // the search may have been made for a test of this document
		}
		return
	}
	p.subject, p.options, p.pending = subject, verify.Options{AsUnreal: asUnreal, Budget: initialBudget}, subject != nil
	p.cancelDelay()
	p.search.Drop()
	p.testGenerator.Drop()
	p.list(nil) // Fyne may ask the lists for their rows even while they are hidden
	if p.pending && !slices.ContainsFunc(subject.Files, isTooLargeForAutoSearch) {
		p.cancelDelay = p.loop.After(searchDelay, p.start)
	} else {
		p.noteCount()
	}
	p.SetVisible(p.visible)
}

func isTooLargeForAutoSearch(file *model.File) bool {
	def, ok := file.Document.(*model.Definition)
	return ok && len(def.States) > maxAutoStates
}

// SetVisible records whether the view is visible. If it is, a pending search starts at once.
func (p *Panel) SetVisible(visible bool) {
	p.visible = visible
	switch {
	case !visible:
		p.stopPlaying()
	case p.pending:
		p.start()
	default:
		p.show()
	}
}

// Count returns the number of findings that have not been accepted.
func (p *Panel) Count() int {
	if p.search.Result == nil {
		return 0
	}
	return len(p.search.Result.Findings)
}

// Report returns the result of the search of the current subject, or nil if there is none yet.
func (p *Panel) Report() *verify.Report { return p.search.Result }

// FindingAt returns the first finding, open or accepted, at a path of the subject's own file, and a function that shows it.
// It returns nil if there is none.
func (p *Panel) FindingAt(path model.Path) (*verify.Finding, func()) {
	if p.search.Result == nil {
		return nil, nil
	}
	all := slices.Concat(p.search.Result.Findings, p.search.Result.Accepted)
	at := slices.IndexFunc(all, func(f verify.Finding) bool { return f.File.Document == p.subject.Root.Document && f.Path == path })
	if at < 0 {
		return nil, nil
	}
	return &all[at], func() {
		p.showsSheet = false
		p.host.ShowVerify()
		p.findings.pick(at)
	}
}

// playFinding plays the chosen finding: its two paths side by side if it has two, and otherwise its witness in the preview.
func (p *Panel) playFinding() {
	if f := p.findings.finding(); f != nil && f.Other != nil {
		p.paths.play()
		p.player.seek(p.player.listed)
	} else {
		p.player.play()
	}
}

func (p *Panel) stopPlaying() {
	p.player.stop()
	p.paths.stop()
}

// StatusChip returns a chip that counts the open findings. It is grey if all are visual, which is common in an unfinished machine.
func (p *Panel) StatusChip() (chip diagram.Chip) {
	if p.Count() == 0 {
		return chip
	}
	chip = diagram.Chip{Text: "Verify: " + words.Count(p.Count(), "finding"), Tone: palette.Muted}
	isBehavioral := func(f verify.Finding) bool { return f.Check != verify.Pop && f.Check != verify.PathDependentLook }
	if slices.ContainsFunc(p.search.Result.Findings, isBehavioral) {
		chip.Tone = palette.Amber
	}
	return chip
}

// ShowsContactSheet reports whether the contact sheet is shown. It needs the tab's full height.
func (p *Panel) ShowsContactSheet() bool { return p.showsSheet }

func (p *Panel) start() {
	p.cancelDelay()
	subject, options := p.subject, p.options
	p.pending = false
	p.search.Start(func(ctx context.Context, progress func(int)) (*verify.Report, error) {
		options.Progress = progress
		return verify.Run(ctx, subject, options)
	})
	p.show()
}

func (p *Panel) searchChanged() {
	p.show()
	if !p.search.Running() {
		p.noteCount()
		p.host.Verified()
	}
}

// noteCount records the number of findings in the open document's health. It stays there during the next search, so that the document
// does not read as healthy after every edit.
func (p *Panel) noteCount() {
	if p.isEditable() {
		p.focus.Findings = p.Count()
	}
}

func (p *Panel) list(report *verify.Report) {
	if report != p.shown {
		p.shown = report
		p.stopPlaying()
		p.findings.list(report)
		p.sheet.list(report)
	}
}

func (p *Panel) show() {
	if !p.visible {
		return
	}
	report := p.search.Result
	p.list(report)
	empty := p.emptyMessage()
	kit.ShowIf(p.empty, empty != nil)
	if empty != nil {
		p.empty.Objects = []fyne.CanvasObject{empty}
	}
	kit.ShowIf(p.findings.view, empty == nil && !p.showsSheet)
	kit.ShowIf(p.sheet.view, empty == nil && p.showsSheet)
	p.showHeader(report)
	p.toolbar.Update()
	p.View.Refresh()
}

func (p *Panel) showHeader(report *verify.Report) {
	verdict, searchSize, tip, gaps, tone := "Not verified", "", "", "", palette.Muted
	switch {
	case p.search.Running():
		verdict, searchSize = "Searching…", words.Count(p.search.Done(), "move")+" tried"
	case report != nil:
		verdict, tone, gaps = report.Verdict(), palette.Amber, strings.Join(report.Gaps, " ")
		if slices.ContainsFunc(report.Findings, isSevere) {
			tone = palette.Red
		}
		switch {
		case report.Passed():
			tone = palette.Green
		case len(report.Findings) == 0:
			verdict = "Unfinished"
		case !report.Finished():
			verdict = words.Count(len(report.Findings), "finding") + " so far"
		}
		searchSize = extentLine(report.Extent)
		tip = "How far the search went\n" + extentText(report.Extent)
		if p.options.AsUnreal {
			searchSize = "Blends off · " + searchSize
		}
	}
	if gaps != "" {
		gaps = "The search is unfinished, so this is not a pass. " + gaps
	} else if report != nil && !p.search.Running() {
		gaps = strings.Join(report.Unchecked, " ")
	}
	p.icon.Set(kit.Symbol(tone), tone)
	p.verdict.SetText(verdict)
	p.searchSize.SetText(searchSize)
	p.hint.Tip = tip
	p.banner.Set(gaps, palette.Amber)
	p.stopOrResume.SetText(p.stopOrResumeText())
	kit.ShowIf(p.stopOrResume, p.actions.stopOrResume.IsEnabled())
}

// emptyMessage returns a message that explains why there is nothing to list, or nil if there is something.
func (p *Panel) emptyMessage() fyne.CanvasObject {
	report := p.search.Result
	switch {
	case p.subject == nil:
		return kit.Empty("There is no machine to verify", "Open a definition, a group or a test of one.")
	case p.search.Err != nil:
		return kit.Empty("The machine cannot run", "Fix its errors, and it is verified automatically.")
	case p.search.Running():
		return kit.Empty("Trying every input…", "")
	case report == nil:
		return kit.Empty("The search was stopped", "This version of the machine has not been verified.")
	case p.showsSheet && len(report.Sheet) == 0:
		return kit.Empty("There is nothing to show", "Once states animate a widget, this shows how each change of state interrupts it.")
	case p.showsSheet || len(report.Findings)+len(report.Accepted) > 0:
		return nil
	case report.Finished():
		return kit.Empty("Nothing was found wrong", extentText(report.Extent)+" It is verified again after each edit.")
	}
	return kit.Empty("Nothing was found so far", extentText(report.Extent))
}

// showAfter shows the machine after some of the player's steps in the preview, and so in the graph and the debugger too.
func (p *Panel) showAfter(count int, _ time.Duration, playing bool) {
	if report := p.search.Result; report != nil {
		p.host.ShowSteps(report.Program, p.player.steps, count, playing)
	}
}

// isEditable reports whether the open document is exactly the version that was verified.
func (p *Panel) isEditable() bool {
	return p.subject != nil && p.focus.Session != nil && p.focus.Document() == p.subject.Root.Document
}

func (p *Panel) apply(e edit.Edit) {
	if !p.isEditable() {
		return
	}
	if err := p.focus.Apply(e); err != nil {
		p.host.Fail(e.Name+" cannot be done", err)
	}
}
