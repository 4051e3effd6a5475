package export

import (
	"time"
	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/widget"
)

// playerState holds the effects of a test's steps that a pose does not include: the size of the screen, the hovered and pressed parts,
// and the part that has the focus ring.
type playerState struct {
	screen      widget.Screen
	interaction widget.Interaction
	pointer     tester.PointerState
	// time is the real time since the start.
	time time.Duration
	// presses counts the pointer's presses, and lastPressed holds the parts of the latest. A press may end before any frame shows it.
	presses     int
	lastPressed []int
}

// follow updates the state for a step that has just been applied to the machine.
func (s *playerState) follow(m runtime.Machine, step *model.Step) {
	if step.Viewport != nil {
		s.screen.Size = *step.Viewport
	}
	tree := m.Program().PartTree()
	s.pointer = s.pointer.After(m.Program().Bundle().Root, step)
	s.interaction = widget.Interaction{Hovered: pointedParts(tree, s.pointer.Hovered), Pressed: pointedParts(tree, s.pointer.Pressed)}
	if step.Pointer != nil && *step.Pointer == model.PointerDown {
		s.presses, s.lastPressed = s.presses+1, s.interaction.Pressed
	}
	if s.pointer.Navigated && m.FocusedPart() != "" {
		s.interaction.Focused = tree.Widget.Select(m.FocusedPart())
	}
}

// pointedParts returns the indexes of some named parts and of their ancestors. A pointer on a nested widget is on that widget's root.
func pointedParts(tree *model.PartTree, names []model.PartName) (parts []int) {
	for _, name := range names {
		selected := tree.Widget.Select(name)
		if inner := family.FindInstance(tree, name); inner != nil {
			selected = append(selected, inner.Parts[0])
		}
		for _, part := range selected {
			for ; part >= 0; part = tree.Parts[part].Parent {
				parts = append(parts, part)
			}
		}
	}
	return parts
}
