// Package timeline is the editor of timelines: tracks of requests and clips, played and scrubbed with the preview.
//
// It is part of the application's interior, not of the offered API.
package timeline

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/timelineedit"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/timeline"
)

// Host is what the editor needs of the window.
type Host interface {
	// References returns how the open document would refer to each file of some kinds in the folder.
	References(kinds ...model.FileKind) []string
}

// Panel is the Timeline tab.
type Panel struct {
	View fyne.CanvasObject
	// Canvas is the tracks themselves, and Menu the tab's part of the command table.
	Canvas *canvas.Pad
	Menu   *command.Command

	host    Host
	loop    session.Loop
	focus   session.Focus
	toolbar command.Toolbar
	tools   *fyne.Container
	play    *kit.Button
	target  *kit.Button
	clock   *kit.Label
	playing *kit.Label
	empty   *fyne.Container
	// editor is nil while the tab is idle.
	editor *timelineedit.Editor
}

// New returns the tab, with no document yet.
func New(host Host, loop session.Loop) *Panel {
	p := &Panel{host: host, loop: loop, clock: kit.NewLabel("", kit.Plain, palette.Amber)}
	p.Canvas = canvas.NewPad(loop.Now, p.draw)
	p.playing = kit.NewLabel("", kit.Small, palette.Muted)
	c, tool := p.commands(), p.toolbar.Button
	p.play, p.target, p.clock.Align = tool("Play", c.play), tool("", c.target), fyne.TextAlignTrailing
	p.tools = kit.Line(p.play, p.target, tool("Add state track", c.addStates), tool("Add clip track", c.addClips),
		tool("Add at playhead", c.addHere), tool("Delete", c.remove), kit.Grow(p.clock))
	p.empty = kit.Empty("This timeline has no tracks yet", "A state track asks the machine for states at set frames, as a cutscene would.",
		kit.NewButton("Add a state track", c.addStates.Run).Tint(palette.Accent))
	hint := kit.NewLabel("Drag the ruler to scrub · double-click a row to add · drag a clip, its end or the knobs of its blends · scroll to zoom", kit.Plain, palette.Muted)
	p.View = kit.Column(0, kit.On(kit.BarPaint, kit.Pad(kit.Inset, kit.Gap, kit.Column(kit.Tight, p.tools, kit.Sized(0, 21, hint)))),
		kit.Grow(container.NewStack(p.Canvas, p.empty)), kit.On(kit.BarPaint, kit.Pad(kit.Inset, kit.Gap, kit.Sized(0, 18, p.playing))))
	return p
}

// Update shows what has changed. A focus with no document leaves the tab idle.
func (p *Panel) Update(focus session.Focus, _ session.Change) {
	if focus.Session != p.focus.Session {
		p.editor, p.Canvas.Handler = nil, nil
	}
	if p.focus = focus; focus.Session == nil {
		return
	}
	if p.editor == nil {
		p.editor = &timelineedit.Editor{Editor: focus.Editor, Host: p}
		p.Canvas.Handler = p.editor
		p.fit(p.Canvas.Extent())
	}
	t, frame := p.editor.Timeline(), focus.Live.Playhead()
	playText, targetText := "Pause", "Drives "+kit.Plain.Fit(diagram.FileTitle(string(t.Target)), 110)
	if _, runs := focus.Live.Machine(); !runs || focus.Live.Paused() {
		playText = "Play"
	}
	if model.IsNone(t.Target) {
		targetText = "Choose a target…"
	}
	if played, aimed := p.play.SetText(playText), p.target.SetText(targetText); played || aimed {
		kit.Relayout(p.tools)
	}
	p.clock.SetText(fmt.Sprintf("frame %d · %.2f s", int(frame), frame/max(t.FrameRate, 1e-6)))
	p.playing.SetText(playingWords(focus.Live.Clips()))
	kit.ShowIf(p.empty, len(t.StateTracks)+len(t.ClipTracks) == 0)
	p.toolbar.Update()
	p.Canvas.Refresh()
}

// playingWords tells the weight and the phase of each clip at the playhead.
func playingWords(clips []timeline.ActiveClip) string {
	var words []string
	for _, clip := range clips {
		text := fmt.Sprintf("%s %.0f%%", model.Spell(clip.AnimationName), 100*clip.Weight)
		if phase := clip.Phase(); phase != "" {
			text += ", " + phase
		}
		words = append(words, text)
	}
	return cmp.Or(strings.Join(words, "   ·   "), "No clip plays at this frame")
}

func (p *Panel) fit(size geom.Point) {
	e := p.editor
	if e.View.Size = size; !e.Zoomed && !e.Busy() {
		e.View = timelineedit.Fitted(e.Timeline(), size)
	}
}

func (p *Panel) draw(size geom.Point) *scene.Scene {
	e := p.editor
	if e == nil {
		return &scene.Scene{Background: apptheme.Colors().Canvas}
	}
	p.fit(size)
	return e.View.Draw(e.Timeline(), p.focus.Live.Playhead(), p.focus.Picked, apptheme.Colors())
}

// Pick implements [timelineedit.Host].
func (p *Panel) Pick(path model.Path) { p.focus.Pick(path) }

// Seek implements [timelineedit.Host].
func (p *Panel) Seek(frame float64) { p.focus.Play(func(l *sim.Live) { l.Seek(frame) }) }
