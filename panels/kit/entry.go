package kit

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/apptheme"
)

// Entry is a text field that distinguishes the user's typing from changes made by the program.
type Entry struct {
	widget.Entry
	// OnTyped is called for each change that the user makes.
	OnTyped func(string)
	// OnFocus is called when the field gains or loses the focus.
	OnFocus func(gained bool)
	// OnKey receives each key first, and reports whether it has handled the key.
	OnKey func(fyne.KeyName) bool
	// EditsDocument is set if typing changes the document. Undo then applies to the document instead of the field.
	EditsDocument bool
	// SelectsOnFocus makes the click or the Tab that gives the field the focus select its text, for a short value that is usually replaced.
	SelectsOnFocus bool

	// hadFocus is whether the field had the focus when the last click began.
	focused, hadFocus bool
	isClicking        bool
	silent            bool
	// ignored is a letter that is about to arrive but was not meant for the field.
	ignored string
}

// NewEntry returns a field of one line.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	e.OnChanged = func(text string) {
		if !e.silent && e.OnTyped != nil {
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

// SetTextSilently sets the text without calling OnTyped.
func (e *Entry) SetTextSilently(text string) {
	if text != e.Text {
		e.silent = true
		e.SetText(text)
		e.silent = false
	}
}

// FocusAndSelect gives the field the focus, with all its text selected.
func (e *Entry) FocusAndSelect(window fyne.Canvas) {
	if window != nil {
		window.Focus(e)
		e.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// FocusGained implements [fyne.Focusable].
func (e *Entry) FocusGained() {
	e.Entry.FocusGained()
	e.focused = true
	if e.SelectsOnFocus && !e.isClicking {
		e.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
	if e.OnFocus != nil {
		e.OnFocus(true)
	}
}

// FocusLost implements [fyne.Focusable].
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	e.focused = false
	if e.OnFocus != nil {
		e.OnFocus(false)
	}
}

// MouseDown implements [desktop.Mouseable].
func (e *Entry) MouseDown(event *desktop.MouseEvent) {
	e.hadFocus, e.isClicking = e.focused, true
	e.Entry.MouseDown(event)
	e.isClicking = false
}

// MouseUp implements [desktop.Mouseable].
func (e *Entry) MouseUp(event *desktop.MouseEvent) {
	e.Entry.MouseUp(event)
	if e.SelectsOnFocus && !e.hadFocus && e.SelectedText() == "" {
		e.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// IgnoreKey makes the field ignore the letter of the shortcut that opened it. Fyne delivers that letter after the key event.
func (e *Entry) IgnoreKey(key fyne.KeyName) { e.ignored = string(key) }

// TypedRune implements [fyne.Focusable].
func (e *Entry) TypedRune(r rune) {
	if !strings.EqualFold(string(r), e.ignored) {
		e.Entry.TypedRune(r)
	}
	e.ignored = ""
}

// AcceptsTab implements [fyne.Tabbable]. Tab always moves to the next control.
func (*Entry) AcceptsTab() bool { return false }

// TypedKey implements [fyne.Focusable]. Escape removes the focus.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	name := key.Name
	e.ignored = ""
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

// fillBorder keeps Fyne from blending the border with transparent black, which darkens it in the light theme.
func (r entryRenderer) fillBorder() {
	for _, object := range r.Objects() {
		if border, ok := object.(*canvas.Rectangle); ok && border.StrokeWidth > 0 {
			border.FillColor = apptheme.Colors().Field
		}
	}
}
