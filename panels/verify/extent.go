package verify

import (
	"fmt"

	"wbpsm/model/words"
	"wbpsm/runtime/verify"
)

// This file tells a designer how far a search went. What the command line calls a control state is a situation here.

// extentLine returns a few words for the header.
func extentLine(e verify.Extent) string {
	line := "Tried " + words.Count(e.States, "situation")
	if e.Samples > 1 {
		line += " · checked the look at " + words.Count(e.Samples, "moment")
	}
	return line
}

// extentText returns whole sentences.
func extentText(e verify.Extent) string {
	situations := words.Count(e.States, "situation")
	text := "Tried all " + situations + " that the player and the game can bring about."
	switch {
	case !e.Complete:
		text = "Tried " + situations + ", but there are more."
	case e.Searches > 1:
		text = fmt.Sprintf("Tried %d independent machines one at a time, each in all its situations: %d in total.", e.Searches, e.States)
	case e.States == 1:
		text = "Tried the only situation that there is."
	}
	text += " A situation is a state, together with the blackboard and the focus."
	if e.Samples > 1 {
		text += fmt.Sprintf(" Checked how the widget looks at %s, up to %s from the start.",
			words.Count(e.Samples, "moment"), words.Count(e.Depth, "step"))
	}
	return text
}
