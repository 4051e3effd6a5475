package runtime

import (
	"slices"
	"time"

	"wbpsm/model"
)

// Marks are the positions of a playback at which something happens: notifies, and the ends of tag windows.

func (n *node) beginMarks() {
	rare := n.resetMarks()
	position := n.playhead().position(rare.passed)
	for _, mark := range n.state.notifies {
		if mark.at == position {
			n.fire(mark)
		}
	}
	n.turnWindows()
}

func (n *node) resetMarks() *nodeExtras {
	rare := n.extras()
	rare.passed = n.elapsed()
	rare.open = append(rare.open[:0], make([]bool, len(n.state.windows))...)
	return rare
}

// passMarks fires the notifies of the first instant that is due and turns the windows. It reports whether any was due.
func (n *node) passMarks() bool {
	p, rare, elapsed := n.playhead(), n.rare, n.elapsed()
	due := n.nextNotify(rare.passed)
	if due > elapsed {
		rare.passed = elapsed
		return n.turnWindows()
	}
	for _, mark := range n.state.notifies {
		if p.next(mark.at, rare.passed) == due {
			n.fire(mark)
		}
	}
	rare.passed = due
	if n.nextNotify(due) > elapsed {
		n.turnWindows()
	}
	return true
}

func (n *node) nextNotify(after time.Duration) time.Duration {
	p, first := n.playhead(), never
	for _, mark := range n.state.notifies {
		first = min(first, p.next(mark.at, after))
	}
	return first
}

// nextMark returns the elapsed playback at the next notify or turn of a window.
func (n *node) nextMark() time.Duration {
	p, elapsed := n.playhead(), n.elapsed()
	first := n.nextNotify(elapsed)
	for _, w := range n.state.windows {
		for _, position := range [...]time.Duration{w.start, w.end, 0, p.length} {
			first = min(first, p.next(position, elapsed))
		}
	}
	return first
}

func (n *node) fire(mark notify) {
	if mark.Kind == model.NotifyEffect {
		n.playEffect(mark.Tag)
		return
	}
	n.tell(Event{Kind: NotifyFired, Name: string(mark.Tag)})
	for _, binding := range n.def.GasEventBindings {
		if mark.Tag.Matches(binding.EventTag) {
			n.track.wait(waiting{addressee: n, do: func() { n.request(binding.Request, CauseRequest, new(Outcome)) }})
		}
	}
}

func (n *node) windowIsOpen(w window) bool {
	p, elapsed := n.playhead(), n.elapsed()
	position := p.position(elapsed)
	switch {
	case p.ended(elapsed):
		return false
	case p.backward(elapsed):
		return w.start < position && position <= w.end
	default:
		return w.start <= position && position < w.end
	}
}

func (n *node) turnWindows() (turned bool) {
	for i, w := range n.state.windows {
		if open := n.windowIsOpen(w); open != n.rare.open[i] {
			n.rare.open[i], turned = open, true
			if open {
				n.playEffect(w.EffectTag)
			}
		}
	}
	if turned {
		n.track.mapTags()
	}
	return turned
}

func (n *node) closeWindows() {
	wasOpen := slices.Contains(n.rare.open, true)
	if n.rare.open = n.rare.open[:0]; wasOpen {
		n.track.mapTags()
	}
}

func (n *node) playEffect(tag model.Tag) {
	if model.IsNone(tag) || !n.track.listening() {
		return
	}
	if _, row := n.track.widget.AnswerEffect(tag); row == nil {
		n.tell(Event{Kind: EffectUnanswered, Name: string(tag), Tag: tag})
	} else {
		n.tell(Event{Kind: EffectPlayed, Name: string(row.Cue), Tag: tag})
	}
}
