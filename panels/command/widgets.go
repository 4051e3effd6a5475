package command

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/panels/kit"
)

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
