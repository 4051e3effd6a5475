package preview

import (
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/widget"
)

// This file turns the user's mouse and keys into the inputs of the device that the preview acts as.

type device uint8

const (
	mouse device = iota
	touch
	gamepad
)

var devices = [...]struct{ name, menu, help string }{
	mouse:   {"Mouse", "Mouse and keyboard", "The pointer hovers and presses. The arrow keys and Tab move the focus."},
	touch:   {"Touch", "Touch (no hover)", "A click is a finger: it presses and releases, and nothing hovers."},
	gamepad: {"Gamepad", "Gamepad (no pointer)", "The arrow keys move the focus, and Enter or Space presses. The pointer does nothing."},
}

var arrows = map[fyne.KeyName]model.NavigationDirection{
	fyne.KeyLeft: model.NavigateLeft, fyne.KeyRight: model.NavigateRight, fyne.KeyUp: model.NavigateUp, fyne.KeyDown: model.NavigateDown,
}

var pressKeys = []fyne.KeyName{fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace}

// Handle implements [input.Handler].
func (s *stage) Handle(e input.Event) {
	if s.panel.runner() == nil {
		return
	}
	switch e.Kind {
	case input.Hover, input.Move, input.Leave:
		s.movePointer(e)
	case input.Press:
		s.movePointer(e)
		switch e.Button {
		case input.Primary:
			s.press()
		case input.Secondary:
			s.offerToEnter(e.At)
		}
	case input.Release:
		s.release()
	case input.Scroll:
		s.camera = s.show().Zoomed(s.panel.Stage.Extent(), e.At, e.Notches)
	case input.FocusGained:
		s.gainKeyboard()
	case input.FocusLost:
		s.loseKeyboard()
	case input.Key:
		s.typeKey(fyne.KeyName(e.KeyName), e.Shift)
	case input.KeyUp:
		if fyne.KeyName(e.KeyName) == s.heldKey {
			s.releaseKey(s.panel.runner().Live.PartsAtFocus(s.layout()))
		}
	}
}

// layout returns the parts where the stage now shows them. The next frame overwrites it.
func (s *stage) layout() *widget.Layout { return s.show().Place(s.panel.Stage.Extent()) }

// navigable reports whether the widget has several parts for the focus to move between.
func (s *stage) navigable() bool { return !s.editing && len(s.layout().Focusable()) > 1 }

func (s *stage) movePointer(e input.Event) {
	wasOver := s.pointer != nil
	s.pointer = nil
	if e.Kind != input.Leave && (geom.Rect{Max: s.panel.Stage.Extent()}).Contains(e.At) {
		s.pointer = &e.At
	}
	if s.hover() {
		s.panel.runner().Notify(session.Run)
	} else if s.editing || wasOver != (s.pointer != nil) {
		s.panel.Stage.Refresh()
	}
}

func (s *stage) partsUnderPointer() []model.PartName {
	if s.pointer == nil {
		return nil
	}
	layout := s.layout()
	s.hits = layout.HitsAt(*s.pointer)
	return layout.PartsAt(*s.pointer)
}

// hover finds the parts under the pointer, and reports whether the machine received an input as a result.
func (s *stage) hover() bool {
	var under []model.PartName
	s.partToEdit = nil
	if s.editing && s.pointer != nil {
		if index, ok := s.layout().TopAt(*s.pointer); ok {
			s.partToEdit = []int{index}
		}
	} else if s.device == mouse {
		under = s.partsUnderPointer()
	}
	return s.panel.runner().Live.Hover(under)
}

func (s *stage) press() {
	runner := s.panel.runner()
	switch {
	case s.editing:
		if len(s.partToEdit) > 0 {
			s.panel.host.EditPart(s.partToEdit[0])
		}
		return
	case runner.Live.Pinned() != "":
		runner.Play(func(l *sim.Live) { l.Pin("", "") })
		return
	}
	navigable := s.navigable()
	if navigable || s.device == gamepad {
		s.takeKeyboard()
	}
	if s.device == gamepad || s.pointer == nil {
		return
	}
	parts := s.partsUnderPointer()
	focusable := s.layout().FocusAt(s.hits)
	s.pointerDown = true
	runner.Play(func(l *sim.Live) {
		l.PressOn(parts)
		// A lone button is left unfocused, so that it returns to rest when the pointer leaves it.
		if navigable && s.device == mouse {
			l.FocusPart(focusable)
		}
	})
}

func (s *stage) release() {
	if !s.pointerDown {
		return
	}
	s.pointerDown = false
	s.panel.play(func(l *sim.Live) {
		if s.device == mouse {
			l.Press(false)
		} else {
			l.ReleaseOn(s.partsUnderPointer())
		}
	})
}

