package form

import (
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// SendPickerWidth is the width that the options of a [SendPicker] need.
const SendPickerWidth = 380

// SendPicker returns a picker of events. Choosing one appends an action to the list at a path, which sends the event to each nested
// widget in turn. The picker also offers to give the nested widgets an entrance animation. It calls done with the result of the edit.
func SendPicker(focus session.Focus, actions model.Path, done func(error)) *kit.Picker {
	send := func(event model.EventName) {
		done(focus.Apply(edit.Batch("Send to the nested widgets", edit.Push(actions, session.StaggeredSend(event)))))
	}
	picker := &kit.Picker{
		Prompt: "Send to each nested widget in turn", Noun: "event", New: func(name string) { send(model.EventName(name)) },
	}
	for _, nested := range focus.NestedWidgets() {
		title := words.FileTitle(nested.Definition.Path)
		for _, event := range session.EventsOf(nested.Definition) {
			picker.Add(kit.Option{Text: "Send " + string(event) + ", staggered", Detail: title, Choose: func() { send(event) }})
		}
		if focus.CanAddEntrance(nested) {
			picker.Add(kit.Option{
				Text: "Make them enter, staggered", Detail: "adds to " + title, Choose: func() { done(focus.AddEntrance(nested, actions)) },
			})
		}
	}
	return picker
}

// pickAction adds an action to a list. If the widget has nested widgets, it first offers the actions that send an event to them.
func (f *Form) pickAction(r *row, at rowSpec, button *kit.Button) {
	addBlank := func() { f.appendBlank(r, at) }
	if len(f.peers) > 0 || len(f.focus.NestedWidgets()) == 0 {
		addBlank()
		return
	}
	added := at.path.Index(f.value(r).Len())
	picker := SendPicker(f.focus, at.path, func(err error) {
		if f.showError(r, err); err == nil {
			f.Reveal(added)
			f.beginTypingWithin(added)
		}
	})
	picker.Footer = kit.Option{Text: "Another kind of action", Choose: addBlank}
	picker.Show(kit.CanvasOf(button), kit.Below(button), SendPickerWidth)
}
