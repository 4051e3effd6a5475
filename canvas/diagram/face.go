package diagram

import (
	"fmt"
	"slices"
	"strings"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
)

// face is the words on a card.
type face struct {
	name   nameplate
	detail string
	chips  []Chip
	// facts holds the parameters and outputs of its class.
	facts []fact
}

// Chip is a few words in a tone.
type Chip struct {
	Text string
	Tone palette.Tone
}

var modeWords = [...]string{
	model.PlayForward: "forward", model.PlayReverse: "reverse", model.PlayLoop: "loop", model.PlayPingPong: "ping-pong",
}

func (g *Graph) face(index int) *face {
	if g.faces[index] == nil {
		state := g.states[index]
		g.faces[index] = &face{
			name:   fitName(model.Spell(state.StateName), CardSize.X-2*cardInset-6, nearSettings),
			detail: Plays(state.State), chips: chipsOf(state, g.index(g.Definition.InitialState) == index), facts: classFacts(state),
		}
		if slices.ContainsFunc(state.Arguments(), func(a family.Argument) bool { return a.Value.IsLink() }) {
			// What it plays may only be known at its entry.
			g.faces[index].detail = "reads keys on entry"
		}
	}
	return g.faces[index]
}

// Plays says in a few words what a state plays.
func Plays(s *model.State) string {
	var phrases []string
	switch {
	case s.Kind == model.KindConduit:
		return "chooses a way out"
	case !model.IsNone(s.AnimationName):
		phrases = []string{string(s.AnimationName), modeWords[s.PlayMode]}
	case s.PlaysWithoutClip():
		if phrases = []string{"curves", words.Seconds(s.CurveAtlasDuration)}; s.PlayMode != model.PlayForward {
			phrases = append(phrases, modeWords[s.PlayMode])
		}
	case !model.IsNone(s.SubMachineDefinition):
		return "runs " + words.FileTitle(string(s.SubMachineDefinition))
	case !model.IsNone(s.StateClass):
		return "as " + words.FileTitle(string(s.StateClass))
	default:
		return "no animation"
	}
	return strings.Join(phrases, " · ")
}

// chipsOf lists what is notable about a state, the most telling first: a card shows as many as fit.
func chipsOf(s family.State, initial bool) []Chip {
	var chips []Chip
	add := func(when bool, text string, tone palette.Tone) {
		if when {
			chips = append(chips, Chip{text, tone})
		}
	}
	add(initial, "initial", palette.Green)
	add(!model.IsNone(s.StateClass), chipFont.Fit(string(s.ClassName()), 80)+" ›", palette.Purple)
	add(!model.IsNone(s.SubMachineDefinition), "child ›", palette.Purple)
	add(s.FinalState, "final", palette.Green)
	add(s.HasTimer(), "after "+words.Seconds(s.AutoTransitionDelay), palette.Accent)
	add(len(s.CurveAtlasBindings) > 0, words.Count(len(s.CurveAtlasBindings), "curve"), palette.Purple)
	add(s.InterruptPriority != 0, fmt.Sprint("priority ", s.InterruptPriority), palette.Accent)
	add(!model.IsNone(s.EntryFunctionName), "entry fn", palette.Accent)
	add(!model.IsNone(s.ExitFunctionName), "exit fn", palette.Accent)
	add(len(s.OnEnter)+len(s.OnExit) > 0, words.Count(len(s.OnEnter)+len(s.OnExit), "action"), palette.Accent)
	add(len(s.TagWindows) > 0, words.Count(len(s.TagWindows), "window"), palette.Amber)
	add(len(s.Notifies) > 0, fmt.Sprint("notifies ", len(s.Notifies)), palette.Amber)
	add(len(s.InternalEvents) > 0, words.Count(len(s.InternalEvents), "handler"), palette.Accent)
	add(len(s.DeferredEvents) > 0, fmt.Sprint("defers ", len(s.DeferredEvents)), palette.Accent)
	add(!model.IsNone(s.EntryInputContext), "input context", palette.Accent)
	add(len(s.StateTags) > 0, words.Count(len(s.StateTags), "tag"), palette.Muted)
	add(!model.IsNone(s.Group), string(s.Group), palette.Muted)
	return chips
}
