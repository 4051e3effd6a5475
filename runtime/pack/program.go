package pack

import (
	"cmp"
	"maps"
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime/internal/program"
)

// programPacker writes the machines of one widget.
type programPacker struct {
	*packer
	compiled *program.Program
	// definitions lists each child before its parents, which shows the runtime that no machine contains itself.
	definitions table[*program.Definition]
	clips       table[*program.Clip]
	clipOwners  map[*program.Clip]clipOwner
	curves      table[*model.Curve]
}

func newProgramPacker(outer *packer, compiled *program.Program) *programPacker {
	p := &programPacker{packer: outer, compiled: compiled, clipOwners: map[*program.Clip]clipOwner{}}
	for _, track := range compiled.Tracks {
		p.addDefinition(track.Top)
	}
	if compiled.Widget == nil {
		p.addClips(map[model.ClipName]*program.Clip{"": compiled.FindClip("")}, ownedByWidget)
	} else {
		p.addClips(compiled.Clips, ownedByWidget)
		for _, layer := range compiled.Widget.ClipLayers {
			p.addClips(compiled.Layers[model.Fold(layer.Name)], clipOwner{isLayer: true, layer: layer.Name, definition: -1})
		}
	}
	for i, d := range p.definitions.items {
		p.addClips(d.OwnClips, clipOwner{definition: i})
	}
	return p
}

func (p *programPacker) addDefinition(d *program.Definition) {
	if d == nil || p.definitions.index(d) >= 0 {
		return
	}
	for i := range d.States {
		p.addDefinition(d.States[i].Child)
	}
	p.definitions.add(d)
}

func (p *programPacker) addClips(clips map[model.ClipName]*program.Clip, owner clipOwner) {
	for _, name := range slices.Sorted(maps.Keys(clips)) {
		p.clips.add(clips[name])
		p.clipOwners[clips[name]] = owner
	}
}

// keyRef writes a key's index, which is -1 if the program does not know it, and its name.
func (p *programPacker) keyRef(name model.KeyName) {
	if model.IsNone(name) {
		p.int(-1)
	} else {
		p.int(p.compiled.Keys.Index(name))
	}
	p.text(string(name))
}

func (p *programPacker) writeProgram() {
	c := p.compiled
	p.bool(c.Widget != nil)
	p.bool(c.Widget == nil || c.Widget.Activatable)
	p.int(p.tagRoom())
	p.int(p.contextRoom())
	p.int(p.resumeRoom())
	writeNames(p.encoder, xslices.Map(c.Tree.Parts, func(part model.TreePart) model.PartName { return part.Name }))
	for _, part := range c.Tree.Parts {
		writeTexts(p.encoder, part.Tags)
	}
	writeTexts(p.encoder, c.Texts)
	writeTexts(p.encoder, xslices.Map(c.Images, withoutPaths))
	p.writeFunctionsAndEffects(cmp.Or(c.Widget, &model.Widget{}))
	p.writeListedNames()
	p.writeSlots()
	p.writeKeysAndFields()
	writeList(p.encoder, c.PropertyBindings, p.writePropertyBinding)
	writeList(p.encoder, p.clips.items, p.writeClip)

	// The curves come first, but the definitions say which are used.
	before := p.take()
	writeList(p.encoder, p.definitions.items, p.writeDefinition)
	definitions := p.take()
	p.bytes = before
	writeList(p.encoder, p.curves.items, p.writeCurve)
	p.bytes = append(p.bytes, definitions...)
	writeList(p.encoder, c.Tracks, p.writeTrack)
}

// withoutPaths drops the paths from the reference to another file's image, since they depend on where the project lies. It keeps the mark
// that the reference is not the widget's own, so that no bound value selects it.
func withoutPaths(image model.Reference) model.Reference {
	if own := image.Unqualified(); own != image {
		return new(model.File).Qualify(own)
	}
	return image
}

