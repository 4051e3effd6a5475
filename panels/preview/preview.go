// Package preview shows the running machine on its widget, with a control for each input that the machine accepts.
//
// It is internal to the application, and not part of the public API.
package preview

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas"
	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/screenmenu"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/widget"
)

// Host is what the preview needs from the window.
type Host interface {
	// SetAsUnreal recompiles a document, with or without [runtime.Options.AsUnreal].
	SetAsUnreal(*session.Session, bool)
	// EnlargePreview moves the preview to the middle of the window, or back. PreviewEnlarged reports where it is.
	EnlargePreview()
	PreviewEnlarged() bool
	// EditPart opens the widget editor on a part, given by its index in the pose.
	EditPart(index int)
	// EnterNested makes the window show the machine of a nested widget.
	EnterNested(model.PartName)
}

// Panel is the preview.
type Panel struct {
	View     *fyne.Container
	Stage    *canvas.Stage
	Commands Commands

	host     Host
	focus    session.Focus
	now      func() time.Time
	stage    *stage
	scrubber *kit.Scrubber
	mode     *kit.Button
	screen   *screenmenu.Menu
	// screenLink opens the screen menu. It is shown in scrubLine.
	screenLink *kit.Button
	scrubLine  *fyne.Container
	toolbar    command.Toolbar
	asUnreal   *kit.Button
	pause      *kit.Button
	speed      *kit.Button
	header     *fyne.Container
	// heading says whose run the preview shows.
	heading *kit.Label
	// goLive replaces restart while the run is rewound.
	restart, goLive *kit.Button
	controls        *fyne.Container
	// banner is in notices, which lies over the stage, so that a message neither resizes the widget nor moves a button.
	banner    *kit.Banner
	notices   *fyne.Container
	noWidget  *fyne.Container
	addWidget *kit.Button
	chips     *chipRows
	// following takes the place of the chips while the run is a game's.
	following *followingNote
}

// New returns a preview with no document yet.
func New(host Host, now func() time.Time) *Panel {
	p := &Panel{host: host, now: now, banner: kit.NewBanner(5)}
	p.stage = &stage{panel: p}
	p.screenLink = kit.NewLink("", palette.Accent, func() { p.screen.PopUp(p.screenLink) })
	p.screen = screenmenu.New(p.languages, func(picker *kit.Picker) { picker.ShowBelow(p.screenLink) }, func() {
		p.play(func(l *sim.Live) { l.SetViewport(p.screen.Screen().Size) })
	})
	p.screenLink.Tip = p.screen.Command.Help
	p.Commands = p.commands()
	p.chips, p.Stage, p.scrubber = newChipRows(p), canvas.NewStage(now, p.stage.showWithHint, p.stage), newScrubber(p)
	p.Stage.UsesKey = p.stage.usesKey
	p.scrubLine = kit.LineWith(kit.Tight, kit.Grow(p.scrubber.InputSurface), p.screenLink)
	c, tool := &p.Commands, p.toolbar.Button
	p.asUnreal = kit.NewLink("", palette.Muted, c.AsUnreal.Run).WithTip(c.AsUnreal.Name + "\n" + c.AsUnreal.Help)
	p.mode = kit.NewLink("", palette.Muted, func() { command.PopUp(c.Input.Items, p.mode) }).WithTip(c.Input.Help)
	viewLink := kit.NewLink("View", palette.Muted, nil).WithTip(c.ViewMenu.Help)
	viewLink.OnTap = func() { command.PopUp(c.ViewMenu.Items, viewLink) }
	p.heading = kit.Heading("Preview")
	p.header = kit.LineWith(0, kit.Grow(p.heading), p.mode, viewLink, p.asUnreal,
		kit.NewIconButton(icons.Expand, c.Enlarge.Name, c.Enlarge.Run))
	p.pause, p.speed, p.restart = tool("Pause", c.Pause), tool("1×", c.Speed), tool("Restart", c.Restart)
	p.goLive = kit.NewButton("Go live", func() { p.play((*sim.Live).GoLive) }).Tint(palette.Amber).
		WithTip("Go live\nYou are watching the recording, which ignores the pointer. Return to the present.")
	// The buttons whose text changes have a fixed width, or come last, so that no other button moves.
	p.controls = kit.LineWith(kit.Tight+1, kit.Sized(58, 0, p.pause), tool("Step", c.Step),
		kit.Sized(66, 0, container.NewStack(p.restart, p.goLive)), tool("Pin", c.Pin), p.speed)
	p.notices, p.following = kit.Floating(p.banner.Container), newFollowingNote(p)
	p.addWidget = kit.NewPrimaryButton("Add a widget", func() { _ = p.runner().Apply(edit.AddOptional("Widget")) })
	p.noWidget = kit.Empty("No widget to show", "Add the widget that the machine animates.", p.addWidget)
	p.View = kit.Column(kit.Gap, kit.Sized(0, 24, p.header), kit.Grow(p.Stage, p.noWidget, p.notices), p.scrubLine,
		p.controls, kit.Sized(0, chipsHeight, container.NewStack(p.chips.view, p.following.view)))
	return p
}