// offerToEnter opens a menu of the nested widgets under a point, the innermost first.
func (s *stage) offerToEnter(at geom.Point) {
	var items []*cmd
	under := s.partsUnderPointer()
	for _, m := range slices.Backward(s.panel.runner().Live.Nested()) {
		if name := m.InstanceName(); slices.Contains(under, name) {
			items = append(items, &cmd{Name: "Enter " + string(name), Do: func() { s.panel.host.EnterNested(name) }})
		}
	}
	if len(items) > 0 {
		command.PopUpAt(items, s.panel.Stage, s.panel.Stage.Absolute(at))
	}
}

func (s *stage) setDevice(d device) {
	s.device, s.editing = d, false
	s.hover()
	if d == gamepad {
		s.focusWidget()
	}
	s.panel.runner().Notify(session.Run)
}

// takeKeyboard gives the window's keyboard focus to the stage. It does not change the focus inside the previewed widget.
func (s *stage) takeKeyboard() {
	if window := kit.MainCanvas(s.panel.Stage); !s.hasKeyboard {
		s.hasKeyboard = true
		window.Focus(s.panel.Stage)
		s.hasKeyboard = window.Focused() == s.panel.Stage // a hidden stage cannot take it
	}
}

// OfferKeyboard gives the keys to the preview once its machine runs, if the widget has several controls. Those that an entrance has not
// shown yet count too.
func (p *Panel) OfferKeyboard() {
	p.stage.keyboardOffered = true
	p.stage.answerKeyboardOffer()
}

func (s *stage) answerKeyboardOffer() {
	if _, running := s.panel.machine(); !running || !s.keyboardOffered {
		return
	}
	s.keyboardOffered = false
	isFree := kit.MainCanvas(s.panel.Stage).Focused() == nil // the user may have begun to type while the file was being read
	controls := slices.DeleteFunc(s.layout().TakesFocus(), func(takes bool) bool { return !takes })
	if isFree && len(controls) > 1 && !s.editing && s.panel.takesInput() {
		s.takeKeyboard()
	}
}

func (s *stage) gainKeyboard() {
	if !s.hasKeyboard {
		s.hasKeyboard = true
		s.focusWidget()
	}
}

// focusWidget gives the focus to the previewed widget or, if several of its parts can take the focus, to the first of them. It does
// nothing if a part already has the focus.
func (s *stage) focusWidget() {
	s.takeKeyboard()
	m, running := s.panel.machine()
	switch {
	case !running || m.FocusedPart() != "":
	case s.device == gamepad || s.navigable():
		if live := s.panel.runner().Live; !live.Rewound() && live.Pinned() == "" {
			s.panel.play(func(l *sim.Live) { l.Navigate(model.NavigateNext) })
		}
	default:
		s.panel.play(func(l *sim.Live) { l.Focus(true) })
	}
}

// loseKeyboard leaves a focused part as it is, so that the user can turn to another pane to inspect it.
func (s *stage) loseKeyboard() {
	s.hasKeyboard = false
	s.releaseKey(nil)
	if m, running := s.panel.machine(); running && m.FocusedPart() == "" {
		s.panel.play(func(l *sim.Live) { l.Focus(false) })
	}
}

// usesKey reports whether a key of the keyboard goes to the previewed widget. Other keys remain shortcuts of the window.
func (s *stage) usesKey(key fyne.KeyName) bool {
	if key == fyne.KeyTab {
		return s.navigable()
	}
	_, isArrow := arrows[key]
	return isArrow || key == fyne.KeyEscape || key == fyne.KeyBackspace || slices.Contains(pressKeys, key)
}

func (s *stage) typeKey(key fyne.KeyName, shift bool) {
	direction, isArrow := arrows[key]
	switch {
	case key == fyne.KeyEscape:
		s.panel.play(func(l *sim.Live) { l.Focus(false) })
		kit.CanvasOf(s.panel.Stage).Unfocus()
		return
	case key == fyne.KeyBackspace:
		s.panel.play((*sim.Live).Back)
		return
	case slices.Contains(pressKeys, key):
		// A key that is held down is typed again and again.
		if s.heldKey == "" {
			s.heldKey = key
			s.panel.play(func(l *sim.Live) { l.PressOn(l.PartsAtFocus(s.layout())) })
		}
		return
	case isArrow:
	case shift:
		direction = model.NavigatePrevious
	default:
		direction = model.NavigateNext
	}
	s.releaseKey(nil)
	s.panel.play(func(l *sim.Live) { l.Navigate(direction) })
}

// releaseKey ends the press of Enter or Space. With no parts, the press is cancelled.
func (s *stage) releaseKey(parts []model.PartName) {
	if s.heldKey != "" {
		s.heldKey = ""
		s.panel.play(func(l *sim.Live) { l.ReleaseOn(parts) })
	}
}
