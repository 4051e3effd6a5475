package tester

import (
	"cmp"
	"strings"

	"wbpsm/model"
	"wbpsm/model/words"
)

// Word is a piece of a step's sentence.
type Word struct {
	Text string
	// Path is the field of the step that the word shows, or "" for fixed text.
	Path model.Path
	// IsKey is set if the word shows the key of the map entry at Path, rather than its value.
	IsKey bool
	// Choices holds the words for each value of a bool or an enum.
	Choices []string
}

// Sentence describes a step: "Request Hover".
func Sentence(step *model.Step) string {
	var texts []string
	for _, word := range Words(step) {
		if word.Text != unforced && word.Text != oneTick {
			texts = append(texts, word.Text)
		}
	}
	return strings.Join(texts, " ")
}

// These words describe defaults. [Sentence] omits them, but [Words] includes them so that the user can click and change them.
const (
	unforced = "if allowed"
	oneTick  = "in one tick"
)

// HasInput reports whether a step does anything besides checking expectations.
func HasInput(step *model.Step) bool { return len(writeWords(step)) > 0 || len(inputWords(step)) > 0 }

type sentence []Word

func (s sentence) text(text string) sentence { return append(s, Word{Text: text}) }

func (s sentence) value(path model.Path, text string) sentence {
	return append(s, Word{Text: text, Path: path})
}

func (s sentence) key(path model.Path, text string) sentence {
	return append(s, Word{Text: text, Path: path, IsKey: true})
}

func (s sentence) choice(path model.Path, index int, choices ...string) sentence {
	return append(s, Word{Text: choices[index], Path: path, Choices: choices})
}

func (s sentence) boolChoice(path model.Path, value bool, no, yes string) sentence {
	return s.choice(path, int(model.Bool(value).Number), no, yes)
}

// clause starts a clause: the first with its verb, and later ones with "and".
func (s sentence) clause(verb string) sentence {
	if len(s) > 0 {
		verb = "and"
	}
	return s.text(verb)
}

// Words returns the sentence of a step word by word, so that each word can be edited.
func Words(step *model.Step) []Word {
	s := writeWords(step)
	if len(s) == 0 {
		s = inputWords(step)
	}
	if len(s) == 0 {
		s = s.text("Only look")
	}
	if len(step.Machine) > 0 {
		s = s.text("in").value("Machine", FormatAddress(step.Machine))
	}
	return s
}

// FormatAddress formats a path through nested machines, such as a step's Machine or the active states.
func FormatAddress[N ~string](names []N) string { return words.Join(names, " › ") }

func writeWords(step *model.Step) (s sentence) {
	if cancelsPress(step) && len(step.Set)+len(step.Functions) == 0 && len(step.ViewModel) == 1 && len(step.ViewModel[0].Value) == 1 {
		pointer := step.ViewModel[0]
		at := model.Path("ViewModel").Key(string(pointer.Key)).Key(string(pointer.Value[0].Key))
		return s.text("Pointer is").value(at, "released outside")
	}
	for _, entry := range step.Set {
		at := model.Path("Set").Key(string(entry.Key))
		s = s.clause("Set").key(at, string(entry.Key)).text("to").value(at, formatConstant(entry.Value))
	}
	for _, entry := range step.Functions {
		at := model.Path("Functions").Key(string(entry.Key))
		s = s.clause("Make").key(at, string(entry.Key)).text("answer").boolChoice(at, entry.Value, "false", "true")
	}
	for _, viewModel := range step.ViewModel {
		outer := model.Path("ViewModel").Key(string(viewModel.Key))
		for _, entry := range viewModel.Value {
			at := outer.Key(string(entry.Key))
			s = s.clause("Set").key(at, string(entry.Key)).text("of").key(outer, string(viewModel.Key))
			s = s.text("to").value(at, formatConstant(entry.Value))
		}
	}
	return s
}

