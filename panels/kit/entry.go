package kit

import (
	"strings"

	"fyne.io/fyne/v2/canvas"

	"wbpsm/canvas/apptheme"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Entry is a text field that tells typing from being refreshed.
type Entry struct {
	widget.Entry
	// OnTyped is called for each change that the user makes.
	OnTyped func(string)
	// OnFocus is called when the field gains or loses the focus.
	OnFocus func(gained bool)
	// OnKey sees each key first, and reports whether it has used it.
	OnKey func(fyne.KeyName) bool
	// EditsDocument is set if typing changes the document, so that Undo is the document's and not the field's.
	EditsDocument bool

	quiet bool
	// skipped is a letter that is about to arrive, but was not meant for the field.
	skipped string
}

// NewEntry returns a field of one line.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	e.OnChanged = func(text string) {
		if !e.quiet && e.OnTyped != nil {
			e.OnTyped(text)
		}
	}
	e.ExtendBaseWidget(e)
	return e
}

// NewTextBox returns a field of several lines.
func NewTextBox() *Entry {
	e := NewEntry("")
	e.MultiLine, e.Wrapping = true, fyne.TextWrapWord
	return e
}

// Put shows a text without calling OnTyped.
func (e *Entry) Put(text string) {
	if text != e.Text {
		e.quiet = true
		e.SetText(text)
		e.quiet = false
	}
}

// Begin gives the field the focus, with all its text selected.
func (e *Entry) Begin(on fyne.Canvas) {
	if on != nil {
		on.Focus(e)
		e.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// FocusGained implements [fyne.Focusable].
func (e *Entry) FocusGained() {
	if e.Entry.FocusGained(); e.OnFocus != nil {
		e.OnFocus(true)
	}
}

// FocusLost implements [fyne.Focusable].
func (e *Entry) FocusLost() {
	if e.Entry.FocusLost(); e.OnFocus != nil {
		e.OnFocus(false)
	}
}

// Skip makes the field ignore the letter of the key that opened it, which the toolkit delivers after the key.
func (e *Entry) Skip(key fyne.KeyName) { e.skipped = string(key) }

// TypedRune implements [fyne.Focusable].
func (e *Entry) TypedRune(r rune) {
	skipped := e.skipped
	if e.skipped = ""; !strings.EqualFold(string(r), skipped) {
		e.Entry.TypedRune(r)
	}
}

// AcceptsTab implements [fyne.Tabbable]: Tab always moves on.
func (*Entry) AcceptsTab() bool { return false }

// TypedKey implements [fyne.Focusable]. Escape gives the focus up.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	name := key.Name
	e.skipped = ""
	if name == fyne.KeyEnter {
		name = fyne.KeyReturn
	}
	switch {
	case e.OnKey != nil && e.OnKey(name):
	case name == fyne.KeyEscape:
		Unfocus(e)
	default:
		e.Entry.TypedKey(key)
	}
}

// CreateRenderer implements [fyne.Widget].
func (e *Entry) CreateRenderer() fyne.WidgetRenderer {
	r := entryRenderer{e.Entry.CreateRenderer()}
	r.fillBorder()
	return r
}

type entryRenderer struct{ fyne.WidgetRenderer }

func (r entryRenderer) Refresh() {
	r.fillBorder()
	r.WidgetRenderer.Refresh()
}

// fillBorder keeps the toolkit from blending the border with transparent black, which darkens it in the light theme.
func (r entryRenderer) fillBorder() {
	for _, object := range r.Objects() {
		if border, ok := object.(*canvas.Rectangle); ok && border.StrokeWidth > 0 {
			border.FillColor = apptheme.Colors().Field
		}
	}
}
