package player

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

// Section is a titled list of controls.
type Section struct {
	Title    string
	Controls []Control
}

// ControlKind is how a [Control] is shown.
type ControlKind string

// The kinds of control.
const (
	Button ControlKind = "button"
	// Toggle is a button that stays down, and Switch is a key's row. The Value of both is "true" or "false".
	Toggle      ControlKind = "toggle"
	Switch      ControlKind = "switch"
	WholeNumber ControlKind = "int"
	Number      ControlKind = "float"
	Text        ControlKind = "text"
)

// Control is a button or a field.
type Control struct {
	// Name is unique in the page.
	Name               string
	Kind               ControlKind
	Label, Help, Value string
	// Dimmed is set for an exit that is refused, or that the machine takes by itself.
	Dimmed bool

	// use gives the control's input. A field passes what was typed.
	use func(typed string)
}

// sections returns the controls of the outermost widget, and then those of the nested widget whose graph is shown.
func (p *Player) sections() []Section {
	root := p.machine()
	sections := []Section{p.inputsOf(root), p.exitsOf(root), p.keysOf(root), p.gameTime()}
	if entered, _ := p.live.Entered(); entered.InstanceName() != "" {
		sections = append(sections, p.inputsOf(entered), p.exitsOf(entered), p.keysOf(entered))
	}
	return slices.DeleteFunc(sections, func(s Section) bool { return len(s.Controls) == 0 })
}

func newSection(m runtime.Machine, title string) Section {
	return Section{Title: words.JoinNonEmpty(" · ", string(m.InstanceName()), title)}
}

func (p *Player) exitsOf(m runtime.Machine) Section {
	section := newSection(m, "Go to")
	for _, exit := range sim.Destinations(m) {
		help, allowed := exit.Explain()
		section.Controls = append(section.Controls, Control{
			Name: fmt.Sprintf("exit %s %q", nameOf(exit.Node), exit.To), Kind: Button, Help: help,
			Label:  words.JoinNonEmpty(": ", string(exit.TrackName()), model.Spell(exit.To)),
			Dimmed: !allowed || !exit.HasExit || exit.Trigger.SelfFiring(), use: func(string) { p.live.TakeExit(exit.Exit) },
		})
	}
	return section
}

// gameTime has no controls unless the machine follows the game's time.
func (p *Player) gameTime() Section {
	section := Section{Title: "The game"}
	if p.program.FollowsGameTime() && !p.playsTimeline() {
		paused, toggled := p.live.GameSpeed() == 0, 0.0
		if paused {
			toggled = 1
		}
		section.Controls = []Control{{
			Name: "game paused", Kind: Switch, Label: "Paused", Value: model.Bool(paused).String(),
			use: func(string) { p.live.SetGameSpeed(toggled) },
		}}
	}
	return section
}

func (p *Player) inputsOf(m runtime.Machine) Section {
	if _, known := p.panel.inputs[m.Program()]; !known {
		p.panel.inputs[m.Program()] = sim.Inputs(m.Program())
	}
	section := newSection(m, "Send")
	for i, in := range p.panel.inputs[m.Program()] {
		control := Control{
			Name: fmt.Sprintf("input %q %d", m.InstanceName(), i), Kind: Button, Label: in.Label, Help: in.Help,
			use: func(string) { p.live.Apply(in.Step(m)) },
		}
		if in.IsOn != nil {
			control.Kind, control.Value = Toggle, model.Bool(in.IsOn(m)).String()
		}
		section.Controls = append(section.Controls, control)
	}
	return section
}

var keyControls = map[model.ValueKind]ControlKind{model.BoolValue: Switch, model.NumberValue: Number, model.TextValue: Text}

func (p *Player) keysOf(m runtime.Machine) Section {
	if _, known := p.panel.keys[m.InstanceName()]; !known {
		p.panel.keys[m.InstanceName()] = sim.DeclaredKeys(m)
	}
	section := newSection(m, "Keys")
	for _, key := range sim.WithWritten(p.panel.keys[m.InstanceName()], m) {
		value, unnested := key.Read(m, nil), key
		unnested.Nested = ""
		shown, _ := value.Constant().As(key.Type)
		control := Control{
			Name: "key " + key.String(), Kind: keyControls[key.Type.ValueKind()], Label: unnested.String(), Value: shown.String(),
			use: func(typed string) {
				if value, valid := model.Text(typed).As(key.Type); valid {
					p.live.Apply(key.Write(value))
				}
			},
		}
		if key.Type == model.TypeInt {
			control.Kind = WholeNumber
		} else if shown.Kind == model.NumberValue {
			control.Value = sim.FormatValue(runtime.Float(shown.Number))
		}
		section.Controls = append(section.Controls, control)
	}
	return section
}

// useControl does nothing if the control has gone since the page showed it.
func (p *Player) useControl(in Input) {
	for _, section := range p.sections() {
		if at := slices.IndexFunc(section.Controls, func(c Control) bool { return c.Name == in.Name }); at >= 0 {
			section.Controls[at].use(in.Text)
			return
		}
	}
}
