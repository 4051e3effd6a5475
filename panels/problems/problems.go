// Package problems lists a document's problems, each with a button that goes to it and, if it has one, its fix.
//
// It is internal to the application, and not part of the public API.
package problems

import (
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
	"wbpsm/runtime/session"
)

// Host is what the list needs from the window.
type Host interface {
	Reveal(file *model.File, path model.Path)
	// Fail tells the user that something could not be done.
	Fail(title string, err error)
}

// Panel is the list of problems.
type Panel struct {
	View fyne.CanvasObject
	// OnClose is called when the user closes the pane.
	OnClose func()

	host      Host
	focus     session.Focus
	shown     []validate.Diagnostic
	showNotes bool
	list      *widget.List
	notes     *kit.Button
	count     *kit.Label
	header    *fyne.Container
	empty     *fyne.Container
}

// New returns an empty list.
func New(host Host) *Panel {
	p := &Panel{host: host}
	p.list = kit.NewMixedList(func() int { return len(p.shown) }, kit.Height, p.row)
	p.notes = kit.NewLink("", palette.Muted, func() {
		p.showNotes = !p.showNotes
		p.Update(p.focus, session.Analysis)
	}).WithTip("Notes are good to know, but nothing is wrong.")
	p.count = kit.Caption("")
	p.header = kit.Line(kit.Heading("Problems"), p.count, kit.Grow(), p.notes,
		kit.NewIconButton(icons.Close, "Close the problems\nView › Problems opens them again.", func() { p.OnClose() }))
	message := kit.MutedLabel("No problems. Anything that is wrong shows here as you work.")
	p.empty = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, kit.Line(kit.StatusIcon(palette.Green), kit.Grow(message))))
	p.View = kit.Column(0, kit.Pad(kit.Inset, 0, kit.Sized(0, 30, p.header)), kit.Grow(kit.Pad(kit.Gap, 0, p.list), p.empty))
	return p
}

// NewFull returns a list for a large area. It always shows the notes, and has no heading.
func NewFull(host Host) *Panel {
	p := New(host)
	p.showNotes = true
	p.View = kit.Pad(0, kit.Gap, kit.Grow(kit.Pad(kit.Gap, 0, p.list), p.empty))
	return p
}

// Fix applies a problem's fix.
func (p *Panel) Fix(focus session.Focus, problem validate.Diagnostic) {
	if err := focus.Fix(problem); err != nil {
		p.host.Fail("The fix could not be made", err)
	}
}

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	p.focus = focus
	if !change.Has(session.Analysis) {
		return
	}
	isHidden := func(d validate.Diagnostic) bool { return d.Severity == validate.Info && !p.showNotes }
	p.shown = slices.DeleteFunc(slices.Clone(focus.Problems), isHidden)
	notes, verb := validate.Count(focus.Problems, validate.Info), "Show "
	if p.showNotes {
		verb = "Hide "
	}
	p.notes.SetText(verb + words.Count(notes, "note"))
	kit.ShowIf(p.notes, notes > 0)
	kit.ShowIf(p.empty, len(p.shown) == 0)
	p.count.SetText(strconv.Itoa(len(p.shown)))
	kit.ShowIf(p.count, len(p.shown) > 0)
	kit.Relayout(p.header)
	p.list.Refresh()
}

func (p *Panel) row(index int) fyne.CanvasObject {
	problem := p.shown[index]
	text := problem.Message
	if problem.File != p.focus.Bundle.Root {
		text = filepath.Base(problem.File.Path) + ": " + text
	}
	reveal := func() { p.host.Reveal(problem.File, problem.Path) }
	fix := kit.NewPrimaryButton(kit.Plain.Fit(problem.FixName(), 200), func() { p.Fix(p.focus, problem) })
	kit.ShowIf(fix, problem.FixName() != "")
	icon := kit.StatusIcon(sessionview.Tone(problem.Severity))
	row := kit.NewRow(reveal, icon, kit.Grow(kit.PlainLabel(text)), fix, kit.NewButton("Go", reveal))
	row.Tip = problem.Severity.String() + ": " + problem.Check + "\n" + text
	return row
}
