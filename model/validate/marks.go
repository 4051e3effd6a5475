package validate

import (
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
)

// Marks are the notifies and tag windows of a state.

// markPath returns where a state has a mark or, for one that its class supplies, the reference to that class.
func markPath(state int, list string, index, own int) (path model.Path, isOwn bool) {
	if own == 0 {
		return statePath(state).Field("StateClass"), false
	}
	return statePath(state).Field(list).Index(index), true
}

func marksOutOfReach(p *pass) {
	for i, state := range p.machine.Effective {
		if len(state.Notifies)+len(state.TagWindows) == 0 || !p.lengthIsKnown(state) {
			continue
		}
		length, _ := state.Length(p.widget)
		for j, notify := range state.Notifies {
			if path, own := markPath(i, "Notifies", j, len(state.Own.Notifies)); notify.Time.Duration() > length.Duration() {
				var toEnd *edit.Edit
				if own {
					path = path.Field("Time")
					toEnd = fix("Move it to the end", edit.Set(path, length))
				}
				p.report(path, toEnd, "A notify of %s is at %v s, but the playback ends at %v s, so it never fires.", state.StateName, notify.Time, length)
			}
		}
		for j, window := range state.TagWindows {
			path, own := markPath(i, "TagWindows", j, len(state.Own.TagWindows))
			var remove *edit.Edit
			if own {
				remove = removal("Remove the window", path)
			}
			if window.End.Duration() <= window.Start.Duration() {
				p.report(path, remove, "A window of %s runs from %v s to %v s, so it never opens.", state.StateName, window.Start, window.End)
			} else if window.Start.Duration() >= length.Duration() {
				p.report(path, remove, "A window of %s starts at %v s, but the playback ends at %v s, so it never opens.", state.StateName, window.Start, length)
			}
		}
	}
}

// lengthIsKnown reports that neither a missing mock, a clip layer nor a linked parameter can make the playback longer.
func (p *pass) lengthIsKnown(state family.State) bool {
	for _, argument := range state.Arguments() {
		if argument.Value.IsLink() {
			return false
		}
	}
	if model.IsNone(state.AnimationName) {
		return true
	}
	if p.widget == nil || model.FindClip(p.widget.Clips, state.AnimationName) == nil {
		return false
	}
	for _, layer := range p.widget.ClipLayers {
		if model.FindClip(layer.Clips, state.AnimationName) != nil {
			return false
		}
	}
	return true
}

func unansweredEffects(p *pass) {
	need := func(path model.Path, state family.State, effect model.Tag) {
		if _, row := p.widget.AnswerEffect(effect); row == nil && p.widget != nil && !model.IsNone(effect) {
			p.report(path, nil, "%s plays the effect %s, but no bank of %s has a row for it.", state.StateName, effect, p.widgetName())
		}
	}
	for i, state := range p.machine.Effective {
		for j, notify := range state.Notifies {
			if path, _ := markPath(i, "Notifies", j, len(state.Own.Notifies)); notify.Kind == model.NotifyEffect {
				need(path, state, notify.Tag)
			}
		}
		for j, window := range state.TagWindows {
			path, _ := markPath(i, "TagWindows", j, len(state.Own.TagWindows))
			need(path, state, window.EffectTag)
		}
	}
}
