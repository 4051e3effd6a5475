package kit

import "wbpsm/canvas/apptheme"

// NewBackdropButton returns a button that steps through the backdrops.
func NewBackdropButton() *Button {
	return NewButton("Backdrop", func() { apptheme.SetBackdrop(apptheme.Colors().Backdrop.Next()) }).
		WithTip("Change what lies behind the widget, everywhere in the window.")
}
