package motion

import (
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/field"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
)

// NumberEntry is a labelled number entry in a toolbar. Each keystroke that leaves a valid number edits the document, and one
// stretch of typing is one undo step.
type NumberEntry struct {
	View  *fyne.Container
	name  string
	label *kit.Label
	entry *kit.Entry
	// documentText is the document's value as text. While typing is set, the entry keeps what the user typed instead.
	documentText string
	typing       bool
}

// NewNumberEntry returns an entry. prepare is called when typing starts, and returns the function that makes the edit for a value.
func NewNumberEntry(label string, owner func() *editor.Editor, prepare func() func(float64) edit.Edit) *NumberEntry {
	n := &NumberEntry{name: label, label: kit.Caption(label), entry: kit.NewEntry("")}
	n.View, n.entry.EditsDocument = kit.LineWith(kit.Tight+1, n.label, kit.Sized(58, 0, n.entry)), true
	n.entry.SelectsOnFocus = true
	var (
		run          = editor.Gesture(fmt.Sprintf("typing %p", n))
		owningEditor *editor.Editor
		change       func(float64) edit.Edit
	)
	n.entry.OnFocus = func(gained bool) {
		n.typing = gained
		if gained {
			owningEditor, change = owner(), prepare()
			return
		}
		owningEditor.EndGesture()
		n.entry.SetTextSilently(n.documentText)
		n.label.Set(n.name, palette.Muted)
	}
	n.entry.OnTyped = func(text string) {
		value, err := form.ParseValue(text, field.Shape{Known: true, Type: model.TypeFloat}, false)
		if err == nil {
			err = owningEditor.Continue(run, change(value.Number))
		}
		n.label.Set(n.name, palette.Muted)
		if err != nil {
			n.label.Set("A number", palette.Red)
		}
	}
	n.entry.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			owningEditor.CancelGesture(run)
		}
		if key == fyne.KeyReturn {
			kit.Unfocus(n.entry)
		}
		return key == fyne.KeyReturn
	}
	return n
}

// Set shows a number, or hides the entry.
func (n *NumberEntry) Set(number float64, sheet bool) {
	n.documentText = model.FormatNumber(form.Shortened(number))
	if !n.typing {
		n.entry.SetTextSilently(n.documentText)
	} else if !sheet {
		kit.Unfocus(n.entry)
	}
	kit.ShowIf(n.View, sheet)
}

// Rename changes the label, unless the user is typing.
func (n *NumberEntry) Rename(label string) {
	if !n.typing && label != n.name {
		n.name = label
		n.label.SetText(label)
		kit.Relayout(n.View)
	}
}
