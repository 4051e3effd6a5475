package proposal

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/xslices"
)

// button is a part that reacts to the pointer and to focus, or the whole widget.
type button struct {
	// part is an index of the widget's parts, and name is that part's name. The whole widget has index 0 and no name.
	part  int
	name  model.PartName
	clips map[purpose]*model.Clip
}

func findButtons(tree *model.PartTree) []*button {
	return xslices.Map(buttons.Find(tree), func(index int) *button {
		return &button{part: index, name: tree.Parts[index].Name, clips: map[purpose]*model.Clip{}}
	})
}

// ownerOf returns the button that a clip is for: the only one that contains all the parts which the clip animates, or else the only
// one whose name has all the words of subject. It returns nil if there is no such button. See [purposeOf] for subject.
func ownerOf(tree *model.PartTree, all []*button, clip *model.Clip, subject []string) *button {
	containsTracks := func(b *button) bool {
		return len(clip.Tracks) > 0 && !slices.ContainsFunc(clip.Tracks, func(track model.ClipTrack) bool {
			parts := tree.Widget.Select(track.WidgetName)
			return len(parts) == 0 || !tree.IsInside(parts[0], b.part)
		})
	}
	isNamed := func(b *button) bool {
		words := splitName(b.name)
		return len(subject) > 0 && !slices.ContainsFunc(subject, func(word string) bool { return !slices.Contains(words, word) })
	}
	for _, matches := range []func(*button) bool{containsTracks, isNamed} {
		found := slices.DeleteFunc(slices.Clone(all), func(b *button) bool { return !matches(b) })
		if len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

// stateName returns the name of one of the button's states, such as Play_Hover.
func (b *button) stateName(suffix string) string {
	if b.name == "" {
		return suffix
	}
	return buttons.StateName(b.name, suffix)
}
