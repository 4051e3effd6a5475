// Package blackboard shows the running machine's keys and view-model fields, and lets the user write them.
// That changes the run, never the document.
//
// It is part of the application's interior, not of the offered API.
package blackboard

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
	"wbpsm/runtime"
)

// Host is what the panel needs of the window.
type Host interface {
	// Reveal shows a place of a file.
	Reveal(file *model.File, path model.Path)
}

// Panel is the live blackboard.
type Panel struct {
	View fyne.CanvasObject

	host     Host
	focus    session.Focus
	add      *kit.Button
	list     *fyne.Container
	scroller kit.Scroller
	// fromFiles holds the values that the program knows, and shown those that have rows: these, and any that it has added.
	fromFiles, shown []value
	updates          []func()
}

// value is a key of one track, or a view model's field.
type value struct {
	track     model.TrackName
	viewModel model.ViewModelName
	name      string
	kind      model.KeyType
}

// New returns an empty blackboard.
func New(host Host) *Panel {
	p := &Panel{host: host, list: kit.Column(kit.Tight)}
	p.add = kit.NewIconButton(icons.Add, "Declare a key", p.declare)
	p.scroller = kit.NewScroller(kit.Pad(kit.Inset, 0, p.list))
	p.View = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, kit.Sized(0, 24, kit.Line(kit.Grow(kit.Heading("Blackboard")), p.add))), kit.Grow(p.scroller.Container))
	return p
}

func (p *Panel) declare() {
	if def := p.focus.Definition(); def != nil && p.focus.Apply(edit.Append("Blackboard")) == nil {
		p.host.Reveal(p.focus.Bundle.Root, model.Path("Blackboard").Index(len(def.Blackboard)).Field("Key"))
	}
}

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	switched := focus.Session != p.focus.Session
	if p.focus = focus; !change.Has(session.Run | session.Analysis) {
		return
	}
	kit.ShowIf(p.add, focus.Definition() != nil)
	var values []value
	if m, running := focus.Runner().Live.Machine(); running {
		if change.Has(session.Analysis) {
			p.fromFiles = keysOf(m)
		}
		values = withLive(p.fromFiles, m)
	}
	if switched || !slices.Equal(values, p.shown) {
		p.rebuild(values)
	}
	for _, update := range p.updates {
		update()
	}
}

func keysOf(whole runtime.Machine) (values []value) {
	tracks := whole.Tracks()
	for i, relatives := range family.Of(whole.Program().Bundle().Root) {
		for _, key := range relatives.Keys() {
			values = append(values, value{track: tracks[i].TrackName(), name: string(key.Name), kind: key.Type})
		}
	}
	return values
}

func withLive(known []value, whole runtime.Machine) []value {
	values := slices.Clone(known)
	for _, m := range whole.Tracks() {
		for _, entry := range m.Blackboard() {
			kind, _ := entry.Value.Type()
			if key := (value{track: m.TrackName(), name: string(entry.Key), kind: kind}); !slices.ContainsFunc(known, key.same) {
				values = append(values, key)
			}
		}
	}
	for _, viewModel := range whole.ViewModels() {
		for _, entry := range viewModel.Value {
			// The pointer's own view model follows the real pointer.
			if kind, _ := entry.Value.Type(); viewModel.Key != model.PointerViewModel {
				values = append(values, value{viewModel: viewModel.Key, name: string(entry.Key), kind: fieldKinds[kind.ValueKind()]})
			}
		}
	}
	return values
}

// fieldKinds keeps the row of a field the same while bindings write ints and floats to it in turn.
var fieldKinds = map[model.ValueKind]model.KeyType{
	model.BoolValue: model.TypeBool, model.NumberValue: model.TypeFloat, model.TextValue: model.TypeString,
}

func (v value) same(other value) bool {
	return v.track == other.track && model.Same(v.name, other.name)
}

func (v value) read(whole runtime.Machine) runtime.Value {
	if v.viewModel == "" {
		m, _ := whole.Track(v.track)
		return m.Get(model.KeyName(v.name))
	}
	fields, _ := whole.ViewModels().Get(v.viewModel)
	live, _ := fields.Get(model.FieldName(v.name))
	return live
}

func (v value) write(whole runtime.Machine, next model.Value) {
	if m, _ := whole.Track(v.track); v.viewModel == "" {
		m.Set(model.KeyName(v.name), runtime.ValueOf(next))
	} else {
		whole.SetViewModel(v.viewModel, model.FieldName(v.name), runtime.ValueOf(next))
	}
}

// mostRows bounds the rows that are built; a machine with more keys than this is read in Details.
const mostRows = 200

func (p *Panel) rebuild(values []value) {
	p.shown, p.updates, p.list.Objects = values, nil, nil
	heading := ""
	for _, v := range values[:min(len(values), mostRows)] {
		next := string(v.track)
		if v.viewModel != "" {
			next = string(v.viewModel) + " view model"
		}
		if next != heading {
			heading = next
			p.list.Objects = append(p.list.Objects, kit.Sized(0, 22, kit.NewLabel(heading, kit.Small, palette.Muted)))
		}
		p.list.Objects = append(p.list.Objects, p.row(v))
	}
	if len(values) == 0 {
		p.list.Objects = append(p.list.Objects, kit.NewParagraph("The keys that rules read show here, to try out while the machine runs.", kit.Small, palette.Muted))
	}
	p.scroller.Scroll.Content.Refresh()
	p.scroller.Scroll.Refresh()
}

var typeTones = map[model.KeyType]palette.Tone{
	model.TypeBool: palette.Red, model.TypeInt: palette.Green, model.TypeFloat: palette.Accent,
	model.TypeName: palette.Purple, model.TypeString: palette.Amber,
}

func (p *Panel) row(v value) fyne.CanvasObject {
	read := func() model.Value {
		m, _ := p.focus.Runner().Live.Machine()
		constant, _ := v.read(m).Constant().As(v.kind)
		return constant
	}
	write := func(next model.Value) { p.focus.Runner().Give(func(m runtime.Machine) { v.write(m, next) }) }
	var control fyne.CanvasObject
	if v.kind == model.TypeBool {
		box := kit.NewCheck(func() { write(model.Bool(read().Number == 0)) })
		p.updates, control = append(p.updates, func() { box.Tick(read().Number != 0) }), kit.Line(box)
	} else {
		control = kit.Sized(76, 0, p.entry(field.Shape{Known: true, Type: v.kind}, read, write))
	}
	name := kit.NewHint(kit.NewName(v.name, kit.Plain),
		v.name+"\n"+v.kind.String()+". Writing it here changes the run, not the file.")
	return kit.Sized(0, kit.Height+1, kit.LineWith(kit.Tight, kit.NewIcon(icons.Dot, cmp.Or(typeTones[v.kind], palette.Muted)), kit.Grow(name), control))
}

func (p *Panel) entry(shape field.Shape, read func() model.Value, write func(model.Value)) *kit.Entry {
	entry, typing := kit.NewEntry(""), false
	show := func() {
		if !typing {
			entry.Put(form.FormatValue(read(), shape))
		}
	}
	entry.OnTyped = func(text string) {
		if next, err := form.ParseValue(text, shape, false); err == nil {
			write(next)
		}
	}
	owner := p.focus.Session
	entry.OnFocus = func(gained bool) {
		if typing = gained; p.focus.Session == owner {
			show()
		}
	}
	entry.OnSubmitted = func(string) { kit.Unfocus(entry) }
	p.updates = append(p.updates, show)
	return entry
}
