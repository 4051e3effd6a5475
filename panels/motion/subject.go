package motion

import (
	"slices"

	"wbpsm/canvas/keyedit"
	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// subject is what the tab shows: a state, a clip by itself, or all the curves of the file. The zero subject is used for a widget that
// has no clip yet.
type subject struct {
	isState   bool
	state     model.ID
	clip      model.Path
	allCurves bool
}

func stateSubject(state *model.State) subject { return subject{isState: true, state: state.ID} }

func (s subject) item() editor.Item { return editor.Item{Kind: editor.State, ID: s.state} }

// stateIndex returns -1 unless the subject is one of a definition's states.
func (s subject) stateIndex(def *model.Definition) int {
	if !s.isState || def == nil {
		return -1
	}
	return s.item().Index(def)
}

// states returns the states that can be animated, which are all but the conduits.
func (p *Panel) states() []*model.State {
	if def := p.focus.Definition(); def != nil {
		return slices.DeleteFunc(slices.Clone(def.States), func(s *model.State) bool { return s.Kind == model.KindConduit })
	}
	return nil
}

// listedClip is a clip of the edited document.
type listedClip struct {
	name    model.ClipName
	layer   model.LayerName
	path    model.Path
	isEmpty bool
}

func (p *Panel) clips() (listed []listedClip) {
	add := func(clips []model.Clip, owner model.Path, layer model.LayerName) {
		for i, clip := range clips {
			listed = append(listed, listedClip{clip.Name, layer, owner.Field("Clips").Index(i), clip.IsEmpty()})
		}
	}
	doc := p.focus.Document()
	if def := p.focus.Definition(); def != nil {
		add(def.Clips, "", "")
	}
	if widget := edit.WidgetOf(doc); widget != nil {
		add(widget.Clips, edit.WidgetPath(doc), "")
		for i, layer := range widget.ClipLayers {
			add(layer.Clips, edit.WidgetPath(doc).Field("ClipLayers").Index(i), layer.Name)
		}
	}
	return listed
}

// currentSubject returns the clip or the list of curves that the user has chosen. Otherwise it returns the first of these that exists:
// the selected state, the state that was shown before, the [Panel.openingState], the first clip with tracks, the first clip.
func (p *Panel) currentSubject() subject {
	doc, states := p.focus.Document(), p.states()
	if p.subject.allCurves || doc.FileKind() == model.AtlasFile {
		return subject{allCurves: true}
	}
	if p.subject.clip != "" && autokey.ClipAt(doc, p.subject.clip) != nil {
		return p.subject
	}
	if len(states) > 0 {
		selected := p.focus.Selection().IDs(editor.State)
		for _, isWanted := range []func(*model.State) bool{
			func(s *model.State) bool { return slices.Contains(selected, s.ID) },
			func(s *model.State) bool { return stateSubject(s) == p.subject },
		} {
			if at := slices.IndexFunc(states, isWanted); at >= 0 {
				return stateSubject(states[at])
			}
		}
		return stateSubject(p.openingState())
	}
	if clips := p.clips(); len(clips) > 0 {
		return subject{clip: clips[max(0, slices.IndexFunc(clips, func(clip listedClip) bool { return !clip.isEmpty }))].path}
	}
	return subject{allCurves: edit.WidgetOf(doc) == nil}
}

// openingState returns the state to show when none has been chosen. That is the initial state, unless nothing can be seen there, as in
// a card that waits to enter. Then it is the nearest state after that one in which something can. There must be a state.
func (p *Panel) openingState() *model.State {
	const maxTries = 6 // each one compiles the state
	def, states, file := p.focus.Definition(), p.states(), p.focus.Latest(p.focus.Bundle.Root)
	first := states[max(0, slices.Index(states, def.State(def.InitialState)))]
	order := append(statesFrom(def, first), states...)
	a := autokey.Animation{File: file, Holder: p.widgetHolder(file)}
	for i := 0; a.Holder != nil && i < min(len(order), maxTries); i++ {
		if a.State, a.Tree = slices.Index(def.States, order[i]), a.Holder.PartTree(); order[i].Kind == model.KindConduit {
			continue
		}
		if poser, _ := sim.NewPoser(a); showsAnything(poser, a.Length()) {
			return order[i]
		}
	}
	return first
}

// choose shows a subject, and selects it if it is a state.
func (p *Panel) choose(chosen subject) {
	p.subject = chosen
	if chosen.isState {
		p.focus.Select(chosen.item())
	} else {
		p.focus.Select()
	}
	p.focus.Pick(chosen.clip)
	p.stopPreview()
	p.focus.Notify(session.Selection)
}

// ShowCurve shows the curve with the index: as a row of the selected state if that binds it, and otherwise among all curves.
func (p *Panel) ShowCurve(index int) {
	path := model.Path("Curves").Index(index)
	bound := func(row keyedit.Row) bool { return row.File == nil && row.Path.Within(path) }
	if !p.hasState() || !slices.ContainsFunc(p.Keys.Editor.Sheet().Rows, bound) {
		p.subject = subject{allCurves: true}
		p.refresh()
	}
	p.Keys.Editor.SelectRow(slices.IndexFunc(p.Keys.Editor.Sheet().Rows, bound))
	p.stage.showPickedItem()
}

// ShowInClip picks a clip or a track of the edited document. It shows a state that plays the clip, or else the clip by itself.
func (p *Panel) ShowInClip(path model.Path) {
	at := slices.IndexFunc(p.clips(), func(clip listedClip) bool { return path.Within(clip.path) })
	if at < 0 {
		return
	}
	chosen := subject{clip: p.clips()[at].path}
	for _, state := range p.states() {
		a := p.animation
		a.State = stateSubject(state).stateIndex(p.focus.Definition())
		source, played := a.Source()
		if source == autokey.ThisFile && path.Within(played) && (!chosen.isState || stateSubject(state) == p.subject) {
			chosen = stateSubject(state)
		}
	}
	p.choose(chosen)
	p.focus.Pick(path)
	p.stage.showPickedItem()
}

// title returns the name of the state or the clip that is shown.
func (p *Panel) title() string {
	if p.hasState() {
		return model.Spell(p.animation.Effective().StateName)
	}
	if clip := p.animation.Clip(); clip != nil {
		return model.Spell(clip.Name)
	}
	return "a new clip"
}