func inputWords(step *model.Step) (s sentence) {
	for _, named := range []struct {
		verb string
		path model.Path
		name string
	}{
		{"Queue", "Queue", string(step.Queue)}, {"Send the event", "Event", string(step.Event)},
		{"Fire the gameplay event", "GameplayEvent", string(step.GameplayEvent)},
		{"Add the tag", "AddTag", string(step.AddTag)}, {"Remove the tag", "RemoveTag", string(step.RemoveTag)},
		{"Save the snapshot", "SaveSnapshot", string(step.SaveSnapshot)},
		{"Restore the snapshot", "RestoreSnapshot", string(step.RestoreSnapshot)},
		{"Link the layer", "LinkLayer", string(step.LinkLayer)}, {"Unlink the layer", "UnlinkLayer", string(step.UnlinkLayer)},
	} {
		if named.name != "" {
			return s.text(named.verb).value(named.path, named.name)
		}
	}
	switch {
	case step.TargetState != "":
		s = s.text("Request").value("TargetState", string(step.TargetState)).boolChoice("bForce", step.Force, unforced, "by force")
		if step.Force {
			s = s.text("at priority").value("CallerPriority", model.FormatNumber(float64(step.CallerPriority)))
		}
		return s
	case step.Wait != nil:
		return s.text("Wait").value("Wait", formatWait(*step.Wait)).value("Fps", FormatFps(step.Fps))
	case step.Hold != nil:
		return s.text("Hold the pose for").value("Hold", formatSeconds(*step.Hold))
	case step.Input != "":
		return s.text("Fire the input").value("Input", step.Input.Name()).text("as").
			choice("TriggerEvent", int(step.TriggerEvent), step.TriggerEvent.Choices().Names...)
	case step.Pointer != nil:
		return s.text("Pointer").choice("Pointer", int(*step.Pointer), "enters", "leaves", "presses", "releases").
			value("WidgetName", cmp.Or(string(step.WidgetName), WholeWidget))
	case step.Focus != nil && step.WidgetName != "":
		return s.text("Focus").boolChoice("Focus", *step.Focus, "leaves", "comes to").value("WidgetName", string(step.WidgetName))
	case step.Focus != nil:
		return s.text("Focus").boolChoice("Focus", *step.Focus, "leaves", "comes to").text(WholeWidget)
	case step.Navigate != nil:
		return s.text("Move the focus").choice("Navigate", int(*step.Navigate), "left", "right", "up", "down", "to the next",
			"to the previous")
	case step.Viewport != nil:
		return s.text("Make the viewport").value("Viewport", FormatSize(*step.Viewport))
	case step.GameSpeed != nil:
		return s.text("Set the game's speed to").value("GameSpeed", FormatGameSpeed(*step.GameSpeed))
	case step.Activate != nil:
		return s.text("Make the widget").boolChoice("Activate", *step.Activate, "inactive", "active")
	case step.GoBack:
		return s.text("Go back")
	case step.Recycle:
		return s.text("Recycle the machine")
	case step.Stop:
		return s.text("Stop the machine")
	}
	return nil
}

// WholeWidget is shown in place of the part's name in a pointer step that names no part.
const WholeWidget = "the widget"

// FormatSize formats a width and a height, as in "1920 × 1080".
func FormatSize(size model.Vector) string {
	return model.FormatNumber(size[0]) + " × " + model.FormatNumber(size[1])
}

// GameSpeeds returns the speeds of the game that the window offers.
func GameSpeeds() []float64 { return []float64{0, 0.1, 0.25, 0.5, 1, 2} }

// FormatGameSpeed describes a speed of the game: "paused", "0.5×" or "normal".
func FormatGameSpeed(speed float64) string {
	return cmp.Or(map[float64]string{0: "paused", 1: "normal"}[speed], model.FormatNumber(speed)+"×")
}

// FormatFps describes how a wait is divided into ticks.
func FormatFps(fps float64) string {
	if fps == 0 {
		return oneTick
	}
	return "at " + model.FormatNumber(fps) + " ticks a second"
}

func formatSeconds(s model.Seconds) string { return model.FormatNumber(float64(s)) + " s" }

func formatConstant(v model.Value) string {
	if v.Kind == model.NoValue {
		return "nothing"
	}
	return cmp.Or(v.String(), `""`)
}
