package autokey

import (
	"wbpsm/model"
	"wbpsm/model/edit"
)

// AddState returns the edit that adds a state to animate. One that is named Intro or Outro is also connected, so that it plays.
// widget is the definition's widget, or nil.
func AddState(def *model.Definition, widget *model.Widget, name model.StateName) edit.Edit {
	switch {
	case len(def.Transitions) == 0 || def.State(def.InitialState) == nil:
		// A machine without transitions allows every request, and would stop doing so if it were given one.
	case model.Same(name, "Intro"):
		return edit.AddIntro(def, widget, name, DefaultLength)
	case model.Same(name, "Outro"):
		return edit.AddOutro(def, name)
	}
	return edit.AddState(name, nil)
}
