// Package sessionview turns a session's state into what several panels draw: colours, chips and graph overlays.
//
// It is internal to the application, and not part of the public API.
package sessionview

import (
	"cmp"
	"strings"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/gesture"
	"wbpsm/canvas/graphview"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/timeline"
)

// Boards holds the graph editor of each open definition, so that its camera and layout outlast a switch of documents.
type Boards map[*session.Session]*gesture.Board

// BoardOf returns a session's board, which it creates on first use. It returns nil unless the document is a definition.
func (b Boards) BoardOf(s *session.Session) *gesture.Board {
	if s == nil || s.Definition() == nil {
		return nil
	}
	if b[s] == nil {
		b[s] = gesture.NewBoard(s.Editor)
	}
	b[s].ShowClasses(s.Bundle.Root)
	return b[s]
}

// Tone returns the colour of a severity.
func Tone(severity validate.Severity) palette.Tone {
	return [...]palette.Tone{validate.Error: palette.Red, validate.Warning: palette.Amber, validate.Info: palette.Accent}[severity]
}

// HealthChip returns the chip that shows a document's health.
func HealthChip(health session.Health) diagram.Chip {
	if health.Findings > 0 {
		return diagram.Chip{Text: health.Text, Tone: palette.Muted}
	}
	if health.Worst == validate.Info {
		return diagram.Chip{Text: health.Text, Tone: palette.Green}
	}
	return diagram.Chip{Text: health.Text, Tone: Tone(health.Worst)}
}

// VerdictChip is [HealthChip] for a place that stands for the whole document, and so also tells of Verify's findings.
func VerdictChip(health session.Health) diagram.Chip {
	if health.Findings > 0 {
		return diagram.Chip{Text: words.Count(health.Findings, "finding") + " in Verify", Tone: palette.Amber}
	}
	return HealthChip(health)
}

// Counts describes the size of a document, as in "3 states · 4 transitions".
func Counts(s *session.Session) string {
	var phrases []string
	switch doc := s.Document().(type) {
	case *model.Definition:
		phrases = []string{words.Count(len(doc.States), "state"), words.Count(len(doc.Transitions), "transition")}
		if bound := s.Clips().Bound; bound > 0 {
			phrases = append(phrases, words.Count(bound, "clip")+" bound")
		}
	case *model.Group:
		return words.Count(len(doc.Tracks), "track")
	case *model.Timeline:
		phrases = []string{words.Count(len(doc.StateTracks)+len(doc.ClipTracks), "track"), words.Count(timeline.LastFrame(doc), "frame")}
	case *model.Atlas:
		return words.Count(len(doc.Curves), "curve")
	case *model.Sequence:
		return words.Count(len(doc.Steps), "step")
	case *model.Widget:
		return words.Count(len(doc.Clips), "clip")
	}
	return strings.Join(phrases, " · ")
}

// Run returns what the running machine highlights in the graph of the definition at a path.
func Run(focus session.Focus, path string) diagram.Run {
	return graphview.Run(focus.Outermost().Live, path)
}

// flagLabels holds the chip text for some checks. The others show their severity.
var flagLabels = map[string]string{
	"missing-clip": "clip missing", "shared-clip": "shared clip", "unreachable-state": "unreachable",
	"missing-function": "fn missing", "missing-file": "file missing", "duplicate-state": "name taken", "curve-binding": "bad binding",
	"class-context": "needs a key", "class-parameter": "bad parameter", "out-of-reach": "never fires",
}

// Flags returns the chips for the graph of the definition at a path: its breakpoints and, if it is being edited, its problems.
func Flags(focus session.Focus, path string) map[editor.Item]diagram.Chip {
	flags := map[editor.Item]diagram.Chip{}
	if path == focus.Path {
		for item, problem := range focus.WorstProblems {
			flags[item] = diagram.Chip{Text: cmp.Or(flagLabels[problem.Check], problem.Severity.String()), Tone: Tone(problem.Severity)}
		}
	}
	live := focus.Outermost().Live
	for _, b := range live.Breakpoints() {
		if b.Path == path && !b.Disabled && b.Item.Kind != editor.Nothing && sim.IsWithin(live.EnteredName(), b.Nested) {
			flags[b.Item] = diagram.Chip{Text: "breakpoint", Tone: palette.Red}
		}
	}
	return flags
}