// writeFunctionsAndEffects writes the effects in the order in which [model.Widget.AnswerEffect] prefers them.
func (p *programPacker) writeFunctionsAndEffects(w *model.Widget) {
	writeList(p.encoder, w.Functions, func(function model.Function) {
		p.text(string(function.Name))
		p.value(model.Bool(function.Returns))
	})
	banks := slices.Clone(w.EffectBanks)
	slices.SortStableFunc(banks, func(a, b model.EffectBank) int { return cmp.Compare(a.Priority, b.Priority) })
	longestFirst := func(a, b model.EffectRow) int { return len(b.EffectTag) - len(a.EffectTag) }
	var rows []model.EffectRow
	for _, bank := range slices.Backward(banks) {
		rows = append(rows, slices.SortedStableFunc(slices.Values(bank.Rows), longestFirst)...)
	}
	writeList(p.encoder, rows, func(row model.EffectRow) {
		p.text(string(row.EffectTag))
		p.value(model.Text(row.Cue))
	})
}

// writeListedNames writes the lists of wbpsm_name_list.
func (p *programPacker) writeListedNames() {
	var states, tracks, actions, contexts, parts []string
	for _, track := range p.compiled.Tracks {
		tracks = append(tracks, string(track.Name))
		for i := range track.Top.States {
			if s := &track.Top.States[i]; !s.IsConduit {
				states = append(states, string(s.StateName))
			}
		}
	}
	for _, d := range p.definitions.items {
		for _, binding := range d.InputBindings {
			actions = append(actions, string(binding.InputAction))
		}
		for i := range d.States {
			contexts = append(contexts, string(d.States[i].EntryInputContext))
		}
		for _, binding := range d.PointerBindings {
			if !model.IsNone(binding.WidgetName) {
				nameOf := func(part int) string { return string(p.compiled.Tree.Parts[part].Name) }
				parts = append(parts, xslices.Map(p.compiled.Widget.Select(binding.WidgetName), nameOf)...)
			}
		}
	}
	distinct := func(names []string) []string {
		return xslices.DistinctBy(slices.DeleteFunc(names, model.IsNone), model.Fold)
	}
	for _, names := range [][]string{distinct(states), tracks, distinct(actions), distinct(contexts), distinct(parts)} {
		writeTexts(p.encoder, names)
	}
}

func (p *programPacker) writeSlots() {
	p.int(len(p.compiled.Slots))
	p.int(p.compiled.FirstStepSlot)
	for _, slot := range p.compiled.Slots {
		p.int(slot.Part)
		p.int(int(slot.Target))
		p.int(slot.Component)
		p.int(slot.Alpha)
	}
	p.indexes(p.compiled.BlendedSlots)
	p.indexes(p.compiled.AngleSlots)
}

func (p *programPacker) writeKeysAndFields() {
	c := p.compiled
	writeNames(p.encoder, c.Keys.List)
	for _, isBound := range c.BoundKeys {
		p.bool(isBound)
	}
	p.int(len(c.Fields))
	for i, field := range c.Fields {
		p.text(string(field.ViewModel))
		p.text(string(field.Field))
		p.value(c.FieldDefaults[i])
		p.bool(c.BoundFields[i])
	}
	p.int(c.FocusField)
	p.int(c.FocusedPartField)
}

func (p *programPacker) writePropertyBinding(binding program.PropertyBinding) {
	p.int(binding.Part)
	p.int(int(binding.Target))
	p.int(binding.Field)
	if binding.Field < 0 {
		p.int(binding.Key)
	}
	for _, slot := range binding.Slots {
		p.int(slot)
	}
	writeTexts(p.encoder, binding.Format)
	writeList(p.encoder, binding.Cases, func(option program.BindingCase) {
		for _, kind := range []model.KeyType{model.TypeFloat, model.TypeBool, model.TypeString} {
			when, fits := option.When.As(kind)
			if !fits {
				when = model.Value{}
			}
			p.value(when)
		}
		p.numbers(option.Numbers[:binding.Target.Components()]...)
		p.text(option.Text)
		if binding.Target.Info().Type == model.ImageTarget {
			p.int(option.Image)
		}
	})
}

func (p *programPacker) writeTrack(track program.Track) {
	p.text(string(track.Name))
	p.int(p.definitions.index(track.Top))
	p.stateIndex(track.Initial)
	for key := range p.compiled.Keys.List {
		kind, hasType := track.KeyTypes[key]
		p.keyType(kind, hasType)
	}
}
