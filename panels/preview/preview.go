// Package preview shows the running machine on its widget mock, with a control for each thing that it can be told.
//
// It is part of the application's interior, not of the offered API.
package preview

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/canvas"
	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/validate"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

// Host is what the preview needs of the window.
type Host interface {
	// SetAsUnreal compiles a document anew, with or without what only wbpsm shows.
	SetAsUnreal(*session.Session, bool)
	// EnlargePreview moves the preview to the middle of the window, or back; PreviewEnlarged tells where it is.
	EnlargePreview()
	PreviewEnlarged() bool
}

// Panel is the preview.
type Panel struct {
	View     *fyne.Container
	Stage    *canvas.Stage
	Commands Commands

	host     Host
	focus    session.Focus
	pose     runtime.Pose
	toolbar  command.Toolbar
	asUnreal *kit.Button
	pause    *kit.Button
	speed    *kit.Button
	head     *fyne.Container
	controls *fyne.Container
	banner   *kit.Banner
	noMock   *fyne.Container
	addMock  *kit.Button
	ways     *ways
}

// New returns a preview of nothing.
func New(host Host) *Panel {
	p := &Panel{host: host, banner: kit.NewBanner(5)}
	p.Commands, p.ways, p.Stage = p.commands(), newWays(p), canvas.NewStage(p.show)
	p.Stage.OnHover = func(parts []model.PartName) {
		if runner := p.runner(); runner != nil && runner.Live.Hover(parts) {
			runner.Changed(session.Run)
		}
	}
	p.Stage.OnPress = func(down bool) { p.play(func(l *sim.Live) { l.Press(down) }) }
	c, tool := &p.Commands, p.toolbar.Button
	p.asUnreal = kit.NewLink("", palette.Muted, c.AsUnreal.Run).WithTip(c.AsUnreal.Name + "\n" + c.AsUnreal.Help)
	p.head = kit.LineWith(0, kit.Grow(kit.Heading("Preview")), p.asUnreal, kit.NewIconButton(icons.Expand, c.Enlarge.Name, c.Enlarge.Run))
	p.pause, p.speed = tool("Pause", c.Pause), tool("1×", c.Speed)
	p.controls = kit.LineWith(kit.Tight+1, p.pause, tool("Step", c.Step), tool("Restart", c.Restart), p.speed, tool("Pin", c.Pin))
	p.addMock = kit.NewButton("Add a mock", func() { _ = p.runner().Apply(edit.Provide("Widget")) }).Tint(palette.Accent)
	p.noMock = kit.Empty("No widget to show", "A mock stands in for the widget that the machine animates.", p.addMock)
	p.View = kit.Column(kit.Gap, kit.Sized(0, 24, p.head), kit.Grow(p.Stage, p.noMock), p.banner.Container, p.controls, p.ways.view)
	return p
}

func (p *Panel) runner() *session.Session {
	if p.focus.Session == nil {
		return nil
	}
	return p.focus.Runner()
}

func (p *Panel) machine() (runtime.Machine, bool) {
	if p.runner() == nil {
		return runtime.Machine{}, false
	}
	return p.runner().Live.Machine()
}

func (p *Panel) play(do func(*sim.Live)) {
	if runner := p.runner(); runner != nil {
		runner.Play(do)
	}
}

// show returns the running machine's pose or, failing that, the document's widget at rest.
func (p *Panel) show() (show canvas.Show) {
	m, running := p.machine()
	if !running {
		if p.runner() != nil {
			show.Widget, show.File = p.runner().Bundle.Root.Mock()
		}
		return show
	}
	p.runner().Live.Pose(&p.pose)
	show.Widget, show.File = m.Program().Bundle().Root.Mock()
	show.Looks, show.Caption = p.pose.Looks, caption(m)
	if p.runner().Live.Pinned() != "" {
		show.Caption += " · pinned"
	}
	return show
}

func caption(whole runtime.Machine) string {
	var tracks []string
	for _, m := range whole.Tracks() {
		tracks = append(tracks, sim.ActiveText(m))
	}
	return strings.Join(tracks, " + ")
}

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	if p.focus = focus; focus.Session == nil || !change.Has(session.Run|session.Analysis|session.Selection) {
		return
	}
	runner := focus.Runner()
	pauseText := "Pause"
	if runner.Live.Paused() {
		pauseText = "Play"
	}
	moved := false
	for _, changed := range []bool{
		p.pause.SetText(pauseText), p.speed.SetText(fmt.Sprint(runner.Live.Speed(), "×")),
		p.asUnreal.SetText("As Unreal: " + map[bool]string{true: "on", false: "off"}[runner.AsUnreal]),
		p.banner.Set(p.notice()), p.ways.update(change), p.updateMock(change),
	} {
		moved = moved || changed
	}
	if p.toolbar.Update(); moved {
		kit.Relayout(p.View, p.head, p.controls)
	}
	p.Stage.Refresh()
}

func (p *Panel) updateMock(change session.Change) bool {
	if !change.Has(session.Analysis) {
		return false
	}
	widget := p.show().Widget
	kind := p.runner().Document().FileKind()
	kit.ShowIf(p.addMock, widget == nil && (kind == model.DefinitionFile || kind == model.GroupFile))
	hasMock := widget != nil && widget.Root != nil
	kit.ShowIf(p.Stage, hasMock)
	return kit.ShowIf(p.noMock, !hasMock)
}

func (p *Panel) notice() (string, palette.Tone) {
	runner := p.runner()
	_, running := p.machine()
	switch broken := validate.Count(runner.Findings, validate.Error) > 0; {
	case broken && running:
		return "There are errors, so the last version without any runs on.", palette.Red
	case broken:
		return "It cannot run until its errors are fixed.", palette.Red
	}
	return runner.Live.Notice(), palette.Amber
}
