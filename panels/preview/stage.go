package preview

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

// stage holds the preview's view settings, and what the user's mouse and keys are doing on it.
type stage struct {
	panel    *Panel
	pose     runtime.Pose
	camera   widgetview.Camera
	renderer widgetview.Renderer
	device   device
	// pointer is nil while the pointer is off the stage. pointerDown is set while it presses the widget.
	pointer     *geom.Point
	pointerDown bool
	// hits holds the indexes of the parts that were last found under the pointer.
	hits []int
	// hasKeyboard is set while the stage has the keyboard focus. heldKey is the key that is pressing the focused part, or "".
	hasKeyboard bool
	heldKey     fyne.KeyName
	// keyboardOffered is set from [Panel.OfferKeyboard] until the machine runs.
	keyboardOffered bool
	// editing makes a click open the part under the pointer instead of pressing it. partToEdit then holds that part's index.
	editing    bool
	partToEdit []int
	onion      bool
	// onionSkins caches the onion skins that were computed for onionKey.
	onionSkins [][]model.Look
	onionKey   onionSkinKey
}

// onionSkinKey identifies a program and its active states, which together decide the onion skins.
type onionSkinKey struct {
	program *runtime.Program
	caption string
}

// show returns the running machine's pose or, if no machine runs, the widget's rest pose.
func (s *stage) show() widgetview.Show {
	p := s.panel
	show := widgetview.Show{Camera: s.camera, Screen: p.screen.Screen(), ScreenEdge: true, Renderer: &s.renderer}
	m, running := p.machine()
	if !running {
		if p.runner() != nil {
			show.Tree = p.runner().Bundle.Root.PartTree()
		}
		return show
	}
	live := p.runner().Live
	live.Pose(&s.pose)
	entered, _ := live.Entered()
	show.Tree, show.Looks, show.Screen = m.Program().PartTree(), s.pose.Looks, p.shownScreen()
	doing := live.Interaction()
	show.Interaction = doing.In(m, s.hits)
	show.Caption, show.Outlined = sim.Caption(entered), s.outlined(show.Tree)
	if s.onion {
		show.Ghosts = s.onionSkin(onionSkinKey{m.Program(), show.Caption})
	}
	if inner, found := sim.NestedAt(entered, doing.Hovered...); found {
		show.Caption = words.JoinNonEmpty(" · ", show.Caption, sim.Caption(inner))
	} else if inner, found := sim.NestedAt(entered, m.FocusedPart()); found {
		show.Caption = words.JoinNonEmpty(" · ", show.Caption, sim.Caption(inner))
	}
	if ghost := live.Ghost(); ghost != nil {
		show.Ghosts = append(slices.Clip(show.Ghosts), ghost)
	}
	if len(live.Instances()) > 1 {
		show.Caption = fmt.Sprintf("#%d %s", live.Selected().Number, show.Caption)
	}
	if live.AtEndOfRecording() && live.Pinned() == "" {
		show.Caption = "End of the recording"
	} else if live.IsGame(live.Selected()) && live.Pinned() == "" {
		show.Caption = words.JoinNonEmpty(" · ", live.Source(), show.Caption)
	}
	if live.Pinned() != "" {
		show.Caption = words.JoinNonEmpty(" · ", show.Caption, "pinned")
	} else if live.Rewound() {
		show.Caption = words.JoinNonEmpty(" · ", show.Caption, "rewound")
	}
	return show
}

// showWithHint returns what the stage draws. If the widget can be navigated with the keyboard, it adds a hint that says how: always in
// the large preview, and in the small one while the pointer is over it.
func (s *stage) showWithHint() widgetview.Show {
	show := s.show()
	mayFocus := (s.pointer != nil || s.panel.host.PreviewEnlarged()) && !s.hasKeyboard && s.panel.takesInput()
	if mayFocus && (s.device == gamepad && !s.editing || s.device == mouse && s.navigable()) {
		show.Hint = "Click, then use the arrow keys"
	}
	return show
}

func (s *stage) onionSkin(key onionSkinKey) [][]model.Look {
	if key != s.onionKey {
		s.onionSkins, s.onionKey = nil, key
		if m, running := s.panel.subject(); running {
			s.onionSkins = sim.OnionSkin(m)
		}
	}
	return s.onionSkins
}

// outlined returns the parts to outline: the part that a click would open, the nested widget that was entered, or the parts
// that the selected binding targets by tag.
func (s *stage) outlined(tree *model.PartTree) []int {
	focus := s.panel.focus
	if s.editing {
		return s.partToEdit
	}
	if entered := focus.Outermost().Live.EnteredName(); entered != "" {
		return tree.Widget.Select(entered)
	}
	if slot, ok := field.Get(focus.Document(), focus.Picked.Field("WidgetName")); ok {
		name := model.PartName(slot.Value.String())
		if _, byTag := name.Tag(); byTag {
			return tree.Widget.Select(name)
		}
	}
	return nil
}

func (s *stage) setCamera(camera widgetview.Camera) {
	s.camera = camera
	s.panel.Stage.Refresh()
}
