package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/welcome"
)

type cmd = command.Command

// menus holds the command table, and connects it to the menu bar and the keyboard.
type menus struct {
	w                       *Window
	all                     []*cmd
	create, recent, palette *cmd
	undo, redo              *cmd
	// opening and templates are offered by the welcome view too.
	opening   []*cmd
	templates []welcome.Preset
	keyboard  keyboard

	// shown is the state that the menu bar was last built from. Rebuilding closes an open menu, so it happens only on a change.
	shown string
}

func newMenus(w *Window) *menus {
	m := &menus{w: w}
	m.all = []*cmd{
		m.fileMenu(), m.editMenu(), m.viewMenu(), w.parts.Menu, m.motionMenu(), m.graphMenu(),
		m.runMenu(), m.debugMenu(), w.tester.Menu, m.gameMenu(), m.helpMenu(),
	}
	m.listRecent()
	m.listenToKeys()
	return m
}

// commandForKey returns the enabled command that has a key, or nil. Editors that are never visible together may share keys.
func (m *menus) commandForKey(key command.Key) (owner *cmd) {
	command.Each(m.all, "", func(_ string, c *cmd) {
		if owner == nil && slices.Contains(c.Keys, key) && c.IsEnabled() {
			owner = c
		}
	})
	return owner
}

// runFromMenuBar runs a command for the menu bar. The bar gets shortcuts before a focused text field does, so editing
// shortcuts are passed on to the field.
func (m *menus) runFromMenuBar(c *cmd) {
	// The bar gives a shortcut to the first item that has it, even if that item is disabled.
	if !c.IsEnabled() && len(c.Keys) > 0 {
		c = cmp.Or(m.commandForKey(c.Keys[0]), c)
	}
	focused := m.w.Canvas().Focused()
	entry, ours := focused.(*kit.Entry)
	field, typing := focused.(fyne.Shortcutable)
	history := c == m.undo || c == m.redo
	switch {
	case typing && len(c.Keys) > 0 && c.Keys[0].Modifier != 0 && (!c.WhileTyping || history && (!ours || !entry.EditsDocument)):
		field.TypedShortcut(c.Keys[0].Shortcut())
	case len(m.w.dialogs) == 0:
		m.w.closePopUps()
		m.run(c)
	}
}

func (m *menus) run(c *cmd) {
	m.w.tips.Dismiss()
	c.Run()
	m.update()
}

func (m *menus) update() {
	var state strings.Builder
	command.Each(m.all, "", func(_ string, c *cmd) { fmt.Fprintln(&state, c.Text(), c.IsEnabled(), c.IsChecked()) })
	if state.String() == m.shown {
		return
	}
	m.shown = state.String()
	m.w.SetMainMenu(command.Bar(m.all, m.runFromMenuBar))
}