// runner returns the session whose machine the preview runs, or nil. If a nested widget was entered, it is that of the outermost
// widget.
func (p *Panel) runner() *session.Session {
	if p.focus.Session == nil {
		return nil
	}
	return p.focus.Outermost()
}

func (p *Panel) machine() (runtime.Machine, bool) {
	if p.runner() == nil {
		return runtime.Machine{}, false
	}
	return p.runner().Live.Machine()
}

// takesInput reports whether a machine runs that the user can give inputs to. A game's takes none.
func (p *Panel) takesInput() bool {
	_, running := p.machine()
	return running && !p.runner().Live.Following()
}

// subject returns the machine of the edited document if it is running, and otherwise that of the widget that was entered.
func (p *Panel) subject() (runtime.Machine, bool) {
	if root, loaded := p.machine(); !loaded {
		return root, false
	}
	if m, running := p.focus.Machine(); running {
		return m, true
	}
	entered, _ := p.runner().Live.Entered()
	return entered, entered.Running()
}

func (p *Panel) languages() []string {
	if m, running := p.machine(); running {
		return widget.Languages(m.Program().Bundle().Root)
	}
	return nil
}

// shownScreen returns the chosen screen, but with the size that the running machine has at the playhead. The two sizes may differ while
// a test plays or the recording is rewound.
func (p *Panel) shownScreen() widget.Screen {
	screen := p.screen.Screen()
	if size := p.runner().Live.Viewport(); size != screen.Size {
		return widget.Screen{Size: size, Language: screen.Language}
	}
	return screen
}

func (p *Panel) screenTitle() string {
	if shown := p.shownScreen(); shown != p.screen.Screen() {
		return tester.FormatSize(shown.Size)
	}
	return p.screen.Title()
}

// followLiveRun tells a running machine the chosen screen size, and which parts are under the pointer. Those can change while the
// pointer is still, because parts move.
func (p *Panel) followLiveRun(runner *session.Session) {
	live := runner.Live
	if live.Paused() || live.Rewound() || live.Pinned() != "" {
		return
	}
	if runner.Document().FileKind() != model.SequenceFile {
		live.SetViewport(p.screen.Screen().Size)
	}
	// The other panels see the result at the next frame. Notifying them now would never end if a hover moves its part away.
	if p.stage.pointer != nil {
		p.stage.hover()
	}
}

func (p *Panel) play(do func(*sim.Live)) {
	if runner := p.runner(); runner != nil {
		runner.Play(do)
	}
}

// Moved tells the preview that it has been moved in the window, and so is no longer under the pointer. Fyne reports that only once the
// pointer moves.
func (p *Panel) Moved() {
	p.stage.keyboardOffered = false
	if p.stage.pointer = nil; p.runner() != nil {
		p.stage.hover()
	}
}

