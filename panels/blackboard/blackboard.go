// Package blackboard shows the running machine's keys and view-model fields, and lets the user write them.
// Writing changes the running machine, never the document.
//
// It is internal to the application, and not part of the public API.
package blackboard

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// Host is what the panel needs from the window.
type Host interface {
	Reveal(file *model.File, path model.Path)
	// BeginNaming lets the user type the name of the revealed item.
	BeginNaming()
}

// Panel is the live blackboard.
type Panel struct {
	View fyne.CanvasObject
	// Add declares a key. It belongs beside the heading of the pane that holds View.
	Add *kit.Button

	host     Host
	focus    session.Focus
	list     *fyne.Container
	scroller kit.Scroller
	// declared holds the keys from the files. shown also holds the keys that were first written at run time.
	declared []sim.Probe
	shown    []rowValue
	updates  []func()
	// nested names the nested widget whose keys these are, or is "".
	nested model.PartName
	// readOnly is set while the values are a game's.
	readOnly bool
}

type rowValue struct {
	sim.Probe
	pinned bool
}

// New returns an empty blackboard.
func New(host Host) *Panel {
	p := &Panel{host: host, list: kit.Column(kit.Tight)}
	p.Add = kit.NewIconButton(icons.Add, "Declare a key\nRules read keys. Try out their values here while the machine runs.", p.declare)
	p.scroller = kit.NewScroller(kit.Pad(kit.Inset, 0, p.list))
	p.View = p.scroller.Container
	return p
}

func (p *Panel) declare() {
	if def := p.focus.Definition(); def != nil && p.focus.Apply(edit.Append("Blackboard")) == nil {
		p.host.Reveal(p.focus.Bundle.Root, model.Path("Blackboard").Index(len(def.Blackboard)).Field("Key"))
		p.host.BeginNaming()
	}
}

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	switched := focus.Session != p.focus.Session
	p.focus = focus
	if !change.Has(session.Run | session.Analysis) {
		return
	}
	var values []rowValue
	if m, running := focus.Outermost().Live.Entered(); running {
		if change.Has(session.Analysis) || m.InstanceName() != p.nested {
			p.declared, p.nested = sim.DeclaredKeys(m), m.InstanceName()
		}
		values = pinnedFirst(sim.WithWritten(p.declared, m), focus.Outermost().Live)
	}
	if following := focus.Outermost().Live.Following(); switched || following != p.readOnly || !slices.Equal(values, p.shown) {
		p.readOnly = following
		p.rebuild(values)
	}
	for _, update := range p.updates {
		update()
	}
}

// CanDeclare reports whether the document can have keys of its own.
func (p *Panel) CanDeclare() bool { return p.focus.Session != nil && p.focus.Definition() != nil }

// pinnedFirst returns the values that are pinned, and then the others.
func pinnedFirst(values []sim.Probe, live *sim.Live) (rows []rowValue) {
	for _, pinned := range []bool{true, false} {
		for _, v := range values {
			if live.Watches(v) == pinned {
				rows = append(rows, rowValue{v, pinned})
			}
		}
	}
	return rows
}

// maxRows limits the rows that are built. The Details tab lists all the keys.
const maxRows = 200

func (p *Panel) rebuild(values []rowValue) {
	p.shown, p.updates, p.list.Objects = values, nil, nil
	heading := ""
	for _, v := range values[:min(len(values), maxRows)] {
		next := cmp.Or(string(v.Track), string(v.Nested))
		if v.ViewModel != "" {
			next = string(v.ViewModel) + " view model"
		}
		if v.pinned {
			next = "Pinned"
		} else if next == "" && heading != "" {
			next = "Other keys"
		}
		if next != heading {
			heading = next
			p.list.Objects = append(p.list.Objects, kit.Sized(0, 22, kit.Caption(heading)))
		}
		p.list.Objects = append(p.list.Objects, p.row(v))
	}
	if len(values) == 0 {
		p.list.Add(kit.NewParagraph("No keys yet.", kit.Small, palette.Muted))
	}
	p.scroller.RefreshContent()
}

