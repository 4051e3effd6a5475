// Package command is the command table, which drives menus, toolbars, shortcuts, context menus and the palette.
//
// It is part of the application's interior, not of the offered API.
package command

import "slices"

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

// While returns a copy of the command that can be used only while each of some tests holds. They are asked in order,
// so one may rely on those before it, and nil ones are passed over.
func (c Command) While(tests ...func() bool) *Command {
	c.Enabled = func() bool {
		return !slices.ContainsFunc(tests, func(holds func() bool) bool { return holds != nil && !holds() })
	}
	return &c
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

// Shared returns one menu item for commands that do the same in editors which are never in view together.
// It has the first one's words and keys, and runs whichever is enabled.
func Shared(commands ...*Command) *Command {
	shared := *commands[0]
	shared.Enabled = func() bool { return slices.ContainsFunc(commands, (*Command).IsEnabled) }
	shared.Do = func() { commands[slices.IndexFunc(commands, (*Command).IsEnabled)].Do() }
	return &shared
}
