package runtime

import (
	"cmp"
	"iter"
	"slices"

	"wbpsm/model"
)

// AddTag holds a tag once more.
func (m Machine) AddTag(tag model.Tag) { m.touch(func(t *track) { t.addTag(tag) }) }

// RemoveTag takes back one [Machine.AddTag]. It cannot take a state's or a window's tag.
func (m Machine) RemoveTag(tag model.Tag) { m.touch(func(t *track) { t.removeTag(tag) }) }

// HasTag reports whether a tag, or one beneath it, is held.
func (m Machine) HasTag(tag model.Tag) bool { return m.first().holdsTag(tag) }

// Tags returns the held tags, sorted, each once.
func (m Machine) Tags() []model.Tag {
	tags := slices.DeleteFunc(slices.Collect(m.first().heldTags()), model.IsNone)
	slices.SortStableFunc(tags, compareNames)
	return slices.CompactFunc(tags, model.Same)
}

func compareNames[N ~string](a, b N) int { return cmp.Compare(model.Fold(a), model.Fold(b)) }

func (t *track) addTag(tag model.Tag) {
	rare := t.extras()
	rare.addedTags = append(rare.addedTags, tag)
	t.mapTags()
}

func (t *track) removeTag(tag model.Tag) {
	rare := t.extras()
	rare.addedTags = withoutLast(rare.addedTags, tag)
	t.mapTags()
}

func withoutLast[N ~string](list []N, name N) []N {
	for i, other := range slices.Backward(list) {
		if model.Same(other, name) {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

func (t *track) heldTags() iter.Seq[model.Tag] {
	return func(yield func(model.Tag) bool) {
		more := true
		each := func(tags []model.Tag) {
			for _, tag := range tags {
				more = more && yield(tag)
			}
		}
		for n := &t.top; n != nil && n.state != nil; n = n.child {
			each(n.state.StateTags)
			for i := 0; n.rare != nil && i < len(n.rare.open); i++ {
				if n.rare.open[i] {
					each(n.state.windows[i].Tags)
				}
			}
		}
		if t.rare != nil {
			each(t.rare.addedTags)
		}
	}
}

func (t *track) holdsTag(wanted model.Tag) bool {
	for tag := range t.heldTags() {
		if tag.Matches(wanted) {
			return true
		}
	}
	return false
}

// mapTags brings up to date the keys that running machines keep equal to a tag.
func (t *track) mapTags() {
	for n := &t.top; t.mapsTags && n != nil && n.running; n = n.child {
		for _, mapping := range n.def.tagKeys {
			t.write(mapping.key, Bool(false)) // write puts in the right value
		}
	}
}

// mappedValue returns what a key must be if a running machine keeps it equal to a tag.
func (t *track) mappedValue(key int) (held, mapped bool) {
	for n := &t.top; n != nil && n.running; n = n.child {
		for _, mapping := range n.def.tagKeys {
			if mapping.key == key {
				held, mapped = held || t.holdsTag(mapping.tag), true
			}
		}
	}
	return held, mapped
}
