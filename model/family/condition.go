package family

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
)

// Asked returns the top machines that a condition in a file asks about: the machine of the nested widget or the track that it names or,
// if it names neither, all the top machines of the file.
func Asked(file *model.File, c *model.Condition) (tops []*model.File) {
	if !model.IsNone(c.Instance) {
		if instance := FindInstance(file.PartTree(), c.Instance); instance != nil && instance.Definition != nil {
			tops = append(tops, instance.Definition)
		}
		return tops
	}
	for _, track := range file.Tracks() {
		if model.IsNone(c.Track) || model.Same(track.Key, c.Track) {
			tops = append(tops, track.Value)
		}
	}
	return tops
}

// Beneath returns some top machines, each followed by the definitions that can run beneath it.
func Beneath(tops []*model.File) (all Family) {
	for _, top := range tops {
		all = append(all, All(top)...)
	}
	return all
}

// WithState returns the machines that a condition means by the name of a state: the top machines that have it or, if none does,
// the child machines that do.
func WithState(tops []*model.File, name model.StateName) Family {
	owners := xslices.Filter(Beneath(tops), func(m *Machine) bool { return m.Index(name) >= 0 })
	if onTop := xslices.Filter(owners, func(m *Machine) bool { return slices.Contains(tops, m.File) }); len(onTop) > 0 {
		return onTop
	}
	return owners
}

// KeyNames returns every key that the machines declare, read or write.
func (f Family) KeyNames() []model.KeyName {
	names := xslices.Map(f.Keys(), func(key Key) model.KeyName { return key.Name })
	for _, m := range f {
		names = append(names, m.writtenKeys()...)
		for _, b := range m.ViewModelBindings {
			names = append(names, b.BlackboardKey)
		}
	}
	return Named(names, func(name model.KeyName) model.KeyName { return name })
}

// OwnedKeys returns the keys that the machines write themselves, unless they are marked as written by the game too, follow a
// view model, or are exposed by the widget, whose instances can each give them a value. The widget may be nil.
func (f Family) OwnedKeys(widget *model.Widget) (owned []model.KeyName) {
	shared := map[model.KeyName]bool{}
	if widget != nil {
		for _, exposed := range widget.Exposed {
			shared[model.Fold(exposed.Key)] = true
		}
	}
	for _, m := range f {
		owned = append(owned, m.writtenKeys()...)
		for _, key := range m.Blackboard {
			shared[model.Fold(key.Key)] = shared[model.Fold(key.Key)] || key.WrittenByGame
		}
		for _, b := range m.ViewModelBindings {
			shared[model.Fold(b.BlackboardKey)] = shared[model.Fold(b.BlackboardKey)] || b.Direction != model.BlackboardToViewModel
		}
	}
	owned = Named(owned, func(name model.KeyName) model.KeyName { return name })
	return slices.DeleteFunc(owned, func(name model.KeyName) bool { return shared[model.Fold(name)] })
}

// OwnedTags returns the tags that the family gives itself: those that its states hold, and those that its actions add. The game is
// taken to leave these alone, and also the tags above them, which they match.
func (f Family) OwnedTags() (owned []model.Tag) {
	for _, m := range f {
		for _, state := range m.Effective {
			owned = append(owned, state.StateTags...)
			for _, window := range state.TagWindows {
				owned = append(owned, window.Tags...)
			}
		}
		for _, action := range m.Actions() {
			if action.Do == model.DoAddTag && !action.Value.IsLink() {
				owned = append(owned, model.Tag(action.Value.Text))
			}
		}
	}
	return Named(owned, func(tag model.Tag) model.Tag { return tag })
}

func (m *Machine) writtenKeys() (keys []model.KeyName) {
	for _, action := range m.Actions() {
		if action.Do.WritesKey() {
			keys = append(keys, action.Key)
		}
	}
	for _, b := range m.PointerBindings {
		keys = append(keys, b.Key)
	}
	for _, mapping := range m.TagPropertyMap {
		keys = append(keys, mapping.Key)
	}
	return keys
}

// Tags returns every tag that the machines hold, add or ask about.
func (f Family) Tags() (tags []model.Tag) {
	for _, m := range f {
		for _, state := range m.Effective {
			tags = append(tags, state.StateTags...)
			for _, window := range state.TagWindows {
				tags = append(tags, window.Tags...)
			}
		}
		for _, t := range m.Transitions {
			tags = slices.Concat(tags, t.RequiredTags, t.BlockedTags)
		}
		for _, mapping := range m.TagPropertyMap {
			tags = append(tags, mapping.Tag)
		}
		for _, action := range m.Actions() {
			if action.Do == model.DoAddTag && !action.Value.IsLink() {
				tags = append(tags, model.Tag(action.Value.Text))
			}
		}
	}
	return Named(tags, func(tag model.Tag) model.Tag { return tag })
}

// SentEvents returns the events that the machines send to some kinds of recipient.
func (f Family) SentEvents(to ...model.Recipient) (events []model.EventName) {
	for _, m := range f {
		for _, action := range m.Actions() {
			if action.Do == model.DoSend && slices.Contains(to, action.To) && !action.Value.IsLink() {
				events = append(events, model.EventName(action.Value.Text))
			}
		}
	}
	return events
}
