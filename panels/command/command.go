// Package command is the command table, which drives menus, toolbars, shortcuts, context menus and the palette.
//
// It is part of the application's interior, not of the offered API.
package command

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"wbpsm/model/geom"
	"wbpsm/panels/kit"
)

// Command is one thing that the user can ask for. In a list of them, nil stands for a separator.
type Command struct {
	Name string
	// Label, if set, gives the words for the menu when they change, as for "Undo Move".
	Label func() string
	Help  string
	Keys  []Key
	// WhileTyping lets the keys work in a text field too. Otherwise the field gets them.
	WhileTyping bool
	Do          func()
	// Enabled and Checked may be nil: always, and never.
	Enabled, Checked func() bool
	// Items makes the command a submenu.
	Items []*Command
}

// Key is a shortcut.
type Key struct {
	Name     fyne.KeyName
	Modifier fyne.KeyModifier
}

// Plain returns keys without a modifier.
func Plain(names ...fyne.KeyName) (keys []Key) {
	for _, name := range names {
		keys = append(keys, Key{Name: name})
	}
	return keys
}

// Ctrl returns a key with Ctrl, or with Cmd on macOS.
func Ctrl(name fyne.KeyName) []Key { return []Key{{name, fyne.KeyModifierShortcutDefault}} }

// CtrlShift returns a key with Shift and Ctrl, or with Shift and Cmd on macOS.
func CtrlShift(name fyne.KeyName) []Key {
	return []Key{{name, fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}}
}

// Directions holds the arrow keys, each with the way that it points.
var Directions = []struct {
	Name string
	Key  fyne.KeyName
	Way  geom.Point
}{
	{"Left", fyne.KeyLeft, geom.Pt(-1, 0)}, {"Right", fyne.KeyRight, geom.Pt(1, 0)},
	{"Up", fyne.KeyUp, geom.Pt(0, -1)}, {"Down", fyne.KeyDown, geom.Pt(0, 1)},
}

var keyWords = map[fyne.KeyName]string{fyne.KeyReturn: "Enter", fyne.KeyBackspace: "Backspace", fyne.KeyEscape: "Esc"}

func (k Key) String() string {
	var words []string
	if k.Modifier&fyne.KeyModifierSuper != 0 {
		words = append(words, "Cmd")
	}
	if k.Modifier&fyne.KeyModifierControl != 0 {
		words = append(words, "Ctrl")
	}
	if k.Modifier&fyne.KeyModifierShift != 0 {
		words = append(words, "Shift")
	}
	if word, ok := keyWords[k.Name]; ok {
		return strings.Join(append(words, word), "+")
	}
	return strings.Join(append(words, string(k.Name)), "+")
}

// Shortcut returns the key as the toolkit reports it, which for the usual editing keys is not by their letters.
func (k Key) Shortcut() fyne.Shortcut {
	clipboard := fyne.CurrentApp().Clipboard()
	usual := map[fyne.KeyName]fyne.Shortcut{
		fyne.KeyZ: &fyne.ShortcutUndo{}, fyne.KeyY: &fyne.ShortcutRedo{}, fyne.KeyA: &fyne.ShortcutSelectAll{},
		fyne.KeyC: &fyne.ShortcutCopy{Clipboard: clipboard}, fyne.KeyX: &fyne.ShortcutCut{Clipboard: clipboard},
		fyne.KeyV: &fyne.ShortcutPaste{Clipboard: clipboard},
	}
	if shortcut, ok := usual[k.Name]; ok && k.Modifier == fyne.KeyModifierShortcutDefault {
		return shortcut
	}
	return &desktop.CustomShortcut{KeyName: k.Name, Modifier: k.Modifier}
}

// Text returns the command's words as they are now.
func (c *Command) Text() string {
	if c.Label != nil {
		return c.Label()
	}
	return c.Name
}

// KeyText returns the command's first shortcut in words, or "".
func (c *Command) KeyText() string {
	if len(c.Keys) == 0 {
		return ""
	}
	return c.Keys[0].String()
}

// IsEnabled reports whether the command can be used now.
func (c *Command) IsEnabled() bool { return c.Enabled == nil || c.Enabled() }

// IsChecked reports whether the command is a switch that is on.
func (c *Command) IsChecked() bool { return c.IsEnabled() && c.Checked != nil && c.Checked() }

// Run does the command if it is enabled. The toolkit fires the shortcuts of disabled menu items too.
func (c *Command) Run() {
	if c.Do != nil && c.IsEnabled() {
		c.Do()
	}
}

// Each shows every command in a list and in its submenus, with the names of the submenus above it.
func Each(commands []*Command, above string, visit func(above string, c *Command)) {
	for _, c := range commands {
		if c != nil && c.Items != nil {
			Each(c.Items, above+c.Name+" › ", visit)
		} else if c != nil {
			visit(above, c)
		}
	}
}

// MenuItems returns commands as they are now as items of a menu, which call run when they are chosen.
func MenuItems(commands []*Command, run func(*Command)) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, c := range commands {
		if c == nil {
			items = append(items, fyne.NewMenuItemSeparator())
			continue
		}
		item := &fyne.MenuItem{Label: c.Text(), Disabled: !c.IsEnabled(), Checked: c.IsChecked(), IsQuit: c.Name == "Quit"}
		if len(c.Items) > 0 {
			item.ChildMenu = fyne.NewMenu("", MenuItems(c.Items, run)...)
		} else {
			item.Action = func() { run(c) }
		}
		// The menu bar of macOS would take a plain key away from text fields.
		if len(c.Keys) > 0 && (c.Keys[0].Modifier != 0 || runtime.GOOS != "darwin") {
			item.Shortcut = c.Keys[0].Shortcut()
		}
		items = append(items, item)
	}
	return items
}

// PopUpItems shows a menu at a point of a window.
func PopUpItems(items []*fyne.MenuItem, on fyne.Canvas, at fyne.Position) {
	if on != nil {
		widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), on, at)
	}
}

// PopUp shows a menu of commands beneath an object.
func PopUp(commands []*Command, beneath fyne.CanvasObject) {
	PopUpItems(MenuItems(commands, (*Command).Run), kit.CanvasOf(beneath), kit.Beneath(beneath))
}

// Toolbar makes buttons of commands, and keeps them up to date.
type Toolbar struct{ buttons map[*kit.Button]*Command }

// Button returns a button for a command. That of a submenu opens it.
func (t *Toolbar) Button(text string, c *Command) *kit.Button {
	button := kit.NewButton(text, c.Run).WithTip(strings.TrimSpace(c.Name+"  "+c.KeyText()) + "\n" + c.Help)
	if c.Items != nil {
		button.OnTap = func() { PopUp(c.Items, button) }
	}
	if t.buttons == nil {
		t.buttons = map[*kit.Button]*Command{}
	}
	t.buttons[button] = c
	return button
}

// Update shows which commands can be used, and which are switched on.
func (t *Toolbar) Update() {
	for button, c := range t.buttons {
		button.SetState(c.IsEnabled(), c.IsChecked())
	}
}