// Update refreshes the preview after a change.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	p.focus = focus
	if focus.Session == nil || !change.Has(session.Run|session.Analysis|session.Selection) {
		return
	}
	runner := focus.Outermost()
	p.followLiveRun(runner)
	asUnrealText, modeText, modeTone := "Blends: on", devices[p.stage.device].name, palette.Accent
	if runner.AsUnreal {
		asUnrealText = "Blends: off"
	}
	if p.stage.editing {
		modeText, modeTone = "Edit", palette.Amber
	}
	headingTone := palette.Muted
	if runner.Live.Following() {
		headingTone = palette.Purple
	}
	p.heading.Set(strings.ToUpper(runner.Live.Source()), headingTone)
	p.following.update(runner.Live)
	if p.banner.Set(p.notice()) {
		kit.Relayout(p.notices)
	}
	p.chips.update(change)
	changed := []bool{
		p.pause.SetText(kit.PlayText(!runner.Live.Paused())), p.speed.SetText(fmt.Sprint(runner.Live.Speed(), "×")),
		kit.ShowIf(p.restart, !runner.Live.Rewound()), kit.ShowIf(p.goLive, runner.Live.Rewound()), p.asUnreal.SetText(asUnrealText),
		p.goLive.SetText(runner.Live.GoLiveText()), p.mode.SetText(modeText), p.screenLink.SetText(p.screenTitle()),
		p.updateWidget(change),
	}
	p.toolbar.Update()
	if slices.Contains(changed, true) {
		kit.Relayout(p.View, p.header, p.scrubLine, p.controls)
	}
	p.mode.Tint(modeTone)
	p.stage.answerKeyboardOffer()
	p.Stage.Refresh()
	p.scrubber.Refresh()
}

func (p *Panel) updateWidget(change session.Change) bool {
	if !change.Has(session.Analysis) {
		return false
	}
	shown := p.stage.show().Widget()
	kind := p.runner().Document().FileKind()
	kit.ShowIf(p.addWidget, shown == nil && (kind == model.DefinitionFile || kind == model.GroupFile))
	hasWidget := shown != nil && shown.Root != nil
	if own, _ := p.focus.Widget(); shown == nil && own != nil {
		hasWidget = true // the banner explains why no machine is running
	}
	kit.ShowIf(p.Stage, hasWidget)
	return kit.ShowIf(p.noWidget, !hasWidget)
}

func (p *Panel) notice() (string, palette.Tone) {
	runner := p.runner()
	m, running := p.machine()
	switch broken := validate.Count(runner.Problems, validate.Error) > 0; {
	case broken && running:
		return "This is the last version that had no errors.", palette.Red
	case !running && runner.Definition() != nil && len(runner.Definition().States) == 0:
		return "The machine runs as soon as it has a state.", palette.Accent
	case broken:
		return "The machine cannot run until its errors are fixed.", palette.Red
	}
	if speed := runner.Live.GameSpeed(); speed != 1 && runner.Live.Notice() == "" {
		return gameSpeedNotice(speed, m.Program().FollowsGameTime()), palette.Accent
	}
	if notice := runner.Live.Notice(); notice != "" || !runner.AsUnreal {
		return notice, palette.Amber
	}
	if features := validate.Extensions(runner.Problems); len(features) > 0 {
		return "Still runs here, but not in the third-party plugin: " + words.ListUpTo(2, features) + ".", palette.Amber
	}
	return "", palette.Amber
}

func gameSpeedNotice(speed float64, follows bool) string {
	game := "The game runs at " + tester.FormatGameSpeed(speed)
	if speed == 0 {
		game = "The game is paused"
	}
	if follows {
		return game + ", and this screen follows its time. See Run › Game speed."
	}
	return game + ", but this screen keeps to real time. See Run › Game speed."
}