var typeTones = map[model.KeyType]palette.Tone{
	model.TypeBool: palette.Red, model.TypeInt: palette.Green, model.TypeFloat: palette.Accent,
	model.TypeName: palette.Purple, model.TypeString: palette.Amber,
}

func (p *Panel) row(v rowValue) fyne.CanvasObject {
	read := func() model.Value {
		m, _ := p.focus.Outermost().Live.Machine()
		constant, _ := v.Read(m, nil).Constant().As(v.Type)
		return constant
	}
	write := func(next model.Value) { p.focus.Outermost().Send(v.Write(next)) }
	var control fyne.CanvasObject
	errorLabel := kit.NewParagraph("", kit.Small, palette.Red)
	errorLabel.Hide()
	shape, tipEnd := field.Shape{Known: true, Type: v.Type}, ". Writing it here changes the run, not the file."
	switch {
	case p.readOnly:
		value := kit.MutedLabel("").Aligned(fyne.TextAlignTrailing)
		p.updates = append(p.updates, func() { value.SetText(form.FormatValue(read(), shape)) })
		control, tipEnd = kit.Sized(76, 0, value), ". This is the game's value, which cannot be changed here."
	case v.Type == model.TypeBool:
		box := kit.NewCheck(func() { write(model.Bool(read().Number == 0)) })
		p.updates = append(p.updates, func() { box.SetChecked(read().Number != 0) })
		control = kit.Line(box)
	default:
		control = kit.Sized(76, 0, p.entry(shape, read, write, errorLabel))
	}
	name := kit.NewHint(kit.NewName(v.Name, kit.Plain), v.Name+"\n"+v.Type.String()+tipEnd)
	symbol, tip := icons.Key, "Pin it: it comes first here, and the debugger shows and plots it."
	if v.pinned {
		symbol, tip = icons.Pin, "Unpin "+v.String()
	}
	pin := kit.NewArea(kit.NewIcon(symbol, cmp.Or(typeTones[v.Type], palette.Muted)), func() {
		p.focus.Outermost().Play(func(l *sim.Live) { l.ToggleWatch(v.Probe) })
	})
	pin.Tip, pin.Radius = tip, kit.Tight
	return kit.Column(0, kit.Sized(0, kit.Height+1, kit.LineWith(kit.Tight, pin, kit.Grow(name), control)), errorLabel)
}

// entry returns a text field that writes its value only when the user has finished typing. Otherwise the 0 in "0.5" would
// trigger transitions and be recorded. Invalid text stays in the field, with the error below it.
func (p *Panel) entry(shape field.Shape, read func() model.Value, write func(model.Value), errorLabel *kit.Label) *kit.Entry {
	entry, owner := kit.NewEntry(""), p.focus.Session
	var focused, typed bool
	show := func() {
		if !focused && !typed {
			entry.SetTextSilently(form.FormatValue(read(), shape))
		}
	}
	showError := func(err error) {
		if err != nil {
			errorLabel.Resize(fyne.NewSize(p.list.Size().Width, 1))
			errorLabel.SetText(words.Sentence(err))
		}
		if kit.ShowIf(errorLabel, err != nil) {
			p.scroller.Scroll.Content.Refresh()
		}
	}
	entry.OnTyped = func(string) { typed = true }
	entry.OnKey = func(key fyne.KeyName) bool {
		typed = typed && key != fyne.KeyEscape
		return false
	}
	entry.OnFocus = func(gained bool) {
		focused = gained
		if gained || p.focus.Session != owner {
			return
		}
		next, err := form.ParseValue(entry.Text, shape, false)
		if typed && err != nil {
			showError(err)
			return
		}
		showError(nil)
		if typed {
			typed = false
			write(next)
		}
		show()
	}
	entry.OnSubmitted = func(string) { kit.Unfocus(entry) }
	p.updates = append(p.updates, show)
	return entry
}
